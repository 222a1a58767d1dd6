"""Curves and checks of Cox fits on data that break running sums, and on awkward input."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.special import logsumexp

import raphson as rp
from cox_by_definition import evaluate, simulate
from reference import assert_close

B = {"time": np.arange(1.0, 9), "event": np.array([1, 1, 0, 1, 1, 0, 1, 1], bool)}
B_X = np.array([1.0, 0, 1, 1, 0, 0, 1, 0])
ROW_KINDS = ("martingale", "deviance", "cox_snell", "score", "dfbeta")
KINDS = (*ROW_KINDS, "schoenfeld", "scaled_schoenfeld")


def shifted_by_period(seed, shift, **options):
    """One model twice: follow-up is cut in three, and the second copy adds `shift` to the middle offsets."""
    case = simulate(seed, 120, 3, weights=True, **options)
    cuts = np.quantile(case["time"], [0.3, 0.6])
    edges = np.concatenate([[0], cuts, [np.inf]])
    row, period = np.nonzero(case["time"][:, None] > edges[:-1])
    split = {key: value[row] for key, value in case.items()}
    split["event"] &= split["time"] <= edges[period + 1]
    split |= {"entry": edges[period], "time": np.minimum(split["time"], edges[period + 1])}
    return split, split | {"offset": shift * (period == 1)}


@pytest.mark.parametrize("shift", [-5000, -40, 25, 5000])
@pytest.mark.parametrize("options", [{}, {"times": 12, "strata": 2}])
def test_a_shift_that_the_baseline_absorbs_changes_no_check(shift, options):
    plain, shifted = (rp.cox(**case, robust=False) for case in shifted_by_period(1, shift, **options))
    for kind in KINDS:
        assert_close(shifted.residuals(kind), plain.residuals(kind), 1e-7, 1e-8)
    assert_close(shifted.test_ph().chi2, plain.test_ph().chi2, 1e-6)
    assert_close(shifted.concordance(), plain.concordance())


@pytest.mark.parametrize("size", [30, 2000])
@pytest.mark.parametrize("entry", [False, True])
def test_outliers_against_the_definition(size, entry):
    case = simulate(2, 80, 2, times=20, entry=entry, weights=True)
    case["offset"] = size * np.random.default_rng(0).normal(size=80) * (np.arange(80) % 4 == 0)
    fit = rp.cox(**case, ties="breslow", init=[0.4, -0.3], max_iter=0)
    time, event, weights, eta = (
        case["time"],
        case["event"],
        case["weights"],
        case["X"] @ fit.coef + case["offset"],
    )
    jumps = np.unique(time[event])
    at_risk = (time[:, None] >= jumps) & (case.get("entry", 0 * time)[:, None] < jumps)
    log_risks = np.where(at_risk, (eta + np.log(weights))[:, None], -np.inf)
    log_totals = logsumexp(log_risks, axis=0)
    log_steps = np.log((weights * event) @ (time[:, None] == jumps)) - log_totals

    assert_close(fit.baseline_hazard().log_cumulative_hazard, np.logaddexp.accumulate(log_steps), 1e-9, 1e-8)
    log_expected = eta + np.logaddexp.reduce(np.where(at_risk, log_steps, -np.inf), axis=1)
    assert_close(fit.residuals("cox_snell"), np.exp(log_expected), 1e-7, 1e-300)
    deviance = 2 * (np.exp(log_expected) - np.where(event, 1 + log_expected, 0))
    assert_close(fit.residuals("deviance") ** 2, deviance, 1e-7, 1e-12)
    means = np.exp(log_risks - log_totals).T @ case["X"]
    assert_close(
        fit.residuals("schoenfeld"), case["X"][event] - means[np.searchsorted(jumps, time[event])], 0, 1e-8
    )
    exact = evaluate(beta=fit.coef, **case, ties="breslow")
    assert_close(fit.residuals("score", weighted=True), exact.residuals, 0, 1e-8)


def test_location_and_units_change_no_curve_or_check():
    plain, moved = rp.cox(B_X, **B), rp.cox(B_X + 1.6e9, B["time"] * 1e-9, B["event"])
    assert_close(moved.survival([1.6e9, 1.6e9 + 1], [2e-9, 7e-9]), plain.survival([0, 1], [2, 7]))
    assert_close(moved.survival_interval(1.6e9, 4e-9), plain.survival_interval(0, 4))
    assert_close(moved.test_ph("identity").chi2, plain.test_ph("identity").chi2)
    for kind in KINDS:
        assert_close(moved.residuals(kind), plain.residuals(kind))


def test_prediction_far_from_the_data():
    fit = rp.cox(B_X, **B)
    far = np.array([-800.0, 800.0])
    assert_close(fit.cumulative_hazard(far, 4)[:, 0], fit.cumulative_hazard(0, 4)[0] * np.exp(far * fit.coef))
    assert fit.survival([-1e6, 1e6], [0.5, 4]).tolist() == [[1, 1], [1, 0]]
    assert not np.isnan(fit.survival_interval([-1e6, -800, 800, 1e6], [0.5, 4])).any()
    assert_close(fit.median([-1e6, 1e6]), [np.nan, 1])
    assert_close(fit.restricted_mean([-1e6, 1e6], 5), [5, 1])


@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_a_collinear_column_is_ignored():
    plain, doubled = rp.cox(B_X, **B), rp.cox(np.outer(B_X, [1, 2]), **B)
    assert_close(doubled.survival_interval([1, 2], [2, 5]), plain.survival_interval(1, [2, 5]))
    assert_close(doubled.test_ph().chi2, [plain.test_ph().global_chi2, np.nan])
    assert_close(doubled.residuals("dfbeta"), plain.residuals("dfbeta") * [1, 0])


def test_separation_has_curves_but_no_intervals():
    with pytest.warns(rp.ConvergenceWarning):
        fit = rp.cox(np.column_stack([B["time"] <= 4, B_X]), **B)
    assert_close(fit.survival([0, 0], 4), [[1]], 1e-6)
    assert np.isnan(fit.survival_interval([1, 0], 4)).all()
    assert np.isnan(fit.test_ph().chi2).tolist() == [True, False]
    assert np.isfinite(fit.residuals()).all()


def test_a_fit_without_estimates_says_so():
    with pytest.warns(rp.ConvergenceWarning):
        fit = rp.cox(B_X, B["time"], np.zeros(8))
    for call in fit.residuals, fit.test_ph, fit.concordance, lambda: fit.without_data().survival(0, 1):
        with pytest.raises(ValueError, match="no events"):
            call()


def test_no_covariates_gives_nelson_aalen():
    case = simulate(3, 60, 0, times=10, strata=2, entry=True)
    fit = rp.cox(**case | {"X": None}, ties="breslow")
    km = rp.kaplan_meier(case["time"], case["event"], by=case["strata"], entry=case["entry"])
    assert_close(fit.cumulative_hazard(None, [3, 7], strata=[0, 1]), km.cumulative_hazard([3, 7]))
    assert np.isfinite(fit.survival_interval(None, 3, strata=1)).all()
    assert fit.concordance().value == 0.5
    assert fit.residuals("score").shape == (60, 0)


def test_a_stratum_without_events_survives():
    fit = rp.cox(B_X, **B, strata=np.where(B["event"], "b", list("aaaaaccc")))
    for label in "ac":
        assert np.ravel(fit.survival_interval(1, 9, strata=label, extend=True)).tolist() == [1, 1]
        assert np.isnan(fit.median(1, strata=label))
        assert fit.restricted_mean(1, 9, strata=label, extend=True) == 9


def test_rows_of_zero_weight_are_absent_but_get_residuals():
    case = simulate(4, 90, 2, times=15, entry=True, strata=2, weights=True)
    present = np.arange(90) % 5 > 0
    fit = rp.cox(**case | {"weights": case["weights"] * present})
    without = rp.cox(**{key: value[present] for key, value in case.items()})
    for kind in ROW_KINDS:
        assert_close(fit.residuals(kind)[present], without.residuals(kind), 1e-8, 1e-12)
    assert_close(fit.residuals("schoenfeld")[present[case["event"]]], without.residuals("schoenfeld"))
    assert not fit.residuals("dfbeta")[~present].any()
    for transform in "km", "rank":
        assert_close(fit.test_ph(transform).chi2, without.test_ph(transform).chi2)
    assert_close(fit.concordance(), without.concordance())
    hazards = [
        np.diag(without.cumulative_hazard(case["X"], case[end], strata=case["strata"]))
        for end in ("time", "entry")
    ]
    assert_close(fit.residuals("cox_snell")[~present], (hazards[0] - hazards[1])[~present], 1e-8, 1e-12)


def test_dropped_rows_keep_their_place():
    fit = rp.cox(
        np.insert(B_X, 2, np.nan), np.insert(B["time"], 2, 1), np.insert(B["event"], 2, 1), missing="drop"
    )
    for kind in ROW_KINDS:
        assert_close(fit.residuals(kind), np.insert(rp.cox(B_X, **B).residuals(kind), 2, np.nan, axis=0))


def test_row_order_does_not_matter():
    case = simulate(5, 20_000, 3, times=3000, entry=True, strata=3, weights=True, offset=True)
    order = np.random.default_rng(0).permutation(20_000)
    fit, shuffled = rp.cox(**case), rp.cox(**{key: value[order] for key, value in case.items()})
    for kind in ROW_KINDS:
        assert_close(shuffled.residuals(kind), fit.residuals(kind)[order], 1e-7, 1e-9)
    assert_close(shuffled.test_ph().chi2, fit.test_ph().chi2, 1e-7)


def test_new_rows_are_matched_by_name():
    frame = pd.DataFrame(B | {"x": B_X, "arm": list("aabbabab"), "site": [0, 1] * 4, "shift": B_X[::-1]})
    fit = rp.cox("x + arm", "time", "event", strata="site", offset="shift", ridge=1, data=frame)
    assert_close(fit.survival(frame.iloc[:, ::-1], 4), fit.survival(frame, 4))
    assert fit.concordance(frame, "time", "event") == fit.concordance(time="time", event="event", data=frame)
    assert_close(fit.concordance(frame, "time", "event"), fit.concordance())
    assert fit.survival(frame[:0], [1, 2]).shape == (0, 2)
    assert np.shape(fit.survival_interval(frame, [])) == (2, 8, 0)
    assert fit.median(frame[:0]).shape == fit.restricted_mean(frame[:0], 1).shape == (0,)
    for new, words in [
        (frame.assign(arm="z"), "'z'"),
        (frame.assign(site=7), "strata has 7"),
        (frame.drop(columns="site"), "pass strata="),
        (frame.drop(columns="shift"), "pass offset="),
    ]:
        with pytest.raises(ValueError, match=words):
            fit.survival(new, 4)
    with pytest.raises(ValueError, match="pass strata="):
        fit.concordance(frame.drop(columns="site"), "time", "event")


def test_many_restricted_means_equal_single_ones():
    case = simulate(6, 600, 2)
    fit, X = rp.cox(**case), 3 * case["X"]
    assert_close(fit.restricted_mean(X, 2)[:40], [fit.restricted_mean(x, 2)[0] for x in X[:40]], 1e-11)


@pytest.mark.parametrize("options", [{}, {"entry": True, "strata": 3, "weights": True, "times": 9000}])
def test_a_large_fit_without_data_is_small_and_keeps_its_intervals(options):
    case = simulate(7, 30_000, 20, **options)
    fit = rp.cox(**case)
    stored = pickle.dumps(fit.without_data())
    assert len(stored) < len(pickle.dumps(fit)) / 4
    slim, times = pickle.loads(stored), np.sort(case["time"])[::7]
    rows = {"X": case["X"][:6], "strata": case["strata"][:6] if options else None}
    assert (slim.survival(times=times, **rows) == fit.survival(times=times, **rows)).all()
    # With late entry the first risk sets are small, and their means move much within a pool of events.
    wanted = fit.survival_interval(times=times, **rows)
    assert_close(slim.survival_interval(times=times, **rows), wanted, 0, 1e-4 if options else 1e-5)
    with pytest.raises(ValueError, match="without_data"):
        slim.residuals()


def test_prediction_needs_little_beside_its_result():
    case = simulate(8, 40_000, 30)
    fit = rp.cox(**case)
    fit.survival(case["X"][0], 1)
    tracemalloc.start()
    fit.survival_interval(case["X"], [0.5, 1, 2])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < case["X"].nbytes / 2


def test_what_is_undefined_is_refused():
    fit = rp.cox(B_X, np.ceil(B["time"] / 2) - 1, B["event"], ties="exact")
    for kind in "score", "dfbeta", "schoenfeld":
        with pytest.raises(ValueError, match="ties='exact'"):
            fit.residuals(kind)
    with pytest.raises(ValueError, match="kind must be one of"):
        fit.residuals("pearson")
    with pytest.raises(ValueError, match="positive event times"):
        fit.test_ph("log")
    assert np.isnan(rp.cox(B_X, np.ones(8), B["event"]).test_ph().global_p)


@pytest.mark.parametrize("model", [rp.cox, rp.aft])
def test_a_stratum_without_weight_has_no_curve(model):
    fit = model(B_X, **B, strata=list("aaaaaaab"), weights=[1] * 7 + [0])
    for copy in fit, fit.without_data():
        assert copy.survival([1], [4], strata="a") < 1
        with pytest.raises(ValueError, match="'b'"):
            copy.survival([1], [4], strata="b")


def test_new_rows_of_a_concordance_are_aligned_and_complete():
    frame = pd.DataFrame(B | {"x": B_X})
    fit = rp.cox("x", "time", "event", data=frame)
    with pytest.raises(ValueError, match="indexes of X and time differ"):
        fit.concordance(frame[::-1], frame.time, frame.event)
    with pytest.raises(ValueError, match=r"1 missing value \(row 2\)$"):
        fit.concordance(frame.assign(time=frame.time.mask(frame.index == 2)), "time", "event")


def test_a_weightless_outlier_with_late_entry_has_residuals():
    x, time, event = np.append(B_X, 1e5), np.append(B["time"], 9), np.append(B["event"], False)
    fit = rp.aft(x, time, event, entry=time / 10, weights=[1] * 8 + [0])
    absent = rp.aft(B_X, **B, entry=B["time"] / 10)
    assert_close(fit.residuals("cox_snell")[:8], absent.residuals("cox_snell"))
    assert fit.residuals("cox_snell")[8] == np.inf
