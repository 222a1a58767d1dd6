"""The survival outcome in a `y`."""

from typing import Any

import numpy as np

from raphson._data.columns import to_array, to_column
from raphson._data.frames import to_frame
from raphson.survival.outcome.events import event_numbers

_ENTRY_NAMES = ("entry", "start")


def read_outcome(y: Any) -> dict[str, Any]:
    """`time`, `event` and any `entry`. The event is the boolean column, or else the only one of 0s and 1s."""
    if y is None:
        raise ValueError("this estimator requires y to be passed, but the target y is None")
    if (frame := to_frame(y, "y")) is not None:
        columns = {name: frame[name] for name in frame.names}
    else:
        y = to_array(y, "y")
        columns = dict(zip("ab", np.transpose(y), strict=True)) if np.shape(y)[1:] == (2,) else {}
    entry = next((columns.pop(name) for name in _ENTRY_NAMES if name in columns and len(columns) == 3), None)
    is_event = [np.asarray(column).dtype.kind == "b" for column in columns.values()]
    if sum(is_event) != 1:
        is_event = [_is_indicator(column, f"column {name!r} of y") for name, column in columns.items()]
    if len(columns) != 2 or sum(is_event) != 1:
        raise ValueError(
            "y must have two fields or columns: the event indicator (boolean, or the only one of 0s and 1s) "
            "and the time, as from sksurv.util.Surv.from_arrays or numpy.rec.fromarrays([event, time]). "
            "Codes for several causes are competing risks, and are no event indicator"
        )
    event, time = list(columns.values())[:: 1 if is_event[0] else -1]
    return {"time": time, "event": event, "entry": entry}


def _is_indicator(values: Any, name: str) -> bool:
    """Whether all the values that are not missing are 0 or 1."""
    numbers = event_numbers(to_column(values, name), name)
    return np.asarray(values).dtype.kind != "m" and bool(np.isin(numbers[~np.isnan(numbers)], (0, 1)).all())
