"""Kaplan-Meier curves and the log-rank test."""

__all__: list[str] = []
