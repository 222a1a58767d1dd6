"""Data on which a plain Newton-Raphson fit overflows, cancels, or claims a maximum that does not exist."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp
from cox_by_definition import assert_is_maximum, evaluate, shift_late_risks, simulate

TIME = np.arange(1.0, 9.0)
EVENT = np.array([1, 1, 0, 1, 1, 0, 1, 1])
X = np.array([1.0, 0, 1, 1, 0, 0, 1, 0])
SLOPE = 0.7751564504


def failing_fit(*args, match=None, **options):
    with pytest.warns(rp.ConvergenceWarning, match=match):
        fit = rp.cox(*args, **options)
    assert not fit.success
    assert fit.message in fit.summary()
    return fit


def test_newton_overshoots():
    fit = rp.cox(np.isin(np.arange(50), [0, 2]), np.arange(1, 51), np.ones(50))
    assert fit.success
    assert_allclose(fit.coef, 4.3448101, atol=1e-7)


@pytest.mark.parametrize("init", [-1e6, -800, -40, 25, 50, 800, 1e6])
def test_distant_start(init):
    fit = rp.cox(X, TIME, EVENT, init=init)
    assert fit.success
    assert_allclose(fit.coef, SLOPE, atol=1e-10)


@pytest.mark.parametrize(
    "extra",
    [2 * X, 0.1 - X / 3, np.full(8, 0.1), np.zeros(8), 0.1 * X + 1.6e9, np.where(TIME % 2, 0.3, 0.1 + 0.2)],
)
@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_collinear_or_constant_column(extra):
    both, alone = np.column_stack([X, extra]), rp.cox(X, TIME, EVENT)
    fit = rp.cox(both, TIME, EVENT)
    assert fit.success
    assert fit.aliased == ("x1",)
    assert "'x1'" in fit.message
    assert_allclose(fit.coef, [SLOPE, np.nan], atol=1e-10)
    assert_allclose(fit.se, [alone.se[0], np.nan])
    assert_allclose(fit.predict(both), SLOPE * X, atol=1e-10)
    assert_allclose(
        [fit.lr_test, fit.wald_test, fit.score_test], [alone.lr_test, alone.wald_test, alone.score_test]
    )


@pytest.mark.parametrize("entry", [False, True])
@pytest.mark.parametrize("n", [60, 30_000])
@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_column_constant_within_strata(n, entry):
    case = simulate(1, n, 2, strata=5, entry=entry, weights=True)
    fit = rp.cox(**case | {"X": np.column_stack([np.sqrt(case["strata"] + 0.1), case["X"]])})
    assert fit.success
    assert fit.aliased == ("x0",)
    assert_allclose(fit.coef[1:], rp.cox(**case).coef, rtol=1e-9)


@pytest.mark.parametrize("gap", [1e-3, 1e-5])
def test_nearly_collinear_columns(gap):
    case = simulate(2, 500, 2)
    mix = np.array([[1, 1], [0, gap]])
    fit = rp.cox(**case | {"X": case["X"] @ mix})
    assert fit.success
    assert_allclose(mix @ fit.coef, rp.cox(**case).coef, rtol=1e-8)


@pytest.mark.parametrize("x", [TIME <= 4, TIME > 4, -TIME, 1e-9 * (TIME <= 4), 1e9 + (TIME <= 4)])
def test_separation(x):
    fit = failing_fit(x, TIME, EVENT, match="separation")
    assert (fit.outcome, fit.infinite, fit.se[0]) == (rp.Outcome.INFINITE_ESTIMATE, ("x0",), np.inf)


@pytest.mark.parametrize("n", [100, 20_000])
@pytest.mark.parametrize("weights", [False, True])
def test_separation_leaves_the_others_at_their_limits(n, weights):
    case = simulate(3, n, 2, weights=weights)
    spared = ~case["event"] & (np.arange(n) < 40)
    fit = failing_fit(**case | {"X": np.column_stack([case["X"], spared])}, match="'x2'")
    limit = rp.cox(**{name: values[~spared] for name, values in case.items()})
    assert fit.infinite == ("x2",)
    assert fit.coef[2] < 0
    assert_allclose(fit.coef[:2], limit.coef, rtol=1e-8)
    assert_allclose(fit.se, [*limit.se, np.inf], rtol=1e-8)


@pytest.mark.parametrize("n", [100, 20_000])
def test_reference_level_without_events(n):
    case = simulate(4, n, 1)
    level = np.where(~case["event"] & (np.arange(n) < 40), 0, 1 + np.arange(n) % 2)
    columns = np.column_stack([case["X"], level == 1, level == 2])
    fit = failing_fit(columns, case["time"], case["event"])
    limit = rp.cox(columns[level > 0, :2], case["time"][level > 0], case["event"][level > 0])
    assert fit.infinite == ("x1", "x2")
    assert_allclose([fit.coef[0], fit.coef[1] - fit.coef[2]], limit.coef, rtol=1e-7)
    assert_allclose(fit.se[0], limit.se[0], rtol=1e-7)


@pytest.mark.parametrize("init", [30, 60, 1000])
def test_a_start_far_along_a_separation_is_no_success(init):
    failing_fit(TIME <= 4, TIME, EVENT, init=init)
    failing_fit(TIME > 4, TIME, EVENT, init=-init)


def test_ridge_cures_separation():
    assert rp.cox(TIME <= 4, TIME, EVENT, ridge=0.1).success


@pytest.mark.parametrize(
    ("x", "time", "unit"),
    [
        (X + 1.6e9, TIME, 1),
        (X, TIME + 1.6e9, 1),
        (X, TIME + 1.7e12, 1),
        (X, TIME + 1.6e15, 1),
        (X, TIME * 1e-9, 1),
        (X, TIME - 1, 1),
        (X * 1e100, TIME, 1e100),
        (X * 1e-100, TIME, 1e-100),
    ],
)
def test_location_and_units(x, time, unit):
    fit = rp.cox(x, time, EVENT)
    assert fit.success
    assert_allclose(fit.coef * unit, SLOPE, atol=1e-10)
    assert_allclose(fit.se * unit, rp.cox(X, TIME, EVENT).se, rtol=1e-9)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_units_whose_variance_cannot_be_held(unit):
    with pytest.raises(ValueError, match="column 0"):
        rp.cox(X * unit, TIME, EVENT)


@pytest.mark.parametrize(("second", "slope"), [(0.1 + 0.2, 0.7180153006), (0.3 * (1 + 1e-11), SLOPE)])
def test_times_equal_but_for_rounding(second, slope):
    assert_allclose(rp.cox(X, [0.3, second, *TIME[2:]], EVENT).coef, slope, atol=1e-10)


@pytest.mark.parametrize("rounding", [0, 1e-15, -1e-15])
def test_a_row_is_not_at_risk_at_its_entry(rounding):
    entry = np.array([0, 0, 1, 2, 0, 4, 0, 5.0])
    assert_is_maximum(rp.cox(X, TIME, EVENT, entry=entry * (1 + rounding)), X, TIME, EVENT, entry=entry)


@pytest.mark.parametrize("size", [1e2, 1e4, 1e8, -1e2, -1e8])
@pytest.mark.parametrize("rank", [0, 30, -1])
@pytest.mark.parametrize("entry", [False, True])
def test_covariate_outlier(size, rank, entry):
    case = simulate(5, 120, 2, entry=entry, weights=True)
    row = np.argsort(case["time"])[rank]
    case["X"][row, 0], case["event"][row] = size, True
    assert_is_maximum(rp.cox(**case), **case)


def with_extreme_row(seed, what, size):
    case = simulate(seed, 24, 2) | {"weights": np.ones(24), "offset": np.ones(24)}
    case[what][np.argsort(case["time"])[seed]] *= size
    return case


@pytest.mark.filterwarnings("ignore::raphson.ConvergenceWarning")
@pytest.mark.parametrize("what", ["X", "weights", "offset"])
@pytest.mark.parametrize("size", [1e13, 1e17, 1e30])
def test_an_extreme_row_gives_the_maximum_or_is_blamed(what, size):
    for seed in range(24):
        case = with_extreme_row(seed, what, size)
        fit = rp.cox(**case)
        assert fit.infinite == ()
        if fit.success:
            exact = evaluate(**case, beta=fit.coef)
            assert_allclose(fit.cov @ exact.score / fit.se, 0, atol=1e-5)
            assert_allclose(fit.se, np.sqrt(np.diag(np.linalg.inv(exact.information))), rtol=1e-5)
        else:
            assert fit.outcome == rp.Outcome.EXTREME_VALUES


def test_a_maximum_that_rounding_hides_is_no_success():
    """The coefficient must offset 1e13, and its last digit then moves the information by a thousandth."""
    fit = failing_fit(X + TIME / 9, TIME, EVENT, offset=1e13 * (TIME == 7), match="extreme values")
    assert fit.outcome == rp.Outcome.EXTREME_VALUES
    assert np.isnan(fit.se).all()


def test_separation_is_still_named_beside_an_outlier():
    assert failing_fit(np.r_[1e12, 8 - TIME[1:]], TIME, EVENT).infinite == ("x0",)


def test_separation_of_a_coefficient_that_must_first_outweigh_an_outlier():
    """It passes a million, beside which the steps along its asymptote look like convergence."""
    random = np.random.default_rng(1)
    x, event = random.normal(size=(40, 2)), random.random(40) < 0.6
    x[:, 0] = (random.random(40) < 0.4) & ~event
    x[np.flatnonzero(x[:, 0])[0], 1] = 1e7
    assert "x0" in failing_fit(x, np.arange(40), event).infinite


@pytest.mark.parametrize("strength", [1, 10])
@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_a_wide_model_reaches_the_maximum_of_newtons_steps(strength):
    case = simulate(10, 3000, 100, times=300, entry=True, weights=True)
    case["offset"] = (strength - 1) * case["X"][:, 0]
    case["X"][:, 7] = case["X"][:, 3]
    fit, newton = rp.cox(**case), rp.cox(**case, method="marquardt")
    assert fit.success
    assert fit.aliased == newton.aliased == ("x7",)
    assert_allclose(fit.coef, newton.coef, rtol=1e-10, atol=1e-12)
    assert_allclose(fit.se, newton.se, rtol=1e-8)
    assert np.array_equal(fit.cov, rp.cox(**case, threads=3).cov, equal_nan=True)


def test_separation_in_a_wide_model():
    case = simulate(11, 2000, 100)
    case["X"][:, 5] = ~case["event"] & (np.arange(2000) < 100)
    assert failing_fit(**case).infinite == ("x5",)


@pytest.mark.parametrize("excess", [5, 10, 20, 40, 300, 2000])
@pytest.mark.parametrize("times", [None, 30])
def test_rows_of_huge_risk_leave_the_risk_set(excess, times):
    case = simulate(6, 150, 2, times=times, entry=True, weights=True)
    brief = np.flatnonzero(case["event"])[:5]
    case["entry"][brief] = case["time"][brief] * 0.99
    case["offset"] = excess * np.isin(np.arange(150), brief)
    assert_is_maximum(rp.cox(**case), **case)


def test_a_wide_range_of_risks_over_many_event_times():
    """A constant in each period changes nothing, but takes the evaluation from running sums to the trees."""
    case = simulate(8, 7000, 3, entry=True, strata=2, weights=True)
    plain = rp.cox(**case)
    shifted, subjects = shift_late_risks(case, 5000)
    one, three = (rp.cox(**shifted, cluster=subjects, threads=threads) for threads in (1, 3))
    assert np.array_equal(one.cov, three.cov)
    for name in "coef", "cov", "naive_cov", "loglik":
        np.testing.assert_allclose(getattr(one, name), getattr(plain, name), rtol=1e-8)


def test_strong_effects():
    rng = np.random.default_rng(7)
    x = rng.uniform(0, 2000, 400)
    case = {"X": x, "time": 2100 + np.log(rng.exponential(size=400)) - x, "event": np.ones(400)}
    assert_is_maximum(rp.cox(**case), **case)


def test_no_events():
    fit = failing_fit(X, TIME, 0 * EVENT, match="no events")
    assert fit.outcome == rp.Outcome.NO_EVENTS
    assert np.isnan(fit.coef).all()
    assert failing_fit(X, TIME, EVENT, weights=1 - EVENT, robust=True).outcome == rp.Outcome.NO_EVENTS


def test_more_columns_than_events():
    wide = np.random.default_rng(8).normal(size=(8, 30))
    assert failing_fit(wide, TIME, EVENT, match="too few events").outcome == rp.Outcome.TOO_FEW_EVENTS
    assert rp.cox(wide, TIME, EVENT, ridge=1).success


def test_too_many_columns_are_refused():
    with pytest.raises(ValueError, match="at most 10,000"):
        rp.cox(np.zeros((8, 10_001)), TIME, EVENT, ridge=1)


@pytest.mark.parametrize("entry", [False, True])
def test_zero_weight_is_absence(entry):
    case = simulate(9, 200, 2, times=20, entry=entry, strata=2, weights=True)
    absent = np.arange(200) % 4 == 0
    case["weights"][absent], case["X"][absent] = 0, 1e30
    fit, expected = rp.cox(**case), rp.cox(**{name: values[~absent] for name, values in case.items()})
    assert_allclose(fit.coef, expected.coef, rtol=1e-13)
    assert_allclose(fit.cov, expected.cov, rtol=1e-13)
    assert (fit.n, fit.n_events) == (expected.n, expected.n_events)


def test_any_byte_but_zero_is_true():
    x, event = (np.array(v, np.uint8) for v in ([1, 0, 1, 1, 0, 0, 1, 0], [1, 1, 0, 1, 1, 0, 1, 1]))
    fit = rp.cox((255 * x).view(bool), np.arange(1, 9), (2 * event).view(bool))
    np.testing.assert_allclose(fit.coef, 0.7751564504)
    np.testing.assert_allclose(fit.predict((7 * x).view(bool)), 0.7751564504 * x)


@pytest.mark.parametrize("apart", [1e4, 1e7, 1.6e9])
@pytest.mark.parametrize("kind", ["cox", "robust", "varying", "fine_gray"])
def test_a_columns_level_in_each_stratum_changes_nothing(kind, apart):
    random = np.random.default_rng(3)
    x, strata = random.integers(-64, 64, (300, 2)) / 32, random.integers(4, size=300)  # exact when shifted
    time, cause = random.exponential(np.exp(-x @ [0.5, -0.3])), random.integers(3, size=300)
    model = {
        "cox": lambda X: rp.cox(X, time, cause == 1, strata=strata),
        "robust": lambda X: rp.cox(X, time, cause == 1, strata=strata, robust=True),
        "varying": lambda X: rp.cox(X, time, cause == 1, strata=strata, varying={"x0": np.log}),
        "fine_gray": lambda X: rp.fine_gray(X, time, cause, cause=1, strata=strata),
    }[kind]
    near, far = model(x), model(x + np.outer(strata, [apart, 0]))
    assert far.success
    assert_allclose(far.coef, near.coef, rtol=1e-6)
    assert_allclose(far.se, near.se, rtol=1e-5)
