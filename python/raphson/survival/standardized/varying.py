"""Averages of the curves of a Cox model whose coefficients change with time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.delta import Delta
from raphson._regression.standardize import Average
from raphson.survival.curves.dynamic import Jackknife
from raphson.survival.curves.jumps import Course, Spans
from raphson.survival.curves.varying_areas import restricted_means
from raphson.survival.standardized.curves import Averager

# The rows' values. Then at each index, minus their average's derivative in the log of the jump, and the same
# with each row's part times its x.
Parts = tuple[Floats, Floats, Floats]


def averager(course: Course, jackknife: Jackknife, delta: Delta) -> Averager:
    """The influences are the infinitesimal jackknife's."""
    jumps = course.jumps

    @np.errstate(all="ignore")
    def average(
        x: NDArray[Any], strata: Codes, offsets: Floats, shares: Floats, times: Floats, area: bool
    ) -> Average:
        values, always = np.empty((len(x), len(times))), np.full(len(x), np.inf)
        gradient, influences = np.empty((len(course.coef), len(times))), []
        for k, time in enumerate(times.tolist()):
            spans = jumps.spans(np.asarray(x), offsets, strata, -always, np.minimum(always, time))
            values[:, k], totals, sums = (
                _areas(course, spans, shares, time) if area else _survival(course, spans, shares)
            )
            gradient[:, k] = course.expand(totals[:, None] * jumps.means - sums, slice(None)).sum(axis=0)
            influences.append(jackknife.influences(-totals[:, None]))
        result = delta.average(values, gradient)
        return result._replace(
            influences=np.hstack(influences) + (0 if result.influences is None else result.influences)
        )

    return average


def _survival(course: Course, spans: Spans, shares: Floats) -> Parts:
    hazards = course.sums(spans, np.ones((len(course.jumps.logs), 1)))[:, 0]
    logs = np.maximum(np.log(shares) - hazards, -1e4)  # finite, and as good as no weight
    totals, means = course.totals(spans._replace(offsets=spans.offsets + logs))
    return np.exp(-hazards), totals, totals[:, None] * means


def _areas(course: Course, spans: Spans, shares: Floats, horizon: float) -> Parts:
    weights = shares[:, None] * np.column_stack([np.ones(len(shares)), spans.x])
    values, sums = restricted_means(course, spans, np.tile([0, horizon], (len(shares), 1)), weights)
    return values[:, 0], sums[:, 0], sums[:, 1:]
