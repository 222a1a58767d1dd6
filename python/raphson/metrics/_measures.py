"""The public measures of discrimination and accuracy."""

from collections.abc import Callable, Iterable
from inspect import signature
from typing import Any

import numpy as np

from raphson._arguments import choose
from raphson._data.numeric import Floats
from raphson.metrics._estimates import Estimate, Scored
from raphson.metrics._inputs import read_scored, scoring_times
from raphson.metrics._results import Brier, Comparison, Metric
from raphson.survival.concordance import Concordance, Pairs

_TITLES = {
    "auc": "Time-dependent AUC",
    "brier": "Brier score",
    "integrated_brier": "integrated Brier score",
    "concordance": "concordance",
}


def auc(
    time: Any,
    event: Any,
    risk: Any,
    times: Any = None,
    *,
    data: Any = None,
    cause: Any = None,
    censored: Any = 0,
    weights: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    censoring_by: Any = None,
    missing: str = "raise",
) -> Metric:
    """The area under the ROC curve: the chance that a row with the event has a higher risk than one without.

    With survival times, the event is one by each of `times`. Rows that were censored by then are left out,
    and the others are weighted by the inverse of their chance of staying uncensored. The standard errors
    allow for the estimation of that chance.

    Parameters
    ----------
    time, event : array or str
        The follow-up of the rows to be scored, as for `raphson.cox`. For a binary outcome, such as that of
        a logistic model, `time` is None and `times` is left out.
    risk : array or str
        Any model's predictions, higher for an earlier event: (rows,), or (rows, times).
    times : float or array
        In any order. The result is NaN beyond follow-up, and where there are no cases or no controls.
    data : data frame or dict, optional
        Where names are looked up.
    cause, censored : optional
        For competing risks: the code in `event` of the cause that is predicted, and that of a censored row.
        Rows with other causes are controls.
    weights, cluster, robust : optional
        As for `raphson.cox`. Whole weights count rows, unless `robust` says that they are sampling weights.
    censoring_by : array, str or list, optional
        Groups whose censoring differs, such as cohorts. By default it is taken to be alike in all rows.
    missing : {"raise", "drop"}
        What to do with a row whose outcome or prediction is missing.
    """
    at = scoring_times(time, times)
    labels = {"weights": weights, "cluster": cluster, "robust": robust, "censoring_by": censoring_by}
    scored, (risks,) = read_scored(
        time, event, {"risk": risk}, len(at), data, cause, censored, missing, **labels
    )
    return Metric(*_fields("auc", time, at, *_with_errors(scored, scored.auc(risks, at))))


def brier(
    time: Any,
    event: Any,
    risk: Any,
    times: Any = None,
    *,
    data: Any = None,
    cause: Any = None,
    censored: Any = 0,
    weights: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    censoring_by: Any = None,
    missing: str = "raise",
) -> Brier:
    """The Brier score: the mean squared error of predicted probabilities. Lower is better.

    `risk` is the probability of the event by each time, such as ``1 - fit.survival(X, times)``. The other
    arguments are as for `auc`.
    """
    at = scoring_times(time, times)
    labels = {"weights": weights, "cluster": cluster, "robust": robust, "censoring_by": censoring_by}
    scored, (risks,) = read_scored(
        time, event, {"risk": risk}, len(at), data, cause, censored, missing, probabilities=True, **labels
    )
    observed = np.array([scored.incidence(horizon) for horizon in at]).clip(max=1)
    found = _with_errors(scored, scored.brier(risks, at))
    return Brier(*_fields("brier", time, at, *found, observed * (1 - observed)))


def integrated_brier(time: Any, event: Any, risk: Any, times: Any, **options: Any) -> Metric:
    """The mean of the Brier score from the first of `times` to the last, by the trapezoid rule.

    The arguments are those of `brier`.
    """
    at = scoring_times(time, times)
    check_options(brier, options)
    scored, (risks,) = read_scored(time, event, {"risk": risk}, len(at), probabilities=True, **options)
    (found,) = scored.integrated_brier(risks, at)
    return Metric(_TITLES["integrated_brier"], at, found.value, scored.error(found.influence), scored.df)


def concordance(
    time: Any,
    event: Any,
    risk: Any,
    method: str = "harrell",
    tau: Any = None,
    *,
    data: Any = None,
    cause: Any = None,
    censored: Any = 0,
    entry: Any = None,
    strata: Any = None,
    weights: Any = None,
    cluster: Any = None,
    missing: str = "raise",
) -> Concordance:
    """The share of comparable pairs in which the row with the higher risk has its event first.

    Parameters
    ----------
    time, event, data, cause, censored, missing
        As for `auc`. A row with an event of another cause stays comparable, as one that never has the event.
    risk : array or str
        A score for each row, higher for an earlier event.
    method : {"harrell", "uno"}
        Uno's weighs each pair by the inverse of its chance of being seen, so that censoring does not change
        what it estimates.
    tau : float, optional
        Only the events up to this time count. Uno's needs one at which enough rows remain.
    entry, strata, weights, cluster : optional
        As for `raphson.cox`. Pairs stay within strata, and any weights are sampling weights.
    """
    labels = {"entry": entry, "strata": strata, "weights": weights, "cluster": cluster}
    scored, (risks,) = read_scored(time, event, {"risk": risk}, 1, data, cause, censored, missing, **labels)
    return _pairs(scored, method, tau).count(np.ascontiguousarray(risks[:, 0]))[0]


def compare(
    metric: str | Callable[..., Any],
    time: Any,
    event: Any,
    risk: Any,
    reference: Any,
    times: Any = None,
    **options: Any,
) -> Comparison:
    """The difference between two models' predictions for the same rows, with its paired error and test.

    Neither model may have been fitted to these rows.

    Parameters
    ----------
    metric : {"auc", "brier", "integrated_brier", "concordance"}
        The measure, by its name or as its function.
    time, event, times, **options
        The measure's arguments. The concordance and a binary outcome have no `times`.
    risk, reference : array or str
        The predictions of each model.
    """
    names = tuple(_TITLES)
    name = names[choose("metric", getattr(metric, "__name__", metric), names)]
    models = {"risk": risk, "reference": reference}
    if name == "concordance" and times is not None:
        raise TypeError("concordance takes tau=, not times")
    check_options(concordance if name == "concordance" else brier, options)
    estimates: list[Iterable[Estimate]]
    if name == "concordance":
        at, settings = np.empty(0), (options.pop("method", "harrell"), options.pop("tau", None))
        scored, risks = read_scored(time, event, models, 1, **options, robust=True)
        counted = map(_pairs(scored, *settings).count, (np.ascontiguousarray(own[:, 0]) for own in risks))
        estimates = [
            [Estimate(found.value, influence, min(found._df, scored.df))] for found, influence in counted
        ]
    else:
        at = scoring_times(time, times)
        scored, risks = read_scored(time, event, models, len(at), probabilities=name != "auc", **options)
        estimates = [getattr(scored, name)(own, at) for own in risks]
    found = [
        (own.value, scored.error(own.influence - other.influence), own.df, other.value)
        for own, other in zip(*estimates, strict=True)
    ]
    value, se, df, base = np.transpose(found).copy() if name in ("auc", "brier") else found[0]
    return Comparison(*_fields(name, time, at, value, se, df, base))


def check_options(measure: Callable[..., Any], options: dict[str, Any]) -> None:
    """Refuse those that the measure does not take."""
    signature(measure).bind_partial(**options)


def _fields(name: str, time: Any, at: Floats, *columns: Any) -> tuple[Any, ...]:
    """Those of a result. A binary outcome has no times, and one number for each column."""
    if time is not None:
        return _TITLES[name], at, *columns
    return "AUC" if name == "auc" else _TITLES[name], at[:0], *(np.ravel(own).item() for own in columns)


def _pairs(scored: Scored, method: str, tau: Any) -> Pairs:
    return Pairs(scored.rows, method, tau, None if scored.cases is scored.rows.event else scored.cases)


def _with_errors(scored: Scored, estimates: Iterable[Estimate]) -> tuple[Floats, Floats, Floats]:
    values, errors, df = np.transpose([(own.value, scored.error(own.influence), own.df) for own in estimates])
    return values.copy(), errors.copy(), df.copy()
