"""Which differences between rows a fit determines, when it has left columns out."""

from collections.abc import Sequence

import numpy as np

from raphson._data import Rows
from raphson._data.messages import Mask
from raphson._data.numeric import Floats

_TOLERANCE = 1e-4  # in units of a column's spread, and well above that of the test for collinearity


def relations(rows: Rows, aliased: Sequence[int], within_strata: bool) -> Floats:
    """For each column left out, the combination of columns that is constant in the rows, in its spreads.

    Where there is none, as the outcome's structure made the column idle, it is that column alone.
    """
    present = slice(None) if rows.weights is None else rows.weights > 0
    x = np.array(rows.x[present], np.float64)
    if within_strata and rows.strata is not None:
        _, firsts, codes = np.unique(rows.strata.codes[present], return_index=True, return_inverse=True)
        x -= x[firsts][codes]
    else:
        x -= x[0]
    spreads = np.abs(x).max(axis=0)
    spreads[spreads == 0] = 1
    x /= spreads
    kept, found = np.delete(np.arange(x.shape[1]), aliased), np.zeros((len(aliased), x.shape[1]))
    found[np.arange(len(aliased)), aliased] = 1
    slopes = np.linalg.lstsq(x[:, kept], x[:, aliased], rcond=None)[0]
    holds = np.abs(x[:, kept] @ slopes - x[:, aliased]).max(axis=0) <= _TOLERANCE
    found[:, kept] = -(slopes * holds).T
    return np.asarray(found / spreads)


def undetermined(differences: Floats, relations: Floats) -> Mask:
    """Marks the differences that break a relation, by more than the rounding of its terms."""
    terms = np.abs(differences) @ np.abs(relations).T
    return np.asarray(
        (np.abs(differences @ relations.T) > _TOLERANCE * np.maximum(terms, _TOLERANCE)).any(axis=1)
    )
