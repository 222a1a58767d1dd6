from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.cox import Data

_Floats = NDArray[np.float64]
_Places = NDArray[np.intp]
# time, event, entry, weights, offset, stratum codes, number of strata
_Columns = tuple[Any, ...]

def aalen(
    x: NDArray[Any],
    columns: _Columns,
    least_size: float,
    counts: bool,
    origin: float,
    determine: Callable[[_Floats, _Floats, list[tuple[int, tuple[int, ...]]]], tuple[_Places, _Places]],
    threads: int,
    /,
) -> tuple[
    Data,
    _Floats,
    int,
    bool,
    tuple[_Floats, _Floats, _Floats, _Floats, NDArray[np.int32], _Floats],
    tuple[_Floats, _Floats, _Floats],
]:
    """The data; all event times, and the first that is used; whether `least_size` ended the estimates; the
    cumulative functions, their errors, the centre, the arrays of a Jumps and the central hazard; and the
    tests' sums, covariance and exposures.

    `determine` takes the times that are used, the centre, and each place from which other columns are left
    out, with those columns. It gives the first place and the stop of each column's test.
    """

def lin_ying(
    x: NDArray[Any], columns: _Columns, threads: int, /
) -> tuple[Data, tuple[Any, ...], _Floats, _Floats]:
    """The data; an Estimate's fields, with the sandwich's middle as `cov`; its bread; the columns' centre."""

def lin_ying_trace(
    x: NDArray[Any], columns: _Columns, robust: bool, threads: int, /
) -> tuple[_Floats, NDArray[np.int32], _Floats]:
    """The columns' centre, a Timeline's bounds, and a row for each distinct time or entry.

    A row holds the time; Nelson and Aalen's estimate, its variance and its covariances with the score; and
    the integrals of one and of the centred columns' mean, over the time when any row is at risk.
    """
