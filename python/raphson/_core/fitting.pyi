from collections.abc import Callable
from typing import Any, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from raphson._core.optimize import _Spec

_Floats: TypeAlias = NDArray[np.float64]
_Observe: TypeAlias = Callable[[_Floats, float, _Floats | None], bool] | None

class _Solution(TypedDict):
    code: int  # the outcome
    params: _Floats
    cost: float
    inverse: _Floats  # of J'J
    rank: int
    unidentified: tuple[int, ...]
    iterations: int
    calls: int
    verified: bool
    noise: float  # in the model's weighted values

def fit_curve(
    model: object,
    jac: _Spec | None,
    y: _Floats,
    weights: _Floats | None,
    root: _Floats | None,
    p0: _Floats,
    lower: _Floats | None,
    upper: _Floats | None,
    settings: dict[str, Any],
    observe: _Observe,
    /,
) -> _Solution:
    """`model` is a spec, or a capsule of a `Residuals`. Its values are whitened by `root`, as `y` is."""

def solve_dense(
    fun: _Spec,
    jac: _Spec | None,
    rows: int,
    x0: _Floats,
    lower: _Floats | None,
    upper: _Floats | None,
    settings: dict[str, Any],
    observe: _Observe,
    /,
) -> dict[str, Any]:
    """The result's fields, with the outcome as a number."""

def solve_sparse(
    fun: _Spec,
    jac: _Spec | None,
    rows: int,
    x0: _Floats,
    lower: _Floats | None,
    upper: _Floats | None,
    settings: dict[str, Any],
    observe: _Observe,
    sparsity: object,
    /,
) -> dict[str, Any]:
    """The same. `sparsity` is a `CompressedRows` or None, and the Jacobian comes as the fields of one."""

def fit_blocks(
    problem: object,
    p0: _Floats,
    lower: _Floats | None,
    upper: _Floats | None,
    settings: dict[str, Any],
    observe: _Observe,
    /,
) -> dict[str, Any]:
    """`problem` is a `Blocks`. The fields are a `_Solution`'s, and each group's "inverses" and "costs"."""

def differentiate(
    model: _Spec, rows: int, x: _Floats, lower: _Floats | None, upper: _Floats | None, /
) -> _Floats:
    """A curve's Jacobian, by central differences within the bounds."""

def whiten(root: _Floats, vectors: _Floats, /) -> _Floats:
    """The solution of root @ u = v for each v along the last axis, where `root` is lower triangular."""

def evaluate_curve(model: _Spec, rows: int, params: _Floats, /) -> _Floats: ...
def covariance(inverse: _Floats, variance: float, unidentified: tuple[int, ...], /) -> _Floats:
    """`inverse` times `variance`, with an infinite variance and NaN covariances for the unidentified."""

def frozen_vector(given: object, /) -> _Floats | None:
    """A read-only copy of a list or a contiguous float64 vector, if it is finite and not empty; else None."""
