"""Survival regression."""

from raphson.survival import additive, batch, frailties, nonparametric, parametric, semiparametric
from raphson.survival.additive import *
from raphson.survival.batch import *
from raphson.survival.data import split_follow_up
from raphson.survival.frailties import *
from raphson.survival.nonparametric import *
from raphson.survival.parametric import *
from raphson.survival.semiparametric import *

__all__ = ["split_follow_up"]
__all__ += additive.__all__
__all__ += batch.__all__
__all__ += frailties.__all__
__all__ += nonparametric.__all__
__all__ += parametric.__all__
__all__ += semiparametric.__all__
