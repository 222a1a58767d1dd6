"""The checked rows of a survival model, from the arguments of its call."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.arrays import earliest_ties
from raphson._core.follow_up import clean_copies
from raphson._data.arguments import MOST_ROWS, Arguments
from raphson._data.columns import Column
from raphson._data.covariates import Covariates
from raphson._data.design import array_design
from raphson._data.dtypes import is_core_column
from raphson._data.grouping import Grouping
from raphson._data.groups import to_groups
from raphson._data.labels import check_labels
from raphson._data.messages import Mask
from raphson._data.numeric import (
    Floats,
    finite_floats,
    is_finite,
    to_floats,
    to_numbers,
)
from raphson._data.reader import RowReader, check_not_outcome, clean_matrix
from raphson._data.rows import Numbers, Rows
from raphson._state import LARGEST, Array, Sizes, expect
from raphson.survival.outcome.events import event_numbers, to_events
from raphson.survival.outcome.follow_up import (
    check_order,
    check_origin,
    check_units,
    empty_rows,
    fill_open_ends,
)
from raphson.survival.outcome.leakage import check_time_terms, follows, risk_partners
from raphson.survival.outcome.subjects import rows_continue

_ENDS = frozenset(["time", "upper"])


@dataclass(eq=False, repr=False)
class SurvivalRows(Rows):
    """Rows that are at risk on ``(entry, time]``. With `upper`, an event lies in ``(time, upper]``."""

    time: Numbers
    event: Annotated[Mask, Array("rows", dtype=bool)]
    entry: Numbers | None = None
    upper: Annotated[Floats, Array("rows", within=(-LARGEST, inf))] | None = None

    def __len__(self) -> int:
        return len(self.time)

    def outcome(self) -> tuple[NDArray[Any] | None, ...]:
        return self.time, self.event, self.entry, self.upper

    def events(self) -> Mask:
        return self.event if self.upper is None else self.event & (self.upper < inf)

    def response(self) -> tuple[Floats, Mask, dict[str, Floats | None]]:
        return self.time, self.event, {"entry": self.entry, "upper": self.upper}

    def require_independent(self, purpose: str) -> None:
        if self.continue_unclustered():
            raise ValueError(
                f"{purpose} would take each row as a subject of its own, but many rows start where another "
                "ends, as the pieces of one subject's follow-up do. Pass the subjects' ids as cluster=. If "
                "the rows are independent after all, pass their numbers"
            )

    def continue_unclustered(self, *, after_events: bool = False) -> bool:
        """Whether rows without a cluster take up where others end, or just where they had events."""
        if self.cluster is not None or self.entry is None:
            return False
        return rows_continue(self.entry, self.time, self.event, self.weights, after_events)

    def validate(self, sizes: Sizes) -> None:
        super().validate(sizes)
        expect(vars(self), event=lambda event: event.view(np.uint8).max() <= 1)
        check_order(self.entry, self.time, self.upper, None)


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
    signed: bool = False,
    beside: Mapping[str, Column] | None = None,
) -> SurvivalRows:
    """Check the arguments that the survival models share, and convert them for the core.

    `data` may be the `Arguments` with which a call has already read arguments of its own. `spelling` has
    the caller's own names for `strata` and `cluster`. With `from_zero`, as in a model of log time, rows
    censored at zero are dropped, and the caller checks the other times that are not positive. `signed`
    times have no origin. The columns `beside` the rows must be complete too.
    """
    if missing not in ("raise", "drop"):
        raise ValueError(f"missing must be 'raise' or 'drop', not {missing!r}")
    bare = data is upper is weights is offset is cluster is None
    if bare and (rows := _read_clean_arrays(X, time, event, entry, strata, threads, from_zero)) is not None:
        return rows
    numbers = {
        "time": time,
        "event": event,
        "entry": entry,
        "upper": upper,
        "weights": weights,
        "offset": offset,
    }
    arguments = Arguments.of(data)
    labels = list(zip(spelling, (strata, cluster), strict=True))
    reader = RowReader(X, numbers, labels, arguments, threads, broadcast=("entry", "weights", "offset"))
    ends = {name: reader.columns[words] for name, words in reader.words.items() if name in _ENDS}
    reader.columns |= beside or {}
    rows = _read_anything(reader, missing == "drop", from_zero, signed)
    if rows.design.by_name:
        _check_outcome_unused(rows, reader.covariates, ends, event)
    return rows


def _read_clean_arrays(
    X: Any, time: Any, event: Any, entry: Any, strata: Any, threads: int | None, from_zero: bool
) -> SurvivalRows | None:
    """The commonest calls, in the few microseconds that small fits can spare; None if anything is unusual."""
    if not (
        is_core_column(time) and is_core_column(event) and 0 < (n := len(time)) == len(event) <= MOST_ROWS
    ):
        return None
    if (X := clean_matrix(X, n, threads)) is None or (clean := clean_copies(time, event, from_zero)) is None:
        return None
    rows = SurvivalRows(X, array_design(X.shape[1]), clean["time"], clean["event"])
    if strata is not None:
        if not (is_core_column(strata) and len(strata) == n and is_finite(strata)):
            return None
        check_labels("strata", strata)
        rows.strata = to_groups(strata)
        rows.grouping = Grouping(rows.strata.labels)
    if entry is not None:
        if not (is_core_column(entry) and len(entry) == n) or (entry := finite_floats(entry)) is None:
            return None
        if np.count_nonzero(entry < earliest_ties(rows.time)) < n:
            return None
        rows.entry = entry
    return rows


def _read_anything(reader: RowReader, drop: bool, from_zero: bool, signed: bool) -> SurvivalRows:
    words = reader.words
    reader.select(drop, _read_follow_up(reader.columns, words, drop, from_zero, signed), optional="upper")
    time, entry = to_floats(reader.columns[words["time"]], words["time"], reader.kept), reader.floats("entry")
    upper, weights = reader.floats("upper", unbounded=True), reader.weights()
    check_order(entry, time, upper, reader.kept)
    if not (from_zero or signed) and entry is None:
        check_origin(time, weights, reader.kept)
    if "event" in words:
        event = to_events(reader.columns[words["event"]], words["event"], reader.kept)
    else:
        event = np.ones(len(time), dtype=bool)
    return SurvivalRows(time=time, event=event, entry=entry, upper=upper, **reader.fields(weights))


def _read_follow_up(
    columns: dict[str, Column], label: Mapping[str, str], drop: bool, from_zero: bool, signed: bool
) -> Mask | None:
    """Make numbers of the outcome's `columns`, with open ends filled in; and mark rows never at risk."""
    times = {name: label[name] for name in ("time", "entry", "upper") if name in label}
    check_units({words: columns[words] for words in times.values()})
    found = {name: to_numbers(columns[words], words) for name, words in times.items()}
    if "event" in label:
        found["event"] = event_numbers(columns[label["event"]], label["event"])
    entry, event = found.get("entry"), found.get("event")
    if "upper" in found:
        found["time"], found["upper"] = fill_open_ends(entry, found["time"], found["upper"], event, signed)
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
    counted = np.flatnonzero(rows.present())
    indices = counted if rows.kept is None else rows.kept[counted]
    time, entry = rows.time[counted], None if rows.entry is None else rows.entry[counted]
    factors, columns = covariates.sources()
    times = copies["time"] + [name for name in in_products if follows(columns[name], indices, time, entry)]
    if times:
        strata = None if rows.strata is None else rows.strata.codes[counted]
        partners = risk_partners(entry, time, rows.event[counted], strata)
        check_time_terms(factors, columns, times, indices, indices[partners])
