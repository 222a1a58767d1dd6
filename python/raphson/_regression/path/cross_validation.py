"""The paths of the folds, and the scores of the rows that they leave out."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._batch.job import Arrays, Watch
from raphson._batch.runner import run_batch
from raphson._core import path as core
from raphson._data import Rows
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._regression.options import DEFAULTS
from raphson._regression.path.columns import Columns
from raphson._regression.path.model import PathModel
from raphson._regression.path.settings import Settings
from raphson._state import Array, among

MEASURES = ("deviance", "concordance")


class CrossValidation(NamedTuple):
    """A row of scores for each fold. That of a fold without a comparable pair is NaN."""

    measure: Annotated[str, among(MEASURES)]
    codes: Annotated[Codes, Array("rows", dtype=np.int32)]  # -1 for a row of zero weight
    weights: Annotated[Floats, Array("folds")]
    scores: Annotated[Floats, Array("folds", "points")]
    residuals: Annotated[Floats, Array("points")]  # the largest among the folds

    def mean_and_se(self) -> tuple[Floats, Floats]:
        """Over the folds, by their weights."""
        scored = ~np.isnan(self.scores).all(axis=1)
        scores, shares = self.scores[scored], self.weights[scored] / self.weights[scored].sum()
        with np.errstate(invalid="ignore"):
            mean = shares @ scores
            return mean, np.sqrt(shares @ (scores - mean) ** 2 / (len(scores) - 1))

    def choices(self) -> tuple[int, int]:
        """The first point with the best mean, and the first within one standard error of it."""
        mean, se = self.mean_and_se()
        losses = np.nan_to_num(mean if self.measure == "deviance" else -mean, nan=np.inf, posinf=np.inf)
        best = int(losses.argmin())
        return best, int((losses <= losses[best] + np.nan_to_num(se[best])).argmax())


class Held(NamedTuple):
    """Columns that a fold does not fit, and their part of each row's predictor."""

    columns: NDArray[np.intp]
    offset: Floats


def separated(
    model: PathModel[Any], rows: Rows, x: Columns, settings: Settings, codes: Codes
) -> dict[int, Held]:
    """The folds in whose training rows a column without a penalty has an infinite estimate.

    Their deviance would be infinite at every lambda, so they keep that column's estimate from all the rows.
    They also keep the zeros of collinear ones, which would otherwise run in its place.
    """
    if not len(free := np.flatnonzero(settings.column_factors == 0)):
        return {}
    alone, regression, found = x.alone(rows, free), model.regression, {}
    whole, places = (
        regression.fit(alone, DEFAULTS, False, None)[1],
        np.arange(len(free)) + regression.intercept,
    )
    for fold in range(int(codes.max()) + 1):
        weights = (codes != fold) * rows.case_weights()
        estimate = regression.fit(replace(alone, weights=weights), DEFAULTS, False, None)[1]
        if np.isin(places, estimate.infinite).any():
            held = np.isin(places, [*estimate.infinite, *whole.aliased])
            values = x.take(free[held])
            found[fold] = Held(free[held], (values - values.mean(axis=0)) @ whole.x[places[held]])
    return found


@dataclass(frozen=True)
class _Folds:
    """The job of a batch. The core reads it by these names."""

    model: PathModel[Any]
    x: Columns
    sample: Sample
    ranking: Sample | None
    settings: Settings
    codes: Codes

    def __call__(self, block: range, first: int, threads: int, watch: Watch | None) -> Arrays:
        at_once = max(min(threads, len(block), self._most_at_once()), 1)
        found = core.solve_folds(self.model.loss(), self, first, len(block), at_once, threads, watch)
        return found | {"outcome": np.zeros(len(block), int)}

    def holding(self, fold: int, held: Held) -> "_Folds":
        """The job whose first fold is this one."""
        offset, groups = held.offset[self.x.order], self.settings.groups.copy()
        groups[held.columns] = len(self.settings.factors)

        def shifted(sample: Sample) -> Sample:
            return sample._replace(offset=offset if sample.offset is None else sample.offset + offset)

        return replace(
            self,
            sample=shifted(self.sample),
            ranking=None if self.ranking is None else shifted(self.ranking),
            settings=self.settings._replace(factors=np.append(self.settings.factors, np.inf), groups=groups),
            codes=(self.codes != fold).astype(np.int32),
        )

    def _most_at_once(self) -> int:
        """As many as have small workspaces beside X. Any further threads share the work of each."""
        n, width = len(self.codes), len(self.x.places)
        workspace = 400 * (n + width) + 10 * min(n, width, 2048) ** 2  # in bytes
        return max(self.x.dense.nbytes + self.x.rows.nbytes, 2**26) // (2 * workspace)


def cross_validate(
    model: PathModel[Any],
    rows: Any,
    x: Columns,
    settings: Settings,
    codes: Codes,
    held: dict[int, Held],
    measure: str,
    **batch: Any,
) -> CrossValidation:
    """Run every fold on the grid of `settings`. `batch` has the threads, progress and executor."""
    sample, count = model.sample(rows), int(codes.max()) + 1
    ranking = model.ranking(rows).take(x.order) if measure == "concordance" else None
    job = _Folds(model, x, sample.take(x.order), ranking, settings, codes[x.order])
    cells = len(settings.lambdas) * x.size
    found = run_batch(job, range(count), cells=cells, **batch)
    for fold, own in held.items():
        again = run_batch(job.holding(fold, own), range(1), cells=cells, **batch | {"progress": False})
        for name in "scores", "residuals":
            found[name][fold] = again[name][0]
    weights = np.bincount(codes + 1, sample.weights, count + 1)[1:].astype(np.float64)
    scores = found["scores"]
    if measure == "deviance":  # outside the model's domain it is infinite
        scores = np.where(np.isnan(scores), np.inf, scores / weights[:, None])
    elif np.count_nonzero(~np.isnan(scores[:, 0])) < 2:
        raise ValueError(
            "fewer than two folds have a pair of rows to compare, so there is no concordance. "
            'Use fewer folds, or measure="deviance"'
        )
    return CrossValidation(measure, codes, weights, scores, found["residuals"].max(axis=0))
