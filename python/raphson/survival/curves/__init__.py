"""Survival curves: what a model gives (`Hazards`), and what users then get (`StepCurves`, `CurvePlots`)."""

from raphson.survival.curves.hazards import Hazards, Interval
from raphson.survival.curves.methods import CurvePlots, StepCurves
from raphson.survival.curves.timeline import Timeline

__all__ = ["CurvePlots", "Hazards", "Interval", "StepCurves", "Timeline"]
