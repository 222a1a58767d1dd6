"""The column that says which of several causes ended each row's follow-up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import compress
from numbers import Real
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data.arguments import Arguments
from raphson._data.columns import Column, read_label
from raphson._data.dtypes import is_whole
from raphson._data.groups import Codes, Groups, to_groups
from raphson._data.labels import check_labels
from raphson._data.messages import listing
from raphson._data.numeric import find_missing
from raphson._data.plain import Label
from raphson._data.reader import check_not_outcome, complete_rows
from raphson._state import Array, Sizes, array, each, expect
from raphson.survival.outcome.rows import SurvivalRows, read_rows
from raphson.survival.outcome.subjects import rows_continue


class Causes(NamedTuple):
    """A code for each row: 0 if it is censored, k for the cause ``labels[k - 1]``, and -1 if missing."""

    codes: Annotated[Codes, Array("rows", dtype=np.int32)]
    labels: Annotated[tuple[Any, ...], each(Label, kind=tuple)]

    def code(self, cause: Any) -> int:
        """That of one cause. None will do if there is just one."""
        return 1 + find_cause(self.labels, cause)

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        expect(self._asdict(), codes=array(None, dtype=np.int32, within=(0, len(self.labels))))


def find_cause(labels: Sequence[Any], cause: Any) -> int:
    """The position of a cause among those that occur."""
    if cause is None and len(labels) == 1:
        return 0
    if (position := _position(labels, cause)) is None:
        present = (
            f"the causes that occur are {listing(labels, 20)}"
            if labels
            else "no row that counts has an event"
        )
        problem = "pass cause=" if cause is None else f"there is no cause {cause!r:.80}"
        raise ValueError(f"{problem}: {present}")
    return position


def read_causes(column: Column, name: str, censored: Any) -> Causes:
    """From codes, text or categories. `censored` is a label, a list of them, or None if no row is."""
    check_labels(name, column)
    groups = _to_labels(column, name)
    levels, is_cause = groups.levels, np.ones(groups.count, dtype=bool)
    declared = column.levels if isinstance(column, Groups) and column.listed else ()
    for label in censored if isinstance(censored, list | set) else [] if censored is None else [censored]:
        if (position := _position(levels, label)) is not None:
            is_cause[position] = False
        # Numbers may lack the code, as nobody need be censored; but 0 is hardly a cause.
        elif _position(declared, label) is None and (groups.text() or isinstance(label, str) or 0 in levels):
            raise ValueError(
                f"censored is {label!r}, but {name} holds {listing(levels, 20)}. Pass the label of the "
                "censored rows as censored=, or None if there are none"
            )
    codes = np.append(is_cause.cumsum() * is_cause, -1).astype(np.int32)
    labels = tuple(compress(levels, is_cause))
    return Causes(codes.take(groups.codes), labels)


def _to_labels(column: Column, name: str) -> Groups:
    if isinstance(column, Groups):
        return column.compact()
    if column.dtype.kind in "biu":
        return to_groups(column)
    if (
        column.dtype.kind != "f"
        or np.isinf(column).any()
        or not is_whole(column[present := ~np.isnan(column)])
    ):
        raise ValueError(f"{name} must hold whole numbers or labels, one for each cause. Is it the time?")
    found, codes = to_groups(column[present].astype(np.int64)), np.full(len(column), -1)
    codes[present] = found.codes
    return Groups(codes, found.labels)


def _position(levels: Sequence[Any], label: Any) -> int | None:
    """A number also finds the text that spells it, as a file may have been read as text."""
    label = read_label(label)
    spellings = [label, f"{label:g}", f"{label:.1f}"] if isinstance(label, Real) else [label]
    return next((levels.index(spelling) for spelling in spellings if spelling in levels), None)


@dataclass(eq=False, repr=False)
class CompetingRows(SurvivalRows):
    """Rows whose `event` is one of any of the `causes`."""

    causes: Causes = field(kw_only=True)

    def fields_for(self, cause: int) -> dict[str, Any]:
        """Those of the `SurvivalRows` whose event is the cause that has this code."""
        shared = {part.name: getattr(self, part.name) for part in fields(SurvivalRows)}
        return shared | {"event": self.causes.codes == cause}

    def require_one_event(self) -> None:
        """Refuse follow-up that evidently goes on after events, which no cause of a first event allows."""
        if self.entry is None or not rows_continue(self.entry, self.time, self.event, self.weights, True):
            return
        raise ValueError(
            "many rows start where another has its event, as those of recurrent events do, but competing "
            "risks end at a subject's first event. Keep the rows up to it. For the mean number of events, "
            "use the cumulative_hazard of kaplan_meier"
        )


def read_competing_rows(
    X: Any,
    time: Any,
    event: Any,
    censored: Any,
    *,
    data: Any = None,
    missing: str = "raise",
    required: Mapping[str, Column] | None = None,
    **others: Any,
) -> CompetingRows:
    """As `read_rows`, for an `event` that holds causes. Only rows of positive weight name any.

    A row also counts as missing if it lacks one of the `required` columns.
    """
    if event is None:
        raise TypeError("event must say which cause ended each row's follow-up, or that it was censored")
    arguments = Arguments.of(data)
    arguments.column("time", time)
    name, column = arguments.column("event", event)
    codes, labels = read_causes(column, name, censored)
    ended: NDArray[Any] = codes > 0
    if (
        complete := complete_rows(find_missing({name: column, **(required or {})}), missing != "raise")
    ) is not None:
        ended = np.full(len(codes), np.nan)
        ended[complete] = codes[complete] > 0
    rows = read_rows(X, time, ended, data=arguments, missing=missing, **others)
    if rows.design.by_name and isinstance(event, str):
        check_not_outcome(rows.design, [event])
    if rows.kept is not None or rows.weights is not None:
        codes = rows.of_kept(codes)
        occurs = np.bincount(codes, rows.weights, len(labels) + 1)[1:] > 0
        codes = Groups(codes - 1, np.arange(len(labels))).keeping(occurs).codes + 1
        labels, rows.event = tuple(compress(labels, occurs)), codes > 0
    return CompetingRows(**vars(rows), causes=Causes(codes, labels))


def read_one_kind(time: Any, event: Any, argument: str, **options: Any) -> SurvivalRows:
    """Rows without covariates or causes, for a function that would take causes if given this `argument`."""
    try:
        return read_rows(None, time, event, **options)
    except ValueError as error:
        if "competing risks" not in str(error):
            raise
        raise ValueError(f"{str(error).partition('. ')[0]}. For competing risks, pass {argument}=") from None
