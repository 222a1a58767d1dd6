import math

import numpy as np
import pytest

import raphson as rp

DOTTIE = 0.7390851332151607


def f(x, k=1):
    return k * (math.cos(x) - x)


def slope(x, k=1):
    return k * (-math.sin(x) - 1)


@pytest.mark.parametrize(
    ("given", "most_calls"),
    [
        ({"bracket": (0, 2)}, 10),
        ({"bracket": [2, 0], "method": "brentq"}, 10),
        ({"bracket": (0, 2), "fprime": slope}, 16),
        ({"bracket": (0, 2), "method": "bisect"}, 55),
        ({"x0": 0}, 15),
        ({"x0": 0, "x1": 1, "method": "secant"}, 12),
        ({"x0": 0, "method": "newton"}, 16),
        ({"x0": 0, "method": "Newton", "fprime": slope}, 16),
        ({"x0": 0, "method": "halley", "fprime": slope, "fprime2": lambda x, k: -k * math.cos(x)}, 18),
    ],
)
@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_methods(given, most_calls, unit):
    result = rp.root_scalar(f, args=(unit,), **given)
    assert result.converged
    assert result.success
    assert result.root == pytest.approx(DOTTIE, rel=2e-15)
    assert result.function_calls <= most_calls


def test_value_and_slope_together():
    assert rp.root_scalar(lambda x: (f(x), slope(x)), x0=1, fprime=True).root == pytest.approx(DOTTIE)


@pytest.mark.parametrize(
    ("function", "given", "root"),
    [
        (math.atan, {"x0": 5, "fprime": lambda x: 1 / (1 + x * x)}, 0),
        (lambda x: x**3 - 2 * x + 2, {"x0": 0, "fprime": lambda x: 3 * x * x - 2}, -1.7692923542386314),
        (lambda x: math.log(x) if x > 0 else math.nan, {"x0": 50}, 1),
        (lambda x: x - 3, {"x0": 1e-30}, 3),
        (lambda x: x * x - 4, {"x0": 0, "fprime": lambda x: 2 * x}, 2),
        (lambda x: (x - 1) ** 2, {"x0": 3}, 1),
        (lambda x: (x - 1) ** 9, {"bracket": (0, 3)}, 1),
        (lambda x: np.cbrt(x - 0.3), {"bracket": (-1, 3)}, 0.3),
        (lambda x: 1e16 * x - 3, {"bracket": (0, 1e-15)}, 3e-16),
        (lambda x: math.expm1(x) - 1e-20, {"bracket": (-1, 2)}, 1e-20),
        (lambda x: x, {"bracket": (0, 1)}, 0),
    ],
)
def test_the_default_is_safe(function, given, root):
    result = rp.root_scalar(function, **given)
    assert result.success
    assert result.root == pytest.approx(root, rel=1e-9, abs=1e-18 * (root == 0))


@pytest.mark.parametrize(
    ("function", "given"),
    [
        (math.tan, {"bracket": (1, 2)}),
        (lambda x: 1 if x > 0.3 else -1, {"bracket": (0, 1)}),
        (lambda x: x * x + 1, {"x0": 0.5}),
        (lambda x: x * x + 1, {"x0": 0.5, "method": "secant"}),
        (lambda x: math.exp(-x * x), {"x0": 40}),
        (lambda x: x**4 - x**2 + 1, {"x0": 0.001, "method": "secant"}),
        (f, {"bracket": (0, 2), "maxiter": 2}),
    ],
)
def test_no_root_is_no_success(function, given):
    assert not rp.root_scalar(function, **given).converged


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "bracket or x0"),
        ({"bracket": (1, 2)}, "different signs"),
        ({"bracket": (0, 1, 2)}, "two numbers"),
        ({"bracket": (0, np.inf)}, "not finite"),
        ({"x0": 1, "method": "bisect"}, "needs bracket"),
        ({"x0": 1, "x1": 1}, "must differ"),
        ({"x0": 1, "method": "golden"}, "unknown method"),
        ({"x0": 1, "options": {"k": 2}}, "no option 'k'"),
    ],
)
def test_bad_input(given, message):
    with pytest.raises(ValueError, match=message):
        rp.root_scalar(f, **given)


@pytest.mark.parametrize(
    "function", [lambda x: np.float32(x) ** 2 - 2, lambda x: (1e8 + x * x) - 1e8 - 2 + 1e-9]
)
@pytest.mark.parametrize("given", [{"bracket": (0, 5)}, {"x0": 1}, {"x0": 1, "method": "newton"}])
def test_rounding_is_no_jump(function, given):
    result = rp.root_scalar(function, **given)
    assert result.success
    assert result.root == pytest.approx(math.sqrt(2), rel=1e-6)


@pytest.mark.parametrize("place", [0, 0.3])
def test_a_loose_tolerance_tells_a_jump_from_a_steep_root(place):
    given = {"bracket": (-1, 2), "xtol": 1e-4}
    assert rp.root_scalar(lambda x: 1 if x > place else -1, **given).outcome == rp.Outcome.SINGULAR
    assert rp.root_scalar(lambda x: math.tanh(1e12 * (x - place)), **given).success


@pytest.mark.parametrize(
    ("function", "bracket", "root"),
    [
        (lambda x: math.log(x) - 1, (1e-300, 1e300), math.e),
        (lambda x: math.log(x) + 60, (1e-300, 1), math.exp(-60)),
        (lambda x: math.atan(x - 1), (-1e308, 1e308), 1),
    ],
)
def test_a_vast_bracket(function, bracket, root):
    result = rp.root_scalar(function, bracket=bracket)
    assert result.success
    assert result.root == pytest.approx(root)


@pytest.mark.parametrize("method", ["newton", "secant"])
@pytest.mark.parametrize(
    ("function", "x0", "root"),
    [
        (lambda x: x - 3, 1e-9, 3),
        (lambda x: x - 3, 1e-30, 3),
        (lambda x: x - 3e6, 0, 3e6),
        (lambda x: 10 - 1 / x if x > 0 else math.nan, 0.9, 0.1),
    ],
)
def test_tiny_starts_and_steps_outside_the_domain(method, function, x0, root):
    result = rp.root_scalar(function, x0=x0, method=method)
    assert result.success
    assert result.root == pytest.approx(root)


def test_a_derivative_may_be_falsy():
    square = np.poly1d([1, 0, -2])  # a constant polynomial has length zero
    assert rp.root_scalar(
        square, x0=1, fprime=square.deriv(), fprime2=square.deriv(2), method="halley"
    ).success


@pytest.mark.parametrize("method", [None, "newton", "secant"])
@pytest.mark.parametrize(
    ("function", "x0", "root"),
    [
        (lambda x: x**0.5 - 0.1, 4, 0.01),
        (lambda x: math.sqrt(x) - 0.1, 4, 0.01),
        (lambda x: math.log(x) + 3, 10, math.exp(-3)),
        (lambda x: math.log(x**0.5) + 3, 10, math.exp(-6)),
        (lambda x: math.asin(x) - 1.5, 0, math.sin(1.5)),
        (lambda x: math.sqrt(1 - x) - 0.5, 1, 0.75),
    ],
)
def test_a_trial_outside_the_domain(method, function, x0, root):
    result = rp.root_scalar(function, x0=x0, method=method)
    assert result.verified
    assert result.root == pytest.approx(root, rel=1e-9)


@pytest.mark.parametrize("function", [lambda x: math.exp(x) - 1e6, lambda x: 10.0**x - 1e6])
def test_a_trial_that_overflows(function):
    result = rp.root_scalar(function, x0=-3)
    assert result.verified
    assert function(result.root) == pytest.approx(0, abs=1e-5)


def test_a_domain_error_with_derivatives():
    both = lambda x: (math.log(x) + 3, 1 / x)  # noqa: E731
    assert rp.root_scalar(both, x0=10, fprime=True, method="newton").root == pytest.approx(math.exp(-3))


def test_other_errors_and_those_at_the_given_points_are_raised():
    def refuses(x):
        if x < 0:
            raise ValueError("my own")
        return math.sqrt(x) - 0.1

    with pytest.raises(ValueError, match="my own"):
        rp.root_scalar(refuses, x0=4)
    for given in {"x0": -1}, {"bracket": (2, -1)}:
        with pytest.raises(ValueError, match=r"domain|positive"):
            rp.root_scalar(math.log, **given)
    with pytest.raises(TypeError, match="must be real numbers"):
        rp.root_scalar(lambda x: x**0.5, x0=-1)
