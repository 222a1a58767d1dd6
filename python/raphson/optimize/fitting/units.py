"""A second start, in the data's own units, for a fit whose first came to nothing.

From a start that is many powers of ten out, a peak misses the data and a decay acts as a constant or a line.
No local search gets back from there, but the parameters' units can be read off the model.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._outcome import Outcome
from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.data import Data
from raphson.optimize.fitting.parameters import Box, sides
from raphson.optimize.fitting.problem import Solution, evaluate, solve
from raphson.optimize.fitting.reports import Progress
from raphson.optimize.fitting.settings import Settings

# By outcome, whether another start may cure it.
_CURABLE = (Outcome.STALLED, Outcome.NON_FINITE, Outcome.SADDLE, Outcome.SINGULAR, Outcome.INFINITE_ESTIMATE)
_LOST = np.isin(tuple(Outcome), _CURABLE)
# A second ending replaces the first if its cost is below this share of it.
_CLEARLY_LOWER = 0.999
# A solve this short had a model that is all but linear, and so has one minimum.
_FEW_ITERATIONS = 3

_STEP = 1e-4


class Restart(NamedTuple):
    """Starts, and a box for each that frees only the amplitudes: their signs have to be fitted first."""

    start: Floats
    lower: Floats
    upper: Floats
    calls: int


class Judge(NamedTuple):
    """The rule for a second start, for one series or an array of them. NaN marks a point that is left out."""

    y: NDArray[Any]
    weights: Any
    blind: bool  # whether the first start said nothing of the data's units

    def doubts(self, code: Any, iterations: Any, chi2: Any, settings: Settings) -> Any:
        """Whether a fit is lost or, from a blind start, poor. A limit that the caller set is final."""
        lost = _LOST[code] | ((code == Outcome.MAX_ITERATIONS) & ("max_iterations" not in settings))
        suspect = self.blind & (code == 0) & (iterations > _FEW_ITERATIONS)
        return lost | (suspect & self._is_poor(chi2)) if np.count_nonzero(suspect) else lost

    def prefers(self, code: Any, chi2: Any, first_chi2: Any) -> Any:
        """Whether the second fit is a lower minimum. To replace a chosen start's, it must also be good."""
        lower = (code == 0) & np.logical_not(chi2 >= _CLEARLY_LOWER * first_chi2)
        return lower if self.blind else lower & ~self._is_poor(chi2)

    def _is_poor(self, chi2: Any) -> Any:
        """Whether the curve leaves half the variation of its series."""
        y, weights = self.y, self.weights
        with np.errstate(all="ignore"):
            spread = (y - y.sum(axis=-1, keepdims=True, dtype=float) / y.shape[-1]) * weights
            total = np.einsum("...i,...i", spread, spread)
            if np.count_nonzero(np.isnan(total)):
                used = np.isfinite(y * weights)
                sums = y.sum(axis=-1, keepdims=True, dtype=float, where=used)
                spread = (y - sums / used.sum(axis=-1, keepdims=True)) * weights
                total = np.square(spread).sum(axis=-1, where=used)
            return (chi2 > total / 2) & (total > 0)


def restart(
    model: Any, shape: tuple[int, ...], x: Floats, y: Floats, lower: Floats, upper: Floats
) -> Restart:
    """Parameters near one, in units that bring the data near one. They are NaN if the model gives no clue.

    The model takes predictors of this `shape`. `x` is (fits, predictors, points); the others have a row for
    each fit.
    """
    # Unequal, so that terms of one form can be told apart.
    base = np.clip(np.linspace(0.8, 1.25, lower.shape[1]), lower, upper)
    _, first, which = np.unique(np.hstack([lower, upper]), True, True, axis=0)
    found = [_powers(model, shape, x.shape[1], base[k], lower[k], upper[k]) for k in first]
    powers = np.array([each for each, _ in found])[which.ravel()]
    sizes = np.column_stack([np.fmax.reduce(np.abs(y), -1), np.fmax.reduce(np.abs(x), -1) / 2])
    logs = np.log(np.where(sizes > 0, sizes, 1))
    start = np.clip(base * np.exp((powers * logs[:, None]).sum(axis=-1)), lower, upper)
    free = powers[..., 0] == 1
    calls = sum(calls for _, calls in found)
    return Restart(start, np.where(free, lower, start), np.where(free, upper, start), calls)


def _powers(
    model: Any, shape: tuple[int, ...], predictors: int, base: Floats, lower: Floats, upper: Floats
) -> tuple[Floats, int]:
    """The powers of y's unit and of each predictor's in each parameter; and the calls of the model.

    By Euler's theorem, those of y's solve sum(power p df/dp) = f, and a predictor's solve
    sum(power p df/dp) = -x df/dx.
    """
    x = np.random.default_rng(0).uniform(0.1, 2, shape).reshape(predictors, -1)
    step = np.where(base * (1 + _STEP) > upper, -_STEP, _STEP)
    points = [(x, base)]
    points += [(x, np.clip(base * (1 + row), lower, upper)) for row in np.diag(step)]
    points += [(x * (1 + _STEP * row[:, None]), base) for row in np.eye(predictors)]
    curves = []
    try:
        for at, params in points:
            curves.append(evaluate(model, at.reshape(shape), params).ravel())
        table = np.column_stack(curves)
    except Exception:  # the model never promised to take other predictors
        return np.full((base.size, 1 + predictors), np.nan), min(len(curves) + 1, len(points))
    slopes = (table[:, 1:] - table[:, :1]) / np.append(step, [_STEP] * predictors)
    finite = np.isfinite(slopes).all(axis=1)
    wanted = np.column_stack([table[finite, 0], -slopes[finite, base.size :]])
    powers = np.linalg.lstsq(slopes[finite, : base.size], wanted, rcond=1e-7)[0]
    powers = np.where(np.abs(powers - powers.round()) < 0.1, powers.round(), powers)
    return (powers if powers.any() else powers * np.nan), len(points)


def solve_again(
    found: Solution,
    blind: bool,
    model: Any,
    jac: Any,
    data: Data,
    box: Box,
    settings: Settings,
    watch: Progress | None,
) -> Solution:
    """`found`, or a better fit from a second start."""
    given = data.point_weights
    weights = 1.0 if given is None else np.where(given > 0, given, np.nan)
    judge = Judge(data.y, weights, blind)
    if not judge.doubts(found.code, found.iterations, 2 * found.cost, settings):
        return found
    x, size = data.x, found.params.size
    if not isinstance(x, np.ndarray) or x.shape[x.ndim - len(data.shape) :] != data.shape:
        return found
    rows = x.reshape(1, -1, data.y.size)
    if _what_is_left(settings, found._replace(calls=found.calls + 1 + size + rows.shape[1])) is None:
        return found
    lower, upper = sides(box, size)
    with np.errstate(all="ignore"):
        again = restart(model, x.shape, rows, (data.y + 0 * weights)[None], lower[None], upper[None])
    found, start = found._replace(calls=found.calls + again.calls), again.start[0]
    for limits, seen in ((again.lower[0], again.upper[0]), None), (box, watch):
        left = _what_is_left(settings, found)
        if left is None or not np.isfinite(start).all():
            return found
        other = solve(model, jac, data, start, limits, left, seen)
        start = other.params
        found = found._replace(
            calls=found.calls + other.calls, iterations=found.iterations + other.iterations
        )
    if not judge.prefers(other.code, 2 * other.cost, 2 * found.cost):
        return found
    return other._replace(calls=found.calls, iterations=found.iterations)


def _what_is_left(settings: Settings, found: Solution) -> Settings | None:
    """The settings with their limits less what was spent, or None if one is used up."""
    spent = {"max_calls": found.calls, "max_evaluations": found.calls, "max_iterations": found.iterations}
    left = {name: settings[name] - count for name, count in spent.items() if name in settings}
    return settings | left if all(count > 0 for count in left.values()) else None
