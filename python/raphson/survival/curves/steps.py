"""Quantiles, areas and plots of cumulative hazards that jump at the times of a timeline."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Self

import numpy as np

from raphson._core.hazards import to_survival
from raphson._core.steps import FLAT, distances, quantiles, search
from raphson._data.groups import Codes
from raphson._data.messages import Positions
from raphson._data.numeric import Floats
from raphson._plots.curves import Curve
from raphson.survival.curves.hazards import BLOCK, Hazards, Interval, new_table, to_levels
from raphson.survival.curves.passages import Probe, first_passages
from raphson.survival.curves.timeline import Indices, Timeline
from raphson.survival.outcome.follow_up import latest_ties

# From this many rows times event times in a stratum, a search costs less than a pass over all the times.
_MANY_CELLS, _MANY_TIMES = 2**15, 256


class StepHazards(Hazards):
    """A model gives `values` and `with_errors`; `errors_since` for conditional curves; and `extremes` if
    its cumulative hazards may fall.
    """

    ORIGIN = -np.inf

    def __init__(self, timeline: Timeline, strata: Codes) -> None:
        self.timeline = timeline
        self.strata = strata

    def indices(self, times: Floats) -> Indices:
        """The last index at or before each time, or -1. One row serves all if it can."""
        if times.ndim > 1 or len(self) == 1:
            return self.timeline.locate(self.strata, times)
        if len(self.timeline.ends) == 1:
            return self.timeline.locate(np.zeros(1, np.int32), times)
        strata, which = np.unique(self.strata, return_inverse=True)
        indices = self.timeline.locate(strata, times)
        return indices if len(strata) == 1 else indices[which]

    def ends(self) -> Floats:
        """Where each row's follow-up ends."""
        return self.timeline.ends[self.strata]

    def unknown_after(self, latest: float) -> Floats | None:
        """A curve that has reached zero stays there."""
        if not ((ends := self.ends()) < latest).any():
            return None
        (last,) = self.table(lambda part: [to_survival(part.values(part.ends()[:, None]))], 1, 1, self.width)
        return np.where(last[:, 0] == 0, np.inf, latest_ties(ends))

    def paths(
        self, width: int = 1, until: Floats | float = np.inf
    ) -> Iterator[tuple[Positions, Self, Floats]]:
        """Blocks of rows, with their times up to `until`, which one or more infinite times follow.

        The times are 1-D if the rows share a stratum.
        """
        line = self.timeline
        firsts = line.bounds[self.strata]
        lengths = search(line.times, line.bounds, self.strata, np.reshape(until, (-1, 1)))[:, 0] - firsts
        order, start = np.lexsort((firsts, -lengths)), 0
        while start < len(order):
            longest, first = int(lengths[order[start]]), firsts[order[start]]
            rows = order[start : start + max(1, 4 * BLOCK // (longest + 1))]
            if (self.strata[rows] == self.strata[rows[0]]).all():
                times = np.append(line.times[first : first + longest], np.inf)
            else:
                rows, steps = rows[: max(1, len(rows) // width)], np.arange(longest + 1)
                times = np.full((len(rows), longest + 1), np.inf)
                own = steps < lengths[rows, None]
                times[own] = line.times[(firsts[rows, None] + steps)[own]]
            yield rows, self[rows], times
            start += len(rows)

    def is_crowded(self) -> bool:
        """Whether the rows and times are too many to take all their pairs."""
        times = len(self.timeline.times) / len(self.timeline.ends)
        return times > _MANY_TIMES and len(self) * times > _MANY_CELLS

    def first_indices(self) -> Indices:
        """Where each row's curve may first jump."""
        return self.timeline.bounds[self.strata].astype(np.intp)

    def extremes(self, values: Floats, depth: int, branches: Indices) -> Interval:
        """Bounds of each row's `values` on some branches of `first_passages`, given them at the edges."""
        return values[:, :-1], values[:, 1:]

    def reaching(self, below: Floats, above: Floats, starts: Floats) -> Floats:
        """Midway between the first times after a column of `starts` at which `values` exceed two levels."""
        return self._middles(
            self._probe, below, above, np.maximum(self.indices(starts)[:, 0] + 1, self.first_indices())
        )

    def quantiles(self, probabilities: Floats) -> Floats:
        """Where a step lies on the level, the quantile is its middle."""
        if self.is_crowded():
            return self._searched(lambda part: part._probe, probabilities)
        (found,) = new_table(1, len(self), len(probabilities))
        for rows, part, times in self.paths():
            found[rows] = part._crossings(times, part.values(times), probabilities)
        return np.asarray(found)

    def quantile_interval(self, probabilities: Floats, level: float, scale: str | None) -> Interval:
        """Where the two edges of each curve's band cross the level."""
        band = self.band(level, scale)
        if self.is_crowded():
            return (
                self._searched(lambda part: partial(part._band_probe, band, 1), probabilities),
                self._searched(lambda part: partial(part._band_probe, band, 0), probabilities),
            )
        found = new_table(2, len(self), len(probabilities))
        for rows, part, times in self.paths(self.width):
            edges = band(part.strata, *part.with_errors(times))
            found[:, rows] = [part._crossings(times, edge, probabilities) for edge in edges]
        return found[1], found[0]

    def restricted_means(self, horizon: float) -> Floats:
        areas = np.empty(len(self))
        for rows, part, times in self.paths(until=horizon):
            start, widths = step_widths(times, horizon)
            areas[rows] = start + np.einsum("...j,...j", to_survival(part.values(times)), widths)
        return areas

    def areas(self, starts: Floats, stops: Floats) -> Floats:
        areas, passed = np.empty(len(self)), self.capped(starts[:, None])
        for rows, part, times in self.paths(until=stops):
            first, widths = step_widths(times, stops[rows, None], starts[rows, None])
            survival = to_survival(np.maximum(part.values(times) - passed[rows], 0))
            areas[rows] = first + np.einsum("ij,ij->i", survival, widths)
        return areas

    def area_errors(self, starts: Floats, stops: Floats) -> Floats:
        return Hazards.restricted_mean_errors(self, 0)

    def curves(self, level: float | None, scale: str | None) -> list[Curve]:
        curves, line = [], self.timeline
        for row, stratum in enumerate(self.strata.tolist()):
            part, jumps = self[row : row + 1], line.times[line.indices(stratum)]
            end = part.ends()
            jumps = jumps[jumps <= latest_ties(end)]
            last = max(end[0], jumps.max(initial=0))
            times = np.concatenate([[jumps.min(initial=0)], jumps, [last]])
            at = np.concatenate([[-np.inf], times[1:]])
            band = () if level is None else part.survival_interval(at, level, scale)
            curves.append(Curve(times, part.survival(at)[0], [edge[0] for edge in band], True))
        return curves

    def empty_strata(self) -> Codes:
        return self.timeline.empty(self.strata)

    def _crossings(self, times: Floats, cumulative: Floats, probabilities: Floats) -> Floats:
        bounds = np.arange(0, cumulative.size + 1, cumulative.shape[1], dtype=np.int32)
        starts = bounds[:-1] if times.ndim > 1 else np.zeros(len(self), np.int32)
        return quantiles(times, starts, np.ascontiguousarray(cumulative), bounds, self.ends(), probabilities)

    def _searched(self, probe_of: Callable[[Self], Probe], probabilities: Floats) -> Floats:
        """The quantiles of the functions that a block of rows probes."""
        below, above = to_levels(np.add.outer([-FLAT, FLAT], probabilities).clip(0, 1))

        def find(part: Self) -> list[Floats]:
            low, high = (np.tile(level, (len(part), 1)) for level in (below, above))
            return [part._middles(probe_of(part), low, high, part.first_indices())]

        return np.where(probabilities == 0, 0, self.table(find, 1, len(probabilities), 2 * self.width)[0])

    def _middles(self, probe: Probe, below: Floats, above: Floats, firsts: Indices) -> Floats:
        times, rows = self.timeline.times, np.repeat(np.arange(len(self)), below.shape[1])
        stops = self.timeline.bounds[self.strata[rows] + 1].astype(np.intp)

        def search_from(starts: Indices, levels: Floats, chosen: Indices) -> Indices:
            own = rows[chosen]
            return first_passages(lambda i, *at: probe(own[i], *at), starts, stops[chosen], levels[chosen])

        early = search_from(firsts[rows], below.ravel(), np.arange(len(rows)))
        reached, late = np.flatnonzero(early < stops), early.copy()
        at = early[reached, None]
        values = probe(rows[reached], 0, at, np.column_stack([at, at]))[0][:, 0] if len(at) else at[:, 0]
        flat = reached[~(values > above.ravel()[reached])]
        late[flat] = search_from(early[flat], above.ravel(), flat)
        first, last = (
            np.where(at < stops, times.take(at, mode="clip") if len(times) else 0, np.nan)
            for at in (early, late)
        )
        return np.asarray(first / 2 + np.where(late < stops, last, self.ends()[rows]) / 2).reshape(
            below.shape
        )

    def _probe(self, rows: Indices, depth: int, branches: Indices, edges: Indices) -> tuple[Floats, Floats]:
        part = self[rows]
        values = part.values(self.timeline.times[edges])
        return values, part.extremes(values, depth, branches)[1]

    def _band_probe(
        self,
        band: Callable[[Codes, Floats, Floats], Interval],
        side: int,
        rows: Indices,
        depth: int,
        branches: Indices,
        edges: Indices,
    ) -> tuple[Floats, Floats]:
        """An error changes smoothly, so on a branch it is taken to stray by less than its ends differ."""
        part = self[rows]
        values, errors = part.with_errors(self.timeline.times[edges])
        with np.errstate(over="ignore", invalid="ignore"):
            ends = (np.maximum if side else np.minimum)(errors[:, :-1], errors[:, 1:])
            strayed = np.maximum(ends + (2 * side - 1) * np.abs(np.diff(errors)), 0)
        least, most = (
            band(part.strata, bound, strayed)[side] for bound in part.extremes(values, depth, branches)
        )
        found = band(part.strata, values, errors)[side]
        # Where no error is known, as under separation, there is no band to search.
        return found, np.where(np.isnan(found[:, :-1]) & np.isnan(found[:, 1:]), 0, np.maximum(least, most))


def spreads(x: Floats, means: Floats, cov: Floats, pull: Floats | float = 0.0) -> Floats:
    """``(x - m)' (cov (x - m) + pull)`` for each row, and each m of its own or the shared `means`."""
    cells = means.shape[0] * means.shape[1]
    products = (means.reshape(cells, len(cov)) @ cov).reshape(means.shape) - pull
    pairs = np.concatenate([x, x @ cov], axis=1), np.concatenate([means, products], axis=2)
    return distances(*map(np.ascontiguousarray, pairs))


def step_widths(times: Floats, horizon: Floats | float, start: Floats | float = 0.0) -> tuple[Floats, Floats]:
    """How much of (start, horizon] lies before a path's first time, and after each of its times."""
    start = np.maximum(start, 0)
    edges = np.minimum(np.maximum(times, start), horizon)
    widths = np.zeros(edges.shape)
    np.subtract(edges[..., 1:], edges[..., :-1], out=widths[..., :-1])
    return (edges[..., :1] - start)[..., 0], widths
