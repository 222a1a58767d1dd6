"""Cox's proportional hazards model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from raphson._core.cox import Data
from raphson._core.inference import refit_cox
from raphson._regression.estimate import Estimate
from raphson._regression.fit import FROM_SCORES
from raphson._regression.model import Levels, LikelihoodModel
from raphson._regression.options import Options
from raphson._state import among
from raphson._threads import thread_count
from raphson.survival.fit import FROM_EXPECTED
from raphson.survival.outcome.rows import SurvivalRows, core_columns

TIES = ("efron", "breslow", "exact")


@dataclass(frozen=True)
class CoxModel(LikelihoodModel[SurvivalRows]):
    """Its parameters are the slopes."""

    ties: Annotated[str, among(TIES)]

    effect = "hazard ratio"
    residuals = (*FROM_EXPECTED, *FROM_SCORES, "schoenfeld", "scaled_schoenfeld")
    conditions_on_strata = True

    def check(self, rows: SurvivalRows) -> None:
        if self.ties == "exact":
            check_exact(rows, False)

    def prepare(self, rows: SurvivalRows) -> Data:
        return Data(rows.x, core_columns(rows), TIES.index(self.ties), thread_count(None, rows.x.size))

    def batch(self) -> tuple[None, int]:
        return None, TIES.index(self.ties)

    def refit(self, core: Data, rows: SurvivalRows, options: Options, held: Sequence[int]) -> Estimate:
        threads = thread_count(None, len(rows) * len(rows.design.names))
        return Estimate._make(refit_cox(core, options, held, options.firth, threads))

    def family(self, levels: Levels) -> str:
        strata = "" if levels is None else f" in {len(levels)} strata"
        return f"the partial likelihood with {self.ties} ties{strata}"


def check_exact(rows: SurvivalRows, robust: bool) -> None:
    """Refuse what the likelihood for exact ties does not define."""
    if rows.weights is not None and ((rows.weights != 0) & (rows.weights != 1)).any():
        raise ValueError('ties="exact" takes no weights other than 0 and 1. Repeat the rows, or use "efron"')
    if robust:
        raise ValueError('ties="exact" has no robust covariance, so it cannot go with cluster or robust=True')
