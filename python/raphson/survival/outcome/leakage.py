"""Covariates that are made from the outcome, and so predict it perfectly well and mean nothing."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.arrays import earliest_ties
from raphson._data.columns import Column
from raphson._data.factor import Factor
from raphson._data.groups import Codes, Groups
from raphson._data.messages import Mask, Positions
from raphson._data.numeric import Floats

_GLANCE = 64  # rows enough to clear nearly every column


def follows(column: Column, rows: Positions, time: Floats, entry: Floats | None) -> bool:
    """Whether in these rows a column, other than `entry`, is a strictly monotone function of their time."""
    if isinstance(column, Groups) or column.dtype.kind not in "iuf":
        return False
    for count in _GLANCE, len(rows):
        order = time[:count].argsort()
        values = column[rows[:count]].astype(np.float64)
        steps, own = np.sign(np.diff(time[order])), np.sign(np.diff(values[order]))
        if not (np.array_equal(own, steps) or np.array_equal(own, -steps)):
            return False
    return entry is None or not np.array_equal(values, entry)


def risk_partners(entry: Floats | None, time: Floats, event: Mask, strata: Codes | None) -> Positions:
    """For each row, a row with the first event for which it is at risk; or itself, if there is none."""
    own, events = np.arange(len(time)), np.flatnonzero(event)
    if not len(events):
        return own
    grid = np.unique(time[events])
    base = np.zeros(len(time), np.int64) if strata is None else strata * np.int64(len(grid) + 1)
    keys: NDArray[Any] = base[events] + grid.searchsorted(time[events])
    order = keys.argsort()
    start = base if entry is None else base + earliest_ties(grid).searchsorted(entry, "right")
    first = order[keys[order].searchsorted(start).clip(max=len(events) - 1)]
    at_risk = (keys[first] >= start) & (base[events[first]] == base) & (time[events[first]] <= time)
    return np.where(at_risk, events[first], own)


def check_time_terms(
    factors: Sequence[Factor],
    columns: Mapping[str, Column],
    times: Collection[str],
    rows: Positions,
    partners: Positions,
) -> None:
    """Refuse a factor of the columns `times` that differs when the `rows` take their `risk_partners`' times.

    A row's own end then stands for the times at which it is at risk, and tells the model its future.
    """
    for factor in factors:
        if not (used := [name for name in factor.variables if name in times]):
            continue
        own = {name: columns[name][rows] for name in factor.variables}
        moved = own | {name: columns[name][partners] for name in used}
        try:
            first, last = (np.array(factor.evaluate(table, len(rows)), float) for table in (moved, own))
            if np.allclose(first, last, rtol=1e-9, atol=0):
                continue
        except ValueError:
            pass
        raise ValueError(
            f"{factor.name} in X is made from {used[0]!r}, which tells when each row ends, so the outcome "
            "would predict itself. Leave it out of X. For an effect that changes with time, use cox with "
            'varying={"x": np.log}. For another model, first cut the rows at the event times with '
            'split_follow_up, and fit the same formula with entry="entry"'
        )
