"""Survival curves: a model gives `Hazards`, and the rest follows from them."""

from raphson.survival.curves.hazards import Hazards, Interval
from raphson.survival.curves.steps import StepHazards
from raphson.survival.curves.timeline import Timeline

__all__ = ["Hazards", "Interval", "StepHazards", "Timeline"]
