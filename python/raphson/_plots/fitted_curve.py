"""The picture of a fitted curve."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._extras import require
from raphson._plots.axes import get_axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Above this many points, they are drawn small and without error bars.
_CROWDED = 500


class Points(NamedTuple):
    label: str  # of the axis that `x` lies along
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    sigma: NDArray[np.float64] | None
    residuals: NDArray[np.float64] | None  # for a panel beneath


def grid_for(x: NDArray[np.float64]) -> NDArray[np.float64]:
    """Points that are close together on a linear axis, and on a logarithmic one, which may be set later."""
    low, high = x.min(), x.max()
    sizes = np.abs(x[x != 0])
    ladder = np.geomspace(sizes.min(), sizes.max(), 300) if sizes.size else sizes
    grid = np.concatenate([np.linspace(low, high, 300), ladder, -ladder])
    return np.unique(grid[(low <= grid) & (grid <= high)])


def draw_fitted_curve(
    ax: "Axes | None", data: Points, band: NDArray[np.float64], level: float | None
) -> "Axes":
    """The rows of `band` are a grid, the curve on it, and with a `level` its lower and upper limits."""
    grid, curve, *limits = band
    ax = get_axes(ax)

    crowded = data.x.size > _CROWDED
    bars = None if crowded or data.sigma is None else np.where(np.isfinite(data.sigma), data.sigma, np.nan)

    def points(axes: "Axes", y: np.ndarray) -> None:
        size = 1 if crowded else 4
        axes.errorbar(
            data.x, y, bars, fmt="o", color="0.3", markersize=size, elinewidth=0.7, label="data", zorder=1
        )

    points(ax, data.y)
    (line,) = ax.plot(grid, curve, label="fit")
    if level is not None:
        label = f"{100 * level:g}% confidence band"
        ax.fill_between(grid, *limits, color=line.get_color(), alpha=0.25, linewidth=0, label=label)
    ax.set_ylabel("y")
    ax.legend(frameon=False)
    bottom = ax
    if data.residuals is not None:
        divider = require("mpl_toolkits.axes_grid1", "plot").make_axes_locatable(ax)
        bottom = divider.append_axes("bottom", size="30%", pad=0.1, sharex=ax)
        ax.tick_params(labelbottom=False)
        points(bottom, data.residuals)
        bottom.axhline(0, color=line.get_color(), linewidth=1)
        bottom.set_ylabel("residual")
    bottom.set_xlabel(data.label)
    return ax
