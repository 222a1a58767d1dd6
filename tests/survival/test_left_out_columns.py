"""A column that is left out never goes unmentioned."""

import numpy as np
import pytest

import raphson as rp
from reference.simulation import simulate

CASE = simulate("left out")
DOUBLED = CASE | {"X": CASE["X"][:, [0, 1, 1, 0]]}


@pytest.mark.parametrize("model", [rp.cox, rp.aft, rp.frailty, rp.lin_ying, rp.aalen])
def test_a_fit_warns_once_at_the_caller_s_line(model):
    with pytest.warns(rp.CollinearityWarning, match="'x2'.* 'x3'") as caught:
        fit = model(**DOUBLED, **({"cluster": np.arange(150) // 5} if model is rp.frailty else {}))
    assert fit.success
    assert [warning.filename for warning in caught] == [__file__]


def test_a_failed_fit_names_them_in_its_one_warning():
    with pytest.warns(rp.ConvergenceWarning, match="max_iter.*'x2'") as caught:
        rp.cox(**DOUBLED, max_iter=1)
    assert len(caught) == 1


@pytest.mark.parametrize("many", [rp.cox_many, rp.aft_many])
def test_a_batch_counts_them(many):
    by = np.arange(150) % 3
    assert "left out" not in many(**CASE, by=by).message
    X = np.column_stack([CASE["X"], np.arange(150) * (by == 0)])
    assert "3 of 3 fits converged. 2 of them left out" in many(**CASE | {"X": X}, by=by).message
