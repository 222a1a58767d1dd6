"""The Moré-Garbow-Hillstrom problems, from 1, 10 and 100 times the standard start."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp
from optimize.mgh import PROBLEMS, chained_rosenbrock
from optimize.symbolic import compile_all

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

LIMITS = {"maxiter": 2000, "maxfev": 30_000}


@pytest.fixture(scope="module")
def natives(tmp_path_factory):
    return compile_all([problem.objective for problem in PROBLEMS], tmp_path_factory.mktemp("mgh"), "-O0")


def native(natives, name):
    return next(pair for pair in zip(PROBLEMS, natives, strict=True) if pair[0].name == name)


@pytest.mark.parametrize("problem", [*PROBLEMS, chained_rosenbrock(5)], ids=lambda problem: problem.name)
def test_the_problems_derivatives(problem):
    x = problem.start + 0.01
    steps = np.diag(1e-5 * np.abs(x))
    for function, derivative in zip(problem.functions, problem.functions[1:], strict=False):
        exact = derivative(x)
        differences = [(function(x + h) - function(x - h)) / (2 * h.max()) for h in steps]
        assert_allclose(differences, exact, rtol=1e-4, atol=1e-4 * np.abs(exact).max())


# The least is what scipy 1.17's counterpart solves with every derivative that it takes.
@pytest.mark.parametrize(
    ("method", "least"),
    [(method, 74) for method in ("bfgs", "dfp", "newton", "marquardt", "trust-exact")]
    + [("lbfgs", 69), ("cg", 67), ("newton-cg", 71), ("nelder-mead", 38), ("coordinate", 38)],
)
def test_most_are_solved_and_every_success_is_stationary(natives, method, least):
    for order in range(1 if method in ("nelder-mead", "coordinate") else 3):
        solved = 0
        for problem, (fun, *derivatives) in zip(PROBLEMS, natives, strict=True):
            for start in problem.starts():
                result = rp.minimize(fun, start, (), method, *derivatives[:order], options=LIMITS)
                assert not result.success or problem.is_stationary(result.x), (problem.name, start, order)
                solved += problem.is_solved(result.x)
        assert solved >= least


@pytest.mark.parametrize("method", ["bfgs", "newton", "newton-cg"])
@pytest.mark.parametrize("name", ["brown_badly_scaled", "jennrich_sampson", "powell_singular", "penalty_1"])
def test_a_long_fall_neither_loosens_the_tolerance_nor_feigns_an_asymptote(natives, method, name):
    problem, (fun, jac, _) = native(natives, name)
    for start in problem.starts():
        result = rp.minimize(fun, start, (), method, jac)
        assert result.verified
        assert problem.is_solved(result.x)


def test_a_short_memory_solves_most(natives):
    solved = 0
    for problem, (fun, jac, _) in zip(PROBLEMS, natives, strict=True):
        for start in problem.starts():
            result = rp.minimize(fun, start, (), "lbfgs", jac, options={"maxiter": 2000, "maxcor": 10})
            assert not result.success or problem.is_stationary(result.x), (problem.name, start)
            solved += problem.is_solved(result.x)
    assert solved >= 69


# These have valleys that run to infinity. Their minima are the published values, and a few more local ones.
@pytest.mark.parametrize("method", ["bfgs", "cg", "newton", "trust-exact", "newton-cg", "nelder-mead"])
@pytest.mark.parametrize(
    ("name", "largest"),
    [("powell_badly_scaled", 10), ("beale", 4), ("bard", 20), ("kowalik_osborne", 2), ("meyer", 7000)],
)
def test_perturbed_starts_succeed_only_at_finite_minima(natives, method, name, largest):
    random = np.random.default_rng(0)
    problem, (fun, jac, _) = native(natives, name)
    for start in problem.starts():
        for spread in (1e-15, 1e-2):
            x0 = start * (1 + spread * random.normal(size=len(start)))
            result = rp.minimize(fun, x0, (), method, jac, options={"maxiter": 2000})
            assert not result.success or np.abs(result.x).max() < largest, x0


@pytest.mark.parametrize("method", ["newton", "marquardt", "trust-exact", "newton-cg", "cg"])
def test_the_bias_of_differences_does_not_move_a_minimum_along_its_valley(natives, method):
    problem, (fun, *_) = native(natives, "meyer")
    starts = 10 * problem.start * (1 + 0.05 * np.random.default_rng(0).normal(size=(8, 3)))
    results = [rp.minimize(fun, x0, method=method) for x0 in [*starts, *(starts / 10)]]
    values = [result.fun for result in results if result.success]
    assert len(values) >= 6
    assert_allclose(values, 87.945855171, rtol=1e-7)  # NIST's MGH10


def test_a_valley_that_falls_outward_is_no_kink(natives):
    _, (fun, *_) = native(natives, "bard")
    result = rp.minimize(fun, (98.51308653636266, 100.19503152005085, 99.75814190113863), method="coordinate")
    assert not result.success or np.abs(result.x).max() < 20


@pytest.mark.parametrize("method", ["bfgs", "cg", "trust-exact", "newton-cg", "nelder-mead", "coordinate"])
def test_a_valley_narrower_than_rounding_is_no_minimum(natives, method):
    problem, (fun, jac, _) = native(natives, "rosenbrock")
    for factor in (1e20, 1e25, 1e50):
        for gradient in (None, jac):
            result = rp.minimize(fun, factor * problem.start, (), method, gradient, options={"maxiter": 500})
            assert not result.success or result.fun < 1e-8
