"""`minimize`, `maximize`, and their methods inside scipy."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from raphson._core import optimize as core
from raphson.optimize.bounds import limiting_bounds
from raphson.optimize.callbacks import Spec, as_start, by_differences, describe
from raphson.optimize.complex_step import for_objective
from raphson.optimize.constraints import listed, read_constraint, report
from raphson.optimize.endings import conclude
from raphson.optimize.hessians import keep_if_large
from raphson.optimize.native import ARRAY, PRODUCT, VALUE, is_compiled_function, lowered
from raphson.optimize.options import choose_method, method_named, settings_for, stand_in
from raphson.optimize.result import OptimizeResult
from raphson.optimize.scipy_methods import NEAREST, translate
from raphson.optimize.watch import Watch

# The caller's tests that also limit the constraints' violation, as in scipy.
_ABSOLUTE_TESTS = ("value_absolute", "gradient_absolute")


def minimize(
    fun: Any,
    x0: ArrayLike,
    args: Any = (),
    method: str | Callable[..., Any] | None = None,
    jac: Any = None,
    hess: Any = None,
    hessp: Any = None,
    bounds: Any = None,
    constraints: Any = (),
    tol: float | None = None,
    callback: Callable[..., Any] | None = None,
    options: Mapping[str, Any] | None = None,
) -> OptimizeResult:
    """Find a local minimum of a function, and verify it.

    Parameters
    ----------
    fun
        `fun(x, *args) -> float`, or a native or compiled function. Outside its domain it may return NaN or
        infinity.
    x0
        The start. It is moved inside the bounds.
    args
        Further arguments for `fun`, `jac`, `hess` and `hessp`; for native functions, their user data.
    method
        `newton`, `marquardt`, `trust-exact`, `newton-cg`, `bfgs`, `dfp`, `lbfgs`, `cg`, `steepest`,
        `nelder-mead`, `coordinate` or `sqp`. By default `sqp` with constraints, `newton` with `hess`,
        `newton-cg` with `hessp`, and otherwise `bfgs`, or `lbfgs` above 200 parameters (50 with bounds).
        Any other of scipy's names runs the nearest of these. A function is called as a custom method.
    jac
        `jac(x, *args)`, the gradient; or True if `fun` returns (value, gradient). Otherwise differences are
        used: forward and at the end central, or central throughout with "3-point". "cs" takes complex
        steps, for a `fun` that accepts complex parameters.
    hess, hessp
        `hess(x, *args)`, the Hessian, or `hessp(x, p, *args)`, its product with `p`. Otherwise differences
        are used, as they are for "2-point", "3-point", "cs" and scipy's `BFGS()` or `SR1()`. `hess` may
        return a `scipy.sparse` matrix, which `newton` keeps sparse. Methods that step without them use them
        to verify the result. Like `jac`, each may be a native function.
    bounds
        A `Bounds`, or a (min, max) pair for each parameter with None for no bound. Nothing is evaluated
        outside them.
    constraints
        One or a list of: `LinearConstraint`; `NonlinearConstraint`; or a dictionary with the `type` "eq" for
        `fun(x, *args) == 0` or "ineq" for `fun(x, *args) >= 0`, the `fun`, and if you like `jac` and `args`.
    tol
        A stopping test of your own, as in scipy: `gtol`; `ftol` too for `lbfgs`; `ftol` for `sqp`; `xtol`
        for `newton-cg`; `xatol` and `fatol` for `nelder-mead` and `coordinate`. Meeting it is a success
        that is not `verified`.
    callback
        Called after each iteration as `callback(x)` or, if that is its parameter's name,
        `callback(intermediate_result)`. It may raise StopIteration to end the solve.
    options
        Limits (`maxiter`, `maxfev`), stopping tests (`gtol`, `grtol`, `fatol`, `frtol`, `xatol`, `xrtol`),
        `accuracy`, `return_hess`, `history`, and each method's own. An option that the method does not honour
        is an error.

    Returns
    -------
    OptimizeResult
        `x`, `fun`, `success`, `verified`, `outcome`, `status`, `message`, `unidentified`, `noise`, `method`,
        `nit`, `nfev`, `njev` and `nhev`; and where they are known `jac`, `hess`, `hess_inv`, `final_simplex`
        and `history`. From `sqp` also `multipliers`, `v`, `constr` and `maxcv`.
    """
    return _solve(1, fun, x0, args, method, jac, hess, hessp, bounds, constraints, tol, callback, options)


def maximize(
    fun: Any,
    x0: ArrayLike,
    args: Any = (),
    method: str | Callable[..., Any] | None = None,
    jac: Any = None,
    hess: Any = None,
    hessp: Any = None,
    bounds: Any = None,
    constraints: Any = (),
    tol: float | None = None,
    callback: Callable[..., Any] | None = None,
    options: Mapping[str, Any] | None = None,
) -> OptimizeResult:
    """Find a local maximum of a function, and verify it.

    The arguments and the result are those of `minimize`. Every value and derivative, given or reported, is
    that of `fun` itself.
    """
    return _solve(-1, fun, x0, args, method, jac, hess, hessp, bounds, constraints, tol, callback, options)


def scipy_method(name: str) -> Callable[..., OptimizeResult]:
    """A method of `minimize`, as the `method` argument of `scipy.optimize.minimize`.

    Parameters
    ----------
    name
        Any `method` of `minimize`. scipy's `options` are then that method's.

    Returns
    -------
    Callable
        A custom minimiser in scipy's sense. scipy returns its `OptimizeResult` unchanged.
    """
    return partial(_from_scipy, method_named(name))


def _from_scipy(method: str, /, fun: Any, x0: ArrayLike, **keywords: Any) -> OptimizeResult:
    named = ("args", "jac", "hess", "hessp", "bounds", "tol", "callback", "constraints")
    arguments = {name: keywords.pop(name) for name in named if name in keywords}
    return minimize(fun, x0, method=method, options=keywords, **arguments)


def _solve(
    sign: int,
    fun: Any,
    x0: ArrayLike,
    args: Any,
    named: str | Callable[..., Any] | None,
    jac: Any,
    hess: Any,
    hessp: Any,
    bounds: Any,
    constraints: Any,
    tol: float | None,
    callback: Callable[..., Any] | None,
    options: Mapping[str, Any] | None,
) -> OptimizeResult:
    x = as_start(x0)
    if not isinstance(args, tuple):
        args = (args,)
    if callable(named):
        if sign < 0:
            raise TypeError("a custom method minimises, so maximize takes only a method's name")
        if jac is True:
            fun, jac = _split(fun)
        given = {"jac": jac if callable(jac) else None, "hess": hess, "hessp": hessp, "bounds": bounds}
        options = {**({} if tol is None else {"tol": tol}), **(options or {})}
        custom: OptimizeResult = named(
            fun, x, args=args, constraints=constraints, callback=callback, **given, **options
        )
        return custom
    constraints = [] if type(constraints) is tuple and not constraints else listed(constraints)
    asked = None if named is None else method_named(named)
    if asked in NEAREST and isinstance(options, Mapping):
        options = translate(asked, options, bool(constraints))
    method = stand_in(asked, bool(constraints))

    if is_compiled_function(fun):
        fun, jac = lowered(fun, jac, args, x.size)
    value = describe(fun, "fun", args, VALUE)
    gradient = _gradient(jac, args, value)
    hessian = None if hess is None or by_differences(hess, "hess") else describe(hess, "hess", args, ARRAY)
    product = None if hessp is None else describe(hessp, "hessp", args, PRODUCT)
    lower, upper = (None, None) if bounds is None else limiting_bounds(bounds, x.size)
    if lower is not None:
        x = x.clip(lower, upper)

    kept, sparse = None, False
    if hessian:
        method, product = method or "newton", None
        if kept := keep_if_large(hessian, method, x):
            hessian, product, sparse = kept.describe_for(method)
    method = (
        "newton" if sparse else choose_method(method, x.size, bool(hessian), bool(product), lower is not None)
    )
    settings = settings_for(method, options, tol, x.size)
    if sparse and settings.keys() & {"damping", "mending", "lu"}:
        raise ValueError("line_search, modification and linear_solver are not options for a sparse hess")
    if sign < 0:
        settings["maximize"] = True
    scheme = jac if isinstance(jac, str) else None
    if scheme == "3-point":
        settings["central"] = True
    keep = settings.get("history") or settings.get("return_all")
    watch = Watch(callback, bool(keep), asked == "trust-constr") if keep or callback is not None else None

    result = OptimizeResult()
    if method == "sqp":
        blocks = [read_constraint(given, f"constraints[{k}]", x) for k, given in enumerate(constraints)]
        low = np.array([limit for block in blocks for limit in block.low])
        high = np.array([limit for block in blocks for limit in block.high])
        allowed = settings.get("violation", min(1e-6, *(settings.get(test, 1) for test in _ABSOLUTE_TESTS)))
        ended: Mapping[str, Any] = core.minimize_constrained(
            value, gradient, hessian, blocks, low, high, allowed, x, lower, upper, settings, watch, result
        )
        report(result, blocks, ended, bounds is not None)
    else:
        ended = core.minimize(
            value, gradient, hessian, sparse, product, x, lower, upper, settings, watch, result
        )
    conclude(
        result, ended["outcome"], ended["interrupted"], method, sign, bool(gradient or hessian or product)
    )
    if (
        lower is not None and not gradient and "jac" in result
    ):  # no difference can be taken in a fixed parameter
        result["jac"][lower == upper] = np.nan
    if kept:
        if product:
            result["hess"] = kept.report(result["x"])
        result["nhev"] = kept.calls
    if scheme == "cs":
        result["nfev"] += x.size * result["njev"]
    if keep and watch:
        result["history"] = watch.history()
        if settings.get("return_all"):
            result["allvecs"] = list(result["history"].x)
    if settings.get("disp"):
        print(result)
    return result


def _split(fused: Callable[..., Any]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """The value and the gradient, from a function that returns both and is called once at each point."""
    last: list[Any] = [None, None]

    def part(k: int, x: Any, *args: Any) -> Any:
        if not np.array_equal(x, last[0]):
            last[:] = np.copy(x), fused(x, *args)
        return last[1][k]

    return partial(part, 0), partial(part, 1)


def _gradient(jac: Any, args: tuple[Any, ...], value: Spec) -> Spec | Literal[True] | None:
    if callable(jac):
        return describe(jac, "jac", args, ARRAY)
    if jac is True or jac is np.True_:
        if value.native:
            raise ValueError("jac=True needs a Python fun; give a native fun its gradient as jac")
        return True
    if isinstance(jac, str) and jac == "cs":
        if value.native:
            raise ValueError("jac='cs' needs a Python fun")
        return describe(partial(for_objective, value.function), "jac", args, ARRAY)
    if jac is None or jac is False or jac is np.False_ or by_differences(jac, "jac"):
        return None
    return describe(jac, "jac", args, ARRAY)
