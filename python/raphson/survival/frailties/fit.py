"""The result of a shared frailty model."""

from collections.abc import Mapping, Sequence
from math import nan, sqrt
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson._data import Groups
from raphson._data.groups import Codes, object_array
from raphson._data.numeric import Floats
from raphson._data.plain import Label
from raphson._outcome import Outcome
from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test, tabulate
from raphson._regression.estimate import Estimate, read_only
from raphson._regression.few_clusters import count_df, half_widths
from raphson._regression.fit import RegressionFit
from raphson._regression.options import Options
from raphson._state import each, expect
from raphson._summary import Summary, Table
from raphson.optimize.profile import profile_limit
from raphson.survival.frailties.analysis import FrailtyAnalysis
from raphson.survival.frailties.model import Found, Model
from raphson.survival.frailties.nesting import at_boundary, is_independent, why_not_nested
from raphson.survival.outcome import SurvivalRows

# With fewer clusters the likelihood's own 95% intervals cover under 91%, as theta is biased downwards.
_MANY_FRAILTIES = 20


class FrailtyFit(FrailtyAnalysis, kind="frailty"):
    """A fitted shared frailty model, as `frailty` returns it.

    `params` and `cov` cover the coefficients, a parametric baseline's mu and log sigma in each stratum, and
    theta. Curves such as `survival` are marginal, for a new cluster; `conditional` has the others.
    Residuals are given the posterior frailties.
    """

    __slots__ = ("_clusters",)
    _clusters: Groups

    def __init__(
        self,
        estimate: Estimate,
        found: Found,
        rows: SurvivalRows,
        options: Options,
        model: Model,
        x: NDArray[Any],
    ) -> None:
        RegressionFit.__init__(self, estimate, rows, options)
        self._found, self._model, self._x = found, model, x
        if rows.cluster is not None:
            self._clusters = Groups(np.empty(0, np.int32), rows.cluster.labels)

    @property
    def baseline(self) -> str:
        """The family of the baseline hazard."""
        return self._model.baseline

    @property
    def theta_se(self) -> float:
        """Its standard error: NaN if theta was held, or is at its boundary of zero."""
        variance = self.cov[-1, -1]
        return sqrt(variance) if variance > 0 else nan

    @property
    def kendall_tau(self) -> float:
        """The rank correlation of two times in one cluster, given their covariates."""
        return self.theta / (self.theta + 2)

    @property
    def clusters(self) -> tuple[Any, ...]:
        """The label of each cluster, in the order of `frailties`."""
        return self._clusters.levels

    @property
    def frailties(self) -> Floats:
        """Each cluster's posterior mean frailty, given the data and the estimates."""
        return read_only(self._found.frailties.view())

    @property
    def hazard_ratios(self) -> Floats:
        """``exp(coef)``, which compare rows of equal frailty."""
        with np.errstate(over="ignore"):
            return read_only(np.exp(self.coef))

    @property
    def params(self) -> Floats:
        """All the estimates, in the order of `cov`."""
        return self._estimate._replace(x=self._at_zero()[0]).values()

    @property
    def cov(self) -> Floats:
        """The inverse of the observed information. Theta's row is zero if it is held or 0."""
        return self._estimate.marked(self._at_zero()[1])

    naive_cov = cov

    @property
    def aliased(self) -> tuple[str, ...]:
        """The columns that were left out, as constant or collinear with earlier ones."""
        return tuple(self.names[j] for j in self._estimate.aliased if j < len(self.names))

    @property
    def mu(self) -> float | Floats:
        """A parametric baseline's location, where X and the offset are zero. With strata, one for each."""
        return self._by_stratum(self._baseline_params()[0])

    @property
    def sigma(self) -> float | Floats:
        """A parametric baseline's scale. With strata, one for each."""
        mu, *logs = self._baseline_params()
        return self._by_stratum(np.exp(logs[0]) if logs else np.ones_like(mu))

    @property
    def loglik_independent(self) -> float:
        """The log-likelihood of the fit with the covariates, but without frailty."""
        return self._found.loglik_independent

    @property
    def theta_test(self) -> ChiSquaredTest:
        """The likelihood-ratio test of theta = 0. That is a boundary, so p is half the chi-squared tail.

        It is NaN if theta was held, or under a ridge penalty.
        """
        valid = not self._model.fixed_theta and self._options.ridge is None
        return at_boundary(chi_squared_test(2 * (self.loglik - self.loglik_independent) if valid else nan, 1))

    def compare(self, other: Self) -> ChiSquaredTest:
        """The likelihood-ratio test against another fit of the same rows, one being nested in the other.

        If only the smaller fit holds theta, and at 0, then p allows for that boundary, as in `theta_test`.
        """
        test = super().compare(other)
        small, large = sorted((self, other), key=lambda fit: fit._degrees_of_freedom())
        return at_boundary(test) if is_independent(small) and not large._model.fixed_theta else test

    def theta_interval(self, level: float = 0.95) -> tuple[float, float]:
        """The profile-likelihood interval of theta, as ``(lower, upper)``. Few clusters widen it."""
        critical, estimate = (
            half_widths(level, np.array([self._theta_df()]))[0],
            self._estimate,
        )
        if self._model.fixed_theta:
            raise ValueError("theta was held, so it has no interval")
        self._require_likelihood("Use theta_se")

        def deviance(root: float) -> float:
            refit = self._hold(self._start(), [len(estimate.x) - 1], root**2)
            return 2 * (self.loglik - refit.loglik)

        root = sqrt(self.theta)
        step = sqrt(self.theta + critical * self.theta_se) - root if self.theta_se < np.inf else 0.5
        excludes_zero = self.theta_test.statistic > critical**2
        lower = profile_limit(deviance, root, -root, critical) if excludes_zero else 0.0
        return float(lower**2), float(profile_limit(deviance, root, step, critical) ** 2)

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        title = "Cox baseline, Breslow ties" if self.baseline == "cox" else f"{self.baseline} baseline"
        title += ", left truncation" * self._model.truncated + ", ridge penalty" * (
            self._options.ridge is not None
        )
        p, test = len(self.names), self.theta_test
        errors = np.append(np.sqrt(np.diag(self.cov)[p:-1]), self.theta_se)
        return Summary(
            f"Shared gamma frailty, {title}: {self._sample().describe()}",
            self._coefficient_table("hazard ratio", level) if p else "",
            self._design.describe_references(),
            self._describe_df(),
            Table(self._parameter_names()[p:], {"estimate": self.params[p:], "se": errors}),
            "" if np.isnan(test.p) else tabulate({"Likelihood ratio, theta = 0": test}),
            f"Log-likelihood {self.loglik:.4f} (without frailty {self.loglik_independent:.4f}), "
            f"AIC {self.aic:.2f}\n{self.message}",
        )

    def _verdict(self) -> str:
        text = super()._verdict()
        if self.outcome is Outcome.UNBOUNDED:
            return (
                "The likelihood has no maximum within reach: it keeps rising as theta runs to infinity. "
                "There are too few events for this model, or its baseline does not suit the data. Try "
                "another baseline or fewer columns, or hold theta."
            )
        if self.success and self.theta == 0 and not self._model.fixed_theta:
            return f"{text} The clusters show no heterogeneity, so theta is 0."
        lost = self.outcome in (Outcome.MAX_ITERATIONS, Outcome.STALLED, Outcome.NON_FINITE)
        if lost and self.names and self.baseline in ("loglogistic", "lognormal"):
            return f"{text} This baseline belongs to X = 0, so centre any columns that lie far from zero."
        return text

    def _baseline_params(self) -> Floats:
        """A row of each stratum's mu, and any of its log sigma."""
        if self.baseline == "cox":
            raise AttributeError("only a parametric baseline has mu and sigma")
        return self.params[len(self.names) : -1].reshape(-1, self._grouping.count)

    def _by_stratum(self, values: Floats) -> float | Floats:
        return float(values[0]) if self._grouping.levels is None else values

    def _at_zero(self) -> tuple[Floats, Floats]:
        """The estimates and their covariance, with mu moved from the fit's origin to zero."""
        x, cov, origin = self._estimate.x, self._estimate.cov, self._found.origin
        if not origin.any():
            return x, cov
        p, count = len(self.names), self._grouping.count
        mu, has_scale = np.arange(p, p + count), self.baseline != "exponential"
        sigma = np.exp(x[mu + count]) if has_scale else np.ones(count)
        moves = sigma * (origin[:p] @ x[:p] + origin[p])
        moved, jacobian = x.copy(), np.eye(len(x))
        moved[mu] += moves
        jacobian[mu, :p] = np.outer(sigma, origin[:p])
        if has_scale:
            jacobian[mu, mu + count] = moves
        return moved, jacobian @ cov @ jacobian.T

    def _parameter_names(self) -> tuple[str, ...]:
        return self._model.parameter_names(self.names, self._grouping.levels)

    def _degrees_of_freedom(self) -> float:
        return super()._degrees_of_freedom() - self._model.fixed_theta

    def _theta_df(self) -> float:
        clusters = self._clusters_used()
        return count_df(clusters) if 1 < clusters < _MANY_FRAILTIES else np.inf

    def _find_df(self) -> Floats:
        """A column that is constant within clusters compares them, so its error rests on theta's estimate."""
        df, rows = super()._find_df(), self._rows
        if self._model.fixed_theta or rows is None or rows.cluster is None or self._theta_df() == np.inf:
            return df
        present = slice(None) if rows.weights is None else rows.weights > 0
        x, codes = self._covariates()[present], rows.cluster.codes[present]
        typical = np.empty((rows.cluster.count, x.shape[1]), x.dtype)
        typical[codes] = x
        between = (typical[codes] == x).all(axis=0) & ~np.isnan(self.coef)
        df[between] = count_df(self._clusters_used() - int(between.sum()))
        return df

    def _why_not_containing(self, small: Self) -> str | None:
        return why_not_nested(small, self) or super()._why_not_containing(small)

    def _free_constants(self, rows: SurvivalRows) -> Codes | None:
        return None if self.baseline in ("loglogistic", "lognormal") else super()._free_constants(rows)

    def _family(self) -> str:
        return self.baseline

    def _refit(self, options: Options, held: Sequence[int]) -> Estimate:
        return self._model.fit(self._covariates(), self._data(), options, held, None)[0]

    def _to_state(self, with_data: bool = True) -> dict[str, Any]:
        return super()._to_state(with_data) | {"clusters": list(self.clusters)}

    def _restore_model(self, state: Mapping[str, Any]) -> None:
        super()._restore_model(state)
        expect(state, clusters=each(Label, len(self._found.frailties)))
        expect(state["estimate"], x=lambda x: not x[-1] < 0)
        self._clusters = Groups(np.empty(0, np.int32), object_array(state["clusters"]))
