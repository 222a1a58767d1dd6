"""Cox's model with coefficients that change with time. A term is a row of a column and a function."""

from typing import Protocol, TypedDict

import numpy as np
from numpy.typing import NDArray

from raphson._core.regression import Model

_Floats = NDArray[np.float64]
_Codes = NDArray[np.int32]

class _Jumps(TypedDict):
    """At each event time of each stratum, where the columns are at their `centre`."""

    times: _Floats
    bounds: _Codes
    centre: _Floats
    offset: float
    functions: _Floats
    logs: _Floats  # of the jumps of the cumulative hazard
    variances: _Floats  # at fixed coefficients, over the jumps' squares
    own: _Floats  # the share of a jump to which its events are exposed
    spared: _Floats  # the part of `variances` that their risk does not lessen
    means: _Floats  # of the columns, over Efron's terms of a jump
    event_means: _Floats  # and over the events

class Varying(Model):
    def __init__(self, efron: bool, terms: NDArray[np.intp], times: _Floats, values: _Floats, /) -> None:
        """`values` has the functions at the `times`, among which is every event time."""

    def jumps(self, parameters: _Floats, /) -> _Jumps: ...

class _Spans(Protocol):
    @property
    def x(self) -> _Floats: ...
    @property
    def offsets(self) -> _Floats: ...
    @property
    def first(self) -> _Codes: ...
    @property
    def stop(self) -> _Codes: ...
    @property
    def bounds(self) -> _Codes: ...

def exposures(
    rows: _Spans,
    terms: NDArray[np.intp],
    functions: _Floats,
    coef: _Floats,
    logs: _Floats,
    values: _Floats,
    /,
) -> _Floats:
    """For each row, the sum of ``exp(eta + logs[index]) values[index]`` over ``first <= index < stop``."""

def risk_sets(
    rows: _Spans, terms: NDArray[np.intp], functions: _Floats, coef: _Floats, /
) -> tuple[_Floats, _Floats]:
    """At each index, the log of the total ``exp(eta)`` of the rows that cover it, and their mean of x."""
