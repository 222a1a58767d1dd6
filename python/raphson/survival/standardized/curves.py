"""What any survival model's averages are made into, and over whom they are taken."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import read_flag
from raphson._data import read_times
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.fit import Fit
from raphson._regression.population import NewRows
from raphson._regression.standardize import Average, Standardized, bounded
from raphson.survival.curves import Hazards, StepHazards
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.histories import later_rows

# From new rows, their shares, some times and whether to take areas: the average of their survival, or of
# its integral from zero. With competing risks, one less the incidence stands for survival.
Averager = Callable[[NDArray[Any], Codes, Floats, Floats, Floats, bool], Average]
HazardsOf = Callable[[NDArray[Any], Codes, Floats], Hazards]

_GRID = 200  # the most event times in a default curve


def standardize(
    fit: Fit[SurvivalRows],
    hazards_of: HazardsOf,
    averager: Averager,
    settings: Any,
    times: Any,
    quantity: str,
    over: Any,
    extend: bool,
    compact: bool = False,
) -> Standardized:
    """See `SurvivalFit.standardize`. `hazards_of` says how far the rows' curves are known.

    If `compact`, it and the `averager` also take a SparseMatrix.
    """
    rows, extend = fit._require_rows(), read_flag("extend", extend)
    rows.require_independent("standardize")
    area, is_complement = quantity in ("restricted_mean", "time_lost"), quantity in ("incidence", "time_lost")
    at = _default_times(rows) if times is None else read_times(times).copy()
    if not len(at):
        raise ValueError("times is empty")
    if area and not ((at >= 0) & (at < np.inf)).all():
        raise ValueError(f"times must be finite and not negative for the {quantity}, but are {times!r:.80}")
    most, kinds = at if area else np.ones(len(at)), set()

    def average(new: NewRows, shares: Floats, some: slice) -> Average:
        new = new if compact else (np.asarray(new[0]), *new[1:])
        hazards = hazards_of(*new)
        fit._grouping.refuse_weightless(hazards.empty_strata())
        kinds.add(isinstance(hazards, StepHazards))
        values, *errors = averager(*new, shares, at[some], area)
        values = hazards.within_follow_up(values, at[some], extend)
        if is_complement:
            return Average(most[some] - values, *(None if part is None else -part for part in errors))
        return Average(values, *errors)

    result = bounded(fit._standardize(settings, over, ~later_rows(rows), average, at), quantity, most)
    return replace(result, _is_steps=times is None and not area and True in kinds)


def _default_times(rows: SurvivalRows) -> Floats:
    """The event times, thinned or filled in to trace a curve, from the start of follow-up to its end."""
    present = rows.present()
    present &= rows.time > np.finfo(float).min  # which stands for an open lower end
    times, end = np.unique(rows.time[rows.event & present]), rows.time[present].max()
    if len(times) > _GRID:
        path = np.linspace(0, 1, len(times)) + (times - times[0]) / np.ptp(times)
        times = times[path.searchsorted(np.linspace(0, path[-1], _GRID))]
    return np.union1d(times, np.linspace(min(0, rows.time[present].min()), end, _GRID // 4))
