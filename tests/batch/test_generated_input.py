"""Whatever the input, a batch equals its single fits, or raises an error that names the cause."""

import pickle
import re
from functools import partial

import numpy as np
import pytest

import raphson as rp
from generated_regressions import (
    BAD_COLUMNS,
    BAD_NUMBERS,
    NOT_NUMBERS,
    PER_ROW,
    generate,
    mistakes,
    tolerance,
)
from one_by_one import assert_identical, many, rows_of, screen, single, take
from raphson._stored import load

NAMES = "|".join([*PER_ROW, "feature", "covariates"])


def attempt(call, *arguments, **options):
    """The result, or None after a clear error."""
    try:
        return call(*arguments, **options)
    except ValueError as error:
        message = str(error)
    assert re.search(NAMES, message), message
    return None


def assert_same_fit(batch, k, fit, options, columns=slice(None)):
    """Where both succeed, they agree."""
    if fit is None or not (batch.success[k] and fit.success):
        return
    se, tol = fit.se[columns], max(1e-6, 100 * tolerance(options))
    with np.errstate(invalid="ignore", over="ignore"):
        gap = np.abs(batch.coef[k] - fit.coef[columns])
        naive = np.sqrt(np.diag(fit.naive_cov))[: len(fit.se)][columns]
        assert not np.any(gap > tol * (np.abs(fit.coef[columns]) + naive))
        np.testing.assert_array_equal(np.isnan(batch.coef[k]), np.isnan(se))
    assert batch.loglik[k] == pytest.approx(fit.loglik, rel=tol, abs=tol)


def check_groups(model, rows, options, random):
    twice = {name: np.concatenate([values, values]) for name, values in rows.items()}
    by = random.permutation(np.arange(len(twice["time"])) // max(len(twice["time"]) - 3, 1))
    if (batch := attempt(many, model, twice, by=by, **options)) is not None:
        for k, group in enumerate(batch.groups):
            fit = attempt(single, model, take(twice, by == group), **options)
            assert_same_fit(batch, k, fit, options)
            assert fit is None or "strata" in rows or batch.outcome[k] is fit.outcome


def check_screen(model, rows, options, random):
    n = len(rows["time"])
    features = np.column_stack([random.normal(size=(n, 3)), random.random(n) < 0.2, np.ones(n), rows["X"]])
    features[random.random(n) < 0.2, 1] = np.nan
    features[random.integers(n), 2] *= 10.0 ** random.choice([8, 15, 100])
    options = {name: value for name, value in options.items() if name != "init"} | {"missing": "drop"}
    if (batch := attempt(screen, features, model, rows, **options)) is not None:
        for k, feature in enumerate(features.T):
            fit = attempt(single, model, rows | {"X": np.column_stack([rows["X"], feature])}, **options)
            assert_same_fit(batch, k, fit, options, -1)
            assert_no_false_success(batch, k, fit)


def assert_no_false_success(batch, k, fit):
    if batch.success[k] and fit is not None:
        assert fit.outcome not in (rp.Outcome.INFINITE_ESTIMATE, rp.Outcome.NO_EVENTS, rp.Outcome.NO_DATA)


def check_bootstrap(model, rows, options, random):
    if (fit := attempt(single, model, rows, **options)) is None:
        return
    if (batch := attempt(fit.bootstrap, 3, seed=random, resample="row")) is not None:
        for k in range(3):
            drawn = take(rows, batch.indices(k))
            refit = (
                attempt(single, model, drawn | {"cluster": None}, **options) if len(drawn["time"]) else None
            )
            assert_same_fit(batch, k, refit, options)
            if "init" not in options:  # the replicates start from the fit
                assert_no_false_success(batch, k, refit)


def check(seed):
    for check_one in check_groups, check_screen, check_bootstrap:
        check_one(*generate(seed), np.random.default_rng(seed))


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_generated_calls(first):
    for seed in range(first, first + 50):
        check(seed)


@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_a_mistake_is_named(model):
    for name, (_, rows, options) in mistakes(model):
        with pytest.raises((ValueError, TypeError), match=rf"\b{name}\b|outcome"):
            many(model, rows, by=np.arange(12) // 6, **options)
        with pytest.raises((ValueError, TypeError), match=rf"\b{name}\b|covariates"):
            screen(np.eye(12), model, rows, **options)


def own_mistakes():
    """Yields the name of an argument that only batches have, and a call with a wrong value for it."""
    rows, features, labels = rows_of("plain", n=40), np.eye(40, 2), np.arange(40) // 20
    fit = single("cox", rows)
    for spoil in (BAD_COLUMNS | BAD_NUMBERS).values():
        yield "features", partial(screen, spoil(features), "cox", rows)
    for spoil in BAD_COLUMNS.values():
        yield "by", partial(many, "cox", rows, by=spoil(labels))
        for name in "cluster", "strata":
            yield name, partial(fit.bootstrap, 2, **{name: spoil(labels)})
    for value in [*NOT_NUMBERS, -1]:
        yield "n", partial(fit.bootstrap, value)
        yield "model", partial(screen, features, value, rows)
        yield "test", partial(screen, features, "cox", rows, test=value)
        for name in "seed", "resample", "progress", "executor", "threads":
            yield name, partial(fit.bootstrap, 2, **{name: value})


def test_a_mistake_in_an_argument_of_the_batch_is_named():
    for name, call in own_mistakes():
        with pytest.raises((ValueError, TypeError), match=rf"\b{name}\b"):
            call()


def test_results_too_large_for_memory_are_refused_at_once(monkeypatch):
    monkeypatch.setattr("raphson._memory.installed_bytes", lambda: 4 * 2**30)
    fit = single("cox", rows_of("plain"))
    for n in 10**8, 10**30, 10**400:
        with pytest.raises(ValueError, match="GiB, and this machine has 4;"):
            fit.bootstrap(n)
    labels = np.arange(600_000)
    with pytest.raises(ValueError, match="600,000 fits of 1001 parameters"):
        rp.aft_many(None, labels + 1.0, by=labels, strata=labels % 1000)
    with pytest.raises(ValueError, match="600,000 clusters for the scales of 1,000 strata"):
        rp.aft(None, labels + 1.0, cluster=labels, strata=labels % 1000)


def results():
    rows, by = rows_of("everything"), np.resize(["a", "b"], 300).astype(object)
    yield screen(np.eye(300, 3), "cox", rows)
    yield many("cox", rows, by=by)
    yield many("gengamma", rows, by=[by, rows["strata"]])
    yield many("exponential", rows_of("plain"), by=by)
    yield single("weibull", rows).bootstrap(3, seed=0)


def test_results_are_stored_as_checked_plain_data():
    for result in results():
        copy = pickle.loads(pickle.dumps(result))
        assert vars(copy).keys() == vars(result).keys()
        assert_identical(copy, result)
        assert copy.to_pandas().equals(result.to_pandas())
        kind, version, state = result.__reduce__()[1]
        for name, value in state.items():
            short = value[:-1] if isinstance(value, np.ndarray) and value.size else object()
            with pytest.raises(ValueError, match="damaged"):
                load(kind, version, state | {name: short})
