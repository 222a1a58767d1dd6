"""A global fit: many curves, with some parameters in common."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays
from raphson._outcome import Outcome
from raphson.optimize.callbacks import Floats, PythonSpec, as_output
from raphson.optimize.fitting.blocks import Blocks
from raphson.optimize.fitting.parameters import Box, is_compiled
from raphson.optimize.fitting.problem import as_values, evaluate, is_python
from raphson.optimize.many.job import CurveJob, take_rows

_MOST_ROUNDS = 3
# Without a dense Hessian the last steps shrink only linearly, and the slowest curve sets the pace.
_DEFAULTS = {"tolerance": 1e-7}


class Joint(NamedTuple):
    """A solve over the `curves`. The other arrays have a row for each of those."""

    curves: NDArray[np.intp]
    code: int
    params: Floats
    inverses: Floats
    loose: NDArray[np.bool_]
    chi2: Floats
    points: NDArray[np.intp]
    rank: int
    iterations: int
    verified: bool


class GlobalProblem:
    """`arrays` are those of the `job`, with starts."""

    def __init__(self, job: CurveJob, arrays: Arrays, shared: Sequence[int], threads: int) -> None:
        self._job, self._arrays, self._threads = job, arrays, threads
        self._settings = job.settings if "step_relative" in job.settings else job.settings | _DEFAULTS
        y = np.asarray(arrays["Y"], float)
        size = arrays["p0"].shape[-1]
        self.is_shared = np.array([j in shared for j in range(size)])
        self._order = np.argsort(~self.is_shared, kind="stable").astype(np.intc)
        self._start = np.broadcast_to(arrays["p0"], (len(y), size))
        self._weights = weights = None
        if "sigma" in arrays or not all(np.isfinite(arrays[name]).all() for name in ("Y", *job.columns)):
            present = ~np.isnan(y + sum(0.0 * arrays[name] for name in job.columns))
            weights = self._weights = np.where(present, np.nan_to_num(1 / arrays.get("sigma", 1.0)), 0)
        self._y = y if weights is None else np.where(weights > 0, y, 0)
        self._points = np.full(len(y), y.shape[1]) if weights is None else np.count_nonzero(weights, axis=1)
        self.outcome = np.where(self._points > 0, Outcome.CONVERGED, Outcome.NO_DATA).astype(np.int8)
        if weights is not None:
            self.outcome[np.isinf(self._y).any(axis=1)] = Outcome.NON_FINITE
        self._usable = np.flatnonzero(self.outcome == 0)
        self._box = None
        if "lower" in arrays:
            lower, upper = (np.broadcast_to(arrays[side], self._start.shape) for side in ("lower", "upper"))
            self._box = lower, upper
            if (lower.max(axis=0) > upper.min(axis=0))[self.is_shared].any():
                raise ValueError("a shared parameter's bounds or fixed values must agree between the curves")

    def fit(self, chosen: bool) -> Joint:
        """Curves that cannot be fitted are left out, and `outcome` says why. A `chosen` start comes first."""
        if self._usable.size == 0:
            raise ValueError("no curve in Y has finite data")
        direct = self._solve(self._usable, self._start) if chosen or not self._job.second_start else None
        if direct and (not self._job.second_start or not (direct.code or direct.loose.any())):
            return direct
        staged, outcome = self._fit_in_stages()
        if staged is None or staged.code or staged.curves.size < self._usable.size:
            direct = direct or self._solve(self._usable, self._start)
        if direct and (staged is None or staged.code or not (direct.code or _is_better(staged, direct))):
            return direct
        assert staged is not None
        self.outcome[self._usable] = outcome
        return staged

    def _fit_in_stages(self) -> tuple[Joint | None, Any]:
        """From separate fits, whose medians start the shared parameters.

        One curve whose own parameters run off would fail them all. So each is fitted with the shared ones
        held, and those that fail wait until the others have improved the shared values.
        """
        arrays, start = take_rows(self._arrays, self._usable), self._start.copy()
        separate = self._job.fit(arrays, self._threads, None)
        firm = (separate["outcome"] == 0) & np.isfinite(separate["cov"]).all(axis=(1, 2))
        start[self._usable[firm]] = separate["params"][firm]
        common = np.median(start[self._usable[firm] if firm.any() else self._usable], axis=0)
        joint, outcome = None, None
        for _ in range(_MOST_ROUNDS):
            lower, upper = (arrays.get(side, sign * np.inf) for side, sign in (("lower", -1), ("upper", 1)))
            given = {"p0": start[self._usable], "lower": lower, "upper": upper}
            held = {name: np.where(self.is_shared, common, values) for name, values in given.items()}
            own = self._job.fit(arrays | held, self._threads, None)
            fitted = own["outcome"] == 0
            curves = self._usable[fitted]
            if curves.size == 0 or (joint is not None and np.array_equal(curves, joint.curves)):
                break
            start[curves] = own["params"][fitted]
            joint, outcome = self._solve(curves, start), own["outcome"]
            if not joint.code and fitted.all():
                break
            start[curves], common = joint.params, joint.params[0]
        return joint, outcome

    def _solve(self, curves: NDArray[np.intp], start: Floats) -> Joint:
        whole = curves.size == len(self._y)
        rows = slice(None) if whole else curves
        arrays, start = self._arrays if whole else take_rows(self._arrays, curves), start[rows]
        shared, count = int(self.is_shared.sum()), curves.size
        first, own = self._order[:shared], self._order[shared:]

        def packed(table: Floats, pool: Any) -> Floats:
            return np.concatenate([pool(table[:, first], axis=0), table[:, own].T.ravel()])

        def unpacked(vector: Any) -> Any:
            table = np.empty(start.shape, vector.dtype)
            table[:, first], table[:, own] = vector[:shared], vector[shared:].reshape(-1, count).T
            return table

        x0 = packed(start, _middle)
        box: Box = None, None
        if self._box is not None:
            box = packed(self._box[0][rows], np.max), packed(self._box[1][rows], np.min)
            x0 = np.clip(x0, *box)
        y = np.ascontiguousarray(self._y[rows])
        weights = None if self._weights is None else np.ascontiguousarray(self._weights[rows])
        blocks = partial(Blocks, shared, own.size, count, y.shape[1], y, weights)
        if is_compiled(self._job.model):
            inputs = tuple(arrays[name].T for name in self._job.columns)
            problem = blocks(self._job.model._tape(1), inputs=inputs, order=self._order)
        else:
            curve = _Curves(self._job, arrays, unpacked(x0))
            values = PythonSpec(lambda x: curve.values(unpacked(x)), (), "f", as_output)
            slopes = PythonSpec(
                lambda x: curve.slopes(unpacked(x))[self._order].ravel(), (), "jac", as_output
            )
            problem = blocks(values, self._job.jac and slopes)
        found, inverses, costs = problem.solve(x0, box, self._settings)
        loose = np.zeros(x0.size, bool)
        loose[list(found.unidentified)] = True
        back = np.argsort(self._order)
        results = unpacked(found.params), inverses[:, back[:, None], back], unpacked(loose), 2 * costs
        return Joint(
            curves, found.code, *results, self._points[rows], found.rank, found.iterations, found.verified
        )


def _is_better(staged: Joint, direct: Joint) -> bool:
    """Whether it fits its own curves clearly better than a success on all of them does."""
    return bool(
        staged.chi2.sum() < (1 - 1e-6) * direct.chi2.sum() and staged.curves.size == direct.curves.size
    )


def _middle(table: Floats, axis: int) -> Floats:
    """The upper median, which is quicker than NumPy's."""
    middle: Floats = np.sort(table, axis)[len(table) // 2]
    return middle


class _Curves:
    """A Python or native model on all the curves: in one call, if it broadcasts over the parameters."""

    def __init__(self, job: CurveJob, arrays: Arrays, start: Floats) -> None:
        self._job, self._arrays, self._count = job, arrays, len(start)
        self._points = arrays["Y"].shape[1]
        self._x = job.predictors(arrays, slice(None))
        self._each: list[Any] = []
        if not (is_python(job.model) and self._broadcasts(start)) or job.jac:
            self._each = [job.predictors(arrays, k) for k in range(self._count)]

    def values(self, table: Floats) -> Floats:
        if self._each:
            return np.concatenate([self._one(x, params) for x, params in zip(self._each, table, strict=True)])
        return self._all(table)

    def slopes(self, table: Floats) -> Floats:
        shape = self._points, table.shape[1]
        each = (self._job.jac(x, *params) for x, params in zip(self._each, table, strict=True))
        return np.concatenate([as_values(self._job.shape, result, "jac", shape) for result in each]).T

    def _one(self, x: Any, params: Floats) -> Floats:
        return as_values(self._job.shape, evaluate(self._job.model, x, params), "f", (self._points,))

    def _all(self, table: Floats) -> Floats:
        shape = self._count, *self._job.shape
        result = self._job.model(self._x, *table.T.reshape(-1, self._count, *(1 for _ in self._job.shape)))
        return (result if result.shape == shape else np.broadcast_to(result, shape)).reshape(-1)

    def _broadcasts(self, start: Floats) -> bool:
        """The curves get different parameters, so that a model that mixes them gives itself away."""
        table = (start + (start == 0) * 0.1) * np.linspace(1, 1.01, self._count)[:, None]
        table = np.clip(table, self._arrays.get("lower", -np.inf), self._arrays.get("upper", np.inf))
        try:
            together = self._all(table).reshape(self._count, -1)
            some = {0, self._count // 2, self._count - 1}
            apart = [self._one(self._job.predictors(self._arrays, k), table[k]) for k in some]
        except Exception:  # a model that is at fault raises again, curve by curve
            return False
        return together.dtype == float and np.allclose(together[list(some)], apart, 1e-12, 0)
