"""Cox regression."""

from raphson.survival.semiparametric.fit import CoxFit
from raphson.survival.semiparametric.regression import cox
from raphson.survival.semiparametric.varying import VaryingCoxFit

__all__ = ["CoxFit", "VaryingCoxFit", "cox"]
