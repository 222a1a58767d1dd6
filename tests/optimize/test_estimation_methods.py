"""Every method of a regression gives Newton's estimates, covariance and verdicts."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp

pytestmark = pytest.mark.parametrize("method", ["marquardt", "bfgs", "lbfgs"])

TIME = np.arange(1.0, 9)
EVENT = np.array([1, 1, 0, 1, 1, 0, 1, 1])
X = np.array([1.0, 0, 1, 1, 0, 0, 1, 0])


@pytest.mark.parametrize("ridge", [0, 2])
def test_same_optimum_and_covariance(method, ridge):
    random = np.random.default_rng(0)
    covariates = random.normal(size=(400, 6)) + random.normal(size=(400, 1))
    time = random.exponential(size=400) / np.exp(covariates @ np.linspace(-1, 1, 6))
    rows = covariates * [1, 1e6, 1e-6, 1, 1, 1], time, random.random(400) < 0.7
    newton, fit = rp.cox(*rows, ridge=ridge), rp.cox(*rows, ridge=ridge, method=method)
    assert fit.success
    assert_allclose(fit.coef, newton.coef, rtol=1e-8)
    assert_allclose(fit.cov, newton.cov, rtol=1e-7)
    assert method == "marquardt" or fit.n_iter > newton.n_iter


def test_overshoot(method):
    x = np.isin(np.arange(50), [0, 2])
    assert_allclose(rp.cox(x, np.arange(1, 51), np.ones(50), method=method).coef, 4.3448101, rtol=1e-7)


@pytest.mark.filterwarnings("ignore:.*(alias|collinear)")
def test_aliasing(method):
    fit = rp.cox(np.c_[X, 2 * X], TIME, EVENT, method=method)
    assert fit.success
    assert_allclose(fit.coef, [0.7751564504, np.nan], rtol=1e-9)


def test_separation(method):
    with pytest.warns(rp.ConvergenceWarning):
        newton, fit = (rp.cox(np.c_[TIME <= 4, X], TIME, EVENT, method=m) for m in ("newton", method))
    assert fit.outcome == rp.Outcome.INFINITE_ESTIMATE
    assert_array_equal(np.isinf(fit.se), [True, False])
    assert_allclose(fit.coef[1], newton.coef[1], rtol=1e-8)


def test_iteration_limit(method):
    with pytest.warns(rp.ConvergenceWarning):
        fit = rp.cox(X, TIME, EVENT, method=method, max_iter=1)
    assert (fit.outcome, fit.n_iter) == (rp.Outcome.MAX_ITERATIONS, 1)
