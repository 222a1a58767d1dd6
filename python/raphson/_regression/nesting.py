"""Whether the linear predictors of one model are among those of another."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data import Groups
from raphson._data.groups import Codes, cross
from raphson._data.numeric import Floats

# Of a column's spread. It leaves room for columns that were rounded to single precision.
_TOLERANCE = 1e-5


def divides(fine: Groups | None, coarse: Groups | None) -> bool:
    """Whether each group of `fine` lies within one of `coarse`. None is a single group."""
    if coarse is None:
        return True
    return coarse.count == 1 if fine is None else cross([fine, coarse]).count == fine.count


def outside_span(columns: NDArray[Any], basis: NDArray[Any], constants: Codes | None) -> list[int]:
    """The columns that are no combination of those of `basis`, and of a constant for each of some groups."""
    candidates: dict[bytes, list[int]] = {}
    for k, column in enumerate(basis.T):
        candidates.setdefault(_fingerprint(column), []).append(k)
    new = [
        j
        for j, column in enumerate(columns.T)
        if not any(np.array_equal(column, basis[:, k]) for k in candidates.get(_fingerprint(column), ()))
    ]
    if not new:
        return []
    targets, basis = _standardise(columns[:, new], constants), _standardise(basis, constants)
    targets -= basis @ np.linalg.lstsq(basis, targets, rcond=1e-12)[0]
    return [j for j, rest in zip(new, np.linalg.norm(targets, axis=0), strict=True) if rest > _TOLERANCE]


def _fingerprint(column: NDArray[Any]) -> bytes:
    return column[:: len(column) // 64 + 1].astype(np.float64).tobytes()


def _standardise(x: NDArray[Any], groups: Codes | None) -> Floats:
    """A copy, centred in any groups, whose columns have length one unless only rounding is left of them."""
    x = np.array(x, dtype=np.float64, order="F")
    for column in x.T:
        column /= np.abs(column).max() or 1
        if groups is not None:
            column -= column[0]
            column -= (np.bincount(groups, column) / np.bincount(groups).clip(min=1))[groups]
        column *= 0 if np.abs(column).max() < 1e-13 else 1 / np.linalg.norm(column)
    return x
