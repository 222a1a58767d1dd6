"""Competing risks against cmprsk, survival and riskRegression, on real data with heavy ties."""

import numpy as np
import pytest

import competing_by_definition as definition
import raphson as rp
import reference
from reference import assert_close, assert_cov_close

EXPECTED = reference.expected("competing")


def having(key):
    return pytest.mark.parametrize("name", [name for name in EXPECTED if key in EXPECTED[name]])


def arguments(name):
    case = dict(reference.cases("competing")[name])
    return case.pop("X"), case.pop("by"), case.pop("times"), case


@having("curves")
def test_curves_match_survfit(name):
    (_, by, times, case), wanted = arguments(name), EXPECTED[name]["curves"]
    curve = rp.cumulative_incidence(**case, by=by)
    assert_close([curve.incidence(times, cause=k) for k in (1, 2)], wanted["incidence"])
    assert_close([curve.incidence_se(times, cause=k) for k in (1, 2)], wanted["se"])
    assert_close([curve.time_lost(times[2], cause=k) for k in (1, 2)], wanted["time_lost"])


@having("gray")
def test_grays_test_matches_cuminc(name):
    _, by, _, case = arguments(name)
    curve = rp.cumulative_incidence(**case, by=by)
    assert_close(
        [[curve.gray_test(k, rho).statistic for rho in (0, 1)] for k in (1, 2)], EXPECTED[name]["gray"]
    )
    assert curve.gray_test(cause=1).df == len(curve.groups) - 1


@having("crr")
@pytest.mark.parametrize(("cause", "key"), [(1, "first"), (2, "second")])
def test_fine_gray_matches_crr(name, cause, key):
    (X, _, times, case), wanted = arguments(name), EXPECTED[name]["crr"][key]
    fit = rp.fine_gray(X, **case, cause=cause)
    assert fit.success
    assert_close(fit.coef, wanted["coef"])
    assert_cov_close(fit.cov, wanted["cov"])
    assert_close(fit.loglik, wanted["loglik"])
    assert_close(fit.incidence(X[:3], times), wanted["incidence"])


@pytest.mark.parametrize("name", ["mgus", "bmt"])
def test_censoring_by_group_matches_crr(name):
    """In its variance, crr leaves out what a group's curve does to the risk sets of other groups' events."""
    (X, by, times, case), wanted = arguments(name), EXPECTED[name]["crr"]["by_group"]
    fit = rp.fine_gray(X, **case, cause=1, censoring_by=by)
    assert_close(fit.coef, wanted["coef"], 1e-7)
    assert_close(fit.incidence(X[:3], times), wanted["incidence"], 1e-7)
    rows = fit.coef, X, case["time"], case["event"], by
    assert_close(fit.se, definition.errors_by_group(*rows), 1e-7)
    assert_close(definition.errors_by_group(*rows, own_events=True), np.sqrt(wanted["cov"].diagonal()), 1e-7)


@having("expanded")
def test_late_entry_matches_finegray(name):
    X, _, _, case = arguments(name)
    assert_close(rp.fine_gray(X, **case, cause=1).coef, EXPECTED[name]["expanded"])


@having("efron")
@pytest.mark.parametrize("ties", ["efron", "breslow"])
def test_absolute_risks_match_csc(name, ties):
    (X, _, times, case), wanted = arguments(name), EXPECTED[name][ties]
    fit, new = (
        rp.cause_specific(X, **case, ties=ties),
        {"strata": case["strata"][:3]} if "strata" in case else {},
    )
    assert_close([fit.incidence(X[:3], times, cause=k, **new) for k in (1, 2)], wanted["incidence"])
    if name == "untied":  # with ties, riskRegression's influences are not the derivatives
        assert_close([fit.incidence_se(X[:3], times, cause=k) for k in (1, 2)], wanted["se"], 1e-7)
        assert_close(
            [fit.incidence_interval(X[:3], times, cause=k)[0] for k in (1, 2)], wanted["lower"], 1e-7
        )


@pytest.mark.parametrize("name", ["years", "mgus", "bmt"])
def test_with_ties_the_errors_of_csc_are_ours_but_for_two_steps(name):
    X, _, times, case = arguments(name)
    fit = rp.cause_specific(X, **case, ties="breslow")
    rows = fit.coef, X, case["time"], case["event"], X[:3], times
    assert_close(definition.risk_errors(*rows, continuous=True), EXPECTED[name]["breslow"]["se"], 1e-7)
    if name == "years":  # the others have lone events too
        assert_close(
            [fit.incidence_se(X[:3], times, cause=k) for k in (1, 2)], definition.risk_errors(*rows), 1e-7
        )


@having("ate")
def test_standardized_risks_match_ate(name):
    (X, _, times, case), wanted = arguments(name), EXPECTED[name]["ate"]
    found = rp.cause_specific(X, **case).standardize({"x1": [0, 1]}, times, cause=1)
    assert_close(found.estimate, wanted["risk"])
    assert_close(found.se, wanted["se"], 1e-7)
    assert_close(found.difference_se[1], wanted["difference_se"], 1e-7)
    assert_close(
        rp.fine_gray(X, **case, cause=1).standardize({"x1": [0, 1]}, times).estimate, wanted["fine_gray"]
    )
