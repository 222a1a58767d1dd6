"""What follows a Cox fit: its curves, residuals and test of proportional hazards."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import read_flag
from raphson._core import analysis as core
from raphson._core.cox import Data
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._plots.schoenfeld import plot_schoenfeld
from raphson._regression.options import core_columns
from raphson._threads import thread_count
from raphson.survival.curves import Timeline
from raphson.survival.curves.baseline import Baseline, BaselineHazard
from raphson.survival.curves.methods import RestrictedMeanErrors
from raphson.survival.curves.proportional import ProportionalHazards
from raphson.survival.curves.robust import robust_baseline
from raphson.survival.model import SurvivalFit, multiply_in_place
from raphson.survival.resampled import ResampledFit
from raphson.survival.semiparametric.ph_test import PHTest, Residuals, Transform, score_tests, transform_times

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class CoxAnalysis(ResampledFit, RestrictedMeanErrors):
    """The part of `CoxFit` that is computed on demand."""

    __slots__ = ("_cached_at_zero", "_cached_baseline", "_cached_errors", "_core")
    _cached_at_zero: BaselineHazard
    _cached_baseline: Baseline
    _cached_errors: Baseline
    _core: Data

    _RESIDUALS = (*SurvivalFit._RESIDUALS, "schoenfeld", "scaled_schoenfeld")
    _STRATIFIED_RISK_SETS = True

    @property
    def ties(self) -> str:
        """The method for tied event times."""
        raise NotImplementedError

    def baseline_hazard(self) -> BaselineHazard:
        """Breslow's estimate, with Efron's increments for an Efron fit."""
        if not hasattr(self, "_cached_at_zero"):
            levels = self._grouping.levels
            self._cached_at_zero = BaselineHazard.of(self._baseline(), self._estimate.x, levels)
        return BaselineHazard._make([None if part is None else part.copy() for part in self._cached_at_zero])

    def test_ph(self, transform: Transform = "km", *, terms: bool = True) -> PHTest:
        """Test proportional hazards, by the score test for adding ``x * g(t)`` to the model.

        If the fit is `robust`, so is the score's variance. A ridge penalty is left out of the test.

        Parameters
        ----------
        transform : {"km", "rank", "identity", "log"} or callable
            g(t). The default is one minus the Kaplan-Meier curve just before t.
        terms : bool
            Whether the columns of a term, such as a category's levels, are tested together.
        """
        if not self.names:
            raise ValueError("the model has no covariates to test")
        terms, (data, columns, _, threads) = read_flag("terms", terms), self._model()
        estimate = self._unpenalised()
        model = data, columns, estimate.x, threads
        g = transform_times(transform, self._data(), core.cox_times(model)[0])
        g = g / (np.abs(g).max() or 1)
        score, plain, cross, square = core.cox_trend(model, g)
        unusable = {*estimate.aliased, *estimate.infinite}
        kept = [j for j in range(len(score)) if j not in unusable and plain[j, j] > 0]
        groups = self._design.terms if terms else {name: (j,) for j, name in enumerate(self.names)}
        residuals = None
        if self.robust:
            own, added = np.zeros((2, len(self._data().time), len(score)))
            core.cox_scores(model, True, own)
            core.cox_trend_scores(model, g, added)
            residuals = Residuals(own, added, self._data().cluster, self._clusters_used())
        return score_tests(score, (plain, cross, square), kept, groups, residuals)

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
            The coefficient's name or position.
        transform : str or callable
            It spaces the times, as in `test_ph`.
        level : float or None
            The band's confidence level, or None for no band.
        ax : matplotlib.axes.Axes, optional
            By default, that of a new figure.
        """
        if not self.names:
            raise ValueError("the model has no covariates to draw")
        j = self._position(column)
        residuals, rows, cov = self._schoenfeld(), self._data(), self._estimate.naive_cov
        if not np.isfinite(self.se[j]):
            raise ValueError(f"{self.names[j]!r} has no finite estimate. {self.message}")
        weights = np.ones(len(residuals)) if rows.weights is None else rows.weights[rows.event]
        times, values = rows.time[rows.event], self.coef[j] + weights.sum() * (residuals @ cov[j])
        times, values, weights = times[weights > 0], values[weights > 0], weights[weights > 0]
        g = transform_times(transform, rows, times)
        half_width = None if level is None else np.ptp(self.confint(level)[j]) / 2
        return plot_schoenfeld(self.names[j], times, g, values, weights, self.coef[j], half_width, ax)

    def _model(self) -> tuple[Data, tuple[Any, ...], Floats, int]:
        rows = self._data()
        self._require_estimates()
        threads = thread_count(None, len(rows.time) * (len(self.names) + 8))
        return self._core, core_columns(rows), self._estimate.x, threads

    def _baseline(self) -> Baseline:
        if not hasattr(self, "_cached_baseline"):
            self._require_estimates()
            model = self._model()
            timeline = Timeline.of(*core.cox_times(model), self._data())
            self._cached_baseline = Baseline(timeline, *core.cox_baseline(model))
        return self._cached_baseline

    def _baseline_with_errors(self) -> Baseline:
        if self._rows is None or not self._needs_jackknife():
            return self._baseline()
        if not hasattr(self, "_cached_errors"):
            dfbetas = multiply_in_place(self._scores(True), self._estimate.naive_cov)
            self._cached_errors = robust_baseline(
                self._baseline(), self._rows, self._own_risks(), dfbetas, self.ties == "efron"
            )
        return self._cached_errors

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> ProportionalHazards:
        rest = self._estimate.x, self._curve_cov(), x, strata, offsets
        return ProportionalHazards(self._baseline(), self._baseline_with_errors, *rest)

    def _own_risks(self) -> Floats:
        core.cox_predictors(self._model(), risks := np.empty(len(self._data().time)))
        return risks

    def _log_expected(self) -> Floats:
        core.cox_log_expected(self._model(), logs := np.empty(len(self._data().time)))
        return logs

    def _scores(self, weighted: bool) -> Floats:
        self._refuse_exact_ties("score and dfbeta")
        core.cox_scores(
            self._model(), weighted, scores := np.zeros((len(self._data().time), len(self.names)))
        )
        return scores

    def _schoenfeld(self) -> Floats:
        self._refuse_exact_ties("Schoenfeld")
        residuals = np.zeros((np.count_nonzero(self._data().event), len(self.names)))
        core.cox_schoenfeld(self._model(), residuals)
        return residuals

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        if not kind.endswith("schoenfeld"):
            return super()._residuals(kind, weighted)
        residuals, rows = self._schoenfeld(), self._data()
        if weighted and rows.weights is not None:
            residuals *= rows.weights[rows.event, None]
        if kind == "scaled_schoenfeld":
            coef = np.where(np.isinf(self.se), np.nan, self._estimate.x)
            multiply_in_place(residuals, self.n_events * self._estimate.naive_cov, coef)
        return residuals

    def _refuse_exact_ties(self, kind: str) -> None:
        if self.ties == "exact":
            raise ValueError(f"{kind} residuals are not defined for ties='exact'; use 'efron' or 'breslow'")

    def _covariates(self) -> Floats:
        return self._core.covariates()

    def _to_state(self, with_data: bool = True) -> dict[str, Any]:
        state = super()._to_state(with_data) | {"baseline": None}
        if state["rows"] is None and self._has_estimates():
            baseline = self._baseline_with_errors()
            state["baseline"] = (baseline if self._rows is None else baseline.pooled(self._rows)).to_state()
        return state

    def _restore_stand_ins(self, state: Mapping[str, Any]) -> None:
        p = len(self.names)
        self._cached_baseline = Baseline.from_state(state["baseline"], self._grouping.count, p, p)
