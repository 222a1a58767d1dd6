import numpy as np
from numpy.typing import NDArray

class NormalEquations:
    """A factorisation of A' A, from the `CompressedRows` of A."""

    def __init__(self, rows: object, cols: int, /) -> None: ...
    def solve(self, right: NDArray[np.float64], /) -> NDArray[np.float64]: ...
