"""Aalen's cumulative regression functions, and the curves that they give."""

from collections.abc import Callable
from copy import copy
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import critical_value
from raphson._core.special import normal_sf
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._state import FINITE, Array
from raphson.optimize.roots import root_scalar
from raphson.survival.additive.aalen_errors import Jumps, Paired, Table, quadratic_forms, single
from raphson.survival.additive.aalen_gaps import Gap, row_ranges, with_intercept
from raphson.survival.additive.hazards import AdditiveHazards
from raphson.survival.curves import Timeline
from raphson.survival.curves.jackknife import Exposure
from raphson.survival.curves.pooling import LEAST_EVENTS, interpolate, pool_ends
from raphson.survival.curves.timeline import Indices
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.follow_up import latest_ties


class Functions(NamedTuple):
    """The estimates at each time. The intercept comes first, and a column that is left out does not jump."""

    times: Annotated[Floats, Array("times", within=FINITE)]
    end: float  # of the time that they describe
    cumulative: Annotated[Floats, Array("times", "parameters")]
    errors: Annotated[Floats, Array("times", "parameters")]
    centre: Annotated[Floats, Array("columns")]
    central: Annotated[Floats, Array("times")]  # the cumulative hazard at the centre
    covariance: Jumps | Table
    gaps: tuple[Gap, ...]

    def timeline(self) -> Timeline:
        """That of the times."""
        return single(self.times, self.end)

    def centred(self) -> Floats:
        """The functions of the centred columns."""
        return np.column_stack([self.central, self.cumulative[:, 1:]])

    def used_events(self, rows: SurvivalRows) -> SurvivalRows:
        """The same rows, without the events at times that have no estimates."""
        used, first, last = copy(rows), self.times[0], latest_ties(self.times[-1:])
        used.event = rows.event & (latest_ties(rows.time) >= first) & (rows.time <= last)
        return used

    def with_covariance(self, table: Table) -> "Functions":
        """The same estimates with other errors."""
        variances = table.variances(to_columns(self.centre), np.arange(len(self.times)))
        return self._replace(errors=np.sqrt(np.maximum(variances.T, 0)), covariance=table)

    def pooled(self, rows: SurvivalRows) -> "Functions":
        """Nearly the same functions, in a form that gives none of the `rows` away.

        An event's jump is its row times the inverse of X'WX, so here even the estimates must be pooled.
        """
        line, indices = self.timeline(), np.arange(len(self.times))
        exposure = Exposure(line, rows)
        events = exposure.of_events(np.ones(len(rows.time)))
        # Pools end where curves do, if they can. Fewer events than columns would show in a covariance's rank.
        bounds = np.unique([0, len(indices), *(edge for gap in self.gaps for edge in gap[:2])]).astype(
            np.int32
        )
        stages = Timeline(self.times, bounds, np.zeros(len(bounds) - 1))
        ends = pool_ends(stages, events, indices, max(LEAST_EVENTS, len(self.centre) + 2))
        knots = np.append(ends[:-1], indices[-1])
        path = np.cumsum(exposure.of_events(exposure.weights) / exposure.of_all(exposure.weights))
        sums = interpolate(
            line, knots, np.column_stack([self.central, self.cumulative])[knots], path, indices
        )
        table = Table(knots, self.covariance.matrices(knots), variance_path(exposure))
        gaps = tuple(gap.private() for gap in self.gaps)
        return self._replace(central=sums[:, 0], cumulative=sums[:, 1:], gaps=gaps).with_covariance(table)


def to_columns(centre: Floats) -> Floats:
    """The matrix that takes functions of centred columns to those of the caller's."""
    change = np.eye(len(centre) + 1)
    change[0, 1:] = -centre
    return change


def variance_path(exposure: Exposure) -> Floats:
    """The variance of Nelson and Aalen's estimate, with which the others grow."""
    return np.cumsum(exposure.of_events(exposure.weights**2) / exposure.of_all(exposure.weights) ** 2)


class AalenHazards(AdditiveHazards):
    """Step functions. A row's starts and ends with the longest run of event times that determine it."""

    PER_ROW = ("strata", "_x", "_first", "_stop")

    def __init__(self, functions: Functions, x: NDArray[Any], strata: Codes) -> None:
        super().__init__(functions.timeline(), strata, x - functions.centre)
        self._functions, self._rows = functions, len(x)
        self._first, self._stop = row_ranges(functions.gaps, len(functions.times), self._x)
        # With many rows, each set of indices gets its covariance matrices once; blocks of rows share this.
        self._matrices: dict[bytes, Floats] = {}
        self._paired: list[Paired] = []

    def ends(self) -> Floats:
        ends = np.full(len(self), self._functions.end)
        for gap in self._functions.gaps:
            ends[self._stop == gap.first] = gap.since
        return ends

    def unconstrained(self, times: Floats) -> Floats:
        return self._within_ranges(self._sums, self.indices(times))

    def errors(self, times: Floats, since: Floats | None = None) -> Floats:
        variances = self._within_ranges(self._variances, self.indices(times))
        if since is not None:
            variances = variances - self._within_ranges(self._variances, self.indices(since))
        return np.asarray(np.sqrt(np.maximum(variances, 0)))

    def linear(self) -> tuple[Floats, Floats]:
        return with_intercept(self._x, 0.0), self._sums(self._x, self._first[:, None] - 1)[:, 0]

    def coefficients(self) -> tuple[Floats, Floats]:
        steps = self._functions.centred()
        return steps, steps

    def own_indices(self) -> tuple[Indices, Indices]:
        return self._first, self._stop

    def _sums(self, x: Floats, indices: Indices) -> Floats:
        slopes = self._functions.cumulative[indices, 1:]
        with np.errstate(over="ignore", invalid="ignore"):
            effects = x @ slopes[0].T if len(indices) == 1 else np.einsum("ik,ijk->ij", x, slopes)
        return np.where(indices < 0, 0, self._functions.central[indices] + effects)

    def _variances(self, x: Floats, indices: Indices) -> Floats:
        covariance, rows = self._functions.covariance, with_intercept(x, 0.0)
        if len(indices) > 1 or len(x) == 1 < self._rows:
            if not self._paired:
                self._paired.append(covariance.paired())
            return self._paired[0](rows, indices)
        if not indices.size or covariance.is_direct(self._rows, indices.size):
            return covariance.variances(rows, indices[0])
        if (key := indices.tobytes()) not in self._matrices:
            self._matrices[key] = covariance.matrices(indices[0])
        return quadratic_forms(rows, self._matrices[key])

    def _within_ranges(self, running: Callable[[Floats, Indices], Floats], indices: Indices) -> Floats:
        """How much a running sum has grown within each row's range."""
        if not self._functions.gaps:
            return running(self._x, indices)
        found = np.empty((len(self), indices.shape[1]))
        for first, stop in set(zip(self._first.tolist(), self._stop.tolist(), strict=True)):
            rows = (self._first == first) & (self._stop == stop)
            own = (indices[rows] if len(indices) > 1 else indices).clip(first - 1, stop - 1)
            with np.errstate(invalid="ignore"):
                found[rows] = running(self._x[rows], own) - running(self._x[rows], np.array([[first - 1]]))
        return found


def hall_wellner(level: float) -> float:
    """The quantile of a Brownian bridge's largest distance from zero, on the first half of its span."""
    pointwise, k = critical_value(level) / 2, np.arange(1, 200, dtype=np.float64)

    def excess(c: float) -> float:
        terms = (
            (-1.0) ** k
            * np.exp(-2 * (k * c) ** 2)
            * (normal_sf(2 * c * (k - 1)) - normal_sf(2 * c * (k + 1)))
        )
        return float(1 - 2 * normal_sf(2 * c) + 2 * terms.sum() - level)

    return float(root_scalar(excess, bracket=(max(pointwise, 0.1), pointwise + 1), xtol=1e-12).root)
