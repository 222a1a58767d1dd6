"""The result of a shared frailty model."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import isclose, nan, sqrt
from typing import Annotated, Any, Self, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from raphson._core.frailty import at_zero
from raphson._data import Groups
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.cached import Cached, kept
from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test, tabulate
from raphson._regression.estimate import read_only, to_ratios
from raphson._regression.few_clusters import half_widths
from raphson._regression.nesting import divides
from raphson._regression.options import Options
from raphson._state import FINITE, Array, array, expect
from raphson._summary import Summary, Table
from raphson.optimize.profile import profile_limit
from raphson.survival.curves import Timeline
from raphson.survival.curves.baseline import Baseline, BaselineHazard
from raphson.survival.fit import SurvivalFit
from raphson.survival.frailties.breslow import Breslow, lacking_variances
from raphson.survival.frailties.hazards import FrailtyHazards
from raphson.survival.frailties.model import FrailtyEstimates, FrailtyModel, theta_df
from raphson.survival.frailties.smooth import SmoothHazards
from raphson.survival.frailties.standardized import JumpInformation, averager
from raphson.survival.frailties.steps import BreslowHazards
from raphson.survival.standardized import Averager, HazardsOf, parametric

H = TypeVar("H", bound=FrailtyHazards)


@dataclass(frozen=True, eq=False, repr=False)
class FrailtyFit(SurvivalFit[FrailtyHazards], kind="frailty"):
    """A fitted shared frailty model, as `frailty` returns it.

    `params` and `cov` cover the coefficients, a parametric baseline's mu and log sigma in each stratum, and
    theta. Curves such as `survival` are marginal, for a new cluster; `conditional` has the others.
    Residuals are given the posterior frailties.
    """

    _model: FrailtyModel
    _options: Options
    _found: FrailtyEstimates
    _clusters: Groups  # their labels, without rows
    _log_given: Annotated[Floats, Array(None, within=FINITE)] | None = None  # what `conditional` was given
    _data = None  # version 1's conditional curves look it up as they open

    @property
    def baseline(self) -> str:
        """The family of the baseline hazard."""
        return self._model.baseline

    @property
    def theta(self) -> float:
        """The frailties' variance."""
        return float(self._estimate.x[-1])

    @property
    def theta_se(self) -> float:
        """The standard error of `theta`: NaN if it was held, or is at its boundary of zero."""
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
        return to_ratios(self.coef)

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
        valid = not self._model.fixed_theta and self._ridge is None
        return _at_boundary(
            chi_squared_test(2 * (self.loglik - self.loglik_independent) if valid else nan, 1)
        )

    def compare(self, other: Self) -> ChiSquaredTest:
        """The likelihood-ratio test against another fit of the same rows, one being nested in the other.

        If only the smaller fit holds theta, and at 0, then p allows for that boundary, as in `theta_test`.
        """
        test = super().compare(other)
        small, large = sorted((self, other), key=lambda fit: fit._degrees_of_freedom)
        if reason := _why_not_nested(small, large):
            raise ValueError(f"the fits are not nested: {reason}")
        return _at_boundary(test) if _is_independent(small) and not large._model.fixed_theta else test

    def theta_interval(self, level: float = 0.95) -> tuple[float, float]:
        """The profile-likelihood interval of theta, as ``(lower, upper)``. Few clusters widen it."""
        critical = half_widths(level, np.array([theta_df(self._units)]))[0]
        if self._model.fixed_theta:
            raise ValueError("theta was held, so it has no interval")
        profile = self._profile("Use theta_se")

        def deviance(root: float) -> float:
            return profile.deviance([len(self._estimate.x) - 1], root**2)

        root = sqrt(self.theta)
        step = sqrt(self.theta + critical * self.theta_se) - root if self.theta_se < np.inf else 0.5
        excludes_zero = self.theta_test.statistic > critical**2
        lower = profile_limit(deviance, root, -root, critical) if excludes_zero else 0.0
        return float(lower**2), float(profile_limit(deviance, root, step, critical) ** 2)

    def conditional(self, frailty: Any = 1.0) -> Self:
        """A copy of the fit whose curves are at a known frailty, not averaged over the frailties.

        `frailty` is one number, or one for each new row: for example, entries of `frailties`. It applies to
        `survival`, `plot_survival` and the other curves.
        """
        values = np.array(frailty, ndmin=1)
        if values.dtype.kind not in "fiu" or values.ndim > 1 or not ((values > 0) & (values < np.inf)).all():
            raise ValueError(f"frailty must be a positive number, or one for each new row, not {frailty!r}")
        known = object.__new__(type(self))
        vars(known).update(vars(self), _latest=self._latest, _log_given=np.log(values, dtype=np.float64))
        return known

    def baseline_hazard(self) -> BaselineHazard:
        """Breslow's estimate of Cox's baseline, at a frailty of one."""
        if self._model.baseline != "cox":
            raise ValueError(
                "a parametric baseline has no jumps. Use mu and sigma, or conditional().cumulative_hazard()"
            )
        self._require_estimates()
        return BaselineHazard.of(self._baseline(), self._estimate.x[:-1], self._grouping.levels)

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        title = "Cox baseline, Breslow ties" if self.baseline == "cox" else f"{self.baseline} baseline"
        title += ", left truncation" * self._model.truncated + ", ridge penalty" * (self._ridge is not None)
        p, test = len(self.names), self.theta_test
        errors = np.append(np.sqrt(np.diag(self.cov)[p:-1]), self.theta_se)
        return Summary(
            f"Shared gamma frailty, {title}: {self._counts.describe()}",
            self._coefficient_table(None, level) if p else "",
            self._design.describe_references(),
            self._describe_df(),
            Table(self._parameter_names[p:], {"estimate": self.params[p:], "se": errors}),
            "" if np.isnan(test.p) else tabulate({"Likelihood ratio, theta = 0": test}),
            f"Log-likelihood {self.loglik:.4f} (without frailty {self.loglik_independent:.4f}), "
            f"AIC {self.aic:.2f}\n{self.message}",
        )

    def _baseline_params(self) -> Floats:
        """A row of each stratum's mu, and any of its log sigma."""
        if self.baseline == "cox":
            raise AttributeError("only a parametric baseline has mu and sigma")
        return self.params[len(self.names) : -1].reshape(-1, self._grouping.count)

    def _by_stratum(self, values: Floats) -> float | Floats:
        return float(values[0]) if self._grouping.levels is None else values

    def _at_zero(self) -> tuple[Floats, Floats]:
        """The estimates and their covariance, with mu moved from the fit's origin to zero."""
        x, cov = self._estimate.x, np.ascontiguousarray(self._estimate.cov)
        moved = at_zero(self._found.origin, self._grouping.count, x, cov)
        return moved["x"], moved["cov"]

    def _hazards(self, X: Any, strata: Any, offset: Any) -> FrailtyHazards:
        return self._at_frailties(super()._hazards(X, strata, offset))

    def _at_frailties(self, hazards: H) -> H:
        logs = self._log_given
        if logs is not None and len(logs) not in (1, len(hazards)):
            raise ValueError(f"there are {len(hazards)} rows, but {len(logs)} frailties")
        return hazards if logs is None else hazards.given(logs)

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> FrailtyHazards:
        rest = self._estimate.x, self._curve_cov(), x, strata, offsets
        if self._model.baseline == "cox":
            steps = BreslowHazards(self._baseline(), cache(lambda: self._baseline_with_errors(strata)), *rest)
            steps.for_increments = cache(lambda: self._breslow().with_lags(self._baseline(), strata))
            return steps
        return SmoothHazards(self._model.baseline, self._follow_up, self._found.origin, *rest)

    def _averager(self) -> Averager:
        if self.baseline != "cox":
            delta = self._delta(False)._replace(centre=self._found.origin[:-1])

            def moved(step: Floats) -> HazardsOf:
                fit = self._moved(step)
                return lambda *rows: self._at_frailties(fit._hazards_of(*rows))

            return parametric.averager(delta, moved, self._design_slopes)

        def hazards_of(x: NDArray[Any], strata: Codes, offsets: Floats) -> BreslowHazards:
            return self._at_frailties(cast(BreslowHazards, self._hazards_of(x, strata, offsets)))

        baseline, risks = self._breslow().with_means(), np.exp(self._hazards_of(*self._own_rows())._eta)
        information = JumpInformation(
            baseline, self._require_rows(), risks, self._found.frailties, self.theta
        )
        return averager(hazards_of, baseline, information, self._curve_cov())

    def _log_frailties(self) -> Floats:
        """For each of the fit's rows."""
        return np.asarray(np.log(self._found.frailties)[self._require_rows().sample().cluster])

    def _breslow(self) -> Breslow:
        return Breslow(
            np.asarray(self._covariates()), self._require_rows(), self._estimate.x, self._log_frailties()
        )

    @Cached
    def _latest(self) -> list[Baseline]:
        """Breslow's baseline, once it is found. It gains the errors of each stratum as they are needed."""
        return []

    def _baseline(self) -> Baseline:
        if self._rows is None:
            return self._pooled_baseline
        if not self._latest:
            self._latest[:] = [self._breslow().without_errors()]
        return self._latest[0]

    def _baseline_with_errors(self, strata: Codes) -> Baseline:
        if self._rows is not None and len(lacking := lacking_variances(self._baseline(), strata)):
            self._latest[:] = [self._breslow().with_errors(self._baseline(), lacking)]
        return self._baseline()

    @kept(when=lambda fit: fit._has_estimates and fit.baseline == "cox")
    def _pooled_baseline(self) -> Baseline:
        strata = np.arange(self._grouping.count, dtype=np.int32)
        baseline = self._baseline_with_errors(strata)
        if len(lacking_variances(baseline, strata)):
            baseline = baseline._replace(variances=np.empty(0), means=np.empty((len(baseline.means), 0)))
        return baseline.pooled(self._require_rows())

    @kept(when=lambda fit: fit._has_estimates and fit.baseline != "cox")
    def _follow_up(self) -> Timeline:
        """A timeline with no jumps."""
        return Timeline.of(np.empty(0), np.zeros(self._grouping.count + 1, np.int32), self._require_rows())

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        return self._from_expected(kind, self._log_expected(), weighted)

    def _log_expected(self) -> Floats:
        if self._model.baseline == "cox":
            return self._breslow().log_expected()
        rows = self._require_rows()
        hazards = self._hazards_of(*self._own_rows())
        logs = hazards.log_conditional(rows.time[:, None])[:, 0]
        if rows.entry is not None:
            with np.errstate(all="ignore"):
                before = hazards.log_conditional(rows.entry[:, None])[:, 0]
                logs += np.where(before > -np.inf, np.log(-np.expm1(before - logs)), 0)
        return logs + self._log_frailties()

    def _validate(self) -> None:
        rows, count = self._rows, self._clusters.count
        origin = array(0 if self.baseline == "cox" else len(self.names) + 1)
        expect(self._found._asdict(), frailties=array(count), origin=origin)
        if self.theta < 0 or (rows is not None and (rows.cluster is None or rows.cluster.count != count)):
            raise ValueError("the frailties do not belong to the rows")

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        return {
            **super()._upgrade(state),
            "clusters": {"codes": np.empty(0, np.int32), "levels": state["clusters"]},
            "pooled_baseline": state["baseline"] and state["baseline"] | {"lags": None},
            "log_given": None,
        }


def _at_boundary(test: ChiSquaredTest) -> ChiSquaredTest:
    """The same test, if one of its hypotheses is theta = 0: half the time, that one adds nothing."""
    if not test.statistic > 0:
        return test
    others = chi_squared_test(test.statistic, test.df - 1).p if test.df > 1 else 0.0
    return test._replace(p=(test.p + others) / 2)


def _is_independent(fit: FrailtyFit) -> bool:
    """Whether the model has no frailty, so that its clusters do not matter."""
    return fit._model.fixed_theta and fit.theta == 0


def _why_not_nested(small: FrailtyFit, large: FrailtyFit) -> str | None:
    """For fits of the same rows, whose baselines' families are nested."""
    if large._model.fixed_theta and not (
        small._model.fixed_theta and isclose(small.theta, large.theta, rel_tol=1e-12)
    ):
        return f"the larger holds theta at {large.theta:g}, and the smaller does not"
    if not _is_independent(small):
        if small._model.truncated != large._model.truncated:
            return "only one has truncated=True"
        if not (_divides(small, large, "cluster") and _divides(large, small, "cluster")):
            return "their clusters differ"
    # Cox's likelihood changes with the risk sets, while a parametric baseline just gains parameters.
    if not _divides(large, small, "strata") or (
        small._model.baseline == "cox" and not _divides(small, large, "strata")
    ):
        return "their strata differ"
    return None


def _divides(fine: FrailtyFit, coarse: FrailtyFit, name: str) -> bool:
    """Whether each group of `fine` lies within one of `coarse`. Without their rows, only counts can tell."""
    if fine._rows is None or coarse._rows is None:
        counts = [fit._counts.strata if name == "strata" else fit._counts.clusters for fit in (fine, coarse)]
        return (counts[0] or 1) >= (counts[1] or 1)
    return divides(getattr(fine._rows, name), getattr(coarse._rows, name))
