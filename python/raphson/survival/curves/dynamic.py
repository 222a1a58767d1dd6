"""The curves of a Cox model where the predictor changes with time, through coefficients or covariates."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data.groups import Codes, group_sums
from raphson._data.numeric import Floats
from raphson.survival.curves.jackknife import Exposure
from raphson.survival.curves.jumps import Course, Jumps, Spans
from raphson.survival.curves.pooling import require_pooled
from raphson.survival.curves.steps import StepHazards
from raphson.survival.curves.timeline import Indices, Timeline
from raphson.survival.curves.varying_areas import restricted_means
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.follow_up import latest_ties

# A curve's robust errors are exact at this many times. Between them, their ratio to the plain ones is linear.
_KNOTS = 48


class Pieces(NamedTuple):
    """Curve i has those from ``bounds[i]`` to ``bounds[i + 1]``, in order. Each lasts ``(entry, time]``."""

    x: NDArray[Any]
    strata: Codes
    offsets: Floats
    entry: Floats
    time: Floats
    bounds: Indices


class Jackknife:
    """The clusters' influences on a fit's jumps and coefficients.

    `spared` is the part of each jump's variance that its own events' risk does not lessen.
    """

    def __init__(
        self, course: Course, spared: Floats, rows: SurvivalRows, x: Floats, dfbetas: Floats
    ) -> None:
        self._course, self._rows = course, (exposure := Exposure(course.jumps.timeline, rows))
        with np.errstate(divide="ignore"):
            offsets = np.log(exposure.weights * exposure.unit) + (0 if rows.offset is None else rows.offset)
        offsets -= course.jumps.offset
        x, stops = x - course.jumps.centre, exposure.stop + exposure.event
        self._used = used = np.flatnonzero(exposure.first < stops)
        first, stop = (ends[used].astype(np.int32) for ends in (exposure.first, stops))
        self._spans = Spans(
            np.ascontiguousarray(x[used]), offsets[used], first, stop, exposure.timeline.bounds
        )
        event, at = exposure.event, exposure.stop[exposure.event]
        self._own = exposure.weights[event] / exposure.of_events(exposure.weights)[at]
        self._own += course.expected(x[event], offsets[event], at) * spared[at]
        self._dfbetas = exposure.by_cluster(dfbetas)
        # In a stratum that is one cluster the curve is given that cluster, and the units are the rows.
        pairs = np.unique(np.column_stack([exposure.strata, exposure.clusters])[exposure.weights > 0], axis=0)
        alone = np.bincount(pairs[:, 0], minlength=len(exposure.timeline.ends))[exposure.strata] == 1
        self._units = np.where(alone, len(self._dfbetas) + np.arange(len(x)), exposure.clusters)

    def influences(self, steps: Floats) -> Floats:
        """Each row's on the sum of each column of `steps`, multiples of the jumps, at fixed coefficients."""
        rows, found = self._rows, np.zeros((len(self._units), steps.shape[1]))
        found[self._used] = -self._course.sums(self._spans, steps * self._course.jumps.variances[:, None])
        found[rows.event] += self._own[:, None] * steps[rows.stop[rows.event]]
        return found

    def variances(self, steps: Floats, gradients: Floats) -> Floats:
        """Of those sums, less the part of the coefficients alone."""
        influences = self.influences(steps)
        squares = group_sums(self._units, influences, int(self._units.max()) + 1) ** 2
        products = self._rows.by_cluster(influences) * (self._dfbetas @ gradients.T)
        return np.asarray(squares.sum(axis=0) + 2 * products.sum(axis=0))


class DynamicHazards(StepHazards):
    """`for_errors` gives the jumps with their means, and any `jackknife` what robust errors need."""

    PER_ROW = ("strata", "_low", "_high", "_ends")

    def __init__(
        self,
        course: Course,
        cov: Floats,
        for_errors: Callable[[], Jumps],
        jackknife: Callable[[], Jackknife] | None,
        pieces: Pieces,
    ) -> None:
        line, (x, strata, offsets, entry, time, bounds) = course.jumps.timeline, pieces
        self._course, self._cov, self._for_errors, self._jackknife = course, cov, for_errors, jackknife
        self._spans, self._piece_strata = course.jumps.spans(x, offsets, strata, entry, time), strata
        self._low, self._high, self._ends = bounds[:-1], bounds[1:], time[bounds[1:] - 1]
        known = np.where(time > latest_ties(line.ends[strata]), np.maximum(line.ends[strata], entry), np.inf)
        if len(known):
            self._ends = np.minimum(self._ends, np.minimum.reduceat(known, self._low))
        self.width = max(1, len(x) // max(1, len(self._low)))
        if np.array_equal(strata, np.repeat(strata[self._low], np.diff(bounds))):
            super().__init__(line, strata[self._low])
        else:  # subjects move between strata, and so may jump at the times of any
            times = np.unique(line.times)
            pooled = Timeline(times, np.array([0, len(times)], np.int32), line.ends.max(keepdims=True))
            super().__init__(pooled, np.zeros(len(self._low), np.int32))

    def ends(self) -> Floats:
        return self._ends

    def half_widths(self, level: float) -> Callable[[Codes], Floats | float]:
        """Subjects who move between strata get the widest."""
        if self.timeline is self._course.jumps.timeline:
            return super().half_widths(level)
        widest = float(np.max(super().half_widths(level)(self._piece_strata)))
        return lambda strata: widest

    def empty_strata(self) -> Codes:
        return self._course.jumps.timeline.empty(self._piece_strata)

    def values(self, times: Floats) -> Floats:
        sums = self._sums(self._origins(), times)
        return np.maximum(
            sums(lambda spans: self._course.sums(spans, np.ones((spans.bounds[-1], 1))))[..., 0], 0
        )

    def with_errors(self, times: Floats) -> tuple[Floats, Floats]:
        return self.values(times), self.errors_since(self._origins(), times)

    def errors_since(self, starts: Floats, times: Floats) -> Floats:
        course, means, sums = self._course, self._means(), self._sums(starts, times)
        table = self._table(means)
        with np.errstate(over="ignore", invalid="ignore"):
            slopes = sums(lambda spans: self._gradients(spans.x, course.sums(spans, table)))
            variances = sums(lambda spans: course.sums(spans, course.jumps.variances[:, None], 2))[..., 0]
            errors: Floats = np.sqrt(
                np.maximum(variances + np.einsum("ijk,ijk->ij", slopes @ self._cov, slopes), 0)
            )
        for row in range(len(self)) if self._jackknife is not None else ():
            own = times[row] if times.ndim > 1 else times
            errors[row] *= self._inflations(row, starts[row, 0], own, errors[row], means)
        return errors

    def restricted_means(self, horizon: float) -> Floats:
        return self.areas(self._origins()[:, 0], np.full(len(self), horizon)).clip(0, horizon)

    def areas(self, starts: Floats, stops: Floats) -> Floats:
        if (self._high - self._low != 1).any():
            return super().areas(starts, stops)
        return self._areas(starts, stops, None)[:, 0]

    def restricted_mean_errors(self, horizon: float) -> Floats:
        return self.area_errors(self._origins()[:, 0], np.full(len(self), horizon))

    def area_errors(self, starts: Floats, stops: Floats) -> Floats:
        """A jump scales all the area after it."""
        errors, means = np.empty(len(self)), self._means()
        if self._jackknife is None and (self._high - self._low == 1).all():
            found = self._areas(starts, stops, self._table(means))
            slopes = self._gradients(self._spans.x[self._low], found[:, 2:])
            variances = found[:, 1] + np.einsum("ij,ij->i", slopes @ self._cov, slopes)
            return np.asarray(np.sqrt(np.maximum(variances, 0)))
        for row, (start, stop) in enumerate(zip(starts, stops, strict=True)):
            indices, times, jumps, x = self._along(row, start)
            areas = np.exp(-jumps.cumsum()) * np.diff(times.clip(0, stop), append=stop)
            errors[row] = self._errors_of(indices, (jumps * areas[::-1].cumsum()[::-1])[:, None], x, means)[0]
        return errors

    def _areas(self, starts: Floats, stops: Floats, table: Floats | None) -> Floats:
        """The columns of `restricted_means`, for curves of one piece."""
        (x, offsets, first, stop, bounds), own = self._spans, self._low
        limits = np.column_stack([starts, stops])
        early, late = (self.timeline.locate(self.strata, limits) + 1).T
        spans = Spans(
            x[own], offsets[own], np.maximum(first[own], early), np.minimum(stop[own], late), bounds
        )
        return restricted_means(self._course, spans, limits.clip(0), np.empty((len(own), 0)), table)[0]

    def _table(self, means: Floats) -> Floats:
        """What the `_gradients` need at each index."""
        return np.column_stack([np.ones(len(means)), self._course.jumps.functions, means])

    def _gradients(self, x: Floats, sums: Floats) -> Floats:
        """Those of a sum of multiples of each row's jumps, from the same `sums` of the `_table`."""
        (columns, functions), count = self._course.terms.T, self._course.jumps.functions.shape[1]
        own = np.column_stack([x * sums[:, :1], x[:, columns] * sums[:, 1 + functions]])
        return np.asarray(own - sums[:, 1 + count :])

    def _origins(self) -> Floats:
        return np.full((len(self), 1), self.ORIGIN)

    def _means(self) -> Floats:
        """Those of all the covariates in each risk set."""
        jumps = self._for_errors()
        means = jumps.means if jumps.pools is None else jumps.means[jumps.pools]
        require_pooled(means[self._spans.first[self._spans.first < self._spans.stop]])
        return self._course.expand(np.nan_to_num(means), slice(None))

    def _sums(self, starts: Floats, times: Floats) -> Callable[[Callable[[Spans], Floats]], Floats]:
        """What adds up the columns that are found for spans, from each curve's start to each time."""
        counts, spans = self._high - self._low, self._spans
        owners = np.repeat(np.arange(len(self)), counts)
        pieces = np.arange(len(owners)) + (self._high - counts.cumsum())[owners]
        times = np.broadcast_to(times, (len(self), times.shape[-1]))
        order = times.argsort(axis=1, kind="stable")
        edges = np.column_stack([starts, np.maximum(np.take_along_axis(times, order, 1), starts)])[owners]
        places = self._course.jumps.timeline.locate(self._piece_strata[pieces], edges) + 1
        cuts = places.clip(spans.first[pieces, None], spans.stop[pieces, None]).astype(np.int32)
        rows, columns = np.nonzero(np.diff(cuts))
        own = pieces[rows]
        parts = Spans(
            spans.x[own], spans.offsets[own], cuts[rows, columns], cuts[rows, columns + 1], spans.bounds
        )

        def add_up(find: Callable[[Spans], Floats]) -> Floats:
            found = find(parts)
            steps = group_sums(owners[rows] * times.shape[1] + columns, found, times.size)
            sums = np.empty((*times.shape, found.shape[1]))
            np.put_along_axis(sums, order[..., None], steps.reshape(sums.shape).cumsum(axis=1), 1)
            return sums

        return add_up

    def _along(self, row: int, start: float) -> tuple[Indices, Floats, Floats, Floats]:
        """The indices at which a curve jumps after its start; and there the times, jumps and covariates."""
        spans, pieces = self._spans, np.arange(self._low[row], self._high[row])
        counts = spans.stop[pieces] - spans.first[pieces]
        indices = np.arange(counts.sum()) + np.repeat(spans.stop[pieces] - counts.cumsum(), counts)
        later = (times := self._course.jumps.timeline.times[indices]) > latest_ties(np.array([start]))
        indices, pieces = indices[later], np.repeat(pieces, counts)[later]
        jumps = self._course.expected(spans.x[pieces], spans.offsets[pieces], indices)
        return indices, times[later], jumps, self._course.expand(spans.x[pieces], indices)

    def _errors_of(self, indices: Indices, steps: Floats, x: Floats, means: Floats) -> Floats:
        """Those of the sum of each column of `steps`, which are multiples of a curve's jumps."""
        gradients = steps.T @ (x - means[indices])
        if self._jackknife is None:
            variances = self._course.jumps.variances[indices] @ steps**2
        else:
            variances = self._jackknife().variances(group_sums(indices, steps, len(means)), gradients)
        variances = variances + np.einsum("ij,ij->i", gradients @ self._cov, gradients)
        return np.asarray(np.sqrt(np.maximum(variances, 0)))

    @np.errstate(all="ignore")
    def _inflations(self, row: int, start: float, times: Floats, errors: Floats, means: Floats) -> Floats:
        """A curve's robust errors at some times, over the `errors` that take its jumps as independent."""
        indices, own, jumps, x = self._along(row, start)
        counts = own.searchsorted(latest_ties(np.ascontiguousarray(times)), "right")
        knots, places = np.unique(counts, return_index=True)
        if len(knots) > _KNOTS:
            chosen = np.unique(np.rint(np.linspace(0, 1, _KNOTS) ** 2 * (len(knots) - 1)).astype(np.intp))
            knots, places = knots[chosen], places[chosen]
        robust = self._errors_of(indices, jumps[:, None] * (np.arange(len(own))[:, None] < knots), x, means)
        ratios = np.where(errors[places] > 0, robust / errors[places], 1)
        return np.interp(counts, knots, ratios) if len(knots) else ratios
