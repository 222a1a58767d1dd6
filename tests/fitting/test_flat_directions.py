"""A flat direction may be a redundancy, a valley or a plateau."""

import math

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


@pytest.mark.parametrize("seed", [0, 11, 48])
@pytest.mark.parametrize(
    ("across", "up"), [(1e-20, 1e-6), (1e-12, 1e-12), (1e-9, 1e-12), (1e-6, 1e-20), (1e-6, 1e-9)]
)
def test_a_sigmoid_that_acts_as_a_line_is_no_fit(across, up, seed):
    def sigmoid(x, a, k, m, c):
        return a / (1 + exp(-k * (x - m))) + c

    noise = 0.02 * np.random.default_rng(seed).standard_normal(X.size)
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


def tabulated(x, a, b, k, c):
    if not 1e-3 < a < 1e3:
        raise LookupError("outside the table")
    return a * b * exp(-k * x) + c


@pytest.mark.parametrize(
    "model",
    [
        lambda x, a, b, k, c: (math.log(a) + b) * exp(-k * x) + c,
        lambda x, a, b, k, c: (math.exp(a) + math.exp(b)) * exp(-k * x) + c,
        lambda x, a, b, k, c: float(a) ** float(b) * exp(-k * x) + c,
        tabulated,
    ],
)
def test_a_model_may_fail_where_it_is_only_explored(model):
    start = [1.9, 1.2, 1.2, 0.4]
    assert_allclose(rp.curve_fit(model, X, Y, start).fitted, DECAY.fitted, 1e-7)
    assert rp.curve_fit_many(model, X, [Y], start).success.all()
    assert rp.least_squares(lambda p: model(X, *p) - Y, start).success


@pytest.mark.parametrize(("kind", "lasting"), [(ValueError, True), (TimeoutError, False)])
def test_an_error_that_is_not_the_domains_ends_an_exploration(kind, lasting):
    far = []

    def model(x, a, b, k, c):
        if abs(b) > 1e6 or (lasting and far):
            far.append(b)
            raise kind("mine")
        return decay(x, a, k, c)

    with pytest.raises(kind, match="mine"):
        rp.curve_fit(model, X, Y, [1.5, 0.9, 1.1, 0.4])


def test_a_square_that_is_best_at_zero():
    x = np.linspace(0.1, 5, 40)
    for seed in range(12):
        y = 1 - 0.3 * x + 0.02 * np.random.default_rng(seed).standard_normal(x.size)
        fit = rp.curve_fit(lambda x, a, c: a * a * x + c, x, y, [0.5, 1])
        assert_allclose(fit.params, [0, y.mean()], atol=1e-6)


def test_a_slope_in_the_last_digits_of_x():
    x = np.arange(10.0)
    found = rp.least_squares(lambda p: p[0] * (x + 1e14) + p[1] - (2 * x + 1 + 0.1 * (-1) ** x), [1, 1])
    assert not found.success or found.x[0] == pytest.approx(2, 0.02)


def test_a_valley_that_rounding_closes():
    x, y = 1e-12 * X, 2.5e-12 * -np.expm1(-X) * (1 + 0.01 * np.sin(99 * X))
    found = rp.least_squares(lambda p: p[0] * (1 - exp(-p[1] * x)) - y, [1, 1])
    assert not found.success or found.x[1] == pytest.approx(1e12, 0.05)


def test_a_map_that_may_move_as_a_whole_is_not_walked():
    random = np.random.default_rng(0)
    points = random.uniform(0, 10, (120, 2))
    first, second = np.repeat(np.arange(120), 4), random.integers(1, 120, 480)
    second = (first + second) % 120

    def lengths(p):
        return np.hypot(*(p.reshape(-1, 2)[first] - p.reshape(-1, 2)[second]).T)

    measured = lengths(points) + 0.01 * random.standard_normal(480)
    pattern = sparse.kron(np.eye(120)[first] + np.eye(120)[second], np.ones((1, 2)))
    found = rp.least_squares(lambda p: lengths(p) - measured, points.ravel(), jac_sparsity=pattern)
    assert found.success
    assert len(found.unidentified) > 200
    assert found.njev < 15


def test_a_redundant_phase_is_no_plateau():
    x, random = np.linspace(0.05, 5, 30), np.random.default_rng(0)
    for _ in range(40):
        y, start = np.sin(x + 0.3) + 0.02 * random.standard_normal(30), random.uniform(0.5, 2, 4)
        fit = rp.curve_fit(lambda x, a, b, p, c: a * np.sin(x + p) + b * np.cos(x) + c, x, y, start)
        design = np.column_stack([np.sin(x), np.cos(x), np.ones(30)])
        assert fit.chi2 == pytest.approx(np.linalg.lstsq(design, y, rcond=None)[1][0])
