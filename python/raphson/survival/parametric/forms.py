"""A Weibull model as proportional hazards, and a log-logistic model as proportional odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from raphson._data.numeric import Floats
from raphson._regression.estimate import Estimate, read_only
from raphson._summary import Table, Tabular


@dataclass(frozen=True, repr=False, eq=False)
class ProportionalForm(Tabular):
    """``lambda t^alpha exp(x'beta)``: a Weibull model's cumulative hazard, or a log-logistic model's odds.

    Attributes
    ----------
    ratio : {"hazard", "odds"}
        What ``exp(beta)`` is a ratio of.
    names : tuple of str
        "lambda", "alpha", and the name of each column.
    values, cov : ndarray
        The estimates in that order, and their covariance by the delta method.
    """

    ratio: str
    names: tuple[str, ...]
    values: Floats
    cov: Floats

    @property
    def se(self) -> Floats:
        """The standard errors of `values`."""
        return read_only(np.sqrt(np.maximum(np.diag(self.cov), 0)))

    @property
    def lambda_(self) -> float:
        """``exp(-intercept / scale)``."""
        return float(self.values[0])

    @property
    def alpha(self) -> float:
        """``1 / scale``."""
        return float(self.values[1])

    @property
    def beta(self) -> Floats:
        """``-coef / scale``, without the intercept: the log hazard ratios or log odds ratios."""
        return self.values[2:]

    def table(self) -> Table:
        """The estimates, their errors, and ``exp(beta)``."""
        with np.errstate(over="ignore"):
            ratios = np.exp(self.beta)
        columns: dict[str, Any] = {
            "estimate": self.values,
            "se": self.se,
            f"{self.ratio} ratio": ["", "", *ratios],
        }
        return Table(self.names, columns, f"Proportional {self.ratio.removesuffix('s')}s")

    _table = table


def proportional_form(
    ratio: str, estimate: Estimate, columns: Sequence[str], scale_index: int | None, fixed: float
) -> ProportionalForm:
    """Transform the coefficients and the log scale at `scale_index`, which is None for a `fixed` scale."""
    k = 1 + len(columns)
    positions = [0, *range(2, k + 1)]  # of the coefficients, in the new order
    with np.errstate(all="ignore"):
        alpha = 1 / fixed if scale_index is None else np.exp(-estimate.x[scale_index])
        beta = -alpha * estimate.x[:k]
        values = np.concatenate([[np.exp(beta[0]), alpha], beta[1:]])
        jacobian = np.zeros((k + 1, len(estimate.x)))
        jacobian[positions, range(k)] = -alpha
        if scale_index is not None:
            jacobian[:, scale_index] = -np.insert(beta, 1, alpha)
        jacobian[0] *= values[0]
        cov = jacobian @ estimate.cov @ jacobian.T
    aliased = tuple(positions[j] for j in estimate.aliased)
    infinite = tuple(positions[j] for j in estimate.infinite if j < k)
    if scale_index in estimate.infinite:
        infinite = tuple(j for j in range(k + 1) if j not in aliased)
    moved = estimate._replace(x=values, aliased=aliased, infinite=infinite)
    return ProportionalForm(ratio, ("lambda", "alpha", *columns), moved.values(), moved.marked(cov))
