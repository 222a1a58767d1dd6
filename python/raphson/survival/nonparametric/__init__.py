"""Kaplan-Meier curves and the log-rank test."""

from raphson.survival.nonparametric.fit import KaplanMeier, kaplan_meier

__all__ = ["KaplanMeier", "kaplan_meier"]
