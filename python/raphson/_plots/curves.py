"""Survival curves, their bands and the numbers at risk."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._plots.axes import get_axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Floats = NDArray[np.float64]

_MOST_CURVES = 1000
_MOST_LABELS = 20
_BAND_POINTS = 4000  # matplotlib simplifies long lines, but not filled shapes


class Curve(NamedTuple):
    """Survival at some times, and either no band or its two edges."""

    times: Floats
    survival: Floats
    band: Sequence[Floats]
    is_steps: bool


def check_curve_count(count: int) -> None:
    """Refuse a plot that would take minutes and show nothing."""
    if count > _MOST_CURVES:
        raise ValueError(f"a plot takes at most {_MOST_CURVES:,} curves, not {count:,}")


def plot_curves(curves: Sequence[Curve], labels: Sequence[Any] | None, ax: "Axes | None") -> "Axes":
    """A line and a band for each curve."""
    names = [None] * len(curves) if labels is None else [literal(label) for label in labels]
    if len(names) != len(curves):
        raise ValueError(f"labels has {len(names)} entries, but there are {len(curves)} curves")
    ax = get_axes(ax)
    for (times, survival, band, is_steps), name in zip(curves, names, strict=True):
        (line,) = ax.plot(times, survival, drawstyle="steps-post" if is_steps else "default", label=name)
        line.sticky_edges.x.append(times[0])
        if band:
            path = np.arange(len(times)) / len(times) + 1 - survival
            shown = np.unique(
                np.append(np.unique(np.floor(path * _BAND_POINTS), return_index=True)[1], len(times) - 1)
            )
            lower, upper = (edge[shown] for edge in band)
            # A band that ends, where the curve reaches zero, still covers the step before.
            lower, upper = np.where(survival[shown] == 0, 0, [lower, upper])
            step: Any = "post" if is_steps else None
            ax.fill_between(times[shown], lower, upper, step=step, color=line.get_color(), alpha=0.18, lw=0)
    ax.set(xlabel="time", ylabel="survival", ylim=(0, 1.02))
    if labels is not None and 0 < len(curves) <= _MOST_LABELS:
        ax.legend(
            frameon=False,
            loc="upper right" if min(curve.survival[-1] for curve in curves) < 0.4 else "lower left",
        )
    return ax


def plot_at_risk(
    ax: "Axes", count: Callable[[Floats], Floats], labels: Sequence[Any], colours: Sequence[Any] | None = None
) -> None:
    """Write ``count(times)``, which has a row for each label, under the ticks of the time axis."""
    from raphson._plots.at_risk import AtRiskTable

    if len(labels) <= _MOST_LABELS:
        ax.add_artist(AtRiskTable(ax, count, labels, [None] * len(labels) if colours is None else colours))
