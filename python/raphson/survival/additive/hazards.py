"""What the curves of additive models share."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson.survival.curves import StepHazards, Timeline
from raphson.survival.curves.hazards import blocks
from raphson.survival.outcome import SurvivalRows


class AdditiveHazards(StepHazards):
    """Centred rows `x`. A model gives `unconstrained` and `errors`."""

    PER_ROW: ClassVar[tuple[str, ...]] = ("strata", "_x")

    def __init__(self, timeline: Timeline, strata: Codes, x: Floats) -> None:
        super().__init__(timeline, strata)
        self._x, self.width = x, x.shape[1] + 1

    @abstractmethod
    def unconstrained(self, times: Floats) -> Floats:
        """The linear estimate of the cumulative hazard, which may be negative."""

    @abstractmethod
    def errors(self, times: Floats) -> Floats:
        """Its standard errors."""

    def values(self, times: Floats) -> Floats:
        return np.maximum(self.unconstrained(times), 0)

    def with_errors(self, times: Floats) -> tuple[Floats, Floats]:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.values(times), self.errors(times)

    def cumulative(self, times: Floats) -> Floats:
        """`unconstrained`, in little more memory than the result."""
        return self.table(lambda part: [part.unconstrained(times)], 1, len(times))[0]

    def expected(self, rows: SurvivalRows) -> Floats:
        """The events that each of its `rows` should have while at risk."""
        return self._own(rows.time) - (0 if rows.entry is None else self._own(rows.entry))

    def _own(self, times: Floats) -> Floats:
        """`unconstrained` at one time for each row."""
        return np.concatenate(
            [self[rows].unconstrained(times[rows, None])[:, 0] for rows in blocks(len(self), self.width)]
        )
