"""What the curves of additive models share."""

from copy import copy
from typing import Self

import numpy as np

from raphson.survival.curves import Hazards, Timeline
from raphson.survival.data.groups import Codes
from raphson.survival.data.numeric import Floats


class AdditiveHazards(Hazards):
    """Centred rows `x`. A model gives `unconstrained` and `errors`."""

    __slots__ = ("_x", "width")

    def __init__(self, timeline: Timeline, strata: Codes | None, x: Floats) -> None:
        super().__init__(timeline, np.zeros(len(x), np.int32) if strata is None else strata)
        self._x, self.width = x, x.shape[1] + 1

    def __getitem__(self, rows: slice) -> Self:
        part = copy(self)
        part.strata, part._x = self.strata[rows], self._x[rows]
        return part

    def unconstrained(self, times: Floats) -> Floats:
        """The linear estimate of the cumulative hazard, which may be negative. Times may be (rows, times)."""
        raise NotImplementedError

    def values(self, times: Floats) -> Floats:
        return np.maximum(self.unconstrained(times), 0)
