"""Inverse-probability-of-censoring weights."""

import numpy as np

from raphson._core.metrics import Censoring
from raphson._data.messages import Mask
from raphson._threads import thread_count
from raphson.survival.outcome import SurvivalRows


def estimate_censoring(rows: SurvivalRows, cases: Mask, counts: bool = False) -> Censoring:
    """The censoring in each stratum. `cases` marks the cause's events. With `counts`, weights count rows."""
    if rows.entry is not None:
        raise ValueError(
            "censoring weights need follow-up from time zero, but these rows have entry times. Score those "
            "at risk at a landmark, with times counted from it"
        )
    weights = rows.weights
    unit = 1.0 if weights is None or counts else weights.sum() / max(np.count_nonzero(weights), 1)
    return Censoring(rows.sample(), cases, unit, thread_count(None, 16 * len(rows)))
