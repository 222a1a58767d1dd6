"""The forest plot."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from raphson._extras import require
from raphson._plots.axes import get_axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Floats = NDArray[np.float64]

_MOST_ROWS = 200
_WIDEST = 100  # log ratios beyond this are written but not drawn


def plot_differences(
    names: Sequence[str], coef: Floats, intervals: Floats, title: str, ax: "Axes | None"
) -> "Axes":
    """Each coefficient and its interval."""
    ax = _labelled_rows(names, 0, title, ax)
    ax.errorbar(coef, np.arange(len(names)), xerr=np.abs(intervals.T - coef), fmt="s", ms=5)
    return ax


def plot_ratios(
    names: Sequence[str], coef: Floats, intervals: Floats, title: str, ax: "Axes | None"
) -> "Axes":
    """``exp(coef)`` and its interval on a log scale, with the numbers on the right."""
    ax = _labelled_rows(names, 1, title, ax)
    rows, drawn = np.arange(len(names)), (np.abs(intervals) < _WIDEST).all(axis=1)
    with np.errstate(over="ignore"):
        ratios, (lower, upper) = np.exp(coef), np.exp(intervals).T
    (points,) = ax.plot(ratios[drawn], rows[drawn], "s", ms=5)
    ax.hlines(rows[drawn], lower[drawn], upper[drawn], color=points.get_color())
    ax.set_xscale("log")
    _label_ratios(ax)
    for row in range(len(names)):
        text = f"{ratios[row]:#.3g} ({lower[row]:#.3g} to {upper[row]:#.3g})"
        if np.isnan(coef[row]):
            text = "left out"
        elif np.isinf(intervals[row]).any():
            text = "not finite"
        elif np.isnan(intervals[row]).any():
            text = f"{ratios[row]:#.3g} (no interval)"
        ax.annotate(
            text, (1, row), (8, 0), ax.get_yaxis_transform(), "offset points", va="center", fontsize="small"
        )
    return ax


def _labelled_rows(names: Sequence[str], no_effect: float, title: str, ax: "Axes | None") -> "Axes":
    if not 0 < len(names) <= _MOST_ROWS:
        raise ValueError(f"a forest plot takes from 1 to {_MOST_ROWS} coefficients, not {len(names)}")
    ax = get_axes(ax, height=1 + 0.3 * len(names))
    ax.axvline(no_effect, color="0.6", lw=1, ls="--")
    ax.set(xlabel=title, ylim=(len(names) - 0.5, -0.5))
    ax.set_yticks(range(len(names)), [literal(name) for name in names])
    return ax


def _label_ratios(ax: "Axes") -> None:
    """Plain numbers, as many as the range has room for."""
    ticker = require("matplotlib.ticker", "plot")
    low, high = ax.get_xlim()
    if high / low < 4:
        ax.xaxis.set_major_locator(ticker.MaxNLocator(5))
    elif high / low < 500:
        ax.xaxis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
    ax.xaxis.set_major_formatter("{x:g}")
    ax.xaxis.set_minor_locator(ticker.NullLocator())
