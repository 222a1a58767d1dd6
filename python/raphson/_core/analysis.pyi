"""Curves and checks. A place is a position among the event times, by stratum and then from the earliest."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core import parametric
from raphson._core.cox import Data

_Floats = NDArray[np.float64]
_Codes = NDArray[np.int32]
# time, event, entry, weights, offset, stratum codes, number of strata
_Columns = tuple[Any, ...]
# the data, their columns, the coefficients, threads
_Model = tuple[Data, _Columns, _Floats, int]
# the time of each place; each stratum's first place, and then the number of places
_Times = tuple[_Floats, _Codes]

def cox_times(model: _Model, /) -> _Times: ...
def cox_baseline(model: _Model, /) -> tuple[_Floats, float, _Floats, _Floats, _Floats]:
    """The central row and offset; then, by place, its log H, var(H) / H^2 and -d(log H) / d(coef)."""

def cox_predictors(model: _Model, out: _Floats, /) -> None: ...
def cox_log_expected(model: _Model, out: _Floats, /) -> None: ...
def cox_scores(model: _Model, weighted: bool, zeros: _Floats, /) -> None: ...
def cox_schoenfeld(model: _Model, zeros: _Floats, /) -> None: ...
def cox_trend(model: _Model, g: _Floats, /) -> tuple[_Floats, _Floats, _Floats, _Floats]:
    """The score for x g(t), and the information weighted by 1, g and g^2, with g centred."""

def cox_trend_scores(model: _Model, g: _Floats, zeros: _Floats, /) -> None:
    """Each row's weighted part of that score."""

def aft_scores(
    data: parametric.Data,
    dist: str,
    parameters: _Floats,
    divisors: _Floats | None,
    zeros: _Floats,
    threads: int,
    /,
) -> None:
    """The weighted scores of the parameters on centred columns, each row's over its divisor."""

def predictor(x: NDArray[Any], centre: _Floats, coef: _Floats, threads: int, /) -> _Floats:
    """``(x - centre) @ coef``, exactly equal for equal rows."""

def transform(rows: _Floats, matrix: _Floats, shift: _Floats, threads: int, /) -> None:
    """``rows[:] = rows @ matrix + shift``, for a square matrix."""

def count_pairs(
    columns: _Columns, risks: _Floats, cluster: _Codes | None, clusters: int, threads: int, /
) -> tuple[float, float, float, float]:
    """The concordant, discordant and tied pairs, and the variance of the concordance."""

def life_table(columns: _Columns, threads: int, /) -> tuple[_Times, _Floats, _Floats]:
    """The places; and at each, the weight of the events and of the others at risk."""

def follow_up_ends(columns: _Columns, /) -> _Floats:
    """Each stratum's last time of positive weight, or -inf."""

def log_rank(
    columns: _Columns, group: _Codes, groups: int, rho: float, gamma: float, threads: int, /
) -> tuple[float, int, float, _Floats, _Floats]:
    """The statistic, its degrees of freedom and p-value, and each group's observed and expected events."""

def quadratic_form(
    values: _Floats, cov: _Floats, places: list[int], tolerance: float, /
) -> tuple[float, int, _Floats, float]:
    """``values' cov^-1 values`` at some places, and there the rank, the inverse and its variance inflation.

    A place is left out if the earlier ones explain all but `tolerance` of its variance.
    """
