"""A second start, in the data's own units, for a fit that leaves parameters undetermined.

From a start that is many powers of ten out, a model can act as a simpler one, as a decay does as a line. The
best such curve is flat in every nearby direction, so no local test tells it from a redundant model's minimum.
"""

from typing import Any

import numpy as np

from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.data import Data
from raphson.optimize.fitting.parameters import Box
from raphson.optimize.fitting.problem import Solution, evaluate, solve
from raphson.optimize.fitting.settings import Progress, Settings

_STEP = 1e-4


def is_vague(found: Solution, points: int) -> bool:
    """Whether two parameters have standard errors of a hundred times their size, as along a valley."""
    variance = 2 * found.cost / points
    pairs = zip(found.inverse.diagonal().tolist(), found.params.tolist(), strict=True)
    return sum(spread * variance > 1e4 * value * value for spread, value in pairs) > 1


def solve_again(
    found: Solution,
    guessed: bool,
    model: Any,
    jac: Any,
    data: Data,
    box: Box,
    settings: Settings,
    watch: Progress | None,
) -> Solution:
    """`found`, or a lower ending. Unless the first start was `guessed`, that must also determine more."""
    with np.errstate(all="ignore"):
        start, calls = _start_in_units(model, data, box, found.params.size)
    found = found._replace(calls=found.calls + calls)
    if start is None:
        return found
    if "max_calls" in settings:
        settings = settings | {"max_calls": max(settings["max_calls"] - found.calls, 1)}
    other = solve(model, jac, data, start, box, settings, watch)
    weighted = data.y if data.weights is None else data.y * data.weights
    exact = data.whitening is None and found.cost <= 1e-24 * float(weighted @ weighted)
    better = other.cost < 0.999 * found.cost and not exact and (guessed or other.rank > found.rank)
    return (other if better else found)._replace(
        calls=found.calls + other.calls, iterations=found.iterations + other.iterations
    )


def _start_in_units(model: Any, data: Data, box: Box, size: int) -> tuple[Floats | None, int]:
    """Ones in units that bring the data near one, or None; and the number of calls of the model.

    By Euler's theorem, the powers of y's unit in the parameters solve sum(power p df/dp) = f, and those of a
    predictor's solve sum(power p df/dp) = -x df/dx.
    """
    lower, upper = (-np.inf, np.inf) if box[0] is None else box
    x, units = data.x, [np.abs(data.y).max()]
    stretches = []
    if isinstance(x, np.ndarray) and x.dtype == float and x.shape[-1:] == data.shape and x.ndim <= 2:
        sizes = np.abs(x).mean(axis=-1, keepdims=True)
        sizes[sizes == 0] = 1
        x = x / sizes
        units += sizes.ravel().tolist()
        stretches = [1 + _STEP * row.reshape(sizes.shape) for row in np.eye(sizes.size)]
    # Unequal, so that terms of one form can be told apart.
    base = np.clip(np.linspace(0.8, 1.25, size), lower, upper)
    points = [(x, base)]
    points += [(x, np.clip(base * (1 + _STEP * row), lower, upper)) for row in np.eye(size)]
    points += [(x * stretch, base) for stretch in stretches]
    curves = []
    try:
        for point in points:
            curves.append(np.resize(evaluate(model, *point), data.y.size))
    except Exception:  # the model never promised to take other predictors
        return None, len(curves) + 1
    table = np.column_stack(curves)
    table = table[np.isfinite(table).all(axis=1)]
    slopes = (table[:, 1:] - table[:, :1]) / _STEP
    wanted = np.column_stack([table[:, 0], -slopes[:, size:]])
    powers = np.linalg.lstsq(slopes[:, :size], wanted, rcond=1e-7)[0]
    powers = np.where(np.abs(powers - powers.round()) < 0.1, powers.round(), powers)
    factors = np.exp(powers @ np.log(units))
    start = np.clip(base * factors, lower, upper)
    return (start if np.isfinite(start).all() and powers.any() else None), len(curves)
