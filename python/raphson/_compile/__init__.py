"""Traces a NumPy model, differentiates it, and lowers it to code that the core runs."""

from raphson._compile.model import CompiledModel, compile

__all__ = ["CompiledModel", "compile"]
