"""The times at which the time axis is cut, and the cells that they make."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._core.analysis import follow_up_ends, life_table
from raphson._core.arrays import earliest_ties
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._distributed.shards import Question, Shard
from raphson.survival.curves.timeline import Timeline
from raphson.survival.outcome.follow_up import latest_ties

ORIGIN = np.finfo(float).min  # the entry of a row that has none
TABLE_CELLS = 2**18  # the numbers in a table of sums at the cuts
_CELL_ROWS = 8192  # they stay in the cache
_ROWS_PER_CUT = 128  # in a block, so that its table is much smaller than it is
_SAMPLED = 64  # rows for each cell


class Cuts(NamedTuple):
    """If there are `intervals`, cell 2k + 1 is cut k, and the even cells lie between. Else cell k is cut k.

    A stratum that has cuts has one at its `ORIGIN`.
    """

    strata: Codes
    times: Floats
    edges: NDArray[Any]  # the `keys` at which the times that tie with each cut begin and end
    intervals: bool

    @property
    def size(self) -> int:
        """The number of cells."""
        return 2 * len(self.times) + 1 if self.intervals else len(self.times)

    @property
    def cells(self) -> slice:
        """Those of the cuts."""
        return slice(1, None, 2) if self.intervals else slice(None)

    @property
    def bounds(self) -> Codes:
        """The first cell, those that follow the origins, and the number of cells."""
        origins = np.arange(self.size)[self.cells][self.times == ORIGIN]
        return np.concatenate([[0], origins + 1, [self.size]]).astype(np.int32)

    def places(self, strata: Codes | None, times: Floats) -> Codes:
        """2k + 1 for a time at cut k, and 2k for one before it."""
        return self.edges.searchsorted(keys(strata, times), "right").astype(np.int32)


class Times(NamedTuple):
    """What some shards have."""

    events: NDArray[Any] | None  # their distinct keys, unless there are too many
    sampled: NDArray[Any]  # the keys of some exits and entries
    ends: Floats  # of each stratum's follow-up


def ask_cuts(rows: int, columns: int, blocks: int) -> Question:
    """The `Cuts`, with at least two for each block of rows; and where each stratum's follow-up ends."""
    most = TABLE_CELLS // (columns + 1)
    cells = max(min(rows // _CELL_ROWS, rows // blocks // _ROWS_PER_CUT, most // 2), 2 * blocks)
    look = partial(_look, most, max(rows // (_SAMPLED * cells), 1))
    return lambda parts: parts.map(look).combine(partial(_merge, most)).map(partial(_choose, cells))


def _choose(cells: int, found: Times) -> tuple[Cuts, Floats]:
    sampled = np.sort(found.sampled)
    chosen = sampled[:: max(len(sampled) // cells, 1)] if found.events is None else found.events
    stratified = np.iscomplexobj(chosen)
    strata = chosen.real.astype(np.int32) if stratified else np.zeros(len(chosen), np.int32)
    present, times = np.unique(strata), chosen.imag if stratified else chosen
    line = event_times(np.append(strata, present), np.append(times, [ORIGIN] * len(present)), len(found.ends))
    strata, times = line.strata().astype(np.int32), line.times
    ties = np.column_stack([earliest_ties(times), np.nextafter(latest_ties(times), np.inf)]).ravel()
    edges = keys(strata.repeat(2) if stratified else None, ties)
    edges[1:-1:2] = np.minimum(edges[1:-1:2], edges[2::2])
    return Cuts(strata, times, edges, found.events is None), found.ends


def event_times(strata: Codes, times: Floats, count: int) -> Timeline:
    """The distinct ones among these times in `count` strata, as the core ties them. It has no ends."""
    sample = Sample(times, np.ones(len(times), bool), {}, stratum=strata, strata=count)
    return Timeline(**life_table(sample, 1)["indices"], ends=np.empty(count))


def keys(strata: Codes | None, times: Floats) -> NDArray[Any]:
    """Numbers that sort by stratum and then by time, as complex ones do."""
    if strata is None:
        return times
    found = np.empty(len(times), complex)
    found.real, found.imag = strata, times
    return found


def _look(most: int, stride: int, shard: Shard) -> Times:
    sample, entry = shard.sample, shard.sample.further["entry"]
    exits = keys(sample.stratum, sample.y)
    events = exits[sample.event]
    distinct = np.unique(events) if len(np.unique(events[: 2 * most])) <= most else None
    sampled = [exits[::stride]] if entry is None else [exits[::stride], keys(sample.stratum, entry)[::stride]]
    return _merge(most, [Times(distinct, np.concatenate(sampled), follow_up_ends(sample))])


def _merge(most: int, found: Sequence[Times]) -> Times:
    events, sampled, ends = zip(*found, strict=True)
    distinct = None if any(own is None for own in events) else np.unique(np.concatenate(events))
    few = distinct is not None and len(distinct) <= most
    return Times(distinct if few else None, np.concatenate(sampled), np.max(ends, axis=0))
