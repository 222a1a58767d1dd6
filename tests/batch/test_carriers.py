"""With many rows a score test reads only the carriers. It must equal the test that reads every row."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp
from raphson._regression.refits import screen_job, screening

ROWS = 6000


def cohort(kind, features=40, seed=0):
    """Features with missing values, and the other arguments of a screen."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(ROWS, 15 if kind == "wide" else 3))
    frequency = np.geomspace(0.001, 0.95, features)
    G = random.binomial(2, frequency, (ROWS, features)).astype(float)
    X[:, 0] += 0.3 * G[:, -8]
    eta = 0.5 * X[:, 0] + 0.2 * G[:, -5]
    G[random.random(G.shape) < 0.01] = np.nan
    time, censoring = random.exponential(np.exp(-eta)), random.exponential(0.3, ROWS)
    survival = {"time": np.minimum(time, censoring), "event": time < censoring, "covariates": X}
    tied = survival | {"time": np.ceil(40 * survival["time"])}
    weights, strata = random.integers(0, 3, ROWS), random.integers(4, size=ROWS)
    binary = {"time": survival["event"], "covariates": X, "model": "binomial"}
    return G, {
        "cox": survival,
        "wide": survival,
        "alone": survival | {"covariates": None},
        "efron": tied | {"weights": weights, "offset": X[:, 1] / 3},
        "breslow": tied | {"ties": "breslow", "strata": strata},
        "entry": tied | {"entry": np.floor(tied["time"] * random.random(ROWS)), "strata": strata},
        "one end": survival
        | {"time": np.minimum(time, 0.1), "event": time < 0.1, "entry": time * 0 - (eta < 0)},
        "matched": survival | {"strata": np.arange(ROWS) // 5},
        "aliased": survival | {"covariates": np.column_stack([X, X[:, 0], np.ones(ROWS)])},
        "dropped": survival | {"covariates": np.where(X > 2.5, np.nan, X)},
        "binomial": binary,
        "aliased binomial": binary | {"covariates": np.column_stack([X, X[:, 0]])},
        "trials": binary
        | {"time": random.binomial(3, 1 / (1 + np.exp(3 - eta))), "trials": np.full(ROWS, 3)},
        "poisson": binary | {"time": random.poisson(np.exp(eta - 2)), "model": "poisson", "weights": weights},
        "gaussian": binary | {"time": eta + random.normal(size=ROWS) + 100, "model": "gaussian"},
    }[kind]


@pytest.fixture
def both(monkeypatch):
    """Screens by carriers and by rows, and counts the features that the first left to the second."""

    def screen(features, **arguments):
        left, fit = [], screen_job.Tests.by_rows
        with monkeypatch.context() as patch:
            patch.setattr(screen_job.Tests, "by_rows", lambda *given: left.extend(given[2]) or fit(*given))
            patch.setattr(screening, "_ROWS_FOR_COMMON_CARRIERS", 0)
            found = rp.screen(features, test="score", **arguments)
            patch.undo()
            patch.setattr(screening, "_ROWS_FOR_CARRIERS", np.inf)
            return found, rp.screen(features, test="score", **arguments), len(left)

    return screen


def assert_same(found, expected):
    for name in "coef", "se", "z":
        assert_allclose(getattr(found, name), getattr(expected, name), rtol=1e-8, atol=1e-9)
    for name in "n", "n_events", "n_carriers", "n_carrier_events", "outcome":
        assert_array_equal(getattr(found, name), getattr(expected, name), name)


@pytest.mark.parametrize(
    "kind",
    [
        *("cox", "wide", "alone", "efron", "breslow", "entry", "one end", "matched", "aliased", "dropped"),
        *("binomial", "aliased binomial", "trials", "poisson", "gaussian"),
    ],
)
def test_the_statistics_are_those_of_all_the_rows(both, kind):
    G, arguments = cohort(kind)
    found, expected, left = both(G, **arguments, missing="mean", tails="normal")
    assert left == 0
    assert_same(found, expected)


@pytest.mark.parametrize("kind", ["cox", "entry", "matched", "aliased binomial", "poisson"])
def test_the_tails_are_those_of_the_full_fit(both, kind):
    G, arguments = cohort(kind, features=400)
    response = arguments.get("event", arguments["time"])
    for j in range(0, 160, 4):  # up to eight more events among the carriers, or none at all
        G[np.flatnonzero(response)[j : j + 1 + j // 20], j] = 1
        G[np.flatnonzero(response), j + 1] = 0
    found, expected, left = both(G, **arguments, missing="mean")
    far = np.abs(found.z) > 2
    assert far.sum() - left > 15 or kind == "matched"  # there the baselines matter too much
    assert_allclose(found.log10_p, expected.log10_p, atol=0.06)


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.float32, np.int64, bool])
@pytest.mark.parametrize("order", "CF")
def test_any_array_and_any_threads_give_the_same_bits(dtype, order, monkeypatch):
    monkeypatch.setattr(screening, "_ROWS_FOR_COMMON_CARRIERS", 0)
    G, arguments = cohort("efron")
    G = np.nan_to_num(G).astype(dtype)
    expected = rp.screen(G.astype(float), **arguments, test="score", threads=1)
    assert_array_equal(
        rp.screen(np.asarray(G, order=order), **arguments, test="score", threads=2).p, expected.p
    )


@pytest.mark.parametrize("dtype", [np.int8, float])
def test_values_other_than_calls(both, dtype):
    G, arguments = cohort("efron")
    G = np.nan_to_num(G)
    G = np.column_stack([G * np.arange(ROWS)[:, None] % 7, G - 1, 2 - G, G + 5, -9 * G]).astype(
        dtype, order="F"
    )
    found, expected, left = both(G, **arguments, tails="normal")
    assert left < 5
    assert_same(found, expected)


def test_more_features_than_share_a_pass(both):
    G, arguments = cohort("binomial", features=9)
    found = rp.screen(np.tile(G, 160), **arguments, test="score", missing="mean", threads=1)
    assert_array_equal(found.p, np.tile(both(G, **arguments, missing="mean")[0].p, 160))


def test_continuous_features_are_read_by_rows(both):
    _, arguments = cohort("cox")
    assert both(np.random.default_rng(0).normal(size=(ROWS, 5)), **arguments)[2] == 5


def test_odd_features(both):
    G, arguments = cohort("cox")
    X = arguments["covariates"]
    odd = np.column_stack(
        [np.ones(ROWS), G[:, 0] * 0, G[:, 0] * np.nan, X[:, 1], X[:, 2] ** 2 + 1e6, G[:, 20] * 1e-8]
    )
    for missing in "mean", "drop":
        found, expected, _ = both(odd, **arguments, missing=missing)
        assert_same(found, expected)
        assert list(found.success) == [False] * 4 + [True] * 2
    with pytest.raises(ValueError, match=r"column 1 of features has .* missing values"):
        rp.screen(odd, **arguments, test="score")
    odd[7, 4] = np.inf
    with pytest.raises(ValueError, match="column 4 of features has 1 infinite value"):
        rp.screen(odd, **arguments, test="score", missing="mean")
