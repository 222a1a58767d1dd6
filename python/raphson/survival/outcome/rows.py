"""The checked rows of a survival model, from the arguments of its call."""

from collections.abc import Mapping, Sequence
from functools import reduce
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.arrays import earliest_ties, extent
from raphson._data.arguments import MOST_ROWS, Arguments
from raphson._data.columns import Column
from raphson._data.covariates import Covariates, read_covariates
from raphson._data.design import Design, array_design
from raphson._data.dtypes import CORE_DTYPES, is_core_column, is_whole
from raphson._data.grouping import Grouping
from raphson._data.groups import Groups, cross, to_groups
from raphson._data.labels import check_labels
from raphson._data.messages import Mask, Positions, describe_cells, describe_rows
from raphson._data.numeric import (
    Floats,
    event_flags,
    event_numbers,
    find_missing,
    finite_floats,
    is_finite,
    to_events,
    to_floats,
    to_numbers,
)
from raphson._threads import thread_count
from raphson.survival.outcome.follow_up import (
    check_order,
    check_origin,
    check_units,
    empty_rows,
    fill_open_ends,
)
from raphson.survival.outcome.leakage import check_not_outcome, check_time_terms, follows, risk_partners

_UNGROUPED = Grouping()


class SurvivalRows:
    """The data of a survival model. All but `x` are private copies, which a fit may keep.

    Attributes
    ----------
    x : ndarray
        The (n, p) matrix, with any strides and any dtype that the core reads. It may be the caller's memory.
    design : Design
        The names of its columns, and how to build them for new rows.
    time, entry, upper, weights, offset : ndarray of float64
        Contiguous; all but `time` may be None.
    event : ndarray of bool
    integer_weights : bool
        Whether every weight is a whole number, as when there are none.
    strata, cluster : Groups or None
    grouping : Grouping
        How to find the strata and offsets of new rows.
    kept : ndarray or None
        The caller's positions of the rows, if any were dropped.
    n_dropped, n_empty : int
        The rows that were left out, and how many of those were complete but had no time at risk.
    index : pandas.Index or None
        That of the caller's pandas arguments. It is not stored.
    """

    __slots__ = (
        "cluster",
        "design",
        "entry",
        "event",
        "grouping",
        "index",
        "integer_weights",
        "kept",
        "n_dropped",
        "n_empty",
        "offset",
        "strata",
        "time",
        "upper",
        "weights",
        "x",
    )

    def __init__(self, x: NDArray[Any], design: Design, time: Floats, event: Mask) -> None:
        self.x = x
        self.design = design
        self.time = time
        self.event = event
        self.entry: Floats | None = None
        self.upper: Floats | None = None
        self.weights: Floats | None = None
        self.offset: Floats | None = None
        self.integer_weights = True
        self.strata: Groups | None = None
        self.cluster: Groups | None = None
        self.grouping = _UNGROUPED
        self.kept: Positions | None = None
        self.n_dropped = self.n_empty = 0
        self.index: Any = None

    def describe_rows(self, mask: Mask) -> str:
        """The marked rows by the caller's positions, as "rows 3, 17, 20 and 5 more"."""
        return describe_rows(mask, self.kept)


def read_rows(
    X: Any,
    time: Any,
    event: Any,
    *,
    data: Any = None,
    missing: str = "raise",
    threads: int | None = None,
    entry: Any = None,
    upper: Any = None,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    spelling: tuple[str, str] = ("strata", "cluster"),
    from_zero: bool = False,
) -> SurvivalRows:
    """Check the arguments that the survival models share, and convert them for the core.

    `data` may be the `Arguments` with which a call has already read arguments of its own. `spelling` has
    the caller's own names for `strata` and `cluster`. With `from_zero`, as in a model of log time, rows
    censored at zero are dropped, and the caller checks the other times that are not positive.
    """
    if missing not in ("raise", "drop"):
        raise ValueError(f"missing must be 'raise' or 'drop', not {missing!r}")
    bare = data is upper is weights is offset is cluster is None
    if bare and (rows := _read_clean_arrays(X, time, event, entry, strata, threads, from_zero)) is not None:
        return rows
    numbers = {"event": event, "entry": entry, "upper": upper, "weights": weights, "offset": offset}
    arguments = data if isinstance(data, Arguments) else Arguments(data)
    labels = list(zip(spelling, (strata, cluster), strict=True))
    return _read_anything(X, time, numbers, labels, arguments, missing == "drop", threads, from_zero)


def _read_clean_arrays(
    X: Any, time: Any, event: Any, entry: Any, strata: Any, threads: int | None, from_zero: bool
) -> SurvivalRows | None:
    """The commonest calls, in the few microseconds that small fits can spare; None if anything is unusual."""
    if not (
        is_core_column(time) and is_core_column(event) and 0 < (n := len(time)) == len(event) <= MOST_ROWS
    ):
        return None
    if X is None:
        X = np.empty((n, 0))
    elif type(X) is np.ndarray and 0 < X.ndim < 3 and len(X) == n and X.dtype in CORE_DTYPES:
        if not is_finite(X, thread_count(threads, X.size)):
            return None
        X = X if X.ndim == 2 else X[:, None]
    else:
        return None
    low, high = extent(time := time.astype(np.float64), 1)
    if not ((low > 0 if from_zero else low >= 0) and high < inf) or (event := event_flags(event)) is None:
        return None
    rows = SurvivalRows(X, array_design(X.shape[1]), time, event)
    if strata is not None:
        if not (is_core_column(strata) and len(strata) == n and is_finite(strata)):
            return None
        check_labels("strata", strata)
        rows.strata = to_groups(strata)
        rows.grouping = Grouping(rows.strata.labels)
    if entry is not None:
        if not (is_core_column(entry) and len(entry) == n) or (entry := finite_floats(entry)) is None:
            return None
        if np.count_nonzero(entry < earliest_ties(time)) < n:
            return None
        rows.entry = entry
    return rows


def _read_anything(
    X: Any,
    time: Any,
    numbers: Mapping[str, Any],
    labels: Sequence[tuple[str, Any]],
    arguments: Arguments,
    drop: bool,
    threads: int | None,
    from_zero: bool,
) -> SurvivalRows:
    # `label` has the words for each argument in errors, which are also its key in `columns`.
    label: dict[str, str] = {}
    columns: dict[str, Column] = {}
    for name, value in {"time": time, **numbers}.items():
        if value is not None or name == "time":
            label[name], column = arguments.column(
                name, value, broadcast=name in ("entry", "weights", "offset")
            )
            columns[label[name]] = column
    n = len(columns[label["time"]])
    if n == 0:
        raise ValueError("there are no rows to fit: time is empty")
    (strata_parts, strata_names), (cluster_parts, _) = (
        ({}, ()) if value is None else arguments.labels(name, value) for name, value in labels
    )
    columns |= strata_parts | cluster_parts
    covariates = read_covariates(X, arguments, threads)

    ends: dict[str, Column] = {name: columns[label[name]] for name in ("time", "upper") if name in label}
    empty = _read_follow_up(columns, label, drop, from_zero)
    closed = {words: column for words, column in columns.items() if words != label.get("upper")}
    kept = complete_rows(covariates.missing() | find_missing(closed), drop)
    complete = n if kept is None else len(kept)
    if empty is not None:
        kept = np.flatnonzero(~empty) if kept is None else kept[~empty[kept]]
        if not len(kept):
            raise ValueError("there are no rows to fit: none has any time at risk")
    if kept is not None:
        columns = {name: column[kept] for name, column in columns.items()}

    floats = {
        name: to_floats(columns[words], words, kept, unbounded=name == "upper")
        for name, words in label.items()
        if name != "event"
    }
    weights = floats.get("weights")
    if weights is not None and extent(weights, 1)[0] < 0:
        raise ValueError(describe_cells({label["weights"]: weights < 0}, "negative value", kept))
    check_order(floats.get("entry"), floats["time"], floats.get("upper"), kept)
    if not (from_zero or "entry" in label):
        check_origin(floats["time"], weights, kept)
    if "event" in label:
        event = to_events(columns[label["event"]], label["event"], kept)
    else:
        event = np.ones(len(floats["time"]), dtype=bool)

    rows = SurvivalRows(*covariates.encode(kept, weights), floats["time"], event)
    rows.entry, rows.upper, rows.offset = floats.get("entry"), floats.get("upper"), floats.get("offset")
    rows.weights, rows.integer_weights = weights, weights is None or is_whole(weights)
    rows.kept, rows.n_dropped, rows.index = kept, n - len(event), arguments.index
    rows.n_empty = complete - len(event)
    if strata_parts:
        rows.strata = cross([columns[name] for name in strata_parts])
    if cluster_parts:
        rows.cluster = cross([columns[name] for name in cluster_parts])
    offset = numbers["offset"]
    rows.grouping = Grouping(
        None if rows.strata is None else rows.strata.labels,
        strata_names,
        offset is not None,
        offset if isinstance(offset, str) else None,
    )
    if rows.design.by_name:
        _check_outcome_unused(rows, covariates, ends, numbers["event"])
    return rows


def _read_follow_up(
    columns: dict[str, Column], label: Mapping[str, str], drop: bool, from_zero: bool
) -> Mask | None:
    """Make numbers of the outcome's `columns`, with open ends filled in; and mark rows never at risk."""
    times = {name: label[name] for name in ("time", "entry", "upper") if name in label}
    check_units({words: columns[words] for words in times.values()})
    found = {name: to_numbers(columns[words], words) for name, words in times.items()}
    if "event" in label:
        found["event"] = event_numbers(columns[label["event"]], label["event"])
    entry, event = found.get("entry"), found.get("event")
    if "upper" in found:
        found["time"], found["upper"] = fill_open_ends(entry, found["time"], found["upper"], event)
    columns.update({label[name]: values for name, values in found.items()})
    empty = empty_rows(entry, found["time"], found.get("upper"), event, drop=drop, from_zero=from_zero)
    return empty if np.count_nonzero(empty) else None


def _check_outcome_unused(
    rows: SurvivalRows, covariates: Covariates, ends: Mapping[str, Column], event: Any
) -> None:
    """Refuse covariates that are made from the column `event`, or from columns that equal the `ends`."""
    copies = {name: covariates.copies_of(column) for name, column in ends.items()}
    outcome = copies.get("upper", []) + [event] * isinstance(event, str)
    if outcome:
        check_not_outcome(rows.design, outcome)
    # In a product, even the time in other units or its logarithm gives a finite and plausible estimate.
    in_products = rows.design.interacting
    if not (copies["time"] or in_products):
        return
    counted = np.arange(len(rows.time)) if rows.weights is None else np.flatnonzero(rows.weights)
    places = counted if rows.kept is None else rows.kept[counted]
    time, entry = rows.time[counted], None if rows.entry is None else rows.entry[counted]
    factors, columns = covariates.sources()
    times = copies["time"] + [name for name in in_products if follows(columns[name], places, time, entry)]
    if times:
        strata = None if rows.strata is None else rows.strata.codes[counted]
        partners = risk_partners(entry, time, rows.event[counted], strata)
        check_time_terms(factors, columns, times, places, places[partners])


def complete_rows(masks: Mapping[str, Mask], drop: bool) -> Positions | None:
    """The rows without missing values, or None if that is all of them. `masks` mark the missing ones."""
    if not masks:
        return None
    kept = np.flatnonzero(~reduce(np.logical_or, masks.values()))
    if drop and len(kept):
        return kept
    advice = "No row is complete" if drop else 'Fill them in, or pass missing="drop" to leave those rows out'
    raise ValueError(f"{describe_cells(masks, 'missing value')}. {advice}")
