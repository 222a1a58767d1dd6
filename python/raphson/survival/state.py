"""The checks of what every stored survival fit holds: its estimates, options and rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from raphson._data import Design, Groups
from raphson._data.dtypes import CORE_DTYPES
from raphson._data.groups import object_array
from raphson._data.numeric import is_finite
from raphson._data.plain import Label
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.options import METHODS, Options
from raphson._state import LARGEST, array, each, expect, finite, optional, whole
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.follow_up import check_order
from raphson.survival.sample import Counts, rows_from_state


def restore_estimate(state: Mapping[str, Any], size: int) -> Estimate:
    """That of `size` parameters."""
    square, places = array(size, size), each(whole(size), kind=tuple)
    expect(state, outcome=whole(len(Outcome)), n_iter=whole(), x=array(size), cov=square, naive_cov=square)
    expect(state, robust=bool, loglik=float, loglik_start=float, score_start=float)
    expect(state, aliased=places, infinite=places)
    if state["outcome"] == Outcome.CONVERGED:
        expect(state, x=finite(size))
    return Estimate(**state)


def restore_options(state: Mapping[str, Any], size: int) -> Options:
    """Those for `size` parameters."""
    expect(state, method=whole(len(METHODS)), max_iter=whole(2**31), tol=float)
    expect(state, init=optional(array(size)), ridge=optional(array(size, within=(0, LARGEST))))
    options = Options(**state)
    expect(options._asdict(), firth=bool)
    return options


def restore_counts(state: Mapping[str, Any]) -> Counts:
    """The size of the sample."""
    count = whole()
    expect(state, rows=count, events=count, dropped=count, strata=optional(count), clusters=optional(count))
    counts = Counts(**state)
    expect(counts._asdict(), empty=whole(counts.dropped + 1))
    return counts


def restore_groups(state: Mapping[str, Any] | None, n: int) -> Groups | None:
    """The labels of `n` rows."""
    if state is None:
        return None
    expect(state, levels=each(Label))
    expect(state, codes=array(n, dtype=np.int32, within=(0, len(state["levels"]) - 1)))
    return Groups(state["codes"], object_array(state["levels"]))


def restore_rows(state: Mapping[str, Any], design: Design) -> SurvivalRows:
    """Rows that meet all that the core assumes of those from `read_rows`."""
    state = {"n_empty": 0, **state}  # version 1 dropped none
    expect(state, time=finite(None), n_dropped=whole(2**30), n_empty=whole(2**30), integer_weights=bool)
    n, dropped = len(state["time"]), state["n_dropped"]
    expect(
        state,
        x=lambda x: isinstance(x, np.ndarray) and x.dtype in CORE_DTYPES and x.ndim == 2 and is_finite(x),
        time=len,
        event=array(n, dtype=bool),
        entry=optional(finite(n)),
        upper=optional(array(n, within=(-LARGEST, np.inf))),
        weights=optional(array(n, within=(0, LARGEST))),
        offset=optional(finite(n)),
        kept=array(n, dtype=np.intp, within=(0, n + dropped - 1)) if dropped else type(None),
    )
    expect(state, event=lambda event: event.view(np.uint8).max() <= 1)
    rows = rows_from_state(state, design)
    rows.strata, rows.cluster = restore_groups(state["strata"], n), restore_groups(state["cluster"], n)
    check_order(rows.entry, rows.time, rows.upper, None)
    return rows
