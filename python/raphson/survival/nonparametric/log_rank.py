"""The log-rank test and its Fleming-Harrington relatives."""

from collections.abc import Callable
from copy import copy
from numbers import Real
from typing import NamedTuple

import numpy as np

from raphson._core import analysis as core
from raphson._core.steps import product_limit
from raphson._data import Groups
from raphson._data.groups import group_sums
from raphson._data.messages import Mask
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._memory import require_memory
from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test, tabulate
from raphson._summary import Table, Tabular
from raphson._threads import thread_count
from raphson.survival.curves.jackknife import Exposure, Influences
from raphson.survival.nonparametric.product_limit import LifeTable
from raphson.survival.outcome import SurvivalRows

# The test's cost is the number of rows by this, and its cube.
MOST_GROUPS = 1000
_FEW_EVENTS = 15  # fewer expected events than this do not show their own variance


class _LogRankTest(NamedTuple):
    statistic: float
    df: int
    p: float
    observed: Floats
    expected: Floats


class LogRankTest(Tabular, _LogRankTest):
    """The test that all groups have one hazard, and each group's observed and expected events.

    Attributes
    ----------
    statistic, df, p : float
        The chi-squared statistic, its degrees of freedom and the p-value.
    observed, expected : ndarray
        In the order of the groups, and weighted as in the test.
    """

    __slots__ = ()

    @property
    def chi2(self) -> float:
        """Another name for `statistic`."""
        return self.statistic

    def _table(self) -> Table:
        return tabulate({"test": ChiSquaredTest(self.statistic, self.df, self.p)})


def log_rank(
    rows: SurvivalRows, within: Groups | None, robust: bool, rho: float, gamma: float
) -> LogRankTest:
    """See `KaplanMeier.log_rank`. The strata of `rows` are the groups, which are compared `within` others."""
    if (groups := rows.strata) is None or groups.count < 2:
        raise ValueError("the log-rank test needs two or more groups; pass by= to kaplan_meier")
    if not (is_power(rho) and is_power(gamma)):
        raise ValueError(f"rho and gamma must be numbers that are not negative, not {rho!r} and {gamma!r}")
    if groups.count > MOST_GROUPS:
        raise ValueError(f"the log-rank test takes at most {MOST_GROUPS:,} groups, not {groups.count:,}")
    if robust:
        pooled = copy(rows)
        pooled.strata = within
        return _robust_log_rank(pooled, groups, float(rho), float(gamma))
    stratum, strata = (None, 1) if within is None else (within.codes, within.count)
    sample = Sample(*rows.response(), weights=rows.weights, stratum=stratum, strata=strata)
    threads = thread_count(None, 16 * len(rows.time))
    return LogRankTest(**core.log_rank(sample, groups.codes, groups.count, float(rho), float(gamma), threads))


def _robust_log_rank(rows: SurvivalRows, groups: Groups, rho: float, gamma: float) -> LogRankTest:
    """The same excesses of events, with the covariance of the clusters' scores under the pooled hazard."""
    timeline, events, survivors = LifeTable.of(rows)
    exposure, at_risk = Exposure(timeline, rows), events + survivors
    weights = exposure.weights
    before = np.exp(-timeline.previous(product_limit(timeline.bounds, events, survivors)["hazards"], 0))
    emphasis = before**rho * (1 - before) ** gamma
    martingales = Influences(exposure, weights, weights[:, None], (events / at_risk)[:, None])
    residuals = martingales.totals(emphasis)

    def find(group: int) -> tuple[Floats, Floats]:
        member = groups.codes == group
        shares = exposure.of_all(weights * member) / (at_risk / exposure.unit)
        return shares, member * residuals - martingales.totals(emphasis * shares)

    return robust_test(exposure, groups, events, emphasis, find)


def robust_test(
    exposure: Exposure,
    groups: Groups,
    events: Floats,
    emphasis: Floats,
    find: Callable[[int], tuple[Floats, Floats]],
) -> LogRankTest:
    """`find` gives a group's share of each risk set, and each row's score for it in the exposure's unit."""
    weights, clusters = exposure.weights, int(exposure.clusters.max()) + 1
    what = f"the scores of {clusters:,} clusters in {groups.count:,} groups"
    require_memory(clusters * groups.count, what, "merge some groups")
    scores, unseen = np.empty((groups.count, clusters)), np.zeros(groups.count)
    for group in range(groups.count):
        shares, own = find(group)
        scores[group] = exposure.by_cluster(own)
        unseen[group] = _unseen_variance(
            exposure, groups.codes == group, shares, events / exposure.unit, emphasis
        )
    observed = group_sums(groups.codes.astype(np.intp), weights * exposure.at_events(emphasis), groups.count)
    excess, cov = scores.sum(axis=1), scores @ scores.T
    # As in the plain test, a group that is never at risk with another is left out.
    seen = [g for g in np.argsort(cov.diagonal()).tolist() if cov[g, g] > (1e-12 * observed[g]) ** 2]
    for g in seen:
        if unseen[g] > 0:  # along the group's own column, so that the rank stays
            cov += unseen[g] * np.outer(cov[g], cov[g]) / cov[g, g] ** 2
    form = core.quadratic_form(excess, cov, seen, 1e-9) if seen else None
    statistic, df = (form["value"], form["rank"]) if form else (0.0, 0)
    test = chi_squared_test(statistic, df)
    return LogRankTest(
        test.statistic, df, test.p, exposure.unit * observed, exposure.unit * (observed - excess)
    )


def _unseen_variance(rows: Exposure, member: Mask, shares: Floats, events: Floats, emphasis: Floats) -> float:
    """What the events that a small group expects, and lacks, would have added to the variance of its score.

    Without it, a rare group that happens to have no event would have next to no variance, and a tiny p-value.
    """
    weights, expected = rows.weights, shares * events
    typical = weights[member].mean() / weights.mean() * (weights @ rows.event) / max(rows.event.sum(), 1)
    if expected.sum() >= _FEW_EVENTS * typical:
        return 0.0
    return float(typical * (emphasis * (1 - shares)) ** 2 @ (expected - rows.of_events(weights * member)))


def is_power(value: object) -> bool:
    return isinstance(value, (float, Real)) and 0 <= float(value) < np.inf
