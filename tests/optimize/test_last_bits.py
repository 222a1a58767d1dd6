"""A verdict must not hang on rounding. Starts that differ in their last bits stand in for other platforms."""

import numpy as np
import pytest
from scipy.optimize import rosen

import raphson as rp
from fitting.standard import residual_function
from optimize.mgh import PROBLEMS

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

STANDARD = {problem.name: problem for problem in PROBLEMS}


def nudged(start, count):
    return start * (1 + 1e-15 * np.random.default_rng(0).normal(size=(count, len(start))))


@pytest.mark.parametrize("method", ["bfgs", "newton", "trust-exact", "nelder-mead"])
@pytest.mark.parametrize("factor", [1e20, 1e25])
def test_rounding_lends_a_narrow_valley_no_curvature(method, factor):
    for start in nudged(factor * np.array([-1.2, 1]), 25):
        result = rp.minimize(rosen, start, method=method, options={"maxiter": 500})
        assert not result.success or result.fun < 1e-8


@pytest.mark.parametrize("method", ["newton", "trust-exact", "newton-cg"])
def test_a_quartic_minimum_at_the_origin(method):
    fun, jac, _ = STANDARD["powell_singular"].functions
    for first in STANDARD["powell_singular"].starts():
        assert all(rp.minimize(fun, start, (), method, jac).verified for start in nudged(first, 30))


def test_residuals_whose_own_curvature_rules():
    problem = STANDARD["penalty_2"]
    residuals = residual_function(problem)
    for start in nudged(problem.start, 15):
        found = rp.least_squares(residuals, start)
        assert found.success
        assert problem.is_solved(found.x)


@pytest.mark.parametrize("method", ["bfgs", "coordinate"])
def test_whole_numbers_are_no_smooth_function_in_single_precision(method):
    for start in nudged(np.array([-1.2, 1]), 25):
        result = rp.minimize(lambda p: np.round(100 * rosen(p)), start, method=method)
        assert not result.success or result.fun <= 1 or result.noise > 0
