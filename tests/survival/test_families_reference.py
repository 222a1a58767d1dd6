"""Parametric families against flexsurv, rstpm2, survreg and a Poisson regression."""

import numpy as np
import pytest

import raphson as rp
import reference

TIMES = [0.5, 1, 4]


@pytest.mark.parametrize("name", reference.expected("families"))
def test_a_fit_is_as_likely_as_rs_and_has_its_estimates(name):
    case, wanted = dict(reference.cases("families")[name]), reference.expected("families")[name]
    fit = getattr(rp, case.pop("fit"))(**case)
    assert fit.success
    for theirs in wanted["loglik"], wanted.get("rstpm2", wanted["loglik"]):
        assert -1e-8 < fit.loglik - theirs < 1e-5
    tolerance = 1e-7 if wanted["exact"] else 1e-3  # flexsurv's optimiser and Hessian are approximate
    reference.assert_close(fit.coef[1:], wanted["slopes"], 0, tolerance * fit.se[1:].min())
    reference.assert_close(fit.se[1:], wanted["se"], tolerance)
    if "loglik_null" in wanted:
        reference.assert_close(fit.loglik_null, wanted["loglik_null"])
    if "knots" in wanted:
        reference.assert_close(fit.knots, wanted["knots"])
    if "survival" in wanted:
        row = np.hstack([case["X"], *[case.get("scale")] * (np.ndim(case.get("scale")) == 2)])[:1]
        reference.assert_close(fit.survival(row, TIMES)[0], wanted["survival"], 0, 1e-4)
        reference.assert_close(fit.hazard(row, TIMES)[0], wanted["hazard"], 2e-3, 1e-12)
        reference.assert_close(fit.restricted_mean(row, 4), wanted["restricted_mean"], 1e-4)
