"""Chi-squared tests."""

from typing import NamedTuple

import numpy as np

from raphson._core.special import chi2_sf
from raphson._summary import Table
from raphson.survival.data.numeric import Floats


class ChiSquaredTest(NamedTuple):
    """A test's statistic, its degrees of freedom and its p-value."""

    statistic: float
    df: float
    p: float


def chi_squared_test(statistic: float, df: float) -> ChiSquaredTest:
    """Refer `statistic` to the chi-squared distribution."""
    statistic = max(float(statistic), 0.0)  # rounding can leave it just below; NaN stays
    return ChiSquaredTest(statistic, df, chi2_sf(statistic, float(df)) if df > 0 else np.nan)


def wald_statistic(values: Floats, cov: Floats) -> float:
    """``values' cov^-1 values``, or NaN if `cov` is not finite and of full rank."""
    variances = np.diag(cov)
    if not (np.isfinite(cov).all() and (variances > 0).all()):
        return np.nan
    se = np.sqrt(variances)
    spectrum, axes = np.linalg.eigh(cov / np.outer(se, se))
    if (spectrum < 1e-14).any():
        return np.nan
    return float(np.sum((axes.T @ (values / se)) ** 2 / spectrum))


def tabulate(tests: dict[str, ChiSquaredTest], title: str = "") -> Table:
    """A row for each named test."""
    columns = {name: [test[k] for test in tests.values()] for k, name in enumerate(("chi2", "df", "p"))}
    return Table(list(tests), columns, title, {"chi2": ".2f", "df": ".4g", "p": ".3g"})
