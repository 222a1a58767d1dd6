"""The population of a differential evolution, and the local solves that finish it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from raphson._core import evolution as core
from raphson.optimize.callbacks import Floats, Spec

if TYPE_CHECKING:
    from raphson._core.evolution import _Ending

_Found = TypeVar("_Found")

_POINTS_ON_A_LINE = 100
_MOST_RESTARTS = 10
# A point on a line must be lower than the minimum by this fraction, so that rounding restarts nothing.
_CLEARLY = 1e-9


class Goal(NamedTuple):
    """What the core scores points with: one of three kinds."""

    functions: tuple[object, ...] = ()  # one for each thread: scalar objectives, or curves if there are rows
    native: bool = False
    batch: Callable[[Floats], Floats] | None = None  # or a row of (violation, value) for each of many points
    rows: int = 0
    y: Floats | None = None  # None if the curve's values are log-densities
    weights: Floats | None = None
    root: Floats | None = None
    settings: Mapping[str, Any] = {}  # of the curve's loss


class Population:
    """`members` has a row for each, with the best first, and `scores` their violations and values."""

    def __init__(
        self,
        goal: Goal,
        members: Floats,
        box: tuple[Floats, Floats],
        random: np.random.Generator,
        integral: Any = None,
    ) -> None:
        """The box of a parameter that is `integral` reaches half a unit past its first and last values."""
        self.goal, (self._lower, self._upper), self._random = goal, box, random
        self.integral = np.zeros(members.shape[1]) if integral is None else integral.astype(float)
        self.members, self.scores = self._rounded(members), np.empty((len(members), 2))
        self.evaluations = 0

    def evolve(
        self,
        generations: int,
        settings: Mapping[str, Any],
        strategy: Spec | None = None,
        observe: Callable[[int], bool] | None = None,
    ) -> "_Ending":
        seed = self._random.random() * 2**53
        every = {"lower": self._lower, "upper": self._upper, "integral": self.integral, "seed": seed}
        arguments = self.members, self.scores, generations, strategy, observe
        ended = core.evolve(self.goal, every | dict(settings), *arguments)
        self.evaluations += (ended["generations"] + 1) * len(self.members)
        return ended

    def score(self, points: Floats) -> Floats:
        self.evaluations += len(points)
        return core.score(self.goal, points)

    def finish(self, polish: Callable[[Floats, float], tuple[Floats, float, _Found]]) -> _Found:
        """Polishes the best member, and again whenever a line through the result has a lower point.

        A population agrees too soon where the deepest valley is narrow, as along a frequency, and it cannot
        leave a valley that all its members share in one parameter.
        """
        x, value, found = polish(self.members[0].copy(), float(self.scores[0, 1]))
        for _ in range(_MOST_RESTARTS if np.isfinite(value) else 0):
            lower, lowest = self._scan(x, value - _CLEARLY * abs(value))
            if lower is x:
                break
            x, value, found = polish(lower, lowest)
        return found

    def _scan(self, x: Floats, value: float) -> tuple[Floats, float]:
        """Moves each parameter in turn to the best of some values across the box, if it beats `value`."""
        shares = (np.arange(_POINTS_ON_A_LINE)[:, None] + self._random.random(x.size)) / _POINTS_ON_A_LINE
        across = self._rounded(spread_over(shares, self._lower, self._upper))
        for j in np.flatnonzero(self._lower < self._upper):
            points = np.empty_like(across)
            points[:], points[:, j] = x, across[:, j]
            violations, values = self.score(points).T
            values[violations > 0] = np.inf
            if values[best := values.argmin()] < value:
                x, value = points[best], float(values[best])
        return x, value

    def _rounded(self, points: Floats) -> Floats:
        return np.where(self.integral, np.rint(points), points) if self.integral.any() else points


def spread_over(shares: Floats, lower: Floats, upper: Floats) -> Floats:
    """Points of the unit cube, moved into the box."""
    return np.minimum(lower + (upper - lower) * shares, upper)


def latin_hypercube(total: int, size: int, random: np.random.Generator) -> Floats:
    """Points in the unit cube, with one in each of `total` equal slices of every axis."""
    order, place = random.random((2, total, size))
    points: Floats = (order.argsort(axis=0) + place) / total
    return points
