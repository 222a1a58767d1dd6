"""`multistart`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, overload

import numpy as np

from raphson._memory import require_memory
from raphson._outcome import Outcome
from raphson._summary import Summary, Table
from raphson._threads import thread_count
from raphson.optimize.bounds import Bounds, bounds_from_pairs
from raphson.optimize.callbacks import Floats, describe, is_native
from raphson.optimize.fitting.parameters import is_compiled, means_sides
from raphson.optimize.fitting.squares import StartError, least_squares
from raphson.optimize.minimization import minimize
from raphson.optimize.native import VALUE
from raphson.optimize.options import count, number
from raphson.optimize.result import OptimizeResult

# The options that say what the objective is, and not how to minimise it.
_DEFINING = (
    "jac",
    "jac_sparsity",
    "kwargs",
    "n_residuals",
    "loss",
    "f_scale",
    "sigma",
    "weights",
    "nan_policy",
    "check_finite",
)


class Minima(Sequence[OptimizeResult]):
    """The distinct verified minima, lowest first.

    Each is its solver's result, with `hits`: the number of starts that led to it.

    Attributes
    ----------
    starts
        The starts, one to a row.
    outcomes
        How the solve from each ended.
    """

    def __init__(self, minima: list[OptimizeResult], starts: Floats, outcomes: tuple[Outcome, ...]) -> None:
        self._minima, self.starts, self.outcomes = minima, starts, outcomes

    @property
    def success(self) -> bool:
        """Whether any minimum was verified. No search can prove that the lowest is the global one."""
        return bool(self._minima)

    @property
    def outcome(self) -> Outcome:
        """`CONVERGED` if any minimum was verified, and otherwise the commonest ending."""
        return Outcome.CONVERGED if self._minima else max(sorted(set(self.outcomes)), key=self.outcomes.count)

    @property
    def message(self) -> str:
        """What the search found."""
        converged = self.outcomes.count(Outcome.CONVERGED)
        told = f"{converged} of {len(self.outcomes)} starts converged, to {len(self)} distinct minima."
        return told if converged else f"{told} Most ended as {self.outcome.name}; try another box."

    @property
    def best(self) -> OptimizeResult:
        """The lowest minimum."""
        if not self._minima:
            raise RuntimeError(self.message)
        return self._minima[0]

    @property
    def x(self) -> Floats:
        """The parameters at the lowest minimum."""
        x: Floats = self.best.x
        return x

    def summary(self) -> Summary:
        """The minima as a table."""
        columns: dict[str, list[Any]] = {"value": [_value(found) for found in self]}
        columns["hits"] = [found.hits for found in self]
        columns |= {f"x[{j}]": [found.x[j] for found in self] for j in range(min(self.starts.shape[1], 8))}
        return Summary(self.message, Table([str(rank) for rank in range(len(self))], columns))

    @overload
    def __getitem__(self, key: int) -> OptimizeResult: ...
    @overload
    def __getitem__(self, key: slice) -> list[OptimizeResult]: ...
    def __getitem__(self, key: int | slice) -> OptimizeResult | list[OptimizeResult]:
        return self._minima[key]

    def __len__(self) -> int:
        return len(self._minima)

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def multistart(
    fun: Any,
    bounds: Any,
    n_starts: int | None = None,
    *,
    seed: Any = 0,
    solver: str | None = None,
    args: tuple[Any, ...] = (),
    confine: bool = True,
    distinct: float = 1e-4,
    threads: int | None = None,
    **options: Any,
) -> Minima:
    """Search a box for a function's minima, by local solves from starts that fill it evenly.

    Parameters
    ----------
    fun
        The residuals, as for `least_squares`, or a scalar objective, as for `minimize`; or a compiled model.
    bounds
        The box, which must be finite: a `Bounds`, a list of a (min, max) pair for each parameter, or a tuple
        (lower, upper). With two parameters those look alike, so there a tuple is (lower, upper) if it holds
        lists or arrays, and pairs if it holds tuples, unless those would fix a parameter.
    n_starts
        By default 32 for each parameter, up to 512.
    seed
        For the starts: anything that `numpy.random.default_rng` takes.
    solver
        "least_squares" or "minimize". By default the first if `fun` returns a vector.
    args
        Further arguments for `fun`. For a compiled model, `(x, y)` fits a curve as `curve_fit` does, and
        `(data,)` maximises a likelihood as `mle` does: the values are then minus the log-likelihood.
    confine
        Whether the solves stay in the box. Otherwise it only places the starts.
    distinct
        Minima are the same if no parameter differs by more than this fraction of its size; or, near zero, if
        no hill lies between them.
    threads
        For a compiled model; by default all CPUs, unless the work is small. The result does not depend on it.
    **options
        For the solver: `jac`, `method` and so on.

    Returns
    -------
    Minima
        A sequence of the distinct minima, lowest first.
    """
    lower, upper = _read_box(bounds)
    total = min(32 * lower.size, 512) if n_starts is None else count(n_starts, "n_starts", 1)
    distinct = number(distinct, "distinct")
    require_memory(total * (4 * lower.size + 8), f"{total:,} starts", "lower n_starts")
    starts = np.clip(lower + (upper - lower) * _fill(total, lower.size, seed), lower, upper)
    args = args if isinstance(args, tuple) else (args,)
    outcomes: list[Outcome] = []
    minima: list[OptimizeResult] = []
    places = np.empty_like(starts)
    box = Bounds(lower, upper) if confine else None
    with np.errstate(all="ignore"):
        if is_compiled(fun):
            if solver not in (None, "least_squares" if len(args) == 2 else "minimize"):
                raise ValueError("for a compiled model, args decides the solver")

            def run(points: Floats, limits: Bounds | None, given: Any) -> Iterator[OptimizeResult | None]:
                fits: Iterator[OptimizeResult] = fun._fit_each(points, args, limits, threads, given)
                return fits

        else:
            thread_count(threads, 0)
            squares = _is_least_squares(solver, fun, starts[0], args, options)

            def run(points: Floats, limits: Bounds | None, given: Any) -> Iterator[OptimizeResult | None]:
                solve = least_squares if squares else minimize
                return _solve_each(solve, fun, points, args=args, bounds=limits, **given)

        def height(x: Floats) -> float:
            defining = {name: value for name, value in options.items() if name in _DEFINING}
            held = next(run(x[None], Bounds(x, x), defining))
            return np.inf if held is None else _value(held)

        for found in run(starts, box, options):
            outcomes.append(Outcome.NON_FINITE if found is None else found.outcome)
            if found is not None and found.success:
                _merge(minima, places, found, distinct, upper - lower, height)
    return Minima(sorted(minima, key=_value), starts, tuple(outcomes))


def _read_box(bounds: Any) -> tuple[Floats, Floats]:
    if not (hasattr(bounds, "lb") or hasattr(bounds, "__len__")):
        raise TypeError("bounds must be a Bounds, or a (min, max) pair for each parameter")
    two = not hasattr(bounds, "lb") and len(bounds) == 2
    if two and (any(np.size(each) != 2 for each in bounds) or means_sides(bounds)):
        bounds = np.column_stack(np.broadcast_arrays(*map(np.atleast_1d, bounds)))
    size = max(np.size(bounds.lb), np.size(bounds.ub)) if hasattr(bounds, "lb") else len(bounds)
    lower, upper = bounds_from_pairs(bounds, size)
    if size == 0 or not np.isfinite(upper - lower).all():
        raise ValueError("bounds must be finite for every parameter, so that starts can fill the box")
    return lower, upper


def _fill(total: int, size: int, seed: Any) -> Floats:
    """Points in the unit cube: a randomly shifted Kronecker sequence, evened out to a Latin hypercube."""
    random = np.random.default_rng(seed)
    ratio = 2.0
    for _ in range(60):
        ratio = (1 + ratio) ** (1 / (size + 1))  # the golden ratio's analogue in `size` dimensions
    # In many dimensions the sequence's columns are nearly alike at first, and random ones fill better.
    points = random.random((total, size))
    if size <= 6:
        points = (points[0] + np.outer(np.arange(total), ratio ** -np.arange(1.0, size + 1))) % 1
    filled: Floats = (points.argsort(axis=0).argsort(axis=0) + random.random((total, size))) / total
    return filled


def _is_least_squares(solver: str | None, fun: Any, x: Floats, args: tuple[Any, ...], options: Any) -> bool:
    if solver not in (None, "least_squares", "minimize"):
        raise ValueError(f"solver must be 'least_squares' or 'minimize', not {solver!r}")
    if solver is not None or "n_residuals" in options or "kwargs" in options:
        return solver != "minimize"
    if options.get("jac") is True or is_native(describe(fun, "fun", args, VALUE)):
        return False
    return np.size(fun(x.copy(), *args)) > 1


def _solve_each(
    solve: Callable[..., OptimizeResult], fun: Any, starts: Floats, **options: Any
) -> Iterator[OptimizeResult | None]:
    """None for a start outside the domain."""
    for start in starts:
        try:
            yield solve(fun, start, **options)
        except ValueError as error:
            if not isinstance(error, StartError) and "at the start x0" not in str(error):
                raise
            yield None


def _value(found: OptimizeResult) -> float:
    return float(found["cost" if "cost" in found else "fun"])


def _merge(
    minima: list[OptimizeResult],
    places: Floats,
    found: OptimizeResult,
    distinct: float,
    widths: Floats,
    height: Callable[[Floats], float],
) -> None:
    """Add `found`, or count it as a hit of the same minimum. Unidentified parameters tell none apart.

    The first rows of `places` hold the parameters of the `minima`.
    """
    margin = distinct * (np.abs(found.x) + 1e-2 * widths)
    loose = list(found.get("unidentified", ()))
    margin[loose] = np.inf
    gaps = np.abs(places[: len(minima)] - found.x)
    for k in np.flatnonzero((gaps <= margin).all(axis=1)):
        known = minima[k]
        level = not loose or abs(_value(known) - _value(found)) <= 1e-8 * max(abs(_value(found)), 1e-12)
        if not level:
            continue
        # The box says what is near zero, but it may be far wider than the function's features.
        close = (gaps[k] <= distinct * (np.abs(found.x) + 1e-11 * widths)).all()
        if close or loose or not _is_parted(known, found, height):
            minima[k] = min(known, found, key=_value)
            minima[k]["hits"] = known["hits"] + 1
            places[k] = minima[k].x
            return
    found["hits"], places[len(minima)] = 1, found.x
    minima.append(found)


def _is_parted(one: OptimizeResult, other: OptimizeResult, height: Callable[[Floats], float]) -> bool:
    """Whether the objective rises on the way from the higher minimum to the lower."""
    low, high = sorted((one, other), key=_value)
    top = _value(high) + 1e-8 * abs(_value(high))
    return any(height(high.x + part * (low.x - high.x)) > top for part in (0.38, 0.03))
