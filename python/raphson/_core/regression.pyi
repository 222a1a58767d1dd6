from collections.abc import Sequence
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float64]
# Named tuples, which the core reads by their fields' names.
_Sample = tuple[Any, ...]
_Options = tuple[Any, ...]

class _Estimate(TypedDict):
    outcome: int
    n_iter: int
    x: _Floats
    cov: _Floats
    naive_cov: _Floats
    robust: bool
    loglik: float
    loglik_start: float
    score_start: float
    aliased: tuple[int, ...]
    infinite: tuple[int, ...]

class _Fit(TypedDict):
    estimate: _Estimate
    # The model's by-products. With an intercept they include the `centre` of the columns, the `intercept`
    # there and its `covariances`.
    details: dict[str, Any]

class Traits:
    intercepts: int
    free_baselines: bool
    """Each stratum has a baseline that is not among the parameters."""
    models_clusters: bool
    """The estimates depend on the clusters, and not only their errors."""
    penalised: bool
    """The likelihood has a penalty of its own, which depends on all the columns."""

class Model:
    """A model's settings, and its own copy of the rows that it last took. Threads may then share it."""

    traits: Traits

    def assign(self, sample: _Sample, threads: int, /) -> None: ...
    def fit(self, sample: _Sample, options: _Options, robust: bool, threads: int, /) -> _Fit:
        """Take the sample, and fit it."""

    def refit(self, options: _Options, held: Sequence[int], threads: int, /) -> _Estimate:
        """The fit from `options.init`, where the `held` parameters stay."""

    def scores(self, parameters: _Floats, divisors: _Floats | None, zeros: _Floats, threads: int, /) -> None:
        """The weighted scores of the parameters on centred columns, each row's over its divisor."""

    def centre(self) -> _Floats:
        """The central row, which the model has taken out of X."""

    def score_moments(
        self, parameters: _Floats, sample: Any, unit: float, threads: int, /
    ) -> tuple[_Floats, _Floats]:
        """The total of the rows' scores, times `unit`, and its empirical covariance over the clusters."""
    def compact_covariates(self) -> tuple[Any, ...] | None:
        """The fields of a `SparseMatrix` of `covariates`, or None if the model's copy is dense."""
    def covariates(self) -> _Floats:
        """X, in the caller's row order."""
