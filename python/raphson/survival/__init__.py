"""Survival regression."""

from raphson.survival.parametric import *
