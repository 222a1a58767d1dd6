"""A row that swamps the information must not hide good columns, nor rounding pass for signal."""

import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp
from aft_by_definition import by_definition
from cox_by_definition import assert_is_maximum, evaluate, simulate
from reference.intervals import inspected
from reference.simulation import simulate as simulate_named

TIME = np.arange(1.0, 9.0)
EVENT = np.array([1, 1, 0, 1, 1, 0, 1, 1])
X = np.array([1.0, 0, 1, 1, 0, 0, 1, 0])


def quietly(model, *args, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rp.ConvergenceWarning)
        return model(*args, **options)


@pytest.mark.parametrize("slope", [70, -300])
def test_an_offset_along_a_column_only_moves_its_coefficient(slope):
    fit = rp.cox(X, TIME, EVENT, offset=slope * X)
    assert_allclose(fit.coef + slope, 0.7751564504, atol=1e-8)


@pytest.mark.parametrize("model", [rp.cox, rp.aft])
@pytest.mark.parametrize("code", [99_999, -1e7, 99_999_999])
@pytest.mark.parametrize("ridge", [0, 1e-9])
def test_a_row_of_missing_value_codes(model, code, ridge):
    case = simulate(1, 200, 2)
    case["X"][9] = code
    fit = quietly(model, **case, ridge=ridge)
    easier = model(**case | {"X": case["X"] @ [[1, -1], [0, 1]]})  # the same model, with one extreme column
    assert fit.aliased == ()
    assert fit.success or abs(code) > 1e6
    if fit.success:
        assert_allclose(fit.loglik, easier.loglik, rtol=1e-8)


def with_outlier(size, model):
    """Data with a row whose own term rises for ever with the first coefficient if `size` is positive."""
    case = simulate(5, 120, 2)
    row = np.argmin(case["time"])
    case["X"][row, 0], case["event"][row] = size, model is rp.cox
    return case, {name: np.delete(values, row, axis=0) for name, values in case.items()}


@pytest.mark.parametrize("model", [rp.cox, rp.aft])
@pytest.mark.parametrize("size", [1e13, 1e20, 1e130])
@pytest.mark.parametrize("sign", [1, -1])
def test_an_extreme_outlier_is_not_separation(model, size, sign):
    case, others = with_outlier(sign * size, model)
    fit, rest = model(**case), model(**others)
    if sign * rest.coef[-2] < 0:  # the outlier holds the coefficient near zero
        rest = model(**others | {"X": others["X"][:, 1]})
        assert 0 < fit.coef[-2] * sign * size < 1000
    assert_allclose([fit.coef[-1], fit.se[-1], fit.loglik], [rest.coef[-1], rest.se[-1], rest.loglik])
    if model is rp.cox and size < 1e15:
        assert_is_maximum(fit, **case)


@pytest.mark.parametrize("model", [rp.cox, rp.aft])
def test_separation_by_a_column_with_an_outlier(model):
    x = (1.0 - EVENT) * np.where(TIME == 3, 1e15, 1)
    assert quietly(model, np.column_stack([X, x]), TIME, EVENT).infinite == ("x1",)


@pytest.mark.parametrize("options", [{"init": -1e13}, {"tol": 0.2}, {"init": -2000, "tol": 1e-3}])
def test_neither_a_far_start_nor_a_loose_tolerance_hides_separation(options):
    assert quietly(rp.cox, 1 - EVENT, TIME, EVENT, **options).infinite == ("x0",)


def test_a_lesser_outlier_behind_a_greater():
    case = simulate(5, 120, 2)
    rows = np.argsort(case["time"])[[10, 20]]
    others = {name: np.delete(values, rows, axis=0) for name, values in case.items()}
    rest = rp.cox(**others)
    case["X"][rows], case["event"][rows] = -np.sign(rest.coef) * [[1e100, 0], [1e16, 0]], False
    assert_allclose(rp.cox(**case).coef, rest.coef)


@pytest.mark.parametrize("model", [rp.cox, rp.aft])
def test_separation_of_a_row_with_an_outlier_in_another_column(model):
    random = np.random.default_rng(238)
    x, event = random.normal(size=(40, 2)), random.random(40) < 0.6
    x[:, 0], x[20, 1] = ~event & (random.random(40) < 0.3), 1e7
    assert "x0" in quietly(model, x, np.arange(1.0, 41), event).infinite


def test_separation_beside_an_outlier():
    case, others = with_outlier(1e15, rp.cox)
    for rows in case, others:
        rows["X"][:, 1] = ~rows["event"] & (rows["X"][:, 1] > 0)
    assert quietly(rp.cox, **case).infinite == ("x1",)


@pytest.mark.parametrize("model", [rp.cox, rp.aft])
def test_a_constant_under_ridge_has_no_robust_error_of_zero(model):
    fit = model(np.column_stack([X, np.ones(8)]), TIME, EVENT, ridge=4.0, cluster=TIME // 2)
    assert_allclose([fit.coef[-1], fit.se[-1], fit.p[-1]], [0, 0.5, 1])
    assert_allclose(fit.se[-2], model(X, TIME, EVENT, ridge=4.0, cluster=TIME // 2).se[-1])


@pytest.mark.parametrize("model", [rp.cox, rp.aft])
@pytest.mark.parametrize("weight", [1e-200, 1e200])
@pytest.mark.parametrize("cluster", [None, TIME // 2])
def test_robust_errors_do_not_depend_on_the_unit_of_weight(model, weight, cluster):
    fits = [model(X, TIME, EVENT, weights=each, robust=True, cluster=cluster) for each in (1, weight)]
    assert_allclose(fits[0].se, fits[1].se)


@pytest.mark.parametrize("weight", [1e-200, 1e200])
def test_ties_under_extreme_weights(weight):
    plain, scaled = (rp.cox(X, TIME // 3, EVENT, weights=each, robust=False) for each in (1, weight))
    assert_allclose(scaled.cov * weight, plain.cov)


def test_robust_errors_under_extreme_weights_beside_a_column_that_only_the_ridge_determines():
    constant = np.column_stack([X, np.ones(8)])
    fit = rp.aft(constant, TIME, EVENT, weights=1e300, ridge=1e8, robust=True)
    assert_allclose(fit.se[1:], [rp.aft(X, TIME, EVENT, robust=True).se[1], 1e-4])


@pytest.mark.parametrize("dist", ["weibull", "loglogistic"])
@pytest.mark.parametrize("strata", [0, 2])
def test_one_great_weight_draws_the_scale_towards_zero(dist, strata):
    for seed in range(6):
        case = simulate(seed, 60, 2, strata=strata) | {"weights": np.r_[1e6, np.ones(59)]}
        case["event"][0] = True
        fit = rp.aft(**case, dist=dist, robust=False)
        assert fit.success
        case["upper"] = np.where(case["event"], case["time"], np.inf)
        loglik, scores, information = by_definition(case, dist, fit.params)
        assert_allclose(fit.loglik, loglik)
        assert_allclose(
            np.linalg.solve(information, scores.sum(axis=0)) / fit.cov.diagonal() ** 0.5, 0, atol=1e-3
        )


@pytest.mark.parametrize("size", [1e6, 1e7, 1e8, 1e9])
def test_a_row_that_is_large_in_two_columns_gives_the_right_errors_or_is_blamed(size):
    for seed in range(24):
        case = simulate(seed, 24, 2)
        case["X"][seed] *= size
        fit = quietly(rp.cox, **case)
        screened = rp.screen(case["X"][:, 1:], case["time"], case["event"], covariates=case["X"][:, 0])
        for result in fit, screened:
            if result.success:
                information = evaluate(**case, beta=fit.coef).information
                assert_allclose(result.se[-1], np.linalg.inv(information)[1, 1] ** 0.5, rtol=2e-4)
            else:
                assert result.outcome == rp.Outcome.EXTREME_VALUES


@pytest.mark.parametrize("size", [1e6, 1e13])
@pytest.mark.parametrize("options", [{}, {"firth": True}, {"ties": "exact"}])
def test_an_offset_that_is_constant_in_each_stratum_changes_nothing(size, options):
    case = simulate(3, 90, 2, strata=3, times=20, entry=True)
    plain, fit = rp.cox(**case, **options), rp.cox(**case, **options, offset=size * case["strata"])
    assert_allclose([*fit.coef, *fit.se, fit.loglik], [*plain.coef, *plain.se, plain.loglik], rtol=1e-12)
    assert_allclose(fit.residuals(), plain.residuals(), atol=1e-12)
    assert fit.concordance() == plain.concordance()


def test_predictions_take_the_offset_of_their_stratum():
    case = simulate(3, 90, 2, strata=3)
    plain, fit = rp.cox(**case), rp.cox(**case, offset=1e3 * case["strata"])
    new, strata = (case["X"][:3], [0.2, 1]), np.arange(3)
    assert_allclose(
        fit.survival(*new, strata=strata, offset=1e3 * strata), plain.survival(*new, strata=strata)
    )


@pytest.mark.parametrize("model", [rp.cox, rp.aft])
def test_separation_is_named_among_tiny_weights(model):
    case = simulate(4, 200, 2) | {"weights": np.exp(-(np.linspace(0, 6, 200) ** 2))}
    case["X"][:, 1] = ~case["event"] & (np.arange(200) % 3 == 0)
    assert quietly(model, **case).infinite == ("x1",)


def test_separation_is_named_among_the_offsets_of_strata():
    assert quietly(rp.cox, 1 - EVENT, TIME, EVENT, strata=X, offset=1e6 * X).infinite == ("x0",)


def test_parametric_separation_leaves_nearly_collinear_columns_their_errors():
    case = simulate(4, 200, 3)
    case["X"][:, 2] = ~case["event"] & (np.arange(200) % 3 == 0)
    apart = quietly(rp.aft, **case)
    case["X"][:, 1] = case["X"][:, 0] + 1e-5 * case["X"][:, 1]
    assert_allclose(quietly(rp.aft, **case).se[2], 1e5 * apart.se[2], rtol=1e-3)


def test_terms_of_a_predictor_that_overflow_and_cancel():
    fit = quietly(rp.cox, np.column_stack([X, TIME % 3]), TIME, EVENT, init=[2, -3], max_iter=0)
    assert_allclose(fit.predict([[1e308, 1e308], [1, 1]]), [-1e308, -1])


def test_a_ridge_that_swamps_the_likelihood():
    assert_allclose(rp.cox(X, TIME, EVENT, ridge=1e100, init=0.3).loglik, rp.cox(None, TIME, EVENT).loglik)


@pytest.mark.parametrize("method", ["marquardt", "bfgs", "lbfgs"])
def test_any_method_without_covariates(method):
    assert rp.cox(None, TIME, EVENT, method=method).loglik == rp.cox(None, TIME, EVENT).loglik


def test_a_feature_that_is_constant_in_each_stratum_is_no_discovery():
    case = simulate(2, 90, 1, strata=3)
    features = np.column_stack([0.1 + 0.7 * case["strata"], np.ones(90)])
    result = rp.screen(features, covariates=case.pop("X"), **case, ridge=4.0, cluster=np.arange(90) // 2)
    assert_allclose([result.se, result.p], [[0.5, 0.5], [1, 1]])


@pytest.mark.parametrize("model", [rp.cox, rp.aft])
@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_a_constant_but_for_rounding(model):
    fit = model(np.column_stack([X, np.where(TIME % 2, 0.3, 0.1 + 0.2)]), TIME, EVENT)
    assert fit.aliased == ("x1",)
    assert_allclose(fit.coef[:-1], model(X, TIME, EVENT).coef)


def test_entry_times_in_milliseconds():
    start = 1_700_000_000_000
    fit = rp.cox(X, TIME + start, EVENT, entry=TIME - 3 + start)
    assert_allclose(fit.coef, rp.cox(X, TIME, EVENT, entry=TIME - 3).coef)


def test_parametric_separation_with_few_events():
    event = np.isin(TIME, [2, 4])
    fit, limit = quietly(rp.aft, TIME >= 7, TIME, event), rp.aft(None, TIME[:6], event[:6])
    assert fit.infinite == ("x0",)
    assert_allclose([fit.coef[0], fit.scale], [limit.coef[0], limit.scale], rtol=1e-7)


@pytest.mark.parametrize("k", [2, 137, 140])
def test_truncated_intervals_never_give_a_probability_above_one(k):
    case = inspected(f"e{k}", simulate_named(f"e{k}", n=15 + k % 30, p=2, entry=True))
    assert quietly(rp.aft, **case, dist="gengamma").loglik < 1e3
