"""A fit from sums over shards. The core's estimator takes the steps, finds aliases and gives the verdict."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np

from raphson._batch.parts import Table, add, concatenate
from raphson._core import distributed as core
from raphson._core import regression
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._distributed.clusters import cluster_totals, products, robust_df, square_root, with_clusters
from raphson._distributed.shards import Question, Shard, Shards, ask_subsample
from raphson._distributed.source import Source
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate, Origin
from raphson._regression.few_clusters import count_df
from raphson._regression.fit import Fit
from raphson._regression.model import CoreModel
from raphson._regression.options import ONE_CLUSTER, Options, check_width, choose_robust

M = TypeVar("M", bound=CoreModel[Any])
F = TypeVar("F", bound=Fit[Any])
# A call's robust, ridge, method, init, max_iter and tol.
Settings: TypeAlias = tuple[bool | None, Any, str, Any, int, float]

_FEWEST_IN_PILOT = 2**13
_PILOT_CELLS = 2**20, 2**22  # between these, it is as large as a partition
_AMPLE_ITERATIONS = 50  # with fewer, a start must not change where the fit stops
_SWAMPING = 1e6  # a reach at which one row could make columns look collinear


class Terms(NamedTuple):
    """A negative log-likelihood, and its derivatives."""

    value: float
    gradient: Floats
    hessian: Floats


class Problem(NamedTuple):
    """The core's `Likelihood`."""

    evaluate: Callable[[Floats], Terms]
    start: Floats
    units: Floats  # a change in each parameter that matters
    weight: float  # the size of the value
    coefficients: int
    reach: Callable[[int], float]
    design: Floats | None = None

    def maximise(self, options: Options, guess: Estimate | None = None) -> Estimate:
        """A guess that leads to no plain maximum gives way to the start."""
        if guess is not None:
            found = self.maximise(options._replace(init=guess.x))
            if found.outcome == Outcome.CONVERGED:
                return found
        return Estimate.of(core.maximise(self, options))


class Placement(NamedTuple):
    """A model with an intercept, whose parameters are those of a common centre in X and in the response.

    The core centres each chunk of rows anew, so its intercept is another.
    """

    model: CoreModel[Any]
    centre: Floats
    varies: Any  # marks the columns that are not constant
    response_centre: float

    def terms(self, find: Callable[..., Any], x: Floats, shard: Shard) -> Terms:
        """The sum of what `find` gives for the core's model and its own parameters."""
        total, slopes = Terms(0.0, np.zeros(len(x)), np.zeros((len(x), len(x)))), self._slopes
        for _, model, own, shift in self._chunks(x, shard):
            value, gradient, hessian = find(model, own)
            gradient[slopes] += shift * gradient[0]
            hessian[slopes] += np.outer(shift, hessian[0])
            hessian[:, slopes] += np.outer(hessian[:, 0], shift)
            total = add([total, (value, gradient, hessian)])
        return total

    def sum(self, find: Callable[..., float], x: Floats, shard: Shard) -> float:
        """The same for one number."""
        return sum(find(model, own) for _, model, own, _ in self._chunks(x, shard))

    def scores(self, x: Floats, shard: Shard) -> Table:
        """Those of each row."""
        tables = []
        for chunk, model, own, shift in self._chunks(x, shard):
            scores = core.own_scores(model, own)
            scores[:, self._slopes] += np.outer(scores[:, 0], shift)
            tables.append(with_clusters(chunk, score=scores))
        return concatenate(tables)

    @property
    def _slopes(self) -> slice:
        return slice(1, 1 + len(self.centre))

    def _chunks(self, x: Floats, shard: Shard) -> Iterator[tuple[Shard, regression.Model, Floats, Floats]]:
        model = self.model.core()
        for chunk in shard.chunks():
            model.assign(chunk.sample, 1)
            shift, own = (model.centre() - self.centre) * self.varies, x.copy()
            own[0] += shift @ x[self._slopes] + (self.response_centre - core.response_centre(model))
            yield chunk, model, own, shift


class Search(ABC, Generic[M]):
    """What the core's `Fitter` is to rows in memory. Its parameters are those of centred columns."""

    response_centre = 0.0

    def __init__(self, model: M, source: Source, settings: Settings) -> None:
        robust = settings[0]
        self.model, self.design, self.grouping = model, source.design, source.grouping
        check_width(len(self.design.names))
        self.options = model.read_options(self.design.names, self.grouping, *settings[1:])
        penalised = self.options.ridge is not None
        self.integer_weights = source.survey.integer_weights
        self.robust = choose_robust(robust, source.clustered, self.integer_weights, penalised)
        self.size = len(model.parameter_names(self.design.names, self.grouping.levels))
        self.coefficients = model.intercept + len(self.design.names)
        encoded = source.encoded(self.checker(), model.check_robust if self.robust else None)
        self.shards = Shards.of(encoded, source.centre, source.counts, self.questions(source))
        if (ends := self.shards.extent.clusters) is not None and ends[0].min() == ends[1].max():
            raise ValueError(ONE_CLUSTER)

    def checker(self) -> Callable[[Any], None]:
        """What refuses a partition's rows that the model does not define."""
        return self.model.check

    def questions(self, source: Source) -> dict[str, Question]:
        """What it wants to know from the pass that encodes the rows."""
        options, size = self.options, self.pilot_size(source)
        if size < _FEWEST_IN_PILOT or options.init is not None or options.max_iter < _AMPLE_ITERATIONS:
            return {}
        return {"pilot": ask_subsample(source.counts, size, partial(fit_sample, self.model, options))}

    @abstractmethod
    def search(self, init: Floats | None) -> Estimate:
        """Find a start, solve, and say why it failed."""

    @abstractmethod
    def information(self, x: Floats) -> Terms:
        """The terms from which the covariance comes."""

    def estimate(self, init: Floats | None) -> Estimate:
        """The `search`, unless an outlier may have passed columns off as collinear."""
        found, shards = self.search(init), self.shards
        aliased = [j - self.model.intercept for j in found.aliased if j >= self.model.intercept]
        if shards.extent.spread[aliased].any() and shards.reaches[aliased].max() > _SWAMPING:
            blank = no_estimate(Outcome.EXTREME_VALUES, self.size)
            return blank._replace(
                n_iter=found.n_iter, x=found.x, loglik=found.loglik, loglik_start=found.loglik_start
            )
        return found

    def score_root(self, x: Floats) -> Floats:
        """A few rows whose products are those of the clusters' total scores."""
        tables = self.shards.parts.map(partial(self.placement(self.shards).scores, x))
        return square_root(cluster_totals(tables, self.shards.extent.clusters is not None).total(_meat))

    def solve(self) -> tuple[Estimate, dict[str, Any]]:
        """The estimate in the caller's parameters, and the fields that follow from its by-products."""
        summed = core.Summed(self, self.model.intercept, self.size - self.coefficients, self.response_centre)
        central = Sample(np.zeros(1), None, {}, self.shards.centre[None])
        found = summed.fit(central, self.options, self.robust, 1)
        fields = {"_origin": Origin.of(found["details"])} if self.model.intercept else {}
        return Estimate.of(found["estimate"]), fields

    def result(self, kind: type[F], estimate: Estimate, fields: Mapping[str, Any], **kept: Any) -> F:
        """A fit without rows, which has what such a fit keeps."""
        fit = kind(self.model, estimate, self.options, self.design, self.grouping, None, None, **fields)
        shards, stratified = self.shards, self.model.absorbs_strata
        counts, df = shards.counts, np.full(self.coefficients, np.inf)
        if self.grouping.levels is not None:
            counts = counts._replace(strata=int(np.count_nonzero(shards.extent.weights)))
        if self.robust:
            df, units = robust_df(shards, ~np.isnan(fit.coef), stratified)
            counts = counts._replace(clusters=None if shards.extent.clusters is None else units)
            df = df if fit._has_estimates else np.full(len(df), count_df(units if fit.robust else 2**30))
        vars(fit).update(kept, _counts=counts, _wald_df=df)
        if fit.aliased and fit._has_estimates:
            aliased = [j - self.model.intercept for j in estimate.aliased if j >= self.model.intercept]
            vars(fit)["_relations"] = shards.relations(aliased, stratified)
        return fit

    def placement(self, shards: Shards) -> Placement:
        """That of these rows, or of their outcomes."""
        return Placement(self.model, shards.centre, shards.extent.spread > 0, self.response_centre)

    def reach(self, coefficient: int) -> float:
        """That of a coefficient's column."""
        column = coefficient - self.model.intercept
        return float(self.shards.reaches[column]) if column >= 0 else 1.0

    def pilot_size(self, source: Source) -> int:
        """The rows of a fit that gives a start."""
        if not self.coefficients:
            return 1
        fewest, most = (cells // self.coefficients for cells in _PILOT_CELLS)
        return max(min(source.counts.rows // 16, max(source.survey.largest[0], fewest), most), 1)

    @property
    def guess(self) -> Estimate | None:
        """The fit to some of many rows is within a few standard errors, which saves half of the passes."""
        found: Estimate | None = self.shards.answers.get("pilot")
        if found is None or found.outcome != Outcome.CONVERGED:
            return None
        return found._replace(x=self.centred(found.x))

    def centred(self, x: Floats) -> Floats:
        """From the caller's parameters."""
        x = x.copy()
        if self.model.intercept:
            x[0] += self.shards.centre @ x[1 : self.coefficients] - self.response_centre
        return x


def in_core(name: str, *arguments: Any) -> Any:
    """Call one of the core's functions. A task names it, as each worker loads the build that suits it."""
    return getattr(core, name)(*arguments)


def fit_sample(model: CoreModel[Any], options: Options, sample: Sample) -> Estimate:
    """The fit of rows in memory."""
    return Estimate.of(model.core().fit(sample, options._replace(method=0), False, 1)["estimate"])


def no_estimate(outcome: Outcome, size: int) -> Estimate:
    """For data that cannot be fitted at all."""
    unknown = np.full((size, size), np.nan)
    return Estimate(outcome.value, 0, np.full(size, np.nan), unknown, unknown, False)


def refuse(**options: Any) -> None:
    """Each is whether an option that cannot be distributed was given."""
    for name in (name for name, given in options.items() if given):
        raise ValueError(
            f"{name} cannot go with a Dask frame, only with rows in memory. Leave it out, or "
            "pass data.compute() if that fits in memory"
        )


def _meat(table: Table) -> Floats:
    return products(table["score"])
