"""Quantiles, areas and plots of cumulative hazards that jump at the times of a timeline."""

from collections.abc import Iterator
from typing import Self

import numpy as np

from raphson._core.hazards import to_survival
from raphson._core.steps import distances, quantiles, search
from raphson._data.groups import Codes
from raphson._data.messages import Positions
from raphson._data.numeric import Floats
from raphson._plots.curves import Curve
from raphson.survival.curves.hazards import BLOCK, Hazards, Interval, new_table
from raphson.survival.curves.timeline import Indices, Timeline
from raphson.survival.outcome.follow_up import latest_ties

# A value at each index and a target for each row. It marks the first index whose value exceeds the target.
Mark = tuple[Floats, Floats]
# Windows pay from about this many rows and times in each stratum.
_MANY_ROWS, _MANY_TIMES = 16, 512
_SHARING = 256  # the most rows that share a window


class StepHazards(Hazards):
    """A model gives `values` and `with_errors`, whose times may also be a (rows, times) array."""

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

    def paths(self, width: int = 1, until: float = np.inf) -> Iterator[tuple[Positions, Self, Floats]]:
        """Blocks of rows, with their times up to `until`, which one or more infinite times follow.

        The times are 1-D if the rows share a stratum.
        """
        line = self.timeline
        firsts = line.bounds[self.strata]
        lengths = search(line.times, line.bounds, self.strata, np.array([until]))[:, 0] - firsts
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
        """Whether `windows` save more than their marks cost."""
        strata = len(self.timeline.ends)
        return len(self) > _MANY_ROWS * strata and len(self.timeline.times) > _MANY_TIMES * strata

    def windows(self, early: Mark, late: Mark) -> Iterator[tuple[Positions, Self, Floats]]:
        """As `paths`, from just before each row's `early` mark to its `late` one. A NaN widens a window."""
        order = np.argsort(self.strata)
        for rows in np.split(order, np.flatnonzero(np.diff(self.strata[order])) + 1):
            indices = self.timeline.indices(self.strata[rows[0]])
            firsts, lasts = (
                np.maximum.accumulate(_or(values[indices], -far)).searchsorted(
                    _or(targets[rows], far), "right"
                )
                for (values, targets), far in ((early, -np.inf), (late, np.inf))
            )
            times, left = self.timeline.times[indices], np.argsort(firsts)
            while len(left):
                first, ends = (
                    max(int(firsts[left[0]]) - 1, 0),
                    np.maximum.accumulate(lasts[left[:_SHARING]]) + 1,
                )
                cells = (ends - first) * np.arange(1, len(ends) + 1)
                count = max(1, int(cells.searchsorted(4 * BLOCK)))
                block, left = rows[left[:count]], left[count:]
                yield block, self[block], np.append(times[first : ends[count - 1]], np.inf)

    def band_paths(self, probabilities: Floats, level: float) -> Iterator[tuple[Positions, Self, Floats]]:
        """The part of `paths` in which the edges of a band may first cross the probabilities' levels."""
        return self.paths(self.width)

    def quantiles(self, probabilities: Floats) -> Floats:
        """Where a step lies on the level, the quantile is its middle."""
        (found,) = new_table(1, len(self), len(probabilities))
        for rows, part, times in self.paths():
            found[rows] = part._crossings(times, part.values(times), probabilities)
        return np.asarray(found)

    def quantile_interval(self, probabilities: Floats, level: float, scale: str | None) -> Interval:
        """Where the two edges of each curve's band cross the level."""
        band, found = self.band(level, scale), new_table(2, len(self), len(probabilities))
        for rows, part, times in self.band_paths(probabilities, level):
            edges = band(part.strata, *part.with_errors(times))
            found[:, rows] = [part._crossings(times, edge, probabilities) for edge in edges]
        return found[1], found[0]

    def restricted_means(self, horizon: float) -> Floats:
        areas = np.empty(len(self))
        for rows, part, times in self.paths(until=horizon):
            start, widths = step_widths(times, horizon)
            areas[rows] = start + np.einsum("...j,...j", to_survival(part.values(times)), widths)
        return areas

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


def _or(values: Floats, unknown: float) -> Floats:
    return np.where(np.isnan(values), unknown, values)


def to_levels(probabilities: Floats) -> Floats:
    """The cumulative hazard by which each share has had the event."""
    with np.errstate(divide="ignore"):
        return -np.log1p(-probabilities)


def spreads(x: Floats, means: Floats, cov: Floats, pull: Floats | float = 0.0) -> Floats:
    """``(x - m)' (cov (x - m) + pull)`` for each row, and each m of its own or the shared `means`."""
    cells = means.shape[0] * means.shape[1]
    products = (means.reshape(cells, len(cov)) @ cov).reshape(means.shape) - pull
    pairs = np.concatenate([x, x @ cov], axis=1), np.concatenate([means, products], axis=2)
    return distances(*map(np.ascontiguousarray, pairs))


def step_widths(times: Floats, horizon: float) -> tuple[Floats, Floats]:
    """How much of (0, horizon] lies before a path's first time, and after each of its times."""
    edges, widths = np.minimum(np.maximum(times, 0), horizon), np.zeros(times.shape)
    np.subtract(edges[..., 1:], edges[..., :-1], out=widths[..., :-1])
    return edges[..., 0], widths
