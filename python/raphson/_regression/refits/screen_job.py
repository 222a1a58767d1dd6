"""The tests of a block of features, wherever that block is sent."""

from collections.abc import Sequence
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays, Watch
from raphson._core import screen as core
from raphson._data.genotypes import MISSING_CALL, Calls, with_nan
from raphson._data.messages import counted, describe_rows
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._data.wide import to_block
from raphson._regression.estimate import Estimate
from raphson._regression.refits.specification import Specification

MISSING = ("raise", "drop", "mean")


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
    kept: NDArray[np.int32] | None  # the features' row for each of the sample's
    testing: Testing
    by_carriers: bool


class Tests:
    """Carries out a `Plan`. What it prepares is shared by threads, and made again in another process."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._lock = plan, Lock()
        self._null_rows: core.NullRows | None = None
        self._repeats = plan.kept is not None and bool(np.bincount(plan.kept).max(initial=0) > 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tests, (self._plan,)

    def __call__(
        self, features: NDArray[Any], calls: bool, first: int, threads: int, watch: Watch | None
    ) -> Arrays:
        """`calls` are genotypes, whose results include their `mean` and `n_missing`."""
        if not (self._plan.by_carriers and (null_rows := self._prepare(len(features), threads)).usable):
            features = with_nan(features) if calls else features
            found = self._fit(features, np.arange(features.shape[1]) + first, threads, watch)
            return found | self._describe(features) if calls else found
        rows = features.T[:, self._plan.kept].T if self._repeats else features
        found = null_rows.test(rows, MISSING_CALL if calls else np.nan, self._plan.testing, threads, watch)
        if (left := np.flatnonzero(~found.pop("tested"))).size:
            doubtful = with_nan(features[:, left]) if calls else features[:, left]
            unmoved = None if watch is None else lambda done: watch(features.shape[1])
            for name, values in self._fit(doubtful, left + first, threads, unmoved).items():
                found[name][left] = values
        return found

    def _prepare(self, height: int, threads: int) -> core.NullRows:
        specification, sample, _, kept, _, _ = self._plan
        with self._lock:
            if self._null_rows is None:
                if kept is not None and not self._repeats:  # the sample takes the features' rows
                    origins, weights = np.zeros(height, np.int32), np.zeros(height)
                    origins[kept], weights[kept] = (
                        np.arange(len(kept)),
                        1 if sample.weights is None else sample.weights,
                    )
                    sample = sample.take(origins)._replace(weights=weights)
                self._null_rows = core.NullRows(specification.model.core(), specification, sample, threads)
            return self._null_rows

    def _fit(
        self, features: NDArray[Any], places: NDArray[np.intp], threads: int, watch: Watch | None
    ) -> Arrays:
        specification, sample, null, kept, testing, _ = self._plan
        found = core.features(
            specification.model.core(), specification, sample, null, features, kept, testing, threads, watch
        )
        if isinstance(found, int):
            raise UnusableFeatureError(int(places[found]), self._fault(features[:, found]))
        return found

    def _describe(self, features: NDArray[Any]) -> Arrays:
        kept, weights = self._plan.kept, self._plan.sample.weights
        values = features.T if kept is None else features.T[:, kept]
        weights, present = np.ones(values.shape[1]) if weights is None else weights, ~np.isnan(values)
        totals = np.einsum("ij,j", np.where(present, values, 0), weights), np.einsum("ij,j", present, weights)
        with np.errstate(invalid="ignore"):
            mean = np.divide(*totals)
        return {"mean": mean, "n_missing": (~present & (weights > 0)).sum(axis=1, dtype=np.int32)}

    def _fault(self, feature: NDArray[Any]) -> str:
        kept = None if self._plan.kept is None else self._plan.kept.astype(np.intp)
        values = feature if kept is None else feature[kept]
        if (infinite := np.isinf(values)).any():
            return f"has {counted(int(infinite.sum()), 'infinite value')} ({describe_rows(infinite, kept)})"
        if (gaps := np.isnan(values)).any() and MISSING[self._plan.testing.missing] == "raise":
            return (
                f"has {counted(int(gaps.sum()), 'missing value')} ({describe_rows(gaps, kept)}). Pass "
                'missing="mean" to fill them in, or missing="drop" to leave those rows out of its fit'
            )
        return "varies by more than 1e140 or less than 1e-140; change its units"


class ScreenJob(NamedTuple):
    """Reads each block once, for all the outcomes."""

    outcomes: Sequence[Tests]

    def __call__(self, block: Any, first: int, threads: int, watch: Watch | None) -> Arrays:
        calls, parts, done = isinstance(block, Calls), [], 0
        for rows in block.blocks() if calls else [block]:
            features = rows.T if calls else to_block(rows.T, "features")
            part: Arrays = {}
            for k, tests in enumerate(self.outcomes):
                own = watch and _partial_watch(watch, done, k * features.shape[1], len(self.outcomes))
                found = tests(features, calls, first + done, threads, own)
                part |= {f"{k} {name}": values for name, values in found.items()}
            parts.append(part | {"outcome": part["0 outcome"]})
            done += features.shape[1]
        if len(parts) == 1:
            return parts[0]
        return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}

    @staticmethod
    def results(joined: Arrays, outcome: int) -> Arrays:
        """One outcome's part of what the blocks gave."""
        prefix = f"{outcome} "
        return {
            name.removeprefix(prefix): values for name, values in joined.items() if name.startswith(prefix)
        }


def _partial_watch(watch: Watch, features: int, tests: int, outcomes: int) -> Watch:
    return lambda done: watch(features + (tests + done) // outcomes)
