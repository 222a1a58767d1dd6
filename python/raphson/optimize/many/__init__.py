"""One curve fitted to each of many series."""

from raphson.optimize.many.curves import CurveFits, curve_fit_many

__all__ = ["CurveFits", "curve_fit_many"]
