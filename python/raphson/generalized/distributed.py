"""A generalized linear model over the partitions of a Dask frame."""

from collections.abc import Callable
from functools import cached_property, partial
from math import nan
from typing import Any, NamedTuple

import numpy as np

from raphson._core import distributed as core
from raphson._core.analysis import predictor
from raphson._data.numeric import Floats
from raphson._distributed.search import (
    Placement,
    Problem,
    Search,
    Settings,
    Terms,
    failed,
    no_estimate,
    refuse,
)
from raphson._distributed.shards import Shard, Shards, invert
from raphson._distributed.source import Source, open_source
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.likelihood import HAS_SUPREMUM
from raphson._regression.options import DEFAULTS, Options
from raphson.generalized.families import LINK_FUNCTIONS, LINKS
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
        return search.result(GLMFit, estimate, fields, _is_binary=not search.moments.others, **kept)


class Moments(NamedTuple):
    """Sums over the rows. A weight includes any trials."""

    weight: float
    y: float  # less a centre
    squares: float
    offset: float
    constant: float  # of the log-likelihood
    others: int  # the rows that are not a plain 0 or 1


class Residuals(NamedTuple):
    """Weighted sums at some coefficients. The last three are about the excess over Poisson's variance."""

    deviance: float
    pearson: float
    excess: float
    relative_excess: float
    squared_means: float


class GLMSearch(Search[GLMModel]):
    """It follows the core's search."""

    def __init__(self, model: GLMModel, source: Source, settings: Settings) -> None:
        super().__init__(model, source, settings)
        outcomes = self.shards.outcomes.parts
        self.moments = found = outcomes.total(partial(_moments, model, 0.0))
        if model.name == "gaussian":
            self.response_centre = found.y / found.weight
            found = outcomes.total(partial(_moments, model, self.response_centre))
        mean = found.y / found.weight
        on_edge = model.name == "binomial" and mean >= 1
        variance = max(found.squares / found.weight - mean**2, 0)
        eta, self._unit, self._term = core.glm_start(model.core(), 0.5 if on_edge else mean, variance)
        # The least offset leaves no row outside the domain of the inverse link.
        offset = min(outcomes.map(_least_offset).collect()) if model.link == "inverse" else None
        self._eta = eta - (found.offset / found.weight if offset is None else offset)
        self._shape = self._variance = 0.0  # of the dispersion

    def checker(self) -> Callable[[Any], None]:
        return partial(_check, self.model, self.model.distribution.counts and not self.robust)

    def search(self, init: Floats | None) -> Estimate:
        model, k = self.model, self.coefficients
        if not (self.shards.counts.events or model.name == "gaussian"):
            return no_estimate(Outcome.NO_EVENTS, self.size)
        null, ridge = self._null, self.options.ridge
        start = np.append(null.x[0] if null.outcome == Outcome.CONVERGED else self._eta, np.zeros(k - 1))
        options = self.options._replace(
            init=None if init is None else init[:k], ridge=None if ridge is None else ridge[:k]
        )
        guess = self.pilot()
        estimate = self._problem(self.shards, start).maximise(options, None if guess is None else guess[:k])
        if model.has_shape:
            null = self._with_shape(self.shards.outcomes, null, start[:1], DEFAULTS, nan)
            given = init[k] if init is not None else nan if guess is None else guess[k]
            estimate = self._with_shape(self.shards, estimate, start, options, given)
        if model.has_shape or model.link != LINKS[model.name][0]:
            estimate = self._with_expected_information(estimate, options.ridge)
        self._x = estimate.x
        if self.size > k:
            estimate = self._with_dispersion(estimate, options.ridge)
        loglik_null = self._loglik(null.loglik) if null.outcome in HAS_SUPREMUM else nan
        return estimate._replace(
            loglik=self._loglik(estimate.loglik), loglik_start=loglik_null, score_start=nan
        )

    def information(self, x: Floats) -> Terms:
        k, scale = self.coefficients, x[-1] if self.model.has_scale else 1.0
        value, gradient, hessian = self._terms(self.shards, x[:k], expected=True, shape=self._shape)
        hessian = np.pad(hessian / scale, (0, self.size - k))
        hessian[k:, k:] = 1 / self._variance if self._variance > 0 else 1
        return Terms(value / scale, np.pad(gradient / scale, (0, self.size - k)), hessian)

    def deviances(self) -> tuple[float, float]:
        """That of the fit, and that without the columns at the fit's own dispersion."""
        outcomes, null = self.shards.outcomes, self._null
        if self._shape:
            null = self._problem(outcomes, null.x, shape=self._shape).maximise(DEFAULTS)
        own, without = self._fitted.deviance, self._residuals(outcomes, null.x, self._shape).deviance
        return max(float(own), 0.0), max(float(without), 0.0)

    @cached_property
    def _null(self) -> Estimate:
        return self._problem(self.shards.outcomes, np.array([self._eta])).maximise(DEFAULTS)

    @cached_property
    def _fitted(self) -> Residuals:
        return self._residuals(self.shards, self._x, self._shape)

    def _terms(
        self, shards: Shards, x: Floats, expected: bool = False, shape: float = 0.0, free: bool = False
    ) -> Terms:
        find = partial(_glm_terms, expected, shape, free)
        return shards.parts.total(partial(self.placement(shards).terms, find, x))

    def _problem(self, shards: Shards, start: Floats, shape: float = 0.0) -> Problem:
        """A start with one more parameter than there are coefficients frees the logarithm of the shape."""
        k = 1 + len(shards.centre)
        units = self._unit * np.concatenate([[1], shards.units, np.ones(len(start) - k)])
        evaluate = partial(self._terms, shards, shape=shape, free=len(start) > k)
        return Problem(evaluate, start, units, self.moments.weight * self._term, k, self.reach)

    def _residuals(self, shards: Shards, x: Floats, shape: float) -> Residuals:
        return shards.parts.total(partial(_residuals, self.placement(shards), self.model, x, shape))

    def _with_shape(
        self, shards: Shards, poisson: Estimate, start: Floats, options: Options, given: float
    ) -> Estimate:
        """The negative binomial's estimate, unless the maximum is Poisson's, at a shape of zero."""
        self._shape = self._variance = 0.0
        k, only_evaluated = len(start), options.max_iter == 0
        if not (given > 0 if only_evaluated else poisson.outcome in HAS_SUPREMUM):
            return poisson
        _, _, excess, relative, squares = self._residuals(shards, poisson.x, 0.0)
        if excess <= 0 and relative <= 0 and not only_evaluated:
            return poisson
        log_shape = np.log(given if given > 0 else excess / squares if excess > 0 else 1)
        usable = poisson.outcome == Outcome.CONVERGED or only_evaluated
        ridge = np.zeros(k) if options.ridge is None else options.ridge
        init, penalties = np.append(poisson.x if usable else start, log_shape), np.append(ridge, 0)
        problem = self._problem(shards, np.append(start, log_shape))
        joint = problem.maximise(options._replace(init=init, ridge=penalties if ridge.any() else None))
        higher = joint.loglik - ridge @ joint.x[:k] ** 2 / 2 > poisson.loglik - ridge @ poisson.x**2 / 2
        lost = (
            k in joint.infinite or not higher if joint.outcome in HAS_SUPREMUM else excess <= 0 and not higher
        )
        if lost and not only_evaluated:
            return poisson
        self._shape = float(np.exp(joint.x[k]))
        self._variance = self._shape**2 / problem.evaluate(joint.x).hessian[k, k]
        cov, infinite = joint.cov[:k, :k].copy(), tuple(j for j in joint.infinite if j < k)
        steps = joint.n_iter + poisson.n_iter
        return joint._replace(x=joint.x[:k], cov=cov, naive_cov=cov, infinite=infinite, n_iter=steps)

    def _with_expected_information(self, estimate: Estimate, ridge: Floats | None) -> Estimate:
        if not np.isfinite(estimate.cov).all() or estimate.outcome == Outcome.INFINITE_ESTIMATE:
            return estimate
        hessian = self._terms(self.shards, estimate.x, expected=True, shape=self._shape).hessian
        chosen = np.delete(np.arange(len(hessian)), list(estimate.aliased))
        cov, rank = invert(hessian if ridge is None else hessian + np.diag(ridge), chosen, 0)
        if rank < len(chosen):
            return failed(estimate, Outcome(estimate.outcome or Outcome.SINGULAR))
        return estimate._replace(cov=cov, naive_cov=cov)

    def _with_dispersion(self, estimate: Estimate, ridge: Floats | None) -> Estimate:
        dispersion, cov = self._shape, estimate.cov
        if self.model.has_scale:
            df: float = self.shards.counts.rows - len(cov) + len(estimate.aliased)
            df += 0 if ridge is None else float(ridge @ cov.diagonal())
            dispersion = self._fitted.pearson / df if df > 0 else nan
            self._variance, cov = 2 * dispersion**2 / (df or nan), cov * dispersion
            if df <= 0 and estimate.outcome == Outcome.CONVERGED:
                estimate = estimate._replace(outcome=Outcome.TOO_FEW_EVENTS.value)
        cov = np.pad(cov, (0, 1))
        cov[-1, -1] = self._variance
        return estimate._replace(x=np.append(estimate.x, dispersion), cov=cov, naive_cov=cov)

    def _loglik(self, terms: float) -> float:
        moments = self.moments
        return core.glm_loglik(
            self.model.core(), terms, moments.constant, self.shards.counts.rows, moments.weight
        )


def _read(model: GLMModel, X: Any, **arguments: Any) -> GLMRows:
    return read_glm_rows(model.distribution, X, threads=1, **arguments)


def _check(model: GLMModel, whole_numbers: bool, rows: GLMRows) -> None:
    model.check(rows)
    if whole_numbers:
        check_counts(rows.y, rows.trials, rows.weights, rows.kept)


def _glm_terms(
    expected: bool, shape: float, free: bool, model: Any, x: Floats
) -> tuple[float, Floats, Floats]:
    return core.glm_terms(model, x, expected, shape, free)


def _per_trial(shard: Shard) -> tuple[Floats, Floats]:
    """The response on the scale of the mean, and its weight."""
    y, trials = shard.sample.y, shard.sample.further["trials"]
    return (y, shard.weights) if trials is None else (y / trials, shard.weights * trials)


def _moments(model: GLMModel, centre: float, shard: Shard) -> Moments:
    (y, weights), own = _per_trial(shard), model.core()
    own.assign(shard.sample, 1)
    others = np.count_nonzero((y != 0) & (y != 1)) + (shard.sample.further["trials"] is not None)
    sums = (float(np.sum(weights * values)) for values in (1, y - centre, (y - centre) ** 2, shard.offsets))
    return Moments._make((*sums, core.glm_constant(own), others))


def _least_offset(shard: Shard) -> float:
    return float(shard.offsets.min())


def _residuals(placement: Placement, model: GLMModel, x: Floats, shape: float, shard: Shard) -> Residuals:
    total, family = np.zeros(len(Residuals._fields)), model.distribution
    for own in shard.chunks():
        assert own.sample.x is not None
        eta = predictor(own.sample.x, placement.centre, x[1:], 1) + (x[0] + placement.response_centre)
        mu, (y, weights) = LINK_FUNCTIONS[model.link].mean(eta + own.offsets), _per_trial(own)
        terms = [family.deviance(y, mu, shape)]
        if model.has_scale or model.has_shape:
            excess = (squares := (y - mu) ** 2) - y
            terms += [squares / family.variance(mu, shape), excess, excess / (1 + mu) ** 2, mu**2]
        total[: len(terms)] += [np.sum(weights * values) for values in terms]
    return Residuals._make(total)
