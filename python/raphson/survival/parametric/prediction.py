"""The fitted distributions of new rows, with delta-method errors."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core import parametric as core
from raphson._core.analysis import predictor
from raphson._core.hazards import scaled
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.estimate import Estimate, Origin
from raphson._threads import thread_count
from raphson.survival.curves import Interval
from raphson.survival.curves.hazards import require_room
from raphson.survival.parametric.areas import HAZARD, SURVIVAL, log_areas, log_survival
from raphson.survival.parametric.logarithms import Logarithm, ParametricHazards, log_times

# Central differences with this step are good to ten digits.
_STEP = 1e-5


class Distributions(ParametricHazards):
    """Those of ``log T = eta + sigma W``. Derivatives are in eta, the log scale and any shape."""

    PER_ROW = ("strata", "_x", "_eta", "_sigma")
    width = 5  # an interval needs a dozen temporaries, which should stay in cache

    def __init__(
        self,
        dist: str,
        estimate: Estimate,
        origin: Origin,
        follow_up: Floats | None,
        x: NDArray[Any],
        strata: Codes,
        offsets: Floats,
    ) -> None:
        self._has_scale, self._has_shape = core.families[dist]["has_scale"], core.families[dist]["has_shape"]
        self._dist, self._estimate, self._origin, self._follow_up = dist, estimate, origin, follow_up
        self._x, self.strata, k = x, strata, 1 + x.shape[1]
        eta = predictor(x, origin.x, estimate.x[1:k], thread_count(None, x.size))
        self._eta = (eta + origin.eta + offsets)[:, None]
        self._shape = float(estimate.x[-1]) if self._has_shape else 0.0
        log_scales = estimate.x[k : len(estimate.x) - self._has_shape] if self._has_scale else np.zeros(1)
        self._scales = np.exp(log_scales)
        self._sigma = self._scales[strata, None]

    def values(self, times: Floats) -> Floats:
        return np.abs(self._of_residual(SURVIVAL, log_times(times), False).value)

    def with_errors(self, times: Floats) -> tuple[Floats, Floats]:
        logs, slopes, _ = self._of_residual(SURVIVAL, log_times(times), True)
        with np.errstate(all="ignore"):
            relative = self.errors(Logarithm(np.log(-logs), [slope / logs for slope in slopes]))
            return np.abs(logs), np.where(relative == 0, 0, -logs * relative)

    def with_slopes(self, times: Floats) -> tuple[Floats, Sequence[Floats]]:
        logs, slopes, _ = self._of_residual(SURVIVAL, log_times(times), True)
        return np.abs(logs), [np.where(logs < 0, -slope, 0) for slope in slopes]

    def quantiles(self, probabilities: Floats) -> Floats:
        require_room(1, len(self), len(probabilities))
        sigma = self._sigma if len(self._scales) > 1 else self._scales[None]  # one row serves all if it can
        return scaled(self._eta[:, 0], sigma * self._standard_quantiles(probabilities))

    def quantile_interval(self, probabilities: Floats, level: float, scale: str | None) -> Interval:
        self.band(level, scale)
        return self.wald_interval(self.log_quantiles(probabilities), len(probabilities), level)

    def restricted_means(self, horizon: float) -> Floats:
        return np.minimum(np.exp(self._log_restricted_means(horizon)[:, 0]), horizon)

    def restricted_mean_errors(self, horizon: float) -> Floats:
        """By the delta method."""
        with np.errstate(invalid="ignore"):
            logs = self._differences(lambda *moves: self._log_restricted_means(horizon, *moves))
            return np.asarray(np.exp(logs.value) * self.errors(logs))[:, 0]

    def standardize(self, times: Floats) -> Floats:
        """One time for each row, as a value of W."""
        with np.errstate(divide="ignore", over="ignore"):
            return np.asarray((np.log(np.maximum(times, 0)) - self._eta[:, 0]) / self._sigma[:, 0])

    def own_log_survival(self, times: Floats) -> Floats:
        """At one time for each row."""
        return log_survival(self._dist, self._shape, self.standardize(times))

    def log_hazards(self, times: Floats, slopes: bool = False) -> Logarithm:
        """W's hazard, times dz/dt."""
        logs = log_times(times)
        value, parts, _ = self._of_residual(HAZARD, logs, slopes)
        value -= logs
        value -= np.log(self._sigma)
        return Logarithm(value, [parts[0], parts[1] - 1, *parts[2:]] if slopes else ())

    def log_quantiles(self, probabilities: Floats) -> Callable[[Self], Logarithm]:
        """What finds, for any of the rows, the time by which each share has had the event."""
        require_room(1, len(self), len(probabilities))
        w = self._standard_quantiles(probabilities)
        slopes = [w]
        if self._has_shape:
            tail = core.tabulate(self._dist, SURVIVAL, w, self._shape, True, 1)
            with np.errstate(all="ignore"):
                slopes.append(-tail[3] / tail[1])
        return lambda part: Logarithm(part._eta + part._sigma * w, [1.0, *(part._sigma * s for s in slopes)])

    def log_means(self) -> Logarithm:
        strata, which = np.unique(self.strata, return_inverse=True)

        def log_mean(shift: float = 0, log_factor: float = 0, reshape: float = 0) -> Floats:
            scales = self._scales[strata] * np.exp(log_factor)
            moments = np.array([core.log_moment(self._dist, s, self._shape + reshape) for s in scales])
            return np.asarray(moments[which, None] + shift)

        with np.errstate(invalid="ignore"):
            value, slopes, _ = self._differences(log_mean)
        return Logarithm(value + self._eta, slopes)

    def errors(self, logarithm: Logarithm) -> Floats:
        value, slopes, _ = logarithm
        if self._estimate.infinite:
            return np.full(value.shape, np.nan)
        variance = sum(slopes[i] * slopes[j] * part[:, None] for (i, j), part in self._covariances().items())
        return np.where(np.isinf(value), 0, np.sqrt(np.maximum(variance, 0)))

    def _covariances(self) -> dict[tuple[int, int], Floats]:
        """Of each row's eta, log scale and shape; doubled off the diagonal."""
        cov, first = self._estimate.cov, self._origin.cov
        x, k = self._x - self._origin.x, 1 + self._x.shape[1]
        parts = {(0, 0): first[0] + np.einsum("ij,ij->i", 2 * first[1:k] + x @ cov[1:k, 1:k], x)}
        strata = self.strata if len(self._scales) > 1 else self.strata[:1]  # one row serves all if it can
        others = [k + strata] * self._has_scale + [np.array([-1])] * self._has_shape
        for j, positions in enumerate(others, 1):
            parts[0, j] = 2 * (first[positions] + np.einsum("ij,ij->i", cov[positions, 1:k], x))
            for i, earlier in enumerate(others[:j], 1):
                parts[i, j] = (1 if i == j else 2) * cov[earlier, positions]
        return parts

    def _differences(self, find: Callable[..., Floats]) -> Logarithm:
        """From a logarithm as a function of changes in eta, the log scale and the shape."""
        steps = _STEP * np.eye(3)[: 1 + self._has_scale + self._has_shape]
        return Logarithm(find(), [(find(*step) - find(*-step)) / (2 * _STEP) for step in steps])

    def _log_restricted_means(
        self, horizon: float, shift: float = 0, log_factor: float = 0, reshape: float = 0
    ) -> Floats:
        eta, logs = self._eta[:, 0] + shift, np.full(len(self), -np.inf)
        order = np.argsort(self.strata, kind="stable")
        cuts = np.flatnonzero(np.diff(self.strata[order])) + 1
        for rows in np.split(order, cuts) if horizon > 0 and len(self) else ():
            sigma = self._sigma[rows[0], 0] * np.exp(log_factor)
            # Further out the area is 0 or the whole horizon, and the row would only stretch the table.
            gaps = (np.log(horizon) - eta[rows]).clip(-1e4 * sigma, 1e4 * max(sigma, 1))
            areas = log_areas(self._dist, self._shape + reshape, sigma, gaps / sigma)
            logs[rows] = np.log(horizon) + (areas - gaps)
        return logs[:, None]

    def _standard_quantiles(self, probabilities: Floats) -> Floats:
        """The quantiles of W."""
        return np.array([core.quantile(self._dist, p, self._shape) for p in probabilities.tolist()])

    def _of_residual(self, function: int, logs: Floats, slopes: bool) -> Logarithm:
        """A function of W at ``z = (log t - eta) / sigma``."""
        z = logs - self._eta
        z /= self._sigma
        # A shape makes each value dear enough to share a block among threads.
        threads = thread_count(None, z.size * (40 if self._has_shape else 1))
        parts = core.tabulate(self._dist, function, z.ravel(), self._shape, slopes, threads)
        parts = parts.reshape(len(parts), *z.shape)
        if not slopes:
            return Logarithm(parts[0])
        with np.errstate(all="ignore"):
            return Logarithm(parts[0], [-parts[1] / self._sigma, -z * parts[1], *parts[3:4]])


def as_generalized(estimate: Estimate, origin: Origin) -> tuple[Estimate, Origin]:
    """A gamma fit with one scale, as the generalized gamma whose shape Q is that scale."""
    shape = np.exp(estimate.x[-1])

    def extend(values: Floats) -> Floats:
        return np.concatenate([values, shape * values[-1:]])

    moved = estimate._replace(x=np.append(estimate.x, shape), cov=extend(extend(estimate.cov).T))
    return moved, origin._replace(cov=extend(origin.cov))
