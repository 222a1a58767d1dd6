from typing import Any, TypedDict

from numpy.typing import NDArray

from raphson._core.regression import Model, _Estimate, _Sample
from raphson._core.regression_batch import _Named, _Positions, _Results, _Watch

class _NullFit(TypedDict):
    estimate: _Estimate  # in the core's centred parameters
    dispersion: float  # NaN unless it is asked for

def null_fit(
    model: Model, specification: _Named, sample: _Sample, added: int, with_dispersion: bool, threads: int, /
) -> _NullFit:
    """The fit of a screen's model without the `added` columns that each feature brings."""

def features(
    model: Model,
    specification: _Named,
    sample: _Sample,
    null: _Named,
    features: NDArray[Any],
    kept: _Positions | None,
    testing: _Named,
    threads: int,
    watch: _Watch,
    /,
) -> _Results | int:
    """The results, or the position of a column that is not usable."""

class NullRows:
    """What each row adds to any feature's score test."""

    usable: bool

    def __init__(self, model: Model, specification: _Named, sample: _Sample, threads: int, /) -> None: ...
    def test(
        self, features: NDArray[Any], missing_code: float, testing: _Named, threads: int, watch: _Watch, /
    ) -> _Results:
        """The results of those that it marks as `tested`, and every feature's `mean` and `n_missing`."""
