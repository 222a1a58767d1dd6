"""A log-density and its data."""

from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core import tape as core
from raphson._outcome import Outcome
from raphson._threads import thread_count
from raphson.optimize.bounds import Bounds
from raphson.optimize.callbacks import Floats, StartError, as_floats
from raphson.optimize.fitting.parameters import Box, is_compiled
from raphson.optimize.likelihood.curvature import sharpened
from raphson.optimize.minimization import maximize
from raphson.optimize.options import count, number

MAX_ITER, TOL = 500, 1e-8
# A compiled fit passes over its rows about this often.
_PASSES = 8
# The error in a Hessian that is exact, or comes from differences of values in either precision.
ERRORS = {"exact": 1e-12, "double": 1e-6, "single": 3e-3}


class Limits(NamedTuple):
    max_iter: int
    tol: float
    threads: int | None

    @classmethod
    def read(cls, max_iter: int = MAX_ITER, tol: float = TOL, threads: int | None = None) -> Self:
        thread_count(threads, 0)
        iterations = min(count(max_iter, "max_iter"), 2**31 - 1)
        return cls(iterations, min(max(number(tol, "tol"), 1e-14), 1e-3), threads)


class Maximum(NamedTuple):
    """Where a solve ended. The log-likelihood is not finite if the start was outside the domain."""

    outcome: Outcome
    params: Floats
    loglik: float
    gradient: Floats
    hessian: Floats
    iterations: int
    resolution: float | None = None  # the least curvature that is not flat, if not the likelihood's error


class Likelihood(NamedTuple):
    """`data` is a copy: for a compiled model, the columns that it reads, in the rows that have weight."""

    model: Any
    data: Any
    weights: Floats | None  # of the rows that have any
    kept: NDArray[np.bool_] | None  # which rows those are, unless they are all
    rows: int
    error: float  # in the Hessian, relative to its diagonal

    @property
    def exact(self) -> bool:
        return is_compiled(self.model)

    def terms(self, params: Floats) -> Floats:
        """The log-density of each row that has weight."""
        if self.exact:
            return core.tabulate(self.model._tape(0), self.data, self.rows, params, 1).ravel()
        terms = as_floats(self.model(deepcopy(self.data), *params), "the result of logpdf").reshape(-1)
        wanted = self.rows if self.kept is None else self.kept.size
        if self.weights is not None and terms.size != wanted:
            raise ValueError(f"weights has {wanted} rows, but logpdf returned {terms.size} values")
        return terms if self.kept is None else terms[self.kept]

    def total(self, params: Floats) -> float:
        """The log-likelihood."""
        terms = self.terms(params)
        return float((terms if self.weights is None else terms * self.weights).sum())

    def solve(self, start: Floats, box: Box, units: Floats, by_lines: bool, limits: Limits) -> Maximum:
        """One run of Newton's method, in a trust region or by line searches, on multiples of `units`."""
        lower, upper = (None, None) if box[0] is None else (box[0] / units, box[1] / units)
        solver = self._solve_exactly if self.exact else self._solve_by_differences
        found = solver(start / units, lower, upper, units, by_lines, limits)
        gradient, hessian = found.gradient / units, found.hessian / units / units[:, None]
        return found._replace(params=found.params * units, gradient=gradient, hessian=hessian)

    def _solve_exactly(
        self, start: Floats, lower: Any, upper: Any, units: Floats, by_lines: bool, limits: Limits
    ) -> Maximum:
        problem = self.model._tape(2), self.data, self.rows, self.weights
        threads = thread_count(limits.threads, _PASSES * self.rows)
        code, *rest = core.maximize(*problem, start, lower, upper, units, by_lines, *limits[:2], threads)
        return Maximum._make((Outcome(code), *rest, None))

    def _solve_by_differences(
        self, start: Floats, lower: Any, upper: Any, units: Floats, by_lines: bool, limits: Limits
    ) -> Maximum:
        single = self.error == ERRORS["single"]

        def total(multiples: Floats) -> float:
            value = self.total(multiples * units)
            return float(np.float32(value) if single else value)  # from which the solver tells its precision

        bounds = None if lower is None else Bounds(lower, upper)
        method = "newton" if by_lines else "marquardt" if bounds else "trust-exact"
        run = partial(maximize, total, method=method, bounds=bounds)
        unknown = np.full(start.size, np.nan), np.full((start.size, start.size), np.nan)
        try:
            found = last = run(start, options={"maxiter": limits.max_iter, "accuracy": limits.tol})
            if found.success and "hess" not in found:  # the last step left it behind
                last = run(found.x, options={"maxiter": 0})
        except StartError:
            return Maximum(Outcome.NON_FINITE, start, np.nan, *unknown, 0)
        gradient, hessian = (last.jac, last.hess) if "hess" in last else unknown
        resolution = None
        if found.success:
            weights = np.ones(self.rows) if self.weights is None else self.weights
            sizes = float(np.abs(self.terms(found.x * units)) @ weights), float(weights.sum())
            hessian, resolution = sharpened(total, found.x, hessian, bounds or Bounds(), self.error, *sizes)
        return Maximum(found.outcome, found.x, found.fun, gradient, hessian, found.nit, resolution)
