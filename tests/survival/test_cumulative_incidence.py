"""Aalen-Johansen curves, Gray's test, and columns of causes."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import raphson as rp
from competing_by_definition import jackknife, simulate

TIMES = [2.0, 5.0]


def outcome(seed=1, n=90, **options):
    data = simulate(seed, n, tied=True, **options)
    return {"by": data.pop("X")[:, 1] > 0, **data}


def test_by_hand():
    curve = rp.cumulative_incidence([1, 2, 2, 2, 3, 4], [1, 1, 2, 0, 2, 1])
    assert curve.causes == (1, 2)
    assert_allclose(curve.incidence([0.5, 1, 2, 3, 4, 99], cause=1), [0, 1 / 6, 1 / 3, 1 / 3, 7 / 12, 7 / 12])
    assert_allclose(curve.incidence([2, 3], cause=2), [1 / 6, 5 / 12])
    assert_allclose(curve.time_lost(3.5, cause=1), 1 / 6 + 1.5 / 3)
    assert_allclose(curve.incidence_se(1, cause=1), np.sqrt(1 / 6 * 5 / 6 / 6))
    assert curve.incidence_interval(0.5, cause=1) == (0, 0)


def test_the_causes_and_survival_add_up():
    data = outcome(entry=True)
    curve, km = rp.cumulative_incidence(**data), rp.kaplan_meier(**data | {"event": data["event"] > 0})
    assert_allclose(curve.survival(TIMES), km.survival(TIMES))
    assert_allclose(curve.time_lost(5, cause=1) + curve.time_lost(5, cause=2), 5 - km.restricted_mean(5))
    assert_allclose(curve.at_risk(TIMES), km.at_risk(TIMES))


def test_one_cause_is_kaplan_meier():
    data = outcome()
    data["event"] = data["event"] > 0
    curve, km = rp.cumulative_incidence(**data), rp.kaplan_meier(**data)
    assert_allclose(curve.incidence(TIMES), 1 - km.survival(TIMES))
    assert_allclose(curve.incidence_se(TIMES), km.survival_se(TIMES))
    assert_allclose(curve.time_lost_se(5), km.restricted_mean_se(5))


@pytest.mark.parametrize("clustered", [False, True])
def test_errors_are_the_jackknifes(clustered):
    data, rng = outcome(n=60, entry=True), np.random.default_rng(2)
    weights, cluster = rng.uniform(0.5, 2, 60), rng.integers(0, 20, 60) if clustered else None

    def find(weights):
        curve = rp.cumulative_incidence(**data, weights=weights)
        values = np.c_[curve.incidence(TIMES, cause=2), curve.time_lost(4.5, cause=2)]
        return np.r_[values, np.diff(values, axis=0)]

    curve, wanted = (
        rp.cumulative_incidence(**data, weights=weights, cluster=cluster),
        jackknife(find, weights, cluster),
    )
    assert_allclose(
        np.c_[curve.incidence_se(TIMES, cause=2), curve.time_lost_se(4.5, cause=2)], wanted[:2], 1e-6
    )
    differences = curve.incidence_difference(TIMES, cause=2), curve.time_lost_difference(4.5, cause=2)
    assert_allclose(np.hstack([own.se for own in differences]), wanted[2:], 1e-6)


def test_counts_are_repeated_rows():
    data, counts = outcome(entry=True), np.random.default_rng(3).integers(0, 4, 90)
    one = rp.cumulative_incidence(**data, weights=counts)
    two = rp.cumulative_incidence(**{name: values.repeat(counts) for name, values in data.items()})
    assert_allclose(one.incidence_interval(TIMES, cause=1), two.incidence_interval(TIMES, cause=1))
    assert_allclose(one.time_lost_interval(5, cause=1), two.time_lost_interval(5, cause=1))
    assert_allclose(one.gray_test(1).statistic, two.gray_test(1).statistic)


@pytest.mark.parametrize("entry", [False, True])
def test_the_robust_test_has_grays_scores_and_ignores_the_weights_unit(entry):
    data = outcome(n=600, entry=entry) | {"strata": np.arange(600) % 2}
    plain = rp.cumulative_incidence(**data).gray_test(2)
    robust = rp.cumulative_incidence(**data, weights=np.full(600, 1e-3)).gray_test(2)
    assert_allclose([1e3 * robust.observed, 1e3 * robust.expected], [plain.observed, plain.expected])
    assert_allclose(robust.statistic, plain.statistic, 0.15)
    copies = {name: np.tile(values, 3) for name, values in data.items()}
    tripled = rp.cumulative_incidence(**copies, cluster=np.tile(np.arange(600), 3)).gray_test(2)
    assert_allclose(tripled.statistic, robust.statistic)


def test_curves_end_with_follow_up():
    curve = rp.cumulative_incidence([1, 2, 3], [1, 2, 0])
    assert np.isnan([curve.incidence(4, cause=1)[0], curve.time_lost(4, cause=1)]).all()
    assert_allclose(curve.incidence(4, cause=1, extend=True), 1 / 3)


WORDS = np.array(["alive", "relapse", "death"])


@pytest.mark.parametrize(
    ("convert", "censored", "cause"),
    [
        (lambda codes: codes.astype(np.float32), 0, 1.0),
        (lambda codes: codes.astype(str), 0, 1),
        (lambda codes: pd.array(codes + 1, dtype="Int64"), 1, 2),
        (lambda codes: WORDS[codes], "alive", "relapse"),
        (lambda codes: pd.Categorical(WORDS[codes], ["unused", *WORDS]), "alive", "relapse"),
        (lambda codes: np.where((codes == 0) & (np.arange(len(codes)) < 40), 9, codes), [0, 9], 1),
    ],
)
def test_causes_in_any_form(convert, censored, cause):
    data = outcome()
    curve = rp.cumulative_incidence(**data | {"event": convert(data["event"])}, censored=censored)
    assert len(curve.causes) == 2
    assert_allclose(
        curve.incidence(TIMES, cause=cause), rp.cumulative_incidence(**data).incidence(TIMES, cause=1)
    )


def test_mistaken_labels_are_errors_that_list_those_present():
    time, event = [1, 2, 3], WORDS
    with pytest.raises(ValueError, match="censored is 0, but event holds 'alive', 'death' and 'relapse'"):
        rp.cumulative_incidence(time, event)
    curve = rp.cumulative_incidence(time, event, censored="alive")
    for cause in "Relapse", "alive", None:
        with pytest.raises(ValueError, match="the causes that occur are 'death' and 'relapse'"):
            curve.incidence(1, cause=cause)
    with pytest.raises(ValueError, match="two or more groups"):
        curve.gray_test("death")
    with pytest.raises(ValueError, match="Is it the time"):
        rp.cumulative_incidence([0, 1, 2], [0.5, 1.2, 3.0])
    with pytest.raises(ValueError, match="cumulative_incidence, cause_specific or fine_gray"):
        rp.kaplan_meier(time, [0, 1, 2])


def test_missing_causes():
    data = {"t": [1, 2, 3, np.nan], "e": ["a", None, "b", "c"]}
    with pytest.raises(ValueError, match=r"column 'e'\) has 1 missing value"):
        rp.cumulative_incidence("t", "e", data=data, censored=None)
    assert rp.cumulative_incidence("t", "e", data=data, censored=None, missing="drop").causes == ("a", "b")


def test_recurrent_events_are_refused():
    stop = np.random.default_rng(4).exponential(size=(40, 3)).cumsum(axis=1)
    start = np.c_[np.zeros(40), stop[:, :-1]]
    with pytest.raises(ValueError, match="recurrent"):
        rp.cumulative_incidence(
            stop.ravel(), np.tile([1, 1, 2], 40), entry=start.ravel(), cluster=np.arange(120) // 3
        )


def test_groups_summaries_and_pickles():
    data = outcome() | {"by": np.arange(90) % 3}
    curve = rp.cumulative_incidence(**data)
    assert_allclose(curve[1].incidence(TIMES, cause=2), curve.incidence(TIMES, cause=2)[1])
    assert "Gray's test" in curve.summary()
    table = curve.summary(times=TIMES).to_pandas()
    assert_allclose(table[table["cause"] == "2"]["incidence"], curve.incidence(TIMES, cause=2).ravel())
    pair = rp.cumulative_incidence(**{name: values[data["by"] > 0] for name, values in data.items()})
    assert_allclose(curve.pairwise_gray_test(1).p[2], pair.gray_test(1).p)
    for result in curve, curve.pairwise_gray_test(1), curve.incidence_difference(TIMES, cause=1):
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    assert "0 events" in rp.cumulative_incidence([1, 2], [0, 0], by=[0, 1]).summary()
