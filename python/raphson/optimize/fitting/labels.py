"""Whether a model needs its predictor as the pandas Series that it was given, and not as an array."""

from typing import Any

import numpy as np

from raphson.optimize.callbacks import Floats, as_floats
from raphson.optimize.fitting.parameters import Box


def needs_labels(function: Any, series: Any, start: Floats, box: Box) -> bool:
    """An array is many times quicker, but it lacks `x.shift`, and its `x[0]` and `x.std` differ."""
    params = np.where(start == 0, 0.1, start)  # a zero could hide the term that differs
    params = params if box[0] is None else np.clip(params, *box)

    def values(x: Any) -> Floats | None:
        try:
            with np.errstate(all="ignore"):
                return as_floats(function(x, *params), "the result")
        except Exception:  # the fit raises it again, unless the other form works
            return None

    labelled = values(series.copy())
    if labelled is None:
        return False
    plain = values(np.array(as_floats(series, "xdata")))
    return plain is None or plain.shape != labelled.shape or not np.allclose(plain, labelled, 1e-12, 0, True)
