"""The covariance of a sparse problem, which is dense and so is worked out only in parts."""

from typing import Any

import numpy as np

from raphson._core.sparse import NormalEquations
from raphson.optimize.callbacks import Floats
from raphson.optimize.sparse import as_rows

_MOST_CELLS = 2**28


class SparseCovariance:
    """`cov[rows, columns]` is a block, for numbers, slices or lists; `np.asarray(cov)` is the whole."""

    def __init__(self, jac: Any, cost: float, inverse: Floats, unidentified: tuple[int, ...]) -> None:
        """`inverse` is the diagonal of a generalised inverse of J'J, with zeros for the columns left out."""
        self.shape = inverse.size, inverse.size
        self._jac, self._inverse, self._used = jac.copy(), inverse, np.flatnonzero(inverse)
        self._loose = np.zeros(inverse.size, bool)
        self._loose[list(unidentified)] = True
        freedom = jac.shape[0] - self._used.size
        self._variance = 2 * cost / freedom if freedom > 0 else np.inf
        self._factors: Any = None

    def diagonal(self) -> Floats:
        """The variances."""
        return np.where(self._loose, np.inf, self._scaled(self._inverse))

    def __getitem__(self, key: Any) -> Any:
        places = np.arange(self.shape[0])
        rows, columns = (places[each] for each in (key if isinstance(key, tuple) else (key, slice(None))))
        down, across = np.ravel(rows), np.ravel(columns)
        fewer, more = sorted((down, across), key=len)
        if fewer.size * places.size > _MOST_CELLS:
            raise ValueError(f"{fewer.size} columns of a covariance of {places.size} parameters are too many")
        block = self._scaled(self._columns(fewer)[more])
        block[self._loose[more]] = block[:, self._loose[fewer]] = np.nan
        block[(more[:, None] == fewer) & self._loose[fewer]] = np.inf
        block = block.T if fewer is down else block
        return block.reshape([np.size(each) for each in (rows, columns) if np.ndim(each)])[()]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.asarray(self[:, :], dtype)

    def __repr__(self) -> str:
        return f"<covariance of {self.shape[0]} parameters, worked out where it is indexed>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_factors": None}

    def _scaled(self, inverse: Floats) -> Floats:
        return np.multiply(inverse, self._variance, out=np.zeros(inverse.shape), where=inverse != 0)

    def _columns(self, chosen: Any) -> Floats:
        columns = np.zeros((self.shape[0], chosen.size))
        if self._used.size:
            if self._factors is None:
                used = self._jac[:, self._used]
                self._factors = NormalEquations(as_rows(used, "jac", used.shape), self._used.size)
            for column, j in zip(columns.T, chosen, strict=True):
                column[self._used] = self._factors.solve((self._used == j).astype(float))
        return columns
