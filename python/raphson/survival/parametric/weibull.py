"""A Weibull fit in the terms of reliability engineering."""

from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from raphson._data.numeric import Floats
from raphson._result import Result
from raphson._state import Array
from raphson._summary import Table, interval_columns

_NAMES = ("shape (beta, c)", "characteristic life (eta, scale)")


@dataclass(frozen=True, eq=False, repr=False)
class WeibullParameters(Result, kind="weibull_parameters"):
    """``S(t) = exp(-(t / life)**shape)`` for each of some rows, as `AFTFit.weibull` returns it.

    Attributes
    ----------
    shape : ndarray
        Engineers' beta, and `c` in `scipy.stats.weibull_min`. Above 1, the hazard rises with age.
    life : ndarray
        The characteristic life, by which 63.2% have failed: engineers' eta, and scipy's `scale`.
    shape_se, life_se : ndarray
        Their standard errors.
    shape_interval, life_interval : ndarray
        A row of lower ends and one of upper ends: Wald's for the logarithms.
    level : float
        The confidence level.
    """

    shape: Annotated[Floats, Array("rows")]
    life: Annotated[Floats, Array("rows")]
    shape_se: Annotated[Floats, Array("rows")]
    life_se: Annotated[Floats, Array("rows")]
    shape_interval: Annotated[Floats, Array("ends", "rows")]
    life_interval: Annotated[Floats, Array("ends", "rows")]
    level: float

    @classmethod
    def of(cls, logs: Floats, errors: Floats, level: float, critical: float) -> Self:
        """From the logarithms of each row's shape and life, and their errors."""
        with np.errstate(all="ignore"):
            values = np.exp(logs.T)
            ends = np.exp(logs.T[:, None] + critical * errors.T[:, None] * [[-1], [1]])
            shape_se, life_se = values * errors.T
        return cls(values[0], values[1], shape_se, life_se, ends[0], ends[1], float(level))

    def table(self, where: str = "") -> Table:
        """The estimates and their intervals. `where` says which row they are of."""
        count = len(self.shape)
        labels = [
            name + f" of row {i}" * (count > 1)
            for name in (_NAMES[0], _NAMES[1] + where)
            for i in range(count)
        ]
        lower, upper = np.hstack([self.shape_interval, self.life_interval])
        columns = {"estimate": np.append(self.shape, self.life), "se": np.append(self.shape_se, self.life_se)}
        columns |= interval_columns(lower, upper, self.level)
        return Table(
            labels, columns, "Weibull", dict.fromkeys(columns, ".6g")
        )  # lives in hours need no exponent

    def _table(self) -> Table:
        return self.table()
