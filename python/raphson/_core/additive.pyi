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
) -> tuple[Data, tuple[Any, ...], _Floats]:
    """The data, the fields of an Estimate whose `cov` is the sandwich's middle B, and its bread A^-1."""

def lin_ying_trace(
    x: NDArray[Any], columns: _Columns, robust: bool, threads: int, /
) -> tuple[_Floats, _Floats]:
    """The columns' centre, and a row for each distinct time or entry, by stratum and then from the latest.

    It holds the stratum; the time; the weight at risk just before; the jump of Nelson and Aalen's estimate,
    and its variance; the mean of the centred columns; and the jump's covariances with the score.
    """
