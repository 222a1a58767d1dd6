"""The forest plot."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._extras import require
from raphson._plots.axes import NO_EFFECT, Floats, get_axes, is_drawable, label_ratios, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Texts = tuple[str, Sequence[str]]  # a column's title and its cells

_MOST_ROWS = 600
# In points.
_GAP, _INDENT, _ROW, _PLOT_WIDTH = 10, 10, 15, 190
_SIZE = "small"
_HINTING = 1.1  # on a screen, text may be this much wider than its outlines


class Forest(NamedTuple):
    """Rows of a table. Each of `series` has their estimates and intervals; the last is the main one."""

    labels: Sequence[str]
    indented: NDArray[np.bool_]
    references: NDArray[np.bool_]
    series: Mapping[str, Floats]
    left: Sequence[Texts]
    right: Sequence[Texts]


def plot_forest(forest: Forest, title: str, is_ratio: bool, ax: "Axes | None") -> "Axes":
    """The labels and the `left` columns, the intervals, and then the `right` columns."""
    if (count := len(forest.labels)) > _MOST_ROWS:
        raise ValueError(
            f"a forest plot takes at most {_MOST_ROWS} rows, not {count}. Choose some with terms="
        )
    is_new, several = ax is None, len(forest.series) > 1
    ax = get_axes(ax, height=0.8 + (_ROW + 3 * several) * (count + several) / 72)
    ax.axvline(float(is_ratio), **NO_EFFECT)
    references = np.flatnonzero(forest.references)
    ax.plot(np.full(len(references), float(is_ratio)), references, "s", ms=4, color="0.45", mfc="white")
    for i, (name, numbers) in enumerate(forest.series.items(), 1):
        is_main = i == len(forest.series)
        drawn = (is_drawable(numbers) if is_ratio else np.isfinite(numbers)).all(axis=1)
        rows = np.flatnonzero(drawn) + several * (0.17 if is_main else -0.17)
        style: dict[str, Any] = {"marker": "s"} if is_main else {"marker": "o", "color": "0.6"}
        (points,) = ax.plot(numbers[drawn, 0], rows, ls="", ms=4.5, label=name, **style)
        ax.hlines(rows, numbers[drawn, 1], numbers[drawn, 2], color=points.get_color(), lw=1.2)
    if is_ratio:
        ax.set_xscale("log")
        label_ratios(ax.xaxis)
    ax.set(ylim=(count - 0.4, -0.6))
    ax.set_xlabel(title, fontsize=_SIZE)
    ax.spines[["left", "top", "right"]].set_visible(False)
    ax.tick_params(labelsize=_SIZE)
    if several:
        where: dict[str, Any] = {
            "loc": "lower center",
            "bbox_to_anchor": (0.5, 1),
            "borderaxespad": 0,
            "borderpad": 0.2,
        }
        ax.legend(ncols=2, frameon=False, fontsize=_SIZE, handletextpad=0, columnspacing=0.5, **where)

    right = left = 0.0
    for column in forest.right:
        right += _GAP + _width([column[0]], "bold", column[1])
        _write(ax, column, 1, right)
    for column in reversed(forest.left):
        _write(ax, column, 0, -left - _GAP)
        left += _GAP + _width([column[0]], "bold", column[1])
    left += _GAP + _label_rows(ax, forest, left + _GAP)
    if is_new:
        ax.figure.set_figwidth((left + _PLOT_WIDTH + right + _GAP) / 72)  # type: ignore[union-attr]
    return ax


def _label_rows(ax: "Axes", forest: Forest, gap: float) -> float:
    """As tick labels that are flush left, and end this far from the Axes. It returns their width."""
    pairs = list(zip(forest.labels, forest.indented, strict=True))
    width = max(
        _width([], "bold", [label]) + _INDENT if indented else _width([label], "bold")
        for label, indented in pairs
    )
    ax.set_yticks(range(len(pairs)), list(map(literal, forest.labels)), ha="left")
    ax.tick_params(axis="y", length=0, pad=gap + width)
    for tick, indented in zip(ax.yaxis.get_major_ticks(), forest.indented, strict=True):
        tick.label1.set_fontweight("normal" if indented else "bold")
        if indented:
            shift = require("matplotlib.transforms", "plot").ScaledTranslation(
                _INDENT / 72, 0, ax.figure.dpi_scale_trans
            )
            tick.label1.set_transform(tick.label1.get_transform() + shift)
    return width


def _write(ax: "Axes", column: Texts, side: int, shift: float) -> None:
    """A column that ends this far from one side of the Axes."""
    style: dict[str, Any] = {"textcoords": "offset points", "ha": "right", "fontsize": _SIZE}
    for row, text in enumerate(column[1]):
        if text:
            ax.annotate(
                text, (side, row), (shift, 0), ax.get_yaxis_transform(), va="center_baseline", **style
            )
    ax.annotate(column[0], (side, 1), (shift, 2), "axes fraction", va="bottom", weight="bold", **style)


def _width(emphasised: Sequence[str], weight: str, plain: Sequence[str] = ()) -> float:
    """That of the widest text, in points."""
    fonts, paths = (
        require("matplotlib.font_manager", "plot"),
        require("matplotlib.textpath", "plot").text_to_path,
    )
    return _HINTING * max(
        float(
            paths.get_text_width_height_descent(text, fonts.FontProperties(size=_SIZE, weight=own), False)[0]
        )
        for texts, own in ((emphasised, weight), (plain, "normal"))
        for text in set(texts)
    )
