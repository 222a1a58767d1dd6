"""A fit's details are `loglik_independent`, the `frailties`, and the row `origin` to which mu belongs."""

from typing import TypedDict

from raphson._core.regression import Model, _Floats, _Sample

class Semiparametric(Model):
    def __init__(self, fixed_theta: bool, /) -> None: ...

class Parametric(Model):
    def __init__(self, dist: str, truncated: bool, fixed_theta: bool, /) -> None: ...

class _Moved(TypedDict):
    x: _Floats
    cov: _Floats

def at_zero(origin: _Floats, strata: int, x: _Floats, cov: _Floats, /) -> _Moved:
    """The parameters and their covariance, with each stratum's mu moved from `origin` to zero."""

class _Uncertainty(TypedDict):
    slopes: _Floats  # of the log frailties, in the parameters
    variances: _Floats  # what the frailties add to that of the log of each sum

def uncertainty(
    sample: _Sample, parameters: _Floats, first: _Floats, last: _Floats, threads: int, /
) -> _Uncertainty:
    """For Cox's baseline and a positive theta. Each sums its jumps from index `first` to index `last`."""
