"""A Cox fit of each cause, and the absolute risks that follow."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp
from competing_by_definition import jackknife, simulate

TIMES = [5.0, 0.5, 2.0]


def tied(seed, n):
    """Rows with late entry, in which no event has its time to itself: errors are then exact derivatives."""
    data = simulate(seed, n, tied=True, entry=True)
    data["time"] = np.minimum(data["time"], 5)
    data["entry"] = np.minimum(data["entry"], data["time"] - 1)
    return data


def test_each_cause_has_its_cox_fit():
    data = simulate(1, tied=True, entry=True)
    fit = rp.cause_specific(**data)
    assert list(fit) == [1, 2]
    assert fit.success
    for k, cause in enumerate(fit):
        cox = rp.cox(**data | {"event": data["event"] == cause})
        assert_allclose([fit[cause].coef, fit.se[k]], [cox.coef, cox.se])
        assert_allclose(fit[cause].test_ph().p, cox.test_ph().p)
    with pytest.raises(KeyError, match="the causes that occur are 1 and 2"):
        fit[0]


def test_without_covariates_it_is_aalen_johansen():
    data = tied(2, 240) | {"weights": np.arange(240) % 4}
    strata = data.pop("X")[:, 0] > 0
    fit, curve = (
        rp.cause_specific(None, **data, strata=strata, ties="breslow"),
        rp.cumulative_incidence(**data, by=strata),
    )
    new = {"strata": [False, True], "cause": 2}
    assert_allclose(fit.incidence(None, TIMES, **new), curve.incidence(TIMES, cause=2))
    assert_allclose(fit.incidence_interval(None, TIMES, **new), curve.incidence_interval(TIMES, cause=2))
    assert_allclose(fit.time_lost(None, 4.5, **new), curve.time_lost(4.5, cause=2))


@pytest.mark.parametrize("ties", ["efron", "breslow"])
@pytest.mark.parametrize("grouped", [(), ("cluster", "strata")])
def test_errors_are_the_jackknifes(ties, grouped):
    data, rng = tied(3, 110), np.random.default_rng(3)
    data["event"][:20:2] = 3
    data |= {name: np.arange(110) % (23 if name == "cluster" else 2) for name in grouped}
    data |= {"offset": rng.normal(size=110) / 4, "ties": ties}
    weights = rng.uniform(0.5, 2, 110)
    # The last row's hazards add up past one.
    new = {"X": np.r_[data["X"][:4], [[4, -3]]], "times": TIMES, "cause": 1, "offset": 0.1}
    new |= {"strata": [0, 1, 1, 0, 1]} if grouped else {}
    wanted = jackknife(
        lambda w: rp.cause_specific(**data, weights=w).incidence(**new), weights, data.get("cluster")
    )
    assert_allclose(rp.cause_specific(**data, weights=weights).incidence_se(**new), wanted, 1e-6, 1e-9)


@pytest.mark.parametrize("quantity", ["incidence", "time_lost"])
def test_standardized_errors_are_the_jackknifes(quantity):
    data, cluster = tied(3, 110) | {"strata": np.arange(110) % 2}, np.arange(110) % 7
    weights = np.random.default_rng(3).uniform(0.5, 2, 110)

    def find(weights, data=data, **others):
        fit = rp.cause_specific(**data, weights=weights, ties="breslow", **others)
        return fit.standardize({"x0": [0, 1]}, [4.5, 2], cause=2, quantity=quantity)

    found = find(weights, cluster=cluster)
    assert_allclose(found.se, jackknife(lambda w: find(w).estimate, weights, cluster), 1e-6)
    assert_allclose(found.difference_se, jackknife(lambda w: find(w).difference, weights, cluster), 1e-6)
    counts = np.arange(110) % 3
    assert_allclose(find(counts).se, find(None, {name: v.repeat(counts, 0) for name, v in data.items()}).se)


def test_risks_never_sum_past_one():
    data = simulate(4, tied=True)
    fit, X, times = rp.cause_specific(**data), np.r_[data["X"] * 8, [[1e4, -1e4]]], np.arange(12)
    risks = np.array([fit.incidence(X, times, cause=cause, extend=True) for cause in fit])
    assert (np.diff(risks) >= 0).all()
    assert 1 - 1e-12 < risks.sum(axis=0).max() < 1 + 1e-12
    assert_allclose(fit.survival(X, times, extend=True), 1 - risks.sum(axis=0), atol=1e-12)
    lower, upper = fit.incidence_interval(X, times, cause=1, extend=True)
    assert ((lower >= 0) & (lower <= risks[0] + 1e-12) & (risks[0] <= upper + 1e-12) & (upper <= 1)).all()
    assert np.isnan(fit.incidence(X, 1e3, cause=1)).all()


def test_a_failure_names_its_cause():
    data = simulate(5)
    with pytest.warns(rp.ConvergenceWarning, match="Cause 2: The likelihood has no maximum"):
        fit = rp.cause_specific(**data | {"X": (data["event"] != 2) & (np.arange(80) < 40)})
    assert (fit.success, fit.outcome) == (False, rp.Outcome.INFINITE_ESTIMATE)
    assert np.isfinite(fit.incidence([0, 1], 0.3, cause=1)).all()


@pytest.mark.parametrize("lacking", [0, 1])
def test_a_level_without_one_cause_leaves_the_others_their_errors(lacking):
    data, level, new = tied(4, 110), np.arange(110) % 3 // 2, [[0.2, 0], [0.2, 1]]
    data["X"][:, 1], data["event"] = level, data["event"] * ((level != lacking) | (data["event"] != 2))
    data["event"] *= np.bincount(ends := data["time"].astype(int), data["event"] > 0)[ends] > 1
    with pytest.warns(rp.ConvergenceWarning):
        fit = rp.cause_specific(**data)
    with pytest.warns(rp.ConvergenceWarning):
        wanted = jackknife(
            lambda w: rp.cause_specific(**data, weights=w).incidence(new, 3, cause=1), np.ones(110)
        )
    assert_allclose(fit.incidence_se(new, 3, cause=1), wanted, 1e-4)
    assert np.isnan(fit.incidence_se(new, 3, cause=2)).all()


def test_results_pickle():
    data = simulate(6) | {"strata": np.arange(80) % 2}
    fit, new = rp.cause_specific(**data), {"X": data["X"][:3], "times": 0.4, "cause": 2, "strata": 1}
    copy, light = (pickle.loads(pickle.dumps(own)) for own in (fit, fit.without_data()))
    assert repr(copy) == repr(light) == repr(fit)
    assert_allclose(copy.incidence_se(**new), fit.incidence_se(**new))
    assert_allclose(light.incidence(**new), fit.incidence(**new))
    with pytest.raises(ValueError, match="without_data"):
        light.incidence_se(**new)
    assert list(fit.to_pandas()["cause"]) == ["1", "1", "2", "2"]


def test_risks_given_the_time_survived():
    data, given = tied(3, 110), np.array([1.0, 0, 2, 3])
    fit, X, times = rp.cause_specific(**data), data["X"][:4], np.array([5.0, 2, 1, 4])
    gained = fit.incidence(X, times, cause=2) - np.diag(fit.incidence(X, given, cause=2))[:, None]
    wanted = gained.clip(0) / np.diag(fit.survival(X, given))[:, None]
    assert_allclose(fit.incidence(X, times, cause=2, given=given), wanted, atol=1e-14)
    assert_allclose(fit.incidence(X, times, cause=2, given=given, paired=True), np.diag(wanted), atol=1e-14)
    assert_allclose(fit.survival(X[:1], 5, given=[0, 5]), [fit.survival(X[:1], 5)[0], [1]])
    steps = fit.incidence(X, np.arange(5), cause=1, given=given)
    assert_allclose(fit.time_lost(X, 5, cause=1, given=given), steps.sum(axis=1))
    assert np.isnan(fit.incidence(X[:1], [5, 6], cause=1, paired=True)).tolist() == [False, True]

    new, weights = {"X": X, "times": times, "cause": 1, "given": given, "paired": True}, np.full(110, 0.5)
    errors = jackknife(lambda w: rp.cause_specific(**data, weights=w).incidence(**new), weights)
    assert_allclose(rp.cause_specific(**data, weights=weights).incidence_se(**new), errors, 1e-5, 1e-9)


def test_curves_given_a_time_are_those_of_its_survivors():
    data = tied(2, 240)
    data["by"] = data.pop("X")[:, 0] > 0
    later = rp.cumulative_incidence(**{name: values[data["time"] > 2] for name, values in data.items()})
    curve = rp.cumulative_incidence(**data)
    for name in "incidence", "incidence_se", "incidence_interval":
        assert_allclose(getattr(curve, name)(TIMES, cause=2, given=2), getattr(later, name)(TIMES, cause=2))
    assert not curve.incidence(5, cause=1, given=5).any()


def test_fine_gray_takes_paired_times():
    fit, X = rp.fine_gray(**(data := tied(2, 240)), cause=1), data["X"][:3]
    for method in fit.incidence, fit.incidence_se, fit.incidence_interval:
        assert_allclose(method(X, TIMES, paired=True), np.diagonal(method(X, TIMES), axis1=-2, axis2=-1))


@pytest.mark.parametrize("rare", [1, 2])
def test_a_robust_fit_prints_when_one_cause_has_no_estimates(rare):
    random = np.random.default_rng(0)
    X, time, event = random.normal(size=(60, 3)), random.exponential(size=60), np.full(60, 3 - rare)
    event[0] = rare
    with pytest.warns(rp.ConvergenceWarning):
        fit = rp.cause_specific(X, time, event, cluster=np.arange(60) // 2)
    for copy in fit, pickle.loads(pickle.dumps(fit)), fit.without_data():
        assert "robust se" in str(copy)
        assert np.isnan(copy[rare].se).all()
        assert np.isfinite(copy[3 - rare].se).all()
        assert "Cox" in str(copy[rare])
