"""The fitted distributions of new rows under any parametric model, from its survival and hazard alone."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core.analysis import predictor
from raphson._core.parametric import Flexible
from raphson._data.groups import Codes
from raphson._data.messages import Positions
from raphson._data.numeric import Floats
from raphson._threads import thread_count
from raphson.survival.curves import Interval
from raphson.survival.curves.crowds import Crowds
from raphson.survival.curves.hazards import to_levels
from raphson.survival.parametric.areas import HAZARD, SURVIVAL
from raphson.survival.parametric.knots import between_knots
from raphson.survival.parametric.layout import Column, Predictor
from raphson.survival.parametric.logarithms import (
    FAR,
    Logarithm,
    ParametricHazards,
    check_not_negative,
    log_times,
)
from raphson.survival.parametric.model import ParametricModel

_LONGEST = 1e100  # it stands for an infinite time, and its square is finite
_POINTS = 8  # between two knots, at which to see whether a spline has turned back
_TAIL = 750  # so many scales from its location, a distribution on the real line has no mass left


class Centred(NamedTuple):
    """A model's parameters for centred covariates, in which no prediction cancels."""

    model: ParametricModel
    core: Flexible
    columns: Sequence[Column]  # of the `own` parameters after the intercept
    centre: Floats  # of X
    slopes: Floats
    own: Floats  # the intercept, and the parameters after the slopes
    cov: Floats  # of all the parameters, in their usual order


class Laws(ParametricHazards):
    """`x` has the columns of X, and then those of the scale and of the cure fraction.

    Derivatives are in the `own` parameters. Those in the slopes follow from the intercept's.
    """

    PER_ROW = ("strata", "_x", "_eta", "_covariates")

    def __init__(
        self, fit: Centred, follow_up: Floats | None, x: NDArray[Any], strata: Codes, offsets: Floats
    ) -> None:
        model, width = fit.model, len(fit.centre)
        self._fit, self._follow_up, self._axis, self.width = fit, follow_up, model.axis, 2 * len(fit.own) + 2
        self._x, self.strata = x[:, :width], np.ascontiguousarray(strata)
        self._eta = predictor(self._x, fit.centre, fit.slopes, thread_count(None, x.size)) + offsets
        others = [*(column.position for column in model.varying), *range(width, x.shape[1])]
        self._covariates = np.ascontiguousarray(x[:, others] - np.array(model.centres, float))
        if model.signed:
            self.ORIGIN = -np.inf

    def values(self, times: Floats) -> Floats:
        return np.asarray(np.abs(self._tabulate(SURVIVAL, times, False)[0]))

    def with_slopes(self, times: Floats) -> tuple[Floats, Sequence[Floats]]:
        parts = self._tabulate(SURVIVAL, times, True)
        np.copyto(parts[1:], 0, where=parts[0] == 0)
        return np.abs(parts[0]), list(-parts[1:])

    def with_errors(self, times: Floats) -> tuple[Floats, Floats]:
        values, slopes = self.with_slopes(times)
        with np.errstate(all="ignore"):
            relative = self.errors(Logarithm(np.log(values), [slope / values for slope in slopes]))
            return values, np.where(relative == 0, 0, values * relative)

    def log_hazards(self, times: Floats, slopes: bool = False) -> Logarithm:
        parts = self._tabulate(HAZARD, times, slopes)
        per_time = parts[0] - log_times(times) if self._axis == "logarithmic" else parts[0]
        return Logarithm(per_time, list(parts[1:-1]), np.where(parts[-1] < 0, -1.0, 1.0))

    def quantiles(self, probabilities: Floats) -> Floats:
        levels = to_levels(probabilities)

        def find(part: Self) -> list[Floats]:
            starts = part._earliest()
            never = part.values(np.array([np.inf])) <= levels  # as for the cured
            found = starts + part.waits(starts, levels)
            found[never & (levels < np.inf) & (found > part.kinks().max(initial=-np.inf))] = np.nan
            return [np.where(levels == 0, self.ORIGIN, found)]

        return self.table(find, 1, len(levels), 4)[0]

    def quantile_interval(self, probabilities: Floats, level: float, scale: str | None) -> Interval:
        """A change in the cumulative hazard moves the time by that change over the hazard."""
        self.band(level, scale)
        widths = self.half_widths(level)

        def ends(part: Self) -> Interval:
            times = part.quantiles(probabilities)
            inside = np.isfinite(times) & (times > self.ORIGIN)
            at = np.where(inside, times, 1)
            errors = part.with_errors(at)[1] / np.exp(part.log_hazards(at).value)
            half = np.where(inside, widths(part.strata) * errors, 0)
            if self._axis == "real":
                return times - half, times + half
            return times * np.exp(-half / at), times * np.exp(half / at)

        with np.errstate(all="ignore"):
            lower, upper = self.table(ends, 2, len(probabilities), self.width)
        return lower, upper

    def restricted_means(self, horizon: float) -> Floats:
        return self.areas(*self._limits(horizon)).clip(0, horizon)

    def restricted_mean_errors(self, horizon: float) -> Floats:
        return self.area_errors(*self._limits(horizon))

    def areas(self, starts: Floats, stops: Floats) -> Floats:
        def find(rows: Positions, places: Floats) -> Floats:
            return ParametricHazards.areas(self.moved(rows, places), starts[rows], stops[rows])[:, None]

        return self.crowds(starts, stops).evaluate(find)[:, 0]

    def area_errors(self, starts: Floats, stops: Floats) -> Floats:
        if not len(self) or not 0 < stops.min() == stops.max() > starts.max():
            return super().area_errors(starts, stops)
        value, slopes, _ = self.log_areas(starts[:, None], stops[0])

        def find(part: Self, value: Floats, *slopes: Floats) -> list[Floats]:
            return [np.exp(value) * part.errors(Logarithm(value, slopes))]

        return self.table(find, 1, 1, self.width + len(self._fit.centre), value, *slopes)[0][:, 0]

    def crowds(self, *keys: Floats) -> Crowds:
        """Those of rows that differ only in eta, which is measured in a `_unit`."""
        return Crowds(self._eta / self._unit, self.strata, *self._covariates.T, *keys)

    def moved(self, rows: Positions, places: Floats) -> Self:
        """Some rows, at these places in the `crowds`."""
        part = self[rows]
        part._eta = places * self._unit
        return part

    def kinks(self) -> Floats:
        return np.array(self._fit.model.knots)

    def log_means(self) -> Logarithm:
        if self._axis != "real":
            return self.log_areas(np.zeros((len(self), 1)))
        locations = np.full((len(self), 1), np.inf) if self._fit.model.cure else self.linear(Predictor.ETA)[0]
        slopes = [slope / locations for slope in self.linear(Predictor.ETA)[1]]
        return Logarithm(np.log(np.abs(locations)), slopes, np.where(locations < 0, -1.0, 1.0))

    def log_areas(self, starts: Floats, stop: float = np.inf) -> Logarithm:
        """The area under ``S(t) / S(start)``, from a column of starts.

        Far out, ``t * hazard`` is the power of t at which survival falls. So the area to infinity is finite
        only if that ends above 1, and what is left of it after the longest time is ``t S / (t * hazard -
        1)``.
        """

        def find(part: Self, starts: Floats) -> list[Floats]:
            times, weights = part._quadrature(
                np.column_stack([starts, np.full(len(part), min(stop, _LONGEST))])
            )
            if stop == np.inf:
                tail = part.log_hazards(np.array([_LONGEST]), slopes=True)
                power = _LONGEST * np.exp(tail.value) * tail.sign
                times = np.column_stack([times, np.full(len(part), _LONGEST)])
                weights = np.column_stack([weights, _LONGEST / (power - 1)])
            values, slopes = part._gains(starts, times)
            weights *= np.exp(-values)
            sums = [np.sum(-slope * weights, 1, keepdims=True, where=weights > 0) for slope in slopes]
            area = np.sum(weights, 1, keepdims=True, where=weights > 0)
            if stop == np.inf:
                rest = weights[:, -1:] / (1 - 1 / power)
                sums = [
                    total - np.where(rest > 0, rest * s, 0)
                    for total, s in zip(sums, tail.slopes, strict=True)
                ]
                area[~(power > 1)] = np.inf
            return [np.log(area), *(total / area for total in sums)]

        def exactly(rows: Positions, places: Floats) -> Floats:
            count = 1 + len(self._fit.own)
            return np.hstack(self.moved(rows, places).table(find, count, 1, 100 * self.width, starts[rows]))

        with np.errstate(all="ignore"):
            value, *slopes = self.crowds(starts[:, 0]).evaluate(exactly).T[..., None]
        return Logarithm(value, slopes)

    def linear(self, which: Predictor) -> tuple[Floats, list[Floats]]:
        """A predictor that does not depend on time, as a column, and its derivatives."""
        fit, ones = self._fit, np.ones((len(self), 1))
        slopes = [ones * (which == Predictor.ETA)]
        for column in fit.columns:
            values = ones if column.covariate < 0 else self._covariates[:, column.covariate, None]
            applies = (column.stratum < 0) | (self.strata[:, None] == column.stratum)
            slopes.append(values * (applies & (column.predictor == which)))
        known = self._eta[:, None] if which == Predictor.ETA else 0.0
        if which == Predictor.FIRST and fit.model.fixed_scale:
            known = np.log(fit.model.fixed_scale)
        return known + np.tensordot(fit.own, slopes, 1), slopes

    def standardize(self, times: Floats) -> Floats:
        """One time for each row, as a value of W in an accelerated failure time model."""
        with np.errstate(divide="ignore", over="ignore"):
            y = times if self._axis == "real" else np.log(np.maximum(times, 0))
            return np.asarray(
                (y - self.linear(Predictor.ETA)[0][:, 0]) / np.exp(self.linear(Predictor.FIRST)[0][:, 0])
            )

    def own_log_survival(self, times: Floats) -> Floats:
        """At one time for each row."""
        return -self.cumulative(np.maximum(times, self.ORIGIN)[:, None])[:, 0]

    def errors(self, logarithm: Logarithm) -> Floats:
        cov, k = self._fit.cov, 1 + len(self._fit.centre)
        own, slopes, x = np.r_[0, k : len(cov)], np.array(logarithm.slopes), self._x - self._fit.centre
        crossed = (
            np.tensordot(cov[np.ix_(own, own)], slopes, 1) + 2 * (x @ cov[1:k, own]).T[..., None] * slopes[0]
        )
        variance = np.sum(crossed * slopes, axis=0)
        variance += np.einsum("ij,ij->i", x @ cov[1:k, 1:k], x)[:, None] * slopes[0] ** 2
        errors = np.sqrt(np.maximum(variance, 0))
        return errors if np.isnan(cov[0, 0]) else np.where(np.isinf(logarithm.value), 0, errors)

    def gradients(self, slopes: Sequence[Floats]) -> Floats:
        """Those derivatives in all of the `Centred` parameters, as (rows, columns, parameters)."""
        own = np.stack(slopes, axis=-1)
        return np.concatenate(
            [own[..., :1], own[..., :1] * (self._x - self._fit.centre)[:, None], own[..., 1:]], -1
        )

    def loads(self, shares: Floats) -> Floats:
        """Each row's share, times the derivatives of its eta in the intercept and the slopes."""
        return shares[:, None] * np.column_stack([np.ones(len(self)), self._x - self._fit.centre])

    @property
    def _unit(self) -> float:
        """About half the standard deviation of eta. It is a power of two, and so divides exactly."""
        with np.errstate(all="ignore"):
            return float(np.ldexp(0.5, np.frexp(self._eta.std() / 1.4 if len(self) else 1)[1]))

    def _passed_by(self, starts: Floats, targets: Floats) -> Floats | float:
        limits = np.full(targets.shape, np.inf)
        if self._fit.model.is_spline and self._fit.model.knots:
            times = between_knots(self.kinks(), _POINTS)
            for time, values in zip(times[::-1], self.values(times).T[::-1], strict=True):
                limits[(values[:, None] >= targets) & (time > starts)] = time
        return limits

    def _limits(self, horizon: float) -> tuple[Floats, Floats]:
        return np.full(len(self), self.ORIGIN), np.full(len(self), horizon)

    def _earliest(self) -> Floats:
        """A column of times before which there is no event."""
        if self._axis != "real":
            return np.zeros((len(self), 1))
        return np.asarray(self.linear(Predictor.ETA)[0] - _TAIL * np.exp(self.linear(Predictor.FIRST)[0]))

    def _late_times(self) -> Floats:
        """When 95% of those who will have the event have had it."""
        starts, ever = self._earliest(), -np.expm1(-self.values(np.array([np.inf])))
        return np.asarray(starts + self.waits(starts, to_levels(0.95 * ever)))

    def _tabulate(self, function: int, times: Floats, derivatives: bool) -> Floats:
        if self._axis == "positive":
            check_not_negative(times)
        y = log_times(times) if self._axis == "logarithmic" else times.clip(-_LONGEST, _LONGEST)
        y = np.ascontiguousarray(np.broadcast_to(y, (len(self), times.shape[-1])))
        fit, threads = self._fit, thread_count(None, y.size * self._fit.model.row_cost)
        parts = fit.core.tabulate(
            function, y, self._eta, self._covariates, self.strata, fit.own, derivatives, threads
        )
        if function == SURVIVAL and self._axis == "logarithmic":
            parts[0][y == -FAR] = 0  # whatever a spline's first slope
        return parts
