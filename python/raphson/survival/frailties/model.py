"""Which frailty model is meant, and the call that fits it."""

from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._core import frailty as core
from raphson._data.numeric import Floats
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.options import Options, core_clusters, core_columns
from raphson._threads import thread_count
from raphson.survival.outcome import SurvivalRows

BASELINES = ("cox", "weibull", "loglogistic", "lognormal", "exponential")
# An infinite mu is given as this much past the last log time, where the hazard is negligible.
_FAR_MU = 30
# With a parametric baseline, each stratum adds two columns to a product over the clusters.
MOST_STRATA = 200
# The information on a cluster's common level is a difference of sums as large as its events.
_MOST_EVENTS = 1e8


class Found(NamedTuple):
    """What a fit finds besides its parameters."""

    loglik_independent: float
    frailties: Floats
    origin: Floats  # the covariates and offset at which the estimate's mu applies


class Model(NamedTuple):
    """The parameters are the coefficients, any mu and log sigma of each stratum, and theta."""

    baseline: str
    truncated: bool
    fixed_theta: bool

    def parameter_names(self, columns: Sequence[str], levels: Sequence[Any] | None) -> tuple[str, ...]:
        """Given the columns' names and the strata's labels."""
        own = {"cox": (), "exponential": ("mu",)}.get(self.baseline, ("mu", "log(sigma)"))
        suffixes = [""] if levels is None else [f"[{level}]" for level in levels]
        return (*columns, *(name + suffix for name in own for suffix in suffixes), "theta")

    def check(self, rows: SurvivalRows) -> None:
        """Refuse rows that the model does not define."""
        if self.truncated and rows.entry is None:
            raise ValueError("truncated=True says what entry means, but no entry was given")
        if rows.weights is not None:
            most = np.bincount(core_clusters(rows)[0], rows.weights * rows.event).max()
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
        present = True if rows.weights is None else rows.weights > 0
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

    def fit(
        self, x: NDArray[Any], rows: SurvivalRows, options: Options, held: Sequence[int], threads: int | None
    ) -> tuple[Estimate, Found]:
        """The fit in which the `held` parameters stay at their start."""
        if self.fixed_theta and options.init is not None:
            held = [*held, len(options.init) - 1]
        rest, eventless = (rows, []) if self.baseline == "cox" else _without_eventless_strata(rows)
        fields, *found = core.fit(
            core_sample(x, rest), self.baseline, self.truncated, options, list(held), threads_for(x, threads)
        )
        estimate = Estimate.of(fields, rows)
        if eventless and np.isfinite(estimate.loglik):
            estimate = _with_no_hazard(estimate, eventless, x.shape[1], rows)
        return estimate, Found._make(found)


def _without_eventless_strata(rows: SurvivalRows) -> tuple[SurvivalRows, list[int]]:
    """At the supremum such strata have no hazard, so their rows are as if absent. Also gives their codes."""
    if rows.strata is None:
        return rows, []
    codes = rows.strata.codes
    weights = np.ones(len(codes)) if rows.weights is None else rows.weights
    eventless = (np.bincount(codes, weights) > 0) & (np.bincount(codes, weights * rows.event) == 0)
    if not eventless.any():
        return rows, []
    rest = copy(rows)
    rest.weights = np.where(eventless[codes], 0.0, weights)
    return rest, np.flatnonzero(eventless).tolist()


def _with_no_hazard(estimate: Estimate, strata: list[int], columns: int, rows: SurvivalRows) -> Estimate:
    """Marks the baselines of these strata, which the core found without rows, as infinitely late."""
    x, count = estimate.x.copy(), rows.grouping.count
    own = [j for j in range(columns, len(x) - 1) if (j - columns) % count in strata]
    x[own] = 0
    x[own[: len(strata)]] = np.log(rows.time.max()) + _FAR_MU
    return estimate._replace(
        outcome=int(Outcome.INFINITE_ESTIMATE) if estimate.outcome == Outcome.CONVERGED else estimate.outcome,
        x=x,
        aliased=tuple(j for j in estimate.aliased if j not in own),
        infinite=tuple(sorted({*estimate.infinite, *own})),
    )


def core_sample(x: NDArray[Any], rows: SurvivalRows) -> tuple[NDArray[Any], tuple[Any, ...], Any, int]:
    """The rows as the core takes them."""
    return x, core_columns(rows), *core_clusters(rows)


def threads_for(x: NDArray[Any], threads: int | None = None) -> int:
    """The threads for work on these rows."""
    return thread_count(threads, len(x) * (x.shape[1] + 8))
