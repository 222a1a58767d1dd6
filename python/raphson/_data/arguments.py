"""The per-row arguments of one call: found by name, and checked to describe the same rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from raphson._data.columns import Column, is_pandas, to_array, to_column
from raphson._data.dtypes import CORE_DTYPES
from raphson._data.frames import Frame, is_scalar, to_frame
from raphson._data.groups import object_array
from raphson._data.labels import check_labels
from raphson._data.messages import counted

MOST_ROWS = 2**30


class Arguments:
    """Reads arguments one at a time. The first fixes the number of rows, and the first pandas one the index.

    Attributes
    ----------
    data : Frame or None
        Where names are looked up.
    n : int or None
        The number of rows, once it is known.
    used : set of str
        The columns of `data` that have been read.
    variables : mapping or None
        What a formula's other names mean. With None, they are the variables of the calling code.
    """

    __slots__ = ("_first", "_index", "data", "n", "used", "variables")

    def __init__(self, data: Any = None, variables: Mapping[str, Any] | None = None) -> None:
        self.variables = variables
        self.data = data if data is None or isinstance(data, Frame) else to_frame(data, "data")
        if data is not None and self.data is None:
            raise TypeError(f"data must be a data frame or a dict of columns, not {type(data).__name__}")
        self.n: int | None = None
        self.used: set[str] = set()
        self._first = ""
        self._index: tuple[str, Any] | None = None

    @classmethod
    def of(cls, data: Any) -> "Arguments":
        """Those for `data`, unless it already is the `Arguments` with which a call has read some."""
        return data if isinstance(data, Arguments) else cls(data)

    @property
    def index(self) -> Any:
        """The pandas index of the arguments so far, or None."""
        return None if self._index is None else self._index[1]

    def align(self, name: str, length: int, value: Any = None) -> None:
        """Check an argument's length, and its index if it has one, against those of the earlier arguments."""
        if self.n is None:
            if length > MOST_ROWS:
                raise ValueError(f"{name} has {length} rows, and the limit is 2**30 ({MOST_ROWS})")
            self.n, self._first = length, name
        elif length != self.n:
            raise ValueError(
                f"lengths differ: {name} has {counted(length, 'row')}, but {self._first} has {self.n}"
            )
        if type(value) is np.ndarray or not (is_pandas(value, "Series") or is_pandas(value, "DataFrame")):
            return
        if self._index is None:
            self._index = name, value.index
        elif not value.index.equals(self._index[1]):
            raise ValueError(
                f"the pandas indexes of {name} and {self._index[0]} differ, so their rows may not match. "
                "Align them, or use .to_numpy() to match rows by position"
            )

    def require_data(self, name: str, value: Any) -> Frame:
        """The table in which an argument's names are looked up."""
        if self.data is None:
            raise TypeError(f"{name} is {value!r:.80}, but names and formulas need a data frame as data=")
        return self.data

    def column(self, name: str, value: Any, *, broadcast: bool = False) -> tuple[str, Column]:
        """A column or its name, as the words for it in errors and its values.

        With `broadcast`, one number stands for every row.
        """
        if type(value) is not np.ndarray or value.dtype.names:
            if isinstance(value := self._spell(value), str):
                self.used.add(value)
                name, value = f"{name} (column {value!r})", self.require_data(name, value)[value]
            elif (frame := to_frame(value, name)) is not None:
                if len(frame.names) != 1:
                    raise ValueError(f"{name} must be one column, but it has {len(frame.names)}")
                value = frame[frame.names[0]]
        return name, self._read(name, value, broadcast)

    def columns(self, frame: Frame, names: Sequence[str], *, broadcast: bool = False) -> dict[str, Column]:
        """Some columns of a table, by name."""
        frame.require(names)
        return {name: self._read(f"column {name!r}", frame[name], broadcast) for name in names}

    def labels(
        self, name: str, value: Any, *, broadcast: bool = False
    ) -> tuple[dict[str, Column], tuple[str, ...]]:
        """The columns to be crossed into groups, under the words for them in errors, and their own names."""
        parts, names = self._label_parts(name, value, broadcast)
        columns = {label: self._read(label, part, broadcast) for label, part in parts.items()}
        for label, column in () if broadcast else columns.items():  # new rows are matched with a fit's levels
            check_labels(label, column)
        return columns, names

    def _label_parts(self, name: str, value: Any, broadcast: bool) -> tuple[dict[str, Any], tuple[str, ...]]:
        if type(value) is np.ndarray and value.ndim == 1 and not value.dtype.names:
            return {name: value}, ()
        frame = to_frame(value, name)
        if frame is not None:
            names = frame.names
        elif names := self._label_names(value):
            frame = self.require_data(name, value)
            self.used.update(names)
        if frame is not None:
            parts = {f"{name} (column {key!r})": frame[key] for key in names}
        elif is_scalar(value) and not broadcast:
            raise ValueError(f"{name} must be a label for each row, or a column's name, not {value!r:.80}")
        else:
            arrays = self._label_arrays(name, value)
            parts = {f"{name} (column {j})" if len(arrays) > 1 else name: v for j, v in enumerate(arrays)}
        if not parts:
            raise ValueError(f"{name} has no columns")
        return parts, names

    def _spell(self, value: Any) -> Any:
        """A tuple that labels a column of `data`, as in a MultiIndex, as its name. Anything else stays."""
        is_label = isinstance(value, tuple) and self.data is not None and str(value) in self.data
        return str(value) if is_label else value

    def _label_names(self, value: Any) -> tuple[str, ...]:
        if isinstance(value := self._spell(value), str):
            return (value,)
        if not (isinstance(value, list | tuple) or is_pandas(value, "Index")) or self.data is None:
            return ()
        # A list of text is the labels themselves if it has one for each row and they are not all names.
        if len(value) == self.n and not all(isinstance(item, str) and item in self.data for item in value):
            return ()
        names = tuple(map(self._spell, value))
        return names if all(isinstance(name, str) for name in names) else ()

    def _label_arrays(self, name: str, value: Any) -> list[Any]:
        if isinstance(value, list | tuple) and value and not is_scalar(value[0]):
            if not isinstance(value[0], list | tuple) or len(value) != self.n == len(value[0]):
                return list(value)
            value = to_array(value, name)  # one tuple for each row
        is_matrix = isinstance(value, np.ndarray) and value.ndim == 2
        return list(to_array(value, name).T) if is_matrix else [value]

    def _read(self, name: str, value: Any, broadcast: bool) -> Column:
        if type(value) is np.ndarray and value.shape == (self.n,) and value.dtype in CORE_DTYPES:
            return value
        if broadcast and is_scalar(value):
            one = np.array(value, ndmin=1) if isinstance(value, np.ndarray | float) else object_array([value])
            column = to_column(one, name)[np.zeros(1 if self.n is None else self.n, dtype=np.intp)]
        else:
            column = to_column(value, name)
        self.align(name, len(column), value)
        return column
