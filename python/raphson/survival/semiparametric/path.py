"""Lasso and elastic-net paths of Cox's model."""

from dataclasses import dataclass
from typing import Any

from raphson._arguments import choose
from raphson._data.arguments import Arguments
from raphson._data.numeric import Floats
from raphson._regression.path import TOL, Path, read_folds, read_settings
from raphson.survival.outcome import SurvivalRows, read_rows
from raphson.survival.semiparametric.penalized import TIES, CoxPathModel, PenalizedCoxFit

__all__ = ["CoxPath", "PenalizedCoxFit", "cox_path"]


@dataclass(frozen=True, eq=False, repr=False)
class CoxPath(Path[PenalizedCoxFit], kind="cox_path"):
    """The penalised Cox fits along a grid, as `cox_path` returns them."""

    _model: CoxPathModel
    _rows: SurvivalRows

    def _fit(self, coef: Floats, **fields: Any) -> PenalizedCoxFit:
        return PenalizedCoxFit._of(self._rows, self._x, coef, **fields)


def cox_path(
    X: Any,
    time: Any,
    event: Any,
    *,
    data: Any = None,
    l1_ratio: float = 1.0,
    lambdas: Any = None,
    n_lambdas: int = 100,
    lambda_min_ratio: float | None = None,
    penalty_factor: Any = None,
    groups: Any = None,
    standardize: bool = True,
    cv: Any = None,
    measure: str = "deviance",
    seed: Any = 0,
    entry: Any = None,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    ties: str = "efron",
    missing: str = "raise",
    tol: float = TOL,
    threads: int | None = None,
    progress: bool = False,
    executor: Any = None,
) -> CoxPath:
    """Fit Cox's model with a lasso or elastic-net penalty, along a grid of its strength lambda.

    As in glmnet, it minimises ``-loglik / sum(weights) + lambda * sum(factor * penalty(coef))``, where the
    penalty is ``l1_ratio * abs(coef) + (1 - l1_ratio) * coef**2 / 2``.

    Parameters
    ----------
    X, time, event, data, entry, strata, weights, offset, missing
        As for `cox`. X may have many more columns than rows.
    l1_ratio : float
        From 1 for the lasso to 0 for ridge regression.
    lambdas : float or array, optional
        The grid, which is run in full from the largest. The default starts where every penalised coefficient
        is zero, and ends early if the fit stops improving.
    n_lambdas, lambda_min_ratio
        The default grid's length, and its last value over its first: 0.01 if there are more columns than
        rows, and otherwise 0.0001.
    penalty_factor : array or mapping, optional
        A factor for each column, or for some columns and terms by name, with 1 for the rest. Zero keeps a
        column in every model, and infinity leaves it out. They are scaled to a mean of 1.
    groups : "terms", array or mapping, optional
        Columns that enter together: each term of a formula, or those with the same label. For a group,
        ``abs(coef)`` is the length of its coefficients times the square root of their number.
    standardize : bool
        Whether the penalty is on columns scaled to unit variance. Coefficients are in the columns' own units
        either way.
    cv : int, array or str, optional
        Cross-validate, with this many folds that share the events evenly, or with a fold label for each row.
    measure : {"deviance", "concordance"}
        How to score the rows that a fold leaves out.
    seed : int or numpy.random.Generator
        It draws the folds.
    cluster : array, str or list of str, optional
        Labels of the subjects, whose rows stay in one fold.
    ties : {"efron", "breslow"}
        The method for tied event times.
    tol : float
        The optimality conditions must hold on every column to within this fraction of lambda. It may be
        lowered, but not raised.
    threads, progress, executor
        As for `screen`, with the folds as the batch. The result does not depend on them.

    Returns
    -------
    CoxPath

    Warns
    -----
    ConvergenceWarning
        If some point is not a verified minimum. The path keeps them all, and its `message` says why.
    """
    model = CoxPathModel(TIES[choose("ties", ties, TIES)])
    arguments = Arguments.of(data)
    folds = read_folds(cv, seed, arguments)
    per_row = {"entry": entry, "strata": strata, "weights": weights, "offset": offset, "cluster": cluster}
    rows = read_rows(X, time, event, data=arguments, missing=missing, threads=threads, **per_row)
    penalty = l1_ratio, lambdas, n_lambdas, lambda_min_ratio, penalty_factor, groups, standardize, tol
    return CoxPath._of(
        model, rows, read_settings(rows, *penalty), folds, measure, threads, progress, executor
    )
