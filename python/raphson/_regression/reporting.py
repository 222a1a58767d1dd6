"""Effects, their table and their pictures: for a fit, and for fits that have been pooled."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from raphson._arguments import critical_value, read_flag, read_integer
from raphson._data import Design, Grouping
from raphson._data.numeric import Floats
from raphson._plots.effect import plot_effect
from raphson._regression.effect import Differences, Effect, is_ratio, read_differences
from raphson._regression.effect_curves import read_curves
from raphson._regression.observed import Observed, require_known
from raphson._regression.table import EffectTable, assemble, report
from raphson._regression.table_rows import Layout, Section
from raphson._summary import Summarised, Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Reporting(Summarised, ABC):
    """Coefficients that belong to a design. A subclass can estimate and test combinations of its slopes."""

    __slots__ = ()
    __iter__ = None  # or else indexing by name would make it a sequence

    if TYPE_CHECKING:

        @property
        def _design(self) -> Design: ...
        @property
        def _grouping(self) -> Grouping: ...

    @property
    @abstractmethod
    def names(self) -> tuple[str, ...]:
        """The name of each coefficient."""

    @property
    @abstractmethod
    def coef(self) -> Floats:
        """The coefficients."""

    @abstractmethod
    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""

    @property
    @abstractmethod
    def _measure(self) -> str:
        """What a slope measures, such as "hazard ratio"."""

    @abstractmethod
    def _effects(self, differences: Differences) -> Effect:
        """The differences times the slopes."""

    @abstractmethod
    def _test_columns(self, columns: Sequence[int]) -> float:
        """The p-value of Wald's test that the slopes of these columns are zero."""

    @abstractmethod
    def _with_columns(self, columns: Sequence[int]) -> "Reporting":
        """The same model of the same rows, with only these columns."""

    @abstractmethod
    def _observed(self) -> Sequence[Observed]:
        """The rows of each fit, or nothing without them."""

    @property
    def _varying(self) -> Collection[int]:
        """The columns whose effects change with time."""
        return ()

    def __getitem__(self, name: str) -> float:
        """The coefficient of this name."""
        return by_name(self.names, self.coef, name)

    def effect(self, X: Any, reference: Any) -> Effect:
        """Compare each new row with its reference row, through any splines and interactions.

        Both are taken to have the same stratum and offset.

        Parameters
        ----------
        X : array, data frame or dict
            The new rows, as for `predict`. A frame or dict may leave out variables that have no bearing on
            the comparison: ``fit.effect({"age": [50, 70]}, {"age": 60})``.
        reference : array, data frame or dict
            One row, or one for each of `X`. A variable that is given on one side only has that value on both.
        """
        differences = read_differences(self._design, self._grouping, X, reference)
        return replace(self._effects(differences), _labels=differences.labels)

    def table(
        self,
        level: float = 0.95,
        *,
        terms: Sequence[str] | None = None,
        labels: Mapping[str, str] | None = None,
        levels: Mapping[str, Mapping[Any, str]] | None = None,
        per: Mapping[str, float] | None = None,
        at: Mapping[str, Any] | None = None,
        univariable: bool = False,
        digits: int = 2,
    ) -> EffectTable:
        """Each variable's effects as a paper shows them, with reference rows and counts by level.

        A spline or polynomial is shown by its quartiles against its median, and never by its columns. The
        label of a variable in an interaction says at which values the others are held.

        Parameters
        ----------
        level : float
            The confidence level.
        terms : list of str, optional
            The variables and interactions to show, in order. The estimates are still adjusted for all.
        labels : dict, optional
            What to call variables: ``{"age": "Age, years"}``.
        levels : dict, optional
            What to call their levels: ``{"sex": {1: "Male", 2: "Female"}}``.
        per : dict, optional
            The step for which a numeric variable's effect is given: ``{"age": 10}``.
        at : dict, optional
            The values at which to show a variable, with the reference first: ``{"age": [60, 40, 80]}``. One
            value, or one level, only sets the reference.
        univariable : bool
            Whether to add each variable's effects without the others: in the same rows, and with the same
            strata, offset, weights and clusters.
        digits : int
            The decimals to print. A narrow interval gets more.
        """
        critical_value(level)
        digits, crude = min(read_integer("digits", digits, 0), 15), None
        sections = Layout(self._design, self._observed(), labels, levels, per, at).sections(terms)
        sections = [
            section if set(section.tested).isdisjoint(self._varying) else section.varying()
            for section in sections
        ]
        if not sections:
            raise ValueError("there are no covariates to show")
        adjusted = [report(section, self._effects, self._test_columns, level) for section in sections]
        if read_flag("univariable", univariable):
            crude = [self._report_alone(section, level) if section.own else None for section in sections]
        return assemble(sections, adjusted, crude, self._measure, level, digits)

    def plot_forest(self, level: float = 0.95, *, ax: "Axes | None" = None, **options: Any) -> "Axes":
        """Draw `table`, which takes the other `options`: `terms`, `labels`, `univariable` and the rest."""
        return self.table(level, **options).plot(ax=ax)

    def plot_effect(
        self,
        variable: str,
        reference: Any = None,
        *,
        values: Any = None,
        at: Mapping[str, Any] | None = None,
        along: str | None = None,
        level: float | None = 0.95,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw one variable's effect against a reference value, with its pointwise band.

        Parameters
        ----------
        variable : str
            A numeric variable gets a curve, and a categorical one a point for each level.
        reference : optional
            By default the median, or the reference level.
        values : array, optional
            Those of the horizontal axis. By default they span the middle 98% of the rows.
        at : dict, optional
            Values of the variables that interact with it. There is a curve for each combination. By default
            a numeric one is at its median, and a categorical one takes each of its levels.
        along : str, optional
            A variable that interacts with a categorical `variable`, to take the horizontal axis:
            ``fit.plot_effect("arm", along="age")`` shows the effect of the arm at each age.
        level : float or None
            The band's confidence level, or None for no band.
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, on a new figure.
        """
        observed = next(iter(self._observed()), None)
        plan = read_curves(self._design, observed, variable, reference, values, at, along)
        shown = 1 if level is None else 3
        curves = {
            label: self._effects(own)._reported(0.95 if level is None else level)[:, :shown]
            for label, own in plan.curves.items()
        }
        return plot_effect(
            plan.axis, curves, f"{self._measure} against {plan.reference}", is_ratio(self._measure), ax
        )

    def _report_alone(self, section: Section, level: float) -> Floats:
        """A section in the model that has no other."""
        alone, columns, differences = (
            self._with_columns(section.own),
            range(len(section.own)),
            section.differences,
        )
        if differences is not None:
            own = np.isin(differences.columns, section.own)
            differences = Differences(differences.values[:, own], columns)
        section = section._replace(differences=differences, tested=columns)
        return report(section, alone._effects, alone._test_columns, level)


def by_name(names: tuple[str, ...], coef: Floats, name: str) -> float:
    """One coefficient, or a KeyError that lists the names."""
    try:
        require_known("the index", [name], names)
    except ValueError as error:
        raise KeyError(*error.args) from None
    return float(coef[names.index(name)])
