"""Models that run as native code, and the fits that build on them.

`raphson.compile` is the function, which hides this package: import from it as `from raphson.compile import`.
"""

from raphson.compile.box_search import multistart
from raphson.compile.likelihood_fit import LikelihoodFit
from raphson.compile.many import CurveFits, curve_fit_many
from raphson.compile.maximum_likelihood import mle
from raphson.compile.model import CompiledModel, compile

__all__ = ["CompiledModel", "CurveFits", "LikelihoodFit", "compile", "curve_fit_many", "mle", "multistart"]
