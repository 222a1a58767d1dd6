"""Averages of the curves of a frailty model with Cox's baseline.

With the frailties integrated out, the information on the logs of the baseline's jumps is ``D - B'WB``. D has
the events at each time, B[c, k] is the part of cluster c's cumulative hazard that jump k makes, and W has the
frailties' posterior variances. Products with it are running sums, so conjugate gradients solve with it.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.standardize import Average
from raphson.survival.curves.baseline import Baseline
from raphson.survival.curves.jackknife import Exposure, Influences
from raphson.survival.frailties.steps import BreslowHazards
from raphson.survival.outcome import SurvivalRows
from raphson.survival.standardized import Averager
from raphson.survival.standardized.proportional import gradient, later_sums

_TOLERANCE = 1e-20  # of the squared residual, relatively
_MOST_STEPS = 1000


class JumpInformation:
    """That of a fit's `rows`, whose `risks` are relative to the baseline at a frailty of one."""

    def __init__(
        self, baseline: Baseline, rows: SurvivalRows, risks: Floats, frailties: Floats, theta: float
    ) -> None:
        line = baseline.timeline
        self._rows = exposure = Exposure(line, rows)
        self.hazards = np.exp(baseline.log_hazards)
        self.jumps = self.hazards - line.previous(self.hazards, 0)
        self._risks = np.where(exposure.weights > 0, exposure.unit * exposure.weights * risks, 0)
        self._events = exposure.unit * exposure.of_events(exposure.weights)
        self._spans = Influences(exposure, np.zeros(len(rows)), -self._risks[:, None], self.jumps[:, None])
        self._variances = theta * frailties / (1 + theta * self._by_cluster(np.ones(exposure.size)))

    def solve(self, target: Floats) -> Floats:
        """The inverse of the information times `target`, or NaN."""
        found, residual = np.zeros(len(target)), target.copy()
        direction = residual / self._events
        size = first = residual @ direction
        for _ in range(_MOST_STEPS):
            if not size > _TOLERANCE * first:
                return found
            product = self._times(direction)
            step = size / (direction @ product)
            found += step * direction
            residual -= step * product
            size, last = residual @ (residual / self._events), size
            direction = residual / self._events + size / last * direction
        return found * np.nan

    def _by_cluster(self, values: Floats) -> Floats:
        return self._rows.by_cluster(self._spans.totals(values))

    def _times(self, values: Floats) -> Floats:
        pulls = (self._variances * self._by_cluster(values))[self._rows.clusters]
        return self._events * values - self.jumps * self._rows.of_all(self._risks * pulls)


def averager(
    hazards_of: Callable[[NDArray[Any], Codes, Floats], BreslowHazards],
    baseline: Baseline,
    information: JumpInformation,
    cov: Floats,
) -> Averager:
    """The `baseline` has its means. At fixed parameters it is uncorrelated with their estimates."""

    def average(
        x: NDArray[Any], strata: Codes, offsets: Floats, shares: Floats, times: Floats, area: bool
    ) -> Average:
        hazards = hazards_of(x, strata, offsets)
        with np.errstate(divide="ignore", invalid="ignore"):
            found = gradient(hazards, shares, times, area, hazards._slopes)
        in_parameters = found.through(baseline, np.vstack([found.coef, found.other]))
        in_jumps = information.jumps[:, None] * later_sums(
            baseline.timeline, found.baseline / information.hazards[:, None]
        )
        solved = np.column_stack([information.solve(column) for column in in_jumps.T])
        return Average(
            found.values, None, np.vstack([in_parameters, in_jumps]), np.vstack([cov @ in_parameters, solved])
        )

    return average
