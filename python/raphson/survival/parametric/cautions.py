"""What a verified maximum can still leave in doubt, and which fits a likelihood ratio can compare."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson.survival.curves.hazards import blocks
from raphson.survival.outcome import SurvivalRows
from raphson.survival.parametric import layout
from raphson.survival.parametric.knots import between_knots
from raphson.survival.parametric.laws import Laws
from raphson.survival.parametric.layout import Predictor
from raphson.survival.parametric.model import ParametricModel

Subjects = tuple[NDArray[Any], Codes, Floats]  # their matrix, strata and offsets
_MOST_LEFT = 0.05  # of the uncured, for a plateau to have been reached
_POINTS = 32  # between two knots


def find_cautions(
    model: ParametricModel, rows: SurvivalRows, own: Subjects, laws: Callable[..., Laws]
) -> str:
    """Sentences for the end of a fit's message."""
    present = np.flatnonzero(rows.present())
    text = ""
    if model.cure:
        text += _without_plateau(laws(*own)[present], rows.time[present].max())
    if model.is_spline:
        # The sign of the hazard depends only on the stratum and on the columns whose effects vary.
        keys = np.column_stack([own[1], *(own[0][:, varying.position] for varying in model.varying)])[present]
        distinct = np.unique(keys if model.varying else keys[:, 0], axis=0, return_index=True)[1]
        text += _negative_hazard(model, laws(*(part[present[distinct]] for part in own)))
    return text


def _without_plateau(laws: Laws, end: float) -> str:
    uncured = np.exp(-np.logaddexp(0, laws.linear(Predictor.CURE)[0]))
    left = 1 + np.sum(np.expm1(-laws.cumulative(np.array([end])))) / uncured.sum()
    if not left > _MOST_LEFT:
        return ""
    return (
        f" Follow-up does not identify the cure fraction: at its end {left:.0%} of the uncured have yet to "
        "have the event, so the estimate rests on the family's tail."
    )


def _negative_hazard(model: ParametricModel, laws: Laws) -> str:
    times = between_knots(np.array(model.knots or (1.0, 2.0)), _POINTS)
    negative = np.zeros(len(times), bool)
    for part in blocks(len(laws), len(times)):
        negative |= np.less(laws[part].log_hazards(times).sign, 0).any(axis=0)
    if not negative.any():
        return ""
    # Outside its knots a spline keeps its slope.
    first, last = np.where(negative[[0, -1]], (0, np.inf), times[negative][[0, -1]])
    where = f"in some rows at times between {first:.3g} and {last:.3g}"
    if model.background:
        return f" The excess hazard is negative {where}: there they outlive the population."
    return f" The hazard is negative {where}, so survival rises there. Try a lower df."


def why_not_nested(
    small: ParametricModel,
    large: ParametricModel,
    small_rows: SurvivalRows | None,
    large_rows: SurvivalRows | None,
) -> str | None:
    """What, apart from the families and X, keeps one model from lying inside the other."""
    if small.cure != large.cure:
        return "no cure is on the edge of a cure model, where the ratio is not chi-squared. Compare their aic"
    rates = [getattr(rows, "background", None) for rows in (small_rows, large_rows) if rows is not None]
    if small.background != large.background or (len(rates) == 2 and not np.array_equal(rates[0], rates[1])):  # type: ignore[arg-type]
        return "their background hazards differ"
    if large.fixed_scale not in (None, 1.0 if small.dist == "exponential" else small.fixed_scale):
        return "the larger fixes the scale"
    if small.is_aft and not large.is_aft and small_rows is not None and small_rows.strata is not None:
        return "a scale for each stratum is no special case of a baseline for each"
    if not (
        set(small.scale_names) <= set(large.scale_names) and set(small.cure_names) <= set(large.cure_names)
    ):
        return "the larger lacks some covariates of the scale or of the cure fraction"
    if small.dist == large.dist and not _terms(small) <= _terms(large):
        return (
            "the larger lacks some of the other's knots or varying effects. Compare their aic, or pass knots"
        )
    return None


def _terms(model: ParametricModel) -> set[tuple[Any, ...]]:
    """Each function of time, by its knots and by what it multiplies."""
    knots = model.knots
    if not model.is_spline:
        return {(cut,) for cut in knots}
    most = max(len(knots) - 1, 1)
    shapes = [(), *((knots[0], knot, knots[-1]) for knot in knots[1:-1])]
    users = [(None, most), *((varying.name, varying.df) for varying in model.varying)]
    return {(name, *shapes[j]) for name, df in users for j in layout.spread_over(df, most)}
