"""Refits of resampled rows."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import critical_value, read_integer
from raphson._batch import Arrays, Watch, by_parameter, run_batch
from raphson._core import regression_batch as core
from raphson._core.special import f_sf
from raphson._data import Rows
from raphson._data.messages import Mask, Positions
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._data.sparse import Matrix
from raphson._regression.estimate import Estimate
from raphson._regression.model import CoreModel
from raphson._regression.options import Options
from raphson._regression.refits.resampling import Resampling, read_resampling
from raphson._regression.refits.result import RegressionBatch
from raphson._regression.refits.specification import NEVER, Specification, check_results, work_of
from raphson._state import Check, array, each, optional, whole

_BLOCK_CELLS = 2**16


class Original(NamedTuple):
    """The fit to repeat. `names` are those of the coefficients."""

    model: CoreModel[Any]
    options: Options
    estimate: Estimate
    names: Sequence[str]
    rows: Rows
    x: Matrix


class Bootstrap(RegressionBatch, kind="bootstrap"):
    """The replicates of a fit, as its `bootstrap` returns them.

    `se`, `cov`, `p` and `confint` describe the replicates that converged; `message` counts the others.

    Attributes
    ----------
    names : tuple of str
        The name of each coefficient.
    coef : ndarray
        A row for each replicate. A column that is constant or collinear in a replicate is NaN there.
    params : ndarray
        `coef`, followed by the model's other parameters: log scales and a shape, or a frailty's baseline
        and theta.
    estimate : ndarray
        The coefficients of the original fit.
    se : ndarray
        Each coefficient's standard deviation over the replicates.
    cov : ndarray
        The covariance of `params` over the replicates.
    p : ndarray
        The two-sided p-value of ``estimate / se``.
    loglik, success, outcome : ndarray
        Each replicate's log-likelihood, and how its fit ended.
    """

    def __init__(self, results: Arrays, fit: Original, plan: Resampling) -> None:
        super().__init__(results["outcome"])
        self._plan = plan.to_plain()
        self._rows, self._kept = len(fit.rows), fit.rows.kept
        self.names, self.estimate = tuple(fit.names), fit.estimate.values()[: len(fit.names)]
        self.params: Floats = results["params"]
        self.coef: Floats = self.params[:, : len(self.names)]
        self.loglik: Floats = results["loglik"]
        inflation, df = self._spread = plan.spread()
        self.cov: Floats = inflation * _covariance(self.params, self.success)
        self.se: Floats = np.sqrt(np.diag(self.cov)[: len(self.names)])
        with np.errstate(divide="ignore", invalid="ignore"):
            self.p: Floats = f_sf((self.estimate / self.se) ** 2, 1.0, df)

    @property
    def message(self) -> str:
        """How many replicates converged, how the others ended, and why there are no errors, if so."""
        text = super().message
        if Resampling.of(self._plan).splits_strata:
            return (
                f"{text} Drawing rows splits the small strata, which biases the replicates, so they give no "
                "errors or intervals. Leave resample out."
            )
        if np.isnan(self._spread[0]):
            return f"{text} Each draw had one choice, so there are no errors or intervals. Use fewer strata."
        return text

    def confint(self, level: float = 0.95) -> Floats:
        """Percentile intervals for the coefficients, as a row of (lower, upper) for each.

        If there are few clusters, or the strata are small, the intervals are widened to allow for that.
        """
        inflation, df = self._spread
        stretch = np.sqrt(inflation) * critical_value(level, int(df) if df < np.inf else None)
        stretch /= critical_value(level)
        intervals = np.full((len(self.names), 2), np.nan)
        for interval, values in zip(intervals, self.coef[self.success].T, strict=True):
            if len(known := values[~np.isnan(values)]):
                interval[:] = np.quantile(known, [(1 - level) / 2, (1 + level) / 2])
        return intervals if stretch == 1 else intervals + (stretch - 1) * (intervals - self.estimate[:, None])

    def indices(self, replicate: int) -> Positions:
        """The positions, in the caller's data, of the rows that a replicate drew."""
        if not -len(self) <= replicate < len(self):
            raise IndexError(f"there is no replicate {replicate}, as there are {len(self)}")
        drawn = core.draw(Resampling.of(self._plan), self._rows, operator.index(replicate) % len(self))
        return drawn.astype(np.intp) if self._kept is None else self._kept[drawn]

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        return {**state, "_plan": (*state["_plan"][:3], None, False), "_spread": (1.0, np.inf)}

    @classmethod
    def _fields(cls, state: Mapping[str, Any], fits: int) -> dict[str, Check]:
        width, size, rows = len(state["names"]), len(state["cov"]), state["_rows"]
        return {
            "names": each(str, kind=tuple),
            "coef": array(fits, width),
            "params": array(fits, size),
            "cov": array(size, size),
            "loglik": array(fits),
            **dict.fromkeys(("estimate", "se", "p"), array(width)),
            "_spread": each(float, 2, kind=tuple),
            "_rows": whole(2**30 + 1),
            "_kept": optional(array(rows, dtype=np.intp, within=(0, 2**30))),
            "_plan": lambda plan: core.draw(Resampling.of(plan), rows, 0).ndim,  # the core checks it
        }

    def _aliased(self) -> NDArray[np.bool_]:
        return np.asarray(np.isnan(self.coef).any(axis=1))

    def _columns(self) -> Mapping[str, NDArray[Any]]:
        return by_parameter(self.names, coef=self.coef) | {"loglik": self.loglik}

    def _labels(self) -> tuple[Sequence[str], Any]:
        return ["replicate"], range(len(self))


def _covariance(values: Floats, used: Mask) -> Floats:
    """The covariance of each pair of columns, over the `used` rows where neither is NaN."""
    width = values.shape[1]
    size = max(_BLOCK_CELLS // max(width, 1), width)

    def blocks() -> Iterator[tuple[Floats, Floats]]:
        for first in range(0, len(values), size):
            block = values[first : first + size][used[first : first + size]]
            yield block, (~np.isnan(block)).astype(float)

    sums, pairs, products = np.zeros(width), np.zeros((width, width)), np.zeros((width, width))
    with np.errstate(divide="ignore", invalid="ignore"):
        for block, known in blocks():
            sums += np.nansum(block, axis=0)
            pairs += known.T @ known
        for block, known in blocks():
            deviations = np.where(known, block - sums / pairs.diagonal(), 0)
            products += deviations.T @ deviations
        return np.where(pairs > 1, products / (pairs - 1), np.nan)


class _FitReplicates(NamedTuple):
    specification: Specification
    sample: Sample
    original: Estimate
    plan: Resampling

    def __call__(self, block: range, first: int, threads: int, watch: Watch | None) -> Arrays:
        return core.replicates(self.specification.model.core(), *self, first, len(block), threads, watch)


def bootstrap(
    fit: Original, n: int, seed: Any, resample: str | None, cluster: Any, strata: Any, **running: Any
) -> Bootstrap:
    """See the `bootstrap` method of a fit."""
    n, rows = read_integer("n", n, 1), fit.rows
    check_results(n, len(fit.estimate.x), "use fewer replicates")
    plan = read_resampling(rows, seed, resample, cluster, strata, fit.model.traits)
    specification = Specification(fit.model, NEVER, fit.options)
    job = _FitReplicates(specification, rows.sample(fit.x), fit.estimate, plan)
    results = run_batch(job, range(n), cells=work_of(job.sample), **running)
    return Bootstrap(results, fit, plan)
