"""The values that stand in, in new rows, for those that are missing or that the fit never saw."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from raphson._data.columns import Column, to_column, with_gaps
from raphson._data.groups import Groups, object_array, to_groups
from raphson._data.numeric import find_missing, to_numbers

# For each of some variables, a label, a number, or a date or duration as an array of no dimensions.
Defaults = Mapping[str, Any]
REMEDY = "For a stand-in, use the fit's with_defaults(), or an estimator's defaults="


def repeat_default(default: Any, n: int) -> Column:
    """A column of one value."""
    return to_column(np.array([default]), "the default")[np.zeros(n, np.intp)]


def fill_column(column: Column, default: Any) -> Column:
    """A column with `default`, if there is one, where it is missing."""
    if default is None or (missing := find_missing({"": column}).get("")) is None:
        return column
    if missing.all():  # so that its type means nothing
        return repeat_default(default, len(missing))
    if not isinstance(column, Groups) and not isinstance(default, str):
        stand_in = np.array([default])
        if (column.dtype.kind == "m") != (stand_in.dtype.kind == "m"):  # a number is one of days
            column, stand_in = to_numbers(column, "the column"), to_numbers(stand_in, "the default")
        return np.where(missing, stand_in, column)
    groups = column if isinstance(column, Groups) else with_gaps(to_groups(column[~missing]), missing)
    assert isinstance(groups, Groups)
    levels = list(dict.fromkeys([*groups.levels, default]))
    return groups.recoded(np.where(missing, levels.index(default), groups.codes), object_array(levels))
