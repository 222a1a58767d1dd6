"""What the fits of all survival regressions have in common: curves, residuals and concordance."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Self, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import choose, read_flag
from raphson._core.arrays import central_row
from raphson._core.hazards import residuals
from raphson._data.arguments import Arguments
from raphson._data.frames import to_frame
from raphson._data.groups import Codes
from raphson._data.numeric import Floats, require_present
from raphson._data.sparse import Matrix
from raphson._plots.curves import plot_at_risk, plot_curves
from raphson._regression.cached import kept
from raphson._regression.few_clusters import count_df
from raphson._regression.fit import Fit
from raphson._regression.standardize import Standardized
from raphson._state import Array
from raphson.survival.concordance import Concordance
from raphson.survival.curves.dynamic import Pieces
from raphson.survival.curves.hazards import HALF, Hazards, Interval, read_probabilities
from raphson.survival.curves.jackknife import unit_df
from raphson.survival.curves.request import Request, first_column
from raphson.survival.curves.timeline import numbers_at_risk
from raphson.survival.legends import row_labels
from raphson.survival.outcome import CovariatePath, SurvivalRows, read_rows
from raphson.survival.standardized import Averager, parametric, standardize

if TYPE_CHECKING:
    from matplotlib.axes import Axes

H = TypeVar("H", bound=Hazards)
FROM_EXPECTED = ("martingale", "deviance", "cox_snell")  # in the order of the core's kinds of residual


@dataclass(frozen=True, eq=False, repr=False)
class SurvivalFit(Fit[SurvivalRows], Generic[H]):
    """A fit whose curves follow from hazards of type `H`."""

    _rows: SurvivalRows | None
    # A fit that was stored in format version 1 goes on giving the intervals that it gave.
    _plain_baseline: bool = field(default=False, kw_only=True)

    _quantities: ClassVar[tuple[str, ...]] = ("survival", "incidence", "restricted_mean", "time_lost")

    @property
    def _takes_compact(self) -> bool:
        """Whether `_hazards_of` also takes a SparseMatrix."""
        return False

    @abstractmethod
    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> H:
        """Those of some rows."""

    def _hazards_along(self, pieces: Pieces) -> Hazards:
        """Those of subjects whose covariates change."""
        raise TypeError("only a fit of cox has curves along a CovariatePath")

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
        """The probability of no event by each time, as a (rows, times) array.

        Parameters
        ----------
        X : array, data frame, dict, CovariatePath or None
            The new rows: a frame is matched by its column names, and an array by position. None is for a
            model without covariates. Only a Cox fit takes a `CovariatePath`.
        times : float or array
            In any order. A fit of `aft` refuses negative ones.
        strata, offset : optional
            If the fit has strata or an offset, so must the new rows: as columns of `X`, or here, with one
            value for each row or one for all.
        given : float or array, optional
            The time that the rows are known to have survived: one for all, or one for each. The curve is then
            ``S(t) / S(given)``, which is 1 until that time. Times and quantiles still count from the start of
            follow-up.
        paired : bool
            Whether each row has one time of its own, so that the result has one value for each row. A single
            row serves for any number of given or paired times.
        extend : bool
            The data say nothing of times after a stratum's last follow-up, so a curve that has not reached
            zero is NaN there. With `extend` it keeps its last value. A parametric curve always goes on.
        """
        request = Request(self._hazards(X, strata, offset), given, times, paired)
        return request.at_times(lambda rows, at: rows.survival(at), extend)

    def cumulative_hazard(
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
        """``-log(survival)``, which stays finite after survival has underflowed."""
        request = Request(self._hazards(X, strata, offset), given, times, paired)
        return request.at_times(lambda rows, at: rows.cumulative(at), extend)

    def survival_se(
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
        """The standard error of `survival`, from the coefficients and the baseline."""
        request = Request(self._hazards(X, strata, offset), given, times, paired)
        return request.at_times(lambda rows, at: rows.survival_errors(at), extend)

    def cumulative_hazard_se(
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
        """The standard error of `cumulative_hazard`."""
        request = Request(self._hazards(X, strata, offset), given, times, paired)
        return request.at_times(lambda rows, at: rows.cumulative_errors(at), extend)

    def quantile(
        self, X: Any, p: Any, *, strata: Any = None, offset: Any = None, given: Any = None
    ) -> Floats:
        """The time by which each share `p` has had the event, as a (rows, shares) array; NaN if never."""
        return self._given(X, strata, offset, given).quantiles(read_probabilities(p))

    def median(self, X: Any, *, strata: Any = None, offset: Any = None, given: Any = None) -> Floats:
        """Each row's median time, or NaN if its curve stays above one half."""
        return self._given(X, strata, offset, given).quantiles(HALF)[:, 0]

    def restricted_mean(
        self,
        X: Any,
        horizon: Any,
        *,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        paired: bool = False,
        extend: bool = False,
    ) -> Floats:
        """Each row's expected time without an event from 0 to `horizon`: the area under its curve.

        With `given` it is the time that is left, from then to `horizon`. If `paired`, each row has a horizon.
        """
        request = Request(self._hazards(X, strata, offset), given, horizon, paired, "horizon")
        return request.at_horizon(lambda rows, end: rows.restricted_means(end), extend)

    def restricted_mean_se(
        self,
        X: Any,
        horizon: Any,
        *,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        paired: bool = False,
        extend: bool = False,
    ) -> Floats:
        """The standard error of `restricted_mean`. Additive and frailty fits lack it."""
        request = Request(self._hazards(X, strata, offset), given, horizon, paired, "horizon")
        return request.at_horizon(lambda rows, end: rows.restricted_mean_errors(end), extend)

    def survival_interval(
        self,
        X: Any,
        times: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        paired: bool = False,
        scale: str | None = None,
        extend: bool = False,
    ) -> Interval:
        """The pointwise confidence interval of `survival`, as ``(lower, upper)``.

        It includes the uncertainty of the coefficients.

        Parameters
        ----------
        X, times, strata, offset, given, paired, extend
            As for `survival`.
        level : float
            The confidence level.
        scale : {"log", "log-log", "plain"}, optional
            The function of survival in which the interval is symmetric. The default is "log-log" for a fit
            of `aft`, and otherwise "log".
        """
        request = Request(self._hazards(X, strata, offset), given, times, paired)
        return request.at_times(lambda rows, at: rows.survival_interval(at, level, scale), extend)

    def cumulative_hazard_interval(
        self,
        X: Any,
        times: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        paired: bool = False,
        scale: str | None = None,
        extend: bool = False,
    ) -> Interval:
        """The confidence interval of `cumulative_hazard`: that of `survival_interval`, transformed."""
        request = Request(self._hazards(X, strata, offset), given, times, paired)
        return request.at_times(lambda rows, at: rows.interval(at, level, scale), extend)

    def quantile_interval(
        self,
        X: Any,
        p: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        scale: str | None = None,
    ) -> Interval:
        """The confidence interval of `quantile`, as ``(lower, upper)``.

        For a curve of steps it is where the edges of `survival_interval` cross 1 - p, or NaN. For a
        parametric curve it is Wald's for the log time, on any `scale`.
        """
        return self._given(X, strata, offset, given).quantile_interval(read_probabilities(p), level, scale)

    def median_interval(
        self,
        X: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        scale: str | None = None,
    ) -> Interval:
        """The confidence interval of `median`, as for `quantile_interval`."""
        return first_column(self._given(X, strata, offset, given).quantile_interval(HALF, level, scale))

    def restricted_mean_interval(
        self,
        X: Any,
        horizon: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        paired: bool = False,
        extend: bool = False,
    ) -> Interval:
        """The confidence interval of `restricted_mean`, as ``(lower, upper)``."""
        request = Request(self._hazards(X, strata, offset), given, horizon, paired, "horizon")
        return request.at_horizon(lambda rows, end: rows.restricted_mean_interval(end, level), extend)

    def standardize(
        self,
        settings: Any = None,
        times: Any = None,
        *,
        quantity: str | None = None,
        over: Any = None,
        extend: bool = False,
    ) -> Standardized:
        """The mean curve of a population if all its rows had each of some settings, and the contrasts.

        These are adjusted curves, by the g-formula. Their errors allow for the estimates, for the sampling
        of the population, and for any weights and clusters.

        Parameters
        ----------
        settings : dict, str, list of dicts or data frame, optional
            ``{"arm": [0, 1]}`` sets a variable to each value, and several variables to each combination. A
            name takes all its levels. A list or a frame has one setting in each entry or row, and ``{}``
            leaves the rows as they are. A column of the strata may be set too.
        times : float or array, optional
            By default, enough to trace the curves.
        quantity : {"survival", "incidence", "restricted_mean", "time_lost"}, optional
            The default is survival, or with competing risks the incidence. The last two are the areas under
            the first two, from 0 to each time.
        over : array or data frame, optional
            The population. By default it is the fit's rows, with their weights. A subject with several rows
            counts once, with the covariates of the first. A boolean mask chooses some of the rows, such as
            the treated. A data frame is another, independent sample.
        extend : bool
            As for `survival`. Without it, an average is NaN once any row's curve is.
        """
        self._require_rows()
        self._require_estimates()
        choices = self._quantities
        quantity = choices[0 if quantity is None else choose("quantity", quantity, choices)]
        asked = settings, times, quantity, over, extend
        return standardize(self, self._hazards_of, self._averager(), *asked, self._takes_compact)

    def plot_survival(
        self,
        X: Any = None,
        *,
        strata: Any = None,
        offset: Any = None,
        given: Any = None,
        labels: Sequence[Any] | None = None,
        level: float | None = 0.95,
        scale: str | None = None,
        at_risk: bool = False,
        kind: str = "survival",
        colors: Sequence[Any] | None = None,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw the survival curve of each new row, with its pointwise band.

        Parameters
        ----------
        X, strata, offset, given
            The new rows, as for `survival`.
        labels : sequence, optional
            The legend's entry for each row. By default, its pandas index or the values that differ.
        level : float or None
            The bands' confidence level, or None for no bands.
        scale : str, optional
            As for `survival_interval`.
        at_risk : bool
            Whether to write, under the plot, how many of the fit's own rows are at risk in each stratum.
        kind, colors
            As for `KaplanMeier.plot`.
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, on a new figure.
        """
        rows = self._require_rows() if read_flag("at_risk", at_risk) else None
        hazards = self._given(X, strata, offset, given)
        labels = row_labels(X, len(hazards), labels)
        ax = plot_curves(hazards.curves(level, scale), labels, ax, kind, colors)
        if rows is not None:
            names = ["all"] if rows.strata is None else rows.strata.levels
            plot_at_risk(ax, partial(numbers_at_risk, rows), names)
        return ax

    def residuals(self, kind: str = "martingale", *, weighted: bool | None = None) -> Floats:
        """Residuals, in the caller's row order. A row that ``missing="drop"`` left out gets NaN.

        Parameters
        ----------
        kind : str
            - "martingale": the row's events less the number expected.
            - "deviance": the same, made more nearly symmetric.
            - "cox_snell": the number expected.
            - "score": the row's part of the score, with a column for each parameter.
            - "dfbeta": about how much of each estimate is due to the row. "dfbetas" is in standard errors.
            - "schoenfeld" (Cox): for each row with an event, x less the mean of its risk set.
            - "scaled_schoenfeld" (Cox): the same, as an estimate of the coefficients at that time.
            - "standardized" (AFT): ``(log time - linear predictor) / scale``.
        weighted : bool, optional
            Whether to multiply by the case weights. By default only "dfbeta" and "dfbetas" are.
        """
        return super().residuals(kind, weighted=weighted)

    def concordance(
        self,
        X: Any = None,
        time: Any = None,
        event: Any = None,
        *,
        data: Any = None,
        entry: Any = None,
        strata: Any = None,
        weights: Any = None,
        offset: Any = None,
        cluster: Any = None,
        method: str = "harrell",
        tau: Any = None,
    ) -> Concordance:
        """The concordance and its standard error, on the fit's own rows or on new ones.

        A pair is comparable if one row has an event while the other, of the same stratum, is at risk and has
        no event at that time.

        Parameters
        ----------
        X : array or data frame, optional
            The new rows, as for `predict`. It defaults to `data`.
        time, event, entry, strata, weights, offset, cluster : array or str, optional
            As for the fit. Names are looked up in `data`, or else in `X`.
        data : data frame or dict, optional
        method, tau
            As for `raphson.metrics.concordance`.
        """
        self._require_estimates()
        if all(part is None for part in (X, time, event, data, entry, strata, weights, offset, cluster)):
            return Concordance.of(self._right_censored(), self._own_risks(), method, tau)
        if time is None or event is None:
            raise TypeError("the concordance on new rows needs their time and event")
        self._check_offset(offset)
        X = data if X is None else X
        frame = to_frame(X, "X") if data is None else to_frame(data, "data")
        if strata is None and self._grouping.levels is not None:
            strata = list(self._grouping.strata_columns)
            if not (strata and frame is not None and all(name in frame for name in strata)):
                raise ValueError("the fit has strata, so pass strata= for the new rows")
        named = {"entry": entry, "strata": strata, "weights": weights, "offset": offset, "cluster": cluster}
        arguments = Arguments(frame)
        require_present(dict([arguments.column("time", time), arguments.column("event", event)]))
        rows = read_rows(None, time, event, data=arguments, **named)
        n = len(rows.time)
        x = np.empty((n, 0)) if X is None and not self._design.names else self._design.compact(X)
        arguments.align("X", len(x), X)
        offsets = (
            rows.offset if offset is not None else self._grouping.offsets(X if data is None else data, n)
        )
        return Concordance.of(rows, self._risks(x, offsets), method, tau)

    def _from_expected(self, kind: str, log_expected: Floats, weighted: bool) -> Floats:
        """The residuals `FROM_EXPECTED`, given the log of each row's cumulative hazard while at risk."""
        found = residuals(FROM_EXPECTED.index(kind), log_expected, self._right_censored().event)
        return self._per_row(found, weighted)

    def _right_censored(self) -> SurvivalRows:
        """The fit's rows, with `event` false where `upper` says that none was seen."""
        rows = self._require_rows()
        if rows.upper is None:
            return rows
        if (within := rows.event & (rows.upper > rows.time) & (rows.upper < np.inf)).any():
            raise ValueError(
                f"this needs exact or right-censored times, unlike those of {rows.describe_rows(within)}"
            )
        plain = copy(rows)
        plain.event = rows.events()
        return plain

    def _own_risks(self) -> Floats:
        return self._risks(self._covariates(), self._require_rows().offset)

    def _risks(self, x: Matrix, offsets: Floats | None) -> Floats:
        """Scores that order rows by their risk."""
        eta = self._linear(x, central_row(np.asarray(x[:: len(x) // 64 + 1]), None))
        sign = -1.0 if self._model.effect == "time ratio" else 1.0
        return sign * (eta if offsets is None else eta + offsets)

    def _averager(self) -> Averager:
        """This serves a parametric model, whose hazards follow from `_estimate` and any `_origin`."""
        return parametric.averager(
            self._delta(self.robust), lambda step: self._moved(step)._hazards_of, self._design_slopes
        )

    def _moved(self, step: Floats) -> Self:
        """The fit at other values of the parameters of `_delta`, other than slopes."""
        changes: dict[str, Any] = {"_estimate": self._estimate._replace(x=self._estimate.x + step)}
        if (origin := self._find_origin()) is not None:
            changes["_origin"] = origin._replace(eta=origin.eta + step[0])
        return replace(self, **changes)

    def _curve_cov(self) -> Floats:
        """The covariance behind the errors of curves, which are unknown if any estimate is infinite."""
        return self._estimate.cov * np.nan if self._estimate.infinite else self._estimate.cov

    @property
    def _needs_jackknife(self) -> bool:
        """Whether the errors of a baseline must allow for clusters and sampling weights."""
        return self.robust and not self._plain_baseline

    @kept(when=lambda fit: fit._needs_jackknife)
    def _strata_df(self) -> Annotated[Floats, Array("strata")]:
        if self._model.absorbs_strata:
            return unit_df(self._require_rows())
        return np.full(self._grouping.count, count_df(self._units))  # all strata share the coefficients

    def _curve_df(self) -> Floats | None:
        """The degrees of freedom of the errors of each stratum's curves, if those are robust."""
        return self._strata_df if self._needs_jackknife else None

    def _hazards(self, X: Any, strata: Any, offset: Any) -> H:
        if isinstance(X, CovariatePath):
            hazards = cast("H", self._hazards_along(self._pieces(X, strata, offset)))
        else:
            hazards = self._hazards_of(*self._new_rows(X, strata, offset))
            hazards.find_df = self._curve_df
        if self._grouping.levels is not None:
            self._grouping.refuse_weightless(hazards.empty_strata())
        return hazards

    def _pieces(self, path: CovariatePath, strata: Any, offset: Any) -> Pieces:
        x, codes, offsets = self._new_rows(path.X, strata, offset)
        if len(x) != len(path.order):
            raise ValueError(f"the path has {len(path.order):,} times, but X has {len(x):,} rows")
        return Pieces(
            np.asarray(x)[path.order],
            codes[path.order],
            offsets[path.order],
            path.entry,
            path.time,
            path.bounds,
        )

    def _given(self, X: Any, strata: Any, offset: Any, given: Any) -> Hazards:
        return Request(self._hazards(X, strata, offset), given).hazards

    def _new_rows(self, X: Any, strata: Any, offset: Any) -> tuple[NDArray[Any], Codes, Floats]:
        """The matrix, strata and offsets of rows to predict for."""
        self._require_estimates()
        x = self._design.compact(X)
        self._check_offset(offset)
        codes, offsets = self._grouping.read(X, None if X is None else len(x), strata=strata, offset=offset)
        if X is None:
            x = np.empty((max((len(part) for part in (codes, offsets) if part is not None), default=1), 0))
        return self._completed(x, codes, offsets)

    def _own_rows(self) -> tuple[NDArray[Any], Codes, Floats]:
        """The same of the fit's own rows."""
        rows = self._require_rows()
        return self._completed(
            self._covariates(), None if rows.strata is None else rows.strata.codes, rows.offset
        )

    def _completed(
        self, x: Any, strata: Codes | None, offsets: Floats | None
    ) -> tuple[NDArray[Any], Codes, Floats]:
        n, x = len(x), x if self._takes_compact else np.asarray(x)
        return (
            x,
            np.zeros(n, np.int32) if strata is None else strata,
            np.zeros(n) if offsets is None else offsets,
        )

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        return {**super()._upgrade(state), "plain_baseline": True}
