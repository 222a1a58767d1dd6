"""Parameters of a log-density that are vectors. The fit sees their entries, named b[0], b[1] and so on."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from raphson.optimize.callbacks import as_floats
from raphson.optimize.fitting.parameters import declared_names, is_compiled, places, position

# Each argument's length, or None for a number.
Shapes: TypeAlias = tuple[int | None, ...]


def regroup(entries: Sequence[Any], shapes: Shapes, vector: Callable[[list[Any]], Any]) -> list[Any]:
    rest = iter(entries)
    return [next(rest) if size is None else vector(list(islice(rest, size))) for size in shapes]


def entry_names(names: Sequence[str], shapes: Shapes) -> tuple[str, ...]:
    each = (
        [name] if n is None else [f"{name}[{j}]" for j in range(n)]
        for name, n in zip(names, shapes, strict=False)
    )
    return tuple(name for entries in each for name in entries)


class Flattened:
    """A Python function with vector arguments, as one of their entries."""

    def __init__(self, function: Callable[..., Any], names: Sequence[str], shapes: Shapes) -> None:
        self._function, self._shapes, self.names = function, shapes, entry_names(names, shapes)

    def __call__(self, data: Any, *entries: float) -> Any:
        return self._function(data, *regroup(entries, self._shapes, np.array))


def flatten(logpdf: Any, p0: Any, fixed: Any) -> tuple[Any, Any, Any]:
    """The three, in terms of numbers alone. The starts say which arguments are vectors, and how long."""
    lazy = hasattr(logpdf, "_sized")
    if lazy and p0 is None:
        raise ValueError("p0 is needed, as in {'b': np.zeros(3)}, to give the length of each vector")
    values = p0.values() if isinstance(p0, Mapping) else p0 if isinstance(p0, list | tuple) else ()
    values = [*values, *(fixed.values() if isinstance(fixed, Mapping) else ())]
    if not lazy and not any(not isinstance(value, float | int) and np.ndim(value) for value in values):
        return logpdf, p0, fixed
    names, p0 = declared_names(logpdf), {} if p0 is None else p0
    if not isinstance(p0, Mapping):
        if len(p0) > len(names):
            raise ValueError(
                f"p0 has {len(p0)} entries for {len(names)} arguments; give a vector's as one array"
            )
        p0 = dict(zip(names, p0, strict=False))
    given = {names[position(key, names)]: as_floats(value, f"p0[{key!r}]") for key, value in p0.items()}
    if isinstance(fixed, Mapping):
        given = {key: as_floats(value, "fixed") for key, value in fixed.items() if key in names} | given
    if bad := [name for name, value in given.items() if value.ndim > 1 or value.size == 0]:
        raise ValueError(f"p0[{bad[0]!r}] must be a number or a vector, but has shape {given[bad[0]].shape}")
    if is_compiled(logpdf):
        raise ValueError("p0 holds a vector, but the compiled model uses each of its parameters as a number")
    names = names if lazy else _fitted_names(logpdf, names, given)
    shapes = tuple(given[name].size if name in given and given[name].ndim else None for name in names)
    model = logpdf._sized(shapes) if lazy else Flattened(logpdf, names, shapes)
    return model, _by_entry(given, model.names), fixed if fixed is None else _by_entry(fixed, model.names)


def _fitted_names(logpdf: Any, names: tuple[str, ...], given: Mapping[str, Any]) -> tuple[str, ...]:
    """The last arguments are left out if they have defaults and no start."""
    needed = len(names) - len(getattr(logpdf, "__defaults__", None) or ())
    return names[: max(needed, *(names.index(name) + 1 for name in given))]


def _by_entry(given: Any, names: Sequence[str]) -> Any:
    """Names, or values by name, with a vector's spelled out."""
    if not isinstance(given, Mapping):
        keys = [given] if isinstance(given, str | int) else given
        return [names[j] for key in keys for j in np.ravel(places(key, names))]
    pairs = (np.broadcast(places(key, names), value) for key, value in given.items())
    return {names[j]: value for pair in pairs for j, value in pair}
