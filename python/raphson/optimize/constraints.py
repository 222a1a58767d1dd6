"""The constraints of `minimize`, in any of scipy's forms, and what a result says of them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from raphson.optimize.callbacks import Floats, Spec, as_floats, by_differences, describe
from raphson.optimize.complex_step import for_residuals
from raphson.optimize.native import ARRAY, VALUE, is_compiled_function, is_native, lowered
from raphson.optimize.result import OptimizeResult


@dataclass
class LinearConstraint:
    """The constraints `lb <= A @ x <= ub`. scipy's class of the same name serves as well.

    Parameters
    ----------
    A
        A matrix, dense or sparse, with a column for each parameter.
    lb, ub
        The limits, each a number or one for each row. Equal limits make an equality.
    keep_feasible
        Accepted as in scipy, but not enforced.
    """

    A: Any
    lb: ArrayLike = -np.inf
    ub: ArrayLike = np.inf
    keep_feasible: Any = False


@dataclass
class NonlinearConstraint:
    """The constraints `lb <= fun(x) <= ub`. scipy's class of the same name serves as well.

    Parameters
    ----------
    fun
        Gives a number or a vector. It may be native or compiled.
    lb, ub
        The limits, each a number or one for each value. Equal limits make an equality.
    jac
        `jac(x)`, with a row for each value. Otherwise differences are used, or complex steps for "cs".
    hess, keep_feasible
        Accepted as in scipy, but not used.
    """

    fun: Any
    lb: ArrayLike
    ub: ArrayLike
    jac: Any = None
    hess: Any = None
    keep_feasible: Any = False


@dataclass(slots=True)
class Block:
    """One constraint of the caller's, for the core. A linear one has a `matrix` in place of functions."""

    rows: int
    low: list[float]
    high: list[float]
    fun: Spec | None = None
    jac: Spec | None = None
    matrix: Floats | None = None
    scalar: bool = False  # `fun` returns a number
    flat: bool = False  # `jac` returns a vector


def listed(constraints: Any) -> list[Any]:
    """The argument `constraints`, which may be one or several."""
    if constraints is None:
        return []
    if isinstance(constraints, dict) or hasattr(constraints, "lb") or isinstance(constraints, Mapping):
        return [constraints]
    if isinstance(constraints, str) or not hasattr(constraints, "__iter__"):
        raise TypeError(
            "constraints must be a dictionary, a LinearConstraint, a NonlinearConstraint or a list of those, "
            f"not {constraints!r}. By position, tol comes after constraints"
        )
    return list(constraints)


def read_constraint(given: Any, name: str, x: Floats) -> Block:
    """`x` is the start, at which a Python function shows how many values it has."""
    if isinstance(given, dict | Mapping):
        kind = str(given.get("type")).lower()
        if kind not in ("eq", "ineq") or "fun" not in given:
            raise ValueError(f"{name} needs a 'fun', and a 'type' that is 'eq' or 'ineq'")
        args = given.get("args", ())
        args = tuple(args) if isinstance(args, tuple | list) else (args,)
        return _nonlinear(
            given["fun"], given.get("jac"), args, 0.0, 0.0 if kind == "eq" else math.inf, name, x
        )
    if hasattr(given, "fun") and hasattr(given, "lb"):
        return _nonlinear(given.fun, given.jac, (), given.lb, given.ub, name, x)
    if not hasattr(given, "lb"):
        raise TypeError(
            f"{name} must be a dictionary, a LinearConstraint or a NonlinearConstraint, "
            f"not {type(given).__name__}"
        )
    matrix = given.A if hasattr(given, "A") else np.eye(x.size)  # or else it is a Bounds
    matrix = np.atleast_2d(as_floats(matrix.toarray() if hasattr(matrix, "toarray") else matrix, f"{name}.A"))
    if matrix.shape[1:] != x.shape or not np.isfinite(matrix).all():
        raise ValueError(f"{name}.A must be finite, with {x.size} columns, but has shape {matrix.shape}")
    return Block(len(matrix), *_limits(given.lb, given.ub, len(matrix), name), matrix=matrix)


def _nonlinear(fun: Any, jac: Any, args: tuple[Any, ...], low: Any, high: Any, name: str, x: Floats) -> Block:
    if not callable(jac) and (jac is None or jac is False or by_differences(jac, f"the jac of {name}")):
        jac = partial(for_residuals, fun) if jac == "cs" and not is_native(fun) else None
    if is_compiled_function(fun):
        rows, scalar = fun._outputs(x.size), False
        fun, jac = lowered(fun, jac, args, x.size, scalar)
    elif is_native(fun):
        # Only the limits can tell how many values it writes.
        scalar = np.ndim(low) == np.ndim(high) == 0
        rows = max(np.size(low), np.size(high))
    else:
        describe(fun, name, args, None)
        first = as_floats(fun(x.copy(), *args), f"the result of {name}")
        rows, scalar = first.size, first.ndim == 0
        if first.squeeze().ndim > 1:
            fun = partial(_flattened, fun)
    value = describe(fun, name, args, VALUE if scalar else ARRAY)
    derivative = None if jac is None else describe(jac, f"the jac of {name}", args, ARRAY)
    return Block(rows, *_limits(low, high, rows, name), value, derivative, None, scalar, scalar)


def _flattened(fun: Any, x: Floats, *args: Any) -> Any:
    return np.ravel(fun(x, *args))


def _limits(low: Any, high: Any, rows: int, name: str) -> tuple[list[float], list[float]]:
    sides = []
    for given, default in (low, -math.inf), (high, math.inf):
        given = default if given is None else given
        side = [given] if type(given) is float else as_floats(given, f"the limits of {name}").ravel().tolist()
        if len(side) not in (1, rows):
            raise ValueError(f"{name} has {rows} values, but {len(side)} limits")
        sides.append(side * rows if len(side) == 1 else side)
    for row, (least, most) in enumerate(zip(*sides, strict=True)):
        if not least <= most or least == math.inf or most == -math.inf:
            raise ValueError(f"the limits of {name} leave no value for row {row}: {least} to {most}")
    return sides[0], sides[1]


def report(result: OptimizeResult, blocks: list[Block], found: Mapping[str, Any], bounded: bool) -> None:
    """Add the constraints' values, and the multipliers both as SLSQP and as trust-constr lay them out."""
    values, slopes, opposites = found["values"], found["multipliers"].tolist(), 0.0 - found["multipliers"]
    result["constr"], result["v"] = [], []
    equalities: list[float] = []
    inequalities: list[float] = []
    mixed: list[float] = []  # the inequalities of a constraint that has equalities too
    start = 0
    for block in blocks:
        end = start + block.rows
        result["constr"].append(values[start:end])
        result["v"].append(opposites[start:end])
        equal, lower, upper = [], [], []
        for slope, low, high in zip(slopes[start:end], block.low, block.high, strict=True):
            if low == high:
                equal.append(slope)
                continue
            if low > -math.inf:
                lower.append(0.0 if slope <= 0 else slope)
            if high < math.inf:
                upper.append(0.0 if slope >= 0 else -slope)
        equalities += equal
        (mixed if equal else inequalities).extend(lower + upper)
        start = end
    if bounded:
        result["v"].append(opposites[start:])
    result["multipliers"] = np.array(equalities + inequalities + mixed)
    result["maxcv"] = result["constr_violation"] = found["violation"]
