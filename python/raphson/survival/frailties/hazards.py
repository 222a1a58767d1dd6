"""The curves of a frailty model. With H the cumulative hazard at a frailty of one, that of the population is
``log(1 + theta H) / theta``."""

from abc import abstractmethod
from typing import Self

import numpy as np

from raphson._data.numeric import Floats
from raphson.survival.curves import Hazards
from raphson.survival.curves.hazards import to_levels


class FrailtyHazards(Hazards):
    """Rows whose hazards at a frailty of one are the baseline's times ``exp(eta)``.

    A baseline gives `log_conditional` and `_tilted_variances`. Times may also be a (rows, times) array.
    """

    _eta: Floats
    _theta: float

    def given(self, log_frailties: Floats) -> Self:
        """The hazards of the same rows, if their frailties are known."""
        known = self[:]
        known._eta, known._theta = self._eta + log_frailties, 0.0
        return known

    @abstractmethod
    def log_conditional(self, times: Floats) -> Floats:
        """log H."""

    def values(self, times: Floats) -> Floats:
        logs = self.log_conditional(times)
        if self._theta > 0:
            return np.asarray(np.logaddexp(0, logs + np.log(self._theta)) / self._theta)
        with np.errstate(over="ignore"):
            return np.exp(logs)

    def with_errors(self, times: Floats) -> tuple[Floats, Floats]:
        values = self.values(times)
        with np.errstate(over="ignore", invalid="ignore"):
            slopes, tilt = self._slopes(values)
            errors = slopes * np.sqrt(np.maximum(self._tilted_variances(times, tilt), 0))
        return values, np.where((values > 0) & (values < np.inf), errors, 0)

    def restricted_mean_errors(self, horizon: float) -> Floats:
        """There are none: those of proportional hazards would leave out theta."""
        return Hazards.restricted_mean_errors(self, horizon)

    def area_errors(self, starts: Floats, stops: Floats) -> Floats:
        return self.restricted_mean_errors(0)

    @abstractmethod
    def _tilted_variances(self, times: Floats, tilt: Floats) -> Floats:
        """Of the estimate of ``log H + tilt * theta``."""

    def _slopes(self, values: Floats) -> tuple[Floats, Floats]:
        """The derivative of `values` in log H, and that in theta over it."""
        if self._theta == 0:
            return values, np.zeros_like(values)
        scaled = self._theta * values
        share = -np.expm1(-scaled)
        return share / self._theta, np.where(scaled < 1e-5, -values / 2, (1 - scaled / share) / self._theta)

    def _log_levels(self, probabilities: Floats) -> Floats:
        """log H where each share has had the event."""
        values = to_levels(probabilities)
        with np.errstate(divide="ignore"):
            if self._theta == 0:
                return np.log(values)
            return np.asarray(self._theta * values + np.log(-np.expm1(-self._theta * values) / self._theta))
