"""Which frailty model is meant, and the call that fits it."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._core.frailty import Parametric, Semiparametric
from raphson._data.numeric import Floats
from raphson._data.rows import levels_present
from raphson._data.sparse import dense_blocks
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.few_clusters import count_df
from raphson._regression.model import Levels, LikelihoodModel, Prepared, covariates_of
from raphson._state import Array, among
from raphson._threads import thread_count
from raphson.survival.fit import FROM_EXPECTED
from raphson.survival.outcome import SurvivalRows
from raphson.survival.parametric.model import FAMILIES

BASELINES = ("cox", "weibull", "loglogistic", "lognormal", "exponential")
# With a parametric baseline, each stratum adds two columns to a product over the clusters.
MOST_STRATA = 200
# The information on a cluster's common level is a difference of sums as large as its events.
_MOST_EVENTS = 1e8
# With fewer clusters the likelihood's own 95% intervals cover under 91%, as theta is biased downwards.
_MANY_FRAILTIES = 20


class FrailtyEstimates(NamedTuple):
    """What a fit finds besides its parameters."""

    loglik_independent: float
    frailties: Annotated[Floats, Array(None)]
    origin: Annotated[Floats, Array(None)]  # the covariates and offset at which the estimate's mu applies


@dataclass(frozen=True)
class FrailtyModel(LikelihoodModel[SurvivalRows]):
    """The parameters are the coefficients, any mu and log sigma of each stratum, and theta."""

    baseline: Annotated[str, among(BASELINES)]
    truncated: bool
    fixed_theta: bool

    effect = "hazard ratio"
    residuals = FROM_EXPECTED

    def core(self) -> Semiparametric | Parametric:
        if self.baseline == "cox":
            return Semiparametric(self.fixed_theta)
        return Parametric(self.baseline, self.truncated, self.fixed_theta)

    @property
    def n_held(self) -> int:
        return self.fixed_theta

    @property
    def special_cases(self) -> tuple[str, ...]:
        return FAMILIES[self.baseline].special_cases if self.baseline in FAMILIES else ()

    @property
    def absorbs_constant(self) -> bool:
        return self.baseline not in ("loglogistic", "lognormal")

    def family(self, levels: Levels) -> str:
        return self.baseline

    def parameter_names(self, columns: tuple[str, ...], levels: Levels) -> tuple[str, ...]:
        own = {"cox": (), "exponential": ("mu",)}.get(self.baseline, ("mu", "log(sigma)"))
        suffixes = [""] if levels is None else [f"[{level}]" for level in levels]
        return (*columns, *(name + suffix for name in own for suffix in suffixes), "theta")

    def check(self, rows: SurvivalRows) -> None:
        if self.truncated and rows.entry is None:
            raise ValueError("truncated=True says what entry means, but no entry was given")
        if rows.weights is not None and rows.cluster is not None:
            most = np.bincount(rows.cluster.codes, rows.weights * rows.event).max()
            if most > _MOST_EVENTS:
                raise ValueError(
                    f"weights count rows, and give one cluster {most:.3g} events. Past {_MOST_EVENTS:,.0f}, "
                    "rounding hides the information on theta: scale the weights down"
                )
        if self.baseline == "cox":
            if self.truncated:
                raise ValueError(
                    "truncated=True needs the hazard before the entries, which baseline='cox' leaves "
                    "unknown. Use a parametric baseline"
                )
            return
        present = rows.present()
        named = f"baseline={self.baseline!r}"
        if (wrong := present & (rows.time <= 0)).any():
            raise ValueError(f"time must be positive for {named}, but is not in {rows.describe_rows(wrong)}")
        if rows.entry is not None and (wrong := present & (rows.entry < 0)).any():
            raise ValueError(f"entry must not be negative for {named}, but is in {rows.describe_rows(wrong)}")
        if rows.strata is not None and rows.strata.count > MOST_STRATA:
            raise ValueError(
                f"strata has {rows.strata.count:,} levels, but {named} takes at most {MOST_STRATA}. "
                "Use baseline='cox'"
            )

    def explain(self, estimate: Estimate, columns: tuple[str, ...], levels: Levels) -> str:
        text, outcome = super().explain(estimate, columns, levels), estimate.outcome
        if outcome == Outcome.UNBOUNDED:
            return (
                "The likelihood has no maximum within reach: it keeps rising as theta runs to infinity. "
                "There are too few events for this model, or its baseline does not suit the data. Try "
                "another baseline or fewer columns, or hold theta."
            )
        if outcome == Outcome.CONVERGED and estimate.x[-1] == 0 and not self.fixed_theta:
            return f"{text} The clusters show no heterogeneity, so theta is 0."
        lost = outcome in (Outcome.MAX_ITERATIONS, Outcome.STALLED, Outcome.NON_FINITE)
        if lost and columns and not self.absorbs_constant:
            return f"{text} This baseline belongs to X = 0, so centre any columns that lie far from zero."
        return text

    def wald_df(self, rows: SurvivalRows, core: Prepared, estimate: Estimate) -> Floats:
        """A column that is constant within clusters compares them, so its error rests on theta's estimate."""
        df, clusters = super().wald_df(rows, core, estimate), levels_present(rows.cluster, rows.weights) or 0
        if self.fixed_theta or rows.cluster is None or theta_df(clusters) == np.inf:
            return df
        present = slice(None) if rows.weights is None else rows.weights > 0
        x, codes = covariates_of(core)[present], rows.cluster.codes[present]
        members = np.zeros(rows.cluster.count, np.intp)
        members[codes] = np.arange(len(codes))
        typical, between = np.asarray(x[members]), ~np.isnan(estimate.values()[: len(df)])
        for part, block in dense_blocks(x):
            between &= (typical[codes[part]] == block).all(axis=0)
        df[between] = count_df(clusters - int(between.sum()))
        return df


def theta_df(clusters: int) -> float:
    """The degrees of freedom of theta's error."""
    return count_df(clusters) if 1 < clusters < _MANY_FRAILTIES else np.inf


def threads_for(x: NDArray[Any], threads: int | None = None) -> int:
    """The threads for work on these rows."""
    return thread_count(threads, len(x) * (x.shape[1] + 8))
