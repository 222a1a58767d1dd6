"""The checked rows of a generalized linear model, from the arguments of its call."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.arrays import extent
from raphson._data.arguments import MOST_ROWS, Arguments
from raphson._data.columns import Column
from raphson._data.design import array_design
from raphson._data.dtypes import is_core_column, is_whole
from raphson._data.flags import flag_numbers
from raphson._data.messages import Mask, Positions, describe_rows, listing
from raphson._data.numeric import Floats, finite_floats, to_numbers
from raphson._data.reader import RowReader, check_not_outcome, clean_matrix
from raphson._data.rows import Numbers, Rows
from raphson.generalized.families import Distribution

_NO_LABELS = ("strata", None)


@dataclass(eq=False, repr=False)
class GLMRows(Rows):
    """A response in each row, which counts the successes among any `trials`."""

    y: Numbers
    trials: Numbers | None = None

    def __len__(self) -> int:
        return len(self.y)

    def outcome(self) -> tuple[NDArray[Any] | None, ...]:
        return self.y, self.trials

    def events(self) -> Mask:
        return self.y > 0

    def response(self) -> tuple[Floats, None, dict[str, Floats | None]]:
        return self.y, None, {"trials": self.trials}

    def per_trial(self) -> tuple[Floats, Floats]:
        """The response on the scale of the mean, and the number of trials that it averages."""
        if self.trials is None:
            return self.y, np.ones(len(self))
        return self.y / np.where(self.trials > 0, self.trials, 1), self.trials

    def mean_weights(self) -> Floats:
        """The weight of each response on that scale: its trials times its own weight."""
        trials = self.per_trial()[1]
        return trials if self.weights is None else trials * self.weights


def read_glm_rows(
    distribution: Distribution,
    X: Any,
    y: Any,
    *,
    data: Any,
    trials: Any,
    weights: Any,
    offset: Any,
    cluster: Any,
    missing: str,
    threads: int | None,
) -> GLMRows:
    """Convert a call's arguments for the core. `data` may be `Arguments` that have already read some."""
    if missing not in ("raise", "drop"):
        raise ValueError(f"missing must be 'raise' or 'drop', not {missing!r}")
    if (
        data is trials is weights is offset is cluster is None
        and is_core_column(y)
        and 0 < len(y) <= MOST_ROWS
    ):
        x, values = clean_matrix(X, len(y), threads), finite_floats(y)
        if x is not None and values is not None:  # the commonest call, which small fits need to be quick
            return GLMRows(x, array_design(x.shape[1]), values)
    binomial = distribution.name == "binomial"
    if trials is not None and not binomial:
        raise ValueError(
            f"trials is for the binomial family, not for {distribution.name!r}. For the exposure of a count, "
            "pass its logarithm as offset"
        )
    numbers = {"y": y, "trials": trials, "weights": weights, "offset": offset}
    arguments = Arguments.of(data)
    reader = RowReader(
        X, numbers, (_NO_LABELS, ("cluster", cluster)), arguments, threads, ("trials", "weights", "offset")
    )
    words = reader.words["y"]
    reader.columns[words] = read_response(distribution, reader.columns[words], words)
    reader.select(missing == "drop")
    response, counts, case_weights = reader.floats("y"), reader.floats("trials"), reader.weights()
    assert response is not None
    if binomial and counts is None and case_weights is not None and _are_proportions(response, case_weights):
        response, counts, case_weights = np.rint(response * case_weights), case_weights, None
    if counts is not None and (empty := (counts == 0) & (response == 0)).any():
        case_weights = np.where(empty, 0.0, 1.0 if case_weights is None else case_weights)
    rows = GLMRows(y=response, trials=counts, **reader.fields(case_weights))
    if isinstance(y, str):
        check_not_outcome(rows.design, [y])
    return rows


def read_response(distribution: Distribution, column: Column, name: str) -> NDArray[Any]:
    """A column of responses as numbers, with NaN where missing."""
    if distribution.name == "binomial":
        return flag_numbers(column, name, _not_binary)
    return to_numbers(column, name)


def _not_binary(name: str, levels: tuple[Any, ...]) -> ValueError:
    return ValueError(
        f"{name} must be 1, True or Yes for a success and 0, False or No for a failure, but it holds "
        f"{listing(levels)}. Recode it: pass y == <the label of a success>"
    )


def _are_proportions(y: Floats, weights: Floats) -> bool:
    """Whether they are proportions of as many trials as their weights, as R takes them."""
    if is_whole(y) or not is_whole(weights) or y.min() < 0 or y.max() > 1:
        return False
    return bool(np.allclose(y * weights, np.rint(y * weights), rtol=1e-7, atol=0))


def check_range(
    distribution: Distribution,
    y: Floats,
    trials: Floats | None,
    weights: Floats | None,
    kept: Positions | None,
) -> None:
    """Refuse a response that the distribution cannot give."""
    refuse = partial(_refuse, y, weights, kept)
    low, high = extent(y, 1)
    if trials is not None:
        _refuse(trials, weights, kept, trials < 0, "trials must not be negative")
        refuse((y < 0) | (y > trials), "y counts successes, so it must lie between 0 and trials")
    elif distribution.name == "binomial" and not (low >= 0 and high <= 1):
        advice = ". Recode it as y == <the code of a success>, or for counts of successes pass trials="
        refuse((y < 0) | (y > 1), "y must lie between 0 and 1 for the binomial family", advice)
    elif not low >= distribution.least:
        rule = "not be negative" if distribution.counts else "be positive"
        refuse(y < distribution.least, f"y must {rule} for the {distribution.name} family")


def check_counts(y: Floats, trials: Floats | None, weights: Floats | None, kept: Positions | None) -> None:
    """Refuse fractions, of which a distribution of counts gives the mean but not the variance."""
    for name, values in ("y", y), ("trials", trials):
        if values is not None and not is_whole(values):
            advice = (
                ". Give counts, with their trials= or the log of their exposure as offset=; or pass "
                "robust=True to model only the mean"
            )
            fractional = np.abs(values - np.rint(values)) > 1e-7 * np.maximum(values, 1)
            _refuse(values, weights, kept, fractional, f"{name} must be whole numbers", advice)


def _refuse(
    values: Floats, weights: Floats | None, kept: Positions | None, wrong: Mask, rule: str, advice: str = ""
) -> None:
    if (wrong := wrong if weights is None else wrong & (weights > 0)).any():
        raise ValueError(
            f"{rule}; see {describe_rows(wrong, kept)} (first with {values[wrong][0]:g}){advice}"
        )
