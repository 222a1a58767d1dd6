"""What all pictures share."""

from typing import TYPE_CHECKING, Any

from raphson._extras import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

BAND: dict[str, Any] = {"alpha": 0.18, "lw": 0}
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


def label_ratios(axis: "Axis") -> None:
    """Plain numbers on a log scale, as many as the range has room for."""
    ticker = require("matplotlib.ticker", "plot")
    axis.axes.autoscale_view()
    low, high = axis.get_view_interval()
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
