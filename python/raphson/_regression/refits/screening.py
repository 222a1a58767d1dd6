"""One fit for each of many features."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import choose
from raphson._batch import Arrays, Job, is_dask_array, run_batch
from raphson._batch.checkpoint import Checkpointed
from raphson._core import screen as core
from raphson._data import Rows
from raphson._data.genotypes import Calls
from raphson._data.numeric import Floats
from raphson._data.rows import levels_present
from raphson._data.sample import Sample
from raphson._data.wide import Wide
from raphson._regression.estimate import Estimate
from raphson._regression.few_clusters import count_df
from raphson._regression.refits.screen_job import (
    MISSING,
    Plan,
    ScreenJob,
    Testing,
    Tests,
    UnusableFeatureError,
)
from raphson._regression.refits.screen_result import TESTS, Screening
from raphson._regression.refits.specification import ALWAYS, NEVER, Specification, work_of
from raphson._threads import thread_count

# With fewer rows, a pass over all of them is as quick as finding the carriers.
_ROWS_FOR_CARRIERS = 5000
# The same, for common variants without gaps in a model with a free baseline, whose carriers cost twice.
_ROWS_FOR_COMMON_CARRIERS = 100_000
_READS_PER_BLOCK = 8
# Bartlett's factor is of the first order. Beyond this, noise nearly separates binary outcomes too often.
_LARGE_BIAS = 1.25


class Request(NamedTuple):
    """What a call asks of every outcome."""

    model: str
    test: str | None
    saddlepoint: bool
    missing: str
    treatment: Floats | None  # for each of the caller's rows
    places: NDArray[np.int32] | None  # the features' row for each of them
    threads: int | None

    def columns(self, rows: Rows) -> tuple[str, ...]:
        """The names of the columns of each feature's model."""
        if (treatment := self._treatment(rows)) is None:
            return (*rows.design.names, "feature")
        main_effect = () if _is_covariate(treatment, rows) else ("treatment",)
        return (*rows.design.names, *main_effect, "feature", "interaction")

    def sample(self, rows: Rows) -> tuple[Sample, Floats | None]:
        """The rows with any treatment among their covariates, and that treatment."""
        sample = rows.sample(rows.x)
        if (treatment := self._treatment(rows)) is None:
            return sample, None
        included = _is_covariate(treatment, rows)
        if (gaps := np.isnan(treatment)).any():
            sample = sample._replace(weights=~gaps * (1.0 if sample.weights is None else sample.weights))
            treatment = np.where(gaps, 0, treatment)
        if not included:
            sample = sample._replace(x=np.column_stack([np.asarray(rows.x), treatment]))
        return sample, treatment

    def _treatment(self, rows: Rows) -> Floats | None:
        return self.treatment if self.treatment is None or rows.kept is None else self.treatment[rows.kept]


def _is_covariate(values: Floats, rows: Rows) -> bool:
    return any(np.array_equal(rows.x[:, j], values) for j in range(len(rows.design.names)))


def plan_screen(request: Request, specification: Specification, rows: Rows) -> tuple[Plan, Screening]:
    """Fit one outcome without a feature, and settle how its features are tested."""
    model, robust, test = specification.model, specification.robust != NEVER, request.test
    chosen, (sample, treatment) = _choose_test(test, specification), request.sample(rows)
    doubted = model.assumes_distribution and test in (None, "score") and request.saddlepoint and not robust
    threads = thread_count(request.threads, work_of(sample))
    # Where the distribution fixes the variance, the score test's tails are the likelihood ratio's.
    by_ratio = (chosen == "lr" or doubted) and specification.options.ridge is None
    with_rows = doubted or (by_ratio and model.assumes_distribution and not model.traits.penalised)
    found = core.null_fit(
        model.core(), specification, sample, 1 + (treatment is not None), with_rows, threads
    )
    null, names, counts = Estimate.of(found["estimate"]), rows.design.names, rows.counts()
    overdispersed = doubted and _is_overdispersed(found["dispersion"], counts.events)
    dispersion = found["dispersion"] if overdispersed else 1.0
    columns = len(request.columns(rows)) - len(null.aliased)
    bias = model.ratio_bias(rows, columns, found["informations"]) if by_ratio else 1.0
    testing = Testing(
        TESTS.index(chosen),
        test != "score",
        request.saddlepoint,
        dispersion * bias,
        MISSING.index(request.missing),
        treatment,
    )
    kept = request.places
    if rows.kept is not None:
        kept = rows.kept.astype(np.int32) if kept is None else kept[rows.kept]
    by_carriers = test == "score" and not robust and treatment is None and len(rows) >= _ROWS_FOR_CARRIERS
    df = count_df(levels_present(rows.cluster, rows.weights) or counts.rows) if robust else np.inf
    aliased = tuple(name for j, name in enumerate(names, model.intercept) if j in null.aliased)
    analysed = len(rows) if sample.weights is None else int(np.count_nonzero(sample.weights))
    how = Screening(request.model, chosen, robust, dispersion, df, aliased, treatment is not None, analysed)
    penalised = None
    if bias > _LARGE_BIAS and chosen == "lr" and request.saddlepoint and (firth := model.with_firth()):
        penalised, _ = plan_screen(request, specification._replace(model=firth), rows)
    return Plan(specification, sample, null, kept, testing, by_carriers, penalised), how


def run_screen(
    plans: Sequence[Plan],
    features: Wide | Calls,
    checkpoint: Any,
    threads: int | None,
    progress: bool,
    executor: Any,
) -> list[Arrays]:
    """The results of each plan, from one pass over the features."""
    if any(plan.by_carriers for plan in plans):
        usual, gaps = _probe(features)
        plans = [plan._replace(by_carriers=_suits_carriers(plan, usual, gaps)) for plan in plans]
    outcomes = [Tests(plan) for plan in plans]
    job: Job = ScreenJob(outcomes)
    if checkpoint is not None:
        job = Checkpointed.of(
            job, checkpoint, [(p.specification, p.sample, p.kept, p.testing, p.by_carriers) for p in plans]
        )
    cells = sum(work_of(plan.sample) for plan in plans) // 2
    with ExitStack() as stack:
        fits: Any = features
        block: int | None
        if isinstance(features, Calls):
            block = _READS_PER_BLOCK * features.read_size
            workers = thread_count(threads, cells * len(features))
            blocks = len(features) if checkpoint is None else len(features) // block
            if executor is None and 1 < workers <= blocks:  # so that they decode at once too
                from concurrent.futures import ThreadPoolExecutor  # which is slow to import

                for tests in outcomes:
                    tests.prepare(features.rows, workers)
                executor, threads = stack.enter_context(ThreadPoolExecutor(workers)), 1
        else:
            fits = features.source.T if is_dask_array(features.source) else features
            block = features.block_size()
            if checkpoint is not None:
                block = min(max(2**28 // max(cells, 1), 256), block or len(features))
        try:
            joined = run_batch(
                job, fits, cells=cells, threads=threads, progress=progress, executor=executor, block=block
            )
        except UnusableFeatureError as error:
            assert isinstance(features, Wide)
            raise ValueError(f"{features.label(error.args[0])} {error.args[1]}") from None
    return [ScreenJob.results(joined, k) for k in range(len(plans))]


def _probe(features: Wide | Calls) -> tuple[float, bool]:
    """In a few of them, the share of cells with their feature's usual value, and whether any is a gap."""
    chosen = slice(None, None, max(len(features) // 16, 1))
    some = features[chosen].read() if isinstance(features, Calls) else features[chosen]
    cells = np.sort(some[:, :: max(some.shape[1] // 1000, 1)].astype(np.float64), axis=1)  # bytes sort slowly
    usual = np.count_nonzero(cells == cells[:, [cells.shape[1] // 2]])
    return float(usual / max(cells.size, 1)), bool(np.isnan(cells[:, -1]).any())


def _suits_carriers(plan: Plan, usual: float, gaps: bool) -> bool:
    """Genotypes do. In a continuous feature every row is a carrier."""
    dear = not (gaps or plan.specification.model.intercept) and len(plan.sample.y) < _ROWS_FOR_COMMON_CARRIERS
    return plan.by_carriers and usual >= (3 / 4 if dear else 1 / 3)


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


def _is_overdispersed(dispersion: float, events: int) -> bool:
    """Whether it exceeds 1 by three standard errors, each about 1 / sqrt(events) if the distribution fits."""
    return bool((dispersion - 1) * np.sqrt(events) > 3)
