"""One fit for each of many features."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import choose
from raphson._batch import Arrays, Watch, is_dask_array, run_batch
from raphson._core import survival_batch as core
from raphson._data.arguments import Arguments
from raphson._data.messages import counted, describe_rows
from raphson._data.sample import Sample
from raphson._data.wide import Wide, to_block
from raphson._regression.options import MAX_ITER, TOL
from raphson._regression.refits.model import ALWAYS, NEVER, Model
from raphson._threads import thread_count
from raphson.survival.batch.screen_result import TESTS, ScreenResult
from raphson.survival.batch.settings import read_model
from raphson.survival.outcome import SurvivalRows, read_rows
from raphson.survival.parametric.model import DISTS

MODELS = ("cox", *DISTS)


def screen(
    features: Any,
    time: Any,
    event: Any = None,
    *,
    covariates: Any = None,
    model: str = "cox",
    test: str | None = None,
    tails: str = "saddlepoint",
    data: Any = None,
    entry: Any = None,
    upper: Any = None,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    ties: str = "efron",
    ridge: Any = 0.0,
    firth: bool = False,
    missing: str = "raise",
    method: str = "newton",
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
    progress: bool = False,
    executor: Any = None,
) -> ScreenResult:
    """Test each column of `features` in a survival model of its own, beside the same covariates.

    Parameters
    ----------
    features : array, data frame or list of str
        A row for each observation and a column for each feature. Any numeric dtype and memory order will do,
        as will a memmap, a sparse matrix, a Dask array, or names of columns in `data`. It is never copied
        whole.
    time, event
        As for `cox` or `aft`.
    covariates : array, data frame, str or list of str, optional
        What every model adjusts for: the `X` of a single fit.
    model : {"cox", "weibull", "exponential", "loglogistic", "lognormal", "gengamma"}
        Cox's model, or the distribution of an accelerated failure time model.
    test : {"lr", "score", "wald"}, optional
        By default each feature is fitted in full, and tested by the likelihood ratio; or, with `cluster`,
        `robust` or fractional weights, by a robust score test. "score" is several times quicker, as its
        `coef` is one Newton step from the fit without the feature. Wald's test finds false effects in rare or
        skewed features.
    tails : {"saddlepoint", "normal"}
        "normal" takes each likelihood-ratio or score p-value from the chi-squared distribution, as R does,
        which makes those of rare features too small.
    missing : {"raise", "drop"}
        With "drop", a feature's missing value leaves its row out of that feature's fit alone.
    ridge : float or array
        One penalty for all columns, or one for each covariate and then the feature's.
    firth : bool
        Firth's penalty, for Cox models of rare features. With either penalty, "lr" compares penalised
        likelihoods.
    data, entry, upper, strata, weights, offset, cluster, robust, ties, method, max_iter, tol
        As for `cox` or `aft`.
    threads : int, optional
        By default all the CPUs that the process may use, or on an executor one for each block of fits.
    progress : bool
        Whether to show a progress bar.
    executor : concurrent.futures.Executor or distributed.Client, optional
        Where to run the fits. The results depend on neither this nor `threads`.

    Returns
    -------
    ScreenResult
        A fit that fails has its `outcome`, and raises no warning.
    """
    dist = MODELS[choose("model", model, MODELS)]
    saddlepoint = choose("tails", tails, ("saddlepoint", "normal")) == 0
    _check_model_arguments(dist, event, upper, ties, firth)
    arguments = Arguments(data)
    arguments.column("time", time)
    columns = Wide("features", features, arguments, encode=True)
    rows = read_rows(
        covariates,
        time,
        event,
        data=arguments,
        missing=missing,
        threads=threads,
        entry=entry,
        upper=upper,
        strata=strata,
        weights=weights,
        offset=offset,
        cluster=cluster,
        from_zero=dist != "cox",
    )
    settings = read_model(
        None if dist == "cox" else dist,
        rows,
        (*rows.design.names, "feature"),
        robust=robust,
        ridge=ridge,
        method=method,
        max_iter=max_iter,
        tol=tol,
        ties=ties,
        firth=firth,
    )
    chosen = _choose_test(test, settings)
    is_robust = settings.robust != NEVER

    sample = rows.sample(rows.x)
    cells = len(rows.time) * (rows.x.shape[1] + 8)
    doubted = dist != "cox" and test in (None, "score") and saddlepoint and not is_robust
    null, dispersion = core.null_fit(settings, sample, doubted, thread_count(threads, cells))
    dispersion = dispersion if doubted and _is_overdispersed(dispersion, rows) else 1.0
    testing = _Testing(TESTS.index(chosen), test != "score", saddlepoint, dispersion, missing == "drop")
    kept = None if rows.kept is None else rows.kept.astype(np.int32)
    try:
        results = run_batch(
            _Screen(settings, sample, null, kept, testing),
            columns.source.T if is_dask_array(columns.source) else columns,
            cells=cells // 2,
            threads=threads,
            progress=progress,
            executor=executor,
            local_block=columns.block_size(),
        )
    except _UnusableFeatureError as error:
        raise ValueError(f"{columns.label(error.args[0])} {error.args[1]}") from None
    return ScreenResult(results, dist, chosen, is_robust, dispersion, columns.names)


def _check_model_arguments(model: str, event: Any, upper: Any, ties: str, firth: bool) -> None:
    if model != "cox":
        if firth or ties != "efron":
            raise ValueError(f'{"firth" if firth else "ties"} is for model="cox", not for {model!r}')
    elif upper is not None:
        raise ValueError('upper is for parametric models, such as model="weibull", not for "cox"')
    elif event is None:
        raise TypeError("a Cox screen needs event: True or 1 for an event, False or 0 for a censored row")


def _choose_test(test: str | None, model: Model) -> str:
    if test is None:
        return "lr" if model.robust == NEVER else "score"
    test = TESTS[choose("test", test, TESTS)]
    if test == "lr" and model.robust == ALWAYS:
        raise ValueError(
            "test='lr' assumes independent rows, so it would ignore cluster or robust=True. Leave test out, "
            "for a robust score test"
        )
    if test == "lr" and model.robust != NEVER:
        raise ValueError(
            "test='lr' does not hold with sampling weights. Leave test out, for a robust score test; or pass "
            "robust=False if the fractional weights count independent rows"
        )
    if test == "score" and model.options.ridge is not None:
        raise ValueError("test='score' fits no feature, so it cannot apply a ridge penalty; leave test out")
    if test == "score" and model.options.firth:
        raise ValueError("test='score' fits no feature, so firth has nothing to correct; leave test out")
    return test


def _is_overdispersed(dispersion: float, rows: SurvivalRows) -> bool:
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
    model: Model
    sample: Sample
    null: tuple[Any, ...]
    kept: NDArray[np.int32] | None
    testing: _Testing

    def __call__(self, block: Any, first: int, threads: int, watch: Watch | None) -> Arrays:
        features = to_block(block.T, "features")
        model, sample, null, kept, testing = self
        found = core.features(model, sample, null, features, kept, testing, threads, watch)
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
