"""A curve fit from the best point that differential evolution finds within the bounds."""

from typing import Any

import numpy as np

from raphson._core.fitting import whiten
from raphson.optimize.callbacks import Floats
from raphson.optimize.evolution import Goal, Polished, Population, latin_hypercube, spread_over
from raphson.optimize.fitting.data import Data
from raphson.optimize.fitting.parameters import Box, is_compiled
from raphson.optimize.fitting.problem import Solution, describe_on_copy, is_python, solve
from raphson.optimize.fitting.reports import Progress
from raphson.optimize.fitting.second_start import Forgiving, Series, is_simulation
from raphson.optimize.fitting.settings import Settings

METHOD = "differential_evolution"
_MEMBERS, _GENERATIONS = 15, 1000  # the first is for each free parameter
# A search that the caller did not ask for computes at most this many of the model's values.
_MOST_VALUES = 10**8
_FEWEST_GENERATIONS = 10


def is_finite(box: Box) -> bool:
    return box[0] is not None and bool(np.isfinite(box[1] - box[0]).all())


def curve_goal(model: Any, data: Data, size: int, settings: Settings, threads: int = 1) -> Goal:
    """Its value is the chi-square, or twice the cost under another loss."""
    y = data.y if data.root is None else whiten(data.root, data.y)
    functions: tuple[object, ...]
    if native := is_compiled(model) and data.root is None:
        functions = tuple(model._residuals(data.x, y.size, size) for _ in range(threads))
    else:
        spec = describe_on_copy(model, "f", data)
        functions, native = (spec,), spec.native
    return Goal(functions, native, None, y.size, y, data.weights, data.root, settings)


def solve_globally(
    model: Any,
    jac: Any,
    data: Data,
    start: Floats,
    box: Box,
    settings: Settings,
    watch: Progress | None,
    generations: int = _GENERATIONS,
) -> Solution:
    """The seed is fixed, so a fit can be repeated. `start` is one of the members."""
    if box[0] is None or not is_finite(box):
        raise ValueError(f"method={METHOD!r} needs finite bounds for every parameter that is not fixed")
    random, total = np.random.default_rng(0), _size(box)
    members = spread_over(latin_hypercube(total, start.size, random), *box)
    members[0] = start
    if "max_calls" in settings:
        generations = min(generations, settings["max_calls"] // total)

    def polish(point: Floats, value: float) -> Polished:
        found = solve(model, jac, data, point, box, settings, watch)
        population.evaluations += found.calls
        return Polished(found.params, 2 * found.cost, found)

    with np.errstate(all="ignore"):
        population = Population(curve_goal(model, data, start.size, settings), members, box, random)
        population.evolve(generations, {})
        best: Solution = population.finish(polish).found
    return best._replace(calls=population.evaluations)


def search_if_poor(
    found: Solution, model: Any, jac: Any, data: Data, box: Box, settings: Settings, watch: Progress | None
) -> Solution:
    """For a fit with no start of the caller's: `found`, or a better one if it misses more than the noise."""
    if not is_finite(box) or any(name.startswith("max_") for name in settings):
        return found
    generations = min(_MOST_VALUES // (_size(box) * data.y.size), _GENERATIONS)
    with np.errstate(all="ignore"):
        series = Series.of_one(data, data.columns, True, settings)
        if generations < _FEWEST_GENERATIONS or (not found.code and 2 * found.cost <= series._scatter()[0]):
            return found
        if is_python(model):
            if isinstance(data.x, np.ndarray) and data.x.ndim and is_simulation(model, data.x, found.params):
                return found
            model = Forgiving(model)
    other = solve_globally(model, jac, data, found.params, box, settings, watch, generations)
    better = not other.code and (found.code or other.cost < (1 - 1e-6) * found.cost)
    return (other if better and not other.cost > found.cost else found)._replace(
        calls=found.calls + other.calls
    )


def _size(box: Box) -> int:
    return _MEMBERS * max(int(np.count_nonzero(box[0] != box[1])), 1)
