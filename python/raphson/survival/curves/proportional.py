"""The curves of a proportional hazards model, ``H(t | x) = H0(t) exp(eta)``."""

from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core.analysis import predictor
from raphson._core.hazards import scaled
from raphson._core.steps import FLAT, gather, search
from raphson._data.groups import Codes
from raphson._data.messages import Positions
from raphson._data.numeric import Floats
from raphson._threads import thread_count
from raphson.survival.curves.baseline import Baseline, Lags
from raphson.survival.curves.hazards import blocks
from raphson.survival.curves.steps import StepHazards, spreads, step_widths, to_levels
from raphson.survival.curves.timeline import Indices

# On a unit of eta, this many Chebyshev nodes interpolate a restricted mean to rounding error.
_NODES = 21
_ANGLES = np.pi * (np.arange(_NODES) + 0.5) / _NODES
_TO_SERIES = np.cos(np.outer(np.arange(_NODES), _ANGLES)) * np.append(1, [2] * (_NODES - 1))[:, None] / _NODES
# Survival is exactly zero at this cumulative hazard.
_CERTAIN = 1e3


class ProportionalHazards(StepHazards):
    """Rows `x`. Their linear predictors exceed that of the baseline's central row by `eta`.

    `for_errors` gives the baseline with its variances, which may be dear, when they are first needed.
    """

    PER_ROW = ("strata", "_x", "_eta")

    def __init__(
        self,
        baseline: Baseline,
        for_errors: Callable[[], Baseline],
        coef: Floats,
        cov: Floats,
        x: NDArray[Any],
        strata: Codes,
        offsets: Floats,
    ) -> None:
        StepHazards.__init__(self, baseline.timeline, strata)
        self._baseline, self._for_errors, self._cov, self._x = baseline, for_errors, cov, x
        self._eta = predictor(x, baseline.centre, coef, thread_count(None, x.size))
        self._eta += offsets - baseline.offset
        self.width = 1 + x.shape[1] // 2

    def values(self, times: Floats) -> Floats:
        return self._at(self.indices(times))

    def with_errors(self, times: Floats) -> tuple[Floats, Floats]:
        indices = self.indices(times)
        values = self._at(indices)
        variances = self._variances(self._for_errors(), indices, self._x - self._baseline.centre)
        with np.errstate(over="ignore", invalid="ignore"):
            return values, np.where(values > 0, values * np.sqrt(variances), 0)

    def quantiles(self, probabilities: Floats) -> Floats:
        line, log_hazards, count = self.timeline, self._baseline.log_hazards, len(probabilities)
        levels = self._log_levels(
            np.concatenate([np.maximum(probabilities - FLAT, 0), np.minimum(probabilities + FLAT, 1)])
        )

        def find(part: Self) -> list[Floats]:
            indices = search(log_hazards, line.bounds, part.strata, levels - part._eta[:, None])
            times, reached = (
                line.times.take(indices, mode="clip"),
                indices < line.bounds[part.strata + 1, None],
            )
            first = np.where(reached[:, :count], times[:, :count], np.nan)
            last = np.where(reached[:, count:], times[:, count:], line.ends[part.strata, None])
            return [np.where(probabilities == 0, 0, first / 2 + last / 2)]

        return self.table(find, 1, len(probabilities), 2)[0]

    def band_paths(self, probabilities: Floats, level: float) -> Iterator[tuple[Positions, Self, Floats]]:
        """Windows, which grow as the root of the number of event times.

        The margin of log H is at most a + b, where a is the row's and b is the index's. On every scale, a
        band reaches a level L no sooner than H exp((1 + L) (a + b)), and has passed it when H (1 - a - b)
        has, which is at least H sqrt((1 - 2a) (1 - 2b)).
        """
        if not (self.is_crowded() and len(probabilities)):
            return super().band_paths(probabilities, level)
        baseline, z, logs = (
            self._for_errors(),
            np.max(self.half_widths(level)(self.strata)),
            self._baseline.log_hazards,
        )
        low, high = self._log_levels(np.clip([probabilities.min() - FLAT, probabilities.max() + FLAT], 0, 1))
        slopes, indices = (
            self._x - baseline.centre,
            np.flatnonzero(np.isin(self.timeline.strata(), self.strata))[None],
        )
        with np.errstate(all="ignore"):
            a = z * np.sqrt(np.einsum("ij,ij->i", slopes @ self._cov, slopes))
            b = np.zeros(len(logs))
            b[indices[0]] = z * np.sqrt(self[:1]._variances(baseline, indices, np.zeros_like(slopes[:1]))[0])
            early = logs + (1 + np.exp(low)) * b, low - self._eta - (1 + np.exp(low)) * a
            late = logs + np.log1p(-2 * b) / 2, high - self._eta - np.log1p(-2 * a) / 2
        return self.windows(early, late)

    def restricted_means(self, horizon: float) -> Floats:
        areas = self._by_eta(lambda rows: StepHazards.restricted_means(rows, horizon)[:, None])
        return areas[:, 0].clip(0, horizon)

    def restricted_mean_errors(self, horizon: float) -> Floats:
        """By the delta method."""
        sums = self._by_eta(lambda rows: rows._area_sums(horizon))
        slopes = sums[:, 1:2] * (self._x - self._baseline.centre) - sums[:, 2:]
        variances = sums[:, 0] + np.einsum("ij,ij->i", slopes @ self._cov, slopes)
        return np.asarray(horizon * np.sqrt(np.maximum(variances, 0)))

    def _at(self, indices: Indices) -> Floats:
        return scaled(self._eta, gather(self._baseline.log_hazards, indices, -np.inf))

    def _log_levels(self, probabilities: Floats) -> Floats:
        """log H where each share has had the event."""
        with np.errstate(divide="ignore"):
            return np.log(to_levels(probabilities))

    def _variances(self, baseline: Baseline, indices: Indices, slopes: Floats) -> Floats:
        """Of log H, given the derivatives of eta in the parameters."""
        spread = np.empty((len(self), indices.shape[1]))
        for times in blocks(indices.shape[1], len(indices) * slopes.shape[1]):
            spread[:, times] = spreads(slopes, baseline.means_at(indices[:, times]), self._cov)
        return np.maximum(spread, 0, out=spread) + baseline.variances[indices]

    def _area_sums(self, horizon: float) -> Floats:
        """In horizons: the area's variance at fixed coefficients, and the areas under S H [1, means]."""
        baseline, sums = self._for_errors(), np.empty((len(self), 2 + self._x.shape[1]))
        for rows, part, times in self.paths(1 + self._x.shape[1], horizon):
            indices = part.indices(times)
            hazards = np.minimum(part._at(indices), _CERTAIN)
            areas = np.exp(-hazards) * (step_widths(times, horizon)[1] / (horizon or 1))
            jumps = np.diff(gather(baseline.variances, indices, 0) * hazards**2, prepend=0)
            later, shifts = areas[:, ::-1].cumsum(axis=1)[:, ::-1], areas * hazards
            sums[rows, 0], sums[rows, 1] = np.einsum("ij,ij,ij->i", jumps, later, later), shifts.sum(axis=1)
            sums[rows, 2:] = (shifts[:, None] @ baseline.means_at(indices))[:, 0]
            if baseline.lags is not None:
                sums[rows, 0] += part._lagged(baseline, baseline.lags, indices, shifts)
        return sums

    def _lagged(self, baseline: Baseline, lags: Lags, indices: Indices, shifts: Floats) -> Floats:
        """What correlated jumps add to the variance of the sum of `shifts` times log H."""
        width, firsts = (
            lags.excess.shape[1],
            np.searchsorted(lags.knots, self.timeline.bounds[self.strata, None]),
        )
        low, high, share = baseline.between(lags.knots, np.maximum(indices, 0))
        starts, at_knots = width * np.arange(len(self))[:, None], np.zeros(len(self) * width)
        for knot, part in (low, 1 - share), (high, share):
            cells = starts + np.where(indices < 0, 0, knot - firsts)
            at_knots += np.bincount(cells.ravel(), (shifts * part).ravel(), len(at_knots))
        found, at_knots = np.zeros(len(self)), at_knots.reshape(-1, width)
        for j, column in enumerate(at_knots.T):
            excess = lags.excess.take(firsts[:, 0] + j, 0, mode="clip")
            found += column * np.sum(excess * at_knots, axis=1, where=column[:, None] * at_knots != 0)
        return found

    def _by_eta(self, exactly: Callable[[Self], Floats]) -> Floats:
        """A smooth function of the stratum and eta, which gives some columns for each row.

        Where many rows lie within a unit of eta it is interpolated, so that the cost is not rows by events.
        """
        if len(self) <= _NODES:
            return exactly(self)
        units = np.floor(self._eta)
        order = np.lexsort((units, self.strata))
        changes = (units[order[1:]] != units[order[:-1]]) | (np.diff(self.strata[order]) != 0)
        starts = np.flatnonzero(np.append(True, changes))
        sizes = np.diff(starts, append=len(order))
        crowded = (sizes > _NODES) & np.isfinite(units[order[starts]])
        alone, together = order[np.repeat(~crowded, sizes)], order[np.repeat(crowded, sizes)]
        firsts = order[starts[crowded]]

        nodes = self[np.append(alone, np.repeat(firsts, _NODES))]
        nodes._eta[len(alone) :] = (units[firsts, None] + (1 + np.cos(_ANGLES)) / 2).ravel()
        found = exactly(nodes)
        result, columns = np.empty((len(self), found.shape[1])), found.shape[1]
        result[alone] = found[: len(alone)]
        series = _TO_SERIES @ found[len(alone) :].reshape(len(firsts), _NODES, columns)
        crowd = np.repeat(np.arange(len(firsts)), sizes[crowded])
        for part in blocks(len(together), _NODES):
            rows = together[part]
            basis = np.polynomial.chebyshev.chebvander(2 * (self._eta[rows] - units[rows]) - 1, _NODES - 1)
            result[rows] = np.einsum("ij,ijk->ik", basis, series[crowd[part]])
        return result
