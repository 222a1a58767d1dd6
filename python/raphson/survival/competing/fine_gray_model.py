"""Fine and Gray's model of the subdistribution hazard, and its rows."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core.competing import FineGray
from raphson._data import Groups
from raphson._data.arguments import Arguments
from raphson._data.groups import cross
from raphson._data.messages import Mask
from raphson._data.numeric import Floats
from raphson._data.plain import Label
from raphson._memory import require_memory
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.few_clusters import MANY_CLUSTERS
from raphson._regression.fit import FROM_SCORES
from raphson._regression.model import CoreModel, Levels, Prepared
from raphson._regression.options import use_robust
from raphson._state import Array, Sizes, expect, optional
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.causes import CompetingRows, read_competing_rows


@dataclass(eq=False, repr=False)
class FineGrayRows(SurvivalRows):
    """Rows whose `event` is one cause. The groups in `censoring`, or else the strata, have a curve each."""

    competing: Annotated[Mask, Array("rows", dtype=bool)] = field(kw_only=True)
    censoring: Groups | None = field(kw_only=True)

    @classmethod
    def of(cls, rows: CompetingRows, cause: int, censoring: Groups | None) -> Self:
        """For the cause that has this code."""
        return cls(
            **rows.fields_for(cause), competing=rows.event & (rows.causes.codes != cause), censoring=censoring
        )

    def outcome(self) -> tuple[NDArray[Any] | None, ...]:
        return *super().outcome(), self.competing

    def response(self) -> tuple[Floats, Mask, dict[str, Floats | None]]:
        groups = None if self.censoring is None else self.censoring.codes.astype(float)
        further = {"entry": self.entry, "competing": self.competing.astype(float), "censoring": groups}
        return self.time, self.event, further

    def strata_share_censoring(self) -> bool:
        """Whether any censoring curve serves several strata."""
        if self.strata is None or self.censoring is None:
            return False
        return cross([self.strata, self.censoring]).count > self.censoring.count

    def validate(self, sizes: Sizes) -> None:
        super().validate(sizes)
        expect(vars(self), censoring=optional(lambda groups: len(groups) == len(self)))


@dataclass(frozen=True)
class FineGrayModel(CoreModel[FineGrayRows]):
    """Its parameters are the slopes. If `counted`, a weight is a number of independent rows."""

    cause: Annotated[Any, Label]
    counted: bool

    effect = "subdistribution hazard ratio"
    residuals = ("martingale", *FROM_SCORES)

    def core(self) -> FineGray:
        return FineGray(self.counted, False)

    def check(self, rows: FineGrayRows) -> None:
        if rows.censoring is not None and rows.censoring.count > 1:
            count, events = rows.censoring.count, int(np.count_nonzero(rows.event))
            if rows.strata is not None:
                count = int(
                    np.bincount(
                        [code for code, _ in cross([rows.strata.codes, rows.censoring.codes]).levels]
                    ).max()
                )
            what = f"the censoring curves of {count:,} groups at {events:,} events"
            require_memory(2 * count * events, what, "use fewer groups in censoring_by")

    def has_estimates(self, estimate: Estimate) -> bool:
        return bool(np.isfinite(estimate.loglik))

    def explain(self, estimate: Estimate, columns: tuple[str, ...], levels: Levels) -> str:
        leak = (
            " A column that nearly puts the events in order, as one made from the follow-up time does, gives "
            "hazard ratios too large for floating point: leave it out."
        )
        return super().explain(estimate, columns, levels) + leak * (estimate.outcome == Outcome.STALLED)

    def screen_robustly(self, rows: FineGrayRows, robust: bool | None, test: str | None) -> bool | None:
        """Late entry gives competing rows weights above one, and the score more variance than information."""
        if rows.entry is None or rows.entry.max() < rows.time[rows.event | rows.competing].min():
            return robust
        if test == "lr":
            raise ValueError(
                "test='lr' does not hold with late entry. Leave test out, for a robust score test"
            )
        return True

    def wald_df(self, rows: FineGrayRows, core: Prepared, estimate: Estimate) -> Floats:
        if self.counted:
            return np.full(len(rows.design.names), np.inf)
        return super().wald_df(rows, core, estimate)


def read_fine_gray(
    X: Any,
    time: Any,
    event: Any,
    cause: Any,
    censored: Any,
    censoring_by: Any,
    robust: bool | None,
    *,
    data: Any,
    **others: Any,
) -> tuple[FineGrayModel, FineGrayRows]:
    """The model and its rows, from a call's arguments. `others` are those of `read_rows`."""
    arguments, groups = Arguments.of(data), None
    if censoring_by is not None:
        arguments.column("time", time)
        groups = arguments.labels("censoring_by", censoring_by)[0]
    rows = read_competing_rows(X, time, event, censored, data=arguments, required=groups, **others)
    rows.require_one_event()
    code, sampled = rows.causes.code(cause), use_robust(robust, rows, False)
    if not (sampled or rows.integer_weights):
        raise ValueError("robust=False takes the weights as counts of rows, but they are fractional")
    counted = not sampled and rows.weights is not None and bool((rows.weights > 1).any())
    censoring = _pool_small_strata(rows, counted) if groups is None else rows.groups_of(groups)
    return FineGrayModel(rows.causes.labels[code - 1], counted), FineGrayRows.of(rows, code, censoring)


def _pool_small_strata(rows: SurvivalRows, counted: bool) -> Groups | None:
    """A curve from a few rows, such as a matched pair, biases the estimates however many strata there are."""
    if rows.strata is None:
        return None
    weights = rows.weights if counted or rows.weights is None else rows.weights > 0
    small = np.bincount(rows.strata.codes, weights) < MANY_CLUSTERS
    return cross([np.where(small[rows.strata.codes], -1, rows.strata.codes)]) if small.sum() > 1 else None
