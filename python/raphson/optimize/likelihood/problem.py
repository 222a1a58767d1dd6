"""A log-density and its data."""

from copy import deepcopy
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core import tape as core
from raphson._outcome import Outcome
from raphson._threads import thread_count
from raphson.optimize.bounds import Bounds
from raphson.optimize.callbacks import Floats, StartError, as_floats
from raphson.optimize.fitting.parameters import Box, is_compiled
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
    hessian: Floats
    iterations: int
    unidentified: tuple[int, ...]  # or the parameters that run to infinity
    noise: float = 0.0  # in the log-likelihood, if it is well above rounding
    kink: bool = False  # whether the maximum lies on one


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

    def solve(self, starts: Floats, box: Box, by_lines: bool, limits: Limits) -> list[Maximum]:
        """One solve from each row of `starts`. A side of `box` may have a row for each too."""
        lower, upper = (side if side is None else np.broadcast_to(side, starts.shape).copy() for side in box)
        if not self.exact:
            boxes = [None] * len(starts) if lower is None or upper is None else map(Bounds, lower, upper)
            return [self._by_differences(*each, by_lines, limits) for each in zip(starts, boxes, strict=True)]
        problem = self.model._tape(2), self.data, self.rows, self.weights
        threads = thread_count(limits.threads, _PASSES * self.rows * len(starts))
        found = core.maximize(*problem, starts, lower, upper, by_lines, *limits[:2], threads)
        return [
            Maximum(
                Outcome(code),
                params,
                float(loglik),
                hessian,
                int(steps),
                tuple(mask.nonzero()[0].tolist()),
                kink=bool(kink),
            )
            for code, params, loglik, hessian, steps, mask, kink in zip(
                *map(found.get, (*Maximum._fields[:6], "kink")), strict=True
            )
        ]

    def _by_differences(
        self, start: Floats, bounds: Bounds | None, by_lines: bool, limits: Limits
    ) -> Maximum:
        options = {"maxiter": limits.max_iter, "accuracy": limits.tol, "return_hess": True}
        unknown = np.full((start.size, start.size), np.nan)
        try:
            found = maximize(
                self.total, start, (), "newton" if by_lines else "bfgs", bounds=bounds, options=options
            )
        except StartError:
            return Maximum(Outcome.NON_FINITE, start, np.nan, unknown, 0, ())
        hessian = found.get("hess", unknown)
        return Maximum(
            found.outcome, found.x, found.fun, hessian, found.nit, found.unidentified, found.noise, found.kink
        )
