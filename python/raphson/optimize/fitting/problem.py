"""A curve's model and data, as the core solves them."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from raphson._core import fitting as core
from raphson.optimize.callbacks import Floats, PythonSpec, Spec, as_floats, as_output, describe
from raphson.optimize.fitting.data import Data
from raphson.optimize.fitting.parameters import Box, is_compiled
from raphson.optimize.fitting.reports import Progress
from raphson.optimize.fitting.settings import CALLBACK_DEFAULTS, Settings

CURVE = "void (int, double *, int, double *, double *, void *)"


class Solution(NamedTuple):
    """What the core found. `inverse` is the covariance before it is scaled by the residual variance."""

    code: int
    params: Floats
    cost: float
    inverse: Floats
    rank: int
    unidentified: tuple[int, ...]
    iterations: int
    calls: int
    verified: bool = True
    noise: float = 0.0
    tied: tuple[int, ...] = ()
    true_x: Floats | None = None  # the estimates of predictors that have errors


class CurveSpecs(NamedTuple):
    """A model and its Jacobian, as a batch takes them."""

    model: Spec
    jac: Spec | None


def solve(
    model: Any,
    jac: Any,
    data: Data,
    start: Floats,
    box: Box,
    settings: Settings,
    watch: Progress | None = None,
) -> Solution:
    """Fit `model`, by differences if `jac` is None."""
    y, root = data.y, data.root
    if root is not None:
        y = core.whiten(root, y)
    lower, upper = box
    if jac is None and root is None and is_compiled(model):
        compiled = model._residuals(data.x, y.size, start.size)
        return Solution(
            **core.fit_curve(compiled, None, y, data.weights, None, start, lower, upper, settings, watch)
        )
    if is_compiled(model):
        model._check_size(start.size)
        jac = model.jacobian if jac is None else jac
    # The predictors are shared between calls, which saves copying them for the many models that only read.
    table = type(data.x) is not np.ndarray and hasattr(data.x, "iloc")
    shared = data._replace(x=data.x.copy()) if table else data
    value = describe_curve(model, "f", shared)
    derivative = None if jac is None else describe_curve(jac, "jac", shared)
    arguments = (
        value,
        derivative,
        y,
        data.weights,
        root,
        start,
        lower,
        upper,
        CALLBACK_DEFAULTS | settings,
        watch,
    )
    if value.native and (derivative is None or derivative.native):
        return Solution(**core.fit_curve(*arguments))
    try:
        with np.errstate(all="ignore"):
            found = core.fit_curve(*arguments)
        if not table or shared.x.equals(data.x):
            return Solution(**found)
    except Exception as error:
        edits = not shared.x.equals(data.x) if table else "readonly" in str(error).replace("-", "")
        if not edits or isinstance(model, OnCopy) or not (table or isinstance(data.x, np.ndarray)):
            raise
    return solve(OnCopy(model), jac and OnCopy(jac), data, start, box, settings, watch)


def evaluate(model: Any, x: Any, params: Floats) -> Floats:
    """The model's values, which for a constant have the shape of `x`."""
    spec = describe(model, "f", (), CURVE)
    if spec.native:
        points = as_floats(x, "xdata")
        rows = points.shape[-1] if points.ndim else 1
        spec.predictors = points
        return core.evaluate_curve(spec, rows, np.array(params)).reshape(points.shape[-1:])
    result = as_floats(
        model(x.copy() if isinstance(x, np.ndarray) or hasattr(x, "iloc") else x, *params), "the result of f"
    )
    return np.full(x.shape[-1:], result) if result.ndim == 0 and isinstance(x, np.ndarray) else result.copy()


def is_python(function: Any) -> bool:
    return callable(function) and not is_compiled(function) and not describe(function, "f", (), CURVE).native


def describe_curve(function: Any, name: str, data: Data) -> Spec:
    spec = describe(function, name, (), CURVE)
    if spec.native:
        if not isinstance(data.x, np.ndarray) or data.x.shape[-1:] != data.shape:
            raise ValueError(f"the native {name} needs xdata of shape (points,) or (predictors, points)")
        spec.predictors = np.ascontiguousarray(data.x)
        return spec
    return PythonSpec(function, (data.x,), name, partial(as_values, data.shape))


def describe_on_copy(function: Any, name: str, data: Data) -> Spec:
    """A Python function gets a copy of the predictors, which it may edit."""
    spec = describe_curve(function, name, data)
    if not spec.native and (isinstance(data.x, np.ndarray) or hasattr(data.x, "iloc")):
        spec.function = OnCopy(function)
    return spec


def as_values(shape: tuple[int, ...], result: Any, name: str, flat: tuple[int, ...]) -> Floats:
    if len(flat) == 1 and np.ndim(result) == 0:
        return np.full(flat, as_floats(result, f"the result of {name}"))
    if np.shape(result) == flat:
        return as_output(result, name, flat)
    return as_output(result, name, shape + flat[1:]).reshape(flat)


class OnCopy:
    """A function that gets its own copy of the predictors."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __call__(self, x: Any, *params: float) -> Any:
        return self._function(x.copy(), *params)
