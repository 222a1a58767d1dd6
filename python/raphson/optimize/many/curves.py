"""`curve_fit_many`."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from raphson._arguments import read_flag
from raphson._batch import Arrays, is_dask_array, run_batch
from raphson._memory import require_memory
from raphson._outcome import Outcome
from raphson._threads import thread_count
from raphson.optimize.callbacks import as_floats
from raphson.optimize.fitting.complex_values import Parts, is_complex, sigma_parts, to_parts
from raphson.optimize.fitting.parameters import UNBOUNDED, fixed_keys, is_blind, is_compiled, position
from raphson.optimize.fitting.problem import is_python
from raphson.optimize.fitting.settings import (
    CALLBACK_DEFAULTS,
    check_dense,
    fits_counts,
    read_differences,
    read_settings,
)
from raphson.optimize.fitting.ties import Ties
from raphson.optimize.many.arguments import check_least, read_columns, read_parameters, spread
from raphson.optimize.many.axes import Axes
from raphson.optimize.many.global_fit import GlobalFit, mark_unidentified, tabulate
from raphson.optimize.many.job import CurveJob, block_size
from raphson.optimize.many.result import CurveFits
from raphson.optimize.many.shared import GlobalProblem
from raphson.optimize.many.stack import Stack, as_numbers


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
    tied: Mapping[str, str | Callable[..., Any]] | None = None,
    shared: str | Sequence[str] | None = None,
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
        The observations, of any shape. They may be complex, a memory map, or a masked or Dask array.
    p0
        The start, or {name: value} for some of it. By default the model's own `guess` for each series, as
        in `raphson.models`; else ones.
    sigma
        The noise's standard deviation at each point.
    absolute_sigma, bounds, method, jac, tied
        As in `curve_fit`.
    fixed
        {name: value}, where a value may be an array with one for each fit; or names, to keep at their start.
    shared
        The names of parameters that have one value for all the series, which are then fitted together.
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
        With `shared`, a `GlobalFit`.
    """
    if callable(options.get("loss")):
        raise ValueError(
            "a batch of fits takes its loss by name; curve_fit and least_squares take a callable"
        )
    if is_compiled(model) and jac is not None:
        raise ValueError("a compiled model has exact derivatives, so it takes no jac")
    common = [] if shared is None else list(fixed_keys(shared))
    if common and executor is not None:
        raise ValueError("curves that share parameters are one fit, so they take no executor")
    if parts := is_complex(Y):
        model, jac, Y, sigma, axis = _in_parts(model, jac, Y, sigma, axis)
    y: Any = Y if is_dask_array(Y) and not common else as_numbers(Y, "Y")
    axes = Axes.read(axis, y.shape, model, x, p0)
    y = axes.flatten(y, "Y")
    shape, points = y.shape[:-1], y.shape[-1]

    def per_point(values: Any, name: str) -> Any:
        array = as_floats(values, name) if hasattr(values, "mask") else as_numbers(values, name)
        return spread(axes.flatten(array, name), name, shape, points)

    names, parameters = read_parameters(model, p0, bounds, fixed, tied, shape)
    blind = "p0" in parameters and is_blind(model, p0, parameters["p0"], fixed, tied)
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
    ties, guide = None, model
    if tied:
        box = arrays.get("lower"), arrays.get("upper")
        ties = Ties(tied, names, box, jac)
        ties.check_shared([position(key, names) for key in common])
        model, (_, (arrays["lower"], arrays["upper"])) = ties.bind(model), ties.held(np.ones(len(names)), box)
    alike = {name: array for name, array in arrays.items() if array.ndim == 1}
    own = {name: array for name, array in arrays.items() if array.ndim > 1}
    fits: Any = y.reshape(-1, points) if is_dask_array(y) else Stack(own | {"Y": y}, shape)
    beside = Stack(own, shape) if is_dask_array(y) else None
    jac = None if read_differences(jac, settings) else jac
    second_start = read_flag("second_start", second_start)
    absolute = bool(absolute_sigma) or poisson
    job = CurveJob(
        model,
        jac,
        whole,
        axes.points,
        tuple(columns),
        alike,
        beside,
        settings,
        absolute,
        blind,
        second_start,
        parts,
        guide,
    )

    def shaped(results: Arrays) -> Arrays:
        results = {name: array.reshape(shape + array.shape[1:]) for name, array in results.items()}
        return results if ties is None else _with_ties(results, ties)

    if common:
        chosen = sorted({position(key, names) for key in common})
        with np.errstate(all="ignore"):
            problem = GlobalProblem(
                job, job.read(fits[:], 0), chosen, thread_count(threads, y.size * len(names))
            )
            joint = problem.fit(chosen="p0" in arrays and not blind)
            results, dof = tabulate(joint, problem.outcome, ~problem.is_shared, absolute)
        return GlobalFit(names, shaped(results), absolute, [names[j] for j in chosen], dof)
    copies = beside is not None or fits.needs_copy or "p0" not in arrays
    results = run_batch(
        job,
        fits,
        cells=points * len(names),
        threads=threads,
        progress=progress,
        executor=executor,
        block=block_size(points) if copies else None,
    )
    return CurveFits(names, shaped(results), absolute)


def _in_parts(model: Any, jac: Any, y: Any, sigma: Any, axis: Any) -> tuple[Any, Any, Any, Any, Any]:
    """The same arguments, with complex numbers as their two parts along a last axis of points."""
    if not is_python(model):
        raise ValueError("complex Y needs a Python model, since compiled and native ones are real")
    axes = [k - (k < 0) for k in np.ravel(-1 if axis is None else axis).tolist()]
    jac = Parts(jac, -2) if callable(jac) else jac
    return Parts(model), jac, to_parts(y), None if sigma is None else sigma_parts(sigma), (*axes, -1)


def _with_ties(results: Arrays, ties: Ties) -> Arrays:
    cov = results["cov"]
    with np.errstate(all="ignore"):
        se = np.sqrt(cov.diagonal(axis1=-2, axis2=-1))
        params, cov, loose = ties.complete(results["params"], np.where(np.isfinite(cov), cov, 0), se)
    refused = (results["outcome"] == 0) & ties.outside(params).any(axis=-1)
    results["outcome"][refused], results["verified"][refused] = Outcome.INFEASIBLE, False
    cov[np.isnan(se).any(axis=-1)] = np.nan
    return results | {"params": params, "cov": mark_unidentified(cov, loose)}
