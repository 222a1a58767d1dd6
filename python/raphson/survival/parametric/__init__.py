"""Parametric survival regression."""

from raphson.survival.parametric.fit import AFTFit
from raphson.survival.parametric.regression import aft

__all__ = ["AFTFit", "aft"]
