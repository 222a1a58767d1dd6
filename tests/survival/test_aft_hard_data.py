"""Data that have no maximum, or that make it hard to find."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp
from reference import datasets
from reference.simulation import simulate

CLASSIC = ("exponential", "weibull", "loglogistic", "lognormal")
TIME = np.arange(1.0, 9)
EVENT = np.array([1, 1, 0, 1, 1, 0, 1, 1])
X = np.array([1.0, 0, 1, 1, 0, 0, 1, 0])
COEF = np.array([1.8805224936, -0.2706213719])


def failed(*arguments, **options):
    with pytest.warns(rp.ConvergenceWarning) as caught:
        fit = rp.aft(*arguments, **options)
    assert not fit.success
    assert [str(warning.message) for warning in caught] == [fit.message]
    assert fit.message in fit.summary()
    return fit


@pytest.mark.parametrize("column", [2 * X, np.full(8, 0.1), 1 - X])
@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_collinear_column(column):
    fit, plain = rp.aft(np.column_stack([X, column]), TIME, EVENT), rp.aft(X, TIME, EVENT)
    assert fit.success
    assert fit.aliased == ("x1",)
    assert_allclose(fit.coef, [*COEF, np.nan])
    assert_allclose(fit.se, [*plain.se, np.nan])
    assert_allclose(fit.survival_interval([[1, 7]], 3), plain.survival_interval([1], 3))
    assert (fit.aic, fit.lr_test.df) == (pytest.approx(plain.aic), 1)


@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_columns_that_a_sample_of_rows_misses():
    case = simulate("rare", n=40_000)
    rare, outlier = np.zeros(40_000), np.zeros(40_000)
    rare[np.flatnonzero(case["event"])[100:104]] = 1
    outlier[:] = case["X"][:, 0]
    outlier[np.flatnonzero(case["event"])[200]] = 1e4
    for columns, aliased in ([rare, 2 * rare], ("x3",)), ([outlier], ()):
        case_with = case | {"X": np.column_stack([case["X"][:, 1:], *columns])}
        fit = rp.aft(**case_with)
        assert (fit.success, fit.aliased) == (True, aliased)
        assert_allclose(fit.params, rp.aft(**case_with, init=np.eye(len(fit.params))[0]).params)


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("censored_first", [False, True])
@pytest.mark.parametrize("dist", CLASSIC)
def test_separation(dist, censored_first, robust):
    more = 30 * censored_first  # moves the column's centre to the censored group
    time, event, x = np.r_[TIME, [2] * more], np.r_[EVENT, [0] * more], np.r_[X, [1] * more]
    fit = failed(np.column_stack([1 - event, x]), time, event, dist=dist, robust=robust)
    limit = rp.aft(X[EVENT == 1], TIME[EVENT == 1], dist=dist, robust=robust)
    assert fit.outcome is rp.Outcome.INFINITE_ESTIMATE
    assert fit.infinite == ("x0",)
    assert fit.se[1] == np.inf
    assert_allclose(np.delete(fit.params, 1), limit.params, rtol=1e-8)
    assert_allclose(fit.se[[0, 2]], limit.se, rtol=1e-7)


def test_separation_in_the_reference_group_takes_the_intercept_too():
    assert failed(EVENT, TIME, EVENT).infinite == ("Intercept", "x0")


def test_ridge_cures_separation():
    assert rp.aft(1 - EVENT, TIME, EVENT, ridge=0.1).success


def test_separation_with_a_shape():
    case = simulate("separated", n=500)
    x = ~case["event"] & (np.arange(500) < 50)
    fit = failed(x, case["time"], case["event"], dist="gengamma")
    limit = rp.aft(None, case["time"][~x], case["event"][~x], dist="gengamma")
    assert fit.infinite == ("x0",)
    assert_allclose(np.delete(fit.params, 1), limit.params, rtol=1e-7)


def test_location_and_units():
    plain = rp.aft(X, TIME, EVENT)
    assert_allclose(plain.coef, COEF, rtol=1e-9)
    shifted = rp.aft(X + 1.6e9, TIME, EVENT)
    assert_allclose([shifted.coef[1], shifted.se[1]], [COEF[1], plain.se[1]])
    assert_allclose(shifted.survival_interval([1.6e9 + 1], 3), plain.survival_interval([1], 3))
    for factor in 1e-9, 1e200:
        assert_allclose(rp.aft(X, TIME * factor, EVENT).coef, np.add(COEF, [np.log(factor), 0]))
    assert_allclose(rp.aft(X * 1e12, TIME, EVENT).coef, COEF * [1, 1e-12])


@pytest.mark.parametrize("power", [1e-6, 100])
def test_tiny_or_huge_scale(power):
    assert_allclose(rp.aft(X, TIME**power, EVENT).coef, COEF * power)


@pytest.mark.parametrize("dist", CLASSIC)
@pytest.mark.parametrize("what", ["X", "time", "offset"])
@pytest.mark.parametrize("size", [-1, 1])
def test_outlier(what, size, dist):
    case = simulate("outlier", n=2000, offset=True)
    row = np.flatnonzero(case["event"])[0]
    case[what][row] = {"X": size * 1e7, "time": 1e40**size, "offset": size * 90}[what]
    assert rp.aft(**case, dist=dist).success


@pytest.mark.parametrize("dist", ["weibull", "lognormal"])
def test_a_weight_that_swamps_the_rest_is_blamed(dist):
    with pytest.warns(rp.ConvergenceWarning, match="extreme values"):
        fit = rp.aft(X, TIME, EVENT, dist=dist, weights=np.r_[1e100, np.ones(len(TIME) - 1)])
    assert fit.outcome == rp.Outcome.EXTREME_VALUES


@pytest.mark.parametrize("dist", ["exponential", "weibull", "lognormal"])
@pytest.mark.parametrize("init", [-1000, -30, 30, 1000])
def test_a_distant_start_is_not_blamed_on_the_data(dist, init):
    assert_allclose(
        rp.aft(X, TIME, EVENT, dist=dist, init=init).params, rp.aft(X, TIME, EVENT, dist=dist).params
    )


def test_an_indefinite_start_drops_no_column():
    time = np.linspace(1, 30, 60)
    late = np.arange(60) % 2 == 1
    case = {"X": late, "time": np.where(late, time + 300, time), "entry": 300.0 * late, "event": time < 25}
    with pytest.warns(rp.ConvergenceWarning):
        assert rp.aft(**case, dist="loglogistic", max_iter=1).aliased == ()


def test_times_without_a_logarithm():
    with pytest.raises(ValueError, match=r"time must be positive.*row 0"):
        rp.aft(X, TIME - 1, EVENT)
    with pytest.raises(ValueError, match=r"time must be positive.*row 0"):
        rp.aft(X, TIME - 1, upper=TIME - 1)
    with pytest.raises(ValueError, match=r"entry must be before time.*row 0"):
        rp.aft(X, TIME, EVENT, entry=np.ones(8))


def test_rows_that_say_nothing():
    upper = np.where(EVENT, TIME, np.inf)
    assert_allclose(rp.aft(np.r_[X, 9], np.r_[TIME, 0], upper=np.r_[upper, np.inf]).coef, COEF)
    weights, strata = np.r_[0, [1] * 8], ["a"] + ["b"] * 8
    fit = rp.aft(np.r_[1e30, X], np.r_[0, TIME], np.r_[1, EVENT], weights=weights, strata=strata)
    assert_allclose(fit.coef, COEF)
    assert (fit.n, fit.strata) == (8, ("b",))


def test_event_with_upper():
    assert_allclose(rp.aft(X, TIME, EVENT, upper=TIME).coef, COEF)
    with pytest.raises(ValueError, match="event is 0, yet upper"):
        rp.aft(X, TIME, EVENT, upper=TIME + 1)


@pytest.mark.parametrize("dist", [*CLASSIC[1:], "gengamma"])
def test_nothing_to_fit(dist):
    assert failed(X, TIME, 0 * EVENT, dist=dist).outcome is rp.Outcome.NO_EVENTS
    assert failed(X, TIME, EVENT, weights=np.zeros(8), dist=dist).outcome is rp.Outcome.NO_DATA
    for arguments in (
        (X, np.full(8, 3.0), EVENT),
        (None, np.full(8, 3.0)),
        (None, [2.0]),
        (X, np.exp(0.3 + 0.7 * X)),
        (np.random.default_rng(0).normal(size=(8, 7)), TIME, EVENT),
    ):
        assert failed(*arguments, dist=dist).outcome is rp.Outcome.TOO_FEW_EVENTS


@pytest.mark.parametrize("dist", CLASSIC[1:])
def test_intervals_that_bound_nothing(dist):
    failed(None, 0 * TIME, upper=TIME, dist=dist)
    failed(None, TIME, upper=TIME + 10, dist=dist)


@pytest.mark.parametrize("dist", ["weibull", "lognormal"])
def test_truncated_data_with_a_pareto_tail(dist):
    excess = np.random.default_rng(1).exponential(size=200) ** 1.5
    fit = failed(None, np.exp(excess), entry=np.ones(200), dist=dist)
    assert fit.infinite == ("Intercept", "log(scale)")


@pytest.mark.parametrize("dist", [*CLASSIC[1:], "gengamma"])
def test_one_inspection_time_cannot_give_a_scale(dist):
    for seed in range(40):
        random = np.random.default_rng(seed)
        x = random.normal(size=(100, 2))
        before = x[:, 0] + random.normal(size=100) < 0.5
        failed(x, np.where(before, 0, 3.0), upper=np.where(before, 3.0, np.inf), dist=dist)


def test_two_inspection_times_cannot_give_a_shape():
    for first, second in [(5, 15), (8, 9), (2, 30), (20, 25), (11, 33)]:
        rows = {"time": [0, 1, 0, 3], "upper": [1, np.inf, 3, np.inf]}
        rows["weights"] = [first, 40 - first, second, 40 - second]
        assert rp.aft(None, **rows).success
        failed(None, **rows, dist="gengamma")


def test_stratum_without_events_is_no_success():
    failed(None, np.r_[TIME, 0.5, 0.6], np.r_[EVENT, 0, 0], strata=[0] * 8 + [1, 1])


@pytest.mark.parametrize(
    ("case", "words"),
    [
        (datasets.kidney, "+inf"),
        (lambda: {"X": None, "time": np.linspace(0.01, 1, 100)}, "+inf"),
        (lambda: {"X": None, "time": 1 / np.linspace(0.01, 1, 100)}, "-inf"),
    ],
)
def test_shape_runs_to_infinity(case, words):
    fit = failed(**case(), dist="gengamma")
    assert fit.outcome is rp.Outcome.INFINITE_ESTIMATE
    assert "shape" in fit.infinite
    assert f"Q runs to {words}" in fit.message
    assert fit.loglik > rp.aft(**case()).loglik
