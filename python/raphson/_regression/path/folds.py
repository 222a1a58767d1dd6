"""The folds of a cross-validation."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import read_integer
from raphson._data import Rows
from raphson._data.arguments import Arguments
from raphson._data.frames import is_scalar
from raphson._data.groups import Codes
from raphson._data.numeric import Floats

# From the rows, and what is to be balanced among the folds, to each row's fold.
Dealer = Callable[[Rows, Floats], Codes]


def read_folds(cv: Any, seed: Any, arguments: Arguments) -> Dealer | None:
    """Read `cv` before the other arguments, so that a formula's dot leaves out a column of labels."""
    if cv is None:
        return None
    if is_scalar(cv) and not isinstance(cv, str):
        count, random = read_integer("cv", cv, 2), np.random.default_rng(seed)
        return lambda rows, values: _deal(rows, values, count, random)
    if hasattr(cv, "get_n_splits"):
        raise TypeError("cv must be a number of folds, or a fold label for each row, not a splitter")
    columns, _ = arguments.labels("cv", cv)

    def given(rows: Rows, values: Floats) -> Codes:
        folds = rows.groups_of(columns).codes
        _check_subjects(rows, folds)
        present = np.unique(folds[rows.present()])
        if len(present) < 2:
            raise ValueError("cv must label at least two folds")
        return np.where(rows.present(), present.searchsorted(folds), -1).astype(np.int32)

    return given


def _check_subjects(rows: Rows, folds: Codes) -> None:
    if rows.cluster is None:
        return
    own, counted = np.zeros(rows.cluster.count, np.int32), rows.present()
    own[rows.cluster.codes[counted]] = folds[counted]
    if (split := counted & (own[rows.cluster.codes] != folds)).any():
        raise ValueError(
            f"cv puts rows of one cluster in different folds; see {rows.describe_rows(split)}. Label whole "
            "clusters, or pass a number of folds"
        )


def _deal(rows: Rows, values: Floats, count: int, random: np.random.Generator) -> Codes:
    """Sort the subjects by their events, stratum and at random, and deal them round the folds."""
    rows.require_independent("cross-validation")
    counted = np.flatnonzero(rows.present())
    strata = rows.stratum_codes()[counted]
    if rows.cluster is not None:
        units: NDArray[Any] = rows.cluster.codes[counted]
    else:  # small strata, such as matched sets, stay whole, if there are enough of them
        small = (sizes := np.bincount(strata)) < 2 * count
        small &= np.count_nonzero(small & (sizes > 0)) >= count
        units = np.where(small[strata], len(rows) + strata, counted)
    _, firsts, units = np.unique(units, return_index=True, return_inverse=True)
    if len(firsts) < count:
        noun = "rows" if rows.cluster is None else "clusters"
        raise ValueError(f"cv asks for {count:,} folds, but there are only {len(firsts):,} {noun}")
    shared = np.where(np.bincount(strata[firsts])[strata[firsts]] > 1, strata[firsts], -1)
    order = np.lexsort((random.permutation(len(firsts)), shared, -np.bincount(units, values[counted])))
    dealt = np.empty(len(order), np.int32)
    dealt[order] = random.permuted(np.tile(np.arange(count), (-(-len(order) // count), 1)), axis=1).ravel()[
        : len(order)
    ]
    folds = np.full(len(rows), -1, np.int32)
    folds[counted] = dealt[units]
    return folds
