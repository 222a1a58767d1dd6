"""Estimates with their intervals, along a variable or over time."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from raphson._plots.axes import NO_EFFECT, Floats, draw_band, get_axes, is_drawable, label_ratios, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Axis(NamedTuple):
    """The numbers along the horizontal axis, or a list of labels; and any marks for where the rows lie."""

    name: str
    places: Floats | list[str]
    rug: Floats | None


def plot_effect(
    axis: Axis,
    curves: Mapping[str, Floats],
    title: str,
    is_ratio: bool,
    ax: "Axes | None",
    no_effect: bool = True,
) -> "Axes":
    """Each curve has a row for each place: the estimate, and then any interval."""
    ax = get_axes(ax)
    if no_effect:
        ax.axhline(float(is_ratio), **NO_EFFECT)
    for i, (label, numbers) in enumerate(curves.items()):
        if is_ratio:
            numbers = np.where(is_drawable(numbers), numbers, np.nan)
        if isinstance(axis.places, list):
            places = np.arange(len(numbers)) + 0.5 * ((i + 0.5) / len(curves) - 0.5)
            (points,) = ax.plot(places, numbers[:, 0], "s", ms=5, label=literal(label))
            if numbers.shape[1] > 1:
                ax.vlines(places, numbers[:, 1], numbers[:, 2], color=points.get_color())
        else:
            _draw(ax, axis.places, numbers, label, None, False)
    if isinstance(axis.places, list):
        ax.set_xticks(range(len(axis.places)), list(map(literal, axis.places)))
        ax.set_xlim(-0.5, len(axis.places) - 0.5)
    if axis.rug is not None:
        style = {"marker": 2, "ms": 5, "mew": 0.5, "ls": "", "color": "0.4"}
        ax.plot(axis.rug, np.zeros(len(axis.rug)), transform=ax.get_xaxis_transform(), **style)  # type: ignore[arg-type]
    if is_ratio:
        ax.set_yscale("log")
        label_ratios(ax.yaxis)
    ax.set(xlabel=literal(axis.name), ylabel=literal(title))
    if any(curves):
        ax.legend(frameon=False)
    return ax


def plot_over_time(
    times: Floats,
    curves: Sequence[tuple[Any, Floats]],
    colors: Sequence[Any] | None,
    title: str,
    is_steps: bool,
    is_share: bool,
    no_effect: bool,
    ax: "Axes | None",
) -> "Axes":
    """Each curve has a label, and a row for each time: the estimate, and then any interval."""
    ax = get_axes(ax)
    if no_effect:
        ax.axhline(0, **NO_EFFECT)
    for i, (label, numbers) in enumerate(curves):
        _draw(ax, times, numbers, label, None if colors is None else colors[i], is_steps)
    ax.set(xlabel="time", ylabel=literal(title))
    if is_share:
        ax.set_ylim(0, 1.02 if title == "survival" else None)
    if len(curves) > 1:
        ax.legend(frameon=False)
    return ax


def _draw(ax: "Axes", x: Floats, numbers: Floats, label: Any, color: Any, is_steps: bool) -> None:
    style = "steps-post" if is_steps else "default"
    (line,) = ax.plot(
        x, numbers[:, 0], "-" if len(x) > 1 else "s", drawstyle=style, color=color, label=literal(label)
    )
    if len(x) > 1:
        line.sticky_edges.x.extend([x[0], x[-1]])
    if numbers.shape[1] > 1 and len(x) > 1:
        draw_band(ax, line, x, *numbers.T[1:])
    elif numbers.shape[1] > 1:
        ax.vlines(x, numbers[:, 1], numbers[:, 2], color=line.get_color())
