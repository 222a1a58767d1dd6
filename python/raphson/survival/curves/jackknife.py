"""The infinitesimal jackknife of a running sum over event times, such as a cumulative hazard.

A row's influence is its weight times the sum's derivative in that weight. It rises by the row's own jump at
its event, and falls by ``risks[row] @ rates[index]`` at each index where the row is at risk. The robust
variance is the sum of the squares of the clusters' influences. Its cost is that of sorting the rows.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from raphson._core.steps import accumulate, covering_sums
from raphson._data.groups import group_sums
from raphson._data.numeric import Floats
from raphson._regression.few_clusters import count_df
from raphson.survival.curves.timeline import Indices, Timeline
from raphson.survival.outcome import SurvivalRows

_ROUNDING = 1e-12  # a variance below this share of its terms is lost
_GAP = 40  # across this gap in the linear predictor, the lower rows are lost in rounding
_UNIT_CODES = np.int64(2**31)


class Exposure:
    """The indices at which each row is at risk and has no event: ``first <= index < stop``.

    A row with an `event` has it at `stop`. The `weights` are at most one: robust errors do not depend on
    their `unit`, but their squares could overflow.
    """

    def __init__(self, timeline: Timeline, rows: SurvivalRows) -> None:
        n = len(rows.time)
        self._rows, self.timeline, self.size = rows, timeline, len(timeline.times)
        self.strata = rows.stratum_codes()
        self.clusters = np.arange(n) if rows.cluster is None else rows.cluster.codes.astype(np.intp)
        self.unit = 1.0 if rows.weights is None else float(rows.weights.max())
        self.weights = np.ones(n) if rows.weights is None else rows.weights / self.unit
        present = self.weights > 0
        self.event = rows.event & present
        self.first = timeline.bounds[self.strata].astype(np.intp)
        stop = np.maximum(timeline.locate(self.strata, rows.time[:, None])[:, 0] + 1, self.first) - self.event
        if rows.entry is not None:
            entered = timeline.locate(self.strata, rows.entry[:, None])[:, 0] + 1
            self.first = np.clip(entered, self.first, stop)
        self.stop = np.where(present, stop, self.first)

    def of_survivors(self, values: Floats) -> Floats:
        """At each index, the sum of a value or a row for each of those at risk who have no event there."""
        return covering_sums(self.first, self.stop, np.ascontiguousarray(values), self.size)

    def of_events(self, values: Floats) -> Floats:
        """The same for those who have one."""
        return group_sums(self.stop[self.event], values[self.event], self.size)

    def of_all(self, values: Floats) -> Floats:
        """The same for all who are at risk."""
        return covering_sums(self.first, self.stop + self.event, np.ascontiguousarray(values), self.size)

    def at_events(self, values: Floats) -> Floats:
        """For each row, what `values` has at the index of its event, or else zero."""
        found = np.zeros((len(self.stop), *values.shape[1:]))
        found[self.event] = values[self.stop[self.event]]
        return found

    def by_cluster(self, values: Floats) -> Floats:
        """The sums of a value or a row for each row."""
        return group_sums(self.clusters, values, int(self.clusters.max()) + 1)

    @cached_property
    def units(self) -> tuple[Indices, Indices]:
        """Each row's unit, and each unit's stratum, in order."""
        distinct, codes = np.unique(_unit_keys(self._rows), return_inverse=True)
        return codes, distinct // _UNIT_CODES


class Influences:
    """`own` has a value and `risks` a row for each row of `exposure`; `rates` has a row for each index."""

    def __init__(self, exposure: Exposure, own: Floats, risks: Floats, rates: Floats) -> None:
        self.exposure, self._rates, self._jumps = exposure, rates, own
        self._own = np.where(exposure.event, own - _dots(risks, exposure.at_events(rates)), 0)
        self._risks = np.where((exposure.first < exposure.stop)[:, None], risks, 0)

    def totals(self, factors: Floats) -> Floats:
        """Each row's influence on the sum of the steps, each times the factor at its index."""
        rows, sums = self.exposure, self._before(factors[:, None] * self._rates)
        spans = sums[rows.stop + rows.strata] - sums[rows.first + rows.strata]
        return self._own * rows.at_events(factors) - _dots(self._risks, spans)

    def total_variances(self, factors: Floats) -> Floats:
        """The variance of that sum in each stratum."""
        units, strata = self.exposure.units
        squares = group_sums(units, self.totals(factors), len(strata)) ** 2
        return group_sums(strata, squares, len(self.exposure.timeline.ends))

    def at(self, indices: Indices) -> Iterator[Floats]:
        """Each unit's influence on the running sum, for each column of `indices`: one in each stratum."""
        rows, sums = self.exposure, self._before(self._rates)
        entered, (units, strata) = sums[rows.first + rows.strata], rows.units
        for column in indices.T:
            last = column[rows.strata]
            spans = sums[np.clip(last + 1, rows.first, rows.stop) + rows.strata] - entered
            yield group_sums(units, self._own * (rows.stop <= last) - _dots(self._risks, spans), len(strata))

    def covariances(self, scores: Floats) -> Floats:
        """Of the running sum at each index with estimates on which the clusters have these influences."""
        rows = self.exposure
        scores = scores[rows.clusters]
        steps = rows.of_events(self._own[:, None] * scores)
        for risks, rates in zip(self._risks.T, self._rates.T, strict=True):
            steps -= rates[:, None] * rows.of_survivors(risks[:, None] * scores)
        return rows.timeline.accumulate(steps)

    def variances(self) -> Floats:
        """Of the running sum at each index.

        Between the indices at which its rows come and go, a unit's influence is ``a - r @ G``, where G is the
        running sum of the rates. So the squares follow from the sums of a a, a r and r r' over those pieces.
        """
        rows, line, (units, owners) = self.exposure, self.exposure.timeline, self.exposure.units
        sums = self._before(self._rates)
        keys = np.stack([rows.first, rows.stop]) + (units * len(sums) + rows.strata)
        marks, pieces = np.unique(keys.ravel(), return_inverse=True)
        (owner, starts), (entries, exits) = np.divmod(marks, len(sums)), pieces.reshape(2, -1)
        risks, passed = covering_sums(entries, exits, self._risks, len(marks)), sums[starts]
        steps = group_sums(exits, self._own, len(marks))
        steps[1:] -= _dots(risks[:-1], np.diff(passed, axis=0))
        bounds = np.searchsorted(owner, np.arange(len(owners) + 1)).astype(np.int32)
        terms = np.column_stack([accumulate(steps, bounds) + _dots(risks, passed), risks])

        starts -= owners[owner]
        ends = np.roll(starts, -1)
        ends[bounds[1:] - 1] = line.bounds[owners + 1]
        i, j = np.triu_indices(terms.shape[1])
        moments = covering_sums(starts, ends, np.ascontiguousarray(terms[:, i] * terms[:, j]), rows.size)
        path = np.column_stack([np.ones(rows.size), -line.accumulate(self._rates)])
        variances = (moments * path[:, i] * path[:, j]) @ np.where(i == j, 1.0, 2.0)
        return unless_lost(variances, self.jump_variances(), moments[:, 0])

    def jump_variances(self) -> Floats:
        """Those that the running sum would have if it were made of the events' own jumps, independently."""
        return self.exposure.timeline.accumulate(self.exposure.of_events(self._jumps**2))

    def _before(self, steps: Floats) -> Floats:
        """The sums of the steps before each index and after a stratum's last, at ``index + stratum``."""
        line = self.exposure.timeline
        return np.insert(line.accumulate(steps), line.bounds[:-1], 0, axis=0)


def unless_lost(variances: Floats, plain: Floats, terms: Floats) -> Floats:
    """NaN for those that are lost in the rounding of their `terms`.

    A variance may truly be zero, so rounding is also held against the `plain` one of independent jumps.
    """
    lost = (np.maximum(variances, plain) < _ROUNDING * terms) & (plain > 0)
    return np.where(lost, np.nan, np.maximum(variances, 0))


def narrow_gaps(eta: Floats) -> Floats:
    """Predictors that give each row the same share of each risk set, but whose outliers do not overflow."""
    if not np.ptp(eta) > _GAP:
        return eta
    order, found = np.argsort(eta), np.empty(len(eta))
    levels = np.append(0, np.minimum(np.diff(eta[order]), _GAP).cumsum())
    found[order] = levels - levels[len(eta) // 2]
    return found


def unit_df(rows: SurvivalRows) -> Floats:
    """The degrees of freedom of each stratum's robust errors."""
    keys = _unit_keys(rows)[rows.present()]
    counts = np.bincount(np.unique(keys) // _UNIT_CODES, minlength=rows.strata.count if rows.strata else 1)
    sizes, which = np.unique(counts, return_inverse=True)
    return np.array([count_df(size) for size in sizes.tolist()])[which]


def _unit_keys(rows: SurvivalRows) -> NDArray[np.int64]:
    """The independent units are the clusters' parts of the strata.

    A stratum that is one cluster has a curve given that cluster, so there the units are the rows.
    """
    units = np.arange(len(rows.time))
    strata = rows.stratum_codes()
    if rows.cluster is not None:
        clusters, member = rows.cluster.codes, np.zeros(strata.max() + 1, np.int32)
        present = rows.present()
        member[strata[present]] = clusters[present]
        several = np.bincount(strata, present & (clusters != member[strata])) > 0
        units = np.where(several[strata], clusters, units)
    return np.asarray(strata.astype(np.int64) * _UNIT_CODES + units)


def _dots(left: Floats, right: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", left, right))
