from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

class _FollowUp(TypedDict):
    time: NDArray[np.float64]
    event: NDArray[np.bool_]

def clean_copies(time: NDArray[Any], event: NDArray[Any], positive: bool, /) -> _FollowUp | None:
    """None unless the times are finite and not negative, or else `positive`, and the events are 0 or 1."""
