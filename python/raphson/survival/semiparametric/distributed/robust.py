"""The sums over clusters behind a robust fit: of its scores, and of the influences on its baseline.

The influences are summed at knots, which are all the event times unless those are very many.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from raphson._batch.parts import Table
from raphson._core.distributed import find_risks
from raphson._core.steps import accumulate
from raphson._data import Design, Groups
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._distributed.clusters import gather_clusters, products
from raphson._distributed.shards import group_sums
from raphson.survival.curves.baseline import lag_knots
from raphson.survival.curves.jackknife import Exposure, Influences
from raphson.survival.curves.robust import lag_products
from raphson.survival.curves.timeline import Indices, Timeline
from raphson.survival.outcome import SurvivalRows
from raphson.survival.semiparametric.distributed.blocks import Block
from raphson.survival.semiparametric.distributed.curves import Curve
from raphson.survival.semiparametric.distributed.likelihood import Fitted, PartialLikelihood


class Sums(NamedTuple):
    """Over the clusters."""

    meat: Floats  # the products of the scores
    null_score: Floats  # at zero
    null_meat: Floats
    covariances: Floats  # of the hazard at each knot, with the scores
    variances: Floats  # of the hazard at each knot
    products: Floats  # see `lag_products`
    units: Floats  # their number in each stratum


class Knots(NamedTuple):
    """Some indices, their `Curve.thinned` timeline, and the running sums there."""

    indices: Indices
    line: Timeline
    hazards: Floats
    rates: Floats
    lags: tuple[Indices, Indices]  # the whole timeline's `lag_knots`, as positions among these

    @classmethod
    def of(cls, curve: Curve, wanted: Indices) -> "Knots":
        """Those that are wanted, and those of the lags."""
        lags, table = lag_knots(curve.timeline)
        indices = np.union1d(wanted, lags)
        places = indices.searchsorted(lags), np.where(table < 0, -1, indices.searchsorted(table))
        return cls(indices, curve.thinned(indices), curve.hazards[indices], curve.rates[indices], places)


def sum_clusters(
    likelihood: PartialLikelihood, fitted: Fitted, starts: Indices, knots: Knots, apart: bool
) -> Sums:
    """`apart` says whether a cluster, or a row and its copy, may lie in several blocks."""
    cuts, null = likelihood.cuts, likelihood.fitted(np.zeros(len(fitted.carry.coef)))[1]
    rates, bounds = np.ascontiguousarray(fitted.steps[:, -1]), cuts.bounds
    before = np.append(0, accumulate(rates, bounds))
    before[bounds] = 0
    heads = np.append(-1, cuts.strata)  # the stratum in which each interval begins
    tables = likelihood.blocks.map(partial(_influences, fitted, null, starts, before, heads, knots.indices))
    return (gather_clusters(tables) if apart else tables).total(partial(_sums, knots))


def _influences(
    fitted: Fitted, null: Fitted, starts: Indices, before: Floats, heads: Codes, knots: Indices, block: Block
) -> Table:
    """Each row's scores, and the path of its influence: the knots at which it is at risk, and its end."""
    risks, strata = find_risks(block.at(fitted.carry.coef)), block.labels["stratum"]
    first, stop, passed = starts[block.spans.first], starts[block.spans.stop], before[block.spans.first]
    for cell, table in fitted.carry.tables(block):
        rows, bounds = cell.rows, cell.spans.bounds
        first[rows] += cell.spans.first
        stop[rows] += cell.spans.stop
        passed[rows] *= strata[rows] == heads[cell.number // 2]
        late = cell.spans.first > bounds[cell.strata.searchsorted(strata[rows])]
        passed[rows] += np.append(0, accumulate(table.rates, bounds))[cell.spans.first] * late
    scores, influences = fitted.residuals(block)
    return block.labels | {
        "score": scores,
        "null_score": null.residuals(block)[0],
        "risk": risks,
        "first": knots.searchsorted(first),
        "stop": knots.searchsorted(stop),
        "passed": passed,  # the running rate at its entry
        "influence": influences,
    }


def _sums(knots: Knots, table: Table) -> Sums:
    found, clusters = np.unique(table["cluster"], return_inverse=True)
    scores, null_scores = (group_sums(clusters, table[name], len(found)) for name in ("score", "null_score"))
    influences = _at_knots(knots, table, Groups(clusters, found))
    return Sums(
        products(scores),
        null_scores.sum(axis=0),
        products(null_scores),
        influences.covariances(scores),
        influences.variances(),
        lag_products(influences, knots.hazards, *knots.lags),
        np.bincount(influences.exposure.units[1], minlength=len(knots.line.ends)).astype(np.float64),
    )


def _at_knots(knots: Knots, table: Table, clusters: Groups) -> Influences:
    """Rows of the thinned timeline whose influences at the knots are those of the table's.

    A row jumps to its final influence at the first knot after it leaves. Another, without risk, makes up for
    an entry between two knots.
    """
    line, strata, risks, passed = knots.line, table["stratum"], table["risk"], table["passed"]
    previous, ends = line.previous(knots.rates, 0), line.bounds[strata + 1]
    entries = risks * (passed - previous.take(table["first"], mode="clip"))
    exits = table["influence"] + risks * (knots.rates.take(table["stop"], mode="clip") - passed)
    late = np.flatnonzero((entries != 0) & (table["first"] < ends))
    owners = np.append(np.arange(len(strata)), late)
    first, stop = table["first"][owners], np.append(table["stop"], table["first"][late])
    event = stop < ends[owners]
    rows = SurvivalRows(
        np.empty((len(owners), 0)),
        Design((), by_name=False),
        time=stop - 0.5 * ~event,
        event=event,
        entry=first - 0.5,
        strata=Groups(strata[owners], np.arange(len(line.ends))),
        cluster=clusters[owners],
    )
    exposure = Exposure(line, rows)
    units = np.unique(table["unit"], return_inverse=True)[1]
    pairs, codes = np.unique((strata.astype(np.int64) << 32) + units, return_inverse=True)
    exposure.units = codes[owners], pairs >> 32
    own_risks = np.append(risks, np.zeros(len(late)))[:, None]
    return Influences(exposure, np.append(exits, entries[late]), own_risks, (knots.rates - previous)[:, None])
