"""Runs cases through entry points, and judges each ending."""

import re
from collections import Counter
from enum import Enum
from typing import NamedTuple

import numpy as np

import raphson as rp
from grid.cases import Hang
from grid.entries import ENTRIES, traits
from grid.problems import PROBLEMS, draw


class Verdict(Enum):
    RIGHT = "right"  # the minimum, or a failure where there is none
    OTHER_MINIMUM = "other minimum"
    NO_ERRORS = "no errors"  # the minimum, with standard errors that are all NaN
    WRONG_ERRORS = "wrong errors"  # the minimum, with standard errors that are a tenth out
    WRONG_OUTCOME = "wrong outcome"  # a failure where there is no minimum, that does not say so
    FALSE_FAILURE = "false failure"
    FALSE_SUCCESS = "false success"


class Run(NamedTuple):
    problem: str
    seed: int
    entry: str
    verdict: Verdict
    outcome: str
    calls: int  # of a Python model
    detail: str


def judge(case, ending):
    if ending.outcome is not rp.Outcome.CONVERGED:
        if case.best is not None:
            return Verdict.FALSE_FAILURE
        told = ending.outcome in (rp.Outcome.INFINITE_ESTIMATE, rp.Outcome.SINGULAR)
        return Verdict.RIGHT if told else Verdict.WRONG_OUTCOME
    if not case.is_best(ending.params):
        return Verdict.OTHER_MINIMUM if case.is_minimum(ending.params) else Verdict.FALSE_SUCCESS
    if ending.se is not None and np.isnan(ending.se).all():
        return Verdict.NO_ERRORS
    return Verdict.RIGHT if ending.se is None or has_errors(case, ending.se) else Verdict.WRONG_ERRORS


def has_errors(case, se):
    if case.redundant or case.kinked or case.allowed > 0.1:
        return tuple(np.flatnonzero(~np.isfinite(se))) == case.redundant
    resting = case.bounds is not None and np.isclose(case.best, case.bounds, 0, 1e-7).any()
    return resting or np.allclose(np.sort(se), np.sort(case.se), rtol=0.1, atol=0)  # in any labelling


def run(name, seed, case, entry):
    model = case.seen()
    with np.errstate(all="ignore"):
        try:
            ending = ENTRIES[entry](case, model)
        except (Hang, ValueError) as error:
            return Run(
                name, seed, entry, Verdict.FALSE_FAILURE, type(error).__name__, model.calls, str(error)
            )
        verdict, detail = judge(case, ending), f"at {ending.params}, for {case.best}"
        if verdict in (Verdict.WRONG_ERRORS, Verdict.NO_ERRORS):
            detail = f"se {ending.se}" + ("" if case.redundant or case.kinked else f", for {case.se}")
        elif case.best is not None:
            excess = case.value(ending.params) - case.value(case.best)
            detail += f"; excess {excess:.2g}, allowed {case.allowed:.2g}"
    return Run(name, seed, entry, verdict, ending.outcome.name, model.calls, detail)


def run_grid(seeds, problems="", entries=""):
    """The runs of the problems and entry points whose names match these regular expressions."""
    for name, problem in PROBLEMS.items():
        for seed in seeds if re.search(problems, name) else ():
            case = draw(name, seed)
            for entry, (_, needs) in ENTRIES.items():
                if re.search(entries, entry) and set(needs.split()) <= traits(case, problem.costly):
                    yield run(name, seed, case, entry)


def tally(runs):
    """The counts of runs, of each verdict, and of cases on whose outcome the entry points disagree."""
    counts = Counter(each.verdict for each in runs)
    outcomes = Counter((name, seed) for name, seed, _ in {(r.problem, r.seed, r.outcome) for r in runs})
    return {
        "runs": len(runs),
        **{verdict.value: counts[verdict] for verdict in reversed(Verdict) if verdict is not Verdict.RIGHT},
        "disagreements": sum(count > 1 for count in outcomes.values()),
    }
