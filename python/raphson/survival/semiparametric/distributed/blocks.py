"""The rows as the passes read them: each with the cells that it spans, and its place within one."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._batch.parts import Parts, Table, concatenate, take
from raphson._core.distributed import place_rows
from raphson._data.groups import Codes, to_groups
from raphson._data.messages import Mask
from raphson._data.numeric import Floats
from raphson._distributed.shards import Shard, Shards
from raphson.survival.semiparametric.distributed.cuts import ORIGIN, Cuts, event_times


class Spans(NamedTuple):
    """The core's type of this name: a row survives ``first <= index < stop``, and any event is at `stop`."""

    first: Codes
    stop: Codes
    event: Mask
    bounds: Codes

    def tally(self, weights: Floats | None) -> tuple[Floats, Floats]:
        """The number of events at each index, and their weight."""
        at, size = self.stop[self.event], self.bounds[-1]
        counts = np.bincount(at, minlength=size).astype(np.float64)
        return counts, counts if weights is None else np.bincount(at, weights[self.event], size).astype(
            np.float64
        )


class RiskRows(NamedTuple):
    """The core's type of this name: some rows at given coefficients."""

    z: Floats
    weights: Floats | None
    offsets: Floats | None
    coef: Floats


class Cell(NamedTuple):
    """An interval between two cuts, with the event times inside it."""

    number: int
    rows: slice  # those of its block that end or enter in it, by stratum and time
    spans: Spans
    times: Floats
    strata: Codes  # those whose times `spans.bounds` divides


@dataclass(frozen=True)
class Block:
    """A row that enters inside a cell, and outlasts it, has a copy there that is censored at its end."""

    z: Floats  # 1, and then X less its stratum's centre
    weights: Floats | None
    offsets: Floats | None  # likewise centred
    event: Mask
    spans: Spans  # over the cells
    cells: list[Cell]
    labels: Table  # for robust errors: "stratum", "cluster" and "unit"

    def at(self, coef: Floats, rows: slice = slice(None)) -> RiskRows:
        """Some of its rows."""
        weights, offsets = (None if own is None else own[rows] for own in (self.weights, self.offsets))
        return RiskRows(self.z[rows], weights, offsets, coef)

    def __sizeof__(self) -> int:
        """Dask spills by it."""
        return self.z.nbytes + 8 * len(self.z) * (5 + len(self.labels))


class Centres(NamedTuple):
    """Those of X and of the offsets in each stratum. They cancel from the likelihood."""

    x: Floats
    offsets: Floats


def make_blocks(shards: Shards, cuts: Cuts, centres: Centres, count: int, robust: bool) -> Parts[Block]:
    """If the cuts leave intervals, the rows move into `count` blocks."""
    ends = shards.extent.clusters
    several = None if not robust else np.zeros(len(centres.x), bool) if ends is None else ends[0] < ends[1]
    tables = shards.parts.map(partial(_place, cuts, centres.offsets, count, several))
    if cuts.intervals:
        return tables.regroup(count, partial(_arrange, cuts, centres.x))
    return tables.map(partial(_arrange_one, cuts, centres.x))


def _place(cuts: Cuts, offsets: Floats, count: int, several: Mask | None, shard: Shard) -> Table:
    """`several` marks the strata with several clusters. In the others, a curve's units are the rows."""
    sample, strata = shard.sample, shard.strata
    assert sample.event is not None
    table: Table = {"x": np.asarray(sample.x), "event": sample.event, "stratum": strata}
    if sample.weights is not None:
        table["weight"] = sample.weights
    if sample.offset is not None:
        table["offset"] = sample.offset - offsets[strata]
    if several is not None:
        rows = (shard.number << 32) + np.arange(len(shard))
        table["cluster"] = rows if shard.clusters is None else shard.clusters
        table["unit"] = np.where(several[strata], table["cluster"], rows)

    ends, entry = cuts.places(sample.stratum, sample.y), sample.further["entry"]
    if entry is None:
        every = None if sample.stratum is None else np.arange(sample.strata, dtype=np.int32)
        starts = cuts.places(every, np.full(sample.strata, ORIGIN))[strata]
    else:
        starts = cuts.places(sample.stratum, entry)
    if not cuts.intervals:
        stop = (ends + 1) // 2 - sample.event
        return table | {"first": np.minimum((starts + 1) // 2, stop), "stop": stop}

    inside = ends % 2 == 0
    stop = ends + ~(inside | sample.event)
    table |= {"first": np.minimum(starts + 1, stop), "stop": stop, "inside": inside, "time": sample.y}
    if entry is not None:
        table["entry"] = entry
        entering = np.flatnonzero((starts % 2 == 0) & (starts < ends))
        table = take(table, np.append(np.arange(len(shard)), entering))
        for name, value in {"event": False, "inside": True, "time": np.inf}.items():
            table[name][len(shard) :] = value
        table["first"][len(shard) :] = table["stop"][len(shard) :] = starts[entering]
    owners = (np.arange(cuts.size + 1) * count // (cuts.size + 1)).astype(np.int32)
    return table | {
        "part": np.where(table["inside"], owners.take(table["stop"]), np.int32(shard.number % count))
    }


def _arrange_one(cuts: Cuts, centres: Floats, table: Table) -> Block:
    return _arrange(cuts, centres, [table])


def _arrange(cuts: Cuts, centres: Floats, pieces: list[Table]) -> Block:
    table = concatenate([{name: own for name, own in piece.items() if name != "x"} for piece in pieces])
    cells, at_cut, places = [], table["event"], np.arange(len(table["event"]), dtype=np.int32)
    if cuts.intervals:
        numbers = np.where(table["inside"], table["stop"], cuts.size).astype(np.min_scalar_type(cuts.size))
        order, sizes = numbers.argsort(kind="stable"), np.bincount(numbers, minlength=cuts.size)[: cuts.size]
        ends, present = np.append(0, sizes.cumsum()).tolist(), np.flatnonzero(sizes).tolist()
        for own in (order[ends[number] : ends[number + 1]] for number in present):
            own[:] = own[table["time"][own].argsort()]
            own[:] = own[table["stratum"][own].argsort(kind="stable")]
        table, places[order] = take(table, order), places.copy()
        cells = [_cell(number, slice(ends[number], ends[number + 1]), table) for number in present]
        at_cut = table["event"] & ~table["inside"]
    z, first = np.empty((len(places), 1 + centres.shape[1])), 0
    for piece in pieces:
        place_rows(
            piece["x"], centres, piece["stratum"], places[first : (first := first + len(piece["x"]))], z
        )
    labels = {name: table[name] for name in ("stratum", "cluster", "unit") if "unit" in table}
    spans = Spans(table["first"], table["stop"], at_cut, cuts.bounds)
    return Block(z, table.get("weight"), table.get("offset"), table["event"], spans, cells, labels)


def _cell(number: int, rows: slice, table: Table) -> Cell:
    event, time = table["event"][rows], table["time"][rows]
    present = to_groups(table["stratum"][rows])
    strata, codes = present.labels.astype(np.int32), present.codes
    line = event_times(codes[event], time[event], len(strata))
    first: NDArray[Any] = line.bounds[codes]
    # One stratum's times are located together, which is quick as they are in order.
    exits = (codes[:1], time[None]) if len(strata) == 1 else (codes, time[:, None])
    stop = np.maximum(line.locate(*exits).ravel() + 1, first) - event
    if "entry" in table:
        first = np.clip(line.locate(codes, table["entry"][rows, None])[:, 0] + 1, first, stop)
    spans = Spans(first.astype(np.int32), stop.astype(np.int32), event.copy(), line.bounds)
    return Cell(number, rows, spans, line.times, strata)
