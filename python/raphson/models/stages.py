"""Starting values for a sum of curves. Its terms are found one at a time, each in what the others leave."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from raphson.optimize.callbacks import Floats
from raphson.optimize.many import curve_fit_many

# A stage is only a start for the next.
_ROUGH: dict[str, Any] = {"ftol": 1e-4, "max_iter": 40, "second_start": False}
# Overlapping peaks also fit as one broad peak less a narrow one, so a dip among peaks must be far better.
_OTHER_SIGN = 2.0


class Stages:
    """`x` and `y` have a row for each series, sorted by x. `add(terms)` makes the sum of some curves."""

    def __init__(self, add: Callable[[tuple[Any, ...]], Any], x: Floats, y: Floats) -> None:
        self._add, self._x, self._y = add, x, y
        self._terms: list[Any] = []
        self._params: list[Floats] = []  # of each term, without an offset
        self._offset, self._left = np.zeros((len(y), 1)), y

    def guess(self, terms: Sequence[Any]) -> Floats:
        peaks = [term for term in terms if term._widths]
        others = [term for term in terms if not term._widths]
        for term in others:
            self._add_background(term, refit=not peaks)
        # Until their order is known, one shape stands for all the peaks.
        for _ in peaks:
            self._add_peak(min(peaks, key=lambda peak: (len(peak._widths), peak._widths)))
        backgrounds, ordered = iter(self._params), self._peaks_in_order(len(others), peaks)
        parts = [next(ordered if term._widths else backgrounds) for term in terms]
        return self._joined(self._add(tuple(terms)), parts, self._offset)

    def _add_background(self, term: Any, refit: bool) -> None:
        found = term.guess(self._x, self._left)
        offset = self._offset + (found[:, -1:] if "offset" in term.names else 0)
        trials = [([*self._params, found[:, : len(term._own_names)]], offset)]
        if term in self._terms and "rate" in term.names:  # or else one decay is two
            k = self._terms.index(term)
            slow, fast = (self._params[k] * [0.5, factor] for factor in (0.4, 2.5))
            trials.append(([*self._params[:k], slow, *self._params[k + 1 :], fast], self._offset))
        self._keep_best(term, trials, refit=refit or len(trials) > 1)

    def _add_peak(self, shape: Any) -> None:
        earlier = [k for k, term in enumerate(self._terms) if term is shape]
        middle = np.median(self._left, axis=1, keepdims=True)
        trials: list[Any] = []
        penalties: list[Any] = []
        for sign in 1, -1:
            height, center, width = _strongest_bump(self._x, sign * (self._left - middle))
            peak = np.column_stack([sign * height, center, *(width * each for each in shape._widths)])
            trials.append(([*self._params, peak], self._offset + middle))
            alike = sign * self._params[earlier[0]][:, 0] > 0 if earlier else True
            penalties.append(np.where(alike, 1, _OTHER_SIGN))
        for k in earlier:  # or else one peak is two
            left, right = self._params[k] * 0.7, self._params[k] * 0.7
            center, half = self._params[k][:, 1], np.abs(self._params[k][:, 2]) / shape._widths[0] / 4
            left[:, 1], right[:, 1] = center - half, center + half
            trials.append(([*self._params[:k], left, *self._params[k + 1 :], right], self._offset))
            penalties.append(1)
        self._keep_best(shape, trials, np.array(np.broadcast_arrays(*penalties)).reshape(len(trials), -1))

    def _keep_best(self, term: Any, trials: Sequence[Any], penalties: Any = 1, refit: bool = True) -> None:
        self._terms.append(term)
        model = self._add(tuple(self._terms))
        params = np.array([self._joined(model, *trial) for trial in trials])
        x = np.broadcast_to(self._x, (len(trials), *self._x.shape))
        if refit:
            fits = curve_fit_many(model, x, np.broadcast_to(self._y, x.shape), params, **_ROUGH)
            params = np.where(np.isfinite(fits.last_params), fits.last_params, params)
        misses = self._y - model(x, *np.moveaxis(params, -1, 0)[..., None])
        costs = np.nan_to_num((misses**2).sum(axis=-1) * penalties, nan=np.inf)
        best = costs.argmin(axis=0), np.arange(len(self._y))
        *self._params, offset = np.split(params[best], np.cumsum([len(t._own_names) for t in self._terms]), 1)
        self._offset, self._left = offset if offset.size else 0 * self._offset, misses[best]

    def _peaks_in_order(self, first: int, peaks: Sequence[Any]) -> Iterator[Floats]:
        found = np.stack(self._params[first:], axis=1)
        found = np.take_along_axis(found, found[..., 1:2].argsort(axis=1), 1)
        for k, peak in enumerate(peaks):
            width = np.abs(found[:, k, 2:]) @ (1 / np.array(self._terms[-1]._widths)) / (found.shape[2] - 2)
            yield np.column_stack([found[:, k, :2], *(width * each for each in peak._widths)])

    @staticmethod
    def _joined(model: Any, parts: Sequence[Floats], offset: Floats) -> Floats:
        return np.hstack([*parts, *[offset] * model._has_offset])


def _strongest_bump(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """The height, centre and width of the run of points that stands out most above zero."""
    points, series = y.shape[1], np.arange(len(y))
    sums = np.pad(y.cumsum(axis=1), ((0, 0), (1, 0)))
    gap = (x[:, -1] - x[:, 0]) / points
    found = []
    for length in np.unique(np.geomspace(2, max(points // 3, 2), 16).astype(int).clip(max=points)):
        runs = sums[:, length:] - sums[:, :-length]
        first = runs.argmax(axis=1)
        total, ends = runs[series, first], (x[series, first], x[series, first + length - 1])
        found.append(
            [total / np.sqrt(length), 1.4 * total / length, sum(ends) / 2, (ends[1] - ends[0] + gap) / 1.2]
        )
    table = np.array(found)
    _, height, center, width = table[table[:, 0].argmax(axis=0), :, series].T
    return height, center, width
