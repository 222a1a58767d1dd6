"""The result of Fine and Gray's regression."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import read_flag
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.cached import Cached, kept
from raphson._regression.chi_squared import tabulate
from raphson._regression.estimate import to_ratios
from raphson._regression.few_clusters import MANY_CLUSTERS
from raphson._regression.fit import FROM_SCORES, multiply_in_place
from raphson._regression.options import Options
from raphson._regression.standardize import Average
from raphson._summary import Summary
from raphson.survival.competing.bands import (
    QUANTITIES,
    area_interval,
    describe_cause,
    incidence_interval,
    plot_rows,
)
from raphson.survival.competing.fine_gray_baseline import SubdistributionBaseline
from raphson.survival.competing.fine_gray_model import FineGrayModel, FineGrayRows
from raphson.survival.concordance import Concordance
from raphson.survival.curves import Interval
from raphson.survival.curves.baseline import Baseline, BaselineHazard
from raphson.survival.curves.hazards import Hazards, read_horizon
from raphson.survival.curves.proportional import ProportionalHazards
from raphson.survival.curves.request import Request
from raphson.survival.curves.robust import with_influences
from raphson.survival.fit import SurvivalFit
from raphson.survival.semiparametric.ph_test import PHTest, Residuals, Transform, score_tests, transform_times
from raphson.survival.standardized import Averager
from raphson.survival.standardized.proportional import gradient, later_sums

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class SubdistributionPHTest(PHTest):
    """The same test, of Fine and Gray's model."""

    __slots__ = ()

    def _display(self) -> Summary:
        advice = (
            "A small p says that the ratio changes with time. Stratify by that term, or use cause_specific."
        )
        return Summary("Test of proportional subdistribution hazards", self._table(), advice)


@dataclass(frozen=True, eq=False, repr=False)
class FineGrayFit(SurvivalFit[ProportionalHazards], kind="fine_gray"):
    """A fitted Fine-Gray model, as `fine_gray` returns it.

    It predicts the `incidence` of its cause. It says nothing of the other causes, and so has no `survival`.
    """

    _model: FineGrayModel  # type: ignore[assignment]
    _options: Options
    _rows: FineGrayRows | None

    _quantities = QUANTITIES

    @property
    def cause(self) -> Any:
        """The label of the cause that it models."""
        return self._model.cause

    @property
    def hazard_ratios(self) -> Floats:
        """``exp(coef)``: the subdistribution hazard ratios. Their intervals are ``exp(confint())``."""
        return to_ratios(self.coef)

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        title = f"Fine-Gray regression of {describe_cause(self.cause)}" + ", ridge penalty" * (
            self._ridge is not None
        )
        return Summary(
            f"{title}: {self._counts.describe()}, {self._competing:,} competing",
            self._coefficient_table("hazard ratio", level),
            self._design.describe_references(),
            tabulate({"Wald": self.wald_test}) if self.names else "",
            self._describe_df(),
            f"The ratios are of subdistribution hazards. Log pseudo-likelihood {self.loglik:.4f} "
            f"(null {self.loglik_null:.4f})\n{self.message}",
        )

    def incidence(
        self,
        X: Any,
        times: Any,
        *,
        strata: Any = None,
        offset: Any = None,
        paired: bool = False,
        extend: bool = False,
    ) -> Floats:
        """The probability of the cause by each time, as a (rows, times) array.

        The arguments are as for a Cox fit's `survival`. The risk of a row that has survived for some time
        depends on the other causes too, so for `given` use `cause_specific`.
        """
        request = Request(self._subdistribution(X, strata, offset), None, times, paired)
        values = request.at_times(lambda rows, at: rows.cumulative(at), extend)
        return np.negative(np.expm1(np.negative(values, out=values), out=values), out=values)

    def incidence_se(
        self,
        X: Any,
        times: Any,
        *,
        strata: Any = None,
        offset: Any = None,
        paired: bool = False,
        extend: bool = False,
    ) -> Floats:
        """The standard error of `incidence`, from the coefficients, the baseline and the censoring curve."""
        request = Request(self._subdistribution(X, strata, offset), None, times, paired)
        return request.at_times(lambda rows, at: self._exact_at(rows, at).survival_errors(at), extend)

    def incidence_interval(
        self,
        X: Any,
        times: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        paired: bool = False,
        scale: str = "log-log",
        extend: bool = False,
    ) -> Interval:
        """The pointwise confidence interval of `incidence`, as ``(lower, upper)``.

        It is symmetric on a `scale` of the incidence: "log-log", "log" or "plain".
        """
        request = Request(self._subdistribution(X, strata, offset), None, times, paired)
        return request.at_times(
            lambda rows, at: self._interval(self._exact_at(rows, at), at, level, scale), extend
        )

    def time_lost(
        self, X: Any, horizon: Any, *, strata: Any = None, offset: Any = None, extend: bool = False
    ) -> Floats:
        """Each row's expected time lost to the cause from 0 to `horizon`: the area under its curve."""
        hazards, end = self._subdistribution(X, strata, offset), read_horizon(horizon)
        return hazards.within_follow_up(end - hazards.restricted_means(end), end, extend)

    def time_lost_se(
        self, X: Any, horizon: Any, *, strata: Any = None, offset: Any = None, extend: bool = False
    ) -> Floats:
        """The standard error of `time_lost`."""
        hazards, end = self._subdistribution(X, strata, offset), read_horizon(horizon)
        return hazards.within_follow_up(hazards.restricted_mean_errors(end), end, extend)

    def time_lost_interval(
        self,
        X: Any,
        horizon: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        extend: bool = False,
    ) -> Interval:
        """The confidence interval of `time_lost`."""
        hazards, end = self._subdistribution(X, strata, offset), read_horizon(horizon)
        found = end - hazards.restricted_means(end), hazards.restricted_mean_errors(end)
        return hazards.within_follow_up(area_interval(*found, self._df(hazards), level, end), end, extend)

    def plot_incidence(
        self,
        X: Any = None,
        *,
        strata: Any = None,
        offset: Any = None,
        labels: Sequence[Any] | None = None,
        level: float | None = 0.95,
        scale: str = "log-log",
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw the incidence of each new row, with its band. The arguments are as for `plot_survival`."""
        hazards = self._subdistribution(X, strata, offset)

        def find(row: int, times: Floats) -> list[Floats]:
            part = hazards[row : row + 1]
            edges = () if level is None else self._interval(part, times, level, scale)
            return [values[0] for values in (1 - part.survival(times), *edges)]

        return plot_rows(hazards.timeline, hazards.strata, find, X, labels, self.cause, ax)

    def baseline_hazard(self) -> BaselineHazard:
        """Breslow's estimate of the cumulative subdistribution hazard, ``-log(1 - incidence)``."""
        return BaselineHazard.of(self._baseline(), self._estimate.x, self._grouping.levels)

    def test_ph(self, transform: Transform = "km", *, terms: bool = True) -> PHTest:
        """Test that the subdistribution hazards are proportional, by the score test for adding ``x * g(t)``.

        Its variance allows for estimating the censoring curve. The arguments are as for a Cox fit.
        """
        if not self.names:
            raise ValueError("the model has no covariates to test")
        if self._ridge is not None:
            raise ValueError("the test would take the ridge penalty's shrinkage for misfit. Fit without it")
        terms, rows, estimate = read_flag("terms", terms), self._require_rows(), self._estimate
        g = transform_times(transform, rows, self._breslow.timeline.times)
        g = (g - g.mean()) / (np.abs(g).max() or 1)
        own, added = np.zeros((2, len(rows), len(self.names)))
        found = [
            self._core.weigh_times(estimate.x, g**power, scores, self._model.threads(rows))
            for power, scores in enumerate([own, added, None])
        ]
        information, unusable = (
            [part["information"] for part in found],
            {*estimate.aliased, *estimate.infinite},
        )
        usable = [j for j in range(len(self.names)) if j not in unusable and information[0][j, j] > 0]
        groups = self._design.terms if terms else {name: (j,) for j, name in enumerate(self.names)}
        residuals = Residuals(own, added, rows.cluster, self._independent)
        return SubdistributionPHTest(*score_tests(found[1]["score"], information, usable, groups, residuals))

    def concordance(self, *rows: Any, method: str = "harrell", tau: Any = None, **named: Any) -> Concordance:
        """Wolbers's C on the fit's own rows: a case is also compared with earlier competing events."""
        if rows or named:
            raise TypeError("for new rows, pass predict(X) and the cause to raphson.metrics.concordance")
        self._require_estimates()
        ended = copy(own := self._require_rows())
        ended.event = own.event | own.competing
        return Concordance.of(ended, self._own_risks(), method, tau, own.event)

    def _require_rows(self) -> FineGrayRows:
        super()._require_rows()
        assert self._rows is not None
        return self._rows

    @kept()
    def _competing(self) -> int:
        rows = self._require_rows()
        return int(np.count_nonzero(rows.competing & rows.present()))

    @property
    def _independent(self) -> int:
        """Counts stand for many rows, however few hold them."""
        return max(self._units, MANY_CLUSTERS + len(self.names)) if self._model.counted else self._units

    @Cached
    def _breslow(self) -> SubdistributionBaseline:
        self._require_estimates()
        rows = self._require_rows()
        return SubdistributionBaseline(self._core, rows, self._estimate.x, self._model.threads(rows))

    @Cached
    def _robust_baseline(self) -> Baseline:
        return with_influences(self._breslow.plain, self._breslow.hazards, self._breslow, self._dfbetas())

    @kept(when=lambda fit: fit._has_estimates)
    def _pooled_baseline(self) -> Baseline:
        """The curves of a penalised fit come from one that is not robust, and they need no errors."""
        return (self._robust_baseline if self.robust else self._breslow.plain).pooled(self._require_rows())

    def _baseline(self) -> Baseline:
        self._require_estimates()
        return self._pooled_baseline if self._rows is None else self._breslow.plain

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> ProportionalHazards:
        def for_errors() -> Baseline:
            return self._pooled_baseline if self._rows is None else self._robust_baseline

        rest = self._estimate.x, self._curve_cov(), x, strata, offsets
        return ProportionalHazards(self._baseline(), for_errors, *rest)

    def _hazards(self, X: Any, strata: Any, offset: Any) -> ProportionalHazards:
        raise ValueError(
            "a Fine-Gray fit models one cause and says nothing of the others, so it has no survival. Use "
            "incidence() or time_lost(); or cause_specific, which models every cause"
        )

    def _subdistribution(self, X: Any, strata: Any, offset: Any) -> ProportionalHazards:
        return super()._hazards(X, strata, offset)

    def _exact_at(self, hazards: Hazards, times: Floats) -> Hazards:
        """The same rows, whose errors are not interpolated at these times."""
        assert isinstance(hazards, ProportionalHazards)
        if self._rows is not None and (knots := self._breslow.own_knots(hazards.indices(times))) is not None:
            baseline, hazards = self._breslow.robust_at(knots, self._dfbetas()), copy(hazards)
            hazards._for_errors = lambda: baseline
        return hazards

    def _averager(self) -> Averager:
        own, dfbetas, weights = self._breslow, self._dfbetas(), self._require_rows().weights
        roots = np.sqrt(weights)[:, None] if weights is not None and self._model.counted else 1.0

        def average(
            x: NDArray[Any], strata: Codes, offsets: Floats, shares: Floats, times: Floats, area: bool
        ) -> Average:
            found = gradient(self._hazards_of(x, strata, offsets), shares, times, area)
            influences = own.influences(later_sums(own.timeline, found.baseline / own.hazards[:, None]))
            influences += dfbetas @ found.through(own.plain, found.coef)
            return Average(found.values, influences * (np.nan if self._estimate.infinite else roots))

        return average

    @property
    def _weights_count(self) -> bool:
        return self._model.counted

    def _curve_df(self) -> Floats | None:
        return None if self._model.counted else super()._curve_df()

    def _df(self, hazards: Hazards) -> Floats:
        df = self._curve_df()
        return np.full(len(hazards), np.inf) if df is None else df[hazards.strata]

    def _interval(self, hazards: Hazards, times: Floats, level: float, scale: str) -> Interval:
        values, errors = hazards.over(times, lambda part, at: part.with_errors(at), 2, hazards.width)
        with np.errstate(invalid="ignore"):
            return incidence_interval(
                -np.expm1(-values), errors * np.exp(-values), self._df(hazards), level, scale
            )

    def _scores(self) -> Floats:
        """The rows' parts of the score, as the sandwich takes them."""
        rows = self._require_rows()
        scores = np.zeros((len(rows), len(self.names)))
        self._core.scores(self._estimate.x, None, scores, self._model.threads(rows))
        return scores

    def _dfbetas(self) -> Floats:
        return multiply_in_place(self._scores(), self._estimate.naive_cov)

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        rows = self._require_rows()
        weights = np.where(rows.present(), rows.case_weights(), np.inf)
        if kind not in FROM_SCORES:
            return self._per_row(
                rows.event * np.isfinite(weights) - self._breslow.expected / weights, weighted
            )
        with np.errstate(invalid="ignore"):
            factors = np.nan_to_num(weights ** (self._model.counted / 2 - (not weighted)), posinf=0)
        return self._from_scores(kind, self._scores() * factors[:, None])
