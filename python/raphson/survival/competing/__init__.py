"""Competing risks: cumulative incidence, cause-specific hazards, and Fine and Gray's regression."""

from raphson.survival.competing.cause_specific_fit import CauseSpecificFit
from raphson.survival.competing.curves import CumulativeIncidence, cumulative_incidence
from raphson.survival.competing.fine_gray_fit import FineGrayFit
from raphson.survival.competing.regression import cause_specific, fine_gray, fine_gray_many

__all__ = [
    "CauseSpecificFit",
    "CumulativeIncidence",
    "FineGrayFit",
    "cause_specific",
    "cumulative_incidence",
    "fine_gray",
    "fine_gray_many",
]
