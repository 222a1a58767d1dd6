"""Which (entry, time] rows start or end a subject's history."""

import numpy as np

from raphson._data.messages import Mask
from raphson._data.numeric import Floats
from raphson.survival.outcome.rows import SurvivalRows
from raphson.survival.outcome.subjects import rows_continue


def later_rows(rows: SurvivalRows) -> Mask:
    """Marks those that follow another of the same subject."""
    return np.zeros(len(rows), bool) if rows.entry is None else _follow(rows, rows.entry, rows.time)


def censoring_times(rows: SurvivalRows) -> list[Floats]:
    """For each stratum, the times at which a subject's last row ends without an event."""
    ended = ~rows.event if rows.entry is None else ~(rows.event | _follow(rows, -rows.time, -rows.entry))
    if rows.strata is None:
        return [rows.time[ended]]
    codes = rows.strata.codes[ended]
    return np.split(
        rows.time[ended][codes.argsort()], np.bincount(codes, minlength=rows.strata.count).cumsum()[:-1]
    )


def _follow(rows: SurvivalRows, starts: Floats, ends: Floats) -> Mask:
    """Clusters whose rows never overlap are subjects. In others, a row follows one that ends at its start."""
    assert rows.entry is not None
    n = len(rows)
    clusters = np.zeros(n, np.int32) if rows.cluster is None else rows.cluster.codes
    order = np.lexsort((starts, clusters))
    same, later = np.diff(clusters[order]) == 0, np.zeros(n, bool)
    gaps = starts[order[1:]] - ends[order[:-1]]
    if rows.cluster is not None and (gaps >= -1e-12 * np.abs(ends[order[:-1]]))[same].all():
        later[order[1:]] = same
    elif rows_continue(rows.entry, rows.time, rows.event, rows.weights, False):
        later = np.isin(clusters + 1j * starts, clusters + 1j * ends)
    return later
