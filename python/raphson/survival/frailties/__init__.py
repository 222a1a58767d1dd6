"""Shared frailty models."""

from raphson.survival.frailties.fit import FrailtyFit
from raphson.survival.frailties.regression import frailty

__all__ = ["FrailtyFit", "frailty"]
