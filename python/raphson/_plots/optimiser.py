"""An optimiser's path and its convergence."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from raphson._extras import require
from raphson._plots.axes import Floats, get_axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_GRID = 80


class HistoryPlots:
    """Pictures of a record of iterates, one to a row."""

    x: Floats
    fun: Floats
    jac: Floats

    def plot_path(
        self,
        fun: Callable[[Floats], Any] | None = None,
        coordinates: Sequence[int] = (0, 1),
        *,
        label: Any = None,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw two `coordinates` of the iterates, from a circle at the start to a star at the end.

        With the objective `fun`, its contours lie behind them, with the other coordinates at their last
        values. A single parameter is drawn against the objective.
        """
        return _plot_path(self.x, self.fun, fun, coordinates, label, ax)

    def plot_convergence(self, *, label: Any = None, ax: "Axes | None" = None) -> "Axes":
        """Draw the objective's distance from its last value, and the largest gradient, by iteration."""
        return _plot_convergence(self.fun, self.jac, label, ax)


def _plot_path(
    x: Floats,
    values: Floats,
    fun: Callable[[Floats], Any] | None,
    coordinates: Sequence[int],
    label: Any,
    ax: "Axes | None",
) -> "Axes":
    size = x.shape[1]
    if size > 1 and not (len(coordinates) == len(set(coordinates) & set(range(size))) == 2):
        raise ValueError(f"coordinates must be two different positions below {size}, not {coordinates!r}")
    shown = [0] if size == 1 else list(coordinates)
    points = np.column_stack([x[:, 0], values]) if size == 1 else x[:, shown]
    ax = get_axes(ax)
    (line,) = ax.plot(*points.T, "o-", ms=3, lw=1.2, label=None if label is None else literal(label))
    ax.plot(*points[0], "o", ms=7, mfc="white", color=line.get_color())
    ax.plot(*points[-1], "*", ms=11, color=line.get_color())
    ax.margins(0.15)
    ax.set(xlabel=f"x[{shown[0]}]", ylabel="objective" if size == 1 else f"x[{shown[1]}]")
    if fun is not None:
        _draw_objective(ax, fun, x[-1], shown)
    if label is not None:
        ax.legend(framealpha=0.9, edgecolor="none")
    return ax


def _draw_objective(ax: "Axes", fun: Callable[[Floats], Any], last: Floats, shown: list[int]) -> None:
    """Across the Axes' limits, with the other coordinates at their last values."""
    axes = [np.linspace(*limits, _GRID) for limits in (ax.get_xlim(), ax.get_ylim())[: len(shown)]]

    def height(*place: float) -> float:
        point = last.copy()
        point[shown] = place
        try:
            value = fun(point)
        except (ArithmeticError, ValueError):
            if np.array_equal(point, last):
                raise
            return np.nan  # the picture reaches outside the function's domain
        return float(np.asarray(value[0] if isinstance(value, tuple) else value).item())

    height(*last[shown])
    with np.errstate(all="ignore"):
        heights = np.ma.masked_invalid(np.vectorize(height)(*np.meshgrid(*axes)))
    if len(shown) == 1:
        ax.plot(axes[0], heights, color="0.7", lw=1, zorder=0)
    elif heights.count() and heights.max() > heights.min():
        levels = np.unique(np.quantile(heights.compressed(), np.linspace(0.01, 0.97, 13)))
        ax.contour(*axes, heights, levels, colors="0.8", linewidths=0.8, linestyles="solid", zorder=0)


def _plot_convergence(values: Floats, gradients: Floats, label: Any, ax: "Axes | None") -> "Axes":
    ax = get_axes(ax)
    steps, prefix = np.arange(len(values)), "" if label is None else f"{literal(label)}: "
    gaps, slopes = np.abs(values - values[-1]), np.abs(gradients).max(axis=1)
    (line,) = ax.plot(steps[gaps > 0], gaps[gaps > 0], "o-", ms=3, label=f"{prefix}|objective - last|")
    if (seen := slopes > 0).any():
        ax.plot(steps[seen], slopes[seen], ":", color=line.get_color(), label=f"{prefix}max |gradient|")
    ax.set(xlabel="iteration", yscale="log" if (gaps > 0).any() or seen.any() else "linear")
    ax.xaxis.set_major_locator(require("matplotlib.ticker", "plot").MaxNLocator(integer=True))
    ax.legend(frameon=False, fontsize="small")
    return ax
