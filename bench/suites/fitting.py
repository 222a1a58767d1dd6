"""Nonlinear least squares and curve fitting."""

import runpy
import warnings
from ctypes import POINTER, c_double
from functools import cache, partial
from pathlib import Path
from time import perf_counter

import numba
import numpy as np
from harness import Contender, Role, Suite, Table, Workload, best_time, format_seconds
from scipy import optimize
from suites._curves import CURVES, simulate

import raphson as rp
from fitting import nist

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"

TEXT = """
Each contender fits a curve from the same start, 10% to 60% from the truth, and computes the covariance.
Both run with their default tolerances; raphson's are the tighter, as the accuracy table shows. The noise is
about 2% of the curve's range.

| workload | scipy's call | notes |
|---|---|---|
| Jacobian | `curve_fit`, method `lm` | a NumPy model and its Jacobian |
| differences | the same | the model alone |
| bounded | `curve_fit`, method `trf` | the model alone, with bounds that the minimum does not touch |
| robust | the same | the model alone, with `soft_l1` loss and 5% outliers |
| native | `curve_fit`, method `lm`, on the NumPy model | raphson's model and Jacobian are in C |
| pose graph | `least_squares`, method `trf` with LSMR | `examples/pose_graph.py`, with its sparse Jacobian |

With a NumPy model half or more of raphson's time is spent in that model, so the ratio is set by the number of
calls. The table of ceilings shows the ratio that a solver which took no time at all would have. A
[compiled model](compiled.md) has no such ceiling.
"""

SIZES = {50: "50", 1000: "1,000", 100_000: "100k"}


def options_for(kind, data):
    curve = data["curve"]
    return {
        "Jacobian": {"jac": curve.jacobian},
        "bounded": {"bounds": curve.bounds, "method": "trf"},
        "robust": {"loss": "soft_l1", "f_scale": curve.noise, "method": "trf"},
    }.get(kind, {})


def fitter(curve_fit, kind):
    def prepare(data):
        model, x, y, p0, options = (
            data["curve"].model,
            data["x"],
            data["y"],
            data["p0"],
            options_for(kind, data),
        )
        if kind == "robust":
            y = y + 20 * data["curve"].noise * (np.arange(y.size) % 20 == 7)
        return lambda: tuple(curve_fit(model, x, y, p0, **options))

    return prepare


DOUBLES = numba.types.CPointer(numba.types.double)
NATIVE = numba.cfunc(
    numba.types.void(numba.types.intc, DOUBLES, numba.types.intc, DOUBLES, DOUBLES, numba.types.voidptr),
    error_model="numpy",
)


@cache
def native_functions(name):
    """The model and its Jacobian, compiled from the formula for one point."""
    point = numba.njit(CURVES[name].point, inline="always", error_model="numpy")

    @NATIVE
    def model(m, x, n, p, out, data):
        for i in range(m):
            out[i] = point(x[i], p)[0]

    @NATIVE
    def jacobian(m, x, n, p, out, data):
        for i in range(m):
            row = point(x[i], p)
            for j in range(len(row) - 1):
                out[n * i + j] = row[j + 1]

    return model, jacobian


def native(name, data):
    model, jacobian = native_functions(name)
    return lambda: tuple(rp.curve_fit(model, data["x"], data["y"], data["p0"], jac=jacobian))


def answer(result):
    return {"params": result[0], "se": np.sqrt(np.diag(result[1]))}


def workload(kind, name, n, target):
    our = partial(native, name) if kind == "native" else fitter(rp.curve_fit, kind)
    contenders = [
        Contender("raphson", our, answer, role=Role.OURS),
        Contender("scipy", fitter(optimize.curve_fit, kind), answer),
    ]
    title = f"{kind}: {name}, {SIZES[n]}"
    return Workload(
        title, partial(simulate, name, n), contenders, target=target, tolerance=1e-3, quick=n == 50
    )


def target(kind, n):
    if n > 1000:
        return None  # nearly all of the time is NumPy's
    return {"Jacobian": 3, "differences": 1.5, "native": 8}.get(kind, 6)


def cases(*kinds):
    return [
        (kind, name, n) for kind in kinds for name in CURVES for n in SIZES if kind != "native" or n <= 1000
    ]


def redundant(x, a, b, k, c):
    return (a + b) * np.exp(-k * x) + c


def unused(x, a, b, k, c):
    return a * np.exp(-k * x) + c


def polynomial(x, *coefficients):
    return np.polyval(coefficients, x)


def awkward(title, model, p0):
    """A model that is costly to verify. Its parameters may be undetermined, so the curves are compared."""

    def contender(name, curve_fit, **role):
        def prepare(data):
            def fit():
                with warnings.catch_warnings(action="ignore"):
                    return model(data["x"], *curve_fit(model, data["x"], data["y"], p0)[0])

            return fit

        return Contender(name, prepare, lambda curve: {"curve": curve}, **role)

    contenders = [contender("raphson", rp.curve_fit, role=Role.OURS), contender("scipy", optimize.curve_fit)]
    return Workload(title, partial(simulate, "decay", 1000), contenders, tolerance=1e-3)


def pose_graph():
    return runpy.run_path(EXAMPLES / "pose_graph.py")["PoseGraph"](10_000)


def solve_graph(graph):
    return partial(rp.least_squares, graph.residuals, graph.odometry(), graph.jacobian)


def pose_graph_race(patience=25):
    """scipy is stopped when it reaches raphson's cost, or after `patience` times raphson's time."""

    graph = pose_graph()
    seconds, found = best_time(solve_graph(graph), 1)
    began = perf_counter()

    def stop(intermediate_result):
        if intermediate_result.cost <= found.cost * (1 + 1e-6) or perf_counter() - began > patience * seconds:
            raise StopIteration

    theirs = optimize.least_squares(
        graph.residuals, graph.odometry(), graph.jacobian, x_scale="jac", callback=stop
    )
    taken = perf_counter() - began
    reached = theirs.cost <= found.cost * (1 + 1e-6)
    return [
        {
            "raphson": format_seconds(seconds),
            "its cost": f"{found.cost:.3f}",
            "scipy": format_seconds(taken),
            "its cost then": f"{theirs.cost:.3f}",
            "ratio": f"{'' if reached else 'over '}{taken / seconds:.0f}x",
            "target": "10x",
        }
    ]


def time_inside(curve_fit, kind, data):
    """A fit's calls of the model and its Jacobian, the least time that they took, and its parameters."""
    spent = []

    def timed(function):
        def call(*arguments):
            began = perf_counter()
            result = function(*arguments)
            spent[-1].append(perf_counter() - began)
            return result

        return call

    def fit():
        spent.append([])
        jac = None if kind == "differences" else timed(data["curve"].jacobian)
        return curve_fit(timed(data["curve"].model), data["x"], data["y"], data["p0"], jac=jac)[0]

    params = best_time(fit, 0.05)[1]
    return len(spent[0]), min(map(sum, spent)), params


def time_native(name, data):
    """One call of the C model and one of its Jacobian, timed on many copies of the points."""
    copies = 10_000 // data["x"].size
    x, params = np.tile(data["x"], copies), np.array(data["p0"], float)
    out = np.empty(x.size * params.size)
    x_at, params_at, out_at = (each.ctypes.data_as(POINTER(c_double)) for each in (x, params, out))
    calls = (
        partial(f.ctypes, x.size, x_at, params.size, params_at, out_at, None) for f in native_functions(name)
    )
    return sum(best_time(call, 0.02)[0] for call in calls) / copies


def ceiling(kind, name, n):
    data = simulate(name, n)
    curve = data["curve"]
    best = rp.curve_fit(curve.model, data["x"], data["y"], data["p0"], jac=curve.jacobian, xtol=1e-14).params
    calls, inside, params = time_inside(rp.curve_fit, kind, data)
    their_calls, _, theirs = time_inside(
        optimize.curve_fit, "differences" if kind == "native" else kind, data
    )
    if kind == "native":
        inside = time_native(name, data) * calls / 2
    our = native(name, data) if kind == "native" else fitter(rp.curve_fit, kind)(data)
    our_time, their_time = (
        best_time(call, 0.05)[0] for call in (our, fitter(optimize.curve_fit, kind)(data))
    )
    return {
        "workload": f"{kind}: {name}, {SIZES[n]}",
        "target": f"{goal}x" if (goal := target(kind, n)) else "",
        "ratio": f"{their_time / our_time:.1f}x",
        "ceiling": f"{their_time / inside:.1f}x",
        "raphson: calls": calls,
        "scipy: calls": their_calls,
        "raphson: error": f"{np.abs(params / best - 1).max():.0e}",
        "scipy: error": f"{np.abs(theirs / best - 1).max():.0e}",
    }


def ceilings():
    return [ceiling(*each) for each in cases("Jacobian", "differences", "native")]


def nist_accuracy():
    if nist.FOLDER is None:
        return [{"not measured": "RAPHSON_NIST does not name the folder of NIST's files"}]
    rows = []
    for label, curve_fit, exact in [
        ("raphson", rp.curve_fit, False),
        ("raphson, with a Jacobian", rp.curve_fit, True),
        ("scipy", optimize.curve_fit, False),
    ]:
        scores, errors = [], []
        for name in nist.MODELS:
            problem = nist.load(name)
            for start in problem.starts:
                try:
                    with warnings.catch_warnings(action="ignore"):
                        jac = nist.complex_step(problem.model) if exact else None
                        params, cov = curve_fit(problem.model, problem.x, problem.y, start, jac=jac)
                except RuntimeError:
                    params, cov = 0 * start, np.diag(0 * start)
                scores.append(nist.digits(params, problem.params))
                errors += [nist.digits(np.sqrt(np.abs(np.diag(cov))), problem.se)] * (name != "Lanczos1")
        rows.append(
            {
                "curve_fit": label,
                "starts with 6 digits": f"{np.sum(np.array(scores) >= 6)} of {len(scores)}",
                "mean digits": f"{np.mean(scores):.2f}",
                "fewest": f"{abs(min(scores)):.1f}",
                "fewest in a standard error": f"{abs(min(errors)):.1f}",
            }
        )
    return rows


def trajectory():
    rows = []
    for horizon in (1_000, 10_000, 100_000):
        problem = runpy.run_path(EXAMPLES / "trajectory.py")["SwingUp"](horizon)
        solve = partial(
            rp.minimize, problem.cost, problem.guess(), jac=problem.gradient, hess=problem.hessian
        )
        seconds, found = best_time(solve, 0.3)
        rows.append(
            {"horizon": f"{horizon:,}", "iterations": found.nit, "each": format_seconds(seconds / found.nit)}
        )
    return rows


SUITE = Suite(
    "Curve fitting benchmarks",
    TEXT,
    [
        *(
            workload(kind, name, n, target(kind, n))
            for kind, name, n in cases("Jacobian", "differences", "bounded", "robust", "native")
        ),
        awkward("differences: a redundant parameter, 1,000", redundant, [1, 2, 1, 1]),
        awkward("differences: an unused parameter, 1,000", unused, [1, 2, 1, 1]),
        awkward("differences: polynomial of degree 7, 1,000", polynomial, [0.5] * 8),
    ],
    [
        Table(
            "Accuracy on NIST's problems",
            nist_accuracy,
            "Correct digits in the worst parameter, from both starts of the 27 problems, by default. "
            "A failure scores zero. Lanczos1's standard errors are left out.",
        ),
        Table(
            "Ceilings",
            ceilings,
            "The ceiling is scipy's time over the time that raphson's calls of the model and its Jacobian "
            "take. The error is that of the worst parameter, relative to its size.",
        ),
        Table(
            "Pose graph",
            pose_graph_race,
            "10,000 poses. scipy is stopped once it reaches raphson's cost, or has taken 25 times as long.",
        ),
        Table("Trajectory", trajectory, "`minimize` with the banded Hessian of `examples/trajectory.py`."),
    ],
    packages=["scipy", "numba"],
)
