"""Predictions averaged over a population, as if all its rows had one setting and then another.

An average errs by the rows that were drawn, and by the model's estimates. A row's influence is its share of
its own prediction less the average, plus what the model says of its influence through the estimates. The
variance is the sum of the squares of the clusters' influences.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import numpy as np

from raphson._arguments import read_flag
from raphson._core.steps import covering_sums
from raphson._data.messages import Mask
from raphson._data.numeric import Floats
from raphson._plots.effect import Axis, plot_effect, plot_over_time
from raphson._regression.effect import Differences, Effect, wald_p
from raphson._regression.few_clusters import count_df, half_widths
from raphson._regression.observed import Observed, describe
from raphson._regression.population import NewRows, Population, read_population, read_settings
from raphson._result import Result
from raphson._state import Array, Sizes, each, expect
from raphson._summary import Summary, Table, interval_columns

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Interval = tuple[Floats, Floats]
_CELLS = 2**21  # rows by times that are worked on at once
_MOST_SHOWN = 60


class Average(NamedTuple):
    """What a model says of ``shares @ values``, with the rows' covariates held fixed. Columns are times.

    `influences` has each of the fit's rows' weighted influence on it. Whatever is not in those is given as a
    `gradient` in some estimates and the `covariances` of those with the average, which are V @ gradient.
    """

    values: Floats
    influences: Floats | None = None
    gradient: Floats | None = None
    covariances: Floats | None = None


# From new rows, their shares, and which of the times are wanted.
Averaging = Callable[[NewRows, Floats, slice], Average]


@dataclass(frozen=True, eq=False, repr=False)
class Standardized(Result, kind="standardized"):
    """Averages at each setting, and their contrasts with the first, as `standardize` returns them.

    The arrays are (settings, times), or for a model without times have one value for each setting. Intervals
    are pointwise, and are ``(lower, upper)``.

    Attributes
    ----------
    settings : tuple of str
        What was set.
    times : ndarray or None
    quantity : str
        What was averaged, such as "survival".
    estimate, se : ndarray
        The averages and their standard errors.
    difference_se, ratio_se : ndarray
        The standard errors of `difference` and `ratio`.
    """

    settings: tuple[str, ...]
    times: Annotated[Floats, Array(None)] | None
    quantity: str
    estimate: Annotated[Floats, np.ndarray]
    se: Annotated[Floats, np.ndarray]
    difference_se: Annotated[Floats, np.ndarray]
    ratio_se: Annotated[Floats, np.ndarray]
    _df: Annotated[Floats, np.ndarray]  # of the estimates, the differences and the ratios
    _unbiased: bool
    _least: float  # that an average can be: zero, or -inf
    _most: Annotated[Floats, np.ndarray]
    _is_steps: bool = False

    @property
    def difference(self) -> Floats:
        """Each average minus the first setting's."""
        return np.asarray(self.estimate - self.estimate[0])

    @property
    def ratio(self) -> Floats:
        """Each average divided by the first setting's."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.asarray(self.estimate / self.estimate[0])

    @property
    def p(self) -> Floats:
        """The two-sided Wald p-value of each `difference`."""
        return wald_p(self.difference, self.difference_se, self._df[1], self._unbiased)

    def interval(self, level: float = 0.95) -> Interval:
        """The interval of `estimate`: symmetric in the logit of a share, or the log of a positive mean."""
        value, half = self.estimate, self._half_widths(level, 0) * self.se
        if self._least < 0:
            return value - half, value + half
        with np.errstate(all="ignore"):
            share = value / self._most
            factors = np.exp(np.multiply.outer([-1, 1], half / value / (1 - share)))
            lower, upper = np.where(half == 0, value, value / ((1 - share) / factors + share))
        return lower, upper

    def difference_interval(self, level: float = 0.95) -> Interval:
        """The confidence interval of `difference`."""
        half = self._half_widths(level, 1) * self.difference_se
        return self.difference - half, self.difference + half

    def ratio_interval(self, level: float = 0.95) -> Interval:
        """The confidence interval of `ratio`, which is symmetric in its logarithm."""
        with np.errstate(all="ignore"):
            factor = np.exp(self._half_widths(level, 2) * self.ratio_se / self.ratio)
            return self.ratio / factor, self.ratio * factor

    def plot(
        self,
        *,
        difference: bool = False,
        labels: Sequence[Any] | None = None,
        colors: Sequence[Any] | None = None,
        level: float | None = 0.95,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw the averages, or their differences from the first, with pointwise intervals.

        Parameters
        ----------
        difference : bool
            Whether to draw the differences.
        labels, colors : sequence, optional
            One for each setting.
        level : float or None
            The confidence level, or None for no intervals.
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, on a new figure.
        """
        first, names = int(read_flag("difference", difference)), self.settings if labels is None else labels
        for name, given in ("labels", names), ("colors", names if colors is None else colors):
            if len(given) != len(self.settings):
                raise ValueError(
                    f"{name} has {len(given)} entries, but there are {len(self.settings)} settings"
                )
        middle, interval = (
            (self.difference, self.difference_interval) if first else (self.estimate, self.interval)
        )
        numbers = np.stack([middle, *(() if level is None else interval(level))], axis=-1)[first:]
        title = self._words() if not first else f"difference in {self._words()} from {names[0]}"
        if self.times is None:
            axis = Axis("", list(map(str, names[first:])), None)
            return plot_effect(axis, {"": numbers}, title, False, ax, no_effect=bool(first))
        order = np.argsort(self.times)
        curves = list(zip(names[first:], numbers[:, order], strict=True))
        is_share = not first and bool((self._most == 1).all())
        colours = None if colors is None else colors[first:]
        return plot_over_time(
            self.times[order], curves, colours, title, self._is_steps, is_share, bool(first), ax
        )

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        shape = (len(self.settings), *(() if self.times is None else self.times.shape))
        arrays = [self.estimate, self.se, self.difference_se, self.ratio_se, self._most, *self._df]
        expect({"arrays": arrays}, arrays=each(lambda own: own.shape == shape and own.dtype == np.float64, 8))

    def _half_widths(self, level: float, kind: int) -> Floats:
        return half_widths(level, self._df[kind], self._unbiased)

    def _words(self) -> str:
        return self.quantity.replace("_", " ")

    def _table(self) -> Table:
        columns = {self._words(): self.estimate, "se": self.se} | interval_columns(*self.interval(), 0.95)
        if len(self.settings) > 1:
            ends = interval_columns(*self.difference_interval(), 0.95)
            columns |= {"difference": self.difference, "difference se": self.difference_se}
            columns |= {f"difference {name}": own for name, own in ends.items()} | {"p": self.p}
        labels, columns = self._by_time(columns, 0)
        return Table(labels, columns, formats={"time": ".7g"})

    def _display(self) -> Table | Summary:
        count = self.estimate[0].size
        shown = np.unique(
            np.linspace(0, count - 1, count if count <= _MOST_SHOWN else 11).round().astype(np.intp)
        )
        averages = {self._words(): self.estimate, "se": self.se} | interval_columns(*self.interval(), 0.95)
        tables = [Table(*self._by_time(averages, 0, shown), formats={"time": ".7g"})]
        if len(self.settings) > 1:
            columns = {"difference": self.difference, "se": self.difference_se}
            columns |= interval_columns(*self.difference_interval(), 0.95) | {"p": self.p}
            tables.append(
                Table(*self._by_time(columns, 1, shown), f"against {self.settings[0]}", {"time": ".7g"})
            )
        some = f", at {len(shown)} of {count:,} times" * (len(shown) < count)
        return Summary(f"Standardized {self._words()}{some}", *tables)

    def _by_time(
        self, columns: dict[str, Any], first: int, shown: Any = slice(None)
    ) -> tuple[list[str], dict[str, Any]]:
        """Labels and columns with a row for each time, and within it each setting from the `first`."""
        if self.times is None:
            return list(self.settings[first:]), {name: own[first:] for name, own in columns.items()}
        times, settings = self.times[shown], list(self.settings[first:])
        flat = {name: own[first:, shown].T.ravel() for name, own in columns.items()}
        return settings * len(times), {"time": times.repeat(len(settings))} | flat


class Sampling(NamedTuple):
    """How the fit's rows were drawn: in `clusters`, or each as many times as its frequency says."""

    rows: int
    clusters: Any  # each row's code, or None
    frequencies: Floats | None
    df: float

    @classmethod
    def of(cls, observed: Observed, robust: bool) -> "Sampling":
        """Only a fit that is not `robust` takes weights for frequencies."""
        rows = observed.rows
        clusters = None if rows.cluster is None else rows.cluster.codes.astype(np.intp)
        df = count_df((counts := rows.counts()).clusters or counts.rows) if robust else np.inf
        return cls(len(rows), clusters, None if robust else observed.shares, df)

    def by_unit(self, influences: Floats) -> Floats:
        """What has squares that sum to a variance."""
        if self.clusters is not None:
            count = int(self.clusters.max()) + 1
            return covering_sums(self.clusters, self.clusters + 1, np.ascontiguousarray(influences), count)
        if self.frequencies is None:
            return influences
        return np.asarray(influences / np.sqrt(np.where(self.frequencies > 0, self.frequencies, 1))[:, None])


def standardized(
    observed: Observed,
    robust: bool,
    members: Mask | bool,
    given: Any,
    over: Any,
    average: Averaging,
    effects: Callable[[Differences], Effect],
    times: Floats | None,
) -> Standardized:
    """At the settings that a caller has `given`, for a quantity without bounds."""
    settings, sampling = read_settings(given, observed), Sampling.of(observed, robust)
    population = read_population(observed, observed.weights() * members, over, settings)
    count = 1 if times is None else len(times)
    estimate, variances = np.empty((len(settings), count)), np.empty((3, len(settings), count))
    step, centres = max(1, _CELLS // max(sampling.rows, len(population.shares))), []
    for start in range(0, count, step):
        some = slice(start, start + step)
        for i, setting in enumerate(settings):
            rows = population.at(setting)
            if not start:
                centres.append(population.shares @ rows[0])
            estimate[i, some], parts = _linearize(
                average(rows, population.shares, some), population, sampling
            )
            if not i:
                first = parts
            with np.errstate(all="ignore"):
                multiples = 0.0, 1.0, estimate[i, some] / estimate[0, some]
                variances[:, i, some] = [_variance(parts, first, multiple) for multiple in multiples]
    with np.errstate(all="ignore"):
        errors = np.sqrt(np.maximum(variances, 0))
        errors[2] /= np.abs(estimate[0])

    # The columns that a setting moves say whether the fit determines its effect, and on how many clusters.
    moves = np.array(centres) - centres[0]
    moves[np.abs(moves) <= 1e-12 * np.abs(centres[0])] = 0
    moved = effects(Differences(moves, range(moves.shape[1])))
    lost = np.isnan(moved.estimate)
    estimate[lost], errors[:, lost] = np.nan, np.nan
    df = np.broadcast_to(np.minimum(moved.df, sampling.df)[:, None], errors.shape).copy()
    if times is None:
        estimate, errors, df = estimate[:, 0], errors[..., 0], df[..., 0]
    labels = tuple(describe(setting) or "as observed" for setting in settings)
    se, difference_se, ratio_se = errors
    most = np.full(estimate.shape, np.inf)
    return Standardized(
        labels, times, "mean", estimate, se, difference_se, ratio_se, df, moved._unbiased, -np.inf, most
    )


def bounded(result: Standardized, quantity: str, most: Floats | float) -> Standardized:
    """The same result, for a quantity that lies between zero and `most`."""
    return replace(result, quantity=quantity, _least=0.0, _most=np.full(result.estimate.shape, most))


def _linearize(average: Average, population: Population, sampling: Sampling) -> tuple[Floats, list[Interval]]:
    """The average, and pairs of arrays whose products sum to its variance."""
    values, influences, gradient, covariances = average
    estimate = values[0] + population.shares @ (values - values[0])  # exact if all are equal
    own, parts = population.shares[:, None] * (values - estimate), []
    if population.own is None:
        parts.append((own, own))
    elif len(own) == sampling.rows:
        influences = own if influences is None else np.add(own, influences, out=own)
    else:
        influences = np.zeros((sampling.rows, len(estimate))) if influences is None else influences.copy()
        influences[population.own] += own
    if influences is not None:
        parts.append((units := sampling.by_unit(influences), units))
    if gradient is not None and covariances is not None:
        parts.append((gradient, covariances))
    return estimate, parts


def _variance(parts: list[Interval], first: list[Interval], multiple: Floats | float) -> Floats:
    """That of one average less a multiple of another."""
    total = np.zeros(parts[0][0].shape[1])
    for (left, right), (first_left, first_right) in zip(parts, first, strict=True):
        moved = left - multiple * first_left
        total += np.einsum("ij,ij->j", moved, moved if right is left else right - multiple * first_right)
    return total
