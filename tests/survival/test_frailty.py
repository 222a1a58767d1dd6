"""Frailty fits against R, and against their likelihoods written out in full."""

import warnings

import numpy as np
import pytest
from scipy import integrate, optimize, stats

import raphson as rp
import reference
from frailty_by_definition import ERRORS, FullLikelihood, covariance, parametric_loglik, slopes
from reference.simulation import simulate

OPTIONS = {
    "plain": {},
    "entry": {"entry": True, "weights": "integer"},
    "strata": {"strata": 2, "offset": True, "weights": "fractional"},
}


def standardised(name, **options):
    case = simulate(name, **options)
    return case | {"X": (case["X"] - case["X"].mean(axis=0)) / case["X"].std(axis=0) + 0.3}


@pytest.mark.parametrize("name", reference.expected("frailty"))
def test_against_r(name):
    fit, wanted = rp.frailty(**reference.cases("frailty")[name]), reference.expected("frailty")[name]
    assert fit.success
    for quantity in "coef", "theta", "loglik", "frailties":
        reference.assert_close(getattr(fit, quantity), wanted[quantity], rtol=1e-6)
    reference.assert_close(fit.theta_interval()[1], wanted["upper"], rtol=1e-6)


def test_rats():
    case = reference.cases("frailty")["rats"]
    fit = rp.frailty(**case)
    np.testing.assert_allclose(fit.params, [0.90555092, 0.47433146], atol=1e-6)
    cox = rp.cox(case["X"], case["time"], case["event"], ties="breslow")
    statistic = 2 * (fit.loglik - cox.loglik)
    assert fit.theta_test == pytest.approx((statistic, 1, stats.chi2.sf(statistic, 1) / 2))
    assert fit.loglik_null == pytest.approx(cox.loglik_null)
    assert fit.theta_interval()[0] == 0


@pytest.mark.parametrize("name", OPTIONS)
def test_errors_come_from_the_full_information(name):
    case = standardised("full", n=90, clusters=9, tied=True, **OPTIONS[name])
    fit, loglik = rp.frailty(**case), FullLikelihood(case)
    assert fit.theta > 0.02
    point = loglik.point(fit)
    steps = np.full(len(point), 1e-4)
    assert loglik(point) == pytest.approx(fit.loglik, rel=1e-11)
    np.testing.assert_allclose(slopes(loglik, point, steps / 10), 0, atol=1e-6)
    cov = covariance(loglik, point, steps)
    reference.assert_cov_close(fit.cov, cov[:4, :4], rtol=2e-4)

    x, times = case["X"][0], np.array([1.0, 4.0, 9.0])
    new = {"strata": 1, "offset": 0.2} if name == "strata" else {}
    summed = (loglik.times <= times[:, None]) & (loglik.strata == new.get("strata", 0))

    def conditional(at):
        return np.exp(x @ at[:3] + new.get("offset", 0)) * (summed @ np.exp(at[4:]))

    def marginal(at):
        return np.log1p(at[3] * conditional(at)) / at[3]

    for curves, formula in (fit, marginal), (fit.conditional(), conditional):
        check_curve(curves, x, times, new, formula, point, cov)


def check_curve(curves, x, times, new, formula, point, cov):
    values = curves.cumulative_hazard(x, times, **new)[0]
    np.testing.assert_allclose(values, formula(point), rtol=1e-8)
    jacobian = slopes(formula, point, np.full(len(point), 1e-5))
    half = stats.norm.ppf(0.975) * np.sqrt(np.diag(jacobian.T @ cov @ jacobian))
    np.testing.assert_allclose(
        curves.cumulative_hazard_interval(x, times, **new)[1][0] - values, half, rtol=2e-4
    )


@pytest.mark.parametrize("name", [*OPTIONS, "truncated"])
@pytest.mark.parametrize("baseline", ERRORS)
def test_parametric_against_the_written_likelihood(baseline, name):
    case, truncated = (
        standardised("written", n=300, clusters=20, **OPTIONS.get(name, {"entry": True})),
        name == "truncated",
    )
    fit = rp.frailty(**case, baseline=baseline, truncated=truncated)
    assert fit.success
    assert fit.theta > 0.01

    def loglik(params):
        return parametric_loglik(params, case, baseline, truncated)

    point, steps = np.array(fit.params), np.sqrt(np.diag(fit.cov)) * 2e-3
    assert loglik(point) == pytest.approx(fit.loglik, rel=1e-11)
    np.testing.assert_allclose(fit.cov @ slopes(loglik, point, steps / 10), 0, atol=1e-7)
    reference.assert_cov_close(fit.cov, covariance(loglik, point, steps), rtol=2e-4)

    x, times, count = case["X"][0], np.array([1.0, 4.0, 30.0]), 2 if name == "strata" else 1
    new = {"strata": 1, "offset": 0.2} if name == "strata" else {}

    def marginal(at):
        z = (np.log(times) - at[2 + count]) / (1 if baseline == "exponential" else np.exp(at[2 + 2 * count]))
        return (
            np.log1p(-at[-1] * np.exp(x @ at[:3] + new.get("offset", 0)) * ERRORS[baseline].logsf(z)) / at[-1]
        )

    check_curve(fit, x, times, new, marginal, point, fit.cov)


@pytest.mark.parametrize("baseline", ERRORS)
def test_parametric_summaries_of_curves(baseline):
    case = standardised("summaries", n=300, clusters=30)
    fit, x = rp.frailty(**case, baseline=baseline), case["X"][0]
    for curves in fit, fit.conditional(0.5):
        times = curves.quantile(x, [0.01, 0.5, 0.9])[0]
        np.testing.assert_allclose(curves.survival(x, times)[0], [0.99, 0.5, 0.1], rtol=1e-9)
        area = integrate.quad(lambda t, curves=curves: curves.survival(x, t)[0, 0], 0, 20, epsabs=1e-10)[0]
        assert curves.restricted_mean(x, 20)[0] == pytest.approx(area, rel=1e-8)
        np.testing.assert_array_equal(curves.survival(x, [0, np.inf]), [[1, 0]])
    # To first order, the band's edge reaches one half at the end of the median's interval.
    edge = fit.survival_interval(x, fit.median_interval(x, 0.01)[1], 0.01)[1]
    assert edge[0, 0] == pytest.approx(0.5, abs=1e-6)


@pytest.mark.parametrize("baseline", ["weibull", "exponential"])
def test_theta_zero_is_the_aft_fit(baseline):
    case = simulate("aft", clusters=10)
    fit = rp.frailty(**case, baseline=baseline, theta=0)
    aft = rp.aft(case["X"], case["time"], case["event"], dist=baseline)
    np.testing.assert_allclose([fit.mu, *-fit.coef * fit.sigma], aft.coef, rtol=1e-8)
    assert (fit.loglik, fit.loglik_null, fit.aic) == pytest.approx((aft.loglik, aft.loglik_null, aft.aic))


@pytest.mark.parametrize("baseline", ["cox", "lognormal"])
def test_the_likelihood_is_smooth_down_to_zero(baseline):
    case = standardised("smooth", clusters=10) | {"baseline": baseline}
    zero = rp.frailty(**case, theta=0)
    counts = np.bincount(case["cluster"], case["event"])
    score = np.sum(np.bincount(case["cluster"], zero.residuals()) ** 2 - counts) / 2
    for theta in 1e-7, 1e-10, 1e-13, 1e-200:
        fit = rp.frailty(**case, theta=theta)
        assert fit.success
        assert fit.loglik - zero.loglik == pytest.approx(theta * score, rel=1e-4, abs=2e-12)
        np.testing.assert_allclose(fit.cov, zero.cov, rtol=1e-4)


@pytest.mark.parametrize("baseline", ["cox", "weibull"])
def test_profiles_invert_the_likelihood_ratio(baseline):
    case = simulate("profiles", n=300, clusters=20) | {"baseline": baseline}
    fit, limit = rp.frailty(**case), stats.chi2.ppf(0.9, 1)
    for theta in fit.theta_interval(0.9):
        assert 2 * (fit.loglik - rp.frailty(**case, theta=theta).loglik) == pytest.approx(limit, rel=1e-6)
    rest = case | {"X": case["X"][:, 1:]}
    for value in fit.confint(0.9, "profile")[0]:
        held = rp.frailty(**rest, offset=value * case["X"][:, 0])
        assert 2 * (fit.loglik - held.loglik) == pytest.approx(limit, rel=1e-6)
    assert fit.anova()["x0"] == pytest.approx(fit.compare(rp.frailty(**rest)))


@pytest.mark.parametrize("seed", range(12))
def test_the_maximum_is_the_highest_on_small_data(seed):
    case = simulate(f"small-{seed}", n=30, p=1, clusters=[3, 8, 25][seed % 3])
    fit = rp.frailty(**case)
    assert fit.success
    best = optimize.minimize_scalar(lambda root: -rp.frailty(**case, theta=root**2).loglik, bounds=(0, 3))
    assert fit.loglik >= -best.fun - 1e-9


def test_step_curves():
    case = simulate("steps", n=300, clusters=20, strata=2)
    fit, X, times = rp.frailty(**case), case["X"][:5], np.sort(case["time"])
    survival = fit.survival(X, times, strata=1)
    np.testing.assert_array_equal(fit.median(X, strata=1), times[(survival < 0.5).argmax(axis=1)])
    known = fit.conditional(fit.frailties[case["cluster"]])
    expected = np.diag(known.cumulative_hazard(case["X"], case["time"], strata=case["strata"]))
    np.testing.assert_allclose(fit.residuals("cox_snell"), expected, rtol=1e-10)
    totals = np.bincount(case["cluster"], fit.residuals())
    np.testing.assert_allclose(totals, (fit.frailties - 1) / fit.theta, atol=1e-7)


def test_intervals_are_solved_for_the_strata_that_are_asked_for(monkeypatch):
    case = simulate("strata", n=200, clusters=20) | {"strata": np.arange(200) % 4}
    whole, fit, new = rp.frailty(**case), rp.frailty(**case), (case["X"][:4], [2, 8])
    whole.survival_interval(*new, strata=np.arange(4))
    monkeypatch.setattr("raphson.survival.frailties.breslow._MOST_WORK", 200 * 60)
    with pytest.raises(ValueError, match="too many strata"):
        fit.survival_interval(*new, strata=np.arange(4))
    for strata in 2, 0, 3, 1, np.arange(4):
        wanted = whole.survival_interval(*new, strata=strata)
        np.testing.assert_allclose(fit.survival_interval(*new, strata=strata), wanted, rtol=1e-6)


def test_interpolated_intervals_are_close(monkeypatch):
    case = simulate("knots", n=2000, clusters=100, strata=2)
    arguments = case["X"][:2], np.quantile(case["time"], np.linspace(0.01, 1, 50))
    exact = rp.frailty(**case).cumulative_hazard_interval(*arguments, strata=[0, 1])
    monkeypatch.setattr("raphson.survival.frailties.breslow._EXACT_WORK", 0)
    close = rp.frailty(**case).cumulative_hazard_interval(*arguments, strata=[0, 1])
    np.testing.assert_allclose(close[1] - close[0], exact[1] - exact[0], rtol=5e-3)
    monkeypatch.setattr("raphson.survival.frailties.breslow._MOST_WORK", 0)
    small = rp.frailty(**case).without_data()
    assert np.isfinite(small.survival(*arguments, strata=0, extend=True)).all()
    with pytest.raises(ValueError, match="too many strata"):
        small.survival_interval(*arguments, strata=0)


def test_the_higher_of_two_maxima_is_found():
    found = 0
    for seed in range(40):
        case = simulate(f"two-{seed}", n=10, p=2, clusters=4) | {"baseline": "weibull"}
        with warnings.catch_warnings(action="ignore", category=rp.ConvergenceWarning):
            fit, *held = (rp.frailty(**case, theta=theta) for theta in (None, 0, 0.01, 2, 5))
        if fit.success:
            assert fit.loglik >= max(other.loglik for other in held) - 1e-9
            found += fit.theta > 0 and held[0].loglik > held[1].loglik
    assert found
