"""Interpolation over rows that differ only in their linear predictor, so that a cost is not rows by times."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.numeric import Floats
from raphson.survival.curves.hazards import blocks

# On a unit of eta, this many Chebyshev nodes interpolate a restricted mean to rounding error.
NODES = 21
_ANGLES = np.pi * (np.arange(NODES) + 0.5) / NODES
TO_SERIES = np.cos(np.outer(np.arange(NODES), _ANGLES)) * np.append(1, [2] * (NODES - 1))[:, None] / NODES


class Crowds:
    """A crowd is many rows with the same `keys`, within one unit of `eta`.

    The rows are `alone`, or else `together`, in the order of crowds of these `sizes`. Each crowd has some
    nodes: a row of `models` with the predictor in `nodes`.
    """

    def __init__(self, eta: Floats, *keys: NDArray[Any]) -> None:
        units = np.floor(eta)
        order = np.lexsort((units, *keys))
        changes = np.any([key[order[1:]] != key[order[:-1]] for key in (units, *keys)], axis=0)
        starts = np.flatnonzero(np.append(len(order) > 0, changes))
        sizes = np.diff(starts, append=len(order))
        crowded = (sizes > NODES) & np.isfinite(units[order[starts]])
        firsts, members = order[starts[crowded]], np.repeat(crowded, sizes)
        self.alone, self.together, self.sizes = order[~members], order[members], sizes[crowded]
        self.models = np.repeat(firsts, NODES)
        self.nodes = (units[firsts, None] + (1 + np.cos(_ANGLES)) / 2).ravel()
        self._eta, self._crowd = eta, np.repeat(np.arange(len(firsts)), self.sizes)

    def interpolate(self, apart: Floats, at_nodes: Floats) -> Floats:
        """Some columns for all the rows, from those of the rows that are alone, and of the nodes."""
        result = np.empty((len(self._eta), apart.shape[1]))
        result[self.alone] = apart
        series = TO_SERIES @ at_nodes.reshape(len(self.sizes), NODES, apart.shape[1])
        for part in blocks(len(self.together), NODES):
            rows = self.together[part]
            result[rows] = np.einsum("ij,ijk->ik", basis(self._eta[rows]), series[self._crowd[part]])
        return result

    def condense(self, weights: Floats) -> Floats:
        """Columns of weights for the nodes, by which they sum as the crowds' rows do by theirs."""
        moments = np.zeros((len(self.sizes), NODES, weights.shape[1]))
        for part in blocks(len(self.together), NODES * (weights.shape[1] or 1)):
            rows, own = self.together[part], self._crowd[part]
            firsts = np.flatnonzero(np.diff(own, prepend=-1))
            terms = basis(self._eta[rows])[..., None] * weights[rows, None]
            moments[own[firsts]] += np.add.reduceat(terms, firsts)
        return np.asarray(TO_SERIES.T @ moments).reshape(len(self.nodes), weights.shape[1])


def basis(eta: Floats) -> Floats:
    """Chebyshev's polynomials on the unit in which each eta lies."""
    return np.asarray(np.polynomial.chebyshev.chebvander(2 * (eta - np.floor(eta)) - 1, NODES - 1), float)
