from typing import Any

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float64]
# time, event, entry, weights, offset, stratum codes, number of strata
_Columns = tuple[Any, ...]

families: dict[str, tuple[bool, bool]]
"""Whether each family estimates a scale, and a shape."""

class Data:
    """The sorted, centred rows. Immutable."""

    def __init__(
        self, x: NDArray[Any], columns: _Columns, upper: _Floats | None, threads: int, /
    ) -> None: ...
    def covariates(self) -> _Floats:
        """X, in the caller's row order."""

def fit(
    dist: str,
    x: NDArray[Any],
    columns: _Columns,
    upper: _Floats | None,
    options: tuple[Any, ...],
    robust: bool,
    cluster: NDArray[np.int32] | None,
    clusters: int,
    threads: int,
    /,
) -> tuple[Data, tuple[Any, ...], tuple[_Floats, float, _Floats]]:
    """The data, the fields of an Estimate, and those of an Origin."""

def tabulate(
    dist: str, function: int, z: _Floats, shape: float, derivatives: bool, threads: int, /
) -> _Floats:
    """The logarithm of W's density, survival, cdf or hazard (`function` 0 to 3), with a column for each z.

    The rows are the value and, if asked, its derivatives in z, zz and, with a shape Q, in Q, zQ and QQ.
    """

def quantile(dist: str, p: float, shape: float, /) -> float:
    """The quantile of W."""

def log_moment(dist: str, sigma: float, shape: float, /) -> float:
    """log E[exp(sigma W)], which may be infinite."""
