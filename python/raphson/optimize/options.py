"""The methods of `minimize`, and the options that each honours."""

import math
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from raphson._arguments import choose
from raphson.optimize.callbacks import Floats, as_floats
from raphson.optimize.scipy_methods import NEAREST

# In the order of the core's Method.
METHODS = (
    "newton",
    "marquardt",
    "trust-exact",
    "newton-cg",
    "bfgs",
    "dfp",
    "lbfgs",
    "cg",
    "steepest",
    "nelder-mead",
    "coordinate",
    "sqp",  # which has an entry point of its own
)
BOUNDED = ("newton", "marquardt", "bfgs", "lbfgs", "nelder-mead", "sqp")
_SMOOTH = tuple(method for method in METHODS if method not in ("nelder-mead", "coordinate"))
_REGIONS = ("marquardt", "trust-exact")
_LINES = tuple(method for method in _SMOOTH if method not in (*_REGIONS, "sqp"))
_NAMES = (
    {name: name for name in METHODS}
    | {
        "l-bfgs-b": "lbfgs",
        "l-bfgs": "lbfgs",
        "newton-raphson": "newton",
    }
    | {name: name for name in NEAREST}
)
_MATRIX_FREE = ("newton-cg", "lbfgs", "cg", "steepest", "coordinate")
# The most parameters for a method that stores n x n numbers: 3.2 GB a matrix.
_MOST_DENSE = 20_000
_MOST_COUNT = 2**31 - 1

# Checks a value, given its name and the number of parameters, and converts it for the core.
Check = Callable[[Any, str, int], Any]


def method_named(name: Any) -> str:
    """The usual spelling of a method's name, which may be one of scipy's."""
    if not isinstance(name, str):
        raise TypeError(f"method must be a string or a function, not {type(name).__name__}")
    if method := _NAMES.get(name.lower().replace("_", "-")):
        return method
    raise ValueError(f"unknown method {name!r}; the methods are {', '.join(METHODS)}, and any of scipy's")


def stand_in(name: str | None, constrained: bool) -> str | None:
    """The method that runs for a `method_named` so, or None if the choice is open."""
    nearest = NEAREST.get(name or "")
    if not constrained:
        return nearest.method if nearest else name
    if name in (None, "sqp") or (nearest and nearest.constrained):
        return "sqp"
    raise ValueError(f"method {name!r} cannot handle constraints; use 'sqp', or leave method out")


def choose_method(name: str | None, size: int, hessian: bool, product: bool, bounded: bool) -> str:
    """The method of that `name` if it suits the problem, or by default the best for what was given."""
    if name is not None:
        method = name
    elif hessian:
        method = "newton"
    elif product and not bounded:
        method = "newton-cg"
    else:
        method = "bfgs" if size <= (50 if bounded else 200) else "lbfgs"
    if bounded and method not in BOUNDED:
        raise ValueError(f"method {method!r} cannot handle bounds; use one of {', '.join(BOUNDED)}")
    if hessian or method not in _MATRIX_FREE:
        require_dense("hess" if hessian else f"method {method!r}", size)
    return method


def require_dense(what: str, size: int) -> None:
    """Refuse a dense matrix for `what` if there are too many parameters."""
    if size > _MOST_DENSE:
        raise ValueError(
            f"{what} needs a dense matrix, which is limited to {_MOST_DENSE} parameters, not {size}; "
            "use 'lbfgs', or 'newton-cg' with hessp"
        )


def number(value: Any, name: str, low: float = 0, high: float = math.inf) -> float:
    """`value` as a float in [low, high]."""
    if not isinstance(value, Real) or isinstance(value, bool):
        raise TypeError(f"{name} must be a number, not {value!r}")
    real = float(as_floats(value, name)) if isinstance(value, int) else float(value)
    if not low <= real <= high:
        raise ValueError(f"{name} must lie in [{low:g}, {high:g}], not {value}")
    return real


def count(value: Any, name: str, least: int = 0) -> int:
    """`value` as a whole number that fits the core's; infinity is the largest."""
    whole = min(number(value, name, least), _MOST_COUNT)
    if whole != int(whole):
        raise ValueError(f"{name} must be a whole number, not {value}")
    return int(whole)


def _within(low: float = 0, high: float = math.inf) -> Check:
    return lambda value, name, _: number(value, name, low, high)


def _count(least: int) -> Check:
    return lambda value, name, _: count(value, name, least)


def _limit(least: int) -> Check:
    """As in scipy, a limit need not be whole."""
    return lambda value, name, _: math.ceil(min(number(value, name, least), _MOST_COUNT))


def _flag(value: Any, name: str, _: int) -> bool:
    """A flag, or as in scipy a level of detail, which is on if it is positive."""
    if not isinstance(value, int | np.bool_ | np.integer):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value > 0)


def _largest_entry(value: Any, name: str, _: int) -> float:
    if value != math.inf:
        raise ValueError(f"{name} can only be inf, not {value!r}: gtol tests the gradient's largest entry")
    return math.inf


def _choice(*choices: str) -> Check:
    return lambda value, name, _: choose(name, str(value), choices)


def _matrix(value: Any, name: str, shape: tuple[int, int]) -> Floats:
    matrix = as_floats(value, name)
    if matrix.shape != shape or not np.isfinite(matrix).all():
        raise ValueError(f"{name} must be a finite array of shape {shape}")
    return matrix


def _definite(value: Any, name: str, size: int) -> Floats:
    matrix = _matrix(value, name, (size, size))
    matrix = (matrix + matrix.T) / 2
    if np.linalg.eigvalsh(matrix)[0] <= 0:
        raise ValueError(f"{name} must be positive definite")
    return matrix


def _steps(value: Any, name: str, size: int) -> float | Floats:
    """One step for differences, or one for each parameter."""
    if isinstance(value, Real | str):
        return number(value, name, 1e-300)
    steps = as_floats(value, name)
    if steps.shape not in ((), (1,), (size,)) or not (np.isfinite(steps) & (steps > 0)).all():
        raise ValueError(f"{name} must be a positive number, or one for each of the {size} parameters")
    return np.full(size, steps)


_POSITIVE = _within(1e-300)
_ANY = _within(-math.inf)

# An option's name in the core, its check, and the methods that honour it.
_OPTIONS: dict[str, tuple[str, Check, Collection[str]]] = {
    "maxiter": ("max_iterations", _limit(0), METHODS),
    "maxfev": ("max_evaluations", _limit(1), METHODS),
    "maxfun": ("max_evaluations", _limit(1), METHODS),
    "accuracy": ("tolerance", _within(1e-14, 1e-3), METHODS),
    "return_hess": ("return_hessian", _flag, METHODS[:-1]),
    "catol": ("violation", _within(), ("sqp",)),
    "workers": ("workers", lambda *_: False, METHODS),  # it could change nothing but the speed
    "fatol": ("value_absolute", _within(), METHODS),
    "frtol": ("value_relative", _within(), METHODS),
    "ftol": ("ftol", _within(), METHODS),
    "gtol": ("gradient_absolute", _within(), _SMOOTH),
    "gatol": ("gradient_absolute", _within(), _SMOOTH),
    "norm": ("norm", _largest_entry, _SMOOTH),
    "grtol": ("gradient_relative", _within(), _SMOOTH),
    "xatol": ("step_absolute", _within(), METHODS),
    "xrtol": ("step_relative", _within(), METHODS),
    "xtol": ("step_relative", _within(), METHODS),
    "history": ("history", _flag, METHODS),
    "return_all": ("return_all", _flag, METHODS),
    "disp": ("disp", _flag, METHODS),
    "iprint": ("disp", _flag, ("lbfgs",)),
    "eps": ("absolute_step", _steps, _SMOOTH),
    "finite_diff_rel_step": ("relative_step", _steps, _SMOOTH),
    "line_search": ("damping", _choice("none", "halving", "armijo", "wolfe"), ("newton", "newton-cg")),
    "c1": ("sufficient", _ANY, _LINES),
    "c2": ("flatness", _ANY, _LINES),
    "maxls": ("max_trials", _count(1), _LINES),
    "modification": ("mending", _choice("shift", "gmw", "schnabel-eskow", "eigenvalue", "none"), ("newton",)),
    "linear_solver": ("lu", _choice("cholesky", "lu"), ("newton",)),
    "gamma": ("gamma", _within(0, 1e100), ("marquardt",)),
    "adaptive": ("adaptive", _flag, ("marquardt", "nelder-mead")),
    "initial_trust_radius": ("radius", _within(1e-150, 1e150), ("trust-exact",)),
    "max_trust_radius": ("max_radius", _POSITIVE, ("trust-exact",)),
    "eta": ("acceptance", _within(0, 0.249), ("trust-exact",)),
    "maxcor": ("memory", _count(1), ("lbfgs",)),
    "hess_inv0": ("inverse_hessian", _definite, ("bfgs", "dfp")),
    "initial_simplex": ("simplex", lambda value, name, n: _matrix(value, name, (n + 1, n)), ("nelder-mead",)),
}
# The tests that `tol` sets, as in scipy. For the other methods it is gtol.
_TOL = {
    "lbfgs": ("ftol", "gtol"),
    "newton-cg": ("xtol",),
    "sqp": ("ftol",),
    "nelder-mead": ("xatol", "fatol"),
    "coordinate": ("xatol", "fatol"),
}
# The methods that converge linearly, or whose iterations are cheap, get more of them.
_LEAST_ITERATIONS = {"lbfgs": 15000, "cg": 5000, "steepest": 50000, "coordinate": 20000, "nelder-mead": 5000}


@lru_cache(256)
def _defaults(method: str, size: int) -> dict[str, Any]:
    iterations = max(200 * size, _LEAST_ITERATIONS.get(method, 2000))
    return {"method": METHODS.index(method), "max_iterations": min(iterations, _MOST_COUNT)}


def settings_for(method: str, options: Mapping[str, Any] | None, tol: Any, size: int) -> dict[str, Any]:
    """The core's settings. An option whose value is None, even an unknown one, is left out."""
    settings = _defaults(method, size).copy()
    if options is None and tol is None:
        return settings
    if not isinstance(options, Mapping | None):
        raise TypeError(f"options must be a dictionary, not {type(options).__name__}")
    tests = () if tol is None else _TOL.get(method, ("gtol",))
    for name, value in [*((test, number(tol, "tol")) for test in tests), *(options or {}).items()]:
        if value is None:
            continue
        if name not in _OPTIONS or method not in _OPTIONS[name][2]:
            known = ", ".join(option for option, (_, _, methods) in _OPTIONS.items() if method in methods)
            raise ValueError(f"method {method!r} has no option {name!r}; its options are {known}")
        key, check, _ = _OPTIONS[name]
        settings[key] = check(value, name, size)
    if "ftol" in settings and method == "sqp":  # absolute, as SLSQP's is
        settings.setdefault("value_absolute", settings["ftol"])
    elif "ftol" in settings:  # relative to max(|f|, 1), as scipy's is
        settings = dict.fromkeys(("value_absolute", "value_relative"), settings["ftol"]) | settings
    if settings.get("return_hessian"):
        require_dense("return_hess", size)
    for key in ("absolute_step", "relative_step"):
        if isinstance(settings.get(key), np.ndarray):
            if settings.keys() >= {"absolute_step", "relative_step"}:
                raise ValueError("with a step for each parameter, give eps or finite_diff_rel_step, not both")
            settings["step_multiples"], settings[key] = settings[key], 1.0
    if "gamma" in settings:
        settings.setdefault("adaptive", False)
    constants = [0, *(settings[key] for key in ("sufficient", "flatness") if key in settings), 1]
    if any(first >= second for first, second in pairwise(constants)):
        raise ValueError("the options 'c1' and 'c2' lie between 0 and 1, and c1 must be less than c2")
    return settings
