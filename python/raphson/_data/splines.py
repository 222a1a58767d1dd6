"""Spline terms that go on as straight lines beyond the range of the fit's rows."""

from collections.abc import Mapping, MutableMapping
from typing import Any

import numpy as np

from raphson._arguments import read_integer
from raphson._data.numeric import Floats
from raphson._extras import require

_CUBIC = 3


def ns(
    x: Any,
    df: int | None = None,
    knots: Any = None,
    lower_bound: float | None = None,
    upper_bound: float | None = None,
    *,
    _state: MutableMapping[str, Any],
) -> dict[int, Floats]:
    """A natural cubic spline without a constant, in the basis of R's `ns`.

    It has `df` columns, with inner knots at quantiles of x; or one more than the inner `knots`.
    """
    x = np.asarray(x, dtype=np.float64)
    if "knots" not in _state:
        _state["knots"] = _place_knots(x[np.isfinite(x)], df, knots, lower_bound, upper_bound).tolist()
    padded = np.pad(_state["knots"], _CUBIC, mode="edge")
    ends = padded[[0, -1]]
    basis = _b_splines(x.clip(*ends), padded, _CUBIC) + _beyond(x, padded, _CUBIC)
    # The combinations whose curvature is zero at both ends.
    natural = np.linalg.qr(_b_splines(ends, padded, _CUBIC, 2)[:, 1:].T + 0.0, mode="complete")[0][:, 2:]
    return dict(enumerate(np.einsum("ij,jk->ki", basis[:, 1:], natural), 1))


def bs(x: Any, *arguments: Any, _state: MutableMapping[str, Any], **named: Any) -> Any:
    """formulaic's B-spline, which follows its tangents outwards unless `extrapolation` says otherwise."""
    function = require("formulaic.transforms", "formula").TRANSFORMS["bs"]
    if "extrapolation" in named:
        return function(x, *arguments, **named, _state=_state)
    columns: Mapping[int, Floats] = function(x, *arguments, **named, extrapolation="clip", _state=_state)
    beyond = _beyond(
        np.asarray(x, dtype=np.float64), np.array(_state["knots"]), len(_state["knots"]) - max(columns) - 2
    )
    return {j: column + beyond[:, j] for j, column in columns.items()}


for _function in ns, bs:
    vars(_function)["__is_stateful_transform__"] = True


def _place_knots(x: Floats, df: int | None, knots: Any, lower: float | None, upper: float | None) -> Floats:
    """All the knots, in order, with the bounds."""
    if (df is None) == (knots is None):
        raise ValueError("ns takes either df or knots, as in ns(age, df=3)")
    lower, upper = x.min() if lower is None else lower, x.max() if upper is None else upper
    if not lower < upper:
        raise ValueError("a spline needs a range of values, and its bounds must rise")
    if df is None:
        inner = np.sort(np.asarray(knots, dtype=np.float64).ravel())
        if not ((lower < inner) & (inner < upper)).all():
            raise ValueError(
                f"the knots must lie between the bounds, {lower:g} and {upper:g}: move those out"
            )
    else:
        shares = np.linspace(0, 1, read_integer("df", df, 1) + 1)[1:-1]
        inner = np.quantile(x[(lower <= x) & (x <= upper)], shares)
        # Where many rows lie on a bound, so may a quantile. As in R, it moves a little way in.
        inner[inner == lower] += (inner.min(initial=upper, where=inner > lower) - lower) / 8
        inner[inner == upper] -= (upper - inner.max(initial=lower, where=inner < upper)) / 8
    return np.concatenate([[lower], inner, [upper]])


def _beyond(x: Floats, knots: Floats, degree: int) -> Floats:
    """What the tangents at the bounds add to each B-spline."""
    slopes = _b_splines(knots[[0, -1]], knots, degree, 1) if degree else np.zeros((2, len(knots) - 1))
    return np.asarray((x - x.clip(knots[0], knots[-1]))[:, None] * slopes[(x > knots[-1]).astype(np.intp)])


def _b_splines(x: Floats, knots: Floats, degree: int, derivative: int = 0) -> Floats:
    """A column for each, at values within the knots, by Cox and de Boor's recursion."""
    interval = np.minimum(knots.searchsorted(x, "right"), knots.searchsorted(knots[-1])) - 1
    basis = (np.arange(len(knots) - 1)[:, None] == interval).astype(np.float64)
    for step in range(1, degree + 1):
        starts, ends = knots[:-step, None], knots[step:, None]
        basis /= np.where(ends > starts, ends - starts, np.inf)
        if step > degree - derivative:
            basis = step * (basis[:-1] - basis[1:])
        else:
            basis = (x - starts[:-1]) * basis[:-1] + (ends[1:] - x) * basis[1:]
    return np.asarray(basis.T)
