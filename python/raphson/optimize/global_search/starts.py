"""`multistart`."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from raphson._memory import require_memory
from raphson._outcome import Outcome
from raphson._threads import thread_count
from raphson.optimize.bounds import Bounds, bounds_from_pairs
from raphson.optimize.callbacks import Floats, StartError, describe
from raphson.optimize.evolution import spread_over
from raphson.optimize.fitting.minima import Minima, merge, value_of
from raphson.optimize.fitting.parameters import bounds_by_name, is_compiled, means_sides
from raphson.optimize.fitting.squares import least_squares
from raphson.optimize.global_search.compiled import fit_each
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
        (lower, upper). With exactly two parameters the last two forms look alike. A tuple of lists or arrays
        is then read as (lower, upper). A tuple of tuples is read as pairs, unless that would fix a parameter.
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
    lower, upper = read_box(bounds, fun)
    total = min(32 * lower.size, 512) if n_starts is None else count(n_starts, "n_starts", 1)
    distinct = number(distinct, "distinct")
    require_memory(total * (4 * lower.size + 8), f"{total:,} starts", "lower n_starts")
    starts = spread_over(fill_evenly(total, lower.size, seed), lower, upper)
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
                return fit_each(fun, points, args, limits, threads, given)

        else:
            thread_count(threads, 0)
            squares = _is_least_squares(solver, fun, starts[0], args, options)

            def run(points: Floats, limits: Bounds | None, given: Any) -> Iterator[OptimizeResult | None]:
                solve = least_squares if squares else minimize
                return _solve_each(solve, fun, points, args=args, bounds=limits, **given)

        def height(x: Floats) -> float:
            defining = {name: value for name, value in options.items() if name in _DEFINING}
            held = next(run(x[None], Bounds(x, x), defining))
            return np.inf if held is None else value_of(held)

        for found in run(starts, box, options):
            outcomes.append(Outcome.NON_FINITE if found is None else found.outcome)
            if found is not None and found.success:
                merge(minima, places, found, distinct, upper - lower, height)
    return Minima(sorted(minima, key=value_of), starts, tuple(outcomes))


def read_box(bounds: Any, fun: Any, pairs: bool = False) -> tuple[Floats, Floats]:
    """With `pairs`, two of them are never (lower, upper)."""
    if isinstance(bounds, Mapping) and is_compiled(fun):
        bounds = Bounds(*bounds_by_name(bounds, fun, len(fun.names)))
    if not (hasattr(bounds, "lb") or hasattr(bounds, "__len__")):
        raise TypeError("bounds must be a Bounds, or a (min, max) pair for each parameter")
    two = not pairs and not hasattr(bounds, "lb") and len(bounds) == 2
    if two and (any(np.size(each) != 2 for each in bounds) or means_sides(bounds)):
        bounds = np.column_stack(np.broadcast_arrays(*map(np.atleast_1d, bounds)))
    size = max(np.size(bounds.lb), np.size(bounds.ub)) if hasattr(bounds, "lb") else len(bounds)
    lower, upper = bounds_from_pairs(bounds, size)
    if size == 0 or not np.isfinite(upper - lower).all():
        raise ValueError("bounds must be finite for every parameter, so that starts can fill the box")
    return lower, upper


def fill_evenly(total: int, size: int, seed: Any) -> Floats:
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
    if options.get("jac") is True or describe(fun, "fun", args, VALUE).native:
        return False
    return np.size(fun(x.copy(), *args)) > 1


def _solve_each(
    solve: Callable[..., OptimizeResult], fun: Any, starts: Floats, **options: Any
) -> Iterator[OptimizeResult | None]:
    """None for a start outside the domain."""
    for start in starts:
        try:
            yield solve(fun, start, **options)
        except StartError:
            yield None
