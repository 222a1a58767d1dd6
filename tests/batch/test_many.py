"""Fits by group and by outcome, against the single fit."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import raphson as rp
from one_by_one import GRID, assert_identical, close, many, rows_of, single, take
from reference.simulation import random_state


def assert_entry(result, k, fit):
    assert (result.outcome[k], result.n[k], result.n_events[k]) == (fit.outcome, fit.n, fit.n_events)
    assert result.names == fit.names
    for name in "coef", "se", "p", "loglik", "loglik_null", "cov", "scale", "shape", "params":
        if getattr(fit, name, None) is not None and (fit.success or name in ("se", "loglik")):
            close(getattr(result, name)[k], getattr(fit, name))


def outcomes(kind, count=4):
    rows, random = rows_of(kind), random_state("outcomes")
    time = rows["time"][:, None] + np.ceil(random.exponential(3, size=(300, count)))
    return rows | {"time": time, "event": random.uniform(size=(300, count)) < 0.7}


def column(rows, k):
    return rows | {
        name: rows[name][:, k] for name in ("time", "event", "entry", "upper") if np.ndim(rows.get(name)) == 2
    }


LAYOUTS = {
    "shuffled": random_state("groups").choice([30, 10, 20], 900),
    "sorted": np.repeat([10, 20, 30], [250, 350, 300]),
    "runs": np.repeat([30, 10, 20, 10], 225),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("model", "kind"), GRID)
def test_groups(model, kind, layout):
    rows, by = rows_of(kind, 900), LAYOUTS[layout]
    result = many(model, rows, by=by)
    assert list(result.groups) == [10, 20, 30]
    for k, label in enumerate(result.groups):
        assert_entry(result, k, single(model, take(rows, by == label)))


@pytest.mark.parametrize(("model", "kind"), [case for case in GRID if case[0] in ("cox", "weibull")])
def test_outcomes(model, kind):
    rows = outcomes(kind)
    result = many(model, rows)
    for k in range(4):
        assert_entry(result, k, single(model, column(rows, k)))


@pytest.mark.parametrize(
    ("model", "options"),
    [
        ("cox", {"ties": "breslow", "robust": True}),
        ("cox", {"ties": "exact", "firth": True}),
        ("cox", {"ridge": [1, 0, 3], "method": "marquardt"}),
        ("cox", {"init": [0.1, -0.2, 0.0], "max_iter": 1}),
        ("weibull", {"ridge": 2.0}),
        ("weibull", {"init": [2, 0, 0, 0, 0.1, 0.2, 0.3], "max_iter": 0}),
    ],
    ids=str,
)
def test_options(model, options):
    rows, by = rows_of("strata"), np.arange(300) % 2
    result = many(model, rows, by=by, **options)
    for k in range(2):
        fit = single(model, take(rows, by == k), **options)
        assert_entry(result, k, fit)
        close(result.coef[k], fit.coef)


@pytest.mark.parametrize("unlabelled", [-1, 399])
@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_failures_do_not_stop_the_rest(model, unlabelled):
    rows, by = rows_of("plain", 400), np.arange(400) // 50
    rows["event"][by == 0] = False
    rows["X"][by == 1, 0] = 5
    rows["X"][by == 2, 1] = ~rows["event"][by == 2]
    rows["X"][by == 3, 2] = np.nan
    rows["event"][by == 4] = np.arange(50) == 7
    rows["weights"] = np.where(by == 5, 0, np.where(by == 6, rows["time"], 2))  # only group 6 is robust
    by = np.where(np.arange(400) == unlabelled, np.nan, by)
    result = many(model, rows, by=by, missing="drop")
    assert [outcome.name for outcome in result.outcome] == [
        *["NO_EVENTS", "CONVERGED", "INFINITE_ESTIMATE", "NO_DATA"],
        *["TOO_FEW_EVENTS", "NO_DATA", "CONVERGED", "CONVERGED"],
    ]
    for k in 0, 1, 2, 4, 6, 7:
        assert_entry(result, k, single(model, take(rows, by == k)))
    assert np.isnan(result.coef[[3, 5]]).all()


def test_groups_with_strata_of_their_own():
    rows, by = rows_of("plain", 900), np.arange(900) % 3
    rows["strata"] = 2 * by + (np.arange(900) < 450)
    result = many("gengamma", rows, by=by)
    assert result.strata == tuple(range(6))
    for k in range(3):
        fit = single("gengamma", take(rows, by == k))
        close(result.scale[k], np.concatenate([[np.nan] * 2 * k, fit.scale, [np.nan] * (4 - 2 * k)]))
        close([result.shape[k], *result.se[k]], [fit.shape, *fit.se])
        assert_entry(many("cox", rows, by=by), k, single("cox", take(rows, by == k)))


@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_missing_outcomes(model):
    rows = outcomes("entry")
    rows["event"] = rows["event"].astype(float)
    rows["time"][:40, 0] = rows["event"][30:60, 1] = rows["X"][100:110, 0] = rows["time"][:, 3] = np.nan
    result = many(model, rows, missing="drop")
    for k in range(3):
        assert_entry(result, k, single(model, column(rows, k), missing="drop"))
    assert result.outcome[3] is rp.Outcome.NO_DATA


def test_outcomes_share_what_has_one_column():
    rows = outcomes("plain")
    for shared in {"time": rows["time"][:, 0]}, {"event": rows["event"][:, :1]}:
        result = many("cox", rows | shared)
        assert_entry(result, 2, single("cox", column(rows, 2) | shared))
    intervals = {
        "X": rows["X"],
        "time": rows["time"],
        "upper": np.where(rows["event"], 2 * rows["time"], np.inf),
    }
    assert_entry(many("loglogistic", intervals), 3, single("loglogistic", column(intervals, 3)))


@pytest.mark.parametrize("library", [pd.DataFrame, pl.DataFrame])
def test_frames_and_formulas(library):
    rows = outcomes("plain", 2)
    columns = {
        "age": rows["X"][:, 2],
        "arm": np.resize(["u", "v", "w"], 300),
        "site": np.repeat(["q", "p"], 150),
    }
    columns |= {"sex": rows["X"][:, 1], "os": rows["time"][:, 0], "pfs": rows["time"][:, 1]}
    columns |= {"died": rows["event"][:, 0], "relapsed": rows["event"][:, 1]}
    data, frame = library(columns), pd.DataFrame(columns)

    result = rp.cox_many("log(age) + arm", "os", "died", by=["site", "sex"], data=data)
    table = result.to_pandas()
    assert (table.index.names, list(table.index)) == (
        ["site", "sex"],
        [("p", 0), ("p", 1), ("q", 0), ("q", 1)],
    )
    fit = rp.cox("log(age) + arm", "os", "died", data=frame.query("site == 'q' and sex == 0"))
    assert_entry(result, 2, fit)
    close(table.loc[("q", 0), f"se[{fit.names[1]}]"], fit.se[1])
    close(result.confint(0.8)[2], fit.confint(0.8))

    result = rp.aft_many(".", ["os", "pfs"], ["died", "relapsed"], data=data)
    assert list(result.to_pandas().index) == ["os", "pfs"]
    assert_entry(result, 1, rp.aft("age + arm + site + sex", "pfs", "relapsed", data=data))
    close(result.to_pandas().scale, result.scale)


def test_durations():
    rows = outcomes("tied")
    days = {"time": rows["time"].astype("timedelta64[D]")}
    assert_identical(many("weibull", rows | days), many("weibull", rows))
    with pytest.raises(TypeError, match="durations"):
        many("cox", rows | days, entry=np.full(300, 0.5))


def with_cell(name, value):
    rows = outcomes("entry")
    rows[name] = rows[name].astype(float)
    rows[name][17, 2] = value
    return rows


@pytest.mark.parametrize(
    ("model", "rows", "message"),
    [
        ("cox", rows_of("plain"), "give by"),
        ("cox", outcomes("plain") | {"by": np.arange(300) % 2}, "not both"),
        ("cox", rows_of("plain") | {"by": np.arange(299)}, "by has 299 rows"),
        ("cox", rows_of("plain") | {"by": [None] + ["a"] * 299}, r"by has 1 missing value \(row 0\)"),
        ("cox", outcomes("plain") | {"event": np.ones((300, 3))}, "event has 3 columns, but time has 4"),
        ("cox", with_cell("time", np.nan), r"in outcome 2, time has 1 missing value \(row 17\)"),
        ("cox", with_cell("event", 2), "in outcome 2, event must be"),
        ("cox", with_cell("time", -1), "in outcome 2, entry must be before time.* row 17"),
        ("weibull", with_cell("time", 0) | {"entry": None}, "in outcome 2, time must be positive.* row 17"),
    ],
)
def test_bad_input(model, rows, message):
    with pytest.raises(ValueError, match=message):
        many(model, rows)
