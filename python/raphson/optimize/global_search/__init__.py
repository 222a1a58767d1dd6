"""Searches of a whole box."""

from raphson.optimize.global_search.starts import multistart

__all__ = ["multistart"]
