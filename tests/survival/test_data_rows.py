"""Every ordinary form of the per-row arguments reads the same, and bad ones are refused by name."""

import datetime
import subprocess
import sys
import tracemalloc
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp
from raphson._data import read_times
from raphson.survival.outcome import read_rows

TIME = np.arange(1.0, 9.0)
EVENT = np.array([1, 1, 0, 1, 1, 0, 1, 1])
X = np.array([[1, 0, 1, 1, 0, 0, 1, 0], [3, 1, 4, 1, 5, 9, 2, 6]], dtype=float).T
NUMBERS = {"time": TIME, "entry": TIME - 1, "upper": TIME + 1, "weights": TIME, "offset": TIME}
ARGUMENTS = {"X": X[:, 0], "event": EVENT, "strata": EVENT, "cluster": EVENT, **NUMBERS}


def read(**changes):
    return read_rows(**{"X": X, "time": TIME, "event": EVENT} | changes)


def read_only(values):
    values = values.copy()
    values.flags.writeable = False
    return values


FORMS = {
    "list": lambda v: v.tolist(),
    "tuple": lambda v: tuple(v.tolist()),
    "strided": lambda v: np.repeat(v, 2)[::2],
    "read-only": read_only,
    "column": lambda v: v[:, None],
    "matrix": lambda v: v[:, None].view(np.matrix),
    "masked": np.ma.masked_array,
    "decimal": lambda v: [Decimal(int(item)) for item in v],
    **{
        kind: lambda v, kind=kind: v.astype(kind) for kind in (">f8", ">i4", "f4", "f2", "g", "i1", "u8", "O")
    },
    **{
        f"pandas {kind}": lambda v, kind=kind: pd.Series(v.astype(int), index=[7] * 8).astype(kind)
        for kind in ("float64", "object", "Int64", "Float32", "int32[pyarrow]", "Sparse[float]")
    },
    "pandas array": lambda v: pd.array(v, dtype="Int16"),
    "pandas index": pd.Index,
    "pandas frame": pd.DataFrame,
    "polars": pl.Series,
    "polars frame": lambda v: pl.DataFrame({"v": v}),
    "arrow": pa.array,
    "arrow chunks": lambda v: pa.chunked_array([v[:3], v[3:]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_the_same(form):
    rows = read_rows(**{name: FORMS[form](values) for name, values in ARGUMENTS.items()})
    assert_array_equal(rows.x, X[:, :1])
    for name, expected in NUMBERS.items():
        values = getattr(rows, name)
        assert_array_equal(values, expected, strict=True)
        assert values.flags.c_contiguous
    assert_array_equal(rows.event, EVENT.astype(bool), strict=True)
    assert_array_equal(rows.strata.codes, EVENT.astype(np.int32), strict=True)
    assert rows.cluster.levels == (0, 1)
    assert (rows.kept, rows.n_dropped, rows.integer_weights) == (None, 0, True)


@pytest.mark.parametrize("options", [{}, {"weights": TIME}])
@pytest.mark.parametrize("x", [X, X.copy(), X[::-1], X.astype("f4"), X.astype("i1"), X > 0, X[:, 0]])
def test_an_ordinary_matrix_is_not_copied(x, options):
    rows = read(X=x, **options)
    assert np.shares_memory(rows.x, x)
    assert rows.design.names == ("x0", "x1")[: x.ndim]


@pytest.mark.parametrize("options", [{}, {"weights": TIME, "strata": np.int32(EVENT), "entry": TIME - 1}])
def test_the_other_arrays_are_private(options):
    event = EVENT.astype(bool)
    rows = read(event=event, **options)
    kept = [rows.time, rows.event, *([rows.weights, rows.strata.codes, rows.entry] if options else [])]
    assert not any(np.shares_memory(a, b) for a in kept for b in (TIME, event, *options.values()))


@pytest.mark.parametrize(("form", "copies"), [(np.asarray, 0), (pd.DataFrame, 0), (pl.DataFrame, 1)])
def test_memory_beyond_the_matrix_is_small(form, copies):
    x = np.random.default_rng(0).random((50_000, 40))
    given, time = form(x), x[:, 0] ** 2
    read(X=form(X))
    tracemalloc.start()
    read_rows(given, time, time > 0.5, weights=time)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (copies + 0.1) * x.nbytes


def test_no_covariates_and_no_events():
    rows = read_rows(None, TIME, None)
    assert rows.x.shape == (8, 0)
    assert rows.event.all()
    assert rows.design.matrix(None).shape == (1, 0)
    assert rows.design.matrix(pd.DataFrame({"a": [1, 2]})).shape == (2, 0)


def test_one_number_stands_for_every_row():
    rows = read(entry=0, weights=0.5, offset=np.float32(2))
    assert_array_equal([rows.entry, rows.weights, rows.offset], np.repeat([[0], [0.5], [2]], 8, axis=1))
    assert not rows.integer_weights
    assert not read(weights=[1] * 7 + [1.5]).integer_weights


DURATIONS = [
    lambda days: (days * 24).astype("m8[h]"),
    lambda days: (days * 86_400e9).astype("m8[ns]"),
    lambda days: [datetime.timedelta(days=day) for day in days],
    lambda days: pd.Series(pd.to_timedelta(days, unit="D")),
    lambda days: pd.Series(pd.to_timedelta(days, unit="D")).astype("duration[ms][pyarrow]"),
    lambda days: pl.Series([datetime.timedelta(days=day) for day in days]),
    lambda days: pa.array([datetime.timedelta(days=day) for day in days]),
]


@pytest.mark.parametrize("form", DURATIONS)
def test_durations_become_days(form):
    rows = read(time=form(TIME + 0.5), entry=(TIME - 1).astype("m8[D]"), X=form(TIME))
    assert_array_equal([rows.time, rows.entry, rows.x[:, 0]], [TIME + 0.5, TIME - 1, TIME])
    assert_array_equal(read_times(form(TIME + 0.5)), TIME + 0.5)


def test_prediction_times():
    for one in (7, np.float32(7), np.array(7), pd.Timedelta(weeks=1), np.timedelta64(1, "W")):
        assert_array_equal(read_times(one), np.array([7.0]), strict=True)
    assert_array_equal(read_times([3, np.inf, -1]), [3, np.inf, -1])
    assert_allclose(read_times(np.timedelta64(1, "Y")), [365.2425])
    assert read_times([]).shape == (0,)
    with pytest.raises(ValueError, match=r"times has 1 missing value \(row 1\)"):
        read_times([1, None])


def with_gaps(values, gap):
    return [gap if i in (2, 5) else item for i, item in enumerate(values.tolist())]


GAPS = {
    "nan": lambda v: np.array(with_gaps(v, np.nan)),
    "None": lambda v: with_gaps(v, None),
    "NA": lambda v: with_gaps(v, pd.NA),
    "masked": lambda v: np.ma.masked_array(v, mask=np.isin(range(8), (2, 5))),
    "nullable": lambda v: pd.Series(with_gaps(v, None), dtype="Int64"),
    "object": lambda v: pd.Series(with_gaps(v, None), dtype=object),
    "pandas arrow": lambda v: pd.Series(with_gaps(v, None), dtype="double[pyarrow]"),
    "polars": lambda v: pl.Series(with_gaps(v, None)),
    "arrow": lambda v: pa.array(with_gaps(v, None)),
}


@pytest.mark.parametrize("gaps", GAPS)
@pytest.mark.parametrize("name", [name for name in ARGUMENTS if name != "upper"])
def test_missing_values_are_named_or_dropped(name, gaps):
    arguments = ARGUMENTS | {"upper": None, name: GAPS[gaps](ARGUMENTS[name])}
    with pytest.raises(ValueError, match=rf"{name} has 2 missing values \(rows 2 and 5\).*missing=\"drop\""):
        read_rows(**arguments)
    rows = read_rows(**arguments, missing="drop")
    kept = [0, 1, 3, 4, 6, 7]
    assert_array_equal(rows.kept, kept)
    assert rows.n_dropped == 2
    assert_array_equal([rows.x[:, 0], rows.time, rows.event], [X[kept, 0], TIME[kept], EVENT[kept]])
    assert rows.strata.levels == (1,)
    assert rows.describe_rows(rows.time > 3) == "rows 3, 4, 6 and 1 more"


def test_a_masked_matrix_and_a_missing_duration():
    with pytest.raises(ValueError, match=r"column 'x1' of X has 1 missing value \(row 5\)"):
        read(X=np.ma.masked_equal(X, 9))
    assert read(time=pd.to_timedelta(with_gaps(TIME, None), unit="D"), missing="drop").n_dropped == 2


def test_errors_after_dropping_give_the_callers_rows():
    with pytest.raises(ValueError, match=r"entry must be before time.* row 7 "):
        read(X=with_gaps(TIME, None), entry=[0] * 7 + [9], missing="drop")


def replaced(values, value):
    values = np.array(values, dtype=float)
    values[3] = value
    return values


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"event": EVENT + 1}, "holds 1 and 2 .*event == 2"),
        ({"event": replaced(EVENT, 0.5)}, "neither 0 nor 1 in row 3"),
        ({"event": replaced(EVENT, np.inf)}, "neither 0 nor 1 in row 3"),
        ({"event": 2 * EVENT - 1}, "holds -1 and 1"),
        ({"event": np.where(EVENT, "dead", "alive")}, "holds 'alive' and 'dead'. Recode"),
        ({"event": (EVENT + 1).astype(str)}, "holds '1' and '2'. Recode"),
        ({"event": EVENT[:7]}, "event has 7 rows, but time has 8"),
        ({"X": X.T}, "X has 2 rows, but time has 8"),
        ({"X": X[:, :, None]}, "1-D or 2-D"),
        ({"X": [[1, 2], [3]]}, "rows of different lengths"),
        ({"X": replaced(X, -np.inf)}, r"column 'x0' of X has 1 infinite value \(row 3\)"),
        ({"X": replaced(X, np.inf), "missing": "drop"}, "infinite"),
        ({"X": X * np.nan, "missing": "drop"}, "No row is complete"),
        ({"X": X[:0], "time": TIME[:0], "event": EVENT[:0]}, "no rows"),
        ({"time": X}, "time must be 1-D"),
        ({"time": None}, "time must be 1-D"),
        ({"time": np.broadcast_to(1.0, 2**30 + 1)}, r"limit is 2\*\*30"),
        *(({name: replaced(TIME, np.inf)}, f"{name} has 1 infinite") for name in NUMBERS if name != "upper"),
        ({"upper": replaced(TIME, 3.5)}, "upper must not be before time, but is in row 3"),
        ({"weights": replaced(TIME, -1)}, r"weights has 1 negative value \(row 3\)"),
        ({"entry": replaced(TIME - 1, 4)}, "entry must be before time.* row 3 "),
        ({"entry": replaced(TIME - 1, 4 - 1e-13)}, "entry must be before time.* row 3 "),
        ({"missing": "omit"}, "'raise' or 'drop'"),
        ({"threads": 0}, "threads"),
    ],
)
def test_bad_values_are_refused(changes, message):
    with pytest.raises(ValueError, match=message):
        read(**changes)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"time": TIME.astype("M8[D]")}, "time holds dates"),
        ({"time": [datetime.date(2020, 1, 1)] * 8}, "time holds dates"),
        ({"time": pd.Series(pd.date_range("2020", periods=8, tz="UTC"))}, "time holds dates"),
        ({"time": TIME.astype("m8[D]"), "entry": TIME - 1}, "no known unit"),
        ({"time": TIME + 0j}, "complex"),
        ({"X": X + 0j}, "complex"),
        ({"time": [*"1234567", "n/a"]}, "time must hold numbers.*'n/a'"),
        ({"X": [[1, "a"]] * 8}, "column 1 of X must hold numbers.*data frame"),
        ({"time": "os"}, "need a data frame as data="),
        ({"X": "a + b"}, "need a data frame as data="),
        ({"data": X}, "data must be a data frame"),
        ({"data": pl.DataFrame(X).lazy()}, "collect"),
    ],
)
def test_bad_types_are_refused(changes, message):
    with pytest.raises(TypeError, match=message):
        read(**changes)


def test_intervals_may_be_open_and_may_start_at_entry():
    rows = read(time=TIME - 1, upper=replaced(TIME, np.inf), entry=0)
    assert (rows.time[0], rows.upper[3]) == (0, np.inf)


def test_pandas_indexes_must_agree():
    frame = pd.DataFrame({"x": X[:, 0], "t": TIME, "d": EVENT})
    other = frame.iloc[::-1]
    for changes in (
        {"X": frame[["x"]], "time": other.t},
        {"X": frame[["x", "d"]], "strata": other.d},
        {"time": frame.t, "event": other.d},
        {"data": frame, "time": "t", "weights": other.t},
        {"data": {"t": frame.t, "x": other.x}, "time": "t", "X": ["x"]},
    ):
        with pytest.raises(ValueError, match=r"pandas indexes of .* differ"):
            read(**changes)
    assert_array_equal(read(X=other[["x"]], time=other.t).time, TIME[::-1])


def test_arrays_need_numpy_alone():
    code = """
import sys
from raphson.survival.outcome import read_rows
rows = read_rows(["a", "b"], "t", "d", strata="b", data=dict(a=[1, 2], b=["u", "v"], t=[1, 2], d=[1, 0]))
assert rows.design.matrix(dict(a=3, b="v")).tolist() == [[3, 1]]
assert not {"pandas", "narwhals", "formulaic", "scipy"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("options", [{}, {"weights": 1}])
def test_any_byte_but_zero_is_a_true_event(options):
    event = (255 * EVENT).astype(np.uint8).view(bool)
    assert_array_equal(read(event=event, **options).event.view(np.uint8), EVENT)


def test_entries_in_a_plain_array_are_checked_and_copied():
    time, event, entry = np.array([2.0, 3, 4]), np.array([1, 0, 1]), np.array([1.0, 0, 2])
    rows = read_rows(None, time, event, entry=entry)
    assert rows.entry.tolist() == [1, 0, 2]
    assert not np.shares_memory(rows.entry, entry)
    for bad, words in [
        (entry * 2, "entry must be before time"),
        (entry * np.nan, "missing value"),
        (entry - np.inf, "infinite value"),
        (entry[:2], "lengths differ"),
    ]:
        with pytest.raises(ValueError, match=words):
            read_rows(None, time, event, entry=bad)


@pytest.mark.parametrize("dtype", [bool, "i1", "u1", "i2", "i4", "i8", "f4", "f8"])
@pytest.mark.parametrize("step", [1, -2])
def test_plain_arrays_of_any_type_and_stride(dtype, step):
    random = np.random.default_rng(0)
    time, event = random.integers(1, 100, 150), random.random(150) < 0.6
    times, events = time.astype("f8" if dtype is bool else dtype)[::step], event.astype(dtype)[::step]
    wanted = rp.aft(None, time[::step].tolist(), event[::step].tolist()).loglik
    assert rp.aft(None, times, events).loglik == wanted
    for row in () if dtype is bool else (3, -1):
        events[row] = 7
        with pytest.raises(ValueError, match="event"):
            rp.aft(None, times, events)
        events[row] = 1
