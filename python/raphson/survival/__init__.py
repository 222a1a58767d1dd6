"""Survival regression."""

from raphson.survival import parametric, semiparametric
from raphson.survival.data import split_follow_up
from raphson.survival.parametric import *
from raphson.survival.semiparametric import *

__all__ = ["split_follow_up"]
__all__ += parametric.__all__
__all__ += semiparametric.__all__
