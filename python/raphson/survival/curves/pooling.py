"""What a fit without its rows may keep of their covariates.

A running sum over risk sets changes by one row at a time, so its steps would give the rows away. It is kept
only at the ends of pools of several events, and interpolated between them. Any combination of what is kept
then involves all the events of its earliest pool, which no later risk set holds.
"""

import numpy as np

from raphson._data.numeric import Floats
from raphson.survival.curves.jackknife import Exposure
from raphson.survival.curves.timeline import Indices, Timeline
from raphson.survival.outcome import SurvivalRows

LEAST_EVENTS = 5


def count_events(timeline: Timeline, rows: SurvivalRows) -> Floats:
    """The number of rows with an event at each index."""
    return Exposure(timeline, rows).of_events(np.ones(len(rows.time)))


def pool_ends(timeline: Timeline, events: Floats, among: Indices, least: int = LEAST_EVENTS) -> Indices:
    """Those of `among` that cut the strata into pools of at least so many events. Smaller strata get none."""
    ends, stratum, later = [], -1, 0.0
    strata = np.searchsorted(timeline.bounds, among, "right") - 1
    found = among.tolist(), strata.tolist(), timeline.accumulate(events)[among].tolist()
    for index, own, so_far in reversed(list(zip(*found, strict=True))):
        if so_far >= least and (own != stratum or later - so_far >= least):
            ends.append(index)
            stratum, later = own, so_far
    return np.array(ends[::-1], np.intp)


def interpolate(timeline: Timeline, knots: Indices, values: Floats, path: Floats, indices: Indices) -> Floats:
    """Running sums at some `indices`, from their `values` at the knots: linear in `path`, and zero with it.

    They are zero in a stratum without knots, and level after a stratum's last.
    """
    strata = np.searchsorted(timeline.bounds, indices, "right") - 1
    limits = np.searchsorted(knots, timeline.bounds)
    first, last = limits[strata], limits[strata + 1] - 1
    high = np.minimum(np.searchsorted(knots, indices), last)
    low, high = np.where(high > first, high - 1, -1), np.where(last >= first, high, -1)
    values, marks = np.concatenate([values, np.zeros((1, values.shape[1]))]), np.append(path[knots], 0)
    widths = marks[high] - marks[low]
    shares = np.divide(path[indices] - marks[low], widths, np.ones(len(indices)), where=widths > 0).clip(0, 1)
    return np.asarray((1 - shares[:, None]) * values[low] + shares[:, None] * values[high])


def require_pooled(values: Floats) -> None:
    """Refuse errors that need the `values` of a stratum without a pool."""
    if np.isnan(values).any():
        raise ValueError(
            f"without_data() keeps no errors for the curves of a stratum with fewer than {LEAST_EVENTS} "
            "events, as they would give its rows away. Use the fit with its data"
        )
