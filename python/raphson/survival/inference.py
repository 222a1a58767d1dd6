"""Tests and intervals beyond a fit's own table: contrasts, terms, nested fits and profiles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import nan
from typing import TYPE_CHECKING, Any

import numpy as np

from raphson._arguments import choose
from raphson._outcome import Outcome
from raphson._summary import Table
from raphson.optimize.profile import profile_limit
from raphson.survival.chi_squared import ChiSquaredTest, chi_squared_test, tabulate, wald_test
from raphson.survival.data import Rows
from raphson.survival.data.columns import to_array
from raphson.survival.data.groups import cross
from raphson.survival.data.messages import listing
from raphson.survival.data.numeric import Floats, read_times, to_matrix
from raphson.survival.estimate import Estimate
from raphson.survival.options import MAX_ITER, TOL

if TYPE_CHECKING:
    from raphson.survival.fit import RegressionFit

_TESTS = ("lr", "wald")
_HAS_SUPREMUM = (Outcome.CONVERGED, Outcome.INFINITE_ESTIMATE)
_SPECIAL_CASES = {"weibull": ("exponential",), "gengamma": ("exponential", "weibull", "lognormal")}


@dataclass(frozen=True)
class Contrast:
    """Linear combinations of the coefficients, and the joint Wald test of their values.

    Attributes
    ----------
    estimate, se : ndarray
        Each combination, and its standard error.
    statistic, df, p : float
        The chi-squared statistic, its degrees of freedom and the p-value.
    """

    estimate: Floats
    se: Floats
    statistic: float
    df: int
    p: float


class TermTests(dict[str, ChiSquaredTest]):
    """A test for each term, by its name. It prints as a table."""

    def to_pandas(self) -> Any:
        """The tests as a data frame."""
        return self._table().to_pandas()

    def _table(self) -> Table:
        return tabulate(self)

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()


def contrast(fit: "RegressionFit", combinations: Any, value: Any) -> Contrast:
    """See `RegressionFit.contrast`."""
    matrix = _read_combinations(combinations, fit.names)
    target = read_times(value, "value")
    if target.shape not in ((1,), (len(matrix),)):
        raise ValueError(f"value must be one number or {len(matrix)}, but has shape {target.shape}")
    used = np.flatnonzero(matrix.any(axis=0))
    if unknown := [fit.names[j] for j in used[~np.isfinite(fit.se[used])]]:
        raise ValueError(f"the contrast involves {listing(unknown)}, which the data do not determine")
    matrix, units = matrix[:, used], np.abs(matrix).max(axis=1)
    if not units.all() or np.linalg.matrix_rank(matrix := matrix / units[:, None]) < len(matrix):
        raise ValueError("the rows of the contrast must be linearly independent, and none of them zero")
    estimate, cov = matrix @ fit.coef[used], matrix @ fit.cov[np.ix_(used, used)] @ matrix.T
    with np.errstate(over="ignore"):
        test = wald_test(estimate - target / units, cov, range(len(matrix)))
        errors = units * np.sqrt(np.maximum(np.diag(cov), 0))
        return Contrast(units * estimate, errors, test.statistic, len(matrix), test.p)


def _read_combinations(combinations: Any, names: Sequence[str]) -> Floats:
    rows = [combinations] if isinstance(combinations, str | Mapping) else combinations
    if isinstance(rows, list | tuple) and rows and all(isinstance(row, str | Mapping) for row in rows):
        weights = [{row: 1} if isinstance(row, str) else row for row in rows]
        if unknown := [name for row in weights for name in row if name not in names]:
            raise ValueError(f"the contrast names {listing(unknown)}, but the fit has {listing(names, 20)}")
        rows = [[row.get(name, 0) for name in names] for row in weights]
    matrix = np.atleast_2d(to_array(rows, "combinations"))
    matrix = to_matrix(matrix, "combinations").astype(np.float64)
    if not matrix.size or matrix.shape[1] != len(names) or not np.isfinite(matrix).all():
        raise ValueError(f"a contrast needs a finite number for each of the {len(names)} coefficients")
    return matrix


def anova(fit: "RegressionFit", test: str) -> TermTests:
    """See `RegressionFit.anova`."""
    test = _TESTS[choose("test", test, _TESTS)]
    if test == "lr":
        _require_likelihood(fit, 'Use test="wald"')
    first = len(fit.names) - len(fit._design.names)  # after any intercept
    tests, cov = TermTests(), fit.cov
    for term, columns in fit._design.terms.items():
        held = [first + j for j in columns if first + j not in fit._estimate.aliased]
        if test == "wald":
            tests[term] = wald_test(fit._estimate.x, cov, held)
        else:
            gain = fit.loglik - _hold(fit, _start(fit), held, 0.0).loglik if held else nan
            tests[term] = chi_squared_test(2 * gain, len(held))
    return tests


def compare(first: "RegressionFit", second: "RegressionFit") -> ChiSquaredTest:
    """See `RegressionFit.compare`."""
    if type(first) is not type(second):
        raise TypeError(f"a {type(first).__name__} cannot be compared with a {type(second).__name__}")
    for fit in first, second:
        _require_likelihood(fit, "Use contrast()")
        if fit._options.firth:
            raise ValueError("Firth's penalty differs from model to model. Use anova() on the larger fit")
    small, large = sorted((first, second), key=lambda fit: fit._degrees_of_freedom())
    _require_same_rows(small, large)
    df, gain = large._degrees_of_freedom() - small._degrees_of_freedom(), large.loglik - small.loglik
    if df == 0 or gain < -1e-9 * (1 + abs(large.loglik)):
        raise ValueError("the fits are not nested: one must have more parameters, and a likelihood as high")
    return chi_squared_test(2 * gain, df)


def _require_same_rows(small: "RegressionFit", large: "RegressionFit") -> None:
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


def profile_intervals(fit: "RegressionFit", critical: float) -> Floats:
    """A row of (lower, upper) for each coefficient."""
    _require_likelihood(fit, 'Use method="wald"')
    return np.array([_profile(fit, j, critical) for j in range(len(fit.names))]).reshape(-1, 2)


def _profile(fit: "RegressionFit", j: int, critical: float) -> tuple[float, float]:
    estimate = fit._estimate
    if j in estimate.aliased:
        return nan, nan
    if j in estimate.infinite:  # its size is the only length that it has
        steps, path = abs(estimate.x[j]) or 1.0, np.zeros_like(estimate.x)
    else:
        variance = estimate.naive_cov[j, j]
        steps, path = critical * np.sqrt(variance), estimate.naive_cov[j] / variance

    def deviance(value: float) -> float:
        start = _start(fit) if estimate.infinite else estimate.x + (value - estimate.x[j]) * path
        return 2 * (fit.loglik - _hold(fit, start, [j], value).loglik)

    def limit(side: int) -> float:
        if j in estimate.infinite and side * estimate.x[j] > 0:
            return side * np.inf
        return profile_limit(deviance, estimate.x[j], side * steps, critical)

    return limit(-1), limit(1)


def _start(fit: "RegressionFit") -> Floats:
    """The estimates, with those that ran away brought back to where the likelihood is curved."""
    start = fit._estimate.x.copy()
    start[list(fit._estimate.infinite)] = 0
    return start


def _hold(fit: "RegressionFit", start: Floats, held: Sequence[int], value: float) -> Estimate:
    """The fit with the `held` coefficients at `value`. Its loglik is NaN unless it is their supremum."""
    fit._move(start, held, value)
    refit = fit._refit(fit._options._replace(method=0, max_iter=MAX_ITER, tol=TOL, init=start), held)
    return refit if refit.outcome in _HAS_SUPREMUM else refit._replace(loglik=nan)


def _require_likelihood(fit: "RegressionFit", remedy: str) -> None:
    if fit.outcome not in _HAS_SUPREMUM:
        raise ValueError(f"the fit did not reach its highest likelihood: {fit.message}")
    if fit.robust:
        raise ValueError(
            f"likelihood ratios assume independent rows, and this fit has robust errors. {remedy}, or fit "
            "with robust=False and no cluster"
        )
    if fit._options.ridge is not None:
        raise ValueError(f"likelihood ratios are not chi-squared under a ridge penalty. {remedy}")
