from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.cox import Data

_Floats = NDArray[np.float64]
# time, event, entry, weights, offset, stratum codes, number of strata
_Columns = tuple[Any, ...]

def aalen(
    x: NDArray[Any], columns: _Columns, least_rows: int, origin: float, robust: bool, threads: int, /
) -> tuple[
    Data,
    _Floats,
    int,
    tuple[int, ...],
    tuple[int, ...],
    tuple[_Floats, _Floats, _Floats, _Floats, NDArray[np.int32], _Floats],
    tuple[_Floats, _Floats, _Floats],
]:
    """The data; all event times, and the first that is used; the columns that are aliased, and that are lost
    at the end; the arrays of a Functions; and the tests' sums, covariance and exposures."""

def lin_ying(
    x: NDArray[Any], columns: _Columns, robust: bool, threads: int, /
) -> tuple[Data, tuple[Any, ...], _Floats, _Floats]:
    """The data; an Estimate's fields, with the sandwich's middle as `cov`; its bread; the columns' centre."""

def lin_ying_trace(
    x: NDArray[Any], columns: _Columns, robust: bool, threads: int, /
) -> tuple[_Floats, NDArray[np.int32], _Floats]:
    """The columns' centre, a Timeline's bounds, and a row for each distinct time or entry.

    A row holds the time; Nelson and Aalen's estimate, its variance and its covariances with the score; and
    the integrals of one and of the centred columns' mean, over the time when any row is at risk.
    """
