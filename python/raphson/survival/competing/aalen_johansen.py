"""The Aalen-Johansen estimate of each cause's cumulative incidence, in each stratum of some rows."""

from collections.abc import Iterator

import numpy as np

from raphson._core.competing import History, LifeTable
from raphson._core.steps import gather
from raphson._data.groups import group_sums
from raphson._data.numeric import Floats
from raphson._regression.cached import Cached
from raphson._threads import thread_count
from raphson.survival.curves import Timeline
from raphson.survival.curves.jackknife import Exposure, Influences, unit_df
from raphson.survival.outcome.causes import CompetingRows
from raphson.survival.outcome.follow_up import latest_ties


def sort_history(rows: CompetingRows) -> History:
    """The rows' entries and exits, in order within their strata."""
    return History(rows.sample(), rows.causes.codes, thread_count(None, 16 * len(rows)))


class AalenJohansen:
    """Causes are given by their codes. Unless `robust`, a weight is a number of independent rows."""

    def __init__(self, rows: CompetingRows, robust: bool) -> None:
        self._rows, self._robust, self._table = rows, robust, LifeTable(sort_history(rows))
        self.timeline = Timeline.of(self._table.times(), self._table.bounds(), rows)
        self.strata = np.arange(len(self.timeline.ends), dtype=np.int32)
        self._survivors = self._table.survivors()
        self._found: dict[int, tuple[Floats, Floats]] = {}

    @Cached
    def df(self) -> Floats:
        """The degrees of freedom of each stratum's errors."""
        return np.full(len(self.strata), np.inf) if self._rows.cluster is None else unit_df(self._rows)

    @Cached
    def ends(self) -> Floats:
        """The time after which each stratum's curves are unknown: never, once all have had an event."""
        bounds = self.timeline.bounds
        exhausted = np.diff(np.flatnonzero(self._survivors == 0).searchsorted(bounds)) > 0
        return np.where(exhausted, np.inf, latest_ties(self.timeline.ends))

    def at(self, cause: int, times: Floats, rows: slice = slice(None)) -> tuple[Floats, Floats]:
        """The incidence and its standard error, as (strata, times) arrays."""
        (values, variances), indices = self._curve(cause), self.timeline.locate(self.strata[rows], times)
        return gather(values, indices, 0), np.sqrt(gather(variances, indices, 0))

    def areas(self, cause: int, horizon: float) -> Floats:
        """The area under each stratum's curve, from 0 to `horizon`."""
        terms = self._steps(cause) * self._spans(horizon)
        return np.asarray(np.bincount(self.timeline.strata(), terms, len(self.strata)), dtype=float)

    def area_errors(self, cause: int, horizon: float) -> Floats:
        """Their standard errors."""
        (units, strata), unit = self._exposure.units, horizon or 1.0
        influences = self._influences(cause, self._spans(horizon) / unit)
        if not (self._robust or self._rows.weights is None):
            influences /= np.sqrt(self._rows.weights)
        return unit * np.sqrt(
            group_sums(strata, group_sums(units, influences, len(strata)) ** 2, len(self.strata))
        )

    def influences(self, cause: int, times: Floats, areas: bool) -> Iterator[Floats]:
        """For each time, the rows' influences on their strata's incidence, or on the areas up to it."""
        for time in times[:, None]:
            factors = self._spans(time.item()) if areas else self.timeline.times <= latest_ties(time)
            yield self._influences(cause, factors.astype(float))

    def _curve(self, cause: int) -> tuple[Floats, Floats]:
        if cause not in self._found:
            units = None if self._rows.cluster is None else self._exposure.units[0].astype(np.int32)
            threads = thread_count(None, 16 * len(self._rows))
            found = self._table.incidence(cause, units, not self._robust, threads)
            self._found[cause] = found["values"], found["variances"]
        return self._found[cause]

    @Cached
    def _exposure(self) -> Exposure:
        return Exposure(self.timeline, self._rows)

    def _spans(self, horizon: float) -> Floats:
        return np.asarray(horizon - self.timeline.times.clip(0, horizon))

    def _steps(self, cause: int) -> Floats:
        values = self._curve(cause)[0]
        return values - self.timeline.previous(values, 0)

    def _influences(self, cause: int, factors: Floats) -> Floats:
        """On the sum of the steps times `factors`. An event of any cause lowers all the later steps."""
        line, rows, steps = self.timeline, self._exposure, factors * self._steps(cause)
        events, survivors = self._table.events() / rows.unit, self._survivors / rows.unit
        at_risk = events + survivors
        with np.errstate(divide="ignore"):
            survival = np.exp(line.previous(line.accumulate(np.log(survivors / at_risk)), 0))
        passed = line.accumulate(steps)
        later = passed[line.bounds[line.strata() + 1] - 1] - passed
        lowered = np.divide(later, survivors, np.zeros(len(later)), where=survivors > 0)
        own = rows.at_events(factors * survival / at_risk) * (self._rows.causes.codes == cause)
        jumps = rows.weights * (own - rows.at_events(lowered))
        rates = (steps - lowered * events) / at_risk
        return Influences(rows, jumps, rows.weights[:, None], rates[:, None]).totals(np.ones(len(rates)))
