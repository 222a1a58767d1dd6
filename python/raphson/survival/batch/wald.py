"""Errors and p-values of a batch, computed in place: a temporary would grow with the number of fits."""

import numpy as np

from raphson._core.special import normal_sf
from raphson.survival.data.numeric import Floats


def to_root(squares: Floats) -> Floats:
    """Overwrite variances with their square roots. Those that rounding made negative become zero."""
    np.maximum(squares, 0, out=squares)
    return np.sqrt(squares, out=squares)


def two_sided_p(z: Floats) -> Floats:
    """The normal p-value of each statistic."""
    p: Floats = normal_sf(np.abs(z))
    p *= 2
    return p
