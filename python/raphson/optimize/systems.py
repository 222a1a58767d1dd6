"""A root of a system of equations."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from raphson._arguments import choose
from raphson._extras import require
from raphson._outcome import Outcome
from raphson.optimize.callbacks import Floats, as_floats, as_start
from raphson.optimize.fitting import least_squares
from raphson.optimize.fitting.parameters import read_bounds
from raphson.optimize.native import is_compiled_function, is_native
from raphson.optimize.options import count, number
from raphson.optimize.result import OptimizeResult
from raphson.optimize.sparse import is_sparse

_METHODS = (
    *("hybr", "lm", "broyden1", "broyden2", "anderson", "linearmixing"),
    *("diagbroyden", "excitingmixing", "krylov", "df-sane"),
)
# scipy's options that only steer a method that does not run.
_TUNING = (
    *("factor", "diag", "eps", "gtol", "nit", "line_search", "jac_options", "tol_norm"),
    *("fnorm", "M", "eta_strategy", "sigma_eps", "sigma_0"),
)
_TESTS = ("xtol", "xatol", "ftol", "fatol")
_OPTIONS = (*_TESTS, "maxiter", "maxfev", "disp", "col_deriv", "band", "jac_sparsity", "bounds")

# An equation holds if changing the unknowns by this fraction of their sizes could outweigh its value: by
# their last digits; or by somewhat more, if Newton's step then takes it across zero.
_EXACT, _SINGLE, _CLOSE = 2e-15, 1e-6, 1e-9
# Or if its value is this fraction of what a long step adds to it.
_ROUNDING = 1e-12
# Steps relative to the unknowns' sizes: those that show rounding, and those that a multiple root may be away.
_NUDGES = np.linspace(-1e-8, 1e-8, 8)
_HOPS = np.outer(np.geomspace(1e-8, 1e-4, 9), [-1, 1]).ravel()

_MESSAGES = {
    Outcome.CONVERGED: "Converged to a verified root.",
    Outcome.INFEASIBLE: (
        "The equations come no closer to zero near here, so this is no root. Try another start; or, if there "
        "is no root, least_squares."
    ),
    Outcome.STALLED: (
        "No step brings the equations closer to zero, and this is not a verified root. There may be none. "
        "Try another start, and check any jac."
    ),
    Outcome.SINGULAR: "The equations are zero all around this point, as if by underflow. Try another start.",
    Outcome.INFINITE_ESTIMATE: "The equations level off as an unknown runs to infinity. Try another start.",
    Outcome.MAX_ITERATIONS: "Reached the limit on iterations. Raise options['maxiter'].",
    Outcome.MAX_EVALUATIONS: "Reached the limit on evaluations. Raise options['maxfev'].",
}


def root(
    fun: Any,
    x0: ArrayLike,
    args: Any = (),
    method: str | None = "hybr",
    jac: Any = None,
    tol: float | None = None,
    callback: Callable[[Floats, Floats], Any] | None = None,
    options: Mapping[str, Any] | None = None,
) -> OptimizeResult:
    """Find a point at which a vector function is zero, and verify it.

    Parameters
    ----------
    fun
        `fun(x, *args)`, the equations' values. It may be compiled, or native with a value for each unknown.
    x0
        The start, of any shape.
    args
        Further arguments for `fun` and `jac`.
    method
        Each of scipy's names runs Levenberg-Marquardt, whose last steps are Newton's.
    jac
        `jac(x, *args)`, dense or sparse with a row for each equation; or True if `fun` returns (values,
        Jacobian). Otherwise differences are used.
    tol
        Sets the option `xtol`.
    callback
        Called after each iteration as `callback(x, values)`.
    options
        `maxiter`, `maxfev`, `disp` and `col_deriv`; `band` (below, above) or `jac_sparsity` for a sparse
        system; and `bounds` (lower, upper). A point that is not verified is still a success if it is within
        `xtol` (relative) or `xatol` of a root, or its values are within `fatol` or `ftol` (relative to the
        start's).

    Returns
    -------
    OptimizeResult
        `x`, `fun`, `jac`, `success`, `verified`, `outcome`, `status` (1 for a success), `message`,
        `unidentified`, `method`, `nit`, `nfev` and `njev`.
    """
    choose("method", method or "hybr", _METHODS)
    given = {
        name: value for name, value in (options or {}).items() if value is not None and name not in _TUNING
    }
    if unknown := given.keys() - set(_OPTIONS):
        raise ValueError(f"root has no option {min(unknown)!r}; its options are {', '.join(_OPTIONS)}")
    if tol is not None:
        given.setdefault("xtol", number(tol, "tol"))
    tests = {name: number(given.get(name, 0), name) for name in _TESTS}
    shape = np.shape(x0) or (1,)
    start = as_start(as_floats(x0, "x0").ravel())
    args = args if isinstance(args, tuple) else (args,)
    system = _System(fun, jac, args, start, shape, given)

    found = system.solve(callback)
    verified = system.is_root(found)
    limited = found.outcome in (Outcome.MAX_ITERATIONS, Outcome.MAX_EVALUATIONS, Outcome.STOPPED)
    if not (verified or limited or is_native(fun)) and found.fun.size > 1:
        # An equation in small units is lost beside the others.
        spans = system.spans(found) + np.abs(found.fun)
        again = system.solve(callback, 1 / np.where(spans > 0, spans, 1))
        counts = {name: found[name] + again[name] for name in ("nit", "nfev", "njev")}
        verified = system.is_root(again)
        found = again if verified else found
        found.update(counts)

    success = verified
    if any(tests.values()) and not verified:
        allowed = tests["xtol"] * system.spans(found) + tests["xatol"] * (
            abs(found.jac) @ np.ones(start.size)
        )
        allowed += tests["fatol"] + tests["ftol"] * np.abs(system.evaluate(start)).max()
        success = bool((np.abs(found.fun) < allowed).all())
    least = found.outcome in (Outcome.CONVERGED, Outcome.SINGULAR) and found.fun.any()
    outcome = Outcome.CONVERGED if success else Outcome.INFEASIBLE if least else found.outcome
    message = _MESSAGES.get(outcome, found.message)
    result = OptimizeResult(
        {name: found[name] for name in ("fun", "jac", "unidentified", "nit", "nfev", "njev")},
        x=found.x.reshape(shape),
        success=success,
        verified=verified,
        outcome=outcome,
        status=1 if success else 2 if limited else 4,
        message="A tolerance of yours was met. The root was not verified." if success > verified else message,
        method="lm",
    )
    if given.get("disp"):
        print(result)
    return result


class _System:
    """The equations, as a problem for `least_squares`."""

    def __init__(
        self,
        fun: Any,
        jac: Any,
        args: tuple[Any, ...],
        start: Floats,
        shape: tuple[int, ...],
        options: Mapping[str, Any],
    ) -> None:
        self._fun, self._args, self._start, self._shape = fun, args, start, shape
        self._jac: Any = fun.jacobian if is_compiled_function(fun) and not jac else jac or None
        self._transposed = bool(options.get("col_deriv"))
        self._last: tuple[Any, Any] = None, None  # with jac=True: a point, and the Jacobian there
        self._single = False
        self._box = read_bounds(options.get("bounds"), start.size)
        self._solve = partial(
            least_squares,
            bounds=options.get("bounds"),
            jac_sparsity=_band(options["band"], start.size)
            if "band" in options
            else options.get("jac_sparsity"),
            max_iter=options.get("maxiter") or None,
            max_nfev=options.get("maxfev") or None,
        )
        self._natively = partial(
            self._solve, fun, jac=jac or None, args=args, n_residuals=start.size if is_native(fun) else None
        )

    def solve(self, callback: Callable[..., Any] | None, weights: Floats | None = None) -> OptimizeResult:
        """The result holds the equations' own values and Jacobian, whatever their `weights`."""
        watch = callback and (lambda x: callback(x.reshape(self._shape), self.evaluate(x)))
        if is_native(self._fun) or (is_compiled_function(self._fun) and weights is None):
            return self._natively(self._start, callback=watch)
        derived = self._jac is True or callable(self._jac)
        if weights is None:
            return self._solve(
                self.evaluate, self._start, self._slopes if derived else self._jac, callback=watch
            )
        jac = (lambda x: _scale_rows(self._slopes(x), weights)) if derived else self._jac
        found = self._solve(lambda x: weights * self.evaluate(x), self._start, jac, callback=watch)
        found.update(fun=found.fun / weights, jac=_scale_rows(found.jac, 1 / weights))
        return found

    def evaluate(self, x: Floats) -> Any:
        if is_native(self._fun):
            return self._natively(x, max_iter=0).fun
        found = self._fun(x.reshape(self._shape).copy(), *self._args)
        if self._jac is True:
            if not isinstance(found, tuple | list) or len(found) != 2:
                raise TypeError("with jac=True, fun must return a pair: its values and their Jacobian")
            found, self._last = found[0], (x.copy(), found[1])
        found = np.ravel(found)
        self._single = found.dtype == np.float32
        return found

    def spans(self, found: OptimizeResult) -> Floats:
        """What a change in the unknowns by their own sizes does to each equation."""
        spans: Floats = abs(found.jac) @ self._sizes(found.x)
        return spans

    def is_root(self, found: OptimizeResult) -> bool:
        excess, spans = np.abs(found.fun), self.spans(found)
        holds = excess <= (_SINGLE if self._single else _EXACT) * spans
        if found.success and (holds.all() or found.cost <= 3 * found.noise):
            return True
        if found.success and (excess <= _CLOSE * spans).all() and (holds | self._changes_sign(found)).all():
            return True
        if found.outcome not in (Outcome.CONVERGED, Outcome.STALLED):
            return False
        # At a multiple root the slopes vanish too, and only a long step shows the size of the terms.
        step = np.copysign(self._sizes(found.x), found.x) * (1 + np.sin(np.arange(found.x.size)) ** 2)
        if not (excess < _ROUNDING * np.abs(self._beside(found, 0.1 * step) - found.fun)).all():
            return False
        # The floor of a steep bowl passes that too. But it is level, and nothing near it is much lower.
        changes = [np.abs(self._beside(found, nudge * step) - found.fun) for nudge in _NUDGES]
        rough = excess <= 2 * np.max(changes, axis=0)
        return any((rough | (2 * np.abs(self._beside(found, hop * step)) <= excess)).all() for hop in _HOPS)

    def _changes_sign(self, found: OptimizeResult) -> Any:
        """Whether each equation does, well past Newton's step. Contradictory ones cannot all."""
        jac, values = found.jac, 1e3 * found.fun
        step = least_squares(
            lambda step: jac @ step + values, np.zeros(found.x.size), lambda _: jac, xtol=1e-3
        ).x
        return self._beside(found, step) * np.sign(found.fun) <= 0

    def _beside(self, found: OptimizeResult, step: Floats) -> Any:
        """The equations' values after the step. Those that it takes out of their domain stay as they are."""
        lower, upper = self._box
        there = found.x + step if lower is None else np.clip(found.x + step, lower, upper)
        with suppress(ValueError, ArithmeticError), np.errstate(all="ignore"):
            values = self.evaluate(there)
            return np.where(np.isfinite(values), values, found.fun)
        return found.fun

    def _sizes(self, x: Floats) -> Floats:
        return np.maximum(np.abs(x), np.where(self._start == 0, 1, np.minimum(np.abs(self._start), 1)))

    def _slopes(self, x: Floats) -> Any:
        if self._jac is True and not np.array_equal(x, self._last[0]):
            self.evaluate(x)
        matrix = self._last[1] if self._jac is True else self._jac(x.reshape(self._shape), *self._args)
        return np.transpose(matrix) if self._transposed else matrix


def _scale_rows(matrix: Any, weights: Floats) -> Any:
    if is_sparse(matrix):
        return matrix.multiply(weights[:, None]).tocsr()
    return np.reshape(matrix, (weights.size, -1)) * weights[:, None]


def _band(widths: Any, size: int) -> Any:
    below, above = (min(count(width, "band"), size - 1) for width in widths)
    offsets = range(-below, above + 1)
    return require("scipy.sparse", "sparse").diags_array(
        [1.0] * len(offsets), offsets=offsets, shape=(size, size)
    )
