"""Averages of the curves of a proportional hazards model.

A row's survival depends on eta + log H, so one derivative gives the average's gradient both in the
coefficients and in the baseline. That costs the rows times the times, and the rows' influences on the
baseline are running sums.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from raphson._core.steps import accumulate
from raphson._data.numeric import Floats
from raphson._regression.population import centred_sums
from raphson.survival.curves import Timeline
from raphson.survival.curves.baseline import Baseline
from raphson.survival.curves.hazards import blocks
from raphson.survival.curves.proportional import ProportionalHazards
from raphson.survival.curves.steps import step_widths
from raphson.survival.curves.timeline import Indices

# From cumulative hazards: their derivatives in log H, and those in one more parameter over these.
Slopes = Callable[[Floats], tuple[Floats, Floats | None]]


class Gradient(NamedTuple):
    """Each row's values, and the derivatives of their average. Columns are times."""

    values: Floats
    baseline: Floats  # in log H at each index
    coef: Floats  # at a fixed baseline
    other: Floats

    def through(self, baseline: Baseline, direct: Floats) -> Floats:
        """The `direct` gradient in the parameters, plus what they do by moving the baseline."""
        used, total = np.flatnonzero(self.baseline.any(axis=1)), direct.copy()
        for part in blocks(len(used), -(-len(direct) // 64)):
            total -= baseline.means_at(used[part]).T @ self.baseline[used[part]]
        return total


def gradient(
    hazards: ProportionalHazards,
    shares: Floats,
    times: Floats,
    area: bool,
    slopes: Slopes = lambda h: (h, None),
) -> Gradient:
    """Of survival at the times, or of the `area` up to them."""
    in_baseline, other = np.zeros((len(hazards.timeline.times), len(times))), np.zeros(len(times))

    def add(
        part: ProportionalHazards, weights: Floats, at: Floats, column: int, widths: Floats | float
    ) -> Floats:
        """Each row's sum of survival times `widths`, and its slope in eta. It adds their gradient."""
        cumulative = np.minimum(part.values(at), 1e300)
        survival, (rates, tilt) = np.exp(-cumulative) * widths, slopes(cumulative)
        falls = survival * rates
        scatter(in_baseline[:, column], part.indices(at), -weights, falls)
        if tilt is not None:
            other[column] -= weights @ np.sum(falls * tilt, axis=1)
        return np.column_stack([survival.sum(axis=1), -falls.sum(axis=1)])

    def areas(column: int) -> Callable[[ProportionalHazards, Floats], Floats]:
        def find(some: ProportionalHazards, weights: Floats) -> Floats:
            sums = np.empty((len(some), 2))
            for rows, part, path in some.paths(4, times[column]):
                start, widths = step_widths(path, times[column])
                sums[rows] = add(part, weights[rows], path, column, widths)
                sums[rows, 0] += start
            return sums

        return find

    values, by_predictor = np.empty((2, len(hazards), len(times)))
    for k in range(len(times)):
        sums = hazards.condensed(shares, areas(k)) if area else add(hazards, shares, times[k : k + 1], k, 1.0)
        values[:, k], by_predictor[:, k] = sums[:, 0], shares * sums[:, 1]
    return Gradient(
        values, in_baseline, centred_sums(hazards._x, hazards._baseline.centre, by_predictor), other
    )


def scatter(totals: Floats, indices: Indices, weights: Floats, terms: Floats) -> None:
    """Adds the rows' weighted `terms` at their `indices`, unless -1. One row of those may serve all."""
    terms = (weights @ terms)[None] if len(indices) == 1 else weights[:, None] * terms
    np.add.at(totals, indices[indices >= 0], terms[indices >= 0])


def later_sums(timeline: Timeline, terms: Floats) -> Floats:
    """At each index, the sum of a value or a row from there to the end of its stratum."""
    bounds = np.ascontiguousarray(len(terms) - timeline.bounds[::-1], np.int32)
    return accumulate(np.ascontiguousarray(terms[::-1]), bounds)[::-1]
