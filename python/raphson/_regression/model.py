"""What a regression model must supply, apart from any rows or estimates."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Sized
from math import isfinite
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from raphson._core import regression
from raphson._data import Grouping, Rows
from raphson._data.design import INTERCEPT
from raphson._data.numeric import Floats
from raphson._data.sample import Partition
from raphson._data.sparse import Matrix, SparseMatrix
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.few_clusters import sandwich_df
from raphson._regression.options import Options, check_width, read_init, read_options, read_ridge, use_robust
from raphson._regression.row_space import RowSpace, suits_row_space
from raphson._threads import thread_count

R = TypeVar("R", bound=Rows)
Levels = Sequence[Any] | None  # the labels of the strata


class Prepared(Protocol):
    """A model's own copy of its rows."""

    def covariates(self) -> Matrix:
        """X, in the caller's row order."""


class Unsorted(NamedTuple):
    """The copy of a model that needs only X."""

    x: Matrix

    def covariates(self) -> Matrix:
        """X itself."""
        return self.x


def covariates_of(core: Prepared) -> Matrix:
    """Its `covariates`, as compact as it holds them."""
    fields = core.compact_covariates() if isinstance(core, regression.Model) else None
    return core.covariates() if fields is None else SparseMatrix(*fields)


class Model(ABC, Generic[R]):
    """A kind of regression on rows of type `R`. A subclass is a frozen dataclass of its settings.

    Its parameters are any intercept, a slope for each column, and then any others.
    """

    intercept: ClassVar[bool] = False
    takes_offset: ClassVar[bool] = True
    absorbs_strata: ClassVar[bool] = True  # whether each stratum has a level of its own

    @property
    @abstractmethod
    def effect(self) -> str:
        """What a slope measures. A "... ratio" is ``exp(coef)``, and anything else is `coef`."""

    @property
    @abstractmethod
    def residuals(self) -> tuple[str, ...]:
        """The kinds that it has."""

    @property
    def n_held(self) -> int:
        """How many parameters are not estimated."""
        return 0

    def coefficient_names(self, columns: tuple[str, ...]) -> tuple[str, ...]:
        """Any intercept, and the columns."""
        return (INTERCEPT, *columns) if self.intercept else columns

    def parameter_names(self, columns: tuple[str, ...], levels: Levels) -> tuple[str, ...]:
        """The coefficients, and any others."""
        return self.coefficient_names(columns)

    def check(self, rows: R) -> None:
        """Refuse rows that the model does not define."""

    def prepare(self, rows: R) -> Prepared:
        """Take the rows of a stored fit."""
        return Unsorted(rows.x)

    def has_estimates(self, estimate: Estimate) -> bool:
        """Whether a fit got far enough to predict."""
        return estimate.outcome == Outcome.CONVERGED

    def explain(self, estimate: Estimate, columns: tuple[str, ...], levels: Levels) -> str:
        """How a fit ended, and what to try."""
        return estimate.explain(self.parameter_names(columns, levels))

    def wald_df(self, rows: R, core: Prepared, estimate: Estimate) -> Floats:
        """The degrees of freedom of each coefficient's error."""
        coef = estimate.values()[None, : self.intercept + len(rows.design.names)]
        if not estimate.robust:
            return np.full(coef.size, np.inf)
        sample, whole = rows.sample(covariates_of(core)), Partition.one(len(rows))
        return sandwich_df(sample, whole, ~np.isnan(coef), self.absorbs_strata).ravel()


class CoreModel(Model[R]):
    """A model that the core fits. From `core` alone it has refits, groups and the bootstrap."""

    @abstractmethod
    def core(self) -> regression.Model:
        """The core's model, without rows."""

    @property
    def traits(self) -> regression.Traits:
        """What the core's model says of itself."""
        return self.core().traits

    @property
    def row_cost(self) -> int:
        """The work on a row besides that on its columns, in columns."""
        return 8

    @property
    def assumes_distribution(self) -> bool:
        """If so, a screen allows for residuals that vary too much."""
        return False

    @property
    def rotates(self) -> bool:
        """Whether a wide ridge fit may be made of other columns with the same span: see `RowSpace`."""
        return False

    def admit(self, rows: R) -> None:
        """`check` new rows, which it may also tidy."""
        self.check(rows)

    def ratio_bias(self, rows: R, columns: int, informations: Floats) -> float:
        """The factor by which a likelihood ratio for the last column exceeds chi-squared (Bartlett's).

        If the model `assumes_distribution`, `informations` are the rows' at any fit without that column.
        """
        return 1.0

    def with_firth(self) -> "CoreModel[R] | None":
        """The model whose penalised likelihood ratio holds where that factor is too large to trust."""
        return None

    def check_robust(self, rows: R) -> None:
        """Refuse a sandwich that would not hold."""
        rows.require_independent("robust errors")

    def read_settings(
        self,
        rows: R,
        columns: tuple[str, ...],
        robust: bool | None,
        ridge: Any,
        method: str,
        init: Any,
        max_iter: int,
        tol: float,
    ) -> tuple[Options, bool]:
        """Check the rows and a call's arguments, for columns with these names: its options and robustness."""
        check_width(len(columns))
        self.admit(rows)
        options = self.read_options(columns, rows.grouping, ridge, method, init, max_iter, tol)
        if sandwich := use_robust(robust, rows, options.ridge is not None):
            self.check_robust(rows)
        return options, sandwich

    def read_options(
        self,
        columns: tuple[str, ...],
        grouping: Grouping,
        ridge: Any,
        method: str,
        init: Any,
        max_iter: int,
        tol: float,
    ) -> Options:
        """The part of that which needs no rows."""
        start, penalties = None, read_ridge(ridge, columns)
        if init is not None or penalties is not None:
            names, leading = (
                self.parameter_names(columns, grouping.levels),
                self.intercept + len(columns),
            )
            others = len(names) - leading
            partial = isinstance(init, Sized) and getattr(init, "ndim", 1) > 0 and len(init) == leading
            start = read_init(init, names[:leading] if partial else names)
            if start is not None and partial:  # the core chooses the start of those that are NaN
                start = np.pad(start, (0, others), constant_values=np.nan)
            if penalties is not None:
                penalties = np.pad(penalties, (int(self.intercept), others))
        return read_options(method, max_iter, tol, start, penalties)

    def threads(self, rows: R, wanted: int | None = None) -> int:
        """Those for work on one fit."""
        cells = len(rows) * (len(rows.design.names) + self.row_cost)
        return thread_count(wanted, 2 * cells)  # a fit's several passes share the cost of starting them

    def fit(
        self, rows: R, options: Options, robust: bool, threads: int | None
    ) -> tuple[regression.Model, Estimate, dict[str, Any]]:
        """The single fit: the core's model with its rows, the estimate, and the model's by-products."""
        core, threads = self.core(), self.threads(rows, threads)
        if self.rotates and suits_row_space(options, len(rows)):
            return core, *self._fit_in_row_space(core, rows, options, robust, threads)
        found = core.fit(rows.sample(rows.x), options, robust, threads)
        estimate = Estimate.of(found["estimate"])
        if robust and not len(estimate.x):  # there is no sandwich, but the curves' errors are robust
            estimate = estimate._replace(robust=True)
        return core, estimate.given(rows) if estimate.outcome else estimate, found["details"]

    def _fit_in_row_space(
        self, core: regression.Model, rows: R, options: Options, robust: bool, threads: int
    ) -> tuple[Estimate, dict[str, Any]]:
        assert options.ridge is not None
        core.assign(rows.sample(rows.x), threads)
        space = RowSpace(np.asarray(rows.x), core.centre(), options.ridge, self.intercept)
        found = self.core().fit(rows.sample(space.x), options._replace(ridge=space.ridge), robust, threads)
        return space.expand(Estimate.of(found["estimate"]).given(rows))

    def prepare(self, rows: R) -> regression.Model:
        core = self.core()
        core.assign(rows.sample(rows.x), self.threads(rows))
        return core


class LikelihoodModel(CoreModel[R]):
    """A model that maximises a likelihood, and so has likelihood-ratio tests and profile intervals."""

    conditions_on_strata: ClassVar[bool] = False  # if so, other strata make another likelihood

    def refit(self, core: regression.Model, rows: R, options: Options, held: Sequence[int]) -> Estimate:
        """The fit from `options.init`, where the `held` parameters stay."""
        return Estimate.of(core.refit(options, held, self.threads(rows)))

    def scores(self, core: regression.Model, rows: R, parameters: Floats, weighted: bool) -> Floats:
        """Each row's part of the score, in the parameters of the centred columns."""
        scores = np.zeros((len(rows), len(parameters)))
        core.scores(parameters, None if weighted else rows.weights, scores, self.threads(rows))
        return scores

    @abstractmethod
    def family(self, levels: Levels) -> str:
        """Names the likelihood. Only fits of one family, or of its `special_cases`, can be compared."""

    @property
    def special_cases(self) -> tuple[str, ...]:
        """The other families that it contains."""
        return ()

    @property
    def absorbs_constant(self) -> bool:
        """Whether the other parameters can make up for a constant in the linear predictor."""
        return True

    def has_estimates(self, estimate: Estimate) -> bool:
        return isfinite(estimate.loglik)
