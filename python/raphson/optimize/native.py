"""Native functions: their addresses, their user data, and the check of their signatures."""

import ctypes
import os
import re
import sys
from dataclasses import dataclass
from functools import cache
from types import FunctionType
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from raphson._core.optimize import open_capsule

VALUE = "double (int, double *, void *)"
ARRAY = "void (int, double *, double *, void *)"
PRODUCT = "void (int, double *, double *, double *, void *)"

_CTYPES_FUNCTION: Any = ctypes._CFuncPtr  # type: ignore[attr-defined]


@dataclass(slots=True)
class NativeSpec:
    """A C function and its user data, which the `owners` keep alive. A curve also needs its `predictors`."""

    native: ClassVar[Literal[True]] = True
    address: int
    data: int
    owners: object
    predictors: NDArray[np.float64] | None = None


def get_include() -> str:
    """The directory that holds `raphson.h`, which declares the signatures of native functions."""
    return os.path.join(os.path.dirname(os.path.dirname(__file__)), "include")


def is_native(function: Any) -> bool:
    return type(function) is not FunctionType and _open(function, "") is not None


def is_compiled_function(function: Any) -> bool:
    """Whether it is a `CompiledFunction`, which this layer cannot import."""
    return hasattr(type(function), "_native")


def lowered(fun: Any, jac: Any, args: tuple[Any, ...], size: int, scalar: bool = True) -> tuple[Any, Any]:
    """A compiled function of `size` parameters as a native one, and `jac` or else its exact derivatives.

    Threads may share them.
    """
    if args:
        raise ValueError("a compiled function takes no args: it holds what it read when it was compiled")
    if fun._outputs(size) != 1 and scalar:
        raise ValueError(f"fun must return a scalar, but was compiled with {fun._outputs(size)} values")
    return fun._native(0, scalar), jac if callable(jac) else fun._native(1, False)


def native_spec(function: Any, name: str, args: tuple[Any, ...], signature: str | None) -> NativeSpec | None:
    """None for a function that is not native.

    The user data is the one entry of `args`, or else that of a capsule or a `LowLevelCallable`.
    """
    found = _open(function, signature or "")
    if found is None:
        return None
    address, data, declared = found
    if signature is None:
        raise TypeError(f"{name} cannot be a native function")
    if declared != signature and _plain(declared) != _plain(signature):
        raise TypeError(
            f"{name} has the C signature '{declared}', but must have '{signature}' (see raphson.h)"
        )
    if not address:
        raise ValueError(f"{name} is a null function pointer")
    if len(args) > 1 or (args and data):
        raise ValueError(
            f"the native {name} takes one pointer to user data: its own, or the one entry of args"
        )
    return NativeSpec(address, _data_address(args[0]) if args else data, (function, args))


def _open(function: Any, wanted: str) -> tuple[int, int, str] | None:
    """The address, the user data, and the signature, which is the `wanted` as far as it cannot be seen."""
    if isinstance(function, _CTYPES_FUNCTION):
        types = function.argtypes
        signature = _ctypes_signature(function.restype, None if types is None else tuple(types), wanted)
        return int.from_bytes(function, sys.byteorder), 0, signature
    kind = type(function)
    if kind.__name__ == "CFunc" and kind.__module__.startswith("numba"):
        return _open(function.ctypes, wanted)
    if kind.__name__ == "PyCapsule":
        found = open_capsule(function)
        return found["pointer"], found["context"], found["name"] if "(" in found["name"] else wanted
    if kind.__name__ == "LowLevelCallable":
        return _open(tuple.__getitem__(function, 0), wanted)
    if kind.__module__ == "_cffi_backend":
        declared = sys.modules["_cffi_backend"].typeof(function)
        if declared.kind == "function":
            return _data_address(function), 0, declared.cname.replace("(*)", " ")
    return None


@cache
def _ctypes_signature(result: Any, arguments: tuple[Any, ...] | None, wanted: str) -> str:
    if arguments is not None:
        return f"{_c_name(result)} ({', '.join(map(_c_name, arguments))})"
    # A library's function has no types until they are set, and int as its result.
    return wanted if result is ctypes.c_int else f"{_c_name(result)} {wanted.partition(' ')[2]}"


def _c_name(kind: Any) -> str:
    if kind is None:
        return "void"
    if issubclass(kind, ctypes._Pointer):
        return f"{_c_name(kind._type_)} *"
    if getattr(kind, "_dtype_", None) == np.float64:  # from numpy.ctypeslib.ndpointer
        return "double *"
    return "void *" if kind is ctypes.c_void_p else str(kind.__name__).removeprefix("c_")


@cache
def _plain(signature: str) -> str:
    """Without spaces, qualifiers and names, and with any pointer to user data as void *."""
    signature = re.sub(r"\b(const|restrict)\b", "", signature).replace("int32_t", "int")
    if sys.platform == "win32":  # where they are one type, which ctypes calls long
        signature = re.sub(r"\blong\b", "int", signature)
    signature = re.sub(r"(?<=[*t])\s+\w+(?=\s*[,)])|(?<=\*)\w+", "", signature)
    return re.sub(r",[^,]*\*\)$", ",void*)", "".join(signature.split()))


def _data_address(data: Any) -> int:
    if data is None:
        return 0
    if isinstance(data, np.ndarray):
        if not data.flags.c_contiguous or not data.dtype.isnative or data.dtype.hasobject:
            raise ValueError("an array of user data must be C-contiguous numbers in native byte order")
        return int(data.ctypes.data)
    if isinstance(data, ctypes.c_void_p | ctypes._Pointer | type(ctypes.byref(ctypes.c_int()))):
        return ctypes.cast(data, ctypes.c_void_p).value or 0
    if isinstance(data, ctypes.Structure | ctypes.Array | ctypes._SimpleCData):
        return ctypes.addressof(data)
    if type(data).__module__ == "_cffi_backend":
        cffi = sys.modules["_cffi_backend"]
        return int(cffi.cast(cffi.new_primitive_type("uintptr_t"), data))
    raise TypeError(
        "a native function's user data must be a NumPy array, a ctypes object or a cffi pointer, "
        f"not {type(data).__name__}"
    )
