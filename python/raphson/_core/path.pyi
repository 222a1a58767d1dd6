from collections.abc import Callable
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float64]
# Named tuples, which the core reads by their fields' names.
_Columns = tuple[Any, ...]
_Sample = tuple[Any, ...]
_Settings = tuple[Any, ...]

class _Path(TypedDict):
    lambdas: _Floats
    intercept: _Floats
    deviance: _Floats
    residuals: _Floats
    # Point k has the coefficients ``values[starts[k] : starts[k + 1]]``, at those `columns`.
    starts: NDArray[np.int64]
    columns: NDArray[np.int32]
    values: _Floats
    null_deviance: float
    evaluations: int

class Loss:
    """A model's likelihood in the linear predictor, without rows."""

def cox(ties: int, /) -> Loss: ...
def fine_gray() -> Loss: ...
def glm(family: str, link: str, shape: float, /) -> Loss: ...
def solve(loss: Loss, x: _Columns, sample: _Sample, settings: _Settings, threads: int, /) -> _Path: ...
def solve_folds(
    loss: Loss,
    job: Any,
    first: int,
    count: int,
    at_once: int,
    threads: int,
    watch: Callable[[int], None] | None,
    /,
) -> dict[str, _Floats]:
    """The "scores" and "residuals" of some folds, as (folds, lambdas) arrays."""

def copy_columns(x: NDArray[Any], order: NDArray[np.int32], to: NDArray[Any], threads: int, /) -> None: ...
def compress_columns(
    starts: NDArray[np.int64],
    columns: NDArray[np.int32],
    values: _Floats | None,
    order: NDArray[np.int32],
    width: int,
    /,
) -> tuple[NDArray[np.int64], NDArray[np.int32], _Floats]: ...
