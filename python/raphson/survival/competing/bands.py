"""Intervals and drawn curves of a cumulative incidence, from its values and standard errors."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from raphson._arguments import choose
from raphson._core.hazards import band, to_survival
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._plots.axes import literal
from raphson._plots.curves import Curve, plot_curves
from raphson._regression.few_clusters import half_widths
from raphson.survival.curves import Interval, Timeline
from raphson.survival.curves.hazards import SCALES
from raphson.survival.legends import row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

QUANTITIES = ("incidence", "time_lost")  # that a fit can standardize
_CERTAIN = 1 - 1e-12


def describe_cause(label: Any) -> str:
    """For example "relapse", or for a code "cause 1"."""
    return label if isinstance(label, str) and not label.isdecimal() else f"cause {label}"


def incidence_interval(values: Floats, errors: Floats, df: Floats, level: float, scale: str) -> Interval:
    """The interval that is symmetric on a `scale` of the incidence. `df` has a value for each row."""
    kind, widths = choose("scale", scale, SCALES), half_widths(level, df)[:, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        logs, reach = (
            -np.log(values),
            np.where((values > 0) & (values < _CERTAIN), widths * errors / values, 0),
        )
    upper, lower = map(to_survival, band(kind, np.ascontiguousarray(logs), np.ascontiguousarray(reach)))
    return lower, upper


def area_interval(areas: Floats, errors: Floats, df: Floats, level: float, horizon: float) -> Interval:
    """An area's share of its horizon is an average incidence, and gets the log-log interval of one."""
    span = horizon or 1.0
    lower, upper = incidence_interval(areas[:, None] / span, errors[:, None] / span, df, level, "log-log")
    return span * lower[:, 0], span * upper[:, 0]


def drawn_curves(line: Timeline, strata: Codes, find: Callable[[int, Floats], list[Floats]]) -> list[Curve]:
    """A curve for each of `strata`. ``find(row, times)`` gives its incidence, and any ends of its band."""
    curves = []
    for row, stratum in enumerate(strata.tolist()):
        jumps = line.times[line.indices(stratum)]
        times = np.concatenate([[jumps.min(initial=0)], jumps, [jumps.max(initial=line.ends[stratum])]])
        values, *edges = (1 - part for part in find(row, np.append(-np.inf, times[1:])))
        curves.append(Curve(times, values, edges[::-1], True))
    return curves


def place_legend(ax: "Axes", curves: Sequence[Curve]) -> None:
    """Draw any legend anew: at the upper left, unless the curves rise early enough to cross it."""
    if ax.get_legend() is not None:
        third = max(curve.times[-1] for curve in curves) / 3
        early = max(1 - curve.survival[curve.times <= third].min(initial=1) for curve in curves)
        is_steep = early > 0.7 * ax.get_ylim()[1]
        ax.legend(frameon=False, loc="center right" if is_steep else "upper left")


def plot_rows(
    line: Timeline,
    strata: Codes,
    find: Callable[[int, Floats], list[Floats]],
    X: Any,
    labels: Sequence[Any] | None,
    cause: Any,
    ax: "Axes | None",
) -> "Axes":
    """The `drawn_curves` of a fit's new rows."""
    labels = row_labels(X, len(strata), labels)
    curves = drawn_curves(line, strata, find)
    ax = plot_curves(curves, labels, ax, kind="incidence")
    place_legend(ax, curves)
    ax.set_ylabel(f"cumulative incidence of {literal(describe_cause(cause))}")
    return ax
