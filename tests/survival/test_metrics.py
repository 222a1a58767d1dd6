"""Measures of predictions, against R and against their definitions."""

import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest

import raphson as rp
import reference
from raphson import metrics
from reference import assert_close

CASES, EXPECTED = reference.cases("metrics"), reference.expected("metrics")
TIED = CASES["tied-2"]
ROWS = TIED["time"], TIED["event"], TIED["risk"], TIED["times"]


def staying(time, event, weights, at, left=False):
    """Kaplan and Meier's chance of being uncensored, with censorings after the events of their time."""
    chance = np.ones(np.shape(at))
    for c in np.unique(time[event == 0]):
        censored = weights[(time == c) & (event == 0)].sum()
        chance *= np.where(
            at > c if left else at >= c, 1 - censored / (censored + weights[time > c].sum()), 1
        )
    return chance


def by_definition(time, event, risk, t, weights):
    """The AUC, the Brier score and Uno's concordance up to t."""
    inverse = 1 / staying(time, event, weights, time, left=True)
    ipcw = weights * np.where(time > t, 1 / staying(time, event, weights, t), (event > 0) * inverse)
    case, wins = (time <= t) & (event == 1), (np.sign(risk[:, None] - risk) + 1) / 2
    outlasts = (time[:, None] < time) | ((time[:, None] == time) & (event != 1))
    others = np.where(outlasts, inverse[:, None], (event > 1) * inverse) * weights
    return (
        np.average(wins, weights=np.outer(ipcw * case, ipcw * ~case)),
        ipcw @ (case - risk) ** 2 / weights.sum(),
        np.average(wins, weights=(ipcw * case)[:, None] * others),
    )


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("metric", ["AUC", "Brier"])
def test_scores_agree_with_risk_regression(name, metric):
    case, wanted = CASES[name], EXPECTED[name][metric]
    rows, measure = (case["time"], case["event"], case["risk"]), getattr(metrics, metric.lower())
    found = measure(*rows, case["times"], cause=1)
    pair = metrics.compare(measure, *rows, case["reference"], case["times"], cause=1)
    assert_close(found.value, wanted["value"])
    assert_close(pair.difference, wanted["difference"])
    if metric == "Brier":
        assert_close(found.null, wanted["null"])
    # With ties R's term for the censoring curve is an approximation: see the next test.
    tolerance = 1e-8 if name.startswith("untied") else 0.03
    assert_close(found.se, wanted["se"], tolerance)
    assert_close(pair.se, wanted["difference_se"], tolerance)
    normal = pair.df == np.inf
    assert normal[1:].all()
    assert_close(np.log(pair.p[normal]), np.log(wanted["p"][normal]), 1e-6 + 3 * tolerance)


def test_errors_are_the_jackknifes_under_heavy_ties_and_weights():
    # Many copies of 60 rows, so that one row more or less in a risk set does not matter.
    time, event, risk = np.ceil(TIED["time"][:60] / 4), TIED["event"][:60], TIED["risk"][:60, 2]
    weights = np.round(TIED["weights"][:60] * 1e7)
    at = np.array([by_definition(time, event, risk, 3, weights + step) for step in 1e3 * np.eye(60)])
    values = np.array(by_definition(time, event, risk, 3, weights))
    slopes = (at - values) / 1e3
    options = {"cause": 1, "weights": weights}
    found = metrics.auc(time, event, risk, 3, **options), metrics.brier(time, event, risk, 3, **options)
    assert_close([float(own) for own in found], values[:2])
    assert_close([own.se[0] for own in found], np.sqrt(weights @ slopes**2)[:2], 1e-4)


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("method", ["harrell", "uno"])
def test_concordance_agrees_with_r(name, method):
    case, wanted = CASES[name], EXPECTED[name][method]
    rows = case["time"], case["event"] > 0, case["risk"][:, 1]
    others = {key: case[key] for key in ("strata", "weights", "cluster")}
    assert_close(metrics.concordance(*rows, method)[:2], wanted["plain"])
    assert_close(metrics.concordance(*rows, method, 14)[:2], wanted["tau"])
    assert_close(metrics.concordance(*rows, method, 14, **others)[:2], wanted["all"])
    pair = metrics.compare("concordance", *rows, case["reference"][:, 1], method=method, tau=14)
    assert_close([pair.difference, pair.se * np.sqrt(299 / 300)], wanted["paired"])


def test_concordance_with_competing_causes():
    time, event, risk, weights = TIED["time"], TIED["event"], TIED["risk"][:, 1], TIED["weights"]
    found = metrics.concordance(time, event, risk, "uno", 14, cause=1, weights=weights)
    assert_close(found.value, by_definition(time, event, risk, 14, weights)[2])
    never = np.where(event == 2, 1e3, time), event == 1, risk
    for others in {}, {"strata": TIED["strata"], "cluster": TIED["cluster"], "weights": weights}:
        assert_close(
            metrics.concordance(time, event, risk, cause=1, **others), metrics.concordance(*never, **others)
        )


def test_a_fit_has_the_same_concordance():
    rows = TIED["time"], TIED["event"] > 0
    fit = rp.cox(TIED["reference"], *rows)
    wanted = metrics.concordance(*rows, fit.predict(TIED["reference"]), "uno", 14)
    assert type(fit.concordance()) is type(wanted)
    assert_close(fit.concordance(method="uno", tau=14), wanted)
    assert_close(fit.concordance(TIED["reference"], *rows, method="uno", tau=14), wanted)


def every_number(time, event, risk, times, **options):
    found = [
        measure(time, event, risk, times, cause=1, **options) for measure in (metrics.auc, metrics.brier)
    ]
    area = metrics.integrated_brier(time, event, risk, times, cause=1, **options)
    groups = metrics.calibration(time, event, risk[:, 1], times[1], cause=1, groups=4, **options)
    parts = [*((own.value, own.se) for own in found), (groups.observed, groups.se, *groups.confint().T)]
    overall = area.value, area.se, groups.ratio, groups.ratio_se, groups.slope, groups.slope_se
    return np.concatenate([*map(np.ravel, parts), overall])


def test_whole_weights_count_rows_and_others_are_sampling_weights():
    counts, weights = np.arange(300) % 4, TIED["weights"]
    repeated = [np.repeat(part, counts, axis=0) for part in ROWS[:3]]
    assert_close(every_number(*ROWS, weights=counts), every_number(*repeated, ROWS[3]))
    assert_close(every_number(*ROWS, weights=weights * 1e3), every_number(*ROWS, weights=weights))
    assert_close(every_number(*ROWS, weights=np.full(300, 7), robust=True), every_number(*ROWS))


def test_copies_within_a_cluster_add_nothing():
    thrice = [np.repeat(part, 3, axis=0) for part in ROWS[:3]]
    assert_close(every_number(*thrice, ROWS[3], cluster=np.arange(900) // 3), every_number(*ROWS), 0.02)
    few = metrics.auc(*ROWS, cause=1, cluster=np.arange(300) % 5)
    assert_close(few.df, [4] * 4)


def test_intervals_allow_for_few_cases():
    time, risk = np.arange(1.0, 301), TIED["reference"][:, 0]
    found = metrics.auc(time, np.ones(300), risk, [1, 5, 150, 297])
    assert_close(found.df, [np.nan, 4, np.inf, 2])
    half = np.diff(np.log(1 / found.confint()[1] - 1)) / -2
    assert_close(half, 2.7764451 * found.se[1] / found.value[1] / (1 - found.value[1]), 1e-7)
    assert np.isnan(metrics.concordance(time, np.ones(300), risk, tau=1).confint()).all()


def test_the_order_of_rows_and_times_and_their_rounding_change_nothing():
    time, event, risk, times = ROWS
    order = np.random.default_rng(0).permutation(300)
    blurred = (time * (1 + 4e-16 * (order % 3 - 1)))[order]
    assert_close(every_number(blurred, event[order], risk[order], times), every_number(*ROWS))
    for measure in metrics.auc, metrics.brier:
        backwards = measure(time, event, risk[:, ::-1], times[::-1], cause=1)
        assert_close(backwards.se[::-1], measure(*ROWS, cause=1).se)
    area = metrics.integrated_brier(time, event, risk[:, [2, 0, 3, 1]], times[[2, 0, 3, 1]], cause=1)
    scores = metrics.brier(*ROWS, cause=1).value
    assert_close(area.value, np.diff(times) @ (scores[1:] + scores[:-1]) / 2 / np.ptp(times))


def test_censoring_within_groups():
    groups = TIED["strata"]
    parts = [metrics.brier(*(part[groups == k] for part in ROWS[:3]), ROWS[3], cause=1).value for k in (0, 1)]
    found = metrics.brier(*ROWS, cause=1, censoring_by=groups)
    assert_close(found.value, np.average(parts, axis=0, weights=np.bincount(groups)))


def test_the_ends_of_follow_up():
    time, event, risk = [1, 2, 3, 5, 5, 5], [1, 1, 1, 1, 0, 0], np.array([0.9, 0.8, 0.1, 0.6, 0.2, 0.7])
    found = metrics.auc(time, event, risk, [0.5, 5, 6])
    assert_close(found.value, [np.nan, 5 / 8, np.nan])
    assert "beyond follow-up" in repr(found)
    wanted = np.mean(risk**2), np.mean((event - risk) ** 2), np.nan
    assert_close(metrics.brier(time, event, risk, [0.5, 5, 6]).value, wanted)
    assert_close(metrics.brier(time, np.ones(6), risk, 6).value, np.mean((1 - risk) ** 2))
    assert metrics.compare("auc", time, event, risk, 2 * risk, 3).p == 1
    assert np.isnan(metrics.concordance(time, np.zeros(6), risk, "uno")[:2]).all()
    perfect = metrics.auc(time, event, -np.array(time), 3)
    assert_close(perfect.value, 1)


def test_calibration_groups_have_kaplan_and_meiers_risks():
    time, event, risk = TIED["time"], TIED["event"] > 0, TIED["risk"][:, 1].round(1)
    found = metrics.calibration(time, event, risk, 5, groups=20)
    assert_close(found.predicted, np.unique(risk))
    observed = [
        1 - rp.kaplan_meier(time[risk == p], event[risk == p]).survival(5).item() for p in np.unique(risk)
    ]
    assert_close(found.observed, observed, atol=1e-14)
    assert_close(found.ratio, (1 - rp.kaplan_meier(time, event).survival(5).item()) / risk.mean())
    assert (np.diff(found.confint()) > 0).all()
    assert np.ptp(metrics.calibration(time, event, TIED["reference"][:, 1], 5).n) == 0


def test_the_calibration_slope_without_censoring_is_a_binomial_regressions():
    time, risk = TIED["time"], TIED["reference"][:, 1]
    fit = rp.glm(np.log(-np.log1p(-risk)), time <= 5, link="cloglog", robust=True)
    found = metrics.calibration(time, np.ones(300), risk, 5)
    assert_close(found.slope, fit.coef[1])
    assert_close(found.slope_se, fit.se[1], 0.1)  # its bread is the observed information
    assert np.isnan(metrics.calibration(time, np.ones(300), np.full(300, 0.3), 5).slope)


def test_the_calibration_plot():
    found = metrics.calibration(TIED["time"], TIED["event"], TIED["risk"][:, 1], 5, cause=1)
    ax = found.plot(None, label="$new$", ax=found.plot(label="_old"))
    assert len(ax.lines) == 3
    assert_close(ax.lines[1].get_xydata(), np.column_stack([found.predicted, found.observed]))
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [" _old", r"\$new\$"]
    plt.close(ax.figure)


def test_forms_of_the_input():
    time, event, risk, times = ROWS
    wanted = metrics.auc(time, event, risk[:, 0], times, cause=1).se
    table = {"t": time, "e": np.array(["alive", "ill", "dead"])[event], "r": risk[:, 0]}
    for data in table, pd.DataFrame(table), pl.DataFrame(table):
        for own in "r", data["r"], list(risk[:, 0]), risk[:, :1], pd.DataFrame(risk[:, [0] * 4]):
            assert_close(
                metrics.auc("t", "e", own, times, data=data, cause="ill", censored="alive").se, wanted
            )
    days = [pd.to_timedelta(part, "D") for part in (time, times)]
    assert_close(metrics.auc(days[0], event, risk[:, 0], days[1], cause=1).se, wanted)


def test_missing_values_are_refused_or_dropped():
    time, event, risk, times = (part.copy() for part in ROWS)
    risk[1, 2] = np.nan
    with pytest.raises(ValueError, match=r"risk has 1 missing value \(row 1\).*extend=True"):
        metrics.auc(time, event, risk, times, cause=1)
    time[0] = np.nan
    wanted = every_number(time[2:], event[2:], risk[2:], times)
    risk[1] = np.nan
    assert_close(every_number(time, event, risk, times, missing="drop"), wanted)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"cause": None}, "For competing risks, pass cause="),
        ({"cause": 3}, "no cause 3"),
        ({"risk": TIED["risk"][:, :2]}, "2 columns, but must have one, or one for each of the 4 times"),
        ({"risk": TIED["risk"].T}, "lengths differ"),
        ({"risk": TIED["risk"] - 0.5}, r"outside \[0, 1\]"),
        ({"risk": pd.Series(TIED["risk"][:, 0])[::-1], "time": pd.Series(TIED["time"])}, "indexes"),
        ({"times": [1, np.inf]}, "finite"),
        ({"weights": np.zeros(300), "event": None, "cause": None}, "no rows to score"),
        ({"cluster": np.zeros(300)}, "only one level"),
    ],
)
def test_bad_input(change, words):
    with pytest.raises(ValueError, match=words):
        metrics.brier(
            **dict(zip(("time", "event", "risk", "times"), ROWS, strict=True)) | {"cause": 1} | change
        )


def test_censoring_weights_refuse_late_entry():
    with pytest.raises(ValueError, match="landmark"):
        metrics.concordance(TIED["time"], TIED["event"] > 0, TIED["time"], "uno", entry=0.5)


def test_results_print_convert_and_pickle():
    time, event, risk, times = ROWS
    for found in (
        *(measure(*ROWS, cause=1) for measure in (metrics.auc, metrics.brier, metrics.integrated_brier)),
        metrics.concordance(time, event, risk[:, 0], cause=1),
        metrics.calibration(time, event, risk[:, 1], 5, cause=1),
        metrics.compare("auc", time, event, risk, TIED["reference"], times, cause=1),
        metrics.compare("integrated_brier", time, event, risk, TIED["reference"], times, cause=1),
    ):
        loaded = pickle.loads(pickle.dumps(found))
        assert repr(loaded) == repr(found)
        assert "<table" in loaded._repr_html_()
        assert_close(loaded.to_pandas()[["lower 95%", "upper 95%"]], np.atleast_2d(found.confint()))
