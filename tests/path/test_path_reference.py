"""Paths and their cross-validation agree with glmnet."""

import pytest

import raphson as rp
import reference
from reference import assert_close


@pytest.mark.parametrize("name", reference.expected("path"))
def test_agrees_with_glmnet(name):
    case, r = reference.cases("path")[name], reference.expected("path")[name]
    path = (rp.cox_path if "time" in case else rp.glm_path)(**case, tol=1e-8)
    assert path.success
    assert_close(path.lambdas, r["lambdas"], 1e-6)
    assert_close(path.coef, r["coef"], 0, 1e-5)
    if "y" in case:
        assert_close(path.intercept, r["intercept"], 0, 1e-4)
    assert_close(path.deviance_ratio, r["deviance_ratio"], 0, 1e-6)
    assert_close(path.cv_mean, r["cv_mean"], 1e-5)
    assert_close(path.cv_se, r["cv_se"], 1e-4)
    assert_close([path.lambda_min, path.lambda_1se], [r["lambda_min"], r["lambda_1se"]], 1e-6)
