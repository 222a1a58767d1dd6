"""The calibration plot."""

from typing import TYPE_CHECKING, Any

import numpy as np

from raphson._plots.axes import NO_EFFECT, Floats, get_axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_DIAGONAL = "_perfect calibration"
_HISTOGRAM_HEIGHT = 0.1  # of the axes


def plot_calibration(
    time: float,
    predicted: Floats,
    observed: Floats,
    intervals: Floats | None,
    spread: tuple[Floats, float],
    label: Any,
    ax: "Axes | None",
) -> "Axes":
    """Groups against the diagonal. `spread` is a histogram of the predictions, from zero to its end."""
    ax, (counts, end) = get_axes(ax), spread
    tops = observed if intervals is None else intervals[:, 1]
    top = min(1.0, 1.1 * max(predicted.max(), np.nan_to_num(tops).max())) or 1.0
    if any(line.get_label() == _DIAGONAL for line in ax.lines):
        top = max(top, ax.get_xlim()[1])
    else:
        ax.plot([0, 1], [0, 1], label=_DIAGONAL, **NO_EFFECT)
    name = None if label is None else literal(label)
    (line,) = ax.plot(predicted, observed, "o-", ms=4, lw=1, label=name)
    if intervals is not None:
        ax.vlines(predicted, intervals[:, 0], intervals[:, 1], color=line.get_color(), lw=1)
    heights, edges = _HISTOGRAM_HEIGHT * counts / counts.max(), np.linspace(0, end, len(counts) + 1)
    ax.stairs(
        heights, edges, fill=True, alpha=0.25, color=line.get_color(), transform=ax.get_xaxis_transform()
    )
    ax.set(xlim=(0, top), ylim=(0, top), aspect="equal")
    when = "" if np.isnan(time) else f" by time {time:.12g}"
    ax.set(xlabel="predicted risk" + when, ylabel="observed risk")
    if label is not None:
        ax.legend(loc="upper left", frameon=False)
    return ax
