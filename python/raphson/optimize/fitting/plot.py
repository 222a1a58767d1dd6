"""The picture of a fitted curve."""

from typing import TYPE_CHECKING

import numpy as np

from raphson._extras import require
from raphson._plots.axes import get_axes
from raphson.optimize.fitting.data import Data
from raphson.optimize.fitting.inference import standard_deviations

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from raphson.optimize.fitting.result import CurveFit

# Above this many points, they are drawn small and without error bars.
_CROWDED = 500


def draw(fit: "CurveFit", data: Data, ax: "Axes | None", level: float, residuals: bool) -> "Axes":
    """With several predictors there is no one axis for the curve, so the fitted value takes its place."""
    single = isinstance(data.x, np.ndarray) and data.x.shape == data.y.shape
    x = data.x if single else fit.fitted.ravel()
    if single:
        grid = np.linspace(x.min(), x.max(), 400)
        curve, (lower, upper) = fit.predict(grid), fit.confidence_band(grid, level)
    else:
        order = np.argsort(x)
        grid = curve = x[order]
        lower, upper = (side.ravel()[order] for side in fit.confidence_band(None, level))
    ax = get_axes(ax)

    crowded = x.size > _CROWDED
    spread = None if crowded else standard_deviations(data)
    bars = None if spread is None else np.where(np.isfinite(spread), spread, np.nan)

    def points(axes: "Axes", y: np.ndarray) -> None:
        size = 1 if crowded else 4
        axes.errorbar(
            x, y, bars, fmt="o", color="0.3", markersize=size, elinewidth=0.7, label="data", zorder=1
        )

    points(ax, data.y)
    (line,) = ax.plot(grid, curve, label="fit")
    label = f"{100 * level:g}% confidence band"
    ax.fill_between(grid, lower, upper, color=line.get_color(), alpha=0.25, linewidth=0, label=label)
    ax.set_ylabel("y")
    ax.legend(frameon=False)
    bottom = ax
    if residuals:
        divider = require("mpl_toolkits.axes_grid1", "plot").make_axes_locatable(ax)
        bottom = divider.append_axes("bottom", size="30%", pad=0.1, sharex=ax)
        ax.tick_params(labelbottom=False)
        points(bottom, fit.residuals.ravel())
        bottom.axhline(0, color=line.get_color(), linewidth=1)
        bottom.set_ylabel("residual")
    bottom.set_xlabel("x" if single else "fitted value")
    return ax
