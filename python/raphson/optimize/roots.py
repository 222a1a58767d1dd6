"""A root of a function of one number."""

import itertools
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from raphson._core import optimize as core
from raphson._outcome import Outcome
from raphson.optimize.callbacks import PythonSpec, Spec, as_start, describe
from raphson.optimize.native import VALUE
from raphson.optimize.options import count, number
from raphson.optimize.result import OptimizeResult

# The core's RootMethod. scipy's fast bracketing methods are all served by the safeguarded one.
_BRACKETING = {"brentq": 0, "brenth": 0, "ridder": 0, "toms748": 0, "bisect": 1, "bisection": 1}
_METHODS = {"safeguarded": 0, "secant": 2, "newton": 3, "halley": 3} | _BRACKETING

_MESSAGES = {
    Outcome.CONVERGED: "converged",
    Outcome.MAX_ITERATIONS: "Reached the limit on iterations. Raise maxiter, or give a bracket.",
    Outcome.STALLED: "The iteration stopped at a point that is not a root. Give a bracket, or another x0.",
    Outcome.NON_FINITE: "f is not finite at the next point. Give a bracket inside its domain.",
    Outcome.SINGULAR: "f changes sign here by a pole or a jump, not at a root.",
}

# How Python's own arithmetic refuses a number.
_DOMAIN_ERROR = re.compile(
    r"math (domain|range) error"
    r"|expected (an? (positive|nonnegative|finite|number|noninteger)|argument value) "  # from Python 3.14
    r"|result (out of range|too large)"  # a power overflows
    r"|real number, not '?complex|instances of .*'complex'",  # a complex power is used further
    re.IGNORECASE,
)


@dataclass(slots=True)
class _Search:
    """For the core. A bracket or a guess that there is not is NaN."""

    method: int
    low: float
    high: float
    x0: float
    x1: float
    xtol: float
    rtol: float
    maxiter: int


def root_scalar(
    f: Any,
    args: Any = (),
    method: str | None = None,
    bracket: Any = None,
    fprime: Any = None,
    fprime2: Any = None,
    x0: float | None = None,
    x1: float | None = None,
    xtol: float | None = None,
    rtol: float | None = None,
    maxiter: int | None = None,
    options: Mapping[str, Any] | None = None,
) -> OptimizeResult:
    """Find a root of a function of one number, and verify it.

    Parameters
    ----------
    f
        `f(x, *args) -> float`, or a native value function with n = 1. Outside its domain it may give NaN or a
        complex number, or raise `math`'s errors.
    args
        Further arguments for `f` and its derivatives.
    method
        `bisect` needs a bracket; `secant`, `newton` and `halley` need `x0`. The default, `safeguarded`, takes
        either. It interpolates, or takes Newton's steps if `fprime` is given, and never gives up a bracket.
    bracket
        Two points at which `f` has different signs.
    fprime, fprime2
        The first and second derivative; or True if `f` returns them after its value.
    x0, x1
        A guess, and a second one for the secant.
    xtol, rtol
        The root is found to within `xtol + rtol * abs(root)`. The defaults give nearly every digit.
    maxiter
        The limit on iterations; 500 by default.
    options
        May hold `xtol`, `rtol` and `maxiter`.

    Returns
    -------
    OptimizeResult
        scipy's `root`, `converged`, `flag`, `iterations`, `function_calls` and `method`; and `fun`,
        `success`, `verified`, `outcome` and `message`.
    """
    if options:
        if unknown := set(options) - {"xtol", "rtol", "maxiter"}:
            raise ValueError(
                f"root_scalar has no option {min(unknown)!r}; its options are xtol, rtol, maxiter"
            )
        xtol, rtol, maxiter = (
            options.get("xtol", xtol),
            options.get("rtol", rtol),
            options.get("maxiter", maxiter),
        )
    name = "safeguarded" if method is None else str(method).lower()
    if name not in _METHODS:
        raise ValueError(f"unknown method {method!r}; the methods are {', '.join(_METHODS)}")
    calls = itertools.count()
    value, slope, curvature = _functions(
        f, fprime, fprime2, args if isinstance(args, tuple) else (args,), calls
    )
    if name == "halley" and not (slope and curvature):
        raise ValueError("method 'halley' needs fprime and fprime2")

    low = high = first = second = math.nan
    if name in _BRACKETING or (name == "safeguarded" and bracket is not None):
        low, high = _numbers(bracket, "bracket", 2, name)
        size, precision = max(abs(low), abs(high)), 1e-15
    else:
        (first,) = _numbers(x0, "x0", 1, name)
        (second,) = (math.nan,) if x1 is None else _numbers(x1, "x1", 1, name)
        if first == second:
            raise ValueError("x0 and x1 must differ")
        size, precision = abs(first) or 1, 1e-12

    given = low, high, first
    xtol = 1e-18 * min(size, 1) if xtol is None else number(xtol, "xtol")
    rtol = precision if rtol is None else number(rtol, "rtol")
    maxiter = 500 if maxiter is None else count(maxiter, "maxiter")
    found = core.find_root(
        nan_outside_domain(value, given),
        slope and nan_outside_domain(slope, given),
        None if name == "newton" else curvature and nan_outside_domain(curvature, given),
        _Search(_METHODS[name], low, high, first, second, xtol, rtol, maxiter),
    )
    outcome = Outcome(found["outcome"])
    success = outcome is Outcome.CONVERGED
    return OptimizeResult(
        root=np.float64(found["root"]),
        fun=found["fun"],
        converged=success,
        flag=_MESSAGES[outcome],
        iterations=found["iterations"],
        function_calls=next(calls) if fprime is True or fprime2 is True else found["calls"],
        method=name,
        success=success,
        verified=success,
        outcome=outcome,
        message=_MESSAGES[outcome],
    )


def _numbers(given: Any, name: str, size: int, method: str) -> list[float]:
    if given is None:
        raise ValueError(f"method {method!r} needs {'a bracket or x0' if method == 'safeguarded' else name}")
    numbers: list[float] = as_start(given, name).tolist()
    if len(numbers) != size:
        raise ValueError(f"{name} must be {'one number' if size == 1 else 'two numbers'}, not {len(numbers)}")
    return numbers


def nan_outside_domain(spec: Spec, given: tuple[float, ...]) -> Spec:
    """The function, with NaN for a domain error at any point but those `given` by the caller."""
    if spec.native:
        return spec
    function = spec.function

    def trial(x: float, *args: Any) -> Any:
        try:
            return function(x, *args)
        except (ValueError, OverflowError, TypeError) as error:
            if x in given or not _DOMAIN_ERROR.search(str(error)):
                raise
            return math.nan

    return PythonSpec(trial, spec.args, spec.name, spec.convert)


def _functions(
    f: Any, fprime: Any, fprime2: Any, args: tuple[Any, ...], calls: Iterator[int]
) -> tuple[Spec, Spec | None, Spec | None]:
    """`calls` counts those of an `f` that also returns its derivatives."""
    if fprime is True or fprime2 is True:
        wanted = 3 if fprime2 is True else 2

        @lru_cache(1)
        def together(x: float) -> Any:
            next(calls)
            found = f(x, *args)
            if not hasattr(found, "__len__") or len(found) < wanted:
                raise TypeError(f"with fprime or fprime2 True, f must return {wanted} numbers, not {found!r}")
            return found

        value, slope, curvature = (describe(lambda x, k=k: together(x)[k], "f", (), None) for k in range(3))
        return value, slope, curvature if fprime2 is True else None
    return (
        describe(f, "f", args, VALUE),
        None if fprime is None or fprime is False else describe(fprime, "fprime", args, VALUE),
        None if fprime2 is None or fprime2 is False else describe(fprime2, "fprime2", args, VALUE),
    )
