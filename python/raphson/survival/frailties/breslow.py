"""Cox's baseline in a frailty model, which is Breslow's with the frailties as offsets."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core import analysis
from raphson._core.arrays import central_row
from raphson._core.frailty import uncertainty
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson.survival.curves import Timeline
from raphson.survival.curves.baseline import Baseline, Lags, lag_knots
from raphson.survival.curves.timeline import Indices
from raphson.survival.frailties.model import threads_for
from raphson.survival.outcome import SurvivalRows
from raphson.survival.semiparametric.model import CoxModel, Fitted

# One part of a curve's variance takes a linear solve for each time. In rows times solves, this much is spent
# before that part is interpolated, and this much at most.
_EXACT_WORK, _MOST_WORK = 20_000_000, 1_000_000_000
_FEWEST_KNOTS = 32


class Breslow:
    """The baseline of a fit's own rows."""

    def __init__(
        self, x: NDArray[Any], rows: SurvivalRows, parameters: Floats, log_frailties: Floats
    ) -> None:
        """`log_frailties` has a value for each row."""
        self._x, self._rows, self._parameters = x, rows, parameters
        self._centre = central_row(x, rows.weights)
        offsets = analysis.predictor(x, self._centre, parameters[:-1], threads_for(x)) + log_frailties
        self._sample = rows.sample()._replace(
            offset=offsets if rows.offset is None else offsets + rows.offset
        )

    def log_expected(self) -> Floats:
        """The log of each row's cumulative hazard, at its frailty."""
        analysis.cox_log_expected(self._model(self._x[:, :0]), logs := np.empty(len(self._x)))
        return logs

    def without_errors(self) -> Baseline:
        """The baseline, with no variances."""
        return self._following(self._x[:, :0])._replace(variances=np.empty(0))

    def with_means(self) -> Baseline:
        """The baseline with its means, which have a last column for theta."""
        x, none, slopes = self._x, np.empty(0), self._slopes()
        if self._parameters[-1] > 0:
            sample = self._rows.sample(x)
            slopes += uncertainty(sample, self._parameters, none, none, threads_for(x))["slopes"][
                sample.cluster
            ]
        return self._following(slopes)

    def with_errors(self, baseline: Baseline, strata: Codes) -> Baseline:
        """Adds the variances of these strata, unless they are beyond reach. Those not yet found are NaN.

        The means have a last column for theta.
        """
        x, timeline = self._x, baseline.timeline
        slopes = self._slopes()
        if self._parameters[-1] == 0:
            return self._following(slopes)
        owners, knots, sample = timeline.strata(), _knots(baseline, len(x)), self._rows.sample(x)
        wanted = np.isin(owners, strata)
        if len(knots := knots[wanted[knots]]) * len(x) > _MOST_WORK:
            return baseline
        firsts = timeline.bounds[owners[knots]].astype(np.float64)
        spread = uncertainty(sample, self._parameters, firsts, knots.astype(np.float64), threads_for(x))
        full = self._following(slopes + spread["slopes"][sample.cluster])
        # Along this path, which rises through all strata, the frailties' part is smooth.
        path = np.cumsum(np.minimum(np.abs(np.diff(baseline.log_hazards, prepend=0)), 1) + 1e-9)
        found = full.variances + (np.interp(path, path[knots], spread["variances"]) if len(knots) else 0)
        known = baseline.variances if baseline.variances.size else np.nan
        return full._replace(variances=np.where(wanted, found, known))

    def with_lags(self, baseline: Baseline, strata: Codes) -> Baseline:
        """The variances are those at known frailties. What the frailties add, in these strata, is in lags."""
        x, line, logs = self._x, baseline.timeline, baseline.log_hazards
        slopes = self._slopes()
        if self._parameters[-1] == 0:
            return self._following(slopes)
        (knots, table), sample = lag_knots(line), self._rows.sample(x)
        owners = line.strata()[knots]
        others = table[owners]
        earlier = (others >= 0) & (others < knots[:, None]) & np.isin(owners, strata)[:, None]
        own, (later, column) = np.flatnonzero(np.isin(owners, strata)), np.nonzero(earlier)
        if (len(own) + len(later)) * len(x) > _MOST_WORK:
            raise ValueError(
                "the intervals of conditional curves are beyond reach in so many strata at a time"
            )
        partner = np.searchsorted(knots, others[earlier])
        firsts, lasts = np.append(line.bounds[owners[own]], knots[partner] + 1), knots[np.append(own, later)]
        ranges = np.array([firsts, lasts], np.float64)
        spread = uncertainty(sample, self._parameters, ranges[0], ranges[1], threads_for(x))
        variances, excess = np.zeros(len(knots)), np.zeros(others.shape)
        variances[own], places = spread["variances"][: len(own)], np.argmax(others == knots[:, None], axis=1)
        # Two sums' covariance follows from their variances and that of their difference.
        ratios = np.exp(logs[knots[partner]] - logs[knots[later]])
        both = variances[later] + ratios**2 * variances[partner]
        covariances = (both - (1 - ratios) ** 2 * spread["variances"][len(own) :]) / (2 * ratios)
        excess[later, column] = excess[partner, places[later]] = covariances
        excess[own, places[own]] = variances[own]
        return self._following(slopes + spread["slopes"][sample.cluster])._replace(lags=Lags(knots, excess))

    def _slopes(self) -> Floats:
        """The derivatives of each row's log risk in the parameters, at known frailties."""
        return np.column_stack([self._x - self._centre, np.zeros(len(self._x))])

    def _model(self, columns: NDArray[Any]) -> Fitted:
        core, threads = CoxModel("breslow").core(), threads_for(columns)
        core.assign(self._sample._replace(x=columns), threads)
        return Fitted(core, self._sample, np.zeros(columns.shape[1]), threads)

    def _following(self, slopes: NDArray[Any]) -> Baseline:
        """The baseline, given the derivatives of each row's log risk in the parameters."""
        model = self._model(slopes)
        found = Baseline(
            Timeline.of(**analysis.cox_times(model), rows=self._rows), **analysis.cox_baseline(model, True)
        )
        return found._replace(centre=self._centre, means=found.means + found.centre)


def _knots(baseline: Baseline, rows: int) -> Indices:
    """In each stratum, indices that lie evenly among its events, and evenly in its cumulative hazard."""
    timeline = baseline.timeline
    each = max(_FEWEST_KNOTS, _EXACT_WORK // (rows * len(timeline.ends)))
    if np.diff(timeline.bounds).max() <= each:
        return np.arange(len(timeline.times))
    chosen, shares = np.zeros(len(timeline.times), dtype=bool), np.linspace(0, 1, each // 2)
    for stratum in np.flatnonzero(np.diff(timeline.bounds)).tolist():
        logs, own = baseline.log_hazards[timeline.indices(stratum)], chosen[timeline.indices(stratum)]
        own[np.rint(shares * (len(own) - 1)).astype(np.intp)] = True
        own[np.searchsorted(np.exp(logs - logs[-1]), shares)] = True
    return np.flatnonzero(chosen)


def lacking_variances(baseline: Baseline, strata: Codes) -> Codes:
    """Those of `strata` that `Breslow.with_errors` has not served."""
    if baseline.variances.size == 0:
        return strata
    firsts, bounds = baseline.timeline.bounds[strata], baseline.timeline.bounds[strata + 1]
    return strata[np.isnan(baseline.variances.take(firsts, mode="clip")) & (firsts < bounds)]


def require_variances(baseline: Baseline, strata: Codes) -> None:
    """Refuse intervals that were beyond its reach."""
    if len(lacking_variances(baseline, strata)):
        raise ValueError(
            f"the intervals of curves take a linear solve for each of up to {_FEWEST_KNOTS} event times in "
            f"each stratum, and these are too many strata: solves times rows may be {_MOST_WORK:,} at most. "
            "Ask for fewer strata at a time, from the fit with its data"
        )
