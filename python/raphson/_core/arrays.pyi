from typing import Any

import numpy as np
from numpy.typing import NDArray

def extent(array: NDArray[Any], threads: int, /) -> tuple[float, float]:
    """The smallest and largest value: NaN if any is, and (inf, -inf) if there are none."""

def earliest_ties(times: NDArray[Any], /) -> NDArray[np.float64]:
    """The earliest time that equals each but for rounding, as in a fit. Distinct whole numbers never tie."""

def central_row(x: NDArray[Any], weights: NDArray[np.float64] | None, /) -> NDArray[np.float64]:
    """A typical row of positive weight, which no outlier moves."""

def whole_number_groups(column: NDArray[Any], /) -> tuple[NDArray[np.int32], NDArray[np.int64]] | None:
    """Each row's code and the sorted labels, if they are whole numbers in a range not far above the rows."""
