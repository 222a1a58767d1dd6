"""What the pictures draw."""

import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import raphson as rp
from cox_by_definition import simulate
from reference import assert_close

CASE = simulate(1, 200, 2, times=40)
HOSTILE = ["$\\bad{$", "_hidden"]


@pytest.fixture
def ax():
    axes = plt.subplots(layout="constrained")[1]
    yield axes
    axes.figure.canvas.draw()
    plt.close("all")


def texts(artists):
    return [artist.get_text() for artist in artists]


def test_kaplan_meier_with_numbers_at_risk(ax):
    km = rp.kaplan_meier(CASE["time"], CASE["event"], by=HOSTILE * 100)
    assert km.plot(ax=ax) is ax
    for line, label in zip(ax.lines, km.groups, strict=True):
        assert line.get_drawstyle() == "steps-post"
        assert_close(line.get_ydata(), km[label].survival(line.get_xdata()))
    assert len(ax.collections) == len(ax.get_legend().texts) == 2
    ticks = [tick for tick in ax.get_xticks() if tick <= ax.get_xlim()[1]]
    assert [int(text) for text in texts(ax.texts) if text.isdigit()] == km.at_risk(ticks).ravel().tolist()


@pytest.mark.parametrize("model", ["kaplan_meier", "cox"])
def test_the_numbers_at_risk_follow_the_ticks(model, ax):
    def plot(ax):
        if model == "cox":
            return rp.cox(**CASE).plot_survival(CASE["X"][0], at_risk=True, ax=ax)
        return rp.kaplan_meier(CASE["time"], CASE["event"]).plot(ax=ax)

    def pixels(ax):
        ax.figure.set_layout_engine("none")
        ax.set_position((0.2, 0.3, 0.7, 0.6))
        ax.figure.canvas.draw()
        return np.array(ax.figure.canvas.buffer_rgba())

    plot(ax).set_xlim(0, 25)
    ax.set_xticks([0, 7, 14, 21])
    first = pixels(ax)
    numbers = [(text.xy[0], int(text.get_text())) for text in ax.texts if text.get_text().isdigit()]
    assert numbers == [(tick, np.sum(CASE["time"] >= tick)) for tick in (0, 7, 14, 21)]
    assert (pixels(ax) == first).all()  # the first drawing was already right
    copy = pickle.loads(pickle.dumps(ax))
    copy.set_xticks([])
    pixels(copy)
    assert texts(copy.texts) == ["at risk", "all"]


@pytest.mark.parametrize("model", [rp.cox, rp.aft])
def test_predicted_curves(model, ax):
    fit, new = model(**CASE), CASE["X"][:2]
    fit.plot_survival(new, at_risk=True, ax=ax)
    fit.without_data().plot_survival(new[0], level=None, ax=ax)
    for line, row in zip(ax.lines, [*new, new[0]], strict=True):
        assert_close(line.get_ydata(), fit.survival(row, line.get_xdata())[0])
    assert len(ax.collections) == 2
    with pytest.raises(ValueError, match="labels has 1"):
        fit.plot_survival(new, labels=["a"], ax=ax)
    with pytest.raises(ValueError, match="at most 1,000 curves"):
        fit.plot_survival(np.zeros((1001, 2)), ax=ax)


@pytest.mark.parametrize("model", [rp.cox, rp.aft])
@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_forest(model, ax):
    frame = pd.DataFrame(CASE["X"], columns=HOSTILE).assign(constant=1)
    fit = model(frame, CASE["time"], CASE["event"])
    fit.plot_forest(ax=ax)
    assert_close(ax.lines[-1].get_xdata(), np.exp(fit.coef[-3:-1]))
    assert_close(np.array(ax.collections[0].get_segments())[..., 0], np.exp(fit.confint()[-3:-1]))
    assert texts(ax.texts)[2] == "left out"


@pytest.mark.parametrize("transform", ["km", "identity"])
def test_schoenfeld(transform, ax):
    fit = rp.cox(**CASE)
    fit.plot_schoenfeld("x1", transform, ax=ax)
    points, constant, _ = ax.lines
    assert_close(np.sort(points.get_ydata()), np.sort(fit.residuals("scaled_schoenfeld")[:, 1]))
    assert constant.get_ydata()[0] == fit.coef[1]
    with pytest.raises(ValueError, match="column must be"):
        fit.plot_schoenfeld("age", ax=ax)


def test_curves_without_events(ax):
    rp.kaplan_meier([1, 2], [0, 0]).plot(ax=ax)
    assert ax.lines[0].get_ydata().tolist() == [1, 1]


@pytest.mark.parametrize("size", [1, 2, 3])
def test_an_optimisers_path(size, ax):
    def fun(x):
        return np.sum(x - np.log(x))

    history = rp.minimize(
        fun, np.arange(size) + 3.0, bounds=[(1e-3, 9)] * size, options={"history": True}
    ).history
    assert history.plot_path(fun, ax=ax) is ax
    assert_close(ax.lines[0].get_xydata(), np.column_stack([history.x, history.fun])[:, :2])
    line = history.plot_convergence().lines[0]
    assert_close(line.get_ydata(), history.fun[line.get_xdata()] - history.fun[-1])


def test_a_forest_tells_a_missing_interval_from_an_infinite_estimate(ax):
    rows = np.arange(40)
    fit = rp.cox(np.column_stack([rows % 2, rows == 9]), rows + 1, np.ones(40), robust=True)
    fit.plot_forest(ax=ax)
    assert ax.texts[1].get_text() == f"{fit.hazard_ratios[1]:#.3g} (no interval)"


@pytest.mark.parametrize(
    ("kind", "shown"),
    [
        ("incidence", lambda s: 1 - s),
        ("log-log", lambda s: np.log(-np.log(s))),
    ],
)
def test_kaplan_meier_on_other_scales(kind, shown, ax):
    km = rp.kaplan_meier([1, 2, 3, 4, 5, 6], [1, 0, 1, 1, 0, 0])
    km.plot(kind=kind, censor_marks=True, ax=ax)
    line, marks = ax.lines
    assert_close(line.get_ydata(), shown(km.survival(line.get_xdata())))
    assert_close(marks.get_xydata(), np.column_stack([[2, 5, 6], shown(np.array([5 / 6, 5 / 12, 5 / 12]))]))
    assert ax.get_xscale() == ("log" if kind == "log-log" else "linear")


def test_the_cumulative_hazard_is_nelson_and_aalens(ax):
    rp.kaplan_meier([1, 2, 2, 3], [1, 1, 1, 1]).plot(kind="cumulative_hazard", ax=ax)
    assert_close(ax.lines[0].get_ydata()[:4], np.cumsum([0, 1 / 4, 2 / 3, 1]))


def test_kaplan_meier_with_labels_colours_and_p(ax):
    km = rp.kaplan_meier(np.arange(1, 61), np.ones(60), by=np.arange(60) < 30)
    km.plot(
        labels={True: "$early", False: "late"}, colors=["red", "blue"], p_value=True, censor_marks=True, ax=ax
    )
    assert texts(ax.get_legend().texts) == ["late", r"\$early"]
    assert [line.get_color() for line in ax.lines] == ["red", "blue"]
    assert {"log-rank p < 0.001", "late"} <= set(texts(ax.texts))
    with pytest.raises(ValueError, match="nothing for the group False"):
        km.plot(colors={True: "red"}, ax=ax)
    with pytest.raises(ValueError, match="kind must be one of"):
        km.plot(kind="risk", ax=ax)


def test_only_the_end_of_a_subject_s_follow_up_is_marked(ax):
    km = rp.kaplan_meier([2, 5, 3, 4, 6], [0, 0, 0, 1, 0], entry=[0, 2, 0, 3, 0], cluster=list("aabbc"))
    km.plot(censor_marks=True, ax=ax)
    assert ax.lines[1].get_xdata().tolist() == [5, 6]


@pytest.mark.parametrize("table", [dict, pd.DataFrame])
def test_curves_are_named_by_the_values_that_differ(table):
    rows = {"age (years)": [50, 60, 70, 65, 55, 75], "arm": list("ababab"), "time": [3, 1, 4, 2, 6, 5]}
    fit = rp.cox("log(`age (years)`) + arm", "time", np.ones(6), data=rows)
    ax = fit.plot_survival(table({"age (years)": 60, "arm": ["a", "b"]}))
    assert texts(ax.get_legend().texts) == ["arm = a", "arm = b"]
    assert fit.table().terms[0] == "log(age (years))"
