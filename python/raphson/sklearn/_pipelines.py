"""Curves and scores of a survival estimator that lies inside pipelines and searches."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson import metrics
from raphson._arguments import choose
from raphson._data.numeric import Floats
from raphson._extras import require
from raphson.metrics._inputs import read_horizons
from raphson.sklearn._outcome import read_outcome
from raphson.sklearn._survival import SurvivalRegressor
from raphson.survival.concordance import METHODS

_METRICS = ("concordance", "auc", "brier", "integrated_brier")


def predict_survival_function(model: Any, X: Any, *arguments: Any, **options: Any) -> NDArray[Any]:
    """The curves of a fitted pipeline or search: that method of its last step, on the transformed `X`.

    ``predict_survival_function(pipeline, X, times)`` is a (rows, times) array.
    """
    estimator, X = _last_step(model, X)
    return np.asarray(estimator.predict_survival_function(X, *arguments, **options))


def predict_cumulative_hazard_function(model: Any, X: Any, *arguments: Any, **options: Any) -> NDArray[Any]:
    """The cumulative hazards of a fitted pipeline or search, as in `predict_survival_function`."""
    estimator, X = _last_step(model, X)
    return np.asarray(estimator.predict_cumulative_hazard_function(X, *arguments, **options))


class Scorer:
    """A measure of `raphson.metrics`, for the `scoring` of a search or a cross-validation.

    Higher is better, so Brier scores are negated. It takes any survival estimator, also scikit-survival's,
    alone or as the last step of a pipeline.

    Parameters
    ----------
    metric : {"concordance", "auc", "brier", "integrated_brier"}
    times : float or array
        For all but the concordance. "auc" and "brier" give their mean over these. Each fold's follow-up must
        reach them.
    method, tau
        For the concordance, as in `raphson.metrics.concordance`.
    """

    def __init__(self, metric: str, times: Any = None, *, method: str = "harrell", tau: Any = None) -> None:
        self.metric = _METRICS[choose("metric", metric, _METRICS)]
        self.method, self.tau = METHODS[choose("method", method, METHODS)], tau
        if self.metric != "concordance" and (self.method != "harrell" or tau is not None):
            raise TypeError(f"method and tau are for the concordance, not for {metric}")
        if self.metric == "concordance" and times is not None:
            raise TypeError("concordance takes tau=, not times")
        self.times = None if self.metric == "concordance" else read_horizons(times)

    def __call__(self, model: Any, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The score of a fitted model on these rows."""
        estimator, X = _last_step(model, X)
        rows = read_outcome(y) | {"weights": sample_weight}
        if self.times is None:
            rows |= {"method": self.method, "tau": self.tau}
            if isinstance(estimator, SurvivalRegressor):
                return estimator._concordance(X, rows)
            return metrics.concordance(risk=estimator.predict(X), **rows).value
        if rows.pop("entry") is not None:
            raise ValueError(f"{self.metric} needs follow-up from time zero, but y has entry times")
        ranks_only = self.metric == "auc" and not hasattr(estimator, "predict_survival_function")
        risk = estimator.predict(X) if ranks_only else _probabilities(estimator, X, self.times)
        found = getattr(metrics, self.metric)(risk=risk, times=self.times, **rows)
        if np.isnan(score := float(np.mean(found.value))):
            raise ValueError(
                f"these rows have no {self.metric} at one of the times {self.times.tolist()}: it is "
                "beyond their follow-up, or has no cases or no controls. Choose other times, or fewer folds"
            )
        return score if self.metric == "auc" else -score

    def get_metadata_routing(self) -> Any:
        """Where scikit-learn routes metadata, the scorer takes any `sample_weight`."""
        request = require("sklearn.utils.metadata_routing", "sklearn").MetadataRequest(owner="Scorer")
        request.score.add_request(param="sample_weight", alias=True)
        return request

    def __repr__(self) -> str:
        own = f"method={self.method!r}, tau={self.tau!r}" if self.times is None else self.times.tolist()
        return f"Scorer({self.metric!r}, {own})"


def _last_step(model: Any, X: Any) -> tuple[Any, Any]:
    """The estimator that predicts for a model, and the rows as they reach it."""
    require("sklearn.utils.validation", "sklearn").check_is_fitted(model)
    while True:
        if hasattr(model, "best_estimator_"):
            model = model.best_estimator_
        elif hasattr(model, "steps"):
            model, X = model[-1], model[:-1].transform(X) if len(model) > 1 else X
        else:
            return model, X


def _probabilities(estimator: Any, X: Any, times: Floats) -> Floats:
    """Of the event by each time."""
    if isinstance(estimator, SurvivalRegressor):
        return np.asarray(-np.expm1(-estimator.predict_cumulative_hazard_function(X, times)))
    return np.array([1 - curve(times) for curve in estimator.predict_survival_function(X)])
