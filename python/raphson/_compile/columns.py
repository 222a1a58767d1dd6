"""How a compiled model takes its data apart."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from raphson.optimize.callbacks import Floats, as_floats

# x[0], x["name"], or x[..., 0] as (0,). A matrix's column is (its key or None for x itself, j, columns).
Key: TypeAlias = int | str | tuple[int] | tuple[int | str | None, int, int]


def is_in_matrix(key: Any) -> bool:
    return isinstance(key, tuple) and len(key) == 3


def part_of(key: Any) -> Any:
    """The key of the part of the data that holds a column."""
    return key[0] if is_in_matrix(key) else key


def is_key(key: Any) -> bool:
    if is_in_matrix(key):
        return (
            isinstance(key[0], int | str | None)
            and type(key[1]) is type(key[2]) is int
            and 0 <= key[1] < key[2]
        )
    return bool(key == as_key((..., *key) if isinstance(key, tuple) else key))


def as_key(index: Any) -> Key | None:
    """The key of a column, or None if `index` is something else."""
    if type(index) is tuple and len(index) == 2:
        first, last = index
        across = first is ... or (type(first) is slice and first == slice(None))
        key = as_key(last)
        return (key,) if across and isinstance(key, int) else None
    if type(index) is int or issubclass(type(index), np.integer):
        return int(index)
    return index if type(index) is str else None


def _spelled(key: Any) -> str:
    if is_in_matrix(key):
        return ("" if key[0] is None else _spelled(key[0])) + _spelled(key[1:2])
    return f"[:, {key[0]}]" if isinstance(key, tuple) else f"[{key!r}]"


class Layout(NamedTuple):
    """The columns that a model reads."""

    keys: tuple[Key, ...]  # none if it uses its data whole
    unpacked: int | None  # the number of columns, if it unpacks them
    flat: bool  # whether it ravels its result

    @property
    def width(self) -> int:
        return len(self.keys) or 1

    def names(self, name: str) -> list[str]:
        return [name + _spelled(key) for key in self.keys] or [name]

    def pick(self, x: Any, name: str) -> list[Any]:
        """The columns of the argument `name`, as they are."""
        if not self.keys:
            return [x]
        parts = list(map(part_of, self.keys))
        if hasattr(x, "columns") and not any(isinstance(part, str | None) for part in parts):
            raise TypeError(f"the model reads {name} by position: give a tuple of the frame's columns")
        if self.unpacked is not None and (found := len(x) if hasattr(x, "__len__") else 1) != self.unpacked:
            raise ValueError(
                f"the model unpacks {name} into {self.unpacked} columns, but its length is {found}; "
                "give a tuple of columns, or an array with a row for each"
            )
        columns, matrices = [], {}
        for key, part in zip(self.keys, parts, strict=True):
            try:
                if not is_in_matrix(key):
                    columns.append(np.asanyarray(x)[..., key[0]] if isinstance(key, tuple) else x[key])
                    continue
                if part not in matrices:
                    matrices[part] = np.asanyarray(x if part is None else x[part])
                columns.append(_column_of(matrices[part], key))
            except (LookupError, TypeError, ValueError) as error:
                raise ValueError(
                    f"the model reads {name}{_spelled(key)}, which is not there: {error}"
                ) from None
        return columns

    def read(self, x: Any, name: str) -> list[Floats]:
        """The columns as float64 arrays of one shape."""
        if not self.keys:
            return [as_floats(x, name)]
        return self.align(list(map(as_floats, self.pick(x, name), self.names(name))), name)

    def rows_read(self, x: Floats, points: int) -> list[int]:
        """Which rows of `x`, an array with one for each predictor, are the model's columns."""
        numbered = self.read(np.arange(float(x.size)).reshape(x.shape), "xdata")
        if numbered[0].size != points:
            raise ValueError(f"the model needs a value of xdata for each of ydata's {points} points")
        return [int(column.flat[0]) // points for column in numbered]

    @staticmethod
    def align(columns: list[Floats], name: str) -> list[Floats]:
        return broadcast(columns, f"the columns of {name}")


def _column_of(matrix: Any, key: Any) -> Any:
    _, j, count = key
    if matrix.shape[-1:] != (count,):
        raise ValueError(f"a vector of {count} entries multiplies a matrix of shape {matrix.shape}")
    return matrix[..., j]


def broadcast(arrays: list[Floats], what: str) -> list[Floats]:
    if all(array.shape == arrays[0].shape for array in arrays):
        return arrays
    try:
        return list(np.broadcast_arrays(*arrays))
    except ValueError:
        shapes = ", ".join(str(array.shape) for array in arrays)
        raise ValueError(f"{what} have shapes that do not match: {shapes}") from None
