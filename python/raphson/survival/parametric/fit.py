"""The result of a parametric survival regression."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log, nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data import read_times
from raphson._data.columns import read_label
from raphson._data.groups import Codes
from raphson._data.numeric import Floats
from raphson._regression.chi_squared import ChiSquaredTest, tabulate
from raphson._regression.estimate import Origin, read_only
from raphson._regression.few_clusters import count_df, half_widths
from raphson._regression.fit import FROM_SCORES
from raphson._regression.likelihood import ProfileLikelihood
from raphson._regression.options import Options
from raphson._summary import Summary, Table
from raphson.survival.curves import Interval
from raphson.survival.curves.hazards import blocks
from raphson.survival.fit import FROM_EXPECTED, SurvivalFit
from raphson.survival.parametric.forms import ProportionalForm, proportional_form
from raphson.survival.parametric.model import AFTModel
from raphson.survival.parametric.prediction import Distributions

_TITLES = {"loglogistic": "Log-logistic", "lognormal": "Log-normal", "gengamma": "Generalized gamma"}
_RATIOS = {"exponential": "hazard", "weibull": "hazard", "loglogistic": "odds"}


@dataclass(frozen=True, eq=False, repr=False)
class AFTFit(SurvivalFit[Distributions], kind="aft"):
    """A fitted accelerated failure time model, as `aft` returns it.

    `coef`, `se` and `names` start with the intercept. `params` and `cov` go on to each stratum's log scale,
    unless it is fixed, and to any shape.
    """

    _model: AFTModel
    _options: Options
    _origin: Origin

    @property
    def dist(self) -> str:
        """The family of distributions."""
        return self._model.dist

    @property
    def params(self) -> Floats:
        """``(coef, log scale[, shape])``: what `cov` covers and `init` takes."""
        return self._estimate.values()

    @property
    def strata(self) -> tuple[Any, ...] | None:
        """The labels of the strata, in the order of `scale`."""
        return self._grouping.levels

    @property
    def scale(self) -> float | Floats:
        """Sigma: a number, or with strata an array."""
        scales = np.exp(self._estimate.x[self._scale_positions()])
        if self.strata is not None:
            return read_only(scales)
        return float(scales[0]) if len(scales) else 1.0

    @property
    def shape(self) -> float | None:
        """Prentice's Q of the generalized gamma: 1 is Weibull and 0 is log-normal. Otherwise None."""
        return float(self._estimate.x[-1]) if self._model.has_shape else None

    @property
    def time_ratios(self) -> Floats:
        """``exp(coef)``: the factor by which a unit of each column stretches time."""
        with np.errstate(over="ignore"):
            return read_only(np.exp(self.coef))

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

    def hazard(self, X: Any, times: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """The rate of events at each time, as a (rows, times) array. See `survival` for the arguments."""
        at = read_times(times)
        return self._hazards(X, strata, offset).predict(lambda rows: rows.log_hazards(at), len(at))

    def hazard_interval(
        self, X: Any, times: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None
    ) -> Interval:
        """The pointwise confidence interval of `hazard`, as ``(lower, upper)``: Wald's for its logarithm."""
        hazards, at = self._hazards(X, strata, offset), read_times(times)
        return hazards.wald_interval(lambda rows: rows.log_hazards(at, slopes=True), len(at), level)

    def mean(self, X: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """Each row's mean time, which is infinite if the upper tail is too heavy."""
        return self._hazards(X, strata, offset).predict(Distributions.log_means, 1)[:, 0]

    def mean_interval(
        self, X: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None
    ) -> Interval:
        """The confidence interval of `mean`, as ``(lower, upper)``: Wald's for its logarithm."""
        lower, upper = self._hazards(X, strata, offset).wald_interval(Distributions.log_means, 1, level)
        return lower[:, 0], upper[:, 0]

    def proportional_hazards(self, stratum: Any = None) -> ProportionalForm:
        """A Weibull or exponential fit as ``H = lambda t^alpha exp(x'beta)``, in one stratum if any."""
        return self._proportional("hazard", stratum)

    def proportional_odds(self, stratum: Any = None) -> ProportionalForm:
        """A log-logistic fit as ``(1 - S) / S = lambda t^alpha exp(x'beta)``, in one stratum if any."""
        return self._proportional("odds", stratum)

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        title = f"{_TITLES.get(self.dist, self.dist.capitalize())} regression"
        if self._ridge is not None:
            title += ", ridge penalty"
        ratio = _RATIOS.get(self.dist) if self.strata is None else None
        return Summary(
            f"{title}: {self._counts.describe()}",
            self._coefficient_table("time ratio", level),
            self._design.describe_references(),
            self._describe_df(),
            self._distribution_table(level) if self._model.has_scale else "",
            self._proportional(ratio, None).table() if ratio else "",
            tabulate({"Likelihood ratio": self.lr_test, "Wald": self.wald_test})
            if self._design.names
            else "",
            f"Log-likelihood {self.loglik:.4f} (null {self.loglik_null:.4f}), AIC {self.aic:.2f}, "
            f"BIC {self.bic:.2f}\n{self.message}",
        )

    def _distribution_table(self, level: float) -> Table:
        """The scales, whose intervals are symmetric in their logarithms, and any shape."""
        k, scales = len(self.names), len(self._scale_positions())
        x, se = self._estimate.x[k:], np.sqrt(np.maximum(np.diag(self.cov)[k:], 0))
        df = count_df(self._units) if self.robust else np.inf
        half = half_widths(level, np.array([df])) * se
        values = np.array([x, x - half, x + half])
        with np.errstate(over="ignore", invalid="ignore"):
            values[:, :scales] = np.exp(values[:, :scales])
            se[:scales] *= values[0, :scales]
        percent = f"{100 * level:g}%"
        columns = {
            "estimate": values[0],
            "se": se,
            f"lower {percent}": values[1],
            f"upper {percent}": values[2],
        }
        return Table([name.replace("log(scale)", "scale", 1) for name in self._parameter_names[k:]], columns)

    def _proportional(self, ratio: str, stratum: Any) -> ProportionalForm:
        if _RATIOS.get(self.dist) != ratio:
            dists = " or ".join(repr(dist) for dist in _RATIOS if _RATIOS[dist] == ratio)
            raise ValueError(f"{ratio} ratios are constant for dist={dists}, but not for {self.dist!r}")
        if (stratum := read_label(stratum)) not in (levels := self.strata or (None,)):
            raise ValueError(f"stratum must be one of {list(levels)}, not {stratum!r}")
        positions = self._scale_positions()
        position = positions[levels.index(stratum)] if positions else None
        return proportional_form(ratio, self._estimate, self._design.names, position)

    def _scale_positions(self) -> range:
        return range(len(self.names), len(self._estimate.x) - self._model.has_shape)

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> Distributions:
        follow_up = None if self._rows is None else self._rows.time
        return Distributions(self.dist, self._estimate, self._origin, follow_up, x, strata, offsets)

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
        with np.errstate(invalid="ignore"):  # the scores of a failed fit may be infinite
            for part in blocks(*scores.shape):
                scores[part, self._slopes] += scores[part, :1] * self._origin.x
        return scores

    def _profile(self, remedy: str) -> ProfileLikelihood:
        return super()._profile(remedy)._replace(centre=self._origin.x)

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        return {**super()._upgrade(state), "model": {"dist": state["dist"]}}
