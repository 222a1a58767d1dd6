"""An accelerated failure time model over the partitions of a Dask frame."""

from collections.abc import Callable, Mapping
from functools import partial
from math import nan
from typing import Any, NamedTuple

import numpy as np

from raphson._arguments import choose
from raphson._core import distributed as core
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._distributed.search import (
    Problem,
    Search,
    Settings,
    Terms,
    fit_sample,
    in_core,
    no_estimate,
    refuse,
)
from raphson._distributed.shards import Question, Shard, Shards, ask_products, ask_subsample
from raphson._distributed.source import Source, open_source
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.few_clusters import count_df
from raphson._regression.likelihood import HAS_SUPREMUM
from raphson._regression.options import DEFAULTS, Options
from raphson.survival.outcome import SurvivalRows, read_rows
from raphson.survival.parametric.accelerated import AFTFit
from raphson.survival.parametric.checks import check_events_a_scale, check_parametric, check_strata_count
from raphson.survival.parametric.model import DISTS, PLAIN, ParametricModel
from raphson.survival.parametric.rows import Designs

_FEWEST_IN_PILOT = 4096


def distributed_aft(
    dist: str,
    X: Any,
    data: Any,
    executor: Any,
    missing: str,
    settings: Settings,
    extras: Mapping[str, Any],
    **columns: Any,
) -> AFTFit:
    """`columns` are the call's per-row arguments."""
    refuse(**{name: value is not None and value is not False for name, value in extras.items()})
    model = PLAIN[DISTS[choose("dist", dist, DISTS)]]
    if columns["strata"] is not None:
        model.require_scales()
    read = partial(read_rows, missing=missing, threads=1, from_zero=model.from_zero, signed=model.signed)
    with open_source(X, data, executor, read, columns) as source:
        check_strata_count(source.grouping.count)
        search = AFTSearch(model, source, settings)
        estimate, fields = search.solve()
        fit = search.result(AFTFit, estimate, fields | {"_designs": Designs(), "_centred_cov": None})
        if fit.robust:
            vars(fit)["_strata_df"] = np.full(source.grouping.count, count_df(fit._units))
        return fit


class Pilot(NamedTuple):
    """Of some of the rows, in one stratum: their fits, and the centre and the spread of their log times."""

    null: Estimate
    whole: Estimate
    centre: float
    spread: float


class Census(NamedTuple):
    """The core's type of this name."""

    columns: int
    strata: int
    rows: int
    events: int
    exact: int
    weight: float
    centre: float


class AFTSearch(Search[ParametricModel]):
    """The core's own search, on some of the rows, leads it to the right maximum."""

    def __init__(self, model: ParametricModel, source: Source, settings: Settings) -> None:
        super().__init__(model, source, settings)
        shards = self.shards
        self._exact, event_weight = shards.answers["events"]
        if shards.extent.clusters is None:
            events = event_weight if self.integer_weights else shards.counts.events
            check_events_a_scale(self.grouping.count, events)
        self._pilot: Pilot = shards.answers["pilot"]
        self.response_centre = self._pilot.centre

    def checker(self) -> Callable[[Any], None]:
        return partial(_check, self.model)

    def questions(self, source: Source) -> dict[str, Question]:
        size, ridge = len(self.model.parameter_names(self.design.names, None)), self.options.ridge
        options = DEFAULTS._replace(ridge=None if ridge is None else ridge[:size].copy())
        rows = max(self.pilot_size(source), _FEWEST_IN_PILOT)
        return {
            "pilot": ask_subsample(source.counts, rows, partial(_fit_pilot, self.model, options)),
            "events": lambda parts: parts.sum(_count_events),
            "products": ask_products(source.centre[None]),
        }

    def search(self, init: Floats | None) -> Estimate:
        shards, k, options = self.shards, self.coefficients, self.options
        if not shards.counts.events:
            return no_estimate(Outcome.NO_EVENTS, self.size)
        start, pilot = np.zeros(self.size - k + 1), self._pilot
        start[1 : 1 + self.model.has_scale * self.grouping.count] = np.log(pilot.spread)
        if pilot.null.outcome == Outcome.CONVERGED:
            start = self._in_strata(pilot.null.x, 1)
            start[0] -= self.response_centre
        null = self._solve(shards.outcomes, start, DEFAULTS)
        loglik_null = null.loglik if null.outcome in HAS_SUPREMUM else nan
        start = np.insert(null.x if null.outcome == Outcome.CONVERGED else start, 1, np.zeros(k - 1))

        too_few = np.count_nonzero(shards.extent.spread) > shards.counts.events
        if too_few and options.ridge is None and options.max_iter > 0:
            return no_estimate(Outcome.TOO_FEW_EVENTS, self.size)._replace(loglik_start=loglik_null)
        starts = [start]
        if pilot.whole.outcome == Outcome.CONVERGED:
            starts.insert(0, self.centred(self._in_strata(pilot.whole.x, k)))
        if init is not None:
            starts.insert(0, np.where(np.isnan(init), starts[0], init))
        for start in starts:
            found = self._solve(shards, start, options._replace(init=None))
            if found.outcome == Outcome.CONVERGED or found.n_iter >= options.max_iter:
                break
        return found._replace(loglik_start=loglik_null)

    def information(self, x: Floats) -> Terms:
        return self._terms(self.shards, x)

    def _terms(self, shards: Shards, x: Floats) -> Terms:
        return shards.parts.total(partial(self.placement(shards).terms, partial(in_core, "aft_terms"), x))

    def _in_strata(self, x: Floats, coefficients: int) -> Floats:
        """Parameters with one scale, as those with that scale in each stratum."""
        copies = np.ones(len(x), np.intp)
        copies[coefficients : coefficients + self.model.has_scale] = self.grouping.count
        return np.repeat(x, copies)

    def _solve(self, shards: Shards, start: Floats, options: Options) -> Estimate:
        k, spread, counts = 1 + len(shards.centre), self._pilot.spread, shards.counts
        units, design = np.ones(len(start)), np.zeros((k, k))
        units[1:k], design[0, 0] = shards.units, shards.weight
        if k > 1:
            design[1:, 1:] = shards.scatter(stratified=False)[1] / shards.units / shards.units[:, None]
        units[:k] *= spread if self.model.has_scale else 1
        evaluate = partial(self._terms, shards)
        found = Problem(evaluate, start, units, shards.weight, k, self.reach, design / spread**2).maximise(
            options
        )
        if options.max_iter == 0:
            return found
        sizes = k - 1, self.grouping.count, counts.rows, counts.events, int(self._exact)
        census = Census(*sizes, shards.weight, self.response_centre)
        return Estimate.of(
            core.aft_diagnose(self.model.dist, found, census, spread, options.ridge is not None)
        )


def _check(model: ParametricModel, rows: SurvivalRows) -> None:
    model.check(rows)
    check_parametric(rows)


def _count_events(shard: Shard) -> tuple[int, float]:
    """The number of exact times, and the weight of all the events."""
    time, event, further = shard.sample[:3]
    assert event is not None
    upper = time if further["upper"] is None else further["upper"]
    return int(np.count_nonzero(event & (time == upper))), float(
        shard.weights[event & (upper < np.inf)].sum()
    )


def _fit_pilot(model: ParametricModel, options: Options, sample: Sample) -> Pilot:
    sample, upper = sample._replace(stratum=None, strata=1), sample.further["upper"]
    times = sample.y if upper is None else np.where(upper < np.inf, upper, sample.y)
    logs = (np.log(times) if model.axis == "logarithmic" else times) - (
        0 if sample.offset is None else sample.offset
    )
    logs = logs[np.abs(logs) < np.finfo(float).max]
    centre, spread = (float(np.mean(logs)), float(np.std(logs))) if len(logs) else (0.0, 1.0)
    null = fit_sample(model, DEFAULTS, sample._replace(x=None))
    whole = fit_sample(model, options, sample)
    return Pilot(null, whole, centre, spread if spread > 1e-7 * abs(centre) else 1.0)
