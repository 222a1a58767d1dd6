"""The product-limit estimate, as the cumulative hazard -log S."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple, Self

import numpy as np

from raphson._core.analysis import life_table
from raphson._core.steps import gather, product_limit, product_limit_areas, quantiles
from raphson._data.numeric import Floats
from raphson._threads import thread_count
from raphson.survival.curves import Interval, StepHazards, Timeline
from raphson.survival.curves.hazards import require_room
from raphson.survival.curves.jackknife import Exposure, Influences, unit_df
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.follow_up import latest_ties

_ZERO = 400.0  # no product of shares falls so far: twice this stands for an infinite jump


class LifeTable(NamedTuple):
    """At each event time of each stratum, the weight of the events and of the others at risk."""

    timeline: Timeline
    events: Floats
    survivors: Floats

    @classmethod
    def of(cls, rows: SurvivalRows) -> "LifeTable":
        """Count `rows`."""
        found = life_table(rows.sample(), thread_count(None, 16 * len(rows)))
        return cls(Timeline.of(**found["indices"], rows=rows), found["events"], found["survivors"])

    def areas(self, horizon: float) -> tuple[Floats, Floats, Floats]:
        """Each stratum's restricted mean and Greenwood's error of it; and the area after each index."""
        found = product_limit_areas(self.timeline.times, self.timeline.bounds, *self[1:], horizon)
        return found["means"], found["errors"], found["later"]


class ProductLimit(StepHazards):
    """A curve for each stratum of some rows. Its errors are Greenwood's, or if `robust` the jackknife's."""

    def __init__(self, rows: SurvivalRows, robust: bool) -> None:
        self.life_table = table = LifeTable.of(rows)
        super().__init__(table.timeline, np.arange(len(table.timeline.ends), dtype=np.int32))
        self._robust, self._divisors = robust, table.survivors
        found = product_limit(table.timeline.bounds, table.events, table.survivors)
        self._cumulative, errors = found["hazards"], found["errors"]
        self._found = [] if robust else [errors]  # others come when needed; blocks of rows share them
        self._exposure = cache(lambda: Exposure(table.timeline, rows))
        if rows.cluster is not None:
            self.find_df = cache(lambda: unit_df(rows))

    def nelson_aalen(self) -> Self:
        """The same strata, whose `values` are the running sums of the events over the numbers at risk."""
        sums, (timeline, events, survivors) = self[:], self.life_table
        sums._divisors, sums._found = events + survivors, []
        sums._cumulative = timeline.accumulate(events / sums._divisors)
        return sums

    def values(self, times: Floats) -> Floats:
        return gather(self._cumulative, self.timeline.locate(self.strata, times), 0)

    def with_errors(self, times: Floats) -> tuple[Floats, Floats]:
        indices = self.timeline.locate(self.strata, times)
        return gather(self._cumulative, indices, 0), gather(self._errors(), indices, 0)

    def continued(self) -> Self:
        ended, going = self[:], self._divisors > 0
        if not going.all():
            odds = np.divide(self.life_table.events, self._divisors, np.zeros(len(going)), where=going)
            ended._cumulative = self.timeline.accumulate(np.where(going, np.log1p(odds), 2 * _ZERO))
        return ended

    def is_crowded(self) -> bool:
        """Each start costs a robust curve a pass over the rows, which a search would repeat."""
        return not self._robust and super().is_crowded()

    def errors_since(self, starts: Floats, times: Floats) -> Floats:
        (line, events, survivors), indices = self.life_table, self.timeline.locate(self.strata, times)
        if self._robust:
            variances = np.empty(indices.shape)
            for start in np.unique(starts):
                rows = starts[:, 0] == start
                variances[rows] = gather(self._influences(self._after(start)).variances(), indices[rows], 0)
        else:
            sums = line.accumulate(
                events / (events + survivors) / np.where(self._divisors > 0, self._divisors, np.inf)
            )
            variances = gather(sums, indices, 0) - gather(sums, line.locate(self.strata, starts), 0)
        return np.where(self.values(times) - self.values(starts) < _ZERO, np.sqrt(variances), np.nan)

    def area_errors(self, starts: Floats, stops: Floats) -> Floats:
        errors = np.empty(len(self))
        for start, stop in set(zip(starts.tolist(), stops.tolist(), strict=True)):
            rows = (starts == start) & (stops == stop)
            errors[rows] = self._area_errors(self._after(start), stop)[self.strata[rows]]
        return errors

    def _after(self, start: float) -> LifeTable:
        """The life table without the events up to a time."""
        line, events, survivors = self.life_table
        early = np.where(line.times <= latest_ties(np.array([start])), events, 0)
        return LifeTable(line, events - early, survivors + early)

    # These take all the strata at once, and so are not for blocks of rows.

    def quantiles(self, probabilities: Floats) -> Floats:
        return self._passages(self._cumulative, probabilities)

    def quantile_interval(self, probabilities: Floats, level: float, scale: str | None) -> Interval:
        strata = self.timeline.strata().astype(np.int32) if self._robust else self.strata
        lower, upper = self.band(level, scale)(strata, self._cumulative[:, None], self._errors()[:, None])
        return self._passages(upper[:, 0], probabilities), self._passages(lower[:, 0], probabilities)

    def restricted_means(self, horizon: float) -> Floats:
        return self.life_table.areas(horizon)[0]

    def restricted_mean_errors(self, horizon: float) -> Floats:
        return self._area_errors(self.life_table, horizon)

    def influences(self, times: Floats, on: Literal["values", "survival", "areas"]) -> Iterator[Floats]:
        """For each time, the rows' influences on something of their own strata."""
        line, influences = self.timeline, self._influences(self.life_table)
        for time in times[:, None]:
            if on == "areas":
                yield -influences.totals(self.life_table.areas(time.item())[2])
            else:
                slopes = 1.0 if on == "values" else -self.survival(time)[line.strata(), 0]
                yield influences.totals((line.times <= latest_ties(time)) * slopes)

    def _area_errors(self, table: LifeTable, horizon: float) -> Floats:
        """A change in log S at one time scales all the area after it."""
        _, errors, later = table.areas(horizon)
        if not self._robust:
            return errors
        unit = later.max(initial=0) or 1.0
        return np.asarray(unit * np.sqrt(self._influences(table).total_variances(later / unit)))

    def _errors(self) -> Floats:
        """Those of `values` at each index; NaN where they are infinite."""
        if not self._found:
            variances = (
                self._influences(self.life_table).variances() if self._robust else self._poisson_variances()
            )
            self._found.append(np.where(self._cumulative < np.inf, np.sqrt(variances), np.nan))
        return self._found[0]

    def _poisson_variances(self) -> Floats:
        return self.timeline.accumulate(self.life_table.events / self._divisors / self._divisors)

    def _influences(self, table: LifeTable) -> Influences:
        """An event's own jump is its weight over the survivors, or for Nelson-Aalen over all at risk."""
        rows, (_, events, survivors) = self._exposure(), table
        jumps = np.divide(
            rows.unit, self._divisors, np.zeros(len(events)), where=(self._divisors > 0) & (events > 0)
        )
        rates = jumps * (events / (events + survivors))
        return Influences(rows, rows.weights * rows.at_events(jumps), rows.weights[:, None], rates[:, None])

    def _passages(self, cumulative: Floats, probabilities: Floats) -> Floats:
        require_room(2, len(self), len(probabilities))
        times, bounds, ends = self.timeline
        return quantiles(times, bounds[:-1], cumulative, bounds, ends, probabilities)
