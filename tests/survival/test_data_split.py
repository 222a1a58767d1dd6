"""Splitting follow-up at cut points."""

from itertools import pairwise

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

from raphson.survival.outcome import split_follow_up

DATA = {"name": ["a", "b", "c"], "days": [5, 10, 25], "died": [1, 0, 1]}


def test_pieces_equal_those_of_a_loop():
    random = np.random.default_rng(0)
    entry = random.integers(-3, 10, 200)
    time, event, cuts = entry + random.integers(1, 12, 200), random.random(200) < 0.5, [0, 4, 5, 11]
    expected = [
        (start, stop, event[row] and stop == time[row], sum(cut <= start for cut in cuts), row)
        for row in range(200)
        for start, stop in pairwise([entry[row], *(c for c in cuts if entry[row] < c < time[row]), time[row]])
    ]
    pieces = split_follow_up(time, event, [11, 4, 0, 5, 4, np.inf], entry=entry)
    assert_array_equal(np.transpose(pieces), expected)


def test_rounding_leaves_no_empty_piece():
    pieces = split_follow_up([0.1 + 0.2, 1], [1, 1], [0.3, 0.1 + 0.2], entry=[0, 0.7 - 0.4])
    assert (pieces.row.tolist(), pieces.episode.tolist()) == ([0, 1], [0, 1])
    assert split_follow_up([1], [1], []).time.tolist() == [1]


def test_distinct_timestamps_are_never_rounding():
    now = 1_700_000_000_000
    pieces = split_follow_up([now + 3], [1], [now + 1, now + 2], entry=now)
    assert (pieces.time - now).tolist() == [1, 2, 3]


@pytest.mark.parametrize("form", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_a_table_comes_back_as_its_own_kind(form):
    data = form(DATA)
    table = split_follow_up("days", "died", [10, 20], data=data)
    assert type(table) is type(data)
    assert pa.table(table).to_pydict() == {
        "name": ["a", "b", "c", "c", "c"],
        "days": [5, 10, 10, 20, 25],
        "died": [True, False, False, False, True],
        "entry": [0, 0, 0, 10, 20],
        "episode": [0, 0, 0, 1, 2],
    }
    assert pa.table(data).to_pydict() == DATA


def test_durations():
    pieces = split_follow_up(pd.to_timedelta([36], unit="h"), [1], pd.Timedelta(days=1))
    assert pieces.time.tolist() == [1, 1.5]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"data": DATA | {"entry": [1, 2, 3]}}, "overwrite the column 'entry'"),
        ({"episode": "name"}, "overwrite the column 'name'"),
        ({"entry": 5}, "entry must be before time"),
        ({"cuts": [1, np.nan]}, "cuts has 1 missing"),
        ({"event": [1, 2, 2]}, "Recode"),
    ],
)
def test_bad_input_is_refused(changes, message):
    with pytest.raises(ValueError, match=message):
        split_follow_up(**{"time": "days", "event": "died", "cuts": 10, "data": DATA} | changes)
