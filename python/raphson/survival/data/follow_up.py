"""The rules that order `entry`, `time` and `upper`."""

from collections.abc import Mapping

import numpy as np

from raphson._core.arrays import earliest_ties
from raphson.survival.data.columns import Column
from raphson.survival.data.messages import Positions, describe_rows
from raphson.survival.data.numeric import Floats, is_duration, to_numbers


def latest_ties(times: Floats) -> Floats:
    """The mirror of `earliest_ties`."""
    return -earliest_ties(-times)


def check_units(times: Mapping[str, Column]) -> None:
    """Refuse a mix of durations and bare numbers, other than 0 and infinity, which need no unit."""
    durations = [name for name, column in times.items() if is_duration(column)]
    for name, column in times.items() if durations else ():
        if name not in durations and not np.isin(to_numbers(column, name), (0, np.inf)).all():
            raise TypeError(
                f"{durations[0]} holds durations, but {name} holds numbers of no known unit; "
                "give both as durations or both as numbers"
            )


def check_order(entry: Floats | None, time: Floats, upper: Floats | None, kept: Positions | None) -> None:
    """Refuse rows that are not in the order entry < time <= upper."""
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
        raise ValueError(
            f"entry must be before time, as a row is at risk on (entry, time], but is not in "
            f"{describe_rows(~valid, kept)} (first with entry {entry[row]}, time {time[row]})"
        )
