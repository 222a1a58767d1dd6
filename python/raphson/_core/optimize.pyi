from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Floats: TypeAlias = NDArray[np.float64]
_Spec: TypeAlias = tuple[Any, ...]

def minimize(
    fun: _Spec,
    jac: _Spec | Literal[True] | None,
    hess: _Spec | None,
    sparse: bool,
    hessp: _Spec | None,
    x0: _Floats,
    lower: _Floats | None,
    upper: _Floats | None,
    settings: dict[str, Any],
    observe: Callable[[_Floats, float, _Floats | None], bool] | None,
    result: dict[str, Any],
    /,
) -> tuple[int, bool]:
    """Fills in `result`. Returns the outcome, and whether `observe` ended the solve."""

def find_root(
    f: _Spec,
    fprime: _Spec | None,
    fprime2: _Spec | None,
    method: int,
    low: float,
    high: float,
    x0: float,
    x1: float,
    xtol: float,
    rtol: float,
    maxiter: int,
    /,
) -> tuple[int, float, float, int, int]:
    """The outcome, the root, the value there, and the numbers of iterations and calls."""

def read_pairs(kept: object, /) -> list[_Floats]:
    """L-BFGS's steps, and then its changes of gradient."""

def all_finite(values: _Floats, /) -> bool: ...
def open_capsule(capsule: object, /) -> tuple[int, int, str]:
    """A capsule's pointer, context and name."""
