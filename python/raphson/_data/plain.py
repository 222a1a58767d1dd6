"""Values as plain data, which a stored fit can hold without depending on any library's classes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from raphson._data.dtypes import to_days

# What `plain_label` gives.
Label = int | float | str | tuple  # type: ignore[type-arg]


def plain_copy(value: Any) -> Any:
    """A deep copy made of built-in containers, text, numbers and arrays; TypeError if there is none."""
    if isinstance(value, np.generic) and value.dtype.kind in "biufU":
        return value.item()
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind != "O":
        return np.array(value)
    if isinstance(value, Mapping):
        return {plain_copy(key): plain_copy(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(map(plain_copy, value))
    if isinstance(value, list | range | set | frozenset | np.ndarray):
        return [plain_copy(item) for item in value]
    raise TypeError(f"a {type(value).__name__} is not plain data")


def plain_label(label: Any) -> Any:
    """A label as a bool, number, text or a tuple of these, the same from any library and storage type."""
    if isinstance(label, np.datetime64):
        return str(np.datetime_as_string(label, unit="auto"))
    if isinstance(label, np.timedelta64):
        label = to_days(label)
    if isinstance(label, np.generic):
        label = label.item()
    if isinstance(label, float):
        return int(label) if label.is_integer() else label
    if isinstance(label, tuple):
        return tuple(map(plain_label, label))
    if isinstance(label, bytes):
        return label.decode(errors="backslashreplace")
    return label if type(label) in (bool, int) else str(label)
