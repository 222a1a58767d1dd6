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
from raphson.survival.standardized.parametric import curves


def averager(delta: Delta, laws_of: Callable[..., Laws]) -> Averager:
    """`delta` is in the parameters of `Laws.gradients`."""

    def average(
        x: NDArray[Any], strata: Codes, offsets: Floats, shares: Floats, times: Floats, area: bool
    ) -> Average:
        laws = laws_of(x, strata, offsets)
        crowds = laws.crowds()
        if len(crowds.sizes):
            nodes = laws.moved(crowds.models, crowds.nodes)
            crowds.confirm(curves(nodes, times, area))
        kept, places, weights = crowds.stand_ins(laws.loads(shares))
        stand_ins = laws.moved(kept, places)
        values, gradient = np.empty((len(kept), len(times))), np.zeros((len(delta.cov), len(times)))
        for rows in blocks(len(kept), len(times) * laws.width):
            values[rows], slopes = (areas if area else _survival)(stand_ins[rows], times)
            gradient += total_gradient(slopes, weights[rows])
        return delta.average(crowds.restore(values), gradient)

    return average


def total_gradient(slopes: list[Floats], loads: Floats) -> Floats:
    """The `Laws.gradients` of a sum over rows with these `Laws.loads`, as (parameters, columns)."""
    return np.vstack([loads.T @ slopes[0], *(loads[:, 0] @ slope for slope in slopes[1:])])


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
