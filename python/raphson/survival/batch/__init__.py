"""Many fits in one call."""

from raphson.survival.batch.fits import AFTFits
from raphson.survival.batch.many import aft_many, cox_many

__all__ = ["AFTFits", "aft_many", "cox_many"]
