"""Interpolation over rows that differ only in their predictors, so that a cost is not rows by times."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.messages import Positions
from raphson._data.numeric import Floats
from raphson.survival.curves.hazards import blocks

# On a unit of one predictor, this many Chebyshev nodes interpolate a restricted mean to rounding error.
# Several predictors have a grid, which is coarser and wider, and good to about nine digits.
NODES, _GRID_NODES, _GRID_WIDTH = 21, 16, 2.0
_TOLERANCE = 1e-7  # of the last terms of a series, beside the largest value


class Crowds:
    """A crowd is many rows with the same `keys`, in one cell of `eta`: a predictor, or a column for each.

    The rows are `alone`, or else `together`, in the order of crowds of these `sizes`. Each crowd has `count`
    nodes: a row of `models` with the predictors in `nodes`.
    """

    def __init__(self, eta: Floats, *keys: NDArray[Any]) -> None:
        self._eta, self._dimensions = eta, 1 if eta.ndim == 1 else eta.shape[1]
        self._order, self._width = (NODES, 1.0) if self._dimensions == 1 else (_GRID_NODES, _GRID_WIDTH)
        self.count = min(self._order**self._dimensions, len(eta))
        cells = np.floor(eta.reshape(len(eta), self._dimensions) / self._width)
        order = np.lexsort((*cells.T, *keys))
        changes = np.any([key[order[1:]] != key[order[:-1]] for key in (*cells.T, *keys)], axis=0)
        starts = np.flatnonzero(np.append(len(order) > 0, changes))
        sizes = np.diff(starts, append=len(order))
        crowded = (sizes > self.count) & np.isfinite(cells[order[starts]]).all(axis=1)
        self.alone, self.together, self.sizes = order[:0], order, sizes
        self._keep(crowded)

    @property
    def models(self) -> Positions:
        """For each node, a row of its crowd."""
        return np.repeat(self.together[self.sizes.cumsum() - self.sizes], self.count)

    @property
    def nodes(self) -> Floats:
        """The predictors at each."""
        corners = np.floor(self._eta[self.models] / self._width)
        if not len(corners):
            return corners
        places = np.indices([self._order] * self._dimensions).reshape(self._dimensions, -1).T
        grid = np.tile((1 + np.cos(self._angles[places])) / 2, (len(self.sizes), 1))
        return np.asarray(self._width * (corners + grid.reshape(corners.shape)))

    def confirm(self, at_nodes: Floats) -> Floats:
        """Dissolves the crowds in which some columns are not smooth, and returns those of the others."""
        if not len(self.sizes):
            return at_nodes
        last = (np.indices([self._order] * self._dimensions) == self._order - 1).any(axis=0).ravel()
        largest = np.abs(at_nodes).max(axis=0, where=np.isfinite(at_nodes), initial=0)
        with np.errstate(invalid="ignore"):
            smooth = (np.abs(self.series(at_nodes)[:, last]) <= _TOLERANCE * largest).all(axis=(1, 2))
        self._keep(smooth)
        return np.compress(smooth.repeat(self.count), at_nodes, axis=0)

    def series(self, at_nodes: Floats, transposed: bool = False) -> Floats:
        """Chebyshev's coefficients of some columns, as (crowds, count, columns)."""
        matrix = np.cos(np.outer(np.arange(self._order), self._angles)) * (2 / self._order)
        matrix[0] /= 2
        found = at_nodes
        for axis in range(self._dimensions if at_nodes.size else 0):
            found = found.reshape(-1, self._order, self._order**axis * at_nodes.shape[-1])
            found = (matrix.T if transposed else matrix) @ found
        return found.reshape(len(at_nodes) // (self.count or 1), self.count, at_nodes.shape[1])

    def basis(self, rows: Positions) -> Floats:
        """The polynomials of some rows, each on its own cell."""
        found, places = np.ones((len(rows), 1)), self._eta[rows].reshape(len(rows), -1) / self._width
        for place in (places - np.floor(places)).T:
            own = np.polynomial.chebyshev.chebvander(2 * place - 1, self._order - 1)
            found = (found[:, :, None] * own[:, None]).reshape(len(rows), -1)
        return found

    def parts(self, at_nodes: Floats) -> Iterator[tuple[Positions, Floats]]:
        """Blocks of the rows that are together, and their columns."""
        series = self.series(at_nodes)
        for crowd, rows, basis in self._blocks(at_nodes.shape[1]):
            yield rows, basis @ series[crowd]

    def interpolate(self, apart: Floats, at_nodes: Floats) -> Floats:
        """Some columns for all the rows, from those of the rows that are alone, and of the nodes."""
        result = np.empty((len(self._eta), apart.shape[1]))
        result[self.alone] = apart
        for rows, found in self.parts(at_nodes):
            result[rows] = found
        return result

    def evaluate(self, exactly: Callable[[Positions, Floats], Floats]) -> Floats:
        """The columns that a function gives for some rows, as if they had some predictors."""
        if not len(self.sizes):
            return exactly(np.arange(len(self._eta)), self._eta)
        at_nodes = self.confirm(exactly(self.models, self.nodes))
        return self.interpolate(exactly(self.alone, self._eta[self.alone]), at_nodes)

    def stand_ins(self, weights: Floats) -> tuple[Positions, Floats, Floats]:
        """The rows that are alone and then the nodes, with their predictors and their `condense`d weights."""
        return (
            np.append(self.alone, self.models),
            np.concatenate([self._eta[self.alone], self.nodes]),
            np.vstack([weights[self.alone], self.condense(weights)]),
        )

    def restore(self, found: Floats) -> Floats:
        """Some columns for all the rows, from those of the `stand_ins`."""
        return self.interpolate(found[: len(self.alone)], found[len(self.alone) :])

    def condense(self, weights: Floats) -> Floats:
        """Columns of weights for the nodes, by which they sum as the crowds' rows do by theirs."""
        moments = np.zeros((len(self.sizes) * self.count, weights.shape[1]))
        for crowd, rows, basis in self._blocks(weights.shape[1]) if weights.size else ():
            moments[crowd * self.count : (crowd + 1) * self.count] += basis.T @ weights[rows]
        return self.series(moments, True).reshape(moments.shape)

    @property
    def _angles(self) -> Floats:
        return np.pi * (np.arange(self._order) + 0.5) / self._order

    def _keep(self, crowds: NDArray[np.bool_]) -> None:
        members = crowds.repeat(self.sizes)
        self.alone = np.append(self.alone, self.together[~members])
        self.together, self.sizes = self.together[members], self.sizes[crowds]

    def _blocks(self, columns: int) -> Iterator[tuple[int, Positions, Floats]]:
        """Some rows of a crowd, with their `basis`."""
        crowds = np.arange(len(self.sizes)).repeat(self.sizes)
        for part in blocks(len(crowds), (self.count + columns) // 8):
            rows, own = self.together[part], crowds[part]
            basis, starts = self.basis(rows), np.flatnonzero(np.diff(own, prepend=-1)).tolist()
            for start, stop in zip(starts, [*starts[1:], len(own)], strict=True):
                yield int(own[start]), rows[start:stop], basis[start:stop]
