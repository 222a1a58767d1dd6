"""From a call's arguments and a Dask frame to one design, and to each partition's rows in it.

A partition is read by the code that reads a frame in memory. The design is learnt from a few witnesses: rows
that between them show every level.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._batch.parts import Parts, partitions
from raphson._data import Design, Grouping, Groups, Rows
from raphson._data.arguments import Arguments
from raphson._data.counts import Counts
from raphson._data.covariates import FrameCovariates
from raphson._data.dtypes import CORE_DTYPES
from raphson._data.expression import Expression
from raphson._data.factor import MOST_LEVELS
from raphson._data.formula import Formula, main_effects, read_formula
from raphson._data.frames import Frame, is_scalar
from raphson._data.groups import cross, positions, to_groups
from raphson._data.messages import Positions
from raphson._data.numeric import Floats
from raphson._data.reader import NoRowsError
from raphson._data.sparse import Matrix
from raphson._distributed.shards import Shard
from raphson._distributed.transforms import Columns, learn_states, refusal
from raphson._extras import require

_TYPICAL_ROWS = 31  # among the witnesses, to give a central row


class Survey(NamedTuple):
    """What is learnt of some partitions before there is a design."""

    witnesses: Any  # a pandas frame, or None
    strata: Any  # likewise, with the labels of each stratum
    counts: NDArray[np.int64]  # of the rows with weight, their events, the dropped rows, and the empty ones
    integer_weights: bool
    largest: tuple[int, int]  # the most rows in a partition, and minus its position


class _Unencoded(FrameCovariates):
    """Its rows are checked and selected, and then left as they are."""

    def __init__(self, formula: Formula, frame: Any, design: Design) -> None:
        arguments = Arguments(frame)
        super().__init__(formula, arguments.require_data("X", ""), arguments, 1)
        self._design = design

    def encode(self, kept: Positions | None, weights: Floats | None) -> tuple[Matrix, Design]:
        return np.empty((0, 0)), self._design


@dataclass(frozen=True)
class Reading:
    """How a partition is read."""

    formula: Formula
    read: Callable[..., Rows]  # it takes X and `data`
    strata: list[Any]  # the columns that give them
    idle_strata: bool  # whether a stratum counts if none of its rows has weight

    def rows(self, frame: Any, design: Design | None = None) -> tuple[Rows, Positions]:
        """A partition's rows without X, and the positions of those that have weight.

        With the design, it also refuses an X that is made from the outcome.
        """
        covariates = _Unencoded(self.formula, frame, design or Design((), by_name=False))
        rows = self.read(covariates, data=frame)
        kept = np.arange(len(rows)) if rows.kept is None else rows.kept
        return rows, kept if rows.weights is None else kept[rows.weights > 0]

    def columns(self, names: Sequence[str], number: int, frame: Any) -> Columns | None:
        """Some variables in the rows that count."""
        with _in_partition(number):
            try:
                counted = self.rows(frame)[1]
            except NoRowsError:
                return None
            return _columns_of(_some(frame, counted), names) if len(counted) else None

    def survey(self, number: int, frame: Any) -> Survey:
        """That of one partition."""
        with _in_partition(number):
            try:
                rows, counted = self.rows(frame)
            except NoRowsError as error:
                return Survey(None, None, np.array([0, 0, len(frame), error.empty]), True, (0, -number))
            witnesses, strata = self.witnesses(_some(frame, counted)) if len(counted) else None, None
        present = np.ones(len(rows), bool) if rows.weights is None else rows.weights > 0
        if rows.strata is not None:
            chosen = np.flatnonzero(present | self.idle_strata)
            chosen = chosen[_first_of_each(rows.strata[chosen].compact())]
            strata = frame[self.strata].iloc[chosen if rows.kept is None else rows.kept[chosen]]
        counts = [len(counted), np.count_nonzero(rows.events() & present), rows.n_dropped, rows.n_empty]
        return Survey(witnesses, strata, np.array(counts), rows.integer_weights, (len(counted), -number))

    def merge(self, surveys: Sequence[Survey]) -> Survey:
        """That of several."""
        witnesses, strata, counts, integer, largest = zip(*surveys, strict=True)
        rows, labels = _stack(witnesses), _stack(strata)
        return Survey(
            None if rows is None else self.witnesses(rows),
            None if labels is None else labels.drop_duplicates(),
            np.sum(counts, axis=0),
            all(integer),
            max(largest),
        )

    def witnesses(self, frame: Any) -> Any:
        """Some typical rows, one at each level, and those at which an expression is least and greatest."""
        n = len(frame)
        chosen = [np.linspace(0, n - 1, _TYPICAL_ROWS).astype(np.intp)]
        for j, factor in enumerate(self.formula.factors):
            parts = columns = _columns_of(frame, factor.variables)
            if isinstance(factor.source, Expression):
                factor.source.check_text(columns)
                parts = factor.source.evaluate(columns, n)
            first = next(iter(parts.values()))
            if isinstance(first, Groups) or j in self.formula.options:
                chosen.append(_first_of_each(to_groups(first))[: MOST_LEVELS + 1])
            elif isinstance(factor.source, Expression):
                chosen.append(np.array([first.argmin(), first.argmax()]))
        return frame.iloc[np.unique(np.concatenate(chosen))]

    def shard(
        self,
        design: Design,
        levels: dict[Any, int],
        check: Callable[[Any, int], None],
        number: int,
        frame: Any,
    ) -> Shard | None:
        """A partition's rows of positive weight, encoded."""
        with _in_partition(number):
            try:
                rows, counted = self.rows(frame)
            except NoRowsError:
                return None
            check(rows, number)
            if not len(counted):
                return None
            x = _matrix(design, _some(frame, counted))
        present: Any = slice(None) if rows.weights is None else rows.weights > 0
        sample = rows.sample()._replace(cluster=None, clusters=1)
        if rows.strata is not None:
            sample = sample._replace(stratum=rows.strata.codes_among(levels), strata=len(levels))
        clusters = None if rows.cluster is None else _identify(rows.cluster)[present]
        return Shard(sample.take(present)._replace(x=x), clusters, number)


@dataclass(frozen=True)
class Source:
    """A frame whose design is known."""

    frames: Parts[Any]
    reading: Reading
    survey: Survey
    design: Design
    grouping: Grouping
    centre: Floats
    clustered: bool

    @property
    def counts(self) -> Counts:
        """They lack the strata and the clusters."""
        rows, events, dropped, empty = self.survey.counts.tolist()
        return Counts(rows, events, dropped, None, None, empty)

    def encoded(
        self, check: Callable[[Any], None], check_largest: Callable[[Any], None] | None
    ) -> Parts[Shard]:
        """The rows. A check that errs now and then is made only of the largest partition."""
        checks = partial(_check, check, check_largest, -self.survey.largest[1])
        levels = positions(self.grouping.levels or ())
        return self.frames.map_numbered(partial(self.reading.shard, self.design, levels, checks))


@contextmanager
def open_source(
    X: Any,
    data: Any,
    executor: Any,
    read: Callable[..., Rows],
    arguments: Mapping[str, Any],
    idle_strata: bool = False,
) -> Iterator[Source]:
    """`read` takes X, `data` and the per-row `arguments`."""
    data, named = _name_columns(data, arguments)
    used = {name for value in named.values() for name in _names_in(value)}
    meta = Frame("data", data._meta, data.columns, data._meta.__getitem__)
    formula = _read_formula(X, meta, used)
    needed = used | {name for factor in formula.factors for name in factor.variables}
    meta.require(sorted(needed))
    strata = [key for key in data.columns if str(key) in _names_in(named.get("strata"))]
    reading = Reading(formula, partial(read, **named), strata, idle_strata)
    if len(needed) < len(data.columns):
        data = data[[key for key in data.columns if str(key) in needed]]
    with partitions(data, executor) as frames:
        _learn_transforms(frames, reading)
        (survey,) = frames.map_numbered(reading.survey).combine(reading.merge).collect()
        design, centre = _learn_design(formula, survey)
        _check_outcome_unused(frames, reading, survey, design)
        labels = None
        names: tuple[str, ...] = ()
        if strata:
            columns, names = Arguments(survey.strata).labels("strata", named["strata"])
            labels = cross(list(columns.values())).labels
        offset, by_name = arguments["offset"], named.get("strata") is arguments.get("strata")
        grouping = Grouping(
            labels, names if by_name else (), offset is not None, offset if isinstance(offset, str) else None
        )
        yield Source(frames, reading, survey, design, grouping, centre, named["cluster"] is not None)


def _name_columns(data: Any, arguments: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
    """The frame with any Dask series as further columns, and the arguments as names or single numbers."""
    named = dict(arguments)
    for name, value in arguments.items():
        if isinstance(value, require("dask.dataframe", "dask").Series):
            named[name] = f"{name}="
            data = data.assign(**{named[name]: value})
        elif not (is_scalar(value) or _names_in(value)):
            raise TypeError(
                f"with a Dask frame, {name} must be the name of a column, or a Dask series made from the "
                f"frame, not a {type(value).__name__}"
            )
    return data, named


def _names_in(value: Any) -> list[str]:
    names = list(value) if isinstance(value, list | tuple) else [value]
    return names if all(isinstance(name, str) for name in names) else []


def _read_formula(X: Any, meta: Frame, used: set[str]) -> Formula:
    if isinstance(X, str):
        return read_formula(X, meta, used)
    names = [] if X is None else list(X) if getattr(X, "ndim", 1) == 1 and hasattr(X, "__len__") else [None]
    if not all(isinstance(name, str) or str(name) in meta for name in names):
        raise TypeError(f"with a Dask frame, X must be a formula or a list of columns, not {X!r:.60}")
    if len(set(names)) < len(names):
        raise ValueError("X lists a column twice")
    return main_effects(list(map(str, names)))


def _learn_transforms(frames: Parts[Any], reading: Reading) -> None:
    expressions = [f.source for f in reading.formula.factors if isinstance(f.source, Expression)]
    for expression in expressions:
        if expression.summarises_rows:
            raise refusal(expression.text)
    if stateful := [expression for expression in expressions if expression.states]:
        names = list(dict.fromkeys(name for expression in stateful for name in expression.columns))
        columns = frames.map_numbered(partial(reading.columns, names)).keep()
        for expression in stateful:
            learn_states(expression, columns)


def _learn_design(formula: Formula, survey: Survey) -> tuple[Design, Floats]:
    """The design, and a central row."""
    if (witnesses := survey.witnesses) is None:
        reason = "each has a missing value, no time at risk or no weight" if survey.counts[2] else ""
        raise ValueError(f"there are no rows to fit: {reason or 'data is empty, or every weight is zero'}")
    # Levels that outnumber half of the rows are taken for identifiers.
    frame = witnesses.iloc[np.arange(min(2 * len(witnesses), survey.counts[0])) % len(witnesses)]
    arguments = Arguments(frame)
    arguments.align("data", len(frame))
    x, design = FrameCovariates(formula, arguments.require_data("X", ""), arguments, 1).encode(None, None)
    for factor in formula.factors:
        if not factor.row_wise:
            raise refusal(factor.name)
    some = np.linspace(0, len(witnesses) - 1, _TYPICAL_ROWS).astype(np.intp)
    return design, np.sort(np.asarray(x[some], np.float64), axis=0)[_TYPICAL_ROWS // 2]


def _check_outcome_unused(frames: Parts[Any], reading: Reading, survey: Survey, design: Design) -> None:
    """In a few rows a column may follow the outcome by chance, so the largest partition must confirm it."""
    try:
        reading.rows(survey.witnesses, design)
    except ValueError:
        frames.only(-survey.largest[1]).map(partial(_read_with, reading, design)).collect()


def _read_with(reading: Reading, design: Design, frame: Any) -> None:
    reading.rows(frame, design)


def _check(
    check: Callable[[Any], None], once: Callable[[Any], None] | None, largest: int, rows: Rows, number: int
) -> None:
    check(rows)
    if once is not None and number == largest:
        once(rows)


@contextmanager
def _in_partition(number: int) -> Iterator[None]:
    """An error's rows and counts are those of the partition."""
    try:
        yield
    except (ValueError, TypeError) as error:
        kind = ValueError if isinstance(error, ValueError) else TypeError
        raise kind(f"in partition {number} of data, {error}") from error


def _matrix(design: Design, frame: Any) -> Matrix:
    """Plain columns that lie together in a frame are not copied."""
    if not design.names:
        return np.empty((len(frame), 0))
    plain = frame.rename(columns=str)[list(design.names)] if design.encoding is None else frame
    is_array = design.encoding is None and len(kinds := set(plain.dtypes)) == 1 and kinds <= CORE_DTYPES
    return design.compact(plain.to_numpy() if is_array else frame)


def _some(frame: Any, rows: Positions) -> Any:
    return frame if len(rows) == len(frame) else frame.iloc[rows]


def _columns_of(frame: Any, names: Sequence[str]) -> Columns:
    arguments = Arguments(frame)
    return arguments.columns(arguments.require_data("X", ""), names)


def _stack(frames: Sequence[Any]) -> Any:
    """As Dask joins partitions, so that categories come in the same order."""
    present = [frame for frame in frames if frame is not None]
    return require("dask.dataframe.dispatch", "dask").concat(present, uniform=True) if present else None


def _first_of_each(groups: Groups) -> Positions:
    firsts = np.full(groups.count, len(groups))
    np.minimum.at(firsts, groups.codes, np.arange(len(groups)))
    return firsts


def _identify(groups: Groups) -> NDArray[np.int64]:
    """A number for each row's label that is the same in every partition: itself, or a 64-bit digest."""

    def number(label: Any) -> int:
        if isinstance(label, tuple):  # True is read as 1 in a partition where its column has gaps
            label = tuple(int(item) if isinstance(item, bool) else item for item in label)
        if isinstance(label, int) and abs(label) < 2**63:
            return label
        return int.from_bytes(blake2b(repr(label).encode(), digest_size=8).digest(), signed=True)

    labels = groups.labels if groups.labels.dtype.kind == "i" else list(map(number, groups.levels))
    return np.asarray(labels, np.int64)[groups.codes]
