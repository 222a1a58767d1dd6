"""Rows in the core's terms. It reads them by these names."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data.messages import Mask
from raphson._data.numeric import Floats
from raphson._data.sparse import Matrix, SparseMatrix

_Codes = NDArray[np.int32]


class Response(NamedTuple):
    """What a model explains. It says what `y` and `event` mean, and which `further` columns it reads."""

    y: Floats
    event: Mask | None
    further: dict[str, Floats | None]


class Sample(NamedTuple):
    """All that a fit reads. It starts as a `Response` does."""

    y: Floats
    event: Mask | None
    further: dict[str, Floats | None]
    x: Matrix | None = None
    weights: Floats | None = None
    offset: Floats | None = None
    stratum: _Codes | None = None
    strata: int = 1
    cluster: _Codes | None = None
    clusters: int = 1

    @property
    def width(self) -> int:
        """The number of columns in `x`."""
        return 0 if self.x is None else self.x.shape[1]

    def take(self, rows: _Codes | slice) -> "Sample":
        """Some of the rows."""

        def cut(value: Any) -> Any:
            if isinstance(value, dict):
                return {name: cut(column) for name, column in value.items()}
            return value[rows] if isinstance(value, np.ndarray | SparseMatrix) else value

        return Sample(*map(cut, self))


class Partition(NamedTuple):
    """Group g has the items ``order[bounds[g] : bounds[g + 1]]``. An `order` of None is the items' own."""

    order: _Codes | None
    bounds: _Codes

    @classmethod
    def one(cls, size: int, order: _Codes | None = None) -> "Partition":
        """A single group."""
        return cls(order, np.array([0, size], np.int32))
