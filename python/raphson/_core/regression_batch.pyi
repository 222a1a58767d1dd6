"""Batches of fits of any model, whose own rows are not used."""

from collections.abc import Callable
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from raphson._core.regression import Model, _Floats, _Sample

_Named = tuple[Any, ...]  # the named tuple that the argument's name suggests
_Positions = NDArray[np.int32]
_Watch = Callable[[int], None] | None
# params, variances, loglik, loglik_null, n, n_events, n_iter, outcome, and cov if it is asked for
_Results = dict[str, NDArray[Any]]

class _Clusters(TypedDict):
    clusters: NDArray[np.intp]  # of each group
    effective: _Floats  # for each of its columns
    spent: _Floats

def count_clusters(
    sample: _Sample, partition: _Named, estimated: NDArray[np.bool_], stratified: bool, /
) -> _Clusters: ...

class _Partition(TypedDict):
    order: _Positions
    bounds: _Positions

def partition(codes: _Positions, count: int, /) -> _Partition:
    """The positions in order of their codes, and where each code's begin and end. A code of -1 has none."""

def groups(
    model: Model,
    specification: _Named,
    sample: _Sample,
    partition: _Named,
    with_cov: bool,
    threads: int,
    watch: _Watch,
    /,
) -> _Results: ...
def outcomes(
    model: Model,
    specification: _Named,
    sample: _Sample,
    response: _Named,
    count: int,
    with_cov: bool,
    threads: int,
    watch: _Watch,
    /,
) -> _Results:
    """The response has one outcome's rows after another's. A NaN in `y` leaves that row out of that fit."""

def replicates(
    model: Model,
    specification: _Named,
    sample: _Sample,
    estimate: _Named,
    resampling: _Named,
    first: int,
    count: int,
    threads: int,
    watch: _Watch,
    /,
) -> _Results: ...
def draw(resampling: _Named, rows: int, replicate: int, /) -> _Positions:
    """The rows of a bootstrap replicate."""
