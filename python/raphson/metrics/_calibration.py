"""Predicted risks against observed ones."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import isnan, nan
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np

from raphson._arguments import read_integer
from raphson._data.design import array_design
from raphson._data.groups import Codes, Groups, cross
from raphson._data.messages import Mask
from raphson._data.numeric import Floats
from raphson._plots.calibration import plot_calibration
from raphson._regression.options import DEFAULTS
from raphson._result import Result
from raphson._state import Array
from raphson._summary import Summary, Table
from raphson.generalized.model import GLMModel
from raphson.generalized.rows import GLMRows
from raphson.metrics._estimates import Scored
from raphson.metrics._inputs import read_scored, scoring_times
from raphson.metrics._measures import brier, check_options
from raphson.metrics._results import critical, ends

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ByGroup = Annotated[Floats, Array("groups")]
_BINS = 50  # of the histogram of predictions
_EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False, repr=False)
class Calibration(Result, kind="calibration"):
    """How predicted risks compare with those observed, overall and in groups of similar predictions.

    Attributes
    ----------
    time : float
        The time by which the event is predicted, or NaN for a binary outcome.
    n, predicted, observed, se : ndarray
        Each group's rows (or their weight), mean prediction, observed risk and its standard error. The
        observed risk is Kaplan and Meier's or Aalen and Johansen's, and NaN if the group's follow-up is over.
    ratio, ratio_se : float
        The observed risk of all the rows divided by the predicted, and its standard error. Above 1, the model
        predicts too few events.
    slope, slope_se : float
        The calibration slope. Below 1, the predictions are too extreme. It is on the complementary log-log
        scale for survival times, and on the logit scale for a binary outcome.
    df : float
        As for `Metric`.
    """

    time: float
    n: ByGroup
    predicted: ByGroup
    observed: ByGroup
    se: ByGroup
    _sizes: ByGroup  # of the binomial samples that would be as precise
    ratio: float
    ratio_se: float
    slope: float
    slope_se: float
    df: float
    _histogram: Annotated[Floats, Array("bins")]
    _largest: float  # prediction, at which the histogram ends

    def confint(self, level: float = 0.95) -> Floats:
        """Wilson's interval for each group's observed risk, as a row of (lower, upper)."""
        with np.errstate(divide="ignore", invalid="ignore"):
            risk, pull = self.observed, critical(level, self.df) ** 2 / self._sizes
            half = np.sqrt(pull * (risk * (1 - risk) + pull / 4))
            lower, upper = (risk + pull / 2 + np.outer([-1, 1], half)) / (1 + pull)
        return np.column_stack([lower.clip(0, risk), upper.clip(risk, 1)])

    def ratio_interval(self, level: float = 0.95) -> Floats:
        """The confidence interval of `ratio`, which is symmetric in its logarithm."""
        half = critical(level, self.df) * self.ratio_se / self.ratio if self.ratio else nan
        return np.asarray(self.ratio * np.exp([-half, half]))

    def slope_interval(self, level: float = 0.95) -> Floats:
        """The confidence interval of `slope`."""
        half = critical(level, self.df) * self.slope_se
        return np.array([self.slope - half, self.slope + half])

    def plot(self, level: float | None = 0.95, *, label: Any = None, ax: "Axes | None" = None) -> "Axes":
        """Draw each group's observed risk against its predicted, over a histogram of the predictions.

        Parameters
        ----------
        level : float or None
            The intervals' confidence level, or None for no intervals.
        label : optional
            The legend's entry, for several models on one `ax`.
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, on a new figure.
        """
        intervals = None if level is None else self.confint(level)
        spread = self._histogram, self._largest
        return plot_calibration(self.time, self.predicted, self.observed, intervals, spread, label, ax)

    def _table(self) -> Table:
        columns = {name: getattr(self, name) for name in ("n", "predicted", "observed", "se")}
        labels = [str(k + 1) for k in range(len(self.n))]
        return Table(labels, columns | ends(self.confint()), "group", {"n": ",.0f"})

    def _display(self) -> Summary:
        intervals = np.array([self.ratio_interval(), self.slope_interval()])
        columns = {"value": [self.ratio, self.slope], "se": [self.ratio_se, self.slope_se]}
        overall = Table(["observed / predicted", "slope"], columns | ends(intervals))
        when = "" if isnan(self.time) else f" at time {self.time:.12g}"
        return Summary("Calibration" + when, self._table(), overall)


def calibration(
    time: Any, event: Any, risk: Any, times: Any = None, *, groups: int = 10, **options: Any
) -> Calibration:
    """Compare the predicted probabilities of the event by one time with what happened.

    Parameters
    ----------
    time, event, risk, **options
        As for `brier`.
    times : float
        The one time. Leave it out for a binary outcome, whose `time` is None.
    groups : int
        The number of groups of about equal size into which the rows are sorted by their predictions. Equal
        predictions stay together. Each group has its own estimate of censoring.
    """
    at, groups = scoring_times(time, times), read_integer("groups", groups, 1)
    if len(at) > 1:
        raise ValueError(f"calibration is at one time, not {len(at)}: call it for each")
    check_options(brier, options)
    scored, (risks,) = read_scored(time, event, {"risk": risk}, 1, probabilities=True, **options)
    horizon, predicted = float(at[0]), risks[:, 0].clip(0, 1)
    own, codes = predicted[scored.order], np.zeros(len(predicted), np.int32)
    codes[scored.order] = _quantile_groups(own, scored.weights, groups)
    largest = float(own.max()) or 1.0
    histogram = np.histogram(own, _BINS, (0, largest), weights=scored.weights)[0]
    overall = *_ratio(scored, own, horizon), *_slope(scored, own, horizon, time is None)
    by_group = np.transpose(_by_group(scored, predicted, codes, horizon)).copy()
    when = nan if time is None else horizon
    return Calibration(when, *by_group, *overall, scored.df, histogram, largest)  # type: ignore[call-arg]


def _quantile_groups(risks: Floats, weights: Floats, count: int) -> Codes:
    distinct, which = np.unique(risks, return_inverse=True)
    if len(distinct) > count:
        shares = np.bincount(which, weights) / weights.sum()
        middles = np.minimum((shares.cumsum() - shares / 2) * count, count - 1)
        which = np.unique(middles.astype(int), return_inverse=True)[1][which]
    return which.astype(np.int32)


def _by_group(whole: Scored, risks: Floats, codes: Codes, horizon: float) -> list[tuple[float, ...]]:
    """Each group's weight, predicted and observed risks, error and effective size."""
    parts = [Groups(codes, np.arange(codes.max() + 1)), *filter(None, [whole.rows.strata])]
    scored = Scored(replace(whole.rows, strata=cross(parts)), whole.cases, whole.counts)
    signed, risks = scored.censoring.weigh(horizon), risks[scored.order]
    cases = np.maximum(signed, 0)
    scored.censoring.add_estimation(horizon, influence := cases.copy())
    found: list[tuple[float, ...]] = []
    for bounds in pairwise(np.searchsorted(codes[scored.order], np.arange(parts[0].count + 1))):
        weights = scored.weights[part := slice(*bounds)]
        total = weights.sum()
        observed = cases[part].sum() / np.abs(signed[part]).sum()
        variance = observed * (1 - observed)
        se = scored.error(scored.by_unit(influence[part] - observed * weights, part)) / total
        if variance > 0 and se > 0:
            size = variance / se**2
        else:  # all rows had the same outcome, so that only their weights tell
            se, size = 0 * se, (total / scored.error(scored.by_unit(np.abs(signed[part]), part))) ** 2
        found.append((total, (weights * risks[part]).sum() / total, observed, se, size))
    return found


def _ratio(scored: Scored, risks: Floats, horizon: float) -> tuple[float, float]:
    observed, influence = scored.mean(np.maximum(scored.censoring.weigh(horizon), 0), horizon)
    shares = scored.weights / scored.total
    if not (predicted := float((shares * risks).sum())):
        return nan, nan
    influence -= observed * shares * (risks / predicted - 1)
    return observed / predicted, scored.error(scored.by_unit(influence)) / predicted


def _slope(scored: Scored, risks: Floats, horizon: float, is_logit: bool) -> tuple[float, float]:
    """By a binomial regression with the censoring weights."""
    signed = scored.censoring.weigh(horizon)
    if not signed.min() < 0 < signed.max():
        return nan, nan
    risks = risks.clip(_EPSILON, 1 - _EPSILON)
    x = np.log(risks / (1 - risks) if is_logit else -np.log1p(-risks))
    y, weights = signed > 0, np.abs(signed)
    rows = GLMRows(x[:, None], array_design(1), y.astype(float), weights=weights, integer_weights=False)
    link = "logit" if is_logit else "cloglog"
    estimate = GLMModel.read("binomial", link, False).fit(rows, DEFAULTS, False, None)[1]
    if estimate.outcome or estimate.aliased:
        return nan, nan
    scores, curvatures = weights * _derivatives(estimate.x[0] + estimate.x[1] * x, y, is_logit)
    x -= np.average(x, weights=curvatures)
    scored.censoring.add_estimation(horizon, influence := scores * x / (curvatures * x**2).sum())
    return float(estimate.x[1]), scored.error(scored.by_unit(influence))


def _derivatives(eta: Floats, y: Mask, is_logit: bool) -> Floats:
    """Each row's score and its own curvature, which keeps the sandwich right where the line does not fit."""
    if is_logit:
        mean = np.exp(-np.logaddexp(0, -eta))
        return np.array([y - mean, mean * (1 - mean)])
    # The log-likelihood is log(1 - exp(-h)) or -h, with h = exp(eta).
    hazards = np.exp(np.clip(eta, -500, 6))
    odds = hazards / np.expm1(hazards)
    return np.where(y, [odds, odds * (odds + hazards - 1)], [-hazards, hazards])
