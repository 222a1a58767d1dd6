"""The picture of a cumulative regression function."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from raphson._plots.axes import NO_EFFECT, SHAPE_POINTS, Floats, draw_band, get_axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_cumulative(name: str, times: Floats, lines: Sequence[Floats], ax: "Axes | None") -> "Axes":
    """A step function and any band, which `lines` holds in the order estimate, lower, upper."""
    ax, (values, *band) = get_axes(ax), lines
    ax.axhline(0, **NO_EFFECT)
    (line,) = ax.plot(times, values, drawstyle="steps-post")
    if band:
        shown = np.unique(np.searchsorted(times, np.linspace(times[0], times[-1], SHAPE_POINTS), "right") - 1)
        draw_band(ax, line, times[shown], *(edge[shown] for edge in band))
    ax.set(xlabel="time", ylabel=f"cumulative effect of {literal(name)}")
    return ax
