"""Traces a NumPy model, differentiates it, and lowers it to code that the core runs."""

from raphson._compile.model import CompiledModel, compile
from raphson._compile.objectives import CompiledFunction

__all__ = ["CompiledFunction", "CompiledModel", "compile"]
