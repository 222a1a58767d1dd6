"""The arguments `given` and `paired`, which every survival fit and Kaplan-Meier curve takes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from raphson._arguments import read_flag
from raphson._data import read_times
from raphson._data.numeric import Floats
from raphson.survival.curves.conditional import conditional
from raphson.survival.curves.hazards import Hazards, Interval, Result, read_horizon


class Request:
    """Some rows' hazards after the times `given`, and the `times` or horizons at which they are wanted.

    A single row serves for any number of given or paired times.
    """

    def __init__(
        self, hazards: Hazards, given: Any, times: Any = None, paired: bool = False, name: str = "times"
    ) -> None:
        self.paired = read_flag("paired", paired)
        count, self._starts, stops = read_limits(
            len(hazards), given, times, self.paired, name, hazards.ORIGIN
        )
        hazards = hazards if len(hazards) == count else hazards[np.zeros(count, np.intp)]
        self._times: Any = times if stops is None else stops
        self.hazards = hazards if self._starts is None else conditional(hazards, self._starts)

    def at_times(self, find: Callable[[Hazards, Floats], Result], extend: bool) -> Result:
        """What `find` gives at the times; if paired, one value for each row."""
        times = self._times[:, None] if self.paired else read_times(self._times)
        found = self.hazards.within_follow_up(find(self.hazards, times), times, extend)
        return first_column(found) if self.paired else found

    def at_horizon(self, find: Callable[[Hazards, Any], Result], extend: bool) -> Result:
        """The same at the horizon."""
        hazards, horizon = self.hazards, self._times if self.paired else read_horizon(self._times)
        if self.paired and not np.all((horizon >= 0) & (horizon < np.inf)):
            raise ValueError(f"horizon must be finite and not negative, but is {horizon!r:.80}")
        if self.paired and self._starts is None:
            hazards = conditional(hazards, None)
        return hazards.within_follow_up(find(hazards, horizon), horizon, extend)


def first_column(found: Result) -> Result:
    """Of an array, or of both ends of an interval."""
    if isinstance(found, tuple):
        ends: Interval = found[0][:, 0], found[1][:, 0]
        return ends
    return found[:, 0]


def read_limits(
    rows: int, given: Any, times: Any, paired: bool, name: str = "times", origin: float = -np.inf
) -> tuple[int, Floats | None, Floats | None]:
    """How many curves are wanted, and for each its `given` time and its `paired` one, if it has them."""
    each = {} if given is None else {"given": read_times(given, "given")}
    if given is not None and not (np.isfinite(each["given"]) & (each["given"] >= origin)).all():
        negative = " and not negative" * (origin == 0)
        raise ValueError(f"given must be the time survived, finite{negative}, but is {given!r:.80}")
    if paired:
        each[name] = read_times(times, name)
    count = next((size for size in (rows, *map(len, each.values())) if size != 1), 1)
    for key, values in each.items():
        if len(values) not in (1, count):
            raise ValueError(
                f"{key} must be one time, or one for each of {count:,} rows, not {len(values):,}"
            )
    each = {key: np.repeat(values, count) if len(values) == 1 else values for key, values in each.items()}
    return count, each.get("given"), each.get(name)
