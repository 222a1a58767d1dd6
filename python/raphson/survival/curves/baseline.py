"""The baseline of a proportional hazards model: as it is held, and as users see it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core.hazards import scaled
from raphson._state import array, expect, finite, optional, rising
from raphson.survival.curves.timeline import Places, Timeline
from raphson.survival.data.groups import object_array
from raphson.survival.data.numeric import Floats

# A thinned baseline keeps its means in about this many numbers, or if more, at this many event times.
_THIN_CELLS, _FEWEST_KNOTS, _KNOTS_PER_STRATUM = 2**16, 1000, 50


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
        fewest = max(_FEWEST_KNOTS, _KNOTS_PER_STRATUM * len(self.timeline.ends))
        count = max(fewest, _THIN_CELLS // max(1, len(self.centre)))
        if self.knots is not None or len(self.means) <= count:
            return self
        # Knots lie evenly along the path of H and its variance.
        log_variances = np.log(self.variances) + 2 * self.log_hazards
        moves = np.sqrt(np.minimum(np.abs(np.diff(self.log_hazards)) + np.abs(np.diff(log_variances)), 1))
        knots = self.timeline.knots(moves, moves.sum() / count)
        return self._replace(means=self.means[knots], knots=knots)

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


class BaselineHazard(NamedTuple):
    """The cumulative hazard where X and the offset are zero, at each event time of each stratum.

    Attributes
    ----------
    times, cumulative_hazard : ndarray
        By stratum, and then from the earliest time.
    log_cumulative_hazard : ndarray
        It stays finite where zero is far from the data.
    strata : ndarray or None
        The label of each time's stratum; None without strata.
    """

    times: Floats
    cumulative_hazard: Floats
    log_cumulative_hazard: Floats
    strata: NDArray[np.object_] | None

    @classmethod
    def of(cls, baseline: Baseline, coef: Floats, levels: Sequence[Any] | None) -> Self:
        """`baseline`, moved from its central row to zero. `levels` are the strata's labels."""
        logs = baseline.log_hazards - (baseline.centre @ coef + baseline.offset)
        strata = None if levels is None else object_array(levels)[baseline.timeline.strata()]
        return cls(baseline.timeline.times.copy(), scaled(np.zeros(1), logs[None])[0], logs, strata)
