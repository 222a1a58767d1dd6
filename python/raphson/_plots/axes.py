"""What all pictures share."""

from typing import TYPE_CHECKING, Any

from raphson._extras import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def get_axes(ax: "Axes | None", height: float | None = None) -> "Axes":
    """The caller's Axes, or that of a new figure."""
    if ax is not None:
        return ax
    new: Axes = require("matplotlib.pyplot", "plot").subplots(layout="constrained")[1]
    new.spines[["top", "right"]].set_visible(False)
    if height is not None:
        new.figure.set_figheight(height)  # type: ignore[union-attr]
    return new


def literal(label: Any) -> str:
    """A user's label as text that matplotlib neither typesets as mathematics nor hides from a legend."""
    text = ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)
    return (" " if text.startswith("_") else "") + text.replace("$", r"\$")
