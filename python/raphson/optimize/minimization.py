"""`minimize`, `maximize`, and their methods inside scipy."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from raphson._core import optimize as core
from raphson._outcome import Outcome
from raphson.optimize.bounds import bounds_from_pairs
from raphson.optimize.callbacks import Floats, Spec, as_start, describe, is_native
from raphson.optimize.complex_step import for_objective
from raphson.optimize.native import ARRAY, PRODUCT, VALUE
from raphson.optimize.options import BOUNDED, METHODS, method_named, number, settings_for
from raphson.optimize.result import InverseHessian, OptimizeResult
from raphson.optimize.sparse import as_pattern, is_sparse
from raphson.optimize.watch import Watch

# The most parameters for a method that stores n x n numbers: 3.2 GB a matrix.
_MOST_DENSE = 20_000
# The most for which a sparse Hessian is solved as a dense one.
_MOST_DENSIFIED = 100
_MATRIX_FREE = ("newton-cg", "lbfgs", "cg", "steepest", "coordinate")

# scipy's status, and the message.
_ENDINGS = {
    Outcome.CONVERGED: (0, "Converged to a verified optimum."),
    Outcome.MAX_ITERATIONS: (
        1,
        "Reached the limit on iterations. Raise options['maxiter'], or try another method.",
    ),
    Outcome.MAX_EVALUATIONS: (1, "Reached the limit on evaluations. Raise options['maxfev']."),
    Outcome.STALLED: (
        2,
        "No step improves the objective, but this is not a verified optimum. Check the derivatives; "
        "for an objective that is not smooth, try method='nelder-mead'.",
    ),
    Outcome.NON_FINITE: (3, "The derivatives are not finite here. Keep away from this point with bounds."),
    Outcome.UNBOUNDED: (
        2,
        "The objective is unbounded: it improves without limit. Check its sign, or add bounds.",
    ),
    Outcome.SADDLE: (2, "This is a saddle point, not an optimum. Try another start."),
    Outcome.SINGULAR: (2, "The objective is flat here, so no optimum is determined. Try another start."),
    Outcome.INFINITE_ESTIMATE: (
        2,
        "The objective levels off as a parameter runs to infinity. Add bounds, or try another start.",
    ),
    Outcome.STOPPED: (
        2,
        "A tolerance in options was met before an optimum was verified. Tighten it, or leave it out.",
    ),
}
_OUTCOMES = tuple(Outcome)


def minimize(
    fun: Any,
    x0: ArrayLike,
    args: Any = (),
    method: str | None = None,
    jac: Any = None,
    hess: Any = None,
    hessp: Any = None,
    bounds: Any = None,
    tol: float | None = None,
    callback: Callable[..., Any] | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    constraints: Any = (),
) -> OptimizeResult:
    """Find a local minimum of a function, and verify it.

    Parameters
    ----------
    fun
        `fun(x, *args) -> float`, or a native function. Outside its domain it may return NaN or infinity.
    x0
        The start. It is moved inside the bounds.
    args
        Further arguments for `fun`, `jac`, `hess` and `hessp`; for native functions, their user data.
    method
        `newton`, `marquardt`, `trust-exact`, `newton-cg`, `bfgs`, `dfp`, `lbfgs`, `cg`, `steepest`,
        `nelder-mead` or `coordinate`. By default `newton` with `hess`, `newton-cg` with `hessp`, and
        otherwise `bfgs`, or `lbfgs` above 200 parameters (50 with bounds).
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
    tol
        The wanted accuracy of each parameter, relative to its size. The default is 1e-8.
    callback
        Called after each iteration as `callback(x)` or, if that is its parameter's name,
        `callback(intermediate_result)`. It may raise StopIteration to end the solve.
    options
        Limits (`maxiter`, `maxfev`), stopping tests (`gtol`, `grtol`, `fatol`, `frtol`, `xatol`, `xrtol`),
        `history`, and each method's own. An option that the method does not honour is an error.
    constraints
        Must be empty.

    Returns
    -------
    OptimizeResult
        `x`, `fun`, `success`, `outcome`, `status`, `message`, `method`, `nit`, `nfev`, `njev` and `nhev`;
        and where they are known `jac`, `hess`, `hess_inv`, `final_simplex` and `history`.
    """
    return _solve(1, fun, x0, args, method, jac, hess, hessp, bounds, tol, callback, options, constraints)


def maximize(
    fun: Any,
    x0: ArrayLike,
    args: Any = (),
    method: str | None = None,
    jac: Any = None,
    hess: Any = None,
    hessp: Any = None,
    bounds: Any = None,
    tol: float | None = None,
    callback: Callable[..., Any] | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    constraints: Any = (),
) -> OptimizeResult:
    """Find a local maximum of a function, and verify it.

    The arguments and the result are those of `minimize`. Every value and derivative, given or reported, is
    that of `fun` itself.
    """
    return _solve(-1, fun, x0, args, method, jac, hess, hessp, bounds, tol, callback, options, constraints)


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
    method: str | None,
    jac: Any,
    hess: Any,
    hessp: Any,
    bounds: Any,
    tol: float | None,
    callback: Callable[..., Any] | None,
    options: Mapping[str, Any] | None,
    constraints: Any,
) -> OptimizeResult:
    if constraints:
        raise ValueError("constraints are not supported; only bounds are")
    x = as_start(x0)
    if not isinstance(args, tuple):
        args = (args,)
    value = describe(fun, "fun", args, VALUE)
    gradient = _gradient(jac, args, value)
    hessian = None if hess is None or _by_differences(hess, "hess") else describe(hess, "hess", args, ARRAY)
    product = None if hessp is None else describe(hessp, "hessp", args, PRODUCT)
    lower, upper = (None, None) if bounds is None else _box(bounds, x.size)
    if lower is not None:
        x = np.clip(x, lower, upper)

    sparse = hessian is not None and _is_sparse(hessian, method, x)
    method = "newton" if sparse else _method(method, x.size, bool(hessian), bool(product), lower is not None)
    settings = settings_for(method, options, x.size)
    if sign < 0:
        settings["maximize"] = True
    if isinstance(jac, str):
        settings["central"] = jac == "3-point"
    if tol is not None:
        settings["tolerance"] = min(max(number(tol, "tol"), 1e-14), 1e-3)
    keep = settings.get("history") or settings.get("return_all")
    watch = Watch(callback, bool(keep)) if keep or callback is not None else None

    if sparse and hessian:
        code, interrupted, fields = _solve_sparse(value, gradient, hessian, x, lower, upper, settings, watch)
    else:
        code, interrupted, fields = core.minimize(
            value, gradient, hessian, product, x, lower, upper, settings, watch
        )
    if isinstance(jac, str) and jac == "cs":
        fields["nfev"] += x.size * fields["njev"]
    result = _result(_OUTCOMES[code], interrupted, fields, method, sign)
    if keep and watch:
        result["history"] = watch.history()
        if settings.get("return_all"):
            result["allvecs"] = list(result["history"].x)
    if settings.get("disp"):
        print(result)
    return result


def _is_sparse(hessian: Spec, method: str | None, x: Floats) -> bool:
    """Whether Newton's method has a sparse Hessian that is worth keeping so. It costs one call."""
    if x.size <= _MOST_DENSIFIED or is_native(hessian):
        return False
    return method_named(method or "newton") == "newton" and is_sparse(hessian[0](x.copy(), *hessian[1]))


def _solve_sparse(
    value: Spec,
    gradient: Spec | Literal[True] | None,
    hessian: Spec,
    x: Floats,
    lower: Floats | None,
    upper: Floats | None,
    settings: dict[str, Any],
    watch: Watch | None,
) -> tuple[int, bool, dict[str, Any]]:
    if settings.keys() & {"damping", "mending", "lu"}:
        raise ValueError("line_search, modification and linear_solver are not options for a sparse hess")
    rows, sparse = (*hessian[:3], as_pattern), settings | {"sparse": True}
    code, interrupted, fields = core.minimize(value, gradient, rows, None, x, lower, upper, sparse, watch)
    fields["nhev"] += 1
    if code != Outcome.SINGULAR:
        return code, interrupted, fields
    # The factorisation cannot tell a flat minimum from an asymptote, but a matrix-free method's verifier can.
    left = settings["max_iterations"] - fields["nit"]
    onward = settings | {"method": METHODS.index("lbfgs"), "max_iterations": left}
    if "max_evaluations" in settings:
        onward["max_evaluations"] = max(settings["max_evaluations"] - fields["nfev"], 1)
    code, interrupted, last = core.minimize(
        value, gradient, None, None, fields["x"], lower, upper, onward, watch
    )
    last.pop("hess_inv", None)
    return (
        code,
        interrupted,
        last | {name: last[name] + fields[name] for name in ("nit", "nfev", "njev", "nhev")},
    )


def _by_differences(given: Any, name: str) -> bool:
    if isinstance(given, str) and given not in ("2-point", "3-point", "cs"):
        raise ValueError(f"{name} must be a function, '2-point', '3-point', 'cs' or None, not {given!r}")
    # scipy's BFGS() and SR1() stand for a Hessian that is not known, and an estimate could verify nothing.
    return isinstance(given, str) or (name == "hess" and hasattr(given, "get_matrix"))


def _gradient(jac: Any, args: tuple[Any, ...], value: Spec) -> Spec | Literal[True] | None:
    if callable(jac):
        return describe(jac, "jac", args, ARRAY)
    if jac is True or jac is np.True_:
        if is_native(value):
            raise ValueError("jac=True needs a Python fun; give a native fun its gradient as jac")
        return True
    if isinstance(jac, str) and jac == "cs":
        if is_native(value):
            raise ValueError("jac='cs' needs a Python fun")
        return describe(partial(for_objective, value[0]), "jac", args, ARRAY)
    if jac is None or jac is False or jac is np.False_ or _by_differences(jac, "jac"):
        return None
    return describe(jac, "jac", args, ARRAY)


def _box(bounds: Any, size: int) -> tuple[Floats, Floats] | tuple[None, None]:
    lower, upper = bounds_from_pairs(bounds, size)
    return (None, None) if lower.max() == -np.inf and upper.min() == np.inf else (lower, upper)


def _method(name: str | None, size: int, hessian: bool, product: bool, bounded: bool) -> str:
    if name is not None:
        method = method_named(name)
    elif hessian:
        method = "newton"
    elif product and not bounded:
        method = "newton-cg"
    else:
        method = "bfgs" if size <= (50 if bounded else 200) else "lbfgs"
    if bounded and method not in BOUNDED:
        raise ValueError(f"method {method!r} cannot handle bounds; use one of {', '.join(BOUNDED)}")
    if size > _MOST_DENSE and (hessian or method not in _MATRIX_FREE):
        raise ValueError(
            f"{'hess' if hessian else f'method {method!r}'} needs a dense matrix, which is limited to "
            f"{_MOST_DENSE} parameters, not {size}; use 'lbfgs', or 'newton-cg' with hessp"
        )
    return method


def _result(
    outcome: Outcome, interrupted: bool, fields: dict[str, Any], method: str, sign: int
) -> OptimizeResult:
    if not math.isfinite(fields["fun"]):
        raise ValueError(
            "fun or its derivatives are not finite (NaN or infinite) at the start x0; "
            "start inside the objective's domain"
        )
    status, message = _ENDINGS[outcome]
    if interrupted:
        status, message = 99, "The callback raised StopIteration."
    elif method == "nelder-mead" and outcome is Outcome.MAX_ITERATIONS:
        status = 2
    if method == "lbfgs" and "hess_inv" in fields:
        pairs, metric, theta = fields["hess_inv"]
        fields["hess_inv"] = InverseHessian(pairs, metric, theta, sign)
    if "final_simplex" in fields and sign * fields["fun"] < sign * fields["final_simplex"][1][0]:
        # The verifier's steps went on from the best vertex. As in scipy, the result is the first.
        for column, best in zip(fields["final_simplex"], (fields["x"], fields["fun"]), strict=True):
            column[0] = best
    return OptimizeResult(
        fields, success=status == 0, outcome=outcome, status=status, message=message, method=method
    )
