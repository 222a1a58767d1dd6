"""The fitted distributions of new rows, with delta-method intervals."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._core import parametric as core
from raphson._core.analysis import predictor
from raphson._threads import thread_count
from raphson.survival.curves.hazards import read_shares
from raphson.survival.data import read_times
from raphson.survival.data.groups import Codes
from raphson.survival.data.numeric import Floats
from raphson.survival.estimate import Estimate

_SURVIVAL, _HAZARD = 1, 3
# This log time stands for an infinite one, or less it for zero, so that limits come out of the same formulas.
_FAR = 2.0**16
# An interval needs a dozen temporaries of its own size, so it is found in blocks that stay in cache.
_BLOCK_CELLS = 12_000


class Origin(NamedTuple):
    """A central row, its linear predictor, and its covariances with that predictor as the intercept."""

    x: Floats
    eta: float
    cov: Floats


class Logarithm(NamedTuple):
    """The log of a prediction and, if asked for, its derivatives in eta, the log scale and any shape."""

    value: Floats
    slopes: Sequence[Any] = ()


class Distributions:
    """The distribution of T for each of some rows. Results have a row for each of them."""

    def __init__(
        self,
        dist: str,
        estimate: Estimate,
        origin: Origin,
        x: NDArray[Any],
        strata: Codes | None,
        offsets: Floats | None,
    ) -> None:
        has_scale, self._has_shape = core.families[dist]
        self._dist, self._estimate, self._origin, self._x = dist, estimate, origin, x
        k = 1 + x.shape[1]
        eta = origin.eta + predictor(x, origin.x, estimate.x[1:k], thread_count(None, x.size))
        self._eta = (eta if offsets is None else eta + offsets)[:, None]
        self._shape = float(estimate.x[-1]) if self._has_shape else 0.0
        self._strata = np.zeros(len(x), dtype=np.int32) if strata is None else strata
        self._scales = np.exp(estimate.x[k : len(estimate.x) - self._has_shape]) if has_scale else np.ones(1)
        self._sigma = self._scales[self._strata, None]
        # Where each row's log scale and shape stand among the parameters.
        self._places = [k + self._strata] * has_scale + [np.full(len(x), -1)] * self._has_shape

    def log_survival(self, times: Any, slopes: bool = False) -> Logarithm:
        """At each of `times`."""
        return self._of_residual(_SURVIVAL, _log_times(times), slopes)

    def log_cumulative_hazard(self, times: Any) -> Logarithm:
        """With its slopes."""
        log_survival, slopes = self.log_survival(times, slopes=True)
        with np.errstate(all="ignore"):
            return Logarithm(np.log(-log_survival), [slope / log_survival for slope in slopes])

    def log_hazard(self, times: Any, slopes: bool = False) -> Logarithm:
        """W's hazard, times dz/dt."""
        log_times = _log_times(times)
        value, parts = self._of_residual(_HAZARD, log_times, slopes)
        value -= log_times
        value -= np.log(self._sigma)
        return Logarithm(value, [parts[0], parts[1] - 1, *parts[2:]] if slopes else ())

    def log_quantile(self, p: Any) -> Logarithm:
        """The time by which each share `p` has had the event."""
        shares = read_shares(p)
        w = np.array([core.quantile(self._dist, share, self._shape) for share in shares])
        slopes = [1.0, self._sigma * w]
        if self._has_shape:
            tail = core.tabulate(self._dist, _SURVIVAL, w, self._shape, True, 1)
            with np.errstate(all="ignore"):
                slopes.append(self._sigma * -tail[3] / tail[1])
        return Logarithm(self._eta + self._sigma * w, slopes)

    def log_mean(self) -> Logarithm:
        """One column. It is infinite where the upper tail is too heavy."""

        def moment(log_factor: float = 0, shift: float = 0) -> Floats:
            scales = self._scales * np.exp(log_factor)
            values = np.array([core.log_moment(self._dist, s, self._shape + shift) for s in scales])
            return values[self._strata, None]

        h = 1e-5  # a family has only to give the moment itself; differences are good to ten digits
        with np.errstate(invalid="ignore"):
            slopes = [1.0, (moment(h) - moment(-h)) / (2 * h), (moment(0, h) - moment(0, -h)) / (2 * h)]
        return Logarithm(self._eta + moment(), slopes)

    def interval(
        self, predict: Callable[["Distributions"], Logarithm], critical: float
    ) -> tuple[Floats, Floats]:
        """The ends of the Wald interval on the log scale, exponentiated."""
        n, width = len(self._x), predict(self._take(slice(0))).value.shape[1]
        lower, upper = np.empty((n, width)), np.empty((n, width))
        step = 1 + _BLOCK_CELLS // (1 + width)
        for start in range(0, n, step):
            rows = slice(start, start + step)
            block = self._take(rows)
            lower[rows], upper[rows] = block._ends(predict(block), critical)
        return lower, upper

    def _take(self, rows: slice) -> "Distributions":
        part = copy(self)
        part._x, part._eta, part._sigma = self._x[rows], self._eta[rows], self._sigma[rows]
        part._strata, part._places = self._strata[rows], [places[rows] for places in self._places]
        return part

    def _ends(self, logarithm: Logarithm, critical: float) -> tuple[Floats, Floats]:
        value, slopes = logarithm
        with np.errstate(all="ignore"):
            variance = sum(
                slopes[i] * slopes[j] * part[:, None] for (i, j), part in self._covariances().items()
            )
            half = np.where(np.isinf(value), 0, critical * np.sqrt(np.maximum(variance, 0)))
            if self._estimate.infinite:
                half[...] = np.nan
            return np.exp(value - half), np.exp(value + half)

    def _covariances(self) -> dict[tuple[int, int], Floats]:
        """Of each row's eta, log scale and shape; doubled off the diagonal."""
        cov = self._estimate.cov.copy()
        cov[0] = cov[:, 0] = self._origin.cov
        x, k = self._x - self._origin.x, 1 + self._x.shape[1]
        with_eta = cov[0, :k] + x @ cov[1:k, :k]
        parts = {(0, 0): with_eta[:, 0] + np.einsum("ij,ij->i", with_eta[:, 1:], x)}
        for j, places in enumerate(self._places, 1):
            parts[0, j] = 2 * (cov[places, 0] + np.einsum("ij,ij->i", cov[places, 1:k], x))
            for i, others in enumerate(self._places[:j], 1):
                parts[i, j] = (1 if i == j else 2) * cov[others, places]
        return parts

    def _of_residual(self, function: int, log_times: Floats, slopes: bool) -> Logarithm:
        """A function of W at ``z = (log t - eta) / sigma``."""
        z = log_times - self._eta
        z /= self._sigma
        threads = thread_count(None, z.size)
        parts = core.tabulate(self._dist, function, z.ravel(), self._shape, slopes, threads)
        parts = parts.reshape(len(parts), *z.shape)
        if not slopes:
            return Logarithm(parts[0])
        with np.errstate(all="ignore"):
            return Logarithm(parts[0], [-parts[1] / self._sigma, -z * parts[1], *parts[3:4]])


def _log_times(times: Any) -> Floats:
    values = read_times(times)
    if (values < 0).any():
        raise ValueError(f"times must not be negative, but include {values.min()}")
    with np.errstate(divide="ignore"):
        return np.clip(np.log(values), -_FAR, _FAR)
