"""`curve_fit(xsigma=)`, against algebra and against the same problem written out for scipy."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize

import raphson as rp

RANDOM = np.random.default_rng(0)
TRUE = np.linspace(0, 4, 30)
XSIGMA = RANDOM.uniform(0.02, 0.08, 30)
X = TRUE + RANDOM.normal(0, XSIGMA)
Y = 3 * np.exp(-1.3 * TRUE) + 0.5 + RANDOM.normal(0, 0.04, 30)


def decay(x, a, k, c):
    return a * np.exp(-k * x) + c


def plane(x, a, b):
    return a * x[0] * np.exp(b * x[1])


both = pytest.mark.parametrize("prepare", [lambda f: f, rp.compile], ids=["python", "compiled"])


def written_out(f, x, y, start, sigma, xsigma):
    size = len(start)

    def residuals(p):
        return np.r_[(f(x + xsigma * p[size:].reshape(x.shape), *p[:size]) - y) / sigma, p[size:]]

    found = optimize.least_squares(
        residuals, np.r_[start, np.zeros(x.size)], "3-point", ftol=1e-15, xtol=1e-15
    )
    cov = np.linalg.inv(found.jac.T @ found.jac)[:size, :size] * 2 * found.cost / (y.size - size)
    return found.x[:size], cov, x + xsigma * found.x[size:].reshape(x.shape)


@both
@pytest.mark.parametrize("p0", [None, [2, 1, 0]])
def test_a_curve(prepare, p0):
    params, cov, true = written_out(decay, X, Y, [2, 1, 0], 0.04, XSIGMA)
    fit = rp.curve_fit(prepare(decay), X, Y, p0, 0.04, xsigma=XSIGMA)
    assert_allclose(fit.params, params, 1e-6)
    assert_allclose(fit.cov, cov, 1e-4)
    assert_allclose(fit.fitted_x, true, atol=1e-6)
    assert (fit.dof, fit.verified) == (27, True)


@both
def test_two_predictors_of_which_one_is_exact(prepare):
    x = np.array([X + 1, np.cos(7 * TRUE)])
    y = plane([TRUE + 1, x[1]], 2, 0.5) + Y - decay(TRUE, 3, 1.3, 0.5)
    params, cov, _ = written_out(plane, x, y, [1, 1], 0.04, np.array([[0.05], [0]]))
    fit = rp.curve_fit(prepare(plane), x, y, [1, 1], 0.04, xsigma=[0.05, 0])
    assert_allclose(fit.params, params, 1e-6)
    assert_allclose(fit.cov, cov, 1e-4)
    assert_allclose(fit.fitted_x[1], x[1])


@both
@pytest.mark.parametrize(("unit", "origin"), [(1, 0), (1e-9, 0), (1e9, 0), (1, 1e4)])
def test_a_line_is_deming_regression(prepare, unit, origin):
    y = 2 * TRUE + Y - decay(TRUE, 3, 1.3, 0.5)
    (xx, xy), (_, yy) = np.cov(X, y)
    ratio = (0.04 / 0.05) ** 2
    slope = (yy - ratio * xx + np.sqrt((yy - ratio * xx) ** 2 + 4 * ratio * xy**2)) / (2 * xy)
    fit = rp.curve_fit(
        prepare(lambda x, a, b: a * x + b), unit * X + origin, y, None, 0.04, xsigma=0.05 * unit
    )
    assert_allclose(fit["a"] * unit, slope, 1e-6)


def test_exact_x_is_the_ordinary_fit_even_at_a_dose_of_zero():
    dose = np.r_[0, np.geomspace(0.01, 100, 11)]
    y = rp.models.logistic4(dose, 0, 1, 1, 0.7) + RANDOM.normal(0, 0.02, 12)
    plain, fit = (rp.curve_fit(rp.models.logistic4, dose, y, xsigma=xsigma) for xsigma in (None, 0))
    assert_allclose(fit.params, plain.params, 1e-6)
    assert_allclose(fit.cov, plain.cov, 1e-4)
    assert rp.curve_fit(rp.models.logistic4, dose, y, sigma=0.02, xsigma=0.05 * dose).verified


def test_profiles_bounds_gaps_and_pickles():
    fit = pickle.loads(pickle.dumps(rp.curve_fit(rp.compile(decay), X, Y, None, 0.04, True, xsigma=XSIGMA)))
    for limit in fit.confint(method="profile")[1]:
        held = rp.curve_fit(decay, X, Y, None, 0.04, xsigma=XSIGMA, fixed={"k": limit})
        assert_allclose(held.chi2 - fit.chi2, 1.959964**2, 1e-5)
    assert rp.curve_fit(decay, X, Y, None, 0.04, xsigma=XSIGMA, bounds={"k": (0, 1)})["k"] == 1
    gap = np.where(np.arange(30) == 4, np.nan, XSIGMA)
    omitted = rp.curve_fit(decay, X, Y, None, 0.04, xsigma=gap, nan_policy="omit")
    x, y, xsigma = np.delete([X, Y, XSIGMA], 4, 1)
    assert_allclose(omitted.params, rp.curve_fit(decay, x, y, None, 0.04, xsigma=xsigma).params)
    assert "errors in x" in fit.summary()
    assert fit.plot().containers[0].has_xerr


@both
@pytest.mark.parametrize("limit", [{"maxfev": 1}, {"maxfev": 3}, {"max_nfev": 2}, {"max_iter": 0}])
def test_a_limit_that_falls_within_the_first_step(prepare, limit):
    with pytest.raises(rp.FitError, match="limit"):
        rp.curve_fit(prepare(decay), X, Y, [1, 2, 3], xsigma=0.1, **limit)
    assert not rp.curve_fit_many(prepare(decay), X, [Y, Y], [1, 2, 3], shared="k", **limit).success.any()


@pytest.mark.parametrize(
    ("f", "options", "message"),
    [
        (decay, {"xsigma": -1}, "not negative"),
        (decay, {"xsigma": [1, 2]}, "has shape"),
        (decay, {"xsigma": 1, "loss": "huber"}, "a loss"),
        (lambda x, a, b: a * (x - x.mean()) + b, {"xsigma": 0.1}, "that point's x alone"),
    ],
)
def test_refusals(f, options, message):
    with pytest.raises(ValueError, match=message):
        rp.curve_fit(f, X, Y, **options)


def test_a_dose_of_zero_stays_in_the_models_domain():
    def hill(x, top, half, slope):
        return top * x**slope / (half**slope + x**slope)

    x, start = np.linspace(0, 4, 30), [2, 1, 2.3]
    y = hill(x, *start) + np.random.default_rng(4).normal(0, 0.05, 30)
    fit = rp.curve_fit(hill, x, y, start, sigma=0.05, xsigma=0.03)
    # The curve is flat at zero, so that point gains nothing by moving.
    exact = rp.curve_fit(hill, x, y, start, sigma=0.05, xsigma=0.03 * (x > 0))
    np.testing.assert_allclose([fit.params, fit.se], [exact.params, exact.se], 1e-4)
    assert fit.dof == exact.dof
