"""The population of a differential evolution, and the local solves that finish it."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from raphson._core import evolution as core
from raphson.optimize.callbacks import Floats, Spec

if TYPE_CHECKING:
    from raphson._core.evolution import _Ending

_POINTS_ON_A_LINE = 100
_MOST_VALLEYS = 2  # that are polished, in each round
_MOST_RESTARTS = 10
# Another valley must be lower by this fraction, so that rounding restarts nothing.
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


class Polished(NamedTuple):
    """Where a local solve ended, and its own result."""

    x: Floats
    value: float
    found: Any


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

    def finish(self, polish: Callable[[Floats, float], Polished]) -> Polished:
        """Polishes the best member, and goes on from any lower valley that lies along one of its parameters.

        A population agrees too soon where the deepest valley is narrow, as along a frequency, and it cannot
        leave a valley that all its members share in one parameter.
        """
        best = polish(self.members[0].copy(), float(self.scores[0, 1]))
        for _ in range(_MOST_RESTARTS if np.isfinite(best.value) else 0):
            enough = best.value - _CLEARLY * abs(best.value)
            others = (polish(*valley) for valley in self._other_valleys(best.x, enough))
            if (lower := next((other for other in others if other.value < enough), None)) is None:
                break
            best = lower
        return best

    def _other_valleys(self, x: Floats, enough: float) -> list[tuple[Floats, float]]:
        """The lowest dips on lines through `x`. Each line goes through any point below `enough` before it."""
        shares = (np.arange(_POINTS_ON_A_LINE)[:, None] + self._random.random(x.size)) / _POINTS_ON_A_LINE
        across, dips = self._rounded(spread_over(shares, self._lower, self._upper)), []
        for j in np.flatnonzero(self._lower < self._upper):
            points, heights = np.empty_like(across), np.full(_POINTS_ON_A_LINE + 2, np.inf)
            points[:], points[:, j] = x, across[:, j]
            violations, values = self.score(points).T
            heights[1:-1] = np.where(violations > 0, np.inf, values)
            own = across[:, j].searchsorted(x[j])
            is_dip = (heights[1:-1] < heights[:-2]) & (heights[1:-1] <= heights[2:])
            is_dip[max(own - 1, 0) : own + 1] = False
            values = np.where(is_dip | (heights[1:-1] < enough), heights[1:-1], np.inf)
            k = values.argmin()
            dips.append((points[k], float(values[k])))
            if values[k] < enough:
                x, enough = dips[-1]
        return sorted((dip for dip in dips if dip[1] < np.inf), key=itemgetter(1))[:_MOST_VALLEYS]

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
