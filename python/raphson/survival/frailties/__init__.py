"""Shared frailty models."""

__all__: list[str] = []
