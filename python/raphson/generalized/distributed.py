"""A generalized linear model over the partitions of a Dask frame."""

from collections.abc import Callable
from functools import partial
from math import nan
from typing import Any, NamedTuple

import numpy as np

from raphson._core import distributed as core
from raphson._core.analysis import predictor
from raphson._data.numeric import Floats
from raphson._distributed.search import Placement, Search, Settings, Terms, in_core, refuse
from raphson._distributed.shards import Question, Shard
from raphson._distributed.source import Source, open_source
from raphson._regression.estimate import Estimate
from raphson.generalized.families import LINK_FUNCTIONS
from raphson.generalized.fit import GLMFit
from raphson.generalized.model import GLMModel
from raphson.generalized.rows import GLMRows, check_counts, read_glm_rows


def distributed_glm(
    model: GLMModel, X: Any, data: Any, executor: Any, missing: str, settings: Settings, **columns: Any
) -> GLMFit:
    """`columns` are the call's per-row arguments."""
    refuse(firth=model.firth)
    with open_source(X, data, executor, partial(_read, model, missing=missing), columns) as source:
        search = GLMSearch(model, source, settings)
        estimate, fields = search.solve()
        deviances = search.deviances() if model.has_estimates(estimate) else (nan, nan)
        kept = dict(zip(("_deviance", "_null_deviance"), deviances, strict=True))
        return search.result(GLMFit, estimate, fields, _is_binary=search.is_binary, **kept)


class Totals(NamedTuple):
    """For the core's type of this name."""

    rows: int
    events: int
    mean: float
    variance: float
    constant: float
    weights: Floats  # of some parts of the rows
    offsets: Floats | None  # typical of each of those


class GLMSearch(Search[GLMModel]):
    """The sums that the core's search asks for."""

    def __init__(self, model: GLMModel, source: Source, settings: Settings) -> None:
        super().__init__(model, source, settings)
        weights, centres, means, variances, constants, offsets, others = self.shards.answers[
            "totals"
        ].T.copy()
        self.is_binary, self.response_centre = not others.any(), float(np.average(centres, weights=weights))
        means += centres - self.response_centre
        mean = float(np.average(means, weights=weights))
        variance = float(np.average(variances + (means - mean) ** 2, weights=weights))
        rows, events = self.shards.counts[:2]
        sums = rows, rows if model.name == "gaussian" else events, mean, variance, constants.sum()
        self._totals = Totals(*sums, weights, offsets if self.grouping.has_offset else None)

    def checker(self) -> Callable[[Any], None]:
        return partial(_check, self.model, self.model.distribution.counts and not self.robust)

    def questions(self, source: Source) -> dict[str, Question]:
        pilot = {} if self.model.name == "gaussian" else super().questions(source)  # that takes one step
        return pilot | {"totals": lambda parts: parts.map(partial(_totals, self.model)).combine(np.vstack)}

    def search(self, init: Floats | None) -> Estimate:
        options = self.options._replace(init=init)
        found, self._null = core.glm_search(self.model.core(), self, self._totals, self.shards.units, options)
        self._found = Estimate.of(found)
        return self._found

    def terms(self, x: Floats, columns: bool, form: tuple[bool, float, bool]) -> Terms:
        """`form` has the first arguments of `glm_terms`."""
        shards = self.shards if columns else self.shards.outcomes
        return shards.parts.total(
            partial(self.placement(shards).terms, partial(in_core, "glm_terms", *form), x)
        )

    def sum(self, x: Floats, columns: bool, statistic: int) -> float:
        """That of one of the core's statistics."""
        shards = self.shards if columns else self.shards.outcomes
        find = partial(in_core, "glm_sum", statistic)
        return shards.parts.total(partial(self.placement(shards).sum, find, x))

    def information(self, x: Floats) -> Terms:
        terms = self.shards.parts.total(
            partial(self.placement(self.shards).terms, partial(in_core, "own_terms"), x)
        )
        if self.size > self.coefficients:
            variance = self._found.cov[-1, -1]
            terms.hessian[-1, -1] = 1 / variance if variance > 0 else 1
        return terms

    def deviances(self) -> tuple[float, float]:
        """That of the fit, and that without the columns at the fit's own dispersion."""
        found, model = self._found, self.model
        if model.name == "binomial" and self.is_binary:  # a perfect fit has a likelihood of 1
            own, without = -2 * found.loglik, -2 * found.loglik_start
        else:
            fits = found.x[: self.coefficients], self._null, found.x[-1] if model.has_shape else 0.0
            own, without = self.shards.parts.total(
                partial(_deviances, self.placement(self.shards), model, *fits)
            )
        return max(float(own), 0.0), max(float(without), 0.0)


def _read(model: GLMModel, X: Any, **arguments: Any) -> GLMRows:
    return read_glm_rows(model.distribution, X, threads=1, **arguments)


def _check(model: GLMModel, whole_numbers: bool, rows: GLMRows) -> None:
    model.check(rows)
    if whole_numbers:
        check_counts(rows.y, rows.trials, rows.weights, rows.kept)


def _totals(model: GLMModel, shard: Shard) -> Floats:
    """For each chunk, the core's `glm_totals`, and whether its rows are other than a plain 0 or 1."""
    own, found = model.core(), []
    for chunk in Shard(shard.sample._replace(x=None), None, shard.number).chunks():
        own.assign(sample := chunk.sample, 1)
        others = sample.further["trials"] is not None or np.any((sample.y != 0) & (sample.y != 1))
        found.append((*core.glm_totals(own), others))
    return np.array(found)


def _deviances(
    placement: Placement, model: GLMModel, x: Floats, null: float, shape: float, shard: Shard
) -> Floats:
    total, mean = np.zeros(2), LINK_FUNCTIONS[model.link].mean
    for own in shard.chunks():
        assert own.sample.x is not None
        y, weights, offsets = own.sample.y, own.weights, own.offsets + placement.response_centre
        if (trials := own.sample.further["trials"]) is not None:
            y, weights = y / trials, weights * trials
        predictors = predictor(own.sample.x, placement.centre, x[1:], 1) + x[0], null
        total += [
            np.sum(weights * model.distribution.deviance(y, mean(eta + offsets), shape)) for eta in predictors
        ]
    return total
