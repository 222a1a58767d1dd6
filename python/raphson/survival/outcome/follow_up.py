"""The rules for `entry`, `time` and `upper`: their units, their order, and what a missing end means."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.arrays import earliest_ties, extent
from raphson._data.columns import Column
from raphson._data.messages import Mask, Positions, describe_rows
from raphson._data.numeric import Floats, is_duration, to_numbers

Numbers = NDArray[Any]


def latest_ties(times: Floats) -> Floats:
    """The mirror of `earliest_ties`."""
    return -earliest_ties(-times)


def check_units(times: Mapping[str, Column]) -> None:
    """Refuse a mix of durations and bare numbers, other than 0 and infinity, which need no unit."""
    durations = [name for name, column in times.items() if is_duration(column)]
    for name, column in times.items() if durations else ():
        if name not in durations and np.nan_to_num(to_numbers(column, name), posinf=0).any():
            raise TypeError(
                f"{durations[0]} holds durations, but {name} holds numbers of no known unit; "
                "give both as durations or both as numbers"
            )


def fill_open_ends(
    entry: Numbers | None, time: Numbers, upper: Numbers, event: Numbers | None, signed: bool
) -> tuple[Numbers, Numbers]:
    """`time` and `upper`, with a row that lacks just one of them censored on that side.

    The arguments broadcast. A row that says nothing, or that contradicts its `event`, stays as it is. The
    lower end of `signed` times is the lowest number, and may be given as minus infinity.
    """
    origin = np.finfo(float).min if signed else np.float64(0)
    if signed:
        time = np.where(time == -np.inf, np.nan, time)
    is_right = np.isnan(upper) & ~np.isnan(time) & (True if event is None else event != 1)
    is_left = np.isnan(time) & (upper < np.inf) & (True if event is None else event != 0)
    start = origin if entry is None else np.maximum(entry, origin)
    return np.where(is_left, start, time), np.where(is_right, np.inf, upper)


def empty_rows(
    entry: Numbers | None,
    time: Numbers,
    upper: Numbers | None,
    event: Numbers | None,
    *,
    drop: bool,
    from_zero: bool,
) -> Mask:
    """The rows to leave out, as never at risk. The arguments broadcast.

    Where time runs `from_zero`, a row censored then adds nothing. With `drop`, so goes any that ends at
    its entry.
    """
    empty = np.zeros(time.shape, dtype=bool)
    if from_zero:
        censored = (False if event is None else event == 0) | (False if upper is None else upper == np.inf)
        empty = (time == 0) & censored & (True if entry is None else entry == 0)
    if drop and entry is not None:
        ends = time.astype(np.float64).ravel()
        first, last = (ties(ends).reshape(time.shape) for ties in (earliest_ties, latest_ties))
        empty = empty | ((first <= entry) & (entry <= last))
    return empty if upper is None else empty & ~((time < upper) & (upper < np.inf))


def check_origin(time: Floats, weights: Floats | None, kept: Positions | None) -> None:
    """Refuse negative times in rows without an entry: they are codes for missing values, or mistakes."""
    if extent(time, 1)[0] < 0 and (wrong := (time < 0) & (True if weights is None else weights > 0)).any():
        raise ValueError(
            f"time must not be negative, as rows are at risk from zero, but is in "
            f"{describe_rows(wrong, kept)} (first with {time[wrong][0]}). If that is a code for a missing "
            "value, replace it with NaN. For another origin, give entry"
        )


def check_order(entry: Floats | None, time: Floats, upper: Floats | None, kept: Positions | None) -> None:
    """Refuse rows that are not in the order entry < time <= upper."""
    if upper is not None and (unclear := np.isnan(upper)).any():
        raise ValueError(
            f"upper is missing, as for a censored row, but event is 1 in {describe_rows(unclear, kept)}. "
            "Give an exact time as both ends; or leave event out, and a missing upper is right censoring"
        )
    if upper is not None and (reverse := upper < time).any():
        row = reverse.argmax()
        raise ValueError(
            f"upper must not be before time, but is in {describe_rows(reverse, kept)} "
            f"(first with time {time[row]}, upper {upper[row]})"
        )
    if entry is None:
        return
    valid = entry < earliest_ties(time)
    if upper is not None:  # an event in (time, upper] may be in the first interval after entry
        valid |= (entry == time) & (time < upper) & (upper < np.inf)
    if np.count_nonzero(valid) < len(valid):
        row = valid.argmin()
        hint = '. To leave out rows that end at their entry, pass missing="drop"' * bool(
            (entry == time).any()
        )
        raise ValueError(
            f"entry must be before time, as a row is at risk on (entry, time], but is not in "
            f"{describe_rows(~valid, kept)} (first with entry {entry[row]}, time {time[row]}){hint}"
        )
