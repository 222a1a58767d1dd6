"""The parameters of a fit: their names, start and bounds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from inspect import Parameter, signature
from numbers import Real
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
    if is_compiled(model) or hasattr(model, "_shapes"):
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


def places(key: str | int, names: Sequence[str]) -> Any:
    """A parameter's position; or those of a vector's entries, which are named b[0], b[1] and so on."""
    entries = [j for j, name in enumerate(names) if name.startswith(f"{key}[")]
    return np.array(entries) if entries else position(key, names)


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


def start_by_name(given: Mapping[str, Any], model: Any, fixed: Any, tied: Any = None) -> Floats:
    """The start from {name: value}, along a last axis. It is NaN where there is no value nor a default.

    The last arguments of a Python model are not fitted if they have defaults and are not named.
    """
    names = declared_names(model)
    values = {position(key, names): value for key, value in given.items()}
    if isinstance(fixed, Mapping):
        values = {position(key, names): value for key, value in fixed.items()} | values
    arrays = {j: as_floats(value, f"p0[{names[j]!r}]") for j, value in values.items()}
    if bad := [names[j] for j, array in arrays.items() if not array.ndim and not np.isfinite(array)]:
        raise ValueError(f"p0 is not finite for {', '.join(bad)}")
    declared = signature(model).parameters if names else {}
    defaults = [declared[name].default if name in declared else Parameter.empty for name in names]
    needed = [j for j, default in enumerate(defaults) if default is Parameter.empty or is_compiled(model)]
    size = 1 + max([*values, *needed, *(position(key, names) for key in tied or ())], default=-1)
    if size == 0:
        raise ValueError("p0 names no parameter")
    known: list[Any] = [default if isinstance(default, Real) else np.nan for default in defaults]
    return np.stack(np.broadcast_arrays(*(arrays.get(j, known[j]) for j in range(size))), -1).astype(float)


def bounds_by_name(bounds: Any, model: Any, size: int) -> Any:
    """{name: (min, max)} as (lower, upper), with the parameters along a last axis. Other forms pass."""
    if not isinstance(bounds, Mapping):
        return bounds
    lower: list[Any] = [-np.inf] * size
    upper: list[Any] = [np.inf] * size
    for key, pair in bounds.items():
        if isinstance(pair, str) or not hasattr(pair, "__len__") or len(pair) != 2:
            raise ValueError(f"bounds[{key!r}] must be (min, max), with None for no bound, not {pair!r}")
        for j in np.ravel(places(key, names_for(model, size))):
            for side, limit in zip((lower, upper), pair, strict=True):
                side[j] = side[j] if limit is None else as_floats(limit, f"bounds[{key!r}]")
    return tuple(np.stack(np.broadcast_arrays(*side), -1) for side in (lower, upper))


def can_guess(model: Any) -> bool:
    return is_compiled(model) and getattr(model, "guess", None) is not None


def is_blind(model: Any, p0: Any, start: Floats, fixed: Any, tied: Any) -> bool:
    """Whether some of the start says nothing of the data."""
    if isinstance(p0, Mapping) and np.isnan(start_by_name(p0, model, fixed, tied)).any():
        unnamed = np.isnan(start_by_name({**dict.fromkeys(tied or (), 1), **p0}, model, fixed)).any()
        return bool(unnamed) and not can_guess(model)
    return not can_guess(model) if p0 is None else set(start.ravel().tolist()) == {1}


def read_start(
    model: Any, p0: Any, bounds: Any, fixed: Any, data: Data | None = None, tied: Any = None
) -> tuple[Floats, Box]:
    """The start and the box. What `p0` leaves out is guessed from `data`, by a model that can."""
    start = frozen_vector(p0)
    if partial := p0 is None or isinstance(p0, Mapping):
        if not declared_names(model):
            raise ValueError(
                "p0 is needed as a sequence, because the signature of f does not name its parameters"
            )
        unknown = np.full(len(declared_names(model)), np.nan)
        start = unknown if p0 is None else start_by_name(p0, model, fixed, tied)
        if start.ndim != 1:
            raise ValueError("p0 must have one number for each name; only mle takes vector parameters")
    elif start is None:
        start = as_start(p0, "p0")
    box = read_bounds(bounds_by_name(bounds, model, start.size), start.size)
    if partial and np.isnan(start).any():
        others = default_start(box, start.size)
        if data is not None and can_guess(model):
            others = as_start(model.guess(data.x, data.y), "the model's guess")
            others = others if box[0] is None else np.clip(others, *box)
        start = np.where(np.isnan(start), others, start)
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
