"""The result of a parametric survival regression."""

from collections.abc import Mapping, Sequence
from math import log, nan
from typing import Any

import numpy as np

from raphson._core.inference import refit_aft
from raphson._core.parametric import Data, families
from raphson._data.columns import read_label
from raphson._data.design import INTERCEPT
from raphson._data.numeric import Floats
from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test, tabulate
from raphson._regression.estimate import Estimate, read_only
from raphson._regression.few_clusters import count_df, half_widths
from raphson._regression.fit import RegressionFit
from raphson._regression.options import Options, core_columns
from raphson._state import among, array, expect
from raphson._summary import Summary, Table
from raphson._threads import thread_count
from raphson.survival.outcome import SurvivalRows
from raphson.survival.parametric.analysis import AFTAnalysis
from raphson.survival.parametric.forms import ProportionalForm, proportional_form
from raphson.survival.parametric.parameters import DISTS, check_times, parameter_names
from raphson.survival.parametric.prediction import Origin
from raphson.survival.sample import Counts

_TITLES = {"loglogistic": "Log-logistic", "lognormal": "Log-normal", "gengamma": "Generalized gamma"}
_RATIOS = {"exponential": "hazard", "weibull": "hazard", "loglogistic": "odds"}


class AFTFit(AFTAnalysis, kind="aft"):
    """A fitted accelerated failure time model, as `aft` returns it.

    `coef`, `se` and `names` start with the intercept. `params` and `cov` go on to each stratum's log scale,
    unless it is fixed, and to any shape.
    """

    __slots__ = ()

    _STRATIFIED_BASELINE = False

    def __init__(
        self,
        estimate: Estimate,
        rows: SurvivalRows,
        options: Options,
        core: Data,
        dist: str,
        origin: tuple[Floats, float, Floats],
    ) -> None:
        RegressionFit.__init__(self, estimate, rows, options)
        self._core = core
        self._dist = dist
        self._origin = Origin(*origin)

    @property
    def dist(self) -> str:
        """The family of distributions."""
        return self._dist

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each coefficient."""
        return (INTERCEPT, *self._design.names)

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
        scales = np.exp(self._estimate.x[self._scale_places()])
        if self.strata is not None:
            return read_only(scales)
        return float(scales[0]) if len(scales) else 1.0

    @property
    def shape(self) -> float | None:
        """Prentice's Q of the generalized gamma: 1 is Weibull and 0 is log-normal. Otherwise None."""
        return float(self._estimate.x[-1]) if families[self._dist][1] else None

    @property
    def time_ratios(self) -> Floats:
        """``exp(coef)``: the factor by which a unit of each column stretches time."""
        with np.errstate(over="ignore"):
            return read_only(np.exp(self.coef))

    @property
    def bic(self) -> float:
        """Schwarz's criterion, with the number of rows as the sample size."""
        return log(self.n) * self._degrees_of_freedom() - 2 * self.loglik if self.n else nan

    @property
    def lr_test(self) -> ChiSquaredTest:
        """The likelihood-ratio test that no column of X matters. If `robust`, it is Rao and Scott's."""
        return self._ratio_to_null(self._slopes_estimated())

    @property
    def wald_test(self) -> ChiSquaredTest:
        """The Wald test that no column of X matters, by `cov`."""
        test = chi_squared_test(super().wald_test.statistic, self._slopes_estimated())
        return self._refer(test, self._estimated_slopes())

    def proportional_hazards(self, stratum: Any = None) -> ProportionalForm:
        """A Weibull or exponential fit as ``H = lambda t^alpha exp(x'beta)``, in one stratum if any."""
        return self._proportional("hazard", stratum)

    def proportional_odds(self, stratum: Any = None) -> ProportionalForm:
        """A log-logistic fit as ``(1 - S) / S = lambda t^alpha exp(x'beta)``, in one stratum if any."""
        return self._proportional("odds", stratum)

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        title = f"{_TITLES.get(self._dist, self._dist.capitalize())} regression"
        if self._options.ridge is not None:
            title += ", ridge penalty"
        ratio = _RATIOS.get(self._dist) if self.strata is None else None
        return Summary(
            f"{title}: {self._sample().describe()}",
            self._coefficient_table("time ratio", level),
            self._design.describe_references(),
            self._describe_df(),
            self._distribution_table(level) if families[self._dist][0] else "",
            self._proportional(ratio, None).table() if ratio else "",
            tabulate({"Likelihood ratio": self.lr_test, "Wald": self.wald_test})
            if self._design.names
            else "",
            f"Log-likelihood {self.loglik:.4f} (null {self.loglik_null:.4f}), AIC {self.aic:.2f}, "
            f"BIC {self.bic:.2f}\n{self.message}",
        )

    def _verdict(self) -> str:
        if self.shape is None or len(self._estimate.x) - 1 not in self._estimate.infinite:
            return super()._verdict()
        return (
            f"The likelihood has no maximum: it keeps rising as the shape Q runs to {self.shape * np.inf:+}, "
            "towards a distribution with a sharp end. Use a family without a shape, such as "
            f"dist={'weibull' if self.shape > 0 else 'lognormal'!r}."
        )

    def _distribution_table(self, level: float) -> Table:
        """The scales, whose intervals are symmetric in their logarithms, and any shape."""
        k, scales = len(self.names), len(self._scale_places())
        x, se = self._estimate.x[k:], np.sqrt(np.maximum(np.diag(self.cov)[k:], 0))
        df = count_df(self._clusters_used()) if self.robust else np.inf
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
        return Table(
            [name.replace("log(scale)", "scale", 1) for name in self._parameter_names()[k:]], columns
        )

    def _proportional(self, ratio: str, stratum: Any) -> ProportionalForm:
        if _RATIOS.get(self._dist) != ratio:
            dists = " or ".join(repr(dist) for dist in _RATIOS if _RATIOS[dist] == ratio)
            raise ValueError(f"{ratio} ratios are constant for dist={dists}, but not for {self._dist!r}")
        if (stratum := read_label(stratum)) not in (levels := self.strata or (None,)):
            raise ValueError(f"stratum must be one of {list(levels)}, not {stratum!r}")
        places = self._scale_places()
        place = places[levels.index(stratum)] if places else None
        return proportional_form(ratio, self._estimate, self._design.names, place)

    def _scale_places(self) -> range:
        return range(len(self.names), len(self._estimate.x) - families[self._dist][1])

    def _slopes_estimated(self) -> float:
        return self._degrees_of_freedom() - (len(self._estimate.x) - len(self._design.names))

    def _parameter_names(self) -> tuple[str, ...]:
        return parameter_names(self._dist, self._design.names, self.strata)

    def _count(self, rows: SurvivalRows) -> Counts:
        return Counts.of(rows, rows.event if rows.upper is None else rows.event & (rows.upper < np.inf))

    def _family(self) -> str:
        return self._dist

    def _batch_model(self) -> tuple[str, int]:
        return self._dist, 0

    def _refit(self, options: Options, held: Sequence[int]) -> Estimate:
        threads = thread_count(None, len(self._data().time) * len(self.names))
        return Estimate._make(refit_aft(self._core, options, held, self._dist, threads))

    def _to_state(self, with_data: bool = True) -> dict[str, Any]:
        return super()._to_state(with_data) | {"dist": self._dist, "origin": self._origin._asdict()}

    def _restore_model(self, state: Mapping[str, Any]) -> None:
        expect(state, dist=among(DISTS))
        self._dist = state["dist"]
        expect(state["origin"], x=array(len(self._design.names)), eta=float)
        expect(state["origin"], cov=array(len(self._parameter_names())))
        self._origin = Origin(**state["origin"])

    def _restore_rows(self, rows: SurvivalRows) -> None:
        check_times(rows)
        self._core = Data(rows.x, core_columns(rows), rows.upper, thread_count(None, rows.x.size))
