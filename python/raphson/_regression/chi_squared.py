"""Chi-squared tests."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from raphson._core.analysis import quadratic_form
from raphson._core.special import chi2_sf
from raphson._data.numeric import Floats
from raphson._summary import Table, Tabular


class _Test(NamedTuple):
    statistic: float
    df: float
    p: float


class ChiSquaredTest(Tabular, _Test):
    """The result of a test.

    Attributes
    ----------
    statistic, df, p : float
        The chi-squared statistic, its degrees of freedom and the p-value.
    """

    __slots__ = ()

    def _table(self) -> Table:
        return tabulate({"test": self})


def chi_squared_test(statistic: float, df: float) -> ChiSquaredTest:
    """Refer `statistic` to the chi-squared distribution."""
    statistic = max(float(statistic), 0.0)  # rounding can leave it just below; NaN stays
    return ChiSquaredTest(statistic, df, chi2_sf(statistic, float(df)) if df > 0 else np.nan)


def wald_test(values: Floats, cov: Floats, positions: Iterable[int]) -> ChiSquaredTest:
    """That some of the `values` are zero. It is NaN unless their `cov` is finite and of full rank."""
    if not (chosen := list(positions)):
        return chi_squared_test(np.nan, 0)
    form = quadratic_form(values, np.ascontiguousarray(cov), chosen, 0)
    sound = form["rank"] == len(chosen) and form["inflation"] < 1e14
    return chi_squared_test(form["value"] if sound else np.nan, len(chosen))


def tabulate(tests: dict[str, ChiSquaredTest], title: str = "") -> Table:
    """A row for each named test."""
    columns = {name: [test[k] for test in tests.values()] for k, name in enumerate(("chi2", "df", "p"))}
    return Table(list(tests), columns, title, {"chi2": ".2f", "df": ".4g"})
