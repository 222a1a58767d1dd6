"""The parameters of a fit: their names, start and bounds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from inspect import Parameter, signature
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from raphson._core.fitting import frozen_vector
from raphson.optimize.bounds import checked_bounds
from raphson.optimize.callbacks import Floats, as_floats, as_start
from raphson.optimize.fitting.data import Data
from raphson.optimize.options import number

Box: TypeAlias = tuple[Floats, Floats] | tuple[None, None]

UNBOUNDED = (-np.inf, np.inf)


def is_compiled(model: Any) -> bool:
    """Whether the model comes from `compile`, and so has its own `Residuals` for the core."""
    return hasattr(model, "_residuals")


def declared_names(model: Any) -> tuple[str, ...]:
    """The names of the positional parameters that follow the predictors in a model's signature."""
    if is_compiled(model):
        return tuple(model.names)
    if type(model).__name__ == "CFunc":  # numba's, whose signature is that of C
        return ()
    try:
        parameters = list(signature(model).parameters.values())
    except (TypeError, ValueError):
        return ()
    return tuple(each.name for each in parameters if each.kind <= Parameter.POSITIONAL_OR_KEYWORD)[1:]


def names_for(model: Any, size: int) -> tuple[str, ...]:
    """The declared names, and p0, p1 and so on for those that have none."""
    declared = declared_names(model)[:size]
    return declared + tuple(f"p{j}" for j in range(len(declared), size))


def position(key: str | int, names: Sequence[str]) -> int:
    """A parameter's position, from its name or number."""
    if isinstance(key, str) and key in names:
        return names.index(key)
    if isinstance(key, int | np.integer) and not isinstance(key, bool) and -len(names) <= key < len(names):
        return int(key) % len(names)
    raise ValueError(f"there is no parameter {key!r}; they are {', '.join(names[:20])}")


def read_bounds(bounds: Any, size: int) -> Box:
    """The box from (lower, upper) or a `Bounds`. It is (None, None) if there are no bounds."""
    if bounds is UNBOUNDED or bounds is None:
        return None, None
    if hasattr(bounds, "lb") and hasattr(bounds, "ub"):
        return checked_bounds(bounds.lb, bounds.ub, size)
    if not hasattr(bounds, "__len__") or isinstance(bounds, Mapping) or len(bounds) != 2:
        raise ValueError("bounds must be a Bounds or (lower, upper), each a number or one for each parameter")
    lower, upper = bounds
    return checked_bounds(-np.inf if lower is None else lower, np.inf if upper is None else upper, size)


def sides(box: Box, size: int) -> tuple[Floats, Floats]:
    """The lower and upper bounds, which are infinite if there are none."""
    return (np.full(size, -np.inf), np.full(size, np.inf)) if box[0] is None else box


def free_parameters(box: Box, size: int) -> NDArray[np.bool_]:
    """Which of them no equal bounds fix."""
    return np.ones(size, dtype=bool) if box[0] is None else box[0] != box[1]


def means_sides(bounds: Any) -> bool:
    """Whether two pairs, which bound two parameters, look like (lower, upper) and not (min, max) for each.

    A tuple of lists or arrays does. So does ((0, 0), (5, 9)), which would otherwise fix a parameter.
    """
    if isinstance(bounds, tuple) and not all(isinstance(each, tuple) for each in bounds):
        return True
    (a, b), (c, d) = bounds
    if any(value is None for value in (a, b, c, d)) or not (a < c and b < d):
        return False
    plainly_pairs = isinstance(bounds, list) and isinstance(bounds[0], tuple)
    return bool((a == b and c == d) if plainly_pairs else (a == b or c == d))


def default_start(box: Box, size: int) -> Floats:
    """Ones, or where there are bounds the middle, or one inside the only bound."""
    lower, upper = box
    if lower is None or upper is None:
        return np.ones(size)
    below, above = np.isfinite(lower), np.isfinite(upper)
    low, high = np.where(below, lower, 0), np.where(above, upper, 0)
    return np.select([below & above, below, above], [low / 2 + high / 2, low + 1, high - 1], 1.0)


def fixed_keys(fixed: Any) -> Iterable[Any]:
    """The names or positions of the parameters in the argument `fixed`."""
    return fixed if isinstance(fixed, Iterable) and not isinstance(fixed, str) else [fixed]


def with_fixed(box: Box, fixed: Any, start: Floats, names: Sequence[str]) -> Box:
    """The box with equal bounds for the `fixed`: {parameter: value}, or parameters to keep at their start."""
    lower, upper = sides(box, start.size)
    for key in fixed_keys(fixed):
        j = position(key, names)
        value = (
            number(fixed[key], f"fixed[{key!r}]", -1e308, 1e308) if isinstance(fixed, Mapping) else start[j]
        )
        if not lower[j] <= value <= upper[j]:
            raise ValueError(f"{names[j]} is fixed at {value}, outside its bounds [{lower[j]}, {upper[j]}]")
        lower[j] = upper[j] = value
    return lower, upper


def inside(start: Floats, box: Box, name: str) -> Floats:
    """`start`, with each parameter that equal bounds fix at that value. The others must be in the box."""
    lower, upper = box
    if lower is None or upper is None:
        return start
    clipped: Floats = np.minimum(np.maximum(start, lower), upper)
    outside = (clipped != start) & (lower != upper)
    if np.count_nonzero(outside):
        j = int(np.argmax(outside))
        raise ValueError(f"{name}[{j}] is {start[j]}, outside its bounds [{lower[j]}, {upper[j]}]")
    return clipped


def start_by_name(given: Mapping[str, Any], model: Any, fixed: Any) -> Floats:
    """The start from {name: value}. A parameter that is fixed at a value needs no entry."""
    names = declared_names(model)
    values = {**(fixed if isinstance(fixed, Mapping) else {}), **given}
    size = 1 + max((position(key, names) for key in values), default=0)
    if missing := [name for name in names[:size] if name not in values]:
        raise ValueError(f"p0 has no value for {', '.join(missing)}")
    return as_floats([values[name] for name in names[:size]], "p0")


def read_start(model: Any, p0: Any, bounds: Any, fixed: Any, data: Data | None = None) -> tuple[Floats, Box]:
    """The start and the box. Without `p0`, a model that can guess one does so from `data`."""
    if p0 is None:
        size = len(declared_names(model))
        if size == 0:
            raise ValueError("p0 is needed, because the signature of f does not name its parameters")
        box = read_bounds(bounds, size)
        start = default_start(box, size)
        if data is not None and is_compiled(model) and getattr(model, "guess", None) is not None:
            start = as_start(model.guess(data.x, data.y), "the model's guess")
            start = start if box[0] is None else np.clip(start, *box)
    else:
        given = frozen_vector(p0)
        if given is None:
            given = as_start(start_by_name(p0, model, fixed) if isinstance(p0, Mapping) else p0, "p0")
        start, box = given, read_bounds(bounds, given.size)
    if fixed is not None:
        box = with_fixed(box, fixed, start, names_for(model, start.size))
    return inside(start, box, "p0"), box


def bound_notes(names: Sequence[str], params: Floats, box: Box) -> Iterator[str]:
    """A sentence for each parameter that is fixed or on a bound."""
    lower, upper = box
    if lower is not None and upper is not None:
        for name, value, low, high in zip(names, params, lower, upper, strict=True):
            if low == high:
                yield f"{name} is fixed."
            elif value in (low, high):
                yield f"{name} is on a bound, which its standard error ignores; profile intervals do not."
