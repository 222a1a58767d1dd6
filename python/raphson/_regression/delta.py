"""The delta method: errors of linear predictors, and of averages of predictions."""

from typing import NamedTuple

import numpy as np

from raphson._data.numeric import Floats
from raphson._data.sparse import Matrix, dense_blocks
from raphson._regression.estimate import Estimate, Origin
from raphson._regression.standardize import Average


class Delta(NamedTuple):
    """A fit in the parameters of columns less `centre`, where no digit is lost to their distance from zero.

    A robust fit has its rows' weighted `scores`, and then `cov` is the inverse of the information.
    """

    centre: Floats
    cov: Floats
    scores: Floats | None

    def average(self, values: Floats, gradient: Floats) -> Average:
        """`gradient` has a row for each parameter."""
        covariances = self.cov @ gradient
        if self.scores is None:
            return Average(values, None, gradient, covariances)
        return Average(values, self.scores @ covariances)


def centred(cov: Floats, origin: Origin | None) -> Floats:
    """The covariance with the linear predictor at the `origin` as the intercept."""
    cov = cov.copy()
    if origin is not None:
        cov[0] = cov[:, 0] = origin.cov
    return np.asarray(cov)


def predictor_errors(
    x: Matrix, estimate: Estimate, slopes: slice, origin: Origin | None, intercept: bool
) -> Floats:
    """Those of the linear predictors of rows `x`."""
    cov, variances = centred(estimate.cov, origin), np.empty(len(x))
    infinite = list(estimate.infinite)
    cov[infinite] = cov[:, infinite] = 0
    centre, with_intercept = 0 if origin is None else origin.x, 2 * intercept * cov[:1, slopes].sum(axis=0)
    for rows, block in dense_blocks(x):
        away = block - centre
        variances[rows] = np.einsum("ij,ij->i", away @ cov[slopes, slopes] + with_intercept, away)
    for j in infinite:
        if j < slopes.stop:
            variances[x[:, j - slopes.start] != 0 if j >= slopes.start else ...] = np.nan
    return np.asarray(np.sqrt(np.maximum(variances + (cov[0, 0] if intercept else 0), 0)))
