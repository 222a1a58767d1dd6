"""The result of Lin and Ying's additive regression."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data.groups import Codes, object_array
from raphson._data.numeric import Floats
from raphson._regression.cached import Cached, kept
from raphson._regression.chi_squared import tabulate
from raphson._state import Array, array, expect
from raphson._summary import Summary, Table, Tabular
from raphson.survival.additive.lin_ying_curves import LinYingHazards, Sums, curve_sums, error_sums
from raphson.survival.additive.lin_ying_jackknife import Martingales
from raphson.survival.additive.model import LinYingModel
from raphson.survival.additive.standardized import lin_ying_averager
from raphson.survival.curves.baseline import baseline_table
from raphson.survival.fit import SurvivalFit
from raphson.survival.standardized import Averager


class _AdditiveBaseline(NamedTuple):
    times: Floats
    cumulative_hazard: Floats
    strata: NDArray[np.object_] | None


class AdditiveBaseline(Tabular, _AdditiveBaseline):
    """The cumulative hazard where X is zero, at each distinct time and entry of each stratum.

    Attributes
    ----------
    times, cumulative_hazard : ndarray
        By stratum, and then from the earliest time.
    strata : ndarray or None
        The label of each time's stratum; None without strata.
    """

    __slots__ = ()
    _MOST_SHOWN = 20

    def _table(self) -> Table:
        return baseline_table(self.times, self.cumulative_hazard, self.strata)


@dataclass(frozen=True, eq=False, repr=False)
class LinYingFit(SurvivalFit[LinYingHazards], kind="lin_ying"):
    """A fit of Lin and Ying's model, as `lin_ying` returns it. `coef` are differences of hazards.

    There is no likelihood, so its tests are Wald's, and `loglik`, `loglik_null` and `aic` are NaN.
    Nothing keeps an additive hazard positive, so an estimated curve may rise in places. `cumulative_hazard`
    may even be negative; the other predictions then take it as zero.
    """

    _model: LinYingModel
    _bread: Annotated[Floats, Array("columns", "columns")]
    _centre: Annotated[Floats, Array("columns")]

    def baseline_hazard(self) -> AdditiveBaseline:
        """Nelson and Aalen's estimate, less the integral of the mean linear predictor of the rows at risk."""
        self._require_estimates()
        (timeline, jumps, integrals, _), levels = self._curve_sums, self._grouping.levels
        values = jumps[:, 0] - integrals @ [self._centre @ self._estimate.x, 1]
        strata = None if levels is None else object_array(levels)[timeline.strata()]
        return AdditiveBaseline(timeline.times.copy(), values, strata)

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        return Summary(
            f"Lin and Ying's additive regression: {self._counts.describe()}",
            self._coefficient_table(None, level),
            self._design.describe_references(),
            tabulate({"Wald": self.wald_test}) if self.names else "",
            self._describe_df(),
            self.message,
        )

    @kept(when=lambda fit: fit.success)
    def _curve_sums(self) -> Sums:
        return curve_sums(self._linear(self._covariates(), self._centre), self._require_rows())

    @Cached
    def _error_sums(self) -> Sums:
        if self._rows is None:
            return self._pooled_sums
        x = np.asarray(self._covariates())
        sums = error_sums(x, self._rows, self.robust)
        if not self._needs_jackknife:
            return sums
        martingales = Martingales(sums.timeline, self._rows, x - self._centre, self._estimate.x)
        return sums._replace(jumps=martingales.baseline_sums())

    @kept(when=lambda fit: fit.success)
    def _pooled_sums(self) -> Sums:
        return self._error_sums.pooled(self._require_rows())

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> LinYingHazards:
        rest = self._estimate.x, self._estimate.cov, self._bread, x - self._centre, strata
        return LinYingHazards(self._curve_sums, lambda: self._error_sums, *rest)

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        rows = self._require_rows()
        expected = self._hazards_of(*self._own_rows()).expected(rows)
        return self._per_row(expected if kind == "cox_snell" else rows.event - expected, weighted)

    def _averager(self) -> Averager:
        x, line = self._covariates() - self._centre, self._curve_sums.timeline
        return lin_ying_averager(
            self._hazards_of, Martingales(line, self._require_rows(), x, self._estimate.x), self._bread
        )

    def _validate(self) -> None:
        if self._rows is None and self.success:
            columns = array(None, len(self.names) + 1)
            expect(self._curve_sums._asdict(), jumps=array(None, 1), integrals=array(None, 2))
            expect(self._pooled_sums._asdict(), jumps=columns, integrals=columns)

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        sums = {"curve_sums": state["sums"].get("curves"), "pooled_sums": state["sums"].get("errors")}
        return {**super()._upgrade(state), **sums, "model": {}, "options": None}
