"""Maximum likelihood, for a log-density of the caller's."""

from raphson.optimize.likelihood.estimation import mle
from raphson.optimize.likelihood.result import LikelihoodFit

__all__ = ["LikelihoodFit", "mle"]
