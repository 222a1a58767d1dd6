"""Tests beyond a fit's own table: contrasts, and tables of terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from raphson._data.columns import to_array
from raphson._data.messages import listing
from raphson._data.numeric import Floats, read_times, to_matrix
from raphson._regression.chi_squared import ChiSquaredTest, tabulate, wald_test
from raphson._regression.effect import is_ratio
from raphson._regression.few_clusters import refer_wald_to_f
from raphson._result import Result
from raphson._state import Array
from raphson._summary import Summary, Table, Tabular, interval_columns


@dataclass(frozen=True, repr=False)
class Contrast(Result, kind="contrast"):
    """Linear combinations of the coefficients, and the joint Wald test of their values.

    Attributes
    ----------
    estimate, se : ndarray
        Each combination, and its standard error.
    statistic, df, p : float
        The chi-squared statistic, its degrees of freedom and the p-value.
    """

    estimate: Annotated[Floats, Array("rows")]
    se: Annotated[Floats, Array("rows")]
    statistic: float
    df: int
    p: float

    def _table(self) -> Table:
        return Table(list(map(str, range(self.df))), {"estimate": self.estimate, "se": self.se})

    def _display(self) -> Summary:
        return Summary(
            "Contrast", self._table(), tabulate({"Wald": ChiSquaredTest(self.statistic, self.df, self.p)})
        )


class TermTests(Tabular, dict[str, ChiSquaredTest]):
    """A test for each term, by its name. It prints as a table."""

    def _table(self) -> Table:
        return tabulate(self)


def coefficient_table(
    names: Sequence[str],
    coef: Floats,
    se: Floats,
    critical: Floats,
    p: Floats,
    measure: str,
    level: float,
    error: str,
) -> Table:
    """The coefficients and their intervals; or if their `measure` is a ratio, that and its own."""
    ratio = is_ratio(measure)
    with np.errstate(all="ignore"):
        z, shown = coef / se, np.array([coef, coef - critical * se, coef + critical * se])
        middle, lower, upper = np.exp(shown) if ratio else shown
    columns = {"coef": coef, error: se, **({measure: middle} if ratio else {})}
    return Table(
        names, columns | interval_columns(lower, upper, level) | {"z": z, "p": p}, formats={"z": ".2f"}
    )


def contrast(
    names: Sequence[str],
    coef: Floats,
    cov: Floats,
    combinations: Any,
    value: Any,
    df: Floats,
    clusters: int | None,
) -> Contrast:
    """See `Fit.contrast`. `cov` starts with the coefficients. `df` has their degrees of freedom."""
    matrix = _read_combinations(combinations, names)
    target = read_times(value, "value")
    if target.shape not in ((1,), (len(matrix),)):
        raise ValueError(f"value must be one number or {len(matrix)}, but has shape {target.shape}")
    used = np.flatnonzero(matrix.any(axis=0))
    if unknown := [names[j] for j in used[~np.isfinite(cov.diagonal()[used])]]:
        raise ValueError(f"the contrast involves {listing(unknown)}, which the data do not determine")
    matrix, units = matrix[:, used], np.abs(matrix).max(axis=1)
    if not units.all() or np.linalg.matrix_rank(matrix := matrix / units[:, None]) < len(matrix):
        raise ValueError("the rows of the contrast must be linearly independent, and none of them zero")
    estimate, cov = matrix @ coef[used], matrix @ cov[np.ix_(used, used)] @ matrix.T
    least = np.where(matrix != 0, df[used], np.inf).min(axis=1)
    with np.errstate(over="ignore"):
        excess = estimate - target / units
        test = refer_wald_to_f(wald_test(excess, cov, range(len(matrix))), excess, cov, least, clusters)
        errors = units * np.sqrt(np.maximum(np.diag(cov), 0))
        return Contrast(units * estimate, errors, test.statistic, len(matrix), test.p)


def _read_combinations(combinations: Any, names: Sequence[str]) -> Floats:
    rows = [combinations] if isinstance(combinations, str | Mapping) else combinations
    if isinstance(rows, list | tuple) and rows and all(isinstance(row, str | Mapping) for row in rows):
        weights = [{row: 1} if isinstance(row, str) else row for row in rows]
        if unknown := [name for row in weights for name in row if name not in names]:
            raise ValueError(f"the contrast names {listing(unknown)}, but the fit has {listing(names, 20)}")
        rows = [[row.get(name, 0) for name in names] for row in weights]
    matrix = np.atleast_2d(to_array(rows, "combinations"))
    matrix = to_matrix(matrix, "combinations").astype(np.float64)
    if not matrix.size or matrix.shape[1] != len(names) or not np.isfinite(matrix).all():
        raise ValueError(f"a contrast needs a finite number for each of the {len(names)} coefficients")
    return matrix
