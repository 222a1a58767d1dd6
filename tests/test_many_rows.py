"""Large fits start from a subsample and skip Hessians. They must end where Newton's method does."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp

ROWS = 40_000


def cohort(design):
    random = np.random.default_rng(list(design.encode()))
    X = random.normal(size=(ROWS, 4 if design == "skewed" else 24))
    if design == "skewed":
        X[:, :2] = np.exp(X[:, :2] * [1, 0.5])
    elif design == "rare":
        X[:, :6] = random.random((ROWS, 6)) < [0.3, 0.1, 0.03, 0.01, 0.003, 0.001]
    elif design == "correlated":
        X += 5 * random.normal(size=(ROWS, 1))
    eta = X @ np.resize([0.3, -0.3], X.shape[1]) + (design == "skewed") * 1.5 * X[:, 2]
    time = np.ceil(300 * random.exponential(size=ROWS) / np.exp(eta - eta.mean()))
    return X, time, random.random(ROWS) < 0.8, random.random(ROWS) < 1 / (1 + np.exp(eta.mean() - eta))


MODELS = {
    "cox": lambda X, time, event, y, **options: rp.cox(X, time, event, **options),
    "weibull": lambda X, time, event, y, **options: rp.aft(X, time, event, **options),
    "logistic": lambda X, time, event, y, **options: rp.glm(X, y, **options),
}


def parameters(fit):
    return getattr(fit, "params", fit.coef)


@pytest.mark.parametrize("design", ["normal", "skewed", "rare", "correlated"])
@pytest.mark.parametrize("model", MODELS)
def test_the_maximum_and_its_errors_keep_their_digits(model, design):
    data = cohort(design)
    fit = MODELS[model](*data, threads=1)
    polished = MODELS[model](*data, init=parameters(fit), tol=1e-12)
    assert fit.success
    assert_allclose(fit.coef, polished.coef, rtol=1e-9, atol=1e-11)
    assert_allclose(fit.se, polished.se, rtol=1e-8)
    assert fit.loglik == pytest.approx(polished.loglik, rel=1e-13)
    assert np.array_equal(fit.cov, MODELS[model](*data, threads=3).cov)


def test_a_subsample_saves_steps_and_leaves_the_tests_at_zero():
    X, time, event, _ = cohort("skewed")
    random = np.random.default_rng(1)
    rest = {"strata": random.integers(5, size=ROWS), "weights": random.integers(1, 4, ROWS)}
    fit, from_zero = (rp.cox(X, time, event, offset=X[:, 3], init=init, **rest) for init in (None, [0] * 4))
    assert fit.n_iter < from_zero.n_iter
    assert_allclose(fit.coef, from_zero.coef, rtol=1e-9)
    assert fit.loglik_null == from_zero.loglik_null
    assert fit.score_test.statistic == from_zero.score_test.statistic


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("design", ["normal", "skewed"])
def test_a_rare_level_without_events_is_infinite(model, design):
    X, time, event, y = cohort(design)
    X[:, 1] = (np.arange(ROWS) % 1000 == 0) & ~event & ~y
    with pytest.warns(rp.ConvergenceWarning):
        assert MODELS[model](X, time, event, y).infinite == ("x1",)
