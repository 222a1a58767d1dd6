"""Minimisation, root finding and least squares."""

from raphson.optimize import fitting
from raphson.optimize.bounds import Bounds
from raphson.optimize.fitting import *
from raphson.optimize.minimization import maximize, minimize, scipy_method
from raphson.optimize.native import get_include
from raphson.optimize.result import OptimizeResult
from raphson.optimize.roots import root_scalar

__all__ = ["Bounds", "OptimizeResult", "get_include", "maximize", "minimize", "root_scalar", "scipy_method"]
__all__ += fitting.__all__
