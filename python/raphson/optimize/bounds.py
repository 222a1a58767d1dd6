"""Bounds on the parameters."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from raphson.optimize.callbacks import Floats, as_floats


class Bounds:
    """Bounds `lb <= x <= ub`, each a scalar or one per parameter. scipy's `Bounds` serves as well.

    Parameters
    ----------
    lb, ub
        The lower and upper bounds, with None or infinity for no bound. They become arrays of the same names.
    keep_feasible
        Accepted as in scipy. Every point that is evaluated is feasible, whatever it says.
    """

    def __init__(self, lb: ArrayLike = -np.inf, ub: ArrayLike = np.inf, keep_feasible: Any = False) -> None:
        self.lb = as_floats(_open_ended(lb, -np.inf), "lb")
        self.ub = as_floats(_open_ended(ub, np.inf), "ub")
        self.keep_feasible = keep_feasible

    def __repr__(self) -> str:
        return f"Bounds({self.lb!r}, {self.ub!r})"


def bounds_from_pairs(bounds: Any, size: int) -> tuple[Floats, Floats]:
    """The lower and upper bounds from a `Bounds`, or from a (min, max) pair per parameter."""
    if hasattr(bounds, "lb") and hasattr(bounds, "ub"):
        return checked_bounds(_open_ended(bounds.lb, -np.inf), _open_ended(bounds.ub, np.inf), size)
    if isinstance(bounds, np.ndarray) and bounds.dtype != object and bounds.shape == (size, 2):
        return checked_bounds(bounds[:, 0], bounds[:, 1], size)
    try:
        pairs = [(_limit(low, -np.inf), _limit(high, np.inf)) for low, high in bounds]
    except (TypeError, ValueError):
        raise ValueError("bounds must be a Bounds, or a (min, max) pair for each parameter") from None
    return checked_bounds([low for low, _ in pairs], [high for _, high in pairs], size)


def limiting_bounds(bounds: Any, size: int) -> tuple[Floats, Floats] | tuple[None, None]:
    """`bounds_from_pairs`, but None twice if nothing is bounded."""
    lower, upper = bounds_from_pairs(bounds, size)
    return (None, None) if lower.max() == -np.inf and upper.min() == np.inf else (lower, upper)


def _limit(given: Any, default: float) -> Any:
    """One end of a pair: a number, an array that holds one, or None."""
    return default if given is None else given.item() if isinstance(given, np.ndarray) else given


def _open_ended(side: Any, default: float) -> Any:
    """One side of a `Bounds`, with `default` for None."""
    if side is None or isinstance(side, list | tuple) or getattr(side, "dtype", None) == np.dtype(object):
        entries = np.array(side, dtype=object)
        entries[np.equal(entries, np.array(None))] = default
        return entries
    return side


def checked_bounds(lower: Any, upper: Any, size: int) -> tuple[Floats, Floats]:
    """Each side, a scalar or a vector, as `size` numbers."""
    sides = np.empty((2, size))
    for k, given in enumerate((lower, upper)):
        side = as_floats(given, "bounds")
        if side.size != 1 and side.shape != (size,):
            raise ValueError(f"bounds has {side.size} entries, but there are {size} parameters")
        sides[k] = side
    low, high = sides
    valid = (low <= high) & (low < np.inf) & (high > -np.inf)
    if not valid.all():
        j = int(np.argmin(valid))
        raise ValueError(f"bounds leave no value for parameter {j}: lower {low[j]}, upper {high[j]}")
    return low, high
