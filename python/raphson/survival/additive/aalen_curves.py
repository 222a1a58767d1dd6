"""Aalen's cumulative regression functions, and the curves that they give."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import critical_value
from raphson._core.special import normal_sf
from raphson._state import array, expect, finite, rising
from raphson.optimize.roots import root_scalar
from raphson.survival.additive.hazards import AdditiveHazards
from raphson.survival.curves import Timeline
from raphson.survival.curves.hazards import blocks
from raphson.survival.data.groups import Codes
from raphson.survival.data.numeric import Floats


class Functions(NamedTuple):
    """The estimates at each time. The intercept comes first, and aliased columns are zero."""

    times: Floats
    cumulative: Floats
    errors: Floats
    centre: Floats
    jumps: Floats  # for each event, on centred columns, scaled so that their squares sum to the variance
    ends: Codes  # the number of events up to each time
    central: Floats  # the cumulative hazard at the centre

    @classmethod
    def from_state(cls, state: Mapping[str, Any], width: int) -> "Functions":
        """The inverse of `_asdict`, for this many functions."""
        expect(state, times=finite(None), centre=array(width - 1), jumps=array(None, width))
        count, events = len(state["times"]), len(state["jumps"])
        expect(state, cumulative=array(count, width), errors=array(count, width), central=array(count))
        expect(state, ends=rising(count, events, np.int32))
        expect(state, ends=lambda ends: not count or ends[-1] == events)
        return cls(**state)


class AalenHazards(AdditiveHazards):
    """Step functions."""

    def __init__(self, functions: Functions, x: NDArray[Any], strata: Codes) -> None:
        times = functions.times
        timeline = Timeline(times, np.array([0, len(times)], np.int32), times[-1:])
        super().__init__(timeline, strata, x - functions.centre)
        self._functions = functions
        # With many rows, each set of times gets its covariance matrices once; blocks of rows share this.
        self._covariances: dict[bytes, Floats] | None = {} if len(x) > self.width else None

    def unconstrained(self, times: Floats) -> Floats:
        places, functions = self.places(times), self._functions
        slopes = functions.cumulative[places, 1:]
        with np.errstate(over="ignore", invalid="ignore"):
            effects = self._x @ slopes[0].T if times.ndim == 1 else np.einsum("ik,ijk->ij", self._x, slopes)
        return np.where(places < 0, 0, functions.central[places] + effects)

    def errors(self, times: Floats) -> Floats:
        places, jumps = self.places(times)[0], self._functions.jumps
        counts = np.where(places < 0, 0, self._functions.ends[places])
        x = np.column_stack([np.ones(len(self)), self._x])
        if self._covariances is None or len(times) * self.width > len(jumps):
            variances = np.empty((len(self), len(times)))
            for rows in blocks(len(self), len(jumps)):
                variances[rows] = np.cumsum((x[rows] @ jumps.T) ** 2, axis=1)[:, counts - 1] * (counts > 0)
            return np.sqrt(variances)
        if (key := times.tobytes()) not in self._covariances:
            cuts, which = np.unique(counts, return_inverse=True)
            parts = [part.T @ part for part in np.split(jumps, cuts)]
            self._covariances[key] = np.cumsum(parts, axis=0)[which]
        variances = np.einsum("jik,ik->ij", x @ self._covariances[key], x)
        return np.asarray(np.sqrt(np.maximum(variances, 0)))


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
