"""Stationary points that are not what they seem, and minima that are not smooth bowls."""

import math
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import BFGS, SR1, Bounds
from scipy.special import expit, xlogy

import raphson as rp
from optimize.mgh import PROBLEMS, rosen
from raphson.optimize.options import METHODS

gradient_methods = pytest.mark.parametrize("method", ["bfgs", "lbfgs", "cg", "newton-cg"])
bounded_methods = pytest.mark.parametrize("method", ["newton", "marquardt", "bfgs", "lbfgs"])
every_method = pytest.mark.parametrize("method", [method for method in METHODS if method != "steepest"])
sizes = pytest.mark.parametrize("n", [3, 30, 270])


@gradient_methods
@sizes
def test_a_saddle_that_the_gradient_never_shows(method, n):
    signs = np.append(np.ones(n - 1), -1)
    result = rp.minimize(lambda p: signs @ p**2, signs > 0, method=method, jac=lambda p: 2 * signs * p)
    assert not result.success


@gradient_methods
@pytest.mark.parametrize("n", [25, 250])
def test_a_faint_saddle_along_a_mixture_of_parameters(method, n):
    random = np.random.default_rng(0)
    normal = random.normal(size=n)
    curvatures = np.append(-1e-4, np.geomspace(1, 100, n - 1))

    def mirror(v):
        return v - 2 * normal * (normal @ v) / (normal @ normal)

    def fun(p):
        z = mirror(p - 1)
        slopes = curvatures * z
        slopes[0] += 1e-4 * z[0] ** 3
        return 1 + curvatures @ z**2 / 2 + 1e-4 * z[0] ** 4 / 4, mirror(slopes)

    result = rp.minimize(fun, 1 + mirror(np.append(0, random.normal(size=n - 1))), method=method, jac=True)
    assert result.success
    assert_allclose(result.fun - 1, -1e-4 / 4, rtol=1e-3)


@gradient_methods
@pytest.mark.parametrize(
    ("n", "weight", "centre"), [(2, 1e12, 0), (2, 1e24, 0), (5, 1e8, 100), (30, 1e12, 0), (300, 1e8, 0)]
)
def test_the_wall_of_a_penalty_is_no_minimum(method, n, weight, centre):
    def fun(p):
        x = p - centre
        return weight * (x @ x - n) ** 2 + (x - 1) @ (x - 1), 4 * weight * (x @ x - n) * x + 2 * (x - 1)

    start = centre + np.linspace(3, 7, n)
    result = rp.minimize(fun, start, method=method, jac=True, options={"maxiter": 100})
    assert not result.success or result.fun < 1e-6


@gradient_methods
@pytest.mark.parametrize("weight", [1e12, 1e16])
def test_a_valley_with_many_flat_directions_is_followed_downhill(method, weight):
    def fun(x):
        return weight * (x @ x - 300) ** 2 + (x - 1) @ (x - 1), 4 * weight * (x @ x - 300) * x + 2 * (x - 1)

    start = np.random.default_rng(0).uniform(0.5, 3, 300)
    result = rp.minimize(fun, start, method=method, jac=True, options={"maxiter": 100})
    assert not result.success or result.fun < 1e-6


@every_method
@pytest.mark.parametrize("start", [[1, 30, 1, 0], [1, 100, 1, 0], [1, -50, 0.5, 3]])
def test_a_peak_far_from_its_data_is_no_fit(method, start):
    t = np.linspace(0, 10, 20)

    def fun(p):
        return np.sum((p[0] * np.exp(-(((t - p[1]) / p[2]) ** 2)) + p[3] - np.exp(-((t - 4) ** 2)) - 1) ** 2)

    with np.errstate(all="ignore"):
        result = rp.minimize(fun, start, method=method, options={"maxiter": 200})
    assert not result.success or result.fun < 1.8  # a constant gives 1.814


@every_method
@pytest.mark.parametrize("start", [[0, 30, 30], [0, -20, 1], [0, 10, 10]])
def test_a_plateau_beside_a_smooth_parameter_is_crossed(method, start):
    result = rp.minimize(
        lambda p: (p[0] - 1) ** 2 - np.exp(-((p[1] - 3) ** 2) - (p[2] + 2) ** 2), start, method=method
    )
    assert result.success
    assert_allclose(result.x, [1, 3, -2], rtol=1e-5)


@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize("constant", [0, 1, 1e4])
def test_a_start_anywhere_on_a_floor_is_no_plateau(power, constant):
    for start in np.geomspace(1.01, 500, 40):
        assert rp.minimize(
            lambda p: constant + (p[0] - 2) ** 2 + max(1 - p[1], 0) ** power, [0, start]
        ).success


@bounded_methods
def test_a_ridge_that_rounding_holds_on_a_bound_is_left(method):
    result = rp.minimize(lambda p: -np.cos(p[0]), np.pi, method=method, jac=np.sin, bounds=[(np.pi, 7)])
    assert result.success
    assert_allclose(result.x, 2 * np.pi, rtol=1e-6)


@gradient_methods
@sizes
def test_a_start_on_a_maximum_is_left(method, n):
    result = rp.minimize(
        lambda p: np.sum((p * p - 1) ** 2), np.zeros(n), (), method, lambda p: 4 * (p**3 - p)
    )
    assert result.success
    assert_allclose(np.abs(result.x), 1, rtol=1e-5)


@gradient_methods
@sizes
@pytest.mark.parametrize("centre", [0, -300])
def test_a_plateau_of_any_size(method, n, centre):
    def fun(p):
        value = -np.exp(-(p - centre) @ (p - centre))
        return value, -2 * (p - centre) * value

    result = rp.minimize(fun, np.full(n, 100), method=method, jac=True)
    assert result.outcome == rp.Outcome.SINGULAR or (result.success and result.fun == pytest.approx(-1))


@gradient_methods
@pytest.mark.parametrize(("n", "endless"), [(3, 1), (30, 30), (30, 1), (270, 2)])
def test_an_asymptote_among_many_parameters(method, n, endless):
    def fun(p):
        return np.logaddexp(0, -p[:endless]).sum() + np.sum(1 + (p[endless:] - 1) ** 2)

    def jac(p):
        return np.append(-expit(-p[:endless]), 2 * (p[endless:] - 1))

    assert not rp.minimize(fun, np.zeros(n), method=method, jac=jac).success


@gradient_methods
@sizes
def test_a_floor_is_a_minimum(method, n):
    start = -np.arange(n) / n
    result = rp.minimize(
        lambda p: np.sum(np.maximum(1 - p, 0) ** 2), start, (), method, lambda p: -2 * np.maximum(1 - p, 0)
    )
    assert result.success
    assert result.fun < 1e-10


def violations(n, constant):
    """The squared violations of n inequalities that have a region in common, and a start outside it."""
    random = np.random.default_rng(0)
    A, b = random.normal(size=(n, n)), random.normal(size=n)

    def fun(p):
        excess = np.maximum(A @ p - b, 0)
        return constant + excess @ excess, 2 * A.T @ excess

    return fun, np.linalg.solve(A, b + random.normal(size=n) + 1)


@pytest.mark.parametrize("n", [3, 8, 30])
@pytest.mark.parametrize("constant", [0, 1])
@pytest.mark.parametrize("jac", [True, False])
def test_a_feasible_point_is_a_minimum(n, constant, jac):
    fun, start = violations(n, constant)
    result = rp.minimize(fun if jac else lambda p: fun(p)[0], start, jac=jac)
    # Differences straddle the many edges of a large floor.
    assert result.success or (n == 30 and not jac)
    assert result.fun - constant < 1e-7


@pytest.mark.parametrize("constant", [0, 1])
def test_the_verdict_on_a_floor_does_not_hang_on_the_last_bit(constant):
    fun, start = violations(8, constant)
    nudges = 1 + 1e-15 * np.random.default_rng(0).normal(size=(30, 8))
    assert all(rp.minimize(fun, start * nudge, jac=True).success for nudge in nudges)


def test_a_large_floor_costs_few_evaluations():
    def fun(p):
        return 1 + np.maximum(1 - p, 0).sum(), -1.0 * (p < 1)

    result = rp.minimize(fun, np.linspace(-1, 0, 300), jac=True)
    assert (result.success, result.fun) == (True, 1)
    assert result.nfev < 200


@pytest.mark.parametrize("method", ["bfgs", "lbfgs"])
@pytest.mark.parametrize("n", [8, 30, 250])
def test_a_cubic_floor_under_a_constant(method, n):
    def fun(p):
        excess = np.maximum(p[1:] - 1, 0)
        return 2 + (p[0] - 3) ** 2 + np.sum(excess**3), np.append(2 * (p[0] - 3), 3 * excess**2)

    result = rp.minimize(fun, 3 * np.random.default_rng(0).normal(size=n), method=method, jac=True)
    assert result.success
    assert_allclose(result.fun, 2, rtol=1e-9)


@sizes
@pytest.mark.parametrize(("link", "start"), [(math.exp, 0), (math.log, 2), (np.exp, 0), (np.log, 2)])
def test_far_evaluations_neither_raise_nor_warn(n, link, start):
    def fun(p):
        return 1 + np.sum((p[1:] - 1) ** 2) + 0 * link(p[0]), np.append(0, 2 * (p[1:] - 1))

    with warnings.catch_warnings(action="error"):
        result = rp.minimize(fun, np.full(n, start), jac=True)
    assert result.success
    assert_allclose(result.x[1:], 1, rtol=1e-6)


def test_an_overflow_is_no_end_to_a_plateau():
    result = rp.minimize(lambda p: 1 + (p[0] - 1) ** 2 + 1 / (1 + math.exp(p[1])), [0, 100])
    assert not result.success


def test_other_errors_pass_through_a_far_evaluation():
    def fun(p):
        if abs(p[1]) > 1e3:
            raise KeyError("mine")
        return 1 + (p[0] - 1) ** 2

    with pytest.raises(KeyError, match="mine"):
        rp.minimize(fun, [0, 1])


@pytest.mark.parametrize("method", ["nelder-mead", "coordinate"])
def test_a_direct_search_on_a_floor(method):
    assert rp.minimize(lambda p: np.sum(np.maximum(1 - p, 0) ** 2), [0, -3], method=method).success


@gradient_methods
def test_a_zero_hessian_at_a_minimum(method):
    assert rp.minimize(
        lambda p: np.sum(p**4), [0, 0], (), method, lambda p: 4 * p**3, lambda p: np.diag(12 * p**2)
    ).success


@gradient_methods
def test_a_way_down_among_several_flat_directions(method):
    assert not rp.minimize(lambda p: p[0] * p[1] * p[2] + p[3] ** 2, [0, 0, 0, 1], method=method).success


@gradient_methods
def test_a_logarithmic_pole_is_no_success(method):
    with np.errstate(divide="ignore"):
        assert not rp.minimize(lambda p: np.log(p[0] ** 2), 1, method=method).success


@bounded_methods
def test_minima_on_the_bounds_without_curvature(method):
    given = {"x0": [0.5, 0.5], "method": method, "bounds": [(0, 1)] * 2}
    linear = rp.minimize(lambda p: p[0], **given)
    bilinear = rp.minimize(np.prod, jac=lambda p: p[::-1], hess=lambda p: [[0, 1], [1, 0]], **given)
    assert (linear.success, linear.fun, bilinear.success, bilinear.fun) == (True, 0, True, 0)


@bounded_methods
@pytest.mark.parametrize("fused", [False, True])
@pytest.mark.parametrize(
    ("fun", "jac", "start", "expected"),
    [
        (lambda p: xlogy(p, p).sum(), lambda p: np.log(p) + 1, [0, 1], [1 / np.e] * 2),
        (lambda p: np.sum(p - np.sqrt(p)), lambda p: 1 - 0.5 / np.sqrt(p), [0, 0], [0.25] * 2),
        (
            lambda p: p[0] ** 0.5 + (p[1] - 1) ** 2,
            lambda p: [0.5 / p[0] ** 0.5, 2 * p[1] - 2],
            [1, 0],
            [0, 1],
        ),
    ],
)
def test_an_infinite_slope_on_a_bound(method, fused, fun, jac, start, expected):
    given = {"fun": lambda p: (fun(p), jac(p)), "jac": True} if fused else {"fun": fun, "jac": jac}
    with np.errstate(divide="ignore"):
        result = rp.minimize(x0=start, method=method, bounds=[(0, 4)] * 2, **given)
    assert result.success
    assert_allclose(result.x, expected, rtol=1e-6)


@bounded_methods
def test_a_start_on_a_bound_that_is_outside_the_domain(method):
    result = rp.minimize(
        lambda p: 10 * p[0] - np.log(p[0]) if p[0] > 0 else np.inf, 0, method=method, bounds=[(0, None)]
    )
    assert result.success
    assert_allclose(result.x, 0.1, rtol=1e-6)


@pytest.mark.parametrize(
    "bounds",
    [
        Bounds([None, -1], [0.5, None]),
        rp.Bounds(None, [0.5, None]),
        [(np.array([-2]), np.array([0.5])), (None, 2)],
    ],
)
def test_more_forms_of_bounds(bounds):
    result = rp.minimize(rosen, [-1.2, 1], method="L-BFGS-B", bounds=bounds, options={"iprint": -1})
    assert_allclose(result.x, [0.5, 0.25], rtol=1e-6)


@pytest.mark.parametrize(("solve", "sign"), [(rp.minimize, 1), (rp.maximize, -1)])
def test_the_final_simplex_begins_with_the_result(solve, sign):
    result = solve(lambda p: sign * rosen(p), [-1.2, 1], method="nelder-mead")
    assert_array_equal(result.final_simplex[0][0], result.x)
    assert result.final_simplex[1][0] == result.fun


@every_method
@pytest.mark.parametrize(
    ("fun", "start"),
    [
        (lambda p: int(np.sum((p - 3) ** 2)), [0, 0]),
        (lambda p: np.sum(np.floor(p) ** 2), [5.5, 3.5]),
        (lambda p: np.sum(np.round(p - 20) ** 2), [1.2, 0.3]),
        (lambda p: np.round(100 * rosen(p)), [-1.2, 1]),
    ],
)
def test_a_staircase_is_minimised_to_within_a_step_or_is_no_success(method, fun, start):
    result = rp.minimize(fun, start, method=method)
    assert result.fun <= max(12 * result.noise, 1) or not result.success
    assert result.fun < fun(np.array(start)) / 5


@every_method
def test_a_large_constant_does_not_bias_the_differences(method):
    result = rp.minimize(lambda p: 1e10 + rosen(p), [-1.2, 1], method=method)
    assert result.success
    assert rosen(result.x) < 2e-4


@every_method
@pytest.mark.parametrize("jac", [None, lambda p: [2e-35 * (p[0] / 1e35 - 3), 2 * (p[1] - 1)]])
def test_an_optimum_far_beyond_the_reach_of_the_first_steps(method, jac):
    result = rp.minimize(lambda p: (p[0] / 1e35 - 3) ** 2 + (p[1] - 1) ** 2, [0, 0], (), method, jac)
    assert result.success or jac is not None
    assert not result.success or np.allclose(result.x, [3e35, 1], rtol=1e-5)


@every_method
def test_an_optimum_whose_slope_is_lost_in_rounding(method):
    result = rp.minimize(lambda p: (p[0] - 1e35) ** 2, 1, method=method)
    assert result.success
    assert_allclose(result.x, 1e35, rtol=1e-6)


@every_method
def test_a_staircase_beside_a_smooth_parameter(method):
    result = rp.minimize(lambda p: np.floor(p[0]) ** 2 + (p[1] - 1) ** 2, [5.5, 3.5], method=method)
    assert result.fun < 1e-12
    assert result.outcome in (rp.Outcome.CONVERGED, rp.Outcome.SINGULAR)


@every_method
@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("osborne_1", [0.38, 960, -960, 0.0167, 0.0167]),
        ("bard", [0.19, -2.2e5, 2.2e5 + 30]),
        ("powell_badly_scaled", [2e-10, 5e5]),
        ("meyer", [8.7e-24, 1.107e5, 1692]),
        ("rosenbrock", [-1.2e12, 1e12]),
    ],
)
def test_no_success_far_down_a_curved_valley(method, name, start):
    (problem,) = (each for each in PROBLEMS if each.name == name)
    fun, jac, _ = problem.functions
    with np.errstate(all="ignore"):
        for given in (None, jac):
            result = rp.minimize(fun, start, method=method, jac=given, options={"maxiter": 200})
            assert not result.success or result.fun <= 1.001 * problem.minima[0] + 1e-12


@every_method
@pytest.mark.parametrize("total", [1, 400])
def test_a_curved_valley_of_equal_minima(method, total):
    result = rp.minimize(lambda p: 1 + (p[0] * p[1] / total - 1) ** 2, [1, 2], method=method)
    assert result.success
    assert_allclose(result.x.prod(), total, rtol=1e-5)


@every_method
@pytest.mark.parametrize("start", [1e12, 1e20])
@pytest.mark.parametrize("fun", [lambda p: 1 + (p[0] - 1) ** 2, lambda p: p[0] - np.log(p[0])])
def test_a_distant_start_does_not_loosen_the_tolerance(method, start, fun):
    with np.errstate(all="ignore"):
        result = rp.minimize(fun, start, method=method)
    assert result.success
    assert_allclose(result.x, 1, rtol=1e-5)


def test_unused_parameters_cost_few_evaluations():
    result = rp.minimize(lambda p: (p[0] - 1) ** 2, [0, 1, 2], jac=lambda p: [2 * (p[0] - 1), 0, 0])
    assert result.success
    assert result.nfev < 200


@bounded_methods
@pytest.mark.parametrize("n", [2, 5])
@pytest.mark.parametrize("cube", [0, 1])
def test_a_corner_with_no_slope_is_left(method, n, cube):
    result = rp.minimize(lambda p: -p @ (p + cube * p**2), np.zeros(n), method=method, bounds=[(0, 1)] * n)
    assert (result.success, result.fun) == (True, -n * (1 + cube))


@bounded_methods
@pytest.mark.parametrize("bound", [1e40, 1e100])
def test_a_distant_bound_ends_a_fall(method, bound):
    result = rp.minimize(lambda p: -p[0], 1, method=method, bounds=[(0, bound)])
    assert (result.success, result.fun) == (True, -bound)


@gradient_methods
@pytest.mark.parametrize("n", [2, 30])
@pytest.mark.parametrize("centre", [0, 1])
@pytest.mark.parametrize("options", [{"gtol": 1e-5}, {"gtol": 1e-3}, {"ftol": 1e-6}])
def test_a_loose_test_near_a_quartic_minimum(method, n, centre, options):
    start = np.linspace(2, 3, n)
    result = rp.minimize(lambda p: np.sum((p - centre) ** 4), start, method=method, options=options)
    assert result.success
    assert result.fun < 1e-3


@gradient_methods
@pytest.mark.parametrize("fun", [lambda p: np.exp(-p[0]), lambda p: 1e-9 * rosen(p), lambda p: p[0] ** 3])
def test_a_loose_test_far_from_any_minimum(method, fun):
    result = rp.minimize(fun, [0.5, 1], method=method, options={"gtol": 1e-5})
    assert not result.verified
    assert not result.success or "not verified" in result.message


@every_method
@pytest.mark.parametrize(
    ("fun", "start"),
    [(lambda p: np.sum(p**4), [0, 0]), (lambda p: (p[0] - 2) ** 4 + (p[0] - 2 * p[1]) ** 2, [2, 1])],
)
def test_a_start_on_a_quartic_minimum(method, fun, start):
    result = rp.minimize(fun, start, method=method)
    assert (result.success, result.fun) == (True, 0)


def test_complex_steps_give_the_gradient_to_its_last_digits():
    calls = []
    result = rp.maximize(
        lambda p, k: calls.append(p) or -np.exp(k * p).sum(), [0, 1], 3, jac="cs", options={"maxiter": 0}
    )
    assert_allclose(result.jac, -3 * np.exp([0, 3]), rtol=1e-14)
    assert result.nfev == len(calls)
    assert_allclose(rp.minimize(rosen, [-1.2, 1], jac="cs").x, 1)
    with pytest.raises(ValueError, match="complex value"):
        rp.minimize(lambda p: np.abs(p).sum(), [1, 2], jac="cs")


@pytest.mark.parametrize("hess", ["cs", BFGS(), SR1()])
def test_scipys_stand_ins_for_a_hessian(hess):
    assert_allclose(rp.minimize(rosen, [-1.2, 1], method="Newton-CG", hess=hess).x, 1, rtol=1e-6)


def test_a_step_for_each_parameter():
    result = rp.minimize(lambda p: p @ p, [1, 1], options={"eps": [0.5, 0.25], "maxiter": 0})
    assert_allclose(result.jac, [2.5, 2.25])
    with pytest.raises(ValueError, match="each of the 2 parameters"):
        rp.minimize(rosen, [1, 1], options={"eps": [1e-8] * 3})
