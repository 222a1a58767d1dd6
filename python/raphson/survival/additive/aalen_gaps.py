"""The times at which the rows at risk determine only some of Aalen's functions, as when a level has run out.

The fit goes on there without the columns that the others explain. A function, or a new row's curve, is still
determined if it keeps the linear relations that hold among those at risk.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data.messages import Mask
from raphson._data.numeric import Floats
from raphson._state import Array, Count, Sizes, expect, whole
from raphson.survival.curves.pooling import LEAST_EVENTS
from raphson.survival.curves.timeline import Indices
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.follow_up import latest_ties


class Stage(NamedTuple):
    """From the index of a time on, the columns that are left out. The intercept is column 0."""

    first: int
    left_out: tuple[int, ...]


_TOLERANCE = 1e-5  # in units of a column's spread: the root of the core's test of collinearity


class Gap(NamedTuple):
    """From index `first` to `stop`, ``relations @ [1, x - centre]`` is zero for all at risk."""

    first: Count
    stop: Count
    since: float  # the last end of a row's follow-up before them
    relations: Annotated[Floats, Array(None, "parameters")]
    spare: int  # how many more rows are at risk than their rank, at the least

    def private(self) -> "Gap":
        """The relations among very few rows would give them away, so then no curve keeps them."""
        return (
            self if self.spare >= LEAST_EVENTS else self._replace(relations=np.eye(self.relations.shape[1]))
        )

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        expect(self._asdict(), first=whole(sizes["times"]), stop=whole(sizes["times"] + 1))


def last_exit(rows: SurvivalRows, before: float) -> float:
    """The last time at which a row's follow-up ends before this one, or else -inf."""
    earlier = rows.time if before == np.inf else np.where(latest_ties(rows.time) < before, rows.time, -np.inf)
    return float(earlier.max(initial=-np.inf, where=rows.present()))


def find_gaps(
    rows: SurvivalRows, times: Floats, centre: Floats, stages: Sequence[Stage]
) -> tuple[list[Gap], set[int]]:
    """The gaps, and the columns that are left out throughout. Those count as zero, and make no gap."""
    aliased = set.intersection(*(set(left_out) for _, left_out in stages)) if stages else set()
    if len(stages) < 2:
        return [], aliased
    present = rows.present()
    x, exits = np.asarray(rows.x)[present], latest_ties(rows.time[present])
    entries = np.full(len(x), -np.inf) if rows.entry is None else latest_ties(rows.entry[present])
    spreads = np.append(1, np.maximum(x.max(axis=0) - centre, centre - x.min(axis=0)))
    spreads[spreads == 0] = 1

    def within(first: int, stop: int, lost: list[int], kept: list[int]) -> Iterator[Gap]:
        during = (entries < times[stop - 1]) & (exits >= times[first])
        scaled = with_intercept(x[during], centre) / spreads
        slopes = np.linalg.lstsq(scaled[:, kept], scaled[:, lost], rcond=None)[0].T
        relations = np.eye(len(spreads))[lost]
        relations[:, kept] = -np.where(np.abs(slopes) > _TOLERANCE**2, slopes, 0)
        # With late entry, the same columns may be explained in one way and later in another.
        if stop - first > 1 and _breaks(scaled, relations).any():
            yield from within(first, (first + stop) // 2, lost, kept)
            yield from within((first + stop) // 2, stop, lost, kept)
        else:
            spare = int(np.count_nonzero(during)) - len(kept)
            yield Gap(first, stop, last_exit(rows, times[first]), relations / spreads, spare)

    gaps: list[Gap] = []
    for (first, left_out), stop in zip(
        stages, [*(index for index, _ in stages[1:]), len(times)], strict=True
    ):
        if lost := sorted(set(left_out) - aliased):
            gaps += within(first, stop, lost, sorted(set(range(len(spreads))) - set(left_out)))
    return gaps, aliased


def row_ranges(gaps: Sequence[Gap], indices: int, centred: Floats) -> tuple[Indices, Indices]:
    """For each row, the first and the stop of the longest run of indices that determine its hazard."""
    rows = with_intercept(centred, 0.0)
    return _longest_runs(gaps, indices, len(rows), lambda relations: _breaks(rows, relations))


def function_ranges(gaps: Sequence[Gap], indices: int, centre: Floats) -> tuple[Indices, Indices]:
    """The same for each regression function. The intercept's is the hazard where X is zero."""
    zero = with_intercept(-centre[None], 0.0)

    def undetermined(relations: Floats) -> Mask:
        return np.append(_breaks(zero, relations), relations[:, 1:].any(axis=0))

    return _longest_runs(gaps, indices, 1 + len(centre), undetermined)


def with_intercept(x: NDArray[Any], centre: Floats | float) -> Floats:
    """``[1, x - centre]``."""
    return np.column_stack([np.ones(len(x)), x - centre])


def _breaks(rows: Floats, relations: Floats) -> Mask:
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray(~(np.abs(rows @ relations.T) <= _TOLERANCE).all(axis=1))


def _longest_runs(
    gaps: Sequence[Gap], indices: int, count: int, undetermined: Callable[[Floats], Mask]
) -> tuple[Indices, Indices]:
    start, firsts, stops = np.zeros((3, count), np.intp)
    breaks = ((gap.first, gap.stop, undetermined(gap.relations)) for gap in gaps)
    for first, stop, ended in chain(breaks, [(indices, 0, np.ones(count, bool))]):
        longer = ended & (first - start > stops - firsts)
        firsts, stops = np.where(longer, start, firsts), np.where(longer, first, stops)
        start = np.where(ended, stop, start)
    return firsts, stops
