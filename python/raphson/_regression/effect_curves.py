"""The comparisons that the picture of one variable's effect shows."""

from typing import Any, NamedTuple

import numpy as np

from raphson._data import Design, Groups
from raphson._data.columns import Column
from raphson._data.numeric import to_numbers
from raphson._plots.effect import Axis
from raphson._regression.effect import Differences, differences
from raphson._regression.observed import (
    Observed,
    Setting,
    cells,
    combinations,
    declared_levels,
    describe,
    read_mapping,
    read_values,
    repeated,
    require_known,
    spell,
)
from raphson._regression.table_rows import rounded

_POINTS = 200
_MOST_CURVES = 20


class Curves(NamedTuple):
    """Under each curve's label, a comparison for each place on the axis."""

    axis: Axis
    reference: str
    curves: dict[str, Differences]


def read_curves(
    design: Design,
    observed: Observed | None,
    variable: str,
    reference: Any,
    values: Any,
    at: Any,
    along: str | None,
) -> Curves:
    """See `plot_effect`."""
    require_known("variable", [variable], design.variables)
    others = [name for name in design.variables if name != variable]
    require_known("along", [] if along is None else [along], others)
    horizontal, typical = variable if along is None else along, _Typical(design, observed)
    places = read_values(horizontal, typical.span(horizontal) if values is None else values)
    if is_numeric := not isinstance(places, Groups) and typical.levels(horizontal) is None:
        places = np.sort(to_numbers(places, "values"))
    base = read_values(variable, typical.values(variable)[0] if reference is None else reference)
    if len(base) > 1:
        raise ValueError(f"reference must be one value, not {reference!r:.80}")

    modifiers = {name for own in design.sources if variable in own for name in own}
    held = dict(read_mapping("at", at, [name for name in design.variables if name != horizontal]))
    held |= {name: typical.values(name) for name in others if name in modifiers - {horizontal, *held}}
    if along is not None and variable not in held:
        if (levels := typical.levels(variable)) is None:
            raise ValueError(
                f"along needs the values of {variable!r} to compare: pass at={{{variable!r}: [...]}}"
            )
        held[variable] = [level for level in levels if level != cells(base)[0]]
    if len(settings := combinations(held)) > _MOST_CURVES:
        raise ValueError(
            f"that would be {len(settings)} curves, and the most is {_MOST_CURVES}. Choose some with at="
        )

    def compare(setting: Setting) -> Differences:
        new = {name: repeated(own, len(places)) for name, own in setting.items()} | {horizontal: places}
        return differences(
            design, new, new | {variable: repeated(base, len(places))}, [variable], len(places)
        )

    axis = Axis(horizontal, list(map(spell, cells(places))) if not is_numeric else np.asarray(places), None)
    if is_numeric:
        axis = axis._replace(rug=typical.rug(horizontal, places))
    return Curves(axis, describe({variable: base}), {describe(own): compare(own) for own in settings})


class _Typical(NamedTuple):
    """Default values for variables."""

    design: Design
    observed: Observed | None

    def levels(self, name: str) -> tuple[Any, ...] | None:
        return declared_levels(self.design, name) if self.observed is None else self.observed.levels(name)

    def values(self, name: str) -> list[Any]:
        return list(self.levels(name) or rounded(self._rows(name), name, [0.5]))

    def span(self, name: str) -> Any:
        if levels := self.levels(name):
            return list(levels)
        low, high = self._rows(name).quantiles(name, [0.01, 0.99])
        return np.linspace(low, high, _POINTS)

    def rug(self, name: str, places: Column) -> Any:
        if self.observed is None or not self.observed.has([name]):
            return None
        marks = np.unique(self.observed.quantiles(name, np.linspace(0, 1, _POINTS)))
        return marks[(marks >= cells(places)[0]) & (marks <= cells(places)[-1])]

    def _rows(self, name: str) -> Observed:
        if self.observed is None:
            raise ValueError(
                f"without the fit's rows there are no default values of {name!r}. "
                "Pass reference=, values= and at="
            )
        return self.observed
