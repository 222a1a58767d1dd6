"""Many fits in one call."""

from raphson.survival.batch.fits import AFTFits, ParametricFits
from raphson.survival.batch.many import aft_many, cox_many, parametric_ph_many, royston_parmar_many

__all__ = ["AFTFits", "ParametricFits", "aft_many", "cox_many", "parametric_ph_many", "royston_parmar_many"]
