"""The curves of rows that have survived to some time: ``S(t) / S(start)``, which is 1 until then."""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np

from raphson._core.steps import FLAT
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._plots.curves import Curve
from raphson.survival.curves.hazards import Hazards, Interval, to_levels
from raphson.survival.curves.steps import StepHazards
from raphson.survival.curves.timeline import Indices

B = TypeVar("B", bound=Hazards)

_STEP = 1e-5  # central differences with this step are good to ten digits


def conditional(hazards: Hazards, starts: Floats | None) -> Hazards:
    """The hazards of the same rows after each one's start; or with None, from the very beginning."""
    starts = np.full(len(hazards), hazards.ORIGIN) if starts is None else starts
    if isinstance(hazards, StepHazards):
        return ConditionalSteps(hazards.continued(), starts)
    return ConditionalSmooth(hazards, starts)


class Conditional(Hazards, Generic[B]):
    """What is left of the `whole` hazards. A horizon may differ from row to row."""

    PER_ROW = ("strata", "_whole", "_starts", "_passed")

    def __init__(self, whole: B, starts: Floats) -> None:
        self._whole, self._starts, self._passed = whole, starts[:, None], whole.capped(starts[:, None])
        self.strata, self.width = whole.strata, 2 * whole.width

    def values(self, times: Floats) -> Floats:
        with np.errstate(invalid="ignore"):
            found = np.maximum(self._whole.values(times) - self._passed, 0)
        return np.where(times <= self._starts, 0, found)

    def with_errors(self, times: Floats) -> tuple[Floats, Floats]:
        values = self.values(times)
        errors = self._whole.errors_since(self._starts, np.maximum(times, self._starts))
        return values, np.where(times <= self._starts, 0, np.where(np.isnan(values), np.nan, errors))

    def default_scale(self) -> str:
        return self._whole.default_scale()

    def half_widths(self, level: float) -> Callable[[Codes], Floats | float]:
        return self._whole.half_widths(level)

    def spans(self, horizon: Floats | float) -> Floats:
        return np.asarray(np.maximum(horizon - np.maximum(self._starts[:, 0], 0), 0))

    def restricted_means(self, horizon: Floats | float) -> Floats:
        areas = self._whole.areas(*self._limits(horizon))
        return np.where(np.isnan(self._passed[:, 0]), np.nan, areas.clip(0, self.spans(horizon)))

    def restricted_mean_errors(self, horizon: Floats | float) -> Floats:
        return np.where(np.isnan(self._passed[:, 0]), np.nan, self._whole.area_errors(*self._limits(horizon)))

    def empty_strata(self) -> Codes:
        return self._whole.empty_strata()

    def _limits(self, horizon: Floats | float) -> tuple[Floats, Floats]:
        return self._starts[:, 0], np.maximum(horizon, np.maximum(self._starts[:, 0], 0))


class ConditionalSmooth(Conditional[Hazards]):
    """Of hazards without jumps."""

    def quantiles(self, probabilities: Floats) -> Floats:
        levels = to_levels(probabilities)
        (found,) = self.table(lambda part: [part._whole.waits(part._starts, levels)], 1, len(levels))
        return self._starts + found

    def quantile_interval(self, probabilities: Floats, level: float, scale: str | None) -> Interval:
        """Wald's, for the logarithm of the time that is left."""
        self.band(level, scale)
        levels, widths = to_levels(probabilities), self.half_widths(level)

        def find(part: ConditionalSmooth) -> Interval:
            starts, whole = part._starts, part._whole
            waits = whole.waits(starts, levels)
            finite = (waits > 0) & (waits < np.inf)
            times = starts + np.where(finite, waits, 1)
            slopes = (whole.values(times * (1 + _STEP)) - whole.values(times * (1 - _STEP))) / (2 * _STEP)
            half = np.where(
                finite, widths(part.strata) * part.with_errors(times)[1] * times / slopes / waits, 0
            )
            return starts + waits * np.exp(-half), starts + waits * np.exp(half)

        with np.errstate(all="ignore"):
            lower, upper = self.table(find, 2, len(levels), self.width)
        return lower, upper

    def curves(self, level: float | None, scale: str | None) -> list[Curve]:
        ends = [curve.times[-1] for curve in self._whole.curves(None, None)]
        return self.smooth_curves(max([*ends, 2 * self._starts.max(initial=0)]), level, scale)


class ConditionalSteps(Conditional[StepHazards], StepHazards):
    """Of hazards that jump. An event at the start itself has been survived."""

    def __init__(self, whole: StepHazards, starts: Floats) -> None:
        Conditional.__init__(self, whole, starts)
        self.timeline = whole.timeline

    def ends(self) -> Floats:
        return self._whole.ends()

    def is_crowded(self) -> bool:
        return self._whole.is_crowded()

    def first_indices(self) -> Indices:
        return np.maximum(self.indices(self._starts)[:, 0] + 1, self._whole.first_indices())

    def extremes(self, values: Floats, depth: int, branches: Indices) -> Interval:
        least, most = self._whole.extremes(values + self._passed, depth, branches)
        return np.maximum(least - self._passed, 0), np.maximum(most - self._passed, 0)

    def quantiles(self, probabilities: Floats) -> Floats:
        def find(part: ConditionalSteps) -> list[Floats]:
            levels = part._passed + to_levels(np.add.outer([-FLAT, FLAT], probabilities).clip(0, 1))[:, None]
            return [part._whole.reaching(levels[0], levels[1], part._starts)]

        return np.where(probabilities == 0, self._beginnings(), self.table(find, 1, len(probabilities), 8)[0])

    def quantile_interval(self, probabilities: Floats, level: float, scale: str | None) -> Interval:
        lower, upper = StepHazards.quantile_interval(self, probabilities, level, scale)
        return np.maximum(lower, self._beginnings()), np.maximum(upper, self._beginnings())

    def _beginnings(self) -> Floats:
        return np.where(self._starts > -np.inf, self._starts, 0)
