"""Fast, verified likelihood maximisation, curve fitting and survival regression."""

from raphson import _core, models
from raphson._build_info import build_info
from raphson._outcome import ConvergenceWarning, Outcome
from raphson.compile import CompiledModel, CurveFits, LikelihoodFit, compile, curve_fit_many, mle
from raphson.optimize import (
    Bounds,
    OptimizeResult,
    get_include,
    maximize,
    minimize,
    root_scalar,
    scipy_method,
)
from raphson.optimize.fitting import CurveFit, FitError, Minima, curve_fit, least_squares, multistart
from raphson.survival.additive import AalenFit, LinYingFit, aalen, lin_ying
from raphson.survival.batch import AFTFits, Bootstrap, ManyFits, ScreenResult, aft_many, cox_many, screen
from raphson.survival.data import split_follow_up
from raphson.survival.frailties import FrailtyFit, frailty
from raphson.survival.nonparametric import KaplanMeier, kaplan_meier
from raphson.survival.parametric import AFTFit, aft
from raphson.survival.semiparametric import CoxFit, cox

__version__ = _core.version

__all__ = [
    "AFTFit",
    "AFTFits",
    "AalenFit",
    "Bootstrap",
    "Bounds",
    "CompiledModel",
    "ConvergenceWarning",
    "CoxFit",
    "CurveFit",
    "CurveFits",
    "FitError",
    "FrailtyFit",
    "KaplanMeier",
    "LikelihoodFit",
    "LinYingFit",
    "ManyFits",
    "Minima",
    "OptimizeResult",
    "Outcome",
    "ScreenResult",
    "aalen",
    "aft",
    "aft_many",
    "build_info",
    "compile",
    "cox",
    "cox_many",
    "curve_fit",
    "curve_fit_many",
    "frailty",
    "get_include",
    "kaplan_meier",
    "least_squares",
    "lin_ying",
    "maximize",
    "minimize",
    "mle",
    "models",
    "multistart",
    "root_scalar",
    "scipy_method",
    "screen",
    "split_follow_up",
]
