"""Restricted means where coefficients change with time.

A row's curve depends on its predictor and on the columns whose effects change. Rows that are near in those
are interpolated, and the others are each taken at each time.
"""

import numpy as np

from raphson._data.messages import Positions
from raphson._data.numeric import Floats
from raphson.survival.curves.crowds import NODES, Crowds
from raphson.survival.curves.hazards import blocks
from raphson.survival.curves.jumps import Course, Jumps, Spans


@np.errstate(all="ignore")
def restricted_means(
    course: Course, spans: Spans, limits: Floats, weights: Floats, table: Floats | None = None
) -> tuple[Floats, Floats]:
    """Each span's area between its two `limits`, which must hold its times, as a column.

    With a `table` of the indices, other columns follow: the area's variance at fixed coefficients, and the
    table's sum times minus the area's derivatives in the logs of the jumps.

    Then at each index, for each column of `weights`, minus their sum's derivative in the log of the jump.
    """
    width, jumps, (columns, functions) = spans.x.shape[1], course.jumps, course.terms.T
    changing, places = np.unique(columns, return_inverse=True)
    changes = (jumps.functions[:, functions] * course.coef[width:]) @ (
        places[:, None] == np.arange(len(changing))
    )
    # A column is measured by how far it moves the predictor over most of the times.
    usual, units = changes.mean(axis=0), 4 * changes.std(axis=0)
    x = spans.x[:, changing]
    eta = spans.x @ course.coef[:width] + x @ usual + spans.offsets
    smooth = np.array([len(np.unique(column)) > NODES // 2 for column in x.T], bool) & (units > 0)
    crowds = Crowds(
        np.column_stack([eta, (x * units)[:, smooth]]), *x[:, ~smooth].T, spans.first, spans.stop, *limits.T
    )
    factors = np.vstack([(changes - usual).T, np.ones(len(jumps.logs)), jumps.logs])

    def exactly(
        rows: Positions, predictors: Floats, weights: Floats, table: Floats | None
    ) -> tuple[Floats, Floats]:
        loads = np.column_stack([x[rows], predictors[:, 0], np.ones(len(rows))])
        loads[:, np.flatnonzero(smooth)] = predictors[:, 1:] / units[smooth]
        ends = np.column_stack([spans.first[rows], spans.stop[rows], limits[rows]])
        return _sum_steps(jumps, loads, factors, ends, weights, table)

    if not weights.size:
        found = crowds.evaluate(lambda rows, predictors: exactly(rows, predictors, weights, table)[0])
        return found, np.zeros((len(jumps.logs), weights.shape[1]))
    crowds.confirm(exactly(crowds.models, crowds.nodes, weights[:0], None)[0])
    found, slopes = exactly(*crowds.stand_ins(weights), table)
    return crowds.restore(found), slopes


def _sum_steps(
    jumps: Jumps, loads: Floats, factors: Floats, ends: Floats, weights: Floats, table: Floats | None
) -> tuple[Floats, Floats]:
    """The rows' jumps are ``exp(loads @ factors)``. `ends` has their indices, and then their limits."""
    found = np.zeros((len(loads), 1 if table is None else 2 + table.shape[1]))
    found[:, 0], slopes = ends[:, 3] - ends[:, 2], np.zeros((len(jumps.logs), weights.shape[1]))
    order = np.lexsort(ends.T)
    for members in np.split(order, np.flatnonzero(np.diff(ends[order], axis=0).any(axis=1)) + 1):
        if not len(members) or (own := slice(*ends[members[0], :2].astype(int))).start >= own.stop:
            continue
        start, stop = ends[members[0], 2:]
        edges = jumps.timeline.times[own].clip(start, stop)
        for rows in (members[part] for part in blocks(len(members), len(edges))):
            steps = np.exp(np.minimum(loads[rows] @ factors[:, own], 600))
            pieces = np.exp(-steps.cumsum(axis=1)) * np.diff(edges, append=stop)
            found[rows, 0] = edges[0] - start + pieces.sum(axis=1)
            if weights.size or table is not None:  # a jump scales the area after it
                steps *= pieces[:, ::-1].cumsum(axis=1)[:, ::-1]
            if weights.size:
                slopes[own] += steps.T @ weights[rows]
            if table is not None:
                found[rows, 1], found[rows, 2:] = steps**2 @ jumps.variances[own], steps @ table[own]
    return found, slopes
