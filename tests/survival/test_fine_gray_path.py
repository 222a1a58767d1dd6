"""The lasso for Fine and Gray's model."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import competing_by_definition as definition
import raphson as rp
from competing_by_definition import simulate


@pytest.mark.parametrize(("p", "entry", "l1_ratio"), [(6, True, 1.0), (150, False, 1.0), (30, False, 0.4)])
def test_every_point_is_a_minimum(p, entry, l1_ratio):
    data, rng = simulate(1, 100, tied=True, entry=entry, p=p), np.random.default_rng(1)
    data |= {"weights": rng.uniform(0.5, 2, 100), "offset": rng.normal(size=100) / 3}
    data |= {"strata": np.arange(100) % 2, "censoring_by": np.arange(100) // 50}
    path = rp.fine_gray_path(**data, cause=1, l1_ratio=l1_ratio, standardize=False, n_lambdas=6)
    assert path.success
    assert path.n_nonzero[0] == 0 < path.n_nonzero[1]
    for penalty, coef in zip(path.lambdas, path.coef, strict=True):
        slopes = (
            definition.fine_gray(coef, **data)[1] / data["weights"].sum() / penalty - (1 - l1_ratio) * coef
        )
        assert_allclose(slopes[coef != 0], l1_ratio * np.sign(coef[coef != 0]), atol=1e-3)
        assert (np.abs(slopes) < l1_ratio + 1e-3).all()


def test_without_a_penalty_it_is_the_plain_fit():
    data = simulate(2, 200, tied=True) | {"strata": np.array(["a", "b"] * 100), "cause": 2}
    path, plain = rp.fine_gray_path(**data, lambdas=[0.1, 0]), rp.fine_gray(**data)
    fit = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(path)).at(0)))
    assert_allclose(fit.coef, plain.coef, 1e-5)
    for method in "incidence", "time_lost":
        assert_allclose(
            *(getattr(own, method)(data["X"][:2], 3, strata=["b", "a"]) for own in (fit, plain)), 1e-5
        )


def test_a_fold_is_fitted_to_its_own_rows():
    data, folds = simulate(3, 150, p=5), np.arange(150) % 3
    path, scores = rp.fine_gray_path(**data, cause=1, lambdas=[0.02], cv=folds), []
    for fold in range(3):
        training = {name: values[folds != fold] for name, values in data.items()}
        coef = rp.fine_gray_path(**training, cause=1, lambdas=[0.02]).coef[0]
        scores.append(
            -2 * (definition.fine_gray(coef, **data)[0] - definition.fine_gray(coef, **training)[0]) / 50
        )
    assert_allclose(path.cv_mean, np.mean(scores), 1e-4)


@pytest.mark.parametrize("measure", ["deviance", "concordance"])
def test_cross_validation_finds_the_effect(measure):
    path = rp.fine_gray_path(**simulate(4, 400, p=20), cause=1, cv=5, measure=measure, n_lambdas=30)
    assert "x0" in (selected := path.at("1se").selected)
    assert len(selected) < 6
