"""What all survival regression fits have in common."""

import warnings
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import choose
from raphson._core.special import normal_sf
from raphson._data import Design, Grouping
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._outcome import CollinearityWarning, ConvergenceWarning, Outcome
from raphson._regression.chi_squared import ChiSquaredTest, wald_test
from raphson._regression.estimate import Estimate, read_only
from raphson._regression.few_clusters import count_df, half_widths, refer_to_f, sandwich_df, widen_p
from raphson._regression.inference import Contrast, TermTests, contrast
from raphson._regression.options import Options, core_clusters, core_columns
from raphson._state import array, expect, optional
from raphson._stored import Stored
from raphson._summary import Summary, Table
from raphson.survival.outcome import SurvivalRows
from raphson.survival.sample import Counts, rows_to_state
from raphson.survival.state import restore_counts, restore_estimate, restore_options, restore_rows


class RegressionFit(Stored):
    """An immutable fit. Its parameters are the coefficients, and then any others.

    A model adds `summary` and `_covariates`. It adds to the state whatever else it holds, and restores that.
    """

    __slots__ = ("_cached_df", "_counts", "_design", "_estimate", "_grouping", "_options", "_rows")

    _STRATIFIED_BASELINE: ClassVar[bool] = True  # whether each stratum has a level of its own

    def __init__(self, estimate: Estimate, rows: SurvivalRows, options: Options) -> None:
        del rows.x  # it may be the caller's own array; the core has a copy
        self._estimate = estimate
        self._options = options
        self._design = rows.design
        self._grouping = rows.grouping
        self._rows: SurvivalRows | None = rows
        self._counts: Counts | None = None
        self._cached_df: Floats | None = None

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each coefficient."""
        return self._design.names

    @property
    def coef(self) -> Floats:
        """The coefficients. That of a column which earlier ones explain is NaN."""
        return self._estimate.values()[: len(self.names)]

    @property
    def se(self) -> Floats:
        """The coefficients' standard errors: NaN for a column that was left out, inf under separation."""
        return read_only(np.sqrt(np.maximum(self.cov.diagonal()[: len(self.names)], 0)))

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
        z = self.z
        p = 2 * normal_sf(np.abs(z))
        return read_only(widen_p(p, z, self.wald_df))

    @property
    def wald_df(self) -> Floats:
        """The degrees of freedom behind each `p` and Wald interval: inf for the normal distribution.

        They are finite where an error rests on few clusters, and NaN where it rests on one.
        """
        if self._cached_df is None:
            self._cached_df = self._find_df()
        return read_only(self._cached_df.view())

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
        return 2 * self._degrees_of_freedom() - 2 * self.loglik

    @property
    def n_iter(self) -> int:
        """The number of steps that the solver took: none for an additive model."""
        return self._estimate.n_iter

    @property
    def infinite(self) -> tuple[str, ...]:
        """The parameters whose estimates run to infinity."""
        return tuple(self._parameter_names()[j] for j in self._estimate.infinite)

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
        text, counts = self._verdict(), self._sample()
        if self._estimate.aliased:
            aliased = [self._parameter_names()[j] for j in self._estimate.aliased]
            text += f" Left out, as constant or collinear with earlier columns: {listing(aliased, 20)}."
        causes = {"missing values": counts.dropped - counts.empty, "no time at risk": counts.empty}
        return text + "".join(f" Rows dropped for {cause}: {n:,}." for cause, n in causes.items() if n)

    @property
    def aliased(self) -> tuple[str, ...]:
        """The columns that were left out, as constant or collinear with earlier ones."""
        return tuple(self.names[j] for j in self._estimate.aliased)

    @property
    def n(self) -> int:
        """The number of rows used."""
        return self._sample().rows

    @property
    def n_events(self) -> int:
        """The number of rows with an event."""
        return self._sample().events

    @property
    def n_dropped(self) -> int:
        """The number of rows that were left out, for missing values or for having no time at risk."""
        return self._sample().dropped

    def confint(self, level: float = 0.95, method: str = "wald") -> Floats:
        """Wald intervals for the coefficients, as a row of (lower, upper) for each."""
        choose("method", method, ("wald",))
        return self.coef[:, None] + np.outer(half_widths(level, self.wald_df) * self.se, [-1, 1])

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
        return contrast(self.names, self.coef, self.cov, combinations, value, self._refer)

    def anova(self, test: str = "wald") -> TermTests:
        """Wald's test of each term, together with those that contain it, given all the others."""
        choose("test", test, ("wald",))
        x, cov = self._estimate.x, self.cov
        return TermTests(
            {term: self._refer(wald_test(x, cov, places), places) for term, places in self._terms().items()}
        )

    def without_data(self) -> Self:
        """A copy without the rows. It keeps what curves need, and so still predicts and summarises."""
        return self._from_state(self._to_state(with_data=False))

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def _verdict(self) -> str:
        """How the fit ended, with which `message` starts."""
        return self._estimate.explain(self._parameter_names())

    def _parameter_names(self) -> tuple[str, ...]:
        return self.names

    def _position(self, column: str | int) -> int:
        """That of a coefficient, given by its name or its position."""
        if not isinstance(column, str | Integral) or column not in (*self.names, *range(len(self.names))):
            raise ValueError(f"column must be one of {listing(self.names, 12)} or a position, not {column!r}")
        return self.names.index(column) if isinstance(column, str) else int(column)

    def _terms(self) -> dict[str, list[int]]:
        """The positions of the coefficients of each term and of those that contain it, unless left out.

        Beside its interactions a term's own coefficients depend on centring and on the reference levels.
        """
        design, aliased = self._design, self._estimate.aliased
        first, terms = len(self.names) - len(design.names), design.terms
        places = {term: [first + j for j in terms[term] if first + j not in aliased] for term in terms}
        return {term: [j for part in design.containing(term) for j in places[part]] for term in terms}

    def _clusters_used(self) -> int:
        return self._sample().clusters or self.n

    def _find_df(self) -> Floats:
        if not self.robust:
            return np.full(len(self.names), np.inf)
        if (rows := self._rows) is None or not self._has_estimates():
            return np.full(len(self.names), count_df(self._clusters_used()))
        sample = self._covariates(), core_columns(rows), None, *core_clusters(rows)
        whole = None, np.array([0, len(rows.time)], np.int32)
        return sandwich_df(sample, whole, ~np.isnan(self.coef[None]), self._STRATIFIED_BASELINE).ravel()

    def _refer(self, test: ChiSquaredTest, places: Sequence[int]) -> ChiSquaredTest:
        """Allow for few clusters in a test of these coefficients."""
        return refer_to_f(test, self.wald_df[list(places)], self._clusters_used() if self.robust else self.n)

    def _describe_df(self) -> str:
        """A line of the summary, which is empty if every reference is the normal."""
        units = "rows" if self._sample().clusters is None else "clusters"
        df = dict(zip(self.names, self.wald_df, strict=True))
        lines = []
        if few := [name for name in df if df[name] < np.inf]:
            lines.append(f"Few {units} bear on {listing(few)}, so p-values and intervals use Student's t.")
        if none := [name for name in df if np.isnan(df[name])]:
            lines.append(
                f"The robust error of {listing(none)} rests on just one of the {units}, so it gives no "
                "p-value or interval. Merge rare levels, and look for an outlier or a huge weight."
            )
        return "\n".join(lines)

    def _covariates(self) -> NDArray[Any]:
        """X, in the caller's row order."""
        raise NotImplementedError

    def _count(self, rows: SurvivalRows) -> Counts:
        return Counts.of(rows, rows.event)

    def _sample(self) -> Counts:
        if self._counts is None:
            self._counts = self._count(self._data())
        return self._counts

    def _data(self) -> SurvivalRows:
        if self._rows is None:
            raise ValueError("this needs the rows of the fit, which without_data() left out")
        return self._rows

    def _degrees_of_freedom(self) -> float:
        """The number of parameters estimated, or under a ridge penalty the trace of (I + P)^-1 I."""
        estimate, ridge = self._estimate, self._options.ridge
        count = len(estimate.x) - len(estimate.aliased)
        return count if ridge is None else count - float(np.diag(estimate.naive_cov) @ ridge)

    def _coefficient_table(self, ratio: str | None, level: float) -> Table:
        """The coefficients and their intervals; or with a `ratio`, exp(coef) under that name and its own."""
        coef, se, critical = self.coef, self.se, half_widths(level, self.wald_df)
        with np.errstate(all="ignore"):
            z, shown = coef / se, np.array([coef, coef - critical * se, coef + critical * se])
            middle, lower, upper = np.exp(shown) if ratio else shown
        columns = {
            "coef": coef,
            "robust se" if self.robust else "se": se,
            **({ratio: middle} if ratio else {}),
            f"lower {100 * level:g}%": lower,
            f"upper {100 * level:g}%": upper,
            "z": z,
            "p": self.p,
        }
        return Table(self.names, columns, formats={"z": ".2f", "p": ".3g"})

    def _warn_unless_converged(self) -> None:
        """Or if columns were left out. To be called by the public function, whose caller it then names."""
        only_evaluated = self._options.max_iter == 0 and self._estimate.outcome == Outcome.MAX_ITERATIONS
        if self._estimate.outcome and not only_evaluated:
            warnings.warn(self.message, ConvergenceWarning, stacklevel=3)
        elif self._estimate.aliased and self.aliased:
            warnings.warn(self.message, CollinearityWarning, stacklevel=3)

    def _to_state(self, with_data: bool = True) -> dict[str, Any]:
        rows = self._rows if with_data else None
        return {
            "estimate": self._estimate._asdict(),
            "options": self._options._asdict(),
            "design": self._design.to_state(),
            "grouping": self._grouping.to_state(),
            "counts": self._sample()._asdict(),
            "rows": None if rows is None else rows_to_state(rows, self._covariates()),
            "wald_df": np.array(self.wald_df) if rows is None else None,
        }

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"wald_df": None, **super()._upgrade(state)}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        fit = cls.__new__(cls)
        fit._design = Design.from_state(state["design"])
        fit._grouping = Grouping.from_state(state["grouping"])
        fit._restore_model(state)
        size = len(fit._parameter_names())
        fit._estimate = restore_estimate(state["estimate"], size)
        fit._options = restore_options(state["options"], size)
        expect(state, wald_df=optional(array(len(fit.names))))
        fit._cached_df = state["wald_df"]
        fit._counts = restore_counts(state["counts"])
        fit._rows = rows = None if state["rows"] is None else restore_rows(state["rows"], fit._design)
        if rows is not None:
            levels = None if rows.strata is None else rows.strata.levels
            if levels != fit._grouping.levels or rows.n_dropped != fit._counts.dropped:
                raise ValueError("the rows are not the model's")
            rows.grouping = fit._grouping
            fit._restore_rows(rows)
            del rows.x
        elif fit._has_estimates():
            fit._restore_stand_ins(state)
        return fit

    def _restore_model(self, state: Mapping[str, Any]) -> None:
        """Check and take the model's own part of a state."""
        raise NotImplementedError

    def _restore_rows(self, rows: SurvivalRows) -> None:
        """Check stored rows against the model, and take their covariates."""
        raise NotImplementedError

    def _restore_stand_ins(self, state: Mapping[str, Any]) -> None:
        """Check and take whatever `without_data` keeps in place of the rows."""

    def _has_estimates(self) -> bool:
        raise NotImplementedError
