"""Sums behind the measures of predictions."""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from raphson._core.regression import _Floats, _Sample

class _Pairs(TypedDict):
    concordant: float
    discordant: float
    tied: float

def count_pairs(sample: _Sample, risks: _Floats, influence: _Floats, threads: int, /) -> _Pairs:
    """The further columns "as_event" and "as_survivor" multiply a row's weight in that part of a pair.

    To `influence` it adds that of each cluster, or else of each row, in an order that `risks` do not affect.
    """

class Censoring:
    """Inverse-probability-of-censoring weights. Its arrays have the rows of positive weight, in `order`."""

    def __init__(self, sample: _Sample, cases: NDArray[np.bool_], unit: float, threads: int, /) -> None: ...
    def order(self) -> NDArray[np.int32]: ...
    def inverses(self) -> _Floats:
        """1 / G(T-)."""
    def weigh(self, horizon: float, /) -> _Floats:
        """Positive for the cases, negative for the controls, and NaN beyond follow-up."""
    def add_estimation(self, horizon: float, terms: _Floats, /) -> None:
        """Add to each row's weighted term its influence through the weights of all rows."""

class Auc:
    def __init__(self, rows: int, /) -> None: ...
    def rank(self, risks: _Floats, threads: int, /) -> None: ...
    def evaluate(self, weights: _Floats, /) -> float:
        """Given the signed weights, which it replaces with the rows' terms."""
