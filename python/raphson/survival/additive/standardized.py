"""Averages of the curves of additive models, whose influences are those of the infinitesimal jackknife.

A cumulative hazard is linear in the model's running sums, so an average's gradient in their steps is a sum
over later times.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._memory import require_memory
from raphson._regression.standardize import Average
from raphson.survival.additive.aalen_curves import AalenHazards, Functions
from raphson.survival.additive.aalen_gaps import with_intercept
from raphson.survival.additive.aalen_jackknife import invert_grams
from raphson.survival.additive.hazards import AdditiveHazards
from raphson.survival.additive.lin_ying_curves import LinYingHazards
from raphson.survival.additive.lin_ying_jackknife import Martingales
from raphson.survival.curves.hazards import blocks
from raphson.survival.curves.jackknife import Exposure, Influences
from raphson.survival.outcome import SurvivalRows
from raphson.survival.standardized import Averager
from raphson.survival.standardized.parametric import curves
from raphson.survival.standardized.proportional import later_sums, scatter

# The gradient of an area is a sum over this many even cells of time, and as many between event times.
_CELLS = 256
_SINGULAR = 1e-10

# Some rows, some times, and the derivative of the average in each one's cumulative hazard at each.
Terms = Iterator[tuple[Any, Floats, Floats]]


def lin_ying_averager(
    hazards_of: Callable[[NDArray[Any], Codes, Floats], LinYingHazards],
    martingales: Martingales,
    bread: Floats,
) -> Averager:
    """`bread` takes scores to coefficients."""
    line, dfbetas = martingales.timeline, martingales.row_scores() @ bread

    def influences(terms: Terms) -> Floats:
        jumps, drifts, unfinished = np.zeros((3, len(line.times)))
        slopes = np.zeros(len(bread))
        for part, times, derivatives in terms:
            ones, indices = np.ones(len(part)), line.locate(part.strata, times)
            following = np.where(indices < 0, line.bounds[part.strata, None], indices + 1)
            following[following == line.bounds[part.strata + 1, None]] = -1
            left = np.clip(line.times[following] - times, 0, widths := martingales.widths[following])
            scatter(jumps, indices, ones, derivatives)
            scatter(unfinished, following, ones, derivatives * (widths - left))
            slopes += np.sum(derivatives * part._sums.at(part.strata, times)[1][..., 0], axis=1) @ part._x
        jumps = later_sums(line, jumps)
        drifts = jumps * martingales.widths + unfinished
        return np.asarray(
            martingales.on_baseline(jumps, drifts) + dfbetas @ (slopes - drifts @ martingales.means)
        )

    return _averager(hazards_of, influences)


def aalen_averager(
    hazards_of: Callable[[NDArray[Any], Codes, Floats], AalenHazards],
    functions: Functions,
    rows: SurvivalRows,
    x: NDArray[Any],
) -> Averager:
    """At each time, a row's influence on the functions' jumps is ``(X'WX)^-1 x w (dN - x'dB)``."""
    line, x = functions.timeline(), with_intercept(x, functions.centre)
    exposure, width = Exposure(line, functions.used_events(rows)), x.shape[1]
    x[exposure.first == exposure.stop + exposure.event] = 0
    what = f"the errors of {width} functions at {exposure.size:,} times"
    require_memory(3 * exposure.size * width**2, what, "round the times, or use lin_ying")
    weighted = exposure.weights[:, None] * x
    grams = np.stack([exposure.of_all(weighted * column[:, None]) for column in x.T], axis=1)
    inverses = invert_grams(grams, singular=_SINGULAR)
    steps = np.diff(functions.centred(), axis=0, prepend=0)
    martingales = Influences(exposure, exposure.weights, weighted, steps)

    def influences(terms: Terms) -> Floats:
        sums = np.zeros((exposure.size, width))
        for part, times, derivatives in terms:
            before = part._first[:, None] - 1  # a row's hazard runs only through its own range
            indices = part.indices(times).clip(before, part._stop[:, None] - 1)
            if (indices == indices[0]).all():
                indices = indices[:1]
            for totals, column in zip(sums.T, with_intercept(part._x, 0.0).T, strict=True):
                scatter(totals, indices, column, derivatives)
                scatter(totals, before, -column, derivatives.sum(axis=1, keepdims=True))
        factors = np.einsum("kij,kj->ik", inverses, later_sums(line, sums))
        return np.asarray(
            sum(column * martingales.totals(own) for column, own in zip(x.T, factors, strict=True))
        )

    return _averager(hazards_of, influences)


def _averager(
    hazards_of: Callable[[NDArray[Any], Codes, Floats], AdditiveHazards],
    influences: Callable[[Terms], Floats],
) -> Averager:
    def average(
        x: NDArray[Any], strata: Codes, offsets: Floats, shares: Floats, times: Floats, area: bool
    ) -> Average:
        hazards = hazards_of(x, strata, offsets)

        def terms(end: float) -> Terms:
            at, widths = _cells(hazards.timeline.times, end) if area else (np.array([end]), np.ones(1))
            for rows in blocks(len(hazards), len(at)):
                cumulative = (part := hazards[rows]).unconstrained(at)
                # Survival is one wherever the estimate is negative.
                yield part, at, -np.exp(-np.abs(cumulative)) * (cumulative >= 0) * shares[rows, None] * widths

        found = np.column_stack([influences(terms(end)) for end in times.tolist()])
        return Average(curves(hazards, times, area), found)

    return average


def _cells(jumps: Floats, end: float) -> tuple[Floats, Floats]:
    """The middles and widths of intervals that make up (0, end]."""
    jumps = np.unique(jumps[(jumps > 0) & (jumps < end)])
    edges = np.union1d(jumps[:: len(jumps) // _CELLS + 1], np.linspace(0, end, _CELLS))
    return (edges[1:] + edges[:-1]) / 2, np.diff(edges)
