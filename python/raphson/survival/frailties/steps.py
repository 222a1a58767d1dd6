"""The curves of a frailty model with Cox's baseline."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.steps import gather
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson.survival.curves.baseline import Baseline
from raphson.survival.curves.proportional import ProportionalHazards
from raphson.survival.frailties.breslow import require_variances
from raphson.survival.frailties.hazards import FrailtyHazards


class BreslowHazards(FrailtyHazards, ProportionalHazards):
    """`parameters` end with theta."""

    def __init__(
        self,
        baseline: Baseline,
        for_errors: Callable[[], Baseline],
        parameters: Floats,
        cov: Floats,
        x: NDArray[Any],
        strata: Codes,
        offsets: Floats,
    ) -> None:
        ProportionalHazards.__init__(self, baseline, for_errors, parameters[:-1], cov, x, strata, offsets)
        self._theta = parameters[-1]
        self.width = 3 + x.shape[1]

    def errors_since(self, starts: Floats, times: Floats) -> Floats:
        early, late = self.indices(starts), self.indices(times)
        with np.errstate(all="ignore"):
            values = self.values(times)
            (before, then), (after, now) = self._slopes(self.values(starts)), self._slopes(values)
            slopes = (after - before)[..., None] * (self._x - self._baseline.centre)[:, None]
            gradients = np.concatenate([slopes, (after * now - before * then)[..., None]], axis=2)
            errors = np.sqrt(self._contrast_variances(early, late, before, after, gradients))
        return np.where((late > early) & (values < np.inf), errors, 0)

    def log_conditional(self, times: Floats) -> Floats:
        return self._eta[:, None] + gather(self._baseline.log_hazards, self.indices(times), -np.inf)

    def _tilted_variances(self, times: Floats, tilt: Floats) -> Floats:
        baseline, indices = self._for_errors(), self.indices(times)
        require_variances(baseline, self.strata)
        slopes, with_theta = np.column_stack([self._x - baseline.centre, np.zeros(len(self))]), self._cov[-1]
        covariances = (slopes @ with_theta)[:, None] - baseline.means_at(indices) @ with_theta
        added: Floats = tilt * (2 * covariances + tilt * with_theta[-1])
        return self._variances(baseline, indices, slopes) + added
