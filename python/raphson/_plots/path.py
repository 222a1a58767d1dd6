"""Penalised paths, drawn from the largest penalty on the left."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from raphson._extras import require
from raphson._plots.axes import Floats, get_axes, label_ratios, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_coefficients(
    lambdas: Floats,
    coef: Floats,
    names: Sequence[str],
    labels: int,
    marks: Mapping[str, float],
    ax: "Axes | None",
) -> "Axes":
    """A curve for each column of `coef`. The first to enter are named."""
    ax = _lambda_axes(lambdas, "coefficient", marks, ax)
    ax.axhline(0, color="0.3", lw=0.8)
    shown, order = lambdas > 0, np.lexsort((-np.abs(coef[-1]), (coef != 0).argmax(axis=0)))
    lambdas, coef = lambdas[shown], coef[shown]
    others = [np.column_stack([lambdas, coef[:, j]]) for j in order[labels:]]
    ax.add_collection(require("matplotlib.collections", "plot").LineCollection(others, color="0.75", lw=0.6))
    for j in order[:labels]:
        ax.plot(lambdas, coef[:, j], label=literal(names[j]), marker="." if len(lambdas) == 1 else "")
    label_ratios(ax.xaxis)
    if len(order[:labels]):
        ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, fontsize="small")
    return ax


def plot_cross_validation(
    lambdas: Floats,
    mean: Floats,
    se: Floats,
    sizes: NDArray[Any],
    measure: str,
    marks: Mapping[str, float],
    ax: "Axes | None",
) -> "Axes":
    """The scores with a bar of one standard error, and along the top the models' sizes."""
    ax = _lambda_axes(lambdas, f"cross-validated {measure}", marks, ax)
    shown = np.flatnonzero((lambdas > 0) & np.isfinite(se))
    ax.errorbar(lambdas[shown], mean[shown], se[shown], fmt="o", ms=3, ecolor="0.7", elinewidth=0.8)
    label_ratios(ax.xaxis)
    top, ticks = ax.secondary_xaxis("top"), shown[:: max(len(shown) // 9, 1)]
    top.set_xticks(lambdas[ticks], list(map(str, sizes[ticks])))
    top.set_xticks([], minor=True)
    top.set_xlabel("columns in the model")
    return ax


def _lambda_axes(lambdas: Floats, title: str, marks: Mapping[str, float], ax: "Axes | None") -> "Axes":
    if not lambdas.any():
        raise ValueError("the plot has lambda on a log scale, so it needs a positive one")
    ax = get_axes(ax)
    ax.set(xscale="log", xlabel="lambda", ylabel=title)
    ax.xaxis.set_inverted(True)
    for (name, value), side in zip(marks.items(), (1, -1), strict=False):
        ax.axvline(value, color="0.4", lw=1, ls=":")
        align = "left" if side > 0 else "right"
        ax.annotate(name, (value, 1), (3 * side, -12), ax.get_xaxis_transform(), "offset points", ha=align)
    return ax
