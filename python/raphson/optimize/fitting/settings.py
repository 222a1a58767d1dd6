"""The options that `least_squares` and `curve_fit` share."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np

from raphson._arguments import choose, read_flag
from raphson.optimize.callbacks import PythonSpec, as_floats, as_output
from raphson.optimize.options import count, number

Settings: TypeAlias = dict[str, Any]

# Each in the order of the core's enum.
_LOSSES = ("linear", "huber", "soft_l1", "cauchy", "arctan", "poisson")
_SOLVERS = ("auto", "cholesky", "lu", "qr", "svd")
_DAMPINGS = ("adaptive", "diagonal", "identity")

_METHODS = ("lm", "gauss-newton", "trf", "dogbox")
_DIFFERENCES = ("2-point", "3-point", "cs")
_CLASSIC = ("initial_damping", "up", "down", "cutoff")
_LM_ONLY = ("damping", "update", "geodesic", "x_scale", *_CLASSIC)

# The most parameters, and cells, of a dense Jacobian.
_MOST_DENSE = 10_000
_MOST_CELLS = 2**31


# Where each evaluation is a call of the user's, the core's own last digit is not worth an iteration.
CALLBACK_DEFAULTS: Settings = {"tolerance": 1e-9}


def _loss(value: Any, name: str) -> Settings:
    if callable(value):
        return {"loss": len(_LOSSES), "rho": PythonSpec(value, (), name, as_output)}
    return {"loss": choose(name, value, _LOSSES)}


def _xtol(value: Any, name: str) -> Settings:
    size = number(value, name)
    # The certifier must not end the solve before a test that is tighter than its own.
    return {"step_relative": size, "tolerance": min(max(size, 1e-14), 1e-10)}


def _x_scale(value: Any, name: str) -> Settings:
    if isinstance(value, str) and value == "jac":
        return {}
    sizes = as_floats(value, name)
    if not ((sizes > 0) & (sizes < np.inf)).all():
        raise ValueError("x_scale must be 'jac' or positive numbers")
    return {"metric": _DAMPINGS.index("identity"), "fixed_metric": 1 / sizes}


def _diff_step(value: Any, name: str) -> Settings:
    steps = {number(step, name, 1e-15, 1) for step in np.ravel(value).tolist()}
    if len(steps) != 1:
        raise ValueError("diff_step must be one number for all parameters; leave it out for adaptive steps")
    return {"relative_step": steps.pop()}


def _tr_solver(value: Any, name: str) -> Settings:
    choose(name, value, ("exact", "lsmr"))  # dense and sparse steps are both factorised
    return {}


def _limit(key: str) -> Callable[[Any, str], Settings]:
    def read(value: Any, name: str) -> Settings:
        limit = 0 if name == "maxfev" and value == 0 else count(value, name, 1)  # scipy's zero is its default
        return {key: limit, "max_iterations": limit} if limit else {}

    return read


# Each turns an option's value and name into settings for the core.
_OPTIONS: dict[str, Callable[[Any, str], Settings]] = {
    "loss": _loss,
    "f_scale": lambda value, name: {"f_scale": number(value, name, 1e-150, 1e150)},
    "xtol": _xtol,
    "ftol": lambda value, name: {"value_relative": number(value, name)},
    "gtol": lambda value, name: {"cosine_tolerance": number(value, name)},
    "max_nfev": _limit("max_evaluations"),
    "maxfev": _limit("max_calls"),
    "max_iter": lambda value, name: {"max_iterations": count(value, name)},
    "diff_step": _diff_step,
    "tr_solver": _tr_solver,
    "tr_options": lambda value, name: {},
    "workers": lambda value, name: {},  # it could change nothing but the speed
    "epsfcn": lambda value, name: {"relative_step": max(number(value, name, 0, 1), 2.0**-52) ** 0.5},
    "linear_solver": lambda value, name: {"linear_solver": choose(name, value, _SOLVERS)},
    "damping": lambda value, name: {"metric": choose(name, value, _DAMPINGS)},
    "x_scale": _x_scale,
    "update": lambda value, name: {"classic": choose(name, value, ("trust-region", "classic"))},
    "initial_damping": lambda value, name: {"lambda": number(value, name, 0, 1e100)},
    "up": lambda value, name: {"up": number(value, name, 1.25, 1e10)},
    "down": lambda value, name: {"down": number(value, name, 1, 1e10)},
    "cutoff": lambda value, name: {"cutoff": read_flag(name, value)},
    "geodesic": lambda value, name: {"geodesic_after": 0 if read_flag(name, value) else 2**31 - 1},
}


def read_settings(method: str | None, options: Mapping[str, Any], size: int) -> Settings:
    """The core's settings, for `size` parameters. An option whose value is None keeps its default."""
    settings: Settings = {}
    if method is not None and choose("method", method, _METHODS) == 1:
        settings["gauss_newton"] = True
    if not options:
        return settings
    for name, value in options.items():
        if name not in _OPTIONS and value is not None:
            raise TypeError(f"there is no option {name!r}; the solver's options are {', '.join(_OPTIONS)}")
    given = {name: _OPTIONS[name](value, name) for name, value in options.items() if value is not None}
    for name, part in given.items():
        if part and name in _LM_ONLY and "gauss_newton" in settings:
            raise ValueError(f"{name} is an option of method 'lm', and 'gauss-newton' has no damping")
        if name in _CLASSIC and given.get("update") == {"classic": False}:
            raise ValueError(f"{name} is an option of update='classic'")
        settings |= part | ({"classic": True} if name in _CLASSIC else {})
    settings |= given.get("max_iter", {})
    if "fixed_metric" in settings:
        if "damping" in given:
            raise ValueError("x_scale sets the damping's diagonal, so it cannot be given with damping")
        if settings["fixed_metric"].shape not in ((), (1,), (size,)):
            raise ValueError(f"x_scale must be one number, or one for each of the {size} parameters")
        settings["fixed_metric"] = settings["fixed_metric"] * np.ones(size)
    return settings


def loss_name(settings: Settings) -> str:
    name: str = (*_LOSSES, "a callable")[settings.get("loss", 0)]
    return name


def fits_counts(settings: Settings, sigma: Any) -> bool:
    """Whether the loss is Poisson's."""
    poisson = loss_name(settings) == "poisson"
    if poisson and sigma is not None:
        raise ValueError("loss='poisson' takes no sigma: a count's variance is its mean")
    return poisson


def read_differences(jac: Any, settings: Settings) -> str | None:
    """The kind of differences that `jac` asks for, which goes into `settings`; or None for a function.

    Where complex steps cannot be taken, as for native code, they become central differences.
    """
    if not isinstance(jac, str):
        return _DIFFERENCES[0] if jac is None else None
    kind = choose("jac", jac, _DIFFERENCES)
    settings["central"] = kind > 0
    return _DIFFERENCES[kind]


def check_dense(rows: int, size: int) -> None:
    if size > _MOST_DENSE or rows * size > _MOST_CELLS:
        raise ValueError(
            f"a dense Jacobian is limited to {_MOST_DENSE} parameters and 2**31 entries, but this one is "
            f"{rows} x {size}; give least_squares a sparse jac, or jac_sparsity"
        )


def stored_settings(settings: Any) -> bool:
    """Whether settings from a pickle are fit for the core."""
    choices = {"loss": len(_LOSSES) + 1, "linear_solver": len(_SOLVERS), "metric": len(_DAMPINGS)}
    return all(
        value in range(choices[key]) if key in choices else isinstance(value, int | float) and value >= 0
        for key, value in settings.items()
        if key != "fixed_metric"
    )
