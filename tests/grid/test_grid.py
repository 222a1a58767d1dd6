"""A slice of the grid: no success is false, and the everyday problems are solved."""

import re

import pytest

from grid.problems import PROBLEMS
from grid.runs import Verdict, run_grid

ENTRIES = (
    "^(curve_fit|curve_fit_many compiled|least_squares jac|mle|mle compiled|bfgs|lbfgs jac|newton hess)$"
)


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_entry_point_tells_the_truth(name):
    runs = list(run_grid(range(2), f"^{re.escape(name)}$", ENTRIES))
    assert len(runs) >= 2
    wrong = {Verdict.FALSE_SUCCESS} | (
        {Verdict.FALSE_FAILURE, Verdict.WRONG_ERRORS, Verdict.NO_ERRORS} if PROBLEMS[name].everyday else set()
    )
    assert [run for run in runs if run.verdict in wrong] == []


def test_parameters_that_grow_to_cancel_are_no_minimum():
    runs = list(run_grid(range(10), "dome", "nelder-mead"))
    assert len(runs) == 10
    assert [run for run in runs if run.outcome == "CONVERGED"] == []


@pytest.mark.parametrize(
    ("problem", "seed", "entry"),
    [
        ("without events", 5039, "nelder-mead"),
        ("weak dose", 8096, "newton hess"),
        ("weak dose", 7019, "^bfgs$"),
    ],
)
def test_a_runaway_whose_effect_has_faded_is_still_followed(problem, seed, entry):
    (run,) = run_grid([seed], problem, entry)
    assert run.outcome != "CONVERGED"
