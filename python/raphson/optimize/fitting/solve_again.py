"""The second start of a single fit, within what is left of the caller's limits."""

from typing import Any

import numpy as np

from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.data import Data
from raphson.optimize.fitting.parameters import Box, is_compiled
from raphson.optimize.fitting.problem import CurveSpecs, Solution, describe_curve, is_python, solve
from raphson.optimize.fitting.reports import Progress
from raphson.optimize.fitting.second_start import CoreModel, Endings, Forgiving, Series, is_simulation
from raphson.optimize.fitting.settings import Settings


def solve_again(
    found: Solution,
    blind: bool,
    model: Any,
    jac: Any,
    data: Data,
    start: Floats,
    box: Box,
    settings: Settings,
    watch: Progress | None,
) -> Solution:
    """`found`, or a better fit from a second start."""
    x = model.layout.read(data.x, "xdata") if is_compiled(model) else data.columns
    x, first = [column.reshape(-1) for column in x], _ending(found)
    with np.errstate(all="ignore"):
        series = Series.of_one(data, x, blind, settings)
        if series.doubted(first, settings).size == 0 or _what_is_left(settings, found) is None:
            return found
        if is_python(model) and isinstance(data.x, np.ndarray) and data.x.ndim:
            found = found._replace(calls=found.calls + 1)
            if is_simulation(model, data.x, start):
                return found
        if (left := _what_is_left(settings, found)) is None:
            return found
        model = Forgiving(model) if is_python(model) else model
        if is_compiled(model):
            core_model = CoreModel(model._tape(1), False, tuple(x))
        else:
            spec = describe_curve(model, "f", data)
            core_model = CoreModel(CurveSpecs(spec, None), not spec.native, ())
        (start,), (calls,) = series.search(core_model, first, (start, *box), left)
        found = found._replace(calls=found.calls + int(calls))
        if (left := _what_is_left(settings, found)) is None or np.isnan(start).any():
            return found
        other = solve(model, jac, data, start, box, left, watch)
        kept = other if series.prefers(_ending(other), first) else found
    return kept._replace(calls=found.calls + other.calls, iterations=found.iterations + other.iterations)


def _ending(found: Solution) -> Endings:
    simpler = found.code == 0 and bool(found.unidentified)
    return Endings(*(np.array([each]) for each in (found.code, 2 * found.cost, found.iterations, simpler)))


def _what_is_left(settings: Settings, found: Solution) -> Settings | None:
    """The settings with their limits less what was spent, or None if one is used up."""
    spent = {"max_calls": found.calls, "max_evaluations": found.calls, "max_iterations": found.iterations}
    left = {name: settings[name] - count for name, count in spent.items() if name in settings}
    return settings | left if all(count > 0 for count in left.values()) else None
