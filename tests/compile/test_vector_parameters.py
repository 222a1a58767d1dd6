"""`mle` with vector parameters and sandwich errors, against the algebra of linear regression."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import raphson as rp

RANDOM = np.random.default_rng(0)
X = np.column_stack([np.ones(120), RANDOM.normal(size=(120, 2))])
Y = X @ [1, 2, -1] + RANDOM.normal(size=120) * (1 + np.abs(X[:, 1]))
OLS = np.linalg.lstsq(X, Y, rcond=None)[0]
FRAME = pd.DataFrame(X, columns=["one", "u", "v"]).assign(y=Y)
START = {"b": np.zeros(3), "s": 1}

both = pytest.mark.parametrize("prepare", [lambda f: f, rp.compile], ids=["python", "compiled"])


def normal(residual, s):
    return -np.log(s) - (residual / s) ** 2 / 2


def regression(data, b, s):
    x, y = data
    return normal(y - x @ b, s)


@both
@pytest.mark.parametrize(
    ("logpdf", "data"),
    [
        (regression, (X, Y)),
        (regression, (FRAME[["one", "u", "v"]], FRAME["y"])),
        (lambda d, b, s: normal(d["y"] - np.dot(d["X"], b), s), {"X": X, "y": Y}),
        (lambda d, b, s: normal(d["y"] - b[0] - d[["u", "v"]] @ b[1:], s), FRAME),
        (lambda d, b, s: normal(d["y"] - d[["one", "u", "v"]] @ b, s), FRAME),
        (lambda d, b, s: normal(d[1] - d[0].dot(2 * b) / 2, s), (X, Y)),
        (
            lambda d, b, s: normal(d[:, 3] - sum(d[:, j] * each for j, each in enumerate(b)), s),
            FRAME.to_numpy(),
        ),
    ],
)
def test_every_spelling_is_least_squares(prepare, logpdf, data):
    fit = rp.mle(prepare(logpdf), data, START, bounds={"s": (0, None)})
    variance = np.mean((Y - X @ OLS) ** 2)
    assert fit.names == ("b[0]", "b[1]", "b[2]", "s")
    assert_allclose(fit["b"], OLS, 1e-6)
    assert_allclose(fit.cov[:3, :3], variance * np.linalg.inv(X.T @ X), 1e-3)
    assert_allclose(fit.derive(lambda b: X[:2] @ b).se ** 2, np.diag(X[:2] @ fit.cov[:3, :3] @ X[:2].T), 1e-6)


@both
@pytest.mark.parametrize("groups", [None, 30, 6])
def test_the_sandwich_is_whites(prepare, groups):
    weights, labels = np.random.default_rng(1).uniform(0.5, 2, 120), np.arange(120) % (groups or 120)
    weights[5] = 0
    bread = np.linalg.inv(X.T * weights @ X)
    scores = X * (weights * (Y - X @ bread @ (X.T * weights) @ Y))[:, None]
    sums = pd.DataFrame(scores).groupby(labels).sum().to_numpy()
    cluster = groups and [f"clinic {label}" for label in labels]
    fit = rp.mle(prepare(regression), (X, Y), [np.zeros(3), 1], weights=weights, robust=True, cluster=cluster)
    fit = pickle.loads(pickle.dumps(fit))
    assert_allclose(fit.cov[:3, :3], bread @ sums.T @ sums @ bread * (6 / 5 if groups == 6 else 1), 1e-3)
    assert_allclose(fit.naive_cov[:3, :3], fit["s"] ** 2 * bread, 1e-3)
    assert_allclose(np.ptp(fit.confint()[0]) / 2 / fit.se[0], 2.570582 if groups == 6 else 1.959964, 1e-6)


@both
def test_a_repeated_column_leaves_the_other_sandwich_errors_alone(prepare):
    x = X + np.array([0, 3, 1])
    bread = np.linalg.inv(x.T @ x)
    white = bread @ (x.T * (Y - X @ OLS) ** 2) @ x @ bread
    fit = rp.mle(prepare(regression), (x[:, [0, 1, 2, 1]], Y), {"b": np.zeros(4), "s": 1}, robust=True)
    assert fit.unidentified == ("b[1]", "b[3]")
    assert_allclose(fit.se[[0, 2]] ** 2, white.diagonal()[[0, 2]], 1e-3)


@both
def test_bounds_and_fixed_values_for_vectors_and_entries(prepare):
    fit = rp.mle(
        prepare(regression), (X, Y), START, bounds={"b": (-0.5, 9), "s": (0, None)}, fixed={"b[0]": 1}
    )
    assert (fit["b[0]"], fit["b[2]"]) == (1, -0.5)
    held = rp.mle(prepare(regression), (X, Y), {"s": 1}, fixed={"b": OLS}, robust=True)
    assert_allclose(held["s"], np.std(Y - X @ OLS), 1e-6)
    assert held.se[:3].tolist() == [0, 0, 0]


def test_a_compiled_model_with_vectors_is_called_like_its_function():
    model = pickle.loads(pickle.dumps(rp.compile(regression)))
    assert_allclose(model((X, Y), OLS, 2), regression((X, Y), OLS, 2))
    assert_allclose(model((X[:, :2], Y), s=2, b=[1, 2]), regression((X[:, :2], Y), [1, 2], 2))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"p0": {"b": np.zeros(2), "s": 1}}, "2 entries multiplies a matrix of shape"),
        ({"p0": None}, "length of each vector"),
        ({"p0": {"s": 1}}, "its start must be one"),
        ({"cluster": [1, 2]}, "cluster has shape"),
        ({"cluster": np.where(Y > 0, 1, np.nan)}, "missing values"),
        ({"cluster": np.ones(120)}, "two clusters"),
    ],
)
def test_refusals(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        rp.mle(rp.compile(regression), (X, Y), **{"p0": START} | options)
