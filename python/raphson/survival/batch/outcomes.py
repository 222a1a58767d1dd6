"""The times and events of a fit for each column of a 2-D outcome."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data.arguments import Arguments
from raphson._data.columns import Column
from raphson._data.messages import Mask, Positions
from raphson._data.numeric import Floats, to_numbers
from raphson._data.sample import Response
from raphson._data.wide import Wide, is_names, is_wide
from raphson._regression.refits.outcomes import Block, Outcomes
from raphson.survival.model import SurvivalModel
from raphson.survival.outcome import SurvivalRows, read_rows
from raphson.survival.outcome.events import event_numbers
from raphson.survival.outcome.follow_up import check_units, empty_rows, fill_open_ends

# Valid values, which stand in for a row that is left out while the rest are checked.
_STAND_INS = {"time": 1, "event": 1, "entry": 0, "upper": 1}


def read_outcomes(given: Mapping[str, Any], arguments: Arguments) -> tuple[Outcomes, set[str]]:
    """From time, event, entry and upper; and the columns of the data that hold them, other than entries."""
    wide: dict[str, Wide] = {}
    shared: dict[str, NDArray[Any]] = {}
    firsts: dict[str, Column] = {}
    used: set[str] = set()
    for name, value in given.items():
        read = event_numbers if name == "event" else to_numbers
        if name != "entry" and is_names(value):
            used.update([value] if isinstance(value, str) else value)
        if is_wide(value):
            columns = wide[name] = Wide(name, value, arguments, read=read)
            if len(columns):
                firsts[name] = columns.column(0)
        elif value is not None or name == "time":
            label, firsts[name] = arguments.column(name, value, broadcast=name == "entry")
            shared[name] = read(firsts[name], label)[None]
    check_units({name: column for name, column in firsts.items() if name != "event"})
    for name in [name for name, columns in wide.items() if len(columns) == 1][::-1]:
        if len(wide) > 1:
            shared[name] = wide.pop(name)[:]
    return Outcomes(wide, shared), used


class SurvivalResponder(NamedTuple):
    """A `Responder`. `kept` are the caller's rows in the sample, and `unused` those in no fit."""

    model: SurvivalModel
    needs_subjects: bool  # for robust errors without a cluster
    further: Mapping[str, Floats | None]  # the sample's
    kept: Positions | None
    unused: Mask
    drop: bool

    def __call__(self, labels: NDArray[Any], given: Block) -> Response:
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
        if rows.entry is not None and self.needs_subjects:
            _require_subjects(rows, absent, labels)
        if gaps:
            rows.time[absent.ravel()] = np.nan
        columns: list[Any] = [rows.time, rows.event, rows.entry, rows.upper]
        if self.kept is not None:
            columns = [None if c is None else c.reshape(shape).take(self.kept, axis=1) for c in columns]
        time, event, entry, upper = columns
        shared = {name: np.tile(c, len(labels)) for name, c in self.further.items() if c is not None}
        return Response(time, event, {**shared, "entry": entry, "upper": upper})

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
