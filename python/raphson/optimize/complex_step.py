"""Derivatives by complex steps, for `jac="cs"`. Nothing is subtracted, so the steps can be tiny."""

from collections.abc import Callable
from typing import Any

import numpy as np

from raphson.optimize.callbacks import Floats


def complex_step(function: Callable[..., Any], x: Floats) -> Floats:
    """The derivatives of `function(x)`, along a last axis with an entry for each parameter."""
    columns = []
    for j, value in enumerate(x):
        step = 1e-30 * max(abs(value), 1e-70)
        point = x.astype(complex)
        point[j] += 1j * step
        values = np.atleast_1d(function(point))
        if values.dtype.kind != "c" and np.isfinite(values).all():
            raise ValueError("jac='cs' needs a function that returns a complex value for complex parameters")
        columns.append(values.imag / step)
    return np.stack(columns, axis=-1)


def for_objective(fun: Callable[..., Any], x: Floats, *args: Any) -> Floats:
    return complex_step(lambda point: fun(point, *args), x).ravel()


def for_residuals(fun: Callable[..., Any], x: Floats, /, *args: Any, **kwargs: Any) -> Floats:
    return complex_step(lambda point: fun(point, *args, **kwargs), x)


def for_curve(f: Callable[..., Any], shape: tuple[int, ...], x: Any, *params: float) -> Floats:
    return complex_step(lambda point: np.broadcast_to(f(x, *point), shape), np.array(params))
