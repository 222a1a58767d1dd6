"""Additive hazards models."""

from raphson.survival.additive.aalen_fit import AalenFit
from raphson.survival.additive.lin_ying_fit import LinYingFit
from raphson.survival.additive.regression import aalen, lin_ying

__all__ = ["AalenFit", "LinYingFit", "aalen", "lin_ying"]
