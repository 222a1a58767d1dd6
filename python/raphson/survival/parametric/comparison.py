"""Several families fitted to the same rows, and how far their extrapolations differ."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from raphson._data.numeric import Floats
from raphson._plots.families import Line, plot_families, side_by_side
from raphson._regression.cached import Cached
from raphson._regression.likelihood import HAS_SUPREMUM
from raphson._regression.options import MAX_ITER, TOL
from raphson._state import each, expect
from raphson._stored import Stored
from raphson._summary import Summary, Table, Tabular, interval_columns
from raphson.survival.curves.hazards import blocks, read_horizon
from raphson.survival.nonparametric.intervals import Estimated, estimate_curve, interval_ends
from raphson.survival.parametric.accelerated import AFTFit
from raphson.survival.parametric.averages import areas, total_gradient
from raphson.survival.parametric.cautions import Subjects
from raphson.survival.parametric.fit import ParametricFit
from raphson.survival.parametric.layout import Predictor
from raphson.survival.parametric.settings import Settings

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STANDARD = ("exponential", "weibull", "gompertz", "lognormal", "loglogistic", "gamma", "gengamma")
_PLOT_POINTS, _MOST_BINS = 300, 12
_FEWEST_STEPS = 8  # in a period of the observed hazard
# Pooling rows whose predictors differ by this changes an average by about a 24th of its square.
_MOST_ROWS, _NEARLY = 500, 0.03


def compare_families(
    X: Any,
    time: Any,
    event: Any = None,
    *,
    families: Sequence[str] | Mapping[str, Any] = STANDARD,
    horizon: Any = None,
    level: float = 0.95,
    cure: Any = None,
    background: Any = None,
    upper: Any = None,
    data: Any = None,
    entry: Any = None,
    strata: Any = None,
    weights: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    missing: str = "raise",
    threads: int | None = None,
) -> "FamilyComparison":
    """Fit several parametric families to the same rows, to compare their fit and their extrapolations.

    Parameters
    ----------
    X, time, event
        As for `aft`. With covariates, each mean and curve is the average over the rows.
    families : list of str, or mapping
        Any `dist` of `aft`, "gompertz", "piecewise", "weibull_ph" or "royston_parmar". By default they are
        the seven that are standard in health technology assessment. A mapping from labels gives each a name,
        or a dict of its "family" and its own arguments, such as ``{"family": "royston_parmar", "df": 3}``.
    horizon : float, optional
        Where the restricted means and the plots end. By default, at the end of follow-up.
    level : float
        The confidence level of the restricted means' intervals.
    cure, background, upper, data, entry, strata, weights, cluster, robust, missing, threads
        As for `aft`, and for every family.

    Returns
    -------
    FamilyComparison
        A fit that fails has its `outcome`, and raises no warning.
    """
    if not isinstance(families, Mapping):
        families = {name: name for name in ([families] if isinstance(families, str) else families)}
    if not families:
        raise ValueError("families is empty")
    columns = {"entry": entry, "upper": upper, "strata": strata, "weights": weights, "cluster": cluster}
    fits = {}
    for label, given in families.items():
        options = {
            "cure": cure,
            "background": background,
            **(given if isinstance(given, Mapping) else {"family": given}),
        }
        settings = Settings.named(options.pop("family", label), options)
        reading = settings.read(X, time, event, data=data, missing=missing, threads=threads, **columns)
        kind = AFTFit if reading.model.is_aft else ParametricFit
        fits[str(label)] = kind._fit(reading, threads, robust, 0.0, "newton", None, MAX_ITER, TOL)
    if len({(fit.n, fit._model.background) for fit in fits.values()}) > 1:
        raise ValueError(
            "the fits differ in their rows or their backgrounds, so their likelihoods do not compare. Drop "
            "the rows with missing values or a time of zero first, and give one background for all"
        )
    first = next(iter(fits.values()))
    first._critical_of_all(level)
    end = _end_of_follow_up(first) if horizon is None else read_horizon(horizon)
    return FamilyComparison(fits, end, float(level))


class FamilyComparison(Tabular, Stored, kind="family_comparison"):
    """The fits of `compare_families`, as a table in order of AIC. ``result[label]`` is one fit.

    Attributes
    ----------
    fits : dict
        Each family's fit, by its label.
    horizon : float
        Where the restricted means and the plots end.
    """

    def __init__(self, fits: Mapping[str, ParametricFit], horizon: float, level: float) -> None:
        self.fits, self.horizon, self._level = dict(fits), horizon, level

    def __getitem__(self, label: str) -> ParametricFit:
        return self.fits[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self.fits)

    @property
    def best(self) -> ParametricFit:
        """The fit with the least AIC, among those that are verified maxima."""
        if not (verified := [fit for fit in self.fits.values() if fit.success]):
            raise ValueError(f"no fit converged. {self._first.message}")
        return min(verified, key=lambda fit: fit.aic)

    def plot_survival(self, *, horizon: Any = None, ax: "Axes | None" = None) -> "Axes":
        """Draw each family's survival over the Kaplan-Meier or Turnbull curve. Extrapolation is shaded."""
        times, model, rows = self._grid(horizon), self._first._model, self._first._require_rows()
        curves = {label: self._averages(label, times)[0] for label in self._usable}
        if model.background:  # the data's own curve is of all causes
            return plot_families(times, curves, "relative survival", None, _end_of_follow_up(self._first), ax)
        corners, survival = self._observed.corners()
        name = "Kaplan-Meier" if rows.upper is None else "Turnbull"
        data = name, (np.append(0, corners.clip(0)), np.append(1, survival))
        return plot_families(times, curves, "survival", data, self._observed.end, ax)

    def plot_hazard(self, *, horizon: Any = None, ax: "Axes | None" = None) -> "Axes":
        """Draw each family's hazard over the data's mean hazard in a few periods."""
        times, end = self._grid(horizon)[1:], _end_of_follow_up(self._first)
        curves = {label: self._averages(label, times)[1] for label in self._usable}
        if self._first._model.background:
            return plot_families(times, curves, "excess hazard", None, end, ax)
        data = _mean_hazards(self._observed, self._first.n_events)
        return plot_families(times, curves, "hazard", None if data is None else ("observed", data), end, ax)

    def plot(self, *, horizon: Any = None) -> "tuple[Axes, Axes]":
        """Draw `plot_survival` and `plot_hazard` side by side, in a new figure."""
        left, right = side_by_side()
        self.plot_survival(horizon=horizon, ax=left)
        if (legend := self.plot_hazard(horizon=horizon, ax=right).get_legend()) is not None:
            legend.remove()
        return left, right

    @property
    def _first(self) -> ParametricFit:
        return next(iter(self.fits.values()))

    @property
    def _usable(self) -> list[str]:
        """The labels of the fits that reached their highest likelihood."""
        return [label for label, fit in self.fits.items() if fit.outcome in HAS_SUPREMUM]

    @Cached
    def _observed(self) -> Estimated:
        rows = self._first._require_rows()
        weights = rows.case_weights()
        return estimate_curve(
            interval_ends(rows, self._first._model.signed)[:, weights > 0], weights[weights > 0]
        )

    @Cached
    def _populations(self) -> dict[str, tuple[Subjects, Floats]]:
        return {label: _population(self.fits[label]) for label in self._usable}

    def _averages(self, label: str, times: Floats) -> tuple[Floats, Floats]:
        """The population's survival, and the hazard of its survivors."""
        rows, shares = self._populations[label]
        laws = self.fits[label]._laws(*rows)
        survival, density = np.zeros(len(times)), np.zeros(len(times))
        with np.errstate(all="ignore"):
            for part in blocks(len(laws), len(times)):
                cumulative, (logs, _, signs) = laws[part].values(times), laws[part].log_hazards(times)
                survival += shares[part] @ np.exp(-cumulative)
                density += shares[part] @ (signs * np.exp(logs - cumulative))
            return survival, density / survival

    def _grid(self, horizon: Any) -> Floats:
        return np.linspace(0, self.horizon if horizon is None else read_horizon(horizon), _PLOT_POINTS + 1)

    def _means(self, label: str) -> list[float]:
        """The mean, the restricted mean and its interval, and survival at the horizon."""
        if label not in self._populations:
            return [np.nan] * 5
        fit, (rows, shares) = self.fits[label], self._populations[label]
        laws = fit._laws(*rows)
        with np.errstate(all="ignore"):
            values, slopes = areas(laws, np.array([self.horizon]))
            area = min(float(shares @ values[:, 0]), self.horizon)
            gradient = total_gradient(slopes, laws.loads(shares))[:, 0] / area
            # As for one row, the share of the horizon gets the log-log interval of a survival.
            depth = np.log(np.divide(self.horizon, area))
            half = fit._critical_of_all(self._level) * np.sqrt(gradient @ fit._centred.cov @ gradient) / depth
            lower, upper = self.horizon * np.exp(-depth * np.exp([half, -half]))
            mean = shares @ fit._hazards_of(*rows).predict(lambda part: part.log_means(), 1)[:, 0]
        return [float(mean), area, lower, upper, self._averages(label, np.array([self.horizon]))[0][0]]

    @Cached
    def _rows(self) -> Table:
        labels = sorted(self.fits, key=lambda label: np.nan_to_num(self.fits[label].aic, nan=np.inf))
        fits = [self.fits[label] for label in labels]
        mean, area, lower, upper, survival = np.array([self._means(label) for label in labels]).T
        columns = {
            "parameters": [int(fit._degrees_of_freedom) for fit in fits],
            "loglik": [fit.loglik for fit in fits],
            "AIC": [fit.aic for fit in fits],
            "BIC": [fit.bic for fit in fits],
            "mean": mean,
            "restricted mean": area,
            **interval_columns(lower, upper, self._level),
            "survival": survival,
            "outcome": [fit.outcome.name.lower() for fit in fits],
        }
        return Table(
            labels, columns, formats=dict.fromkeys(("loglik", "AIC", "BIC"), ".2f") | {"survival": ".4f"}
        )

    def _table(self) -> Table:
        return self._rows

    def _display(self) -> Summary:
        doubtful = (
            item
            for item in self.fits.items()
            if not item[1].success or (item[1]._has_cautions and item[1]._cautions)
        )
        return Summary(
            f"Parametric families: {self._first._counts.describe()}",
            self._table(),
            f"The restricted mean and survival are at time {self.horizon:g}.",
            "\n".join(f"{label}: {fit.message}" for label, fit in doubtful),
        )

    def _to_state(self) -> dict[str, Any]:
        fits = [(label, isinstance(fit, AFTFit), fit._to_state()) for label, fit in self.fits.items()]
        return {"fits": fits, "horizon": self.horizon, "level": self._level}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        expect(state, fits=each(tuple), horizon=float, level=float)
        fits = {
            label: (AFTFit if is_aft else ParametricFit)._from_state(own)
            for label, is_aft, own in state["fits"]
        }
        return cls(fits, state["horizon"], state["level"])


def _population(fit: ParametricFit) -> tuple[Subjects, Floats]:
    """The fit's distinct rows and their shares of the weight. Of many, those nearly alike are pooled."""
    (x, strata, offsets), weights = fit._own_rows(), fit._require_rows().case_weights()
    x, present = np.asarray(x), weights > 0
    x, strata, offsets, weights = x[present], strata[present], offsets[present], weights[present]
    model, laws = fit._model, fit._laws(x, strata, offsets)
    eta, log_scale, cure = (
        laws.linear(which)[0] for which in (Predictor.ETA, Predictor.FIRST, Predictor.CURE)
    )
    varying = x[:, [column.position for column in model.varying]]
    keys = (
        [eta / np.exp(log_scale.min()), log_scale]
        if model.is_aft
        else [eta, varying / varying.std(axis=0).clip(1e-300)]
    )
    places = np.hstack([*keys, cure])
    places = places if len(x) <= _MOST_ROWS else np.floor(places / _NEARLY)
    _, firsts, kinds = np.unique(
        np.column_stack([places, strata]), axis=0, return_index=True, return_inverse=True
    )
    totals = np.bincount(kinds := kinds.ravel(), weights)
    means = np.column_stack([np.bincount(kinds, weights * column) / totals for column in (*x.T, offsets)])
    return (means[:, :-1], strata[firsts], means[:, -1]), totals / totals.sum()


def _end_of_follow_up(fit: ParametricFit) -> float:
    ends = interval_ends(fit._require_rows())
    return float(ends.max(where=ends < np.inf, initial=0))


def _mean_hazards(curve: Estimated, events: int) -> Line | None:
    """As steps: the fall of the curve over the area under it, in periods in which it falls about as far."""
    if not len(curve.left):
        return None
    corners, survival = curve.corners()
    corners, survival = np.append(0, corners.clip(0)), np.append(1, survival)
    exposure = np.append(0, np.cumsum(np.diff(corners) * (survival[1:] + survival[:-1]) / 2))
    levels = np.linspace(1, survival[-1], int(np.clip(np.sqrt(events) / 1.5, 1, _MOST_BINS)) + 1)[1:-1]
    # Late in follow-up one event is a long fall, and a period of its own would be a spike.
    chosen, last, fewest = [0], len(corners) - 1, 2 * min(len(curve.left) // (len(levels) + 1), _FEWEST_STEPS)
    for edge in (-survival).searchsorted(-levels).tolist():
        chosen += [edge] * (chosen[-1] + fewest <= edge <= last - fewest)
    edges = np.array([*chosen, last])
    edges = edges[np.append(True, np.diff(exposure[edges]) > 0)]
    return corners[edges].repeat(2)[1:-1], (-np.diff(survival[edges]) / np.diff(exposure[edges])).repeat(2)
