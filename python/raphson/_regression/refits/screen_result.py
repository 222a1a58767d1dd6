"""The result of a screen."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays
from raphson._core.special import normal_quantile
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._plots.screen import plot_manhattan, plot_qq
from raphson._regression.few_clusters import half_widths, widen_p
from raphson._regression.refits.result import RegressionBatch, count_fields, to_root
from raphson._state import Check, among, array, each, optional

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WORDS = {"wald": "the {}Wald test", "lr": "the likelihood ratio", "score": "the {}score test"}
TESTS = tuple(_WORDS)
_CARRIERS = "n_carriers", "n_carrier_events"


class Screening(NamedTuple):
    """How a screen was done."""

    model: str
    test: str
    robust: bool
    dispersion: float
    df: float  # of its Wald tests and intervals
    aliased: tuple[str, ...]  # the covariates that it left out
    interaction: bool
    rows: int


class ScreenResult(RegressionBatch, kind="screen"):
    """One entry for each feature, as `screen` returns them.

    Attributes
    ----------
    coef, se : ndarray
        The feature's coefficient and its standard error. They are NaN for a feature that is constant or that
        the covariates explain, and `se` is infinite under separation.
    statistic : ndarray
        The test's chi-squared statistic, on one degree of freedom.
    z : ndarray
        Its square root, with the sign of the effect.
    p, log10_p : ndarray
        The p-value, and its logarithm, which stays finite after `p` has underflowed.
    q : ndarray
        Benjamini and Hochberg's adjusted p-value, among the features that have a `p`.
    loglik : ndarray
        The log-likelihood of the model with the feature. It is NaN with ``test="score"``.
    n, n_events, n_iter : ndarray
        The numbers of rows, events and iterations of each fit.
    n_carriers, n_carrier_events : ndarray
        The rows in which the feature is not zero, and their events. They are -1 in a result that raphson 0.1
        stored.
    success, outcome : ndarray
        How each fit ended: with ``test="score"``, the fit without the feature. A feature without a `coef` is
        `Outcome.SINGULAR`.
    model : str
    test : str
        The test that gave `statistic` and `p`: "lr", "score" or "wald".
    robust : bool
        Whether the test and `se` allow for clusters or sampling weights. It is None in a result that raphson
        0.1 stored.
    dispersion : float
        What the statistics were divided by to find `p`. It exceeds 1 if times or counts clearly vary more
        than the model's distribution allows.
    """

    def __init__(self, results: Arrays, how: Screening, names: tuple[str, ...] | None) -> None:
        super().__init__(results["outcome"])
        self.model, self.test, self.robust, self.dispersion = how.model, how.test, how.robust, how.dispersion
        self._names, self._df, self._left_out = names, how.df, how.aliased
        self._interaction = how.interaction
        self.coef: Floats = results["params"][:, 0]
        self.se: Floats = to_root(results["variances"][:, 0])
        self.loglik: Floats = results["loglik"]
        self.n, self.n_events, self.n_iter = results["n"], results["n_events"], results["n_iter"]
        self.n_carriers, self.n_carrier_events = results["n_carriers"], results["n_carrier_events"]
        self.z: Floats = results["z"]
        self.p: Floats = results["p"]
        self.log10_p: Floats = results["log10_p"]
        if self.test == "wald" and how.df != np.inf:
            with np.errstate(divide="ignore"):
                np.log10(widen_p(self.p, self.z, np.broadcast_to(how.df, len(self))), out=self.log10_p)
        self.q: Floats = benjamini_hochberg(self.p)
        with np.errstate(over="ignore"):
            self.statistic: Floats = np.square(self.z, out=results["loglik_null"])  # for its memory

    @property
    def message(self) -> str:
        """How many fits converged, how the others ended, and which test gave the p-values."""
        test = _WORDS[self.test].format("robust " if self.robust else "")
        misfit = f", allowing for residuals with {self.dispersion:.2f} times the model's variance"
        text = f"{super().message} The p-values are from {test}{misfit if self.dispersion != 1 else ''}."
        if self._interaction:
            text += " They test each feature's interaction with the treatment."
        if self._left_out:
            text += f" Every fit left out, as constant or collinear: {listing(self._left_out, 20)}."
        return text

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each feature: x0, x1, ... for an array."""
        return tuple(f"x{j}" for j in range(len(self))) if self._names is None else self._names

    def confint(self, level: float = 0.95) -> Floats:
        """Wald intervals for the coefficients, as a row of (lower, upper) for each."""
        return self.coef[:, None] + half_widths(level, np.array([self._df])) * np.outer(self.se, [-1, 1])

    @property
    def inflation(self) -> float:
        """The genomic control factor: the median chi-squared, divided by the median that chance gives."""
        tested = self.p[~np.isnan(self.p)]
        quantiles = normal_quantile(np.array([np.median(tested) if tested.size else np.nan, 0.5]) / 2)
        return float(quantiles[0] / quantiles[1]) ** 2

    def plot_manhattan(self, threshold: float | None = 5e-8, *, ax: "Axes | None" = None) -> "Axes":
        """Draw each feature's -log10 p along the genome, or else in order, with a line at `threshold`."""
        line = None if threshold is None else -float(np.log10(threshold))
        return plot_manhattan(-self.log10_p, *self._places(), line, ax)

    def plot_qq(self, *, ax: "Axes | None" = None) -> "Axes":
        """Draw the p-values against those that chance would give, with a 95% band and the `inflation`."""
        return plot_qq(-self.log10_p, self.inflation, ax)

    def _places(self) -> tuple[NDArray[Any] | None, NDArray[Any]]:
        """Each feature's chromosome, if it has one, and its position."""
        return None, np.arange(len(self))

    @classmethod
    def _fields(cls, state: Mapping[str, Any], fits: int) -> dict[str, Check]:
        numbers = "coef", "se", "z", "statistic", "p", "log10_p", "q", "loglik"
        words = {"model": str, "test": among(TESTS), "_names": optional(each(str, fits, tuple))}
        carriers = dict.fromkeys(_CARRIERS, array(fits, dtype=np.int32, within=(-1, 2**31)))
        return (
            dict.fromkeys(numbers, array(fits))
            | count_fields(fits)
            | carriers
            | words
            | {
                "robust": optional(bool),
                "dispersion": float,
                "_df": float,
                "_interaction": bool,
                "_left_out": each(str, kind=tuple),
            }
        )

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        unknown = np.full(len(state["_outcome"]), -1, dtype=np.int32)
        return {
            **state,
            **dict.fromkeys(_CARRIERS, unknown),
            "robust": None,
            "dispersion": 1.0,
            "_df": np.inf,
            "_interaction": False,
            "_left_out": (),
        }

    def _columns(self) -> Mapping[str, NDArray[Any]]:
        shown = "coef", "se", "z", "p", "log10_p", "q", "n", "n_events", *_CARRIERS
        return {name: getattr(self, name) for name in shown}

    def _labels(self) -> tuple[Sequence[str], Any]:
        return ["feature"], range(len(self)) if self._names is None else self._names


def benjamini_hochberg(p: Floats) -> Floats:
    """The least false discovery rate at which each test is a discovery. NaNs are not counted as tests."""
    tested = np.argsort(p)[: np.count_nonzero(~np.isnan(p))][::-1]
    adjusted = p[tested]
    adjusted *= len(tested)
    adjusted /= np.arange(len(tested), 0, -1)
    q = np.full(len(p), np.nan)
    q[tested] = np.minimum.accumulate(adjusted, out=adjusted)
    return q
