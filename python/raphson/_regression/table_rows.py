"""The rows of a fit's table: what each compares, whom it counts, and what it is called."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import floor, log10, prod
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data import Design
from raphson._data.encoding import Encoding
from raphson._data.factor import Factor, Values
from raphson._data.formula import main_effects
from raphson._data.groups import to_groups
from raphson._data.numeric import Floats, to_numbers
from raphson._regression.effect import Differences, only
from raphson._regression.observed import Observed, cells, read_mapping, read_values, require_known, spell

_TIMES = " \N{MULTIPLICATION SIGN} "


class Section(NamedTuple):
    """A variable or an interaction: one row, or a heading and a row for each of its `levels`.

    `differences` and `counts` have a row for each of those, or else for the one row. A heading that stands
    alone has none. `own` are the columns of the univariable model, and `tested` those of the heading's test.
    """

    keys: tuple[str, ...]  # the names by which it can be chosen
    title: str
    levels: Sequence[str]
    reference: int | None
    differences: Differences | None
    counts: Floats | None
    own: Sequence[int]
    tested: Sequence[int]

    def varying(self) -> "Section":
        """Just the heading, as no one number is its effect."""
        return Section(self.keys, f"{self.title} (varies with time)", [], None, None, None, [], self.tested)


class Layout:
    """Lays out a design. There is one of `observed` for each fit behind the table, or none without rows."""

    def __init__(
        self, design: Design, observed: Sequence[Observed], labels: Any, levels: Any, per: Any, at: Any
    ) -> None:
        self._encoding = design.encoding or _plain(design.names)
        self._factors, self._columns, self._observed = self._encoding.factors, design.terms, observed
        self._members = {
            term: list(dict.fromkeys(j for block in self._encoding.terms[term] for j, _ in block))
            for term in self._columns
        }
        self._terms_with = defaultdict(list)
        for term, members in self._members.items():
            for j in members:
                self._terms_with[j].append(term)
        self._functions = defaultdict(list)  # the numeric factors of each variable alone
        for j, factor in enumerate(self._factors):
            if factor.levels is None and len(factor.variables) == 1:
                self._functions[factor.variables[0]].append(j)
        widths = Counter[str]()
        for name, members in self._functions.items():
            widths[name] = sum(len(self._factors[j].suffixes) for j in members)
        self._curves = {name for name, width in widths.items() if width > 1}

        known = [*design.variables, *map(_name, self._factors)]
        self._labels = read_mapping("labels", labels, [*known, *self._columns])
        self._levels = read_mapping("levels", levels, known)
        lines = [_name(f) for f in self._factors if f.levels is None and not self._is_curved(f)]
        self._per = read_mapping("per", per, lines)
        if not all(isinstance(step, Real) and 0 < abs(float(step)) < np.inf for step in self._per.values()):
            raise ValueError(f"per must give each variable a finite number other than zero, not {per!r}")
        self._at = read_mapping("at", at, [*self._functions, *(_name(f) for f in self._factors if f.levels)])
        self._values = {name: self._choose_values(name, design.by_name) for name in self._functions}

    def sections(self, terms: Any) -> list[Section]:
        """Those that `terms` names, in its order; by default all."""
        found = list(self._all())
        if terms is None:
            return found
        terms = [terms] if isinstance(terms, str) else list(terms)
        require_known("terms", terms, (key for section in found for key in section.keys))
        chosen = (i for term in terms for i, section in enumerate(found) if term in section.keys)
        return [found[i] for i in dict.fromkeys(chosen)]

    def _all(self) -> Iterator[Section]:
        done: set[int] = set()
        for term, (j, *others) in self._members.items():
            factor = self._factors[j]
            if others:
                yield self._interaction(term)
            elif factor.levels is not None:
                yield self._categorical(j, factor.levels)
            elif not self._is_curved(factor) and len(self._values_of(factor)) < 2:
                yield self._line(j)
            elif len(factor.variables) > 1:
                yield self._compare([j], _name(factor), None, [], None, None)
            elif j not in done:
                done.update(self._functions[name := factor.variables[0]])
                yield self._at_values(name)

    # Main effects.

    def _categorical(self, j: int, levels: Sequence[Any]) -> Section:
        factor, codes = self._factors[j], np.arange(len(levels))
        counts = None
        if factor.row_wise and self._has(factor.variables):
            counts = self._count([_evaluate(factor, own) for own in self._observed], len(levels))
        names = self._spell_levels(_name(factor), levels)
        return self._compare([j], _name(factor), {j: [codes]}, names, self._reference_code(factor), counts)

    def _line(self, j: int) -> Section:
        name, start = _name(self._factors[j]), self._base(j)
        assert start is not None
        return self._compare([j], name, {j: [start[0] + self._per.get(name, 1)]}, [], None, self._total())

    def _at_values(self, name: str) -> Section:
        members, values = self._functions[name], self._values[name]
        if len(values) < 2:
            return self._compare(members, name, None, [], None, self._total())
        ordered, counts = np.unique(values), None
        if self._has([name]) and all(
            np.isin(cells(own.present(name)), ordered).all() for own in self._observed
        ):
            counts = self._count(
                [ordered.searchsorted(cells(own.present(name))) for own in self._observed], len(ordered)
            )
        changed = {j: self._factors[j].evaluate({name: ordered}, len(ordered)) for j in members}
        names = self._spell_levels(name, ordered.tolist())
        return self._compare(members, name, changed, names, int(ordered.searchsorted(values[0])), counts)

    def _compare(
        self,
        members: Sequence[int],
        name: str,
        changed: Mapping[int, Values] | None,
        levels: Sequence[str],
        reference: int | None,
        counts: Floats | None,
    ) -> Section:
        """The effects of `changed` values of some factors, with any that modify them at their bases."""
        terms = list(dict.fromkeys(term for j in members for term in self._terms_with[j]))
        mains = [term for term in terms if len(self._members[term]) == 1]
        own, tested = ([c for term in some for c in self._columns[term]] for some in (mains, terms))
        keys = (name, *mains, *(v for j in members for v in self._factors[j].variables))
        encoding, kept = only(self._encoding, terms)
        bases, title = {j: base for j in kept if (base := self._base(j)) is not None}, self._title(name)
        if changed is None or len(bases) < len(kept):
            return Section(keys, title, [], None, None, self._total(), own, tested)
        n = len(changed[members[0]][0])
        values = [changed.get(j) or [column.repeat(n) for column in bases[j]] for j in kept]
        found = np.asarray(encoding.assemble(values, n)) - encoding.assemble(list(bases.values()), 1)
        if held := dict.fromkeys(self._describe_base(j) for j in kept if j not in members):
            title += f" (at {', '.join(held)})"
        return Section(keys, title, levels, reference, Differences(found, tested), counts, own, tested)

    # Interactions.

    def _interaction(self, term: str) -> Section:
        """A row for each coefficient, unless some of them belong to a curve."""
        members, columns = self._members[term], self._columns[term]
        names = [_name(self._factors[j]) for j in members]
        factors = [self._factors[j] for j in members]
        words = [
            f.variables[0] if self._is_curved(f) and len(f.variables) == 1 else _name(f) for f in factors
        ]
        title = str(self._labels.get(term, _TIMES.join(map(self._title, words))))
        keys = term, ":".join(names), ":".join(words)
        wider = (own for own in self._members.values() if set(members) <= set(own))
        if any(self._is_curved(self._factors[j]) for own in wider for j in own):
            return Section(keys, title, [], None, None, None, [], columns)
        levels = [
            _TIMES.join(filter(None, pick[::-1]))
            for block in self._encoding.terms[term]
            for pick in product(*(self._column_levels(self._factors[j], full) for j, full in reversed(block)))
        ]
        steps = prod(self._per.get(name, 1) for name in names) * np.eye(len(columns))
        return Section(
            keys, title, levels if any(levels) else [], None, Differences(steps, columns), None, [], columns
        )

    def _column_levels(self, factor: Factor, full: bool) -> list[str]:
        if factor.levels is None or not (full or factor.reference is not None):
            return [suffix.strip("[]") for suffix in factor.suffixes]
        return self._spell_levels(_name(factor), [v for v in factor.levels if full or v != factor.reference])

    # The values at which variables are compared, or held.

    def _is_curved(self, factor: Factor) -> bool:
        """Whether its coefficients mean nothing one by one."""
        several = len(factor.suffixes) > 1 or (
            len(factor.variables) == 1 and factor.variables[0] in self._curves
        )
        return factor.levels is None and several

    def _choose_values(self, name: str, by_name: bool) -> Floats:
        """Those at which a variable is shown, with the reference first. A straight line needs none."""
        given = np.empty(0)
        if name in self._at:
            given = to_numbers(read_values(name, self._at[name]), f"at[{name!r}]").astype(np.float64)
        factors = [self._factors[j] for j in self._functions[name]]
        if len(given) > 1 or not (self._has([name]) and all(factor.row_wise for factor in factors)):
            return given
        first = self._observed[0]
        if name in self._curves:
            if not isinstance(column := first.column(name), np.ndarray) or column.dtype.kind not in "biuf":
                return given
            return np.append(given, rounded(first, name, [0.5, 0.25, 0.75])[len(given) :])
        is_column = factors[0].source == name and (by_name or name in self._levels) and name not in self._per
        return np.append(given, [0, 1]) if is_column and first.levels(name) == (0, 1) else given

    def _values_of(self, factor: Factor) -> Floats:
        return self._values[factor.variables[0]] if len(factor.variables) == 1 else np.empty(0)

    def _reference_code(self, factor: Factor) -> int:
        levels, name = factor.levels or [], _name(factor)
        if name in self._at:
            if len(given := read_values(name, self._at[name])) > 1:
                raise ValueError(f"at[{name!r}] must be one level, which becomes the reference")
            return int(to_groups(given).match(levels, f"at[{name!r}]")[0])
        return 0 if factor.reference is None else levels.index(factor.reference)

    def _base(self, j: int) -> Values | None:
        """A factor's value in the reference row, or None for a curve that has no reference."""
        if (factor := self._factors[j]).levels is not None:
            return [np.array([self._reference_code(factor)])]
        if len(values := self._values_of(factor)):
            return factor.evaluate({factor.variables[0]: values[:1]}, 1)
        return None if self._is_curved(factor) else [np.zeros(1)]

    def _describe_base(self, j: int) -> str:
        factor = self._factors[j]
        name, value = _name(factor), 0
        if factor.levels is not None:
            value = factor.levels[self._reference_code(factor)]
        elif len(values := self._values_of(factor)):
            name, value = factor.variables[0], values[0]
        return f"{self._labels.get(name, name)} = {self._spell_levels(name, [value])[0]}"

    # Words and counts.

    def _title(self, name: str) -> str:
        label = self._labels.get(name, re.sub(r"\b(np|numpy)\.|^I(?=\()|`", "", name))
        return f"{label}, per {spell(self._per[name])}" if name in self._per else str(label)

    def _spell_levels(self, name: str, levels: Sequence[Any]) -> list[str]:
        if not isinstance(names := self._levels.get(name, {}), Mapping):
            raise TypeError(f"levels[{name!r}] must be a dict from levels to their labels, not {names!r:.80}")
        return [str(names[level]) if level in names else spell(level) for level in levels]

    def _has(self, names: Sequence[str]) -> bool:
        return bool(self._observed) and all(own.has(names) for own in self._observed)

    def _count(self, codes: Sequence[NDArray[Any]], levels: int) -> Floats:
        counts = [own.tally(part, levels) for own, part in zip(self._observed, codes, strict=True)]
        return np.asarray(np.mean(counts, axis=0))

    def _total(self) -> Floats | None:
        totals = [
            [own.sizes.sum(), np.nan if own.events is None else own.events.sum()] for own in self._observed
        ]
        return np.mean(totals, axis=0, keepdims=True) if totals else None


def rounded(observed: Observed, name: str, shares: Sequence[float]) -> Floats:
    """Quantiles of a variable, to as few digits as show their spread and keep them within its range."""
    low, first, third, high, *values = observed.quantiles(name, [0, 0.25, 0.75, 1, *shares])
    if first == third:
        return np.array([values[0], *([low, high] if len(shares) > 1 else [])])
    return np.round(values, -floor(log10((third - first) / 5))).clip(low, high)


def _name(factor: Factor) -> str:
    """That of its column, without any C()."""
    return factor.source if isinstance(factor.source, str) else factor.name


def _plain(names: Sequence[str]) -> Encoding:
    return Encoding(main_effects(names).factors, {name: [[(j, False)]] for j, name in enumerate(names)})


def _evaluate(factor: Factor, observed: Observed) -> NDArray[Any]:
    columns = {name: observed.present(name) for name in factor.variables}
    return factor.evaluate(columns, int(np.count_nonzero(observed.sizes)))[0]
