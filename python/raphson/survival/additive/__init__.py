"""Additive hazards models."""

__all__: list[str] = []
