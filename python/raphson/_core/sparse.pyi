from typing import Any

import numpy as np
from numpy.typing import NDArray

class NormalEquations:
    """A factorisation of A' A, from the compressed rows of A."""

    def __init__(self, parts: tuple[NDArray[Any], ...], cols: int, /) -> None: ...
    def solve(self, right: NDArray[np.float64], /) -> NDArray[np.float64]: ...
