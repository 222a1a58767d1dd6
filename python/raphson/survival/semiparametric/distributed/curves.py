"""The baseline hazard, joined from the cells' parts of it."""

from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from raphson._data.groups import Codes, group_sums
from raphson._data.numeric import Floats
from raphson.survival.curves.baseline import Baseline
from raphson.survival.curves.timeline import Indices, Timeline
from raphson.survival.semiparametric.distributed.blocks import Block, Centres
from raphson.survival.semiparametric.distributed.likelihood import (
    Carry,
    PartialLikelihood,
    TimeTable,
)
from raphson.survival.semiparametric.hazard_means import HazardMeans


class Jumps(NamedTuple):
    """Some event times, in order."""

    strata: Codes
    sizes: Codes  # the number of times in each of those
    times: Floats
    counts: NDArray[Any]  # of their events
    hazards: Floats
    rates: Floats


class Curve:
    """The cumulative hazard at each stratum's centre. `starts` has the index of each cell's first time."""

    def __init__(self, likelihood: PartialLikelihood, table: TimeTable, carry: Carry, ends: Floats) -> None:
        self._likelihood, self._table, self._carry = likelihood, table, carry
        cuts, self._at_cuts = likelihood.cuts, np.flatnonzero(table.counts)
        found = likelihood.blocks.map(partial(_jumps_inside, carry)).collect() if cuts.intervals else []
        cells = {number: jumps for own in found for number, jumps in own.items()}
        del found
        sizes = (table.counts > 0).astype(np.intp)
        sizes[list(cells)] = [len(jumps.times) for jumps in cells.values()]
        self.starts: Indices = np.append(0, sizes.cumsum())

        own = table.counts.astype(np.int32), table.hazards, table.rates
        at_cuts, has_events = (cuts.times, *(values[cuts.cells] for values in own)), own[0][cuts.cells] > 0
        whole = [np.empty(self.starts[-1], values.dtype) for values in at_cuts]
        for column, values in zip(whole, at_cuts, strict=True):
            column[self.starts[self._at_cuts]] = values[has_events]
        in_strata = np.bincount(cuts.strata[has_events], minlength=len(ends))
        while cells:
            number, jumps = cells.popitem()
            in_strata[jumps.strata] += jumps.sizes
            for column, inside in zip(whole, jumps[2:], strict=True):
                column[self.starts[number] : self.starts[number + 1]] = inside
        times, self.counts, hazards, rates = whole
        bounds = np.append(0, in_strata.cumsum()).astype(np.int32)
        self.timeline = Timeline(times, bounds, ends)
        self.hazards, self.rates = (self.timeline.accumulate(steps) for steps in (hazards, rates))

    def baseline(self, centres: Centres, centre: Floats) -> Baseline:
        """That of one central row in all strata. It has no means until `with_means`."""
        offset, line = float(np.median(centres.offsets)), self.timeline
        logs = np.log(self.hazards)
        logs -= np.repeat(
            (centres.x - centre) @ self._carry.coef + centres.offsets - offset, np.diff(line.bounds)
        )
        variances = self.rates / self.hazards / self.hazards
        return Baseline(line, centre, offset, logs, variances, np.empty((len(logs), 0)))

    def thinned(self, knots: Indices) -> Timeline:
        """The timeline of some indices, which include each stratum's last. Its times count them."""
        bounds = knots.searchsorted(self.timeline.bounds).astype(np.int32)
        return Timeline(np.arange(len(knots), dtype=np.float64), bounds, self.timeline.ends)

    def means(self, knots: Indices, centres: Centres, centre: Floats) -> Floats:
        """The baseline's, at those indices."""
        owners = knots.searchsorted(self.starts[self._at_cuts])
        sums = group_sums(owners, self._table.steps()[self._at_cuts], len(knots))
        if self._likelihood.cuts.intervals:
            sums += self._likelihood.blocks.total(partial(_steps_by_knot, self._carry, self.starts, knots))
        line = self.thinned(knots)
        sums = line.accumulate(sums)
        return sums[:, 1:-1] / sums[:, :1] + (centres.x - centre)[line.strata()]


def with_means(baseline: Baseline, knots: Indices, means: Floats) -> Baseline:
    """A baseline whose means may be read at the knots."""
    if not means.shape[1]:
        return baseline
    found = HazardMeans(lambda indices: means[knots.searchsorted(indices)], len(baseline.log_hazards))
    return baseline._replace(means=cast(Floats, found))


def _jumps_inside(carry: Carry, block: Block) -> dict[int, Jumps]:
    found = {}
    for cell, sweep in carry.sweeps(block):
        counts = cell.spans.tally(None)[0]
        counts = counts.astype(np.min_scalar_type(int(counts.max(initial=0))))
        sizes = np.diff(cell.spans.bounds)
        found[cell.number] = Jumps(cell.strata.copy(), sizes, cell.times.copy(), counts, *sweep.jumps())
    return found


def _steps_by_knot(carry: Carry, starts: Indices, knots: Indices, block: Block) -> Floats:
    sums = np.zeros((len(knots), block.z.shape[1] + 1))
    for cell, sweep in carry.sweeps(block):
        first = knots.searchsorted(start := starts[cell.number])
        steps = sweep.steps(knots[first:].searchsorted(np.arange(start, start + len(cell.times))))
        sums[first : first + len(steps), :-1] += steps
    return sums
