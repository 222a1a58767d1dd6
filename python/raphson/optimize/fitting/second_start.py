"""One more start, for curve fits that fail or end as a simpler model.

From a start of the wrong size or sign, a peak misses the data, a decay acts as a line and a hinge never
bends. No local search gets back from there. The core solves for the parameters in which the model is linear,
and tries values for the others that suit the predictors.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core.curve_batch import find_starts
from raphson._outcome import Outcome
from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.data import Data
from raphson.optimize.fitting.settings import Settings, loss_name

if TYPE_CHECKING:
    from raphson._core.curve_batch import _Tables

# By outcome, whether another start may cure it.
_CURABLE = (Outcome.STALLED, Outcome.NON_FINITE, Outcome.SADDLE, Outcome.SINGULAR, Outcome.INFINITE_ESTIMATE)
_LOST = np.isin(tuple(Outcome), _CURABLE)
# A solve this short had a model that is all but linear, and so has one minimum.
_FEW_ITERATIONS = 3
# A start that the caller chose, and that led to a good curve, has sizes that are right within this factor.
_REACH = 1e3
# A search calls the model at most this often, or less on long series and where the first fit is a good one.
_MOST_CALLS, _FEWEST_CALLS, _MOST_VALUES = 15_000, 1_000, 10**8

_PLACES = np.linspace(0.03, 0.97, 9)  # as quantiles of a predictor
_WIDTHS = np.array([0.03, 0.1, 0.3, 1, 3])  # as shares of its range
_NUMBERS = np.array([0.3, 0.6, 1, 2, 5])


class Endings(NamedTuple):
    """How each fit ended."""

    code: Any
    chi2: Any
    iterations: Any
    simpler: Any  # whether it has parameters that the data do not identify


class CoreModel(NamedTuple):
    """A model as `curve_batch` takes it."""

    code: object
    needs_gil: bool
    inputs: tuple[NDArray[Any], ...]


class Series(NamedTuple):
    """The data of some fits. `y` has a row for each; the other arrays do too, or have one axis."""

    y: NDArray[Any]
    sigma: Any  # or None. Where it is not finite, or `y` is NaN, the point is left out
    predictors: list[NDArray[Any]]
    blind: bool  # whether the first start said nothing of the data
    is_complex: bool = False  # then real and imaginary parts alternate

    @classmethod
    def of(cls, y: Any, sigma: Any, predictors: list[NDArray[Any]], blind: bool, settings: Settings) -> Self:
        if loss_name(settings) == "poisson":  # whose deviance is in units of the mean count
            mean = np.nansum(y, axis=1, keepdims=True) / np.isfinite(y).sum(axis=1, keepdims=True)
            sigma = np.broadcast_to(np.sqrt(np.where(mean > 0, mean, 1)), y.shape)
        return cls(y, sigma, predictors, blind)

    @classmethod
    def of_one(cls, data: Data, predictors: list[NDArray[Any]], blind: bool, settings: Settings) -> Self:
        """That of a single fit."""
        sigma = None if (weights := data.point_weights) is None else 1 / weights
        return cls.of(data.y[None], sigma, predictors, blind, settings)._replace(is_complex=data.is_complex)

    def subset(self, rows: Any) -> Self:
        def cut(array: Any) -> Any:
            return array[rows] if np.ndim(array) == 2 else array

        return self._replace(
            y=self.y[rows], sigma=cut(self.sigma), predictors=list(map(cut, self.predictors))
        )

    def doubted(self, first: Endings, settings: Settings) -> NDArray[np.intp]:
        """The rows whose fits are lost, or may have missed the data's shape. A caller's limit is final."""
        lost = _LOST[first.code]
        if "max_iterations" not in settings:
            lost |= first.code == Outcome.MAX_ITERATIONS
        if self.blind:
            lost |= (first.code == 0) & first.simpler
            # The gap between real and imaginary parts is variation that any curve explains.
            share = 0 if self.is_complex else np.where(first.iterations > _FEW_ITERATIONS, 0.1, 1)
            suspect = first.chi2 > self._variation() * share
        else:
            suspect = first.simpler
        if (rows := np.flatnonzero(suspect & (first.code == 0))).size:
            lost[rows] |= first.chi2[rows] > self.subset(rows)._scatter()
        return np.flatnonzero(lost)

    def search(
        self,
        model: CoreModel,
        first: Endings,
        arrays: tuple[Any, ...],
        settings: Settings,
        threads: int = 1,
        watch: Callable[[int], None] | None = None,
    ) -> tuple[Floats, NDArray[np.int64]]:
        """The starts, or NaN, and the calls of the model. `arrays` is (first start, lower, upper)."""
        y = self._masked()
        start, lower, upper = (None if each is None else each.T for each in arrays)
        sigma = np.ones(y.shape[1]) if self.sigma is None else self.sigma
        reach = np.where(self._is_good(first.chi2) & (not self.blind), _REACH, np.inf)
        enough = np.fmax(self._scatter(), self._variation() / 50)
        sound = (first.code == 0) & ~first.simpler & self._is_good(first.chi2)
        calls = np.where(sound, _MOST_CALLS / 5, _MOST_CALLS)
        given = [settings[name] for name in ("max_calls", "max_evaluations") if name in settings]
        calls = np.minimum(calls, min([*given, max(_MOST_VALUES / y.shape[1], _FEWEST_CALLS)]))
        tables: _Tables = {"y": y.T, "start": start, "sigma": sigma.T, "lower": lower, "upper": upper}
        tried = _candidates(self.predictors, y).T, np.array([reach, enough, calls])
        found = find_starts(*model[:2], tables, model.inputs, settings, *tried, threads, watch)
        return found["starts"], found["calls"]

    def prefers(self, second: Endings, first: Endings) -> Any:
        """Whether the second fit is to replace the first. It must be good to replace a chosen start's."""
        lower = np.logical_not(second.chi2 >= (1 - 1e-3) * first.chi2)
        cured = (
            (second.code == 0)
            & (first.code != 0)
            & ~second.simpler
            & (second.chi2 <= (1 + 1e-9) * first.chi2)
        )
        # A failure that is lower shows that a simpler model was no minimum, or comes nearer to the cause.
        telling = (second.code == 0) | first.simpler | ((first.code != 0) & self.blind)
        better = cured | (lower & telling & np.isfinite(second.chi2))
        return better if self.blind else better & self._is_good(second.chi2)

    def _masked(self) -> Any:
        return (
            self.y + (0.0 if self.sigma is None else 0.0 * self.sigma) + sum(0.0 * x for x in self.predictors)
        )

    def _is_good(self, chi2: Any) -> Any:
        """Whether each curve explains half of the variation in its series."""
        return chi2 <= self._variation() / 2

    def _variation(self) -> Any:
        y, weights = self.y, 1.0 if self.sigma is None else 1 / self.sigma
        spread = (y - y.sum(axis=1, keepdims=True, dtype=float) / y.shape[1]) * weights
        total = np.einsum("ij,ij->i", spread, spread)
        if (rows := np.flatnonzero(np.isnan(total))).size:
            gapped = self.subset(rows)
            y, weights = gapped._masked(), 1.0 if self.sigma is None else 1 / gapped.sigma
            mean = np.nansum(y, axis=1, keepdims=True) / np.isfinite(y).sum(axis=1, keepdims=True)
            total[rows] = np.nansum(((y - mean) * weights) ** 2, axis=1)
        return total

    def _scatter(self) -> Any:
        """A chi-square that noise alone rarely reaches, from second differences along the one predictor."""
        if len(self.predictors) != 1:
            return self._variation() / 2
        y = self._masked()
        order = np.argsort(self.predictors[0] + 0 * y, axis=1, kind="stable")
        sigma = np.broadcast_to(1.0 if self.sigma is None else self.sigma, y.shape)
        y, variance = np.take_along_axis(y, order, 1), np.take_along_axis(sigma, order, 1) ** 2.0
        step = 1 + self.is_complex
        before, middle, after = slice(-2 * step), slice(step, -step), slice(2 * step, None)
        bends = (y[:, before] - 2 * y[:, middle] + y[:, after]) ** 2
        bends /= variance[:, before] + 4 * variance[:, middle] + variance[:, after]
        count = np.isfinite(bends).sum(axis=1)
        return np.nansum(bends, axis=1) * (1 + 2 / count) * (1 + 3 / np.sqrt(count))


def _candidates(predictors: list[NDArray[Any]], y: Floats) -> Floats:
    """For each fit: pure numbers, the size of y, and places, widths and rates along each predictor."""
    sizes = np.abs(y)
    parts = [_NUMBERS, np.fmax.reduce(sizes, 1, keepdims=True), np.fmin.reduce(sizes, 1, keepdims=True)]
    for given in predictors:
        x = np.sort(given + 0 * y, axis=1)
        last = np.maximum(np.isfinite(x).sum(axis=1, keepdims=True) - 1, 0)
        share, place = np.modf(_PLACES * last)
        below, above = (np.take_along_axis(x, np.minimum(place + k, last).astype(int), 1) for k in (0, 1))
        places = below + share * (above - below)
        span = np.take_along_axis(x, last, 1) - x[:, :1]
        lengths = np.hstack([span * _WIDTHS, np.abs(places[:, ::4]) * [1, 1, 10], span**2 / 30])
        parts += [places, lengths, 1 / lengths]
    return np.hstack([np.broadcast_to(part, (len(y), part.shape[-1])) for part in parts])


def is_simulation(model: Any, x: Any, start: Floats) -> bool:
    """Whether the model refuses points that are out of order, as an ODE solver does.

    Such a model is slow, and at the values that a search tries it may never return.
    """
    try:
        model(np.roll(x, 1, -1), *start)
    except Exception:
        return True
    return False


class Forgiving:
    """A Python model that is NaN where it raises: it never promised to take what a search tries."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __call__(self, x: Any, *params: float) -> Any:
        try:
            return self._function(x.copy() if isinstance(x, np.ndarray) or hasattr(x, "iloc") else x, *params)
        except Exception:
            return np.nan
