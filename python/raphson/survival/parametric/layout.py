"""A parametric model's parameters besides the coefficients of X: their names, and what each multiplies."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from math import nan
from typing import Any, NamedTuple


class Predictor(IntEnum):
    """As in the core. A family says what its first and second predictors mean."""

    ETA = 0
    FIRST = 1
    SECOND = 2
    CURE = 3


class Column(NamedTuple):
    """The product of any function of time, any covariate and any stratum's indicator; -1 is none."""

    name: str
    predictor: Predictor
    basis: int = -1
    covariate: int = -1
    stratum: int = -1
    logarithmic: bool = False  # the parameter is the logarithm of the coefficient
    known: float = nan  # the value of a parameter that is not estimated


def regression_on(prefix: str, predictor: Predictor, names: Sequence[str], first: int) -> Iterator[Column]:
    """The slopes of a predictor in the covariates from the `first` on."""
    return (Column(f"{prefix}:{name}", predictor, covariate=k) for k, name in enumerate(names, first))


def in_strata(columns: Sequence[Column], levels: Sequence[Any] | None) -> list[Column]:
    """A copy of the columns for each stratum."""
    if levels is None:
        return list(columns)
    return [
        c._replace(name=f"{c.name}[{level}]", stratum=s) for s, level in enumerate(levels) for c in columns
    ]


def stratum_levels(levels: Sequence[Any] | None) -> list[Column]:
    """How far each stratum's intercept is from the first's."""
    return in_strata([Column("stratum", Predictor.ETA)], levels)[1:]


def spline_terms(df: int) -> list[Column]:
    """Log time, and a term for each inner knot."""
    return [Column(f"spline{j + 1}", Predictor.FIRST, j) for j in range(df)]


def pieces(cuts: Sequence[float]) -> list[Column]:
    """The log of each later piece's hazard over the first's."""
    return [
        Column(f"log(ratio from {cut:g})", Predictor.FIRST, j, logarithmic=True)
        for j, cut in enumerate(cuts, 1)
    ]


def spread_over(df: int, most: int) -> list[int]:
    """Of a spline's `most` terms, the `df` that make one with its knots spread evenly among the spline's."""
    return [(j * most + df // 2) // df for j in range(df)]
