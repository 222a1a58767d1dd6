"""Stored states, and what their fields must be, so that damage is reported on loading.

The state of a record, a dataclass or a named tuple, follows from its fields. A field's annotation is its
check: a plain type, another record, or ``Annotated[type, check]``. A record may add `validate(sizes)` for
what ties its fields together, and any other class may give `to_state` and `from_state`.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from math import inf
from types import UnionType
from typing import Annotated, Any, TypeAlias, get_origin, get_type_hints

import numpy as np

# A type, or a function that tells whether a value is sound.
Check: TypeAlias = type | UnionType | Callable[[Any], Any]

# The lengths of arrays by name, such as "columns"; and the values of fields that are not stored.
Sizes: TypeAlias = dict[str, Any]

LARGEST = float(np.finfo(np.float64).max)
FINITE = (-LARGEST, LARGEST)
UNSTORED = {"stored": False}  # the metadata of a dataclass's field


def expect(state: Mapping[str, Any], /, **checks: Check) -> None:
    """Refuse a state in which any of these fields is absent, or fails its check."""
    for name, check in checks.items():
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
    return array(*shape, within=FINITE)


def rising(count: int | None, last: int, dtype: Any) -> Check:
    """An array of positions from 0 to `last` that never falls."""
    shaped = array(count, dtype=dtype, within=(0, last))
    return lambda value: _passes(value, shaped) and (value[:-1] <= value[1:]).all()


Count = Annotated[int, whole()]


class Array:
    """As `array`, with named lengths. The first array to use a name that is not in the sizes sets it."""

    def __init__(self, *shape: str | None, **details: Any) -> None:
        self._shape, self._details = shape, details

    def passes(self, value: Any, sizes: Sizes) -> bool:
        """Whether the value is such an array."""
        lengths = zip(self._shape, getattr(value, "shape", ()), strict=False)
        shape = [None if name is None else sizes.setdefault(name, length) for name, length in lengths]
        return len(shape) == len(self._shape) and _passes(value, array(*shape, **self._details))


@cache
def stored_fields(kind: type) -> tuple[str, ...] | None:
    """The names of a record's stored fields, or None for any other class."""
    if is_dataclass(kind):
        return tuple(field.name for field in fields(kind) if field.metadata != UNSTORED)
    return getattr(kind, "_fields", None)


@cache
def annotations(owner: Any) -> dict[str, Any]:
    """Those of a record's fields, or of a function."""
    return get_type_hints(owner, include_extras=True)


def to_state(value: Any) -> Any:
    """A value as plain data: a dict for a record, and a list for a tuple of records."""
    kind: type = type(value)
    if (names := stored_fields(kind)) is not None:
        return {name.lstrip("_"): to_state(getattr(value, name)) for name in names}
    if kind is tuple and value and stored_fields(value[0].__class__):
        return list(map(to_state, value))
    return value.to_state() if hasattr(value, "to_state") else value


def restore(state: Mapping[str, Any], name: str, kind: Any, sizes: Sizes) -> Any:
    """The inverse of `to_state` for one field of a state, given its annotation."""
    if (key := name.lstrip("_")) not in state:
        raise ValueError(f"its field {key!r} is absent")
    value, origin = state[key], None if isinstance(kind, type) else get_origin(kind)
    if origin is Annotated:
        check = kind.__metadata__[0]
        if check.passes(value, sizes) if isinstance(check, Array) else _passes(value, check):
            return value
    elif origin is tuple:
        if isinstance(value, list | tuple):
            return tuple(restore({key: part}, key, kind.__args__[0], sizes) for part in value)
    elif origin is not None:  # a union, whose records are told apart by their fields
        parts = kind.__args__
        if value is None and type(None) in parts:
            return None
        matches = [part for part in parts if isinstance(value, dict) and stored_fields(part) == tuple(value)]
        return restore(state, key, (matches or parts)[0], sizes)
    elif isinstance(value, dict) and hasattr(kind, "from_state"):
        return kind.from_state(value)
    elif isinstance(value, dict) and (names := stored_fields(kind)) is not None:
        hints = annotations(kind)
        values = {name: restore(value, name, hints[name], sizes) for name in names}
        record = kind(**{name: sizes[name] for name in hints if name in sizes} | values)
        if hasattr(record, "validate"):
            record.validate(sizes)
        return record
    elif kind in (bool, int, float, str) and isinstance(value, kind):
        return value
    raise ValueError(f"its field {key!r} is malformed")
