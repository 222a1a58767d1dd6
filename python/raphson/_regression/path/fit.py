"""One point of a path."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core.analysis import predictor
from raphson._data import Design, Grouping
from raphson._data.frames import to_frame
from raphson._data.numeric import Floats
from raphson._outcome import Outcome
from raphson._regression.defaults import read_defaults
from raphson._regression.effect import is_ratio
from raphson._regression.estimate import read_only, to_ratios
from raphson._regression.path.model import PathModel
from raphson._regression.reporting import by_name
from raphson._result import Result
from raphson._state import Array, Count, Sizes, array, expect, whole
from raphson._summary import Summary, Table
from raphson._threads import thread_count

_INFERENCE = frozenset(["se", "cov", "z", "p", "confint", "anova", "contrast", "wald_test", "lr_test"])


def describe_penalty(l1_ratio: float) -> str:
    """Its usual name."""
    return {0.0: "ridge", 1.0: "lasso"}.get(l1_ratio, f"elastic net (l1_ratio {l1_ratio:g})")


@dataclass(frozen=True, eq=False, repr=False)
class PenalizedFit(Result):
    """The model at one lambda. It holds no rows, and has no standard errors or p-values.

    Attributes
    ----------
    lambda_, l1_ratio : float
        Its penalty.
    deviance : float
        That of the rows that it was fitted to.
    residual : float
        The largest violation of the optimality conditions, as a part of lambda.
    n_iter : int
        The evaluations of the likelihood along its path.
    message : str
        What happened, and what to try.
    """

    _model: PathModel[Any]
    _design: Design
    _grouping: Grouping
    _columns: Annotated[NDArray[np.int32], Array("selected", dtype=np.int32)]
    _values: Annotated[Floats, Array("selected")]
    _intercept: float
    _outcome: Annotated[int, whole(len(Outcome))]
    lambda_: float
    l1_ratio: float
    deviance: float
    residual: float
    n_iter: Count
    message: str

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each coefficient, as in the fit without a penalty."""
        return self._model.regression.coefficient_names(self._design.names)

    @property
    def coef(self) -> Floats:
        """The coefficients in the columns' own units, after any intercept. Most may be zero."""
        slopes = np.zeros(len(self._design.names))
        slopes[self._columns] = self._values
        return read_only(np.append(self._intercept, slopes) if self._model.regression.intercept else slopes)

    @property
    def selected(self) -> tuple[str, ...]:
        """The columns whose coefficients are not zero."""
        return tuple(self._design.names[j] for j in self._columns.tolist())

    @property
    def outcome(self) -> Outcome:
        """How the fit ended."""
        return Outcome(self._outcome)

    @property
    def success(self) -> bool:
        """Whether the coefficients are a verified minimum."""
        return self._outcome == Outcome.CONVERGED

    def __getitem__(self, name: str) -> float:
        """The coefficient of this name."""
        return by_name(self.names, self.coef, name)

    def predict(self, X: Any, *, offset: Any = None) -> Floats:
        """The linear predictor of new rows, ``X @ coef + offset``, with any intercept and without centring.

        Parameters
        ----------
        X : array, sparse matrix, data frame or dict
            The new rows. If the model encodes no column, a frame needs only the `selected` ones.
        offset : optional
            If the fit has one, so must the new rows: as a column of `X`, or here.
        """
        return self._predictor(X, offset) + self._intercept

    def with_defaults(self, values: Any) -> Self:
        """A copy that predicts for rows with missing values or unseen levels, by substituting values.

        `values` is a dict of them by variable, or a frame of rows whose typical values serve.
        """
        return replace(self, _design=self._design.with_defaults(read_defaults(values, [self._design], list)))

    def without_data(self) -> Self:
        """The fit itself, which has no rows to leave out."""
        return self

    def summary(self) -> Summary:
        """The coefficients that are not zero."""
        return Summary(
            f"{self._model.title}, {describe_penalty(self.l1_ratio)} at lambda {self.lambda_:.4g}: "
            f"{len(self._columns):,} of {len(self._design.names):,} columns",
            self._table(),
            self.message,
        )

    def _table(self) -> Table:
        regression = self._model.regression
        coef = np.append([self._intercept] * regression.intercept, self._values)
        ratios = {regression.effect: to_ratios(coef)} if is_ratio(regression.effect) else {}
        return Table(regression.coefficient_names(self.selected), {"coef": coef, **ratios})

    @property
    def _slopes(self) -> slice:
        return slice(int(self._model.regression.intercept), None)

    def _display(self) -> Summary:
        return self.summary()

    def _predictor(self, X: Any, offset: Any, centre: Floats | float = 0.0) -> Floats:
        """With a `centre` of the selected columns, and without the intercept."""
        design, places = self._design, self._columns
        if design.by_name and design.variables == design.names and to_frame(X, "X") is not None:
            design, places = (
                Design(self.selected, by_name=True).with_defaults(design.defaults),
                np.arange(len(places), dtype=np.int32),
            )
        x = design.compact(X)
        coef, origin = np.zeros((2, x.shape[1]))
        coef[places], origin[places] = self._values, centre
        eta = predictor(x, origin, coef, thread_count(None, x.size))
        offsets = self._grouping.offsets(X, len(x), offset)
        return eta if offsets is None else eta + offsets

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        expect(vars(self), _columns=array(None, dtype=np.int32, within=(0, len(self._design.names) - 1)))

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            reason = (
                ": the data chose its columns and the penalty shrinks them, so the usual errors and tests do "
                "not hold. Fit the selected columns to other rows"
            )
            raise AttributeError(f"a penalised fit has no {name!r}{reason * (name in _INFERENCE)}")
