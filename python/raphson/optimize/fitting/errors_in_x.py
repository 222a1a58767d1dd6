"""Orthogonal distance regression. Each point's errors in x are parameters of its own, in units of xsigma."""

from collections.abc import Callable
from typing import Any

import numpy as np

from raphson._outcome import Outcome
from raphson.optimize.callbacks import Floats, PythonSpec, as_output
from raphson.optimize.fitting.blocks import Blocks
from raphson.optimize.fitting.data import Data
from raphson.optimize.fitting.parameters import Box, is_compiled, sides
from raphson.optimize.fitting.problem import Solution, as_values, evaluate, is_python
from raphson.optimize.fitting.reports import Progress
from raphson.optimize.fitting.settings import Settings, loss_name

# The steps shrink only linearly, so the last digits are dear; and an error's own size is far above them.
_DEFAULTS: Settings = {"tolerance": 1e-6}


def check_x_errors(model: Any, jac: Any, data: Data, start: Floats, settings: Settings) -> None:
    if callable(jac) or loss_name(settings) != "linear" or data.root is not None or data.is_complex:
        raise ValueError(
            "xsigma cannot be used with jac, a loss, complex ydata or a covariance matrix as sigma"
        )
    if is_compiled(model) or data.y.size < 2:
        return
    first = np.arange(data.y.size) < data.y.size // 2
    with np.errstate(all="ignore"):
        moved = data.x + 0.01 * data.xsigma * first.reshape(data.shape)
        change = np.abs(evaluate(model, moved, start) - evaluate(model, data.x, start)).ravel()
    if change.size == first.size and change[~first].max() > 1e-3 * change[first].max():
        raise ValueError(
            "xsigma needs a model whose value at a point depends on that point's x alone; "
            "work out summaries such as x.mean() or x[0] beforehand"
        )


def solve_with_x_errors(
    model: Any, data: Data, start: Floats, box: Box, settings: Settings, watch: Progress | None = None
) -> Solution:
    """A point's rows are its curve's value and then its errors, which are compared with zero."""
    size, points, x = start.size, data.y.size, data.x
    spreads: Any = data.xsigma.reshape(-1, points)
    columns, places = x.reshape(-1, points), slice(None)
    if is_compiled(model):
        model._check_size(size)
        places = model.layout.rows_read(x, points)
        parts = {
            "model": model._tape(1, in_data=True),
            "inputs": tuple(columns[places]),
            "spreads": spreads[places],
        }
    else:
        parts = {"model": PythonSpec(_rows_of(model, data, size), (), "f", as_output)}
    count = len(spreads[places])
    y, weights = np.zeros((points, 1 + count)), np.ones((points, 1 + count))
    y[:, 0], weights[:, 0] = data.y, 1 if data.weights is None else data.weights
    problem = Blocks(size, count, points, 1 + count, y, weights, **parts, by_group=False)
    errors = np.zeros(count * points)

    def solve(limits: Any) -> Solution:
        whole: Any = (
            box if limits is None else tuple(map(np.concatenate, zip(sides(box, size), limits, strict=True)))
        )
        return problem.solve(np.concatenate([start, errors]), whole, _DEFAULTS | settings, watch)[0]

    with np.errstate(all="ignore"):
        found = solve(None if box[0] is None else (errors - np.inf, errors + np.inf))
        if found.code == Outcome.STALLED and count == len(columns) == 1:
            # A point at the edge of the model's domain, as a dose of zero is, may move only inwards.
            beside = (evaluate(model, x + sign * 1e-6 * data.xsigma, start).ravel() for sign in (-1, 1))
            below, above = map(np.isfinite, beside)
            if not (below & above).all():
                found = solve((np.where(below, -np.inf, 0), np.where(above, np.inf, 0)))
    true_x = columns.copy()
    true_x[places] += spreads[places] * found.params[size:].reshape(count, points)
    return found._replace(
        params=found.params[:size].copy(),
        rank=max(found.rank - errors.size, 0),
        unidentified=tuple(j for j in found.unidentified if j < size),
        true_x=true_x.reshape(x.shape),
    )


def _rows_of(model: Any, data: Data, size: int) -> Callable[[Floats], Floats]:
    curve = model if is_python(model) else lambda x, *params: evaluate(model, x, np.array(params))
    x, spread, points = data.x, data.xsigma, data.y.shape
    rows = np.empty((*points, 1 + x.size // data.y.size))
    flat, values, errors = rows.reshape(-1), rows[:, 0], rows[:, 1:].T

    def evaluate_rows(params: Floats) -> Floats:
        own = params[size:].reshape(x.shape)
        result = curve(x + spread * own, *[params[j] for j in range(size)])
        plain = type(result) is np.ndarray and result.shape == points and result.dtype.char == "d"
        values[:] = result if plain else as_values(data.shape, result, "f", points)
        errors[:] = own.reshape(errors.shape)
        return flat

    return evaluate_rows
