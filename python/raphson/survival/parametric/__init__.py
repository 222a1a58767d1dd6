"""Parametric survival regression."""

from raphson.survival.parametric.accelerated import AFTFit
from raphson.survival.parametric.fit import ParametricFit
from raphson.survival.parametric.regression import aft, parametric_ph, royston_parmar

__all__ = ["AFTFit", "ParametricFit", "aft", "parametric_ph", "royston_parmar"]
