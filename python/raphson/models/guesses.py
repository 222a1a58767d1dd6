"""Starting values for the curves of `raphson.models`, for many series at once.

A rule takes x and y with a row for each series, sorted by x, and gives a column for each parameter.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from raphson.optimize.callbacks import Floats, as_floats

Rule: TypeAlias = Callable[[Floats, Floats], Sequence[Floats]]

# Series are guessed in groups of about this many numbers, which stay in the cache.
_GROUP_CELLS = 1 << 15
# A longer series is averaged down to between this many points and twice as many.
_ENOUGH_POINTS = 128

# The full width at half height over sigma.
GAUSSIAN_BREADTH = 2 * math.sqrt(2 * math.log(2))
# A sigma and a gamma that each make about half of a Voigt profile whose full width is one.
VOIGT_WIDTHS = 0.61 / GAUSSIAN_BREADTH, 0.61 / 2


def guess(rule: Rule, x: ArrayLike, y: ArrayLike, whole: bool = False) -> Floats:
    """The rule's values for each series along the last axis of `y`, and 1 where it has none.

    Unless it is to see them `whole`, long series are averaged down.
    """
    x, y = as_floats(x, "x"), as_floats(y, "y")
    if x.size == y.size:
        x = x.reshape(y.shape)
    fits = x.ndim <= y.ndim and all(a in (1, b) for a, b in zip(x.shape[::-1], y.shape[::-1], strict=False))
    if y.ndim == 0 or y.shape[-1] == 0 or x.shape[-1:] != y.shape[-1:] or not fits:
        raise ValueError(f"x and y must have the same points, but have shapes {x.shape} and {y.shape}")
    shape, points = y.shape[:-1], y.shape[-1]
    x = x[None] if x.ndim == 1 else np.broadcast_to(x, y.shape).reshape(-1, points)
    y = y.reshape(-1, points)
    size, groups = max(_GROUP_CELLS // points, 1), []
    with np.errstate(all="ignore"):
        for first in range(0, max(len(y), 1), size):
            rows = slice(first, first + size)
            groups.append(np.stack(rule(*_tidy(x if len(x) == 1 else x[rows], y[rows], whole)), axis=-1))
    values = np.concatenate(groups)
    return np.where(np.isfinite(values), values, 1.0).reshape(*shape, values.shape[-1])


def _tidy(x: Floats, y: Floats, whole: bool) -> tuple[Floats, Floats]:
    """Sorted by x and not too long. A missing point is replaced by a copy of its neighbour."""
    points = y.shape[1]
    if not (x[:, 1:] >= x[:, :-1]).all():
        order = x.argsort(axis=1, kind="stable")
        x, y = np.take_along_axis(x, order, 1), np.take_along_axis(y, order, 1)
    present = np.isfinite(x + y)
    if not present.all():
        source = np.maximum.accumulate(np.where(present, np.arange(points), present.argmax(1)[:, None]), 1)
        x, y = np.take_along_axis(x, source, 1), np.take_along_axis(y, source, 1)
    if points >= 2 * _ENOUGH_POINTS and not whole:
        # The runs are shorter towards the start, where a decay or a saturation does most of its changing.
        starts = np.unique(
            (np.linspace(0, 1, 2 * _ENOUGH_POINTS, endpoint=False) ** 1.5 * points).astype(int)
        )
        lengths = np.diff(starts, append=points)
        x, y = (np.add.reduceat(values, starts, axis=1) / lengths for values in (x, y))
    return np.ascontiguousarray(np.broadcast_to(x, y.shape)), np.ascontiguousarray(y)


def _dot(a: Floats, b: Floats) -> Floats:
    products: Floats = np.einsum("ij,ij->i", a, b)
    return products


def _centred(values: Floats) -> Floats:
    centred: Floats = values - values.mean(axis=1, keepdims=True)
    return centred


def _line(x: Floats, y: Floats, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """The slope and intercept of y on x, by least squares."""
    weights = np.ones_like(y) if weights is None else weights
    total = weights.sum(axis=1)
    mean_x, mean_y = _dot(weights, x) / total, _dot(weights, y) / total
    spread = x - mean_x[:, None]
    slope = _dot(weights * spread, y - mean_y[:, None]) / _dot(weights * spread, spread)
    return slope, mean_y - slope * mean_x


def _areas(x: Floats, y: Floats) -> Floats:
    """The trapezoid under each gap."""
    return (x[:, 1:] - x[:, :-1]) * (y[:, 1:] + y[:, :-1]) / 2


def _at(values: Floats, places: Any) -> Floats:
    return np.take_along_axis(values, places[:, None], 1)[:, 0]


def _lift(amplitude: Floats, shape: Floats, offset: Floats, y: Floats) -> Floats:
    """What keeps the curve above zero if the data are, as a Poisson likelihood needs."""
    lowest: Floats = np.minimum(amplitude * shape.min(axis=1), amplitude * shape.max(axis=1)) + offset
    if (lowest > 0).all():
        return np.zeros_like(lowest)
    return np.where((lowest <= 0) & (y.min(axis=1) >= 0), 0.01 * y.mean(axis=1) - lowest, 0)


def _best(shapes: Callable[[Floats], Floats], trials: Sequence[Floats], y: Floats) -> Floats:
    """For each series, the trial value whose shape, scaled, explains most of y."""
    scores = [_dot(shape, y) ** 2 / _dot(shape, shape) for shape in (shapes(v[:, None]) for v in trials)]
    return _at(np.stack(trials, axis=1), np.nan_to_num(scores, nan=-1, posinf=-1).argmax(axis=0))


def linear(x: Floats, y: Floats) -> Sequence[Floats]:
    return _line(x, y)


def exponential_decay(x: Floats, y: Floats) -> Sequence[Floats]:
    """The curve obeys y' = -rate (y - offset), so y is linear in its own integral and in x."""
    span, level = x[:, -1] - x[:, 0], _centred(y)
    integral = np.zeros_like(y)
    np.cumsum(_areas(x, level), axis=1, out=integral[:, 1:])
    integral, along = _centred(integral), _centred(x)
    integral -= along * (_dot(along, integral) / _dot(along, along))[:, None]
    turns = -_dot(integral, level) / _dot(integral, integral) * span
    rate = np.where(np.abs(turns) > 0.01, np.maximum(turns, -30), 0.01) / span
    shape = np.exp(-rate[:, None] * (x - x[:, :1]))
    amplitude, offset = _line(shape, y)
    return amplitude * np.exp(rate * x[:, 0]), rate, offset + _lift(amplitude, shape[:, [0, -1]], offset, y)


def _peak(x: Floats, y: Floats, profile: Callable[[Floats], Floats], breadth: float) -> Sequence[Floats]:
    """A peak or a dip, whichever fits better. `breadth` is the profile's full width at half height."""
    smooth = y.copy()
    if y.shape[1] >= 12:
        smooth[:, 1:-1] = (y[:, :-2] + y[:, 2:] + 2 * y[:, 1:-1]) / 4
    average = y.mean(axis=1)
    level = y - average[:, None]
    least = (x[:, -1] - x[:, 0]) / y.shape[1]
    candidates = []
    for sign in 1, -1:
        place = (sign * smooth).argmax(axis=1)
        half = (_at(smooth, place) + average) / 2
        width = (
            np.maximum(_areas(x, 1.0 * (sign * smooth > sign * half[:, None])).sum(axis=1), least) / breadth
        )
        center = _at(x, place)
        shape = profile((x - center[:, None]) / width[:, None])
        mean = shape.mean(axis=1)
        shape -= mean[:, None]
        overlap = _dot(shape, level)
        amplitude = overlap / _dot(shape, shape)
        offset = average - amplitude * mean + _lift(amplitude, shape, average, y)
        candidates.append([amplitude * overlap, amplitude, center, width, offset])
    peak, dip = candidates
    return list(np.where(dip[0] > peak[0], dip[1:], peak[1:]))


def gaussian(x: Floats, y: Floats) -> Sequence[Floats]:
    return _peak(x, y, lambda z: np.exp(np.maximum(-0.5 * z * z, -50)), GAUSSIAN_BREADTH)


def lorentzian(x: Floats, y: Floats) -> Sequence[Floats]:
    return _peak(x, y, lambda z: 1 / (1 + z * z), 2)


def voigt(x: Floats, y: Floats) -> Sequence[Floats]:
    amplitude, center, gamma, offset = lorentzian(x, y)
    return amplitude, center, *(2 * gamma * width for width in VOIGT_WIDTHS), offset


def michaelis_menten(x: Floats, y: Floats) -> Sequence[Floats]:
    """Given km the curve is linear in vmax, so several km are tried. A reciprocal plot amplifies noise."""
    km = _best(lambda km: x / (km + x), [x[:, -1] * 4.0**k for k in range(-6, 2)], y)
    shape = x / (km[:, None] + x)
    return _dot(shape, y) / _dot(shape, shape), km


def logistic4(x: Floats, y: Floats) -> Sequence[Floats]:
    """Given its middle and steepness the curve is linear in its two ends."""
    dose = np.log(x)
    first = np.where(x > 0, dose, np.inf).min(axis=1)
    span, level = dose[:, -1] - first, _centred(y)

    def rising(middle: Floats, hill: Floats) -> Floats:
        shape: Floats = 1 / (1 + np.exp(hill * (middle - dose)))
        return shape

    hill = np.maximum(8 / span, 1)
    middle = _best(
        lambda m: _centred(rising(m, hill[:, None])), [first + span * k / 8 for k in range(9)], level
    )
    hill = _best(lambda h: _centred(rising(middle[:, None], h)), [hill / 2, hill, 2 * hill], level)
    shape = rising(middle[:, None], hill[:, None])
    rise, start = _line(shape, y)
    start += _lift(rise, shape[:, [0, -1]], start, y)
    return start + np.minimum(rise, 0), start + np.maximum(rise, 0), np.exp(middle), np.copysign(hill, rise)


def power_law(x: Floats, y: Floats) -> Sequence[Floats]:
    """A line on logarithmic axes, weighted for noise of constant size."""
    size = y * np.sign(y.sum(axis=1, keepdims=True))
    usable = (x > 0) & (size > 0)
    weights = np.where(usable, size / size.max(axis=1, keepdims=True), 0) ** 2
    exponent, _ = _line(np.log(np.where(usable, x, 1)), np.log(np.where(usable, size, 1)), weights)
    exponent = np.where(x[:, 0] > 0, exponent, np.maximum(exponent, 0.1))  # so that it is finite at zero
    shape = x ** exponent[:, None]
    return _dot(shape, y) / _dot(shape, shape), exponent
