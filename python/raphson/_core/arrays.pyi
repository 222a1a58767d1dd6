from typing import Any

from numpy.typing import NDArray

def extent(array: NDArray[Any], threads: int, /) -> tuple[float, float]:
    """The smallest and largest value: NaN if any is, and (inf, -inf) if there are none."""
