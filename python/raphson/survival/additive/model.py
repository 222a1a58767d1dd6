"""The additive hazards models, and what their estimates share."""

from dataclasses import dataclass

import numpy as np

from raphson._core.additive import LinYing
from raphson._data.numeric import Floats
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.model import CoreModel, Levels, Model
from raphson.survival.outcome import SurvivalRows

_FEW_EVENTS = 5
_ADVICE = {
    Outcome.CONVERGED: "Solved in closed form.",
    Outcome.TOO_FEW_EVENTS: "There are too few events, or too few rows at risk, for this many columns.",
    Outcome.SINGULAR: "The columns are too nearly collinear to tell apart. Look for extreme values in X.",
    Outcome.NON_FINITE: "The estimates or their variances are out of range. Change the units of time or X.",
}


class AdditiveModel(Model[SurvivalRows]):
    """A model that is fitted by least squares, and has no likelihood."""

    effect = "hazard difference"
    residuals = ("martingale", "cox_snell")
    takes_offset = False

    def explain(self, estimate: Estimate, columns: tuple[str, ...], levels: Levels) -> str:
        return _ADVICE.get(Outcome(estimate.outcome)) or super().explain(estimate, columns, levels)


@dataclass(frozen=True)
class LinYingModel(AdditiveModel, CoreModel[SurvivalRows]):
    """Its parameters are the slopes."""

    def core(self) -> LinYing:
        return LinYing()


@dataclass(frozen=True)
class AalenModel(AdditiveModel):
    """Its parameters are the averages over time of the intercept and the slopes."""

    min_at_risk: float
    counted: bool  # whether a weight is a number of rows

    intercept = True


@np.errstate(all="ignore")
def with_unseen_events(cov: Floats, exposures: Floats, rows: SurvivalRows, robust: bool) -> Floats:
    """The covariance, with no variance much too small because a rare level happens to lack events.

    A variance is a sum over the events that were seen. Where it rests on a few, and is far below what the
    common rate of events would give, it is raised to that. `exposures` hold the columns' partial scatter over
    time.
    """
    first, weights = len(cov) - len(exposures), rows.weights
    times = rows.time if rows.entry is None else rows.time - rows.entry
    count = np.count_nonzero(rows.event & rows.present())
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
