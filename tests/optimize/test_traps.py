"""Inputs that break other optimisers, through every method."""

import traceback

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp
from optimize.mgh import rosen, rosen_gradient, rosen_hessian

BOUNDED = ["newton", "marquardt", "bfgs", "lbfgs", "nelder-mead"]
METHODS = [*BOUNDED, "trust-exact", "newton-cg", "dfp", "cg", "steepest", "coordinate"]
START = [-1.2, 1]
X = np.arange(10.0)
Y = 2 * X + 1 + 0.1 * (-1) ** X
LINE = np.polyfit(X, Y, 1)

every_method = pytest.mark.parametrize("method", METHODS)
bounded_methods = pytest.mark.parametrize("method", BOUNDED)


def line(p, x=X):
    return np.sum((p[0] * x + p[1] - Y) ** 2)


def line_gradient(p, x=X):
    residuals = p[0] * x + p[1] - Y
    return 2 * np.array([residuals @ x, residuals.sum()])


def assert_found(result, x, rtol=1e-6, atol=0):
    assert result.success, result
    assert_allclose(result.x, x, rtol=rtol, atol=atol)


@every_method
@pytest.mark.parametrize("start", [0, 1e-9, -1e-30, 1e-300, 3, 1e9])
@pytest.mark.parametrize("jac", [None, lambda p: 2 * (p - 3)])
def test_tiny_or_zero_start(method, start, jac):
    assert_found(rp.minimize(lambda p: (p[0] - 3) ** 2, start, method=method, jac=jac), 3)


@every_method
@pytest.mark.parametrize("offset", [0, 1])
@pytest.mark.parametrize("start", [[1, -2], [0, 0], [1e-9, 0]])
def test_minimum_at_zero(method, offset, start):
    result = rp.minimize(lambda p: offset + p @ p + p[0] * p[1], start, method=method)
    assert_found(result, 0, atol=1e-6)


@bounded_methods
def test_start_on_a_bound(method):
    assert_found(rp.minimize(lambda p: (p[0] - 3) ** 2, 0, method=method, bounds=[(0, None)]), 3)
    assert_found(rp.minimize(line, [0, 0], method=method, bounds=rp.Bounds(0, np.inf)), LINE)


@bounded_methods
@pytest.mark.parametrize("jac", [None, rosen_gradient])
@pytest.mark.parametrize(
    ("bounds", "expected"),
    [
        ([(-2, 0.5), (-1, 2)], [0.5, 0.25]),
        ([(1.5, 2), (None, None)], [1.5, 2.25]),
        ([(0.3, 0.3), (-5, 5)], [0.3, 0.09]),
        ([(0.3, 0.3), (2, 2)], [0.3, 2]),
        ([(0.3, 0.3 + 1e-10), (-5, 5)], [0.3, 0.09]),
        ([(-5, 1), (-5, 1)], [1, 1]),
        ([(-50, 50), (-50, 50)], [1, 1]),
    ],
)
def test_nothing_is_evaluated_outside_the_bounds(method, jac, bounds, expected):
    low, high = np.array(bounds, dtype=float).T

    def fenced(x):
        assert not np.any((x < low) | (x > high))
        return rosen(x)

    assert_found(rp.minimize(fenced, START, method=method, jac=jac, bounds=bounds), expected)


@bounded_methods
def test_inactive_bounds_change_nothing(method):
    free = rp.minimize(rosen, START, method=method)
    boxed = rp.minimize(rosen, START, method=method, bounds=rp.Bounds(-1e6, 1e6))
    assert_array_equal(boxed.x, free.x)
    assert boxed.nfev == free.nfev


@every_method
@pytest.mark.parametrize("factor", [1e6, 1e-8, 1e-60, 1e60])
@pytest.mark.parametrize("order", range(3))
def test_units_of_the_objective(method, factor, order):
    functions = [lambda x, f=f: factor * f(x) for f in (rosen, rosen_gradient, rosen_hessian)]
    given = dict(zip(["fun", "jac", "hess"], functions[: order + 1], strict=False))
    start = [1.01, 1.02] if method in ("steepest", "coordinate") else START
    assert_found(rp.minimize(x0=start, method=method, **given), 1)


@every_method
@pytest.mark.parametrize("hess", [None, rosen_hessian])
def test_large_constant_in_the_objective(method, hess):
    assert_found(rp.minimize(lambda x: 1e10 + rosen(x), START, (), method, rosen_gradient, hess), 1)


@every_method
@pytest.mark.parametrize("jac", [None, line_gradient])
@pytest.mark.parametrize("unit", [1e16, 1e-16])
@pytest.mark.parametrize("slope", [2, 0])
def test_units_of_a_parameter(method, jac, unit, slope):
    result = rp.minimize(line, [slope / unit, 1], args=(X * unit,), method=method, jac=jac)
    assert_found(result, LINE / [unit, 1])


@every_method
@pytest.mark.parametrize("jac", [None, lambda p: np.tanh(p - 1e9)])
def test_large_location(method, jac):
    result = rp.minimize(lambda p: np.logaddexp(p[0] - 1e9, 1e9 - p[0]), 1e9 + 40, method=method, jac=jac)
    assert_found(result, 1e9, rtol=1e-11)


@every_method
def test_unidentified_parameters(method):
    summed = rp.minimize(lambda p: line([p[0] + p[1], p[2]]), [1, 0.5, 0], method=method)
    assert summed.success
    assert_allclose([summed.x[0] + summed.x[1], summed.x[2]], LINE, rtol=1e-5)
    unused = rp.minimize(line, [1, 0, 7], method=method)
    assert unused.success
    assert_allclose(unused.x[:2], LINE, rtol=1e-5)


@every_method
@pytest.mark.parametrize("wrap", [np.float32, lambda value: float(np.float32(value))])
def test_single_precision_output(method, wrap):
    result = rp.minimize(lambda p: wrap(line(p)), np.float32([0, 0]), method=method)
    assert result.x.dtype == np.float64
    assert_found(result, LINE, rtol=2e-3)


@every_method
def test_single_precision_throughout(method):
    x, y = X.astype(np.float32), Y.astype(np.float32)
    result = rp.minimize(
        lambda p: np.sum((np.float32(p[0]) * x + np.float32(p[1]) - y) ** 2), [1, 0], method=method
    )
    assert_found(result, LINE, rtol=2e-3)


@every_method
@pytest.mark.parametrize("outside", [np.inf, np.nan])
@pytest.mark.parametrize("start", [0.9, 1e-12, 1e4])
@pytest.mark.parametrize("jac", [None, lambda p: 10 - 1 / p])
def test_outside_the_domain(method, outside, start, jac):
    result = rp.minimize(lambda p: 10 * p[0] - np.log(p[0]) if p[0] > 0 else outside, start, (), method, jac)
    assert_found(result, 0.1)


@every_method
@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_never_finite(method, value):
    with pytest.raises(ValueError, match=r"not finite.*at the start"):
        rp.minimize(lambda p: value, [1, 2], method=method)


@every_method
@pytest.mark.parametrize(
    "fun", [lambda p: -p[0], lambda p: -np.exp(p[0]), lambda p: -(p @ p), lambda p: p[0] ** 3]
)
@pytest.mark.parametrize("start", [0.0, 1.0])
def test_unbounded(method, fun, start):
    with np.errstate(over="ignore"):
        assert rp.minimize(fun, start, method=method).outcome == rp.Outcome.UNBOUNDED


@every_method
@pytest.mark.parametrize("order", range(3))
def test_saddle(method, order):
    given = [lambda p: 2 * p * [1, -1], lambda p: np.diag([2.0, -2.0])][:order]
    result = rp.minimize(lambda p: p[0] ** 2 - p[1] ** 2, [1, 0], (), method, *given)
    assert not result.success
    assert result.outcome in (rp.Outcome.UNBOUNDED, rp.Outcome.SADDLE)


@every_method
def test_a_saddle_is_left_for_a_minimum(method):
    result = rp.minimize(lambda p: p[0] ** 2 + (p[1] ** 2 - 1) ** 2, [1, 0], method=method)
    assert result.success
    assert_allclose(np.abs(result.x), [0, 1], atol=1e-6)


@every_method
@pytest.mark.parametrize("offset", [0, 1])
@pytest.mark.parametrize("jac", [None, lambda p: -np.exp(-p)])
def test_an_asymptote_is_no_success(method, offset, jac):
    with np.errstate(over="ignore"):
        assert not rp.minimize(lambda p: offset + np.exp(-p[0]), 0, method=method, jac=jac).success


@every_method
def test_a_plateau_is_crossed_or_is_no_success(method):
    def well(p, centre):
        return -np.exp(-np.sum((p - centre) ** 2))

    assert_found(rp.minimize(well, [100, 100], 0, method), 0, atol=1e-6)
    assert not rp.minimize(well, [100, 100], [-300, 700], method).success


@pytest.mark.parametrize("method", METHODS[:4] + METHODS[5:-1])
@pytest.mark.parametrize("jac", [lambda x: -rosen_gradient(x), lambda x: rosen_gradient(x + 0.1)])
def test_a_wrong_gradient_is_no_success(method, jac):
    assert not rp.minimize(rosen, START, method=method, jac=jac).success


@every_method
def test_aliasing(method):
    kept, gradient = [], np.empty(2)

    def careless(p):
        kept.append((p, p.copy()))
        return line(p)

    def reusing(p):
        gradient[:] = line_gradient(p)
        p[:] = np.nan
        return gradient

    start = np.array([1.0, 0.0])
    result = rp.minimize(careless, start, method=method, jac=reusing, callback=lambda p: p.fill(0))
    assert_array_equal(result.x, rp.minimize(line, [1, 0], method=method, jac=line_gradient).x)
    assert_array_equal(start, [1, 0])
    assert all(np.array_equal(*pair) for pair in kept)


@every_method
@pytest.mark.parametrize("error", [KeyError("mine"), StopIteration(), KeyboardInterrupt()])
def test_an_exception_keeps_its_traceback(method, error):
    def failing(x):
        if x[0] > -1:
            raise error
        return rosen(x)

    with pytest.raises(type(error)) as caught:
        rp.minimize(failing, START, method=method)
    assert caught.value is error
    assert "failing" in [frame.name for frame in traceback.extract_tb(error.__traceback__)]


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ({"fun": lambda x: x}, ValueError, r"fun must return a scalar.*\(2,\)"),
        ({"fun": lambda x: None}, TypeError, "result of fun"),
        ({"fun": lambda x: 1j}, TypeError, "result of fun"),
        ({"fun": lambda x: (1.0, x)}, ValueError, "jac=True"),
        ({"jac": True}, TypeError, "pair"),
        ({"jac": lambda x: np.ones(3)}, ValueError, r"jac must return.*\(2,\).*\(3,\)"),
        ({"hess": lambda x: np.ones(4)}, ValueError, r"hess must return.*\(2, 2\)"),
    ],
)
def test_a_wrong_result_is_a_clear_error(given, error, message):
    with pytest.raises(error, match=message):
        rp.minimize(**{"fun": rosen, "x0": START} | given)


@every_method
def test_the_objective_may_call_raphson(method):
    def profile(a):
        return rp.minimize(lambda b: line([a[0], b[0]]), 0, method=method).fun

    assert_found(rp.minimize(profile, 1, method=method), LINE[0])
