"""`least_squares`."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from raphson._core import fitting as core
from raphson.optimize.callbacks import Floats, PythonSpec, Spec, StartError, as_floats, as_start, describe
from raphson.optimize.complex_step import for_residuals
from raphson.optimize.fitting.parameters import UNBOUNDED, Box, inside, read_bounds, with_fixed
from raphson.optimize.fitting.reports import OUTCOMES, ending, watch_for
from raphson.optimize.fitting.settings import (
    CALLBACK_DEFAULTS,
    check_dense,
    loss_name,
    read_differences,
    read_settings,
)
from raphson.optimize.fitting.sparse_covariance import SparseCovariance
from raphson.optimize.native import ARRAY, is_compiled_function, lowered
from raphson.optimize.options import count
from raphson.optimize.result import OptimizeResult
from raphson.optimize.sparse import CompressedRows, as_pattern, as_rows, is_sparse, to_scipy


def least_squares(
    fun: Any,
    x0: ArrayLike,
    jac: Any = None,
    bounds: Any = UNBOUNDED,
    method: str | None = None,
    ftol: float | None = None,
    xtol: float | None = None,
    gtol: float | None = None,
    x_scale: Any = None,
    loss: str | Callable[[Floats], ArrayLike] = "linear",
    f_scale: float | None = None,
    diff_step: Any = None,
    tr_solver: str | None = None,
    tr_options: Mapping[str, Any] | None = None,
    jac_sparsity: Any = None,
    max_nfev: int | None = None,
    verbose: int = 0,
    args: Any = (),
    kwargs: Mapping[str, Any] | None = None,
    callback: Callable[..., Any] | None = None,
    workers: Any = None,
    *,
    fixed: Any = None,
    n_residuals: int | None = None,
    history: bool = False,
    **options: Any,
) -> OptimizeResult:
    """Minimise half the sum of squared residuals, and verify the minimum.

    Parameters
    ----------
    fun
        `fun(x, *args, **kwargs)`, the vector of residuals, or a native function. Outside its domain it may
        return NaN or infinity.
    x0
        The start, within the bounds.
    jac
        `jac(x, *args, **kwargs)`, the Jacobian with a row for each residual, dense or `scipy.sparse`.
        Otherwise differences are used: central where they gain digits, or throughout with "3-point".
        "cs" takes complex steps.
    bounds
        (lower, upper), each a number or one for each parameter, or a `Bounds`. Nothing is evaluated outside
        them, and equal bounds fix a parameter.
    method
        `lm` (Levenberg-Marquardt, the default) or `gauss-newton`. `trf` and `dogbox` are other names for
        `lm`.
    ftol, xtol, gtol
        Stopping tests of your own, as in scipy. Meeting one is a success that is not `verified`.
    x_scale
        The parameters' sizes, for the damping of `lm`.
    f_scale
        The size of residual at which a robust loss sets in; 1 by default.
    diff_step
        A fixed relative step for differences.
    tr_solver, tr_options, workers
        Accepted as in scipy, with no effect.
    max_nfev
        The limit on evaluations, without those for differences.
    loss
        `linear`, or the robust `huber`, `soft_l1`, `cauchy` or `arctan`. Or
        `loss(z)`, which gives rho and its two derivatives as three rows, for the squared scaled residuals z.
    args, kwargs
        Further arguments for `fun` and `jac`; for native functions, `args` holds their user data.
    fixed
        The positions of parameters to keep at their start, or {position: value}.
    jac_sparsity
        A matrix whose entries mark where the Jacobian may not be zero. Differences then move many parameters
        at once, and the problem is solved as a sparse one.
    n_residuals
        The number of residuals that a native `fun` writes.
    callback
        Called after each iteration as `callback(x)` or, if that is its parameter's name,
        `callback(intermediate_result)`. It may raise StopIteration to end the solve.
    history
        Whether to keep each iterate with its cost and gradient.
    verbose
        1 prints how the solve ended, and 2 each iteration as well.
    **options
        `max_iter`, `linear_solver`, and for `lm`: `damping`, `update`, `initial_damping`, `up`, `down`,
        `cutoff` and `geodesic`.

    Returns
    -------
    OptimizeResult
        `x`, `cost`, `fun`, `jac`, `grad`, `optimality`, `active_mask`, `success`, `verified`, `outcome`,
        `status`, `message`, `noise`, `nit`, `nfev` and `njev`; also `cov` and `se`, scaled by the residual
        variance, and the positions of the `unidentified`. A sparse problem's `cov` works out the entries that
        are indexed.
    """
    x = as_start(x0)
    named = {"ftol": ftol, "xtol": xtol, "gtol": gtol, "x_scale": x_scale, "f_scale": f_scale}
    named |= {"diff_step": diff_step, "tr_solver": tr_solver, "max_nfev": max_nfev}
    options |= {name: value for name, value in named.items() if value is not None}
    settings = read_settings(method, options if loss == "linear" else {**options, "loss": loss}, x.size)
    if "maxfev" in options or loss_name(settings) == "poisson":
        raise ValueError("maxfev and loss='poisson' belong to curve_fit; least_squares has max_nfev")
    settings = CALLBACK_DEFAULTS | settings
    if "cosine_tolerance" in settings and method != "lm":  # as in scipy
        settings["gradient_absolute"] = settings.pop("cosine_tolerance")
    if "max_evaluations" in settings:  # one is kept back, for the result
        settings["max_evaluations"] = max(settings["max_evaluations"] - 1, 1)
    box = read_bounds(bounds, x.size)
    if fixed is not None:
        box = with_fixed(box, fixed, x, [f"x[{j}]" for j in range(x.size)])
    x = inside(x, box, "x0")
    lower, upper = box
    watch = watch_for(callback, history, verbose)
    args = tuple(args) if isinstance(args, tuple | list) else (args,)
    if is_compiled_function(fun):
        n_residuals = fun._outputs(x.size)
        fun, jac = lowered(fun, jac, args, x.size, False)
    value = _describe(fun, "fun", args, kwargs)
    if differences := read_differences(jac, settings):
        stepped = differences == "cs" and jac_sparsity is None and not value.native
        jac = partial(for_residuals, fun) if stepped else None
    derivative = None if jac is None else _describe(jac, "jac", args, kwargs)
    if derivative and jac_sparsity is not None and derivative.native:
        raise ValueError("a native jac is dense, so it cannot be given with jac_sparsity")

    with np.errstate(all="ignore"):
        rows = _begin(value, x, n_residuals)
        sparse = jac_sparsity is not None
        if derivative and not derivative.native:
            sparse = _begin_jacobian(derivative, x, sparse)
        if sparse:
            if settings.get("linear_solver", 0) > 1:
                raise ValueError("a sparse problem takes linear_solver='cholesky' only")
            pattern = None if derivative else as_pattern(jac_sparsity, "jac_sparsity", (rows, x.size))
            fields = core.solve_sparse(value, derivative, rows, x, lower, upper, settings, watch, pattern)
        else:
            check_dense(rows, x.size)
            fields = core.solve_dense(value, derivative, rows, x, lower, upper, settings, watch)
    result = _result(fields, box, sparse)
    if history and watch:
        result["history"] = watch.history()
    if verbose:
        print(f"{result.message} Cost {result.cost:.6e} after {result.nfev} evaluations.")
    return result


def _describe(function: Any, name: str, args: tuple[Any, ...], kwargs: Mapping[str, Any] | None) -> Spec:
    spec = describe(function, name, args, ARRAY)
    if kwargs and not isinstance(kwargs, Mapping):
        raise TypeError(f"kwargs must be a mapping, not {type(kwargs).__name__}")
    if kwargs:
        if spec.native:
            raise ValueError(f"the native {name} takes no kwargs")
        spec.function = partial(function, **kwargs)
    return spec


def _begin(spec: Spec, x: Floats, rows: int | None) -> int:
    """Give the spec its first result, and return the number of residuals."""
    if spec.native:
        if rows is None:
            raise ValueError("a native fun needs n_residuals, the number of residuals that it writes")
        return count(rows, "n_residuals", 1)
    result = spec.function(x.copy(), *spec.args)
    first = core.frozen_vector(result)
    if first is None:
        first = np.array(as_floats(result, "the result of fun"), ndmin=1)
        if first.ndim > 1 or first.size == 0:
            raise ValueError(f"fun must return a vector of residuals, but returned shape {first.shape}")
        if bad := np.flatnonzero(~np.isfinite(first))[:5].tolist():
            raise StartError(f"the residuals are not finite (NaN or infinite) at the start x0, in rows {bad}")
    if rows not in (None, first.size):
        raise ValueError(f"n_residuals is {rows}, but fun returned {first.size} residuals")
    spec.first = first
    return first.size


def _begin_jacobian(spec: PythonSpec, x: Floats, sparse: bool) -> bool:
    """Give the spec its first result, and return whether that is sparse."""
    first = spec.function(x.copy(), *spec.args)
    if sparse or is_sparse(first):
        spec.convert, spec.first = as_rows, first.copy() if is_sparse(first) else np.array(first)
        return True
    spec.first = first.copy(order="K") if isinstance(first, np.ndarray) else first
    return False


def _result(fields: dict[str, Any], box: Box, sparse: bool) -> OptimizeResult:
    if not math.isfinite(fields["cost"]):
        raise StartError(
            "the cost or the Jacobian is not finite (NaN or infinite) at the start x0; "
            "start inside the model's domain"
        )
    outcome = OUTCOMES[fields.pop("outcome")]
    x, pull = fields["x"], fields["grad"]
    active = np.zeros(x.size, dtype=int)
    lower, upper = box
    if lower is not None:
        active[x == upper], active[x == lower] = 1, -1
        pull = np.where((active * pull < 0) | (lower == upper), 0, pull)
    if sparse:
        fields["jac"] = to_scipy(CompressedRows(**fields["jac"]), (fields["fun"].size, x.size))
        inverse = fields.pop("inverse_diagonal")
        fields["cov"] = SparseCovariance(fields["jac"], fields["cost"], inverse, fields["unidentified"])
    fields["se"] = np.sqrt(fields["cov"].diagonal())
    names = [f"x[{j}]" for j in fields["unidentified"]]
    status, message = ending(outcome, names, fields["verified"], fields["noise"])
    return OptimizeResult(
        fields,
        optimality=float(abs(pull).max()),
        active_mask=active,
        success=outcome == 0,
        outcome=outcome,
        status=status,
        message=message,
    )
