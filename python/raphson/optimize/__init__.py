"""Minimisation and root finding. Least squares is in `fitting`."""

from raphson.optimize.bounds import Bounds
from raphson.optimize.constraints import LinearConstraint, NonlinearConstraint
from raphson.optimize.minimization import maximize, minimize, scipy_method
from raphson.optimize.native import get_include
from raphson.optimize.result import OptimizeResult
from raphson.optimize.roots import root_scalar
from raphson.optimize.scalar import minimize_scalar

__all__ = [
    "Bounds",
    "LinearConstraint",
    "NonlinearConstraint",
    "OptimizeResult",
    "get_include",
    "maximize",
    "minimize",
    "minimize_scalar",
    "root_scalar",
    "scipy_method",
]
