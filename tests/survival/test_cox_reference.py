"""Cox fits under default settings against R's tightened coxph. The cases are in reference/areas/cox.py."""

import numpy as np
import pytest
from scipy.stats import norm

import raphson as rp
import reference
from reference import assert_close, assert_cov_close

EXPECTED = reference.expected("cox")
UNFITTED = [name for name in EXPECTED if name.startswith("unfitted-")]
FITTED = [name for name in EXPECTED if name not in UNFITTED]
REAL = [name for name in EXPECTED if name.startswith("real-")]


def fit_case(name, **options):
    return rp.cox(**reference.cases("cox")[name], **options)


def assert_estimates_match(fit, wanted):
    assert_close(fit.coef, wanted["coef"])
    assert_close(fit.se, np.sqrt(np.diag(wanted["cov"])))
    assert_cov_close(fit.cov, wanted["cov"])
    assert_cov_close(fit.naive_cov, wanted.get("naive_cov", wanted["cov"]))
    assert_close(fit.loglik, wanted["loglik"])
    assert_close(fit.loglik_null, wanted["loglik_null"])


def assert_test_matches(test, wanted):
    assert_close(test.statistic, wanted["statistic"])
    assert_close(test.df, wanted["df"])
    # A relative error in the statistic grows by about half the statistic in its tail probability.
    assert_close(test.p, wanted["p"], rtol=1e-8 * max(1, wanted["statistic"] / 2), atol=1e-300)


@pytest.mark.parametrize("name", FITTED)
def test_fit_matches_r(name):
    fit, wanted = fit_case(name), EXPECTED[name]
    assert fit.success
    assert_estimates_match(fit, wanted)
    assert_test_matches(fit.wald_test, wanted["wald_test"])
    if fit.robust:  # R's other tests take the rows as independent
        fit = rp.cox(**reference.cases("cox")[name] | {"cluster": None, "robust": False})
    assert_test_matches(fit.lr_test, wanted["lr_test"])
    if "score_test" in wanted:
        assert_test_matches(fit.score_test, wanted["score_test"])


@pytest.mark.parametrize("name", REAL)
def test_hazard_ratios_and_intervals(name):
    fit, wanted = fit_case(name), EXPECTED[name]
    coef, se = np.atleast_1d(wanted["coef"]), np.sqrt(np.diag(wanted["cov"]))
    assert_close(fit.hazard_ratios, np.exp(coef))
    for level, interval in (0.95, fit.confint()), (0.8, fit.confint(level=0.8)):
        assert_close(
            (interval - coef[:, None]) / se[:, None], np.tile(norm.interval(level), (len(coef), 1)), 1e-7
        )


@pytest.mark.parametrize("name", REAL)
def test_a_start_elsewhere_changes_nothing(name):
    wanted = EXPECTED[name]
    fit = fit_case(name, init=-0.5 * np.atleast_1d(wanted["coef"]))
    assert fit.success
    assert_estimates_match(fit, wanted)


@pytest.mark.filterwarnings("ignore::raphson.ConvergenceWarning")
@pytest.mark.parametrize("name", UNFITTED)
def test_no_iterations_evaluates_the_start(name):
    fit = fit_case(name)
    assert fit.n_iter == 0
    assert not fit.success
    assert_estimates_match(fit, EXPECTED[name])
