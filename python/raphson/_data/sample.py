"""Rows in the core's terms."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data.numeric import Floats


class Sample(NamedTuple):
    """All that a fit reads."""

    x: NDArray[Any]
    columns: tuple[Any, ...]
    upper: Floats | None
    cluster: NDArray[np.int32] | None
    clusters: int

    def take(self, rows: NDArray[np.int32] | slice) -> "Sample":
        """Some of the rows."""

        def cut(value: Any) -> Any:
            return value[rows] if isinstance(value, np.ndarray) else value

        return Sample(self.x[rows], tuple(map(cut, self.columns)), *map(cut, self[2:]))
