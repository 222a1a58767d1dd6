"""What the curves of additive models share."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from raphson._core.steps import linear_areas, mean_survival
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson.survival.curves import Interval, StepHazards, Timeline
from raphson.survival.curves.hazards import blocks
from raphson.survival.curves.passages import Extremes
from raphson.survival.curves.timeline import Indices
from raphson.survival.outcome import SurvivalRows


class AdditiveHazards(StepHazards):
    """Centred rows `x`. A model gives `unconstrained`, which is linear in some features, and `errors`."""

    PER_ROW: ClassVar[tuple[str, ...]] = ("strata", "_x")

    def __init__(self, timeline: Timeline, strata: Codes, x: Floats) -> None:
        super().__init__(timeline, strata)
        self._x, self.width = x, x.shape[1] + 1
        self._extremes: list[Extremes] = []  # found when first needed; blocks of rows share them

    @abstractmethod
    def unconstrained(self, times: Floats) -> Floats:
        """The linear estimate of the cumulative hazard, which may be negative."""

    @abstractmethod
    def errors(self, times: Floats, since: Floats | None = None) -> Floats:
        """Its standard errors, or those of what it has gained since a column of earlier times."""

    @abstractmethod
    def linear(self) -> tuple[Floats, Floats]:
        """Each row's features and shift: `unconstrained` is ``coefficients[index] @ features - shift``."""

    @abstractmethod
    def coefficients(self) -> tuple[Floats, Floats]:
        """Those of the features at each index, and just before the next. Between, they are linear."""

    def own_indices(self) -> tuple[Indices, Indices]:
        """The first and the stop of those at which each row's curve moves."""
        return self.first_indices(), self.timeline.bounds[self.strata + 1].astype(np.intp)

    def restricted_means(self, horizon: float) -> Floats:
        return self.areas(np.full(len(self), self.ORIGIN), np.full(len(self), horizon))

    def areas(self, starts: Floats, stops: Floats) -> Floats:
        """The part from one event time to another, and the parts before and after."""
        times, passed, (first, stop) = (
            self.timeline.times,
            self.capped(starts[:, None])[:, 0],
            self.own_indices(),
        )
        starts, (features, shifts) = starts.clip(0), self.linear()
        indices = self.indices(np.column_stack([starts, stops]))
        first, last = np.maximum(indices[:, 0] + 1, first), np.minimum(indices[:, 1], stop - 1)
        inner = np.where(
            (first <= last)[:, None], times.take(np.column_stack([first, last]), mode="clip"), stops[:, None]
        )
        widths, ranges = np.diff(times, append=0).clip(0), np.column_stack([first, last])
        at, before_next = map(np.ascontiguousarray, self.coefficients())
        areas = linear_areas(widths, at, before_next, np.ascontiguousarray(features), shifts + passed, ranges)
        for left, right in (starts, inner[:, 0]), (inner[:, 1], stops):
            early, middle = (
                self.cumulative(np.column_stack([left, left / 2 + right / 2])).clip(-1e300, 1e300).T - passed
            )
            areas += (right - left).clip(0) * mean_survival(early.copy(), 2 * middle - early)
        return areas

    def extremes(self, values: Floats, depth: int, branches: Indices) -> Interval:
        if not self._extremes:
            self._extremes.append(Extremes(self.coefficients()[0]))
        features, shifts = self.linear()
        least, most = (
            part - shifts[:, None] for part in self._extremes[0].of_products(features, depth, branches)
        )
        ends = values[:, :-1], values[:, 1:]
        return np.minimum(np.maximum(least, 0), np.minimum(*ends)), np.maximum(most, np.maximum(*ends))

    def errors_since(self, starts: Floats, times: Floats) -> Floats:
        if self.find_df() is not None:
            raise ValueError(
                "a robust additive fit has no intervals for curves that are given the time survived. Fit "
                "the rows that are still at risk then, with that time as their entry"
            )
        with np.errstate(over="ignore", invalid="ignore"):
            return self.errors(times, starts)

    def values(self, times: Floats) -> Floats:
        return np.maximum(self.unconstrained(times), 0)

    def with_errors(self, times: Floats) -> tuple[Floats, Floats]:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.values(times), self.errors(times)

    def cumulative(self, times: Floats) -> Floats:
        """`unconstrained`, in little more memory than the result."""
        return self.over(times, lambda part, at: [part.unconstrained(at)])[0]

    def expected(self, rows: SurvivalRows) -> Floats:
        """The events that each of its `rows` should have while at risk."""
        return self._own(rows.time) - (0 if rows.entry is None else self._own(rows.entry))

    def _own(self, times: Floats) -> Floats:
        """`unconstrained` at one time for each row."""
        return np.concatenate(
            [self[rows].unconstrained(times[rows, None])[:, 0] for rows in blocks(len(self), self.width)]
        )
