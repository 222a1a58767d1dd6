"""One fit for each of many features."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import choose
from raphson._batch import Arrays, Watch, is_dask_array, run_batch
from raphson._core import regression_batch as core
from raphson._data import Rows
from raphson._data.messages import counted, describe_rows
from raphson._data.rows import levels_present
from raphson._data.sample import Sample
from raphson._data.wide import Wide, to_block
from raphson._regression.estimate import Estimate
from raphson._regression.few_clusters import count_df
from raphson._regression.refits.screen_result import TESTS, Screening, ScreenResult
from raphson._regression.refits.specification import ALWAYS, NEVER, Specification
from raphson._threads import thread_count


def screen_features(
    name: str,
    specification: Specification,
    rows: Rows,
    features: Wide,
    test: str | None,
    saddlepoint: bool,
    drop: bool,
    **running: Any,
) -> ScreenResult:
    """Test each feature as the last column of the model that has this `name`. See `screen`."""
    model, robust = specification.model, specification.robust != NEVER
    chosen, sample = _choose_test(test, specification), rows.sample(rows.x)
    cells = len(rows) * (sample.width + 8)
    doubted = model.assumes_distribution and test in (None, "score") and saddlepoint and not robust
    found = core.null_fit(
        model.core(), specification, sample, doubted, thread_count(running["threads"], cells)
    )
    null = Estimate.of(found["estimate"])
    dispersion = found["dispersion"] if doubted and _is_overdispersed(found["dispersion"], rows) else 1.0
    bias = model.ratio_bias(rows) if chosen == "lr" else 1.0
    testing = _Testing(TESTS.index(chosen), test != "score", saddlepoint, dispersion * bias, drop)
    kept = None if rows.kept is None else rows.kept.astype(np.int32)
    try:
        results = run_batch(
            _Screen(specification, sample, null, kept, testing),
            features.source.T if is_dask_array(features.source) else features,
            cells=cells // 2,
            local_block=features.block_size(),
            **running,
        )
    except _UnusableFeatureError as error:
        raise ValueError(f"{features.label(error.args[0])} {error.args[1]}") from None
    df = count_df(levels_present(rows.cluster, rows.weights) or rows.counts().rows) if robust else np.inf
    aliased = tuple(rows.design.names[j - model.intercept] for j in null.aliased if j >= model.intercept)
    return ScreenResult(results, Screening(name, chosen, robust, dispersion, df, aliased), features.names)


def _choose_test(test: str | None, specification: Specification) -> str:
    if test is None:
        return "lr" if specification.robust == NEVER else "score"
    test = TESTS[choose("test", test, TESTS)]
    if test == "lr" and specification.robust == ALWAYS:
        raise ValueError(
            "test='lr' assumes independent rows, so it would ignore cluster or robust=True. Leave test out, "
            "for a robust score test"
        )
    if test == "lr" and specification.robust != NEVER:
        raise ValueError(
            "test='lr' does not hold with sampling weights. Leave test out, for a robust score test; or pass "
            "robust=False if the fractional weights count independent rows"
        )
    if test == "score" and specification.options.ridge is not None:
        raise ValueError("test='score' fits no feature, so it cannot apply a ridge penalty; leave test out")
    if test == "score" and specification.model.traits.penalised:
        raise ValueError("test='score' fits no feature, so firth has nothing to correct; leave test out")
    return test


def _is_overdispersed(dispersion: float, rows: Rows) -> bool:
    """Whether it exceeds 1 by three standard errors, each about 1 / sqrt(events) if the distribution fits."""
    return bool((dispersion - 1) * np.sqrt(rows.counts().events) > 3)


class _Testing(NamedTuple):
    """How the core tests each feature."""

    test: int
    fits_features: bool
    saddlepoint: bool
    dispersion: float
    drop_missing: bool


class _UnusableFeatureError(ValueError):
    """Holds a feature's position and what is wrong with it, for the caller that knows its name."""


class _Screen(NamedTuple):
    specification: Specification
    sample: Sample
    null: Estimate
    kept: NDArray[np.int32] | None
    testing: _Testing

    def __call__(self, block: Any, first: int, threads: int, watch: Watch | None) -> Arrays:
        features = to_block(block.T, "features")
        specification, sample, null, kept, testing = self
        found = core.features(
            specification.model.core(), specification, sample, null, features, kept, testing, threads, watch
        )
        if isinstance(found, int):
            raise _UnusableFeatureError(first + found, self._fault(features[:, found]))
        return found

    def _fault(self, feature: NDArray[Any]) -> str:
        values = feature if self.kept is None else feature[self.kept]
        kept = None if self.kept is None else self.kept.astype(np.intp)
        if (infinite := np.isinf(values)).any():
            return f"has {counted(int(infinite.sum()), 'infinite value')} ({describe_rows(infinite, kept)})"
        if (gaps := np.isnan(values)).any() and not self.testing.drop_missing:
            return (
                f"has {counted(int(gaps.sum()), 'missing value')} ({describe_rows(gaps, kept)}). "
                'Fill them in, or pass missing="drop" to leave those rows out of that feature\'s fit'
            )
        return "varies by more than 1e140 or less than 1e-140; change its units"
