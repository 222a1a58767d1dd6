"""Batches of survival fits. `model`, `sample` and `plan` are the named tuples of raphson.survival.batch."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Fields = tuple[Any, ...]
_Floats = NDArray[np.float64]
_Positions = NDArray[np.int32]
_Watch = Callable[[int], None] | None
# params, variances, loglik, loglik_null, n, n_events, n_iter, outcome, and cov if it is asked for
_Results = dict[str, NDArray[Any]]

def count_clusters(
    sample: _Fields, partition: _Fields, estimated: NDArray[np.bool_], stratified: bool, /
) -> tuple[NDArray[np.intp], _Floats, _Floats]:
    """Each group's clusters; and for each of its columns, their effective number and those used up."""

def partition(codes: _Positions, count: int, /) -> tuple[_Positions, _Positions]:
    """The positions in order of their codes, and where each code's begin and end. A code of -1 has none."""

def groups(
    model: _Fields, sample: _Fields, partition: _Fields, with_cov: bool, threads: int, watch: _Watch, /
) -> _Results: ...
def outcomes(
    model: _Fields,
    sample: _Fields,
    count: int,
    time: _Floats,
    event: NDArray[np.bool_],
    entry: _Floats | None,
    upper: _Floats | None,
    with_cov: bool,
    threads: int,
    watch: _Watch,
    /,
) -> _Results:
    """Each array has one outcome's rows after another's. A NaN in `time` leaves that row out of that fit."""

def replicates(
    model: _Fields,
    sample: _Fields,
    original: _Fields,
    plan: _Fields,
    first: int,
    count: int,
    threads: int,
    watch: _Watch,
    /,
) -> _Results: ...
def draw(plan: _Fields, rows: int, replicate: int, /) -> _Positions:
    """The rows of a bootstrap replicate."""

def null_fit(
    model: _Fields, sample: _Fields, with_dispersion: bool, threads: int, /
) -> tuple[_Fields, float]:
    """The model without a feature: an Estimate in the core's centred parameters, and a dispersion or NaN."""

def features(
    model: _Fields,
    sample: _Fields,
    null: _Fields,
    features: NDArray[Any],
    kept: _Positions | None,
    settings: _Fields,
    threads: int,
    watch: _Watch,
    /,
) -> _Results | int:
    """The results, or the position of a column that is not usable."""
