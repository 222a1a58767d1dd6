"""What follows a parametric fit: its predictions and residuals."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.analysis import aft_scores
from raphson._core.parametric import Data
from raphson._data import read_times
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.few_clusters import count_df
from raphson._threads import thread_count
from raphson.survival.curves import Interval
from raphson.survival.curves.hazards import blocks
from raphson.survival.curves.methods import RestrictedMeanErrors
from raphson.survival.model import SurvivalFit
from raphson.survival.parametric.prediction import Distributions, Origin
from raphson.survival.resampled import ResampledFit


class AFTAnalysis(ResampledFit, RestrictedMeanErrors):
    """The part of `AFTFit` that is computed on demand, for ``log T = eta + sigma W``."""

    __slots__ = ("_core", "_dist", "_origin")
    _core: Data
    _dist: str
    _origin: Origin

    _EFFECT = "time ratio"
    _RISK_SIGN = -1.0
    _RESIDUALS = (*SurvivalFit._RESIDUALS, "standardized")

    def hazard(self, X: Any, times: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """The rate of events at each time, as a (rows, times) array. See `survival` for the arguments."""
        at = read_times(times)
        return self._hazards(X, strata, offset).predict(lambda rows: rows.log_hazards(at), len(at))

    def hazard_interval(
        self, X: Any, times: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None
    ) -> Interval:
        """The pointwise confidence interval of `hazard`, as ``(lower, upper)``: Wald's for its logarithm."""
        hazards, at = self._hazards(X, strata, offset), read_times(times)
        return hazards.wald_interval(lambda rows: rows.log_hazards(at, slopes=True), len(at), level)

    def mean(self, X: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """Each row's mean time, which is infinite if the upper tail is too heavy."""
        return self._hazards(X, strata, offset).predict(Distributions.log_means, 1)[:, 0]

    def mean_interval(
        self, X: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None
    ) -> Interval:
        """The confidence interval of `mean`, as ``(lower, upper)``: Wald's for its logarithm."""
        lower, upper = self._hazards(X, strata, offset).wald_interval(Distributions.log_means, 1, level)
        return lower[:, 0], upper[:, 0]

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> Distributions:
        follow_up = None if self._rows is None else self._rows.time
        return Distributions(self._dist, self._estimate, self._origin, follow_up, x, strata, offsets)

    def _hazards(self, X: Any, strata: Any, offset: Any) -> Distributions:
        hazards = self._hazards_of(*self._new_rows(X, strata, offset))
        hazards.find_df = self._curve_df
        return hazards

    def _find_curve_df(self) -> Floats:
        """All strata share the coefficients."""
        return np.full(self._grouping.count, count_df(self._clusters_used()))

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        if kind != "standardized":
            return super()._residuals(kind, weighted)
        times = self._right_censored().time
        return self._per_row(self._hazards_of(*self._own_rows()).standardize(times), weighted)

    def _log_expected(self) -> Floats:
        rows, hazards = self._right_censored(), self._hazards_of(*self._own_rows())
        at_end = hazards.own_log_survival(rows.time)
        at_entry = 0 if rows.entry is None else hazards.own_log_survival(rows.entry)
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(at_end == -np.inf, np.inf, np.log(np.maximum(at_entry - at_end, 0)))

    def _scores(self, weighted: bool) -> Floats:
        rows, parameters = self._data(), self._estimate.x
        scores = np.zeros((len(rows.time), len(parameters)))
        divisors = None if weighted else rows.weights
        aft_scores(self._core, self._dist, parameters, divisors, scores, thread_count(None, scores.size))
        with np.errstate(invalid="ignore"):  # the scores of a failed fit may be infinite
            for part in blocks(*scores.shape):
                scores[part, self._slopes()] += scores[part, :1] * self._origin.x
        return scores

    def _move(self, start: Floats, places: Sequence[int], value: float) -> None:
        """The intercept makes up for the slopes at a central row, which may be far from zero."""
        if 0 not in places:
            start[0] += (start[places] - value) @ self._origin.x[np.subtract(places, 1)]
        super()._move(start, places, value)

    def _covariates(self) -> Floats:
        return self._core.covariates()
