"""The arguments that define a path's penalty and its grid."""

from collections.abc import Mapping
from numbers import Real
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import read_flag, read_integer
from raphson._data import Design, Rows
from raphson._data.columns import is_pandas, to_column
from raphson._data.groups import cross
from raphson._data.messages import listing
from raphson._data.numeric import Floats, require_present
from raphson._state import LARGEST, Array, Sizes, array, expect

TOL = 1e-4
_LEAST_TOL = 1e-9


class Settings(NamedTuple):
    """What the core takes. If `relative`, `lambdas` are multiples of the least that gives all zeros."""

    l1_ratio: float
    factors: Annotated[Floats, Array("groups", within=(0, np.inf))]
    groups: Annotated[NDArray[np.int32], Array("columns", dtype=np.int32)]
    standardize: bool
    lambdas: Annotated[Floats, Array(None, within=(0, LARGEST))]
    relative: bool
    tol: float

    def at(self, lambdas: Floats) -> "Settings":
        """The same penalty on a given grid."""
        return self._replace(lambdas=lambdas, relative=False)

    @property
    def column_factors(self) -> Floats:
        """The factor of each column."""
        return self.factors[self.groups]

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        groups = array(None, dtype=np.int32, within=(0, len(self.factors) - 1))
        expect(self._asdict(), groups=groups, l1_ratio=lambda a: 0 <= a <= 1, tol=lambda tol: 0 < tol <= TOL)


def read_settings(
    rows: Rows,
    l1_ratio: float,
    lambdas: Any,
    n_lambdas: int,
    lambda_min_ratio: float | None,
    penalty_factor: Any,
    groups: Any,
    standardize: bool,
    tol: float,
) -> Settings:
    """Check a call's arguments."""
    design = rows.design
    if not design.names:
        raise ValueError("X has no columns to choose among")
    if not (isinstance(l1_ratio, Real) and 0 <= float(l1_ratio) <= 1):
        raise ValueError(f"l1_ratio must be from 0 (ridge) to 1 (lasso), not {l1_ratio!r}")
    if not (isinstance(tol, Real) and 0 < float(tol) <= TOL):
        raise ValueError(f"tol must be positive and at most {TOL:g}, not {tol!r}")
    if lambdas is not None:
        if lambda_min_ratio is not None:
            raise ValueError("lambda_min_ratio shapes the default grid, so it cannot go with lambdas")
        grid = read_lambdas("lambdas", lambdas)
    else:
        if lambda_min_ratio is None:
            lambda_min_ratio = 0.01 if rows.counts().rows < len(design.names) else 1e-4
        if not (isinstance(lambda_min_ratio, Real) and 0 < float(lambda_min_ratio) < 1):
            raise ValueError(f"lambda_min_ratio must be between 0 and 1, not {lambda_min_ratio!r}")
        grid = np.geomspace(1, float(lambda_min_ratio), read_integer("n_lambdas", n_lambdas, 1))
    by_column, codes = _read_factors(penalty_factor, design), _read_groups(groups, design)
    factors = np.zeros(codes.max() + 1)
    factors[codes] = by_column
    if (differs := factors[codes] != by_column).any():
        names = [design.names[j] for j in np.flatnonzero(codes == codes[differs.argmax()])]
        raise ValueError(
            f"penalty_factor must be the same within a group, but differs among {listing(names)}"
        )
    if lambdas is None and not ((factors > 0) & (factors < np.inf)).any():
        raise ValueError("penalty_factor leaves no column to penalise. Fit the ordinary model")
    flag = read_flag("standardize", standardize)
    return Settings(float(l1_ratio), factors, codes, flag, grid, lambdas is None, max(float(tol), _LEAST_TOL))


def read_lambdas(name: str, lambdas: Any) -> Floats:
    """A grid, from the largest."""
    grid = np.atleast_1d(_numbers(name, lambdas))
    if grid.ndim != 1 or not len(grid) or not ((grid >= 0) & (grid < np.inf)).all():
        raise ValueError(f"{name} must be finite and not negative, not {lambdas!r:.80}")
    return -np.sort(-grid)


def _numbers(name: str, values: Any) -> Floats:
    try:
        return np.array(values, np.float64)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must hold numbers, not {values!r:.80}") from None


def _by_name(name: str, values: Any, design: Design) -> list[tuple[tuple[int, ...], Any]] | None:
    """The columns of each entry and its value, if the argument names columns or terms."""
    if not (
        isinstance(values, Mapping)
        or (is_pandas(values, "Series") and values.index.inferred_type == "string")
    ):
        return None
    known = {column: (j,) for j, column in enumerate(design.names)} | design.terms
    if unknown := [key for key, _ in values.items() if str(key) not in known]:
        raise ValueError(
            f"{name} names {listing(unknown)}, but the terms of X are {listing(list(design.terms), 12)}"
        )
    return [(known[str(key)], value) for key, value in values.items()]


def _require_each(name: str, values: Any, design: Design) -> None:
    if np.shape(values) != (len(design.names),):
        raise ValueError(
            f"{name} must have a value for each of the {len(design.names):,} columns of X, or be a dict by "
            f"name, but its shape is {np.shape(values)}"
        )


def _read_factors(penalty_factor: Any, design: Design) -> Floats:
    """As in glmnet they sum to the number of columns, with an infinite one counted as 1."""
    factors = np.ones(len(design.names))
    if (named := _by_name("penalty_factor", penalty_factor, design)) is not None:
        for columns, value in named:
            factors[list(columns)] = _numbers("penalty_factor", value)
    elif penalty_factor is not None:
        _require_each("penalty_factor", factors := _numbers("penalty_factor", penalty_factor), design)
    if len(wrong := np.flatnonzero(~(factors >= 0))):
        raise ValueError(
            f"penalty_factor is negative or missing for {listing([design.names[j] for j in wrong])}"
        )
    return factors / (np.where(factors < np.inf, factors, 1).mean() or 1)


def _read_groups(groups: Any, design: Design) -> NDArray[np.int32]:
    codes = np.arange(len(design.names), dtype=np.int32)
    if groups is None:
        return codes
    if isinstance(groups, str):
        if groups != "terms":
            raise ValueError(f'groups must be "terms", a label for each column, or a dict, not {groups!r}')
        groups = {term: term for term in design.terms}
    if (named := _by_name("groups", groups, design)) is not None:
        firsts: dict[Any, int] = {}
        for columns, label in named:
            codes[list(columns)] = firsts.setdefault(label, columns[0])
        return np.unique(codes, return_inverse=True)[1].astype(np.int32)
    _require_each("groups", groups, design)
    require_present({"groups": (labels := to_column(groups, "groups"))})
    return np.ascontiguousarray(cross([labels]).codes)
