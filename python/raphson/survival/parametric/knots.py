"""Where a spline has its knots, and a piecewise exponential model its cuts."""

from typing import Any

import numpy as np

from raphson._arguments import read_integer
from raphson._data.numeric import Floats, read_times
from raphson.survival.outcome import SurvivalRows

_MOST_PIECES, _MOST_DF = 500, 20


def spline_knots(rows: SurvivalRows, df: Any, inner: Any, boundary: Any) -> tuple[float, ...]:
    """All of them, as times. By default they are quantiles of the log times of the events."""
    if (
        df := read_integer("df", df, 1) if inner is None else len(inner := _rising("knots", inner)) + 1
    ) > _MOST_DF:
        raise ValueError(f"a spline takes at most {_MOST_DF} degrees of freedom, not {df}")
    times, weights = _event_times(rows)
    if df == 1 or (not len(times) and boundary is None):
        return ()
    first, last = ends = times[[0, -1]] if boundary is None else _rising("boundary_knots", boundary, 2)
    if inner is None:
        within = slice(times.searchsorted(first), times.searchsorted(last, "right"))
        inner = _quantiles(times[within], None if weights is None else weights[within], df, logarithmic=True)
        inner = inner[(first < inner) & (inner < last)]
    elif not first < inner[0] <= inner[-1] < last:
        raise ValueError(
            f"knots must lie between the boundary knots, {first:g} and {last:g}, but are {inner.tolist()}. "
            "They are times, not their logarithms"
        )
    return (float(ends[0]), *inner.tolist(), float(ends[1])) if len(inner) else ()


def piece_cuts(rows: SurvivalRows, pieces: Any, cuts: Any) -> tuple[float, ...]:
    """By default each piece has about as many events."""
    if cuts is not None:  # the ends of the axis are often listed too
        cuts = _rising("cuts", (cuts := read_times(cuts, "cuts"))[(cuts != 0) & (cuts != np.inf)])
    if (count := read_integer("pieces", pieces, 1) if cuts is None else len(cuts) + 1) > _MOST_PIECES:
        raise ValueError(f"a model takes at most {_MOST_PIECES} pieces, not {count:,}")
    if cuts is None:
        times, weights = _event_times(rows)
        cuts = _quantiles(times, weights, count, logarithmic=False)
        cuts = cuts[(cuts > 0) & (cuts < times.max(initial=0))]
    return tuple(cuts.tolist())


def between_knots(knots: Floats, points: int) -> Floats:
    """The knots, and times that cut the span between each two into so many even parts of log time."""
    return np.append(np.geomspace(knots[:-1], knots[1:], points, endpoint=False).T, knots[-1])


def _rising(name: str, value: Any, count: int | None = None) -> Floats:
    times = read_times(value, name)
    if (
        not ((times > 0) & (times < np.inf)).all()
        or (np.diff(times) <= 0).any()
        or count not in (None, len(times))
    ):
        raise ValueError(
            f"{name} must be {'two ' * (count == 2)}positive times in rising order, not their logarithms, "
            f"but is {times.tolist()!r:.80}"
        )
    return times


def _event_times(rows: SurvivalRows) -> tuple[Floats, Floats | None]:
    """In order, with their weights. An interval's is its middle."""
    seen = rows.events() & rows.present()
    times = rows.time.compress(seen) if rows.upper is None else (rows.time[seen] + rows.upper[seen]) / 2
    if rows.weights is None:
        times.sort()
        return times, None
    order, weights = times.argsort(), rows.weights[seen]
    # Whole weights count rows. Others have no unit.
    return times[order], (weights if rows.integer_weights or not len(times) else weights / weights.mean())[
        order
    ]


def _quantiles(times: Floats, weights: Floats | None, parts: int, *, logarithmic: bool) -> Floats:
    """Those that cut sorted times into equal parts; or if ties merge any, those of the distinct times."""
    if len(times) < 2:
        return times[:0]
    totals = None if weights is None else weights.cumsum()
    places = np.arange(1, parts) * ((len(times) if totals is None else totals[-1]) - 1) / parts
    ranks = np.add.outer((0, 1), places.astype(np.intp))
    low, high = times[
        np.minimum(ranks if totals is None else totals.searchsorted(ranks, "right"), len(times) - 1)
    ]
    share = places - ranks[0]
    found: Floats = low * (high / low) ** share if logarithmic else low + share * (high - low)
    merged = parts > 1 and not (
        times[0] < found[0] and found[-1] < times[-1] and (found[:-1] < found[1:]).all()
    )
    if merged and (len(distinct := np.unique(times)) < len(times) or weights is not None):
        return _quantiles(distinct, None, parts, logarithmic=logarithmic)
    # No more parameters than the times can tell apart.
    return found if len(times) > parts else times[1:-1]
