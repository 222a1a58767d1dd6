from typing import Any

import numpy as np
from numpy.typing import NDArray

def extent(array: NDArray[Any], threads: int, /) -> tuple[float, float]:
    """The smallest and largest value: NaN if any is, and (inf, -inf) if there are none."""

def finite_floats(column: NDArray[Any], /) -> NDArray[np.float64] | None:
    """A float64 copy, if every value is finite."""

def event_flags(column: NDArray[Any], /) -> NDArray[np.bool_] | None:
    """A boolean copy, if every value is 0 or 1."""

def whole_number_groups(column: NDArray[Any], /) -> tuple[NDArray[np.int32], NDArray[np.int64]] | None:
    """Each row's code and the sorted labels, if they are whole numbers in a range not far above the rows."""
