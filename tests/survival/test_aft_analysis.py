"""Residuals, concordance and restricted means of parametric fits."""

import numpy as np
import pytest
from scipy.integrate import quad

import raphson as rp
import reference
from reference import assert_close
from reference.simulation import simulate

EXPECTED = reference.expected("aft_analysis")


@pytest.mark.parametrize("name", EXPECTED)
def test_matches_r(name):
    case, wanted = reference.cases("aft_analysis")[name], EXPECTED[name]
    fit = rp.aft(**case)
    assert_close(fit.residuals("dfbeta")[:8], wanted["dfbeta"], 1e-7, 1e-9)
    assert_close(fit.residuals("cox_snell")[:8], wanted["cox_snell"], 1e-7)
    assert_close(fit.concordance()[:2], wanted["concordance"])
    assert_close(
        fit.restricted_mean(case["X"], 7, strata=case.get("strata"))[:8], wanted["restricted_mean"], 1e-7
    )


@pytest.mark.parametrize("dist", ["exponential", "weibull", "gengamma"])
def test_residuals_with_all_options(dist):
    case = simulate(
        "all", strata=0 if dist == "exponential" else 2, weights="fractional", offset=True, entry=True
    )
    case["weights"][0] = 0
    fit = rp.aft(**case, dist=dist)
    new = {"X": case["X"], "strata": case.get("strata"), "offset": case["offset"]}
    end, entry = (np.diag(fit.cumulative_hazard(times=case[key], **new)) for key in ("time", "entry"))
    assert_close(fit.residuals("martingale"), case["event"] - (end - entry), 1e-8, 1e-10)
    assert_close(case["weights"] @ fit.residuals("score"), 0 * fit.params, 0, 1e-6)
    reference.assert_cov_close(fit.residuals("dfbeta").T @ fit.residuals("dfbeta"), fit.cov)
    if dist != "gengamma":
        assert_close(np.exp(fit.residuals("standardized")), end)


@pytest.mark.parametrize("dist", ["weibull", "lognormal", "loglogistic", "gengamma"])
@pytest.mark.parametrize("power", [0.02, 1, 6])
def test_restricted_means_at_any_scale(dist, power):
    case = simulate("scales")
    fit, x = rp.aft(case["X"], case["time"] ** power, case["event"], dist=dist), case["X"][0]
    for horizon in fit.quantile(x, [1e-6, 0.5, 0.9999])[0]:
        # The mean of min(T, horizon), from the quantiles.
        survival = fit.survival(x, horizon)[0, 0]
        early = quad(lambda p: fit.quantile(x, p)[0, 0], 0, 1 - survival, epsabs=0, epsrel=1e-9, limit=200)[0]
        assert_close(fit.restricted_mean(x, horizon), early + horizon * survival, 1e-8)
    assert fit.restricted_mean(x, 0) == 0
    if dist != "loglogistic":
        assert_close(fit.restricted_mean(x, 1e200), fit.mean(x), 1e-8)


def test_intervals_of_time():
    case = simulate("upper")
    plain = rp.aft(**case)
    upper = np.where(case["event"], case["time"], np.inf)
    same = rp.aft(case["X"], case["time"], upper=upper)
    assert_close(same.residuals("deviance"), plain.residuals("deviance"))
    assert_close(same.concordance(), plain.concordance())
    within = rp.aft(case["X"], case["time"], upper=upper + 1)
    assert_close(within.residuals("score").sum(axis=0), 0 * within.params, 0, 1e-6)
    for call in within.residuals, within.concordance:
        with pytest.raises(ValueError, match="exact or right-censored"):
            call()
