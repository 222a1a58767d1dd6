"""The column that says whose follow-up ended in the event."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.arrays import extent
from raphson._data.columns import Column
from raphson._data.flags import flag_numbers
from raphson._data.groups import to_groups
from raphson._data.labels import advice_on_marks
from raphson._data.messages import Mask, Positions, describe_rows, listing


def event_flags(values: NDArray[Any]) -> Mask | None:
    """A private boolean copy of an array of numbers, if they are all 0 or 1."""
    if values.dtype.kind == "b":  # a view of bytes may hold any for True, and the core counts with them
        return values.view(np.uint8).astype(bool)
    flags = values.astype(bool)
    if values.dtype.kind == "f":
        return None if np.count_nonzero(values != flags) else flags
    low, high = extent(values, 1)
    return flags if low >= 0 and high <= 1 else None


def event_numbers(column: Column, name: str) -> NDArray[Any]:
    """A column of events as numbers, with NaN where missing. Text must spell true or false."""
    return flag_numbers(column, name, _not_events)


def to_events(column: Column, name: str, kept: Positions | None = None) -> Mask:
    """A private boolean copy of a column without missing values, each of which must be true or false."""
    values = event_numbers(column, name)
    if (flags := event_flags(values)) is None:
        where = f" (neither 0 nor 1 in {describe_rows((values != 0) & (values != 1), kept)})"
        raise _not_events(name, to_groups(values).levels, where)
    return flags


def _not_events(name: str, levels: tuple[Any, ...], where: str = "") -> ValueError:
    if not (advice := advice_on_marks(levels)) and len(levels) > 2:
        advice = (
            ". If these are causes, they are competing risks: use cumulative_incidence, cause_specific or "
            "fine_gray, which take such a column. Counting other causes as censored makes curves that "
            "overstate a cause's incidence. For survival free of them all, recode it: pass event != <the "
            "code of a censored row>"
        )
    elif not advice:
        code = "2 if 2 marks an event and 1 a censored row" if levels == (1, 2) else "<the code of an event>"
        advice = f". Recode it: pass event == {code}"
    return ValueError(
        f"{name} must be 1, True or Yes for an event and 0, False or No for a censored row, but it holds "
        f"{listing(levels)}{where}{advice}"
    )
