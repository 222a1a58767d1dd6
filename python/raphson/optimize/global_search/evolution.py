"""`differential_evolution`."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from inspect import signature
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from raphson._arguments import choose, read_flag
from raphson._memory import require_memory
from raphson._outcome import Outcome
from raphson._threads import available_threads, thread_count
from raphson.optimize.bounds import Bounds
from raphson.optimize.callbacks import Floats, PythonSpec, as_floats, as_output, as_start
from raphson.optimize.evolution import Polished, Population, latin_hypercube, spread_over
from raphson.optimize.fitting.parameters import inside, is_compiled
from raphson.optimize.global_search.objectives import ModelObjective, ScalarObjective, runs_natively
from raphson.optimize.global_search.starts import fill_evenly, read_box
from raphson.optimize.global_search.violations import Violations
from raphson.optimize.options import count, number
from raphson.optimize.result import OptimizeResult

_BASES = ("best", "rand", "randtobest", "currenttobest")  # in the order of the core's enum
_STRATEGY = re.compile(r"(best|rand|randtobest(?=1)|currenttobest(?=1))([12])(bin|exp)")
# scipy's status, and the message.
_ENDINGS = {
    Outcome.CONVERGED: (0, "The population converged, but its best point is not a verified minimum."),
    Outcome.MAX_ITERATIONS: (
        1,
        "The population had not converged at the limit on generations. Raise maxiter.",
    ),
    Outcome.NON_FINITE: (3, "func was not finite at any point that was tried. Narrow the bounds."),
    Outcome.INFEASIBLE: (4, "No point that meets the constraints was found. Check them, or raise maxiter."),
    Outcome.STOPPED: (99, "The callback ended the search."),
}
_VERIFIED = "The population converged, to a verified local minimum."


def differential_evolution(
    func: Any,
    bounds: Any,
    args: Any = (),
    strategy: str | Callable[..., ArrayLike] = "best1bin",
    maxiter: int = 1000,
    popsize: int = 15,
    tol: float = 0.01,
    mutation: float | tuple[float, float] = (0.5, 1),
    recombination: float = 0.7,
    rng: Any = None,
    callback: Callable[..., Any] | None = None,
    disp: bool = False,
    polish: bool | Callable[..., Any] = True,
    init: str | ArrayLike = "latinhypercube",
    atol: float = 0,
    updating: str = "immediate",
    workers: int | Callable[..., Any] | None = 1,
    constraints: Any = (),
    x0: ArrayLike | None = None,
    *,
    integrality: ArrayLike | None = None,
    vectorized: bool = False,
    seed: Any = None,
) -> OptimizeResult:
    """Search a box for a function's lowest point, by evolving a population, and verify that it is a minimum.

    Parameters
    ----------
    func
        `func(x, *args) -> float`, a native or compiled function, or a compiled model. It may return NaN or
        infinity outside its domain.
    bounds
        A finite (min, max) pair for each parameter, or a `Bounds`. For a compiled model also {name: pair}.
    args
        Further arguments for `func`. For a compiled model, `(x, y)` minimises its sum of squares, and
        `(data,)` minus its log-likelihood.
    strategy
        `best1`, `rand1`, `best2`, `rand2`, `randtobest1` or `currenttobest1`, followed by `bin` or `exp`. Or
        `strategy(member, population, rng=rng)`, which gives the trial point for a member.
    maxiter
        The limit on generations.
    popsize
        The number of members for each parameter that is free.
    tol, atol
        The population has converged when its values' standard deviation is at most `atol + tol * |mean|`.
    mutation
        The multiple of a difference between members, or a range from which each generation draws one.
    recombination
        The chance that a parameter comes from the mutant.
    rng, seed
        Either is anything that `numpy.random.default_rng` takes. By default the seed is 0.
    callback
        Called after each generation as `callback(x, convergence)` or, if that is its parameter's name,
        `callback(intermediate_result)`. It may return True or raise StopIteration to end the search.
    disp
        Whether to print the best value of each generation.
    polish
        Whether to finish with a local solve, and to look along each parameter for a lower valley. Or a
        function like `minimize`, called as `polish(func, x, bounds=, constraints=)`.
    init
        `latinhypercube` or `random`; `sobol` or `halton`, which both give the even starts of `multistart`; or
        the population, with a row for each member.
    updating
        `immediate`, or `deferred` to score a whole generation at once.
    workers
        A number of processes, with -1 for all CPUs, or a function like `map`; they imply `deferred`. For
        native and compiled functions it is the threads of a deferred search, and changes no result.
    constraints
        As in `minimize`. A point that violates them less wins, and `func` is searched where they hold.
    x0
        A point that is to be in the first population.
    integrality
        Which parameters are whole numbers.
    vectorized
        Whether `func` and the constraints take an x with a column for each point. It implies `deferred`.

    Returns
    -------
    OptimizeResult
        `x`, `fun`, `success`, `verified`, `outcome`, `status`, `message`, `nit`, `nfev`, `population` and
        `population_energies`; `jac` or `cov` from the local solve; and `maxcv` with constraints. A success
        means that the population converged. No search proves that a minimum is the global one.
    """
    if rng is not None and seed is not None:
        raise TypeError("give rng or seed, not both")
    random = np.random.default_rng(rng if rng is not None else 0 if seed is None else seed)
    args = tuple(args) if isinstance(args, tuple | list) else (args,)
    lower, upper = read_box(bounds, func, pairs=True)
    integral, box = _read_integrality(integrality, lower, upper)
    settings = _read_settings(strategy, mutation, recombination, tol, atol)
    members = _first_members(init, count(popsize, "popsize", 1), box, random, settings.get("differences", 1))
    if x0 is not None:
        if (start := as_start(x0)).size != lower.size:
            raise ValueError(f"x0 has {start.size} entries, but bounds has {lower.size}")
        members[0] = inside(start, box, "x0")
    violations = Violations(constraints, members[0], read_flag("vectorized", vectorized))

    with ExitStack() as pools:
        threads, mapper = _read_workers(workers, runs_natively(func), pools)
        objective: ModelObjective | ScalarObjective
        if is_compiled(func):
            if violations.constraints or vectorized:
                raise ValueError("a compiled model takes neither constraints nor vectorized; bounds limit it")
            objective = ModelObjective(func, args, members[0], threads)
        else:
            objective = ScalarObjective(func, args, violations, vectorized and not mapper, mapper, threads)
        deferred = choose("updating", updating, ("immediate", "deferred")) or vectorized or mapper is not None
        search = _Search(Population(objective.goal, members, box, random, integral), objective, violations)
        trials = None
        if callable(strategy):

            def trial(member: float) -> Any:
                return strategy(int(member), search.population.members.copy(), rng=random)

            trials = PythonSpec(trial, (), "strategy", as_output)
        observe = search.observer(callback, disp, settings["tol"]) if callback is not None or disp else None
        generations = count(1000 if maxiter is None else maxiter, "maxiter")
        ended = search.population.evolve(
            generations, settings | {"deferred": bool(deferred)}, trials, observe
        )
        if polish:
            search.finish(polish, lower, upper, look_further=ended["converged"] and not callable(polish))
    unfinished = Outcome.STOPPED if ended["stopped"] else Outcome.MAX_ITERATIONS
    converged = ended["converged"] and not ended["stopped"]
    return search.conclude(ended["generations"], Outcome.CONVERGED if converged else unfinished)


class _Search:
    """A population, and what local solves have added to it."""

    def __init__(self, population: Population, objective: Any, violations: Violations) -> None:
        self.population, self._objective, self._violations = population, objective, violations
        self._local: OptimizeResult | None = None
        self._local_calls = 0

    def report(self, generations: int) -> OptimizeResult:
        population = self.population
        calls = self._objective.calls if population.goal.batch else population.evaluations
        best = {"x": population.members[0].copy(), "fun": float(population.scores[0, 1])}
        every = {
            "population": population.members.copy(),
            "population_energies": population.scores[:, 1].copy(),
        }
        return OptimizeResult(best | every, nit=generations, nfev=calls + self._local_calls)

    def observer(self, callback: Callable[..., Any] | None, disp: bool, tol: float) -> Callable[[int], bool]:
        named = callback is not None and set(signature(callback).parameters) == {"intermediate_result"}

        def observe(generations: int) -> bool:
            result = self.report(generations)
            if disp:
                print(f"generation {generations:<5} fun {result.fun:.10e}")
            with np.errstate(all="ignore"):
                values = result.population_energies
                result["convergence"] = float(np.nan_to_num(tol * abs(values.mean()) / values.std()))
            try:
                if named:
                    return bool(callback(intermediate_result=result))  # type: ignore[misc]
                return callback is not None and bool(callback(result.x, result.convergence))
            except StopIteration:
                return True

        return observe

    def finish(self, method: Any, lower: Floats, upper: Floats, look_further: bool) -> None:
        members, scores, integral = self.population.members, self.population.scores, self.population.integral

        def polish(x: Floats, value: float) -> Polished:
            if not integral.all():
                bounds = Bounds(np.where(integral, x, lower), np.where(integral, x, upper))
                calls = getattr(self._objective, "calls", 0)
                found = self._objective.polish(x, bounds, method)
                if found is not None and calls == getattr(self._objective, "calls", 0):
                    self._local_calls += found.get("nfev", 0)
                if found is not None and self._is_sound(found, value, bounds):
                    return Polished(np.array(found.x), float(found.fun), found)
            return Polished(x, value, None)

        best = self.population.finish(polish) if look_further else polish(members[0].copy(), scores[0, 1])
        members[0], scores[0, 1], self._local = best
        if np.isfinite(best.value):  # which only a feasible point's is
            scores[0, 0] = 0

    def _is_sound(self, found: OptimizeResult, value: float, bounds: Bounds) -> bool:
        """Whether a local solve ended at a feasible point that is no worse, to within its own accuracy."""
        feasible = found.get("success") or self._violations(found.x[None])[0] == 0
        slack = 1e-9 * abs(value) if found.get("verified") else 0
        return bool(
            feasible and found.fun <= value + slack and (found.x == found.x.clip(bounds.lb, bounds.ub)).all()
        )

    def conclude(self, generations: int, outcome: Outcome) -> OptimizeResult:
        result, local = self.report(generations), self._local or OptimizeResult()
        if self.population.scores[0, 0] > 0:
            outcome = Outcome.INFEASIBLE
        elif not np.isfinite(result.fun):
            outcome = Outcome.NON_FINITE
        status, message = _ENDINGS[outcome]
        verified = outcome is Outcome.CONVERGED and bool(local.get("verified"))
        result |= {name: local[name] for name in ("jac", "cost", "cov", "noise") if name in local}
        if self._violations.constraints:
            result["constr"] = [excess[0] for excess in self._violations.excesses(result.x[None])]
            result["maxcv"] = result["constr_violation"] = float(max(map(np.max, result.constr)))
        result |= {"success": status == 0, "verified": verified, "outcome": outcome, "status": status}
        result["message"] = _VERIFIED if verified else message
        return result


def _read_integrality(integrality: Any, lower: Floats, upper: Floats) -> tuple[Any, tuple[Floats, Floats]]:
    """Which parameters are whole, and a box in which each whole value has an equal share."""
    if integrality is None:
        return None, (lower, upper)
    if np.shape(integrality) not in ((), (1,), lower.shape):
        raise ValueError(f"integrality must have a flag for each of the {lower.size} parameters")
    integral = np.broadcast_to(np.asarray(integrality, bool), lower.shape)
    first, last = np.ceil(lower), np.floor(upper)
    if empty := np.flatnonzero(integral & (first > last)).tolist():
        raise ValueError(f"the bounds of parameter {empty[0]} hold no whole number")
    widened = np.nextafter(first - 0.5, np.inf), np.nextafter(last + 0.5, -np.inf)
    return integral, (np.where(integral, widened[0], lower), np.where(integral, widened[1], upper))


def _read_settings(strategy: Any, mutation: Any, recombination: Any, tol: Any, atol: Any) -> dict[str, Any]:
    factors = as_floats(mutation, "mutation").ravel().tolist()
    if len(factors) not in (1, 2) or not all(0 <= factor < 2 for factor in factors):
        raise ValueError(f"mutation must be a number from 0 to below 2, or a pair of them, not {mutation!r}")
    settings: dict[str, Any] = {
        "least_mutation": min(factors),
        "most_mutation": max(factors),
        "recombination": number(recombination, "recombination", 0, 1),
        "tol": number(tol, "tol"),
        "atol": number(atol, "atol"),
    }
    if callable(strategy):
        return settings
    if not (isinstance(strategy, str) and (parts := _STRATEGY.fullmatch(strategy))):
        raise ValueError(
            "strategy must be a function, or best1, rand1, best2, rand2, randtobest1 or currenttobest1 "
            f"followed by bin or exp, not {strategy!r}"
        )
    base, differences, crossover = parts.groups()
    return settings | {
        "base": _BASES.index(base),
        "differences": int(differences),
        "exponential": crossover == "exp",
    }


def _first_members(
    init: Any, popsize: int, box: tuple[Floats, Floats], random: np.random.Generator, differences: int
) -> Floats:
    size, fewest = box[0].size, 3 + 2 * differences
    if not isinstance(init, str):
        members = as_floats(init, "init")
        if members.shape[1:] != (size,) or len(members) < fewest or np.isnan(members).any():
            raise ValueError(f"init must have {size} columns, at least {fewest} rows and no NaN")
        return np.clip(members, *box)
    total = max(popsize * int(np.count_nonzero(box[0] < box[1])), popsize, fewest)
    require_memory(4 * total * size, f"a population of {total:,}", "lower popsize")
    kind = choose("init", init, ("latinhypercube", "random", "sobol", "halton"))
    if kind == 1:
        return spread_over(random.random((total, size)), *box)
    return spread_over((fill_evenly if kind else latin_hypercube)(total, size, random), *box)


def _read_workers(workers: Any, native: bool, pools: ExitStack) -> tuple[int, Any]:
    """The threads for a native function, and the `map` for a Python one."""
    if callable(workers):
        return 1, None if native else workers
    total = available_threads() if workers == -1 else thread_count(1 if workers is None else workers, 0)
    if native or workers in (None, 1):
        return total, None
    from multiprocessing import Pool  # which is slow to import

    return 1, pools.enter_context(Pool(total)).map
