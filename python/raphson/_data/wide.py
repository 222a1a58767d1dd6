"""A matrix with a column for each fit of a batch, read a few columns at a time and never copied whole."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.arguments import Arguments
from raphson._data.columns import Column, is_pandas, to_array, to_column
from raphson._data.dtypes import CORE_DTYPES
from raphson._data.frames import Frame, is_scalar, to_frame
from raphson._data.groups import Groups
from raphson._data.labels import check_labels
from raphson._data.messages import listing
from raphson._data.numeric import Reader, to_matrix, to_numbers

_BLOCK_CELLS = 2**21
_FEWEST_COLUMNS = 64


class Wide:
    """An array, anything that slices like one, a frame, or names of columns in `data`.

    A slice of it is a NumPy array with a row for each of those columns, in a dtype that the core reads.

    Attributes
    ----------
    source
        The caller's array or pandas frame, or else a `Frame`.
    names : tuple of str or None
        The columns' own names, if they have any.
    """

    def __init__(
        self, name: str, value: Any, arguments: Arguments, *, encode: bool = False, read: Reader = to_numbers
    ) -> None:
        """With `encode`, two categories become an indicator of the second. `read` converts the rest."""
        self._read = read
        self._name = name
        self._encode = encode
        self.names: tuple[str, ...] | None = None
        if is_names(value):
            self.names = (value,) if isinstance(value, str) else tuple(value)
            self.source: Any = arguments.require_data(name, value)
            arguments.used.update(self.names)
        elif (frame := _to_frame(value, name)) is not None:
            self.names = frame.names
            self.source = frame.native if is_pandas(frame.native, "DataFrame") else frame
        else:
            self.source = _to_sliceable(value, name)
        if isinstance(self.source, Frame):
            self.source.require(self.names or ())
            self.rows, native = self.source.height(), self.source.native
        else:
            self.rows, native = self.source.shape[0], self.source
        arguments.align(name, self.rows, native)

    def __len__(self) -> int:
        return len(self.names) if self.names is not None else int(self.source.shape[1])

    def __getitem__(self, columns: slice) -> NDArray[Any]:
        if self.names is None:
            return to_block(self.source[:, columns], self._name, self._read).T
        if is_pandas(self.source, "DataFrame"):
            part = self.source.iloc[:, columns]
            if len(kinds := set(part.dtypes)) == 1 and kinds <= CORE_DTYPES:
                return np.asarray(part).T
        positions = range(len(self))[columns]
        block = np.empty((len(positions), self.rows))
        for row, position in zip(block, positions, strict=True):
            row[:] = self._numbers(position)
        return block

    def block_size(self) -> int | None:
        """How many columns to take at a time, or None if a slice copies nothing."""
        source = self.source
        in_place = (
            isinstance(source, np.ndarray) and source.dtype in CORE_DTYPES and not hasattr(source, "mask")
        )
        return None if in_place else max(_BLOCK_CELLS // max(self.rows, 1), _FEWEST_COLUMNS)

    def label(self, position: int) -> str:
        """The words for a column in errors."""
        return f"column {position if self.names is None else self.names[position]!r} of {self._name}"

    def raw(self, position: int) -> Any:
        """One column, as the caller's own type."""
        if self.names is None:
            return _to_dense(self.source[:, position : position + 1])
        return (
            self.source[self.names[position]]
            if isinstance(self.source, Frame)
            else self.source.iloc[:, position]
        )

    def column(self, position: int) -> Column:
        """One column, unconverted."""
        return to_column(self.raw(position), self.label(position))

    def _numbers(self, position: int) -> NDArray[Any]:
        column, label = self.column(position), self.label(position)
        if len(column) != self.rows:
            raise ValueError(f"lengths differ: {label} has {len(column)} rows, but others have {self.rows}")
        if not (self._encode and isinstance(column, Groups)):
            return self._read(column, label)
        check_labels(label, column)
        groups = column.compact()
        if groups.count > 2:
            raise TypeError(
                f"{label} has the categories {listing(groups.levels)}, but each fit tests one number. Code "
                "them as numbers, or as a column for each category"
            )
        return np.where(groups.codes < 0, np.nan, groups.codes)


def is_names(value: Any) -> bool:
    """Whether `value` is a column's name, or a list of them."""
    if isinstance(value, str):
        return True
    is_list = isinstance(value, list | tuple) or is_pandas(value, "Index")
    return is_list and len(value) > 0 and all(isinstance(item, str) for item in value)


def is_wide(value: Any) -> bool:
    """Whether a per-row argument has a column for each outcome."""
    if value is None or is_scalar(value):
        return False
    if is_names(value) or to_frame(value, "an outcome") is not None:
        return True
    if isinstance(value, list | tuple):
        return len(value) > 0 and not is_scalar(value[0])
    return len(getattr(value, "shape", ())) > 1


def to_block(block: Any, name: str, read: Reader = to_numbers) -> NDArray[Any]:
    """Some columns of an array as numbers that the core reads, with NaN where they are masked."""
    array = to_array(_to_dense(block), name)
    if hasattr(array, "mask") and array.dtype.kind in "biuf":
        return np.ma.filled(array.astype(np.promote_types(array.dtype, np.float32)), np.nan)
    return to_matrix(array, name, read)


def _to_dense(block: Any) -> Any:
    if hasattr(block, "toarray"):
        return block.toarray(order="F")
    return block.compute() if hasattr(block, "__dask_graph__") else block


def _to_frame(value: Any, name: str) -> Frame | None:
    if is_pandas(value, "Series"):
        return to_frame(value.to_frame("x0" if value.name is None else value.name), name)
    return to_frame(value, name)


def _to_sliceable(value: Any, name: str) -> Any:
    if hasattr(value, "tocsc"):
        value = value.tocsc()
    elif isinstance(value, np.ndarray) or len(getattr(value, "shape", ())) != 2:
        value = to_array(value, name)
    shape: Sequence[Any] = value.shape
    if len(shape) not in (1, 2):
        raise ValueError(f"{name} must be a 2-D array or a data frame, not an array of shape {shape}")
    if np.isnan(shape).any():
        raise ValueError(f"{name} is a Dask array of unknown shape; call compute_chunk_sizes() on it first")
    return value if len(shape) == 2 else value[:, None]
