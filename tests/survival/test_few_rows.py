"""A few plain rows are predicted in one call to the core, with the results and errors of any other rows."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import raphson as rp

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(50, 2, (60, 3))
TIME, EVENT = np.ceil(RANDOM.exponential(9, 60)), RANDOM.random(60) < 0.7
TIMES = np.array([5, 0, 1, 3 * (1 - 1e-15), 2.5, 1e9, 4])
CALLS = {
    "predict": lambda fit, x, times=None, **rest: fit.predict(x, **rest),
    "median": lambda fit, x, times=None, **rest: fit.median(x, **rest),
    "survival": lambda fit, x, times=TIMES, **rest: fit.survival(x, times, **rest),
}
each_model = pytest.mark.parametrize("model", [rp.cox, rp.aft, rp.aalen, rp.lin_ying])
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@each_model
@each_call
def test_an_array_gives_what_a_list_does(model, call):
    fit = model(X, TIME, EVENT)
    for x in X[0], X[:1], X[:3], X[::-7], np.asfortranarray(X[:5]), X[:2] * 1e3, X[:2] * -1e3:
        assert_array_equal(call(fit, x), call(fit, x.tolist(), TIMES.tolist()), strict=True)
    assert_array_equal(call(fit, X[:2], TIMES[::2]), call(fit, X[:2], TIMES[::2].copy()), strict=True)


@each_model
@each_call
def test_bad_rows_are_refused(model, call):
    fit = model(X, TIME, EVENT)
    for x, words in [
        (X[:1, :2], "X has 2 columns"),
        (X[:1] * [1, np.nan, 1], "missing value"),
        (X[:1] * [1, 1, np.inf], "infinite value"),
        (np.ma.array(X[:1], mask=[[0, 1, 0]]), "missing value"),
    ]:
        with pytest.raises(ValueError, match=words):
            call(fit, x)


def test_bad_times_are_refused():
    for times, words in (TIMES * np.nan, "missing values"), (np.ones((2, 2)), "must be 1-D"):
        with pytest.raises(ValueError, match=words):
            rp.cox(X, TIME, EVENT).survival(X[:1], times)


@pytest.mark.parametrize("name", ["strata", "offset"])
def test_the_fit_still_asks_for_what_it_needs(name):
    extra = {name: np.arange(60) % 2}
    with pytest.raises(ValueError, match=f"pass {name}="):
        rp.cox(X, TIME, EVENT, **extra).survival(X[:1], TIMES)
    with pytest.raises(ValueError, match=f"pass {name}="):
        rp.aft(X, TIME, EVENT, **extra).median(X[:1])
