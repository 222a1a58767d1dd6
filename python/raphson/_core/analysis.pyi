"""Curves and checks. An index is a position among the event times, by stratum and then from the earliest."""

from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from raphson._core.regression import _Floats, _Sample

_Codes = NDArray[np.int32]
_Fitted = tuple[Any, ...]  # the named tuple of a Cox fit

class _Times(TypedDict):
    times: _Floats  # of each index
    bounds: _Codes  # each stratum's first index, and then the number of indices

class _Baseline(TypedDict):
    centre: _Floats  # the central row
    offset: float
    log_hazards: _Floats  # by index, its log H
    variances: _Floats  # var(H) / H^2
    means: _Floats  # -d(log H) / d(coef)

class _Trend(TypedDict):
    score: _Floats
    plain: _Floats
    cross: _Floats
    square: _Floats

def cox_times(fit: _Fitted, /) -> _Times: ...
def cox_hazard_means(fit: _Fitted, indices: NDArray[np.intp], out: _Floats, /) -> None:
    """Write the baseline's means at some ascending indices over zeros."""

def cox_baseline(fit: _Fitted, with_means: bool, /) -> _Baseline: ...
def cox_predictors(fit: _Fitted, out: _Floats, /) -> None: ...
def cox_log_expected(fit: _Fitted, out: _Floats, /) -> None: ...
def cox_schoenfeld(fit: _Fitted, zeros: _Floats, /) -> None: ...
def cox_trend(fit: _Fitted, g: _Floats, /) -> _Trend:
    """The score for x g(t), and the information weighted by 1, g and g^2, with g centred."""

def cox_trend_scores(fit: _Fitted, g: _Floats, zeros: _Floats, /) -> None:
    """Each row's weighted part of that score."""

def predictor(x: Any, centre: _Floats, coef: _Floats, threads: int, /) -> _Floats:
    """``(x - centre) @ coef``, exactly equal for equal rows."""

def transform(rows: _Floats, matrix: _Floats, shift: _Floats, threads: int, /) -> None:
    """``rows[:] = rows @ matrix + shift``, for a square matrix."""

class _LifeTable(TypedDict):
    indices: _Times
    events: _Floats  # their weight at each index
    survivors: _Floats  # that of the others at risk

def life_table(sample: _Sample, threads: int, /) -> _LifeTable: ...
def follow_up_ends(sample: _Sample, /) -> _Floats:
    """Each stratum's last time of positive weight, or -inf."""

class _LogRank(TypedDict):
    statistic: float
    df: int
    p: float
    observed: _Floats
    expected: _Floats

def log_rank(
    sample: _Sample, group: _Codes, groups: int, rho: float, gamma: float, threads: int, /
) -> _LogRank: ...

class _QuadraticForm(TypedDict):
    value: float
    rank: int
    inverse: _Floats
    inflation: float

def quadratic_form(values: _Floats, cov: _Floats, indices: list[int], tolerance: float, /) -> _QuadraticForm:
    """``values' cov^-1 values`` at some indices, and there the rank, the inverse and its variance inflation.

    An index is left out if the earlier ones explain all but `tolerance` of its variance.
    """
