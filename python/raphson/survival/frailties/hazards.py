"""The curves of a frailty model. With H the cumulative hazard at a frailty of one, that of the population is
``log(1 + theta H) / theta``."""

from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson.survival.curves import Hazards, Timeline
from raphson.survival.data.groups import Codes
from raphson.survival.data.numeric import Floats


class FrailtyHazards(Hazards):
    """Rows `x`, whose hazards at a frailty of one are the baseline's times ``exp(eta)``.

    A baseline gives `log_conditional` and `_variances`. Times may also be a (rows, times) array.
    """

    __slots__ = ("_cov", "_eta", "_theta", "_x", "width")

    def __init__(
        self, timeline: Timeline, strata: Codes, x: NDArray[Any], eta: Floats, theta: float, cov: Floats
    ) -> None:
        super().__init__(timeline, strata)
        self._x, self._eta, self._theta, self._cov = x, eta, theta, cov
        self.width = x.shape[1] + 3

    def __getitem__(self, rows: slice) -> Self:
        part = copy(self)
        part.strata, part._x, part._eta = self.strata[rows], self._x[rows], self._eta[rows]
        return part

    def given(self, log_frailties: Floats) -> Self:
        """The hazards of the same rows, if their frailties are known."""
        known = copy(self)
        known._eta, known._theta = self._eta + log_frailties, 0.0
        return known

    def log_conditional(self, times: Floats) -> Floats:
        """log H."""
        raise NotImplementedError

    def _variances(self, times: Floats, tilt: Floats) -> Floats:
        """Of the estimate of ``log H + tilt * theta``."""
        raise NotImplementedError

    def values(self, times: Floats) -> Floats:
        logs = self.log_conditional(times)
        if self._theta > 0:
            return np.asarray(np.logaddexp(0, logs + np.log(self._theta)) / self._theta)
        with np.errstate(over="ignore"):
            return np.exp(logs)

    def errors(self, times: Floats, values: Floats) -> Floats:
        slopes, tilt = self._slopes(values)
        with np.errstate(over="ignore", invalid="ignore"):
            errors = slopes * np.sqrt(np.maximum(self._variances(times, tilt), 0))
        return np.where((values > 0) & (values < np.inf), errors, 0)

    def _slopes(self, values: Floats) -> tuple[Floats, Floats]:
        """The derivative of `values` in log H, and that in theta over it."""
        if self._theta == 0:
            return values, np.zeros_like(values)
        scaled = self._theta * values
        share = -np.expm1(-scaled)
        with np.errstate(invalid="ignore"):
            tilt = np.where(scaled < 1e-5, -values / 2, (1 - scaled / share) / self._theta)
        return share / self._theta, tilt

    def _log_levels(self, shares: Floats) -> Floats:
        """log H where each share has had the event."""
        with np.errstate(divide="ignore"):
            values = -np.log1p(-shares)
            if self._theta == 0:
                return np.asarray(np.log(values))
            return np.asarray(self._theta * values + np.log(-np.expm1(-self._theta * values) / self._theta))
