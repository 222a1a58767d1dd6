"""Restricted means where coefficients change with time.

Rows that agree in the columns whose effects change have proportional hazards, and are interpolated. The
others are each taken at each time.
"""

import numpy as np

from raphson._data.numeric import Floats
from raphson.survival.curves.crowds import Crowds
from raphson.survival.curves.hazards import blocks
from raphson.survival.curves.jumps import Course, Spans


@np.errstate(all="ignore")
def restricted_means(course: Course, spans: Spans, horizon: float, weights: Floats) -> tuple[Floats, Floats]:
    """Each span's area up to the horizon, by which it must stop.

    Then at each index, for each column of `weights`, minus their sum's derivative in the log of the jump.
    """
    width, (columns, functions) = spans.x.shape[1], course.terms.T
    eta, changes = spans.x @ course.coef[:width] + spans.offsets, spans.x[:, columns] * course.coef[width:]
    crowds = Crowds(eta, *changes.T, spans.first, spans.stop)
    kept, eta = np.append(crowds.alone, crowds.models), np.append(eta[crowds.alone], crowds.nodes)
    weights = np.vstack([weights[crowds.alone], crowds.condense(weights)])
    loads = np.column_stack([changes[kept], eta, np.ones(len(kept))])

    jumps, ends = course.jumps, np.column_stack([spans.first[kept], spans.stop[kept]])
    factors = np.vstack([jumps.functions[:, functions].T, np.ones(len(jumps.logs)), jumps.logs])
    areas, slopes = np.full((len(kept), 1), horizon), np.zeros((len(jumps.logs), weights.shape[1]))
    order = np.lexsort(ends.T)
    for members in np.split(order, np.flatnonzero(np.diff(ends[order], axis=0).any(axis=1)) + 1):
        if not len(members) or (own := slice(*ends[members[0]])).start >= own.stop:
            continue
        edges = jumps.timeline.times[own].clip(0, horizon)
        for rows in (members[part] for part in blocks(len(members), len(edges))):
            steps = np.exp(np.minimum(loads[rows] @ factors[:, own], 600))
            pieces = np.exp(-steps.cumsum(axis=1)) * np.diff(edges, append=horizon)
            areas[rows, 0] = edges[0] + pieces.sum(axis=1)
            if weights.size:  # a jump scales the area after it
                slopes[own] += (steps * pieces[:, ::-1].cumsum(axis=1)[:, ::-1]).T @ weights[rows]
    return crowds.interpolate(*np.split(areas, [len(crowds.alone)]))[:, 0], slopes
