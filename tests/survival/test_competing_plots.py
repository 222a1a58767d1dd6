"""Pictures of competing risks."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp
from competing_by_definition import simulate

DATA = simulate(1, tied=True)
NAMED = {"time": DATA["time"], "event": np.array(["none", "$a", "_b"])[DATA["event"]], "censored": "none"}


@pytest.fixture
def ax():
    figure, ax = plt.subplots(layout="constrained")
    yield ax
    figure.canvas.draw()
    plt.close(figure)


def legend(ax):
    return [text.get_text() for text in ax.get_legend().texts]


def test_one_cause_by_group(ax):
    curve = rp.cumulative_incidence(**NAMED, by=np.arange(80) % 2)
    curve.plot("$a", labels={0: "even", 1: "odd"}, colors=["red", "blue"], p_value=True, ax=ax)
    for group, line in enumerate(ax.lines):
        assert_allclose(line.get_ydata(), curve[group].incidence(line.get_xdata(), cause="$a"), atol=1e-15)
    assert (legend(ax), ax.get_ylabel()) == (["even", "odd"], r"cumulative incidence of \$a")
    assert {"at risk", "40", f"Gray's test p = {curve.gray_test('$a').p:.2f}"} <= {
        t.get_text() for t in ax.texts
    }


def test_every_cause(ax):
    rp.cumulative_incidence(**NAMED, by=np.arange(80) % 2).plot(ax=ax)
    assert legend(ax) == [r"0, \$a", r"1, \$a", "0, _b", "1, _b"]
    assert len({(line.get_color(), line.get_linestyle()) for line in ax.lines}) == 4


def test_stacked_causes(ax):
    curve = rp.cumulative_incidence(**NAMED)
    curve.plot_stacked(ax=ax)
    assert legend(ax) == [" _b", r"\$a"]
    top = ax.collections[1].get_paths()[0].vertices[:, 1].max()
    assert_allclose(top, 1 - curve.survival(DATA["time"].max()))
    with pytest.raises(ValueError, match=r"use curve\[0\]"):
        rp.cumulative_incidence(**NAMED, by=np.arange(80) % 2).plot_stacked()


@pytest.mark.parametrize("model", [rp.fine_gray, rp.cause_specific])
def test_the_curves_of_new_rows(model, ax):
    cause = {"cause": 2}
    fit, named = (model(**DATA, **cause), {}) if model is rp.fine_gray else (model(**DATA), cause)
    fit.plot_incidence(DATA["X"][:2], ax=ax, **named)
    times = ax.lines[1].get_xdata()
    assert_allclose(ax.lines[1].get_ydata(), fit.incidence(DATA["X"][:2], times, **named)[1], atol=1e-15)
    band = ax.collections[1].get_paths()[0].vertices[:, 1]
    assert_allclose(band.max(), fit.incidence_interval(DATA["X"][:2], times, **named)[1][1].max())
    assert ax.get_ylabel() == "cumulative incidence of cause 2"


def test_a_new_rows_stacked_causes(ax):
    rp.cause_specific(**DATA).plot_stacked(DATA["X"][:1], ax=ax)
    assert legend(ax) == ["cause 2", "cause 1"]
