"""The wording that errors about input share."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Positions = NDArray[np.intp]


def listing(items: Sequence[Any], most: int = 5) -> str:
    """The first items as prose: "'a', 'b' and 3 more"."""
    words = [repr(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """For example "1 row" or "3 rows"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def describe_rows(mask: Mask, kept: Positions | None = None) -> str:
    """The marked rows, as "rows 3, 17, 20 and 5 more". `kept` holds the caller's position of each row."""
    positions = (np.flatnonzero(mask) if kept is None else kept[mask]).tolist()
    return f"{'row' if len(positions) == 1 else 'rows'} {listing(positions, 3)}"


def describe_cells(masks: Mapping[str, Mask], noun: str, kept: Positions | None = None) -> str:
    """For example "time has 2 missing values (rows 3 and 9)", for the first few columns."""
    parts = [
        f"{name} has {counted(int(np.count_nonzero(mask)), noun)} ({describe_rows(mask, kept)})"
        for name, mask in list(masks.items())[:8]
    ]
    if len(masks) > len(parts):
        parts.append(f"and likewise {counted(len(masks) - len(parts), 'more column')}")
    return "; ".join(parts)
