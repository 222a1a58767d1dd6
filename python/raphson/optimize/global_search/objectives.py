"""What `differential_evolution` can search: how each kind scores points, and the solve that finishes it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from raphson._core import tape
from raphson._core.evolution import score
from raphson._scipy import with_scipy_base
from raphson.optimize.bounds import Bounds
from raphson.optimize.callbacks import Floats, StartError, as_floats, as_output, describe
from raphson.optimize.evolution import Goal
from raphson.optimize.fitting.curves import FitError, curve_fit
from raphson.optimize.fitting.data import read_data
from raphson.optimize.fitting.global_start import curve_goal
from raphson.optimize.fitting.parameters import is_compiled
from raphson.optimize.global_search.compiled import fit_each
from raphson.optimize.global_search.violations import Violations
from raphson.optimize.likelihood.data import read_likelihood
from raphson.optimize.minimization import minimize
from raphson.optimize.native import VALUE, is_compiled_function, is_native, lowered
from raphson.optimize.result import OptimizeResult

Mapper = Callable[[Callable[[Floats], Any], Iterable[Floats]], Iterable[Any]]

# A solve ends on a constraint give or take rounding. It goes these parts of the way back, until it is met.
_RETREATS = np.array([0, 1e-14, 1e-12, 1e-10, 1e-8, 1e-6])
_NUDGE = 1e-4  # of the way to a bound
_CALLS = 100  # of a local solve, for each entry of a Hessian


@dataclass(frozen=True)
class WithArguments:
    """`function(x, *args)`, in a form that pickles."""

    function: Callable[..., Any]
    args: tuple[Any, ...]

    def __call__(self, x: Floats) -> Any:
        return self.function(x, *self.args)


class ScalarObjective:
    """A Python, native or compiled function, perhaps with constraints. `calls` counts those of a batch."""

    def __init__(
        self,
        func: Any,
        args: tuple[Any, ...],
        violations: Violations,
        vectorized: bool,
        mapper: Mapper | None,
        threads: int,
    ) -> None:
        self._func, self._args, self._violations = func, args, violations
        self._vectorized, self._mapper, self.calls = vectorized, mapper, 0
        native = lowered(func, None, args, violations.size)[0] if is_compiled_function(func) else func
        spec = describe(native, "func", args, VALUE)
        self.goal = self._unconstrained = Goal((spec,) * (threads if spec.native else 1), spec.native)
        if violations.constraints or vectorized or mapper:
            self.goal = Goal(batch=self._score)

    def __call__(self, x: Floats) -> float:
        return float(self._values(np.array([x], float))[0])

    def polish(self, start: Floats, bounds: Bounds, method: Any) -> OptimizeResult | None:
        """None if the solve cannot start."""
        constraints = self._violations.constraints
        if callable(method):
            kind = with_scipy_base(Bounds, "Bounds")  # for scipy's own solvers
            found = method(self, start, bounds=kind(bounds.lb, bounds.ub), constraints=constraints)
            if not (hasattr(found, "x") and hasattr(found, "fun")):
                raise ValueError("polish must return a result with x and fun, as minimize does")
            return OptimizeResult(found)
        fun, args = (self, ()) if self._vectorized else (self._func, self._args)
        options = {"maxfev": _CALLS * (start.size**2 + 4)}
        solve = partial(minimize, fun, args=args, bounds=bounds, constraints=constraints, options=options)
        try:
            found = solve(start)
            # A start at which only rounding is left shows the solver no slope and no scale.
            if not found.verified:
                again = solve(start + _NUDGE * (np.where(start < bounds.ub, bounds.ub, bounds.lb) - start))
                calls = found.nfev + again.nfev
                found = again if again.fun <= found.fun and (again.verified or not constraints) else found
                found["nfev"] = calls
        except StartError:
            return None
        if constraints:
            nearby = found.x + _RETREATS[:, None] * (start - found.x)
            if (first := np.argmax(self._violations(nearby) == 0)) > 0:
                found.update(x=nearby[first], fun=self(nearby[first]))
        return found

    def _score(self, points: Floats) -> Floats:
        scores = np.full((len(points), 2), np.inf)
        scores[:, 0] = self._violations(points)
        if (feasible := scores[:, 0] == 0).any():
            scores[feasible, 1] = self._values(points[feasible])
        return scores

    def _values(self, points: Floats) -> Floats:
        self.calls += 1 if self._vectorized else len(points)
        if self._vectorized:
            values = as_floats(self._func(points.T, *self._args), "the result of func")
            if values.size != len(points):
                raise ValueError(
                    f"a vectorized func must return a value for each column of x, which has shape "
                    f"{points.T.shape}, but returned shape {values.shape}"
                )
            return values.ravel()
        if self._mapper is None:
            return score(self._unconstrained, points)[:, 1]
        results = self._mapper(WithArguments(self._func, self._args), points)
        return np.array([as_output(result, "func", ()).item() for result in results])


class ModelObjective:
    """A compiled model's sum of squares for `args=(x, y)`, or minus its log-likelihood for `(data,)`."""

    def __init__(self, model: Any, args: tuple[Any, ...], start: Floats, threads: int) -> None:
        self._model, self._args = model, args
        if len(args) == 2:
            self.goal = curve_goal(model, read_data(*args, None, None, None), start.size, {}, threads)
        elif len(args) == 1:
            rows = read_likelihood(model, *args, None, start)
            curves = tuple(tape.make_curve(model._tape(0), rows.data, rows.rows) for _ in range(threads))
            self.goal = Goal(curves, True, rows=rows.rows)
        else:
            raise ValueError(
                "a compiled model needs args=(x, y) to fit a curve, or args=(data,) for a likelihood"
            )

    def polish(self, start: Floats, bounds: Bounds, method: Any) -> OptimizeResult | None:
        if callable(method):
            raise ValueError(
                "a compiled model is polished by its own solver, so polish must be True or False"
            )
        if len(self._args) == 1:
            return next(fit_each(self._model, start[None], self._args, bounds, 1, {}))
        try:
            fit = curve_fit(
                self._model, self._args[0], self._args[1], start, bounds=bounds, second_start=False
            )
        except (FitError, StartError):
            return None
        found = {"x": fit.params, "fun": fit.chi2, "cost": fit.chi2 / 2, "cov": fit.cov, "nfev": fit.nfev}
        return OptimizeResult(found, success=True, verified=fit.verified)


def runs_natively(func: Any) -> bool:
    return is_compiled(func) or is_compiled_function(func) or is_native(func)
