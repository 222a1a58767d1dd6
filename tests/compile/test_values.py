"""Values against NumPy and SciPy, and derivatives against mpmath."""

import itertools

import mpmath as mp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

import raphson as rp


def ndtr(z):
    return mp.erfc(-z / mp.sqrt(2)) / 2


# Each function, the same in mpmath, and an interval on which it is smooth.
UNARY = {
    np.negative: (lambda u: -u, -5, 5),
    np.abs: (abs, -5, 5),
    np.square: (lambda u: u * u, -5, 5),
    np.reciprocal: (lambda u: 1 / u, 0.1, 5),
    np.sqrt: (mp.sqrt, 0.01, 50),
    np.cbrt: (mp.cbrt, 0.01, 50),
    np.exp: (mp.exp, -50, 50),
    np.exp2: (lambda u: 2**u, -50, 50),
    np.expm1: (mp.expm1, -5, 5),
    np.log: (mp.log, 0.01, 50),
    np.log2: (lambda u: mp.log(u, 2), 0.01, 50),
    np.log10: (mp.log10, 0.01, 50),
    np.log1p: (mp.log1p, -0.9, 5),
    np.sin: (mp.sin, -50, 50),
    np.cos: (mp.cos, -50, 50),
    np.tan: (mp.tan, -1.5, 1.5),
    np.arcsin: (mp.asin, -0.99, 0.99),
    np.arccos: (mp.acos, -0.99, 0.99),
    np.arctan: (mp.atan, -20, 20),
    np.sinh: (mp.sinh, -20, 20),
    np.cosh: (mp.cosh, -20, 20),
    np.tanh: (mp.tanh, -20, 20),
    np.arcsinh: (mp.asinh, -20, 20),
    np.arccosh: (mp.acosh, 1.01, 20),
    np.arctanh: (mp.atanh, -0.99, 0.99),
    np.deg2rad: (mp.radians, -5, 5),
    np.rad2deg: (mp.degrees, -5, 5),
    np.sinc: (mp.sincpi, -0.9, 0.9),
    special.erf: (mp.erf, -5, 5),
    special.erfc: (mp.erfc, -5, 20),
    special.gamma: (mp.gamma, 0.1, 20),
    special.gammaln: (mp.loggamma, 0.1, 50),
    special.expit: (lambda u: 1 / (1 + mp.exp(-u)), -30, 30),
    special.log_expit: (lambda u: -mp.log1p(mp.exp(-u)), -30, 30),
    special.logit: (lambda u: mp.log(u / (1 - u)), 0.01, 0.99),
    special.ndtr: (ndtr, -20, 5),
    special.log_ndtr: (lambda u: mp.log(ndtr(u)), -60, 6),
}
STEPS = [np.sign, np.floor, np.ceil, np.trunc, np.rint, np.isnan, np.isinf, np.isfinite, np.logical_not]
BINARY = {
    np.add: lambda u, v: u + v,
    np.subtract: lambda u, v: u - v,
    np.multiply: lambda u, v: u * v,
    np.divide: lambda u, v: u / v,
    np.power: lambda u, v: u**v,
    np.minimum: min,
    np.maximum: max,
    np.fmin: min,
    np.fmax: max,
    np.hypot: mp.hypot,
    np.arctan2: mp.atan2,
    np.remainder: lambda u, v: u % v,
    np.logaddexp: lambda u, v: mp.log(mp.exp(u) + mp.exp(v)),
    np.logaddexp2: lambda u, v: mp.log(2**u + 2**v, 2),
    special.xlogy: lambda u, v: u * mp.log(v),
    special.xlog1py: lambda u, v: u * mp.log1p(v),
    special.betaln: lambda u, v: mp.log(mp.beta(u, v)),
}
COMPARISONS = [np.less, np.less_equal, np.greater, np.greater_equal, np.equal, np.not_equal]
OTHERS = [np.floor_divide, np.heaviside, np.logical_and, np.logical_or, np.logical_xor]

SIZES = [
    0.0,
    1e-310,
    1e-200,
    1e-20,
    1e-8,
    0.3,
    0.5,
    1,
    2,
    2.5,
    3,
    14.9,
    30,
    100,
    705,
    750,
    1e5,
    1e12,
    1e200,
    np.inf,
]
EXTREMES = np.array([np.nan, *SIZES, *np.negative(SIZES)])


def name(function):
    return function.__name__


def check_derivatives(model, exact, x, params, rtol=1e-11):
    """`exact(x, *params)` is the model in mpmath."""
    size = len(params)
    orders = np.eye(size, dtype=int)
    with mp.workdps(50):

        def derivative(order):
            return float(
                mp.diff(lambda *p: exact(mp.mpf(x), *p), params, order.tolist(), h=mp.mpf(10) ** -20)
            )

        gradient = np.array([derivative(order) for order in orders])
        hessian = np.array([[derivative(first + second) for first in orders] for second in orders])
    floor = rtol * max(np.abs(gradient).max(), np.abs(hessian).max()) + 1e-200
    assert_allclose(model.jacobian(x, *params), gradient, rtol, floor)
    assert_allclose(model.hessian(x, *params), hessian, rtol, floor)


@pytest.mark.parametrize("function", [*UNARY, *STEPS], ids=name)
def test_one_argument_agrees_everywhere(function):
    random = np.random.default_rng(0)
    x = np.concatenate([EXTREMES, random.normal(size=3000) * 10 ** random.uniform(-3, 2.5, 3000)])
    if function in (special.gamma, special.gammaln):  # SciPy's own releases differ at the poles
        x = x[x > 1e-300]
    if function is np.sinc:
        x = x[np.abs(x) < 1e100]
    with np.errstate(all="ignore"):
        expected = function(x).astype(float)
    near_a_root = 1e-15 if function in (np.sinc, special.gammaln, special.logit) else 1e-300
    rtol = 1e-12 if function in (special.ndtr, special.log_ndtr, special.erfc, special.gamma) else 1e-13
    assert_allclose(rp.compile(lambda x, a: function(a * x))(x, 1), expected, rtol, near_a_root)


@pytest.mark.parametrize("function", [*BINARY, *COMPARISONS, *OTHERS], ids=name)
def test_two_arguments_agree_everywhere(function):
    u, v = np.array(list(itertools.product(EXTREMES, EXTREMES))).T
    if function in (special.betaln, np.logaddexp2, np.floor_divide):
        u, v = np.random.default_rng(0).uniform(0.1, 30, (2, 500))
    if function in (special.xlogy, special.xlog1py):
        u, v = u[~np.isnan(v)], v[~np.isnan(v)]
    with np.errstate(all="ignore"):
        expected = function(u, v).astype(float)
    found = rp.compile(lambda x, a: function(a * x[0], x[1]))((u, v), 1)
    assert_allclose(found, expected, 1e-13, 1e-13 if function is special.betaln else 1e-300)


@pytest.mark.parametrize("exponent", [0, 1, 2, 3, 7, -1, -2, -5, 0.5, -0.5, 1.5, -2.3, 40, 41])
def test_constant_exponents(exponent):
    x = np.array([np.nan, -3, -0.2, 0, 0.2, 1, 3, 1e5, np.inf])
    model = rp.compile(lambda x, a: (a * x) ** exponent)
    with np.errstate(all="ignore"):
        assert_allclose(model(x, 1), x**exponent, 1e-14)
    check_derivatives(model, lambda x, a: (a * x) ** exponent, 1.3, [0.9])


@pytest.mark.parametrize("function", UNARY, ids=name)
def test_derivatives_of_one_argument(function):
    exact, low, high = UNARY[function]
    model = rp.compile(lambda x, a: function(x + a))
    for point in [*np.linspace(low, high, 8), *([1e-3] if low < 0 else [])]:
        check_derivatives(model, lambda x, a: exact(x + a), 0.0, [point])


@pytest.mark.parametrize("function", BINARY, ids=name)
def test_derivatives_of_two_arguments(function):
    model = rp.compile(lambda x, a, b: function(a * x, b + x))
    for params in np.random.default_rng(1).uniform(0.2, 4, (3, 2)).tolist():
        check_derivatives(model, lambda x, a, b: BINARY[function](a * x, b + x), 0.7, params)


def random_tree(random, depth):
    """A function of (x, a, b, c) in NumPy, and the same in mpmath."""
    if depth == 0:
        place, constant = random.integers(5), random.uniform(0.5, 2)
        return (lambda *values: (*values, constant)[place],) * 2
    (f, exact_f), (g, exact_g) = random_tree(random, depth - 1), random_tree(random, random.integers(depth))
    kind = random.integers(6)
    if kind == 0:
        return (
            lambda *v: np.where(v[0] > 1, f(*v), g(*v)),
            lambda *v: exact_f(*v) if v[0] > 1 else exact_g(*v),
        )
    if kind <= 2:
        function = list(UNARY)[random.integers(len(UNARY))]
        exact, low, high = UNARY[function]
        low, high = max(low, -3), min(high, 3)
        return (
            lambda *v: function(low + (high - low) / (1.1 + f(*v) ** 2)),
            lambda *v: exact(low + (high - low) / (1.1 + exact_f(*v) ** 2)),
        )
    if kind <= 4:
        function = list(BINARY)[random.integers(3)]
        return lambda *v: function(f(*v), g(*v)), lambda *v: BINARY[function](exact_f(*v), exact_g(*v))
    function = list(BINARY)[random.integers(len(BINARY))]
    return (
        lambda *v: function(2 + np.sin(f(*v)), 1.5 + np.cos(g(*v))),
        lambda *v: BINARY[function](2 + mp.sin(exact_f(*v)), 1.5 + mp.cos(exact_g(*v))),
    )


@pytest.mark.parametrize("seed", range(60))
def test_random_expression(seed):
    random = np.random.default_rng(seed)
    function, exact = random_tree(random, 5)
    model = rp.compile(function, parameters=3)
    x, params = random.uniform(0.2, 2, 601), random.uniform(0.5, 2, 3).tolist()
    assert_allclose(model(x, *params), function(x, *params), 1e-11, 1e-12)
    assert_allclose(model.jacobian(x, *params)[-1], model.jacobian(x[-1], *params), 1e-15)
    check_derivatives(model, exact, x[0], params, 1e-9)


@pytest.mark.parametrize("b", [0.3, 1, 2, 2.5])
@pytest.mark.parametrize(
    "function",
    [
        lambda x, a, b: a * x**b,
        lambda x, a, b: (x / a) ** b,
        lambda x, a, b: np.sqrt(a * x) * b,
        lambda x, a, b: np.exp(b * (np.log(x) - a)),
        lambda x, a, b: 1 / (1 + (a / x) ** b),
        lambda x, a, b: 1 / (1 + (x / a) ** -b),
        lambda x, a, b: 1 / (1 + np.exp(b * (1e4 + a - x))),
        lambda x, a, b: np.where(x > 0, b * np.log(x - a) / x, 0),
        lambda x, a, b: np.sqrt(np.where(x > 0, a * b, 0)),
        lambda x, a, b: np.maximum(x - a, 0) ** b,
    ],
)
def test_a_model_that_is_zero_near_the_parameters_has_zero_derivatives(function, b):
    model = rp.compile(function)
    assert model(0.0, 1.5, b) == 0
    assert not model.jacobian(0.0, 1.5, b).any()
    assert not model.hessian(0.0, 1.5, b).any()


def test_a_slope_that_is_infinite_or_undefined_is_not_hidden():
    assert rp.compile(lambda x, a: np.sqrt(x + a)).jacobian(0.0, 0.0) == np.inf
    assert np.isnan(rp.compile(lambda x, b: x**b).jacobian(-2.0, 2.0))
    assert rp.compile(lambda x, a: (x + a) ** 1.5).jacobian(0.0, 0.0) == 0
    assert rp.compile(lambda x, a, b: a**b).jacobian(0.0, 0.0, 1.0).tolist() == [1, 0]


@pytest.mark.parametrize("rows", [0, 1, 7, 8, 9, 255, 256, 257, 300_001])
def test_any_number_of_rows(rows):
    x = np.linspace(1, 2, rows)
    model = rp.compile(lambda x, a, k: a * np.exp(-k * x) + np.log(x))
    assert_allclose(model(x, 2, 3), 2 * np.exp(-3 * x) + np.log(x), 1e-14)
    assert_allclose(model.jacobian(x, 2, 3), np.exp(-3 * x)[:, None] * np.c_[x / x, -2 * x], 1e-14)
