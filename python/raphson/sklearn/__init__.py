"""scikit-learn estimators, for pipelines and model selection."""

from raphson.sklearn._cross_validated import CoxRegressorCV, GLMClassifierCV, GLMRegressorCV
from raphson.sklearn._generalized import GLMClassifier, GLMRegressor
from raphson.sklearn._pipelines import Scorer, predict_cumulative_hazard_function, predict_survival_function
from raphson.sklearn._survival import AFTRegressor, CoxRegressor, PredictedCurve

__all__ = [
    "AFTRegressor",
    "CoxRegressor",
    "CoxRegressorCV",
    "GLMClassifier",
    "GLMClassifierCV",
    "GLMRegressor",
    "GLMRegressorCV",
    "PredictedCurve",
    "Scorer",
    "predict_cumulative_hazard_function",
    "predict_survival_function",
]

# A pickle names a class by its module, which must outlast the layout of this package.
for _name in __all__:
    globals()[_name].__module__ = __name__
