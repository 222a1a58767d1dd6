"""The covariance of Aalen's functions over time, on centred columns: by event, or tabulated."""

from collections.abc import Callable
from itertools import pairwise
from typing import Annotated, NamedTuple

import numpy as np

from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._state import Array, Sizes, expect, rising
from raphson.survival.curves.hazards import blocks
from raphson.survival.curves.pooling import interpolate
from raphson.survival.curves.timeline import Indices, Timeline

Paired = Callable[[Floats, Indices], Floats]  # as `variances`, with a row of indices for each row


class Jumps(NamedTuple):
    """Each event's part of the jumps, scaled so that their squares sum to the covariance."""

    jumps: Annotated[Floats, Array(None, "parameters")]
    ends: Annotated[Codes, Array("times", dtype=np.int32)]  # the number of events up to each index

    def matrices(self, indices: Indices) -> Floats:
        """The covariance at each of some indices, and zero at -1."""
        cuts, which = np.unique(self._counts(indices), return_inverse=True)
        parts = [self.jumps[low:high].T @ self.jumps[low:high] for low, high in pairwise([0, *cuts.tolist()])]
        return np.asarray(np.cumsum(parts, axis=0)[which])

    def is_direct(self, rows: int, indices: int) -> bool:
        """Whether `variances` costs less than `matrices` for so many rows and indices."""
        events, width = map(int, self.jumps.shape)
        return rows <= width or indices * width > events

    def variances(self, rows: Floats, indices: Indices) -> Floats:
        """Those of the hazards of `rows`, which start with a one, as a (rows, indices) array."""
        counts, variances = self._counts(indices), np.empty((len(rows), len(indices)))
        for part in blocks(len(rows), len(self.jumps)):
            variances[part] = np.cumsum((rows[part] @ self.jumps.T) ** 2, axis=1)[:, counts - 1] * (
                counts > 0
            )
        return variances

    def paired(self) -> Paired:
        """It keeps the covariance after each run of as many events as there are columns."""
        count, width = self.jumps.shape
        runs = np.pad(self.jumps, ((0, width - count % width), (0, 0))).reshape(-1, width, width)
        before = np.cumsum(
            np.concatenate([np.zeros((1, width, width)), runs[:-1].swapaxes(1, 2) @ runs[:-1]]), axis=0
        )

        def variances(rows: Floats, indices: Indices) -> Floats:
            run, rest = np.divmod(self._counts(indices), width)
            terms = np.einsum("ijkl,il->ijk", runs[run], rows) * (np.arange(width) < rest[..., None])
            return np.asarray(_own_forms(rows, before[run]) + np.einsum("ijk,ijk->ij", terms, terms))

        return variances

    def _counts(self, indices: Indices) -> Codes:
        return np.where(indices < 0, 0, self.ends[indices])

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        expect(self._asdict(), ends=rising(None, len(self.jumps), np.int32))
        expect(self._asdict(), ends=lambda ends: not len(ends) or ends[-1] == len(self.jumps))


class Table(NamedTuple):
    """The covariance at some indices. Between them it is linear in `path`, which has every index's value."""

    knots: Annotated[Indices, Array("knots", dtype=np.intp)]
    cells: Annotated[Floats, Array("knots", "parameters", "parameters")]
    path: Annotated[Floats, Array("times")]

    def matrices(self, indices: Indices) -> Floats:
        """See `Jumps`."""
        line, width = single(self.path), self.cells.shape[1]
        cells = self.cells.reshape(len(self.knots), width * width)
        found = (
            interpolate(line, self.knots, cells, self.path, np.maximum(indices, 0)) * (indices >= 0)[:, None]
        )
        return found.reshape(len(indices), width, width)

    def is_direct(self, rows: int, indices: int) -> bool:
        """See `Jumps`."""
        return rows <= self.cells.shape[1] or indices > len(self.knots)

    def variances(self, rows: Floats, indices: Indices) -> Floats:
        """See `Jumps`."""
        variances = np.empty((len(rows), len(indices)))
        for part in blocks(len(rows), self.cells.shape[0] * self.cells.shape[1]):
            at_knots = quadratic_forms(rows[part], self.cells).T
            variances[part] = interpolate(
                single(self.path), self.knots, at_knots, self.path, np.maximum(indices, 0)
            ).T
        return variances * (indices >= 0)

    def paired(self) -> Paired:
        """See `Jumps`."""
        indices, cells = (
            np.arange(len(self.path)),
            np.concatenate([np.zeros_like(self.cells[:1]), self.cells]),
        )
        places = interpolate(
            single(self.path), self.knots, np.arange(1.0, len(cells))[:, None], self.path, indices
        )

        def variances(rows: Floats, indices: Indices) -> Floats:
            share, low = np.modf(np.where(indices < 0, 0, places[indices, 0]))
            early, late = (
                _own_forms(rows, cells.take(low.astype(np.intp) + k, 0, mode="clip")) for k in (0, 1)
            )
            return np.asarray(early + share * (late - early))

        return variances

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        expect(self._asdict(), knots=rising(None, len(self.path) - 1, np.intp))


def quadratic_forms(rows: Floats, matrices: Floats) -> Floats:
    """``row' matrix row``, as a (rows, matrices) array."""
    return np.asarray(np.einsum("jik,ik->ij", rows @ matrices, rows))


def _own_forms(rows: Floats, matrices: Floats) -> Floats:
    """The same, where each row has matrices of its own."""
    return np.asarray(np.einsum("ijk,ik->ij", np.einsum("ijkl,il->ijk", matrices, rows), rows))


def single(times: Floats, end: float = np.inf) -> Timeline:
    """The timeline of one stratum."""
    return Timeline(times, np.array([0, len(times)], np.int32), np.array([end]))
