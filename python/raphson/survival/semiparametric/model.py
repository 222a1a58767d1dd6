"""Cox's proportional hazards model."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple

from raphson._arguments import choose, read_flag
from raphson._core.cox import Cox
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._regression.fit import FROM_SCORES
from raphson._regression.model import Levels
from raphson._state import among
from raphson.survival.fit import FROM_EXPECTED
from raphson.survival.model import SurvivalModel
from raphson.survival.outcome.rows import SurvivalRows

TIES = ("efron", "breslow", "exact")


@dataclass(frozen=True)
class CoxModel(SurvivalModel):
    """Its parameters are the slopes."""

    ties: Annotated[str, among(TIES)]
    firth: bool = False

    effect = "hazard ratio"
    residuals: ClassVar[tuple[str, ...]] = (*FROM_EXPECTED, *FROM_SCORES, "schoenfeld", "scaled_schoenfeld")
    conditions_on_strata = True

    @staticmethod
    def read(ties: str, firth: bool) -> "CoxModel":
        """From a call's arguments."""
        return _MODELS[choose("ties", ties, TIES)][read_flag("firth", firth)]

    def core(self) -> Cox:
        return Cox(TIES.index(self.ties), self.firth)

    @property
    def rotates(self) -> bool:
        return not self.firth

    def check(self, rows: SurvivalRows) -> None:
        if (
            self.ties == "exact"
            and rows.weights is not None
            and ((rows.weights != 0) & (rows.weights != 1)).any()
        ):
            raise ValueError(
                'ties="exact" takes no weights other than 0 and 1. Repeat the rows, or use "efron"'
            )

    def check_robust(self, rows: SurvivalRows) -> None:
        if self.ties == "exact":
            raise ValueError(
                'ties="exact" has no robust covariance, so it cannot go with cluster or robust=True'
            )
        super().check_robust(rows)

    def family(self, levels: Levels) -> str:
        strata = "" if levels is None else f" in {len(levels)} strata"
        return f"the partial likelihood with {self.ties} ties{strata}"


_MODELS = [(CoxModel(ties), CoxModel(ties, firth=True)) for ties in TIES]


class Fitted(NamedTuple):
    """A Cox model's rows and coefficients, as the core's analyses take them."""

    core: Any
    sample: Sample
    coef: Floats
    threads: int
