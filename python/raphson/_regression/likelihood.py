"""A likelihood with some parameters held: for ratio tests and profile intervals."""

from collections.abc import Callable, Sequence
from math import nan
from typing import NamedTuple

import numpy as np

from raphson._data.numeric import Floats
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.options import MAX_ITER, TOL, Options

HAS_SUPREMUM = (Outcome.CONVERGED, Outcome.INFINITE_ESTIMATE)
_PATIENCE = 10 * MAX_ITER  # a refit far from the estimates may be slow, and the caller cannot raise its limit


def finite_start(estimate: Estimate) -> Floats:
    """The estimates, with those that ran away brought back to where the likelihood is curved."""
    start = estimate.x.copy()
    start[list(estimate.infinite)] = 0
    return start


class ProfileLikelihood(NamedTuple):
    """That of a fit which reached its supremum."""

    estimate: Estimate
    options: Options
    refit: Callable[[Options, Sequence[int]], Estimate]
    centre: Floats | None  # a central row, if there is an intercept

    def deviance(self, held: Sequence[int], value: float, start: Floats | None = None) -> float:
        """Twice what holding some parameters at `value` costs; NaN if the others reach no supremum."""
        start = finite_start(self.estimate) if start is None else start
        if self.centre is not None and 0 not in held:  # the intercept keeps the start near the data
            start[0] += (start[held] - value) @ self.centre[np.subtract(held, 1)]
        start[held] = value
        refit = self.refit(self.options._replace(method=0, max_iter=_PATIENCE, tol=TOL, init=start), held)
        return 2 * (self.estimate.loglik - refit.loglik) if refit.outcome in HAS_SUPREMUM else nan

    def interval(self, j: int, critical: float) -> tuple[float, float]:
        """The values of a parameter whose deviance is below ``critical**2``."""
        from raphson.optimize.profile import profile_limit  # the optimisers are slow to import

        estimate = self.estimate
        if j in estimate.aliased or np.isnan(critical):
            return nan, nan
        if j in estimate.infinite:  # its size is the only length that it has
            step, path = abs(estimate.x[j]) or 1.0, np.zeros_like(estimate.x)
        else:
            variance = estimate.naive_cov[j, j]
            step, path = critical * np.sqrt(variance), estimate.naive_cov[j] / variance

        def deviance(value: float) -> float:
            start = None if estimate.infinite else estimate.x + (value - estimate.x[j]) * path
            return self.deviance([j], value, start)

        def limit(side: int) -> float:
            if j in estimate.infinite and side * estimate.x[j] > 0:
                return side * np.inf
            return profile_limit(deviance, estimate.x[j], side * step, critical)

        return limit(-1), limit(1)
