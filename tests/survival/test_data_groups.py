"""Strata and clusters, at the fit and for new rows."""

import datetime
import json

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

from raphson._data import Grouping
from raphson.survival.outcome import read_rows

CODES = np.array([2, 0, 1, 0, 2, 2])
TEXT = np.array(["a", "b", "c"])[CODES].tolist()
FRAME = pd.DataFrame(
    {"t": np.arange(1.0, 7), "site": TEXT, "sex": [1, 1, 1, 2, 2, 2], "dose": np.arange(6) / 2}
)


def read(**options):
    return read_rows(None, FRAME.t.to_numpy(), None, **options)


@pytest.mark.parametrize(
    "levels",
    [(0, 1, 2), (-5, 0, 7), (3, 10**12, 2**62), (-0.5, 0.25, 1e300), (1.0, 2.0, 4.0), ("1", "10", "b")],
)
@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.Categorical, pl.Series, pa.array])
def test_levels_are_sorted(levels, form):
    groups = read(strata=form([levels[code] for code in CODES])).strata
    assert_array_equal(groups.codes, CODES.astype(np.int32), strict=True)
    assert (groups.levels, groups.count) == (levels, 3)


@pytest.mark.parametrize(
    "labels",
    [
        pd.Categorical(TEXT, categories=["c", "unused", "b", "a"]),
        pl.Series(TEXT, dtype=pl.Enum(["c", "unused", "b", "a"])),
        pa.array(pd.Categorical(TEXT, categories=["c", "unused", "b", "a"])),
        pd.Series(pd.arrays.ArrowExtensionArray(pa.array(pd.Categorical(TEXT, categories=["c", "b", "a"])))),
    ],
)
def test_categoricals_keep_their_order_and_lose_unused_levels(labels):
    groups = read(cluster=labels).cluster
    assert groups.levels == ("c", "b", "a")
    assert_array_equal(groups.codes, 2 - CODES)


@pytest.mark.parametrize(
    "form",
    [
        list,
        pd.Series,
        pd.Categorical,
        pl.Series,
        pa.array,
        lambda v: pd.Series(v, dtype="string"),
        lambda v: pd.array(v, dtype="string[pyarrow]"),
        lambda v: pl.Series(v, dtype=pl.Categorical),
        lambda v: pa.array(v).dictionary_encode(null_encoding="encode"),
        lambda v: [np.nan if item is None else item for item in v],
    ],
)
def test_missing_text(form):
    rows = read(strata=form(["a", None, "b", "a", None, "b"]), missing="drop")
    assert (rows.strata.levels, rows.strata.codes.tolist(), rows.n_dropped) == (("a", "b"), [0, 1, 0, 1], 2)


@pytest.mark.parametrize("form", [list, pl.Series, pa.array, lambda v: pd.Series(v, dtype="Int64")])
def test_long_identifiers_stay_distinct_beside_missing_ones(form):
    ids = [2**60, 2**60 + 1, None, 2**60, 2**60 + 2, 2**60 + 1]
    assert read(cluster=form(ids), missing="drop").cluster.codes.tolist() == [0, 1, 0, 2, 1]


def test_narrow_integers_and_booleans():
    assert read(strata=np.int8([-128, 127, 0, 0, 0, 0])).strata.levels == (-128, 0, 127)
    assert repr(read(strata=CODES > 0).strata.levels) == "(False, True)"


@pytest.mark.parametrize(
    "options",
    [
        {"strata": ["site", "sex"], "data": FRAME},
        {"strata": FRAME[["site", "sex"]]},
        {"strata": pl.from_pandas(FRAME[["site", "sex"]])},
        {"strata": [FRAME.site, FRAME.sex]},
        {"strata": [TEXT, FRAME.sex.tolist()]},
        {"strata": list(zip(TEXT, FRAME.sex, strict=True))},
        {"strata": FRAME[["site", "sex"]].to_numpy()},
    ],
)
def test_several_columns_cross(options):
    rows = read(**options)
    assert rows.strata.levels == (("a", 1), ("a", 2), ("b", 1), ("c", 1), ("c", 2))
    assert rows.strata.codes.tolist() == [3, 0, 2, 1, 4, 4]
    assert rows.grouping.codes(None, 2, ("b", 1)).tolist() == [2, 2]
    assert rows.grouping.codes(None, 2, [("c", 2), ("a", 1.0)]).tolist() == [4, 0]
    assert rows.grouping.codes(None, None, [("c", 2), ("a", 1)]).tolist() == [4, 0]
    with pytest.raises(ValueError, match=r"\('b', 2\) in row 0, unseen"):
        rows.grouping.codes(None, 1, ("b", 2))


def test_new_rows_take_strata_and_offset_from_the_same_columns():
    state = read(strata="site", offset="dose", data=FRAME).grouping.to_state()
    grouping = Grouping.from_state(json.loads(json.dumps(state)))
    for new in (FRAME, pl.from_pandas(FRAME), FRAME.to_dict("list"), FRAME.to_dict("records")):
        assert_array_equal(grouping.read(new, 6), [CODES, FRAME.dose])
    for new in (FRAME.iloc[2], FRAME.iloc[2].to_dict()):
        assert_array_equal(grouping.read(new, 1), [[1], [1]])
    assert_array_equal(grouping.read(FRAME, 6, strata="b", offset=0), [[1] * 6, [0] * 6])
    assert_array_equal(grouping.read(FRAME, 6, strata="site", offset="t"), [CODES, FRAME.t])
    assert_array_equal(grouping.read(None, None, strata=["c", "a"], offset=1), [[2, 0], [1, 1]])
    assert_array_equal(grouping.read(None, None, strata="c", offset=[1, 2]), [[2, 2], [1, 2]])


def test_dates_match_across_libraries():
    days = [datetime.date(2020, 1, 1 + code) for code in CODES]
    grouping = read(strata=pl.Series(days)).grouping
    assert grouping.levels == ("2020-01-01", "2020-01-02", "2020-01-03")
    assert_array_equal(grouping.codes(None, 6, pd.to_datetime(days)), CODES)


@pytest.mark.parametrize(
    ("new", "options", "message"),
    [
        (FRAME[["dose"]], {}, "the fit has strata .* pass strata=.* the column 'site'"),
        (FRAME[["site"]], {}, "the fit has an offset.* the column 'dose'"),
        (FRAME.replace("b", "z"), {}, "strata has 'z' in row 2, unseen"),
        (FRAME, {"strata": "z"}, "strata has 'z'"),
        (FRAME, {"strata": ["a", "b"]}, "strata has 2 rows, but X has 6"),
        (FRAME, {"strata": FRAME.site[::-1]}, "indexes"),
        (FRAME.replace({"b": None}), {}, "missing value"),
        (FRAME, {"offset": np.inf}, "infinite"),
    ],
)
def test_bad_new_rows_are_refused(new, options, message):
    with pytest.raises(ValueError, match=message):
        read(strata="site", offset="dose", data=FRAME).grouping.read(new, 6, **options)


def test_the_name_of_a_series_is_not_taken_for_its_source():
    with pytest.raises(ValueError, match="pass offset="):
        read(offset=np.log1p(FRAME.dose)).grouping.offsets(FRAME, 6)


def test_a_fit_without_strata():
    assert read().grouping.read(FRAME, 6) == (None, None)
    with pytest.raises(ValueError, match="the fit has none"):
        read().grouping.codes(FRAME, 6, "a")


def test_months_are_labels_of_their_mean_length():
    months = np.array([12, 24, 12, 24], "timedelta64[M]")
    assert read_rows(None, [1, 2, 3, 4], [1, 1, 0, 1], strata=months).strata.levels == (365.2425, 730.485)


def test_a_multiindex_gives_labels_and_names():
    columns = pd.MultiIndex.from_tuples([("x", "a"), ("end", "time"), ("end", "event"), ("site", "")])
    data = pd.DataFrame([[0.5, 1, 1, 7], [0.1, 2, 0, 8], [0.3, 3, 1, 7]], columns=columns)
    for strata in columns[3], columns[3:]:
        rows = read_rows(columns[:1], columns[1], columns[2], data=data, strata=strata)
        assert (rows.time.tolist(), rows.strata.levels) == ([1, 2, 3], (7, 8))
    crossed = pd.MultiIndex.from_arrays([["a", "b", "a"], [1, 1, 1]])
    assert read_rows(None, [1, 2, 3], [1, 0, 1], strata=crossed).strata.levels == (("a", 1), ("b", 1))


@pytest.mark.parametrize(("unit", "per_second"), [("ms", 1e3), ("ps", 1e12), ("fs", 1e15), ("as", 1e18)])
def test_the_shortest_durations_are_read_as_days(unit, per_second):
    durations, days = np.array([1, 2, 3], f"timedelta64[{unit}]"), np.array([1, 2, 3]) / per_second / 86_400
    for given in durations, list(durations):
        rows = read_rows(None, given, [1, 1, 0], strata=given)
        np.testing.assert_allclose([rows.time, rows.strata.levels], [days, days], rtol=1e-14)


def test_a_list_of_durations_in_several_units_does_not_overflow():
    mixed = [datetime.timedelta(hours=6), np.timedelta64(86_400 * 10**9, "ns"), np.timedelta64(3, "D")]
    assert read_rows(None, mixed, [1, 1, 0]).time.tolist() == [0.25, 1, 3]
    for unit, longer in ("ps", datetime.timedelta(200)), ("as", np.timedelta64(1, "D")):
        with pytest.raises(ValueError, match="time mixes units of duration"):
            read_rows(None, [np.timedelta64(1, unit), longer], [1, 1])


def test_numpy_does_not_get_to_merge_the_units_of_a_list():
    tick, day, ages = np.timedelta64(1, "ns"), np.timedelta64(1, "D"), np.timedelta64(400 * 365, "D")
    for given in [tick, ages], (tick, ages), [[tick], [ages]], [np.array([tick]), np.array([ages])]:
        with pytest.raises(ValueError, match="time mixes units of duration"):
            read_rows(None, given, [1, 1])
    for given in [day, 5], [day, 1.5], [datetime.timedelta(1), 5]:
        with pytest.raises(TypeError, match="time mixes durations with numbers"):
            read_rows(None, given, [1, 1])
    rows = read_rows([[np.timedelta64(12, "h"), 60], [ages, 70]], [0, day], [1, 1])
    assert rows.x.tolist() == [[0.5, 60], [146_000, 70]]
    assert rows.time.tolist() == [0, 1]
    dates = [np.datetime64("2000-01-01", "ns"), np.datetime64("1500-01-01")]
    assert read_rows(None, [1, 2], [1, 1], strata=dates).strata.levels == ("1500-01-01", "2000-01-01")
