"""Nonlinear least squares and curve fitting."""

__all__: list[str] = []
