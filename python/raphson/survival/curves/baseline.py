"""The baseline of a proportional hazards model: as it is held, and as users see it."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core.hazards import scaled
from raphson._data.groups import Codes, object_array
from raphson._data.numeric import Floats
from raphson._state import FINITE, Array, Sizes, array, expect, optional, rising
from raphson._summary import Table, Tabular
from raphson.survival.curves.pooling import count_events, pool_ends, require_pooled
from raphson.survival.curves.timeline import Indices, Timeline
from raphson.survival.outcome import SurvivalRows

# A pooled baseline keeps its means in at most about this many numbers, or if more, at this many event times.
_THIN_CELLS, _FEWEST_KNOTS, _KNOTS_PER_STRATUM = 2**16, 1000, 50
_LAG_KNOTS = 24


class Lags(NamedTuple):
    """How far the covariance of log H at two times exceeds that of independent jumps, at fixed coefficients.

    Only the errors of areas and increments need it, and it is smooth, so a few knots in each stratum serve.
    """

    knots: Annotated[Indices, Array(None, dtype=np.intp)]
    # Between each knot and the first, second, ... of its stratum.
    excess: Annotated[Floats, Array(None, None)]


class Baseline(NamedTuple):
    """The cumulative hazard H of a central row, on the log scale so that no curve overflows."""

    timeline: Timeline
    centre: Annotated[Floats, Array("columns", within=FINITE)]
    offset: float
    log_hazards: Annotated[Floats, Array("times")]
    variances: Annotated[Floats, Array(None)]  # of H at fixed coefficients, over H^2
    # dH / dcoef = -H means, on centred columns: at each index, or else at the `knots`.
    means: Annotated[Floats, Array(None, None)]
    knots: Annotated[Indices, Array(None, dtype=np.intp)] | None = None
    lags: Lags | None = None  # None if the jumps of H are independent

    def between(self, knots: Indices, indices: Indices) -> tuple[Indices, Indices, Floats]:
        """The knots around each index, and the later one's share in a ratio to H of what is linear in H."""
        low, high = np.searchsorted(knots, indices, "right") - 1, np.searchsorted(knots, indices)
        before, after = (self.log_hazards[knots[end]] - self.log_hazards[indices] for end in (low, high))
        share = np.divide(
            np.expm1(before), np.expm1(before - after), np.zeros(indices.shape), where=before < after
        )
        return low, high, share

    def means_at(self, indices: Indices) -> Floats:
        """Those at some indices. Before a stratum's first event, at -1, they are zero."""
        if self.knots is None:
            means = self.means[indices]
        else:
            low, high, share = self.between(self.knots, np.maximum(indices, 0))
            means = self.means[low] + share[..., None] * (self.means[high] - self.means[low])
        means[indices < 0] = 0
        if self.knots is not None:
            require_pooled(means)
        return means

    def excess(self, strata: Codes, indices: Indices, others: Indices) -> Floats:
        """The `lags` between each pair of indices in each row's stratum. It is zero where either is -1."""
        assert self.lags is not None
        knots, table = self.lags
        firsts, found = np.searchsorted(knots, self.timeline.bounds[strata, None]), 0.0
        (low, high, share), (left, right, part) = (
            self.between(knots, np.maximum(at, 0)) for at in (indices, others)
        )
        for row, weight in (low, 1 - share), (high, share):
            for column, factor in (left, 1 - part), (right, part):
                found = found + weight * factor * table[row, (column - firsts).clip(0, table.shape[1] - 1)]
        return np.where((indices < 0) | (others < 0), 0, found)

    def pooled(self, rows: SurvivalRows) -> "Baseline":
        """The same curves, with means that give none of the `rows` away and take much less room than X."""
        if not (len(self.centre) and self.variances.size):
            return self
        return self.pooled_among(count_events(self.timeline, rows), self.candidates())

    def pooled_among(self, events: NDArray[Any], candidates: Indices) -> "Baseline":
        """The same, from the number of events at each index. It reads the means only at the `candidates`."""
        line = self.timeline
        ends = pool_ends(line, np.asarray(events, np.float64), candidates)
        # Up to a stratum's first pool, the means are level.
        firsts, lasts = (
            line.bounds[:-1][np.diff(line.bounds) > 0],
            line.bounds[1:][np.diff(line.bounds) > 0] - 1,
        )
        knots = np.unique(np.concatenate([firsts, ends, lasts]))
        sources = np.append(ends, len(line.times))[np.searchsorted(ends, knots)]
        known = sources <= lasts[np.searchsorted(lasts, knots)]
        means = np.where(known[:, None], self.means[sources.clip(max=len(self.means) - 1)], np.nan)
        return self._replace(means=means, knots=knots)

    def candidates(self) -> Indices:
        """Indices that lie evenly along the path of H and its variance."""
        fewest = max(_FEWEST_KNOTS, _KNOTS_PER_STRATUM * len(self.timeline.ends))
        count = max(fewest, _THIN_CELLS // max(len(self.centre), 1))
        if len(self.means) <= count:
            return np.arange(len(self.means))
        with np.errstate(divide="ignore", invalid="ignore"):
            log_variances = np.log(self.variances) + 2 * self.log_hazards
            moves = np.sqrt(np.fmin(np.abs(np.diff(self.log_hazards)) + np.abs(np.diff(log_variances)), 1))
        return self.timeline.knots(moves, moves.sum() / count)

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage. A model with more parameters than columns may have no variances."""
        state, count, knots = self._asdict(), len(self.timeline.times), self.knots
        if self.variances.size or sizes["columns"] == sizes["parameters"]:
            means = array(count if knots is None else len(knots), sizes["parameters"])
            expect(state, variances=array(count), means=means, knots=optional(rising(None, count, np.intp)))
            expect(state, knots=optional(lambda knots: knots[0] == 0 and knots[-1] == count - 1))
        if self.lags is not None:
            wanted, table = lag_knots(self.timeline)
            expect(self.lags._asdict(), knots=lambda knots: np.array_equal(knots, wanted))
            expect(self.lags._asdict(), excess=array(len(wanted), table.shape[1]))


def lag_knots(timeline: Timeline) -> tuple[Indices, Indices]:
    """Indices that lie evenly among each stratum's: in a list, and a stratum to a row, padded with -1."""
    sizes = np.diff(timeline.bounds)[:, None].astype(np.intp)
    counts = np.minimum(sizes, _LAG_KNOTS)
    steps = np.arange(counts.max())
    table = np.where(
        steps < counts, timeline.bounds[:-1, None] + steps * (sizes - 1) // np.maximum(counts - 1, 1), -1
    )
    return table[table >= 0], table


def lag_knots_by_turnover(timeline: Timeline, shares: Floats) -> tuple[Indices, Indices]:
    """The same, but closer together where large `shares` of the risk sets have their events.

    Where few rows are at risk, one jump may hold most of the variance, and nothing is smooth across it.
    """
    strata = timeline.strata()
    moves = shares / np.bincount(strata, shares)[strata] + 1 / np.bincount(strata)[strata]
    knots = timeline.knots(moves[1:], 1 / _LAG_KNOTS)
    firsts = knots.searchsorted(timeline.bounds)
    places = firsts[:-1, None] + np.arange(np.diff(firsts).max())
    return knots, np.where(places < firsts[1:, None], knots.take(places, mode="clip"), -1)


class _BaselineHazard(NamedTuple):
    times: Floats
    cumulative_hazard: Floats
    log_cumulative_hazard: Floats
    strata: NDArray[np.object_] | None


class BaselineHazard(Tabular, _BaselineHazard):
    """The cumulative hazard where X and the offset are zero, at each event time of each stratum.

    Attributes
    ----------
    times, cumulative_hazard : ndarray
        By stratum, and then from the earliest time.
    log_cumulative_hazard : ndarray
        It stays finite where zero is far from the data.
    strata : ndarray or None
        The label of each time's stratum; None without strata.
    """

    __slots__ = ()
    _MOST_SHOWN = 20

    def _table(self) -> Table:
        return baseline_table(self.times, self.cumulative_hazard, self.strata)

    @classmethod
    def of(cls, baseline: Baseline, coef: Floats, levels: Sequence[Any] | None) -> Self:
        """`baseline`, moved from its central row to zero. `levels` are the strata's labels."""
        logs = baseline.log_hazards - (baseline.centre @ coef + baseline.offset)
        strata = None if levels is None else object_array(levels)[baseline.timeline.strata()]
        return cls(baseline.timeline.times.copy(), scaled(np.zeros(1), logs[None])[0], logs, strata)


def baseline_table(times: Floats, hazards: Floats, strata: NDArray[np.object_] | None) -> Table:
    """A row for each time, under its stratum."""
    labels = list(map(str, range(len(times)) if strata is None else strata))
    return Table(labels, {"time": times, "cumulative hazard": hazards}, formats={"time": ".7g"})
