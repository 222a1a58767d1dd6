"""The picture of a cumulative regression function."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from raphson._plots.axes import get_axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Floats = NDArray[np.float64]

_BAND_POINTS = 4000  # matplotlib simplifies long lines, but not filled shapes


def plot_cumulative(name: str, times: Floats, lines: Sequence[Floats], ax: "Axes | None") -> "Axes":
    """A step function and any band, which `lines` holds in the order estimate, lower, upper."""
    ax, (values, *band) = get_axes(ax), lines
    ax.axhline(0, color="0.6", lw=1, ls="--")
    (line,) = ax.plot(times, values, drawstyle="steps-post")
    if band:
        shown = np.unique(np.searchsorted(times, np.linspace(times[0], times[-1], _BAND_POINTS), "right") - 1)
        lower, upper = (edge[shown] for edge in band)
        ax.fill_between(times[shown], lower, upper, step="post", color=line.get_color(), alpha=0.18, lw=0)
    ax.set(xlabel="time", ylabel=f"cumulative effect of {literal(name)}")
    return ax
