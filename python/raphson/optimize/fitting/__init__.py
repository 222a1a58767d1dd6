"""Nonlinear least squares and curve fitting."""

from raphson.optimize.fitting.curves import FitError, curve_fit
from raphson.optimize.fitting.derived import Derived
from raphson.optimize.fitting.minima import Minima
from raphson.optimize.fitting.result import CurveFit
from raphson.optimize.fitting.squares import least_squares

__all__ = ["CurveFit", "Derived", "FitError", "Minima", "curve_fit", "least_squares"]
