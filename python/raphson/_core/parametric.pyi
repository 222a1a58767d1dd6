from collections.abc import Sequence
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from raphson._core.regression import Model, _Floats

class _Family(TypedDict):
    has_scale: bool  # to estimate
    has_shape: bool

families: dict[str, _Family]

class Aft(Model):
    def __init__(self, dist: str, /) -> None: ...

class Flexible(Model):
    def __init__(self, law: str, knots: _Floats, columns: Sequence[Any], centres: _Floats, /) -> None: ...
    def shifts(self) -> list[tuple[int, int, float]]:
        """(level, slope, centre): the caller's `level` is the model's less `centre` times its `slope`.

        They count from the first parameter after the coefficients.
        """

    def tabulate(
        self,
        function: int,
        y: _Floats,
        eta: _Floats,
        covariates: _Floats,
        strata: NDArray[np.int32],
        own: _Floats,
        derivatives: bool,
        threads: int,
        /,
    ) -> _Floats:
        """The log survival (`function` 1) or hazard (3) of rows, at a row of times each on the law's axis.

        The planes are the value, any derivatives in the `own` parameters, and for a hazard its sign.
        """

class _Jumps(TypedDict):
    jumps: _Floats
    loglik: float
    n_iter: int
    outcome: int

def turnbull(
    first: NDArray[np.int32], end: NDArray[np.int32], weights: _Floats, survivors: _Floats, /
) -> _Jumps:
    """The cumulative hazard's jumps in the innermost intervals, of which a row has [first, end)."""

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
