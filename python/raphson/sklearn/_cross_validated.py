"""Estimators that choose the strength of their lasso or elastic-net penalty by cross-validation."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np

from raphson._arguments import choose
from raphson._regression.path import Path
from raphson.sklearn._generalized import GLMClassifier, GLMRegressor
from raphson.sklearn._penalized import F, Penalized
from raphson.sklearn._survival import CoxRegressor

_RULES = ("min", "1se")


class CrossValidated(Penalized):
    """What they share. scikit-learn reads each one's parameters from its own signature."""

    ridge, firth, max_iter, tol = 0.0, False, 0, 0.0  # the fit without a penalty would read these
    alphas: Any
    cv: Any
    rule: str
    measure: str
    random_state: Any
    store_data: bool

    @property
    def _is_penalized(self) -> bool:
        return True

    def _grid(self, arguments: dict[str, Any]) -> dict[str, Any]:
        choose("rule", self.rule, _RULES)
        grid = {"n_lambdas" if isinstance(self.alphas, Integral) else "lambdas": self.alphas}
        return grid | {"cv": self._labels(arguments), "measure": self.measure, "seed": self.random_state}

    def _labels(self, arguments: dict[str, Any]) -> Any:
        """`cv`, with the splits of scikit-learn as a label for each row."""
        splits, target = self.cv, np.asarray(arguments["event" if "event" in arguments else "y"])
        if target.shape == (1,):
            raise ValueError("cross-validation needs several rows, but X has only one sample")
        if hasattr(splits, "split") and not isinstance(splits, str):
            splits = list(splits.split(target, target, arguments["cluster"]))
        if not (isinstance(splits, list) and splits and isinstance(splits[0], tuple)):
            return splits
        labels = np.full(len(target), -1)
        for fold, (_, test) in enumerate(splits):
            labels[test] = fold
        if labels.min() < 0 or any(
            len(train) != np.count_nonzero(labels != k) for k, (train, _) in enumerate(splits)
        ):
            raise ValueError("cv must test each row once and train on all the others, as KFold does")
        return labels

    def _point(self, path: Path[F]) -> F:
        fit = path.at(self.rule)
        self.path_, self.alpha_ = path, fit.lambda_
        self.alphas_, self.cv_mean_, self.cv_se_ = path.lambdas, path.cv_mean, path.cv_se
        return fit

    def __getstate__(self) -> dict[str, Any]:
        state: Any = super().__getstate__()
        return {name: value for name, value in state.items() if name != "path_" or self.store_data}


class CoxRegressorCV(CrossValidated, CoxRegressor):
    """A lasso or elastic-net `CoxRegressor` that chooses `alpha` by cross-validation.

    Parameters
    ----------
    l1_ratio, penalty_factor, groups, standardize, measure, ties, missing, threads
        As for `raphson.cox_path`.
    alphas : int or array
        The length of the grid, or its values.
    cv : int, splitter or array
        A number of folds that share the events evenly, a splitter such as `KFold`, or each row's fold. The
        `cluster` of `fit` keeps a subject's rows together.
    rule : {"min", "1se"}
        The best alpha, or the largest within one standard error of it.
    random_state : int, optional
        It draws the folds.
    formula, strata, variables, defaults, store_data
        As for `CoxRegressor`.

    Attributes
    ----------
    fit_ : PenalizedCoxFit
        The fit at `alpha_`.
    alpha_ : float
        The chosen penalty.
    alphas_, cv_mean_, cv_se_ : ndarray
        The grid, and its cross-validated scores.
    path_ : CoxPath
        The whole path, with its plots. It holds the rows, so a pickle has it only with `store_data`.
    """

    def __init__(
        self,
        l1_ratio: float = 1.0,
        *,
        alphas: Any = 100,
        cv: Any = 10,
        rule: str = "min",
        measure: str = "deviance",
        random_state: Any = 0,
        penalty_factor: Any = None,
        groups: Any = None,
        standardize: bool = True,
        ties: str = "efron",
        formula: str | None = None,
        strata: Any = None,
        variables: Mapping[str, Any] | None = None,
        defaults: Any = None,
        store_data: bool = False,
        missing: str = "raise",
        threads: int | None = None,
    ) -> None:
        self._keep(locals())


class GLMRegressorCV(CrossValidated, GLMRegressor):
    """A lasso or elastic-net `GLMRegressor` that chooses `alpha` by cross-validation.

    `family` and `link` are as for `GLMRegressor`. The other parameters and the attributes are as for
    `CoxRegressorCV`.
    """

    def __init__(
        self,
        family: str = "gaussian",
        *,
        link: str | None = None,
        l1_ratio: float = 1.0,
        alphas: Any = 100,
        cv: Any = 10,
        rule: str = "min",
        measure: str = "deviance",
        random_state: Any = 0,
        penalty_factor: Any = None,
        groups: Any = None,
        standardize: bool = True,
        formula: str | None = None,
        variables: Mapping[str, Any] | None = None,
        defaults: Any = None,
        store_data: bool = False,
        missing: str = "raise",
        threads: int | None = None,
    ) -> None:
        self._keep(locals())


class GLMClassifierCV(CrossValidated, GLMClassifier):
    """A lasso or elastic-net `GLMClassifier` that chooses `alpha` by cross-validation.

    `link` is as for `GLMClassifier`. The other parameters and the attributes are as for `CoxRegressorCV`.
    """

    def __init__(
        self,
        l1_ratio: float = 1.0,
        *,
        link: str = "logit",
        alphas: Any = 100,
        cv: Any = 10,
        rule: str = "min",
        measure: str = "deviance",
        random_state: Any = 0,
        penalty_factor: Any = None,
        groups: Any = None,
        standardize: bool = True,
        formula: str | None = None,
        variables: Mapping[str, Any] | None = None,
        defaults: Any = None,
        store_data: bool = False,
        missing: str = "raise",
        threads: int | None = None,
    ) -> None:
        self._keep(locals())
