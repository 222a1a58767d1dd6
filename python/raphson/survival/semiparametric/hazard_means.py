"""The `means` of a baseline that has too many event times and columns to hold them all."""

from collections.abc import Callable
from typing import Any

import numpy as np

from raphson._data.numeric import Floats
from raphson.survival.curves.timeline import Indices

MOST_CELLS = 2**24
_MOST_PASSES = 4


class HazardMeans:
    """It reads like their array. `find` gives the rows at ascending indices, by a pass over the data.

    Errors at a few times need a few rows. After several passes it takes them all.
    """

    def __init__(self, find: Callable[[Indices], Floats], count: int) -> None:
        self._find, self._count = find, count
        self._known: tuple[int, Indices, Floats] = 0, np.empty(0, np.intp), np.empty(0)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, indices: Indices) -> Floats:
        indices, (passes, known, means) = indices % self._count, self._known
        if not (passes and (len(known) == self._count or np.isin(indices, known).all())):
            known = np.union1d(known, indices) if passes < _MOST_PASSES else np.arange(self._count)
            self._known = passes + 1, known, (means := self._find(known))
        return means[known.searchsorted(indices)]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return self._find(np.arange(self._count))
