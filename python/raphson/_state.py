"""What the fields of a stored state must be, so that damage is reported on loading."""

from collections.abc import Callable, Collection, Mapping
from math import inf
from types import UnionType
from typing import Any, TypeAlias

import numpy as np

# A type, or a function that tells whether a value is sound.
Check: TypeAlias = type | UnionType | Callable[[Any], Any]

LARGEST = float(np.finfo(np.float64).max)


def expect(state: Mapping[str, Any], /, **fields: Check) -> None:
    """Refuse a state in which any of these fields is absent, or fails its check."""
    for name, check in fields.items():
        if name not in state or not _passes(state[name], check):
            raise ValueError(f"its field {name!r} is {'malformed' if name in state else 'absent'}")


def _passes(value: Any, check: Check) -> bool:
    return isinstance(value, check) if isinstance(check, type | UnionType) else bool(check(value))


def optional(check: Check) -> Check:
    """None, or a value that passes `check`."""
    return lambda value: value is None or _passes(value, check)


def among(choices: Collection[str]) -> Check:
    """One of some words."""
    return lambda value: isinstance(value, str) and value in choices


def whole(stop: float = inf) -> Check:
    """An integer from 0 to ``stop - 1``."""
    return lambda value: isinstance(value, int | np.integer) and 0 <= value < stop


def each(check: Check, count: int | None = None, kind: type[list[Any] | tuple[Any, ...]] = list) -> Check:
    """A list, or else a tuple, of `count` values that pass `check`."""

    def passes(values: Any) -> bool:
        if not (isinstance(values, kind) and count in (None, len(values))):
            return False
        if isinstance(check, type | UnionType):
            return all(issubclass(found, check) for found in set(map(type, values)))
        return all(map(check, values))

    return passes


def array(*shape: int | None, dtype: Any = np.float64, within: tuple[float, float] | None = None) -> Check:
    """An array of this shape, in which None is any length. Limits `within` include both ends, and not NaN."""
    return lambda value: (
        isinstance(value, np.ndarray)
        and value.dtype == dtype
        and value.ndim == len(shape)
        and all(wanted in (None, found) for wanted, found in zip(shape, value.shape, strict=True))
        and (within is None or value.size == 0 or within[0] <= value.min() <= value.max() <= within[1])
    )


def finite(*shape: int | None) -> Check:
    """A float64 array without NaN or infinity."""
    return array(*shape, within=(-LARGEST, LARGEST))


def rising(count: int | None, last: int, dtype: Any) -> Check:
    """An array of positions from 0 to `last` that never falls."""
    shaped = array(count, dtype=dtype, within=(0, last))
    return lambda value: _passes(value, shaped) and (value[:-1] <= value[1:]).all()
