from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from raphson._core.regression import Model

_Floats = NDArray[np.float64]
_Codes = NDArray[np.int32]

class _Estimates(TypedDict):
    values: _Floats
    variances: _Floats

class _Test(TypedDict):
    statistic: float
    df: int
    p: float
    observed: _Floats
    expected: _Floats

class _RiskSets(TypedDict):
    times: _Floats
    bounds: _Codes
    events: _Floats
    totals: _Floats
    shifts: _Floats
    centre: _Floats
    means: _Floats
    expected: _Floats

class _Derivatives(TypedDict):
    score: _Floats
    information: _Floats

class _Average(TypedDict):
    values: _Floats
    slopes: _Floats

class History:
    def __init__(self, sample: object, causes: _Codes, threads: int, /) -> None: ...
    def gray_tests(self, group: _Codes, groups: int, causes: _Codes, rho: float, /) -> list[_Test]: ...

class LifeTable:
    def __init__(self, history: History, /) -> None: ...
    def times(self) -> _Floats: ...
    def bounds(self) -> _Codes: ...
    def events(self) -> _Floats: ...
    def survivors(self) -> _Floats: ...
    def incidence(self, cause: int, units: _Codes | None, counted: bool, threads: int, /) -> _Estimates: ...

class FineGray(Model):
    def __init__(self, counted: bool, exact_censoring: bool, /) -> None: ...
    def risk_sets(self, coef: _Floats, threads: int, /) -> _RiskSets: ...
    def weigh_times(
        self, coef: _Floats, factors: _Floats, scores: _Floats | None, threads: int, /
    ) -> _Derivatives: ...
    def influences(
        self, coef: _Floats, factors: _Floats, known_censoring: bool, result: _Floats, threads: int, /
    ) -> None: ...

def absolute_risks(terms: object, rows: object, threads: int, /) -> _Floats: ...
def variance_parts(
    terms: object,
    influences: object,
    first_unit: int,
    end_unit: int,
    rows: object,
    threads: int,
    /,
) -> _Floats: ...
def average_risks(
    terms: object,
    rows: object,
    shares: _Floats,
    times: _Floats,
    horizons: _Floats | None,
    by_term: _Floats,
    /,
) -> _Average: ...
