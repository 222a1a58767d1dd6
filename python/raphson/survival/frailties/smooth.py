"""The curves of a frailty model with a parametric baseline."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import critical_value
from raphson._core.analysis import predictor
from raphson._core.hazards import to_survival
from raphson._core.parametric import tabulate
from raphson._core.special import normal_quantile
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._plots.curves import Curve
from raphson.survival.curves import Interval, Timeline
from raphson.survival.curves.hazards import blocks, gauss_rule
from raphson.survival.frailties.hazards import FrailtyHazards
from raphson.survival.frailties.model import threads_for
from raphson.survival.parametric.areas import HAZARD, SURVIVAL

# A restricted mean is integrated between the times at which the curve's cumulative hazard has these values.
_PANELS = np.append(np.geomspace(1e-12, 1, 13), [2, 4, 7, 11, 17, 25, 36])


class SmoothHazards(FrailtyHazards):
    """`origin` holds the covariates and offset at which the parameters' mu applies."""

    PER_ROW = ("strata", "_x", "_eta")
    width = 5

    def __init__(
        self,
        dist: str,
        timeline: Timeline,
        origin: Floats,
        parameters: Floats,
        cov: Floats,
        x: NDArray[Any],
        strata: Codes,
        offsets: Floats,
    ) -> None:
        p, count = x.shape[1], len(timeline.ends)
        eta = predictor(x, origin[:-1], parameters[:p], threads_for(x))
        eta += offsets - origin[-1]
        if dist == "exponential":  # a log sigma of zero, which is known
            indices = [len(parameters) - 1] * count
            parameters, cov = (
                np.insert(parameters, indices, 0),
                np.insert(np.insert(cov, indices, 0, 0), indices, 0, 1),
            )
        self.timeline, self.strata, self._x, self._eta = timeline, strata, x, eta
        self._theta, self._cov = parameters[-1], cov
        self._dist, self._origin = dist, origin[:-1]
        self._mu, self._sigma = parameters[p : p + count], np.exp(parameters[p + count : -1])

    def log_conditional(self, times: Floats) -> Floats:
        return self._eta[:, None] + self._log_baseline(self._standardize(times))

    def _standardize(self, times: Floats) -> Floats:
        with np.errstate(divide="ignore"):
            logs = np.log(np.maximum(times, 0))
        return np.asarray((logs - self._mu[self.strata, None]) / self._sigma[self.strata, None])

    def _tabulate(self, function: int, z: Floats) -> Floats:
        return tabulate(self._dist, function, np.clip(z, -1e100, 1e100).ravel(), 0.0, False, 1).reshape(
            z.shape
        )

    def _log_baseline(self, z: Floats) -> Floats:
        if self._dist in ("weibull", "exponential"):
            return z
        with np.errstate(divide="ignore"):
            return np.where(np.isinf(z), z, np.log(np.abs(self._tabulate(SURVIVAL, z))))

    def _steepness(self, z: Floats) -> Floats:
        """The derivative of log H in z."""
        with np.errstate(all="ignore"):
            return np.exp(self._tabulate(HAZARD, z) - self._log_baseline(z))

    def with_slopes(self, times: Floats) -> tuple[Floats, list[Floats]]:
        values = self.values(times)
        factors, tilt = self._slopes(values)
        slopes = [np.ones(values.shape), *self._log_slopes(times), tilt]
        return values, [np.where(values > 0, factors * slope, 0) for slope in slopes]

    def errors_of(self, slopes: Sequence[Floats]) -> Floats:
        return np.asarray(np.sqrt(np.maximum(self._variances(slopes[0], slopes[1:]), 0)))

    def _tilted_variances(self, times: Floats, tilt: Floats) -> Floats:
        return self._variances(1.0, [*self._log_slopes(times), tilt])

    def _log_slopes(self, times: Floats) -> list[Floats]:
        """The derivatives of log H in mu and log sigma."""
        steepness = self._steepness(z := self._standardize(times))
        return [-steepness / self._sigma[self.strata, None], -steepness * z]

    def _variances(self, in_eta: Floats | float, slopes: Sequence[Floats]) -> Floats:
        """Of what has this derivative in eta, and these in mu, log sigma and theta."""
        p, cov, x = self._x.shape[1], self._cov, self._x - self._origin
        indices = [p + self.strata, p + len(self._mu) + self.strata, np.full(len(x), -1)]
        total = in_eta**2 * np.einsum("ij,ij->i", x @ cov[:p, :p], x)[:, None]
        for slope, own in zip(slopes, indices, strict=True):
            total = total + 2 * in_eta * slope * np.einsum("ij,ij->i", cov[own, :p], x)[:, None]
            total += sum(
                slope * other * cov[own, at, None] for other, at in zip(slopes, indices, strict=True)
            )
        return np.asarray(total)

    def quantiles(self, probabilities: Floats) -> Floats:
        return self.table(lambda part: [part._quantiles(probabilities)], 1, len(probabilities))[0]

    def _quantiles(self, probabilities: Floats) -> Floats:
        logs = self._log_levels(probabilities) - self._eta[:, None]
        with np.errstate(all="ignore"):
            z, values = logs, np.exp(logs)
            if self._dist == "loglogistic":
                z = values + np.log(-np.expm1(-values))
            elif self._dist == "lognormal":
                z = self._normal_quantiles(values)
            return np.exp(self._mu[self.strata, None] + self._sigma[self.strata, None] * z)

    def _normal_quantiles(self, values: Floats) -> Floats:
        """Where the normal's cumulative hazard has these values, even if its survival underflows there."""
        z = np.where(values < 1, normal_quantile(-np.expm1(-values)), -normal_quantile(np.exp(-values)))
        far = np.sqrt(2 * values)
        for _ in range(5):
            far = np.sqrt(2 * (values - np.log(np.sqrt(2 * np.pi) * (far + 1 / (far + 2 / far)))))
        return np.where((values > 700) & (values < np.inf), far, z)

    def quantile_interval(self, probabilities: Floats, level: float, scale: str | None) -> Interval:
        self.band(level, scale)
        lower, upper = self.table(
            lambda part: part._wald_interval(probabilities, level), 2, len(probabilities), self.width
        )
        return lower, upper

    def _wald_interval(self, probabilities: Floats, level: float) -> Interval:
        times = self.quantiles(probabilities)
        with np.errstate(all="ignore"):
            tilt = self._slopes(-np.log1p(-probabilities))[1]
            rates = self._steepness(self._standardize(times)) / self._sigma[self.strata, None]
            half = critical_value(level) * np.sqrt(self._tilted_variances(times, tilt)) / rates
            half = np.where((times > 0) & (times < np.inf), half, 0)
            return times * np.exp(-half), times * np.exp(half)

    def restricted_means(self, horizon: float) -> Floats:
        nodes, weights = gauss_rule(24)
        areas = np.zeros(len(self))
        for rows in blocks(len(self), len(nodes) * len(_PANELS)) if horizon > 0 else ():
            part = self[rows]
            edges = np.log(np.clip(part.quantiles(-np.expm1(-_PANELS)), 1e-15 * horizon, horizon))
            widths = np.diff(edges, append=np.log(horizon))[..., None]
            times = np.exp(edges[..., None] + widths * nodes)
            survival = to_survival(part.values(times.reshape(len(part), -1))).reshape(times.shape)
            areas[rows] = np.exp(edges[:, 0]) + (survival * times * widths * weights).sum(axis=(1, 2))
        return areas

    def curves(self, level: float | None, scale: str | None) -> list[Curve]:
        return self.smooth_curves(self.timeline.ends.max(), level, scale)

    def empty_strata(self) -> Codes:
        return self.timeline.empty(self.strata)
