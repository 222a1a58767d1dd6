"""Follow-up cut into (entry, time] rows."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from raphson._core.arrays import earliest_ties
from raphson._data.arguments import MOST_ROWS, Arguments
from raphson._data.columns import is_pandas, to_column
from raphson._data.frames import Frame, is_scalar
from raphson._data.messages import Mask, Positions
from raphson._data.numeric import Floats, require_present, to_floats
from raphson._extras import require
from raphson._memory import require_memory
from raphson.survival.outcome.carried import carried_to, to_native
from raphson.survival.outcome.causes import read_competing_rows, read_one_kind
from raphson.survival.outcome.follow_up import check_units
from raphson.survival.outcome.rows import SurvivalRows


class _Pieces(NamedTuple):
    entry: Floats
    time: Floats
    event: Mask
    episode: Positions
    row: Positions


class Episodes(_Pieces):
    """Follow-up after splitting, with one entry for each piece.

    Attributes
    ----------
    entry, time : ndarray
        The piece is ``(entry, time]``.
    event : ndarray of bool
        True only on the last piece of a row that ended in an event. With `censored`, it holds the labels.
    episode : ndarray of int
        The period that the piece lies in: 0 up to the first cut, 1 up to the second, and so on.
    row : ndarray of int
        The position of the row that it came from, so that ``X[row]`` are the pieces' covariates.
    n_dropped : int
        The number of rows that have no pieces. It is not part of the tuple.
    """

    n_dropped = 0


def split_follow_up(
    time: Any,
    event: Any,
    cuts: Any,
    *,
    data: Any = None,
    entry: Any = None,
    episode: str = "episode",
    censored: Any = None,
    missing: str = "raise",
) -> Any:
    """Split each row's follow-up at the cut points inside it, for effects that change with time.

    Parameters
    ----------
    time, event : array_like or str
        The end of each row's follow-up and whether it was an event, or their columns in `data`.
    cuts : array_like
        The times at which to split, in any order.
    data : data frame or dict, optional
        The rows to repeat.
    entry : array_like or str, optional
        The start of each row's follow-up; 0 by default.
    episode : str
        The name for the new column of `data` that numbers the periods from 0.
    censored : label or list of labels, optional
        For competing risks: what `event` holds for a censored row. A row's last piece then keeps its label,
        and the others get this one.
    missing : {"raise", "drop"}
        With "drop", a row has no pieces if it lacks `time`, `event` or `entry`, or ends at its entry. A row
        that is censored at 0 never has any.

    Returns
    -------
    Episodes, or a table of the kind of `data`
        The table has a row for each piece. Columns that were named as `entry`, `time` and `event` hold the
        pieces' values; otherwise these are new columns with those names. Durations become days.
    """
    arguments = Arguments(data)
    given = {"time": time, "event": event, "entry": entry}
    rows = read_follow_up(time, event, entry, censored, arguments, missing)
    points = to_column([cuts] if is_scalar(cuts) else cuts, "cuts")
    require_present({"cuts": points})
    check_units(dict([arguments.column("time", time), ("cuts", points)]))
    points = to_floats(points, "cuts", unbounded=True)
    columns = 0 if arguments.data is None else len(arguments.data.names)
    pieces = with_causes(_split(rows, np.sort(points[points < np.inf]), columns), event, censored, arguments)
    if arguments.data is None:
        return pieces

    return piece_table(arguments, given, pieces, [(episode, pieces.episode)])


def read_follow_up(
    time: Any, event: Any, entry: Any, censored: Any, arguments: Arguments, missing: str
) -> SurvivalRows:
    """The rows to cut, which all have an entry."""
    options: dict[str, Any] = {
        "entry": 0.0 if entry is None else entry,
        "missing": missing,
        "from_zero": True,
    }
    if censored is None:
        return read_one_kind(time, event, "censored", data=arguments, **options)
    return read_competing_rows(None, time, event, censored, data=arguments, **options)


def with_causes(pieces: Episodes, event: Any, censored: Any, arguments: Arguments) -> Episodes:
    """For competing risks, the same pieces with the label of what ends each as their `event`."""
    if censored is None:
        return pieces
    goes_on = np.diff(pieces.row, append=-1) == 0
    label = to_column(list(censored) if isinstance(censored, list | set) else [censored], "censored")
    sources, others = np.where(goes_on, -1, pieces.row), label[np.zeros(goes_on.sum(), np.intp)]
    causes = to_native(carried_to(arguments.column("event", event)[1], sources, others), arguments.data)
    found = pieces._replace(event=np.asarray(causes) if arguments.data is None else causes)
    found.n_dropped = pieces.n_dropped
    return found


def piece_table(
    arguments: Arguments, given: Mapping[str, Any], pieces: Episodes, added: Sequence[tuple[Any, Any]]
) -> Any:
    """The data's row for each piece, and `added` columns. `given` has a call's time, event and entry."""
    assert arguments.data is not None
    arguments.align("data", arguments.data.height(), arguments.data.native)
    names = [value if isinstance(value, str) else key for key, value in given.items()]
    names += [name for name, _ in added]
    for name in names:
        if names.count(name) > 1 or (name in arguments.data and name not in arguments.used):
            raise ValueError(
                f"splitting would overwrite the column {name!r} of data; rename it, or pass its name"
            )
    values = pieces.time, pieces.event, pieces.entry, *(column for _, column in added)
    return _repeat_rows(arguments.data, pieces.row, dict(zip(names, values, strict=True)))


def _split(rows: SurvivalRows, cuts: Floats, columns: int) -> Episodes:
    assert rows.entry is not None
    # A cut that equals another cut or an end but for rounding would leave an empty piece.
    cuts = np.concatenate([cuts[:1], cuts[1:][cuts[:-1] < earliest_ties(cuts[1:])]])
    first = earliest_ties(cuts).searchsorted(rows.entry, "right")
    return cut_rows(rows, cuts, first, cuts.searchsorted(earliest_ties(rows.time)), columns)


def cut_rows(rows: SurvivalRows, cuts: Floats, first: Positions, last: Positions, columns: int) -> Episodes:
    """Split row i at ``cuts[first[i] : last[i]]``, if there is room for so many columns of the pieces."""
    entry, time, event, last = rows.entry, rows.time, rows.event, np.maximum(last, first)
    counts = last - first + 1
    stops = np.cumsum(counts)
    if (total := int(counts.sum())) > MOST_ROWS:
        raise ValueError(f"splitting would give {total} rows, and the limit is 2**30; use fewer cuts")
    require_memory(total * (7 + columns), f"{total:,} pieces", "use fewer cuts")
    row = np.repeat(np.arange(len(time)), counts)
    episode = np.arange(len(row)) + (last + 1 - stops)[row]
    edges = np.concatenate([[-np.inf], cuts, [np.inf]])
    row = row if rows.kept is None else rows.kept[row]
    pieces = Episodes(edges[episode], edges[episode + 1], np.zeros(len(row), dtype=bool), episode, row)
    pieces.entry[stops - counts], pieces.time[stops - 1], pieces.event[stops - 1] = entry, time, event
    pieces.n_dropped = rows.n_dropped
    return pieces


def _repeat_rows(data: Frame, row: Positions, new: dict[str, Any]) -> Any:
    table = data.native
    if is_pandas(table, "DataFrame"):
        return table.take(row).reset_index(drop=True).assign(**new)
    if isinstance(table, Mapping | np.ndarray):
        return {name: _take(data[name], row) for name in data.names} | new
    narwhals = require("narwhals", "frames")
    frame = narwhals.from_native(table)[row]
    columns = [
        narwhals.new_series(name, values, backend=frame.implementation) for name, values in new.items()
    ]
    return frame.with_columns(columns).to_native()


def _take(column: Any, row: Positions) -> Any:
    if isinstance(column, list | tuple):
        return [column[i] for i in row]
    return column.take(row) if hasattr(column, "take") else column[row]
