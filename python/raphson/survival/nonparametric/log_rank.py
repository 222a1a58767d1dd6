"""The log-rank test and its Fleming-Harrington relatives."""

from numbers import Real
from typing import NamedTuple

import numpy as np

from raphson._core import analysis as core
from raphson._threads import thread_count
from raphson.survival.data import Rows
from raphson.survival.data.numeric import Floats
from raphson.survival.options import core_clusters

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


def log_rank(rows: Rows, rho: float, gamma: float) -> LogRankTest:
    """See `KaplanMeier.log_rank`. The strata of `rows` are compared within their clusters."""
    if (groups := rows.strata) is None or groups.count < 2:
        raise ValueError("the log-rank test needs two or more groups; pass by= to kaplan_meier")
    if not (_is_power(rho) and _is_power(gamma)):
        raise ValueError(f"rho and gamma must be numbers that are not negative, not {rho!r} and {gamma!r}")
    if not rows.integer_weights:
        raise ValueError(
            "the log-rank test needs weights that count rows, but these are fractional. Use the robust Wald "
            "test of a Cox model on the groups"
        )
    if groups.count > MOST_GROUPS:
        raise ValueError(f"the log-rank test takes at most {MOST_GROUPS:,} groups, not {groups.count:,}")
    columns = rows.time, rows.event, rows.entry, rows.weights, None, *core_clusters(rows)
    threads = thread_count(None, 16 * len(rows.time))
    return LogRankTest(*core.log_rank(columns, groups.codes, groups.count, float(rho), float(gamma), threads))


def _is_power(value: object) -> bool:
    return isinstance(value, (float, Real)) and 0 <= float(value) < np.inf
