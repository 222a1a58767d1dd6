"""One fit over rows that lie elsewhere. Named tuples are read by their fields' names."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.regression import Model, _Estimate

_Floats = NDArray[np.float64]
_Codes = NDArray[np.int32]
_Fields = tuple[Any, ...]
_Terms = tuple[float, _Floats, _Floats]

class Summed(Model):
    """The model whose work a `Search` does. Its sample is the central row."""

    def __init__(self, search: Any, intercepts: int, others: int, response_centre: float, /) -> None: ...

def maximise(problem: _Fields, options: _Fields, /) -> _Estimate:
    """The estimator's fit of a `Problem`."""

def response_centre(model: Model, /) -> float:
    """What the model has taken out of its intercept, besides its columns' centres."""

def own_scores(model: Model, x: _Floats, /) -> _Floats:
    """The weighted scores of its rows, at and of its own centred parameters."""

def own_terms(model: Model, x: _Floats, /) -> _Terms:
    """Its negative log-likelihood but for a constant, and the derivatives from which its covariance comes."""

def glm_search(
    model: Model, search: Any, totals: _Fields, units: _Floats, options: _Fields, /
) -> tuple[_Estimate, float]:
    """The core's search over a `GLMSearch`'s sums; and the intercept without columns, at its dispersion."""

def glm_totals(model: Model, /) -> tuple[float, float, float, float, float, float]:
    """Its rows' weight; y's centre, its mean less that and its variance; the constant; a typical offset."""

def glm_terms(expected: bool, shape: float, free_shape: bool, model: Model, x: _Floats, /) -> _Terms:
    """Minus the sum of the family's terms, and its derivatives. A free shape's logarithm ends `x`."""

def glm_sum(statistic: int, model: Model, x: _Floats, /) -> float:
    """That of one of the core's `Statistic`s."""

def aft_terms(model: Model, x: _Floats, /) -> _Terms:
    """The negative log-likelihood, and its derivatives."""

def aft_diagnose(
    family: str, estimate: _Fields, census: _Fields, spread: float, penalised: bool, /
) -> _Estimate:
    """The estimate, with an outcome that allows for the ways in which these models lack a maximum."""

def find_risks(rows: _Fields, /) -> _Floats:
    """Each row's weight times its relative hazard."""

def sum_by_time(spans: _Fields, rows: _Fields, /) -> tuple[_Floats, _Floats]:
    """At each time, the sums of ``risk * z`` over its survivors and over its events."""

def sum_exposed(spans: _Fields, rows: _Fields, hazards: _Floats, own: _Floats, /) -> _Floats:
    """The products of z, weighted by each row's risk times the hazard that falls on it."""

class Sweep:
    """A workspace for rows in order of time, and others that outlast them, whose sums are the `carry`."""

    def take(self, spans: _Fields, rows: _Fields, carry: _Floats, efron: bool, /) -> None:
        """The other methods are about these rows."""
    def jumps(self) -> tuple[_Floats, _Floats]:
        """The hazard and its rate at each time."""
    def totals(self) -> tuple[float, _Floats, _Floats, float]:
        """The core's `TermTotals`, `sum_exposed`, and the total hazard."""
    def steps(self, groups: NDArray[np.intp], /) -> _Floats:
        """Over each group of times, the sum of the hazard times the mean of z."""

def place_rows(x: NDArray[Any], centres: _Floats, strata: _Codes, places: _Codes, z: _Floats, /) -> None:
    """Those places of z become 1, and then x less the centre of each row's stratum."""

def sum_over_spans(spans: _Fields, values: _Floats, own: _Floats, /) -> _Floats:
    """For each row, the sum of the rows of `values` at the times that it survives, and `own` at its event."""

def sum_terms(
    survivors: _Floats, events: _Floats, counts: _Floats, weights: _Floats, efron: bool, /
) -> tuple[float, _Floats, _Floats]:
    """The fields of the core's `TermTotals`, and a row for each `Term`."""

def weighted_products(z: _Floats, weights: _Floats, /) -> _Floats:
    """``z.T @ diag(weights) @ z``."""
