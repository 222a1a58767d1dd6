"""The result of a Cox regression."""

from collections.abc import Mapping, Sequence
from math import nan
from typing import Any

import numpy as np

from raphson._core.analysis import cox_scores
from raphson._core.cox import Data
from raphson._core.inference import refit_cox
from raphson._data.numeric import Floats
from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test, tabulate, wald_test
from raphson._regression.estimate import Estimate, read_only
from raphson._regression.few_clusters import refer_score_to_f
from raphson._regression.fit import RegressionFit
from raphson._regression.options import Options, check_exact, core_columns
from raphson._regression.sandwich import score_cov
from raphson._state import among, expect, optional
from raphson._summary import Summary
from raphson._threads import thread_count
from raphson.survival.outcome import SurvivalRows
from raphson.survival.semiparametric.analysis import CoxAnalysis

TIES = ("efron", "breslow", "exact")


class CoxFit(CoxAnalysis, kind="cox"):
    """A fitted Cox model, as `cox` returns it."""

    __slots__ = ("_cached_score", "_ties")

    def __init__(
        self, estimate: Estimate, rows: SurvivalRows, options: Options, core: Data, ties: int
    ) -> None:
        RegressionFit.__init__(self, estimate, rows, options)
        self._core = core
        self._ties = ties
        self._cached_score: float | None = None

    @property
    def ties(self) -> str:
        """The method for tied event times."""
        return TIES[self._ties]

    @property
    def firth(self) -> bool:
        """Whether the fit, and so its log-likelihoods, include Firth's penalty."""
        return self._options.firth

    @property
    def hazard_ratios(self) -> Floats:
        """``exp(coef)``. Their intervals are ``exp(confint())``."""
        with np.errstate(over="ignore"):
            return read_only(np.exp(self.coef))

    @property
    def lr_test(self) -> ChiSquaredTest:
        """The likelihood-ratio test that all coefficients are zero. If `robust`, it is Rao and Scott's."""
        return self._ratio_to_null(self._degrees_of_freedom())

    @property
    def wald_test(self) -> ChiSquaredTest:
        """The Wald test that all coefficients are zero, by `cov`."""
        test = chi_squared_test(super().wald_test.statistic, self._degrees_of_freedom())
        return self._refer(test, self._estimated_slopes())

    @property
    def score_test(self) -> ChiSquaredTest:
        """The score (log-rank) test that all coefficients are zero. If `robust`, so is its variance."""
        if self.robust:
            test = chi_squared_test(self._robust_score(), len(self._estimated_slopes()))
            return refer_score_to_f(test, self._clusters_used())
        return chi_squared_test(self._estimate.score_start, self._degrees_of_freedom())

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        title = f"Cox regression, {self.ties.capitalize()} ties"
        if self._options.ridge is not None:
            title += ", ridge penalty"
        if self.firth:
            title += ", Firth's penalty"
        tests = {"Likelihood ratio": self.lr_test, "Wald": self.wald_test, "Score": self.score_test}
        return Summary(
            f"{title}: {self._sample().describe()}",
            self._coefficient_table("hazard ratio", level),
            self._design.describe_references(),
            tabulate(tests) if self.names else "",
            "All three tests are robust." if self.robust and self.names else "",
            self._describe_df(),
            f"Log partial likelihood {self.loglik:.4f} (null {self.loglik_null:.4f}), AIC {self.aic:.2f}\n"
            + self.message,
        )

    def _robust_score(self) -> float:
        """The score statistic at zero, with the variance of the score residuals there."""
        if self._cached_score is None:
            if self._rows is None or not self._has_estimates():
                return nan
            core, columns, coef, threads = self._model()
            scores = np.zeros((len(self._rows.time), len(coef)))
            cox_scores((core, columns, np.zeros_like(coef), threads), True, scores)
            scores /= 1 if self._rows.weights is None else self._rows.weights.max()
            with np.errstate(over="ignore", invalid="ignore"):
                cov = score_cov(scores, self._rows.cluster)
            self._cached_score = wald_test(scores.sum(axis=0), cov, self._estimated_slopes()).statistic
        return self._cached_score

    def _family(self) -> str:
        strata = "" if self._grouping.levels is None else f" in {len(self._grouping.levels)} strata"
        return f"the partial likelihood with {self.ties} ties{strata}"

    def _batch_model(self) -> tuple[None, int]:
        return None, self._ties

    def _refit(self, options: Options, held: Sequence[int]) -> Estimate:
        threads = thread_count(None, len(self._data().time) * len(self.names))
        return Estimate._make(refit_cox(self._core, options, held, self.firth, threads))

    def _to_state(self, with_data: bool = True) -> dict[str, Any]:
        state = super()._to_state(with_data)
        stands_in = self.robust and state["rows"] is None
        return state | {"ties": self.ties, "robust_score": self._robust_score() if stands_in else None}

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"robust_score": None, **super()._upgrade(state)}

    def _restore_model(self, state: Mapping[str, Any]) -> None:
        expect(state, ties=among(TIES), robust_score=optional(float))
        self._cached_score = state["robust_score"]
        self._ties = TIES.index(state["ties"])

    def _restore_rows(self, rows: SurvivalRows) -> None:
        if self.ties == "exact":
            check_exact(rows, self.robust)
        self._core = Data(rows.x, core_columns(rows), self._ties, thread_count(None, rows.x.size))
