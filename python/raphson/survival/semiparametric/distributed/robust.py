"""The sums over clusters behind a robust fit: of its scores, and of the influences on its baseline.

Between the indices at which its rows come and go, a unit's influence on the cumulative hazard is ``a - r G``,
where G is the running sum of the rates. The variances follow from sums over those pieces, at each index. A
piece adds to one table where it covers whole cells, and its ends are sent to the cells in which they lie.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from raphson._batch.parts import Table, concatenate, take
from raphson._core.distributed import find_risks, sum_over_spans
from raphson._core.steps import accumulate, covering_sums
from raphson._data.groups import Codes, group_sums
from raphson._data.numeric import Floats
from raphson._distributed.clusters import gather_clusters, products
from raphson.survival.curves.baseline import lag_knots
from raphson.survival.curves.jackknife import unless_lost
from raphson.survival.curves.robust import lag_products
from raphson.survival.curves.timeline import Indices
from raphson.survival.semiparametric.distributed.blocks import Block, Spans
from raphson.survival.semiparametric.distributed.curves import Curve
from raphson.survival.semiparametric.distributed.likelihood import Fitted, PartialLikelihood

_ALIKE = "stop", "first", "unit", "cluster", "stratum"
_CHUNK_CELLS = 2**19
_SQUARES = 4  # a piece's moments are a a, a r, r r and its squared jumps; then a and r times the scores


class Sums(NamedTuple):
    """Over the clusters."""

    meat: Floats  # the products of the scores
    null_score: Floats  # at zero
    null_meat: Floats
    products: Floats  # see `lag_products`
    units: Floats  # their number in each stratum
    moments: Floats  # in each cell, of the pieces that cover it


class _Axis(NamedTuple):
    """What every task needs of the timeline."""

    bounds: Codes
    edges: Indices  # of the cells, and of the strata that have cuts
    lags: Indices  # the table of `lag_knots`
    hazards: Floats  # at those
    rates: Floats


@dataclass(frozen=True)
class _Clusters:
    """Some whole clusters."""

    pieces: Table  # "start", "end", "level" a, "risk" r, "jumps" so far, and "cluster"
    scores: Floats
    sums: Sums

    def __sizeof__(self) -> int:
        """Dask spills by it."""
        return sum(values.nbytes for values in (*self.pieces.values(), self.scores, *self.sums))


class Jackknife:
    """`apart` says whether a cluster, or a row and its copy, may lie in several blocks."""

    def __init__(self, likelihood: PartialLikelihood, fitted: Fitted, curve: Curve, apart: bool) -> None:
        cuts, null = likelihood.cuts, likelihood.fitted(np.zeros(len(fitted.carry.coef)))[1]
        before = np.append(0, accumulate(np.ascontiguousarray(fitted.steps[:, -1]), cuts.bounds))
        before[cuts.bounds] = 0
        heads = np.append(-1, cuts.strata)  # the stratum in which each interval begins
        tables = likelihood.blocks.map(partial(_influences, fitted, null, curve.starts, before, heads))

        bounds, lags = curve.timeline.bounds, lag_knots(curve.timeline)[1]
        self.curve, self._edges = curve, np.union1d(curve.starts, bounds[cuts.strata + 1])
        axis = _Axis(bounds, self._edges, lags, curve.hazards[lags], curve.rates[lags])
        if apart:
            tables = gather_clusters(tables if cuts.intervals else tables.map(_merge_alike))
        clusters = tables.map(partial(_join_units, axis))
        self._clusters, (sums,) = clusters.keep_and_ask(lambda kept: kept.sum(_sums))
        self.sums: Sums = sums

    def variances(self, whitening: Floats) -> Floats:
        """Those of log H at each index, less what it shares with the scores, which `whitening` whitens."""
        edges, curve, count = self._edges, self.curve, len(self._clusters)
        firsts = np.arange(count + 1) * (len(edges) - 1) // count  # each part's first cell
        ranges = [
            _Range(k, edges[a : b + 1], self.sums.moments[a:b], curve.rates[edges[a] : edges[b]], whitening)
            for k, (a, b) in enumerate(pairwise(firsts))
        ]
        found = {}
        if len(edges) <= len(curve.rates):  # some cell has several times
            ends = self._clusters.map(partial(_loose_ends, edges, edges[firsts])).regroup(count, concatenate)
            found = dict(ends.map_each(own.variances for own in ranges).collect())
        parts = [found[own.number] if own.number in found else own.variances(None)[1] for own in ranges]
        return np.maximum(np.concatenate(parts) / curve.hazards / curve.hazards, 0)

    def covariances(self, knots: Indices) -> Floats:
        """Those of H at some indices with the scores."""
        return _covariances(self._clusters.total(partial(_at_knots, knots)), self.curve.rates[knots])


class _Range(NamedTuple):
    """Consecutive cells."""

    number: int
    edges: Indices
    moments: Floats
    rates: Floats
    whitening: Floats

    def variances(self, ends: Table | None) -> tuple[int, Floats]:
        """Those of H, given the ends of the pieces that cover only part of a cell."""
        found, size = np.empty(len(self.rates)), max(_CHUNK_CELLS // self.moments.shape[1], 1)
        for first in range(0, len(found), size):
            rates = self.rates[first : first + size]
            indices = self.edges[0] + first + np.arange(len(rates))
            moments = self.moments[self.edges.searchsorted(indices, "right") - 1]
            if ends is not None:
                start, end = ((ends[name] - indices[0]).clip(0, len(rates)) for name in ("start", "end"))
                moments += _cover(ends, ends["score"], start, end, len(rates))
            levels, crossed, risks, jumps = moments[:, :_SQUARES].T
            squares = unless_lost(levels - 2 * crossed * rates + risks * rates * rates, jumps, levels)
            shared = _covariances(moments, rates) @ self.whitening
            found[first : first + size] = squares - np.sum(shared**2, axis=1)
        return self.number, found


def _influences(
    fitted: Fitted, null: Fitted, starts: Indices, before: Floats, heads: Codes, block: Block
) -> Table:
    """Each row's scores, and the path of its influence: the indices at which it is at risk, and its end."""
    risks, strata = find_risks(block.at(fitted.carry.coef)), block.labels["stratum"]
    first, stop, passed = starts[block.spans.first], starts[block.spans.stop], before[block.spans.first]
    survived = _over_spans(block.spans, fitted.steps[:, -1])
    for cell, sweep in fitted.carry.sweeps(block):
        rows, bounds, rates = cell.rows, cell.spans.bounds, sweep.jumps()[1]
        first[rows] += cell.spans.first
        stop[rows] += cell.spans.stop
        passed[rows] *= strata[rows] == heads[cell.number // 2]
        late = cell.spans.first > bounds[cell.strata.searchsorted(strata[rows])]
        passed[rows] += np.append(0, accumulate(rates, bounds))[cell.spans.first] * late
        survived[rows] += _over_spans(cell.spans, rates)
    scores, influences = fitted.residuals(block)
    return block.labels | {
        "score": scores,
        "null_score": null.residuals(block)[0],
        "risk": risks,
        "first": first,
        "stop": stop,
        "level": risks * passed,  # with G at its entry
        "influence": influences,
        "jumps": (influences + risks * survived) ** 2 * block.event,
    }


def _merge_alike(table: Table) -> Table:
    """One row for those of a unit that come and go together. With few times, a large cluster then has few."""
    order = np.lexsort([table[name] for name in _ALIKE])
    opens = np.append(True, np.any([np.diff(table[name][order]) != 0 for name in _ALIKE], axis=0))
    codes, firsts = np.empty(len(order), np.intp), order[opens]
    codes[order] = opens.cumsum() - 1
    return {
        name: values[firsts] if name in _ALIKE else group_sums(codes, values, len(firsts))
        for name, values in table.items()
    }


def _over_spans(spans: Spans, values: Floats) -> Floats:
    return sum_over_spans(spans, np.ascontiguousarray(values[:, None]), np.zeros((len(values), 1))).ravel()


def _join_units(axis: _Axis, table: Table) -> _Clusters:
    found, clusters = np.unique(table["cluster"], return_inverse=True)
    scores, null_scores = (group_sums(clusters, table[name], len(found)) for name in ("score", "null_score"))
    keys = (table["stratum"].astype(np.int64) << 32) + np.unique(table["unit"], return_inverse=True)[1]
    keys, examples, units = np.unique(keys, return_index=True, return_inverse=True)
    owners = keys >> 32
    pieces = _cut_paths(table, units, axis.bounds[owners + 1])
    places = np.where(axis.lags < 0, -1, np.arange(axis.lags.size).reshape(axis.lags.shape))
    lags = lag_products(_at_lags(axis, pieces, owners), owners, axis.hazards.ravel(), places)
    pieces["cluster"] = clusters[examples][pieces.pop("unit")]

    first, stop = _whole_cells(axis.edges, pieces)
    moments = _cover(pieces, scores, first, stop, len(axis.edges) - 1)
    counts = np.bincount(owners, minlength=len(axis.lags)).astype(np.float64)
    sums = Sums(products(scores), null_scores.sum(axis=0), products(null_scores), lags, counts, moments)
    return _Clusters(pieces, scores, sums)


def _cut_paths(table: Table, units: Indices, lasts: Codes) -> Table:
    """The pieces of each unit's influence. Its last ends with its stratum, at the index in `lasts`."""
    size = int(max(lasts.max(), table["stop"].max())) + 1
    keys = np.stack([table["first"], table["stop"]]) + units * size
    marks, places = np.unique(keys.ravel(), return_inverse=True)
    (unit, start), (entries, exits) = np.divmod(marks, size), places.reshape(2, -1)
    bounds = unit.searchsorted(np.arange(len(lasts) + 1)).astype(np.int32)
    at_risk = np.column_stack([table["level"], table["risk"]])
    level, risk = covering_sums(entries, exits, at_risk, len(marks)).T
    gone = np.column_stack([table["influence"], table["jumps"]])
    influence, jumps = accumulate(group_sums(exits, gone, len(marks)), bounds).T
    end = np.roll(start, -1)
    end[bounds[1:] - 1] = lasts
    pieces = {"start": start, "end": end, "level": level + influence, "risk": risk, "jumps": jumps}
    return take(pieces | {"unit": unit}, np.flatnonzero(start < end))


def _at_lags(axis: _Axis, pieces: Table, owners: Indices) -> Iterator[Floats]:
    strata = owners[pieces["unit"]]
    for knots, rates in zip(axis.lags.T, axis.rates.T, strict=True):
        own = np.flatnonzero((pieces["start"] <= knots[strata]) & (knots[strata] < pieces["end"]))
        influences = np.zeros(len(owners))
        influences[pieces["unit"][own]] = pieces["level"][own] - pieces["risk"][own] * rates[strata[own]]
        yield influences


def _whole_cells(edges: Indices, pieces: Table) -> tuple[Indices, Indices]:
    """The first edge in each piece, and the last."""
    return edges.searchsorted(pieces["start"]), edges.searchsorted(pieces["end"], "right") - 1


def _loose_ends(edges: Indices, firsts: Indices, clusters: _Clusters) -> Table | None:
    """What the pieces cover besides whole cells. The new parts start at the indices `firsts`."""
    pieces = clusters.pieces
    first, last = _whole_cells(edges, pieces)
    start = np.append(pieces["start"], np.where(first <= last, edges[last], pieces["end"]))
    end = np.append(np.minimum(edges[first], pieces["end"]), pieces["end"])
    if not len(loose := np.flatnonzero(start < end)):
        return None
    ends = take(pieces, loose % len(first)) | {"start": start[loose], "end": end[loose]}
    scores = clusters.scores[ends.pop("cluster")]
    return ends | {"score": scores, "part": firsts.searchsorted(ends["start"], "right") - 1}


def _cover(pieces: Table, scores: Floats, first: Indices, stop: Indices, count: int) -> Floats:
    """The sums of the pieces' moments at `count` places. `scores` are their clusters', or else their own."""
    sums, covering = np.zeros((count, _SQUARES + 2 * scores.shape[1])), np.flatnonzero(first < stop)
    size = max(_CHUNK_CELLS // sums.shape[1], count)
    for own in (covering[k : k + size] for k in range(0, len(covering), size)):
        a, r, jumps = (pieces[name][own, None] for name in ("level", "risk", "jumps"))
        totals = scores[pieces["cluster"][own] if "cluster" in pieces else own]
        moments = np.hstack([a * a, a * r, r * r, jumps, a * totals, r * totals])
        sums += covering_sums(first[own], stop[own], moments, count)
    return sums


def _at_knots(knots: Indices, clusters: _Clusters) -> Floats:
    first, stop = (knots.searchsorted(clusters.pieces[name]) for name in ("start", "end"))
    return _cover(clusters.pieces, clusters.scores, first, stop, len(knots))


def _covariances(moments: Floats, rates: Floats) -> Floats:
    levels, risks = np.hsplit(moments[:, _SQUARES:], 2)
    return levels - rates[:, None] * risks


def _sums(clusters: _Clusters) -> Sums:
    return Sums._make(map(np.array, clusters.sums))
