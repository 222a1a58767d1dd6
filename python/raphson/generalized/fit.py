"""The result of a generalized linear model."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, log, nan, sqrt
from typing import Any, Self

import numpy as np

from raphson._core.analysis import predictor
from raphson._data.numeric import Floats
from raphson._data.sparse import Matrix
from raphson._regression.cached import kept
from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test, tabulate
from raphson._regression.estimate import Estimate, Origin, read_only, to_ratios
from raphson._regression.few_clusters import count_df
from raphson._regression.fit import FROM_SCORES, Fit
from raphson._regression.likelihood import ProfileLikelihood
from raphson._regression.observed import Observed
from raphson._regression.options import DEFAULTS, Options
from raphson._regression.population import NewRows, centred_sums
from raphson._regression.standardize import Average, Standardized, bounded
from raphson._summary import Summary
from raphson._threads import thread_count
from raphson.generalized.families import LINK_FUNCTIONS
from raphson.generalized.model import GLMModel
from raphson.generalized.rows import GLMRows


@dataclass(frozen=True, eq=False, repr=False)
class GLMFit(Fit[GLMRows], kind="glm"):
    """A fitted generalized linear model, as `glm` returns it.

    `coef`, `se`, `cov` and `names` start with the intercept. As in R, the errors come from the expected
    information, and the gamma and the Gaussian have t and F tests.
    """

    _model: GLMModel
    _options: Options
    _rows: GLMRows | None
    _origin: Origin

    @property
    def family(self) -> str:
        """The distribution of the response."""
        return self._model.name

    @property
    def link(self) -> str:
        """The function of the mean that is linear."""
        return self._model.link

    @property
    def cov(self) -> Floats:
        """The covariance of `coef`: the sandwich if `robust`, otherwise `naive_cov`."""
        return super().cov[: len(self.names), : len(self.names)]

    @property
    def naive_cov(self) -> Floats:
        """The inverse of the expected information, which includes any ridge penalty."""
        return super().naive_cov[: len(self.names), : len(self.names)]

    @property
    def ratios(self) -> Floats:
        """``exp(coef)``: odds ratios for the logit link, and ratios of rates or means for the log."""
        return to_ratios(self.coef)

    @property
    def dispersion(self) -> float:
        """Phi in the variance of y, or 1 for the binomial and Poisson's.

        That variance is ``phi`` for the Gaussian and ``phi * mu**2`` for the gamma, with Pearson's estimate.
        It is ``mu + phi * mu**2`` for the negative binomial, with the maximum-likelihood estimate.
        """
        return float(self._estimate.x[-1]) if len(self._estimate.x) > len(self.names) else 1.0

    @property
    def theta(self) -> float | None:
        """The negative binomial's ``1 / dispersion``, as R reports it. Otherwise None."""
        return (1 / self._shape if self._shape else inf) if self._model.has_shape else None

    @property
    def theta_se(self) -> float | None:
        """The standard error of `theta`, for independent rows. It is NaN if `theta` is infinite."""
        if not self._model.has_shape:
            return None
        variance = self._estimate.naive_cov[-1, -1]
        return sqrt(variance) / self._shape**2 if self._shape > 0 and variance > 0 else nan

    @property
    def deviance(self) -> float:
        """The sum of the squared deviance residuals."""
        return self._deviance

    @property
    def null_deviance(self) -> float:
        """The deviance of the model without the columns of X, at this fit's dispersion."""
        return self._null_deviance

    @property
    def residual_df(self) -> float:
        """The number of rows, minus the number of coefficients that were estimated."""
        return max(self.n - 1 - self._slopes_df, 0)

    @property
    def n_events(self) -> int:
        """The number of rows whose response is positive."""
        return super().n_events

    @property
    def bic(self) -> float:
        """Schwarz's criterion, with the number of rows as the sample size."""
        return log(self.n) * self._degrees_of_freedom - 2 * self.loglik if self.n else nan

    @property
    def wald_df(self) -> Floats:
        """The degrees of freedom behind each `p` and Wald interval: inf for the normal distribution.

        They are `residual_df` for the gamma and the Gaussian. In a robust fit they are small for a
        coefficient that rests on few clusters, and NaN if it rests on one.
        """
        if self._independent is None:
            return read_only(np.full(len(self.names), float(self.residual_df) or nan))
        return super().wald_df

    @property
    def lr_test(self) -> ChiSquaredTest:
        """The likelihood-ratio test that no column of X matters. If `robust`, it is Rao and Scott's."""
        if not self._model.has_scale:
            return self._ratio_to_null()
        test = self._ratio_to_null(self._scaled(self.null_deviance - self.deviance))
        return test if self.robust else self._refer(test, [0])

    @property
    def fitted(self) -> Floats:
        """The mean of each of the fit's own rows, which for the binomial is a probability."""
        self._require_estimates()
        return self._with_dropped(self._mean(self._own_eta(self._covariates(), self._estimate.x)))

    def mean(self, X: Any, *, offset: Any = None) -> Floats:
        """The mean response of new rows: a probability for the binomial. See `predict` for the arguments.

        It is NaN where the inverse link's predictor is not positive.
        """
        self._require_estimates()
        return self._mean(self.predict(X, offset=offset))

    def mean_interval(self, X: Any, level: float = 0.95, *, offset: Any = None) -> tuple[Floats, Floats]:
        """The confidence interval of `mean`, as ``(lower, upper)``: Wald's for the linear predictor."""
        df = count_df(self._units) if self.robust else self.wald_df[0]
        half = self._critical(level, np.array([df])) * self.predict_se(X)
        eta = self.predict(X, offset=offset)
        if self.link != "inverse":
            return self._mean(eta - half), self._mean(eta + half)
        return self._mean(eta + half), np.where(np.abs(eta) <= half, inf, self._mean(eta - half))

    def standardize(self, settings: Any = None, *, over: Any = None) -> Standardized:
        """The mean response of a population if all its rows had each of some settings, and the contrasts.

        For a binomial fit these are adjusted risks, with their differences and ratios. The errors allow for
        the estimates, by `cov`, and for the sampling of the population.

        Parameters
        ----------
        settings : dict, str, list of dicts or data frame, optional
            ``{"arm": [0, 1]}`` sets a variable to each value, and several variables to each combination. A
            name takes all its levels. A list or a frame has one setting in each entry or row, and ``{}``
            leaves the rows as they are. The offset's column may be set too: at 0, counts become rates.
        over : array or data frame, optional
            The population. By default it is the fit's rows, by their weights and trials. A boolean mask
            chooses some of them, such as the treated. A data frame is another, independent sample.
        """
        self._require_rows()
        self._require_estimates()
        delta, link, origin = self._delta(self.robust), LINK_FUNCTIONS[self.link], self._origin

        def average(rows: NewRows, shares: Floats, _: slice) -> Average:
            x, offsets, gradient = rows[0], rows[2], np.zeros((len(delta.cov), 1))
            eta = self._linear(x, origin.x) + origin.eta + offsets
            with np.errstate(over="ignore", divide="ignore"):
                slopes = (shares * link.slope(eta))[:, None]
            gradient[0], gradient[self._design_slopes] = slopes.sum(), centred_sums(x, origin.x, slopes)
            return delta.average(self._mean(eta)[:, None], gradient)

        result = self._standardize(settings, over, True, average, None)
        if self.family == "binomial":
            return bounded(result, "risk", 1.0)
        return result if self.family == "gaussian" else bounded(result, "mean", inf)

    def residuals(self, kind: str = "deviance", *, weighted: bool | None = None) -> Floats:
        """Residuals, in the caller's row order. A row that ``missing="drop"`` left out gets NaN.

        Parameters
        ----------
        kind : {"deviance", "pearson", "response", "working", "score", "dfbeta", "dfbetas"}
            The first four are R's, in which a binomial response is a proportion. The others have a column
            for each coefficient.
        weighted : bool, optional
            Whether to multiply by the case weights, or for "deviance" and "pearson" by their square roots.
            That is the default for those two, "dfbeta" and "dfbetas".
        """
        if weighted is None and str(kind).lower() in ("deviance", "pearson"):
            weighted = True
        return super().residuals(kind, weighted=weighted)

    def compare(self, other: Self) -> ChiSquaredTest:
        """The likelihood-ratio test against another fit of the same rows, one being nested in the other.

        The gamma and the Gaussian have the F test. That of Poisson's model within the negative binomial
        allows for a dispersion that cannot be negative.
        """
        test = super().compare(other)
        small, large = sorted((self, other), key=lambda fit: fit._degrees_of_freedom)
        if large._model.has_scale:
            return large._refer(
                chi_squared_test(large._scaled(small.deviance - large.deviance), test.df), [0]
            )
        if small.family == large.family:
            return test
        fewer = chi_squared_test(test.statistic, test.df - 1).p if test.df > 1 else float(large._shape == 0)
        return test._replace(p=(test.p + fewer) / 2)

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        model = self._model
        penalties = ", Firth's penalty" * model.firth + ", ridge penalty" * (self._ridge is not None)
        size = self._counts.describe(events=self.family == "binomial" and self._is_binary)
        tests = {"Likelihood ratio": self.lr_test, "Wald": self.wald_test} if self._design.names else {}
        return Summary(
            f"{model.distribution.title} regression, {self.link} link{penalties}: {size}",
            self._coefficient_table(None, level),
            self._design.describe_references(),
            self._describe_df() if self.robust else "",
            tabulate(tests) if tests else "",
            f"{self._describe_dispersion()}Deviance {self.deviance:.6g} on {self.residual_df:.7g} degrees of "
            f"freedom (null {self.null_deviance:.6g})\n"
            f"Log-likelihood {self.loglik:.4f}, AIC {self.aic:.2f}, BIC {self.bic:.2f}\n{self.message}",
        )

    def _describe_dispersion(self) -> str:
        if self._model.has_shape:
            return f"Dispersion {self.dispersion:.4g} (theta {self.theta:.4g}, se {self.theta_se:.3g})\n"
        tests = "" if self.robust else ", so p-values and intervals use t and F"
        return f"Dispersion {self.dispersion:.4g}{tests}\n" if self._model.has_scale else ""

    # The dispersion.

    @property
    def _shape(self) -> float:
        return self.dispersion if self._model.has_shape else 0.0

    def _scaled(self, deviance: float) -> float:
        with np.errstate(divide="ignore", invalid="ignore"):
            return float(np.divide(deviance, self.dispersion if self._model.has_scale else 1))

    @property
    def _independent(self) -> int | None:
        return None if self._model.has_scale and not self.robust else super()._independent

    @property
    def _degrees_of_freedom(self) -> float:
        count = len(self._estimate.x) - len(self._estimate.aliased)
        return count if self._ridge is None else count - self._scaled(count - super()._degrees_of_freedom)

    # The rows.

    def _tally(self, rows: GLMRows, copies: Floats) -> Observed:
        events, trials = copies * rows.y if self._model.distribution.counts else None, rows.per_trial()[1]
        return Observed(rows, copies * trials, events, rows.mean_weights())

    def _mean(self, eta: Floats) -> Floats:
        with np.errstate(over="ignore", divide="ignore"):
            return LINK_FUNCTIONS[self.link].mean(eta)

    def _own_eta(self, x: Matrix, parameters: Floats) -> Floats:
        eta = predictor(x, np.zeros(x.shape[1]), parameters[self._slopes], thread_count(None, x.size))
        offset = self._require_rows().offset
        return np.asarray(eta + (parameters[0] if offset is None else parameters[0] + offset))

    def _unit_deviances(self, mu: Floats) -> Floats:
        y, trials = self._require_rows().per_trial()
        with np.errstate(all="ignore"):
            return np.where(trials > 0, trials * self._model.distribution.deviance(y, mu, self._shape), 0)

    def _deviance_of(self, mu: Floats) -> float:
        weights, units = self._require_rows().weights, self._unit_deviances(mu)
        return max(float(units.sum() if weights is None else units[weights > 0] @ weights[weights > 0]), 0.0)

    @kept()
    def _is_binary(self) -> bool:
        rows = self._require_rows()
        return rows.trials is None and bool(np.isin(rows.y, (0, 1)).all())

    @kept()
    def _deviance(self) -> float:
        if not self._has_estimates:
            return nan
        return self._deviance_of(self._mean(self._own_eta(self._covariates(), self._estimate.x)))

    @kept()
    def _null_deviance(self) -> float:
        rows = self._require_rows()
        if not self._has_estimates:
            return nan
        if rows.offset is None:
            mean = np.average(rows.per_trial()[0], weights=rows.mean_weights())
            return self._deviance_of(np.full(len(rows), mean))
        model = GLMModel(self.family, self.link, False)
        found = model.core().fit(rows.sample(), DEFAULTS, False, model.threads(rows))
        mu = self._mean(found["estimate"]["x"][0] + rows.offset)
        return self._deviance_of(self._rescaled_at_shape(mu) if self._shape else mu)

    def _rescaled_at_shape(self, mu: Floats) -> Floats:
        """The multiple of some means that fits best at this fit's own dispersion."""
        from raphson.optimize.roots import root_scalar  # the optimisers are slow to import

        rows = self._require_rows()

        def score(shift: float) -> float:
            means = mu * np.exp(shift)
            return float(np.average((rows.y - means) / (1 + self._shape * means), weights=rows.weights))

        with np.errstate(all="ignore"):
            found = root_scalar(score, x0=0.0, xtol=1e-10)
        return np.asarray(mu * np.exp(found.root if found.success else nan))

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        rows = self._require_rows()
        if kind in FROM_SCORES:
            scores = self._model.scores(self._core, rows, self._estimate.x, weighted)
            for column, centre in zip(scores.T[1:], self._origin.x, strict=False):
                column += centre * scores[:, 0]
            return self._from_scores(kind, scores)[:, : len(self.names)]
        eta, (y, trials) = self._own_eta(self._covariates(), self._estimate.x), rows.per_trial()
        mu = self._mean(eta)
        if kind == "response":
            return self._per_row(y - mu, weighted)
        with np.errstate(all="ignore"):
            if kind == "working":
                return self._per_row((y - mu) / LINK_FUNCTIONS[self.link].slope(eta), weighted)
            if kind == "deviance":
                squares = np.maximum(self._unit_deviances(mu), 0)
            else:
                variances = self._model.distribution.variance(mu, self._shape)
                squares = np.where(y == mu, 0, trials * (y - mu) ** 2 / variances)
            return np.copysign(np.sqrt(self._per_row(squares, weighted)), self._with_dropped(y - mu))

    def _profile(self, remedy: str) -> ProfileLikelihood:
        profile = super()._profile(remedy)._replace(centre=self._origin.x)
        if not self._model.has_scale:
            return profile
        x, refit = self._covariates(), profile.refit

        def at_fixed_scale(estimate: Estimate) -> Estimate:
            deviance = self._deviance_of(self._mean(self._own_eta(x, estimate.x)))
            return estimate._replace(loglik=-self._scaled(deviance) / 2)

        def rescaled(options: Options, held: Sequence[int]) -> Estimate:
            return at_fixed_scale(refit(options, held))

        return profile._replace(estimate=at_fixed_scale(self._estimate), refit=rescaled)
