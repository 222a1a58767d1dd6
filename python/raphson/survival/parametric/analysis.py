"""What follows a parametric fit: its residuals, restricted means and plots."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core import analysis as core
from raphson._core.parametric import Data, families, quantile, tabulate
from raphson._plots.curves import Curve, check_curve_count
from raphson._threads import thread_count
from raphson.survival.curves import CurvePlots
from raphson.survival.curves.hazards import blocks, read_horizon
from raphson.survival.data.groups import Codes
from raphson.survival.data.numeric import Floats
from raphson.survival.model import SurvivalFit
from raphson.survival.parametric.curves import Curves

_SURVIVAL = 1
_PANELS, _NODES = 400, 12


class AFTAnalysis(Curves, CurvePlots, SurvivalFit):
    """The part of `AFTFit` that is computed on demand, for ``log T = eta + sigma W``."""

    __slots__ = ("_core", "_dist", "_origin")
    _core: Data
    _dist: str
    _origin: tuple[Floats, float, Floats]

    _RATIO = "time ratio"
    _RISK_SIGN = -1.0
    _RESIDUALS = (*SurvivalFit._RESIDUALS, "standardized")

    @property
    def scale(self) -> float | Floats:
        """Sigma."""
        raise NotImplementedError

    def restricted_mean(self, X: Any, horizon: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """Each row's expected time without an event from 0 to `horizon`: the area under its curve."""
        self._require_estimates()
        end, (x, codes, offsets) = read_horizon(horizon), self._new_rows(X, strata, offset)
        eta, sigma = self._location_and_scale(x, codes, offsets)
        means = np.zeros(len(x))
        for scale in np.unique(sigma) if end > 0 else ():
            rows = sigma == scale
            means[rows] = np.exp(eta[rows] + self._log_areas(scale, (np.log(end) - eta[rows]) / scale))
        return means

    def _log_areas(self, sigma: float, ends: Floats) -> Floats:
        """The log of the integral of S(z) d exp(sigma z) up to each end, by one table of Gaussian panels."""
        nodes, weights = np.polynomial.legendre.leggauss(_NODES)

        def panels(left: Floats, right: Floats) -> Floats:
            z = left[:, None] + (right - left)[:, None] * (nodes + 1) / 2
            logs = sigma * z + self._log_survival(z)
            with np.errstate(divide="ignore"):
                return np.asarray(
                    np.logaddexp.reduce(logs + np.log(np.outer(right - left, sigma * weights / 2)), axis=1)
                )

        # Survival is 1 before the first edge. The edges are closest where it bends, or exp(sigma z) is steep.
        first = quantile(self._dist, 1e-15, self._shape())
        edges = (
            np.sinh(np.linspace(np.arcsinh(first * 10), np.arcsinh(max(ends.max(), 1) * 10), _PANELS)) / 10
        )
        totals = np.logaddexp.accumulate(np.append(sigma * edges[0], panels(edges[:-1], edges[1:])))
        areas = sigma * ends
        late = np.flatnonzero(ends > edges[0])
        for rows in (late[part] for part in blocks(len(late), _NODES)):
            last = np.searchsorted(edges, ends[rows]) - 1
            areas[rows] = np.logaddexp(totals[last], panels(edges[last], ends[rows]))
        return areas

    def _curves(self, X: Any, strata: Any, offset: Any, level: float | None) -> list[Curve]:
        """Up to the end of follow-up or, without the fit's rows, until each curve has fallen to 5%."""
        self._require_estimates()
        rows = {"strata": strata, "offset": offset}
        ends = self.quantile(X, 0.95, **rows)
        check_curve_count(len(ends))
        times = np.linspace(0, 1, 200) ** 2 * (ends if self._rows is None else self._rows.time).max(initial=0)
        band = () if level is None else self.survival_interval(X, times, level, **rows)
        return [
            Curve(times, row, [edge[i] for edge in band], False)
            for i, row in enumerate(self.survival(X, times, **rows))
        ]

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        if kind != "standardized":
            return super()._residuals(kind, weighted)
        return self._per_row(self._standardized()[0], weighted)

    def _standardized(self) -> list[Floats]:
        """Each row's time and any entry, as values of W."""
        rows = self._right_censored()
        codes = None if rows.strata is None else rows.strata.codes
        eta, sigma = self._location_and_scale(self._covariates(), codes, rows.offset)
        with np.errstate(divide="ignore"):
            return [
                (np.log(np.maximum(t, 0)) - eta) / sigma for t in (rows.time, rows.entry) if t is not None
            ]

    def _log_expected(self) -> Floats:
        at_end, *at_entry = map(self._log_survival, self._standardized())
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(at_end == -np.inf, np.inf, np.log(np.maximum(sum(at_entry) - at_end, 0)))

    def _scores(self, weighted: bool) -> Floats:
        rows, parameters = self._data(), self._estimate.x
        scores = np.zeros((len(rows.time), len(parameters)))
        divisors = None if weighted else rows.weights
        core.aft_scores(self._core, self._dist, parameters, divisors, scores, thread_count(None, scores.size))
        for part in blocks(*scores.shape):
            scores[part, self._slopes()] += scores[part, :1] * self._origin[0]
        return scores

    def _move(self, start: Floats, places: Sequence[int], value: float) -> None:
        """The intercept makes up for the slopes at a central row, which may be far from zero."""
        if 0 not in places:
            start[0] += (start[places] - value) @ self._origin[0][np.subtract(places, 1)]
        super()._move(start, places, value)

    def _location_and_scale(
        self, x: NDArray[Any], codes: Codes | None, offsets: Floats | None
    ) -> tuple[Floats, Floats]:
        centre, location, _ = self._origin
        eta = location + self._linear(x, centre)
        sigma = (
            np.full(len(x), self.scale)
            if codes is None or np.ndim(self.scale) == 0
            else np.take(self.scale, codes)
        )
        return eta if offsets is None else eta + offsets, sigma

    def _log_survival(self, z: Floats) -> Floats:
        """That of W."""
        finite = np.where(z > -np.inf, z, 0).ravel()
        logs = tabulate(self._dist, _SURVIVAL, finite, self._shape(), False, thread_count(None, z.size))
        return np.where(z > -np.inf, logs[0].reshape(z.shape), 0)

    def _shape(self) -> float:
        return float(self._estimate.x[-1]) if families[self._dist][1] else 0.0

    def _covariates(self) -> Floats:
        return self._core.covariates()
