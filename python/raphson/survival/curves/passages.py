"""Where many step functions, which need not be monotone, first exceed their levels.

The indices are the leaves of a tree. A function is evaluated at the edges of a branch's children, and only
a child on which it may exceed the level, before any index at which it is known to, is opened in turn. The
cost for each function grows as the logarithm of the number of indices.
"""

from collections.abc import Callable

import numpy as np

from raphson._data.numeric import Floats
from raphson.survival.curves.timeline import Indices

BRANCHING = 4
_FEW_CELLS = 4096  # so few functions times indices are probed all at once

# Given some functions, a depth, their branches there and those branches' edges: the functions' values at the
# edges, and no less than their highest on each branch. Branch m runs from m to m + 1 times BRANCHING**depth.
Probe = Callable[[Indices, int, Indices, Indices], tuple[Floats, Floats]]


def first_passages(probe: Probe, firsts: Indices, stops: Indices, levels: Floats) -> Indices:
    """For each function, the first index from its first on at which it exceeds its level, or its stop."""
    found, owners = stops.copy(), np.flatnonzero((firsts < stops) & (levels < np.inf))
    depth, longest = 1, (stops - firsts).max(initial=0)
    if len(owners) and len(owners) * longest <= _FEW_CELLS:
        edges = np.minimum(firsts[owners, None] + np.arange(longest + 1), stops[owners, None] - 1)
        above = probe(owners, 0, edges[:, :-1], edges)[0] > levels[owners, None]
        found[owners] = np.where(above, edges, stops[owners, None]).min(axis=1)
        return found
    while BRANCHING**depth < longest:
        depth += 1
    parents = np.column_stack([firsts[owners], stops[owners] - 1]) // BRANCHING**depth
    distinct = np.diff(parents, prepend=-1) > 0
    owners, parents = np.repeat(owners, distinct.sum(axis=1)), parents[distinct]
    while depth and len(owners):
        depth -= 1
        branches = parents[:, None] * BRANCHING + np.arange(BRANCHING + 1)
        edges = (branches * BRANCHING**depth).clip(firsts[owners, None], stops[owners, None] - 1)
        values, highest = probe(owners, depth, branches[:, :-1], edges)
        level = levels[owners, None]
        np.minimum.at(found, owners, np.where(values > level, edges, stops[owners, None]).min(axis=1))
        inner = np.minimum(edges[:, 1:], found[owners, None]) - edges[:, :-1] > 1
        rows, children = np.nonzero(inner & ~(highest <= level))
        owners, parents = owners[rows], branches[rows, children]
    return found


class Extremes:
    """The least and the greatest of each column of a table on each branch."""

    def __init__(self, table: Floats) -> None:
        self._depths = [(table, table)]

    def of_products(self, rows: Floats, depth: int, branches: Indices) -> tuple[Floats, Floats]:
        """Bounds of ``table[index] @ row`` on each row's branches, less their last edges."""
        while len(self._depths) <= depth:
            least, most = self._depths[-1]
            starts = np.arange(0, len(least), BRANCHING)
            self._depths.append((np.minimum.reduceat(least, starts), np.maximum.reduceat(most, starts)))
        least, most = (part.take(branches, 0, mode="clip") for part in self._depths[depth])
        with np.errstate(over="ignore", invalid="ignore"):
            middle = np.einsum("ik,ijk->ij", rows, most + least) / 2
            reach = np.einsum("ik,ijk->ij", np.abs(rows), most - least) / 2
            return middle - reach, middle + reach
