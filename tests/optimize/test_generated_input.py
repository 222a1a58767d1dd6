"""Seeded, generated input. Each result is right, an honest outcome or a clear error."""

import math

import numpy as np
import pytest
import scipy.optimize

import raphson as rp
from raphson.optimize.options import _OPTIONS, BOUNDED, METHODS

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
SEEDS = range(8)

ODD_NUMBERS = [0, -1, 0.5, 3, 1e-300, 1e300, math.inf, -math.inf, math.nan, True, np.float32(2), 10**400]
ODD_VALUES = [*ODD_NUMBERS, None, "1", 1j, [], [1, 2], [[1, 2]], {}, np.ones((2, 2)), np.array([None, 1])]
ODD_VALUES += [np.eye(3, 2), [1e308, -1e308], [math.nan, 1], [(0, 1), (2, 1)], [(0, 0), (None, 1e-320)]]
OPTIONS = [*_OPTIONS, "unknown"]


def pick(random, choices):
    return choices[random.integers(len(choices))]


class Bowl:
    """A convex function in random units, whose minimum in a box is known from bounded least squares."""

    def __init__(self, random):
        self.size = size = pick(random, [1, 2, 3, 6])
        self.units = 10.0 ** (pick(random, [0, 3, 30]) * random.uniform(-1, 1, size))
        self.factor = 10.0 ** (pick(random, [0, 8, 80]) * random.uniform(-1, 1))
        self.matrix = np.vstack([random.normal(size=(size, size)), np.eye(size)])
        self.target = 3 * random.normal(size=2 * size)

    def value(self, x):
        return self.factor * np.sum((self.matrix @ (x / self.units) - self.target) ** 2)

    def gradient(self, x):
        return 2 * self.factor * (self.matrix @ (x / self.units) - self.target) @ self.matrix / self.units

    def hessian(self, x):
        return 2 * self.factor * self.matrix.T @ self.matrix / np.outer(self.units, self.units)

    def least(self, low, high):
        found = scipy.optimize.lsq_linear(self.matrix, self.target, (low, high), "bvls", tol=1e-14)
        return self.value(found.x * self.units)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("method", METHODS)
def test_a_bowl_in_any_units(method, seed):
    random = np.random.default_rng([seed, METHODS.index(method)])
    bowl = Bowl(random)
    low, high = np.full(bowl.size, -np.inf), np.full(bowl.size, np.inf)
    if method in BOUNDED and random.random() < 0.6:
        low = np.where(random.random(bowl.size) < 0.6, random.normal(-1, 1, bowl.size), low)
        high = np.where(random.random(bowl.size) < 0.6, np.maximum(low, -1) + random.random(bowl.size), high)
    box = rp.Bounds(low * bowl.units, high * bowl.units)
    start = random.normal(size=bowl.size) * bowl.units * pick(random, [1, 1, 1e-3, 1e4])
    solve, sign = pick(random, [(rp.minimize, 1), (rp.maximize, -1)])

    def fenced(function):
        def call(x):
            assert np.all((box.lb <= x) & (x <= box.ub))
            return sign * function(x)

        return call

    fun, *derivatives = map(fenced, [bowl.value, bowl.gradient, bowl.hessian][: random.integers(1, 4)])
    result = solve(fun, start, (), method, *derivatives, bounds=box, options={"maxiter": 500})
    assert result.fun == fun(result.x)
    assert result.success or method in ("steepest", "coordinate", "nelder-mead", "cg")
    assert not result.success or sign * result.fun <= bowl.least(low, high) * (1 + 1e-8)


@pytest.mark.parametrize("seed", SEEDS)
def test_odd_arguments(seed):
    random = np.random.default_rng(seed)
    for _ in range(100):
        given = {
            "x0": [0.5, 2],
            "jac": pick(random, [None, lambda x: 2 * (x - 1)]),
            "options": {"maxiter": 200},
        }
        if random.random() < 0.5:
            given[pick(random, ["x0", "bounds", "tol", "jac", "hess", "callback"])] = pick(random, ODD_VALUES)
        else:
            given["options"][pick(random, OPTIONS)] = pick(random, ODD_VALUES)
        try:
            result = rp.minimize(lambda x: np.sum((x - 1) ** 2), method=pick(random, METHODS), **given)
        except (TypeError, ValueError):
            continue
        assert np.isfinite(result.x).all(), given
        assert not result.verified or "bounds" in given or np.allclose(result.x, 1, atol=0.02), given


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("method", METHODS)
def test_functions_that_sometimes_return_nonsense(method, seed):
    random = np.random.default_rng([seed, METHODS.index(method)])
    nonsense = pick(random, [math.nan, math.inf, 1e308])
    edge = random.normal(size=2)

    def spoilt(function):
        return lambda x: function(x) * (nonsense if edge @ (x - 1) > 1 and edge @ (x - 3) > 0.1 else 1)

    functions = [lambda x: 1 + np.sum((x - 1) ** 4 + (x - 1) ** 2), lambda x: 4 * (x - 1) ** 3 + 2 * (x - 1)]
    fun, *derivatives = map(spoilt, functions[: random.integers(1, 3)])
    result = rp.minimize(fun, [3, 3], (), method, *derivatives, options={"maxiter": 300})
    assert not result.success or np.allclose(result.x, 1, atol=1e-5)


def stretched(x, shape, root, unit, factor):
    return factor * shape(np.float64(x - root) / unit)


@pytest.mark.parametrize("seed", SEEDS)
def test_roots(seed):
    random = np.random.default_rng(seed)
    shapes = [lambda t: t, np.tanh, np.expm1, np.cbrt, lambda t: t**3, lambda t: t + t**5]
    for _ in range(100):
        unit, factor = 10.0 ** (pick(random, [0, 5, 100]) * random.uniform(-1, 1, 2))
        root, shape = random.normal() * unit, pick(random, shapes)
        given = {
            "method": pick(random, [None, "bisect", "secant", "newton"]),
            "x0": root + random.normal() * unit,
            "bracket": pick(random, [None, root + unit * np.array([-1, 1]) * 10 ** random.uniform(-2, 2, 2)]),
        }
        odd = random.random() < 0.3
        if odd:
            given[pick(random, ["x0", "x1", "bracket", "fprime"])] = pick(random, ODD_VALUES)
        try:
            result = rp.root_scalar(stretched, (shape, root, unit, factor), **given)
        except (TypeError, ValueError):
            assert odd or (given["method"], given["bracket"] is None) == ("bisect", True)
            continue
        assert odd or result.success or given["bracket"] is None or given["method"] in ("secant", "newton")
        assert not result.success or abs(result.root - root) <= 1e-5 * unit + odd * 1e-17, given


@pytest.mark.parametrize("method", [None, *METHODS])
def test_a_dense_matrix_for_a_million_parameters_is_refused_at_once(method):
    def never(x):
        raise AssertionError

    dense = method not in (None, "newton-cg", "lbfgs", "cg", "steepest", "coordinate")
    # The methods that can keep a Hessian sparse ask for one, to see whether it is.
    asks = method in (None, "newton", "newton-cg")
    hess = (lambda x: np.broadcast_to(1.0, (x.size, x.size))) if asks else never
    for given in [{"hess": hess}, {}][: 1 + dense]:
        with pytest.raises(ValueError, match="limited to 20000 parameters"):
            rp.minimize(never, np.zeros(10**6), method=method, **given)
