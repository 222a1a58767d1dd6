"""Whether (entry, time] rows are pieces of subjects' histories, or subjects who entered late.

That one row's entry is another's time proves nothing: with ages in whole years, nearly every one is. So each
sign of continuation is held against what such coincidence would give.
"""

from math import lgamma, log, sqrt

import numpy as np
from numpy.typing import NDArray

from raphson._data.messages import Mask
from raphson._data.numeric import Floats

# Independent rows pass these bars in about one data set of 10,000, or fewer.
_LEAST_Z = 4.0
_LEAST_RUN = 8
_LEAST_LOG_RATIO = log(1e5)

_Tally = tuple[Floats, NDArray[np.intp]]


def rows_continue(
    entry: Floats, time: Floats, event: Mask, weights: Floats | None, after_events: bool
) -> bool:
    """Whether it is evident that rows take up where others leave off, or just where others had the event."""
    present = entry < time  # the two are equal for an event in the first interval after entry
    if weights is not None:
        present &= weights > 0
    entry, time = _rounded(entry[present]), _rounded(time[present])
    if len(entry) < 3:
        return False
    late, event = entry[entry > entry.min()], event[present]
    exits = [time[event]] if after_events else [time[event], time[~event], time]
    if after_events:
        time = np.where(event, time, np.nan)
    return (
        _neighbours_meet(entry, time, len(late))
        or _neighbours_meet(time, entry, len(late))
        or _entries_balance_exits(late, exits)
    )


def _rounded(times: Floats) -> Floats:
    """To 40 bits, so that times which differ by rounding are equal."""
    return (((times + 0.0).view(np.int64) + 2**11) & -(2**12)).view(np.float64)


def _neighbours_meet(later: Floats, earlier: Floats, late: int) -> bool:
    """Rows in order of subject meet the next row far more often than the one after it.

    Fewer meetings are needed if they account for every one of the `late` entries.
    """
    near, far = (np.count_nonzero(later[lag:] == earlier[:-lag]) for lag in (1, 2))
    return bool(near > 2 * far and (near - far > _LEAST_Z * sqrt(near + far) or near == late >= _LEAST_RUN))


def _entries_balance_exits(entry: Floats, kinds_of_exit: list[Floats]) -> bool:
    """In any order of the rows, as many start at a time as end there: in events, in censorings or in both.

    Times on a regular grid, such as ranks, could balance by design. They then do so one step off as well.
    """
    if not len(entry):
        return False
    starts, counts = np.unique(entry, return_counts=True)
    for ends in kinds_of_exit:
        exits = np.unique(ends, return_counts=True)
        if (evidence := _log_ratio((starts, counts), exits)) > _LEAST_LOG_RATIO:
            step = np.diff(np.union1d(starts, exits[0])).min()
            if evidence - _log_ratio((_rounded(starts + step), counts), exits) > _LEAST_LOG_RATIO:
                return True
    return False


def _log_ratio(entries: _Tally, exits: _Tally) -> float:
    """The log likelihood ratio of exact balance at most times, against independent rows.

    If 2k independent rows start or end at a time, the chance that just k of them start is at most that of
    k heads in 2k tosses, however the times are heaped. An odd number says nothing.
    """
    (starts, started), (ends, ended) = entries, exits
    if not len(ends):
        return 0.0
    indices = ends.searchsorted(starts).clip(max=len(ends) - 1)
    met = np.where(ends[indices] == starts, ended[indices], 0)
    balanced = started[started == met]
    even = np.count_nonzero((started + met) % 2 == 0)
    even += np.count_nonzero(ended % 2 == 0) - np.count_nonzero((met > 0) & (met % 2 == 0))
    doubt = 0.25  # the share of times at which other rows upset the balance
    total = (even - len(balanced)) * log(doubt)
    for k, times in zip(*np.unique(balanced, return_counts=True), strict=True):
        inverse_chance = np.exp(k * log(4) + 2 * lgamma(k + 1) - lgamma(2 * k + 1))
        total += times * log(doubt + (1 - doubt) * inverse_chance)
    return float(total)
