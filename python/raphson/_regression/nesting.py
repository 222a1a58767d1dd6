"""Whether one fit is a special case of another, as a likelihood-ratio test needs."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data import Groups, Rows
from raphson._data.counts import Counts
from raphson._data.groups import Codes, cross
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test
from raphson._regression.model import LikelihoodModel

# Of a column's spread. It leaves room for columns that were rounded to single precision.
_TOLERANCE = 1e-5


class Candidate(NamedTuple):
    """One of two fits to compare. Without their rows, only the counts can be checked."""

    model: LikelihoodModel[Any]
    family: str
    loglik: float
    df: float
    counts: Counts
    aliased: tuple[str, ...]
    rows: Rows | None  # with their covariates


def nested_test(small: Candidate, large: Candidate) -> ChiSquaredTest:
    """The likelihood-ratio test, or an error that says why there is none."""
    if small.family not in (large.family, *large.model.special_cases):
        raise ValueError(f"the fits are not nested: {small.family} is no special case of {large.family}")
    _require_same_rows(small, large)
    df, gain = large.df - small.df, large.loglik - small.loglik
    if df == 0 or gain < -1e-9 * (1 + abs(large.loglik)):
        raise ValueError("the fits are not nested: one must have more parameters, and a likelihood as high")
    if reason := _why_not_nested(small, large):
        raise ValueError(f"the fits are not nested: {reason}")
    return chi_squared_test(2 * gain, df)


def _require_same_rows(small: Candidate, large: Candidate) -> None:
    same = (small.counts.rows, small.counts.events) == (large.counts.rows, large.counts.events)
    if same and small.rows is not None and large.rows is not None:
        inner, outer = ((*rows.outcome(), _or(rows.weights, 1.0, rows)) for rows in (small.rows, large.rows))
        same = all(map(np.array_equal, inner, outer))  # type: ignore[arg-type]
        if same and small.model.conditions_on_strata and not divides(small.rows.strata, large.rows.strata):
            raise ValueError("the fits are not nested: their strata differ, and so do their likelihoods")
    if not same:
        raise ValueError(
            f"the fits must have the same rows and weights, in the same order ({small.counts.rows:,} and "
            f"{large.counts.rows:,} rows were used). Drop the rows with missing values before both fits"
        )


def _why_not_nested(small: Candidate, large: Candidate) -> str | None:
    """What keeps the linear predictors of one fit from being among those of the other."""
    if (inner := small.rows) is None or (rows := large.rows) is None:
        return None
    if not divides(rows.strata, inner.strata):
        return "their strata differ"
    kept = [j for j, name in enumerate(inner.design.names) if name not in small.aliased]
    shift = _or(inner.offset, 0.0, rows) - _or(rows.offset, 0.0, rows)
    present = slice(None) if rows.weights is None else rows.weights > 0
    columns = np.column_stack([inner.x[:, kept], shift]) if shift.any() else inner.x[:, kept]
    strata = rows.strata if large.model.absorbs_strata else None
    constants = (np.zeros(len(rows), np.int32) if strata is None else strata.codes)[present]
    outside = outside_span(
        columns[present], rows.x[present], constants if large.model.absorbs_constant else None
    )
    if names := [inner.design.names[kept[j]] for j in outside if j < len(kept)]:
        return f"the larger has no combination of columns that gives {listing(names)}. Compare their aic"
    return "their offsets differ" if outside else None


def _or(values: Floats | None, default: float, rows: Rows) -> Floats:
    return np.full(len(rows), default) if values is None else values


def divides(fine: Groups | None, coarse: Groups | None) -> bool:
    """Whether each group of `fine` lies within one of `coarse`. None is a single group."""
    if coarse is None:
        return True
    return coarse.count == 1 if fine is None else cross([fine, coarse]).count == fine.count


def outside_span(columns: NDArray[Any], basis: NDArray[Any], constants: Codes | None) -> list[int]:
    """The columns that are no combination of those of `basis`, and of a constant for each of some groups."""
    candidates: dict[bytes, list[int]] = {}
    for k, column in enumerate(basis.T):
        candidates.setdefault(_fingerprint(column), []).append(k)
    new = [
        j
        for j, column in enumerate(columns.T)
        if not any(np.array_equal(column, basis[:, k]) for k in candidates.get(_fingerprint(column), ()))
    ]
    if not new:
        return []
    targets, basis = _standardise(columns[:, new], constants), _standardise(basis, constants)
    targets -= basis @ np.linalg.lstsq(basis, targets, rcond=1e-12)[0]
    return [j for j, rest in zip(new, np.linalg.norm(targets, axis=0), strict=True) if rest > _TOLERANCE]


def _fingerprint(column: NDArray[Any]) -> bytes:
    return column[:: len(column) // 64 + 1].astype(np.float64).tobytes()


def _standardise(x: NDArray[Any], groups: Codes | None) -> Floats:
    """A copy, centred in any groups, whose columns have length one unless only rounding is left of them."""
    x = np.array(x, dtype=np.float64, order="F")
    for column in x.T:
        column /= np.abs(column).max() or 1
        if groups is not None:
            column -= column[0]
            column -= (np.bincount(groups, column) / np.bincount(groups).clip(min=1))[groups]
        column *= 0 if np.abs(column).max() < 1e-13 else 1 / np.linalg.norm(column)
    return x
