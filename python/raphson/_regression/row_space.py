"""A ridge fit with far more columns than rows, solved in the space of the rows.

With Z the centred columns over the roots of their penalties, write Z = L Q', where L is square and Q has
orthonormal columns. The likelihood sees the coefficients only through Q, and the penalty is the same in any
orthonormal basis. So a fit of L, with a ridge of 1, is the fit of Z.
"""

from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from raphson._data.numeric import Floats
from raphson._regression.cached import Cached
from raphson._regression.estimate import Estimate
from raphson._regression.options import Options

# A column this many times larger in Z than most would hide them in Z Z'. It is kept as it is.
_DOMINANT = 100


def suits_row_space(options: Options, rows: int) -> bool:
    """Whether it saves work. A start of the caller's may lie outside the space."""
    if options.ridge is None or options.init is not None:
        return False
    return int(np.count_nonzero(options.ridge)) > max(1.5 * rows, 100)


class RowSpace:
    """The columns of the smaller fit: those kept as they are, L, and one of zeros.

    The last one's variance is that which the penalty alone gives, with any dispersion.
    """

    def __init__(self, x: NDArray[Any], centre: Floats, ridge: Floats, intercept: bool) -> None:
        first, (rows, columns) = int(intercept), x.shape
        penalties, z = ridge[first : first + columns], x - centre
        with np.errstate(all="ignore"):
            sizes = np.sqrt(np.einsum("ij,ij->j", z, z) / penalties)
        usual = sizes[(sizes > 0) & (sizes < np.inf)]
        kept = ~(sizes <= _DOMINANT * (np.median(usual) if usual.size else 0))
        own, roots = z[:, kept], np.sqrt(np.where(kept, np.inf, penalties))
        z /= roots
        gram = z @ z.T
        # As much as rounding has changed it, so that repeated rows leave it positive definite.
        gram[np.diag_indices(rows)] += np.finfo(float).eps * (gram.trace() or 1)
        self._z, self._factor, self._centre = z, np.linalg.cholesky(gram), centre
        self._slopes, self._units, self._constant = slice(first, first + columns), 1 / roots, sizes == 0
        self._rotated = slice(first + own.shape[1], first + own.shape[1] + rows)
        # The caller's parameter behind each of the smaller fit's, or -1.
        inner = [first + np.flatnonzero(kept), np.full(rows + 1, -1)]
        self._places = np.concatenate([np.arange(first), *inner, np.arange(first + columns, len(ridge))])
        self._size = len(ridge)
        self.x = np.column_stack([own, self._factor, np.zeros(rows)])
        self.ridge = np.where(self._places < 0, 1.0, ridge[self._places])

    def expand(self, small: Estimate) -> tuple[Estimate, dict[str, Any]]:
        """The estimate of the caller's columns, and the by-products of a model with an intercept."""
        zero = self._rotated.stop
        unit = small.naive_cov[zero, zero]  # the penalty's variance
        prior, within = np.zeros(self._size), small.naive_cov.copy()
        prior[self._slopes] = unit * self._units**2
        within[self._rotated, self._rotated] -= unit * np.eye(len(self._z))
        naive = cov = _Covariance(self, prior, within)
        if small.robust:  # outside the rows' space there are no scores
            cov = _Covariance(self, prior * self._padded(self._constant), small.cov)
        x = self.lift(small.x)
        details = {"centre": self._centre, "intercept": float(x[0]), "covariances": self.lift(small.cov[0])}
        x[0] -= self.shift @ x
        fields: dict[str, Any] = {
            "x": x,
            "cov": cov,
            "naive_cov": naive,
            "aliased": tuple(int(j) for j in self._places[list(small.aliased)] if j >= 0),
            "infinite": tuple(int(j) for j in self._places[list(small.infinite)] if j >= 0),
        }
        return _WideEstimate(**(small._asdict() | fields)), details

    def lift(self, small: Floats) -> Floats:
        """The parameters of the centred columns, from the smaller fit's: a vector, or columns of them."""
        found = np.zeros((self._size, *small.shape[1:]))
        rotated = self._z.T @ np.linalg.solve(self._factor.T, small[self._rotated])
        found[self._slopes] = (rotated.T * self._units).T
        found[self._places[self._places >= 0]] = small[self._places >= 0]
        return found

    @Cached
    def basis(self) -> Floats:
        """`lift` as a matrix."""
        return self.lift(np.eye(len(self._places)))

    @property
    def shift(self) -> Floats:
        """The caller's intercept is that of the centred columns, less this combination."""
        return self._padded(self._centre * self._slopes.start)

    def _padded(self, values: NDArray[Any]) -> Floats:
        return np.pad(values.astype(float), (self._slopes.start, self._size - self._slopes.stop))


@dataclass(eq=False)
class _Covariance:
    """For centred columns it is ``diag(prior) + basis @ within @ basis.T``."""

    space: RowSpace
    prior: Floats
    within: Floats

    @Cached
    def variances(self) -> Floats:
        basis = self.space.basis
        variances: Floats = self.prior + np.einsum("ij,ij->i", basis @ self.within, basis)
        variances[0] = self._first_row()[0]
        return variances

    @Cached
    def matrix(self) -> Floats:
        basis = self.space.basis
        matrix: Floats = basis @ self.within @ basis.T
        matrix += matrix.T
        matrix /= 2
        matrix[0] = matrix[:, 0] = self._first_row()
        np.fill_diagonal(matrix, self.variances)
        return matrix

    def _first_row(self) -> Floats:
        contrast, basis = np.eye(1, len(self.prior))[0] - self.space.shift, self.space.basis
        row: Floats = self.prior * contrast + basis @ (self.within @ (contrast @ basis))
        row[0] = contrast @ row
        return row


class _WideEstimate(Estimate):
    """Its covariances are formed when they are first read."""

    def _factored(self, field: str) -> _Covariance:
        return cast(_Covariance, self[self._fields.index(field)])

    @property
    def cov(self) -> Floats:
        return self._factored("cov").matrix

    @property
    def naive_cov(self) -> Floats:
        return self._factored("naive_cov").matrix

    def variances(self, naive: bool = False) -> Floats:
        return self._factored("naive_cov" if naive else "cov").variances
