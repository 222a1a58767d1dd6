"""A fit for each column of a 2-D outcome."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays, Watch
from raphson._core import regression_batch as core
from raphson._data.arguments import Arguments
from raphson._data.columns import Column
from raphson._data.groups import object_array
from raphson._data.messages import Mask, Positions, counted
from raphson._data.numeric import to_numbers
from raphson._data.sample import Response, Sample
from raphson._data.wide import Wide, is_names, is_wide
from raphson._regression.refits.specification import NEVER, Specification
from raphson.survival.model import SurvivalModel
from raphson.survival.outcome import SurvivalRows, read_rows
from raphson.survival.outcome.events import event_numbers
from raphson.survival.outcome.follow_up import check_units, empty_rows, fill_open_ends

# Some outcomes' time, event, entry and upper: a row for each outcome, or one row for all.
Block = Mapping[str, NDArray[Any]]

_BLOCK_CELLS = 2**19
# Valid values, which stand in for a row that is left out while the rest are checked.
_STAND_INS = {"time": 1, "event": 1, "entry": 0, "upper": 1}


class Outcomes:
    """The arguments that may differ between outcomes. A slice of it is a `Block`, after its labels.

    Attributes
    ----------
    labels : ndarray
        Each outcome's name, or else its position.
    columns : set of str
        The columns of `data` that hold ends or events.
    """

    def __init__(self, given: Mapping[str, Any], arguments: Arguments) -> None:
        self._wide: dict[str, Wide] = {}
        self._shared: dict[str, NDArray[Any]] = {}
        firsts: dict[str, Column] = {}
        self.columns: set[str] = set()
        for name, value in given.items():
            read = event_numbers if name == "event" else to_numbers
            if name != "entry" and is_names(value):
                self.columns.update([value] if isinstance(value, str) else value)
            if is_wide(value):
                columns = self._wide[name] = Wide(name, value, arguments, read=read)
                if len(columns):
                    firsts[name] = columns.column(0)
            elif value is not None or name == "time":
                label, firsts[name] = arguments.column(name, value, broadcast=name == "entry")
                self._shared[name] = read(firsts[name], label)[None]
        check_units({name: column for name, column in firsts.items() if name != "event"})
        for name in [name for name, columns in self._wide.items() if len(columns) == 1][::-1]:
            if len(self._wide) > 1:
                self._shared[name] = self._wide.pop(name)[:]
        (first, columns), *others = self._wide.items()
        for name, other in others:
            _check_same_outcomes(first, columns, name, other)
        if len(columns) == 0:
            raise ValueError(f"{first} has no columns")
        self.rows = columns.rows
        self.labels = np.arange(len(columns)) if columns.names is None else object_array(columns.names)

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, outcomes: slice) -> tuple[NDArray[Any], Block]:
        return self.labels[outcomes], self._shared | {
            name: wide[outcomes] for name, wide in self._wide.items()
        }

    def block_size(self, threads: int) -> int:
        """How many outcomes to take at a time."""
        return max(_BLOCK_CELLS // max(self.rows, 1), 2) * threads


def _check_same_outcomes(first: str, columns: Wide, name: str, other: Wide) -> None:
    if len(other) != len(columns):
        raise ValueError(f"{name} has {counted(len(other), 'column')}, but {first} has {len(columns)}")
    if other.names != columns.names and set(other.names or ()) == set(columns.names or ()):
        raise ValueError(
            f"{first} and {name} have the same columns in different orders; put them in one order"
        )


class FitOutcomes(NamedTuple):
    """The job for `Outcomes`. `kept` are the caller's rows in the sample, and `unused` those in no fit."""

    model: SurvivalModel
    specification: Specification
    with_cov: bool
    sample: Sample
    kept: Positions | None
    unused: Mask
    drop: bool

    def __call__(
        self, block: tuple[NDArray[Any], Block], first: int, threads: int, watch: Watch | None
    ) -> Arrays:
        labels, given = block
        shape = len(labels), len(self.unused)
        entry, event = given.get("entry"), given.get("event")
        if "upper" in given:
            time, upper = fill_open_ends(entry, given["time"], given["upper"], event, self.model.signed)
            given = {**given, "time": time, "upper": upper}
        empty = empty_rows(
            entry, given["time"], given.get("upper"), event, drop=self.drop, from_zero=self.model.from_zero
        )
        absent = np.broadcast_to(self.unused | empty, shape)
        for name in given.keys() - {"upper"} if self.drop else ():
            absent = absent | np.isnan(given[name])
        if gaps := absent.any():
            given = {name: np.where(absent, _STAND_INS[name], values) for name, values in given.items()}
        rows = self._check({name: np.broadcast_to(values, shape) for name, values in given.items()}, labels)
        if rows.entry is not None and self.specification.robust != NEVER and self.sample.cluster is None:
            _require_subjects(rows, absent, labels)
        if gaps:
            rows.time[absent.ravel()] = np.nan
        columns: list[Any] = [rows.time, rows.event, rows.entry, rows.upper]
        if self.kept is not None:
            columns = [None if c is None else c.reshape(shape).take(self.kept, axis=1) for c in columns]
        time, event, entry, upper = columns
        shared = {name: np.tile(c, len(labels)) for name, c in self.sample.further.items() if c is not None}
        response = Response(time, event, {**shared, "entry": entry, "upper": upper})
        results = core.outcomes(
            self.model.core(),
            self.specification,
            self.sample,
            response,
            len(labels),
            self.with_cov,
            threads,
            watch,
        )
        if self.specification.robust != NEVER:
            absent = np.isnan(time).reshape(len(labels), -1)
            results["wald_df"] = self.specification.outcomes_df(self.sample, absent, results["params"])
        return results

    def _check(self, given: Block, labels: NDArray[Any]) -> SurvivalRows:
        """The outcomes end to end, checked as one."""
        try:
            return self._read({name: values.ravel() for name, values in given.items()})
        except ValueError:
            for j, label in enumerate(labels.tolist()):
                try:
                    self._read({name: values[j] for name, values in given.items()})
                except ValueError as error:
                    raise ValueError(f"in outcome {label!r}, {error}") from None
            raise

    def _read(self, given: Block) -> SurvivalRows:
        entry, upper = given.get("entry"), given.get("upper")
        rows = read_rows(
            None,
            given["time"],
            given.get("event"),
            entry=entry,
            upper=upper,
            from_zero=self.model.from_zero,
            signed=self.model.signed,
        )
        self.model.check(rows)
        return rows


def _require_subjects(rows: SurvivalRows, absent: Mask, labels: NDArray[Any]) -> None:
    """Check each of the outcomes that `rows` holds end to end."""
    assert rows.entry is not None
    for j, label in enumerate(labels.tolist()):
        own = j * absent.shape[1] + np.flatnonzero(~absent[j])
        outcome = SurvivalRows(rows.x, rows.design, rows.time[own], rows.event[own])
        outcome.entry = rows.entry[own]
        outcome.require_independent(f"in outcome {label!r}, robust errors")
