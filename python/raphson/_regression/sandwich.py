"""Score and likelihood-ratio tests for rows that are clustered, or have sampling weights."""

import numpy as np

from raphson._data import Groups
from raphson._data.numeric import Floats
from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test


def score_cov(scores: Floats, cluster: Groups | None) -> Floats:
    """The empirical covariance of the total of the rows' weighted scores."""
    if cluster is not None and scores.size:
        scores = np.column_stack([np.bincount(cluster.codes, column) for column in scores.T])
    return scores.T @ scores


def rao_scott_test(statistic: float, naive_cov: Floats, cov: Floats) -> ChiSquaredTest:
    """Refer a likelihood ratio to the scaled chi-squared distribution that has its mean and variance.

    It is a sum of chi-squared terms, weighted by the eigenvalues of the tested parameters' design effect.
    """
    if not (len(cov) and np.isfinite(cov).all() and (naive_cov.diagonal() > 0).all()):
        return chi_squared_test(np.nan, len(cov))
    errors = np.sqrt(naive_cov.diagonal())
    with np.errstate(all="ignore"):
        try:
            effect = np.linalg.solve(naive_cov / errors / errors[:, None], cov / errors / errors[:, None])
        except np.linalg.LinAlgError:
            return chi_squared_test(np.nan, len(cov))
        mean = np.trace(effect)
        effect /= mean
        df = 1 / np.sum(effect * effect.T)
        return chi_squared_test(statistic / mean * df, float(df))
