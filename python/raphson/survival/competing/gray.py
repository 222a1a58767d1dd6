"""Gray's test that groups have the same cumulative incidence of a cause."""

from copy import copy

import numpy as np

from raphson._core.competing import FineGray, History
from raphson._data import Groups
from raphson._data.groups import cross
from raphson._data.numeric import Floats
from raphson._memory import require_memory
from raphson._threads import thread_count
from raphson.survival.competing.aalen_johansen import sort_history
from raphson.survival.competing.fine_gray_model import FineGrayRows
from raphson.survival.curves import Timeline
from raphson.survival.curves.jackknife import Exposure
from raphson.survival.nonparametric.log_rank import LogRankTest, robust_test
from raphson.survival.outcome.causes import CompetingRows

# The test's cost is the number of events by the square of this.
MOST_GROUPS = 200


class GrayTests:
    """The strata of `rows` are the groups, which are compared `within` others."""

    def __init__(self, rows: CompetingRows, groups: Groups, within: Groups | None, robust: bool) -> None:
        if groups.count > MOST_GROUPS:
            raise ValueError(f"Gray's test takes at most {MOST_GROUPS:,} groups, not {groups.count:,}")
        self._rows, self._groups = copy(rows), groups
        self._rows.strata = within
        self._history: History | None = None if robust else sort_history(self._rows)
        self._spare: dict[tuple[int, float], LogRankTest] = {}

    def test(self, cause: int, rho: float) -> LogRankTest:
        """That of one cause, given by its code. Threads that would be idle test the next causes meanwhile."""
        if self._history is None:
            return self._robust_test(cause, rho)
        if (spare := self._spare.pop((cause, rho), None)) is not None:
            return spare
        causes = np.arange(cause, len(self._rows.causes.labels) + 1, dtype=np.int32)
        causes = causes[: thread_count(None, 16 * len(self._rows))]
        own, *others = (
            LogRankTest(**found)
            for found in self._history.gray_tests(self._groups.codes, self._groups.count, causes, rho)
        )
        self._spare = {(code, rho): test for code, test in enumerate(others, cause + 1)}
        return own

    def _robust_test(self, cause: int, rho: float) -> LogRankTest:
        """Gray's excesses of events are Fine and Gray's scores, with a censoring curve for each group."""
        groups, within, n = self._groups, self._rows.strata, len(self._rows)
        rows = FineGrayRows.of(self._rows, cause, groups if within is None else cross([groups, within]))
        if not rows.event.any():
            return LogRankTest(0.0, 0, np.nan, *np.zeros((2, groups.count)))
        require_memory(
            6 * n * groups.count, f"the scores of {n:,} rows in {groups.count} groups", "merge some"
        )
        core, zeros, scores = FineGray(False, True), np.zeros(groups.count), np.zeros((n, groups.count))
        core.assign(rows.sample(groups.codes[:, None] == np.arange(groups.count)), 1)
        sets = core.risk_sets(zeros, 1)
        line = Timeline.of(sets["times"], sets["bounds"], rows)
        with np.errstate(divide="ignore"):
            logs = line.accumulate(np.log1p(-np.minimum(sets["events"] / sets["totals"], 1)))
        emphasis, exposure = np.exp(line.previous(logs, 0)) ** rho, Exposure(line, rows)
        core.weigh_times(zeros, emphasis, scores, 1)

        def find(group: int) -> tuple[Floats, Floats]:
            return sets["means"][:, group] + sets["centre"][group], scores[:, group] / exposure.unit

        return robust_test(exposure, groups, sets["events"], emphasis, find)
