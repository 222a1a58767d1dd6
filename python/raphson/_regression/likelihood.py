"""A likelihood with some parameters held: for ratio tests and profile intervals."""

from collections.abc import Callable, Sequence
from math import inf, isnan, nan
from typing import NamedTuple

import numpy as np

from raphson._data.numeric import Floats
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.options import MAX_ITER, TOL, Options

HAS_SUPREMUM = (Outcome.CONVERGED, Outcome.INFINITE_ESTIMATE)
_PATIENCE = 10 * MAX_ITER  # a refit far from the estimates may be slow, and the caller cannot raise its limit
_SEARCHES = 4  # for one limit, each from the best refit of the last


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
    penalised: bool  # by Firth's penalty, under which it may have several maxima

    def deviance(self, held: Sequence[int], value: float, start: Floats | None = None) -> float:
        """Twice what holding some parameters at `value` costs; NaN if the others reach no supremum."""
        return self._hold(held, value, finite_start(self.estimate) if start is None else start)[0]

    def interval(self, j: int, critical: float) -> tuple[float, float]:
        """The values of a parameter whose deviance is below ``critical**2``."""
        if j in self.estimate.aliased or np.isnan(critical):
            return nan, nan
        return self._limit(j, -1, critical), self._limit(j, 1, critical)

    def _hold(self, held: Sequence[int], value: float, start: Floats) -> tuple[float, Floats]:
        """The `deviance`, and the refit's parameters."""
        if self.centre is not None and 0 not in held:  # the intercept keeps the start near the data
            start[0] += (start[held] - value) @ self.centre[np.subtract(held, 1)]
        start[held] = value
        refit = self.refit(self.options._replace(method=0, max_iter=_PATIENCE, tol=TOL, init=start), held)
        return 2 * (self.estimate.loglik - refit.loglik) if refit.outcome in HAS_SUPREMUM else nan, refit.x

    def _limit(self, j: int, side: int, critical: float) -> float:
        """Refits start on the tangent of the profile.

        Where that fails, or may have found a lower maximum, they also start from multiples of the estimates
        and of the furthest refit inside the interval. A multiple still separates whatever rows those do.
        """
        from raphson.optimize.profile import profile_limit  # the optimisers are slow to import

        estimate = self.estimate
        if j in estimate.infinite:  # its size is the only length that it has
            if side * estimate.x[j] > 0:
                return side * inf
            step, path = abs(estimate.x[j]) or 1.0, np.zeros_like(estimate.x)
        else:
            variance = estimate.naive_cov[j, j]
            step, path = critical * np.sqrt(variance), estimate.naive_cov[j] / variance
        reached, furthest = estimate.x[j], estimate.x

        def refitted(value: float, start: Floats) -> float:
            nonlocal reached, furthest
            found, x = self._hold([j], value, start)
            if found < critical**2 and side * value >= side * reached:
                reached, furthest = value, x
            return found

        def deviance(value: float) -> float:
            tangent = estimate.x + (value - estimate.x[j]) * path
            return refitted(value, finite_start(estimate) if estimate.infinite else tangent)

        def least_deviance(value: float) -> float:
            ratio = value / reached if value * reached > 0 else 1.0
            starts = [ratio * furthest, *(k * estimate.x for k in (1, 2, 4, 8) if self.penalised)]
            return float(np.fmin.reduce([deviance(value), *(refitted(value, start) for start in starts)]))

        limit = profile_limit(deviance, estimate.x[j], side * step, critical)
        for _ in range(_SEARCHES):
            skewed = self.penalised and 0.1 < abs(abs(limit - estimate.x[j]) / step - 1) < inf
            if not (isnan(limit) or (skewed and least_deviance(limit) < critical**2 - 1e-6)):
                break
            limit = profile_limit(least_deviance, estimate.x[j], side * step, critical)
        return limit
