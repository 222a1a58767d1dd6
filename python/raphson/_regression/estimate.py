"""What the core's estimator found, and how to say it."""

from collections.abc import Mapping, Sequence
from math import nan
from operator import itemgetter
from typing import Annotated, Any, NamedTuple

import numpy as np

from raphson._data import Rows
from raphson._data.messages import counted, listing
from raphson._data.numeric import Floats
from raphson._outcome import Outcome
from raphson._state import Array, Count, Sizes, each, expect, finite, whole

_ADVICE = {
    Outcome.CONVERGED: "Converged in {steps}.",
    Outcome.MAX_ITERATIONS: "Stopped at the limit of {steps}, short of the maximum. Raise max_iter.",
    Outcome.STALLED: (
        "No step raised the likelihood after {steps}, yet the point is not a verified maximum. Look for "
        "nearly collinear columns and extreme values, or add a ridge penalty."
    ),
    Outcome.NON_FINITE: (
        "The likelihood or its derivatives are not finite. Check init, offset and the units of X."
    ),
    Outcome.SINGULAR: (
        "The information matrix is singular where the likelihood levels off, so the data do not determine "
        "the estimates. Remove columns, or add a ridge penalty."
    ),
    Outcome.INFINITE_ESTIMATE: (
        "The likelihood has no maximum (separation): it keeps rising as the estimate for {infinite} runs to "
        "infinity. Any other estimates are at their limits. If it is a coefficient, look for a category with "
        "no events or only the first; or add a penalty."
    ),
    Outcome.EXTREME_VALUES: (
        "No maximum could be verified: extreme values swamp the other rows, which are lost to rounding. "
        "Look for an outlier in X, such as a code for a missing value, or for weights or offsets that span "
        "many powers of ten. Correct those rows or leave them out."
    ),
    Outcome.NO_EVENTS: "There are no events, so there is nothing to fit. Check how event is coded.",
    Outcome.NO_DATA: "Every row has weight zero, so there is nothing to fit.",
    Outcome.TOO_FEW_EVENTS: (
        "There are too few events: more columns than events, or too few distinct event times for the model. "
        "Use fewer columns, or add a ridge penalty."
    ),
}


class Estimate(NamedTuple):
    """All of a model's parameters. Those that are aliased are zero in `x` and in the covariances."""

    outcome: Annotated[int, whole(len(Outcome))]
    n_iter: Count
    x: Annotated[Floats, Array("parameters")]
    cov: Annotated[Floats, Array("parameters", "parameters")]
    naive_cov: Annotated[Floats, Array("parameters", "parameters")]
    robust: bool
    loglik: float = nan
    loglik_start: float = nan
    score_start: float = nan
    aliased: tuple[Count, ...] = ()
    infinite: tuple[Count, ...] = ()

    @classmethod
    def of(cls, found: Mapping[str, Any]) -> "Estimate":
        """From the core's fields."""
        return tuple.__new__(cls, _FIELDS(found))

    def given(self, rows: Rows) -> "Estimate":
        """The estimate of these rows. If none has weight, there are no data at all."""
        if self.outcome == Outcome.NO_EVENTS and rows.weights is not None and not rows.weights.any():
            return self._replace(outcome=Outcome.NO_DATA.value)
        return self

    def values(self) -> Floats:
        """The parameters as users see them: read-only, and NaN where aliased."""
        x = self.x.copy()
        if self.aliased:
            x[list(self.aliased)] = np.nan
        return read_only(x)

    def variances(self, naive: bool = False) -> Floats:
        """The diagonal of `cov`, or of `naive_cov`."""
        return (self.naive_cov if naive else self.cov).diagonal()

    def errors(self) -> Floats:
        """The standard errors as users see them: NaN where aliased, and infinite under separation."""
        errors = np.sqrt(np.maximum(self.variances(), 0))
        for j in self.aliased + self.infinite:
            errors[j] = np.inf if j in self.infinite else np.nan
        return read_only(errors)

    def marked(self, cov: Floats) -> Floats:
        """A covariance as users see it: read-only, NaN where aliased, and infinite variances."""
        cov = cov.copy()
        for j in self.aliased + self.infinite:
            cov[j] = cov[:, j] = np.nan
        for j in self.infinite:
            cov[j, j] = np.inf
        return read_only(cov)

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        positions = each(whole(len(self.x)), kind=tuple)
        expect(self._asdict(), aliased=positions, infinite=positions)
        if self.outcome == Outcome.CONVERGED:
            expect(self._asdict(), x=finite(None))

    def explain(self, names: Sequence[str]) -> str:
        """What happened and what to try, given the parameters' names."""
        outcome, steps = Outcome(self.outcome), counted(self.n_iter, "iteration")
        advice = _ADVICE.get(outcome, f"Ended as {outcome.name} after {{steps}}.")
        return advice.format(steps=steps, infinite=listing([names[j] for j in self.infinite], 20))


_FIELDS = itemgetter(*Estimate._fields)


class Origin(NamedTuple):
    """A central row, its linear predictor, and its covariances with that predictor as the intercept."""

    x: Annotated[Floats, Array("columns")]
    eta: float
    cov: Annotated[Floats, Array("parameters")]

    @classmethod
    def of(cls, details: Mapping[str, Any]) -> "Origin":
        """From the by-products of a model with an intercept."""
        return cls(details["centre"], details["intercept"], details["covariances"])


def read_only(array: Floats) -> Floats:
    """The same array, locked against writing."""
    array.setflags(write=False)
    return array


def to_ratios(coef: Floats) -> Floats:
    """``exp(coef)``, read-only. It overflows in silence, as a coefficient may run to infinity."""
    with np.errstate(over="ignore"):
        return read_only(np.exp(coef))
