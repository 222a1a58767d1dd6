"""Effects that change with time, and curves along a subject's covariates."""

import math
import pickle
from functools import cache

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

import raphson as rp
import reference
from reference.areas.varying import GIVEN, PATH, TIMES, VARYING
from reference.simulation import simulate

NAMES = [name for name in reference.expected("varying") if name != "merge"]


def arguments(name):
    return {k: v for k, v in reference.cases("varying")[name].items() if k not in ("path", "times", "given")}


def new_rows(case):
    return {name: value for name, value in (("strata", 0), ("offset", 0.2)) if name in case}


@cache
def fitted(name):
    return rp.cox(**arguments(name), varying=VARYING)


def check_curve(fit, rows, wanted, times=TIMES, **options):
    reference.assert_close(fit.survival(rows, times, **options)[0], wanted["survival"], 1e-7)
    if not fit.robust:  # R leaves the clusters out of the baseline's errors
        lower, upper = fit.survival_interval(rows, times, **options)
        reference.assert_close([lower[0], upper[0]], [wanted["lower"], wanted["upper"]], 1e-7)


@pytest.mark.parametrize("name", NAMES)
def test_fits_agree_with_r(name):
    fit, wanted = fitted(name), reference.expected("varying")[name]
    assert fit.success
    assert fit.names[3:] == ("x0:log(t)", "x1:log(t)", "x1:f2(t)")
    reference.assert_close(fit.coef, wanted["coef"], 1e-7)
    reference.assert_cov_close(fit.cov, np.array(wanted["cov"]), 1e-7)
    reference.assert_close([fit.loglik_null, fit.loglik], wanted["loglik"], 1e-10)
    if not fit.robust:
        reference.assert_close(fit.score_test.statistic, wanted["score"])
    reference.assert_close(fit.residuals(), wanted["martingale"], atol=1e-7)
    reference.assert_close(fit.residuals("score")[:10], wanted["scores"], atol=1e-6)


@pytest.mark.parametrize("name", NAMES)
def test_curves_agree_with_r(name):
    case, wanted = arguments(name), reference.expected("varying")[name]
    path, options, constant = (
        rp.CovariatePath(PATH[:, 2:], PATH[:, 0], PATH[:, 1]),
        new_rows(case),
        rp.cox(**case),
    )
    check_curve(fitted(name), PATH[:1, 2:], wanted["curve"], **options)
    check_curve(fitted(name), path, wanted["varying_path"], **options)
    check_curve(constant, path, wanted["path"], **options)
    check_curve(constant, PATH[:1, 2:], wanted["given"], TIMES[TIMES > GIVEN], given=GIVEN, **options)
    reference.assert_close(
        constant.median(PATH[:1, 2:], given=GIVEN, **options), wanted["given"]["median"][0]
    )


def by_splitting(case, columns, functions, **options):
    """The same model, on a row for each subject and event time."""
    pieces = rp.split_follow_up(
        case["time"], case["event"], case["time"][case["event"]], entry=case.get("entry")
    )
    x, g = case["X"][pieces.row], np.column_stack([functions(pieces.time)])
    others = {name: case[name][pieces.row] for name in ("strata", "weights", "cluster") if name in case}
    X = np.column_stack([x, *(x[:, [j]] * g for j in columns)])
    return rp.cox(X, pieces.time, pieces.event, entry=pieces.entry, **others, **options)


FUNCTIONS = {
    "steep": lambda t: t,
    "spline": lambda t: np.maximum(np.log(t)[:, None] - [-9, 0.5, 1.5, 2.5], 0) ** [1, 3, 3, 3],
    "steps": lambda t: t[:, None] > [3, 6, 12],
    "rough": lambda t: np.sin(1e4 * t),
}


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("options", [{}, {"entry": True, "clusters": 90, "weights": "fractional"}])
def test_many_event_times_give_what_split_rows_do(name, options):
    case = simulate(name, n=600, **options)
    case["X"][0, 0] = 12
    fit = rp.cox(**case, varying=dict.fromkeys([0, 2], FUNCTIONS[name]))
    wanted = by_splitting(case, [0, 2], FUNCTIONS[name])
    assert fit.success
    assert_allclose(fit.coef / fit.se, wanted.coef / wanted.se, atol=1e-7)
    reference.assert_cov_close(fit.cov, wanted.cov, 1e-7)
    assert_allclose(fit.loglik, wanted.loglik, rtol=1e-12)


def test_far_from_the_maximum_nothing_overflows():
    case, init = simulate("far", n=200, entry=True), [40, -30, 2, 25]
    fit = rp.cox(**case, varying={0: np.log}, init=init, max_iter=0)
    assert_allclose(fit.loglik, by_splitting(case, [0], np.log, init=init, max_iter=0).loglik, rtol=1e-11)


def test_robust_curves_are_the_jackknife():
    case = simulate("jackknife", n=120, tied=True, clusters=30, entry=True, weights="fractional")
    path, cluster = rp.CovariatePath(PATH[:, 2:], PATH[:, 0], PATH[:, 1]), case.pop("cluster")
    weights = case.pop("weights")
    for options in {"varying": {0: np.log}}, {}:

        def values(factors, options=options):
            moved = rp.cox(**case, weights=weights * factors, ties="breslow", robust=False, **options)
            return [moved.cumulative_hazard(path, 10, given=1)[0, 0], moved.restricted_mean(path, 10)[0]]

        steps = 1e-5 * (cluster == np.unique(cluster)[:, None])
        hazard, mean = np.sqrt(sum((np.subtract(values(1 + s), values(1 - s)) / 2e-5) ** 2 for s in steps))
        fit = rp.cox(**case, weights=weights, cluster=cluster, ties="breslow", **options)
        assert_allclose(
            np.ptp(fit.cumulative_hazard_interval(path, 10, given=1)) / 2, 1.959964 * hazard, 1e-6
        )
        assert_allclose(fit.restricted_mean_se(path, 10), mean, rtol=1e-6)


@pytest.mark.parametrize("name", ["weights", "clusters"])
def test_a_constant_path_has_the_curve_of_its_row(name):
    case, x = arguments(name), PATH[:, 2:]
    fit, options = rp.cox(**case), new_rows(case)
    path = rp.CovariatePath(
        x[[2, 0, 2, 0, 1]], [4, 0, 0, 9, 0], [30, 9, 4, 30, 30], id=["c", "a", "c", "a", "b"]
    )
    assert path.ids == ("c", "a", "b")
    for method, at in (
        (fit.survival_interval, TIMES),
        (fit.quantile_interval, 0.3),
        (fit.restricted_mean_se, 12),
    ):
        assert_allclose(method(path, at, **options), method(x[[2, 0, 1]], at, **options), rtol=1e-8)
    assert np.isnan(fit.survival(path, 31, **options)).all()
    assert_allclose(fit.without_data().survival(path, TIMES, **options), fit.survival(path, TIMES, **options))


def test_a_path_may_cross_strata():
    case, x = arguments("strata and entry"), PATH[:1, 2:]
    fit, path = rp.cox(**case), rp.CovariatePath(x[[0, 0]], [0, 5], [5, 20])
    parts = [fit.cumulative_hazard(x, t, given=s, strata=k, offset=0) for k, s, t in [(0, 0, 5), (2, 5, 12)]]
    assert_allclose(fit.cumulative_hazard(path, 12, strata=[0, 2], offset=0), sum(parts))
    median = fit.median(path, strata=[0, 2], offset=0)[0]
    before, after = fit.survival(path, [median - 1e-9, median], strata=[0, 2], offset=0)[0]
    assert before > 0.5 >= after


@pytest.fixture(scope="module")
def frame():
    case = simulate("frame", n=300)
    return pd.DataFrame(
        {"x": case["X"][:, 0], "arm": list("abc") * 100, "t": case["time"], "e": case["event"]}
    )


def test_factors_and_formulas_of_time(frame):
    fit = rp.cox("x + C(arm)", "t", "e", data=frame, varying={"arm": "log", "x": "ns(t, df=2)"})
    assert fit.names[3:5] == ("C(arm)[T.b]:log(t)", "C(arm)[T.c]:log(t)")
    assert {term: test.df for term, test in fit.anova().items()} == {
        "x": 3,
        "C(arm)": 4,
        "x:time": 2,
        "C(arm):time": 2,
    }
    smaller = rp.cox("x + C(arm)", "t", "e", data=frame, varying={"x": "ns(t, df=2)"})
    assert_allclose(fit.compare(smaller).p, fit.anova()["C(arm):time"].p)
    assert rp.cox("x", "t", "e", data=frame).compare(fit).df == 6
    with pytest.raises(ValueError, match="not nested"):
        fit.compare(rp.cox("x", "t", "e", data=frame, varying={"x": np.log}))

    ratio, wanted = (
        fit.hazard_ratio("C(arm)[T.c]", 5),
        fit.contrast({fit.names[2]: 1, fit.names[4]: np.log(5)}),
    )
    assert_allclose([ratio.estimate, ratio.se], np.reshape([wanted.estimate, wanted.se], (2, 1)))
    rows = {"x": [0, 1], "arm": ["a", "a"]}
    assert_allclose(np.diff(fit.predict(rows, [2, 9]), axis=0)[0], fit.hazard_ratio("x", [2, 9]).estimate)
    baseline = fit.baseline_hazard()
    assert_allclose(baseline.cumulative_hazard, fit.cumulative_hazard(rows, baseline.times)[0])
    assert len(fit.plot_hazard_ratio("arm", ax=Figure().subplots()).collections) == 2
    assert_allclose(fit.residuals("schoenfeld").sum(axis=0), 0, atol=1e-8)
    assert_allclose(fit.bootstrap(60, seed=1).se, fit.se, rtol=0.5)

    for copy in pickle.loads(pickle.dumps(fit)), pickle.loads(pickle.dumps(fit.without_data())):
        assert repr(copy) == repr(fit)
        assert repr(pickle.loads(pickle.dumps(copy.hazard_ratio("x", 4.2)))) == repr(
            fit.hazard_ratio("x", 4.2)
        )
        assert_allclose(copy.survival(rows, TIMES), fit.survival(rows, TIMES))
        assert_allclose(copy.survival_interval(rows, TIMES), fit.survival_interval(rows, TIMES), atol=2e-3)


@pytest.mark.parametrize(("text", "function"), [("t > 9", lambda t: t > 9), ("t**2", np.square)])
def test_arithmetic_in_t_is_not_formula_syntax(frame, text, function):
    found, wanted = (rp.cox("x", "t", "e", data=frame, varying={"x": g}) for g in (text, function))
    assert_allclose(found.coef, wanted.coef)


def test_a_function_keeps_its_meaning_or_is_refused(frame):
    fit = rp.cox("x", "t", "e", data=frame, varying={"x": lambda t: t - t.mean()})
    with pytest.raises(ValueError, match="depends on all the times at once"):
        fit.hazard_ratio("x", 100)
    copy = pickle.loads(pickle.dumps(fit))
    assert_allclose(copy.hazard_ratio("x").ratio, fit.hazard_ratio("x").ratio)
    with pytest.raises(ValueError, match="stored without its function"):
        copy.hazard_ratio("x", 3.21)


def test_periods_without_information(frame):
    late = frame.assign(b=frame.arm == "b", e=frame.e & ~((frame.arm == "b") & (frame.t > 8)))
    with pytest.warns(rp.ConvergenceWarning):
        fit = rp.cox("x + b", "t", "e", data=late, varying={"b": {"late": lambda t: t > 8}})
    assert fit.infinite == ("b:late",)
    assert np.isfinite(fit.hazard_ratio("b", [1, 9]).se).tolist() == [True, False]
    with pytest.warns(rp.CollinearityWarning):
        fit = rp.cox("x + b", "t", "e", data=late[~late.b | (late.t < 8)], varying={"b": lambda t: t > 8})
    assert np.isnan(fit.hazard_ratio("b", [1, 9]).ratio).tolist() == [False, True]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"varying": {"arm": np.log}}, "needs its term in X"),
        ({"varying": np.log}, "must map columns"),
        ({"varying": {"x": math.log}}, "must take an array of times"),
        ({"varying": {"x": 3}}, "must give a function of time"),
        ({"varying": {"x": lambda t: 1}}, "return a number or a row of numbers for each"),
        ({"varying": {"x": lambda t: np.log(t - 3)}}, "must be finite at every event time"),
        ({"varying": {"x": np.log}, "ties": "exact"}, "cannot go with exact ties"),
        ({"varying": {"x": np.log}, "firth": True}, "cannot go with firth"),
    ],
)
def test_bad_arguments_are_named(frame, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rp.cox("x", "t", "e", data=frame, **options)


def test_what_needs_proportional_hazards_is_refused(frame):
    fit = rp.cox("x", "t", "e", data=frame, varying={"x": np.log})
    for method in fit.test_ph, fit.concordance, fit.plot_schoenfeld, lambda: fit.predict(frame):
        with pytest.raises((TypeError, ValueError), match="varying="):
            method()
    with pytest.raises(ValueError, match="varying="):
        rp.cox("x + x:log(t)", "t", "e", data=frame)
    with pytest.raises(TypeError, match="only a fit of cox"):
        rp.aft("x", "t", "e", data=frame).median(rp.CovariatePath([[1]], 0, [5]))
    with pytest.raises(ValueError, match="Pass the subjects as id="):
        rp.CovariatePath([[1], [2]], [0, 0], [5, 6])


def test_huge_rows_spoil_no_others(frame):
    fit = rp.cox("x", "t", "e", data=frame, varying={"x": np.log})
    found = fit.survival({"x": [2, 1e6, -1e6, 1e30]}, TIMES)
    assert_allclose(found[0], fit.survival({"x": 2}, TIMES)[0], rtol=1e-9)
    assert ((found >= 0) & (found <= 1)).all()


def test_an_outlier_costs_the_fit_no_digits():
    case = simulate("outlier", n=100)
    case["X"][np.flatnonzero(~case["event"])[0], 0] = -1e12
    options = {"init": [0.5, -0.5, 0, 0.01], "max_iter": 0}
    fit, wanted = rp.cox(**case, varying={0: np.log}, **options), by_splitting(case, [0], np.log, **options)
    assert_allclose(fit.loglik, wanted.loglik, rtol=1e-12)


def crossing(n):
    rng = np.random.default_rng(5)
    X = np.column_stack([rng.normal(size=n), rng.integers(0, 2, n), rng.normal(size=n)])
    time = rng.weibull(np.exp(0.3 * X[:, 0] - 0.4 * X[:, 1])) / np.exp(0.4 * X[:, 2])
    return {"X": X, "time": time, "event": rng.random(n) < 0.8, "strata": np.arange(n) % 2}


@pytest.mark.parametrize("tail", [[9999.0], [-9999.0], [30, -100, 400, 2000]])
def test_a_long_tail_is_summed_apart(tail):
    case = crossing(300)
    rows = np.argsort(case["time"])[[8, 3, 2, 1][: len(tail)]]
    case["X"][rows, 0], case["event"][rows] = tail, False
    fit, wanted = rp.cox(**case, varying={0: np.log}), by_splitting(case, [0], np.log)
    assert fit.success
    assert_allclose([fit.coef, fit.se], [wanted.coef, wanted.se], 1e-6)
    X = np.vstack([case["X"][:40], case["X"][rows], np.outer([25, -60], [1, 0, 0])])
    apart = np.vstack([fit.cumulative_hazard(row, [0.1, 1], strata=0) for row in X])
    assert_allclose(fit.cumulative_hazard(X, [0.1, 1], strata=0).clip(1e-99, 1e99), apart.clip(1e-99, 1e99))


@pytest.mark.parametrize("column", [0, 1])
def test_many_rows_have_the_restricted_means_of_their_curves(column):
    fit = rp.cox(**(case := crossing(500)), varying={column: [np.log, np.sqrt]})
    edges = np.unique(np.append(0, case["time"]).clip(0, 1.5))
    curves = fit.survival(case["X"], edges[:-1], strata=case["strata"])
    assert_allclose(
        fit.restricted_mean(case["X"], 1.5, strata=case["strata"]), curves @ np.diff(edges), 1e-10
    )


def test_interpolated_rows_have_the_exact_standardized_errors(monkeypatch):
    fit = rp.cox(**crossing(500), varying={1: np.log})
    found = fit.standardize({1: [0, 1]}, 1.5, quantity="restricted_mean")
    monkeypatch.setattr("raphson.survival.curves.crowds._TOLERANCE", -1)
    wanted = fit.standardize({1: [0, 1]}, 1.5, quantity="restricted_mean")
    assert_allclose([found.estimate, found.difference_se], [wanted.estimate, wanted.difference_se], 1e-10)
