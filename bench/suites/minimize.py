"""minimize, against scipy.optimize.minimize."""

import tempfile
import warnings
from functools import cache, partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import scipy.optimize
from harness import Contender, Role, Suite, Table, Workload, best_time, format_seconds
from harness.results import format_ratio
from scipy.special import expit

import raphson as rp
from optimize import mgh
from optimize.symbolic import DOUBLES, compile_all

TEXT = """
Each method is compared with scipy's method of the same name, both with their default options. The small
problems are the 35 of Moré, Garbow and Hillstrom, written from their formulas in `tests/optimize/mgh.py`.
A problem is solved when the value is within 1e-4, relatively, of a published minimum, or below 1e-8 where
that is zero. raphson's times and counts include the verification of its result.
"""

SPEED = """
Geometric means over the 35 problems from their standard starts, and Rosenbrock's function with 10 and 100
parameters. A problem counts if both solve it; "as accurate" counts those where raphson's value is no higher
than scipy's, to rounding. "Evaluations" is raphson's calls over scipy's: in all, and up to the iterate that
matches scipy's final value. "Callbacks" is their share of scipy's time, and "ceiling" the ratio if they were
all of raphson's. In the native column both call the same compiled C, scipy through ctypes.
"""

ROBUSTNESS = """
The 35 problems from 1, 10 and 100 times the standard start, where the objective is finite there. A false
success is at a point where the exact relative gradient is above 1e-5, and Newton's step by the exact Hessian
above 1e-6; that also counts a stop near a minimum on a loose default tolerance.
Other successes at unsolved problems are at other local minima or on plateaus. "Evaluations" is the geometric
mean of raphson's calls over scipy's, on the problems that both solve.
"""

CALLS = """
raphson's calls of the value and gradient over scipy's, on data that are new in every run. With the defaults
raphson verifies its result, and with `tol` it does not. The warm start is from raphson's own result.
The quadratic and the cosh are separable, which raphson's rescaling solves almost at once, so they
are not typical.
"""

# scipy's name for a method, the derivatives that it is given, and the target with Python callbacks.
TIMED = [
    ("BFGS", 1, 5),
    ("trust-exact", 2, 5),
    ("L-BFGS-B", 1, 2.5),
    ("Newton-CG", 2, 2.5),
    ("Nelder-Mead", 0, 2.5),
]
NATIVE_TARGET = 30
# Each method's nearest counterpart, and the orders of derivative to try it with.
COUNTERPARTS = {
    "newton": ("trust-exact", (2, 1, 0)),
    "marquardt": ("trust-exact", (2, 1, 0)),
    "trust-exact": ("trust-exact", (2, 1, 0)),
    "newton-cg": ("Newton-CG", (2, 1, 0)),
    "bfgs": ("BFGS", (1, 0)),
    "dfp": ("BFGS", (1, 0)),
    "lbfgs": ("L-BFGS-B", (1, 0)),
    "cg": ("CG", (1, 0)),
    "steepest": (None, (1, 0)),
    "nelder-mead": ("Nelder-Mead", (0,)),
    "coordinate": (None, (0,)),
}
LEAST_ORDER = {"trust-exact": 2, "Newton-CG": 1}  # scipy's need these
PROBLEMS = [*mgh.PROBLEMS, mgh.chained_rosenbrock(10), mgh.chained_rosenbrock(100)]


@cache
def natives():
    with tempfile.TemporaryDirectory() as directory:
        return compile_all([problem.objective for problem in PROBLEMS], Path(directory))


def for_scipy(functions, size):
    """Python functions that call the compiled ones as cheaply as ctypes allows."""
    point = np.zeros(size)
    pointer = point.ctypes.data_as(DOUBLES)

    def value(x):
        point[:] = x
        return functions[0](size, pointer, None)

    def array(function, out):
        target = out.ctypes.data_as(DOUBLES)

        def call(x):
            point[:] = x
            out.fill(0)
            function(size, pointer, target, None)
            return out.copy()

        return call

    return [value, array(functions[1], np.zeros(size)), array(functions[2], np.zeros((size, size)))]


def solve(library, method, functions, order, start):
    return partial(library.minimize, functions[0], start, (), method, *functions[1 : order + 1])


def attempt(call):
    """The result, or None where scipy raises on a value that is not finite."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return call()
        except (ValueError, np.linalg.LinAlgError):
            return None


def calls(result, order):
    return [result.get(name, 0) for name in ("nfev", "njev", "nhev")[: order + 1]]


def calls_to_reach(level, functions, method, order, start):
    """raphson's calls until an iterate's value is at most `level`."""

    def stop(intermediate_result):
        if intermediate_result.fun <= level:
            raise StopIteration

    return sum(calls(attempt(partial(solve(rp, method, functions, order, start), callback=stop)), order))


def compare(problem, native, method, order):
    """One problem's figures, or None unless both solve it."""
    start, python = problem.start, problem.functions
    theirs, ours = (attempt(solve(library, method, python, order, start)) for library in (scipy.optimize, rp))
    if not (theirs and problem.is_solved(theirs.x) and problem.is_solved(ours.x)):
        return None

    def seconds(library, functions):
        return attempt(lambda: best_time(solve(library, method, functions, order, start), 0.02)[0])

    costs = [best_time(partial(function, ours.x), 0.003)[0] for function in python[: order + 1]]
    level = theirs.fun * (1 + 1e-10) + 1e-20
    their_time = seconds(scipy.optimize, python)
    return {
        "python": their_time / seconds(rp, python),
        "callbacks": np.dot(costs, calls(theirs, order)) / their_time,
        "ceiling": their_time / np.dot(costs, calls(ours, order)),
        "native": seconds(scipy.optimize, for_scipy(native, len(start))) / seconds(rp, native),
        "evaluations": sum(calls(ours, order)) / sum(calls(theirs, order)),
        "to match": calls_to_reach(level, python, method, order, start) / sum(calls(theirs, order)),
        "accurate": bool(ours.fun <= level),
    }


def speed_rows():
    rows = []
    for method, order, target in TIMED:
        found = [compare(*pair, method, order) for pair in zip(PROBLEMS, natives(), strict=True)]
        found = [figures for figures in found if figures]
        mean = {key: geometric_mean(each[key] for each in found) for key in found[0] if key != "accurate"}
        rows.append(
            {
                "method": method,
                "problems": len(found),
                "as accurate": sum(each["accurate"] for each in found),
                "evaluations": f"{mean['evaluations']:.2f}",
                "to scipy's value": f"{mean['to match']:.2f}",
                "Python callbacks": format_ratio(mean["python"], target),
                "callbacks": f"{mean['callbacks']:.0%}",
                "ceiling": format_ratio(mean["ceiling"]),
                "native": format_ratio(mean["native"], NATIVE_TARGET),
            }
        )
    return rows


@cache
def runs(library, method, order):
    """For each problem and start: whether it was solved, whether a success was false, and the calls."""
    outcomes = []
    for problem, native in zip(mgh.PROBLEMS, natives(), strict=False):
        functions = native if library is rp else for_scipy(native, len(problem.start))
        for start in problem.starts():
            result = attempt(solve(library, method, functions, order, start))
            with np.errstate(all="ignore"):
                false = bool(result and result.success) and not problem.is_stationary(result.x)
                solved = bool(result) and problem.is_solved(result.x)
            outcomes.append((solved, false, sum(calls(result or {}, order))))
    return np.array(outcomes).T


def robustness_rows():
    rows = []
    for method, (counterpart, orders) in COUNTERPARTS.items():
        for order in orders:
            solved, false, used = runs(rp, method, order)
            row = {"method": method, "given": ("value", "gradient", "Hessian")[order]}
            row |= {"solved": f"{solved.sum()} of {len(solved)}", "false successes": false.sum().item()}
            if counterpart and order >= LEAST_ORDER.get(counterpart, 0):
                their_solved, their_false, their_used = runs(scipy.optimize, counterpart, order)
                both = (solved & their_solved) == 1
                row |= {"scipy's method": counterpart, "scipy solved": their_solved.sum().item()}
                row |= {"scipy's false successes": their_false.sum().item()}
                row |= {"evaluations": f"{geometric_mean(used[both] / their_used[both]):.2f}"}
            rows.append(row)
    return rows


def overhead_rows():
    """The time per call beyond the callable's own, with the method's arithmetic."""
    rows = []
    fun, start = mgh.PROBLEMS[0].functions[0], mgh.PROBLEMS[0].start
    own = best_time(partial(fun, start), 0.1)[0]
    for method in ("nelder-mead", "bfgs"):
        seconds, result = best_time(partial(rp.minimize, fun, start, method=method), 0.2)
        rows.append(
            {
                "method": method,
                "calls": result.nfev,
                "overhead per call": format_seconds(seconds / result.nfev - own),
            }
        )
    return rows


def paired_rosenbrock(x):
    first, second = x[::2], x[1::2]
    valley, distance = second - first * first, 1 - first
    gradient = np.empty_like(x)
    gradient[1::2] = 200 * valley
    gradient[::2] = -2 * (first * gradient[1::2] + distance)
    return 100 * (valley @ valley) + distance @ distance, gradient


def weighted_cosh(x):
    weights = np.linspace(1, 10, len(x))
    return weights @ (np.cosh(x - 1) - 1), weights * np.sinh(x - 1)


def logistic_loss(size, random):
    X = random.normal(size=(min(2 * size, 1500), size))
    X += 0.3 * X[:, :1]
    y = random.random(len(X)) < expit(2 * X @ random.normal(size=size) / np.sqrt(size))

    def fun(w):
        eta = X @ w
        return np.logaddexp(0, eta).sum() - y @ eta + w @ w / 2, X.T @ (expit(eta) - y) + w

    return fun, np.zeros(size)


def ellipsoid(size, random):
    weights, centre = np.geomspace(1, 1e3, size), random.normal(size=size)
    return lambda x: (weights @ (x - centre) ** 2 / 2, weights * (x - centre)), np.zeros(size)


def denoising(size, random):
    y = np.sin(np.linspace(0, 9, size)) + 0.3 * random.normal(size=size)

    def fun(x):
        steps = np.diff(x)
        lengths = np.sqrt(steps**2 + 0.01)
        return (x - y) @ (x - y) / 2 + 3 * lengths.sum(), x - y - 3 * np.diff(np.pad(steps / lengths, 1))

    return fun, y


def rosenbrock_pairs(size, random):
    return paired_rosenbrock, np.resize([-1.2, 1], size) + 0.05 * random.normal(size=size)


def round_bowl(size, _):
    weights = np.linspace(1, 50, size)
    return lambda x: (weights @ np.cosh(x - 1), weights * np.sinh(x - 1)), np.zeros(size)


MANY = [
    ("ridge logistic regression", logistic_loss, 300),
    ("ridge logistic regression", logistic_loss, 500),
    ("ridge logistic regression", logistic_loss, 2000),
    ("quadratic, condition 1,000", ellipsoid, 500),
    ("quadratic, condition 1,000", ellipsoid, 5000),
    ("total-variation denoising", denoising, 2000),
    ("Rosenbrock in pairs", rosenbrock_pairs, 300),
    ("weighted cosh", round_bowl, 1000),
]


def against(ours, theirs, target):
    ratio = ours.nfev / theirs.nfev
    verdict = "target" if ratio <= target else "**misses**"
    return f"{ours.nfev} / {theirs.nfev} = {ratio:.2f} ({verdict} {target})"


def call_rows():
    rows, random = [], np.random.default_rng()
    for name, make, size in MANY:
        fun, start = make(size, random)
        solvers = [partial(each.minimize, fun, method="L-BFGS-B", jac=True) for each in (rp, scipy.optimize)]
        ours, theirs = (solver(start) for solver in solvers)
        warm = solvers[0](ours.x).nfev
        rows.append(
            {
                "problem": name,
                "parameters": size,
                "defaults": against(ours, theirs, 1.5),
                "verified, and as low": "yes" if ours.verified and ours.fun <= theirs.fun else "**no**",
                "tol=1e-6": against(*(solver(start, tol=1e-6) for solver in solvers), 1.0),
                "warm start": f"{warm} ({'target' if warm <= 30 else '**misses**'} 30)",
            }
        )
    return rows


def large(name, fun, start, method, target):
    def contender(label, library, role):
        call = lambda x0: partial(library.minimize, fun, x0, method=method, jac=True)  # noqa: E731
        return Contender(label, call, lambda result: {"x": result.x}, role=role)

    contenders = [contender("raphson", rp, Role.OURS), contender("scipy", scipy.optimize, Role.PEER)]
    return Workload(name, start, contenders, target=target, tolerance=1e-3)


SUITE = Suite(
    "Minimisation",
    TEXT,
    [
        large(
            "L-BFGS, Rosenbrock, n = 1e6",
            paired_rosenbrock,
            lambda: np.resize([-1.2, 1], 10**6),
            "L-BFGS-B",
            2,
        ),
        large("BFGS, weighted cosh, n = 1,000", weighted_cosh, lambda: np.zeros(1000), "BFGS", 5),
    ],
    [
        Table("Small problems", speed_rows, SPEED),
        Table(
            "Overhead of a Python callback",
            overhead_rows,
            "On Rosenbrock's function, by differences.",
            quick=True,
        ),
        Table("Calls of L-BFGS", call_rows, CALLS, quick=True),
        Table("Problems solved", robustness_rows, ROBUSTNESS),
    ],
    packages=["scipy"],
)
