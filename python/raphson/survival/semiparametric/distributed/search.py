"""From a call to its fit."""

from functools import cached_property, partial
from typing import Any

import numpy as np

from raphson._data.numeric import Floats
from raphson._distributed.clusters import square_root
from raphson._distributed.search import Problem, Search, Settings, Terms, no_estimate, refuse
from raphson._distributed.shards import Question, ask_sums
from raphson._distributed.source import Source, open_source
from raphson._outcome import Outcome
from raphson._regression.chi_squared import wald_test
from raphson._regression.estimate import Estimate
from raphson._regression.few_clusters import count_df
from raphson.survival.curves.baseline import Baseline, Lags, lag_knots
from raphson.survival.curves.robust import whiten, with_sums
from raphson.survival.outcome import read_rows
from raphson.survival.semiparametric.distributed.blocks import Centres, make_blocks
from raphson.survival.semiparametric.distributed.curves import Curve, with_means
from raphson.survival.semiparametric.distributed.cuts import ask_cuts
from raphson.survival.semiparametric.distributed.likelihood import PartialLikelihood
from raphson.survival.semiparametric.distributed.robust import Jackknife
from raphson.survival.semiparametric.fit import CoxFit
from raphson.survival.semiparametric.model import CoxModel

FEWEST_BLOCK_ROWS = 2**15


def distributed_cox(
    model: CoxModel,
    X: Any,
    data: Any,
    executor: Any,
    missing: str,
    settings: Settings,
    varying: Any,
    **columns: Any,
) -> CoxFit:
    """`columns` are the call's per-row arguments."""
    refuse(varying=varying is not None, firth=model.firth, **{'ties="exact"': model.ties == "exact"})
    read = partial(read_rows, missing=missing, threads=1)
    with open_source(X, data, executor, read, columns, idle_strata=True) as source:
        search = CoxSearch(model, source, settings, has_entries=columns["entry"] is not None)
        estimate, _ = search.solve()
        if not source.design.names:  # there is no sandwich, but the curves' errors are robust
            estimate = estimate._replace(robust=search.robust)
        return search.result(CoxFit, estimate, {}, **search.kept(estimate))


class CoxSearch(Search[CoxModel]):
    """Once it has an estimate, it also finds the curves there."""

    def __init__(self, *arguments: Any, has_entries: bool) -> None:
        super().__init__(*arguments)
        self._has_entries = has_entries

    def questions(self, source: Source) -> dict[str, Question]:
        rows = source.counts.rows
        self._blocks = min(len(source.frames), -(-rows // FEWEST_BLOCK_ROWS))
        questions = super().questions(source) | {"cuts": ask_cuts(rows, self.size, self._blocks)}
        return questions if self.grouping.is_empty else questions | {"sums": ask_sums(source.centre)}

    def search(self, init: Floats | None) -> Estimate:
        shards, options = self.shards, self.options
        if not shards.counts.events:
            return no_estimate(Outcome.NO_EVENTS, self.size)
        too_few = np.count_nonzero(shards.extent.spread) > shards.counts.events
        if too_few and options.ridge is None and options.max_iter > 0:
            return no_estimate(Outcome.TOO_FEW_EVENTS, self.size)
        self._centres = Centres(shards.centre[None], np.zeros(1))
        if not self.grouping.is_empty:
            self._centres = Centres(*shards.means())
        cuts, self._ends = shards.answers["cuts"]
        blocks = make_blocks(shards, cuts, self._centres, self._blocks, self.robust)
        self._likelihood = likelihood = PartialLikelihood(blocks, cuts, self.model.ties == "efron")
        start, weight = np.zeros(self.size), likelihood.event_weight
        problem = Problem(self.information, start, shards.units, weight, self.size, self.reach)
        estimate = problem.maximise(options, self.guess)
        self._coef = estimate.x
        return estimate

    def information(self, x: Floats) -> Terms:
        terms = self._likelihood.evaluate(x)
        constant = self.shards.extent.spread == 0
        terms.hessian[constant] = terms.hessian[:, constant] = terms.gradient[constant] = 0
        return terms

    def score_root(self, x: Floats) -> Floats:
        return square_root(self._jackknife.sums.meat)

    def kept(self, estimate: Estimate) -> dict[str, Any]:
        """What a Cox fit keeps without its rows, besides what any does."""
        if not self.model.has_estimates(estimate):
            unknown = {"_robust_score": np.nan, "_strata_df": np.full(self.grouping.count, np.nan)}
            return unknown if estimate.robust else {}
        centres = self._centres, self.shards.centre
        if not self.robust:
            curve = Curve(self._likelihood, *self._likelihood.at_cuts(self._coef), self._ends)
            baseline = curve.baseline(*centres)
            if self.size:
                knots = baseline.candidates()
                baseline = with_means(baseline, knots, curve.means(knots, *centres))
                baseline = baseline.pooled_among(curve.counts, knots)
            return {"_pooled_baseline": baseline}
        sums, slopes = self._jackknife.sums, np.delete(np.arange(self.size), list(estimate.aliased))
        return {
            "_pooled_baseline": self._robust_baseline(estimate.naive_cov),
            "_robust_score": wald_test(sums.null_score, sums.null_meat, slopes.tolist()).statistic,
            "_strata_df": np.array([count_df(int(count)) for count in sums.units]),
        }

    @cached_property
    def _jackknife(self) -> Jackknife:
        likelihood = self._likelihood
        table, fitted = likelihood.fitted(self._coef)
        apart = self.shards.extent.clusters is not None or (self._has_entries and likelihood.cuts.intervals)
        return Jackknife(likelihood, fitted, Curve(likelihood, table, fitted.carry, self._ends), apart)

    def _robust_baseline(self, naive_cov: Floats) -> Baseline:
        jackknife, centres = self._jackknife, (self._centres, self.shards.centre)
        curve, sums = jackknife.curve, jackknife.sums
        whitener = whiten(square_root(sums.meat) @ naive_cov)[1]
        baseline = curve.baseline(*centres)._replace(variances=jackknife.variances(naive_cov @ whitener))

        # All else is needed only at a few indices.
        candidates, (lags, table) = baseline.candidates(), lag_knots(curve.timeline)
        at = np.union1d(candidates, lags)
        places = at.searchsorted(lags), np.where(table < 0, -1, at.searchsorted(table))
        hazards = curve.hazards[at]
        shared = jackknife.covariances(at) @ naive_cov @ whitener / hazards[:, None]
        thin = baseline._replace(timeline=curve.thinned(at), means=curve.means(at, *centres))
        thin = with_sums(thin, hazards, shared, whitener, baseline.variances[at], sums.products, *places)
        assert thin.lags is not None
        baseline = with_means(baseline._replace(lags=Lags(lags, thin.lags.excess)), at, thin.means)
        return baseline.pooled_among(curve.counts, candidates) if self.size else baseline
