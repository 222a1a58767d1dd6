"""scipy's methods that raphson does not have: the nearest to each, and what becomes of their options."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Nearest(NamedTuple):
    """What stands in for one of scipy's methods."""

    method: str | None  # without constraints. None chooses by the derivatives that were given
    renamed: Mapping[str, str] = {}
    tuning: str = ""  # options that only steer the method that does not run
    constrained: bool = False


_RADII = "initial_trust_radius max_trust_radius eta"

NEAREST = {
    "powell": Nearest("nelder-mead", {"xtol": "xatol", "ftol": "frtol"}, "direc"),
    "tnc": Nearest("lbfgs", {}, "scale offset maxCGit eta stepmx accuracy minfev rescale mesg_num"),
    "cobyla": Nearest("nelder-mead", {"tol": "xatol"}, "rhobeg catol f_target", True),
    "cobyqa": Nearest(
        "nelder-mead",
        {"final_tr_radius": "xatol", "feasibility_tol": "catol"},
        "initial_tr_radius scale catol f_target",
        True,
    ),
    "slsqp": Nearest("sqp", {}, "iprint", True),
    "trust-constr": Nearest(
        None,
        {"verbose": "disp"},
        "barrier_tol sparse_jacobian initial_tr_radius initial_constr_penalty initial_barrier_parameter "
        "initial_barrier_tolerance factorization_method",
        True,
    ),
    "dogleg": Nearest("trust-exact"),
    "trust-ncg": Nearest("newton-cg", {}, _RADII),
    "trust-krylov": Nearest("newton-cg", {}, f"{_RADII} inexact"),
    "trust-exact": Nearest("trust-exact", {}, "subproblem_maxiter"),
}


def translate(name: str, options: Mapping[str, Any], constrained: bool) -> dict[str, Any]:
    """The options of scipy's method `name`, for the method that stands in for it."""
    nearest = NEAREST[name]
    unused = set(nearest.tuning.split()) - ({"catol"} if constrained else set())
    renamed = ((nearest.renamed.get(option, option), value) for option, value in options.items())
    return {option: value for option, value in renamed if option not in unused}
