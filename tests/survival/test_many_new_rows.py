"""Many new rows are searched on a tree of the times, and must get what a pass over all times gives."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp

RANDOM = np.random.default_rng(7)
N = 1600
X = RANDOM.normal(size=(N, 3)) + np.array([0, 50, 0])
TIME = RANDOM.exponential(size=N) * np.exp(-0.6 * X[:, 0])
EVENT = (RANDOM.random(N) < 0.85) & (TIME < 3)
STRATA = np.arange(N) % 2
# Some lie so far from the data that their bands never close.
NEW = (X[:48] - [0, 50, 0]) * np.geomspace(0.1, 30, 48)[:, None] + [0, 50, 0]
OPTIONS = [
    {},
    {"strata": STRATA},
    {"entry": TIME * RANDOM.uniform(0, 0.9, N), "weights": RANDOM.uniform(0.1, 3, N)},
]
SHARES = [[0.5], [0.002], [0.97], [0.3, 0.2], [0, 1], []]


def together_and_apart(method, options, shares, **keywords):
    def find(rows):
        strata = STRATA[:48][rows] if "strata" in options else None
        return np.array(method(NEW[rows], shares, strata=strata, **keywords))

    return find(slice(48)), np.concatenate([find(slice(i, i + 12)) for i in range(0, 48, 12)], axis=-2)


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("scale", ["log", "log-log", "plain"])
def test_the_intervals_of_cox_quantiles(options, scale):
    fit = rp.cox(X, TIME, EVENT, **options)
    for shares in SHARES:
        assert_allclose(*together_and_apart(fit.quantile_interval, options, shares, scale=scale), rtol=1e-12)


@pytest.mark.parametrize("options", [OPTIONS[0], OPTIONS[2]])
@pytest.mark.parametrize("model", [rp.aalen, rp.lin_ying])
@pytest.mark.parametrize("given", [None, 0.2])
def test_additive_quantiles_and_their_intervals(model, options, given):
    fit = model(X, TIME, EVENT, **options)
    for method in [fit.quantile] + [fit.quantile_interval] * (given is None or not options):
        for shares in SHARES:
            assert_allclose(*together_and_apart(method, options, shares, given=given), rtol=1e-9)


@pytest.mark.parametrize("model", [rp.aalen, rp.lin_ying])
def test_additive_areas_are_the_sums_of_their_steps(model):
    random = np.random.default_rng(1)
    x = random.uniform(size=(20_000, 3))
    time = random.exponential(size=len(x)) / (0.3 + x @ [1, 0.5, 0])
    fit, rows = model(x, time, np.ones(len(x))), np.vstack([x[:4], [-0.3, 0, 0], [30, 0, 0]])
    edges = np.concatenate([[0.1], np.sort(time[(time > 0.1) & (time < 3)]), [3]])
    nodes = edges[:-1] + np.diff(edges) * (0.5 + np.array([[-1], [1]]) / 12**0.5)
    wanted = sum(fit.survival(rows, at, given=0.1) for at in nodes) @ np.diff(edges) / 2
    assert_allclose(fit.restricted_mean(rows, 3, given=0.1), wanted, rtol=1e-7)


def test_the_intervals_of_frailty_quantiles():
    fit = rp.frailty(X, TIME, EVENT, cluster=X[:, 0].argsort().argsort() // 40)
    assert_allclose(*together_and_apart(fit.quantile_interval, {}, [0.1, 0.5, 0.9]), rtol=1e-12)


@pytest.mark.parametrize("model", [rp.aalen, rp.lin_ying])
@pytest.mark.parametrize("unit", [1, 1e-6])
def test_additive_curves_of_huge_rows_reach_their_limits_in_silence(model, unit):
    high = (np.arange(N) % 2).astype(float)
    fit = model(high * unit, np.where(high, TIME / 1000, TIME), np.ones(N))
    rows = np.array([[1e308], [-1e308]])
    assert fit.survival(rows, [0, 1e-3]).tolist() == [[1, 0], [1, 1]]
    assert_allclose(fit.restricted_mean(rows, 1e-3), [0, 1e-3], atol=1e-5)
    assert fit.median(rows)[0] < 1e-5
    fit.survival_interval(rows, [1e-3])
    fit.median_interval(rows)
