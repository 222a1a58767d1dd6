"""A path's own copy of X, which all of its folds share."""

from dataclasses import replace
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._core import path as core
from raphson._core.analysis import predictor
from raphson._data import Rows
from raphson._data.design import array_design
from raphson._data.dtypes import CORE_DTYPES
from raphson._data.numeric import Floats, is_finite
from raphson._data.sparse import Matrix, SparseMatrix
from raphson._state import FINITE, Array, Sizes, array, expect, rising
from raphson._threads import thread_count

Indices = NDArray[np.int32]


def _is_by_columns(x: Any) -> bool:
    return isinstance(x, np.ndarray) and x.dtype in CORE_DTYPES and x.ndim == 2 and is_finite(x)


class Columns(NamedTuple):
    """X by columns, each dense or compressed. The core reads it by these names.

    Attributes
    ----------
    order : ndarray
        The place among the fit's rows of each row here.
    dense, places : ndarray
        The dense columns, in Fortran order and in X's own type; and each column's place there, or -1.
    starts, rows, values : ndarray
        Column j has ``values[starts[j] : starts[j + 1]]`` in those `rows`. With None, all values are 1.
    """

    order: Annotated[Indices, Array("rows", dtype=np.int32)]
    dense: Annotated[NDArray[Any], _is_by_columns]
    places: Annotated[Indices, Array("columns", dtype=np.int32)]
    starts: Annotated[NDArray[np.int64], Array(None, dtype=np.int64)]
    rows: Annotated[Indices, Array("cells", dtype=np.int32)]
    values: Annotated[Floats, Array("cells", within=FINITE)] | None

    @classmethod
    def of(cls, x: Matrix, order: Indices, threads: int | None) -> "Columns":
        """A copy of a matrix."""
        width, given = x.shape[1], x.dense if isinstance(x, SparseMatrix) else x
        dense = np.empty(given.shape, given.dtype, order="F")
        core.copy_columns(given, order, dense, thread_count(threads, given.size))
        if not isinstance(x, SparseMatrix):
            return cls(
                order,
                dense,
                np.arange(width, dtype=np.int32),
                np.zeros(width + 1, np.int64),
                np.empty(0, np.int32),
                None,
            )
        places = np.full(width, -1, np.int32)
        places[x.dense_columns] = np.arange(len(x.dense_columns))
        ones = bool((x.values == 1).all())
        starts, rows, values = core.compress_columns(
            x.starts, x.columns, None if ones else x.values, order, width
        )
        return cls(order, dense, places, starts, rows, None if ones else values)

    @property
    def size(self) -> int:
        """The cells that it stores."""
        return self.dense.size + self.rows.size

    def take(self, columns: NDArray[np.intp]) -> Floats:
        """Some columns, as a dense matrix."""
        found = np.zeros((len(self.dense), len(columns)), order="F")
        for out, j in zip(found.T, columns.tolist(), strict=True):
            if self.places[j] >= 0:
                out[self.order] = self.dense[:, self.places[j]]
            else:
                cells = slice(*self.starts[j : j + 2])
                out[self.order[self.rows[cells]]] = 1 if self.values is None else self.values[cells]
        return found

    def alone(self, rows: Rows, columns: NDArray[np.intp]) -> Rows:
        """The rows with only some columns, for a fit without a penalty."""
        return replace(rows, x=self.take(columns), design=array_design(len(columns)))

    def centre(self) -> Floats:
        """A row near the others, from which predictors can be measured without loss of digits."""
        centre = np.zeros(len(self.places))
        sample = self.dense[:: -(-len(self.dense) // 7)]
        centre[self.places >= 0] = np.sort(sample, axis=0)[len(sample) // 2]
        return centre

    def predict(self, coef: Floats, centre: Floats) -> Floats:
        """``(X - centre) @ coef``, where the centre of a compressed column is zero."""
        dense = self.places >= 0
        eta = predictor(self.dense, centre[dense], coef[dense], thread_count(None, self.dense.size))
        terms = np.repeat(coef, np.diff(self.starts))
        eta[self.order] = eta + np.bincount(
            self.rows, terms if self.values is None else terms * self.values, len(eta)
        )
        return eta

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        (n, count), cells = self.dense.shape, len(self.rows)
        expect(
            self._asdict(),
            order=lambda order: np.array_equal(np.sort(order), np.arange(n)),
            dense=lambda dense: n > 0 and dense.flags.f_contiguous,
            places=lambda places: np.array_equal(places[places >= 0], np.arange(count)),
            starts=rising(len(self.places) + 1, cells, np.int64),
            rows=array(cells, dtype=np.int32, within=(0, n - 1)),
        )
        falls = np.flatnonzero(np.diff(self.rows) <= 0) + 1
        expect(self._asdict(), rows=lambda _: np.isin(falls, self.starts).all())
