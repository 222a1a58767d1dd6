"""One variable of a design, numeric or categorical, and the columns that it gives."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from raphson._data.columns import Column
from raphson._data.defaults import REMEDY, Defaults, repeat_default
from raphson._data.expression import Expression
from raphson._data.groups import Groups, to_groups
from raphson._data.labels import advice_on_marks, check_labels
from raphson._data.messages import Positions, describe_cells, listing
from raphson._data.numeric import find_missing, is_number_text, to_numbers
from raphson._data.plain import Label, plain_copy, plain_label
from raphson._data.probes import Probe
from raphson._extras import require
from raphson._state import each, expect, finite, optional, whole

# The columns of a numeric factor, or the codes of a categorical one as its only column.
Values: TypeAlias = list[NDArray[Any]]

MOST_LEVELS = 10_000
# Text with more levels than this is looked at for signs that it is not a category.
_FEW_LEVELS = 10
# With more than this, so is a declared category.
_MANY_LEVELS = 1000


class Factor:
    """A column or an expression, with its coding.

    Attributes
    ----------
    name : str
        The start of its columns' names.
    source : str or Expression
        The column that it is, or the code that computes it.
    suffixes : list of str
        The ends of its columns' names; for a categorical, those of its contrasts.
    levels : list or None
        None for a numeric factor.
    contrasts : int or ndarray
        The position of the reference level, or a matrix with a row for each level.
    row_wise : bool
        False if its value in a row depends on the other rows, so that it means nothing on new data.
    probe : Probe or None
        What its code gave on made-up rows at the fit. Plain arithmetic needs none.
    default : int or None
        The position of the level that stands in for unseen ones.
    """

    __slots__ = (
        "_is_checked",
        "contrasts",
        "default",
        "levels",
        "name",
        "probe",
        "row_wise",
        "source",
        "suffixes",
    )

    def __init__(self, name: str, source: str | Expression) -> None:
        self.name = name
        self.source = source
        self.suffixes = [""]
        self.levels: list[Any] | None = None
        self.contrasts: int | NDArray[np.float64] = 0
        self.row_wise = True
        self.probe: Probe | None = None
        self.default: int | None = None
        self._is_checked = False

    @property
    def variables(self) -> list[str]:
        """The table's columns that it reads."""
        return [self.source] if isinstance(self.source, str) else self.source.columns

    @property
    def required(self) -> list[str]:
        """Those of `variables` in which a missing value makes the row missing."""
        return [self.source] if isinstance(self.source, str) else self.source.required

    @property
    def reference(self) -> Any:
        """The level with which each of its columns compares another, or None if there is none."""
        if self.levels is None or len(self.levels) < 2:
            return None
        if isinstance(self.contrasts, int):
            return self.levels[self.contrasts]
        coded = self.contrasts.any(axis=1)
        is_treatment = np.array_equal(self.contrasts[coded], np.eye(len(self.levels) - 1))
        return self.levels[coded.argmin()] if is_treatment else None

    def powers(self) -> Counter[str]:
        """The factor as a product: the power of each of its variables."""
        return Counter([self.source]) if isinstance(self.source, str) else self.source.powers()

    def learn(
        self, columns: Mapping[str, Column], n: int, kept: Positions | None, options: Mapping[str, Any] | None
    ) -> Values:
        """Settle the coding on the fit's rows. `options` are the arguments of C(), if it has one."""
        if isinstance(self.source, Expression):
            self.source.check_text(columns)
        parts = self._parts(columns, n, kept, learn=True)
        first = next(iter(parts.values()))
        if options is not None or isinstance(first, Groups):
            if len(parts) > 1:
                raise ValueError(f"{self.name} gives several columns, and so cannot be categorical")
            groups = to_groups(first)
            _check_categorical(self.name, groups, declared=options is not None or groups.declared)
            if not options or "levels" not in options:
                check_labels(self.name, groups if isinstance(first, Groups) else first)
            values = [self._learn_levels(groups, **options or {})]
        else:
            self.suffixes = list(parts)
            values = [to_numbers(part, self.name) for part in parts.values()]
        if isinstance(self.source, Expression) and not self.source.is_arithmetic(columns):
            self.row_wise = not self.source.summarises_rows and self._agrees_row_by_row(columns, values)
            if self.row_wise and (probe := Probe.of(self.source, columns)) is not None:
                self.row_wise = probe.fills_row_by_row(self.source)
                self.probe, self._is_checked = probe, True
        return values

    def check_meaning(self) -> None:
        """Refuse code that has changed since the fit. The caller's own functions may change at any time."""
        source = self.source
        if self.probe and isinstance(source, Expression) and not (self._is_checked and source.scope.is_fixed):
            self.probe.check(source)
            self._is_checked = True

    def evaluate(self, columns: Mapping[str, Column], n: int, *, unseen_as_first: bool = False) -> Values:
        """The values for new rows."""
        if not self.row_wise:
            raise ValueError(
                f"{self.name} depends on all the rows at once, so it would mean something else on new data. "
                "Fit with center() or scale(), which remember the fit's rows, or make it a column of data"
            )
        self.check_meaning()
        parts = self._parts(columns, n, None, learn=False).values()
        if self.levels is None:
            return [to_numbers(part, self.name) for part in parts]
        if (default := 0 if unseen_as_first else self.default) is None:
            return [to_groups(part).match(self.levels, self.name, f". {REMEDY}") for part in parts]
        codes = (to_groups(part).codes_among(self.levels) for part in parts)
        return [np.where(own < 0, np.int32(default), own) for own in codes]

    def with_defaults(self, defaults: Defaults) -> "Factor":
        """A copy that gives unseen levels the one at the defaults, if all its variables have one."""
        factor = copy(self)
        factor.default = None
        if all(name in defaults for name in self.variables):
            values = factor.evaluate({name: repeat_default(defaults[name], 1) for name in self.variables}, 1)
            factor.default = None if self.levels is None else int(values[0][0])
        return factor

    def names(self, full: bool) -> list[str]:
        """The names of its columns: with `full`, one for each level."""
        suffixes = [f"[{level}]" for level in self.levels] if full and self.levels else self.suffixes
        return [self.name + suffix for suffix in suffixes]

    def has_indicators(self, full: bool) -> bool:
        """Whether each of those columns marks the rows of one level."""
        return self.levels is not None and (full or isinstance(self.contrasts, int))

    def indicators(self, values: Values, full: bool) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """If so, the column of each row's level, and whether it has one."""
        (codes,) = values
        if full:
            return codes, np.ones(len(codes), bool)
        return codes - (codes >= max(int(self.contrasts), 1)), codes != self.contrasts

    def basis(self, values: Values, full: bool) -> Values:
        """The columns that `names` names."""
        if self.levels is None:
            return values
        if full or isinstance(self.contrasts, int):
            return [values[0] == code for code in range(len(self.levels)) if full or code != self.contrasts]
        return [weights[values[0]] for weights in self.contrasts.T]

    def _parts(
        self, columns: Mapping[str, Column], n: int, kept: Positions | None, *, learn: bool
    ) -> dict[str, Column]:
        if isinstance(self.source, str):
            return {"": columns[self.source]}
        parts = self.source.evaluate(columns, n, learn=learn)
        for mask in find_missing(parts).values():
            raise ValueError(describe_cells({f"{self.name} in the formula": mask}, "undefined value", kept))
        return parts

    def _learn_levels(
        self, groups: Groups, contrasts: Any = None, levels: Sequence[Any] | None = None
    ) -> NDArray[np.int32]:
        self.levels, codes = list(groups.levels), groups.codes
        if levels is not None:
            wanted = dict.fromkeys(map(plain_label, levels))
            if others := [level for level in self.levels if level not in wanted]:
                raise ValueError(f"{self.name} has {listing(others)}, which its levels= leaves out")
            self.levels = [level for level in wanted if level in groups.levels]
            codes = groups.codes_among(self.levels)
        if contrasts is None or len(self.levels) == 1:
            self.suffixes = [f"[T.{level}]" for level in self.levels[1:]]
        else:
            self._learn_contrasts(contrasts, self.levels)
        return codes

    def _learn_contrasts(self, contrasts: Any, levels: list[Any]) -> None:
        module = require("formulaic.transforms.contrasts", "formula")
        try:
            contrasts = contrasts() if isinstance(contrasts, type) else contrasts
            contrasts = (
                contrasts if isinstance(contrasts, module.Contrasts) else module.CustomContrasts(contrasts)
            )
            self.contrasts = np.array(contrasts.get_coding_matrix(levels), dtype=np.float64)
        except (ValueError, IndexError) as error:
            raise ValueError(
                f"the contrasts of {self.name} do not suit {listing(levels)}: {error}"
            ) from error
        if (reference := self.reference) is not None:
            self.contrasts = levels.index(reference)
        template = contrasts.get_factor_format(levels)
        self.suffixes = [template.format(name="", field=f) for f in contrasts.get_coding_column_names(levels)]

    def _agrees_row_by_row(self, columns: Mapping[str, Column], values: Values) -> bool:
        # A mean, a rank or a quantile that is computed afresh shows when an extreme row is taken alone.
        numbers = [values[0], *(v for name in self.variables if not isinstance(v := columns[name], Groups))]
        for row in {int(row) for column in numbers for row in (column.argmin(), column.argmax())}:
            alone = {name: _one_row(columns[name], row) for name in self.variables}
            try:
                again = self.evaluate(alone, 1)
            except (ValueError, TypeError):
                return False
            expected = np.array([column[row] for column in values], dtype=np.float64)
            rounding = 1e-9 * np.abs(expected[np.isfinite(expected)]).max(initial=0)
            if not np.allclose(np.concatenate(again), expected, rtol=0, atol=rounding):
                return False
        return True

    def to_state(self) -> dict[str, Any]:
        """The factor as plain data."""
        keys = "name", "suffixes", "levels", "contrasts", "row_wise"
        state = {key: plain_copy(getattr(self, key)) for key in keys}
        if self.default is not None:
            state["default"] = self.default
        if self.probe is not None:
            state["probe"] = plain_copy(self.probe._asdict())
        return state | {"source": self.source if isinstance(self.source, str) else self.source.to_state()}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Factor":
        """The inverse of `to_state`."""
        expect(state, name=str, suffixes=each(str), levels=optional(each(Label)), row_wise=bool)
        source, count, width = state["source"], len(state["levels"] or [None]), len(state["suffixes"])
        expect(state, contrasts=whole(count) if isinstance(state["contrasts"], int) else finite(count, width))
        if state["levels"] is not None and isinstance(state["contrasts"], int):
            expect(state, levels=each(Label, width + 1))
        factor = cls(state["name"], source if isinstance(source, str) else Expression.from_state(source))
        factor.suffixes, factor.levels = state["suffixes"], state["levels"]
        factor.contrasts, factor.row_wise = state["contrasts"], state["row_wise"]
        factor.default = state.get("default")
        expect({"default": factor.default}, default=optional(whole(count)))
        if isinstance(factor.source, Expression):
            factor.row_wise &= not factor.source.summarises_rows  # which version 1 did not look for
            if "probe" in state:
                factor.probe = Probe.from_state(state["probe"], factor.source)
                if factor.source.scope.has_imports():
                    factor.check_meaning()
        return factor


def _one_row(column: Column, row: int) -> Column:
    one = column[np.array([row])]
    return one.compact() if isinstance(one, Groups) else one


def _check_categorical(name: str, groups: Groups, *, declared: bool) -> None:
    """Refuse text that is no category: identifiers, or numbers that were not read as numbers."""
    many = groups.count > _FEW_LEVELS
    if not declared:
        sample = groups.labels[:: max(1, groups.count // 100)]
        mixed = any(isinstance(label, int | float) for label in sample)
        if mixed or (many and 2 * sum(map(is_number_text, sample)) > len(sample)):
            odd = sorted((label for label in groups.levels if isinstance(label, str)), key=is_number_text)
            raise TypeError(
                f"{name} looks numeric, but has text: {listing(odd or groups.levels, 3)}. Convert it to "
                f"numbers or, if these are categories, give it a categorical type or write C({name})"
                + advice_on_marks(odd)
            )
    suspect = groups.count > _MANY_LEVELS if declared else many
    if groups.count > MOST_LEVELS or (suspect and 2 * groups.count > len(groups)):
        raise ValueError(
            f"{name} has {groups.count} different values in {len(groups)} rows, too many to give each a "
            f"column (the limit is {MOST_LEVELS}, or half the rows). If it is an identifier, "
            "leave it out of X, or pass it as strata= or cluster="
        )
