"""Hazard ratios over time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from raphson._plots.axes import NO_EFFECT, Floats, draw_band, get_axes, label_ratios, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_hazard_ratios(
    times: Floats,
    names: Sequence[str],
    logs: Sequence[Floats],
    bands: Sequence[Floats | None],
    ax: "Axes | None",
) -> "Axes":
    """A line for each column's `logs`, and any band of (lower, upper) rows, on a log scale."""
    ax = get_axes(ax)
    ax.axhline(1, **NO_EFFECT)
    for name, values, band in zip(names, logs, bands, strict=True):
        (line,) = ax.plot(times, np.exp(values.clip(-700, 700)), label=literal(name))
        if band is not None:
            lower, upper = np.exp(np.where(np.abs(band) < 700, band, np.nan)).T
            draw_band(ax, line, times, lower, upper)
    label = "hazard ratio" + f" of {literal(names[0])}" * (len(names) == 1)
    ax.set(xlabel="time", ylabel=label, yscale="log")
    label_ratios(ax.yaxis)
    if len(names) > 1:
        ax.legend(frameon=False)
    return ax
