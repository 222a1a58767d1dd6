"""Kaplan-Meier curves and the log-rank test."""

import pickle

import numpy as np
import pandas as pd
import pytest

import raphson as rp
import reference
from reference import assert_close

EXPECTED = reference.expected("kaplan_meier")


def arguments(name):
    case = dict(reference.cases("kaplan_meier")[name])
    return case.pop("times"), case


@pytest.mark.parametrize("name", EXPECTED)
def test_matches_r(name):
    (times, case), wanted = arguments(name), EXPECTED[name]
    km = rp.kaplan_meier(**case)
    assert_close(km.survival(times), wanted["survival"])
    assert_close(km.survival_se(times), wanted["se"])
    assert_close(km.cumulative_hazard(times), wanted["cumulative_hazard"])
    for scale, ends in wanted["intervals"].items():
        assert_close(km.survival_interval(times, scale=scale), [ends["lower"], ends["upper"]])
    assert_close([km.quantile([0.25, 0.5]), *km.quantile_interval([0.25, 0.5])], wanted["quantiles"])
    assert_close(km.restricted_mean(times[2]), wanted["restricted_mean"])
    if "fractional" not in name:  # R gives Greenwood's here even beside robust curves
        assert_close(km.restricted_mean_se(times[2]), wanted["restricted_mean_se"])
    if "log_rank" in wanted:
        assert_close([km.log_rank(rho).statistic for rho in (0, 1)], wanted["log_rank"])


def test_the_robust_error_of_a_restricted_mean_is_the_jackknife():
    times, case = arguments("tied-fractional-entry")
    nudged = (case["weights"] * (1 + 1e-6 * row) for row in np.eye(len(case["time"])))
    km = rp.kaplan_meier(**case)
    changes = [rp.kaplan_meier(**case | {"weights": w}).restricted_mean(times[2]) for w in nudged]
    slopes = (changes - km.restricted_mean(times[2])) / 1e-6
    assert_close(km.restricted_mean_se(times[2]), np.linalg.norm(slopes, axis=0), 1e-5)


def test_the_log_rank_test_with_late_entry_is_the_cox_score_test():
    _, case = arguments("untied-entry")
    fit = rp.cox(np.eye(3)[case["by"], 1:], case["time"], case["event"], entry=case["entry"])
    test = rp.kaplan_meier(**case).log_rank()
    assert_close(test[:3], fit.score_test)
    assert_close(test.observed, np.bincount(case["by"], case["event"]))
    assert_close(test.expected.sum(), case["event"].sum())


def test_numbers_at_risk():
    times, case = arguments("tied-integer-entry")
    times = np.array([*times[::-1], 1, 1e9])
    at_risk = (case["entry"][:, None] < times) & (times <= case["time"][:, None])
    km = rp.kaplan_meier(**case)
    assert_close(km.at_risk(times), (np.eye(3)[case["by"]].T * case["weights"]) @ at_risk)
    assert km.at_risk(0).sum() == case["weights"][case["entry"] == 0].sum()


def test_one_curve_has_no_group_axis():
    km = rp.kaplan_meier([1, 2, 3, 4], [1, 0, 1, 1])
    assert km.groups is None
    assert_close(km.survival(), [0.75, 0.375, 0])
    assert_close(km.survival([0.5, 2, np.inf]), [1, 0.75, 0])
    assert km.median() == 3
    with pytest.raises(ValueError, match="two or more groups"):
        km.log_rank()


def test_groups_by_name_and_pickling():
    frame = pd.DataFrame({"t": [1, 2, 3, 4, 5, 6, None], "d": [1, 1, 0, 1, 0, 0, 1], "arm": list("ababcca")})
    km = pickle.loads(pickle.dumps(rp.kaplan_meier("t", "d", by="arm", data=frame, missing="drop")))
    assert km.groups == ("a", "b", "c")
    assert_close(km["b"].survival([2, 4]), [0.5, 0])
    assert_close(km.median(), [2, 3, np.nan])
    assert "1 row dropped" in km.summary()
    assert "Log-rank" in km.summary()
    with pytest.raises(KeyError, match="'z'"):
        km["z"]


def test_no_events_and_zero_weights():
    km = rp.kaplan_meier([1, 2, 3], [0, 0, 1], by=[0, 1, 2], weights=[1, 1, 0])
    assert (np.array(km.survival_interval([5], extend=True)) == 1).all()
    assert np.isnan(km.median()).all()
    assert np.isnan(km.log_rank().p)
    assert "0 events" in km.summary()


def test_times_equal_but_for_rounding_are_tied():
    km = rp.kaplan_meier([0.3, 0.1 + 0.2, 1, 2], [0, 1, 1, 1])
    assert_close(km.survival(0.3), [0.75])


def test_bad_input():
    with pytest.raises(ValueError, match=r"^lengths differ: by"):
        rp.kaplan_meier([1, 2], [1, 1], by=[1])
    with pytest.raises(ValueError, match=r"\bby\b"):
        rp.kaplan_meier([1, 2], [1, 1], by=["a", None])
    with pytest.raises(ValueError, match="fractional"):
        rp.kaplan_meier([1, 2], [1, 1], by=[0, 1], weights=[0.5, 1], robust=False)
    with pytest.raises(ValueError, match="horizon"):
        rp.kaplan_meier([1, 2], [1, 1]).restricted_mean(np.inf)


def test_a_group_without_weight_is_absent():
    km = rp.kaplan_meier([1, 2, 3, 4, 5], [1, 1, 1, 1, 0], by=list("abcac"), weights=[1, 0, 2, 1, 1])
    absent = rp.kaplan_meier([1, 3, 4, 5], [1, 1, 1, 0], by=list("acac"), weights=[1, 2, 1, 1])
    assert km.groups == ("a", "c")
    assert repr(pickle.loads(pickle.dumps(km))) == repr(absent)
    assert_close(km.survival(), absent.survival())
    with pytest.raises(ValueError, match="all weights are zero"):
        rp.kaplan_meier([1, 2], [1, 1], weights=0)


DAYS = pd.Series(pd.date_range("2020-01-01", periods=2))
LABELS = {
    "dates": DAYS,
    "date objects": DAYS.dt.date,
    "durations": DAYS - DAYS[0],
    "periods": DAYS.dt.to_period("D"),
    "intervals": pd.cut(pd.Series([0, 1]), 2),
    "bytes": pd.Series([b"a", b"b"]),
}


@pytest.mark.parametrize("crossed", [False, True])
@pytest.mark.parametrize("kind", LABELS)
def test_a_group_is_found_by_the_callers_own_label(kind, crossed):
    time, event, label = np.array([1, 2, 4, 3, 7, 20]), np.ones(6), LABELS[kind][1]
    by = pd.DataFrame({"a": LABELS[kind].repeat(3)})
    if crossed:
        by, label = by.assign(b=True), (label, np.True_)
    km = rp.kaplan_meier(time, event, by=by)
    assert label in km
    assert "other" not in km
    assert km[label].median() == 7
    assert [km[group].median() for group in km] == [2, 7]
    fit = rp.aft(None, time, event, strata=by)
    assert_close(fit.proportional_hazards(label).alpha, 1 / fit.scale[1])


def test_a_heavy_row_that_enters_late_costs_the_earlier_counts_no_digits():
    time, event = np.arange(1.0, 7), np.array([1, 1, 0, 1, 1, 0])
    entry, weights = np.array([0, 0, 0, 0, 4.5, 0]), np.array([1, 1, 1, 1, 1e20, 1])
    km = rp.kaplan_meier(time, event, entry=entry, weights=weights)
    np.testing.assert_allclose(km.survival([1, 2, 4]), [4 / 5, 3 / 5, 3 / 10], rtol=1e-14)
