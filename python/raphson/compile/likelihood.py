"""A log-density and its data."""

from collections.abc import Mapping
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core import tape as core
from raphson._core.fitting import frozen_vector
from raphson._outcome import Outcome
from raphson._threads import thread_count
from raphson.compile.columns import broadcast
from raphson.compile.curvature import sharpened
from raphson.compile.model import CompiledModel
from raphson.optimize.bounds import Bounds
from raphson.optimize.callbacks import Floats, as_floats
from raphson.optimize.fitting.data import check_indexes
from raphson.optimize.fitting.parameters import Box
from raphson.optimize.minimization import maximize
from raphson.optimize.options import count, number

MAX_ITER, TOL = 500, 1e-8
# A compiled fit passes over its rows about this often.
_PASSES = 8
# The error in a Hessian that is exact, or comes from differences of values in either precision.
_ERRORS = {"exact": 1e-12, "double": 1e-6, "single": 3e-3}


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
        return isinstance(self.model, CompiledModel)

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
        single = self.error == _ERRORS["single"]

        def total(multiples: Floats) -> float:
            value = self.total(multiples * units)
            return float(np.float32(value) if single else value)  # from which the solver tells its precision

        bounds = None if lower is None else Bounds(lower, upper)
        method = "newton" if by_lines else "marquardt" if bounds else "trust-exact"
        run = partial(maximize, total, method=method, bounds=bounds, tol=limits.tol)
        unknown = np.full(start.size, np.nan), np.full((start.size, start.size), np.nan)
        try:
            found = last = run(start, options={"maxiter": limits.max_iter})
            if found.success and "hess" not in found:  # the last step left it behind
                last = run(found.x, options={"maxiter": 0})
        except ValueError as error:
            if "at the start x0" not in str(error):
                raise
            return Maximum(Outcome.NON_FINITE, start, np.nan, *unknown, 0)
        gradient, hessian = (last.jac, last.hess) if "hess" in last else unknown
        resolution = None
        if found.success:
            weights = np.ones(self.rows) if self.weights is None else self.weights
            sizes = float(np.abs(self.terms(found.x * units)) @ weights), float(weights.sum())
            hessian, resolution = sharpened(total, found.x, hessian, bounds or Bounds(), self.error, *sizes)
        return Maximum(found.outcome, found.x, found.fun, gradient, hessian, found.nit, resolution)


def read_likelihood(model: Any, data: Any, weights: Any, start: Floats) -> Likelihood:
    if not callable(model):
        raise TypeError(f"logpdf must be a function, logpdf(data, a, b, ...), not {type(model).__name__}")
    compiled = isinstance(model, CompiledModel)
    if compiled:
        model._check_size(start.size)
    given = (
        dict(zip(model.layout.names("data"), model.layout.pick(data, "data"), strict=True))
        if compiled
        else {}
    )
    given = given or _parts(data)
    check_indexes(**given, weights=weights)
    columns = {name: _copied(column, name) for name, column in given.items()}
    weights, kept = _read_weights(weights)

    if compiled:
        arrays = broadcast(list(columns.values()), "the columns of data")
        shape = arrays[0].shape
        if not shape or (
            len(shape) > 1 and max(shape) != arrays[0].size and not isinstance(data, np.ndarray)
        ):
            raise ValueError(
                f"the model needs {next(iter(columns))} as a column of rows, not of shape {shape}"
            )
        columns = {name: array.reshape(-1) for name, array in zip(columns, arrays, strict=True)}
        rows, error = arrays[0].size, _ERRORS["exact"]
        data = tuple(
            column if kept is None or kept.size != rows else column[kept] for column in columns.values()
        )
    else:
        data = _rebuilt(data, columns)
        with np.errstate(all="ignore"):
            first = np.asarray(model(deepcopy(data), *start))
        rows, error = first.size, _ERRORS["single" if first.dtype == np.float32 else "double"]
    if weights is not None and weights.size != rows:
        raise ValueError(f"weights has {weights.size} rows, but the log-density has {rows}")
    for name, column in columns.items():
        _check_missing(column, name, kept)
    if weights is not None and kept is not None:
        weights, rows = weights[kept], int(np.count_nonzero(kept))
    if rows == 0:
        raise ValueError("data has no rows" + ("" if kept is None else " with weight"))
    return Likelihood(model, data, weights, kept, rows, error)


def _parts(data: Any) -> dict[str, Any]:
    """The numeric columns of data for a Python function. It may read any other object in its own way."""
    if hasattr(data, "columns") or isinstance(data, Mapping):
        return {}
    if isinstance(data, tuple) and not all(map(np.isscalar, data)):
        return {f"data[{k}]": part for k, part in enumerate(data) if _is_numeric(part) and np.ndim(part)}
    return {"data": data} if _is_numeric(data) else {}


def _is_numeric(part: Any) -> bool:
    try:
        listed = isinstance(part, list | tuple | range) or hasattr(part, "__array__")
        return listed and np.asarray(part).dtype.kind in "fiu"
    except ValueError:  # ragged
        return False


def _copied(column: Any, name: str) -> Floats:
    copy = frozen_vector(column)
    return np.array(as_floats(column, name)) if copy is None else copy


def _rebuilt(data: Any, columns: Mapping[str, Floats]) -> Any:
    """`data`, made of the copies. Integers stay integers, since a function may index with them."""

    def part(original: Any, name: str) -> Any:
        if name not in columns:
            return deepcopy(original)
        return np.array(original) if np.asarray(original).dtype.kind in "iu" else columns[name].copy()

    if not columns or "data" in columns:
        return part(data, "data")
    parts = [part(each, f"data[{k}]") for k, each in enumerate(data)]
    return getattr(data, "_make", tuple)(parts)


def _read_weights(given: Any) -> tuple[Floats | None, NDArray[np.bool_] | None]:
    if given is None:
        return None, None
    weights = np.array(as_floats(given, "weights")).reshape(-1)
    if bad := np.flatnonzero(~((weights >= 0) & (weights < np.inf)))[:5].tolist():
        raise ValueError(f"weights must be finite and not negative, but is {weights[bad[0]]} in rows {bad}")
    return weights, None if weights.all() else weights > 0


def _check_missing(column: Floats, name: str, kept: NDArray[np.bool_] | None) -> None:
    missing = np.isnan(column)
    if kept is not None and missing.shape[-1:] == kept.shape:
        missing &= kept
    if found := np.count_nonzero(missing):
        rows = np.flatnonzero(missing)[:5].tolist()
        raise ValueError(
            f"{name} has {found} missing values, at {rows}; drop those rows, or give them no weight"
        )
