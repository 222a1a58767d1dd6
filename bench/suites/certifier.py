"""How often a success or a failure is false, and what verifying costs in calls."""

import secrets
import warnings
from functools import cache

import numpy as np
import scipy.optimize
from harness import Suite, Table
from harness.results import format_ratio
from iminuit import Minuit

from grid.cases import Hang
from grid.problems import PROBLEMS, draw
from grid.runs import Verdict, run, run_grid, tally

DRAWS = 20
FIRST = secrets.randbelow(10**9)
SEEDS = range(FIRST, FIRST + DRAWS)

TEXT = f"""
The {len(PROBLEMS)} problems of `tests/grid/` have noise, single precision, kinks, differential equations,
redundant parameters, no start, or no minimum at all. Each is drawn {DRAWS} times, from seeds that are new
in every run, and given to every entry point that can take it. The truth is scipy's minimum of the exact
function, from the parameters that made the data, or is known by construction.
"""

VERDICTS = """
A success is false if scipy can lower the exact cost from there, by more than a 70th of a standard error is
worth and ten times the noise, or if the model has become a simpler one. A failure is false if the problem
has a minimum. "Wrong outcome" is a failure where there is none, as neither `INFINITE_ESTIMATE` nor
`SINGULAR`. "Wrong errors" are standard errors that are a tenth out, and "no errors" is a fit that says
that it has none. A disagreement is a draw on which two entry points end with different outcomes. The targets
are no false success, and false failures in under 0.5% of the everyday runs.
"""

CALLS = """
The mean calls of a Python model by differences, with default options, over the draws on which both end with
success. "Solved" counts the draws on which each is at a minimum. The target is at most 1.5 times the peer's
calls. {}
"""


@cache
def all_runs():
    return list(run_grid(SEEDS))


def by_entry_rows():
    runs = all_runs()
    groups = {entry: [run for run in runs if run.entry == entry] for entry in sorted({r.entry for r in runs})}
    rows = [{"": entry, **tally(chosen), "disagreements": ""} for entry, chosen in groups.items()]
    everyday = [run for run in runs if PROBLEMS[run.problem].everyday]
    return [
        *rows,
        {"": "everyday problems", **tally(everyday)},
        {"": f"all, from seed {FIRST}", **tally(runs)},
    ]


def by_problem_rows():
    counts = {name: tally([run for run in all_runs() if run.problem == name]) for name in PROBLEMS}
    return [
        {"problem": name, "everyday": "yes" if PROBLEMS[name].everyday else "no", **found}
        for name, found in counts.items()
        if sum(found.values()) > found["runs"]
    ]


def scipy_fit(case, model):
    try:
        return scipy.optimize.curve_fit(model, case.data, case.y, case.start)[0]
    except (RuntimeError, Hang):
        return None


def iminuit_fit(case, model):
    minuit = Minuit(lambda params: -model(case.data, *params).sum(), case.start)
    minuit.errordef = Minuit.LIKELIHOOD
    if case.bounds is not None:
        minuit.limits = np.transpose(case.bounds)
    return np.array(minuit.values) if minuit.migrad().hesse().valid else None


def calls_row(name, entry, peer, peer_fit):
    calls, solved = [], np.zeros(2, int)
    for seed in SEEDS:
        case = draw(name, seed)
        ours, model = run(name, seed, case, entry), case.seen()
        with warnings.catch_warnings(action="ignore"):
            theirs = peer_fit(case, model)
            right = theirs is not None and (case.is_best(theirs) or case.is_minimum(theirs))
        solved += [ours.outcome == "CONVERGED" and ours.verdict is not Verdict.FALSE_SUCCESS, right]
        if ours.outcome == "CONVERGED" and theirs is not None:
            calls.append([ours.calls, model.calls])
    our, their = np.mean(calls, axis=0)
    verdict = "target" if our <= 1.5 * their else "**misses**"
    return {
        "problem": name,
        "raphson": round(our),
        peer: round(their),
        "ratio": f"{format_ratio(our / their)} ({verdict} 1.5x)",
        "raphson solved": int(solved[0]),
        f"{peer} solved": int(solved[1]),
    }


def curve_rows():
    names = [name for name, problem in PROBLEMS.items() if problem.costly]
    names += ["linear plateau", "hinge", "interpolated template"]
    return [calls_row(name, "curve_fit", "scipy", scipy_fit) for name in names]


def likelihood_rows():
    names = ["GARCH", "Poisson regression", "Poisson regression, a column near 5e4", "normal mixture"]
    return [calls_row(name, "mle", "iminuit", iminuit_fit) for name in names]


SUITE = Suite(
    "Success and failure",
    TEXT,
    tables=[
        Table("Verdicts by entry point", by_entry_rows, VERDICTS),
        Table("Verdicts by problem", by_problem_rows, "The problems on which any run was not plainly right."),
        Table(
            "Calls of curve_fit",
            curve_rows,
            CALLS.format("The peer is `scipy.optimize.curve_fit`."),
            quick=True,
        ),
        Table(
            "Calls of mle", likelihood_rows, CALLS.format("iminuit runs `migrad` and `hesse`."), quick=True
        ),
    ],
    packages=["scipy", "iminuit"],
)
