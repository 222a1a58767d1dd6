"""A ridge fit with many more columns than rows equals the fit in the columns' own space."""

import pickle
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

import raphson as rp

ROWS, COLUMNS = 40, 130


def problem(kind, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(ROWS, COLUMNS)) + random.normal(size=(ROWS, 1)) + 3
    eta = X[:, 0] - X[:, 1]
    ridge, more = random.uniform(2, 20, COLUMNS), {}
    if kind == "unpenalised columns":
        ridge[[0, 7]] = 0
    elif kind == "units":
        X *= np.geomspace(0.1, 10, COLUMNS)
        X[:, 5] *= 1e7
        X[:, 6] += 1e5
    elif kind == "repeated rows and columns":
        X[20:30], X[:, 9], X[:, 10] = X[:10], X[:, 8], 2.0
    elif kind == "clusters and weights":
        X[:, 10] = 0
        more = {"cluster": np.arange(ROWS) // 2, "weights": random.integers(0, 4, ROWS), "offset": eta / 5}
    return {"X": X, "ridge": ridge, **more}, eta, random


def fit(model, kind, **options):
    arguments, eta, random = problem(kind)
    if model == "cox":
        time = np.ceil(5 * random.exponential(np.exp(-eta / 2)))
        return rp.cox(time=time, event=random.random(ROWS) < 0.8, **arguments, **options)
    y = random.logistic(size=ROWS) < eta if model == "binomial" else eta + random.normal(size=ROWS)
    return rp.glm(y=y, family=model, **arguments, **options)


KINDS = ["plain", "unpenalised columns", "units", "repeated rows and columns", "clusters and weights"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("model", ["cox", "binomial", "gaussian"])
def test_it_equals_the_fit_of_all_the_columns(model, kind):
    found = fit(model, kind)
    expected = fit(model, kind, init=0.0)  # a start of one's own is in the columns' space
    assert found.success
    assert expected.success
    se = np.sqrt(np.diag(expected.naive_cov))
    assert_allclose(found.coef / se, expected.coef / se, atol=1e-8)
    assert_allclose(found.se, expected.se, rtol=1e-7)
    for name in ("cov", "naive_cov"):
        scaled = [getattr(one, name) / np.outer(se, se) for one in (found, expected)]
        assert_allclose(*scaled, atol=1e-8)
    assert_allclose([found.loglik, found.aic], [expected.loglik, expected.aic], rtol=1e-8)
    assert_allclose(found.residuals("dfbeta") / se, expected.residuals("dfbeta") / se, atol=1e-7)
    if model != "cox":
        new = problem(kind, seed=1)[0]["X"]
        assert_allclose(found.predict_se(new), expected.predict_se(new), rtol=1e-7)


@pytest.mark.parametrize("model", [partial(rp.cox, time=np.arange(1.0, ROWS + 1)), rp.glm])
def test_sparse_columns_give_the_fit_of_dense_ones(model):
    random = np.random.default_rng(1)
    X = random.normal(size=(ROWS, COLUMNS)) * (random.random((ROWS, COLUMNS)) < 0.05)
    settings = {"y" if model is rp.glm else "event": random.random(ROWS) < 0.6, "ridge": 2.0}
    found, expected = model(csr_array(X), **settings), model(X, **settings, init=0.0)
    assert_allclose([found.coef, found.se], [expected.coef, expected.se], atol=1e-9)
    assert_allclose(found.predict_se(csr_array(X)), expected.predict_se(X), rtol=1e-8)


def test_least_squares_has_its_closed_form():
    arguments, eta, _ = problem("plain")
    X = np.column_stack([np.ones(ROWS), arguments["X"]])
    expected = np.linalg.solve(X.T @ X + np.diag(np.append(0, arguments["ridge"])), X.T @ eta)
    assert_allclose(rp.glm(y=eta, family="gaussian", **arguments).coef, expected, atol=1e-10)


@pytest.mark.parametrize("model", ["cox", "binomial"])
def test_it_prints_pickles_and_resamples(model):
    found = fit(model, "plain")
    opened = pickle.loads(pickle.dumps(found))
    assert repr(opened) == repr(found)
    assert_allclose(opened.cov, found.cov, rtol=0)
    assert found.bootstrap(2, seed=1).coef.shape == (2, len(found.names))


def test_an_unpenalised_column_can_separate_or_be_aliased():
    arguments, eta, _ = problem("plain")
    arguments["X"][:, 3], arguments["X"][:, 4], arguments["ridge"][[3, 4]] = np.arange(ROWS) < 5, 1, 0
    with pytest.warns(rp.ConvergenceWarning):
        found = rp.cox(time=np.exp(eta), event=np.arange(ROWS) >= 5, **arguments)
    assert (found.infinite, found.aliased) == (("x3",), ("x4",))
