"""The curves of a proportional hazards model, ``H(t | x) = H0(t) exp(eta)``."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core.analysis import predictor
from raphson._core.hazards import scaled
from raphson._core.steps import FLAT, gather, search
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._threads import thread_count
from raphson.survival.curves.baseline import Baseline, Lags
from raphson.survival.curves.crowds import NODES, Crowds
from raphson.survival.curves.hazards import blocks, to_levels
from raphson.survival.curves.steps import StepHazards, spreads, step_widths
from raphson.survival.curves.timeline import Indices
from raphson.survival.outcome.follow_up import latest_ties

# Survival is exactly zero at this cumulative hazard.
_CERTAIN = 1e3
_UNTOLD = 1e300  # a cumulative hazard that stands for an infinite one


class ProportionalHazards(StepHazards):
    """Rows `x`. Their linear predictors exceed that of the baseline's central row by `eta`.

    `for_errors` gives the baseline with its variances, which may be dear, when they are first needed. If its
    jumps are not independent, `for_increments` has their own variances, and all else in its `lags`.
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
        self.for_increments = for_errors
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

    def errors_since(self, starts: Floats, times: Floats) -> Floats:
        early, late = self.indices(starts), self.indices(times)
        with np.errstate(all="ignore"):
            hazards, slopes = self._at(late), self._x - self._baseline.centre
            shares = np.where(early < 0, 0, np.exp(self._log_ratios(early, late)))
            gradients = (1 - shares[..., None]) * slopes[:, None]
            variances = self._contrast_variances(early, late, shares, np.ones(late.shape), gradients)
            return np.where(late > early, hazards * np.sqrt(variances), 0)

    def restricted_means(self, horizon: float) -> Floats:
        areas = self._by_eta(lambda rows: StepHazards.restricted_means(rows, horizon)[:, None])
        return areas[:, 0].clip(0, horizon)

    def restricted_mean_errors(self, horizon: float) -> Floats:
        """By the delta method."""
        return self._area_errors(self._for_errors(), self.ORIGIN, horizon)

    def areas(self, starts: Floats, stops: Floats) -> Floats:
        """The area after a start, less what survival leaves of that after a stop."""
        crowds, nodes = self._crowds()
        alone, together = crowds.alone, crowds.together
        if not (self.is_crowded() and len(together)):
            return super().areas(starts, stops)
        found, line, first = np.empty(len(self)), self.timeline, 0
        found[alone] = StepHazards.areas(self[alone], starts[alone], stops[alone])
        for crowd, size in enumerate(crowds.sizes.tolist()):
            rows, first = together[first : first + size], first + size
            part, limits = self[rows], np.column_stack([starts[rows], stops[rows]])
            end = limits.max()
            times = line.times[line.indices(part.strata[0])]
            edges = np.append(times[times <= latest_ties(limits[:, 1]).max()].clip(0, end), end)
            at = (part.indices(limits) + 1 - line.bounds[part.strata[0]]).clip(0, len(edges) - 1)
            tails = nodes[crowd * NODES : (crowd + 1) * NODES]._tails(times[: len(edges) - 1], edges)
            left = np.einsum("ik,kij->ij", crowds.basis(rows), crowds.series(tails)[0][:, at])
            left += edges[at] - np.maximum(limits, 0)
            with np.errstate(invalid="ignore"):
                found[rows] = left[:, 0] - left[:, 1] * np.exp(-np.diff(part.values(limits))[:, 0])
        return found

    def area_errors(self, starts: Floats, stops: Floats) -> Floats:
        if len(self) and np.ptp(stops) == 0 and starts.min() == starts.max():
            return self._area_errors(self.for_increments(), starts[0], stops[0])
        return self._area_errors(self.for_increments(), starts, stops)

    def _tails(self, times: Floats, edges: Floats) -> Floats:
        """Before the first time and then after each, the area from the next of the `edges` to the last.

        It is that of a curve which has survived so far, so nothing underflows.
        """
        hazards = np.minimum(self.values(np.append(-np.inf, times)), _UNTOLD)
        with np.errstate(divide="ignore"):
            logs = np.column_stack([np.log(np.diff(edges)) - hazards[:, 1:], np.full(len(self), -np.inf)])
        return np.asarray(np.exp(np.logaddexp.accumulate(logs[:, ::-1], axis=1)[:, ::-1] + hazards))

    def _area_errors(self, baseline: Baseline, start: Any, stop: Any) -> Floats:
        """Each limit is one time, or an array with one for each row."""
        unit = np.max(stop, initial=0) or 1.0
        if np.ndim(stop):
            sums = self._area_sums(baseline, start, stop, unit)
        else:
            sums = self._by_eta(lambda rows: rows._area_sums(baseline, start, stop, unit))
        slopes = sums[:, 1:2] * (self._x - self._baseline.centre) - sums[:, 2:]
        variances = sums[:, 0] + np.einsum("ij,ij->i", slopes @ self._cov, slopes)
        return np.asarray(unit * np.sqrt(np.maximum(variances, 0)))

    def _log_ratios(self, early: Indices, late: Indices) -> Floats:
        logs = self._baseline.log_hazards
        return gather(logs, early, -np.inf) - gather(logs, late, 0)

    def _contrast_variances(
        self, early: Indices, late: Indices, before: Floats, after: Floats, gradients: Floats
    ) -> Floats:
        """Of ``after log H(late) - before log H(early)``, whose `gradients` are those at a fixed baseline."""
        baseline = self.for_increments()
        if not len(baseline.log_hazards):
            return np.zeros(late.shape)
        gradients = gradients - after[..., None] * baseline.means_at(late)
        gradients += before[..., None] * baseline.means_at(early)
        then, now = (gather(baseline.variances, at, 0) for at in (early, late))
        variances = after**2 * now + before * then * (
            before - 2 * after * np.exp(self._log_ratios(early, late))
        )
        if baseline.lags is not None:
            excess = partial(baseline.excess, self.strata)
            variances += after**2 * excess(late, late) + before**2 * excess(early, early)
            variances -= 2 * before * after * excess(early, late)
        return np.asarray(
            np.maximum(variances + np.einsum("ijk,ijk->ij", gradients @ self._cov, gradients), 0)
        )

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

    def _area_sums(self, baseline: Baseline, start: Any, stop: Any, unit: float) -> Floats:
        """In this unit: the area's variance at fixed coefficients, and the areas under S H [1, means]."""
        sums = np.empty((len(self), 2 + self._x.shape[1]))
        for rows, part, times in self.paths(1 + self._x.shape[1], stop):
            first, last = (
                limit[rows, None] if np.ndim(limit) else np.array([limit]) for limit in (start, stop)
            )
            indices, begun = part.indices(times), part.indices(first)
            passed = np.minimum(part._at(begun), _CERTAIN**2)
            hazards = np.minimum(part._at(indices), passed + _CERTAIN)
            areas = np.exp(np.minimum(passed - hazards, 0)) * (step_widths(times, last, first)[1] / unit)
            # The area falls with H at each of its times, and rises with H at its start.
            areas -= ((indices == begun) & (times < np.inf)) * areas.sum(axis=1, keepdims=True)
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
        if len(self) <= NODES:
            return exactly(self)
        crowds, nodes = self._crowds()
        return crowds.interpolate(exactly(self[crowds.alone]), exactly(nodes))

    def condensed(self, weights: Floats, exactly: Callable[[Self, Floats], Floats]) -> Floats:
        """As `_by_eta`. The function also gets weights, by which its rows sum as these do by theirs."""
        crowds, nodes = self._crowds()
        apart = exactly(self[crowds.alone], weights[crowds.alone])
        return crowds.interpolate(apart, exactly(nodes, crowds.condense(weights[:, None])[:, 0]))

    def _crowds(self) -> tuple[Crowds, Self]:
        """Those within strata, and rows that stand at their nodes."""
        crowds = Crowds(self._eta, self.strata)
        nodes = self[crowds.models]
        nodes._eta = crowds.nodes
        return crowds, nodes
