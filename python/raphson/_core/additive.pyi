from collections.abc import Callable
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from raphson._core.regression import Model, _Floats, _Sample

class LinYing(Model):
    """A fit's details are the `bread` of its covariance, and the `centre` of the columns."""

    def __init__(self) -> None: ...

class _Stage(TypedDict):
    first: int  # the index of a time
    left_out: tuple[int, ...]  # the columns, from then on

class _Ranges(TypedDict):
    firsts: NDArray[np.intp]
    stops: NDArray[np.intp]

class _Aalen(TypedDict):
    core: Model
    times: _Floats  # of all events
    first: int  # the first of them that is used
    below_least: bool  # whether `least_size` ended the estimates
    cumulative: _Floats
    errors: _Floats
    centre: _Floats
    central: _Floats  # the cumulative hazard there
    jumps: _Floats  # these two make a Jumps
    ends: NDArray[np.int32]
    sums: _Floats  # these three are the tests'
    cov: _Floats
    exposures: _Floats

def aalen(
    sample: _Sample,
    least_size: float,
    counts: bool,
    origin: float,
    determine: Callable[[_Floats, _Floats, list[_Stage]], _Ranges],
    threads: int,
    /,
) -> _Aalen:
    """Aalen's functions and their tests.

    `determine` takes the times that are used, the centre and the stages. It gives each column's tested times.
    """

class _Trace(TypedDict):
    centre: _Floats  # of the columns
    bounds: NDArray[np.int32]  # a Timeline's
    trace: _Floats

def lin_ying_trace(sample: _Sample, robust: bool, threads: int, /) -> _Trace:
    """The trace has a row for each distinct time or entry.

    A row holds the time; Nelson and Aalen's estimate, its variance and its covariances with the score; and
    the integrals of one and of the centred columns' mean, over the time when any row is at risk.
    """
