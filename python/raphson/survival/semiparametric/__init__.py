"""Cox regression."""

from raphson.survival.semiparametric.fit import CoxFit
from raphson.survival.semiparametric.regression import cox

__all__ = ["CoxFit", "cox"]
