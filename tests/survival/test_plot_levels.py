"""`level` means the same in every picture."""

import matplotlib.pyplot as plt
import pytest

import raphson as rp
from cox_by_definition import simulate

CASE = simulate(1, 200, 2, times=40)


@pytest.mark.parametrize(("level", "bands"), [(None, 0), (0.9, 1)])
@pytest.mark.parametrize(("model", "method"), [(rp.cox, "plot_schoenfeld"), (rp.aalen, "plot_cumulative")])
def test_no_level_means_no_band(model, method, level, bands):
    ax = getattr(model(**CASE), method)(level=level)
    plt.close(ax.figure)
    assert len(ax.collections) == bands


def test_a_forest_needs_a_level():
    with pytest.raises(ValueError, match="level must be between 0 and 1"):
        rp.cox(**CASE).plot_forest(None)


@pytest.mark.parametrize(("model", "method"), [(rp.cox, "plot_schoenfeld"), (rp.aalen, "plot_cumulative")])
def test_a_term_with_one_coefficient_names_it(model, method):
    data = {"t": CASE["time"], "d": CASE["event"], "x": CASE["X"][:, 0]}
    fit = model("x + sex", "t", "d", data=data | {"sex": ["m" if x > 0 else "f" for x in CASE["X"][:, 1]]})
    by_term, by_name = (getattr(fit, method)(column) for column in ("sex", "sex[T.m]"))
    plt.close("all")
    assert by_term.lines[0].get_xydata().tolist() == by_name.lines[0].get_xydata().tolist()
