"""Draw each workload's ratio to the fastest peer."""

from collections.abc import Sequence
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from harness.results import Timing, fastest, format_ratio, ratio
from harness.suite import Role, Workload

BARS = {Role.OURS: ("raphson", "#1f6fb2"), Role.ONE_THREAD: ("on one thread", "#a9cbe8")}
ROW = 0.76
# Ratios further apart than this need a logarithmic axis.
LINEAR_RANGE = 30


def write_chart(path: Path, timed: Sequence[tuple[Workload, list[Timing]]]) -> None:
    # Text stays text and identifiers are fixed, so the file is small and changes only with the figures.
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "raphson", "font.size": 9}):
        draw(timed).savefig(path, metadata={"Date": None})


def draw(timed: Sequence[tuple[Workload, list[Timing]]]) -> Figure:
    figure = Figure(figsize=(8.5, 1.0 + 0.42 * len(timed)), layout="constrained")
    axes = figure.subplots()
    rows = np.arange(len(timed))
    ratios = {role: np.array([ratio(timings, role) for _, timings in timed], dtype=float) for role in BARS}
    ratios = {role: values for role, values in ratios.items() if np.isfinite(values).any()}
    height = ROW / len(ratios)
    top = rows - (ROW - height) / 2
    targets = np.array([workload.target for workload, _ in timed], dtype=float)

    for index, (role, values) in enumerate(ratios.items()):
        label, colour = BARS[role]
        ran = np.isfinite(values)
        axes.barh((top + index * height)[ran], values[ran], height, label=label, color=colour)
        # A label goes beyond a target's mark that would otherwise cross it.
        crossed = (role == Role.OURS) & (targets > values) & (targets < values + 0.07 * np.nanmax(values))
        ends = np.where(crossed, targets, values)
        for value, end, y in zip(values[ran], ends[ran], (top + index * height)[ran], strict=True):
            axes.annotate(
                format_ratio(value), (end, y), (4, 0), textcoords="offset points", va="center", size=8
            )
    if np.isfinite(targets).any():
        axes.vlines(
            targets, top - height / 2, top + height / 2, color="#e8590c", linewidth=2.5, label="target"
        )
    axes.axvline(1, color="0.3", linewidth=0.8, linestyle="--", label="fastest peer")

    if ratios[Role.OURS].max() > LINEAR_RANGE * ratios[Role.OURS].min():
        axes.set_xscale("log")
    axes.margins(x=0.1)
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.set_xlabel("times faster than the fastest peer")
    axes.set_yticks(rows, [f"{w.name}\nagainst {fastest(timings, Role.PEER).name}" for w, timings in timed])
    axes.set_ylim(len(timed) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0, labelsize=8)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=4, frameon=False)
    return figure
