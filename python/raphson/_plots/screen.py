"""Manhattan and QQ plots."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from raphson._plots.axes import get_axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_Floats = NDArray[np.float64]
_COLOURS = "#1f4e79", "#7fa8cf"
_GRID = 2000


def plot_manhattan(
    evidence: _Floats,
    chromosomes: NDArray[Any] | None,
    positions: NDArray[Any],
    line: float | None,
    ax: "Axes | None",
) -> "Axes":
    """`evidence` is -log10 p, and `line` the same for the threshold."""
    axes, x = get_axes(ax), positions.astype(float)
    if ax is None:
        axes.figure.set_size_inches(10, 3.8)  # type: ignore[union-attr]
    shades = np.zeros(len(x), int)
    if chromosomes is None:
        axes.set_xlabel("feature")
    else:
        names = sorted(dict.fromkeys(chromosomes), key=_chromosome_order)
        codes = np.fromiter(map({name: k for k, name in enumerate(names)}.get, chromosomes), int, len(x))
        low, high = np.full(len(names), np.inf), np.full(len(names), -np.inf)
        np.minimum.at(low, codes, x)
        np.maximum.at(high, codes, x)
        total = (high - low).sum()
        lengths = np.maximum(high - low + max(total / 200, 1), total / max(35, 2 * len(names)))  # for a label
        starts, shades = np.cumsum(lengths) - lengths, codes % 2
        if len(names) == 1:
            x /= 1e6
            axes.set_xlabel(f"position on chromosome {literal(names[0])} (Mb)")
        else:
            middles = starts + lengths / 2
            x += (middles - (high + low) / 2)[codes]
            labels = [literal(name.removeprefix("chr")) for name in names]
            axes.set_xticks(middles, labels=labels, fontsize="small")
            axes.set_xlabel("chromosome")
    shown = _distinct(x, evidence)
    axes.scatter(x[shown], evidence[shown], s=7, c=np.take(_COLOURS, shades[shown]), lw=0, rasterized=True)
    if line is not None:
        axes.axhline(line, color="tab:red", linestyle="--", linewidth=0.8)
    axes.margins(x=0.01)
    axes.set_ylim(bottom=0)
    axes.set_ylabel(r"$-\log_{10} p$")
    return axes


def plot_qq(evidence: _Floats, inflation: float, ax: "Axes | None") -> "Axes":
    """The sorted evidence against that of uniform p-values, with a pointwise 95% band."""
    axes, observed = get_axes(ax), np.sort(evidence[~np.isnan(evidence)])[::-1]
    count = len(observed)
    expected = -np.log10((np.arange(count) + 0.5) / count)
    if count:
        ranks = np.unique(np.geomspace(1, count, 200).round())
        # The logit of a uniform order statistic is close to normal.
        centre, spread = (
            np.log((count + 0.5 - ranks) / (ranks - 0.5)),
            np.sqrt(1 / (ranks - 0.5) + 1 / (count + 0.5 - ranks)),
        )
        low, middle, high = (np.logaddexp(0, centre + k * 1.96 * spread) / np.log(10) for k in (-1, 0, 1))
        axes.fill_between(middle, low, high, color="0.88", lw=0)
        axes.plot([0, expected[0]], [0, expected[0]], color="0.4", linewidth=0.8)
    shown = _distinct(expected, observed)
    axes.scatter(expected[shown], observed[shown], s=9, color=_COLOURS[0], lw=0, rasterized=True, zorder=3)
    axes.text(0.04, 0.96, rf"$\lambda$ = {inflation:.3f}", transform=axes.transAxes, va="top")
    axes.set(xlabel=r"expected $-\log_{10} p$", ylabel=r"observed $-\log_{10} p$")
    axes.set_xlim(left=0)
    axes.set_ylim(bottom=0)
    return axes


def _chromosome_order(name: str) -> tuple[float, str]:
    bare = name.removeprefix("chr")
    return (int(bare), "") if bare.isdecimal() else (np.inf, "~" if bare in ("M", "MT") else bare)


def _distinct(x: _Floats, y: _Floats) -> NDArray[np.intp]:
    """One point for each cell of a fine grid: millions would look the same, and take minutes to draw."""
    finite = np.flatnonzero(np.isfinite(y))
    if finite.size == 0:
        return finite
    across, up = (((v - v.min()) / (np.ptp(v) or 1) * _GRID).astype(int) for v in (x[finite], y[finite]))
    return finite[np.unique(across * (_GRID + 1) + up, return_index=True)[1]]
