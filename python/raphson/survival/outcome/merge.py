"""Follow-up cut at the times of each subject's measurements, which become time-dependent covariates."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from raphson._core.arrays import earliest_ties
from raphson._core.steps import locate, search
from raphson._data.arguments import Arguments
from raphson._data.columns import Column, to_column
from raphson._data.frames import Frame, to_frame
from raphson._data.groups import Codes, Groups, cross
from raphson._data.messages import Mask, Positions, describe_cells, listing
from raphson._data.numeric import Floats, find_missing, to_floats
from raphson.survival.outcome.carried import carried_to, to_native
from raphson.survival.outcome.follow_up import check_units
from raphson.survival.outcome.split import cut_rows, piece_table, read_follow_up, with_causes


class _Visits(NamedTuple):
    """Measurements by subject and then by time. Subject s has those from ``bounds[s]`` to the next."""

    rows: Positions  # in the caller's table
    subjects: Codes
    times: Floats
    bounds: Codes

    def keeping(self, chosen: Mask) -> Self:
        subjects = self.subjects[chosen]
        bounds = subjects.searchsorted(np.arange(len(self.bounds))).astype(np.int32)
        return type(self)(self.rows[chosen], subjects, self.times[chosen], bounds)

    def passed(self, subjects: Codes, times: Floats) -> Positions:
        """The place after each subject's last measurement up to a time."""
        return np.maximum(
            locate(self.times, self.bounds, subjects, times[:, None])[:, 0] + 1, self.bounds[subjects]
        )


def merge_follow_up(
    time: Any,
    event: Any,
    measurements: Any,
    *,
    data: Any,
    id: str | Sequence[str],
    at: str,
    columns: Sequence[str] | str | None = None,
    initial: Mapping[str, Any] | None = None,
    count: str | None = None,
    mark: str | None = None,
    entry: Any = None,
    censored: Any = None,
    missing: str = "raise",
) -> Any:
    """Split each subject's follow-up where it was measured, and carry each value forward until the next.

    A value that is measured at time t holds just after t, so it never explains an event at t. Measurements
    are ignored if their subject is not in `data`, or if follow-up has ended. If two measurements have the
    same time, the later row is used.

    Parameters
    ----------
    time, event : str or array_like
        The end of each row's follow-up and whether it was an event, or their columns in `data`.
    measurements : data frame or dict
        A row for each visit, or for each time that something happened, in any order.
    data : data frame or dict
        A row for each subject. With `entry` a subject may have several, such as those of an earlier call.
    id : str or list of str
        The column of both tables that names the subject.
    at : str
        The column of `measurements` with their times, on the clock of `time`.
    columns : list of str, optional
        The columns of `measurements` to carry forward. By default all the others, or none with `count` or
        `mark`. A missing value leaves the previous one in force.
    initial : dict, optional
        Each column's value before a subject's first measurement. By default it is that of the same column
        of `data`, or else missing.
    count : str, optional
        The name for a new column with the number of the subject's measurements so far. For something that
        happens at most once, such as a transplant, that is its indicator.
    mark : str, optional
        The name for a new column that is true where a piece ends at a measurement: for recurrent events.
    entry : str or array_like, optional
        The start of each row's follow-up; 0 by default.
    censored : label or list of labels, optional
        For competing risks, as for `split_follow_up`.
    missing : {"raise", "drop"}
        As for `split_follow_up`. "drop" also leaves out values that lack their time or their subject. Where
        no columns are carried, a missing time always means that it never happened.

    Returns
    -------
    A table of the kind of `data`
        It has a row for each piece ``(entry, time]``. Columns that were named as `entry`, `time` and `event`
        hold the pieces' values; otherwise these are new columns with those names. Durations become days.
    """
    arguments, table = Arguments(data), to_frame(measurements, "measurements")
    if arguments.data is None or table is None:
        raise TypeError("data and measurements must each be a data frame or a dict of columns")
    rows = read_follow_up(time, event, entry, censored, arguments, missing)
    assert rows.entry is not None
    given, keys = {"time": time, "event": event, "entry": entry}, [id] if isinstance(id, str) else list(id)
    if columns is None:
        columns = [] if count or mark else [name for name in table.names if name not in (at, *keys)]
    carried = [columns] if isinstance(columns, str) else list(columns)
    if strays := [name for name in initial or () if name not in carried]:
        raise ValueError(
            f"initial has {listing(strays)}, but the columns carried forward are {listing(carried) or 'none'}"
        )
    if clashes := [name for name in carried if name in (*arguments.used, *keys)]:
        raise ValueError(
            f"measurements has {listing(clashes)}, as the follow-up has. Choose what to carry forward with "
            "columns="
        )

    read = Arguments().columns(table, [*keys, at, *carried])
    check_units(dict([arguments.column("time", time), (f"at (column {at!r})", read[at])]))
    ids = Arguments().columns(arguments.data, keys)
    subjects = rows.groups_of({f"id (column {name!r}) of data": ids[name] for name in keys})
    _check_apart(subjects, rows.entry, rows.time)
    visits = _visits(read, keys, at, subjects, missing == "drop", bool(carried))
    known = {
        name: ~find_missing({name: read[name]}).get(name, np.zeros(len(read[at]), bool)) for name in carried
    }

    cuts = (
        visits
        if count or mark or not carried
        else visits.keeping(np.any(list(known.values()), axis=0)[visits.rows])
    )
    tied = (np.diff(cuts.subjects, prepend=-1) == 0) & (np.roll(cuts.times, 1) >= earliest_ties(cuts.times))
    cuts = cuts.keeping(~tied)
    before = np.nextafter(earliest_ties(rows.time), -np.inf)[:, None]
    last = search(cuts.times, cuts.bounds, subjects.codes, before)[:, 0]
    pieces = cut_rows(
        rows,
        cuts.times,
        cuts.passed(subjects.codes, rows.entry),
        last,
        len(arguments.data.names) + len(carried),
    )

    owners = subjects.codes[pieces.row if rows.kept is None else rows.kept.searchsorted(pieces.row)]
    values = {}
    for name in carried:
        own = visits.keeping(known[name][visits.rows])
        latest = own.passed(owners, pieces.entry)
        sources = np.where(latest > own.bounds[owners], np.append(-1, own.rows)[latest], -1)
        earlier = _earlier(name, initial or {}, arguments.data, pieces.row[sources < 0])
        values[name] = to_native(carried_to(read[name], sources, earlier), arguments.data)
    so_far = visits.passed(owners, pieces.entry)
    added = [(count, so_far - visits.bounds[owners]), (mark, visits.passed(owners, pieces.time) > so_far)]
    arguments.used.update(carried)
    pieces = with_causes(pieces, event, censored, arguments)
    return piece_table(arguments, given, pieces, [*values.items(), *(pair for pair in added if pair[0])])


def _check_apart(subjects: Groups, entry: Floats, time: Floats) -> None:
    order = np.lexsort((entry, subjects.codes))
    codes = subjects.codes[order]
    if (overlap := (np.diff(codes) == 0) & (entry[order[1:]] < earliest_ties(time[order[:-1]]))).any():
        twice = listing([subjects.levels[code] for code in np.unique(codes[1:][overlap])])
        raise ValueError(
            f"data has rows that overlap in time for the subjects {twice}. Give it one row for each subject, "
            "or pass the start of each row as entry="
        )


def _visits(
    read: Mapping[str, Column], keys: Sequence[str], at: str, subjects: Groups, drop: bool, timed: bool
) -> _Visits:
    gaps = find_missing({name: read[name] for name in (*keys, at)})
    if not drop and (
        wrong := {f"column {name!r} of measurements": gaps[name] for name in gaps if timed or name != at}
    ):
        raise ValueError(describe_cells(wrong, "missing value") + '. To leave those out, pass missing="drop"')
    rows = np.flatnonzero(~np.any([np.zeros(len(read[at]), bool), *gaps.values()], axis=0))
    times = to_floats(read[at][rows], f"at (column {at!r})", rows, unbounded=True)
    codes = cross([read[name][rows] for name in keys]).codes_among(subjects.levels) if len(rows) else rows
    if len(rows) and codes.max() < 0:
        raise ValueError(
            f"no id of measurements is among those of data, such as {listing(subjects.levels, 3)}. Are they "
            "of one type?"
        )
    order = np.lexsort((times, codes))
    visits = _Visits(
        rows[order], codes[order].astype(np.int32), times[order], np.empty(subjects.count + 1, np.int32)
    )
    return visits.keeping((visits.subjects >= 0) & (visits.times < np.inf))


def _earlier(name: str, initial: Mapping[str, Any], data: Frame, rows: Positions) -> Column | None:
    """The values of some rows of data before any measurement, if they have any."""
    if name in initial:
        return to_column([initial[name]], f"initial[{name!r}]")[np.zeros(len(rows), np.intp)]
    return Arguments().columns(data, [name])[name][rows] if name in data else None
