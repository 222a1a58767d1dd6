"""The cumulative incidences of all causes, on top of each other."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from raphson._plots.axes import get_axes, literal, thin_rising
from raphson._plots.curves import Curve

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_stacked(curves: Sequence[Curve], labels: Sequence[Any], ax: "Axes | None") -> "Axes":
    """Each curve holds one less a cause's incidence, at the same times. What is left has had no event."""
    if not curves:
        raise ValueError("every row is censored, so there is no cause to draw")
    times, incidences = curves[0].times, 1 - np.array([curve.survival for curve in curves])
    shown = thin_rising(incidences.sum(axis=0))
    ax = get_axes(ax)
    ax.stackplot(
        times[shown], incidences[:, shown], labels=[literal(v) for v in labels], step="post", alpha=0.8
    )
    ax.set(xlabel="time", ylabel="cumulative incidence", ylim=(0, 1))
    ax.margins(x=0)
    ax.legend(frameon=False, loc="upper left", reverse=True)
    return ax
