"""Survival models: a subpackage for each, and here what they share."""

import sys

from raphson._regression import chi_squared, estimate, inference
from raphson.survival.outcome import split

# Small results pickle by their classes' names, which had these modules in format version 1.
_MOVED = {"chi_squared": chi_squared, "estimate": estimate, "inference": inference}
_MOVED |= {"data": split, "data.split": split}
sys.modules.update({f"{__name__}.{name}": module for name, module in _MOVED.items()})
