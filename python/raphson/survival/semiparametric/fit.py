"""The result of a Cox regression."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log, nan
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import read_flag
from raphson._core import analysis as core
from raphson._core.varying import Varying
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._plots.schoenfeld import plot_schoenfeld
from raphson._regression.cached import Cached, kept
from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test, tabulate, wald_test
from raphson._regression.estimate import Estimate, to_ratios
from raphson._regression.few_clusters import refer_score_to_f
from raphson._regression.fit import FROM_SCORES, multiply_in_place
from raphson._regression.likelihood import HAS_SUPREMUM, finite_start
from raphson._regression.options import MAX_ITER, TOL, Options
from raphson._summary import Summary
from raphson.survival.curves import Timeline
from raphson.survival.curves.baseline import Baseline, BaselineHazard
from raphson.survival.curves.dynamic import DynamicHazards, Jackknife, Pieces
from raphson.survival.curves.jumps import Course, Jumps
from raphson.survival.curves.proportional import ProportionalHazards
from raphson.survival.curves.robust import robust_baseline
from raphson.survival.curves.timeline import Indices
from raphson.survival.fit import FROM_EXPECTED, SurvivalFit
from raphson.survival.semiparametric.hazard_means import MOST_CELLS, HazardMeans
from raphson.survival.semiparametric.model import CoxModel, Fitted
from raphson.survival.semiparametric.ph_test import PHTest, Residuals, Transform, score_tests, transform_times
from raphson.survival.standardized import Averager, cox

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class CoxFit(SurvivalFit[ProportionalHazards], kind="cox"):
    """A fitted Cox model, as `cox` returns it."""

    _model: CoxModel
    _options: Options

    @property
    def ties(self) -> str:
        """The method for tied event times."""
        return self._model.ties

    @property
    def firth(self) -> bool:
        """Whether the fit, and so its log-likelihoods, include Firth's penalty."""
        return self._model.firth

    @property
    def hazard_ratios(self) -> Floats:
        """``exp(coef)``. Their intervals are ``exp(confint())``."""
        return to_ratios(self.coef)

    @property
    def bic(self) -> float:
        """Schwarz's criterion, with the number of events as the sample size, as in R."""
        return log(self.n_events) * self._degrees_of_freedom - 2 * self.loglik if self.n_events else nan

    @property
    def lr_test(self) -> ChiSquaredTest:
        """The likelihood-ratio test that all coefficients are zero. If `robust`, it is Rao and Scott's."""
        return self._ratio_to_null()

    @property
    def wald_test(self) -> ChiSquaredTest:
        """The Wald test that all coefficients are zero, by `cov`."""
        return self._wald_to_zero(self._estimated_slopes, self._slopes_df)

    @property
    def score_test(self) -> ChiSquaredTest:
        """The score (log-rank) test that all coefficients are zero. If `robust`, so is its variance."""
        if self.robust and self._robust_score is not None:
            test = chi_squared_test(self._robust_score, len(self._estimated_slopes))
            return refer_score_to_f(test, self._units)
        return chi_squared_test(self._estimate.score_start, self._degrees_of_freedom)

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        title = f"Cox regression, {self.ties.capitalize()} ties"
        if self._ridge is not None:
            title += ", ridge penalty"
        if self.firth:
            title += ", Firth's penalty"
        tests = {"Likelihood ratio": self.lr_test, "Wald": self.wald_test, "Score": self.score_test}
        robust = "The first two" if self.robust and self._robust_score is None else "All three"
        return Summary(
            f"{title}: {self._counts.describe()}",
            self._coefficient_table(None, level),
            self._describe_columns(),
            tabulate(tests) if self.names else "",
            f"{robust} tests are robust." if self.robust and self.names else "",
            self._describe_df(),
            f"Log partial likelihood {self.loglik:.4f} (null {self.loglik_null:.4f}), AIC {self.aic:.2f}\n"
            + self.message,
        )

    def compare(self, other: "CoxFit") -> ChiSquaredTest:
        """The likelihood-ratio test against another fit of the same rows, one being nested in the other."""
        varies = isinstance(other, CoxFit) and len(other.names) > len(other._design.names)
        return other.compare(self) if varies else super().compare(other)

    def baseline_hazard(self) -> BaselineHazard:
        """Breslow's estimate, with Efron's increments for an Efron fit."""
        return BaselineHazard._make([None if part is None else part.copy() for part in self._at_zero])

    def test_ph(self, transform: Transform = "km", *, terms: bool = True) -> PHTest:
        """Test proportional hazards, by the score test for adding ``x * g(t)`` to the model.

        If the fit is `robust`, so is the score's variance. A ridge penalty is left out of the test. Where it
        fails, let the effect change with time by `varying` in `cox`, or make the variable the `strata`.

        Parameters
        ----------
        transform : {"km", "rank", "identity", "log"} or callable
            g(t). The default is one minus the Kaplan-Meier curve just before t.
        terms : bool
            Whether the columns of a term, such as a category's levels, are tested together.
        """
        if not self.names:
            raise ValueError("the model has no covariates to test")
        terms, model = read_flag("terms", terms), self._fitted()
        estimate = self._unpenalised()
        model = model._replace(coef=estimate.x)
        g = transform_times(transform, self._require_rows(), core.cox_times(model)["times"])
        g = g / (np.abs(g).max() or 1)
        trend = core.cox_trend(model, g)
        score, plain = trend["score"], trend["plain"]
        unusable = {*estimate.aliased, *estimate.infinite}
        usable = [j for j in range(len(score)) if j not in unusable and plain[j, j] > 0]
        groups = self._design.terms if terms else {name: (j,) for j, name in enumerate(self.names)}
        residuals = None
        if self.robust:
            own = self._model.scores(self._core, self._require_rows(), estimate.x, True)
            core.cox_trend_scores(model, g, added := np.zeros(own.shape))
            residuals = Residuals(own, added, self._require_rows().cluster, self._units)
        return score_tests(score, (plain, trend["cross"], trend["square"]), usable, groups, residuals)

    def plot_schoenfeld(
        self,
        column: str | int = 0,
        transform: Transform = "km",
        *,
        level: float | None = 0.95,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw one coefficient's scaled Schoenfeld residuals against time, with a smooth curve and its band.

        The curve estimates the coefficient at each time, so under proportional hazards it is flat.

        Parameters
        ----------
        column : str or int
            The coefficient's name or position, or a term that has only one coefficient.
        transform : str or callable
            It spaces the times, as in `test_ph`.
        level : float or None
            The band's confidence level, or None for no band.
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, on a new figure.
        """
        if not self.names:
            raise ValueError("the model has no covariates to draw")
        j = self._position(column)
        residuals, rows, cov = self._schoenfeld(), self._require_rows(), self._estimate.naive_cov
        if not np.isfinite(self.se[j]):
            raise ValueError(f"{self.names[j]!r} has no finite estimate. {self.message}")
        weights = rows.case_weights()[rows.event]
        times, values = rows.time[rows.event], self.coef[j] + weights.sum() * (residuals @ cov[j])
        times, values, weights = times[weights > 0], values[weights > 0], weights[weights > 0]
        g = transform_times(transform, rows, times)
        half_width = None if level is None else np.ptp(self.confint(level)[j]) / 2
        return plot_schoenfeld(self.names[j], times, g, values, weights, self.coef[j], half_width, ax)

    def _describe_columns(self) -> str:
        return self._design.describe_references()

    def _unpenalised(self) -> Estimate:
        """The fit without any ridge penalty, as a check of the model would take shrinkage for misfit."""
        if self._ridge is None:
            return self._estimate
        options = Options(0, MAX_ITER, TOL, finite_start(self._estimate), None)
        refit = self._model.refit(self._core, self._require_rows(), options, [])
        if refit.outcome not in HAS_SUPREMUM:
            raise ValueError(
                "the test needs the fit without the ridge penalty, which these data do not determine. "
                "Test a model with fewer columns"
            )
        return refit

    def _fitted(self) -> Fitted:
        """The fit as the core takes it."""
        rows = self._require_rows()
        self._require_estimates()
        return Fitted(self._core, rows.sample(), self._estimate.x, self._model.threads(rows))

    @kept(when=lambda fit: fit.robust)
    def _robust_score(self) -> float | None:
        """The score statistic at zero, with the variance of the score residuals there.

        A fit that format version 1 stored without its rows has none, and keeps its plain test.
        """
        if not self._has_estimates:
            return nan
        rows = self._require_rows()
        unit, zeros = 1 / (1 if rows.weights is None else rows.weights.max()), np.zeros(len(self.names))
        score, cov = self._core.score_moments(zeros, rows.sample(), unit, self._model.threads(rows))
        return wald_test(score, cov, self._estimated_slopes).statistic

    @Cached
    def _baseline(self) -> Baseline:
        self._require_estimates()
        if self._rows is None:
            return self._pooled_baseline
        fitted = self._fitted()
        timeline, width = Timeline.of(**core.cox_times(fitted), rows=self._rows), len(self.names)
        if len(timeline.times) * width <= MOST_CELLS:
            return Baseline(timeline, **core.cox_baseline(fitted, True))

        def find(indices: Indices) -> Floats:
            core.cox_hazard_means(fitted, indices, means := np.zeros((len(indices), width)))
            return means

        means = cast(Floats, HazardMeans(find, len(timeline.times)))
        return Baseline(timeline, **core.cox_baseline(fitted, False))._replace(means=means)

    @Cached
    def _robust_baseline(self) -> Baseline:
        return self._jackknife(by_jumps=False)

    @Cached
    def _robust_increments(self) -> Baseline:
        return self._jackknife(by_jumps=True)

    def _jackknife(self, by_jumps: bool) -> Baseline:
        dfbetas = multiply_in_place(self._scores(True), self._estimate.naive_cov)
        rows, efron = self._require_rows(), self.ties == "efron"
        return robust_baseline(self._baseline, rows, self._own_risks(), dfbetas, efron, by_jumps)

    @kept(when=lambda fit: fit._has_estimates)
    def _pooled_baseline(self) -> Baseline:
        return self._baseline_with_errors().pooled(self._require_rows())

    @Cached
    def _at_zero(self) -> BaselineHazard:
        return BaselineHazard.of(self._baseline, self._estimate.x, self._grouping.levels)

    def _baseline_with_errors(self) -> Baseline:
        return self._robust_baseline if self._rows is not None and self._needs_jackknife else self._baseline

    @property
    def _takes_compact(self) -> bool:
        return True

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> ProportionalHazards:
        rest = self._estimate.x, self._curve_cov(), x, strata, offsets
        hazards = ProportionalHazards(self._baseline, self._baseline_with_errors, *rest)
        if self._needs_jackknife:
            hazards.for_increments = lambda: self._robust_increments
        return hazards

    def _hazards_along(self, pieces: Pieces) -> DynamicHazards:
        jackknife = (lambda: self._influences) if self._needs_jackknife else None
        hazards = DynamicHazards(self._course, self._curve_cov(), self._jumps_with_means, jackknife, pieces)
        hazards.find_df = self._curve_df
        return hazards

    @property
    def _course(self) -> Course:
        return Course(Jumps.of(self._baseline, False), np.empty((0, 2), np.intp), self._estimate.x)

    def _jumps_with_means(self) -> Jumps:
        return Jumps.of(self._baseline, True)

    @Cached
    def _found(self) -> Mapping[str, Any]:
        """The jumps of the baseline, with all that the core knows of them."""
        rows, none = self._require_rows(), np.empty((0, 2), np.intp)
        model = Varying(self.ties == "efron", none, np.empty(0), np.empty((0, 0)))
        model.assign(rows.sample(self._covariates()), self._model.threads(rows))
        return model.jumps(self._estimate.x)

    @Cached
    def _influences(self) -> Jackknife:
        dfbetas = multiply_in_place(self._scores(True), self._estimate.naive_cov)
        rows, x = self._require_rows(), np.asarray(self._covariates())
        return Jackknife(self._course, self._found["spared"], rows, x, dfbetas)

    def _averager(self) -> Averager:
        """Score residuals give the coefficients' part of an error, unless a penalty or exact ties forbid."""
        is_plain = self._ridge is None and not self.firth and self.ties != "exact"
        rest = self._own_risks(), self.ties == "efron", self._delta(self.robust or is_plain)
        return cox.averager(self._hazards_of, self._baseline, self._require_rows(), *rest)

    def _own_risks(self) -> Floats:
        core.cox_predictors(self._fitted(), risks := np.empty(len(self._require_rows())))
        return risks

    def _scores(self, weighted: bool) -> Floats:
        self._refuse_exact_ties("score and dfbeta")
        rows = self._require_rows()
        self._require_estimates()
        return self._model.scores(self._core, rows, self._estimate.x, weighted)

    def _schoenfeld(self) -> Floats:
        self._refuse_exact_ties("Schoenfeld")
        residuals = np.zeros((np.count_nonzero(self._require_rows().event), len(self.names)))
        core.cox_schoenfeld(self._fitted(), residuals)
        return residuals

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        if kind in FROM_SCORES:
            return self._from_scores(kind, self._scores(weighted))
        if kind in FROM_EXPECTED:
            core.cox_log_expected(self._fitted(), logs := np.empty(len(self._require_rows())))
            return self._from_expected(kind, logs, weighted)
        residuals, rows = self._schoenfeld(), self._require_rows()
        if weighted and rows.weights is not None:
            residuals *= rows.weights[rows.event, None]
        if kind == "scaled_schoenfeld":
            coef = np.where(np.isinf(self.se), np.nan, self._estimate.x)
            multiply_in_place(residuals, self.n_events * self._estimate.naive_cov, coef)
        return residuals

    def _refuse_exact_ties(self, kind: str) -> None:
        if self.ties == "exact":
            raise ValueError(f"{kind} residuals are not defined for ties='exact'; use 'efron' or 'breslow'")

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        return {
            **super()._upgrade(state),
            "model": {"ties": state["ties"], "firth": state["options"].get("firth", False)},
            "pooled_baseline": state["baseline"] and state["baseline"] | {"lags": None},
            "robust_score": None,
        }
