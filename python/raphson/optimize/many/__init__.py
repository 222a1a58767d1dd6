"""One curve fitted to each of many series."""

from raphson.optimize.many.curves import curve_fit_many
from raphson.optimize.many.global_fit import GlobalFit
from raphson.optimize.many.result import CurveFits

__all__ = ["CurveFits", "GlobalFit", "curve_fit_many"]
