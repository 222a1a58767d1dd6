"""The checks of their rows that only parametric models need."""

import numpy as np

from raphson._core.arrays import extent
from raphson._data import Grouping, Groups
from raphson._data.rows import levels_present
from raphson._memory import require_memory
from raphson.survival.outcome import SurvivalRows

# Each stratum adds a row and a column to the information matrix.
MOST_STRATA = 1_000
_MOST_OFFSET = 1e6
# With m events for each of many scales, the standard errors are about (m - 2) / m of the truth.
_MANY_SCALES, _LEAST_EVENTS_A_SCALE = 10, 8


def check_times(rows: SurvivalRows, axis: str) -> None:
    """Refuse times that are off a model's axis, and intervals that contradict `event`."""
    time, upper = rows.time, rows.upper
    if upper is None and extent(time, 1)[0] > 0:
        return
    present = rows.present()
    wrong = present & (time <= 0 if upper is None else (time < 0) | (upper <= 0))
    if axis == "positive" and (wrong := present & (time < 0)).any():
        raise ValueError(f"time must not be negative, but is in {rows.describe_rows(wrong)}")
    if axis == "logarithmic" and wrong.any():
        raise ValueError(
            f"time must be positive, as the model is for its logarithm, but is not in "
            f"{rows.describe_rows(wrong)} (first with {time[wrong][0]}). For an event known only to precede "
            "some time, give time 0 and that time as upper"
        )
    if upper is not None and (wrong := present & ~rows.event & (time < upper) & (upper < np.inf)).any():
        raise ValueError(
            f"event is 0, yet upper says that the event had happened, in {rows.describe_rows(wrong)}. "
            "With upper, leave event out: the upper end of a right-censored row is inf"
        )


def check_strata(rows: SurvivalRows, strata: Groups) -> None:
    """Refuse too many strata, and remove from `rows` those that have no weight."""
    if rows.weights is not None and (present := rows.weights > 0).any():
        weighted = strata[present].compact()
        if weighted.count < strata.count:
            codes = np.zeros_like(strata.codes)
            codes[present] = weighted.codes
            old, strata = rows.grouping, Groups(codes, weighted.labels)
            rows.strata = strata
            rows.grouping = Grouping(strata.labels, old.strata_columns, old.has_offset, old.offset_column)
    check_strata_count(strata.count)


def check_strata_count(count: int) -> None:
    """Refuse too many."""
    if count > MOST_STRATA:
        raise ValueError(
            f"strata has {count:,} levels, but each has its own scale, and one model takes at most "
            f"{MOST_STRATA:,}"
        )


def check_parametric(rows: SurvivalRows) -> None:
    """Refuse clusters and scales whose scores would not fit in memory, and offsets that swamp log time."""
    if rows.cluster and rows.strata:
        clusters, strata = rows.cluster.count, rows.strata.count
        what = f"the scores of {clusters:,} clusters for the scales of {strata:,} strata"
        require_memory(clusters * strata, what, "use fewer strata")
    if rows.offset is None:
        return
    if (huge := (np.abs(rows.offset) > _MOST_OFFSET) & rows.present()).any():
        raise ValueError(
            "offset is added to log time, so it must lie within 1e6 of zero, but does not in "
            f"{rows.describe_rows(huge)}"
        )


def check_scales(rows: SurvivalRows) -> None:
    """Refuse many strata with few events, unless clusters are to allow for the noise in their scales."""
    strata = levels_present(rows.strata, rows.weights) or 1
    if strata < _MANY_SCALES or rows.cluster is not None:
        return
    counts = 1 if rows.weights is None else rows.weights if rows.integer_weights else rows.weights > 0
    check_events_a_scale(strata, np.sum(rows.events() * counts))


def check_events_a_scale(strata: int, events: float) -> None:
    """The same, from their numbers."""
    if strata >= _MANY_SCALES and 0 < events < _LEAST_EVENTS_A_SCALE * strata:
        raise ValueError(
            f"each of the {strata:,} strata gets a scale of its own, from {events / strata:.1f} events on "
            "average, which makes the standard errors far too small. For matched sets or small centres, pass "
            "them as cluster= instead, or as the strata of a Cox model"
        )
