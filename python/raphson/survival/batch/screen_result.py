"""The result of a screen."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import critical_value
from raphson._batch import Arrays
from raphson._core.special import normal_log_sf
from raphson._state import Check, among, array, each, optional
from raphson.survival.data.numeric import Floats
from raphson.survival.refits.result import SurvivalBatch, count_fields, to_root, two_sided_p

TESTS = ("wald", "lr", "score")


class ScreenResult(SurvivalBatch, kind="screen"):
    """One entry for each feature, as `screen` returns them.

    Attributes
    ----------
    coef, se : ndarray
        The feature's coefficient and its standard error. They are NaN for a feature that is constant or that
        the covariates explain, and `se` is infinite under separation.
    statistic : ndarray
        The test's chi-squared statistic, on one degree of freedom.
    z : ndarray
        Its square root, with the sign of `coef`.
    p, log10_p : ndarray
        The p-value, and its logarithm, which stays finite after `p` has underflowed.
    q : ndarray
        Benjamini and Hochberg's adjusted p-value, among the features that have a `p`.
    loglik : ndarray
        Of the model with the feature; NaN for a score test.
    n, n_events, n_iter : ndarray
        The rows and events of each fit, and its steps from the start that the screen gave it.
    success, outcome : ndarray
        How each fit ended: for a score test, the fit without the feature. A feature without a `coef` is
        `Outcome.SINGULAR`.
    model, test : str
        The arguments of `screen`.
    """

    def __init__(self, results: Arrays, model: str, test: str, names: tuple[str, ...] | None) -> None:
        super().__init__(results["outcome"])
        self.model, self.test, self._names = model, test, names
        self.coef: Floats = results["params"][:, 0]
        self.se: Floats = to_root(results["variances"][:, 0])
        self.loglik: Floats = results["loglik"]
        self.n, self.n_events, self.n_iter = results["n"], results["n_events"], results["n_iter"]
        self.z: Floats = results["loglik_null"]  # for its memory
        with np.errstate(all="ignore"):
            if test == "lr":
                to_root(np.multiply(self.loglik - self.z, 2, out=self.z))
                np.copysign(self.z, self.coef, out=self.z)
                self.z[np.isnan(self.coef)] = np.nan
            else:
                np.divide(self.coef, self.se, out=self.z)
            self.p: Floats = two_sided_p(self.z)
            self.q: Floats = benjamini_hochberg(self.p)  # before the rest, which reuse its scratch memory
            self.statistic: Floats = self.z**2
            self.log10_p: Floats = np.log10(self.p)
        if (tiny := self.p < 1e-290).any():
            self.log10_p[tiny] = (normal_log_sf(np.abs(self.z[tiny])) + log(2)) / log(10)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each feature: x0, x1, ... for an array."""
        return tuple(f"x{j}" for j in range(len(self))) if self._names is None else self._names

    def confint(self, level: float = 0.95) -> Floats:
        """Wald intervals for the coefficients, as a row of (lower, upper) for each."""
        return self.coef[:, None] + critical_value(level) * np.outer(self.se, [-1, 1])

    @classmethod
    def _fields(cls, state: Mapping[str, Any], fits: int) -> dict[str, Check]:
        numbers = "coef", "se", "z", "statistic", "p", "log10_p", "q", "loglik"
        words = {"model": str, "test": among(TESTS), "_names": optional(each(str, fits, tuple))}
        return dict.fromkeys(numbers, array(fits)) | count_fields(fits) | words

    def _columns(self) -> Mapping[str, NDArray[Any]]:
        shown = "coef", "se", "z", "p", "log10_p", "q", "n", "n_events"
        return {name: getattr(self, name) for name in shown}

    def _labels(self) -> tuple[Sequence[str], Any]:
        return ["feature"], range(len(self)) if self._names is None else self._names


def benjamini_hochberg(p: Floats) -> Floats:
    """The least false discovery rate at which each test is a discovery. NaNs are not counted as tests."""
    tested = np.argsort(p)[: np.count_nonzero(~np.isnan(p))][::-1]
    adjusted = p[tested]
    adjusted *= len(tested)
    adjusted /= np.arange(len(tested), 0, -1)
    q = np.full(len(p), np.nan)
    q[tested] = np.minimum.accumulate(adjusted, out=adjusted)
    return q
