from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Floats: TypeAlias = NDArray[np.float64]
_Spec: TypeAlias = tuple[Any, ...]
_Observe: TypeAlias = Callable[[_Floats, float, _Floats | None], bool] | None

def fit_curve(
    model: _Spec,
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
) -> tuple[int, _Floats, float, _Floats, int, tuple[int, ...], int, int, bool, float]:
    """The outcome, parameters, cost, inverse of J'J, its rank, the unidentified, iterations, calls,
    whether it is verified, and the noise in the model's weighted values.

    `model` may be (capsule,), which holds a `Residuals`. The model's values are whitened by `root`, as `y`
    has been.
    """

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
) -> tuple[int, dict[str, Any]]:
    """The outcome and the result's fields."""

def solve_sparse(
    fun: _Spec,
    jac: _Spec | None,
    rows: int,
    x0: _Floats,
    lower: _Floats | None,
    upper: _Floats | None,
    settings: dict[str, Any],
    observe: _Observe,
    sparsity: tuple[NDArray[np.intc], NDArray[np.intc], _Floats] | None,
    /,
) -> tuple[int, dict[str, Any]]:
    """The outcome and the result's fields, with the Jacobian as the parts of a compressed-row matrix."""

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
