"""A minimum of a function of one number."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from raphson._arguments import choose
from raphson.optimize.bounds import bounds_from_pairs
from raphson.optimize.callbacks import Floats, PythonSpec, as_output, as_start, describe
from raphson.optimize.minimization import minimize
from raphson.optimize.native import VALUE
from raphson.optimize.result import OptimizeResult
from raphson.optimize.roots import nan_outside_domain

_GOLDEN = (3 - 5**0.5) / 2


def minimize_scalar(
    fun: Any,
    bracket: Any = None,
    bounds: Any = None,
    args: Any = (),
    method: Any = None,
    tol: float | None = None,
    options: Mapping[str, Any] | None = None,
) -> OptimizeResult:
    """Find a local minimum of a function of one number, and verify it.

    Parameters
    ----------
    fun
        `fun(x, *args) -> float`, or a native value function with n = 1. Outside its domain it may give NaN or
        a complex number, or raise `math`'s errors.
    bracket
        Two points from which to search downhill; by default 0 and 1. Or three, of which the middle one is the
        lowest, to search between the other two.
    bounds
        (min, max), with None for no bound. The minimum may lie on one.
    args
        Further arguments for `fun`.
    method
        scipy's `brent`, `bounded` and `golden` all run a simplex search that Newton's steps finish. A
        function is called as scipy calls a custom method.
    tol
        A stopping test of your own on the change in `x`: absolute with `bounds`, and otherwise relative.
    options
        Those of `minimize` for `nelder-mead`, such as `maxiter`, `xatol` and `xtol`.

    Returns
    -------
    OptimizeResult
        As from `minimize`, but `x` is a number.
    """
    args = args if isinstance(args, tuple) else (args,)
    options = {**(options or {})}
    if callable(method):
        if tol is not None:
            options.setdefault("tol", tol)
        custom: OptimizeResult = method(fun, args=args, bracket=bracket, bounds=bounds, **options)
        return custom
    if (
        method is not None
        and choose("method", method, ("brent", "bounded", "golden")) == 1
        and bounds is None
    ):
        raise ValueError("method 'bounded' needs bounds")
    options.setdefault("xtol" if bounds is None else "xatol", tol)

    lower, upper = bounds_from_pairs(
        bounds if hasattr(bounds, "lb") else [(None, None) if bounds is None else bounds], 1
    )
    low, high = float(lower[0]), float(upper[0])
    spec = describe(fun, "fun", args, VALUE)
    points = _first_points(low, high) if bracket is None else as_start(bracket, "bracket").tolist()
    if len(points) not in (2, 3) or (bracket is not None and len(set(points)) < len(points)):
        raise ValueError(f"bracket must be two or three different numbers, not {bracket!r}")
    if isinstance(spec, PythonSpec):
        guarded = nan_outside_domain(spec, ()).function  # type: ignore[union-attr]

        def fun(x: Floats, *args: Any) -> Any:
            return guarded(x[0], *args)

    with np.errstate(all="ignore"):
        if len(points) == 3:
            first, middle, last = points
            if not spec.native:
                _check_bracket(points, [as_output(spec.function(x, *args), "fun", ()) for x in points])
            low, high = max(low, min(first, last)), min(high, max(first, last))
            further = max(first, last, key=lambda end: abs(end - middle))
            points = [middle, middle + _GOLDEN * (further - middle)]
        simplex = np.clip(points, low, high)[:, None]
        if not spec.native and not np.isfinite(as_output(fun(simplex[0], *args), "fun", ())):
            simplex = simplex[::-1]
        if simplex[0] != simplex[1]:
            options["initial_simplex"] = simplex
        result = minimize(fun, simplex[0], args, "nelder-mead", bounds=[(low, high)], options=options)
    result["x"] = result["x"][0]
    for name in ("final_simplex", "jac"):
        result.pop(name, None)
    return result


def _first_points(low: float, high: float) -> list[float]:
    """The golden sections of an interval, or else points near 0 and 1 that are inside it."""
    if high - low < np.inf:
        return [low + _GOLDEN * (high - low), high - _GOLDEN * (high - low)]
    if low >= 0 or high <= 1:
        edge, inwards = (low, 1) if low >= 0 else (high, -1)
        return [edge + inwards * k * max(abs(edge), 1) for k in (1, 2)]
    return [0.0, 1.0]


def _check_bracket(points: list[float], values: list[Floats]) -> None:
    if sorted(points)[1] != points[1] or values[1] > min(values[0], values[2]):
        raise ValueError(
            "the second of a bracket's three points must lie between the others, and have the lowest value; "
            "give two points to search downhill from them"
        )
