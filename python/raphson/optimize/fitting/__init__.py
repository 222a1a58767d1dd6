"""Nonlinear least squares and curve fitting."""

from raphson.optimize.fitting._curve_fit import FitError, curve_fit
from raphson.optimize.fitting._least_squares import least_squares
from raphson.optimize.fitting._multistart import Minima, multistart
from raphson.optimize.fitting.result import CurveFit

__all__ = ["CurveFit", "FitError", "Minima", "curve_fit", "least_squares", "multistart"]
