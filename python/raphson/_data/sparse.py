"""A matrix of covariates that keeps its categorical and sparse columns compressed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

from raphson._core.analysis import predictor
from raphson._data.messages import Mask
from raphson._data.numeric import Floats, is_finite
from raphson._memory import require_memory
from raphson._state import FINITE, Array, Count, Sizes, array, expect, rising

# With fewer columns to compress, or fewer rows, a dense matrix is as quick.
FEWEST_COLUMNS, FEWEST_ROWS = 32, 512
_BLOCK_CELLS = 2**18


@dataclass(eq=False, repr=False)
class SparseMatrix(NDArrayOperatorsMixin):
    """Some dense columns, and the rest as compressed rows. The core reads it by these names.

    It gives its rows and products as it is. Any other arithmetic first makes it dense.

    Attributes
    ----------
    width : int
        The number of columns.
    dense, dense_columns : ndarray
        The dense columns, and their places in ascending order.
    starts, columns, values : ndarray
        Row i has ``values[starts[i] : starts[i + 1]]`` at those `columns`, and none twice. Some may be zero.
    """

    width: Count
    dense: Annotated[Floats, Array("rows", None, within=FINITE)]
    dense_columns: Annotated[NDArray[np.int32], Array(None, dtype=np.int32)]
    starts: Annotated[NDArray[np.int64], Array(None, dtype=np.int64)]
    columns: Annotated[NDArray[np.int32], Array("cells", dtype=np.int32)]
    values: Annotated[Floats, Array("cells", within=FINITE)]

    ndim = 2
    dtype = np.dtype(np.float64)

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns."""
        return len(self.dense), self.width

    @property
    def size(self) -> int:
        """The cells that it stores, which measures the work on it."""
        return self.dense.size + self.values.size

    def __len__(self) -> int:
        return len(self.dense)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        n, width = self.shape
        require_memory(n * width, f"{n:,} rows of {width:,} columns", "use fewer rows, terms or levels")
        whole = np.zeros(self.shape)
        whole[:, self.dense_columns] = self.dense
        whole[self._owners(), self.columns] = self.values
        return np.asarray(whole, dtype)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        if ufunc is np.matmul and method == "__call__" and not options:
            if inputs[0] is self:
                return self._times(np.asarray(inputs[1], np.float64))
            if np.ndim(inputs[0]) == 1:
                return self._weighted_sum(np.asarray(inputs[0], np.float64))
        dense = (np.asarray(part) if isinstance(part, SparseMatrix) else part for part in inputs)
        return getattr(ufunc, method)(*dense, **options)

    def __getitem__(self, key: Any) -> Any:
        """Some rows as a `SparseMatrix`. One row, or some columns, are dense."""
        if isinstance(key, tuple):
            return self[key[0]]._columns(key[1])
        if isinstance(key, int | np.integer):
            return np.asarray(self[[key]])[0]
        if isinstance(key, slice) and key.indices(len(self)) == (0, len(self), 1):
            return self
        firsts = self.starts[:-1][key]
        counts = self.starts[1:][key] - firsts
        starts = np.append(0, counts.cumsum())
        cells = np.repeat(firsts - starts[:-1], counts) + np.arange(starts[-1])
        rest = starts, self.columns[cells], self.values[cells]
        return SparseMatrix(self.width, self.dense[key], self.dense_columns, *rest)

    def marked(self, test: Callable[[NDArray[Any]], Mask]) -> dict[int, Mask]:
        """For each column with cells that pass a `test`, which zero does not, the rows of those cells."""
        found = {*self.dense_columns[test(self.dense).any(axis=0)], *self.columns[test(self.values)]}
        return {int(j): test(self._columns(j)) for j in sorted(found)}

    def with_columns(self, values: Mapping[int, float]) -> "SparseMatrix":
        """The same, but with one value in all the rows of each of some columns."""
        places = np.union1d(self.dense_columns, np.array(list(values), np.int32))
        dense, kept = self._columns(places), ~np.isin(self.columns, list(values))
        dense[:, places.searchsorted(list(values))] = list(values.values())
        rest = np.append(0, kept.cumsum())[self.starts], self.columns[kept], self.values[kept]
        return SparseMatrix(self.width, np.ascontiguousarray(dense), places, *rest)

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        cells = len(self.values)
        expect(
            vars(self),
            dense_columns=rising(self.dense.shape[1], self.width - 1, np.int32),
            starts=rising(len(self) + 1, cells, np.int64),
            columns=array(cells, dtype=np.int32, within=(0, self.width - 1)),
        )
        expect(vars(self), starts=lambda starts: starts[0] == 0 and starts[-1] == cells)

    def _owners(self) -> NDArray[np.intp]:
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def _columns(self, key: Any) -> Floats:
        wanted = np.arange(self.width)[key]
        distinct, repeats = np.unique(wanted, return_inverse=True)
        slots = np.full(self.width, -1)
        slots[distinct] = np.arange(len(distinct))
        found = np.zeros((len(self), len(distinct)))
        own = slots[self.dense_columns]
        found[:, own[own >= 0]] = self.dense[:, own >= 0]
        cells = np.flatnonzero((slots >= 0)[self.columns])
        found[self.starts.searchsorted(cells, "right") - 1, slots[self.columns[cells]]] = self.values[cells]
        return found[:, repeats.reshape(np.shape(wanted))]

    def _times(self, factors: Floats) -> Floats:
        if factors.ndim == 1:
            return predictor(self, np.zeros(self.width), np.ascontiguousarray(factors), 1)
        return np.concatenate([block @ factors for _, block in dense_blocks(self)])

    def _weighted_sum(self, weights: Floats) -> Floats:
        sums = np.bincount(self.columns, weights[self._owners()] * self.values, self.width).astype(np.float64)
        sums[self.dense_columns] = weights @ self.dense
        return sums


Matrix: TypeAlias = NDArray[Any] | SparseMatrix


def is_scipy_sparse(value: Any) -> bool:
    """Whether it is one of SciPy's sparse matrices or arrays, in any format."""
    return hasattr(value, "tocsr")


def from_scipy(matrix: Any, name: str) -> Matrix:
    """One of SciPy's sparse matrices as the core reads it. It may share the caller's memory."""
    if matrix.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {matrix.dtype}")
    if matrix.ndim != 2 or matrix.shape[1] < FEWEST_COLUMNS:
        return np.asarray(matrix.toarray(), np.float64)
    rows = matrix.tocsr()
    if not rows.has_canonical_format:
        rows = rows.copy()
        rows.sum_duplicates()
    (n, width), count = rows.shape, rows.indptr[-1]
    parts = (rows.indptr, np.int64), (rows.indices[:count], np.int32), (rows.data[:count], np.float64)
    starts, columns, values = (np.ascontiguousarray(*part) for part in parts)
    return SparseMatrix(width, np.empty((n, 0)), np.empty(0, np.int32), starts, columns, values)


def dense_blocks(x: Matrix, fewest_rows: int = 1) -> Iterator[tuple[slice, NDArray[Any]]]:
    """The rows of either kind of matrix, as dense blocks of bounded size. There is at least one."""
    step = max(_BLOCK_CELLS // max(x.shape[1], 1), fewest_rows)
    for first in range(0, max(len(x), 1), step):
        yield (rows := slice(first, first + step)), np.asarray(x[rows])


def all_finite(x: Matrix, threads: int = 1) -> bool:
    """Whether either kind of matrix has no NaN or infinity."""
    if isinstance(x, SparseMatrix):
        return is_finite(x.dense, threads) and is_finite(x.values, threads)
    return is_finite(x, threads)
