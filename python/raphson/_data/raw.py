"""The variables of a fit's rows as they were before a formula encoded them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from raphson._data.columns import Column
from raphson._data.design import Design
from raphson._data.groups import Groups, object_array
from raphson._data.messages import Positions
from raphson._data.plain import Label
from raphson._state import array, each, expect


class RawColumns(dict[str, Column]):
    """Private copies, by name, of the variables that the matrix does not hold as they are."""

    @classmethod
    def of(cls, columns: Mapping[str, Column], kept: Positions | None, design: Design) -> "RawColumns":
        """Those among the `kept` rows of a table's columns."""
        return cls({name: _copy(columns[name], kept) for name in design.encoded})

    def to_state(self) -> dict[str, Any]:
        """The columns as plain data."""
        return {name: own.to_state() if isinstance(own, Groups) else own for name, own in self.items()}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "RawColumns":
        """The inverse of `to_state`."""
        return cls({name: _restore(state, name) for name in state})


def _copy(column: Column, kept: Positions | None) -> Column:
    if isinstance(column, Groups):
        return (column if kept is None else column[kept]).compact()
    return column.copy() if kept is None else column[kept]


def _restore(state: Mapping[str, Any], name: str) -> Column:
    if not isinstance(own := state[name], dict):
        expect(state, **{name: lambda values: values.ndim == 1 and values.dtype.kind in "biufmM"})
        return np.asarray(own)
    expect(own, levels=each(Label))
    # An expression may fill in missing labels.
    expect(own, codes=array(None, dtype=np.int32, within=(-1, len(own["levels"]) - 1)))
    return Groups(own["codes"], object_array(own["levels"]))
