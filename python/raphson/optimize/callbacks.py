"""The caller's functions, described for the core (cpp/bindings/callback.hpp)."""

from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from raphson._core.optimize import all_finite
from raphson.optimize.native import NativeSpec, native_spec

Floats: TypeAlias = NDArray[np.float64]

_FLOAT64 = np.dtype(np.float64)


@dataclass(slots=True)
class PythonSpec:
    """The core calls ``function(x, *args)``, and ``convert(result, name, shape)`` if that is not plain."""

    native: ClassVar[Literal[False]] = False
    function: Callable[..., Any]
    args: tuple[Any, ...]
    name: str
    convert: Callable[[Any, str, tuple[int, ...]], Any]
    first: Any = None  # the result at the start, if that call has been made


Spec: TypeAlias = PythonSpec | NativeSpec


class StartError(ValueError):
    """The start is outside the function's domain."""


class ComplexError(TypeError, ValueError, ArithmeticError):
    """Values are complex. The core takes a trial point that gives them to be outside the domain."""


def describe(function: Any, name: str, args: tuple[Any, ...], signature: str | None) -> Spec:
    """Describe the argument `name`. It may be native if a C `signature` is given."""
    if type(function) is not FunctionType:
        if spec := native_spec(function, name, args, signature):
            return spec
        if not callable(function):
            raise TypeError(f"{name} must be a callable or a native function, not {type(function).__name__}")
    return PythonSpec(function, args, name, as_output)


def by_differences(given: Any, name: str) -> bool:
    """Whether the derivative `name` is given as one of scipy's ways to estimate it."""
    if isinstance(given, str) and given not in ("2-point", "3-point", "cs"):
        raise ValueError(f"{name} must be a function, '2-point', '3-point', 'cs' or None, not {given!r}")
    # scipy's BFGS() and SR1() stand for a Hessian that is not known, and an estimate could verify nothing.
    return isinstance(given, str) or (name == "hess" and hasattr(given, "get_matrix"))


def as_floats(values: Any, what: str) -> Floats:
    """`values` as a contiguous float64 array, in which masked entries are NaN."""
    if type(values) is np.ndarray and values.dtype is _FLOAT64 and values.flags.c_contiguous:
        return values
    try:
        array = np.asarray(values)
        if array.dtype.kind == "O":  # by float(), which refuses the None that NumPy would take for NaN
            array = np.reshape([float(value) for value in array.flat], array.shape)
    except (TypeError, ValueError, OverflowError) as error:
        raise TypeError(f"{what} must be real numbers: {error}") from None
    if array.dtype.kind not in "fiub":
        kind = ComplexError if array.dtype.kind == "c" else TypeError
        raise kind(f"{what} must be real numbers, not {array.dtype}")
    if type(values).__module__.startswith("numpy.ma"):
        array = np.where(values.mask, np.nan, array)
    return np.asarray(array, dtype=np.float64, order="C")


def as_start(x0: Any, name: str = "x0") -> Floats:
    """A starting point as a finite vector."""
    x = as_floats(x0, name)
    if x.ndim == 0:
        x = x.reshape(1)
    if x.ndim != 1 or x.size == 0:
        raise ValueError(f"{name} must be one-dimensional and not empty, but has shape {x.shape}")
    if not all_finite(x):
        raise ValueError(f"{name} is not finite at positions {np.flatnonzero(~np.isfinite(x))[:5].tolist()}")
    return x


def is_operator(matrix: Any) -> bool:
    """Whether it is like scipy's `LinearOperator`, which gives only products."""
    return hasattr(matrix, "matmat")


def as_output(result: Any, name: str, shape: tuple[int, ...]) -> Floats:
    """What the function `name` returned, as an array of `shape` give or take axes of length one."""
    if len(shape) == 2 and hasattr(result, "toarray"):
        result = result.toarray()
    elif len(shape) == 2 and is_operator(result):
        result = result.matmat(np.eye(shape[1]))
    if not shape and isinstance(result, tuple) and len(result) == 2:
        raise ValueError(f"{name} must return a scalar, not a pair; for (value, gradient), pass jac=True")
    array = as_floats(result, f"the result of {name}")
    if array.shape != shape and [n for n in array.shape if n != 1] != [n for n in shape if n != 1]:
        wanted = f"an array of shape {shape}" if shape else "a scalar"
        raise ValueError(f"{name} must return {wanted}, but returned shape {array.shape}")
    return array
