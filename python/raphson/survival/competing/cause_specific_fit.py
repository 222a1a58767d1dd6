"""The result of a Cox regression of each cause."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import choose, read_flag
from raphson._data import read_times
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._data.plain import Label
from raphson._outcome import Outcome
from raphson._plots.stacked import plot_stacked
from raphson._regression.cached import Cached
from raphson._regression.estimate import to_ratios
from raphson._regression.standardize import Average, Standardized
from raphson._state import each, expect
from raphson._stored import Stored
from raphson._summary import Summarised, Summary, Table, Tabular
from raphson.survival.competing.absolute_risk import AbsoluteRisks, NewRows
from raphson.survival.competing.bands import (
    QUANTITIES,
    describe_cause,
    drawn_curves,
    incidence_interval,
    plot_rows,
)
from raphson.survival.curves import Interval
from raphson.survival.curves.hazards import blank_after, read_horizon
from raphson.survival.curves.request import read_limits
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.causes import find_cause
from raphson.survival.outcome.follow_up import latest_ties
from raphson.survival.semiparametric import CoxFit
from raphson.survival.standardized import standardize

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class CauseSpecificFit(Summarised, Tabular, Stored, kind="cause_specific"):
    """A Cox fit of each cause, as `cause_specific` returns them, and the absolute risks that follow.

    As in a dict, ``fit[cause]`` is one cause's `CoxFit` and iteration gives the labels. That fit's own curves
    take the other causes as censoring, and so are not probabilities: use `incidence` and `survival` here.

    A method's `X`, `strata`, `offset`, `paired` and `extend` are as for a Cox fit's `survival`. `given` is
    the time for which the rows are known to have been free of every cause.
    """

    def __init__(self, causes: Sequence[Any], fits: Sequence[CoxFit]) -> None:
        self._causes, self._fits = tuple(causes), tuple(fits)

    @property
    def causes(self) -> tuple[Any, ...]:
        """The label of each cause."""
        return self._causes

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each coefficient."""
        return self._fits[0].names

    @property
    def coef(self) -> Floats:
        """The coefficients, with a row for each cause."""
        return np.array([fit.coef for fit in self._fits])

    @property
    def se(self) -> Floats:
        """The standard errors of `coef`."""
        return np.array([fit.se for fit in self._fits])

    @property
    def hazard_ratios(self) -> Floats:
        """``exp(coef)``."""
        return to_ratios(self.coef)

    @property
    def p(self) -> Floats:
        """The two-sided Wald p-value of each coefficient."""
        return np.array([fit.p for fit in self._fits])

    def confint(self, level: float = 0.95, method: str = "wald") -> Floats:
        """Intervals as a Cox fit has them: (lower, upper) for each cause and coefficient."""
        return np.array([fit.confint(level, method) for fit in self._fits])

    @property
    def success(self) -> bool:
        """Whether every cause's estimates are a verified maximum."""
        return all(fit.success for fit in self._fits)

    @property
    def outcome(self) -> Outcome:
        """How the first fit that failed ended, or else `CONVERGED`."""
        return next((fit.outcome for fit in self._fits if not fit.success), Outcome.CONVERGED)

    @property
    def message(self) -> str:
        """What happened to each cause's fit, and what to try."""
        return "\n".join(f"Cause {cause}: {self[cause].message}" for cause in self)

    def __getitem__(self, cause: Any) -> CoxFit:
        try:
            return self._fits[find_cause(self._causes, cause)]
        except ValueError as error:
            raise UnknownCauseError(*error.args) from None

    def __iter__(self) -> Iterator[Any]:
        return iter(self._causes)

    def __len__(self) -> int:
        return len(self._causes)

    def summary(self, level: float = 0.95) -> Summary:
        """Each cause's hazard ratios."""
        first, tables = self._fits[0], [fit._coefficient_table(None, level) for fit in self._fits]
        counts = first._counts._replace(events=sum(fit.n_events for fit in self._fits))
        columns: dict[str, Any] = {"cause": [str(cause) for cause in self for _ in self.names]}
        columns |= {
            name: np.concatenate([list(own.columns[name]) for own in tables]) for name in tables[0].columns
        }
        return Summary(
            f"Cause-specific Cox regressions, {first.ties.capitalize()} ties: {counts.describe()}",
            Table(self.names * len(self), columns, formats=tables[0].formats),
            first._design.describe_references(),
            "\n".join(
                f"Cause {cause}: {self[cause].n_events:,} events. {self[cause].message}" for cause in self
            ),
        )

    def incidence(
        self,
        X: Any,
        times: Any,
        *,
        cause: Any = None,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        paired: bool = False,
        extend: bool = False,
    ) -> Floats:
        """The absolute risk of the `cause` by each time, as a (rows, times) array."""
        rows, at = self._request(X, strata, offset, given, times, paired)
        values = self._risks.values(rows, find_cause(self._causes, cause), at)
        return self._answer(values, rows, at, paired, extend)

    def incidence_se(
        self,
        X: Any,
        times: Any,
        *,
        cause: Any = None,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        paired: bool = False,
        extend: bool = False,
    ) -> Floats:
        """The standard error of `incidence`, from the coefficients and baselines of all causes."""
        rows, at = self._request(X, strata, offset, given, times, paired)
        errors = self._risks.with_errors(rows, find_cause(self._causes, cause), at)[1]
        return self._answer(errors, rows, at, paired, extend)

    def incidence_interval(
        self,
        X: Any,
        times: Any,
        level: float = 0.95,
        *,
        cause: Any = None,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        paired: bool = False,
        scale: str = "log-log",
        extend: bool = False,
    ) -> Interval:
        """The pointwise confidence interval of `incidence`, as ``(lower, upper)``.

        It is symmetric on a `scale` of the incidence: "log-log", "log" or "plain".
        """
        rows, at = self._request(X, strata, offset, given, times, paired)
        ends = self._interval(rows, find_cause(self._causes, cause), at, level, scale)
        lower, upper = (self._answer(end, rows, at, paired, extend) for end in ends)
        return lower, upper

    def survival(
        self,
        X: Any,
        times: Any,
        *,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        paired: bool = False,
        extend: bool = False,
    ) -> Floats:
        """The probability of no event of any cause by each time: one minus every cause's `incidence`."""
        rows, at = self._request(X, strata, offset, given, times, paired)
        left = 1 - sum(self._risks.values(rows, cause, at) for cause in range(len(self)))
        return self._answer(np.maximum(left, 0), rows, at, paired, extend)

    def time_lost(
        self,
        X: Any,
        horizon: Any,
        *,
        cause: Any = None,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        extend: bool = False,
    ) -> Floats:
        """Each row's expected time lost to the `cause` from 0 to `horizon`: the area under its curve."""
        end = read_horizon(horizon)
        rows = self._request(X, strata, offset, given, end, False)[0]
        return self._known(self._risks.areas(rows, find_cause(self._causes, cause), end), rows, end, extend)

    def standardize(
        self,
        settings: Any = None,
        times: Any = None,
        *,
        cause: Any = None,
        quantity: str = "incidence",
        over: Any = None,
        extend: bool = False,
    ) -> Standardized:
        """A population's mean "incidence" of the `cause`, or "time_lost", at each of some settings.

        The arguments are as for a Cox fit's `standardize`.
        """
        self._require_estimates()
        k, quantity = find_cause(self._causes, cause), QUANTITIES[choose("quantity", quantity, QUANTITIES)]

        def average(
            x: NDArray[Any], strata: Codes, offsets: Floats, shares: Floats, at: Floats, area: bool
        ) -> Average:
            values, influences = self._risks.average(NewRows(x, strata, offsets), k, shares, at, area)
            return Average((at if area else 1) - values, -influences)

        return standardize(
            self._fits[k], self._fits[k]._hazards_of, average, settings, times, quantity, over, extend
        )

    def plot_incidence(
        self,
        X: Any = None,
        *,
        cause: Any = None,
        strata: Any = None,
        offset: Any = None,
        labels: Sequence[Any] | None = None,
        level: float | None = 0.95,
        scale: str = "log-log",
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw each new row's incidence of the `cause`. The other arguments are as for `plot_survival`."""
        rows, k = self._new_rows(X, strata, offset), find_cause(self._causes, cause)

        def find(row: int, times: Floats) -> list[Floats]:
            part = rows.take(slice(row, row + 1))
            edges = () if level is None else self._interval(part, k, times, level, scale)
            return [values[0] for values in (self._risks.values(part, k, times), *edges)]

        return plot_rows(self._risks.timeline, rows.strata, find, X, labels, self._causes[k], ax)

    def plot_stacked(
        self, X: Any = None, *, strata: Any = None, offset: Any = None, ax: "Axes | None" = None
    ) -> "Axes":
        """Draw one new row's curves of all the causes, on top of each other."""
        rows = self._new_rows(X, strata, offset)
        if len(rows.strata) != 1:
            raise ValueError(f"a stacked plot shows one row, but X has {len(rows.strata):,}")
        strata = rows.strata.repeat(len(self))
        curves = drawn_curves(
            self._risks.timeline, strata, lambda k, times: [self._risks.values(rows, k, times)[0]]
        )
        return plot_stacked(curves, list(map(describe_cause, self._causes)), ax)

    def with_defaults(self, values: Any = "typical") -> Self:
        """A copy that predicts for rows with missing values or unseen levels, as a Cox fit's does."""
        return type(self)(self._causes, [fit.with_defaults(values) for fit in self._fits])

    def without_data(self) -> Self:
        """A copy without the rows. It still summarises and predicts, but without errors or intervals."""
        return type(self)(self._causes, [fit.without_data() for fit in self._fits])

    @Cached
    def _risks(self) -> AbsoluteRisks:
        return AbsoluteRisks(self._fits)

    def _require_estimates(self) -> None:
        for cause, fit in zip(self._causes, self._fits, strict=True):
            if not fit._has_estimates:
                raise ValueError(
                    f"this needs estimates, and the fit of cause {cause} has none. {fit.message}"
                )

    def _new_rows(self, X: Any, strata: Any, offset: Any) -> NewRows:
        self._require_estimates()
        first = self._fits[0]
        rows = NewRows(*first._new_rows(X, strata, offset))
        first._grouping.refuse_weightless(self._risks.timeline.empty(rows.strata))
        return rows

    def _request(
        self, X: Any, strata: Any, offset: Any, given: Any, times: Any, paired: bool
    ) -> tuple[NewRows, Floats]:
        """The rows and times. A paired row leaves at its own time, and is then read at the latest."""
        rows = self._new_rows(X, strata, offset)
        count, starts, stops = read_limits(len(rows.strata), given, times, read_flag("paired", paired))
        at = read_times(times) if stops is None else np.array([stops.max(initial=-np.inf)])
        if starts is None and stops is None:
            return rows, at
        windows = np.empty((count, 2))
        windows[:, 0] = -np.inf if starts is None else starts
        windows[:, 1] = np.inf if stops is None else stops
        rows = rows if len(rows.strata) == count else rows.take(np.zeros(count, np.intp))
        return rows._replace(windows=windows), at

    def _answer(self, values: Floats, rows: NewRows, times: Floats, paired: bool, extend: bool) -> Floats:
        if not paired or rows.windows is None:
            return self._known(values, rows, times, extend)
        return self._known(values, rows, rows.windows[:, 1:], extend)[:, 0]

    def _interval(self, rows: NewRows, cause: int, times: Floats, level: float, scale: str) -> Interval:
        found, df = self._risks.with_errors(rows, cause, times), self._fits[0]._curve_df()
        return incidence_interval(
            *found, np.full(len(rows.strata), np.inf) if df is None else df[rows.strata], level, scale
        )

    def _known(self, values: Floats, rows: NewRows, times: Floats | float, extend: bool) -> Floats:
        if read_flag("extend", extend):
            return values
        return blank_after(latest_ties(self._risks.timeline.ends)[rows.strata], values, times)

    def _table(self) -> Table:
        return self.summary().tables[0]

    def _to_state(self) -> dict[str, Any]:
        return {"causes": list(self._causes), "fits": [fit._to_state() for fit in self._fits]}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        expect(state, causes=each(Label))
        expect(state, causes=len, fits=each(dict, len(state["causes"])))
        first, *others = fits = [CoxFit._from_state(own) for own in state["fits"]]
        if not all(_are_alike(first, other) for other in others):
            raise ValueError("its fits are not of the same rows")
        return cls(state["causes"], fits)


class UnknownCauseError(KeyError, ValueError):
    """A missing key, which is also what any other unknown cause is."""

    __str__ = ValueError.__str__


def _are_alike(first: CoxFit, other: CoxFit) -> bool:
    if first.names != other.names or first._grouping.levels != other._grouping.levels:
        return False
    if first._rows is None or other._rows is None:
        return first._rows is other._rows
    one, two = (_shared_parts(rows) for rows in (first._rows, other._rows))
    return all(map(np.array_equal, one, two)) and not (first._rows.event & other._rows.event).any()


def _shared_parts(rows: SurvivalRows) -> list[Any]:
    sample = rows.sample()
    return [rows.time, rows.entry, rows.weights, rows.offset, sample.stratum, sample.cluster]
