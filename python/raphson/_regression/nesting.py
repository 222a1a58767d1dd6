"""Whether one fit is a special case of another, as a likelihood-ratio test needs."""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from raphson._data import Groups, Rows
from raphson._data.counts import Counts
from raphson._data.groups import Codes, cross
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._data.sparse import Matrix, dense_blocks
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
    shift = _or(inner.offset, 0.0, rows) - _or(rows.offset, 0.0, rows)
    present = slice(None) if rows.weights is None else rows.weights > 0
    strata = rows.strata if large.model.absorbs_strata else None
    codes = (np.zeros(len(rows), np.int32) if strata is None else strata.codes)[present]
    basis, constants = rows.x[present], codes if large.model.absorbs_constant else None
    kept = [j for j, name in enumerate(inner.design.names) if name not in small.aliased]
    if names := [inner.design.names[j] for j in outside_span(inner.x[present], basis, constants, kept)]:
        return f"the larger has no combination of columns that gives {listing(names)}. Compare their aic"
    differ = shift.any() and outside_span(shift[present, None], basis, constants)
    return "their offsets differ" if differ else None


def _or(values: Floats | None, default: float, rows: Rows) -> Floats:
    return np.full(len(rows), default) if values is None else values


def divides(fine: Groups | None, coarse: Groups | None) -> bool:
    """Whether each group of `fine` lies within one of `coarse`. None is a single group."""
    if coarse is None:
        return True
    return coarse.count == 1 if fine is None else cross([fine, coarse]).count == fine.count


def outside_span(
    columns: Matrix, basis: Matrix, constants: Codes | None, tested: list[int] | None = None
) -> list[int]:
    """The columns, or `tested` ones, that are no combination of those of `basis` and groups' constants."""
    tested = list(range(columns.shape[1])) if tested is None else tested
    if not (new := _without_copies(columns, tested, basis)):
        return []
    width = basis.shape[1]

    def blocks() -> Iterator[tuple[slice, Floats]]:
        for rows, block in dense_blocks(basis, 8 * (width + len(new))):
            yield rows, np.column_stack([block, columns[rows][:, new]]).astype(np.float64)

    # The triangular factor has the same lengths and angles as the columns.
    factor, largest = np.empty((0, width + len(new))), np.zeros(1)
    for block in _centred(blocks, constants):
        factor = np.asarray(np.linalg.qr(np.vstack([factor, block]), "r"))
        largest = np.maximum(largest, np.abs(block).max(axis=0))
    # Of some, only rounding is left.
    factor = np.divide(factor, np.linalg.norm(factor, axis=0), np.zeros(factor.shape), where=largest >= 1e-13)
    spanning, targets = factor[:, :width], factor[:, width:]
    targets -= spanning @ np.linalg.lstsq(spanning, targets, rcond=1e-12)[0]
    return [j for j, rest in zip(new, np.linalg.norm(targets, axis=0), strict=True) if rest > _TOLERANCE]


def _without_copies(columns: Matrix, tested: list[int], basis: Matrix) -> list[int]:
    """Those that `basis` does not have as they are. A weighted sum suggests which column may be the same."""
    if not (tested and basis.shape[1]):
        return tested
    weights = np.random.default_rng(0).random(len(basis)) / len(basis)
    own, others = (sum(weights[rows] @ block for rows, block in dense_blocks(x)) for x in (columns, basis))
    twins = [np.abs(others - value).argmin() for value in np.take(own, tested)]
    same = np.ones(len(tested), bool)
    for rows, block in dense_blocks(basis):
        same &= (block.take(twins, 1) == np.asarray(columns[rows]).take(tested, 1)).all(axis=0)
    return list(compress(tested, ~same))


def _centred(blocks: Callable[[], Iterator[tuple[slice, Floats]]], groups: Codes | None) -> Iterator[Floats]:
    """Blocks of rows, in units of each column's largest value, and centred in any groups."""
    sizes = reduce(np.maximum, (np.abs(block).max(axis=0) for _, block in blocks()))
    sizes[sizes == 0] = 1
    if groups is None:
        yield from (block / sizes for _, block in blocks())
        return
    first, counts = next(blocks())[1][0] / sizes, np.bincount(groups).clip(min=1)
    means = np.zeros((len(counts), len(sizes)))
    for rows, block in blocks():
        cells = groups[rows, None] * np.intp(len(sizes)) + np.arange(len(sizes))
        np.add.at(means.reshape(-1), cells.ravel(), (block / sizes - first).ravel())
    means /= counts[:, None]
    yield from (block / sizes - first - means[groups[rows]] for rows, block in blocks())
