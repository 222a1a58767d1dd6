"""A fit's effects as the table of a paper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import floor, isinf, isnan, log10
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np

from raphson._data.numeric import Floats
from raphson._extras import require
from raphson._plots.forest import Forest, plot_forest
from raphson._regression.effect import Differences, Effect, is_ratio
from raphson._regression.table_rows import Section
from raphson._result import Result
from raphson._state import Array, Sizes, among, each, expect, whole
from raphson._summary import Table, interval_columns, journal_p

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes

HEADING, REFERENCE, ESTIMATE, BLANK = ROLES = "heading", "reference", "estimate", "blank"
_LARGE = 1e5  # from here on, a number is written with an exponent


@dataclass(frozen=True, eq=False, repr=False)
class EffectTable(Result, kind="effect_table"):
    """Each variable's effects, as `table` returns them. Every attribute has an entry for each row.

    A variable with several levels has a heading, whose `p` is the Wald test of all its coefficients.

    Attributes
    ----------
    terms, levels : tuple of str
        The labels. The level is empty in a heading, and for a variable that has only one row.
    n, events : ndarray
        The counts, or NaN. Rows count by their weights, unless the fit is robust.
    """

    terms: tuple[str, ...]
    levels: tuple[str, ...]
    n: Annotated[Floats, Array("rows")]
    events: Annotated[Floats, Array("rows")]
    _roles: Annotated[tuple[str, ...], each(among(ROLES), kind=tuple)]
    _adjusted: Annotated[Floats, Array("rows", "numbers")]  # the estimate, its interval and p
    _univariable: Annotated[Floats, Array("rows", "numbers")] | None
    _measure: str
    _level: float
    _digits: Annotated[int, whole(16)]

    @property
    def estimate(self) -> Floats:
        """The adjusted ratio, or in a model without ratios the difference."""
        return self._adjusted[:, 0]

    @property
    def lower(self) -> Floats:
        """The lower end of the confidence interval of `estimate`."""
        return self._adjusted[:, 1]

    @property
    def upper(self) -> Floats:
        """The upper end of the confidence interval of `estimate`."""
        return self._adjusted[:, 2]

    @property
    def p(self) -> Floats:
        """Wald's p-value."""
        return self._adjusted[:, 3]

    def to_pandas(self) -> "pandas.DataFrame":
        """The unrounded values as a data frame, indexed by term and level."""
        pandas, columns = require("pandas", "pandas"), self._counts()
        for name, (middle, lower, upper, p) in ((name, own.T) for name, own in self._models().items()):
            found = {self._measure: middle} | interval_columns(lower, upper, self._level) | {"p": p}
            columns |= {f"{name} " * (name == "univariable") + key: own for key, own in found.items()}
        index = pandas.MultiIndex.from_arrays([self.terms, self.levels], names=["term", "level"])
        return pandas.DataFrame(columns, index=index)

    def plot(self, *, ax: "Axes | None" = None) -> "Axes":
        """Draw the table as a forest plot."""
        table = self._table()
        texts = [(name.rstrip(), list(cells)) for name, cells in table.columns.items()]
        roles, split = np.array(self._roles), len(self._counts())
        series = {
            name: np.where(roles[:, None] == ESTIMATE, own[:, :3], np.nan)
            for name, own in self._models().items()
        }
        title = f"{self._measure} ({100 * self._level:g}% CI)"
        indented, references = np.array(self.levels) != "", roles == REFERENCE
        forest = Forest(table.labels, indented, references, series, texts[:split], texts[split:])
        return plot_forest(forest, title, is_ratio(self._measure), ax)

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        expect(vars(self), **dict.fromkeys(("terms", "levels", "_roles"), each(str, len(self.n), tuple)))

    def _counts(self) -> dict[str, Any]:
        return {
            name: own for name, own in (("n", self.n), ("events", self.events)) if not np.isnan(own).all()
        }

    def _models(self) -> dict[str, Floats]:
        if self._univariable is None:
            return {"": self._adjusted}
        return {"univariable": self._univariable, "adjusted": self._adjusted}

    def _table(self) -> Table:
        columns = {
            name: ["" if isnan(v) else f"{v:,.0f}" for v in own] for name, own in self._counts().items()
        }
        for i, (name, found) in enumerate(self._models().items()):
            roles = [ESTIMATE if role == BLANK and name != "univariable" else role for role in self._roles]
            texts = [self._describe(role, *row[:3]) for role, row in zip(roles, found.tolist(), strict=True)]
            columns[f"{name or self._measure} ({100 * self._level:g}% CI)"] = texts
            columns["p" + " " * i] = ["" if isnan(p) else journal_p(p) for p in found[:, 3]]
        labels = [level or term for term, level in zip(self.terms, self.levels, strict=True)]
        title = "" if self._univariable is None else self._measure
        return Table(labels, columns, title, indented={i for i, level in enumerate(self.levels) if level})

    def _describe(self, role: str, middle: float, lower: float, upper: float) -> str:
        if role != ESTIMATE:
            return "reference" if role == REFERENCE else ""
        if isnan(middle):
            return "left out"
        if isinf(upper):
            return "not finite"
        ratio, decimals = is_ratio(self._measure), self._digits
        if (width := upper - lower) > 0:  # enough to tell the ends apart
            decimals = max(decimals, (not ratio) - floor(log10(width / 2)))

        def number(value: float) -> str:
            is_extreme = abs(value) >= _LARGE or (ratio and round(value, decimals) == 0)
            return f"{value:.2g}" if is_extreme else f"{value:.{decimals}f}"

        return (
            f"{number(middle)} ({'no interval' if isnan(width) else f'{number(lower)} to {number(upper)}'})"
        )


Estimator = Callable[[Differences], Effect]
Tester = Callable[[Sequence[int]], float]


def report(section: Section, estimate: Estimator, test: Tester, level: float) -> Floats:
    """The numbers in each row of a section."""
    differences, rows = section.differences, np.empty((0, 4))
    if differences is not None:
        rows = estimate(differences)._reported(level)
    rows[np.isinf(rows[:, 2]), 3] = np.nan  # Wald's test says nothing of an infinite estimate
    if section.reference is not None:
        rows[section.reference, 1:] = np.nan
    if _has_heading(section):
        is_joint = differences is None or len(section.tested) > 1
        rows = np.vstack([[np.nan, np.nan, np.nan, test(section.tested) if is_joint else np.nan], rows])
    return rows


def assemble(
    sections: Sequence[Section],
    adjusted: Sequence[Floats],
    univariable: Sequence[Floats | None] | None,
    measure: str,
    level: float,
    digits: int,
) -> EffectTable:
    """From the `report` of each section. An interaction has no univariable one."""
    terms: list[str] = []
    levels: list[str] = []
    roles: list[str] = []
    counts = []
    for section in sections:
        names = [""] * _has_heading(section) + list(section.levels) or [""]
        own = [ESTIMATE if section.own else BLANK] * len(names)
        if _has_heading(section):
            own[0] = HEADING
        if section.reference is not None:
            own[1 + section.reference] = REFERENCE
        found = np.full((len(names), 2), np.nan)
        if section.counts is not None:
            found[-len(section.counts) :] = section.counts
        terms += [section.title] * len(names)
        levels, roles = levels + names, roles + own
        counts.append(found)
    crude = None
    if univariable is not None:
        pairs = zip(univariable, adjusted, strict=True)
        crude = np.vstack([np.full(like.shape, np.nan) if own is None else own for own, like in pairs])
    n, events = np.vstack(counts).T.copy()
    rest = np.vstack(adjusted), crude, measure, float(level), digits
    return EffectTable(tuple(terms), tuple(levels), n, events, tuple(roles), *rest)


def _has_heading(section: Section) -> bool:
    return bool(section.levels) or section.differences is None
