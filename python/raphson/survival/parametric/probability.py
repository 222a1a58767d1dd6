"""Probability plots: a nonparametric curve and a fit, on axes that make the family a straight line."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

import numpy as np

from raphson._data.numeric import Floats
from raphson._plots.families import Sample, plot_on_paper
from raphson._regression.observed import Observed, describe
from raphson.survival.curves.hazards import to_levels
from raphson.survival.nonparametric.intervals import Estimated, estimate_curve, interval_ends
from raphson.survival.outcome import SurvivalRows
from raphson.survival.parametric.cautions import Subjects
from raphson.survival.parametric.laws import Laws
from raphson.survival.parametric.model import ParametricModel

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PAPERS = {"loglogistic": "logistic", "logistic": "logistic", "spline_odds": "logistic"}
_PAPERS |= dict.fromkeys(("lognormal", "normal", "spline_normal"), "normal")
_MOST_LINES, _MOST_POINTS, _LINE_POINTS = 8, 2000, 100


def plot_probability(
    model: ParametricModel,
    observed: Observed,
    own: Subjects,
    laws_of: Callable[..., Laws],
    level: float | None,
    ax: "Axes | None",
) -> "Axes":
    """See `ParametricFit.plot_probability`."""
    rows = cast(SurvivalRows, observed.rows)
    present = np.flatnonzero(rows.present())
    x, strata, offsets = (np.asarray(part)[present] for part in own)
    laws, ends = laws_of(x, strata, offsets), interval_ends(rows, model.signed)[:, present]
    weights = rows.case_weights()[present]
    _, firsts, kinds = np.unique(
        np.column_stack([x, strata, offsets]), axis=0, return_index=True, return_inverse=True
    )
    curves: list[tuple[str | None, Laws, Estimated]] = []
    if len(firsts) > _MOST_LINES:
        ends, typical = _as_typical_row(laws, ends)
        curves.append((None, typical, estimate_curve(ends, weights)))
    for kind, row in enumerate(firsts if len(firsts) <= _MOST_LINES else ()):
        names = rows.design.variables if observed.has(rows.design.variables) else ()
        parts = [describe({name: observed.column(name)[present[[row]]]}) for name in names]
        parts += [f"stratum {rows.strata.levels[strata[row]]}"] if rows.strata else []
        parts += [f"offset {offsets[row]:.4g}"] * bool(np.ptp(offsets))
        members = kinds.ravel() == kind
        curve = estimate_curve(ends[:, members], weights[members])
        curves.append((", ".join(parts) or None, laws[row : row + 1], curve))
    points = [_points(curve, laws.ORIGIN) for _, _, curve in curves]
    shares = np.concatenate([[0.1, 0.5], *(own for _, own in points)])
    span = np.array([shares.min() / 2, (1 + 2 * shares.max()) / 3])
    samples = [
        Sample(name, times, own, *_line(law, times, span, level))
        for (name, law, _), (times, own) in zip(curves, points, strict=True)
    ]
    label = "time" if len(firsts) <= _MOST_LINES else "time, as for a typical row"
    return plot_on_paper(samples, _PAPERS.get(model.dist, "Weibull"), not model.signed, label, ax)


def _as_typical_row(laws: Laws, ends: Floats) -> tuple[Floats, Laws]:
    """The times at which a row of middling risk has the cumulative hazards of each row at its ends."""
    known = np.isfinite(ends)
    middle = np.array([np.median(ends[1:][known[1:]])])
    typical = laws[np.argsort(laws.cumulative(middle)[:, 0])[len(laws) // 2, None]]
    levels = laws.cumulative(np.where(known, np.maximum(ends, laws.ORIGIN), middle).T).T
    moved = typical.quantiles(-np.expm1(-levels.ravel())).reshape(ends.shape)
    # A cumulative hazard that the typical row never reaches is later than all others.
    moved[np.isnan(moved) | (moved == np.inf)] = np.max(moved, where=np.isfinite(moved), initial=0)
    return np.where(known, moved, ends), typical


def _points(curve: Estimated, origin: float) -> tuple[Floats, Floats]:
    """An exact time is drawn half way up its step, and an interval at its end."""
    failed = 1 - curve.survival
    shares = np.where(curve.left == curve.right, (failed + np.append(0, failed[:-1])) / 2, failed)
    shown = np.flatnonzero((shares > 0) & (shares < 1) & (curve.right > origin))
    if len(shown) > _MOST_POINTS:  # the tails keep all their points
        odds = np.log(to_levels(shares[shown])) - np.log(to_levels(1 - shares[shown]))
        shown = shown[np.unique(np.round(odds / np.ptp(odds) * _MOST_POINTS), return_index=True)[1]]
    return curve.right[shown], shares[shown]


def _line(
    law: Laws, times: Floats, shares: Floats, level: float | None
) -> tuple[Floats, Floats, list[Floats]]:
    """A grid that spans some times and the fit's quantiles of some shares; the fit there; and its band."""
    ends = np.append(times, law.quantiles(shares))
    if len(grid := ends[np.isfinite(ends) & (ends > law.ORIGIN)]):
        grid = (np.geomspace if law.ORIGIN == 0 else np.linspace)(grid.min(), grid.max(), _LINE_POINTS)
    band = [] if level is None else [1 - edge[0] for edge in law.survival_interval(grid, level, None)]
    return grid, -np.expm1(-law.cumulative(grid)[0]), band
