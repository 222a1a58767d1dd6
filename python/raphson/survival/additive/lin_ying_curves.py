"""The curves of Lin and Ying's model. They jump at events, and are linear between a fit's times."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core.additive import lin_ying_trace
from raphson._core.analysis import predictor
from raphson._core.steps import FLAT
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._state import Array
from raphson._threads import thread_count
from raphson.survival.additive.hazards import AdditiveHazards
from raphson.survival.curves import Timeline
from raphson.survival.curves.hazards import to_levels
from raphson.survival.curves.pooling import count_events, interpolate, pool_ends, require_pooled
from raphson.survival.curves.steps import spreads
from raphson.survival.outcome import SurvivalRows

# Between the times that pooled sums keep, the variance and the time at risk grow by less than this share.
_DRIFT = 0.01
_FEW_TIMES = 2000
_LARGEST = np.finfo(float).max


class Sums(NamedTuple):
    """Running sums at each time of a timeline: of jumps at those times, and of integrals up to them."""

    timeline: Timeline
    jumps: Annotated[Floats, Array("times", None)]
    integrals: Annotated[Floats, Array("times", None)]
    origin: float  # when the first integral starts, or inf if the first time is an entry

    def at(self, strata: Codes, times: Floats) -> tuple[Floats, Floats]:
        """Both, as (rows, times, columns) arrays. One row serves all if it can."""
        line = self.timeline
        strata = strata[:1] if times.ndim == 1 and (strata == strata[:1]).all() else strata
        indices, first, end = (
            line.locate(strata, times),
            line.bounds[strata, None],
            line.bounds[strata + 1, None],
        )
        following = np.where(indices < 0, first, indices + 1)
        known, goes_on = (indices >= 0)[..., None], following < end
        start, stop = (
            np.where(indices < 0, self.origin, line.times[indices]),
            line.times.take(following, mode="clip"),
        )
        with np.errstate(all="ignore"):
            share = np.where(goes_on & (stop > start), np.clip((times - start) / (stop - start), 0, 1), 0)
        before = self.integrals[indices] * known
        after = self.integrals[np.minimum(following, len(line.times) - 1)]
        return self.jumps[indices] * known, before + share[..., None] * (after - before)

    def pooled(self, rows: SurvivalRows) -> "Sums":
        """The sums for errors at fewer times, and in a form that gives none of the `rows` away.

        A stratum too small for that gets NaN for its end.
        """
        whole, kept = self.timeline, np.arange(len(self.timeline.times))
        if len(kept) > _FEW_TIMES:
            logs = np.log(np.column_stack([self.jumps[:, 0], self.integrals[:, 0]]) + 1e-300)
            kept = whole.knots(np.fmin(np.abs(np.diff(logs, axis=0)).sum(axis=1), 1), _DRIFT)
        line = Timeline(whole.times[kept], np.searchsorted(kept, whole.bounds).astype(np.int32), whole.ends)
        jumps, integrals = self.jumps[kept], self.integrals[kept]
        if jumps.shape[1] > 1:
            events, indices = count_events(whole, rows), np.arange(len(kept))
            knots = np.searchsorted(kept, pool_ends(whole, events, kept))
            for sums, path in (jumps, whole.accumulate(events)[kept]), (integrals, integrals[:, 0]):
                sums[:, 1:] = interpolate(line, knots, sums[knots, 1:], path, indices)
            has_pool = np.diff(np.searchsorted(knots, line.bounds)) > 0
            line = line._replace(ends=np.where(has_pool, line.ends, np.nan))
        return Sums(line, jumps, integrals, self.origin)


def curve_sums(eta: Floats, rows: SurvivalRows) -> Sums:
    """Nelson and Aalen's estimate; the time at risk, and the integral of the mean linear predictor `eta`."""
    middle, timeline, trace = _trace(eta[:, None], rows, False)
    integrals = np.column_stack([trace[:, 4], trace[:, 5] + middle * trace[:, 4]])
    return Sums(timeline, trace[:, 1:2].copy(), integrals, _origin(rows))


def error_sums(x: NDArray[Any], rows: SurvivalRows, robust: bool) -> Sums:
    """That estimate's variance and covariances with the score; the time at risk, and the means' integrals."""
    _, timeline, trace = _trace(x, rows, robust)
    return Sums(timeline, trace[:, 2 : 3 + x.shape[1]], trace[:, 3 + x.shape[1] :], _origin(rows))


def _trace(x: NDArray[Any], rows: SurvivalRows, robust: bool) -> tuple[Floats, Timeline, Floats]:
    found = lin_ying_trace(rows.sample(x), robust, thread_count(None, x.size))
    return found["centre"], Timeline.of(found["trace"][:, 0].copy(), found["bounds"], rows), found["trace"]


def _origin(rows: SurvivalRows) -> float:
    return 0.0 if rows.entry is None else np.inf


class LinYingHazards(AdditiveHazards):
    """`for_errors` is called when errors are first needed. `bread` is that of the sandwich."""

    PER_ROW = ("strata", "_x", "_eta")

    def __init__(
        self,
        sums: Sums,
        for_errors: Callable[[], Sums],
        coef: Floats,
        cov: Floats,
        bread: Floats,
        x: Floats,
        strata: Codes,
    ) -> None:
        super().__init__(sums.timeline, strata, x)
        self._sums, self._for_errors, self._cov, self._bread = sums, for_errors, cov, bread
        self._eta = predictor(x, np.zeros(len(coef)), coef, thread_count(None, x.size))

    def unconstrained(self, times: Floats) -> Floats:
        jumps, integrals = self._sums.at(self.strata, times)
        return jumps[..., 0] + self._drift(integrals)

    def errors(self, times: Floats, since: Floats | None = None) -> Floats:
        sums = self._for_errors()
        require_pooled(sums.timeline.ends[self.strata])
        jumps, integrals = sums.at(self.strata, times)
        if since is not None:
            then = sums.at(self.strata, since)
            jumps, integrals = jumps - then[0], integrals - then[1]
        # The slopes in the coefficients are the time at risk times x less its mean over that time.
        spans = integrals[..., :1]
        inverse = np.divide(1, spans, np.zeros(spans.shape), where=spans > 0)
        pull = 2 * inverse * (jumps[..., 1:] @ self._bread)
        spread = (
            spreads(self._x, inverse * integrals[..., 1:], self._cov, pull) * spans[..., 0] * spans[..., 0]
        )
        return np.asarray(np.sqrt(np.maximum(jumps[..., 0] + spread, 0)))

    def linear(self) -> tuple[Floats, Floats]:
        return np.column_stack([np.ones(len(self)), self._eta.clip(-_LARGEST, _LARGEST)]), np.zeros(len(self))

    def coefficients(self) -> tuple[Floats, Floats]:
        _, jumps, integrals, _ = self._sums
        at, before_next = (
            np.column_stack([jumps[:, 0] - part[:, 1], part[:, 0]])
            for part in (integrals, np.concatenate([integrals[1:], integrals[-1:]]))
        )
        return at, before_next

    def quantiles(self, probabilities: Floats) -> Floats:
        levels = to_levels(np.maximum(probabilities - FLAT, 0))

        def find(part: Self) -> list[Floats]:
            own = np.tile(levels, (len(part), 1))
            return [part.reaching(own, own, np.full((len(part), 1), self.ORIGIN))]

        return np.where(probabilities <= FLAT, 0, self.table(find, 1, len(levels), 8)[0])

    def reaching(self, below: Floats, above: Floats, starts: Floats) -> Floats:
        """A curve that is past its level after a jump may have drifted there since the time before."""
        line, stops = self.timeline, super().reaching(below, below, starts)
        indices = self.indices(np.nan_to_num(stops))
        earlier = np.where(
            indices > line.bounds[self.strata, None], line.times[indices.clip(1) - 1], np.minimum(stops, 0)
        )
        earlier = np.maximum(earlier, starts)
        (jumps, then), now = self._sums.at(self.strata, earlier), self._sums.at(self.strata, stops)[1]
        first, last = jumps[..., 0] + self._drift(then), jumps[..., 0] + self._drift(now)
        with np.errstate(all="ignore"):
            return np.where(
                last > below, earlier + (below - first) / (last - first) * (stops - earlier), stops
            )

    def _drift(self, integrals: Floats) -> Floats:
        """The part of the cumulative hazard that accrues between events."""
        eta = self._eta.clip(-_LARGEST, _LARGEST)[:, None]  # so that it adds nothing in no time
        with np.errstate(over="ignore"):
            return np.asarray(eta * integrals[..., 0] - integrals[..., 1])
