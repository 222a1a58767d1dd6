"""The arrays of many fits, cut into blocks without a copy of the whole."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson.optimize.callbacks import as_floats

_READ_BY_CORE = tuple(map(np.dtype, ("f8", "f4", "i1", "u1", "i2", "i4", "i8", "?")))


def as_numbers(values: Any, name: str) -> NDArray[Any]:
    """An array of real numbers, which is not converted if it is one already."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "fiub":
        return values if _is_masked(values) else np.asarray(values)
    if hasattr(values, "iloc"):  # whose nullable columns hold NA
        values = (
            values.to_numpy(na_value=np.nan) if np.asarray(values).dtype == object else np.asarray(values)
        )
        return as_numbers(values, name)
    return as_floats(values, name)


def _is_masked(array: NDArray[Any]) -> bool:
    return hasattr(array, "mask")


def _is_readable(array: NDArray[Any]) -> bool:
    return array.dtype in _READ_BY_CORE and not _is_masked(array)


def readable(array: NDArray[Any]) -> NDArray[Any]:
    """The array as the core can read it, with NaN for what is masked."""
    return array if _is_readable(array) else as_floats(array, "the data")


def _flattened(array: NDArray[Any]) -> NDArray[Any]:
    """With one axis for the fits, if that needs no copy."""
    axes = [axis for axis in zip(array.shape[:-1], array.strides, strict=False) if axis[0] != 1]
    even = all(outer == size * inner for (_, outer), (size, inner) in pairwise(axes))
    return array.reshape(math.prod(array.shape[:-1]), array.shape[-1]) if even or not array.size else array


class Stack:
    """Named arrays with the same leading `shape` and one more axis. A slice has a row for each fit."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]], shape: tuple[int, ...]) -> None:
        self.arrays = {name: _flattened(array) for name, array in arrays.items()}
        self._shape = shape

    def __len__(self) -> int:
        return math.prod(self._shape)

    def __getitem__(self, fits: slice) -> "Stack":
        chosen = range(len(self))[fits]

        def rows(array: NDArray[Any]) -> NDArray[Any]:
            if array.ndim == 2:
                return array[fits]
            return array[np.unravel_index(np.arange(chosen.start, chosen.stop), self._shape)]

        return Stack({name: rows(array) for name, array in self.arrays.items()}, (len(chosen),))

    @property
    def needs_copy(self) -> bool:
        """Whether a block has to be copied before the core can read it."""
        return not all(array.ndim == 2 and _is_readable(array) for array in self.arrays.values())
