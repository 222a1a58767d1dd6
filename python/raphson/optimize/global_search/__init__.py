"""Searches of a whole box."""

from raphson.optimize.global_search.evolution import differential_evolution
from raphson.optimize.global_search.starts import multistart

__all__ = ["differential_evolution", "multistart"]
