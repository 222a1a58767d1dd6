"""`minimize` with constraints."""

import ctypes
import pickle

import numpy as np
import pytest
import scipy.optimize
from scipy import sparse
from scipy.optimize import rosen

import raphson as rp
from optimize.hock_schittkowski import PROBLEMS, stationarity

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # NumPy's, outside a domain


def eq(fun):
    return {"type": "eq", "fun": fun}


def ge(fun):
    return {"type": "ineq", "fun": fun}


CIRCLE, DISC = eq(lambda x: x @ x - 1), ge(lambda x: 1 - x @ x)
POSITIVE = [(0, None)] * 2
IN_DISC = [0.7864151541684, 0.6176983125233]  # Rosenbrock's minimum, by mpmath
# From their published starts these have a nearer local minimum.
LOCAL = {16: 23.1446609, 20: 81.5 - 25 * 3**0.5 + 2, 55: 20 / 3}


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("number", PROBLEMS)
def test_hock_and_schittkowski(number, compiled):
    problem = PROBLEMS[number]
    wrap = (lambda f: rp.compile(f, size=problem.start.size)) if compiled else lambda f: f
    result = rp.minimize(
        wrap(problem.fun), problem.start, bounds=problem.bounds, constraints=problem.constraints(wrap)
    )
    assert problem.violation(result.x) < 1e-8
    if number == 13:  # a cusp, at which no multipliers exist
        assert result.fun == pytest.approx(1, abs=2e-3)
        return
    assert result.verified
    assert problem.solved(result.x) or result.fun == pytest.approx(LOCAL[number])
    assert stationarity(problem, result.x) < 1e-6


def test_other_starts_give_no_false_success():
    random = np.random.default_rng(5)
    successes = 0
    for problem in PROBLEMS.values():
        start = problem.start * random.lognormal(0, 0.5, problem.start.size) + random.normal(
            0, 0.5, problem.start.size
        )
        result = rp.minimize(problem.fun, start, bounds=problem.bounds, constraints=problem.constraints())
        successes += result.success
        if result.success:
            assert problem.violation(result.x) < 1e-7
            assert stationarity(problem, result.x) < 1e-5
    assert successes >= len(PROBLEMS) - 4


@pytest.mark.parametrize(
    "constraints",
    [
        {"type": "ineq", "fun": lambda x, most: most - x.sum(), "args": (2,)},
        [{"type": "INEQ", "fun": lambda x: [2 - x.sum()], "jac": lambda x: [-1, -1]}],
        (rp.LinearConstraint([1, 1], ub=2),),
        scipy.optimize.LinearConstraint(sparse.csr_array([[1, 1]]), -5, 2),
        rp.NonlinearConstraint(np.sum, None, 2, jac="cs"),
        scipy.optimize.NonlinearConstraint(
            lambda x: [x.sum()], -np.inf, 2, lambda x: sparse.csr_array([[1, 1]])
        ),
        rp.NonlinearConstraint(rp.compile(np.sum, size=2), -np.inf, 2),
        rp.NonlinearConstraint(lambda x: np.full((2, 2), x.sum()), -np.inf, 2),
    ],
)
@pytest.mark.parametrize("method", [None, "SLSQP", "trust-constr", "COBYLA", "cobyqa"])
def test_every_form(constraints, method):
    result = rp.minimize(
        lambda x: np.sum((x - [3, 1]) ** 2), [0, 5], (), method, None, None, None, None, constraints
    )
    assert result.verified
    assert result.method == "sqp"
    assert result.x == pytest.approx([2, 0], abs=1e-8)
    assert result.multipliers.sum() == pytest.approx(2)


def test_multipliers_are_laid_out_as_scipy_has_them():
    given = {
        "fun": lambda x: np.sum((x - [4, 3, -2, 1, 1]) ** 2),
        "x0": np.zeros(5),
        "bounds": [(-9, 9)] * 4 + [(2, 9)],
    }
    given["constraints"] = [
        scipy.optimize.LinearConstraint(np.eye(5)[:3], [-1, 1, 0], [1, 1, 5]),
        scipy.optimize.NonlinearConstraint(lambda x: x[3] ** 2, -np.inf, 0.25),
    ]
    result = rp.minimize(**given)
    assert np.concatenate(result.v) == pytest.approx([6, 4, -4, 1, 0, 0, 0, 0, -2], abs=1e-6)
    assert np.concatenate(result.constr) == pytest.approx([1, 1, 0, 0.25])
    with pytest.warns(scipy.optimize.OptimizeWarning):
        assert result.multipliers == pytest.approx(
            scipy.optimize.minimize(**given, tol=1e-12).multipliers, abs=1e-4
        )
    assert pickle.loads(pickle.dumps(result)).maxcv == result.maxcv < 1e-15


@pytest.mark.parametrize(
    ("fun", "start", "constraints", "bounds", "least"),
    [
        (lambda x: x[0], [1, 0], CIRCLE, None, -1),  # a maximum
        (lambda x: x @ ([1, 2, 3] * x), [0, 1, 0], CIRCLE, None, 1),  # a saddle
        (np.sum, [0, 0], CIRCLE, None, -(2**0.5)),  # no normal at the start
        (lambda x: x @ x - 4 * x[0] * x[1], [0, 0], ge(lambda x: 1 - x.sum()), POSITIVE, -0.5),
        (lambda x: x @ x - 4 * x[0] * x[1], [0, 0], ge(lambda x: [1 - x.sum(), *x]), None, -0.5),
        (lambda x: x @ x, [3, 1], [eq(lambda x: x.sum() - 1), eq(lambda x: 3 * x.sum() - 3)], None, 0.5),
        (np.sum, [3, 1], [CIRCLE, eq(lambda x: np.sqrt(x @ x) - 1)], None, -(2**0.5)),
        (np.sum, [3, 1], [DISC, ge(lambda x: x @ x - 1)], None, -(2**0.5)),
        (lambda x: np.sum((x - [2, 0.5]) ** 2), [0.3, 0.3], ge(lambda x: 1 - abs(x).sum()), None, 1.25),
        (np.sum, [3, 1], ge(lambda x: x.sum() - 1), POSITIVE, 1),  # a whole edge
        (lambda x: 0.0, [3, 1], CIRCLE, None, 0),
        (lambda x: x @ np.log(x), [1, 0], eq(lambda x: x.sum() - 1), POSITIVE, -np.log(2)),
        (lambda x: -np.sqrt(x).sum(), [1, 1], eq(lambda x: x @ [1, 2] - 3e7), POSITIVE, -(4.5e7**0.5)),
    ],
)
def test_degenerate_problems_are_solved(fun, start, constraints, bounds, least):
    result = rp.minimize(fun, start, bounds=bounds, constraints=constraints)
    assert result.verified
    assert result.fun == pytest.approx(least, rel=1e-8)


@pytest.mark.parametrize("tol", [None, 1e-6])
@pytest.mark.parametrize(
    ("constraints", "bounds"),
    [
        ([ge(lambda x: x[0] - 1), ge(lambda x: -x[0])], None),
        ([ge(lambda x: x[0] - 1.0001), ge(lambda x: 1 - x[0])], None),
        (eq(lambda x: x @ x + 1), None),
        ([DISC, ge(lambda x: 1 - (x[0] - 3) ** 2 - x[1] ** 2)], None),
        (rp.LinearConstraint([1, 1], 3, 3), [(0, 1)] * 2),
        (ge(lambda x: -1 - np.exp(x[0])), None),
        (ge(lambda x: x[0] - 5), [(1, 1), (2, 2)]),
    ],
)
def test_infeasible(constraints, bounds, tol):
    result = rp.minimize(lambda x: x @ x, [1, 1], bounds=bounds, constraints=constraints, tol=tol)
    assert result.outcome == rp.Outcome.INFEASIBLE
    assert not result.success
    assert result.maxcv > 1e-5


@pytest.mark.parametrize(
    ("fun", "constraints", "outcome"),
    [
        (lambda x: -x[0], eq(lambda x: x[0] - x[1]), "UNBOUNDED"),
        (lambda x: -x[0], ge(lambda x: x[1] - x[0] ** 2), "UNBOUNDED"),
        (lambda x: x[1], ge(lambda x: x[1] - np.exp(-x[0])), "INFINITE_ESTIMATE"),
        (lambda x: 1 + np.exp(-x[0]), eq(lambda x: x[0] - x[1]), "INFINITE_ESTIMATE"),
    ],
)
def test_no_minimum(fun, constraints, outcome):
    assert (
        rp.minimize(fun, [1, 1], bounds=[(0, None), (None, None)], constraints=constraints).outcome.name
        == outcome
    )


@pytest.mark.parametrize("bounds", [None, POSITIVE])
def test_a_hyperbola_has_no_lowest_point(bounds):
    assert not rp.minimize(
        lambda x: x[1], [1, 1], bounds=bounds, constraints=eq(lambda x: x[0] * x[1] - 1)
    ).success


@pytest.mark.parametrize("unit", [1e-8, 1e8])
@pytest.mark.parametrize("start", [[-1.2, 1], [0, 0]])
def test_units_change_nothing(unit, start):
    for f, c, s in np.where(np.eye(3), unit, 1):
        disc = ge(lambda x, c=c, s=s: c * (1 - x @ x / s**2))
        result = rp.minimize(lambda x, f=f, s=s: f * rosen(x / s), np.multiply(start, s), constraints=disc)
        assert result.verified
        assert result.x / s == pytest.approx(IN_DISC, abs=1e-7)


def test_noise_and_single_precision():
    random = np.random.default_rng(0)
    noisy = rp.minimize(lambda x: np.sum((x - 2) ** 2) + random.normal(0, 1e-4), [0, 0], constraints=DISC)
    assert noisy.success
    assert noisy.noise > 0
    assert noisy.x == pytest.approx([0.5**0.5] * 2, abs=0.01)
    single = rp.minimize(
        lambda x: np.float32(rosen(x)), [-1.2, 1], constraints=ge(lambda x: np.float32(1 - x @ x))
    )
    assert single.success
    assert single.x == pytest.approx(IN_DISC, abs=1e-3)


@pytest.mark.parametrize("seed", range(10))
def test_linear_programs_with_redundant_rows(seed):
    random = np.random.default_rng(seed)
    cost = random.random(25).round(1 + seed % 3)
    sums = np.vstack([np.kron(np.eye(5), np.ones(5)), np.kron(np.ones(5), np.eye(5))])
    totals = np.r_[random.dirichlet(np.ones(5)), random.dirichlet(np.ones(5))] if seed % 2 else np.ones(10)
    result = rp.minimize(
        lambda x: cost @ x, np.zeros(25), bounds=rp.Bounds(0), constraints=eq(lambda x: sums @ x - totals)
    )
    assert result.verified
    assert result.fun == pytest.approx(scipy.optimize.linprog(cost, A_eq=sums, b_eq=totals).fun, abs=1e-9)


def test_an_eigenvalue_of_many_parameters():
    factor = np.random.default_rng(0).normal(size=(60, 60))
    matrix = factor @ factor.T
    result = rp.maximize(
        lambda x: (x @ matrix @ x, 2 * matrix @ x), np.ones(60), jac=True, constraints=CIRCLE
    )
    assert result.verified
    assert result.fun == pytest.approx(np.linalg.eigvalsh(matrix)[-1], rel=1e-12)


def test_nothing_is_evaluated_outside_the_bounds():
    problem, seen = PROBLEMS[71], []

    def watched(f):
        return lambda x: (seen.append(x), f(x))[1]

    rp.minimize(
        watched(problem.fun), [0, 9, 9, 0], bounds=problem.bounds, constraints=problem.constraints(watched)
    )
    assert np.min(seen) == 1
    assert np.max(seen) == 5


def test_native_functions():
    doubles = ctypes.POINTER(ctypes.c_double)
    value = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_int, doubles, ctypes.c_void_p)

    @ctypes.CFUNCTYPE(None, ctypes.c_int, doubles, doubles, ctypes.c_void_p)
    def both(n, x, out, data):
        out[0], out[1] = x[0] ** 2 + x[1] ** 2, x[0]

    fun, disc = (
        value(lambda n, x, data: rosen(np.array(x[:2]))),
        value(lambda n, x, data: 1 - x[0] ** 2 - x[1] ** 2),
    )
    for constraints in ge(disc), rp.NonlinearConstraint(both, -np.inf, [1, 5]):
        assert rp.minimize(fun, [-1.2, 1], constraints=constraints).x == pytest.approx(IN_DISC, abs=1e-7)


def test_limits_callbacks_and_tolerances():
    def solve(**given):
        return rp.minimize(rosen, [-1.2, 1], constraints=DISC, **given)

    whole = solve(options={"history": True})
    assert len(whole.history) == whole.nit + 1
    for most in range(whole.nit - 3):
        result = solve(options={"maxiter": most})
        assert (result.outcome, result.nit) == (rp.Outcome.MAX_ITERATIONS, most)
    for most in range(1, whole.nfev):
        result = solve(options={"maxfev": most})
        assert (result.outcome, result.nfev) == (rp.Outcome.MAX_EVALUATIONS, most)
        assert result.fun == pytest.approx(rosen(result.x))
    stopped = solve(method="trust-constr", callback=lambda x, state: state.nit == 3)
    assert (stopped.outcome, stopped.nit) == (rp.Outcome.STOPPED, 3)
    quick = solve(tol=1e-4)
    assert quick.success
    assert not quick.verified
    assert quick.nfev < whole.nfev
    assert quick.maxcv <= 1e-6


def test_wrong_derivatives_give_no_wrong_success():
    result = rp.minimize(rosen, [0, 0], constraints=DISC | {"jac": lambda x: -2 * x * [1, 3]})
    assert not result.success or result.x == pytest.approx(IN_DISC, abs=1e-6)


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ({"constraints": 1e-6}, TypeError, "tol comes after"),
        ({"constraints": [rosen]}, TypeError, r"constraints\[0\] must be"),
        ({"constraints": [DISC, {"type": "le", "fun": rosen}]}, ValueError, r"constraints\[1\] needs"),
        ({"constraints": eq(3)}, TypeError, "callable"),
        ({"constraints": eq(lambda x: np.nan)}, ValueError, "not finite"),
        ({"constraints": DISC | {"jac": lambda x: np.ones(3)}}, ValueError, "shape"),
        ({"constraints": rp.LinearConstraint(np.eye(3), 0)}, ValueError, "2 columns"),
        ({"constraints": rp.NonlinearConstraint(np.exp, [0] * 3, 1)}, ValueError, "2 values, but 3 limits"),
        ({"constraints": rp.NonlinearConstraint(np.exp, 2, 1)}, ValueError, "leave no value"),
        ({"constraints": DISC, "method": "bfgs"}, ValueError, "cannot handle constraints"),
        ({"constraints": eq(rp.compile(np.sum, size=3))}, ValueError, "compiled for 3"),
    ],
)
def test_bad_input(given, error, message):
    with pytest.raises(error, match=message):
        rp.minimize(rosen, [0.5, 0.5], **given)
