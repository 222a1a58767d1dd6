"""What `curve_fit_many` returns."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays, BatchResult, by_parameter
from raphson._extras import require
from raphson._outcome import Outcome
from raphson._state import array, each, expect
from raphson._stored import Stored
from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.derived import Derived, derive
from raphson.optimize.fitting.parameters import position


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
        The parameters and their covariance where each fit ended, even if it failed.
    verified : ndarray of bool
        Whether each fit is a verified minimum. A success is, unless `xtol`, `ftol` or `gtol` ended it sooner.
    chi2 : ndarray
        The sum of squared residuals over sigma; under another loss, twice the cost.
    dof, n_iter : ndarray of int
        The residual degrees of freedom, and the iterations.
    """

    def __init__(self, names: Sequence[str], arrays: Arrays, absolute: bool) -> None:
        super().__init__(arrays["outcome"].ravel())
        self.success = self.success.reshape(arrays["outcome"].shape)
        self.names, self._arrays, self._absolute = tuple(names), arrays, absolute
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

    def derive(self, function: Callable[..., Any]) -> Derived:
        """A function of each fit's parameters, with its standard error by the delta method.

        Parameters
        ----------
        function
            Its arguments are named after the parameters that it needs, as in `lambda a, k: a / k`. Each is an
            array with a value for every fit.
        """
        return derive(function, self.names, self.params, self.cov, (None, None), self._quantile_dof())

    def to_pandas(self) -> Any:
        """The results as a pandas DataFrame with a row for each fit, labelled by its position in `Y`."""
        flat = {name: a.reshape(len(self), *a.shape[self.success.ndim :]) for name, a in self._arrays.items()}
        frame = BatchResult.to_pandas(CurveFits(self.names, flat, self._absolute))
        if self.success.ndim > 1:
            frame.index = require("pandas", "pandas").MultiIndex.from_product(map(range, self.success.shape))
        return frame

    def _quantile_dof(self) -> Any:
        return np.inf if self._absolute else self.dof

    def _of_successes(self, values: Floats) -> Floats:
        if not self.success.all():
            values = values.copy()
            values[~self.success] = np.nan
        return values

    def _columns(self) -> Mapping[str, NDArray[Any]]:
        return by_parameter(self.names, params=self.params, se=self.se) | {"chi2": self.chi2, "dof": self.dof}

    def _to_state(self) -> dict[str, Any]:
        return {"names": self.names, "arrays": self._arrays, "absolute": self._absolute}

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        arrays = {**state["arrays"], "verified": state["arrays"]["outcome"] == 0}
        return {**state, "arrays": arrays, "absolute": False}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        expect(state, names=each(str, kind=tuple), arrays=dict, absolute=bool)
        size, shape = len(state["names"]), state["arrays"]["outcome"].shape
        counts = array(*shape, dtype=np.int32)
        expect(state["arrays"], outcome=array(*shape, dtype=np.int8, within=(0, max(Outcome))))
        expect(state["arrays"], params=array(*shape, size), cov=array(*shape, size, size))
        expect(
            state["arrays"], chi2=array(*shape), dof=counts, n_iter=counts, verified=array(*shape, dtype=bool)
        )
        return cls(state["names"], state["arrays"], state["absolute"])
