"""Matrices of covariates, in blocks."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[Any]


def dense_blocks(x: Matrix, fewest_rows: int = 1) -> Iterator[tuple[slice, NDArray[Any]]]:
    """The rows of a matrix, as dense blocks of bounded size. There is at least one."""
    step = max(2**18 // max(x.shape[1], 1), fewest_rows)
    for first in range(0, max(len(x), 1), step):
        yield (rows := slice(first, first + step)), np.asarray(x[rows])
