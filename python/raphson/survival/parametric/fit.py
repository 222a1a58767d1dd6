"""The result of a parametric survival regression."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log, nan
from typing import TYPE_CHECKING, Annotated, Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from raphson._data import read_times
from raphson._data.groups import Codes
from raphson._data.messages import Mask
from raphson._data.numeric import Floats
from raphson._data.raw import RawColumns
from raphson._data.sparse import Matrix
from raphson._plots.families import plot_hazards
from raphson._regression.cached import Cached, kept
from raphson._regression.chi_squared import ChiSquaredTest, tabulate
from raphson._regression.defaults import read_defaults
from raphson._regression.effect import Differences, Effect
from raphson._regression.estimate import Origin, read_only, to_ratios
from raphson._regression.few_clusters import count_df, half_widths
from raphson._regression.fit import FROM_SCORES
from raphson._regression.likelihood import ProfileLikelihood
from raphson._regression.nesting import nested_test
from raphson._regression.observed import Observed
from raphson._regression.options import Options
from raphson._regression.standardize import Averaging, Standardized, standardized
from raphson._state import Array, to_state
from raphson._summary import Summary, Table, interval_columns
from raphson.survival.curves import Interval
from raphson.survival.curves.hazards import blocks, read_horizon
from raphson.survival.curves.request import Request, first_column
from raphson.survival.fit import FROM_EXPECTED, SurvivalFit
from raphson.survival.legends import row_labels
from raphson.survival.outcome import SurvivalRows
from raphson.survival.parametric.averages import averager
from raphson.survival.parametric.cautions import find_cautions, why_not_nested
from raphson.survival.parametric.laws import Centred, Laws
from raphson.survival.parametric.layout import Predictor
from raphson.survival.parametric.logarithms import Logarithm, ParametricHazards
from raphson.survival.parametric.model import FAMILIES, ParametricModel
from raphson.survival.parametric.prediction import Distributions, as_generalized
from raphson.survival.parametric.probability import plot_probability
from raphson.survival.parametric.rows import Designs, JoinedDesign, ParametricRows, has_names
from raphson.survival.parametric.settings import Reading
from raphson.survival.standardized import Averager

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PLOT_POINTS = 400


@dataclass(frozen=True, eq=False, repr=False)
class ParametricFit(SurvivalFit[Distributions | Laws], kind="parametric"):
    """A fitted parametric survival model, as `royston_parmar` and `parametric_ph` return it.

    `coef`, `se` and `names` are the intercept and then the columns of X. `params`, `cov` and
    `parameter_names` go on to the baseline's other parameters, and to those of any cure fraction.
    """

    _model: ParametricModel
    _options: Options
    _rows: SurvivalRows | ParametricRows | None
    _origin: Origin
    _designs: Designs
    _centred_cov: Annotated[Floats, Array("parameters", "parameters")] | None  # with covariates besides X

    @classmethod
    def _fit(cls, reading: Reading, threads: int | None, *settings: Any) -> Self:
        """`settings` are the call's robust, ridge, method, init, max_iter and tol."""
        model, rows, _ = reading
        options, robust = model.read_settings(rows, rows.design.names, *settings)
        return cls._solve(reading, options, robust, threads)

    @classmethod
    def _solve(cls, reading: Reading, options: Options, robust: bool, threads: int | None) -> Self:
        model, rows, designs = reading
        core, estimate, details = model.fit(rows, options, robust, threads)
        if estimate.infinite and model.centres:  # a level at zero runs away with its slope
            k, shifts = 1 + len(rows.design.names), model.flexible(model.strata).shifts()
            levels = {
                k + level for level, slope, centre in shifts if centre and k + slope in estimate.infinite
            }
            estimate = estimate._replace(infinite=tuple(sorted({*estimate.infinite, *levels})))
        origin, cov = Origin.of(details), details.get("centred_cov")
        return cls._of(
            model, estimate, options, rows, core, _origin=origin, _designs=designs, _centred_cov=cov
        )

    @property
    def params(self) -> Floats:
        """`coef`, and then the other parameters: what `cov` covers and `init` takes."""
        return self._estimate.values()

    @property
    def parameter_names(self) -> tuple[str, ...]:
        """The name of each of `params`."""
        return self._parameter_names

    @property
    def strata(self) -> tuple[Any, ...] | None:
        """The labels of the strata, in the order of their parameters."""
        return self._grouping.levels

    @property
    def knots(self) -> Floats:
        """A spline's knots, including its boundary knots, or the cuts between pieces. They are times."""
        return read_only(np.array(self._model.knots, dtype=float))

    @property
    def hazard_ratios(self) -> Floats:
        """``exp(coef)`` of a proportional hazards model. Its first entry is the intercept's."""
        if self._model.effect != "hazard ratio":
            raise AttributeError(
                f"a coefficient of this model gives a {self._model.effect}; see hazard_ratio()"
            )
        return to_ratios(self.coef)

    @property
    def bic(self) -> float:
        """Schwarz's criterion, with the number of rows as the sample size."""
        return log(self.n) * self._degrees_of_freedom - 2 * self.loglik if self.n else nan

    @property
    def lr_test(self) -> ChiSquaredTest:
        """The likelihood-ratio test that no column of X matters. If `robust`, it is Rao and Scott's."""
        return self._ratio_to_null()

    @property
    def wald_test(self) -> ChiSquaredTest:
        """The Wald test that no column of X matters, by `cov`."""
        return self._wald_to_zero(self._estimated_slopes, self._slopes_df)

    def compare(self, other: "ParametricFit") -> ChiSquaredTest:
        """The likelihood-ratio test against a parametric fit of the same rows, one nested in the other."""
        if isinstance(other, ParametricFit):
            small, large = sorted((self, other), key=lambda fit: fit._degrees_of_freedom)
            if reason := why_not_nested(small._model, large._model, small._rows, large._rows):
                raise ValueError(f"the fits cannot be compared by a likelihood-ratio test: {reason}")
            return nested_test(small._candidate(), large._candidate())
        raise TypeError(f"other must be another {type(self).__name__}, not {type(other).__name__}")

    def hazard(
        self, X: Any, times: Any, *, strata: Any = None, offset: Any = None, paired: bool = False
    ) -> Floats:
        """The rate of events at each time, as a (rows, times) array. See `survival` for the arguments."""

        def find(rows: Any, at: Floats) -> Floats:
            return np.asarray(rows.predict(_at_times(at, False), at.shape[-1], *[at] * paired))

        return Request(self._hazards(X, strata, offset), None, times, paired).at_times(find, False)

    def hazard_interval(
        self,
        X: Any,
        times: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        paired: bool = False,
    ) -> Interval:
        """The pointwise confidence interval of `hazard`, as ``(lower, upper)``: Wald's for its logarithm."""

        def find(rows: Any, at: Floats) -> Interval:
            lower, upper = rows.wald_interval(_at_times(at, True), at.shape[-1], level, *[at] * paired)
            return lower, upper

        return Request(self._hazards(X, strata, offset), None, times, paired).at_times(find, False)

    def hazard_ratio(self, X: Any, reference: Any, times: Any, *, strata: Any = None) -> Floats:
        """Each row's hazard over its `reference` row's at each time, as a (rows, times) array.

        One reference row may serve for all. Offsets are taken as zero.
        """
        return self._hazard_ratio(X, reference, times, strata, None)[0]

    def hazard_ratio_interval(
        self, X: Any, reference: Any, times: Any, level: float = 0.95, *, strata: Any = None
    ) -> Interval:
        """The pointwise confidence interval of `hazard_ratio`, as ``(lower, upper)``."""
        _, lower, upper = self._hazard_ratio(X, reference, times, strata, level)
        return lower, upper

    def mean(self, X: Any, *, strata: Any = None, offset: Any = None, given: Any = None) -> Floats:
        """Each row's mean time: infinite if some never have the event, or if the upper tail is too heavy.

        With `given`, the time survived, it is the mean of the time that is left.
        """
        if given is None:
            return self._hazards(X, strata, offset).predict(lambda rows: rows.log_means(), 1)[:, 0]
        request = self._after(X, strata, offset, given)
        return request.at_times(
            lambda rows, starts: cast(Laws, rows).predict(Laws.log_areas, 1, starts), False
        )

    def mean_interval(
        self, X: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None, given: Any = None
    ) -> Interval:
        """The confidence interval of `mean`, as ``(lower, upper)``: Wald's, for a positive time's log."""
        if given is not None:
            request = self._after(X, strata, offset, given)
            return request.at_times(
                lambda rows, starts: cast(Laws, rows).wald_interval(Laws.log_areas, 1, level, starts), False
            )
        hazards = self._hazards(X, strata, offset)
        if isinstance(hazards, Laws) and self._model.signed and not self._model.cure:
            return self._linear_interval(hazards, Predictor.ETA, level)
        return first_column(hazards.wald_interval(lambda rows: rows.log_means(), 1, level))

    def cure_fraction(self, X: Any = None) -> Floats:
        """Each row's chance of being among the cured, in a fit with `cure`."""
        return _expit(self._cure_laws(X).linear(Predictor.CURE)[0][:, 0])

    def cure_fraction_interval(self, X: Any = None, level: float = 0.95) -> Interval:
        """The confidence interval of `cure_fraction`, as ``(lower, upper)``: Wald's for its log odds."""
        lower, upper = self._linear_interval(self._cure_laws(X), Predictor.CURE, level)
        return _expit(lower), _expit(upper)

    def plot_hazard(
        self,
        X: Any = None,
        *,
        horizon: Any = None,
        strata: Any = None,
        offset: Any = None,
        labels: Sequence[Any] | None = None,
        level: float | None = 0.95,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw the hazard of each new row, by default to the end of follow-up. See `plot_survival`."""
        hazards = self._hazards(X, strata, offset)
        labels = row_labels(X, len(hazards), labels)
        end = hazards.curves(None, None)[0].times[-1] if horizon is None else read_horizon(horizon)
        times = np.linspace(0, end, _PLOT_POINTS + 1)[1:]
        band = None if level is None else hazards.wald_interval(_at_times(times, True), len(times), level)
        return plot_hazards(times, hazards.predict(_at_times(times, False), len(times)), band, labels, ax)

    def plot_probability(self, level: float | None = 0.95, *, ax: "Axes | None" = None) -> "Axes":
        """Draw the data and the fit on probability paper, on which the family is a straight line.

        The points are Kaplan and Meier's or Turnbull's estimates. A few distinct rows of X, such as levels of
        stress, each get a line. Otherwise each time is moved to the same quantile of a typical row.

        Parameters
        ----------
        level : float or None
            The confidence level of the pointwise bands, or None for no bands.
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, on a new figure.
        """
        self._require_estimates()
        if self._model.background:
            raise ValueError(
                "the data alone give no curve of relative survival, so this fit has no probability plot"
            )
        own = self._own_rows()
        return plot_probability(self._model, self._all_observed(), own, self._laws, level, ax)

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        model = self._model
        features = {"cure fraction": model.cure, "relative survival": model.background}
        features |= {"ridge penalty": self._ridge is not None}
        title = ", ".join([f"{FAMILIES[model.dist].title} regression", *filter(features.get, features)])
        knots = ", ".join(f"{knot:.4g}" for knot in model.knots)
        return Summary(
            f"{title}: {self._counts.describe()}",
            self._coefficient_table(None, level),
            self._design.describe_references(),
            self._describe_df(),
            self._distribution_table(level) if len(self.params) > len(self.names) else "",
            f"Knots at times {knots}" if model.is_spline and knots else "",
            f"The scale is fixed at {model.fixed_scale:g}" if model.fixed_scale else "",
            *self._other_forms(level),
            tabulate({"Likelihood ratio": self.lr_test, "Wald": self.wald_test})
            if self._design.names
            else "",
            f"Log-likelihood {self.loglik:.4f} (null {self.loglik_null:.4f}), AIC {self.aic:.2f}, "
            f"BIC {self.bic:.2f}\n{self.message}",
        )

    # Reports.

    def _other_forms(self, level: float) -> list[Table]:
        return []

    def _distribution_table(self, level: float) -> Table:
        """The parameters after the coefficients. A logarithm or a log odds that stands alone is undone."""
        k, names = len(self.names), list(self._parameter_names[len(self.names) :])
        x, se = self.params[k:], np.sqrt(np.maximum(np.diag(self.cov)[k:], 0))
        with np.errstate(over="ignore", invalid="ignore"):
            half = self._critical_of_all(level) * se
            values = np.array([x, x - half, x + half])
            for j, column in enumerate(self._model.columns(self.strata)):
                if column.name.startswith("log(") and not self._model.scale_names:
                    names[j], values[:, j] = column.name[4:].replace(")", "", 1), np.exp(values[:, j])
                    se[j] *= values[0, j]
                elif column.predictor == Predictor.CURE and not self._model.cure_names:
                    names[j], values[:, j] = "cure fraction", _expit(values[:, j])
                    se[j] *= values[0, j] * (1 - values[0, j])
        return Table(
            names, {"estimate": values[0], "se": se, **interval_columns(values[1], values[2], level)}
        )

    def _critical_of_all(self, level: float) -> float:
        """The half width, in standard errors, of an interval that rests on all the rows."""
        return float(half_widths(level, np.array([count_df(self._units) if self.robust else np.inf]))[0])

    def _verdict(self) -> str:
        return super()._verdict() + (self._cautions if self._has_cautions else "")

    @property
    def _has_cautions(self) -> bool:
        return self.success and (self._model.cure or self._model.is_spline)

    @kept(when=lambda fit: fit._has_cautions)
    def _cautions(self) -> str:
        return find_cautions(self._model, self._require_rows(), self._own_rows(), self._laws)

    # Tests. An effect that varies in time is tested with all of its parameters.

    def _varying_positions(self, columns: Sequence[int]) -> list[int]:
        """Those of the parameters by which the effects of the coefficients at these positions vary."""
        model, first = self._model, len(self.names)
        chosen = [k for k, varying in enumerate(model.varying) if 1 + varying.position in columns]
        own = enumerate(model.columns(self.strata), first) if chosen else ()
        return [j for j, column in own if column.covariate in chosen and j not in self._estimate.aliased]

    @property
    def _estimated_slopes(self) -> list[int]:
        return super()._estimated_slopes + self._varying_positions(range(len(self.names)))

    @property
    def _slopes_df(self) -> float:
        others = [j for j in self._estimate.aliased if j >= len(self.names)]
        return super()._slopes_df + len(others) + len(self._varying_positions(range(len(self.names))))

    def _terms(self) -> dict[str, list[int]]:
        return {term: held + self._varying_positions(held) for term, held in super()._terms().items()}

    def _df_at(self, positions: Sequence[int]) -> Floats:
        columns, k = self._model.columns(self.strata), len(self.names)
        return super()._df_at(
            [j if j < k else 1 + self._model.varying[columns[j - k].covariate].position for j in positions]
        )

    def _profile(self, remedy: str) -> ProfileLikelihood:
        return (
            super()
            ._profile(remedy)
            ._replace(centre=np.pad(self._origin.x, (0, len(self.params) - len(self.names))))
        )

    # Effects and averages.

    @property
    def _varying(self) -> Collection[int]:
        return {varying.position for varying in self._model.varying}

    def _estimated(self, columns: Sequence[int]) -> list[int]:
        return (held := super()._estimated(columns)) + self._varying_positions(held)

    def _with_columns(self, columns: Sequence[int]) -> Self:
        model, rows = self._model, self._rows
        if not (model.varying and isinstance(rows, ParametricRows)):
            return super()._with_columns(columns)
        kept = {
            k: v._replace(position=columns.index(v.position))
            for k, v in enumerate(model.varying)
            if v.position in columns
        }
        chosen = [*kept, *range(len(model.varying), len(model.centres))]
        model = replace(model, varying=tuple(kept.values()), centres=tuple(model.centres[k] for k in chosen))
        rows = replace(rows, x=self._covariates(), covariates=rows.covariates[chosen])
        return super(ParametricFit, replace(self, _model=model, _rows=rows))._with_columns(columns)

    def _averager(self) -> Averager:
        # An incomplete gamma function is too dear to take for each row, and `Laws` interpolates.
        if self._has_closed_forms and self._model.dist not in ("gamma", "gengamma"):
            return super()._averager()
        delta, k = self._delta(self.robust), len(self.names)
        cov = delta.cov[1:, 1:]  # the intercept's covariances are already those of centred covariates
        for level, slope, centre in self._centred.core.shifts():
            cov[k - 1 + level] += centre * cov[k - 1 + slope]
            cov[:, k - 1 + level] += centre * cov[:, k - 1 + slope]
        return averager(delta if self.robust else delta._replace(cov=self._centred.cov), self._laws)

    def _all_observed(self) -> Observed:
        """With the variables of the scale and of the cure fraction too."""
        (observed,) = self._observed()
        if isinstance(rows := observed.rows, ParametricRows) and any(self._designs):
            design, raw = (
                JoinedDesign(self._design, *filter(None, self._designs)),
                RawColumns(rows.variables | (rows.raw or {})),
            )
            observed = observed._replace(rows=replace(rows, x=self._own_rows()[0], design=design, raw=raw))
        return observed

    def _standardize(
        self, settings: Any, over: Any, members: Mask | bool, average: Averaging, times: Floats | None
    ) -> Standardized:
        observed, width = self._all_observed(), len(self._design.names)

        def effects(moves: Differences) -> Effect:
            return self._linear_effects(Differences(moves.values[:, :width], range(width)))

        return standardized(observed, self.robust, members, settings, over, average, effects, times)

    # Predictions.

    @Cached
    def _centred(self) -> Centred:
        model, estimate, k = self._model, self._estimate, len(self.names)
        core, own = model.flexible(len(self.strata or ())), np.append(self._origin.eta, estimate.x[k:])
        for level, slope, centre in core.shifts():
            own[1 + level] += centre * own[1 + slope]
        cov = (estimate.cov if self._centred_cov is None else self._centred_cov).copy()
        cov[0] = cov[:, 0] = self._origin.cov
        cov *= np.nan if estimate.infinite else 1
        return Centred(model, core, model.columns(self.strata), self._origin.x, estimate.x[1:k], own, cov)

    def _laws(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> Laws:
        laws = Laws(
            self._centred, None if self._rows is None else self._rows.time, np.asarray(x), strata, offsets
        )
        laws.find_df = self._curve_df
        return laws

    def _after(self, X: Any, strata: Any, offset: Any, given: Any) -> Request:
        """New rows, each paired with the time that it has survived."""
        return Request(self._laws(*self._new_rows(X, strata, offset)), None, given, True, "the time given")

    @property
    def _has_closed_forms(self) -> bool:
        model = self._model
        return model.is_plain and not model.signed and (model.dist != "gamma" or self.strata is None)

    @property
    def _takes_compact(self) -> bool:
        return self._has_closed_forms

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> Distributions | Laws:
        model = self._model
        if not self._has_closed_forms:
            return self._laws(x, strata, offsets)
        follow_up = None if self._rows is None else self._rows.time
        if model.dist == "gamma":
            return Distributions(
                "gengamma", *as_generalized(self._estimate, self._origin), follow_up, x, strata, offsets
            )
        return Distributions(model.dist, self._estimate, self._origin, follow_up, x, strata, offsets)

    def _designs_with(self, values: Any) -> dict[str, Any]:
        defaults = read_defaults(values, [self._design, *filter(None, self._designs)], self._observed)
        others = Designs(*(design and design.with_defaults(defaults) for design in self._designs))
        return {"_design": self._design.with_defaults(defaults), "_designs": others}

    def _new_rows(self, X: Any, strata: Any, offset: Any) -> tuple[NDArray[Any], Codes, Floats]:
        """Its matrix goes on to the covariates of the scale and of the cure fraction."""
        X, others = self._designs.split(self._design, X)
        x, codes, offsets = super()._new_rows(X, strata, offset)
        return np.hstack([x, *others]) if others else x, codes, offsets

    def _own_rows(self) -> tuple[NDArray[Any], Codes, Floats]:
        (x, codes, offsets), rows, first = super()._own_rows(), self._rows, len(self._model.varying)
        if isinstance(rows, ParametricRows) and len(rows.covariates) > first:
            x = np.hstack([x, rows.covariates[first:].T + self._model.centres[first:]])
        return x, codes, offsets

    def _cure_laws(self, X: Any) -> Laws:
        """Those of rows of which only the covariates of the cure fraction are read, if they have names."""
        self._require_estimates()
        if not self._model.cure:
            raise ValueError("the fit has no cure fraction; fit it with cure=True")
        if (design := self._designs.cure) is None:
            z = np.empty((1 if X is None else len(self._new_rows(X, *self._any_group())[0]), 0))
        else:
            z = design.matrix(X) if has_names(X) else self._designs.split(self._design, X)[1][-1]
        x = np.zeros((len(z), len(self._design.names) + len(self._model.scale_names)))
        return self._laws(np.hstack([x, z]), np.zeros(len(z), np.int32), np.zeros(len(z)))

    def _any_group(self) -> tuple[Any, float | None]:
        """A stratum and an offset, for what depends on neither."""
        return None if self.strata is None else self.strata[0], 0.0 if self._grouping.has_offset else None

    def _linear_interval(self, laws: Laws, predictor: Predictor, level: float) -> Interval:
        value, slopes = laws.linear(predictor)
        half = self._critical_of_all(level) * laws.errors_of(slopes)
        return first_column((value - half, value + half))

    def _hazard_ratio(
        self, X: Any, reference: Any, times: Any, strata: Any, level: float | None
    ) -> Sequence[Floats]:
        rows, others = (
            self._laws(*self._new_rows(new, strata, self._any_group()[1])) for new in (X, reference)
        )
        if len(others) not in (1, len(rows)):
            raise ValueError(
                f"reference must be one row, or one for each of {len(rows):,}, not {len(others):,}"
            )
        at, cov = read_times(times), self._centred.cov

        def find(part: Laws, places: Floats) -> list[Floats]:
            base = others[places.astype(np.intp)]
            top, bottom = (laws.log_hazards(at, slopes=level is not None) for laws in (part, base))
            ratio = np.exp(top.value - bottom.value) * np.where(
                np.minimum(top.sign, bottom.sign) < 0, np.nan, 1
            )
            if level is None:
                return [ratio]
            gradients = part.gradients(top.slopes) - base.gradients(bottom.slopes)
            half = self._critical_of_all(level) * np.sqrt(
                np.maximum(np.sum(gradients @ cov * gradients, -1), 0)
            )
            return [ratio, ratio * np.exp(-half), ratio * np.exp(half)]

        with np.errstate(all="ignore"):
            places = np.arange(len(rows), dtype=float) % max(len(others), 1)
            return rows.table(find, 1 if level is None else 3, len(at), len(cov), places)

    def _risks(self, x: Matrix, offsets: Floats | None) -> Floats:
        risks = super()._risks(x, offsets)
        return -risks if self._model.signed else risks

    # Residuals.

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        if kind in FROM_SCORES:
            return self._from_scores(kind, self._scores(weighted))
        if kind in FROM_EXPECTED:
            return self._from_expected(kind, self._log_expected(), weighted)
        times = self._right_censored().time
        return self._per_row(self._hazards_of(*self._own_rows()).standardize(times), weighted)

    def _log_expected(self) -> Floats:
        rows, hazards = self._right_censored(), self._hazards_of(*self._own_rows())
        at_end = hazards.own_log_survival(rows.time)
        at_entry = 0 if rows.entry is None else hazards.own_log_survival(rows.entry)
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(at_end == -np.inf, np.inf, np.log(np.maximum(at_entry - at_end, 0)))

    def _scores(self, weighted: bool) -> Floats:
        scores = self._model.scores(self._core, self._require_rows(), self._estimate.x, weighted)
        shifts, k = self._centred.core.shifts() if self._model.centres else (), len(self.names)
        with np.errstate(invalid="ignore"):  # the scores of a failed fit may be infinite
            for part in blocks(*scores.shape):
                scores[part, self._slopes] += scores[part, :1] * self._origin.x
                for level, slope, centre in shifts:
                    scores[part, k + slope] += centre * scores[part, k + level]
        return scores

    # The stored state.

    def _validate(self) -> None:
        model, rows = self._model, self._rows
        names = [() if design is None else design.names for design in self._designs]
        count = len(model.varying) + sum(map(len, names))
        if (
            names != [model.scale_names, model.cure_names]
            or len(model.centres) != count
            or any(varying.position >= len(self._design.names) for varying in model.varying)
            or not (model.is_plain or model.strata == len(self.strata or ()))
            or (rows is not None and len(getattr(rows, "covariates", ())) != count)
        ):
            raise ValueError("the model's covariates are not the fit's")

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        added = {
            "model": to_state(ParametricModel(state["dist"])),
            "designs": to_state(Designs()),
            "centred_cov": None,
        }
        return {**super()._upgrade(state), **added}


def _at_times(times: Floats, slopes: bool) -> Callable[..., Logarithm]:
    """What finds the hazards of some rows at shared times, or at those that come with them."""

    def find(rows: ParametricHazards, own: Floats = times) -> Logarithm:
        return rows.log_hazards(own, slopes)

    return find


def _expit(log_odds: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))
