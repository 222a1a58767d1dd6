"""What the names in a formula mean, other than its columns, and how they are stored."""

import builtins
import sys
from collections.abc import Mapping
from functools import cache, reduce
from importlib import import_module
from types import ModuleType
from typing import Any, TypeAlias

import numpy as np

from raphson._data.frames import Frame, is_scalar
from raphson._data.plain import plain_copy
from raphson._data.splines import bs, ns
from raphson._extras import require
from raphson._state import expect

# What a formula's names mean, other than columns; None for the variables of the calling code.
Variables: TypeAlias = Mapping[str, Any] | None

_FROM_FORMULAIC = "cc cr cs poly center scale standardize I contr Treatment Sum Helmert Diff Poly"
_FROM_NUMPY = "exp exp2 log log2 log10 log1p sqrt"
ELEMENTWISE = ("I", *_FROM_NUMPY.split())
_AS_VARIABLE = "pass it to the estimator in variables="
_R_SPELLINGS = {
    **{name: f"pass {name}= as an argument instead" for name in ("strata", "cluster", "offset")},
    "factor": "write C(...) for a categorical",
    "rcs": "write ns(..., df=) for a natural spline, whose df is one less than the knots",
}


@cache
def standard_names() -> dict[str, Any]:
    """The functions that every formula sees."""
    transforms = require("formulaic.transforms", "formula").TRANSFORMS
    return {
        "np": np,
        "bs": bs,
        "ns": ns,
        "pd": require("pandas", "formula"),
        **{name: getattr(np, name) for name in _FROM_NUMPY.split()},
        **{name: transforms[name] for name in _FROM_FORMULAIC.split()},
    }


def _caller_names() -> dict[str, Any]:
    frame = sys._getframe()  # ast's and contextlib's lie between this package's own frames
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in (
        "raphson",
        "ast",
        "contextlib",
    ):
        frame = frame.f_back
    return {**frame.f_globals, **frame.f_locals}


def find_import(path: str) -> Any:
    """What has this `import_path`."""
    module, _, attributes = path.partition(":")
    return reduce(getattr, filter(None, attributes.split(".")), import_module(module))


def import_path(value: Any) -> str | None:
    """The "module:attribute" under which another process finds a module or a function, if there is one."""
    if isinstance(value, ModuleType):
        return value.__name__
    module, name = getattr(value, "__module__", None), getattr(value, "__qualname__", "")
    found = module and module != "__main__" and getattr(sys.modules.get(module), name, None) is value
    return f"{module}:{name}" if found else None


class Scope:
    """The caller's variables that an expression uses, as they were at the fit."""

    __slots__ = ("constants", "functions", "imports")

    def __init__(self, constants: dict[str, Any], imports: dict[str, str]) -> None:
        self.constants = constants
        self.imports = imports
        self.functions: dict[str, Any] = {}  # those that only this process has

    def capture(self, name: str, data: Frame, variables: Variables, *, called: bool) -> Any:
        """Look a name up and keep its value. A standard function wins over a variable where it is called."""
        standard = standard_names()
        if name == "np" or (called and name in standard):
            return standard[name]
        caller = _caller_names() if variables is None else variables
        if name not in caller or (called and not callable(caller[name])):
            if name in standard or hasattr(builtins, name):
                return standard.get(name)
            if called:
                advice = _R_SPELLINGS.get(name, "define or import it" if variables is None else _AS_VARIABLE)
                raise ValueError(f"the formula calls {name}(), which is unknown: {advice}")
            data.require([name], "" if variables is None else f". If it is a variable, {_AS_VARIABLE}")
        value = caller[name]
        if callable(value) or isinstance(value, ModuleType):
            if path := import_path(value):
                self.imports[name] = path
            else:
                self.functions[name] = value
        elif not is_scalar(value) and len(value) == data.height():
            raise ValueError(
                f"the formula's variable {name!r} has a value for each row: make it a column of data"
            )
        else:
            try:
                self.constants[name] = plain_copy(value)
            except TypeError as error:
                raise TypeError(
                    f"the formula's variable {name!r} cannot be kept with the fit: {error}"
                ) from None
        return value

    @property
    def is_fixed(self) -> bool:
        """Whether it has none of the caller's functions or modules."""
        return not (self.imports or self.functions)

    def has_imports(self) -> bool:
        """Whether it imports anything, and finds it all. A fit opens without, and only fails to predict."""
        try:
            return bool(self.imports and self.namespace())
        except (ImportError, AttributeError):
            return False

    def namespace(self) -> dict[str, Any]:
        """The globals in which to evaluate the expression."""
        imported = {name: find_import(path) for name, path in self.imports.items()}
        return standard_names() | plain_copy(self.constants) | imported | self.functions  # type: ignore[no-any-return]

    def to_state(self) -> dict[str, Any]:
        """The scope as plain data."""
        for name in self.functions:
            raise TypeError(
                f"this fit cannot be stored, because its formula calls {name}(), which another process could "
                "not import. Move the function to a module, or make its result a column of data"
            )
        return {"constants": plain_copy(self.constants), "imports": dict(self.imports)}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Scope":
        """The inverse of `to_state`."""
        expect(state, constants=dict, imports=lambda paths: all(isinstance(p, str) for p in paths.values()))
        return cls(state["constants"], state["imports"])
