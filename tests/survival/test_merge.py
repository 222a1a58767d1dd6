"""Time-dependent covariates from a table of measurements."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

import raphson as rp
import reference

SUBJECTS = {"id": ["a", "b", "c"], "days": [10, 6, 4], "died": [1, 0, 1], "grade": ["low", "mid", "low"]}
VISITS = {
    "id": ["b", "a", "a", "z", "a", "b"],
    "day": [0, 7, 3, 1, 10, 2],
    "dose": [1.5, None, 2.5, 9.0, 9.0, 3.5],
    "grade": [None, "high", None, "high", "low", "high"],
}


def merge(subjects=SUBJECTS, visits=VISITS, **options):
    return rp.merge_follow_up("days", "died", visits, data=subjects, id="id", at="day", **options)


def test_it_agrees_with_tmerge():
    case, wanted = reference.cases("varying")["merge"], reference.expected("varying")["merge"]
    subjects = {"id": np.arange(30), "tstop": case["end"], "death": case["died"]}
    value = np.where(case["value"] < 0, np.nan, case["value"])
    visits = {"id": case["visit_id"], "day": case["visit_day"], "value": value}
    happenings = {"id": case["happening_id"], "day": case["happening_day"]}
    rows = rp.merge_follow_up(
        "tstop", "death", visits, data=subjects, id="id", at="day", initial={"value": -1}
    )
    rows = rp.merge_follow_up(
        "tstop",
        "death",
        happenings,
        data=rows,
        id="id",
        at="day",
        entry="entry",
        count="so_far",
        mark="happened",
    )
    for name, values in wanted.items():
        assert_array_equal(rows["entry" if name == "tstart" else name], values, name)


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("other", [dict, pd.DataFrame, pl.DataFrame])
def test_values_are_carried_forward(kind, other):
    rows = merge(kind(SUBJECTS), other(VISITS))
    assert type(rows) is type(kind(SUBJECTS))
    assert np.asarray(rows["id"]).tolist() == list("aaabbc")
    assert_array_equal(rows["entry"], [0, 3, 7, 0, 2, 0])
    assert_array_equal(rows["days"], [3, 7, 10, 2, 6, 4])
    assert_array_equal(rows["died"], [0, 0, 1, 0, 0, 1])
    assert_array_equal(rows["dose"], [np.nan, 2.5, 2.5, 1.5, 3.5, np.nan])
    assert np.asarray(rows["grade"]).tolist() == ["low", "low", "high", "mid", "high", "low"]


def test_categories_keep_their_order():
    visits = pd.DataFrame(VISITS).astype({"grade": pd.CategoricalDtype(["low", "mid", "high"])})
    assert merge(pd.DataFrame(SUBJECTS), visits).grade.cat.categories.tolist() == ["low", "mid", "high"]
    assert merge(pd.DataFrame(SUBJECTS).drop(columns="grade"), visits).grade.isna().sum() == 4


def test_a_missing_time_of_something_counted_is_never():
    subjects = pd.DataFrame(SUBJECTS).assign(day=[4, np.nan, 4], days=[10, 6, 4])
    assert merge(subjects, subjects, count="treated").treated.tolist() == [0, 1, 0, 0]
    assert merge(subjects, subjects.iloc[:0], count="treated").treated.tolist() == [0, 0, 0]


def test_dropped_rows_and_times_that_tie_but_for_rounding():
    subjects = SUBJECTS | {"days": [None, 0.3, 4]}
    visits = {"id": ["b", "c", "c", "c"], "day": [0.1 + 0.2, 0.3, 0.1 + 0.2, None], "dose": [1, 2, 3, 4]}
    rows = merge(subjects, visits, missing="drop", initial={"dose": 0})
    assert (rows["id"], rows["dose"].tolist()) == (["b", "c", "c"], [0, 0, 3])


@pytest.mark.parametrize(
    ("subjects", "visits", "options", "message"),
    [
        ({"id": ["a", "a", "c"]}, {}, {}, "overlap in time for the subjects 'a'"),
        ({}, {"id": [1, 2, 3, 4, 5, 6]}, {}, "no id of measurements"),
        ({}, {"day": [0, 1, 2, None, 4, 5]}, {}, 'missing="drop"'),
        ({}, {"died": [0] * 6}, {}, "with columns="),
        ({}, {}, {"initial": {"does": 0}}, "initial has 'does'"),
        ({}, {}, {"count": "grade"}, "would overwrite"),
    ],
)
def test_mistakes_are_named(subjects, visits, options, message):
    with pytest.raises(ValueError, match=message):
        merge(SUBJECTS | subjects, VISITS | visits, **options)


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize(("none", "one", "other"), [(0, 2, 1), ("alive", "stroke", "death")])
def test_causes_stay_on_the_last_piece(kind, none, one, other):
    subjects = kind(SUBJECTS | {"died": [one, none, other]})
    rows = merge(subjects, censored=none)
    assert np.asarray(rows["died"]).tolist() == [none, none, one, none, none, other]
    with pytest.raises(ValueError, match="For competing risks, pass censored="):
        merge(subjects)
