"""What the fits of all regressions have in common."""

import warnings
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import nan
from numbers import Integral
from typing import Annotated, Any, Generic, Self, cast

import numpy as np

from raphson._arguments import choose, read_flag
from raphson._core.analysis import predictor, transform
from raphson._data import Design, Grouping
from raphson._data.counts import Counts
from raphson._data.messages import Mask, listing
from raphson._data.numeric import Floats
from raphson._data.raw import RawColumns
from raphson._data.sparse import Matrix
from raphson._memory import require_memory
from raphson._outcome import CollinearityWarning, ConvergenceWarning, Outcome
from raphson._regression.aliases import relations
from raphson._regression.cached import Cached, kept, kept_properties
from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test, wald_test
from raphson._regression.defaults import read_defaults
from raphson._regression.delta import Delta, centred, predictor_errors
from raphson._regression.effect import Differences, Effect, estimate_effects
from raphson._regression.estimate import Estimate, Origin, read_only
from raphson._regression.few_clusters import (
    count_df,
    describe_df,
    half_widths,
    refer_to_f,
    refer_wald_to_f,
    z_to_p,
)
from raphson._regression.inference import Contrast, TermTests, coefficient_table, contrast
from raphson._regression.likelihood import HAS_SUPREMUM, ProfileLikelihood
from raphson._regression.model import CoreModel, LikelihoodModel, Model, R, covariates_of
from raphson._regression.nesting import Candidate, nested_test
from raphson._regression.observed import Observed
from raphson._regression.options import DEFAULTS, Options
from raphson._regression.refits import Bootstrap, Original, bootstrap
from raphson._regression.reporting import Reporting
from raphson._regression.resampled import refit
from raphson._regression.sandwich import rao_scott_test
from raphson._regression.standardize import Averaging, Standardized, standardized
from raphson._state import UNSTORED, Array, annotations, restore, stored_fields, to_state
from raphson._stored import Stored
from raphson._summary import Table
from raphson._threads import thread_count

FROM_SCORES = ("score", "dfbeta", "dfbetas")  # kinds of residual


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Reporting, Stored, Generic[R]):
    """A model, its estimates, and the rows that they came from.

    A kind of fit is a frozen dataclass too. It narrows the types of `_model` and `_rows`, and adds fields for
    whatever else its model finds. Its stored state is its fields, and without rows its `kept` properties.
    """

    _model: Model[R]
    _estimate: Estimate
    _options: Options | None  # the solver's, if it needed one
    _design: Design
    _grouping: Grouping
    _rows: R | None  # but for their covariates, which `_core` has
    _core: Any = field(metadata=UNSTORED)  # what the model has `Prepared` of the rows

    @classmethod
    def _of(
        cls, model: Model[R], estimate: Estimate, options: Options | None, rows: R, core: Any, **others: Any
    ) -> Self:
        """A new fit. `others` are the fields that its class adds."""
        del rows.x  # it may be the caller's own array
        fields = {
            "_model": model,
            "_estimate": estimate,
            "_options": options,
            "_design": rows.design,
            "_grouping": rows.grouping,
            "_rows": rows,
            "_core": core,
            **others,
        }
        fit = object.__new__(cls)
        object.__setattr__(fit, "__dict__", fields)  # a frozen class's own constructor would slow small fits
        return fit

    @abstractmethod
    def _residuals(self, kind: str, weighted: bool) -> Floats:
        """One of the model's kinds of residual."""

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each coefficient."""
        return self._model.coefficient_names(self._design.names)

    @property
    def coef(self) -> Floats:
        """The coefficients. A column that was left out as constant or collinear has NaN."""
        return self._estimate.values()[: len(self.names)]

    @property
    def se(self) -> Floats:
        """The coefficients' standard errors: NaN for a column that was left out, inf under separation."""
        return self._estimate.errors()[: len(self.names)]

    @property
    def cov(self) -> Floats:
        """The covariance of the parameters: the sandwich if `robust`, otherwise `naive_cov`."""
        return self._estimate.marked(self._estimate.cov)

    @property
    def naive_cov(self) -> Floats:
        """The inverse of the information, which includes any ridge penalty."""
        return self._estimate.marked(self._estimate.naive_cov)

    @property
    def robust(self) -> bool:
        """Whether `cov` and `se` are the robust (sandwich) ones."""
        return self._estimate.robust

    @property
    def z(self) -> Floats:
        """Each coefficient over its standard error."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return read_only(self.coef / self.se)

    @property
    def p(self) -> Floats:
        """The two-sided Wald p-value of each coefficient."""
        return read_only(z_to_p(self.z, self.wald_df, self._independent is None))

    @property
    def wald_df(self) -> Floats:
        """The degrees of freedom behind each `p` and Wald interval: inf for the normal distribution.

        They are finite where an error rests on few clusters, and NaN where it rests on one.
        """
        return read_only(self._wald_df.view())

    @property
    def wald_test(self) -> ChiSquaredTest:
        """The Wald test that no column of X has an effect, by `cov`."""
        return self._wald_to_zero(self._estimated_slopes)

    @property
    def loglik(self) -> float:
        """The log-likelihood at the estimates, without any penalty; NaN for an additive model."""
        return self._estimate.loglik

    @property
    def loglik_null(self) -> float:
        """The highest log-likelihood without the columns of X, and without any frailty."""
        return self._estimate.loglik_start

    @property
    def aic(self) -> float:
        """Akaike's criterion, with the effective degrees of freedom under a ridge penalty."""
        return 2 * self._degrees_of_freedom - 2 * self.loglik

    @property
    def n_iter(self) -> int:
        """The number of steps that the solver took: none for an additive model."""
        return self._estimate.n_iter

    @property
    def infinite(self) -> tuple[str, ...]:
        """The parameters whose estimates run to infinity."""
        return tuple(self._parameter_names[j] for j in self._estimate.infinite)

    @property
    def outcome(self) -> Outcome:
        """How the fit ended."""
        return Outcome(self._estimate.outcome)

    @property
    def success(self) -> bool:
        """Whether the estimates are a verified maximum."""
        return self._estimate.outcome == Outcome.CONVERGED

    @property
    def message(self) -> str:
        """What happened, and what to try."""
        text, counts = self._verdict(), self._counts
        if self._estimate.aliased:
            aliased = [self._parameter_names[j] for j in self._estimate.aliased]
            text += f" Left out, as constant or collinear with earlier columns: {listing(aliased, 20)}."
        causes = {"missing values": counts.dropped - counts.empty, "no time at risk": counts.empty}
        return text + "".join(f" Rows dropped for {cause}: {n:,}." for cause, n in causes.items() if n)

    @property
    def aliased(self) -> tuple[str, ...]:
        """The columns that were left out, as constant or collinear with earlier ones."""
        return tuple(self.names[j] for j in self._estimate.aliased if j < len(self.names))

    @property
    def n(self) -> int:
        """The number of rows used."""
        return self._counts.rows

    @property
    def n_events(self) -> int:
        """The number of rows with an event."""
        return self._counts.events

    @property
    def n_dropped(self) -> int:
        """The number of rows that were left out, for missing values or for having no time at risk."""
        return self._counts.dropped

    def confint(self, level: float = 0.95, method: str = "wald") -> Floats:
        """Intervals for the coefficients, as a row of (lower, upper) for each.

        Parameters
        ----------
        level : float
            The confidence level.
        method : {"wald", "profile"}
            "profile" inverts the likelihood-ratio test. It takes some refits for each end, and suits few
            events, separation and Firth's penalty. An additive model has no likelihood, and so only "wald".
        """
        critical = self._critical(level, self.wald_df)
        if choose("method", method, ("wald", "profile") if self._has_likelihood else ("wald",)) == 0:
            return self.coef[:, None] + np.outer(critical * self.se, [-1, 1])
        profile = self._profile('Use method="wald"')
        return np.array([profile.interval(j, critical[j]) for j in range(len(self.names))]).reshape(-1, 2)

    def contrast(self, combinations: Any, value: Any = 0.0) -> Contrast:
        """Estimate ``L @ coef``, and test by Wald that it equals `value`.

        Parameters
        ----------
        combinations : array, str, mapping or list of these
            The matrix L, or one row of it, or a list of rows. A row may be given as a coefficient's name, or
            as a mapping from names to multipliers.
        value : float or array
            One for all rows, or one for each.
        """
        return contrast(self.names, self.coef, self.cov, combinations, value, self.wald_df, self._independent)

    def anova(self, test: str | None = None) -> TermTests:
        """Test each term given all the others. Interactions and powers of a term are tested with it.

        Parameters
        ----------
        test : {"lr", "wald"}, optional
            By default the likelihood ratio, or for a robust or additive fit Wald's test.
        """
        tests = ("lr", "wald") if self._has_likelihood else ("wald",)
        test = ("wald" if self.robust else tests[0]) if test is None else tests[choose("test", test, tests)]
        profile = self._profile('Use test="wald"') if test == "lr" else None
        found = TermTests()
        for term, held in self._terms().items():
            if profile is None:
                found[term] = self._wald_to_zero(held)
            else:
                deviance = profile.deviance(held, 0.0) if held else nan
                found[term] = self._refer(chi_squared_test(deviance, len(held)), held)
        return found

    def compare(self, other: Self) -> ChiSquaredTest:
        """The likelihood-ratio test against another fit of the same rows, one being nested in the other."""
        if type(self) is not type(other):
            raise TypeError(f"other must be another {type(self).__name__}, not {type(other).__name__}")
        small, large = sorted((self, other), key=lambda fit: fit._degrees_of_freedom)
        added = [j for j, name in enumerate(large.names) if name not in small.names]
        return large._refer(nested_test(small._candidate(), large._candidate()), added)

    def bootstrap(
        self,
        n: int = 1000,
        *,
        seed: Any = None,
        resample: str | None = None,
        cluster: Any = None,
        strata: Any = None,
        threads: int | None = None,
        progress: bool = False,
        executor: Any = None,
    ) -> Bootstrap:
        """Refit the model to `n` samples of its rows, drawn with replacement.

        Parameters
        ----------
        n : int
            The number of replicates.
        seed : int or numpy.random.Generator, optional
            The same seed gives the same replicates, whatever `threads` and `executor` are.
        resample : {"row", "cluster", "strata"}, optional
            Whether to draw rows, whole clusters, or rows within each stratum. The default is clusters if
            there are any, and otherwise within strata if there are any. Unless it is "row", the fit's small
            strata, such as matched sets, are drawn whole. A frailty's clusters always are.
        cluster, strata : array, optional
            Labels for each of the caller's rows, to draw by in place of the fit's own. With `strata`,
            clusters too are drawn within strata.
        threads, progress, executor
            As for `screen`.
        """
        if not isinstance(self._model, CoreModel):
            raise ValueError("this model has no bootstrap")
        rows, x = self._require_rows(), self._covariates()
        fit = Original(self._model, self._options or DEFAULTS, self._estimate, self.names, rows, x)
        return bootstrap(
            fit, n, seed, resample, cluster, strata, threads=threads, progress=progress, executor=executor
        )

    def predict(self, X: Any, *, offset: Any = None) -> Floats:
        """The linear predictor of new rows, ``X @ coef + offset``, with any intercept and without centring.

        It is on the scale of `coef`: a log hazard ratio for `cox`, say, or a log time for `aft`. A column
        that was left out of the fit counts as zero.

        Parameters
        ----------
        X : array, data frame, dict or None
            The new rows: a frame is matched by its column names, and an array by position.
        offset : optional
            If the fit has one, so must the new rows: as a column of `X`, or here.
        """
        x = self._design.compact(X)
        self._check_offset(offset)
        offsets = self._grouping.offsets(X, None if X is None else len(x), offset)
        eta = self._linear(x)
        if self._model.intercept:
            eta += self._estimate.x[0]
        return eta if offsets is None else eta + offsets

    def predict_se(self, X: Any) -> Floats:
        """The standard error of `predict`. It is NaN for a row that depends on an infinite estimate.

        A model without an intercept, such as Cox's, compares the row with X = 0. To compare it with another
        row, use `effect`.
        """
        self._require_estimates()
        x, origin = self._design.compact(X), self._find_origin()
        return predictor_errors(x, self._estimate, self._design_slopes, origin, self._model.intercept)

    def design_matrix(self, X: Any = None) -> Floats:
        """The encoded rows, with a column for any intercept and then those of X, as in `names`.

        By default they are the fit's own, and a row that ``missing="drop"`` left out gets NaN.
        """
        x = np.array(self._covariates() if X is None else self._design.matrix(X), np.float64)
        x = np.insert(x, 0, 1, axis=1) if self._model.intercept else x
        return self._with_dropped(x) if X is None else x

    def residuals(self, kind: str, *, weighted: bool | None = None) -> Floats:
        """Residuals, in the caller's row order. A row that ``missing="drop"`` left out gets NaN."""
        kind = self._model.residuals[choose("kind", kind, self._model.residuals)]
        self._require_rows()
        self._require_estimates()
        weighted = kind.startswith("dfbeta") if weighted is None else read_flag("weighted", weighted)
        return self._residuals(kind, weighted)

    def with_defaults(self, values: Any = "typical") -> Self:
        """A copy that predicts for rows with missing values or unseen levels, by substituting values.

        Parameters
        ----------
        values : "typical", dict or data frame
            By default, each variable's commonest level or median in the fit's rows. A dict gives values for
            some variables, and gaps in the others are still errors. A frame has rows to take the typical
            values from.
        """
        fit = object.__new__(type(self))
        vars(fit).update(vars(self) | self._designs_with(values))
        return fit

    def _designs_with(self, values: Any) -> dict[str, Any]:
        """The fields that `with_defaults` changes."""
        return {"_design": self._design.with_defaults(read_defaults(values, [self._design], self._observed))}

    def without_data(self) -> Self:
        """A copy without the rows. It keeps what curves need, and so still predicts and summarises."""
        return self._from_state(self._to_state(with_data=False))

    # The parameters.

    @Cached
    def _parameter_names(self) -> tuple[str, ...]:
        return self._model.parameter_names(self._design.names, self._grouping.levels)

    @property
    def _slopes(self) -> slice:
        return slice(int(self._model.intercept), len(self.names))

    @property
    def _design_slopes(self) -> slice:
        """The slopes of the design's columns."""
        return slice(first := self._slopes.start, first + len(self._design.names))

    def _estimated(self, columns: Sequence[int]) -> list[int]:
        """The positions of these columns' slopes, unless they were left out."""
        return [
            j for j in (self._design_slopes.start + c for c in columns) if j not in self._estimate.aliased
        ]

    def _find_origin(self) -> Origin | None:
        """A model with an intercept may have a field for it."""
        return vars(self).get("_origin")

    @property
    def _estimated_slopes(self) -> list[int]:
        return [j for j in range(len(self.names))[self._slopes] if j not in self._estimate.aliased]

    @property
    def _ridge(self) -> Floats | None:
        return None if self._options is None else self._options.ridge

    @property
    def _degrees_of_freedom(self) -> float:
        """The number of parameters estimated, or under a ridge penalty the trace of (I + P)^-1 I."""
        estimate, ridge = self._estimate, self._ridge
        count = len(estimate.x) - len(estimate.aliased) - self._model.n_held
        return count if ridge is None else count - float(estimate.variances(naive=True) @ ridge)

    @property
    def _slopes_df(self) -> float:
        """The slopes' part of them."""
        return self._degrees_of_freedom - (len(self._estimate.x) - len(self._design.names))

    @property
    def _has_estimates(self) -> bool:
        return self._model.has_estimates(self._estimate)

    def _require_estimates(self) -> None:
        if not self._has_estimates:
            raise ValueError(f"this needs estimates, and the fit has none. {self.message}")

    def _position(self, column: str | int) -> int:
        """That of a coefficient, given by its name, its position, or a term that has no other."""
        if isinstance(column, str) and len(own := self._design.terms.get(column, ())) == 1:
            return int(self._slopes.start + own[0])
        if not isinstance(column, str | Integral) or column not in (*self.names, *range(len(self.names))):
            raise ValueError(f"column must be one of {listing(self.names, 12)} or a position, not {column!r}")
        return self.names.index(column) if isinstance(column, str) else int(column)

    def _terms(self) -> dict[str, list[int]]:
        """The positions of the coefficients of each term and of those that contain it, unless left out.

        Beside its interactions a term's own coefficients depend on centring and on the reference levels.
        """
        design, aliased = self._design, self._estimate.aliased
        first, terms = self._slopes.start, design.terms
        positions = {term: [first + j for j in terms[term] if first + j not in aliased] for term in terms}
        return {term: [j for part in design.containing(term) for j in positions[part]] for term in terms}

    def _linear(self, x: Matrix, centre: Floats | None = None) -> Floats:
        """``(x - centre) @ slopes``, without a copy of x."""
        centre = np.zeros(x.shape[1]) if centre is None else centre
        return predictor(x, centre, self._estimate.x[self._slopes], thread_count(None, x.size))

    def _check_offset(self, offset: Any) -> None:
        if offset is not None and not self._model.takes_offset:
            raise ValueError("an offset was given, but this model has none")

    # The rows.

    @kept()
    def _counts(self) -> Counts:
        return self._require_rows().counts()

    @property
    def _units(self) -> int:
        """The number of clusters, or else of rows."""
        return self._counts.clusters or self.n

    def _require_rows(self) -> R:
        if self._rows is None:
            raise ValueError("this needs the rows of the fit, which without_data() or a Dask frame left out")
        return self._rows

    def _covariates(self) -> Matrix:
        """X, in the caller's row order."""
        self._require_rows()
        return covariates_of(self._core)

    def _with_covariates(self) -> R:
        """The rows, whole."""
        return replace(self._require_rows(), x=self._covariates())

    def _whole_rows(self) -> R | None:
        """The same, if the fit has them."""
        return None if self._rows is None else self._with_covariates()

    def _from_scores(self, kind: str, scores: Floats) -> Floats:
        """The residuals `FROM_SCORES`, in place of the rows' scores."""
        if kind != "score":
            cov = self._estimate.naive_cov.copy()
            cov[:, list(self._estimate.infinite)] = np.nan
            if kind == "dfbetas":
                with np.errstate(invalid="ignore"):
                    cov /= np.sqrt(np.diag(cov))
            multiply_in_place(scores, cov)
        return self._with_dropped(scores)

    def _per_row(self, values: Floats, weighted: bool) -> Floats:
        weights = self._require_rows().weights
        if weighted and weights is not None:
            values = np.where(weights > 0, values, 0) * weights
        return self._with_dropped(values)

    def _with_dropped(self, values: Floats) -> Floats:
        rows = self._require_rows()
        if rows.kept is None:
            return values
        padded = np.full((len(values) + rows.n_dropped, *values.shape[1:]), np.nan)
        padded[rows.kept] = values
        return padded

    # Tests.

    @kept()
    def _wald_df(self) -> Annotated[Floats, Array("coefficients")]:
        if self.robust and not self._has_estimates:
            return np.full(len(self.names), count_df(self._units))
        return self._model.wald_df(self._require_rows(), self._core, self._estimate)

    def _refer(self, test: ChiSquaredTest, positions: Sequence[int]) -> ChiSquaredTest:
        """Allow for few clusters in a test of these coefficients."""
        return refer_to_f(test, self._df_at(positions), self._independent)

    def _df_at(self, positions: Sequence[int]) -> Floats:
        """The `wald_df` of the parameters at these positions."""
        return self.wald_df[list(positions)]

    @property
    def _independent(self) -> int | None:
        """The number of independent units behind the tests; None if they are t and F tests of a scale."""
        return self._units if self.robust else self.n

    def _critical(self, level: float, df: Floats) -> Floats:
        return half_widths(level, df, self._independent is None)

    def _wald_to_zero(self, positions: Sequence[int], df: float | None = None) -> ChiSquaredTest:
        """Wald's test that these coefficients are zero. By default `df` is their number."""
        held = list(positions)
        values, cov = self._estimate.x[held], self.cov[np.ix_(held, held)]
        test = wald_test(values, cov, range(len(held)))
        if df is not None:
            test = chi_squared_test(test.statistic, df)
        return refer_wald_to_f(test, values, cov, self._df_at(held), self._independent)

    def _ratio_to_null(self, statistic: float | None = None) -> ChiSquaredTest:
        """The likelihood-ratio test that all slopes are zero."""
        statistic = 2 * (self.loglik - self.loglik_null) if statistic is None else statistic
        if not self.robust:
            return chi_squared_test(statistic, self._slopes_df)
        slopes, clusters = self._estimated_slopes, self._units
        block = np.ix_(slopes, slopes)
        test = rao_scott_test(statistic, self.naive_cov[block], self.cov[block])
        return refer_to_f(test, np.array([count_df(clusters)]), clusters)

    @property
    def _has_likelihood(self) -> bool:
        return isinstance(self._model, LikelihoodModel)

    def _require_likelihood(self, remedy: str) -> tuple[LikelihoodModel[R], Options]:
        if not isinstance(self._model, LikelihoodModel) or self._options is None:
            raise ValueError(f"this model has no likelihood. {remedy}")
        if self.outcome not in HAS_SUPREMUM:
            raise ValueError(f"the fit did not reach its highest likelihood: {self.message}")
        if self.robust:
            raise ValueError(
                f"likelihood ratios assume independent rows, and this fit has robust errors. {remedy}, or "
                "fit with robust=False and no cluster"
            )
        if self._ridge is not None:
            raise ValueError(f"likelihood ratios are not chi-squared under a ridge penalty. {remedy}")
        return self._model, self._options

    def _profile(self, remedy: str) -> ProfileLikelihood:
        model, options = self._require_likelihood(remedy)

        def holding(settings: Options, held: Sequence[int]) -> Estimate:
            return model.refit(self._core, self._require_rows(), settings, held)

        return ProfileLikelihood(self._estimate, options, holding, None, model.traits.penalised)

    def _candidate(self) -> Candidate:
        model, _ = self._require_likelihood("Use contrast()")
        if model.traits.penalised:
            raise ValueError("Firth's penalty differs from model to model. Use anova() on the larger fit")
        family, df = model.family(self._grouping.levels), self._degrees_of_freedom
        return Candidate(model, family, self.loglik, df, self._counts, self.aliased, self._whole_rows())

    # Effects and averages.

    @property
    def _measure(self) -> str:
        return self._model.effect

    @kept(when=lambda fit: fit.aliased and fit._has_estimates)
    def _relations(self) -> Annotated[Floats, Array(None, "columns")] | None:
        """Those that hold among the columns. Format version 1 kept none."""
        first, rows = self._design_slopes.start, self._with_covariates()
        aliased = [j - first for j in self._estimate.aliased if first <= j < self._design_slopes.stop]
        return relations(rows, aliased, self._model.absorbs_strata)

    def _effects(self, differences: Differences) -> Effect:
        self._require_estimates()
        if changing := [
            self._design.names[j]
            for j in np.compress(differences.values.any(axis=0), differences.columns)
            if j in self._varying
        ]:
            raise ValueError(f"the effect of {listing(changing)} changes with time. Use hazard_ratio()")
        return self._linear_effects(differences)

    def _linear_effects(self, differences: Differences) -> Effect:
        known, unbiased = self._relations if self.aliased else None, self._independent is None
        found = estimate_effects(differences, self._estimate, self._design_slopes.start, self.wald_df, known)
        return Effect(*found, self._measure, unbiased)

    def _test_columns(self, columns: Sequence[int]) -> float:
        return self._wald_to_zero(self._estimated(columns)).p

    def _with_columns(self, columns: Sequence[int]) -> Self:
        design, options = Design([self._design.names[j] for j in columns], by_name=True), DEFAULTS
        rows = replace(self._require_rows(), x=self._covariates()[:, list(columns)], design=design, raw=None)
        if self._model.n_held:  # they stay where they start
            others = self._estimate.x[self._design_slopes.stop :]
            options = options._replace(
                init=np.append(np.zeros(self._design_slopes.start + len(columns)), others)
            )
        return cast(Self, refit(self, rows, options, self.robust))

    def _observed(self) -> list[Observed]:
        if (rows := self._whole_rows()) is None:
            return []
        weights = rows.case_weights()
        return [self._tally(rows, weights if self._weights_count else np.sign(weights))]

    @property
    def _weights_count(self) -> bool:
        """Whether a row's weight is the number of rows that it stands for."""
        return not self.robust

    def _tally(self, rows: R, copies: Floats) -> Observed:
        """The rows, each of which counts as so many."""
        return Observed(rows, copies, copies * rows.events(), rows.weights)

    def _delta(self, with_scores: bool) -> Delta:
        """The errors are unknown if any estimate is infinite."""
        estimate, origin, scores = self._estimate, self._find_origin(), None
        centre = np.zeros(len(self._design.names)) if origin is None else origin.x
        cov = centred(estimate.cov, origin)
        if with_scores and isinstance(model := self._model, LikelihoodModel):
            rows = self._require_rows()
            require_memory(len(rows) * len(cov), f"the scores of {len(rows):,} rows", "use fewer columns")
            if origin is not None and self.robust:  # its covariances are the sandwich's
                still = (self._options or DEFAULTS)._replace(init=estimate.x, max_iter=0)
                origin = Origin.of(model.fit(self._with_covariates(), still, False, None)[2])
            cov, scores = (
                centred(estimate.naive_cov, origin),
                model.scores(self._core, rows, estimate.x, True),
            )
        return Delta(centre, cov * nan if estimate.infinite else cov, scores)

    def _standardize(
        self, settings: Any, over: Any, members: Mask | bool, average: Averaging, times: Floats | None
    ) -> Standardized:
        """Unless `over` has rows of its own, the population is the `members` among the fit's."""
        (observed,) = self._observed()
        return standardized(
            observed, not self._weights_count, members, settings, over, average, self._linear_effects, times
        )

    # Reports.

    def _verdict(self) -> str:
        """How the fit ended, with which `message` starts."""
        return self._model.explain(self._estimate, self._design.names, self._grouping.levels)

    def _describe_df(self) -> str:
        return describe_df(self.names, self.wald_df, "rows" if self._counts.clusters is None else "clusters")

    def _coefficient_table(self, measure: str | None, level: float) -> Table:
        """A `measure` replaces the model's own name for its effects."""
        critical, error = self._critical(level, self.wald_df), "robust se" if self.robust else "se"
        measure = measure or self._measure
        return coefficient_table(self.names, self.coef, self.se, critical, self.p, measure, level, error)

    def _warn_unless_converged(self) -> None:
        """Or if columns were left out. To be called by the public function, whose caller it then names."""
        only_evaluated = self._options is not None and self._options.max_iter == 0
        if self._estimate.outcome and not (only_evaluated and self.outcome is Outcome.MAX_ITERATIONS):
            warnings.warn(self.message, ConvergenceWarning, stacklevel=3)
        elif self._estimate.aliased and self.aliased:
            warnings.warn(self.message, CollinearityWarning, stacklevel=3)

    # The stored state.

    def _to_state(self, with_data: bool = True) -> dict[str, Any]:
        rows = self._whole_rows() if with_data else None
        values = {name: getattr(self, name) for name in stored_fields(type(self)) or ()} | {"_rows": rows}
        if rows is None:
            values |= {name: getattr(self, name) for name in self._kept()}
        else:
            values["raw"] = rows.raw
        return {name.lstrip("_"): to_state(value) for name, value in values.items()}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        kinds = annotations(cls)
        values = {name: restore(state, name, kinds[name], {}) for name in ("_model", "_design", "_grouping")}
        model, design, grouping = values.values()
        sizes = {
            "design": design,
            "grouping": grouping,
            "columns": len(design.names),
            "coefficients": len(model.coefficient_names(design.names)),
            "parameters": len(model.parameter_names(design.names, grouping.levels)),
            "strata": grouping.count,
        }
        others = (name for name in stored_fields(cls) or () if name not in values)
        values |= {name: restore(state, name, kinds[name], dict(sizes)) for name in others}
        if (rows := values["_rows"]) is None:
            fit = cls(**values, _core=None)
            for name, member in fit._kept().items():
                vars(fit)[name] = restore(state, name, annotations(member.find)["return"], dict(sizes))
        else:
            if grouping.levels != (None if rows.strata is None else rows.strata.levels):
                raise ValueError("the rows' strata are not the model's")
            rows.raw = restore(state, "raw", RawColumns | None, {})
            if rows.raw is not None and {k: len(v) for k, v in rows.raw.items()} != dict.fromkeys(
                design.encoded, len(rows)
            ):
                raise ValueError("the variables do not belong to the rows")
            model.check(rows)
            fit = cls(**values, _core=model.prepare(rows))
            del rows.x
        fit._validate()
        return fit

    def _kept(self) -> dict[str, Cached[Any]]:
        members = kept_properties(type(self)).items()
        return {name: member for name, member in members if member.kept_if and member.kept_if(self)}

    def _validate(self) -> None:
        """Refuse a stored fit whose fields do not belong together."""

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        """Version 1 dropped no empty rows, and stored no degrees of freedom and no raw variables."""
        counts, rows = state["counts"] | {"empty": 0}, state["rows"]
        df = count_df(counts["clusters"] or counts["rows"]) if state["estimate"]["robust"] else np.inf
        return {
            **state,
            "options": {name: state["options"][name] for name in Options._fields},
            "counts": counts,
            "raw": None,
            "relations": None,
            "rows": None if rows is None else rows | {"n_empty": 0},
            "wald_df": np.full(len(state["design"]["names"]) + annotations(cls)["_model"].intercept, df),
        }


def multiply_in_place(rows: Floats, matrix: Floats, shift: Floats | float = 0.0) -> Floats:
    """``rows @ matrix + shift`` for a square matrix, without a second array as large as `rows`."""
    transform(rows, np.ascontiguousarray(matrix), np.full(len(matrix), shift), thread_count(None, rows.size))
    return rows
