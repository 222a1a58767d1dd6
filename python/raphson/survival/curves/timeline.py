"""The times at which step functions jump, and the numbers at risk."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._core.analysis import follow_up_ends
from raphson._core.steps import accumulate, locate
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._memory import require_memory
from raphson._state import FINITE, Array, Sizes, expect, rising
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.follow_up import latest_ties

Indices = NDArray[np.intp]


class Timeline(NamedTuple):
    """Event times, by stratum and then from the earliest. Curves refer to a time by its index here."""

    times: Annotated[Floats, Array("times", within=FINITE)]
    # Each stratum's first index, and then the number of times.
    bounds: Annotated[Codes, Array(None, dtype=np.int32)]
    ends: Annotated[Floats, Array("strata")]  # where each stratum's follow-up ends

    @classmethod
    def of(cls, times: Floats, bounds: Codes, rows: SurvivalRows) -> "Timeline":
        """The timeline of `rows`, whose event times the core has found."""
        return cls(times, bounds, follow_up_ends(rows.sample()))

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        count = len(self.times)
        expect(self._asdict(), bounds=rising(len(self.ends) + 1, count, np.int32))
        expect(self._asdict(), bounds=lambda bounds: bounds[0] == 0 and bounds[-1] == count)

    def indices(self, stratum: int) -> slice:
        """Those of one stratum."""
        return slice(self.bounds[stratum], self.bounds[stratum + 1])

    def strata(self) -> Indices:
        """The stratum of each index."""
        return np.repeat(np.arange(len(self.ends)), np.diff(self.bounds))

    def empty(self, strata: Codes) -> Codes:
        """The distinct ones of `strata` that have no rows."""
        found = strata[self.ends[strata] == -np.inf]
        return np.unique(found) if len(found) else found

    def locate(self, strata: Codes, times: Floats) -> Indices:
        """The last index at or before each time in each row's stratum, or -1, as a (rows, times) array."""
        return locate(self.times, self.bounds, strata, times)

    def knots(self, moves: Floats, spacing: float) -> Indices:
        """Indices that lie evenly along a path, which `moves` from each to the next.

        They include the ends of each stratum, and both sides of a long move.
        """
        passed = np.diff((np.cumsum(np.append(0, moves)) / spacing).astype(np.intp))
        chosen = np.append(False, passed > 0) | np.append(passed > 1, False)
        chosen[self.bounds - 1] = chosen[self.bounds % len(chosen)] = True
        return np.flatnonzero(chosen)

    def previous(self, values: Floats, first: float) -> Floats:
        """At each index, the value or row at the one before it; and `first` where a stratum starts."""
        shifted = np.roll(values, 1, axis=0)
        shifted[self.bounds[self.bounds < len(values)]] = first
        return shifted

    def accumulate(self, steps: Floats) -> Floats:
        """The running sums of a value or a row at each index, within strata."""
        return accumulate(np.ascontiguousarray(steps), self.bounds)


def numbers_at_risk(rows: SurvivalRows, times: Floats) -> Floats:
    """The weight of the rows with entry < t <= time, as a (strata, times) array.

    The rows that enter first count at that time too, so that a table's first column is not empty.
    """
    codes, count = (0, 1) if rows.strata is None else (rows.strata.codes, rows.strata.count)
    what = f"the numbers at risk in {count:,} groups at {len(times):,} times"
    require_memory(3 * count * len(times), what, "ask for fewer times")
    order = np.argsort(times)
    cells = np.multiply(codes, len(times) + 1, dtype=np.intp)

    def reaching(limits: Floats) -> Floats:
        passed = np.searchsorted(times[order], limits, "right")
        counts = np.bincount(cells + passed, rows.weights, count * (len(times) + 1)).reshape(count, -1)
        return counts[:, :0:-1].cumsum(axis=1, dtype=np.float64)[:, ::-1]

    numbers = reaching(latest_ties(rows.time))
    if (entry := rows.entry) is not None:
        numbers -= reaching(np.where(entry > entry.min(), latest_ties(entry), np.nextafter(entry, -np.inf)))
    return np.maximum(numbers, 0)[:, np.argsort(order)]
