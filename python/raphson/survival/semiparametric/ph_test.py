"""The score test of proportional hazards (Grambsch and Therneau, with the full information)."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from raphson._core.analysis import life_table
from raphson._summary import Table
from raphson._threads import thread_count
from raphson.survival.chi_squared import ChiSquaredTest, chi_squared_test, tabulate, wald_statistic
from raphson.survival.curves.timeline import latest_tie
from raphson.survival.data import Rows
from raphson.survival.data.numeric import Floats
from raphson.survival.options import choose

if TYPE_CHECKING:
    import pandas

Transform = str | Callable[[Floats], Floats]
TRANSFORMS = ("km", "rank", "identity", "log")


class PHTest(NamedTuple):
    """For each term, and for all at once, a test that its coefficients do not drift with time.

    A term that was left out of the fit, or whose estimate is infinite, has NaN.
    """

    names: tuple[str, ...]
    chi2: Floats
    df: Floats
    p: Floats
    global_chi2: float
    global_df: int
    global_p: float

    def to_pandas(self) -> "pandas.DataFrame":
        """The unrounded values as a data frame, with the global test last."""
        return self._table().to_pandas()

    def _table(self) -> Table:
        tests = dict(zip(self.names, map(ChiSquaredTest, self.chi2, self.df, self.p), strict=True))
        return tabulate(tests | {"(global)": ChiSquaredTest(self.global_chi2, self.global_df, self.global_p)})

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()


def transform_times(transform: Transform, rows: Rows, times: Floats) -> Floats:
    """g(t) at some event times. "km" and "rank" pool the strata and ignore weights, other than zeros."""
    name = None if callable(transform) else TRANSFORMS[choose("transform", transform, TRANSFORMS)]
    present = None if rows.weights is None else np.sign(rows.weights)
    if name == "km":
        columns = rows.time, rows.event, rows.entry, present, None, None, 1
        (jumps, _), events, survivors = life_table(columns, thread_count(None, 16 * len(rows.time)))
        survival = np.cumprod(np.append(1, survivors / (survivors + events)))
        return np.asarray(1 - survival[np.searchsorted(latest_tie(jumps), times)])
    if name == "rank":
        ordered = np.sort(rows.time if present is None else rows.time[present > 0])
        return (
            np.searchsorted(latest_tie(ordered), times)
            + np.searchsorted(ordered, latest_tie(times), "right")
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
    score: Floats, information: Sequence[Floats], kept: Sequence[int], terms: Mapping[str, Sequence[int]]
) -> PHTest:
    """From the score for x g(t) and the information weighted by 1, g and g^2, in the `kept` columns."""
    plain, cross, square = (part[np.ix_(kept, kept)] for part in information)
    scale = 1 / np.sqrt(np.diag(plain))
    plain, cross, square = (part * np.outer(scale, scale) for part in (plain, cross, square))
    score, cov = score[list(kept)] * scale, square - cross @ np.linalg.pinv(plain, hermitian=True) @ cross
    # A column that varies at one event time alone says nothing of a trend.
    testable = np.diag(cov) > 1e-10 * np.diag(square)
    position = {column: k for k, column in enumerate(kept) if testable[k]}

    def test(columns: Sequence[int]) -> ChiSquaredTest:
        places = [position[column] for column in columns if column in position]
        return chi_squared_test(
            wald_statistic(score[places], cov[np.ix_(places, places)]) if places else np.nan, len(places)
        )

    chi2, df, p = np.array([test(columns) for columns in terms.values()]).T
    overall = test(kept)
    return PHTest(tuple(terms), chi2, df, p, overall.statistic, len(position), overall.p)
