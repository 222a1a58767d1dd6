"""Step functions of many strata. `bounds` has each stratum's first index, and then the number of indices."""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float64]
_Codes = NDArray[np.int32]

FLAT: float  # a curve this close to a level lies on it

def search(values: _Floats, bounds: _Codes, strata: _Codes, targets: _Floats, /) -> NDArray[np.intp]:
    """The first index in each row's stratum whose value exceeds each target, or else the stratum's bound.

    `targets` has a row for each of `strata`, or one for all.
    """

def locate(times: _Floats, bounds: _Codes, strata: _Codes, targets: _Floats, /) -> NDArray[np.intp]:
    """Likewise the last index whose time precedes or ties with each target, or else -1."""

def gather(values: _Floats, indices: NDArray[np.intp], before: float, /) -> _Floats:
    """A step function's values at the result of `locate`."""

def accumulate(steps: _Floats, bounds: _Codes, /) -> _Floats:
    """The running sums within each stratum, of a value or a row at each index."""

def covering_sums(first: NDArray[np.intp], end: NDArray[np.intp], rows: _Floats, count: int, /) -> _Floats:
    """At each of `count` indices, the sum of the `rows` with ``first <= index < end``. Nothing cancels."""

def quantiles(
    times: _Floats, starts: _Codes, hazards: _Floats, bounds: _Codes, ends: _Floats, shares: _Floats, /
) -> _Floats:
    """When each curve first falls to 1 - share, or NaN; on a step at that level, its middle.

    Curve i has the cumulative `hazards` within its `bounds`, at the `times` from ``starts[i]`` on.
    """

class _ProductLimit(TypedDict):
    hazards: _Floats
    errors: _Floats

def product_limit(bounds: _Codes, events: _Floats, survivors: _Floats, /) -> _ProductLimit:
    """At each index, -log S and Greenwood's error of it, which is NaN once nobody survives."""

class _Areas(TypedDict):
    means: _Floats
    errors: _Floats
    later: _Floats

def product_limit_areas(
    times: _Floats, bounds: _Codes, events: _Floats, survivors: _Floats, horizon: float, /
) -> _Areas:
    """Each stratum's restricted mean and Greenwood's error of it; and the area that follows each index."""

def distances(x: _Floats, means: _Floats, /) -> _Floats:
    """``(x - m)' V (x - m)``, as (rows, times), where the last axes hold ``[x, x @ V]`` and ``[m, m @ V]``.

    `means` is (rows, times, ...), or has one row for all.
    """

def mean_survival(first: _Floats, last: _Floats, /) -> _Floats:
    """The mean of ``min(exp(-H), 1)`` while H runs linearly from `first` to `last`."""

def linear_areas(
    widths: _Floats,
    starts: _Floats,
    ends: _Floats,
    features: _Floats,
    shifts: _Floats,
    ranges: NDArray[np.intp],
    /,
) -> _Floats:
    """Each row's area under that on a range of segments, where ``H = coefficients @ features - shift``.

    The coefficients run linearly from a segment's row of `starts` to its row of `ends`.
    """
