"""The middle of a sandwich covariance: the spread of the scores."""

from typing import Any, NamedTuple

import numpy as np

from raphson._core import tape
from raphson._core.fitting import differentiate
from raphson.optimize.callbacks import Floats, PythonSpec, as_output
from raphson.optimize.fitting.parameters import Box
from raphson.optimize.likelihood.problem import Likelihood


class Meat(NamedTuple):
    spread: Floats
    units: int  # the clusters, or the rows


def read_clusters(cluster: Any, likelihood: Likelihood) -> Any:
    """A number from zero for each row that has weight."""
    labels = np.asarray(cluster)
    rows = likelihood.rows if likelihood.kept is None else likelihood.kept.size
    if labels.shape != (rows,):
        raise ValueError(f"cluster has shape {labels.shape}, but the log-density has {rows} rows")
    labels = labels if likelihood.kept is None else labels[likelihood.kept]
    codes: dict[Any, int] = {}
    numbers = np.array([codes.setdefault(label, len(codes)) for label in labels.tolist()])
    if any(label is None or (label == label) is not True for label in codes):
        raise ValueError("cluster has missing values; drop those rows, or give them no weight")
    return numbers


def find_scores(likelihood: Likelihood, params: Floats, box: Box) -> Floats:
    """The derivatives of the rows' log-densities, with a row for each parameter."""
    if likelihood.exact:
        return tape.tabulate(likelihood.model._tape(1), likelihood.data, likelihood.rows, params, 1)[1:]
    spec = PythonSpec(lambda _, *at: likelihood.terms(np.array(at)), (None,), "logpdf", as_output)
    with np.errstate(all="ignore"):
        return differentiate(spec, likelihood.rows, params, *box).T


def find_meat(likelihood: Likelihood, params: Floats, box: Box, clusters: Any) -> Meat:
    """A weight multiplies its row's score, as a sampling weight does."""
    scores = find_scores(likelihood, params, box)
    if likelihood.weights is not None:
        scores = scores * likelihood.weights
    if clusters is not None:
        scores = np.array([np.bincount(clusters, row) for row in scores])
    if scores.shape[1] < 2:
        raise ValueError(
            "robust errors need at least two clusters, and a logpdf that gives a value for each row"
        )
    return Meat(scores @ scores.T, scores.shape[1])
