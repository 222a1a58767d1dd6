"""The curves of a proportional hazards model, ``H(t | x) = H0(t) exp(eta)``."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._core.analysis import predictor
from raphson._state import array, expect, finite, optional, rising
from raphson._threads import thread_count
from raphson.survival.curves.hazards import FLAT, Hazards, blocks, step_widths, to_survival
from raphson.survival.curves.timeline import Places, Timeline, at_places
from raphson.survival.data.groups import Codes
from raphson.survival.data.numeric import Floats

# A thinned baseline keeps its means in about this many numbers, or at this many event times if that is more.
_THIN_CELLS, _FEWEST_KNOTS = 2**16, 1000
# On a unit of eta, this degree interpolates a restricted mean to rounding error.
_DEGREE = 20


class Baseline(NamedTuple):
    """The cumulative hazard H of a central row, on the log scale so that no curve overflows."""

    timeline: Timeline
    centre: Floats
    offset: float
    log_hazards: Floats
    variances: Floats  # of H at fixed coefficients, over H^2
    means: Floats  # dH / dcoef = -H means, on centred columns: at each place, or else at the `knots`
    knots: Places | None = None

    def means_at(self, places: Places) -> Floats:
        """Between knots, H times the means is taken as linear in H."""
        if self.knots is None:
            return self.means[places]
        low, high = np.searchsorted(self.knots, places, "right") - 1, np.searchsorted(self.knots, places)
        before, after = (self.log_hazards[self.knots[end]] - self.log_hazards[places] for end in (low, high))
        share = np.divide(
            np.expm1(before), np.expm1(before - after), np.zeros(places.shape), where=before < after
        )
        return np.asarray(self.means[low] + share[..., None] * (self.means[high] - self.means[low]))

    def thinned(self) -> "Baseline":
        """The same curves in less room: means at every event time would be nearly as large as X."""
        count = max(_FEWEST_KNOTS, _THIN_CELLS // max(1, len(self.centre)))
        if self.knots is not None or len(self.means) <= count:
            return self
        # Knots lie evenly along the path of H and its variance, and at the ends of each stratum.
        log_variances = np.log(self.variances) + 2 * self.log_hazards
        moves = np.sqrt(np.minimum(np.abs(np.diff(self.log_hazards)) + np.abs(np.diff(log_variances)), 1))
        passed = np.diff((np.cumsum(np.append(0, moves)) * (count / moves.sum())).astype(np.intp))
        chosen = np.append(False, passed > 0) | np.append(passed > 1, False)
        chosen[self.timeline.bounds - 1] = chosen[self.timeline.bounds % len(chosen)] = True
        return self._replace(means=self.means[chosen], knots=np.flatnonzero(chosen))

    def to_state(self) -> dict[str, Any]:
        """The baseline as plain data."""
        return self._asdict() | {"timeline": self.timeline._asdict()}

    @classmethod
    def from_state(cls, state: Mapping[str, Any], strata: int, columns: int, parameters: int) -> "Baseline":
        """The inverse of `to_state`, for a model of this size. A baseline may be without its variances."""
        timeline = Timeline.from_state(state["timeline"], strata)
        count, knots = len(timeline.times), state["knots"]
        expect(state, centre=finite(columns), offset=float, log_hazards=array(count), variances=array(None))
        if len(state["variances"]) or columns == parameters:
            means = array(count if knots is None else len(knots), parameters)
            expect(state, variances=array(count), means=means, knots=optional(rising(None, count, np.intp)))
            expect(state, knots=optional(lambda knots: knots[0] == 0 and knots[-1] == count - 1))
        return cls(**state)._replace(timeline=timeline)

    def hazards(
        self, coef: Floats, cov: Floats, x: NDArray[Any], strata: Codes | None, offsets: Floats | None
    ) -> "ProportionalHazards":
        """Those of new rows."""
        eta = predictor(x, self.centre, coef, thread_count(None, x.size))
        eta += (0 if offsets is None else offsets) - self.offset
        return ProportionalHazards(
            self, cov, x, eta, np.zeros(len(x), np.int32) if strata is None else strata
        )


class ProportionalHazards(Hazards):
    """Rows `x`, whose linear predictors exceed that of the baseline's row by `eta`."""

    __slots__ = ("_baseline", "_cov", "_eta", "_x", "width")

    def __init__(self, baseline: Baseline, cov: Floats, x: NDArray[Any], eta: Floats, strata: Codes) -> None:
        super().__init__(baseline.timeline, strata)
        self._baseline, self._cov, self._x, self._eta = baseline, cov, x, eta
        self.width = max(1, x.shape[1])

    def __getitem__(self, rows: slice) -> "ProportionalHazards":
        return ProportionalHazards(
            self._baseline, self._cov, self._x[rows], self._eta[rows], self.strata[rows]
        )

    def values(self, times: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(
                self._eta[:, None] + at_places(self._baseline.log_hazards, self._locate(times), -np.inf)
            )

    def errors(self, times: Floats, values: Floats) -> Floats:
        places = np.maximum(self._locate(times), 0)
        variances, means = self._baseline.variances[places], self._baseline.means_at(places)
        gaps = (self._x - self._baseline.centre)[:, None] - means
        spread = np.einsum("ijk,ijk->ij", np.tensordot(gaps, self._cov, 1), gaps)
        with np.errstate(over="ignore"):
            return np.where(values > 0, values * np.sqrt(variances + np.maximum(spread, 0)), 0)

    def quantiles(self, shares: Floats) -> Floats:
        timeline, strata = self.timeline, self.strata[:, None]
        with np.errstate(divide="ignore"):
            levels = np.log(-np.log1p(-np.clip([shares - FLAT, shares + FLAT], 0, 1)))[:, None]
        places = timeline.search(self._baseline.log_hazards, strata, levels - self._eta[:, None])
        times, reached = timeline.times.take(places, mode="clip"), places < timeline.bounds[strata + 1]
        first, last = (
            np.where(reached[0], times[0], np.nan),
            np.where(reached[1], times[1], timeline.ends[strata]),
        )
        return np.where(shares == 0, 0, (first + last) / 2)

    def restricted_means(self, horizon: float) -> Floats:
        areas = np.empty(len(self))
        units = np.floor(self._eta)
        order = np.lexsort((units, self.strata))
        breaks = np.flatnonzero((np.diff(units[order]) != 0) | (np.diff(self.strata[order]) != 0)) + 1
        for rows in np.split(order, breaks) if len(self) else ():
            areas[rows] = self._areas(self.strata[rows[0]], self._eta[rows], horizon)
        return areas

    def _areas(self, stratum: int, eta: Floats, horizon: float) -> Floats:
        """For values within one unit. Many are interpolated, so that the cost is not rows times events."""
        places = self.timeline.places(stratum)
        start, widths = step_widths(self.timeline.times[places], horizon)
        log_hazards = self._baseline.log_hazards[places][: len(widths)]

        def exactly(eta: Floats) -> Floats:
            with np.errstate(over="ignore"):
                parts = (np.exp(eta[rows, None] + log_hazards) for rows in blocks(len(eta), len(widths)))
                return start + np.concatenate([to_survival(part) @ widths for part in parts])

        if len(eta) <= _DEGREE:
            return exactly(eta)
        unit = np.floor(eta[0])
        series = np.polynomial.Chebyshev.interpolate(lambda rest: exactly(unit + rest), _DEGREE, [0, 1])
        return np.asarray(series(eta - unit)).clip(start, horizon)

    def _locate(self, times: Floats) -> Places:
        """The place of each row and time; one row serves all if they share a stratum."""
        strata, which = np.unique(self.strata, return_inverse=True)
        places = self.timeline.locate(strata[:, None], times)
        return places if len(strata) == 1 else places[which]
