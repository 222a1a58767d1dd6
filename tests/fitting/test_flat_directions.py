"""A flat direction may be a redundancy, a valley or a plateau."""

import numpy as np
import pytest
from numpy import exp
from numpy.testing import assert_allclose
from scipy import sparse

import raphson as rp
from fitting.curves import START, X, Y, decay

DECAY = rp.curve_fit(decay, X, Y, START)


@pytest.mark.parametrize("bounds", [(-np.inf, np.inf), (0, 50)])
@pytest.mark.parametrize("y", [Y, DECAY.fitted], ids=["noisy", "exact"])
@pytest.mark.parametrize(
    ("model", "names"),
    [
        (lambda x, a, b, k, c: (a + 0.37 * b) * exp(-k * x) + c, ("a", "b")),
        (lambda x, a, b, k, c: a * b * exp(-k * x) + c, ("a", "b")),
        (lambda x, a, b, k, c: a * exp(-k / b * x) + c, ("b", "k")),
        (lambda x, a, b, k, c: a * exp(b - k * x) + c, ("a", "b")),
    ],
)
def test_a_symmetry_is_verified_in_a_few_calls(model, names, y, bounds):
    fit = rp.curve_fit(model, X, y, [1.5, 0.9, 1.1, 0.4], bounds=bounds)
    assert fit.unidentified == names
    assert_allclose(fit.fitted, DECAY.fitted, 1e-7)
    assert fit.nfev < 100


@pytest.mark.parametrize("make", [rp.compile, lambda f: f])
@pytest.mark.parametrize(
    "model",
    [
        lambda x, a, b, k, c: (a * a + b * b) * exp(-k * x) + c,
        lambda x, a, b, k, c: a * (1 + b * exp(-k * x)) + c,
        lambda x, a, b, k, c: a * exp(-k * x) + c,
    ],
)
def test_other_redundancies_are_minima_too(model, make):
    assert_allclose(rp.curve_fit(make(model), X, Y, [1.5, 0.9, 1.1, 0.4]).fitted, DECAY.fitted, 1e-7)


def test_parameters_that_have_an_effect_only_together_are_not_unused():
    x, y = 1e6 * (X + 0.05), 1e12 * Y
    found = rp.least_squares(lambda p: p[0] * exp(-x / p[1]) + p[2] - y, np.ones(3))
    assert not found.success or 2 * found.cost < 1.001e24 * DECAY.chi2


@pytest.mark.parametrize(("across", "up"), [(1e-20, 1e-6), (1e-12, 1e-12), (1e-9, 1e-12), (1e-6, 1e-20)])
def test_a_sigmoid_that_acts_as_a_line_is_no_fit(across, up):
    def sigmoid(x, a, k, m, c):
        return a / (1 + exp(-k * (x - m))) + c

    noise = 0.02 * np.random.default_rng(0).standard_normal(X.size)
    y = up * (sigmoid(X, 2.5, 2, 2, 0.3) + noise)
    fits = rp.curve_fit_many(rp.compile(sigmoid), across * X, [y], [1, 1, 1, 1.001])
    assert not fits.success[0] or fits.chi2[0] <= up**2 * (noise @ noise)


def test_a_valley_among_many_parameters():
    x, y = X * 1e-3, Y * 1e-12
    pattern = sparse.block_diag([np.ones((X.size, 3)), sparse.eye_array(300)])

    def residuals(p):
        return np.append(decay(x, *p[:3]) - y, 1e-12 * (p[3:] - 2))

    found = rp.least_squares(residuals, np.ones(303), jac_sparsity=pattern)
    assert not found.success or 2 * found.cost < 1.001e-24 * DECAY.chi2


@pytest.mark.parametrize("unit", [1, 1e3])
def test_a_linear_model_takes_few_calls(unit):
    fit = rp.curve_fit(lambda x, *p: np.polyval(p, x), X, unit * Y, [0.5] * 3)
    assert_allclose(fit.params, np.polyfit(X, unit * Y, 2), 1e-9)
    assert fit.nfev <= 24
