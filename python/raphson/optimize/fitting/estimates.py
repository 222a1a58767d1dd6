"""What the results of `curve_fit` and `mle` have in common."""

import math
from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np

from raphson._arguments import critical_value
from raphson._core.fitting import covariance
from raphson._state import array, each, expect, finite, optional, whole
from raphson._stored import Stored
from raphson._summary import Summarised, Summary, Table, interval_columns
from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.derived import Derived, derive
from raphson.optimize.fitting.parameters import Box, bound_notes


class Estimates(Summarised, Stored):
    """Named parameters and their covariance. A fit is immutable."""

    __slots__ = ("_box", "_inverse", "_params", "_unidentified")

    _params: Floats
    _inverse: Floats  # a generalised inverse of the information, before it is scaled by `_variance`
    _unidentified: tuple[int, ...]
    _box: Box

    @property
    def names(self) -> tuple[str, ...]:
        """The parameters' names, from the function's signature."""
        raise NotImplementedError

    @property
    def message(self) -> str:
        """How the fit ended."""
        raise NotImplementedError

    @property
    def params(self) -> Floats:
        """The estimates."""
        return self._params.copy()

    @property
    def named(self) -> dict[str, float]:
        """The estimates by name."""
        return dict(zip(self.names, self._params.tolist(), strict=True))

    @property
    def cov(self) -> Floats:
        """The covariance of the estimates. A variance is zero if fixed, and infinite if unidentified."""
        return covariance(self._inverse, self._variance(), self._unidentified)

    @property
    def se(self) -> Floats:
        """The standard errors of the estimates."""
        return np.sqrt(self.cov.diagonal())

    @property
    def corr(self) -> Floats:
        """The correlations of the estimates, which are NaN for a fixed or unidentified parameter."""
        unscaled = covariance(self._inverse, 1.0, self._unidentified)
        spread = np.sqrt(unscaled.diagonal())
        with np.errstate(all="ignore"):
            return unscaled / spread / spread[:, None]

    @property
    def unidentified(self) -> tuple[str, ...]:
        """The names of the parameters that the data do not determine."""
        return tuple(self.names[j] for j in self._unidentified)

    def derive(self, function: Callable[..., Any]) -> Derived:
        """A function of the parameters, with its standard error by the delta method.

        Parameters
        ----------
        function
            Its arguments are named after the parameters that it needs, as in `lambda a, k: a / k`. It returns
            a number or an array.
        """
        dof = self._quantile_dof()
        return derive(
            function, self.names, self._params, self.cov, self._box, math.inf if dof is None else dof
        )

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates as tables, which print in a terminal and display in a notebook.

        Parameters
        ----------
        level
            The confidence level of the intervals.
        """
        lower, upper = self._symmetric_intervals(self._critical(level)).T
        columns = {"estimate": self.params, "se": self.se} | interval_columns(lower, upper, level)
        tables = [Table(self.names, columns, formats={"estimate": ".7g"})]
        if 1 < len(self.names) <= 10 and not np.isnan(self._inverse).all():
            correlations = dict(zip(self.names, self.corr, strict=True))
            tables.append(Table(self.names, correlations, "correlation", dict.fromkeys(self.names, ".3f")))
        title, quality = self._captions()
        notes = [quality, *bound_notes(self.names, self._params, self._box), self.message]
        return Summary(title, *tables, "\n".join(notes))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def _variance(self) -> float:
        return 1.0

    def _critical(self, level: float) -> float:
        """The half-width of an interval, in standard errors."""
        return critical_value(level, self._quantile_dof())

    def _quantile_dof(self) -> int | None:
        """That of Student's distribution, or None for the normal."""
        return None

    def _captions(self) -> tuple[str, str]:
        """The summary's title, and its line on the quality of the fit."""
        raise NotImplementedError

    def _symmetric_intervals(self, critical: float) -> Floats:
        return self._params[:, None] + np.outer(self.se, [-critical, critical])


def stored_size(state: Mapping[str, Any]) -> int:
    """The number of parameters in a stored fit, whose common fields it checks."""
    expect(state, names=each(str, kind=tuple), found=dict)
    size = len(state["names"])
    expect(state, box=each(optional(array(size, within=(-np.inf, np.inf))), 2, tuple))
    expect(state["found"], params=finite(size), iterations=whole())
    params = state["found"]["params"]
    expect(state, box=lambda box: box[0] is box[1] or ((box[0] <= params) & (params <= box[1])).all())
    return size
