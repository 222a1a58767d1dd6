"""`curve_fit_many`."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from raphson._arguments import read_flag
from raphson._batch import Arrays, BatchResult, by_parameter, is_dask_array, run_batch
from raphson._extras import require
from raphson._memory import require_memory
from raphson._outcome import Outcome
from raphson._state import array, each, expect
from raphson._stored import Stored
from raphson.optimize.callbacks import Floats, as_floats
from raphson.optimize.fitting.parameters import UNBOUNDED, is_compiled, position
from raphson.optimize.fitting.settings import (
    CALLBACK_DEFAULTS,
    check_dense,
    fits_counts,
    read_differences,
    read_settings,
)
from raphson.optimize.many.arguments import check_least, read_columns, read_parameters, spread
from raphson.optimize.many.axes import Axes
from raphson.optimize.many.job import CurveJob, block_size
from raphson.optimize.many.stack import Stack, as_numbers


class CurveFits(BatchResult, Stored, kind="curve_fits"):
    """What `curve_fit_many` returns. Each array starts with the shape of `Y` without its axis of points.

    `fits["a"]` is the array of the parameter named a. The estimates of a fit that failed are NaN.

    Attributes
    ----------
    names : tuple of str
        The parameters' names.
    params, cov : ndarray
        The estimates and their covariance, as `curve_fit` gives them.
    last_params, last_cov : ndarray
        The same where each fit ended, even if it failed.
    verified : ndarray of bool
        Whether each fit is a verified minimum. A success is, unless `xtol`, `ftol` or `gtol` ended it sooner.
    chi2 : ndarray
        The sum of squared residuals over sigma; under another loss, twice the cost.
    dof, n_iter : ndarray of int
        The residual degrees of freedom, and the iterations.
    """

    def __init__(self, names: Sequence[str], arrays: Arrays) -> None:
        super().__init__(arrays["outcome"].ravel())
        self.success = self.success.reshape(arrays["outcome"].shape)
        self.names, self._arrays = tuple(names), arrays
        self.last_params, self.last_cov, self.verified = arrays["params"], arrays["cov"], arrays["verified"]
        self.params, self.cov, self.chi2 = (self._of_successes(arrays[k]) for k in ("params", "cov", "chi2"))
        self.dof, self.n_iter = arrays["dof"], arrays["n_iter"]

    @cached_property
    def outcome(self) -> NDArray[np.object_]:
        """How each fit ended, as members of `Outcome`."""
        return super().outcome.reshape(self.success.shape)

    @cached_property
    def se(self) -> Floats:
        """The standard errors."""
        se: Floats = np.sqrt(self.cov.diagonal(axis1=-2, axis2=-1))
        return se

    def __getitem__(self, name: str) -> Floats:
        if not isinstance(name, str):
            raise TypeError("a batch is indexed by a parameter's name; index its arrays to pick fits")
        return self.params[..., position(name, self.names)]

    def to_pandas(self) -> Any:
        """The results as a pandas DataFrame with a row for each fit, labelled by its position in `Y`."""
        flat = {name: a.reshape(len(self), *a.shape[self.success.ndim :]) for name, a in self._arrays.items()}
        frame = BatchResult.to_pandas(CurveFits(self.names, flat))
        if self.success.ndim > 1:
            frame.index = require("pandas", "pandas").MultiIndex.from_product(map(range, self.success.shape))
        return frame

    def _of_successes(self, values: Floats) -> Floats:
        if not self.success.all():
            values = values.copy()
            values[~self.success] = np.nan
        return values

    def _columns(self) -> Mapping[str, NDArray[Any]]:
        return by_parameter(self.names, params=self.params, se=self.se) | {"chi2": self.chi2, "dof": self.dof}

    def _to_state(self) -> dict[str, Any]:
        return {"names": self.names, "arrays": self._arrays}

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        return {**state, "arrays": {**state["arrays"], "verified": state["arrays"]["outcome"] == 0}}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        expect(state, names=each(str, kind=tuple), arrays=dict)
        size, shape = len(state["names"]), state["arrays"]["outcome"].shape
        counts = array(*shape, dtype=np.int32)
        expect(state["arrays"], outcome=array(*shape, dtype=np.int8, within=(0, max(Outcome))))
        expect(state["arrays"], params=array(*shape, size), cov=array(*shape, size, size))
        expect(
            state["arrays"], chi2=array(*shape), dof=counts, n_iter=counts, verified=array(*shape, dtype=bool)
        )
        return cls(state["names"], state["arrays"])


def curve_fit_many(
    model: Any,
    x: Any,
    Y: ArrayLike,
    p0: ArrayLike | Mapping[str, float] | None = None,
    sigma: ArrayLike | None = None,
    absolute_sigma: bool = False,
    *,
    bounds: Any = UNBOUNDED,
    method: str | None = None,
    jac: Any = None,
    fixed: Any = None,
    axis: int | tuple[int, ...] | None = None,
    threads: int | None = None,
    progress: bool = False,
    executor: object = None,
    second_start: bool = True,
    **options: Any,
) -> CurveFits:
    """Fit one model to each series of `Y`, as `curve_fit` would. A fit that fails records its outcome.

    `x`, `sigma`, `p0` and each side of `bounds` are shared if they have one axis, and otherwise broadcast
    against the fits. NaN in `Y`, `x` or `sigma` leaves that point out of that fit.

    Parameters
    ----------
    model
        A compiled model or a native function, which run on threads; or a Python `f(x, a, b, ...)`.
    x
        The predictor, or a tuple of several.
    Y
        The observations, of any shape and real dtype. It may be a memory map, or a masked or Dask array.
    p0
        The start. By default the model's own `guess` for each series, as in `raphson.models`; else ones.
    sigma
        The noise's standard deviation at each point.
    absolute_sigma, bounds, method, jac
        As in `curve_fit`.
    fixed
        {name: value}, where a value may be an array with one for each fit; or names, to keep at their start.
    axis
        The axis along which a series lies, or the axes of an image: in `Y`, and in an `x` or `sigma` that has
        as many axes. By default the last; or the last few, if the predictors are grids over them.
    threads
        By default all CPUs, unless the work is small. The results do not depend on it.
    progress
        Whether to show a progress bar. It needs the `progress` extra.
    executor
        A `concurrent.futures.Executor` or a Dask client, to which blocks of fits are sent.
    second_start
        False keeps each fit to its first start, which is quicker where many series hold no signal.
    **options
        As in `curve_fit`. `loss="poisson"` maximises the Poisson likelihood of counts.

    Returns
    -------
    CurveFits
    """
    if callable(options.get("loss")):
        raise ValueError(
            "a batch of fits takes its loss by name; curve_fit and least_squares take a callable"
        )
    if is_compiled(model) and jac is not None:
        raise ValueError("a compiled model has exact derivatives, so it takes no jac")
    y: Any = Y if is_dask_array(Y) else as_numbers(Y, "Y")
    axes = Axes.read(axis, y.shape, model, x, p0)
    y = axes.flatten(y, "Y")
    shape, points = y.shape[:-1], y.shape[-1]

    def per_point(values: Any, name: str) -> NDArray[Any]:
        array = as_floats(values, name) if hasattr(values, "mask") else as_numbers(values, name)
        return spread(axes.flatten(array, name), name, shape, points)

    names, parameters = read_parameters(model, p0, bounds, fixed, shape)
    columns, whole = read_columns(model, x, axes, parameters.get("p0"))
    arrays = {name: per_point(column, name) for name, column in columns.items()}
    settings = read_settings(method, options, len(names))
    if not is_compiled(model):
        settings = CALLBACK_DEFAULTS | settings
    if "max_calls" in settings:
        settings["max_evaluations"] = settings.pop("max_calls")
    cells = math.prod(shape) * (len(names) + 1) ** 2
    require_memory(cells, f"the results of {math.prod(shape):,} fits", "fit them in parts")
    check_dense(1 if is_compiled(model) else points, len(names))
    poisson = fits_counts(settings, sigma)
    if sigma is not None:
        arrays["sigma"] = per_point(sigma, "sigma")
        check_least(arrays["sigma"], "sigma must be positive", np.less_equal)
    if poisson and not is_dask_array(y):
        check_least(y, "loss='poisson' needs counts in Y", np.less)

    arrays |= parameters
    shared = {name: array for name, array in arrays.items() if array.ndim == 1}
    own = {name: array for name, array in arrays.items() if array.ndim > 1}
    fits: Any = y.reshape(-1, points) if is_dask_array(y) else Stack(own | {"Y": y}, shape)
    beside = Stack(own, shape) if is_dask_array(y) else None
    jac = None if read_differences(jac, settings) else jac
    blind = "p0" in arrays and (p0 is None or bool((arrays["p0"] == 1).all()))
    second_start = read_flag("second_start", second_start)
    absolute = bool(absolute_sigma) or poisson
    job = CurveJob(
        model,
        jac,
        whole,
        axes.points,
        tuple(columns),
        shared,
        beside,
        settings,
        absolute,
        blind,
        second_start,
    )
    copies = beside is not None or fits.needs_copy or "p0" not in arrays
    results = run_batch(
        job,
        fits,
        cells=points * len(names),
        threads=threads,
        progress=progress,
        executor=executor,
        local_block=block_size(points) if copies else None,
    )
    return CurveFits(names, {name: array.reshape(shape + array.shape[1:]) for name, array in results.items()})
