"""Averages of the curves of a Cox model, whose influences are those of the infinitesimal jackknife."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.delta import Delta
from raphson._regression.standardize import Average
from raphson.survival.curves.baseline import Baseline
from raphson.survival.curves.jackknife import Exposure, narrow_gaps
from raphson.survival.curves.proportional import ProportionalHazards
from raphson.survival.curves.robust import cox_influences
from raphson.survival.outcome import SurvivalRows
from raphson.survival.standardized.curves import Averager
from raphson.survival.standardized.proportional import gradient, later_sums


def averager(
    hazards_of: Callable[[NDArray[Any], Codes, Floats], ProportionalHazards],
    baseline: Baseline,
    rows: SurvivalRows,
    eta: Floats,
    efron: bool,
    delta: Delta,
) -> Averager:
    """`eta` holds the rows' linear predictors, less any constant in each stratum."""
    with np.errstate(all="ignore"):
        hazards, influences = cox_influences(Exposure(baseline.timeline, rows), narrow_gaps(eta), efron)

    def average(
        x: NDArray[Any], strata: Codes, offsets: Floats, shares: Floats, times: Floats, area: bool
    ) -> Average:
        found = gradient(hazards_of(x, strata, offsets), shares, times, area)
        result = delta.average(found.values, found.through(baseline, found.coef))
        totals = np.zeros((len(rows), len(times))) if result.influences is None else result.influences
        with np.errstate(all="ignore"):
            for column, factors in zip(
                totals.T, later_sums(baseline.timeline, found.baseline / hazards[:, None]).T, strict=True
            ):
                column += influences.totals(factors)
        return result._replace(influences=totals)

    return average
