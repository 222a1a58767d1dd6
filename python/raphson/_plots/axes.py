"""What all pictures share."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from raphson._extras import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.lines import Line2D

Floats = NDArray[np.float64]

MOST_LABELS = 20  # in a legend
SHAPE_POINTS = 4000  # matplotlib simplifies long lines, but not filled shapes
_WIDEST = 1e40
NO_EFFECT: dict[str, Any] = {"color": "0.6", "lw": 1, "ls": "--"}


def get_axes(ax: "Axes | None", height: float | None = None) -> "Axes":
    """The caller's Axes, or that of a new figure."""
    if ax is not None:
        return ax
    new: Axes = require("matplotlib.pyplot", "plot").subplots(layout="constrained")[1]
    new.spines[["top", "right"]].set_visible(False)
    if height is not None:
        new.figure.set_figheight(height)  # type: ignore[union-attr]
    return new


def draw_band(ax: "Axes", line: "Line2D", x: Floats, lower: Floats, upper: Floats) -> None:
    """Shade between two edges, in the colour of their line, and in steps if it is."""
    step: Any = "post" if line.get_drawstyle() == "steps-post" else None
    ax.fill_between(x, lower, upper, step=step, color=line.get_color(), alpha=0.18, lw=0)


def thin_rising(heights: Floats) -> NDArray[np.intp]:
    """Enough positions to draw a filled shape under a curve that rises by at most one, and the last."""
    path = np.arange(len(heights)) / len(heights) + heights
    return np.union1d(np.unique(np.floor(path * SHAPE_POINTS), return_index=True)[1], len(heights) - 1)


def is_drawable(ratios: Floats) -> NDArray[np.bool_]:
    """Marks those that a log scale has room for."""
    return (ratios > 1 / _WIDEST) & (ratios < _WIDEST)


def label_ratios(axis: "Axis") -> None:
    """Plain numbers on a log scale, as many as the range has room for."""
    ticker = require("matplotlib.ticker", "plot")
    axis.axes.autoscale_view()
    low, high = sorted(axis.get_view_interval())
    if high / low < 2.5:
        axis.set_major_locator(ticker.MaxNLocator(5, steps=(1, 2, 5)))
    elif high / low < 500:
        steps = (1, 1.5, 2, 3, 5, 7) if high / low < 10 else (1, 2, 5) if high / low < 100 else (1, 3)
        axis.set_major_locator(ticker.LogLocator(subs=steps, numticks=12))
    axis.set_major_formatter("{x:g}")
    axis.set_minor_locator(ticker.NullLocator())


def literal(label: Any) -> str:
    """A user's label as text that matplotlib neither typesets as mathematics nor hides from a legend."""
    text = ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)
    return (" " if text.startswith("_") else "") + text.replace("$", r"\$")
