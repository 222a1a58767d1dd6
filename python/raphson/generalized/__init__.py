"""Generalized linear models."""

from raphson.generalized.fit import GLMFit
from raphson.generalized.many import GLMFits, glm_many
from raphson.generalized.regression import glm

__all__ = ["GLMFit", "GLMFits", "glm", "glm_many"]
