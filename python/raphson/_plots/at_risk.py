"""The numbers at risk under a time axis. This module imports matplotlib, so it is loaded late."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Annotation

from raphson._plots.axes import Floats, literal


class AtRiskTable(Artist):
    """Keeps ``count(ticks)``, which has a row for each label, under the axis's current ticks."""

    def __init__(
        self, ax: Axes, count: Callable[[Floats], Floats], labels: Sequence[Any], colours: Sequence[Any]
    ) -> None:
        super().__init__()
        self.set(zorder=-np.inf, in_layout=False)  # first, so that outdated texts are not drawn
        self._ax, self._count, self._labels, self._colours = ax, count, labels, colours
        self._ticks: list[float] | None = None
        self._texts: list[Annotation] = []
        self._update()

    def draw(self, renderer: RendererBase) -> None:
        """The Axes has listed its artists by now, so it would miss new texts this once."""
        if self._update():
            for text in self._texts:
                text.draw(renderer)

    def _update(self) -> bool:
        """Whether the ticks have changed, and the texts with them."""
        low, high = sorted(self._ax.get_xlim())
        slack = 1e-10 * (high - low)
        ticks = [float(tick) for tick in self._ax.get_xticks() if low - slack <= tick <= high + slack]
        if ticks == self._ticks:
            return False
        for text in self._texts:
            text.set_visible(False)
            text.remove()
        self._ticks, self._texts = ticks, []
        numbers = [[f"{number:,.0f}" for number in row] for row in self._count(np.array(ticks))]
        margin = -10 - 3 * max(len(row[0]) if row else 0 for row in numbers)
        self._write("at risk", 0, 0, margin, ha="right", weight="bold")
        for line, (label, row, colour) in enumerate(
            zip(self._labels, numbers, self._colours, strict=True), 1
        ):
            self._write(literal(label), 0, line, margin, ha="right", color=colour)
            for tick, number in zip(ticks, row, strict=True):
                self._write(number, tick, line, ha="center", color=colour)
        return True

    def _write(self, text: str, x: float, line: int, shift: float = 0, **style: Any) -> None:
        ax = self._ax
        place = (x, 0), (shift, -42 - 13 * line), ("axes fraction" if shift else ax.get_xaxis_transform())
        style |= {"textcoords": "offset points", "va": "top", "fontsize": "small"}
        style["annotation_clip"] = not shift  # or the numbers of ticks that are gone would take up room
        self._texts.append(ax.annotate(text, *place, **style))
