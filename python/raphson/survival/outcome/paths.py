"""Subjects whose covariates change with time, as new rows for curves."""

from typing import Any

import numpy as np

from raphson._core.arrays import earliest_ties
from raphson._data.arguments import Arguments
from raphson._data.frames import to_frame
from raphson._data.messages import counted, describe_rows
from raphson.survival.outcome.rows import read_rows


class CovariatePath:
    """The covariates of one or more subjects over time. A Cox fit's curves take it in place of new rows.

    Each subject gets one curve. It starts at the subject's first `entry`, and is unknown after the last
    `time`. In a gap between two of its rows, a subject is not at risk.

    Parameters
    ----------
    X : array, data frame or dict
        New rows, as for a fit's `survival`. Each holds a subject's covariates on ``(entry, time]``.
    entry, time : array or str
        With a frame, these and `id` may be the names of its columns.
    id : array, str or list of str, optional
        The subject of each row. By default there is just one.

    Attributes
    ----------
    ids : tuple or None
        The subjects, in the order of their curves, which is that of their first rows.
    """

    def __init__(self, X: Any, entry: Any, time: Any, *, id: Any = None) -> None:
        arguments = Arguments(to_frame(X, "X"))
        count = len(arguments.column("time", time)[1])
        rows = read_rows(
            None, time, np.zeros(count), data=arguments, entry=entry, cluster=id, spelling=("strata", "id")
        )
        assert rows.entry is not None
        labels = np.zeros(count, np.int32) if rows.cluster is None else rows.cluster.codes
        distinct, firsts, codes = np.unique(labels, return_index=True, return_inverse=True)
        self.ids = (
            None
            if rows.cluster is None
            else tuple(rows.cluster.levels[k] for k in distinct[firsts.argsort()])
        )
        self.X, self.order = X, np.lexsort((rows.entry, firsts[codes]))
        self.entry, self.time, subjects = rows.entry[self.order], rows.time[self.order], codes[self.order]
        same = np.append(False, np.diff(subjects) == 0)
        self.bounds = np.append(np.flatnonzero(~same), count)
        if (overlap := same & (self.entry < np.roll(earliest_ties(self.time), 1))).any():
            raise ValueError(
                "a subject's rows must not overlap in time, as "
                f"{describe_rows(overlap[self.order.argsort()], None)} "
                "and earlier ones do" + ". Pass the subjects as id=" * (id is None)
            )

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __repr__(self) -> str:
        return f"CovariatePath of {counted(len(self), 'subject')} in {counted(len(self.order), 'row')}"
