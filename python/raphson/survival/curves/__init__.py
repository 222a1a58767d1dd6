"""Survival curves: what a model gives (`Hazards`), and what users then get (`Curves`)."""

from raphson.survival.curves.hazards import Hazards, Interval
from raphson.survival.curves.methods import Curves
from raphson.survival.curves.steps import StepHazards
from raphson.survival.curves.timeline import Timeline

__all__ = ["Curves", "Hazards", "Interval", "StepHazards", "Timeline"]
