"""Predictions for a few rows, in each form that they may take."""

import pickle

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
    flat = X[0], X[0, ::-1], X[:3, 0]
    for x in *flat, X[:1], X[:3], X[::-7], np.asfortranarray(X[:5]), X[:2] * 1e3, X[:2] * -1e3:
        assert_array_equal(call(fit, x), call(fit, x.tolist(), TIMES.tolist()), strict=True)
    assert_array_equal(call(fit, X[:2], TIMES[::2]), call(fit, X[:2], TIMES[::2].copy()), strict=True)


@each_model
@each_call
def test_bad_rows_are_refused(model, call):
    fit = model(X, TIME, EVENT)
    for x, words in [
        (X[:1, :2], "X has 2 columns"),
        (X[:4, 0], "X has 4 columns"),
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


@each_call
def test_a_flat_array_is_the_column_of_a_model_that_has_one(call):
    for fit in rp.cox(X[:, 0], TIME, EVENT), rp.aft(X[:, 0], TIME, EVENT):
        assert_array_equal(call(fit, X[:3, 0]), call(fit, X[:3, :1].tolist()), strict=True)


@pytest.mark.parametrize("labels", [[4, -1, 7], [0.5, 2.0, 1e30], ["b", "a", "c"]])
def test_one_label_is_the_stratum_of_every_row(labels):
    labels, codes = np.array(labels), np.arange(60) % 3
    fit = rp.cox(X, TIME, EVENT & (codes < 2), strata=labels[codes])
    for label in [*labels, *labels.tolist()]:
        expected = fit.survival(X[:2], TIMES, strata=[label, label])
        for same in fit, pickle.loads(pickle.dumps(fit.without_data())):
            for x in X[:2], X[:2].tolist():
                assert_array_equal(same.survival(x, TIMES, strata=label), expected, strict=True)
    for unseen in 3, "d", np.timedelta64(4, "h"):
        with pytest.raises(ValueError, match="unseen in the fit"):
            fit.survival(X[:2], TIMES, strata=unseen)


@pytest.mark.parametrize("labels", [[4, -1, 7], ["b", "a", "c"]])
@pytest.mark.parametrize("n", [1, 2, 100, 101])
def test_each_row_may_have_a_label(labels, n):
    strata = np.resize(labels, 120)
    fit, x = rp.cox(X, TIME, EVENT, strata=strata[:60]), np.resize(X, (n, 3))
    expected = fit.survival(x, TIMES, strata=strata[1 : n + 1].tolist())
    for rows in x, x.tolist():
        assert_array_equal(fit.survival(rows, TIMES, strata=strata[1 : n + 1]), expected, strict=True)
    for wrong in strata[: n + 1], strata[: n - 1]:
        with pytest.raises(ValueError, match="lengths differ"):
            fit.survival(x, TIMES, strata=wrong)
    with pytest.raises(ValueError, match="unseen in the fit"):
        fit.survival(x, TIMES, strata=np.append(strata[: n - 1], 9))


def test_a_label_needs_a_stratum_with_a_curve():
    codes = np.arange(60) % 2
    with pytest.raises(ValueError, match="no curve for the strata 0"):
        rp.cox(X, TIME, EVENT, strata=codes, weights=codes).survival(X[:1], TIMES, strata=0)
    with pytest.raises(ValueError, match="the fit has none"):
        rp.cox(X, TIME, EVENT).survival(X[:1], TIMES, strata=0)


def test_a_predictor_that_overflows_leaves_survival_at_one_before_any_event():
    fit = rp.cox(X / 1e6, TIME, EVENT)
    row = np.sign(fit.coef) * 1e308
    for x in row, row.tolist():
        assert fit.survival(x, [0, 5]).tolist() == [[1, 0]]


def test_editing_a_baseline_changes_no_later_result():
    fit, other = (rp.cox(X, TIME, EVENT, strata=np.arange(60) % 2) for _ in range(2))
    for part in fit.baseline_hazard():
        part[:] = 0
    for found, expected in zip(fit.baseline_hazard(), other.baseline_hazard(), strict=True):
        assert_array_equal(found, expected)
    assert_array_equal(fit.survival(X, TIMES, strata=1), other.survival(X, TIMES, strata=1))
