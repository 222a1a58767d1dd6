from typing import Any, TypedDict

from numpy.typing import NDArray

from raphson._core.regression import Model, _Estimate, _Sample
from raphson._core.regression_batch import _Named, _Positions, _Results, _Watch

class _NullFit(TypedDict):
    estimate: _Estimate  # in the core's centred parameters
    dispersion: float  # NaN but `with_rows`
    informations: NDArray[Any]  # each row's, in its predictor; empty but `with_rows`

def null_fit(
    model: Model, specification: _Named, sample: _Sample, added: int, with_rows: bool, threads: int, /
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

def describe(sample: _Sample, features: NDArray[Any], kept: _Positions | None, /) -> _Results:
    """Each feature's `mean` and `n_missing` in the sample's rows."""

class Departures:
    """The cells of some columns that differ from each column's usual value."""

    def __init__(self, rows: int, missing_code: float, probes: NDArray[Any] | None, /) -> None: ...
    @staticmethod
    def spaced_probes(rows: int, /) -> NDArray[Any]:
        """The rows whose median is by default the usual value."""

    def __len__(self) -> int: ...
    def is_full(self) -> bool: ...
    def clear(self) -> None: ...
    def append(self, columns: NDArray[Any], /) -> None: ...
    def append_sparse(self, rows: NDArray[Any], calls: NDArray[Any], /) -> None:
        """One column of hard calls, which is zero in the other rows."""

class NullRows:
    """What each of the features' `height` rows adds to any score test."""

    usable: bool

    def __init__(
        self,
        model: Model,
        specification: _Named,
        sample: _Sample,
        null: _Named,
        kept: _Positions | None,
        height: int,
        threads: int,
        /,
    ) -> None: ...
    def test(
        self, features: NDArray[Any] | Departures, testing: _Named, threads: int, watch: _Watch, /
    ) -> _Results:
        """The results of those that it marks as `tested`, and every feature's `mean` and `n_missing`."""
