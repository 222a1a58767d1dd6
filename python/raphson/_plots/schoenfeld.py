"""A coefficient's course over time."""

from typing import TYPE_CHECKING

import numpy as np

from raphson._plots.axes import Floats, draw_band, get_axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_MOST_POINTS = 5000  # more are thinned; the curve uses them all


def plot_schoenfeld(
    name: str,
    times: Floats,
    g: Floats,
    values: Floats,
    weights: Floats,
    coef: float,
    half_width: float | None,
    ax: "Axes | None",
) -> "Axes":
    """Scaled residuals against g(times), and a natural spline through them.

    `half_width` is that of the constant coefficient's interval, or None for no band.
    """
    order = np.argsort(g)
    times, g, values, weights = times[order], g[order], values[order], weights[order] / weights.sum()
    ax = get_axes(ax)
    every = -(-len(g) // _MOST_POINTS)
    ax.plot(g[::every], values[::every], "o", ms=3, color="0.55", alpha=0.6, mew=0)
    ax.axhline(coef, color="0.2", lw=1, ls="--", label="constant")

    knots = np.unique(np.quantile(g, np.linspace(0, 1, 4)))
    grid = np.linspace(g[0], g[-1], 100)
    basis, on_grid = _natural_spline(g, knots), _natural_spline(grid, knots)
    inverse = np.linalg.pinv((basis.T * weights) @ basis, hermitian=True)
    smooth = on_grid @ inverse @ (basis.T @ (weights * values))
    (line,) = ax.plot(grid, smooth, label="smoothed")
    if half_width is not None:
        half = half_width * np.sqrt(np.sum(on_grid @ inverse * on_grid, axis=1))
        draw_band(ax, line, grid, smooth - half, smooth + half)

    if not np.array_equal(g, times):
        ticks = np.interp(np.linspace(g[0], g[-1], 8)[1:-1], g, times)
        ticks = np.unique([float(f"{tick:.2g}") for tick in ticks])
        ticks = ticks[(ticks >= times.min()) & (ticks <= times.max())]
        by_time = np.argsort(times)
        ax.set_xticks(np.interp(ticks, times[by_time], g[by_time]), [f"{tick:g}" for tick in ticks])
    ax.set(xlabel="time", ylabel=f"coefficient of {literal(name)}")
    ax.legend(frameon=False, loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
    return ax


def _natural_spline(x: Floats, knots: Floats) -> Floats:
    """A basis with a column for each knot: 1, x, and differences of truncated cubics."""
    if len(knots) == 1:
        return np.ones((len(x), 1))
    x, knots = (x - knots[0]) / np.ptp(knots), (knots - knots[0]) / np.ptp(knots)
    cubics = np.maximum(x[:, None] - knots[:-1], 0) ** 3 / (1 - knots[:-1])
    return np.column_stack([np.ones(len(x)), x, cubics[:, :-1] - cubics[:, -1:]])
