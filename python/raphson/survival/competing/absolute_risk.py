"""The absolute risks that follow from a Cox fit of each cause, and the influences on them.

A term is an event time of one cause. In each stratum a cause's hazards are scaled to add up to one, so that a
row's risk is its last cumulative hazard.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._core import competing as core
from raphson._core.arrays import earliest_ties
from raphson._core.steps import accumulate, covering_sums
from raphson._data.groups import Codes
from raphson._data.messages import Positions
from raphson._data.numeric import Floats
from raphson._regression.cached import Cached
from raphson._regression.fit import multiply_in_place
from raphson._threads import thread_count
from raphson.survival.curves import Timeline
from raphson.survival.curves.crowds import Crowds
from raphson.survival.curves.hazards import blocks, new_table
from raphson.survival.curves.jackknife import Exposure, Influences
from raphson.survival.curves.robust import cox_influences
from raphson.survival.curves.timeline import Indices
from raphson.survival.semiparametric import CoxFit

_LARGEST_RISK = 1e100
_MANY_STEPS = 500  # in a stratum, from which interpolating a row costs less than passing them
_CELLS = 2**23  # the most parts of variances that are held at once


class NewRows(NamedTuple):
    """Rows to predict for. With `windows`, each is at risk only after one time and up to another."""

    x: NDArray[Any]
    strata: Codes
    offsets: Floats
    windows: Floats | None = None

    def take(self, rows: slice | Positions) -> "NewRows":
        """Some of them."""
        windows = None if self.windows is None else self.windows[rows]
        return NewRows(self.x[rows], self.strata[rows], self.offsets[rows], windows)


class _Risks(NamedTuple):
    """All that the curves of some rows depend on. A window is a pair of indices."""

    risks: Floats
    strata: Codes
    windows: Floats

    def take(self, rows: Positions, eta: Floats | None = None) -> "_Risks":
        """Some of them, perhaps with other logarithms of their risks."""
        return _Risks(self.risks[rows] if eta is None else np.exp(eta), self.strata[rows], self.windows[rows])


# The core reads these three by name: see absolute_risk.hpp.


class _Terms(NamedTuple):
    starts: Indices
    causes: Codes
    hazards: Floats
    tied: NDArray[np.bool_]


class _StratumRows(NamedTuple):
    risks: Floats
    cause: int
    first: int
    stops: Indices
    windows: Floats


class _TermInfluences(NamedTuple):
    rates: Floats
    products: Floats
    slopes: Floats
    covariances: Floats
    starts: Indices
    units: Indices
    causes: Codes
    jumps: Floats
    before: Floats
    after: Floats


class AbsoluteRisks:
    """A cause is given by its position among the `fits`, which have the same rows and columns."""

    def __init__(self, fits: Sequence[CoxFit]) -> None:
        self._fits, self._baselines = fits, [fit._baseline for fit in fits]
        lines = [baseline.timeline for baseline in self._baselines]
        times, strata = (
            np.concatenate([line.times for line in lines]),
            np.concatenate([line.strata() for line in lines]),
        )
        self._order = order = np.lexsort((times, strata))
        times, strata = times[order], strata[order]
        starts = np.flatnonzero(
            np.append(True, (earliest_ties(times[1:]) > times[:-1]) | (np.diff(strata) > 0))
        )
        bounds = strata[starts].searchsorted(np.arange(len(lines[0].ends) + 1)).astype(np.int32)
        self.timeline = Timeline(times[starts], bounds, lines[0].ends)
        self._totals = [
            np.exp(own.log_hazards - own.log_hazards[line.bounds[line.strata() + 1] - 1])
            for own, line in zip(self._baselines, lines, strict=True)
        ]
        causes = np.repeat(np.arange(len(fits), dtype=np.int32), [len(line.times) for line in lines])
        self._terms = _Terms(
            np.append(starts, len(order)),
            causes[order],
            self._steps(self._totals),
            np.zeros(len(starts), bool),
        )

    def values(self, rows: NewRows, cause: int, times: Floats) -> Floats:
        """The risk of a cause by each time, as a (rows, times) array."""
        risks, crowds = self._prepare(rows)
        values = crowds.evaluate(lambda *some: self._values(risks.take(*some), cause, times))
        return np.asarray(values.clip(0, 1, out=values))

    def with_errors(self, rows: NewRows, cause: int, times: Floats) -> tuple[Floats, Floats]:
        """`values`, and their standard errors by the infinitesimal jackknife."""
        values, variances = new_table(2, len(rows.strata), len(times))
        (risks, crowds), width = (
            self._prepare(rows, self._exposure.strata),
            2 + len(self._fits) * (1 + 2 * rows.x.shape[1]),
        )
        crowds.confirm(self._values(risks.take(crowds.models, crowds.nodes), cause, times))
        nodes, step = risks.take(crowds.models, crowds.nodes), _CELLS // (width * max(len(crowds.models), 8))
        for first in range(0, len(times), step + 1):
            some = slice(first, first + step + 1)
            apart = (
                crowds.alone[part] for part in blocks(len(crowds.alone), len(times[some]) * width // 128)
            )
            for chosen, parts in chain(
                ((own, self._parts(risks.take(own), cause, times[some])) for own in apart),
                crowds.parts(self._parts(nodes, cause, times[some])),
            ):
                parts = parts.reshape(len(chosen), -1, width)
                values[chosen, some] = parts[..., 0]
                variances[chosen, some] = self._variances(parts, rows.x[chosen])
        if not self._has_errors(cause):
            variances[:] = np.nan
        return values.clip(0, 1, out=values), np.sqrt(variances.clip(0))

    def average(
        self, rows: NewRows, cause: int, shares: Floats, times: Floats, areas: bool
    ) -> tuple[Floats, Floats]:
        """`values` or their areas; and the influence of each of the fits' rows on ``shares @`` those."""
        values, on_terms, on_coef = self._slopes_of_mean(
            self._terms_for_errors, rows, cause, shares, times, areas
        )
        influences = self._dfbetas @ on_coef.transpose(0, 2, 1).reshape(-1, len(times))
        for k, (own, slopes) in enumerate(zip(self._on_baselines, self._by_cause(self._slopes), strict=True)):
            factors = self._by_cause(on_terms)[k]
            influences -= np.split(self._dfbetas, len(self._fits), axis=1)[k] @ (slopes.T @ factors)
            for total, column in zip(influences.T, factors.T, strict=True):
                total += own.totals(column)
        return values, influences / self._scales * (1 if self._has_errors(cause) else np.nan)

    def areas(self, rows: NewRows, cause: int, horizon: float) -> Floats:
        """The area under each row's curve."""
        return self._slopes_of_mean(
            self._terms, rows, cause, np.zeros(len(rows.strata)), np.array([horizon]), True
        )[0][:, 0]

    def _slopes_of_mean(
        self, terms: _Terms, rows: NewRows, cause: int, shares: Floats, times: Floats, areas: bool
    ) -> tuple[Floats, Floats, Floats]:
        """The values; and their mean's slopes in the terms' hazards, and in each cause's coefficients."""
        (risks, crowds), order = self._prepare(rows), np.argsort(times)
        crowds.confirm(self._values(risks.take(crowds.models, crowds.nodes), cause, times))
        centred = np.column_stack([np.ones(len(shares)), rows.x - self._baselines[0].centre])
        kept, eta, weights = crowds.stand_ins(shares[:, None] * centred)
        (values,), on_terms = new_table(1, len(kept), len(times)), np.zeros((len(self._order), len(times)))
        on_coef = np.zeros((len(self._fits), len(times), rows.x.shape[1]))
        horizons = times[order] if areas else None
        for _, chosen, cells, part in self._by_stratum(risks.take(kept, eta), cause, times):
            found = core.average_risks(
                terms, part, weights[chosen, 0], self.timeline.times, horizons, on_terms
            )
            values[cells] = found["values"]
            on_coef += found["slopes"].T @ weights[chosen, 1:]
        return crowds.restore(values), on_terms[:, np.argsort(order)], on_coef[:, np.argsort(order)]

    def _prepare(self, rows: NewRows, steps: Codes | None = None) -> tuple[_Risks, Crowds]:
        """`steps` has the stratum of each thing that a row's curve passes, if those are not the times."""
        risks, line = self._risks(rows), self.timeline
        windows = np.tile([-np.inf, np.inf], (len(risks), 1))
        if rows.windows is not None:
            windows = line.locate(rows.strata, rows.windows).astype(np.float64)
        lengths = np.diff(line.bounds) if steps is None else np.bincount(steps, minlength=len(line.ends))
        is_short = lengths[rows.strata] < _MANY_STEPS
        with np.errstate(divide="ignore"):
            crowds = Crowds(np.log(risks), rows.strata, *windows.T, is_short * np.arange(len(risks)))
        return _Risks(risks, rows.strata, windows), crowds

    def _values(self, rows: _Risks, cause: int, times: Floats) -> Floats:
        (values,) = new_table(1, len(rows.strata), len(times))
        for _, chosen, cells, part in self._by_stratum(rows, cause, times):
            values[cells] = core.absolute_risks(self._terms, part, self._threads(len(chosen), 1))
        return np.asarray(values)

    def _parts(self, rows: _Risks, cause: int, times: Floats) -> Floats:
        """Those of each row's variance at each time in turn: see absolute_risk.hpp."""
        influences = self._influences
        width = 2 + len(self._fits) + 2 * influences.covariances.shape[1]
        parts = np.empty((len(rows.strata), len(times), width))
        for stratum, chosen, cells, part in self._by_stratum(rows, cause, times):
            first, end = self._exposure.units[1].searchsorted([stratum, stratum + 1]).tolist()
            threads = self._threads(len(chosen), 8)
            parts[cells] = core.variance_parts(self._terms_for_errors, influences, first, end, part, threads)
        return parts.reshape(len(parts), len(times) * width)

    def _variances(self, parts: Floats, x: NDArray[Any]) -> Floats:
        count, size = len(self._fits), len(self._cov)
        _, fixed, slopes, through, covariances = np.split(parts, np.cumsum([1, 1, count, size]), axis=2)
        direct = slopes[..., None] * (x - self._baselines[0].centre)[:, None, None]
        gradients = direct.reshape(through.shape) - through
        products = (gradients.reshape(fixed.size, size) @ self._cov).reshape(through.shape)
        return np.asarray(fixed[..., 0] + np.einsum("ijk,ijk->ij", gradients, products + 2 * covariances))

    def _has_errors(self, cause: int) -> bool:
        """Under separation, only where a level lacks another cause: it then has none of that hazard."""
        running = sorted({j for fit in self._fits for j in fit._estimate.infinite})
        if not running or self._fits[cause].infinite:
            return not running
        columns = self._fits[0]._own_rows()[0][:, running]
        return bool(((columns == columns.min(axis=0)) | (columns == columns.max(axis=0))).all())

    def _risks(self, rows: NewRows) -> Floats:
        found = [fit._hazards_of(*rows[:3]).cumulative(np.array([np.inf])) for fit in self._fits]
        return np.minimum(np.hstack(found), _LARGEST_RISK)

    def _by_stratum(
        self, rows: _Risks, cause: int, times: Floats
    ) -> Iterator[tuple[int, Positions, Any, _StratumRows]]:
        """Each stratum, its rows, their cells in the order of time, and what the core takes."""
        (risks, _, windows), line, order = rows, self.timeline, np.argsort(times)
        by_stratum = np.argsort(rows.strata, kind="stable")
        for chosen in np.split(by_stratum, np.flatnonzero(np.diff(rows.strata[by_stratum])) + 1):
            if len(chosen) and len(times):
                stratum, stops = (
                    int(rows.strata[chosen[0]]),
                    line.locate(rows.strata[chosen[:1]], times[order])[0],
                )
                part = _StratumRows(risks[chosen], cause, int(line.bounds[stratum]), stops, windows[chosen])
                yield stratum, chosen, np.ix_(chosen, order), part

    def _threads(self, rows: int, cost: int) -> int:
        return thread_count(None, rows * cost * len(self._order) // len(self.timeline.ends))

    def _steps(self, sums: Sequence[Floats]) -> Floats:
        """The terms of each cause's running sums, in order."""
        steps = [
            own - baseline.timeline.previous(own, 0)
            for own, baseline in zip(sums, self._baselines, strict=True)
        ]
        return np.concatenate(steps)[self._order]

    def _by_cause(self, terms: Floats) -> list[Floats]:
        return [terms[self._terms.causes == k] for k in range(len(self._fits))]

    @Cached
    def _slopes(self) -> Floats:
        """Of minus each term's hazard in its cause's coefficients, on the first cause's centred columns."""
        centre = self._baselines[0].centre
        pairs = zip(self._totals, self._baselines, strict=True)
        return self._steps([totals[:, None] * (own.means + (own.centre - centre)) for totals, own in pairs])

    @Cached
    def _exposure(self) -> Exposure:
        rows = copy(self._fits[0]._require_rows())
        rows.event = np.any([fit._require_rows().event for fit in self._fits], axis=0)
        return Exposure(self.timeline, rows)

    @Cached
    def _terms_for_errors(self) -> _Terms:
        rows, counts = self._exposure, self._scales[:, 0] ** -2
        return self._terms._replace(tied=rows.of_events(counts) > 1.5)

    @Cached
    def _scales(self) -> Floats:
        """A row that stands for w independent ones has the squared influence of them all."""
        weights = self._fits[0]._require_rows().weights
        if weights is None or self._fits[0].robust:
            return np.ones((len(self._exposure.weights), 1))
        return 1 / np.sqrt(np.where(weights > 0, weights, 1))[:, None]

    @Cached
    def _dfbetas(self) -> Floats:
        each = [multiply_in_place(fit._scores(True), fit._estimate.naive_cov) for fit in self._fits]
        return np.hstack(each) * self._scales

    @Cached
    def _cov(self) -> Floats:
        """That of all the causes' coefficients."""
        scores = self._exposure.by_cluster(self._dfbetas)
        return np.asarray(scores.T @ scores)

    @Cached
    def _on_baselines(self) -> list[Influences]:
        """The rows' influences on each cause's hazards, at fixed coefficients."""
        found = []
        for fit, risks in zip(self._fits, self._risks(NewRows(*self._fits[0]._own_rows())).T, strict=True):
            rows = Exposure(fit._baseline.timeline, fit._require_rows())
            with np.errstate(divide="ignore"):
                own = cox_influences(rows, np.log(risks), fit.ties == "efron")[1]
            scaled = (rows.weights * risks * (rows.first < rows.stop + rows.event))[:, None] * self._scales
            found.append(Influences(rows, own._jumps * self._scales[:, 0], scaled, own._rates))
        return found

    @Cached
    def _influences(self) -> _TermInfluences:
        rows, each, (starts, causes, *_) = self._exposure, self._on_baselines, self._terms
        risks = self._risks(NewRows(*self._fits[0]._own_rows())) * rows.weights[:, None] * self._scales
        risks *= np.column_stack(
            [own.exposure.first < own.exposure.stop + own.exposure.event for own in each]
        )
        moves = _Moves.of(rows, risks)
        products, indices = (
            np.empty((len(causes), len(each))),
            np.repeat(np.arange(rows.size), np.diff(starts)),
        )
        for k in range(len(each)):
            sums = covering_sums(moves.start, moves.until, moves.after * moves.after[:, k, None], rows.size)
            products[causes == k] = sums[indices[causes == k]]

        scores = rows.by_cluster(self._dfbetas)
        later = np.flatnonzero(moves.start > self.timeline.bounds[rows.strata[moves.row]])
        later = later[np.argsort(moves.start[later], kind="stable")]
        row = moves.row[later]
        return _TermInfluences(
            np.concatenate([own._rates[:, 0] for own in each])[self._order],
            products,
            self._slopes,
            self._steps([own.covariances(scores) for own in each]),
            moves.start[later].searchsorted(np.arange(1, rows.size + 2)),
            rows.units[0][row],
            np.argmax([own.exposure.event for own in each], axis=0).astype(np.int32)[row],
            np.sum([own._jumps for own in each], axis=0)[row] * moves.leaves[later],
            moves.before[later],
            moves.after[later],
        )


class _Moves(NamedTuple):
    """Rows enter and leave, by unit and then in order. The unit's risks are `after` from `start` `until`."""

    row: Indices
    leaves: NDArray[np.bool_]
    start: Indices
    until: Indices
    before: Floats
    after: Floats

    @classmethod
    def of(cls, rows: Exposure, risks: Floats) -> "_Moves":
        ends, units = rows.stop + rows.event, rows.units[0]
        present = np.flatnonzero(rows.first < ends)
        row, index = np.tile(present, 2), np.append(ends[present], rows.first[present])
        order = np.lexsort((index, units[row]))
        row, index, leaves = row[order], index[order], order < len(present)
        signs = np.where(leaves, -1, 1)
        # Sums start afresh whenever a unit has no row at risk, so that they keep no rounding.
        empty = signs.cumsum() == 0
        bounds = np.append(0, np.flatnonzero(empty) + 1).astype(np.int32)
        after = accumulate(signs[:, None] * risks[row], bounds) * ~empty[:, None]
        return cls(
            row, leaves, index, np.where(empty, index, np.roll(index, -1)), np.roll(after, 1, axis=0), after
        )
