"""The tests of a block of features, wherever that block is sent."""

from collections.abc import Iterable, Iterator, Sequence
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays, Watch
from raphson._core import screen as core
from raphson._data.genotypes import Calls, with_nan
from raphson._data.messages import counted, describe_rows
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._data.wide import to_block
from raphson._regression.estimate import Estimate
from raphson._regression.refits.specification import Specification

MISSING = ("raise", "drop", "mean")
_Places = NDArray[np.intp]
_COPIED_CELLS = 2**23


class Testing(NamedTuple):
    """How the core tests each feature."""

    test: int
    fits_features: bool
    saddlepoint: bool
    dispersion: float
    missing: int
    treatment: Floats | None  # for a screen of interactions


class UnusableFeatureError(ValueError):
    """Holds a feature's position and what is wrong with it, for the caller that knows its name."""


class Plan(NamedTuple):
    """The tests against one outcome."""

    specification: Specification
    sample: Sample
    null: Estimate
    kept: NDArray[np.int32] | None  # the features' row for each of the sample's; no two are the same
    testing: Testing
    by_carriers: bool
    penalised: "Plan | None" = None  # whose p-values take the place of these


class Tests:
    """Carries out a `Plan`. What it prepares is shared by threads, and made again in another process."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._lock = plan, Lock()
        self._null_rows: core.NullRows | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Tests, (self._plan,)

    def prepare(self, height: int, threads: int) -> bool:
        """Whether features of this many rows can be tested `by_carriers`."""
        specification, sample, null, kept, _, by_carriers, _ = self._plan
        with self._lock:
            if by_carriers and self._null_rows is None:
                model = specification.model.core()
                self._null_rows = core.NullRows(model, specification, sample, null, kept, height, threads)
        return self._null_rows is not None and self._null_rows.usable

    def by_carriers(self, features: NDArray[Any] | core.Departures, threads: int, watch: Watch) -> Arrays:
        """The results of the features that they mark as `tested`."""
        assert self._null_rows is not None
        return self._null_rows.test(features, self._plan.testing, threads, watch)

    def by_rows(self, features: NDArray[Any], places: _Places, threads: int, watch: Watch) -> Arrays:
        """The results of any features, whose `places` are for errors."""
        specification, sample, null, kept, testing, _, penalised = self._plan
        found = core.features(
            specification.model.core(), specification, sample, null, features, kept, testing, threads, watch
        )
        if isinstance(found, int):
            # Another thread may have had an earlier one still to come.
            first = next((j for j in range(found) if self._bad_values(features[:, j])), found)
            units = "varies by more than 1e140 or less than 1e-140; change its units"
            raise UnusableFeatureError(int(places[first]), self._bad_values(features[:, first]) or units)
        if penalised is not None:
            tails = Tests(penalised).by_rows(features, places, threads, lambda done: watch(len(places)))
            untested = np.isnan(found["p"])
            found |= {name: np.where(untested, np.nan, tails[name]) for name in ("p", "log10_p")}
        return found

    def describe(self, features: NDArray[Any]) -> Arrays:
        """Each feature's `mean` and `n_missing`, which `by_carriers` finds on its way."""
        return core.describe(self._plan.sample, features, self._plan.kept)

    def _bad_values(self, feature: NDArray[Any]) -> str | None:
        kept = None if self._plan.kept is None else self._plan.kept.astype(np.intp)
        values = feature if kept is None else feature[kept]
        if (infinite := np.isinf(values)).any():
            return f"has {counted(int(infinite.sum()), 'infinite value')} ({describe_rows(infinite, kept)})"
        if (gaps := np.isnan(values)).any() and MISSING[self._plan.testing.missing] == "raise":
            return (
                f"has {counted(int(gaps.sum()), 'missing value')} ({describe_rows(gaps, kept)}). Pass "
                'missing="mean" to fill them in, or missing="drop" to leave those rows out of its fit'
            )
        return None


class ScreenJob(NamedTuple):
    """Reads each block once, for all the outcomes."""

    outcomes: Sequence[Tests]

    def __call__(self, block: Any, first: int, threads: int, watch: Watch | None) -> Arrays:
        features = _Variants(block) if isinstance(block, Calls) else _Columns(to_block(block.T, "features"))
        found = _Found(len(self.outcomes), len(block), watch)
        if quick := [k for k, tests in enumerate(self.outcomes) if tests.prepare(features.rows, threads)]:
            for places, part in features.for_carriers():
                for k in quick:
                    found.add(k, places, self.outcomes[k].by_carriers(part, threads, found.watch))
        if (wanted := np.flatnonzero(found.left.any(axis=0))).size or len(block) == 0:
            for places, columns in features.for_rows(wanted):
                for k, tests in enumerate(self.outcomes):
                    left = found.left[k, places]
                    if left.all() or left.any():
                        own = columns if left.all() else columns[:, left]
                        described = tests.describe(own) if isinstance(block, Calls) else {}
                        fitted = tests.by_rows(own, first + places[left], threads, found.watch)
                        found.add(k, places[left], fitted | described)
        return found.arrays | {"outcome": found.arrays["0 outcome"]}

    @staticmethod
    def results(joined: Arrays, outcome: int) -> Arrays:
        """One outcome's part of what the blocks gave."""
        prefix = f"{outcome} "
        return {
            name.removeprefix(prefix): values for name, values in joined.items() if name.startswith(prefix)
        }


class _Columns:
    """A block of features in memory. Each part that it gives comes with its places in the block."""

    def __init__(self, features: NDArray[Any]) -> None:
        self._features, self.rows = features, len(features)

    def for_carriers(self) -> Iterable[tuple[_Places, NDArray[Any]]]:
        return self.for_rows(np.arange(self._features.shape[1]))

    def for_rows(self, places: _Places) -> Iterable[tuple[_Places, NDArray[Any]]]:
        if len(places) == self._features.shape[1]:
            return [(places, self._features)]
        parts = np.array_split(places, len(places) // max(_COPIED_CELLS // self.rows, 64) + 1)
        return ((part, self._features[:, part]) for part in parts)


class _Variants:
    """The same for a block of a file."""

    def __init__(self, calls: Calls) -> None:
        self._calls, self.rows = calls, calls.rows

    def for_carriers(self) -> Iterator[tuple[_Places, core.Departures]]:
        done = 0
        for departures in self._calls.departures():
            yield np.arange(done, done := done + len(departures)), departures

    def for_rows(self, places: _Places) -> Iterator[tuple[_Places, NDArray[Any]]]:
        done = 0
        for block in self._calls[places].blocks():
            yield (
                places[done : (done := done + len(block))],
                (with_nan(block) if block.min(initial=0) < 0 else block).T,
            )


class _Found:
    """A block's results so far, and the features that are `left` for each outcome."""

    def __init__(self, outcomes: int, features: int, watch: Watch | None) -> None:
        self.arrays: Arrays = {}
        self.left = np.ones((outcomes, features), bool)
        self._watch, self._done, self._shown = watch, 0, 0

    def add(self, outcome: int, places: _Places, results: Arrays) -> None:
        self.left[outcome, places] = np.logical_not(results.pop("tested", True))
        self._done = self.left.size - int(np.count_nonzero(self.left))
        for name, values in results.items():
            if (key := f"{outcome} {name}") not in self.arrays:
                self.arrays[key] = np.empty((self.left.shape[1], *values.shape[1:]), values.dtype)
            self.arrays[key][places] = values

    def watch(self, done: int) -> None:
        self._shown = max(self._shown, (self._done + done) // len(self.left))
        if self._watch is not None:
            self._watch(self._shown)
