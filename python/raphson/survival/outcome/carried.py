"""A column's values, carried to the pieces of follow-up."""

from typing import Any

import numpy as np

from raphson._data.columns import Column, is_pandas, to_column, with_gaps
from raphson._data.frames import Frame
from raphson._data.groups import Groups, object_array
from raphson._data.messages import Positions
from raphson._extras import require
from raphson._regression.observed import cells


def carried_to(column: Column, sources: Positions, earlier: Column | None) -> Column:
    """The column's values at the `sources`, and in place of each that is negative an `earlier` one."""
    unmeasured = sources < 0
    found = column[sources[~unmeasured]]
    if earlier is None or not len(earlier):
        return with_gaps(found, unmeasured)
    order = np.argsort(np.argsort(unmeasured, kind="stable"))
    if not (isinstance(found, Groups) or isinstance(earlier, Groups)):
        return np.concatenate([found, earlier])[order]
    joined = to_column(
        np.concatenate([cells(found).astype(object), cells(earlier).astype(object)])[order], "the column"
    )
    if isinstance(found, Groups) and isinstance(joined, Groups) and found.declared:
        levels = list(dict.fromkeys([*found.levels, *joined.levels]))
        codes = np.array([*map(levels.index, joined.levels), -1])[joined.codes]
        return found.recoded(codes, object_array(levels))
    return joined


def to_native(column: Column, data: Frame | None) -> Any:
    """A column as a table of the kind of `data` takes it."""
    if not isinstance(column, Groups):
        return column
    if column.declared and data is not None and is_pandas(data.native, "DataFrame"):
        return require("pandas", "formula").Categorical.from_codes(column.codes, column.labels)
    return cells(column).tolist()
