"""Which differences between rows a fit determines, when it has left columns out."""

from collections.abc import Sequence

import numpy as np

from raphson._core.analysis import predictor
from raphson._data import Rows
from raphson._data.messages import Mask, Positions
from raphson._data.numeric import Floats
from raphson._data.sparse import Matrix, SparseMatrix

_TOLERANCE = 1e-4  # in units of a column's spread, and well above that of the test for collinearity
_LEAST_ROWS = 2000


def relations(rows: Rows, aliased: Sequence[int], within_strata: bool) -> Floats:
    """For each column left out, the combination of columns that is constant in the rows, in its spreads.

    It is found in a few rows and confirmed in all. Where there is none, as the outcome's structure made the
    column idle, it is that column alone.
    """
    x, strata = rows.x, np.zeros(len(rows), np.int32)
    if within_strata and rows.strata is not None:
        strata = rows.strata.codes
    if rows.weights is not None and not rows.weights.all():
        x, strata = x[rows.weights > 0], strata[rows.weights > 0]
    _, firsts, codes = np.unique(strata, return_index=True, return_inverse=True)
    chosen, partners = _spanning_rows(x), firsts[codes]
    some = np.array(x[chosen], np.float64) - np.asarray(x[partners[chosen]])
    spreads = np.abs(some).max(axis=0)
    spreads[spreads == 0] = 1
    some /= spreads
    kept, found = np.delete(np.arange(x.shape[1]), aliased), np.zeros((len(aliased), x.shape[1]))
    found[np.arange(len(aliased)), aliased] = 1
    found[:, kept] = -np.linalg.lstsq(some[:, kept], some[:, aliased], rcond=None)[0].T
    found /= spreads
    for relation in found:
        values = predictor(x, np.array(x[0], np.float64), relation, 1)
        relation[kept] *= np.abs(values - values[partners]).max() <= _TOLERANCE
    return found


def _spanning_rows(x: Matrix) -> Positions:
    """Some at random, and some that show each column's range, however rare its values are."""
    n, width = x.shape
    chosen = [np.random.default_rng(0).choice(n, min(n, _LEAST_ROWS + 2 * width), replace=False)]
    if isinstance(x, SparseMatrix):
        cells = np.flatnonzero(x.values)
        cells = cells[np.unique(x.columns[cells], return_index=True)[1]]
        chosen.append(x.starts.searchsorted(cells, "right") - 1)
        x = x.dense
    return np.unique(np.concatenate([*chosen, x.argmin(axis=0), x.argmax(axis=0)]))


def undetermined(differences: Floats, relations: Floats) -> Mask:
    """Marks the differences that break a relation, by more than the rounding of its terms."""
    terms = np.abs(differences) @ np.abs(relations).T
    return np.asarray(
        (np.abs(differences @ relations.T) > _TOLERANCE * np.maximum(terms, _TOLERANCE)).any(axis=1)
    )
