"""scipy's sparse matrices, as the core's compressed rows. scipy is imported only to return one."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._extras import require
from raphson.optimize.callbacks import Floats, as_floats


class CompressedRows(NamedTuple):
    """The rows' starts, and the entries' columns and values."""

    starts: NDArray[np.intc]
    columns: NDArray[np.intc]
    values: Floats


def is_sparse(matrix: Any) -> bool:
    return hasattr(matrix, "tocsr")


def as_rows(matrix: Any, name: str, shape: tuple[int, ...]) -> CompressedRows:
    """A dense matrix gives the entries that are not zero."""
    matrix = matrix.tocsr() if is_sparse(matrix) else np.atleast_2d(as_floats(matrix, name))
    if matrix.shape != shape:
        raise ValueError(f"the matrix from {name} must have shape {shape}, not {matrix.shape}")
    if is_sparse(matrix):
        matrix.check_format()
        starts, columns, values = matrix.indptr, matrix.indices, matrix.data
    else:
        rows, columns = np.nonzero(matrix)
        starts, values = np.searchsorted(rows, np.arange(shape[0] + 1)), matrix[rows, columns]
    if max(len(columns), *shape) >= 2**31:
        raise ValueError(f"the matrix from {name} is too large: sparse matrices are limited to 2**31 entries")
    return CompressedRows(
        np.ascontiguousarray(starts, np.intc),
        np.ascontiguousarray(columns, np.intc),
        as_floats(values, name),
    )


def as_pattern(matrix: Any, name: str, shape: tuple[int, ...]) -> CompressedRows:
    """`as_rows`, without repeated entries."""
    if is_sparse(matrix):
        matrix = matrix.tocsr(copy=True)
        matrix.sum_duplicates()
    return as_rows(matrix, name, shape)


def to_scipy(rows: CompressedRows, shape: tuple[int, int]) -> Any:
    return require("scipy.sparse", "sparse").csr_array((rows.values, rows.columns, rows.starts), shape=shape)
