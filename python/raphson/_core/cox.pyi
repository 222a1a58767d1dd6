from typing import Any

import numpy as np
from numpy.typing import NDArray

# time, event, entry, weights, offset, stratum codes, number of strata
_Columns = tuple[Any, ...]

class Data:
    """The sorted, centred rows and their risk sets. Immutable."""

    def __init__(self, x: NDArray[Any], columns: _Columns, ties: int, threads: int, /) -> None: ...
    def covariates(self) -> NDArray[np.float64]:
        """X, in the caller's row order."""

def fit(
    x: NDArray[Any],
    columns: _Columns,
    ties: int,
    options: tuple[Any, ...],
    robust: bool,
    cluster: NDArray[np.int32] | None,
    clusters: int,
    threads: int,
    /,
) -> tuple[Data, tuple[Any, ...]]:
    """The data, and the fields of an Estimate."""
