"""How a compiled model takes its data apart."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from raphson.optimize.callbacks import Floats, as_floats

# x[0], x["name"], or x[..., 0] as (0,).
Key: TypeAlias = int | str | tuple[int]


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


def _spelled(key: Key) -> str:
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
        if hasattr(x, "columns") and not any(isinstance(key, str) for key in self.keys):
            raise TypeError(f"the model reads {name} by position: give a tuple of the frame's columns")
        if self.unpacked is not None and (found := len(x) if hasattr(x, "__len__") else 1) != self.unpacked:
            raise ValueError(
                f"the model unpacks {name} into {self.unpacked} columns, but its length is {found}; "
                "give a tuple of columns, or an array with a row for each"
            )
        columns = []
        for key in self.keys:
            try:
                columns.append(np.asanyarray(x)[..., key[0]] if isinstance(key, tuple) else x[key])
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

    @staticmethod
    def align(columns: list[Floats], name: str) -> list[Floats]:
        return broadcast(columns, f"the columns of {name}")


def broadcast(arrays: list[Floats], what: str) -> list[Floats]:
    if all(array.shape == arrays[0].shape for array in arrays):
        return arrays
    try:
        return list(np.broadcast_arrays(*arrays))
    except ValueError:
        shapes = ", ".join(str(array.shape) for array in arrays)
        raise ValueError(f"{what} have shapes that do not match: {shapes}") from None
