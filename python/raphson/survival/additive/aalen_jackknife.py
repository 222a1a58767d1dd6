"""The infinitesimal jackknife of Aalen's functions and tests.

At each event time a row's influence is ``(X'WX)^-1 x w (dN - x'dB)``. Summing that over all times would cost
rows times events. So in large data, neighbouring times whose risk sets differ little share one X'WX.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from raphson.survival.additive.aalen_curves import Functions, to_columns, variance_path
from raphson.survival.additive.aalen_errors import Table
from raphson.survival.additive.aalen_gaps import Stage, function_ranges, with_intercept
from raphson.survival.curves.jackknife import Exposure, group_sums
from raphson.survival.curves.timeline import Places
from raphson.survival.data import Rows
from raphson.survival.data.numeric import Floats

# The times fall into as many blocks as take this many cells of X in all, and at least the fewest.
_WORK, _FEWEST_BLOCKS = 4_000_000, 64


@np.errstate(all="ignore")
def jackknife(functions: Functions, rows: Rows, stages: Sequence[Stage]) -> tuple[Table, Floats]:
    """The covariances of the functions and of the tests' sums. The `rows` have no events at other times."""
    exposure, width = Exposure(functions.timeline(), rows), len(functions.centre) + 1
    ends = exposure.stop + exposure.event
    x = with_intercept(rows.x, functions.centre)
    x[exposure.first == ends] = 0
    hazards = np.vstack([np.zeros(width), np.column_stack([functions.central, functions.cumulative[:, 1:]])])
    firsts, stops = function_ranges(functions.gaps, exposure.size, functions.centre)
    starts = [place for place, _ in stages]
    edges = np.unique([*_knots(exposure, x.size) + 1, *starts, *(gap.first for gap in functions.gaps)])

    count, change = int(exposure.clusters.max()) + 1, to_columns(functions.centre)
    influences, tests = np.zeros((2, count, width))
    cells = np.empty((len(edges) - 1, width, width))
    for block, (low, high) in enumerate(pairwise(edges.tolist())):
        own = np.flatnonzero((exposure.first < high) & (ends > low))
        part, weights, first, end = x[own], exposure.weights[own], exposure.first[own], ends[own]
        first, last = np.maximum(first, low), np.minimum(end, high)
        left_out = stages[np.searchsorted(starts, low, "right") - 1][1]
        inverse = _inverse(part.T * (weights * (last - first) / (high - low)) @ part, left_out)
        expected = np.einsum("ij,ij->i", part, hazards[last] - hazards[first])
        residuals = weights * ((exposure.event[own] & (end <= high)) - expected)
        steps = group_sums(exposure.clusters[own], part * residuals[:, None], count) @ inverse
        influences += steps
        cells[block] = influences.T @ influences
        precisions = exposure.unit / np.einsum("ij,ij->i", change @ inverse, change)
        tests += steps @ (
            change.T * np.where((firsts <= low) & (low < stops) & (precisions < np.inf), precisions, 0)
        )
    return Table(edges[1:] - 1, cells, variance_path(exposure)), tests.T @ tests


def _knots(exposure: Exposure, cells: int) -> Places:
    """The blocks' last places: even in the logs of the numbers at risk and of the events so far."""
    count, ones = max(_FEWEST_BLOCKS, _WORK // cells), np.ones(len(exposure.first))
    if exposure.size <= count:
        return np.arange(exposure.size)
    sizes = np.log([exposure.of_all(ones), np.cumsum(exposure.of_events(ones))])
    moves = np.abs(np.diff(sizes)).sum(axis=0)
    return exposure.timeline.knots(moves, moves.sum() / count)


def _inverse(gram: Floats, left_out: Sequence[int]) -> Floats:
    scales = 1 / np.sqrt(gram.diagonal())
    scales[list(left_out)] = 0
    factors = np.outer(scales, scales)
    return np.asarray(np.linalg.pinv(np.nan_to_num(gram * factors), hermitian=True) * factors)
