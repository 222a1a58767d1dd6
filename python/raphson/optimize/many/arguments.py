"""The arguments of `curve_fit_many`, as arrays that the fits share or that have a row for each."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays
from raphson.optimize.callbacks import Floats, as_floats
from raphson.optimize.fitting.data import read_predictors
from raphson.optimize.fitting.parameters import (
    UNBOUNDED,
    bounds_by_name,
    can_guess,
    declared_names,
    default_start,
    fixed_keys,
    is_compiled,
    names_for,
    position,
    start_by_name,
)
from raphson.optimize.many.axes import Axes, takes_rows


def read_columns(model: Any, x: Any, axes: Axes, p0: Any) -> tuple[dict[str, Any], Any]:
    """The columns by name; and `x` for a model that is not compiled, unless it differs between fits."""
    if is_compiled(model):
        columns = model.layout.pick(x, "x")
        if isinstance(x, tuple) and not model.layout.keys and np.ndim(x[0]):
            raise ValueError("x is a tuple of columns, but the model uses it as one")
        if scalars := [
            k for k, column in enumerate(columns) if type(column) is not list and not np.ndim(column)
        ]:
            raise ValueError(f"{model.layout.names('x')[scalars[0]]} must have a value for each point")
        return dict(zip(model.layout.names("x"), columns, strict=True)), None
    x = as_floats(x, "x") if isinstance(x, list) else x
    shape = axes.given
    if isinstance(x, tuple) and any(np.ndim(column) > len(axes.of_points) for column in x):
        return {f"x[{k}]": column for k, column in enumerate(x)}, None
    if (
        not isinstance(x, tuple | Mapping)
        and np.shape(x) == shape
        and not (len(shape) == len(axes.of_points) + 1 and takes_rows(model, x, p0))
    ):
        return {"x": x}, None
    whole = read_predictors(x)
    size = math.prod(axes.points)
    numeric = isinstance(whole, np.ndarray) and whole.shape[-len(axes.points) :] == axes.points
    sized = whole.reshape(-1, size) if numeric else []
    masking = [row for row in sized if np.isnan(row).any()]
    return {f"x[{k}]": row for k, row in enumerate(masking)}, whole


def spread(array: NDArray[Any], name: str, shape: tuple[int, ...], size: int) -> NDArray[Any]:
    """As `size` numbers that the fits share, or as a view with `size` for each fit."""
    wanted = (size,) if array.ndim <= 1 else (*shape, size)
    try:
        return array if array.shape == wanted else np.broadcast_to(array, wanted)
    except ValueError:
        raise ValueError(
            f"{name} has shape {array.shape}, but must have shape {(size,)} or broadcast to {(*shape, size)}"
        ) from None


def check_least(values: NDArray[Any], rule: str, broken: np.ufunc) -> None:
    least = np.fmin.reduce(np.ma.filled(values, 1) if hasattr(values, "mask") else values, None, initial=1)
    if broken(least, 0):
        where = np.argwhere(broken(values, 0))[:5].tolist()
        raise ValueError(f"{rule}, but there is {least} or the like at {where}; NaN leaves a point out")


def read_parameters(
    model: Any, p0: Any, bounds: Any, fixed: Any, tied: Any, shape: tuple[int, ...]
) -> tuple[tuple[str, ...], Arrays]:
    """The names; "p0", unless the model is to guess it; and "lower" and "upper" if there are bounds."""
    start = (
        None
        if p0 is None
        else as_floats(start_by_name(p0, model, fixed, tied) if isinstance(p0, Mapping) else p0, "p0")
    )
    size = len(declared_names(model)) if start is None else math.prod(start.shape[-1:])
    if size == 0:
        raise ValueError("p0 must have a value for each parameter")
    if is_compiled(model):
        model._check_size(size)
    names, arrays = names_for(model, size), _bounds(bounds_by_name(bounds, model, size), shape, size)
    partial = start is None or (isinstance(p0, Mapping) and bool(np.isnan(start).any()))
    if fixed is not None:
        arrays = _with_fixed(arrays or _bounds((-np.inf, np.inf), shape, size), fixed, start, names, shape)
    if partial and can_guess(model):
        return names, arrays if start is None else arrays | {"named": spread(start, "p0", shape, size)}
    if start is None or partial:
        others = default_start((arrays["lower"], arrays["upper"]) if arrays else (None, None), size)
        start = others if start is None else np.where(np.isnan(start), others, start)
    if start.ndim <= 1 and not np.isfinite(start).all():
        raise ValueError(f"p0 must be finite, not {start.tolist()}")
    start = spread(start, "p0", shape, size)
    if arrays:
        lower, upper = arrays["lower"], arrays["upper"]
        if where := np.argwhere(((start < lower) | (start > upper)) & (lower != upper))[:5].tolist():
            raise ValueError(f"p0 is outside its bounds at {where}")
    return names, arrays | {"p0": start}


def _bounds(bounds: Any, shape: tuple[int, ...], size: int) -> Arrays:
    if bounds is UNBOUNDED or bounds is None:
        return {}
    sides = (bounds.lb, bounds.ub) if hasattr(bounds, "lb") else bounds
    if not hasattr(sides, "__len__") or isinstance(sides, Mapping) or len(sides) != 2:
        raise ValueError("bounds must be a Bounds or (lower, upper)")
    lower, upper = (spread(as_floats(side, "bounds"), "a side of bounds", shape, size) for side in sides)
    if where := np.argwhere(~((lower <= upper) & (lower < np.inf) & (upper > -np.inf)))[:5].tolist():
        raise ValueError(f"bounds leave no value for the parameter at {where}")
    return {"lower": lower, "upper": upper}


def _with_fixed(
    box: Arrays, fixed: Any, start: Floats | None, names: Sequence[str], shape: tuple[int, ...]
) -> Arrays:
    """Equal bounds for the `fixed` parameters."""
    lower, upper = box["lower"], box["upper"]
    for key in fixed_keys(fixed):
        j = position(key, names)
        given = (
            fixed[key]
            if isinstance(fixed, Mapping)
            else None
            if start is None
            else np.atleast_1d(start)[..., j]
        )
        if given is None:
            raise ValueError(f"fixed needs a value for {names[j]}, or p0")
        value = spread(as_floats(given, "fixed")[..., None], f"the fixed {names[j]}", shape, 1)
        chosen = np.arange(len(names)) == j
        if (chosen & ~((lower <= value) & (value <= upper) & np.isfinite(value))).any():
            raise ValueError(f"{names[j]} is fixed at a value that is outside its bounds or not finite")
        lower, upper = np.where(chosen, value, lower), np.where(chosen, value, upper)
    return {"lower": lower, "upper": upper}
