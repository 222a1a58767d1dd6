from typing import Any

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float64]
# x; (time, event, entry, weights, offset, stratum codes, number of strata); cluster codes; number of clusters
_Sample = tuple[NDArray[Any], tuple[Any, ...], NDArray[np.int32], int]

def fit(
    sample: _Sample,
    baseline: str,
    truncated: bool,
    options: tuple[Any, ...],
    held: list[int],
    threads: int,
    /,
) -> tuple[tuple[Any, ...], float, _Floats, _Floats]:
    """The fields of an Estimate, the log-likelihood at theta = 0, the frailties, and the baseline's row."""

def uncertainty(
    sample: _Sample, parameters: _Floats, first: _Floats, last: _Floats, threads: int, /
) -> tuple[_Floats, _Floats]:
    """For Cox's baseline and a positive theta.

    The derivatives of the log frailties in the parameters; and what the frailties add to the variance of
    the log of each sum of the baseline's jumps, from place `first` to place `last`.
    """
