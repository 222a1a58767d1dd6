"""Averages of a parametric model's curves over some rows, with their gradients."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.delta import Delta
from raphson._regression.standardize import Average
from raphson.survival.curves.hazards import blocks
from raphson.survival.parametric.laws import Laws
from raphson.survival.standardized import Averager


def averager(delta: Delta, laws_of: Callable[..., Laws]) -> Averager:
    """`delta` is in the parameters of `Laws.gradients`."""

    def average(
        x: NDArray[Any], strata: Codes, offsets: Floats, shares: Floats, times: Floats, area: bool
    ) -> Average:
        laws = laws_of(x, strata, offsets)
        values, gradient = np.empty((len(laws), len(times))), np.zeros((len(delta.cov), len(times)))
        for rows in blocks(len(laws), len(times) * laws.width):
            values[rows], slopes = (areas if area else _survival)(laws[rows], times)
            gradient += laws[rows].total_gradient(slopes, shares[rows])
        return delta.average(values, gradient)

    return average


def areas(laws: Laws, horizons: Floats) -> tuple[Floats, list[Floats]]:
    """Each row's restricted mean at each horizon, and its derivatives."""
    starts = np.full((len(laws), 1), laws.ORIGIN)
    logs = [laws.log_areas(starts, end) for end in horizons.tolist()]
    values = np.minimum(np.exp(np.hstack([log.value for log in logs])), horizons)
    slopes = (np.hstack(parts) for parts in zip(*(log.slopes for log in logs), strict=True))
    return values, [np.where(values > 0, values * slope, 0) for slope in slopes]


def _survival(laws: Laws, times: Floats) -> tuple[Floats, list[Floats]]:
    cumulative, slopes = laws.with_slopes(times)
    values = np.exp(-cumulative)
    return values, [-values * np.where(values > 0, slope, 0) for slope in slopes]
