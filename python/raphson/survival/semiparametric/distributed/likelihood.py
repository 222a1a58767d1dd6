"""The partial likelihood and its residuals, from tables of sums by time. The core has the formulas."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from raphson._batch.parts import Parts, add
from raphson._core.distributed import Sweep, find_risks, sum_by_time, sum_exposed, sum_over_spans, sum_terms
from raphson._data.numeric import Floats
from raphson._distributed.search import Terms
from raphson.survival.semiparametric.distributed.blocks import Block, Cell, RiskRows, Spans
from raphson.survival.semiparametric.distributed.cuts import Cuts

_CANCELLED = 1e-12  # a difference this small beside its terms is rounding


class TimeTable(NamedTuple):
    """The sums of risk times z at some times, and the core's sums over each time's terms."""

    survivors: Floats
    events: Floats
    counts: Floats
    weights: Floats
    logs: float
    products: Floats
    hazards: Floats
    own_hazards: Floats
    rates: Floats  # how fast the hazard falls as the risk set grows; they add up to the variance
    own_rates: Floats
    own_squares: Floats

    @classmethod
    def of(
        cls, survivors: Floats, events: Floats, counts: Floats, weights: Floats, efron: bool
    ) -> "TimeTable":
        """From the sums, and the events' number and weight."""
        logs, products, terms = sum_terms(survivors, events, counts, weights, efron)
        return cls(survivors, events, counts, weights, logs, products, *terms)

    def steps(self) -> Floats:
        """What falls on a survivor at each time: the hazard, that times the mean of X, and the rate."""
        return np.column_stack([self._mix(self.rates, self.own_rates), self.rates])

    def own_steps(self) -> Floats:
        """The same for a row that has its event then."""
        return np.column_stack([self._mix(self.own_rates, self.own_squares), self.own_rates])

    def jumps(self) -> Floats:
        """For each unit of an event's weight: 1, the mean of X that it is held against, and its hazard."""
        sums = np.column_stack([self._mix(self.hazards, self.own_hazards), self.hazards])
        return np.asarray(sums / np.where(self.weights > 0, self.weights, 1)[:, None])

    def _mix(self, of_survivors: Floats, of_events: Floats) -> Floats:
        return of_survivors[:, None] * self.survivors + of_events[:, None] * self.events


class Carry(NamedTuple):
    """What a block needs of the others to find the hazards inside its cells."""

    coef: Floats
    survivors: Floats  # the sums over the rows that span each cell
    efron: bool

    def sweeps(self, block: Block) -> Iterator[tuple[Cell, Sweep]]:
        """Its cells, each with the core's sweep of it."""
        sweep = Sweep()
        for cell in block.cells:
            sweep.take(cell.spans, block.at(self.coef, cell.rows), self.survivors[cell.number], self.efron)
            yield cell, sweep

    def tables(self, block: Block) -> Iterator[tuple[Cell, TimeTable]]:
        """Those of its cells."""
        for cell in block.cells:
            survivors, events = sum_by_time(cell.spans, rows := block.at(self.coef, cell.rows))
            survivors += self.survivors[cell.number]
            yield cell, TimeTable.of(survivors, events, *cell.spans.tally(rows.weights), self.efron)


class Fitted(NamedTuple):
    """The same, with the `TimeTable` methods of these names for each whole cell."""

    carry: Carry
    steps: Floats
    own_steps: Floats
    jumps: Floats

    def residuals(self, block: Block) -> tuple[Floats, Floats]:
        """Each row's weighted score, and its influence on the cumulative hazard once it has left."""
        coef = self.carry.coef
        found = _residuals(block.spans, block.at(coef), self.steps, self.own_steps, self.jumps)
        for cell, table in self.carry.tables(block):
            parts = table.steps(), table.own_steps(), table.jumps()
            found[cell.rows] += _residuals(cell.spans, block.at(coef, cell.rows), *parts)
        return found[:, :-1], found[:, -1]


class PartialLikelihood:
    """An evaluation takes two passes, or three if there are intervals between the cuts."""

    def __init__(self, blocks: Parts[Block], cuts: Cuts, efron: bool) -> None:
        self.cuts, self._efron = cuts, efron
        self.blocks, (sums,) = blocks.keep_and_ask(lambda kept: kept.sum(_sum_events))
        self._counts, self._weights, self._observed, self._offsets = sums

    @property
    def event_weight(self) -> float:
        """The total."""
        return float(self._observed[0])

    def at_cuts(self, coef: Floats) -> tuple[TimeTable, Carry]:
        """The table of the cells, in which the intervals have no events."""
        survivors, events = self.blocks.total(partial(_sum_spanned, coef))
        table = TimeTable.of(survivors, events, self._counts, self._weights, self._efron)
        return table, Carry(coef, survivors, self._efron)

    def evaluate(self, coef: Floats) -> Terms:
        """The negative log-likelihood and its derivatives."""
        table, carry = self.at_cuts(coef)
        sums = table.logs, table.products, np.zeros(table.products.shape), table.hazards
        if self.cuts.intervals:
            sums = add([sums, self.blocks.total(partial(_sum_inside, carry))])
        logs, products, gross, hazards = sums
        gross = gross + self.blocks.total(partial(_sum_exposed, coef, hazards, table.own_hazards))
        information = (gross - products)[1:, 1:].copy()
        if not coef.any():  # where aliases are judged
            idle = information.diagonal() <= _CANCELLED * gross.diagonal()[1:]
            information[idle] = information[:, idle] = 0
        value = logs - self._observed[1:] @ coef - self._offsets
        known = np.isfinite(value) and np.isfinite(information).all()
        return Terms(float(value) if known else np.inf, gross[0, 1:] - self._observed[1:], information)

    def fitted(self, coef: Floats) -> tuple[TimeTable, Fitted]:
        """The table of the cells, and what the rows' residuals need."""
        table, carry = self.at_cuts(coef)
        steps = table.steps()
        if self.cuts.intervals:
            steps += self.blocks.total(partial(_sum_steps, carry))
        return table, Fitted(carry, steps, table.own_steps(), table.jumps())


def _sum_events(block: Block) -> tuple[Floats, Floats, Floats, float]:
    """The number and weight of those at each cut; and over them all, the sums of z and of the offsets."""
    weights = block.event * (1.0 if block.weights is None else block.weights)
    offsets = 0.0 if block.offsets is None else float(np.sum(weights * block.offsets))
    return *block.spans.tally(block.weights), np.einsum("i,ij->j", weights, block.z), offsets


def _sum_spanned(coef: Floats, block: Block) -> tuple[Floats, Floats]:
    return sum_by_time(block.spans, block.at(coef))


def _sum_inside(carry: Carry, block: Block) -> tuple[float, Floats, Floats, Floats]:
    width = block.z.shape[1]
    logs, products, gross, hazards = 0.0, *np.zeros((2, width, width)), np.zeros(len(carry.survivors))
    for cell, sweep in carry.sweeps(block):
        own_logs, own_products, own_gross, hazards[cell.number] = sweep.totals()
        logs += own_logs
        products += own_products
        gross += own_gross
    return logs, products, gross, hazards


def _sum_exposed(coef: Floats, hazards: Floats, own_hazards: Floats, block: Block) -> Floats:
    return sum_exposed(block.spans, block.at(coef), hazards, own_hazards)


def _sum_steps(carry: Carry, block: Block) -> Floats:
    steps = np.zeros((len(carry.survivors), block.z.shape[1] + 1))
    for cell, sweep in carry.sweeps(block):
        sums = sweep.steps(np.zeros(len(cell.times), np.intp))
        steps[cell.number] = np.append(sums.sum(axis=0), sweep.jumps()[1].sum())
    return steps


def _residuals(spans: Spans, rows: RiskRows, steps: Floats, own_steps: Floats, jumps: Floats) -> Floats:
    """Observed less expected, at the times of one table: of X less its mean, and then of the hazard."""
    sums = sum_over_spans(spans, steps, own_steps)
    sums *= -find_risks(rows)[:, None]
    weights = 1.0 if rows.weights is None else rows.weights[spans.event, None]
    sums[spans.event] += weights * jumps[spans.stop[spans.event]]
    sums[:, 1:-1] = rows.z[:, 1:] * sums[:, :1] - sums[:, 1:-1]
    return sums[:, 1:]
