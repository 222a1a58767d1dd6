"""The parameters of an accelerated failure time model, and the checks that only this model needs."""

from collections.abc import Sequence, Sized
from typing import Any

import numpy as np

from raphson._core.arrays import extent
from raphson._core.parametric import families
from raphson._data import Grouping, Groups
from raphson._data.design import INTERCEPT
from raphson._data.numeric import Floats
from raphson._regression.options import read_init, read_ridge
from raphson.survival.outcome import SurvivalRows

DISTS = tuple(families)
# Each stratum adds a row and a column to the information matrix.
MOST_STRATA = 1_000


def parameter_names(dist: str, columns: Sequence[str], levels: Sequence[Any] | None) -> tuple[str, ...]:
    """The intercept, the columns, each stratum's log scale and any shape."""
    has_scale, has_shape = families[dist]
    scales = ["log(scale)"] if levels is None else [f"log(scale)[{level}]" for level in levels]
    return (INTERCEPT, *columns, *scales * has_scale, *["shape"] * has_shape)


def read_start_and_ridge(
    dist: str, rows: SurvivalRows, init: Any, ridge: Any
) -> tuple[Floats | None, Floats | None]:
    """A value for each parameter. The core chooses the start of those that are NaN."""
    columns = rows.design.names
    penalties = read_ridge(ridge, columns)
    if init is None and penalties is None:
        return None, None
    names = parameter_names(dist, columns, rows.grouping.levels)
    others = len(names) - 1 - len(columns)
    if isinstance(init, Sized) and getattr(init, "ndim", 1) > 0 and len(init) == 1 + len(columns):
        names = names[: len(init)]
    start = read_init(init, names)
    if start is not None:
        start = np.pad(start, (0, 1 + len(columns) + others - len(start)), constant_values=np.nan)
    return start, None if penalties is None else np.pad(penalties, (1, others))


def check_times(rows: SurvivalRows) -> None:
    """Refuse times that have no logarithm, and intervals that contradict `event`."""
    time, upper = rows.time, rows.upper
    if upper is None and extent(time, 1)[0] > 0:
        return
    present = True if rows.weights is None else rows.weights > 0
    wrong = present & (time <= 0 if upper is None else (time < 0) | (upper <= 0))
    if wrong.any():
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


def check_strata(dist: str, rows: SurvivalRows, strata: Groups) -> None:
    """Refuse strata that cannot have scales, and remove from `rows` those that have no weight."""
    if not families[dist][0]:
        raise ValueError(f"strata each have their own scale, but dist={dist!r} fixes it at 1; use 'weibull'")
    if rows.weights is not None and (present := rows.weights > 0).any():
        weighted = strata[present].compact()
        if weighted.count < strata.count:
            codes = np.zeros_like(strata.codes)
            codes[present] = weighted.codes
            old, strata = rows.grouping, Groups(codes, weighted.labels)
            rows.strata = strata
            rows.grouping = Grouping(strata.labels, old.strata_columns, old.has_offset, old.offset_column)
    if strata.count > MOST_STRATA:
        raise ValueError(
            f"strata has {strata.count:,} levels, but each has its own scale, and one model takes at most "
            f"{MOST_STRATA:,}"
        )
