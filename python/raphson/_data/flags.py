"""Columns that may spell true and false."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.columns import Column
from raphson._data.groups import Groups
from raphson._data.numeric import to_numbers

_SPELLINGS = dict.fromkeys(("1", "1.0", "true", "yes"), 1) | dict.fromkeys(("0", "0.0", "false", "no"), 0)


def flag_numbers(
    column: Column, name: str, refuse: Callable[[str, tuple[Any, ...]], Exception]
) -> NDArray[Any]:
    """A column as numbers, with NaN where missing. For other text, `refuse` makes an error of its levels."""
    if not isinstance(column, Groups) or column.labels.dtype.kind != "O":
        return to_numbers(column, name)
    groups = column.compact()
    values = [_SPELLINGS.get(str(level).strip().lower(), np.nan) for level in groups.levels]
    if np.isnan(values).any():
        raise refuse(name, groups.levels)
    return np.append(values, np.nan)[groups.codes]
