"""Fast, verified likelihood maximisation, curve fitting and survival regression."""

from importlib import import_module
from threading import RLock
from types import ModuleType
from typing import TYPE_CHECKING, Any

from raphson import _core
from raphson._build_info import build_info
from raphson._outcome import CollinearityWarning, ConvergenceWarning, Outcome

if TYPE_CHECKING:
    from raphson import metrics, models
    from raphson._compile import CompiledFunction, CompiledModel, compile
    from raphson._data.genotypes import Genotypes, genotypes
    from raphson._regression.effect import Effect
    from raphson._regression.pool import Pooled, pool
    from raphson._regression.refits import Bootstrap
    from raphson._regression.refits.genome_scan import GenomeScan
    from raphson._regression.refits.many import ManyFits
    from raphson._regression.refits.screen_result import ScreenResult
    from raphson._regression.standardize import Standardized
    from raphson._regression.table import EffectTable
    from raphson._screen import screen
    from raphson.generalized import GLMFit, GLMFits, glm, glm_many
    from raphson.generalized.path import GLMPath, PenalizedGLMFit, glm_path
    from raphson.optimize import (
        Bounds,
        LinearConstraint,
        NonlinearConstraint,
        OptimizeResult,
        get_include,
        maximize,
        minimize,
        minimize_scalar,
        root_scalar,
        scipy_method,
    )
    from raphson.optimize.fitting import CurveFit, Derived, FitError, Minima, curve_fit, least_squares
    from raphson.optimize.global_search import differential_evolution, multistart
    from raphson.optimize.likelihood import LikelihoodFit, mle
    from raphson.optimize.many import CurveFits, GlobalFit, curve_fit_many
    from raphson.optimize.systems import root
    from raphson.survival.additive import AalenFit, LinYingFit, aalen, lin_ying
    from raphson.survival.batch import (
        AFTFits,
        ParametricFits,
        aft_many,
        cox_many,
        parametric_ph_many,
        royston_parmar_many,
    )
    from raphson.survival.competing import (
        CauseSpecificFit,
        CumulativeIncidence,
        FineGrayFit,
        cause_specific,
        cumulative_incidence,
        fine_gray,
        fine_gray_many,
    )
    from raphson.survival.competing.path import FineGrayPath, PenalizedFineGrayFit, fine_gray_path
    from raphson.survival.frailties import FrailtyFit, frailty
    from raphson.survival.nonparametric import KaplanMeier, kaplan_meier
    from raphson.survival.nonparametric.intervals import Turnbull, turnbull
    from raphson.survival.outcome import CovariatePath, merge_follow_up, split_follow_up
    from raphson.survival.parametric import (
        AFTFit,
        ParametricFit,
        aft,
        parametric_ph,
        royston_parmar,
    )
    from raphson.survival.parametric.comparison import FamilyComparison, compare_families
    from raphson.survival.semiparametric import CoxFit, VaryingCoxFit, cox
    from raphson.survival.semiparametric.path import CoxPath, PenalizedCoxFit, cox_path

__version__ = _core.version

__all__ = [
    "AFTFit",
    "AFTFits",
    "AalenFit",
    "Bootstrap",
    "Bounds",
    "CauseSpecificFit",
    "CollinearityWarning",
    "CompiledFunction",
    "CompiledModel",
    "ConvergenceWarning",
    "CovariatePath",
    "CoxFit",
    "CoxPath",
    "CumulativeIncidence",
    "CurveFit",
    "CurveFits",
    "Derived",
    "Effect",
    "EffectTable",
    "FamilyComparison",
    "FineGrayFit",
    "FineGrayPath",
    "FitError",
    "FrailtyFit",
    "GLMFit",
    "GLMFits",
    "GLMPath",
    "GenomeScan",
    "Genotypes",
    "GlobalFit",
    "KaplanMeier",
    "LikelihoodFit",
    "LinYingFit",
    "LinearConstraint",
    "ManyFits",
    "Minima",
    "NonlinearConstraint",
    "OptimizeResult",
    "Outcome",
    "ParametricFit",
    "ParametricFits",
    "PenalizedCoxFit",
    "PenalizedFineGrayFit",
    "PenalizedGLMFit",
    "Pooled",
    "ScreenResult",
    "Standardized",
    "Turnbull",
    "VaryingCoxFit",
    "aalen",
    "aft",
    "aft_many",
    "build_info",
    "cause_specific",
    "compare_families",
    "compile",
    "cox",
    "cox_many",
    "cox_path",
    "cumulative_incidence",
    "curve_fit",
    "curve_fit_many",
    "differential_evolution",
    "fine_gray",
    "fine_gray_many",
    "fine_gray_path",
    "frailty",
    "genotypes",
    "get_include",
    "glm",
    "glm_many",
    "glm_path",
    "kaplan_meier",
    "least_squares",
    "lin_ying",
    "maximize",
    "merge_follow_up",
    "metrics",
    "minimize",
    "minimize_scalar",
    "mle",
    "models",
    "multistart",
    "parametric_ph",
    "parametric_ph_many",
    "pool",
    "root",
    "root_scalar",
    "royston_parmar",
    "royston_parmar_many",
    "scipy_method",
    "screen",
    "split_follow_up",
    "turnbull",
]

# An area is imported when one of its names is first used.
_AREAS = {
    "_compile": "CompiledFunction CompiledModel compile",
    "optimize": (
        "Bounds LinearConstraint NonlinearConstraint OptimizeResult "
        "get_include maximize minimize minimize_scalar root_scalar scipy_method"
    ),
    "optimize.systems": "root",
    "optimize.fitting": "CurveFit Derived FitError Minima curve_fit least_squares",
    "optimize.global_search": "differential_evolution multistart",
    "optimize.likelihood": "LikelihoodFit mle",
    "optimize.many": "CurveFits GlobalFit curve_fit_many",
    "survival.additive": "AalenFit LinYingFit aalen lin_ying",
    "survival.batch": "AFTFits ParametricFits aft_many cox_many parametric_ph_many royston_parmar_many",
    "_regression.refits.many": "ManyFits",
    "_regression.refits.screen_result": "ScreenResult",
    "_screen": "screen",
    "_regression.effect": "Effect",
    "_regression.pool": "Pooled pool",
    "_regression.standardize": "Standardized",
    "_regression.table": "EffectTable",
    "_data.genotypes": "Genotypes genotypes",
    "_regression.refits.genome_scan": "GenomeScan",
    "generalized": "GLMFit GLMFits glm glm_many",
    "survival.outcome": "CovariatePath merge_follow_up split_follow_up",
    "survival.competing": (
        "CauseSpecificFit CumulativeIncidence FineGrayFit "
        "cause_specific cumulative_incidence fine_gray fine_gray_many"
    ),
    "survival.competing.path": "FineGrayPath PenalizedFineGrayFit fine_gray_path",
    "survival.frailties": "FrailtyFit frailty",
    "survival.nonparametric": "KaplanMeier kaplan_meier",
    "survival.nonparametric.intervals": "Turnbull turnbull",
    "survival.parametric": "AFTFit ParametricFit aft parametric_ph royston_parmar",
    "survival.parametric.comparison": "FamilyComparison compare_families",
    "_regression.refits": "Bootstrap",
    "survival.semiparametric": "CoxFit VaryingCoxFit cox",
    "generalized.path": "GLMPath PenalizedGLMFit glm_path",
    "survival.semiparametric.path": "CoxPath PenalizedCoxFit cox_path",
}
_MODULES = ("metrics", "models", "optimize")
# Two threads that import overlapping areas can deadlock on the modules' own locks.
_IMPORTING = RLock()


def _import(name: str) -> ModuleType:
    with _IMPORTING:
        return import_module(f"raphson.{name}")


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return _import(name)
    for area, names in _AREAS.items():
        if name in names.split():
            return globals().setdefault(name, getattr(_import(area), name))
    raise AttributeError(f"module 'raphson' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *(name for name in globals() if name.startswith("__"))]
