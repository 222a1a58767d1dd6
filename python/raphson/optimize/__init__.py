"""Minimisation, root finding and least squares."""

__all__: list[str] = []
