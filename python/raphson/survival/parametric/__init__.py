"""Parametric survival regression."""

__all__: list[str] = []
