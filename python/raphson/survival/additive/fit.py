"""What the fits of additive models share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.cox import Data
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.options import MAX_ITER, TOL, Options
from raphson.survival.additive.hazards import AdditiveHazards
from raphson.survival.model import SurvivalFit
from raphson.survival.outcome import SurvivalRows

CLOSED_FORM = Options(0, MAX_ITER, TOL, None, None)
_FEW_EVENTS = 5
_ADVICE = {
    Outcome.TOO_FEW_EVENTS: "There are too few events, or too few rows at risk, for this many columns.",
    Outcome.SINGULAR: "The columns are too nearly collinear to tell apart. Look for extreme values in X.",
    Outcome.NON_FINITE: "The estimates or their variances are out of range. Change the units of time or X.",
}


@np.errstate(all="ignore")
def with_unseen_events(cov: Floats, exposures: Floats, rows: SurvivalRows, robust: bool) -> Floats:
    """The covariance, with no variance much too small because a rare level happens to lack events.

    A variance is a sum over the events that were seen. Where it rests on a few, and is far below what the
    common rate of events would give, it is raised to that. `exposures` hold the columns' partial scatter over
    time.
    """
    first, weights = len(cov) - len(exposures), rows.weights
    times = rows.time if rows.entry is None else rows.time - rows.entry
    count = np.count_nonzero(rows.event if weights is None else rows.event & (weights > 0))
    events, time = (count, times.sum()) if weights is None else (weights @ rows.event, weights @ times)
    unit = np.divide(events, count) if robust else 1  # the weight of one event
    expected, variances = unit * np.divide(events, time) / exposures, cov.diagonal()[first:]
    for j in np.flatnonzero((variances < expected / 2) & (expected < np.inf)).tolist():
        column = rows.x[:, j].astype(np.float64)
        squares = (column - np.average(column, weights=weights)) ** 2
        term = unit * np.average(squares**2, weights=weights) / np.average(squares, weights=weights)
        if variances[j] * exposures[j] ** 2 < _FEW_EVENTS * term:
            cov[first + j, first + j] = expected[j]
    return cov


def within_range(estimate: Estimate) -> Estimate:
    """The estimate, unless the data's units have made it or its variances overflow or underflow."""
    x, variances = estimate.x, np.diag(estimate.cov)
    lost = (variances < 1e-290) & (np.abs(x) < 1e-140) & (x != 0)
    if estimate.outcome or (np.isfinite(x).all() and np.isfinite(estimate.cov).all() and not lost.any()):
        return estimate
    cov = np.full_like(estimate.cov, np.nan)
    return estimate._replace(outcome=int(Outcome.NON_FINITE), x=x * np.nan, cov=cov, naive_cov=cov)


class AdditiveFit(SurvivalFit):
    """A fit by least squares: it has no likelihood, so its tests are Wald's. It takes no `offset`.

    `loglik`, `loglik_null` and `aic` are NaN, and `n_iter` is 0.

    Nothing keeps an additive hazard positive, so an estimated curve may rise in places. `cumulative_hazard`
    may even be negative; the other predictions then take it as zero.
    """

    __slots__ = ("_x",)
    _x: Data | NDArray[Any]

    _EFFECT = "hazard difference"
    _RESIDUALS = ("martingale", "cox_snell")

    def _verdict(self) -> str:
        return self._describe() if self.success else _ADVICE.get(self.outcome) or super()._verdict()

    def _describe(self) -> str:
        """The message of a success."""
        raise NotImplementedError

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> AdditiveHazards:
        raise NotImplementedError

    def _check_offset(self, offset: Any) -> None:
        if offset is not None:
            raise ValueError("an offset was given, but additive models have none")

    def _own_hazards(self) -> tuple[NDArray[np.bool_], AdditiveHazards]:
        """The events that the estimates rest on, and the hazards of the fit's rows."""
        return self._data().event, self._hazards_of(*self._own_rows())

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        rows, (events, hazards) = self._data(), self._own_hazards()
        expected = hazards.own(rows.time) - (0 if rows.entry is None else hazards.own(rows.entry))
        return self._per_row(expected if kind == "cox_snell" else events - expected, weighted)

    def _has_estimates(self) -> bool:
        return self.success

    def _covariates(self) -> NDArray[Any]:
        self._data()
        return self._x.covariates() if isinstance(self._x, Data) else self._x

    def _restore_rows(self, rows: SurvivalRows) -> None:
        self._x = rows.x
