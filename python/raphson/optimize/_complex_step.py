"""Gradients by the complex step, for `jac="cs"`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from raphson.optimize._callbacks import Floats


def complex_step(fun: Callable[..., Any], x: Floats, *args: Any) -> Floats:
    """The gradient of an analytic function. Nothing is subtracted, so the step can be far below rounding."""
    gradient = np.empty(x.size)
    for j, step in enumerate(1e-20 * np.maximum(np.abs(x), 1e-80)):
        point = x.astype(np.complex128)
        point[j] += 1j * step
        value = np.asarray(fun(point, *args))
        if value.dtype.kind != "c" and np.isfinite(value).all():
            raise ValueError("jac='cs' needs a fun that returns a complex value for complex parameters")
        gradient[j] = value.imag.item() / step
    return gradient
