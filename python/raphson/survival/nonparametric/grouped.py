"""What the curves without a model share: their rows, groups and labels."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from raphson._data import Groups, read_times
from raphson._data.arguments import Arguments
from raphson._data.columns import Column, read_label
from raphson._data.design import array_design
from raphson._data.groups import cross
from raphson._data.messages import Mask, Positions, listing
from raphson._data.numeric import Floats, find_missing
from raphson._data.reader import complete_rows
from raphson._regression.cached import Cached
from raphson._regression.options import use_robust
from raphson._state import expect, optional, restore, to_state
from raphson._stored import Stored
from raphson._summary import Summarised, Summary
from raphson.survival.curves import Timeline
from raphson.survival.curves.timeline import numbers_at_risk
from raphson.survival.nonparametric.comparisons import PairwiseTests
from raphson.survival.nonparametric.log_rank import LogRankTest
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.causes import CompetingRows
from raphson.survival.outcome.histories import later_rows

R = TypeVar("R", bound=SurvivalRows)


def read_groups(
    read: Callable[..., R], by: Any, strata: Any, data: Any, robust: bool | None, missing: str
) -> tuple[R, Groups | None, bool]:
    """The rows of positive weight, whose strata are the groups; the test's strata; and `robust`."""
    groups, within, name = (strata, None, "strata") if by is None else (by, strata, "by")
    arguments = data if within is None else Arguments(data)
    rows = read(data=arguments, missing=missing, strata=groups, spelling=(name, "cluster"))
    if within is not None:
        rows, within = _with_strata(rows, arguments.labels("strata", within)[0], missing == "drop")
    if rows.weights is not None and not (present := rows.weights > 0).all():
        if not present.any():
            raise ValueError("there are no rows to estimate from: all weights are zero")
        rows = _take(rows, present, rows.n_dropped)
        within = None if within is None else within[present].compact()
    robust = use_robust(robust, rows, False)
    if robust:
        rows.require_independent("robust errors")
    elif not rows.integer_weights:
        raise ValueError("robust=False takes the weights as counts of rows, but they are fractional")
    return rows, within, robust


def _with_strata(rows: R, columns: Mapping[str, Column], drop: bool) -> tuple[R, Groups]:
    """The rows that have a stratum for the test, and those strata."""
    columns = {name: rows.of_kept(column) for name, column in columns.items()}
    if (kept := complete_rows(find_missing(columns), drop)) is None:
        return rows, cross(list(columns.values()))
    dropped = rows.n_dropped + len(rows.time) - len(kept)
    return _take(rows, kept, dropped), cross([column[kept] for column in columns.values()])


def _take(rows: R, chosen: Mask | Positions, dropped: int = 0) -> R:
    """Some of the rows. No result is by row, so their positions among the caller's are not kept."""
    part = copy(rows)
    part.x, part.time, part.event, part.index = rows.x[chosen], rows.time[chosen], rows.event[chosen], None
    part.entry, part.weights = (None if v is None else v[chosen] for v in (rows.entry, rows.weights))
    part.strata, part.cluster = (
        None if v is None else v[chosen].compact() for v in (rows.strata, rows.cluster)
    )
    part.n_dropped, part.n_empty = dropped, rows.n_empty if dropped else 0
    part.kept = np.arange(len(part.time)) if dropped else None
    if isinstance(part, CompetingRows):
        part.causes = part.causes._replace(codes=part.causes.codes[chosen])
    return part


class GroupedCurves(Summarised, Stored, Generic[R]):
    """Curves of the groups of some rows. A kind of curve finds them when they are first needed."""

    _ROWS: ClassVar[type[SurvivalRows]] = SurvivalRows

    def __init__(self, rows: R, within: Groups | None, robust: bool) -> None:
        self._rows = rows  # their strata are the groups
        self._within, self._robust = within, robust  # the test's strata

    @abstractmethod
    def summary(self, level: float = 0.95) -> Summary:
        """Each group's size and estimates, and the test."""

    @property
    @abstractmethod
    def _timeline(self) -> Timeline: ...

    @property
    def groups(self) -> tuple[Any, ...] | None:
        """The label of each curve, or None if there is just one."""
        return None if self._rows.strata is None else self._rows.strata.levels

    @property
    def robust(self) -> bool:
        """Whether the errors and the test allow for clusters and sampling weights."""
        return self._robust

    @property
    def times(self) -> Floats:
        """The event times of all groups, in order."""
        times = self._timeline.times
        return times.copy() if self._rows.strata is None else np.unique(times)

    def at_risk(self, times: Any = None) -> Floats:
        """The number, or weight, of the rows at risk at each of `times`."""
        return self._shaped(numbers_at_risk(self._rows, self._read(times)))

    def __iter__(self) -> Iterator[Any]:
        return iter(self.groups or ())

    def __contains__(self, label: Any) -> bool:
        return read_label(label) in self._members

    def __getitem__(self, label: Any) -> Self:
        """The curve of one group."""
        if (members := self._members.get(read_label(label))) is None:
            known = (
                f"which are {listing(self.groups, 12)}" if self.groups else "as there are none without by="
            )
            raise KeyError(f"{label!r} is not one of the groups, {known}")
        rows = _take(self._rows, members)
        rows.strata = None
        return type(self)(rows, None, self._robust)

    @Cached
    def _members(self) -> dict[Any, Positions]:
        """The rows of each group."""
        if (groups := self._rows.strata) is None:
            return {}
        parts = np.split(np.argsort(groups.codes, kind="stable"), np.bincount(groups.codes).cumsum())
        return dict(zip(groups.levels, parts, strict=False))

    def _require_groups(self, purpose: str) -> tuple[Any, ...]:
        if len(groups := self.groups or ()) < 2:
            raise ValueError(f"{purpose} needs two or more groups; pass by=")
        return groups

    def _pairwise(self, name: str, adjust: str, test: Callable[[Self], LogRankTest]) -> PairwiseTests:
        """A `test` of each pair of groups, on their own rows."""

        def compare(first: Any, second: Any) -> LogRankTest:
            chosen = np.concatenate([self._members[first], self._members[second]])
            within = None if self._within is None else self._within[chosen].compact()
            return test(type(self)(_take(self._rows, chosen), within, self._robust))

        return PairwiseTests.of(self._test_name(name), self._require_groups("a test"), compare, adjust)

    def _test_name(self, name: str) -> str:
        words = "robust " * self._robust + "stratified " * (self._within is not None) + name
        return words[0].upper() + words[1:]

    def _sizes(self) -> Floats:
        """The number, or weight, of each group's rows. Those of one subject, within a cluster, count once."""
        rows = copy(self._rows)
        if rows.cluster is None:
            return self._by_group(rows.weights)
        rows.cluster = rows.cluster if rows.strata is None else cross([rows.cluster.codes, rows.strata.codes])
        return self._by_group(~later_rows(rows) * rows.case_weights())

    def _by_group(self, values: NDArray[Any] | None) -> Floats:
        return np.asarray(np.bincount(self._rows.stratum_codes(), values))

    def _read(self, times: Any) -> Floats:
        return self.times if times is None else read_times(times)

    def _shaped(self, values: NDArray[Any]) -> NDArray[Any]:
        return values[0] if self._rows.strata is None else values

    def _to_state(self) -> dict[str, Any]:
        return {"rows": to_state(self._rows), "within": to_state(self._within), "robust": self._robust}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        rows = restore(state, "rows", cls._ROWS, {"design": array_design(0)})
        expect(state, robust=bool, within=optional(lambda within: len(within["codes"]) == len(rows)))
        expect(state, rows=lambda _: rows.strata is None or rows.strata.compact().count == rows.strata.count)
        return cls(rows, restore(state, "within", Groups | None, {}), state["robust"])
