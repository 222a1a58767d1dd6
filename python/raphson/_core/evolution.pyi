from collections.abc import Callable
from typing import Any, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from raphson._core.optimize import _Spec

_Floats: TypeAlias = NDArray[np.float64]

class _Ending(TypedDict):
    generations: int
    converged: bool
    stopped: bool

def score(goal: object, points: _Floats, /) -> _Floats:
    """A row of (violation, value) for each row of `points`. `goal` is a `Goal`."""

def evolve(
    goal: object,
    settings: dict[str, Any],
    members: _Floats,
    scores: _Floats,
    generations: int,
    strategy: _Spec | None,
    observe: Callable[[int], bool] | None,
    /,
) -> _Ending:
    """Changes `members` and fills in their `scores`, with the best first. `observe` may stop it."""
