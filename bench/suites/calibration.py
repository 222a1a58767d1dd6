"""How often intervals cover the truth, and how often tests reject it."""

from harness import Suite
from suites import _calibration_competing, _calibration_curves, _calibration_fits, _calibration_screens

TEXT = """
Every figure comes from seeded data whose truth is known, through the public calls with their defaults.
Intervals should cover 95% of the time, and tests reject 5%. Fits that fail are left out; where that leaves
under 95% of the data sets, their number is in brackets.
"""

SUITE = Suite(
    "Calibration",
    TEXT,
    tables=[
        *_calibration_screens.TABLES,
        *_calibration_fits.TABLES,
        *_calibration_curves.TABLES,
        *_calibration_competing.TABLES,
    ],
)
