"""The predictions, checks and pictures that regression fits share."""

from collections.abc import Mapping
from copy import copy
from math import isfinite
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import choose, read_flag
from raphson._core.analysis import predictor, transform
from raphson._core.hazards import residuals
from raphson._data.arguments import Arguments
from raphson._data.design import central_row
from raphson._data.frames import to_frame
from raphson._data.groups import Codes
from raphson._data.messages import listing
from raphson._data.numeric import Floats, require_present
from raphson._plots.forest import plot_differences, plot_ratios
from raphson._regression.chi_squared import ChiSquaredTest, wald_test
from raphson._regression.fit import RegressionFit
from raphson._state import array, expect
from raphson._threads import thread_count
from raphson.survival.concordance import Concordance
from raphson.survival.curves import Curves, Hazards
from raphson.survival.curves.jackknife import unit_df
from raphson.survival.outcome import SurvivalRows, read_rows

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FROM_EXPECTED = ("martingale", "deviance", "cox_snell")  # in the order of the core's kinds of residual


class SurvivalFit(Curves, RegressionFit):
    """A regression with a linear predictor. Its coefficients end with one for each column of X.

    For curves a model gives `_hazards_of`. For residuals it gives `_log_expected` and `_scores`, and may add
    kinds in `_residuals`.
    """

    __slots__ = ("_cached_curve_df", "_plain_baseline")
    _cached_curve_df: Floats
    _plain_baseline: (
        bool  # of a fit stored in format version 1, which goes on giving the intervals that it gave
    )

    _EFFECT: ClassVar[str] = "hazard ratio"  # a ratio is exp(coef), and a difference is coef
    _RISK_SIGN: ClassVar[float] = 1.0  # -1 if a higher linear predictor means a later event
    _RESIDUALS: ClassVar[tuple[str, ...]] = (*_FROM_EXPECTED, "score", "dfbeta", "dfbetas")

    @property
    def wald_test(self) -> ChiSquaredTest:
        """The test that no column of X has an effect."""
        kept = self._estimated_slopes()
        return self._refer(wald_test(self._estimate.x, self.cov, kept), kept)

    def predict(self, X: Any, *, offset: Any = None) -> Floats:
        """The linear predictor of new rows, ``X @ coef + offset``, with any intercept and without centring.

        It is a log hazard ratio for `cox` and `frailty`, a log time for `aft`, and a rate for the additive
        models. A column that was left out of the fit counts as zero.

        Parameters
        ----------
        X, offset
            The new rows, as for `survival`.
        """
        x = self._design.matrix(X)
        self._check_offset(offset)
        offsets = self._grouping.offsets(X, None if X is None else len(x), offset)
        eta = self._linear(x)
        if self._slopes().start:
            eta += self._estimate.x[0]
        return eta if offsets is None else eta + offsets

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
        kind = self._RESIDUALS[choose("kind", kind, self._RESIDUALS)]
        self._data()
        self._require_estimates()
        weighted = kind.startswith("dfbeta") if weighted is None else read_flag("weighted", weighted)
        return self._residuals(kind, weighted)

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
    ) -> Concordance:
        """Harrell's C and its standard error, on the fit's own rows or on new ones.

        A pair is comparable if one row has an event while the other, of the same stratum, is at risk and has
        no event at that time.

        Parameters
        ----------
        X : array or data frame, optional
            The new rows, as for `predict`. It defaults to `data`.
        time, event, entry, strata, weights, offset, cluster : array or str, optional
            As for the fit. Names are looked up in `data`, or else in `X`.
        data : data frame or dict, optional
        """
        self._require_estimates()
        if all(part is None for part in (X, time, event, data, entry, strata, weights, offset, cluster)):
            return Concordance.of(self._right_censored(), self._own_risks())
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
        x = np.empty((n, 0)) if X is None and not self._design.names else self._design.matrix(X)
        arguments.align("X", len(x), X)
        offsets = (
            rows.offset if offset is not None else self._grouping.offsets(X if data is None else data, n)
        )
        return Concordance.of(rows, self._risks(x, offsets))

    def plot_forest(self, level: float = 0.95, *, ax: "Axes | None" = None) -> "Axes":
        """Draw each column's effect and its interval: ``exp(coef)`` on a log scale, or an additive `coef`."""
        slopes, plot = self._slopes(), plot_ratios if self._EFFECT.endswith("ratio") else plot_differences
        intervals, title = self.confint(level)[slopes], f"{self._EFFECT} ({100 * level:g}% interval)"
        return plot(self.names[slopes], self.coef[slopes], intervals, title, ax)

    def _log_expected(self) -> Floats:
        """The log of each row's cumulative hazard over its time at risk."""
        raise NotImplementedError

    def _scores(self, weighted: bool) -> Floats:
        """A new (rows, parameters) array."""
        raise NotImplementedError

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        if kind == "score":
            return self._with_dropped(self._scores(weighted))
        if kind.startswith("dfbeta"):
            cov = self._estimate.naive_cov.copy()
            cov[:, list(self._estimate.infinite)] = np.nan
            if kind == "dfbetas":
                with np.errstate(invalid="ignore"):
                    cov /= np.sqrt(np.diag(cov))
            return self._with_dropped(multiply_in_place(self._scores(weighted), cov))
        found = residuals(_FROM_EXPECTED.index(kind), self._log_expected(), self._right_censored().event)
        return self._per_row(found, weighted)

    def _per_row(self, values: Floats, weighted: bool) -> Floats:
        weights = self._data().weights
        if weighted and weights is not None:
            values = np.where(weights > 0, values, 0) * weights
        return self._with_dropped(values)

    def _with_dropped(self, values: Floats) -> Floats:
        rows = self._data()
        if rows.kept is None:
            return values
        padded = np.full((len(values) + rows.n_dropped, *values.shape[1:]), np.nan)
        padded[rows.kept] = values
        return padded

    def _right_censored(self) -> SurvivalRows:
        """The fit's rows, with `event` false where `upper` says that none was seen."""
        rows = self._data()
        if rows.upper is None:
            return rows
        if (within := rows.event & (rows.upper > rows.time) & (rows.upper < np.inf)).any():
            raise ValueError(
                f"this needs exact or right-censored times, unlike those of {rows.describe_rows(within)}"
            )
        plain = copy(rows)
        plain.event = rows.event & (rows.upper < np.inf)
        return plain

    def _slopes(self) -> slice:
        return slice(len(self.names) - len(self._design.names), len(self.names))

    def _estimated_slopes(self) -> list[int]:
        return [j for j in range(len(self.names))[self._slopes()] if j not in self._estimate.aliased]

    def _linear(self, x: NDArray[Any], centre: Floats | None = None) -> Floats:
        """``(x - centre) @ slopes``, without a copy of x."""
        centre = np.zeros(x.shape[1]) if centre is None else centre
        return predictor(x, centre, self._estimate.x[self._slopes()], thread_count(None, x.size))

    def _own_risks(self) -> Floats:
        return self._risks(self._covariates(), self._data().offset)

    def _risks(self, x: NDArray[Any], offsets: Floats | None) -> Floats:
        """Scores that order rows by their risk."""
        eta = self._linear(x, central_row(x))
        return self._RISK_SIGN * (eta if offsets is None else eta + offsets)

    def _curve_cov(self) -> Floats:
        """The covariance behind the errors of curves, which are unknown if any estimate is infinite."""
        return self._estimate.cov * np.nan if self._estimate.infinite else self._estimate.cov

    def _needs_jackknife(self) -> bool:
        """Whether the errors of a baseline must allow for clusters and sampling weights."""
        return self.robust and not getattr(self, "_plain_baseline", False)

    def _curve_df(self) -> Floats | None:
        """The degrees of freedom of the errors of each stratum's curves, if those are robust."""
        if not self._needs_jackknife():
            return None
        if not hasattr(self, "_cached_curve_df"):
            self._cached_curve_df = self._find_curve_df()
        return self._cached_curve_df

    def _find_curve_df(self) -> Floats:
        return unit_df(self._data())

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> Hazards:
        raise NotImplementedError

    def _hazards(self, X: Any, strata: Any, offset: Any) -> Hazards:
        hazards = self._hazards_of(*self._new_rows(X, strata, offset))
        hazards.find_df = self._curve_df
        if (levels := self._grouping.levels) is not None and len(empty := hazards.empty_strata()):
            labels = listing([levels[code] for code in empty])
            raise ValueError(f"the fit has no curve for the strata {labels}, whose rows all had weight zero")
        return hazards

    def _new_rows(self, X: Any, strata: Any, offset: Any) -> tuple[NDArray[Any], Codes, Floats]:
        """The matrix, strata and offsets of rows to predict for."""
        self._require_estimates()
        x = self._design.matrix(X)
        self._check_offset(offset)
        codes, offsets = self._grouping.read(X, None if X is None else len(x), strata=strata, offset=offset)
        if X is None:
            x = np.empty((max((len(part) for part in (codes, offsets) if part is not None), default=1), 0))
        return _completed(x, codes, offsets)

    def _own_rows(self) -> tuple[NDArray[Any], Codes, Floats]:
        """The same of the fit's own rows."""
        rows = self._data()
        return _completed(self._covariates(), None if rows.strata is None else rows.strata.codes, rows.offset)

    def _check_offset(self, offset: Any) -> None:
        """Refuse one, if the model has no place for it."""

    def _has_estimates(self) -> bool:
        return isfinite(self._estimate.loglik)

    def _require_estimates(self) -> None:
        if not self._has_estimates():
            raise ValueError(f"this needs estimates, and the fit has none. {self.message}")

    def _to_state(self, with_data: bool = True) -> dict[str, Any]:
        plain = getattr(self, "_plain_baseline", False)
        return super()._to_state(with_data) | {"plain_baseline": plain, "curve_df": self._curve_df()}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        expect(state, plain_baseline=bool)
        fit = super()._from_state(state)
        fit._plain_baseline = state["plain_baseline"]
        if fit._needs_jackknife():
            expect(state, curve_df=array(fit._grouping.count))
            fit._cached_curve_df = state["curve_df"]
        return fit

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        return {**super()._upgrade(state), "plain_baseline": True}


def _completed(
    x: NDArray[Any], strata: Codes | None, offsets: Floats | None
) -> tuple[NDArray[Any], Codes, Floats]:
    n = len(x)
    return x, np.zeros(n, np.int32) if strata is None else strata, np.zeros(n) if offsets is None else offsets


def multiply_in_place(rows: Floats, matrix: Floats, shift: Floats | float = 0.0) -> Floats:
    """``rows @ matrix + shift`` for a square matrix, without a second array as large as `rows`."""
    transform(rows, np.ascontiguousarray(matrix), np.full(len(matrix), shift), thread_count(None, rows.size))
    return rows
