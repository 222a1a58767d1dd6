"""Additive hazards fits on awkward data, and what must not change them."""

import pickle

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import raphson as rp
from reference.simulation import simulate

BOTH = pytest.mark.parametrize("model", [rp.aalen, rp.lin_ying])


def take(case, rows):
    return {name: values[rows] for name, values in case.items()}


def assert_same(fit, wanted, rtol=1e-8):
    assert fit.success
    kept = ~np.isnan(fit.coef)
    np.testing.assert_allclose(
        [fit.coef[kept][-3:], fit.se[kept][-3:]], [wanted.coef[-3:], wanted.se[-3:]], rtol=rtol
    )


@pytest.mark.parametrize("apart", ["strata", "entry"])
def test_a_row_that_is_alone_at_risk_changes_nothing(apart):
    case = simulate("hard", n=200)
    wanted, alone = rp.lin_ying(**take(case, slice(1, None))), np.arange(200) == 0
    case["X"][0], case["time"][0] = 1e12, 1e4
    assert_same(rp.lin_ying(**case, **{apart: alone * 9e3}), wanted)


def test_an_outlier_in_two_columns_is_no_success():
    case = simulate("hard", n=200)
    case["X"][0] = 1e12
    with pytest.warns(rp.ConvergenceWarning, match="extreme values"):
        assert rp.lin_ying(**case).outcome is rp.Outcome.SINGULAR


@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_a_function_of_time_alone_is_left_out():
    case = simulate("hard", n=200)
    pieces = rp.split_follow_up(case["time"], case["event"], np.quantile(case["time"], [0.3, 0.6]))
    X = np.column_stack([case["X"][pieces.row], 0.1 * pieces.episode + case["X"][pieces.row, 0]])
    fit = rp.lin_ying(X, pieces.time, pieces.event, entry=pieces.entry)
    assert fit.aliased == fit.names[-1:]
    assert_same(fit, rp.lin_ying(**case))


@BOTH
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_variances_out_of_range_are_no_success(model, unit):
    case = simulate("hard", n=200)
    with pytest.warns(rp.ConvergenceWarning, match="Change the units"):
        assert model(**case | {"time": unit * case["time"]}).outcome is rp.Outcome.NON_FINITE


def test_lin_ying_needs_time_at_risk():
    with pytest.warns(rp.ConvergenceWarning, match="too few rows at risk"):
        assert not rp.lin_ying(**simulate("hard", n=200) | {"time": np.zeros(200)}).aliased


@BOTH
def test_order_weights_and_splitting_change_nothing(model):
    case = simulate("hard", n=5000, weights="integer", tied=True)
    case["weights"][::7] = 0
    case["X"][::7] = 1e12
    fit = model(**case)
    repeated = take(case, np.repeat(np.arange(5000), case["weights"].astype(int))[::-1])
    del repeated["weights"]
    assert_same(model(**repeated), fit)
    halves = take(case, np.tile(np.arange(5000), 2))
    halves["entry"] = np.append(np.zeros(5000), case["time"] / 3)
    halves["time"][:5000] /= 3
    halves["event"][:5000] = False
    assert_same(model(**halves), fit)


@BOTH
def test_location_and_units(model):
    case = simulate("hard", tied=True, entry=True)
    case["X"] = np.round(case["X"] * 64) / 64
    fit = model(**case)
    moved = model(case["X"] + 1.6e9, case["time"] + 1.6e9, case["event"], entry=case["entry"] + 1.6e9)
    assert_same(moved, fit)
    np.testing.assert_allclose(
        moved.survival_interval(case["X"] + 1.6e9, 1.6e9 + 5), fit.survival_interval(case["X"], 5), rtol=1e-8
    )
    assert_same(model(**case | {"time": case["time"] * np.resize([1, 1 + 2e-16], 150)}), fit)
    scaled = model(
        case["X"] * [1e-30, 1, 1e30], case["time"] * 1e-9, case["event"], entry=case["entry"] * 1e-9
    )
    np.testing.assert_allclose(scaled.z, fit.z, rtol=1e-8)


@BOTH
@pytest.mark.parametrize("entry", [False, True])
@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_aliased_columns(model, entry):
    case = simulate("hard", entry=entry)
    X = np.column_stack([case["X"], 0.1 * case["X"][:, 0] - case["X"][:, 2], np.full(150, 0.1)])
    fit, wanted = model(**case | {"X": X}), model(**case)
    assert fit.aliased == ("x3", "x4")
    assert "x4" in fit.message
    assert_same(fit, wanted)
    np.testing.assert_allclose(fit.survival_interval(X, 5), wanted.survival_interval(case["X"], 5), rtol=1e-7)


def test_aalen_is_not_spoilt_by_a_row_that_leaves():
    case = simulate("hard", entry=True)
    case["time"][0], case["entry"][0], case["event"][0] = 20, 10, False
    early = rp.aalen(**take(case, slice(1, None)))
    case["X"][0, 0] = 1e9
    np.testing.assert_allclose(rp.aalen(**case).cumulative[:30], early.cumulative[:30], rtol=1e-9)


@BOTH
def test_nothing_to_fit(model):
    case = simulate("hard")
    for change, outcome in (
        ({"event": np.zeros(150)}, rp.Outcome.NO_EVENTS),
        ({"weights": 0}, rp.Outcome.NO_DATA),
        ({"event": np.arange(150) < 2}, rp.Outcome.TOO_FEW_EVENTS),
    ):
        with pytest.warns(rp.ConvergenceWarning):
            fit = model(**case | change)
        assert fit.outcome is outcome
        assert "events" in pickle.loads(pickle.dumps(fit.without_data())).summary()
        with pytest.raises(ValueError, match="needs estimates"):
            fit.survival(case["X"], 1)
    with pytest.raises(ValueError, match=r"negative.*row 0"):
        model(**case | {"time": np.arange(150) - 1})
    assert model(**case | {"time": np.arange(150)}).success


@BOTH
def test_threads_change_no_bit(model):
    case = simulate("threads", n=20_000, entry=True, weights="fractional")
    one, many = (model(**case, threads=threads) for threads in (1, 3))
    np.testing.assert_array_equal([one.coef, *one.cov], [many.coef, *many.cov])


@pytest.mark.parametrize("strata", [3, 100, 1000])
def test_small_copies_keep_their_intervals(strata):
    case = simulate("copies", n=20_000, strata=strata, entry=True)
    fit, new = rp.lin_ying(**case), (case["X"][:3], np.geomspace(0.1, 60, 40))
    small = fit.without_data()
    np.testing.assert_array_equal(
        small.survival(*new, strata=[0, 1, 2]), fit.survival(*new, strata=[0, 1, 2])
    )
    np.testing.assert_allclose(
        small.survival_interval(*new, strata=[0, 1, 2]),
        fit.survival_interval(*new, strata=[0, 1, 2]),
        atol=1e-3 if strata <= 100 else 1e-2,  # a stratum of 20 rows has two or three pools of events
    )


@BOTH
def test_frames_pickles_and_plots(model):
    case = simulate("hard")
    frame = pd.DataFrame({"a": case["X"][:, 0], "b": np.resize(["u", "v", "w"], 150), "t": case["time"]})
    frame["d"] = case["event"]
    frame.loc[3, "a"] = np.nan
    fit = model("a + b", "t", "d", data=frame, missing="drop")
    assert np.isnan(fit.residuals()[3])
    assert fit.anova()["b"].df == 2
    assert 0.5 < fit.concordance().value < 1
    assert fit.survival(frame[4:], frame.t, extend=True).max() <= 1
    for copy in pickle.loads(pickle.dumps(fit)), pickle.loads(pickle.dumps(fit.without_data())):
        assert repr(copy) == repr(fit)
        np.testing.assert_allclose(
            copy.survival_interval(frame[:2], [1, 5]),
            fit.survival_interval(frame[:2], [1, 5]),
            0,
            0.03 * (copy._rows is None),
        )
    assert len(fit.plot_survival(frame[:2], ax=Figure().subplots()).lines) == 2
    assert len(fit.plot_forest(ax=Figure().subplots()).get_yticks()) == 5  # with a heading and a reference
    if model is rp.aalen:
        line = fit.plot_cumulative("a", simultaneous=True, until=10, ax=Figure().subplots()).lines[-1]
        np.testing.assert_array_equal(line.get_ydata(), fit.cumulative[fit.times <= 10, 1])


@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_aalen_keeps_its_functions_when_no_time_has_passed():
    fit = rp.aalen([[0, 1], [0, 1], [1, 1], [1, 1]], [0, 1, 0, 0], [1, 0, 1, 1])
    np.testing.assert_allclose(fit.cumulative, [[0.5, 0.5, np.nan]])


def test_aalen_plots_the_intercept_if_there_is_nothing_else():
    ax = rp.aalen(None, [1, 2, 3], [1, 1, 0]).plot_cumulative(ax=Figure().subplots())
    np.testing.assert_allclose(ax.lines[-1].get_ydata(), [1 / 3, 5 / 6])
