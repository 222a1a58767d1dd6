"""The result of Lin and Ying's additive regression."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._core.additive import lin_ying
from raphson._data.groups import Codes, object_array
from raphson._data.numeric import Floats
from raphson._regression.chi_squared import tabulate
from raphson._regression.estimate import Estimate
from raphson._regression.fit import RegressionFit
from raphson._regression.options import core_columns
from raphson._state import array, expect
from raphson._summary import Summary
from raphson.survival.additive.fit import CLOSED_FORM, AdditiveFit, with_unseen_events, within_range
from raphson.survival.additive.lin_ying_curves import LinYingHazards, Sums, curve_sums, error_sums
from raphson.survival.additive.lin_ying_jackknife import Martingales
from raphson.survival.outcome import SurvivalRows


class AdditiveBaseline(NamedTuple):
    """The cumulative hazard where X is zero, at each distinct time and entry of each stratum.

    Attributes
    ----------
    times, cumulative_hazard : ndarray
        By stratum, and then from the earliest time.
    strata : ndarray or None
        The label of each time's stratum; None without strata.
    """

    times: Floats
    cumulative_hazard: Floats
    strata: NDArray[np.object_] | None


class LinYingFit(AdditiveFit, kind="lin_ying"):
    """A fit of Lin and Ying's model, as `lin_ying` returns it. `coef` are differences of hazards."""

    __slots__ = ("_bread", "_centre", "_sums")
    _centre: Floats
    _sums: dict[str, Sums]

    def __init__(self, rows: SurvivalRows, robust: bool, threads: int) -> None:
        self._x, found, self._bread, self._centre = lin_ying(rows.x, core_columns(rows), threads)
        estimate = Estimate.of(found, rows)
        with np.errstate(all="ignore"):
            cov = self._bread @ estimate.cov @ self._bread
            if robust and not estimate.outcome:
                timeline = curve_sums(np.zeros(len(rows.time)), rows).timeline
                dfbetas = (
                    Martingales(timeline, rows, rows.x - self._centre, estimate.x).scores() @ self._bread
                )
                cov = dfbetas.T @ dfbetas
            cov = with_unseen_events((cov + cov.T) / 2, 1 / self._bread.diagonal(), rows, robust)
        estimate = within_range(estimate._replace(cov=cov, naive_cov=cov, robust=robust))
        RegressionFit.__init__(self, estimate, rows, CLOSED_FORM)
        self._sums = {}

    def baseline_hazard(self) -> AdditiveBaseline:
        """Nelson and Aalen's estimate, less the integral of the mean linear predictor of the rows at risk."""
        self._require_estimates()
        (timeline, jumps, integrals, _), levels = self._find("curves"), self._grouping.levels
        values = jumps[:, 0] - integrals @ [self._centre @ self._estimate.x, 1]
        strata = None if levels is None else object_array(levels)[timeline.strata()]
        return AdditiveBaseline(timeline.times.copy(), values, strata)

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        return Summary(
            f"Lin and Ying's additive regression: {self._sample().describe()}",
            self._coefficient_table(None, level),
            self._design.describe_references(),
            tabulate({"Wald": self.wald_test}) if self.names else "",
            self._describe_df(),
            self.message,
        )

    def _describe(self) -> str:
        return "Solved in closed form."

    def _find(self, purpose: str) -> Sums:
        """The sums for the "curves" or their "errors"."""
        if purpose not in self._sums:
            x, rows = self._covariates(), self._data()
            if purpose == "curves":
                self._sums[purpose] = curve_sums(self._linear(x, self._centre), rows)
            else:
                sums = error_sums(x, rows, self.robust)
                if self._needs_jackknife():
                    martingales = Martingales(sums.timeline, rows, x - self._centre, self._estimate.x)
                    sums = sums._replace(jumps=martingales.baseline_sums())
                self._sums[purpose] = sums
        return self._sums[purpose]

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> LinYingHazards:
        sums, estimate = self._find("curves"), self._estimate
        return LinYingHazards(
            sums,
            lambda: self._find("errors"),
            estimate.x,
            estimate.cov,
            self._bread,
            x - self._centre,
            strata,
        )

    def _to_state(self, with_data: bool = True) -> dict[str, Any]:
        state: dict[str, Any] = super()._to_state(with_data) | {
            "bread": self._bread,
            "sums": {},
            "centre": self._centre,
        }
        if state["rows"] is None and self.success:
            errors = self._find("errors")
            errors = errors if self._rows is None else errors.pooled(self._rows)
            state["sums"] = {"curves": self._find("curves").to_state(), "errors": errors.to_state()}
        return state

    def _restore_model(self, state: Mapping[str, Any]) -> None:
        p = len(self.names)
        expect(state, bread=array(p, p), centre=array(p))
        self._bread, self._centre, self._sums = state["bread"], state["centre"], {}

    def _restore_stand_ins(self, state: Mapping[str, Any]) -> None:
        sums, strata, width = state["sums"], self._grouping.count, len(self.names) + 1
        self._sums["curves"] = Sums.from_state(sums["curves"], strata, 1, 2)
        self._sums["errors"] = Sums.from_state(sums["errors"], strata, width, width)
