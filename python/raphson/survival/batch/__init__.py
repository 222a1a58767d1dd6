"""Many fits in one call."""

from raphson._regression.refits.screen_result import ScreenResult
from raphson.survival.batch.fits import AFTFits, ManyFits
from raphson.survival.batch.many import aft_many, cox_many
from raphson.survival.batch.screening import screen

__all__ = ["AFTFits", "ManyFits", "ScreenResult", "aft_many", "cox_many", "screen"]
