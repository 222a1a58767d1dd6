"""Kinds of argument that are read alike everywhere: choices, flags, integers and confidence levels."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from raphson._core.special import normal_quantile, t_quantile

# The built-in type comes first, as the test for an abstract one is slow.
_FLAGS, _INTEGERS, _REALS = (int, np.bool_, np.integer), (int, Integral), (float, Real)


def choose(name: str, value: Any, choices: Sequence[str]) -> int:
    """The position of `value`, in any letter case, among the choices of the argument `name`."""
    if isinstance(value, str) and (word := value.lower()) in choices:
        return choices.index(word)
    raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def read_flag(name: str, value: Any) -> bool:
    """An argument that is true or false."""
    if not isinstance(value, _FLAGS) or value not in (0, 1):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def read_integer(name: str, value: Any, least: int) -> int:
    """An argument that counts something, and is at least `least`."""
    if isinstance(value, bool) or not isinstance(value, _INTEGERS):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if (number := int(value)) < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return number


def critical_value(level: float, dof: int | None = None) -> float:
    """The half-width, in standard errors, of a two-sided t interval, or a normal one if `dof` is None."""
    if not (isinstance(level, _REALS) and 0 < level < 1):
        raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level!r}")
    tail = (1 - float(level)) / 2
    return -normal_quantile(tail) if dof is None else -t_quantile(tail, float(max(dof, 1)))
