"""The picture of a fitted curve."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._extras import require
from raphson._plots.axes import get_axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Above this many points, they are drawn without error bars.
_CROWDED = 500


class Points(NamedTuple):
    label: str  # of the axis that `x` lies along
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    sigma: NDArray[np.float64] | None
    residuals: NDArray[np.float64] | None  # for a panel beneath
    xsigma: NDArray[np.float64] | None = None


def grid_for(x: NDArray[np.float64]) -> NDArray[np.float64]:
    """Points that are close together on a linear axis, and on a logarithmic one, which may be set later."""
    low, high = x.min(), x.max()
    sizes = np.abs(x[x != 0])
    ladder = np.geomspace(sizes.min(), sizes.max(), 300) if sizes.size else sizes
    grid = np.concatenate([np.linspace(low, high, 300), ladder, -ladder])
    return np.unique(grid[(low <= grid) & (grid <= high)])


def draw_fitted_curve(
    ax: "Axes | None", data: Points, band: NDArray[np.float64], level: float | None, label: Any
) -> "Axes":
    """The rows of `band` are a grid, the curve on it, and with a `level` its lower and upper limits."""
    ax = bottom = get_axes(ax)
    own_name = None if label is None else literal(label)
    if data.residuals is not None:
        divider = require("mpl_toolkits.axes_grid1", "plot").make_axes_locatable(ax)
        bottom = divider.append_axes("bottom", size="30%", pad=0.1, sharex=ax)
        if (
            cell := ax.get_subplotspec()
        ) is not None:  # so that the figure's layout leaves room for its labels
            bottom.set_subplotspec(cell)
        ax.tick_params(labelbottom=False)
        for side, spine in ax.spines.items():
            bottom.spines[side].set_visible(spine.get_visible())
    if np.iscomplexobj(data.y):
        for name, part in ("real", np.real), ("imaginary", np.imag):
            name = f"{own_name}, {name}" if own_name else name

            def along(x: Any, part: Any = part) -> Any:
                return part(x) if np.iscomplexobj(data.x) else x.real

            values = (None if each is None else part(each) for each in (data.y, data.sigma, data.residuals))
            own = np.array([along(band[0]), *part(band[1:])])
            _draw_series(ax, bottom, Points(data.label, along(data.x), *values), own, level, name)  # type: ignore[arg-type]
    else:
        _draw_series(ax, bottom, data, band, level, own_name)
    ax.set_ylabel("y")
    ax.legend(frameon=False)
    bottom.set_xlabel(data.label)
    return ax


def _draw_series(
    ax: "Axes", bottom: "Axes", data: Points, band: NDArray[np.float64], level: float | None, name: str | None
) -> None:
    """A series with a `name` is one of several: it has one colour, and one entry in the legend."""
    grid, curve, *limits = band[:, np.argsort(band[0])]
    crowded = data.x.size > _CROWDED
    size = float(np.clip(40 / np.sqrt(data.x.size), 1, 4))
    yerr, xerr = [
        None if crowded or sigma is None else np.where(np.isfinite(sigma), sigma, np.nan)
        for sigma in (data.sigma, data.xsigma)
    ]

    def points(axes: "Axes", y: np.ndarray) -> None:
        style: dict[str, Any] = {"color": line.get_color()} if name else {"color": "0.3", "label": "data"}
        axes.errorbar(data.x, y, yerr, xerr, fmt="o", markersize=size, elinewidth=0.7, zorder=1, **style)

    (line,) = ax.plot(grid, curve, label=name or "fit")
    points(ax, data.y)
    if level is not None:
        label = None if name else f"{100 * level:g}% confidence band"
        ax.fill_between(grid, *limits, color=line.get_color(), alpha=0.25, linewidth=0, label=label)
    if data.residuals is not None:
        points(bottom, data.residuals)
        bottom.axhline(0, color=line.get_color(), linewidth=1)
        bottom.set_ylabel("residual")
