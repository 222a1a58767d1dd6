"""How often intervals cover the truth, and how often tests reject it."""

from harness import Suite

TEXT = """
Every figure comes from seeded data whose truth is known, through the public calls with their defaults.
"""

SUITE = Suite("Calibration", TEXT, tables=[])
