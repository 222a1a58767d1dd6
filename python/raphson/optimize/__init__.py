"""Minimisation, root finding and least squares."""

from raphson.optimize import fitting
from raphson.optimize._bounds import Bounds
from raphson.optimize._minimize import maximize, minimize, scipy_method
from raphson.optimize._native import get_include
from raphson.optimize._result import OptimizeResult
from raphson.optimize._root import root_scalar
from raphson.optimize.fitting import *

__all__ = ["Bounds", "OptimizeResult", "get_include", "maximize", "minimize", "root_scalar", "scipy_method"]
__all__ += fitting.__all__
