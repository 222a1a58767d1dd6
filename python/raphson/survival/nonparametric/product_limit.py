"""The product-limit estimate, as the cumulative hazard -log S."""

from typing import NamedTuple, Self

import numpy as np

from raphson._core.analysis import life_table
from raphson._core.steps import at_places, product_limit, product_limit_areas, quantiles
from raphson._threads import thread_count
from raphson.survival.curves import Interval, StepHazards, Timeline
from raphson.survival.curves.hazards import require_room
from raphson.survival.curves.timeline import Places
from raphson.survival.data import Rows
from raphson.survival.data.numeric import Floats
from raphson.survival.options import core_columns


class LifeTable(NamedTuple):
    """At each event time of each stratum, the weight of the events and of the others at risk."""

    timeline: Timeline
    events: Floats
    survivors: Floats

    @classmethod
    def of(cls, rows: Rows) -> "LifeTable":
        """Count `rows`."""
        times, events, survivors = life_table(core_columns(rows), thread_count(None, 16 * len(rows.time)))
        return cls(Timeline.of(*times, rows), events, survivors)

    def areas(self, horizon: float) -> tuple[Floats, Floats, Floats]:
        """Each stratum's restricted mean and Greenwood's error of it; and the area after each place."""
        return product_limit_areas(self.timeline.times, self.timeline.bounds, *self[1:], horizon)

    def greenwood(self) -> Floats:
        """Each time's term of the variance of log S; zero where nobody survives."""
        return self.events / (self.events + self.survivors) * self.per_survivor()

    def per_survivor(self) -> Floats:
        """1 / survivors, or zero."""
        return np.divide(1, self.survivors, np.zeros(len(self.events)), where=self.survivors > 0)


class ProductLimit(StepHazards):
    """A curve for each stratum of some rows. With fractional weights its errors are the robust ones."""

    def __init__(self, rows: Rows) -> None:
        self.life_table = table = LifeTable.of(rows)
        super().__init__(table.timeline, np.arange(len(table.timeline.ends), dtype=np.int32))
        self._rows = rows
        self._cumulative, errors = product_limit(table.timeline.bounds, table.events, table.survivors)
        self._found = [errors] * rows.integer_weights  # robust ones come when needed; blocks share them

    def nelson_aalen(self) -> Self:
        """The same strata, whose `values` are the running sums of the events over the numbers at risk."""
        sums, (timeline, events, survivors) = self[:], self.life_table
        sums._cumulative = timeline.accumulate(events / (events + survivors))
        return sums

    def values(self, times: Floats) -> Floats:
        return at_places(self._cumulative, self.timeline.locate(self.strata, times), 0)

    def with_errors(self, times: Floats) -> tuple[Floats, Floats]:
        places = self.timeline.locate(self.strata, times)
        return at_places(self._cumulative, places, 0), at_places(self._errors(), places, 0)

    # These take all the strata at once, and so are not for blocks of rows.

    def quantiles(self, shares: Floats) -> Floats:
        return self._passages(self._cumulative, shares)

    def quantile_interval(self, shares: Floats, level: float, scale: str | None) -> Interval:
        lower, upper = self.band(level, scale)(self._cumulative, self._errors())
        return self._passages(upper, shares), self._passages(lower, shares)

    def restricted_means(self, horizon: float) -> Floats:
        return self.life_table.areas(horizon)[0]

    def restricted_mean_errors(self, horizon: float) -> Floats:
        """A change in log S at one time scales all the area after it."""
        _, errors, later = self.life_table.areas(horizon)
        if self._rows.integer_weights:
            return errors
        stays, unit = _Stays(self.life_table, self._rows), later.max(initial=0) or 1.0
        squares = stays.squared_weights * stays.influences(later / unit) ** 2
        return np.asarray(unit * np.sqrt(np.bincount(stays.strata, squares, len(self))))

    def _errors(self) -> Floats:
        """Those of log S at each place; NaN once nobody survives."""
        if not self._found:
            variances = _robust_variances(self.life_table, self._rows)
            self._found.append(np.where(self._cumulative < np.inf, np.sqrt(np.maximum(variances, 0)), np.nan))
        return self._found[0]

    def _passages(self, cumulative: Floats, shares: Floats) -> Floats:
        require_room(2, len(self), len(shares))
        times, bounds, ends = self.timeline
        return quantiles(times, bounds[:-1], cumulative, bounds, ends, shares)


class _Stays:
    """Each row's last event time at risk, and the last before its entry."""

    def __init__(self, table: LifeTable, rows: Rows) -> None:
        weights = np.ones(len(rows.time)) if rows.weights is None else rows.weights
        unit = weights.max()  # robust errors do not depend on it, but squares could underflow
        self.table = table._replace(events=table.events / unit, survivors=table.survivors / unit)
        self._event = rows.event
        self.strata = np.zeros(len(rows.time), np.int32) if rows.strata is None else rows.strata.codes
        self.squared_weights = (weights / unit) ** 2
        self.last = table.timeline.locate(self.strata, rows.time[:, None])[:, 0]
        self.before = (
            np.full(len(rows.time), -1)
            if rows.entry is None
            else table.timeline.locate(self.strata, rows.entry[:, None])[:, 0]
        )

    def influences(self, factors: Floats | float) -> Floats:
        """The derivative in each row's weight of the steps of -log S, summed with these factors."""
        sums = self.table.timeline.accumulate(factors * self.table.greenwood())
        own = self._event * at_places(factors * self.table.per_survivor(), self.last, 0)
        return own - at_places(sums, self.last, 0) + at_places(sums, self.before, 0)


def _robust_variances(table: LifeTable, rows: Rows) -> Floats:
    """The infinitesimal jackknife of log S at each place.

    A row's influence is final from its last place on. Until then it is G(entry) - G(t), where G is
    Greenwood's sum, so the squares of all who are at risk follow from three running sums.
    """
    timeline, stays = table.timeline, _Stays(table, rows)
    greenwood, seen = timeline.accumulate(stays.table.greenwood()), stays.last > stays.before
    first = np.maximum(stays.before + 1, timeline.bounds[stays.strata])

    def running(values: Floats, places: Places) -> Floats:
        sums = np.bincount(places[seen], (stays.squared_weights * values)[seen], len(greenwood))
        return timeline.accumulate(sums.astype(np.float64))

    entered = at_places(greenwood, stays.before, 0)
    count, total, squares = (running(entered**k, first) - running(entered**k, stays.last) for k in range(3))
    return (
        running(stays.influences(1.0) ** 2, stays.last)
        + count * greenwood**2
        - 2 * total * greenwood
        + squares
    )
