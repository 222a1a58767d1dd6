"""What follows from a likelihood: its ratio tests and profile intervals."""

from collections.abc import Sequence
from math import nan
from typing import ClassVar, Self

import numpy as np

from raphson._arguments import choose
from raphson._outcome import Outcome
from raphson.optimize.profile import profile_limit
from raphson.survival.chi_squared import ChiSquaredTest, chi_squared_test
from raphson.survival.data import Rows
from raphson.survival.data.groups import Codes
from raphson.survival.data.messages import listing
from raphson.survival.data.numeric import Floats
from raphson.survival.estimate import Estimate
from raphson.survival.few_clusters import count_df, half_widths, refer_to_f
from raphson.survival.inference import TermTests
from raphson.survival.model import SurvivalFit
from raphson.survival.nested import divides, outside_span
from raphson.survival.options import MAX_ITER, TOL, Options
from raphson.survival.sandwich import rao_scott_test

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
        critical = half_widths(level, self.wald_df)
        self._require_likelihood('Use method="wald"')
        return np.array([self._profile(j, critical[j]) for j in range(len(self.names))]).reshape(-1, 2)

    def anova(self, test: str | None = None) -> TermTests:
        """Test each term given all the others. Interactions and powers of a term are tested with it.

        Parameters
        ----------
        test : {"lr", "wald"}, optional
            By default the likelihood ratio, or for a robust fit Wald's test.
        """
        test = ("wald" if self.robust else "lr") if test is None else test
        if choose("test", test, ("lr", "wald")) == 1:
            return super().anova()
        self._require_likelihood('Use test="wald"')
        tests = TermTests()
        for term, held in self._terms().items():
            gain = self.loglik - self._hold(self._start(), held, 0.0).loglik if held else nan
            tests[term] = self._refer(chi_squared_test(2 * gain, len(held)), held)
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
        if reason := large._why_not_containing(small):
            raise ValueError(f"the fits are not nested: {reason}")
        added = [j for j, name in enumerate(large.names) if name not in small.names]
        return large._refer(chi_squared_test(2 * gain, df), added)

    def _why_not_containing(self, small: Self) -> str | None:
        """What keeps a fit of the same rows from being a special case, as far as the rows are at hand."""
        if (rows := self._rows) is None or small._rows is None:
            return None
        if not divides(rows.strata, small._rows.strata):
            return "their strata differ"
        kept = [j for j, name in enumerate(small._design.names) if name not in small.aliased]
        shift = _or(small._rows.offset, 0.0, rows) - _or(rows.offset, 0.0, rows)
        present = slice(None) if rows.weights is None else rows.weights > 0
        columns = small._covariates()[:, kept]
        if shift.any():
            columns = np.column_stack([columns, shift])
        groups = self._free_constants(rows)
        outside = outside_span(
            columns[present], self._covariates()[present], None if groups is None else groups[present]
        )
        if names := [small._design.names[kept[j]] for j in outside if j < len(kept)]:
            return f"the larger has no combination of columns that gives {listing(names)}. Compare their aic"
        return "their offsets differ" if outside else None

    def _free_constants(self, rows: Rows) -> Codes | None:
        """The groups of rows in each of which the model absorbs a constant in the linear predictor."""
        by_stratum = rows.strata if self._STRATIFIED_BASELINE else None
        return np.zeros(len(rows.time), np.int32) if by_stratum is None else by_stratum.codes

    def _ratio_to_null(self, df: float) -> ChiSquaredTest:
        """The likelihood-ratio test that all slopes are zero."""
        statistic = 2 * (self.loglik - self.loglik_null)
        if not self.robust:
            return chi_squared_test(statistic, df)
        slopes, clusters = self._estimated_slopes(), self._clusters_used()
        block = np.ix_(slopes, slopes)
        test = rao_scott_test(statistic, self.naive_cov[block], self.cov[block])
        return refer_to_f(test, np.array([count_df(clusters)]), clusters)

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
        if j in estimate.aliased or np.isnan(critical):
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

    def _unpenalised(self) -> Estimate:
        """The fit without any ridge penalty, as checks of the model would take shrinkage for misfit."""
        if self._options.ridge is None:
            return self._estimate
        refit = self._refit(Options(0, MAX_ITER, TOL, self._start(), None, self._options.firth), [])
        if refit.outcome not in _HAS_SUPREMUM:
            raise ValueError(
                "the test needs the fit without the ridge penalty, which these data do not determine. "
                "Test a model with fewer columns"
            )
        return refit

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
        ) and np.array_equal(
            _or(small._rows.weights, 1.0, small._rows), _or(large._rows.weights, 1.0, large._rows)
        )
        if same and small._STRATIFIED_RISK_SETS and not divides(small._rows.strata, large._rows.strata):
            raise ValueError("the fits are not nested: their strata differ, and so do their risk sets")
    if not same:
        raise ValueError(
            f"the fits must have the same rows and weights, in the same order ({small.n:,} and {large.n:,} "
            "rows were used). Drop the rows with missing values before both fits"
        )


def _or(values: Floats | None, default: float, rows: Rows) -> Floats:
    return np.full(len(rows.time), default) if values is None else values
