"""Pictures of parametric fits: hazards, probability paper, and families beside a nonparametric curve."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from raphson._core.special import normal_sf
from raphson._extras import require
from raphson._plots.axes import MOST_LABELS, Floats, draw_band, get_axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Line = tuple[Floats, Floats]

_PERCENTS = np.array([1e-4, 1e-3, 0.01, 0.1, 0.5, 1, 2, 5, 10, 20, 30, 50, 70, 90, 99, 99.9, 99.999])
_STYLES = ("-", "--", "-.", ":")


class Sample(NamedTuple):
    """The shares that have failed: as the data have them, and by a fit, with no band or its two edges."""

    label: str | None
    times: Floats
    shares: Floats
    grid: Floats
    fitted: Floats
    band: Sequence[Floats]


def side_by_side() -> "tuple[Axes, Axes]":
    """Those of a new figure."""
    left, right = require("matplotlib.pyplot", "plot").subplots(
        1, 2, figsize=(11, 4.4), layout="constrained"
    )[1]
    for ax in left, right:
        ax.spines[["top", "right"]].set_visible(False)
    return left, right


def plot_hazards(
    times: Floats,
    hazards: Floats,
    band: Sequence[Floats] | None,
    labels: Sequence[Any] | None,
    ax: "Axes | None",
) -> "Axes":
    """A line and any band for each row of `hazards`."""
    if labels is not None and len(labels) != len(hazards):
        raise ValueError(f"labels has {len(labels)} entries, but there are {len(hazards)} curves")
    ax = get_axes(ax)
    for row, values in enumerate(hazards):
        (line,) = ax.plot(times, values, label=None if labels is None else literal(labels[row]))
        if band is not None:
            draw_band(ax, line, times, band[0][row], band[1][row])
    ax.set(xlabel="time", ylabel="hazard", xlim=(0, times[-1]))
    _limit_hazards(ax, hazards, 1.1 if band is None else 1.5)
    _legend(ax)
    return ax


def plot_families(
    times: Floats,
    curves: Mapping[str, Floats],
    quantity: str,
    data: tuple[str, Line] | None,
    end: float,
    ax: "Axes | None",
) -> "Axes":
    """A line for each family, over the named line of the data, whose follow-up ends at `end`."""
    ax = get_axes(ax)
    if data is not None:
        ax.plot(*data[1], color="black", lw=1.8, label=data[0], zorder=3)
    for k, (label, values) in enumerate(curves.items()):
        ax.plot(times, values, _STYLES[k % len(_STYLES)], lw=1.3, label=literal(label))
    if end < times[-1]:
        ax.axvspan(end, times[-1], color="0.94", lw=0, zorder=0)
    ax.set(xlabel="time", ylabel=quantity, xlim=(0, times[-1]), ylim=(0, 1.02))
    if quantity.endswith("hazard"):
        _limit_hazards(ax, np.array([*curves.values(), *([np.interp(times, *data[1])] if data else [])]), 1.1)
    _legend(ax)
    return ax


def plot_intervals(curves: Sequence[Line], labels: Sequence[Any] | None, ax: "Axes | None") -> "Axes":
    """Curves given by their corners, which in pairs span the boxes where each falls."""
    ax = get_axes(ax)
    for k, (times, survival) in enumerate(curves):
        times, survival = np.append(0, times), np.append(1, survival)
        (line,) = ax.plot(times, survival, label=None if labels is None else literal(labels[k]))
        ax.fill_between(
            times,
            survival,
            np.append(survival[1:], survival[-1]),
            step="post",
            color=line.get_color(),
            alpha=0.18,
            lw=0,
        )
    ax.set(xlabel="time", ylabel="survival", xlim=(0, None), ylim=(0, 1.02))
    _legend(ax)
    return ax


def plot_on_paper(
    samples: Sequence[Sample], paper: str, logarithmic: bool, label: str, ax: "Axes | None"
) -> "Axes":
    """Points, a line and a band for each sample, on "Weibull", "logistic" or "normal" paper."""
    ax, (forward, back) = get_axes(ax), _scales(paper)
    ax.set_yscale("function", functions=(forward, back))
    for sample in samples:
        (line,) = ax.plot(sample.grid, sample.fitted, lw=1.3, label=sample.label and literal(sample.label))
        ax.plot(sample.times, sample.shares, "o", ms=3.5, color=line.get_color())
        if sample.band:
            draw_band(ax, line, sample.grid, *sample.band)
    shares = np.concatenate([[0.05, 0.5], *(sample.shares for sample in samples)])
    low, high = back(forward(np.array([shares.min(), shares.max()])) + np.array([-0.5, 0.35]))
    # From the top down, so that the ticks of a long lower tail thin out.
    ticks: list[float] = []
    for share in _PERCENTS[::-1] / 100:
        room = (
            not ticks
            or np.ptp(forward(np.array([share, ticks[-1]]))) > np.ptp(forward(np.array([low, high]))) / 20
        )
        ticks += [share] * bool(low <= share <= high and room)
    ax.set_yticks(ticks, [f"{100 * share:g}%" for share in ticks])
    if logarithmic:
        ax.set_xscale("log")
        ticker, (first, last) = require("matplotlib.ticker", "plot"), ax.get_xlim()
        ax.xaxis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if last < 500 * first else (1,)))
        ax.xaxis.set_major_formatter("{x:,.12g}")
        ax.xaxis.set_minor_formatter(ticker.NullFormatter())
    ax.set(xlabel=label, ylabel=f"share with the event ({paper} scale)", ylim=(low, high))
    ax.grid(color="0.9", lw=0.6)
    ax.set_axisbelow(True)
    _legend(ax)
    return ax


def _scales(paper: str) -> tuple[Callable[[Floats], Floats], Callable[[Floats], Floats]]:
    """The quantile function of W, and its inverse."""
    from statistics import NormalDist  # it is slow to import

    scales: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
        "Weibull": (lambda p: np.log(-np.log1p(-p)), lambda z: -np.expm1(-np.exp(z))),
        "logistic": (lambda p: np.log(p / (1 - p)), lambda z: 1 / (1 + np.exp(-z))),
        "normal": (np.vectorize(NormalDist().inv_cdf, otypes=[float]), lambda z: normal_sf(-z)),
    }
    quantile, cdf = scales[paper]
    return lambda p: quantile(np.clip(np.nan_to_num(p), 1e-15, 1 - 1e-15)), lambda z: cdf(np.clip(z, -40, 40))


def _limit_hazards(ax: "Axes", hazards: Floats, margin: float) -> None:
    """A hazard may have no bound at zero or far out, and then must not flatten the others."""
    later = hazards[:, hazards.shape[1] // 50 :]
    peaks = np.max(later, axis=1, where=np.isfinite(later), initial=0)
    if len(peaks) and (top := min(peaks.max(), 3 * np.median(peaks)) if len(peaks) > 2 else peaks.max()) > 0:
        ax.set_ylim(np.min(later, where=np.isfinite(later), initial=0), margin * top)


def _legend(ax: "Axes") -> None:
    if 0 < len(ax.get_legend_handles_labels()[1]) <= MOST_LABELS:
        ax.legend(frameon=False, loc="best")
