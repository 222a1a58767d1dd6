"""What follows from a likelihood: its ratio tests and profile intervals."""

from collections.abc import Sequence
from math import nan
from typing import ClassVar, Self

import numpy as np

from raphson._arguments import choose, critical_value
from raphson._outcome import Outcome
from raphson.optimize.profile import profile_limit
from raphson.survival.chi_squared import ChiSquaredTest, chi_squared_test
from raphson.survival.data import Rows
from raphson.survival.data.groups import cross
from raphson.survival.data.numeric import Floats
from raphson.survival.estimate import Estimate
from raphson.survival.inference import TermTests
from raphson.survival.model import SurvivalFit
from raphson.survival.options import MAX_ITER, TOL, Options

_HAS_SUPREMUM = (Outcome.CONVERGED, Outcome.INFINITE_ESTIMATE)
_SPECIAL_CASES = {"weibull": ("exponential",), "gengamma": ("exponential", "weibull", "lognormal")}


class MaximumLikelihoodFit(SurvivalFit):
    """A fit that maximises a likelihood. A model gives `_family` and `_refit`."""

    __slots__ = ()

    _STRATIFIED_RISK_SETS: ClassVar[bool] = False  # if so, other strata make another likelihood

    def confint(self, level: float = 0.95, method: str = "wald") -> Floats:
        """Intervals for the coefficients, as a row of (lower, upper) for each.

        Parameters
        ----------
        level : float
            The confidence level.
        method : {"wald", "profile"}
            "profile" inverts the likelihood-ratio test. It takes some refits for each end, and suits few
            events, separation and Firth's penalty.
        """
        if choose("method", method, ("wald", "profile")) == 0:
            return super().confint(level)
        critical = critical_value(level)
        self._require_likelihood('Use method="wald"')
        return np.array([self._profile(j, critical) for j in range(len(self.names))]).reshape(-1, 2)

    def anova(self, test: str = "lr") -> TermTests:
        """Test each term given all the others, by likelihood ratio ("lr") or by "wald"."""
        if choose("test", test, ("lr", "wald")) == 1:
            return super().anova()
        self._require_likelihood('Use test="wald"')
        tests = TermTests()
        for term, held in self._terms().items():
            gain = self.loglik - self._hold(self._start(), held, 0.0).loglik if held else nan
            tests[term] = chi_squared_test(2 * gain, len(held))
        return tests

    def compare(self, other: Self) -> ChiSquaredTest:
        """The likelihood-ratio test against another fit of the same rows, one being nested in the other."""
        if type(self) is not type(other):
            raise TypeError(f"other must be another {type(self).__name__}, not {type(other).__name__}")
        for fit in self, other:
            fit._require_likelihood("Use contrast()")
            if fit._options.firth:
                raise ValueError("Firth's penalty differs from model to model. Use anova() on the larger fit")
        small, large = sorted((self, other), key=lambda fit: fit._degrees_of_freedom())
        _require_same_rows(small, large)
        df, gain = large._degrees_of_freedom() - small._degrees_of_freedom(), large.loglik - small.loglik
        if df == 0 or gain < -1e-9 * (1 + abs(large.loglik)):
            raise ValueError(
                "the fits are not nested: one must have more parameters, and a likelihood as high"
            )
        return chi_squared_test(2 * gain, df)

    def _family(self) -> str:
        """Names the likelihood. Only fits of one family, or of its special cases, can be compared."""
        raise NotImplementedError

    def _refit(self, options: Options, held: Sequence[int]) -> Estimate:
        """The fit from `options.init`, where the `held` parameters stay."""
        raise NotImplementedError

    def _move(self, start: Floats, places: Sequence[int], value: float) -> None:
        """Set some coefficients of a start, and keep it near the data."""
        start[places] = value

    def _profile(self, j: int, critical: float) -> tuple[float, float]:
        estimate = self._estimate
        if j in estimate.aliased:
            return nan, nan
        if j in estimate.infinite:  # its size is the only length that it has
            steps, path = abs(estimate.x[j]) or 1.0, np.zeros_like(estimate.x)
        else:
            variance = estimate.naive_cov[j, j]
            steps, path = critical * np.sqrt(variance), estimate.naive_cov[j] / variance

        def deviance(value: float) -> float:
            start = self._start() if estimate.infinite else estimate.x + (value - estimate.x[j]) * path
            return 2 * (self.loglik - self._hold(start, [j], value).loglik)

        def limit(side: int) -> float:
            if j in estimate.infinite and side * estimate.x[j] > 0:
                return side * np.inf
            return profile_limit(deviance, estimate.x[j], side * steps, critical)

        return limit(-1), limit(1)

    def _start(self) -> Floats:
        """The estimates, with those that ran away brought back to where the likelihood is curved."""
        start = self._estimate.x.copy()
        start[list(self._estimate.infinite)] = 0
        return start

    def _hold(self, start: Floats, held: Sequence[int], value: float) -> Estimate:
        """The fit with the `held` coefficients at `value`. Its loglik is NaN unless it is their supremum."""
        self._move(start, held, value)
        refit = self._refit(self._options._replace(method=0, max_iter=MAX_ITER, tol=TOL, init=start), held)
        return refit if refit.outcome in _HAS_SUPREMUM else refit._replace(loglik=nan)

    def _require_likelihood(self, remedy: str) -> None:
        if self.outcome not in _HAS_SUPREMUM:
            raise ValueError(f"the fit did not reach its highest likelihood: {self.message}")
        if self.robust:
            raise ValueError(
                f"likelihood ratios assume independent rows, and this fit has robust errors. {remedy}, or "
                "fit with robust=False and no cluster"
            )
        if self._options.ridge is not None:
            raise ValueError(f"likelihood ratios are not chi-squared under a ridge penalty. {remedy}")


def _require_same_rows(small: MaximumLikelihoodFit, large: MaximumLikelihoodFit) -> None:
    inner, outer = small._family(), large._family()
    if inner != outer and inner not in _SPECIAL_CASES.get(outer, ()):
        raise ValueError(f"the fits are not nested: {inner} is no special case of {outer}")
    same = (small.n, small.n_events) == (large.n, large.n_events)
    if same and small._rows is not None and large._rows is not None:
        same = all(
            np.array_equal(getattr(small._rows, name), getattr(large._rows, name))
            for name in ("time", "event", "entry", "upper")
        ) and np.array_equal(_weights(small._rows), _weights(large._rows))
        if same and small._STRATIFIED_RISK_SETS and not _same_strata(small._rows, large._rows):
            raise ValueError("the fits are not nested: their strata differ, and so do their risk sets")
    if not same:
        raise ValueError(
            f"the fits must have the same rows and weights, in the same order ({small.n:,} and {large.n:,} "
            "rows were used). Drop the rows with missing values before both fits"
        )


def _weights(rows: Rows) -> Floats:
    return np.ones(len(rows.time)) if rows.weights is None else rows.weights


def _same_strata(first: Rows, second: Rows) -> bool:
    """Whether they divide the rows alike, under whatever labels."""
    if first.strata is None or second.strata is None:
        return first.strata is second.strata
    return cross([first.strata, second.strata]).count == first.strata.count == second.strata.count
