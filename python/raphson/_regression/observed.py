"""The variables of a fit's own rows, and the values that a caller gives to variables."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data import Design, Groups, Rows
from raphson._data.columns import Column, to_column
from raphson._data.frames import is_scalar
from raphson._data.groups import object_array, to_groups
from raphson._data.messages import listing
from raphson._data.numeric import Floats, require_present, to_numbers

Setting = dict[str, Column]  # one value, as a column of one row, for each of some variables


class Observed(NamedTuple):
    """The rows with their covariates. Each adds `sizes` and `events` to counts, and `shares` to a mean."""

    rows: Rows
    sizes: Floats
    events: Floats | None
    shares: Floats | None

    def column(self, name: str) -> Column:
        """One of the design's variables, in all the rows."""
        design = self.rows.design
        if name not in design.encoded:
            return self.rows.x[:, design.names.index(name)]
        if self.rows.raw is None:
            raise ValueError(
                f"this needs the values of {name!r}, which format version 1 did not store. Fit again"
            )
        return self.rows.raw[name]

    def has(self, names: Iterable[str]) -> bool:
        """Whether `column` can give these."""
        return self.rows.raw is not None or set(names).isdisjoint(self.rows.design.encoded)

    def present(self, name: str) -> Column:
        """A variable, in the rows that count."""
        return self.column(name)[self.sizes > 0]

    def levels(self, name: str) -> tuple[Any, ...] | None:
        """Those of a variable that is categorical, a column of zeros and ones, or the strata; else None."""
        rows = self.rows
        if (levels := declared_levels(rows.design, name)) is not None:
            return levels
        if name not in rows.design.variables:
            return to_groups(self.strata()[name]).levels if name in rows.grouping.strata_columns else None
        values = self.present(name)
        if isinstance(values, Groups):
            return values.compact().levels
        is_binary = (
            values.dtype.kind in "biuf" and np.isin(values, (0, 1)).all() and values.any() != values.all()
        )
        return to_groups(values).levels if is_binary else None

    def quantiles(self, name: str, shares: Any) -> Floats:
        """Those of a numeric variable. Each is one of its values."""
        values, weights = to_numbers(self.present(name), f"column {name!r}"), self.weights()[self.sizes > 0]
        order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
        passed = np.cumsum(weights[order])
        return np.asarray(values[order[passed.searchsorted(np.multiply(shares, passed[-1]))]], np.float64)

    def weights(self) -> Floats:
        """How much of the population each row stands for."""
        return np.ones(len(self.rows)) if self.shares is None else self.shares

    def strata(self) -> dict[str, Column]:
        """The columns that gave the strata."""
        strata, names = self.rows.strata, self.rows.grouping.strata_columns
        if strata is None or not names:
            return {}
        parts = [strata.levels] if len(names) == 1 else list(zip(*strata.levels, strict=True))
        codes = strata.codes.astype(np.intp)
        return {name: to_column(list(part), name)[codes] for name, part in zip(names, parts, strict=True)}

    def tally(self, codes: NDArray[Any], levels: int) -> Floats:
        """The size and the events of each level, given the code of each row that counts."""
        counted = self.sizes > 0
        events = np.full(len(self.sizes), np.nan) if self.events is None else self.events
        return np.column_stack([np.bincount(codes, own[counted], levels) for own in (self.sizes, events)])


def declared_levels(design: Design, name: str) -> tuple[Any, ...] | None:
    """Those of a categorical variable, with the reference first."""
    for factor in () if design.encoding is None else design.encoding.factors:
        if factor.source == name and factor.levels is not None:
            first = factor.levels[0] if factor.reference is None else factor.reference
            return (first, *(level for level in factor.levels if level != first))
    return None


def read_values(name: str, values: Any) -> Column:
    """One or more values for a variable."""
    if isinstance(values, np.ndarray):
        values = np.atleast_1d(values)
    column = to_column([values] if is_scalar(values) else values, repr(name))
    if not len(column):
        raise ValueError(f"there are no values for {name!r}")
    require_present({f"the list of values for {name!r}": column})
    return column


def read_mapping(argument: str, given: Any, known: Iterable[str]) -> Mapping[str, Any]:
    """An optional argument that has something for each of some `known` names."""
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise TypeError(f"{argument} must be a dict whose keys name variables, not {given!r:.80}")
    require_known(argument, given, known)
    return given


def require_known(argument: str, names: Iterable[str], known: Iterable[str]) -> None:
    """Refuse names that the model does not have."""
    choices = dict.fromkeys(known)
    if unknown := [name for name in names if name not in choices]:
        raise ValueError(
            f"{argument} names {listing(unknown)}, but the model has {listing(list(choices), 20) or 'none'}"
        )


def combinations(values: Mapping[str, Any]) -> list[Setting]:
    """Each way to pick one of each variable's values. The first variable varies fastest."""
    columns = {name: read_values(name, own) for name, own in values.items()}
    picks = product(*(range(len(column)) for column in reversed(columns.values())))
    return [
        {name: column[np.array([i])] for (name, column), i in zip(columns.items(), pick[::-1], strict=True)}
        for pick in picks
    ]


def repeated(column: Column, n: int) -> Column:
    """A column of `n` rows, from one of that many or of one."""
    return column if len(column) == n else column[np.zeros(n, np.intp)]


def cells(column: Column) -> NDArray[Any]:
    """A column's values or labels."""
    return object_array([*column.levels, None])[column.codes] if isinstance(column, Groups) else column


def spell(value: Any) -> str:
    """A value, as a label."""
    return f"{value:.7g}" if isinstance(value, float | np.floating) else str(value)


def describe(setting: Setting) -> str:
    """As in "arm = B, age = 60"."""
    return ", ".join(f"{name} = {spell(cells(column)[0])}" for name, column in setting.items())
