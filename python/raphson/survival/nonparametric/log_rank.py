"""The log-rank test and its Fleming-Harrington relatives."""

from numbers import Real
from typing import NamedTuple

import numpy as np

from raphson._core.analysis import compare_groups, quadratic_form
from raphson._threads import thread_count
from raphson.survival.chi_squared import chi_squared_test
from raphson.survival.data import Groups, Rows
from raphson.survival.data.numeric import Floats
from raphson.survival.nonparametric.product_limit import LifeTable
from raphson.survival.options import core_columns

# The test's cost is the number of rows by this, and its cube.
MOST_GROUPS = 1000


class LogRankTest(NamedTuple):
    """The test that all groups have one hazard, and each group's observed and expected events.

    Attributes
    ----------
    statistic, df, p : float
        The chi-squared statistic, its degrees of freedom and the p-value.
    observed, expected : ndarray
        In the order of the groups, and weighted as in the test.
    """

    statistic: float
    df: int
    p: float
    observed: Floats
    expected: Floats

    @property
    def chi2(self) -> float:
        """Another name for `statistic`."""
        return self.statistic


def log_rank(rows: Rows, groups: Groups, rho: float, gamma: float) -> LogRankTest:
    """Compare `groups` within the strata of `rows`, weighting each time by S(t-)^rho (1 - S(t-))^gamma."""
    if not all(isinstance(power, Real) and 0 <= float(power) < np.inf for power in (rho, gamma)):
        raise ValueError(f"rho and gamma must be numbers that are not negative, not {rho!r} and {gamma!r}")
    if not rows.integer_weights:
        raise ValueError(
            "the log-rank test needs weights that count rows, but these are fractional. Use the robust Wald "
            "test of a Cox model on the groups"
        )
    if groups.count > MOST_GROUPS:
        raise ValueError(f"the log-rank test takes at most {MOST_GROUPS:,} groups, not {groups.count:,}")
    emphasis = None
    if rho or gamma:
        table = LifeTable.of(rows)
        bounds, survival = table.timeline.bounds, np.append(1, np.exp(-table.cumulative()))
        survival[bounds] = 1
        emphasis = survival[:-1] ** rho * (1 - survival[:-1]) ** gamma
    threads = thread_count(None, 16 * len(rows.time))
    observed, expected, cov = compare_groups(
        core_columns(rows), groups.codes, groups.count, emphasis, threads
    )

    # Groups that are never at risk together cannot be compared, so the rank may be below groups - 1.
    # With the smallest first, the group that the others explain is the one that rounding affects least.
    variances = cov.diagonal()
    order = variances.argsort()
    seen = order[(variances > 1e-12 * np.maximum(expected, observed))[order]].tolist()
    statistic, df = quadratic_form(observed - expected, cov, seen, 1e-9)[:2] if seen else (0.0, 0)
    test = chi_squared_test(statistic, df)
    return LogRankTest(test.statistic, df, test.p, observed, expected)
