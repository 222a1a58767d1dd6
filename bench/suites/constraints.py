"""minimize with constraints, against scipy's SLSQP and trust-constr."""

import warnings
from functools import partial
from statistics import geometric_mean

import numpy as np
import scipy.optimize
from harness import Contender, Role, Suite, Table, Workload, best_time

import raphson as rp
from optimize.hock_schittkowski import PROBLEMS, stationarity

TEXT = f"""
The small problems are {len(PROBLEMS)} of Hock and Schittkowski's, written from their formulas in
`tests/optimize/hock_schittkowski.py`, from their published starts. Nobody is given derivatives.
"""

SOLVED = """
A problem is solved at a point that is feasible to 1e-6, with a value within 1e-5 of the published one.
A false success is at a point that is not feasible, or where the constraints leave more than 1e-3 of the exact
gradient. Other successes at unsolved problems are at other local minima, or at saddles.
"""

SPEED = """
Geometric means over the problems that SLSQP solves, against SLSQP with its defaults and Python callbacks.
"tol=1e-6" is SLSQP's own test. By default raphson goes on to full accuracy and verifies the result.
Compiled functions come from `rp.compile`, whose time is left out, and have exact derivatives.
"""


def solver(minimize, problem, wrap=lambda f: f, **options):
    given = {"bounds": problem.bounds, "constraints": problem.constraints(wrap)}
    return partial(minimize, wrap(problem.fun), problem.start, **given, **options)


def quietly(solve):
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        return solve()


def solved_rows():
    rows = []
    for name, minimize in {
        "raphson": rp.minimize,
        "SLSQP": partial(scipy.optimize.minimize, method="SLSQP"),
        "trust-constr": partial(scipy.optimize.minimize, method="trust-constr"),
    }.items():
        solved = false = failures = 0
        for problem in PROBLEMS.values():
            try:
                result = quietly(solver(minimize, problem))
            except ValueError:  # trust-constr meets a NaN
                failures += 1
                continue
            solved += problem.solved(result.x)
            failures += not result.success
            false += result.success and (
                problem.violation(result.x) > 1e-6 or stationarity(problem, result.x, 1e-3) > 1e-3
            )
        rows.append(
            {
                "method": name,
                "solved": int(solved),
                "false successes": int(false),
                "reported failures": int(failures),
            }
        )
    return rows


def speed_rows():
    ratios = {}
    for problem in PROBLEMS.values():
        seconds, theirs = quietly(
            partial(best_time, solver(scipy.optimize.minimize, problem, method="SLSQP"), 0.02)
        )
        if not problem.solved(theirs.x):
            continue
        for functions, wrap in (
            ("Python", lambda f: f),
            ("compiled", partial(rp.compile, size=problem.start.size)),
        ):
            for tol in 1e-6, None:
                time, ours = quietly(partial(best_time, solver(rp.minimize, problem, wrap, tol=tol), 0.01))
                ratios.setdefault((functions, tol), []).append((seconds / time, ours.nfev / theirs.nfev))
    return [
        {
            "functions": functions,
            "stopping": "verified" if tol is None else "tol=1e-6",
            "speed": f"{geometric_mean(speed for speed, _ in each):.1f}x",
            "target": "3x" if functions == "Python" else "30x",
            "calls": f"{geometric_mean(calls for _, calls in each):.2f}",
        }
        for (functions, tol), each in ratios.items()
    ]


def portfolio(size):
    def data():
        random = np.random.default_rng(0)
        loadings = random.normal(size=(size, 5))
        return loadings @ loadings.T + np.diag(random.uniform(1, 11, size)), random.normal(0.05, 0.03, size)

    def contender(name, minimize, role, **options):
        def prepare(market):
            covariance, returns = market
            limits = (
                scipy.optimize.LinearConstraint([np.ones(size)], 1, 1),
                scipy.optimize.LinearConstraint([returns], 0.08),
            )
            return partial(
                minimize,
                lambda w: (w @ covariance @ w, 2 * covariance @ w),
                np.full(size, 1 / size),
                jac=True,
                bounds=[(0, 1)] * size,
                constraints=limits,
                **options,
            )

        return Contender(name, prepare, lambda result: {"variance": result.fun}, role=role)

    contenders = [
        contender("raphson", rp.minimize, Role.OURS),
        contender("SLSQP", scipy.optimize.minimize, Role.PEER, options={"maxiter": 1000}),
    ]
    return Workload(
        f"Least-variance portfolio of {size} assets",
        data,
        contenders,
        target=3,
        tolerance=1e-3,
        quick=size < 100,
    )


SUITE = Suite(
    "Constraints",
    TEXT,
    [portfolio(50), portfolio(300)],
    [Table("Problems solved", solved_rows, SOLVED), Table("Speed and calls", speed_rows, SPEED)],
    packages=["scipy"],
)
