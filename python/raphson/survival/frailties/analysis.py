"""What follows a frailty fit: its curves and residuals."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.likelihood import MaximumLikelihoodFit
from raphson._regression.options import core_clusters
from raphson._state import among, array, expect
from raphson.survival.curves import Curves, Hazards, Timeline
from raphson.survival.curves.baseline import Baseline, BaselineHazard
from raphson.survival.frailties.breslow import Breslow, lacking_variances
from raphson.survival.frailties.hazards import FrailtyHazards
from raphson.survival.frailties.model import BASELINES, Found, Model
from raphson.survival.frailties.smooth import SmoothHazards
from raphson.survival.frailties.steps import BreslowHazards
from raphson.survival.outcome import SurvivalRows


class ConditionalCurves(Curves):
    """The predictions and plots of a frailty fit, for rows whose frailties are known."""

    __slots__ = ("_data", "_logs", "_marginal")

    def __init__(
        self,
        marginal: Callable[[Any, Any, Any], Hazards],
        data: Callable[[], SurvivalRows],
        frailties: Floats,
    ) -> None:
        self._marginal, self._logs = marginal, np.log(frailties)
        self._data = data  # type: ignore[method-assign]

    def _hazards(self, X: Any, strata: Any, offset: Any) -> Hazards:
        hazards = cast(FrailtyHazards, self._marginal(X, strata, offset))
        if self._logs.shape not in ((), (1,), (len(hazards),)):
            raise ValueError(f"there are {len(hazards)} rows, but {self._logs.size} frailties")
        return hazards.given(self._logs)


class FrailtyAnalysis(MaximumLikelihoodFit):
    """The part of `FrailtyFit` that is computed on demand."""

    __slots__ = ("_cached_baseline", "_cached_timeline", "_found", "_model", "_x")
    _cached_baseline: Baseline
    _cached_timeline: Timeline
    _found: Found
    _model: Model
    _x: NDArray[Any]

    _RESIDUALS = ("martingale", "deviance", "cox_snell")

    @property
    def theta(self) -> float:
        """The frailties' variance."""
        return float(self._estimate.x[-1])

    def conditional(self, frailty: Any = 1.0) -> ConditionalCurves:
        """The curves at a known frailty, where the fit's own are averaged over the frailties.

        `frailty` is one number, or one for each new row: for example, entries of `frailties`. The result has
        `survival`, `plot_survival` and the fit's other predictions.
        """
        values = np.array(frailty)
        if values.dtype.kind not in "fiu" or values.ndim > 1 or not ((values > 0) & (values < np.inf)).all():
            raise ValueError(f"frailty must be a positive number, or one for each new row, not {frailty!r}")
        return ConditionalCurves(self._hazards, self._data, values.astype(np.float64))

    def baseline_hazard(self) -> BaselineHazard:
        """Breslow's estimate of Cox's baseline, at a frailty of one."""
        if self._model.baseline != "cox":
            raise ValueError(
                "a parametric baseline has no jumps. Use mu and sigma, or conditional().cumulative_hazard()"
            )
        self._require_estimates()
        return BaselineHazard.of(self._baseline(), self._estimate.x[:-1], self._grouping.levels)

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> FrailtyHazards:
        rest = self._estimate.x, self._curve_cov(), x, strata, offsets
        if self._model.baseline == "cox":
            return BreslowHazards(self._baseline(), cache(lambda: self._baseline_with_errors(strata)), *rest)
        return SmoothHazards(self._model.baseline, self._follow_up(), self._found.origin, *rest)

    def _log_frailties(self) -> Floats:
        """For each of the fit's rows."""
        return np.asarray(np.log(self._found.frailties)[core_clusters(self._data())[0]])

    def _breslow(self) -> Breslow:
        return Breslow(self._covariates(), self._data(), self._estimate.x, self._log_frailties())

    def _baseline(self) -> Baseline:
        if not hasattr(self, "_cached_baseline"):
            self._cached_baseline = self._breslow().without_errors()
        return self._cached_baseline

    def _baseline_with_errors(self, strata: Codes) -> Baseline:
        if self._rows is not None and len(lacking := lacking_variances(self._baseline(), strata)):
            self._cached_baseline = self._breslow().with_errors(self._cached_baseline, lacking)
        return self._cached_baseline

    def _follow_up(self) -> Timeline:
        """A timeline with no jumps."""
        if not hasattr(self, "_cached_timeline"):
            bounds = np.zeros(self._grouping.count + 1, np.int32)
            self._cached_timeline = Timeline.of(np.empty(0), bounds, self._data())
        return self._cached_timeline

    def _log_expected(self) -> Floats:
        if self._model.baseline == "cox":
            return self._breslow().log_expected()
        rows = self._data()
        hazards = self._hazards_of(*self._own_rows())
        logs = hazards.log_conditional(rows.time[:, None])[:, 0]
        if rows.entry is not None:
            with np.errstate(all="ignore"):
                before = hazards.log_conditional(rows.entry[:, None])[:, 0]
                logs += np.where(before > -np.inf, np.log(-np.expm1(before - logs)), 0)
        return logs + self._log_frailties()

    def _covariates(self) -> NDArray[Any]:
        self._data()
        return self._x

    def _to_state(self, with_data: bool = True) -> dict[str, Any]:
        state = super()._to_state(with_data) | {"baseline": None, "follow_up": None}
        if state["rows"] is None and self._has_estimates():
            if self._model.baseline == "cox":
                strata = np.arange(self._grouping.count, dtype=np.int32)
                baseline = self._baseline_with_errors(strata)
                if len(lacking_variances(baseline, strata)):
                    baseline = baseline._replace(
                        variances=np.empty(0), means=np.empty((len(baseline.means), 0))
                    )
                state["baseline"] = (
                    baseline if self._rows is None else baseline.pooled(self._rows)
                ).to_state()
            else:
                state["follow_up"] = self._follow_up()._asdict()
        return state | {"model": self._model._asdict(), "found": self._found._asdict()}

    def _restore_model(self, state: Mapping[str, Any]) -> None:
        expect(state["model"], baseline=among(BASELINES), truncated=bool, fixed_theta=bool)
        self._model = Model(**state["model"])
        origin = array(0 if self._model.baseline == "cox" else len(self.names) + 1)
        expect(state["found"], loglik_independent=float, frailties=array(None), origin=origin)
        self._found = Found(**state["found"])

    def _restore_rows(self, rows: SurvivalRows) -> None:
        if rows.cluster is None or rows.cluster.count != len(self._found.frailties):
            raise ValueError("the rows' clusters are not the model's")
        self._model.check(rows)
        self._x = rows.x

    def _restore_stand_ins(self, state: Mapping[str, Any]) -> None:
        strata, p = self._grouping.count, len(self.names)
        if self._model.baseline == "cox":
            self._cached_baseline = Baseline.from_state(state["baseline"], strata, p, p + 1)
        else:
            self._cached_timeline = Timeline.from_state(state["follow_up"], strata)
