"""Averages of curves that depend on a few parameters, whose gradients are central differences."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.delta import Delta
from raphson._regression.population import centred_sums
from raphson._regression.standardize import Average
from raphson.survival.curves import Hazards
from raphson.survival.standardized.curves import Averager, HazardsOf

_STEP = 1e-4  # in standard errors, or in units of the linear predictor


def averager(delta: Delta, moved: Callable[[Floats], HazardsOf], slopes: slice) -> Averager:
    """`moved` gives the model at a step from its estimates. The `slopes` act only as an offset does."""
    size = len(delta.cov)
    steps = _STEP * np.sqrt(np.maximum(delta.cov.diagonal(), 0))
    others = [j for j in np.delete(np.arange(size), slopes) if 0 < steps[j] < np.inf]
    still = moved(np.zeros(size))
    pairs = [[moved(sign * steps[j] * (np.arange(size) == j)) for sign in (1, -1)] for j in others]

    def average(
        x: NDArray[Any], strata: Codes, offsets: Floats, shares: Floats, times: Floats, area: bool
    ) -> Average:
        def predict(model: HazardsOf, shift: float = 0) -> Floats:
            return curves(model(x, strata, offsets + shift), times, area)

        gradient = np.zeros((size, len(times)))
        by_predictor = (predict(still, _STEP) - predict(still, -_STEP)) * (shares[:, None] / (2 * _STEP))
        gradient[slopes] = centred_sums(x, delta.centre, by_predictor)
        for j, (up, down) in zip(others, pairs, strict=True):
            gradient[j] = shares @ (predict(up) - predict(down)) / (2 * steps[j])
        return delta.average(predict(still), gradient)

    return average


def curves(hazards: Hazards, times: Floats, area: bool) -> Floats:
    """Each row's survival at the times, or the area under it up to them."""
    if not area:
        return hazards.survival(times)
    return np.array([hazards.restricted_means(end) for end in times.tolist()]).reshape(-1, len(hazards)).T
