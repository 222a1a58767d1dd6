"""Averages of the curves of a Cox model whose coefficients change with time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.delta import Delta
from raphson._regression.standardize import Average
from raphson.survival.curves.dynamic import Jackknife
from raphson.survival.curves.hazards import blocks
from raphson.survival.curves.jumps import Course, Spans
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
    """A jump scales the area after it, which differs from row to row. So this takes each row at each time."""
    jumps, (columns, functions), width = course.jumps, course.terms.T, spans.x.shape[1]
    values, sums = np.full(len(shares), horizon), np.zeros((len(jumps.logs), 1 + width))
    for first, stop in set(zip(spans.first.tolist(), spans.stop.tolist(), strict=True)):
        if first == stop:
            continue
        members, own = np.flatnonzero((spans.first == first) & (spans.stop == stop)), slice(first, stop)
        slopes = (
            course.coef[:width]
            + (jumps.functions[own][:, functions] * course.coef[width:]) @ np.eye(width)[columns]
        )
        edges = jumps.timeline.times[own].clip(0, horizon)
        for rows in (members[part] for part in blocks(len(members), stop - first)):
            steps = np.exp(
                np.minimum(spans.x[rows] @ slopes.T + spans.offsets[rows, None] + jumps.logs[own], 600)
            )
            later = (np.exp(-steps.cumsum(axis=1)) * np.diff(edges, append=horizon))[:, ::-1].cumsum(axis=1)[
                :, ::-1
            ]
            values[rows] = edges[0] + later[:, 0]
            sums[own] += (steps * later).T @ (
                shares[rows, None] * np.column_stack([np.ones(len(rows)), spans.x[rows]])
            )
    return values, sums[:, 0], sums[:, 1:]
