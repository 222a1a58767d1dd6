"""Single fits of generalized linear models: inference, hard data, input and storage."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, special, stats

import raphson as rp
from reference import assert_close, assert_cov_close
from reference.areas.glm import MODELS, simulate

every_model = pytest.mark.parametrize("model", MODELS, ids=" ".join)


def test_least_squares_has_exact_intervals_and_tests():
    case = simulate("gaussian", "identity", 12)
    X, y = case["X"][:, :1], case["y"]
    fit, line = rp.glm(X, y, family="gaussian"), stats.linregress(X[:, 0], y)
    half = stats.t.ppf(0.975, 10) * np.array([line.intercept_stderr, line.stderr])
    intervals = np.array([line.intercept, line.slope])[:, None] + np.outer(half, [-1, 1])
    assert_close(fit.confint(), intervals)
    assert_close(fit.confint(method="profile"), intervals, 1e-6)
    assert_close(np.ravel(fit.mean_interval([[0.0]])), intervals[0])
    assert_close([fit.p[1], fit.lr_test.p, fit.wald_test.p, fit.contrast("x0").p], [line.pvalue] * 4)


@every_model
def test_profile_limits_are_where_the_deviance_says(model):
    case = simulate(*model)
    fit = rp.glm(**case)
    critical = stats.t.ppf(0.975, min(fit.wald_df[0], 1e12))
    for limit in fit.confint(method="profile")[1]:
        held = rp.glm(**case | {"X": case["X"][:, 1:]}, offset=limit * case["X"][:, 0])
        scaled = fit.wald_df[0] < np.inf
        loss = (held.deviance - fit.deviance) / fit.dispersion if scaled else 2 * (fit.loglik - held.loglik)
        assert_close(loss, critical**2, 1e-5)
    assert np.isfinite(fit.confint(method="profile")).all()


@every_model
def test_location_units_collinearity_and_zero_weights(model):
    case = simulate(*model)
    X, y, fit = case["X"], case["y"], rp.glm(**case)
    wide = np.column_stack([X * [1e-9, 1, 1] + [0, 1.6e9, 0], 2 * X[:, 2], np.ones(90)])
    padded = {"X": np.vstack([wide[:3] * 1e3, wide]), "y": np.r_[-1, 0, 1e9, y], "weights": np.arange(93) > 2}
    with pytest.warns(rp.CollinearityWarning):
        other = rp.glm(**case | padded)
    assert other.success
    assert (other.aliased, other.n) == (("x3", "x4"), 90)
    assert_close(other.coef[1:4] * [1e-9, 1, 1], fit.coef[1:])
    assert_close(other.se[1:4] * [1e-9, 1, 1], fit.se[1:])
    assert_close([other.loglik, other.aic], [fit.loglik, fit.aic])
    assert_close(other.predict_se(wide), fit.predict_se(X))
    assert_close(other.deviance, fit.deviance, 1e-6)


@pytest.mark.parametrize(("link", "power"), [("identity", 1), ("inverse", -1), ("log", 0)])
@pytest.mark.parametrize("unit", [1e-30, 1e30])
def test_units_of_the_response(link, power, unit):
    case = simulate("gaussian" if link == "identity" else "gamma", link)
    fit, other = rp.glm(**case), rp.glm(**case | {"y": case["y"] * unit})
    assert_close(other.coef[1:], fit.coef[1:] * unit**power)
    assert_close(other.z[1:], fit.z[1:])


@every_model
def test_many_rows_reach_the_same_maximum_on_any_threads(model):
    case = simulate(*model, n=12_000)
    fit = rp.glm(**case, threads=1)
    assert fit.success
    assert np.array_equal(fit.cov, rp.glm(**case, threads=3).cov)
    plain = rp.glm(**case, max_iter=30)  # too few for a start from some of the rows
    assert_close(fit.coef, plain.coef)
    assert_cov_close(fit.cov, plain.cov)
    assert np.abs(fit.residuals("dfbetas").sum(axis=0)).max() < 1e-6


def test_a_wide_model_solves_its_score_equations():
    random = np.random.default_rng(0)
    X = random.normal(size=(2000, 70))
    y = random.random(2000) < special.expit(X[:, 0])
    fit, design = rp.glm(X, y), np.column_stack([np.ones(2000), X])
    assert np.abs(design.T @ (y - fit.fitted)).max() < 1e-9
    assert_cov_close(fit.cov, np.linalg.inv(design.T * fit.fitted * (1 - fit.fitted) @ design))


@pytest.mark.parametrize("model", MODELS[:5], ids=" ".join)
def test_separation_is_named_and_the_rest_are_at_their_limits(model):
    case = simulate(*model)
    rare = np.arange(90) < 6
    X, y = np.column_stack([case["X"], rare]), np.where(rare, 0, case["y"])
    with pytest.warns(rp.ConvergenceWarning, match="separation.*'x3'"):
        fit = rp.glm(**case | {"X": X, "y": y})
    rest = rp.glm(**case | {"X": case["X"][6:], "y": y[6:]})
    assert (fit.outcome, fit.infinite, fit.se[4]) == (rp.Outcome.INFINITE_ESTIMATE, ("x3",), np.inf)
    assert_close(fit.coef[:4], rest.coef, 1e-6)
    assert_close(fit.se[:4], rest.se, 1e-6)
    lower, upper = fit.confint(method="profile")[4]
    assert lower == -np.inf < upper < 1
    assert np.array_equal(np.isnan(fit.mean_interval(X)[0]), rare)
    assert "x3" in repr(fit)


@pytest.mark.parametrize("link", ["logit", "probit", "cloglog"])
def test_complete_separation_and_constant_responses_are_no_success(link):
    x = np.linspace(-1, 2, 30)
    for y, outcome in (x > 0.4, "INFINITE_ESTIMATE"), (x < 9, "INFINITE_ESTIMATE"), (x > 9, "NO_EVENTS"):
        with pytest.warns(rp.ConvergenceWarning):
            fit = rp.glm(x, y, link=link)
        assert fit.outcome.name == outcome
        assert fit.message in repr(fit)
        assert rp.glm(x, y, link=link, firth=True).success


@pytest.mark.parametrize("link", ["logit", "probit", "cloglog"])
@pytest.mark.parametrize("far", [1e3, 1e7])
def test_an_outlier_that_fits_is_no_separation(link, far):
    case = simulate("binomial", link)
    X, y = np.vstack([case["X"], [[far, 0, 5], [-far, 0, 5]]]), np.r_[case["y"], 1, 0]
    fit, plain = rp.glm(X, y, link=link), rp.glm(**case)
    assert plain.coef[1] > 0
    assert_close(fit.coef, plain.coef, 1e-6)
    assert_close(fit.se, plain.se, 1e-6)


def small_study(seed, family="binomial"):
    random = np.random.default_rng(seed)
    n = random.choice([15, 30, 60])
    X = np.c_[random.normal(50, 10, n), random.random(n) < 0.2, random.lognormal(size=n)]
    eta = (X[:, 0] - 50) / 10 + 2 * X[:, 1] * random.choice([-1, 1]) - 0.5
    if family == "binomial":
        return X, random.logistic(size=n) < eta
    return X, random.poisson(np.exp(eta) * random.gamma(1, 1, n))


def test_profile_limits_survive_slow_refits_under_separation():
    with pytest.warns(rp.ConvergenceWarning):
        fit = rp.glm(*small_study(48, "counts"), family="negative_binomial")
    lower, upper = fit.confint(method="profile").T
    assert ((lower < fit.coef) & (fit.coef < upper)).all()


def test_firth_converges_where_the_penalty_all_but_cancels_the_information():
    X, y = small_study(32)
    fit, X = rp.glm(X, y, firth=True), np.c_[np.ones(len(y)), X]
    assert fit.success
    leverages = fit.fitted * (1 - fit.fitted) * np.einsum("ij,jk,ik->i", X, fit.cov, X)
    assert np.abs(X.T @ (y - fit.fitted + leverages * (0.5 - fit.fitted))).max() < 1e-6


def test_firth_adds_a_half_to_each_cell_of_a_table():
    fit = rp.glm([0, 1], [0, 7], trials=[10, 12], firth=True)
    assert_close(fit.coef, [np.log(0.5 / 10.5), np.log(7.5 / 5.5 * 10.5 / 0.5)])
    assert np.isfinite(fit.confint(method="profile")).all()


@pytest.mark.parametrize(
    ("link", "error"), [("logit", stats.logistic), ("probit", stats.norm), ("cloglog", stats.gumbel_l)]
)
def test_firth_maximises_the_penalised_likelihood(link, error):
    case = simulate("binomial", link, 25)
    X, y = np.column_stack([np.ones(25), case["X"]]), case["y"] * (1 - case["X"][:, 1])

    def information(coef):
        eta = X @ coef
        return X.T * error.pdf(eta) ** 2 / error.cdf(eta) / error.sf(eta) @ X

    def penalised(coef):
        logs = np.where(y == 1, error.logcdf(X @ coef), error.logsf(X @ coef))
        return logs.sum() + np.linalg.slogdet(information(coef))[1] / 2

    fit = rp.glm(case["X"], y, link=link, firth=True)
    slopes = [(penalised(fit.coef + step) - penalised(fit.coef - step)) / 2e-5 for step in 1e-5 * np.eye(4)]
    assert np.abs(slopes).max() < 1e-6
    assert_close(fit.loglik, penalised(fit.coef))
    assert_cov_close(fit.cov, np.linalg.inv(information(fit.coef)))
    null = optimize.minimize_scalar(lambda a: -penalised(np.array([a, 0, 0, 0])), (-1, 0))
    assert_close(fit.loglik_null, -null.fun)


@pytest.mark.parametrize("model", [MODELS[0], MODELS[3], MODELS[5], MODELS[7]], ids=" ".join)
def test_ridge_penalises_the_deviance(model):
    case = simulate(*model)
    fit, sign = rp.glm(**case, ridge=3.0), -1 if model[1] == "inverse" else 1
    residuals = case["y"] - fit.fitted
    assert_close(sign * case["X"].T @ residuals, 3 * fit.coef[1:], 1e-7)
    assert abs(residuals.sum()) < 1e-9
    assert 86 < fit.residual_df < 89


def test_a_ridge_leaves_the_sandwich_free_of_units():
    case = simulate("gaussian", "identity") | {"ridge": 2.0, "robust": True}
    assert_close(rp.glm(**case | {"y": 100 * case["y"]}).se, 100 * rp.glm(**case).se)


def test_counts_without_overdispersion_get_poissons_fit():
    x, y = np.arange(40) % 2, np.resize([3, 5, 4, 6], 40)
    fit, poisson = rp.glm(x, y, family="negative_binomial"), rp.glm(x, y, family="poisson")
    assert (fit.success, fit.dispersion, fit.theta) == (True, 0, np.inf)
    assert "dispersion is zero" in repr(fit)
    assert_close(fit.cov, poisson.cov)
    assert_close([fit.loglik, fit.compare(poisson).p], [poisson.loglik, 1])


@pytest.mark.parametrize("theta", [1, 1e9])
def test_a_level_without_counts_is_named_whatever_the_dispersion(theta):
    for seed in range(30):
        random = np.random.default_rng(seed)
        x, level = random.normal(size=600), np.arange(600) < 100
        y = random.poisson(np.exp(0.5 + 0.3 * x) * random.gamma(theta, 1 / theta, 600)) * ~level
        with pytest.warns(rp.ConvergenceWarning, match="separation.*'x1'"):
            fit = rp.glm(np.c_[x, level], y, family="negative_binomial")
        rest = rp.glm(x[~level], y[~level], family="negative_binomial")
        assert_close([*fit.coef[:2], fit.dispersion], [*rest.coef, rest.dispersion], 1e-6, 1e-8)


@pytest.mark.parametrize(("mean", "theta"), [(0.3, 0.05), (3, 1), (5, 300), (1e4, 5), (1e7, 1e3)])
def test_the_dispersion_is_a_maximum_at_any_size(mean, theta):
    for seed in range(8):
        random = np.random.default_rng(seed)
        x = random.normal(size=150)
        y = random.poisson(mean * np.exp(0.3 * x) * random.gamma(theta, 1 / theta, 150))
        fit = rp.glm(x, y, family="negative_binomial")
        sizes = np.r_[fit.theta, np.geomspace(1e-3, 1e5, 60)].clip(max=1e7)[:, None]
        logliks = stats.nbinom.logpmf(y, sizes, sizes / (sizes + fit.fitted)).sum(axis=1)
        assert_close(fit.loglik, logliks[0], 1e-6)
        assert fit.loglik > logliks[1:].max() - 1e-6


def test_poisson_within_the_negative_binomial_is_tested_on_the_boundary():
    case = simulate("negative_binomial", "log")
    fit, poisson = rp.glm(**case), rp.glm(**case | {"family": "poisson"})
    assert_close(fit.compare(poisson).p, stats.chi2.sf(2 * (fit.loglik - poisson.loglik), 1) / 2)


def test_nothing_left_for_a_dispersion():
    with pytest.warns(rp.ConvergenceWarning, match="as many coefficients as rows"):
        rp.glm([0, 1], [1.0, 3.0], family="gaussian")
    for y in [1, 3, 5, 7], [2, 2, 2, 2]:
        exact = rp.glm([0, 1, 2, 3], y, family="gaussian")
        assert_close(exact.fitted, y)
        assert exact.se.max() < 1e-12
        assert "Gaussian" in repr(exact)


def test_forms_of_a_binomial_response():
    x, k, n = np.array([0.0, 1, 2, 3]), np.array([1, 2, 4, 3]), np.array([7, 6, 7, 3])
    fit = rp.glm(x, k, trials=n)
    assert_close(rp.glm(x, k / n, weights=n).loglik, fit.loglik)
    flags = np.concatenate([np.arange(size) < count for count, size in zip(k, n, strict=True)])
    for y in flags, flags.astype(np.int8), np.where(flags, "Yes", "no"), pd.array(flags, dtype="boolean"):
        assert_close(rp.glm(x.repeat(n), y).cov, fit.cov)
    assert repr(rp.glm(np.r_[x, 9], np.r_[k, 0], trials=np.r_[n, 0])) == repr(fit)


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        ([0, 1, 2, 1, 2], {}, "between 0 and 1.*rows 2 and 4"),
        ([np.nan, 1, -1, 1, 0], {"missing": "drop"}, "between 0 and 1.*row 2"),
        ([0, 1, 0.5, 1, 0], {}, "whole numbers.*row 2.*robust=True"),
        ([0, 1, 4, 1, 2], {"trials": 3}, "between 0 and trials.*row 2"),
        ([0, 1, 0, 1, 2], {"trials": [1, 1, -1, 1, 2]}, "trials must not be negative.*row 2"),
        (list("ababa"), {}, "Recode it"),
        ([0, 1, -2, 1, 2], {"family": "poisson"}, "not be negative.*row 2"),
        ([0, 1, 2.5, 1, 2], {"family": "negative_binomial"}, "whole numbers.*row 2"),
        ([0, 1, 2, 1, 2], {"family": "gamma"}, "be positive.*row 0"),
        ([0, 1, np.inf, 1, 2], {"family": "gaussian"}, "infinite value.*row 2"),
        ([0, 1, np.nan, 1, 0], {}, "missing value.*row 2"),
        ([0, 1, 0, 1, 0], {"link": "log"}, "link must be one of 'logit'"),
        ([0, 1, 0, 1, 0], {"family": "poisson", "firth": True}, "firth is for the binomial"),
        ([0, 1, 0, 1, 0], {"family": "poisson", "trials": 2}, "offset"),
        ([0, 1, 0, 1], {}, "lengths differ"),
    ],
)
def test_bad_input_is_named(y, options, message):
    with pytest.raises(ValueError, match=message):
        rp.glm(np.arange(5.0), np.array(y), **options)


@every_model
def test_formulas_and_storage(model):
    case = simulate(*model)
    data = pd.DataFrame({"y": case["y"], "x": case["X"][:, 0], "arm": np.resize(list("abc"), 90), "o": 0.1})
    data.loc[3, "x"] = np.nan
    options = {"family": model[0], "link": model[1], "data": data, "missing": "drop"}
    fit, new = rp.glm("x + arm", "y", offset="o", **options), data.iloc[5:9]
    assert fit.names == ("Intercept", "x", "arm[T.b]", "arm[T.c]")
    assert np.flatnonzero(np.isnan(fit.residuals())).tolist() == [3]
    assert_close(np.nansum(fit.residuals() ** 2), fit.deviance)
    lower, upper = fit.mean_interval(new)
    assert ((lower < fit.fitted[5:9]) & (fit.fitted[5:9] < upper)).all()
    whole, slim = pickle.loads(pickle.dumps([fit, fit.without_data()]))
    assert repr(whole) == repr(slim) == repr(fit)
    assert_close(slim.mean_interval(new), (lower, upper))
    assert_close(whole.anova()["arm"], fit.anova()["arm"])
    assert rp.glm(None, "y", **options).names == ("Intercept",)
    with pytest.raises(ValueError, match="outcome itself"):
        rp.glm("x + y", "y", **options)


def test_a_profile_finds_its_way_near_the_edge_of_the_inverse_link():
    random = np.random.default_rng(5)
    X = random.lognormal(size=(40, 3))
    fit = rp.glm(X, random.gamma(0.5, np.exp(X[:, 0] - X[:, 1])), family="gamma")
    lower, upper = fit.confint(method="profile").T
    assert ((lower < fit.coef) & (fit.coef < upper)).all()


@pytest.mark.parametrize("link", ["logit", "probit", "cloglog"])
def test_finite_estimates_have_profile_limits_beside_infinite_ones(link):
    for seed in range(6):
        random = np.random.default_rng(seed)
        x, rare = random.normal(size=50), (np.arange(50) < 5) * random.lognormal(size=50)
        y = (random.logistic(size=50) < 2 * x) | (rare > 0)
        with pytest.warns(rp.ConvergenceWarning):
            fit = rp.glm(np.column_stack([x, rare]), y, link=link)
        limits = rp.glm(x[5:], y[5:], link=link).confint(method="profile")
        assert_close(fit.confint(method="profile")[:2], limits, 1e-6)


def test_exposures_of_any_spread():
    exposure = np.geomspace(1, 1e60, 6)
    fit = rp.glm(None, [0, 0, 1, 0, 2, 9], family="poisson", offset=np.log(exposure))
    assert_close(fit.coef, [np.log(12 / exposure.sum())])
