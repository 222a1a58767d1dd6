from typing import TypedDict

from raphson._core.regression import Model, _Floats

class _Family(TypedDict):
    has_scale: bool  # to estimate
    has_shape: bool

families: dict[str, _Family]

class Aft(Model):
    def __init__(self, dist: str, /) -> None: ...

def tabulate(
    dist: str, function: int, z: _Floats, shape: float, derivatives: bool, threads: int, /
) -> _Floats:
    """The logarithm of W's density, survival, cdf or hazard (`function` 0 to 3), with a column for each z.

    The rows are the value and, if asked, its derivatives in z, zz and, with a shape Q, in Q, zQ and QQ.
    """

def quantile(dist: str, p: float, shape: float, /) -> float:
    """The quantile of W."""

def log_moment(dist: str, sigma: float, shape: float, /) -> float:
    """log E[exp(sigma W)], which may be infinite."""
