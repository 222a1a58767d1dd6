"""Survival curves, their bands and the numbers at risk."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from raphson._arguments import choose
from raphson._plots.axes import MOST_LABELS, Floats, draw_band, get_axes, label_ratios, literal, thin_rising
from raphson._summary import journal_p

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_MOST_CURVES = 1000
_MARK_PLACES = 2000


@np.errstate(divide="ignore", invalid="ignore")
def _hazard(survival: Floats) -> Floats:
    return np.where(survival > 0, -np.log(survival), np.nan)


@np.errstate(divide="ignore", invalid="ignore")
def _log_hazard(survival: Floats) -> Floats:
    return np.where(survival < 1, np.log(_hazard(survival)), np.nan)


# The title of the vertical axis, and what it shows of survival.
KINDS: dict[str, tuple[str, Callable[[Floats], Floats]]] = {
    "survival": ("survival", np.asarray),
    "incidence": ("cumulative incidence", lambda survival: 1 - survival),
    "cumulative_hazard": ("cumulative hazard", _hazard),
    "log-log": ("log(\N{MINUS SIGN}log survival)", _log_hazard),
}


class Curve(NamedTuple):
    """Survival at some times, and either no band or its two edges."""

    times: Floats
    survival: Floats
    band: Sequence[Floats]
    is_steps: bool


def check_curve_count(count: int) -> None:
    """Refuse a plot that would take minutes and show nothing."""
    if count > _MOST_CURVES:
        raise ValueError(f"a plot takes at most {_MOST_CURVES:,} curves, not {count:,}")


def plot_curves(
    curves: Sequence[Curve],
    labels: Sequence[Any] | None,
    ax: "Axes | None",
    kind: str = "survival",
    colors: Sequence[Any] | None = None,
    marks: Sequence[Floats] | None = None,
    note: str = "",
) -> "Axes":
    """A line and a band for each curve, as one of the `KINDS`; any `marks` at some times; and a `note`."""
    kind, count = list(KINDS)[choose("kind", kind, list(KINDS))], len(curves)
    names, colours = _one_each("labels", labels, count), _one_each("colors", colors, count)
    ax, (title, transform), lines = get_axes(ax), KINDS[kind], []
    if kind == "log-log":
        curves = list(map(_between_extremes, curves))
        ax.set_xscale("log")
    for (times, survival, band, is_steps), name, colour in zip(curves, names, colours, strict=True):
        style, label = "steps-post" if is_steps else "default", None if labels is None else literal(name)
        lines += ax.plot(times, transform(survival), drawstyle=style, label=label, color=colour)
        lines[-1].sticky_edges.x.extend(times[:1])
        if band and len(times):
            shown = thin_rising(1 - survival)
            # A band that ends, where the curve reaches zero, still covers the step before.
            lower, upper = transform(np.where(survival[shown] == 0, 0, [edge[shown] for edge in band]))
            draw_band(ax, lines[-1], times[shown], lower, upper)
    for line, curve, own in zip(lines, curves, marks or (), strict=False):
        if len(curve.times) and len(at := _thinned(own[own >= curve.times[0]])):
            heights = transform(curve.survival[curve.times.searchsorted(at, "right") - 1])
            ax.plot(at, heights, "|", ms=6, mew=0.8, color=line.get_color())
    ax.set(xlabel="time", ylabel=title)
    if kind == "log-log":
        label_ratios(ax.xaxis)
    else:
        ax.set_ylim(0, 1.02 if kind == "survival" else None, auto=kind != "survival")
        for line in lines:
            line.sticky_edges.y.append(0)

    is_low = kind == "survival" and any(curve.survival[-1] < 0.4 for curve in curves)
    corner: Any = "upper left" if kind != "survival" else "upper right" if is_low else "lower left"
    if labels is not None and 0 < count <= MOST_LABELS:
        ax.legend(frameon=False, loc=corner)
    if note:
        x, side = (0.03, "left") if is_low else (0.97, "right")
        ax.text(x, 0.04, note, transform=ax.transAxes, ha=side, va="bottom")
    return ax


def by_group(name: str, given: Any, groups: Sequence[Any] | None) -> list[Any] | None:
    """A label or a colour for each group, which may be given by the groups' own labels."""
    if not isinstance(given, Mapping):
        return None if given is None else list(_one_each(name, given, len(groups or [None])))
    if lacking := [group for group in groups or [None] if group not in given]:
        raise ValueError(f"{name} has nothing for the group {lacking[0]!r}")
    return [given[group] for group in groups or [None]]


def describe_p(test: str, p: float) -> str:
    """For example "log-rank p = 0.03"."""
    text = journal_p(p)
    return f"{test} p {text[0]} {text[1:]}" if text[0] in "<>" else f"{test} p = {text}"


def _one_each(name: str, given: Sequence[Any] | None, count: int) -> Sequence[Any]:
    given = [None] * count if given is None else [given] if isinstance(given, str) else list(given)
    if len(given) != count:
        raise ValueError(f"{name} has {len(given)} entries, but there are {count} curves")
    return given


def _between_extremes(curve: Curve) -> Curve:
    """The part that has a place on a log-log plot."""
    shown = (curve.times > 0) & (curve.survival > 0) & (curve.survival < 1)
    return Curve(
        curve.times[shown], curve.survival[shown], [edge[shown] for edge in curve.band], curve.is_steps
    )


def _thinned(times: Floats) -> Floats:
    """Without those that would be drawn on top of another."""
    if len(times := np.unique(times)) < 2:
        return times
    return times[np.unique(np.floor((times - times[0]) / np.ptp(times) * _MARK_PLACES), return_index=True)[1]]


def plot_at_risk(
    ax: "Axes", count: Callable[[Floats], Floats], labels: Sequence[Any], colours: Sequence[Any] | None = None
) -> None:
    """Write ``count(times)``, which has a row for each label, under the ticks of the time axis."""
    from raphson._plots.at_risk import AtRiskTable

    if len(labels) <= MOST_LABELS:
        ax.add_artist(AtRiskTable(ax, count, labels, [None] * len(labels) if colours is None else colours))
