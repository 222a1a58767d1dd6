from collections.abc import Callable
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

_Floats: TypeAlias = NDArray[np.float64]

class _Spec(Protocol):
    """A `PythonSpec` or a `NativeSpec`."""

    @property
    def native(self) -> bool: ...

class _Ending(TypedDict):
    outcome: int
    interrupted: bool  # by `observe`

class _Solution(_Ending):
    values: _Floats  # of the constraints' rows
    violation: float
    multipliers: _Floats  # of the rows and then the parameters; positive at a lower limit

class _Root(TypedDict):
    outcome: int
    root: float
    fun: float
    iterations: int
    calls: int

class _Capsule(TypedDict):
    pointer: int
    context: int
    name: str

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
) -> _Ending:
    """Fills in `result`."""

def minimize_constrained(
    fun: _Spec,
    jac: _Spec | Literal[True] | None,
    hess: _Spec | None,
    blocks: list[Any],
    low: _Floats,
    high: _Floats,
    allowed: float,
    x0: _Floats,
    lower: _Floats | None,
    upper: _Floats | None,
    settings: dict[str, Any],
    observe: Callable[[_Floats, float, _Floats | None], bool] | None,
    result: dict[str, Any],
    /,
) -> _Solution:
    """Fills in `result`. The caller's tests may end the solve at a violation of up to `allowed`."""

def find_root(f: _Spec, fprime: _Spec | None, fprime2: _Spec | None, search: object, /) -> _Root:
    """`search` is the `_Search` of roots.py."""

def read_pairs(kept: object, /) -> list[_Floats]:
    """L-BFGS's steps, and then its changes of gradient."""

def all_finite(values: _Floats, /) -> bool: ...
def open_capsule(capsule: object, /) -> _Capsule: ...
