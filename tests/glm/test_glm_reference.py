"""Generalized linear models agree with R's glm and MASS::glm.nb."""

import numpy as np
import pytest

import raphson as rp
import reference
from reference import assert_close, assert_cov_close


@pytest.mark.parametrize("name", reference.expected("glm"))
def test_agrees_with_r(name):
    case, r = reference.cases("glm")[name], reference.expected("glm")[name]
    fit = rp.glm(**case)
    assert fit.success
    assert_close(fit.coef, r["coef"])
    assert_cov_close(fit.naive_cov, r["naive_cov"])
    assert_close([fit.deviance, fit.dispersion], [r["deviance"], r["dispersion"]])
    assert_close(fit.fitted[:5], r["fitted"])
    assert_close(fit.mean(case["X"], offset=case.get("offset"))[:5], r["fitted"])
    for kind, values in r["residuals"].items():
        assert_close(fit.residuals(kind)[:5], values, atol=1e-9)
    if "cluster" in case:
        assert_cov_close(fit.cov, r["cov"])
        totals = fit.residuals("dfbeta").reshape(-1, 3, 4).sum(axis=1)
        assert_cov_close(totals.T @ totals, r["cov"])
        return
    assert_close(fit.p, r["p"], 1e-7)
    assert_close([fit.loglik, fit.loglik_null, fit.aic], [r["loglik"], r["loglik_null"], r["aic"]])
    assert_close(fit.predict_se(case["X"][:5]), r["predict_se"])
    assert_close(fit.lr_test, r["lr"], 1e-7)
    assert_close(fit.anova()["x1"], r["drop"], 1e-7)
    assert_close(fit.compare(rp.glm(**case | {"X": case["X"][:, [0, 2]]})), r["drop"], 1e-7)
    assert_close(fit._profile("").deviance([1], fit.coef[1] + 0.2), r["held"], 1e-7)
    assert_close(fit.null_deviance, r["null_deviance"])
    if fit.theta is not None:  # R finds it one step short of its estimate
        assert_close(fit.theta_se, r["theta_se"], 1e-3)
        assert np.isclose(fit.theta * fit.dispersion, 1)
