"""What a regression model must supply, apart from any rows or estimates."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import isfinite
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from raphson._data import Rows
from raphson._data.design import INTERCEPT
from raphson._data.numeric import Floats
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.few_clusters import sandwich_df
from raphson._regression.options import Options

R = TypeVar("R", bound=Rows)
Levels = Sequence[Any] | None  # the labels of the strata


class Prepared(Protocol):
    """A model's own copy of its rows."""

    def covariates(self) -> NDArray[Any]:
        """X, in the caller's row order."""


class Unsorted(NamedTuple):
    """The copy of a model that needs only X."""

    x: NDArray[Any]

    def covariates(self) -> NDArray[Any]:
        """X itself."""
        return self.x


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

    def batch(self) -> tuple[str | None, int]:
        """The distribution, which is None for Cox's model, and the method for ties."""
        raise ValueError("this model has no bootstrap")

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
        whole = None, np.array([0, len(rows)], np.int32)
        return sandwich_df(
            rows.sample(core.covariates()), whole, ~np.isnan(coef), self.absorbs_strata
        ).ravel()


class LikelihoodModel(Model[R]):
    """A model that maximises a likelihood, and so has likelihood-ratio tests and profile intervals."""

    conditions_on_strata: ClassVar[bool] = False  # if so, other strata make another likelihood

    @abstractmethod
    def refit(self, core: Any, rows: R, options: Options, held: Sequence[int]) -> Estimate:
        """The fit from `options.init`, where the `held` parameters stay."""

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
