"""The partial likelihood and its residuals, from tables of sums by time. The core has the formulas."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from raphson._batch.parts import Parts, add
from raphson._core.analysis import predictor
from raphson._core.distributed import sum_by_time, sum_over_spans, sum_terms, weighted_products
from raphson._data.numeric import Floats
from raphson._distributed.search import Terms
from raphson.survival.semiparametric.distributed.blocks import Block, Cell, Spans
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

    def tables(self, block: Block, risks: Floats) -> Iterator[tuple[Cell, TimeTable]]:
        """Those of its cells."""
        for cell in block.cells:
            survivors, events = sum_by_time(cell.spans, block.z[cell.rows], risks[cell.rows])
            survivors += self.survivors[cell.number]
            tally = cell.spans.tally(block.weights[cell.rows])
            yield cell, TimeTable.of(survivors, events, *tally, self.efron)


class Fitted(NamedTuple):
    """The same, with the `TimeTable` methods of these names for each whole cell."""

    carry: Carry
    steps: Floats
    own_steps: Floats
    jumps: Floats

    def residuals(self, block: Block) -> tuple[Floats, Floats]:
        """Each row's weighted score, and its influence on the cumulative hazard once it has left."""
        risks = find_risks(self.carry.coef, block)
        rows = block.z, block.weights, risks
        found = _residuals(block.spans, self.steps, self.own_steps, self.jumps, *rows)
        for cell, table in self.carry.tables(block, risks):
            parts = table.steps(), table.own_steps(), table.jumps()
            found[cell.rows] += _residuals(cell.spans, *parts, *(values[cell.rows] for values in rows))
        return found[:, :-1], found[:, -1]


class PartialLikelihood:
    """An evaluation takes two passes, or three if there are intervals between the cuts."""

    def __init__(self, blocks: Parts[Block], cuts: Cuts, efron: bool) -> None:
        self.blocks, self.cuts, self._efron = blocks, cuts, efron
        self._counts, self._weights, self._observed, self._offsets = blocks.total(_sum_events)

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


def find_risks(coef: Floats, block: Block) -> Floats:
    """Each row's weight times its relative hazard."""
    eta = predictor(block.z, np.zeros(len(coef) + 1), np.append(0.0, coef), 1)
    if block.offsets is not None:
        eta += block.offsets
    return np.multiply(np.exp(eta, out=eta), block.weights, out=eta)


def over_spans(spans: Spans, values: Floats, own: Floats) -> Floats:
    """For each row, the sum of the `values` at the times that it survives, and of `own` at its event."""
    return sum_over_spans(spans, values[:, None], own[:, None])[:, 0]


def _sum_events(block: Block) -> tuple[Floats, Floats, Floats, float]:
    weights = np.where(block.event, block.weights, 0)
    offsets = 0.0 if block.offsets is None else float(np.sum(weights * block.offsets))
    return *block.spans.tally(block.weights), weighted_products(block.z, weights)[0], offsets


def _sum_spanned(coef: Floats, block: Block) -> tuple[Floats, Floats]:
    return sum_by_time(block.spans, block.z, find_risks(coef, block))


def _sum_inside(carry: Carry, block: Block) -> tuple[float, Floats, Floats, Floats]:
    risks, width = find_risks(carry.coef, block), block.z.shape[1]
    logs, products, gross, hazards = 0.0, *np.zeros((2, width, width)), np.zeros(len(carry.survivors))
    for cell, table in carry.tables(block, risks):
        expected = risks[cell.rows] * over_spans(cell.spans, table.hazards, table.own_hazards)
        logs, hazards[cell.number] = logs + table.logs, table.hazards.sum()
        products += table.products
        gross += weighted_products(block.z[cell.rows], expected)
    return logs, products, gross, hazards


def _sum_exposed(coef: Floats, hazards: Floats, own_hazards: Floats, block: Block) -> Floats:
    return weighted_products(block.z, find_risks(coef, block) * over_spans(block.spans, hazards, own_hazards))


def _sum_steps(carry: Carry, block: Block) -> Floats:
    steps = np.zeros((len(carry.survivors), block.z.shape[1] + 1))
    for cell, table in carry.tables(block, find_risks(carry.coef, block)):
        steps[cell.number] = table.steps().sum(axis=0)
    return steps


def _residuals(
    spans: Spans, steps: Floats, own_steps: Floats, jumps: Floats, z: Floats, weights: Floats, risks: Floats
) -> Floats:
    """Observed less expected, at the times of one table: of X less its mean, and then of the hazard."""
    sums = sum_over_spans(spans, steps, own_steps)
    sums *= -risks[:, None]
    sums[spans.event] += weights[spans.event, None] * jumps[spans.stop[spans.event]]
    sums[:, 1:-1] = z[:, 1:] * sums[:, :1] - sums[:, 1:-1]
    return sums[:, 1:]
