"""Survival curves averaged over a population."""

from raphson.survival.standardized.curves import Averager, HazardsOf, standardize

__all__ = ["Averager", "HazardsOf", "standardize"]
