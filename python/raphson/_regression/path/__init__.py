"""Lasso and elastic-net paths of any model that gives its likelihood in the linear predictor."""

from raphson._regression.path.fit import PenalizedFit
from raphson._regression.path.folds import read_folds
from raphson._regression.path.model import PathModel
from raphson._regression.path.result import Path
from raphson._regression.path.settings import TOL, read_settings

__all__ = ["TOL", "Path", "PathModel", "PenalizedFit", "read_folds", "read_settings"]
