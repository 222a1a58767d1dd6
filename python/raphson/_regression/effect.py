"""The effect of being one row and not another: a difference of linear predictors."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np

from raphson._arguments import read_flag
from raphson._data import Design, Grouping
from raphson._data.arguments import Arguments
from raphson._data.columns import Column, is_pandas
from raphson._data.encoding import Encoding
from raphson._data.frames import to_new_frame
from raphson._data.messages import counted, listing
from raphson._data.numeric import Floats
from raphson._regression.aliases import undetermined
from raphson._regression.estimate import Estimate
from raphson._regression.few_clusters import half_widths, z_to_p
from raphson._regression.observed import cells, repeated, require_known, spell
from raphson._result import Result
from raphson._state import Array
from raphson._summary import Table, interval_columns

_MOST_SHOWN = 60  # rows that are printed, and labelled by their values
_MOST_NAMED = 3  # variables in a label


@dataclass(frozen=True, eq=False, repr=False)
class Effect(Result, kind="effect"):
    """Each of some rows against its reference row, as `effect` returns them.

    Attributes
    ----------
    estimate, se : ndarray
        The difference of the linear predictors, on the scale of the coefficients, and its standard error.
        Both are NaN where the data do not determine it, as for a column that was left out of the fit.
    df : ndarray
        The degrees of freedom behind `p` and `confint`: inf for the normal distribution.
    measure : str
        What the model's effects are, such as "hazard ratio".
    """

    estimate: Annotated[Floats, Array("rows")]
    se: Annotated[Floats, Array("rows")]
    df: Annotated[Floats, Array("rows")]
    measure: str
    _unbiased: bool  # whether the errors need no correction for few clusters
    _labels: tuple[str, ...] = ()

    _MOST_SHOWN = _MOST_SHOWN

    @property
    def ratio(self) -> Floats:
        """``exp(estimate)``. A model whose effects are differences has none."""
        if not is_ratio(self.measure):
            raise AttributeError(f"this model's effect is a {self.measure}, not a ratio. Use estimate")
        return self._on_own_scale(self.estimate)

    @property
    def p(self) -> Floats:
        """The two-sided Wald p-value of no effect."""
        return wald_p(self.estimate, self.se, self.df, self._unbiased)

    def confint(self, level: float = 0.95, *, ratio: bool = False) -> Floats:
        """Wald intervals of `estimate`, or of `ratio` if that is true, as a row of (lower, upper) each."""
        half = half_widths(level, self.df, self._unbiased) * self.se
        ends = self.estimate[:, None] + np.outer(half, [-1, 1])
        if read_flag("ratio", ratio) and not is_ratio(self.measure):
            raise ValueError(f"this model's effect is a {self.measure}, not a ratio")
        return self._on_own_scale(ends) if ratio else ends

    def _on_own_scale(self, values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(values) if is_ratio(self.measure) else values

    def _reported(self, level: float) -> Floats:
        """A row of the ratio or difference, its interval and p."""
        return np.column_stack(
            [self._on_own_scale(np.column_stack([self.estimate, self.confint(level)])), self.p]
        )

    def _table(self) -> Table:
        middle, lower, upper, p = self._reported(0.95).T
        columns = {"estimate": self.estimate, "se": self.se}
        if is_ratio(self.measure):
            columns[self.measure] = middle
        labels = self._labels or list(map(str, range(len(p))))
        return Table(labels, columns | interval_columns(lower, upper, 0.95) | {"p": p})


class Differences(NamedTuple):
    """Rows less their reference rows, in some `columns` of a design. They are zero in the others."""

    values: Floats
    columns: Sequence[int]
    labels: tuple[str, ...] = ()


def is_ratio(measure: str) -> bool:
    """Whether an effect of this name is the exponential of a coefficient."""
    return measure.endswith("ratio")


def wald_p(estimate: Floats, se: Floats, df: Floats, unbiased: bool) -> Floats:
    """Two-sided p-values."""
    with np.errstate(divide="ignore", invalid="ignore"):
        z = estimate / se
    return z_to_p(z, df, unbiased)


@np.errstate(over="ignore", invalid="ignore")
def estimate_effects(
    differences: Differences, estimate: Estimate, first: int, df: Floats, relations: Floats | None
) -> tuple[Floats, Floats, Floats]:
    """The estimates, errors and degrees of freedom, where the slopes start at the `first` parameter."""
    values, columns, _ = differences
    positions = first + np.asarray(columns, np.intp)
    aliased, infinite = (np.isin(positions, marked) for marked in (estimate.aliased, estimate.infinite))
    cov, used = estimate.cov[np.ix_(positions, positions)], values != 0
    cov[infinite] = cov[:, infinite] = 0
    found, se = (
        values @ estimate.x[positions],
        np.sqrt(np.maximum(np.einsum("ij,ij->i", values @ cov, values), 0)),
    )
    se[used[:, infinite].any(axis=1)] = np.inf
    lost = (
        used[:, aliased].any(axis=1)
        if relations is None
        else undetermined(values, relations[:, list(columns)])
    )
    found[lost] = se[lost] = np.nan
    return found, se, _combined_df(values**2 * cov.diagonal(), df[positions])


def _combined_df(variances: Floats, df: Floats) -> Floats:
    """For each row, the harmonic mean of the slopes' degrees of freedom by their parts of its variance."""
    with np.errstate(divide="ignore", invalid="ignore"):
        inverse = np.sum(variances / df, axis=1, where=variances > 0)
        return np.where(inverse == 0, np.inf, variances.sum(axis=1) / inverse)


def read_differences(design: Design, grouping: Grouping, X: Any, reference: Any) -> Differences:
    """See `effect`."""
    new, old = _columns(design, grouping, X, "X"), _columns(design, grouping, reference, "reference")
    if new is None or old is None:
        x, base = (np.asarray(design.matrix(rows), np.float64) for rows in (X, reference))
        _common_length(len(x), len(base))
        return Differences(x - base, range(len(design.names)))
    n = _common_length(*(max(map(len, side.values()), default=1) for side in (new, old)))
    new, old = ({name: repeated(own, n) for name, own in side.items()} for side in (old | new, new | old))
    changed = [name for name in new if (cells(new[name]) != cells(old[name])).any()]
    if strata := [name for name in changed if name in grouping.strata_columns]:
        raise ValueError(
            f"X and reference differ in {listing(strata)}, but strata have no constant effect. Compare them "
            "with standardize()"
        )
    return differences(design, new, old, changed, n)._replace(labels=_describe(new, old, changed, n))


def differences(
    design: Design, new: dict[str, Column], old: dict[str, Column], changed: Collection[str], n: int
) -> Differences:
    """Between tables of `n` rows. Terms without a `changed` variable cancel, and so need no values."""
    sources = design.sources
    terms = {term: own for term, own in design.terms.items() if not sources[own[0]].isdisjoint(changed)}
    columns = [j for own in terms.values() for j in own]
    if lacking := sorted({name for j in columns for name in sources[j] if name not in new}):
        raise ValueError(
            f"the effect of {listing(list(changed))} depends on {listing(lacking)}, so give that too"
        )
    if not columns:
        return Differences(np.empty((n, 0)), columns)
    encoding = None if design.encoding is None else only(design.encoding, terms)[0]
    part = Design([design.names[j] for j in columns], by_name=True, encoding=encoding)
    return Differences(part.matrix(new) - part.matrix(old), columns)


def only(encoding: Encoding, terms: Collection[str]) -> tuple[Encoding, list[int]]:
    """The encoding of some terms, and the positions of the factors that it keeps."""
    kept = sorted({j for term in terms for block in encoding.terms[term] for j, _ in block})
    blocks = {
        term: [[(kept.index(j), full) for j, full in block] for block in encoding.terms[term]]
        for term in terms
    }
    return Encoding([encoding.factors[j] for j in kept], blocks), kept


def _columns(design: Design, grouping: Grouping, rows: Any, argument: str) -> dict[str, Column] | None:
    """What a table has of the model's variables, or None if the rows go by position."""
    if is_pandas(rows, "Series") and rows.index.inferred_type == "string":
        rows = rows.to_dict()
    if (frame := to_new_frame(rows, argument)) is None:
        return None
    known = (*design.variables, *grouping.strata_columns)
    names = [name for name in dict.fromkeys(known) if name in frame]
    if not (names or design.by_name or not frame.names):
        return None
    if not all(name in frame for name in design.variables):  # a misspelt name would pass for an absent one
        require_known(argument, frame.names, known)
    arguments = Arguments()
    arguments.align(argument, frame.height())
    return arguments.columns(frame, names, broadcast=True)


def _common_length(new: int, old: int) -> int:
    if new != old and 1 not in (new, old):
        raise ValueError(
            f"X has {counted(new, 'row')}, so reference must have one or as many, but it has {old}"
        )
    return old if new == 1 else new


def _describe(new: dict[str, Column], old: dict[str, Column], changed: list[str], n: int) -> tuple[str, ...]:
    """As in "arm = B vs A, age = 60": what differs from the reference, and then what differs among rows."""
    if n > _MOST_SHOWN:
        return ()
    names = changed + [
        name for name in new if name not in changed and len(set(cells(new[name]).tolist())) > 1
    ]
    if not 0 < len(names) <= _MOST_NAMED:
        return ()
    texts = [
        [
            f"{name} = {spell(own)}" + f" vs {spell(other)}" * (name in changed)
            for own, other in zip(cells(new[name]), cells(old[name]), strict=True)
        ]
        for name in names
    ]
    return tuple(map(", ".join, zip(*texts, strict=True)))
