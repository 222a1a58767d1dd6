"""The score test of proportional hazards (Grambsch and Therneau, with the full information)."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from raphson._arguments import choose
from raphson._core.analysis import life_table, quadratic_form
from raphson._data import Groups
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._regression.chi_squared import ChiSquaredTest, tabulate, wald_test
from raphson._regression.few_clusters import refer_score_to_f
from raphson._regression.sandwich import score_cov
from raphson._summary import Summary, Table, Tabular
from raphson._threads import thread_count
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.follow_up import latest_ties

Transform = str | Callable[[Floats], Floats]
TRANSFORMS = ("km", "rank", "identity", "log")


class _PHTest(NamedTuple):
    names: tuple[str, ...]
    chi2: Floats
    df: Floats
    p: Floats
    global_chi2: float
    global_df: int
    global_p: float


class PHTest(Tabular, _PHTest):
    """For each term, and for all at once, a test that its coefficients do not drift with time.

    A term that was left out of the fit, or whose estimate is infinite, has NaN.

    Attributes
    ----------
    names : tuple of str
        The terms.
    chi2, df, p : ndarray
        Each term's statistic, degrees of freedom and p-value.
    global_chi2, global_df, global_p : float
        The same for all terms at once.
    """

    __slots__ = ()

    @property
    def statistic(self) -> Floats:
        """`chi2`, under the name that it has in every other test."""
        return self.chi2

    def _table(self) -> Table:
        tests = dict(zip(self.names, map(ChiSquaredTest, self.chi2, self.df, self.p), strict=True))
        return tabulate(tests | {"(global)": ChiSquaredTest(self.global_chi2, self.global_df, self.global_p)})

    def _display(self) -> Summary:
        advice = (
            'A small p says that the effect changes with time. Model that by varying=, as in {"x": np.log}.'
        )
        return Summary("Test of proportional hazards", self._table(), advice)


class Residuals(NamedTuple):
    """What a robust test needs: each row's weighted scores for x and for x g(t), and the clusters."""

    own: Floats
    added: Floats
    cluster: Groups | None
    clusters: int


def transform_times(transform: Transform, rows: SurvivalRows, times: Floats) -> Floats:
    """g(t) at some event times. "km" and "rank" pool the strata and ignore weights, other than zeros."""
    name = None if callable(transform) else TRANSFORMS[choose("transform", transform, TRANSFORMS)]
    present = None if rows.weights is None else np.sign(rows.weights)
    if name == "km":
        table = life_table(Sample(*rows.response(), weights=present), thread_count(None, 16 * len(rows)))
        jumps, events, survivors = table["indices"]["times"], table["events"], table["survivors"]
        survival = np.concatenate([[1.0], survivors / (survivors + events)]).cumprod()
        return np.asarray(1 - survival[latest_ties(jumps).searchsorted(times)])
    if name == "rank":
        ordered = np.sort(rows.time if present is None else rows.time[present > 0])
        return (
            np.searchsorted(latest_ties(ordered), times)
            + np.searchsorted(ordered, latest_ties(times), "right")
            + 1
        ) / 2
    if name == "log" and times.min() <= 0:
        raise ValueError(f"transform='log' needs positive event times, but one is {times.min():g}")
    function = transform if callable(transform) else np.log if name == "log" else np.array
    values = np.array(function(times.copy()), dtype=np.float64)
    if values.shape != times.shape or not np.isfinite(values).all():
        raise ValueError("transform must return one finite number for each time")
    return values


def score_tests(
    score: Floats,
    information: Sequence[Floats],
    kept: Sequence[int],
    terms: Mapping[str, Sequence[int]],
    residuals: Residuals | None,
) -> PHTest:
    """From the score for x g(t) and the information weighted by 1, g and g^2, in the `kept` columns."""
    plain, cross, square = information
    cross = cross.take(kept, axis=0)
    slopes = quadratic_form(score, plain, list(kept), 1e-14)["inverse"] @ cross
    cov = square - cross.T @ slopes
    # A column that varies at one event time alone says nothing of a trend.
    varies = (cov.diagonal() > 1e-10 * square.diagonal()).tolist()
    testable = {j for j in kept if varies[j]}
    if residuals is not None:
        own, added, cluster, _ = residuals
        added -= own[:, kept] @ slopes  # what estimating the coefficients takes up
        units = np.maximum(added.max(axis=0), -added.min(axis=0)).clip(min=1e-300)
        added /= units
        score, cov = np.where(varies, score, 0) / units, score_cov(added, cluster)
    tests = [wald_test(score, cov, filter(testable.__contains__, part)) for part in (*terms.values(), kept)]
    if residuals is not None:
        tests = [refer_score_to_f(test, residuals.clusters) for test in tests]
    chi2, df, p = np.array(list(zip(*tests[:-1], strict=True)))
    return PHTest(tuple(terms), chi2, df, p, tests[-1].statistic, len(testable), tests[-1].p)
