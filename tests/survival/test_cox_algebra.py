"""Cox fits against algebra and the definition, in the shapes that the kernels treat differently."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp
from cox_by_definition import assert_is_maximum, evaluate, shift_late_risks, simulate


def test_two_tied_events_by_hand():
    # Rows with x = 1 and 0 die together while one of each remains; r = exp(beta).
    case = {"X": [1, 0, 1, 0], "time": [1, 1, 2, 2], "event": [1, 1, 0, 0], "init": np.log(3), "max_iter": 0}
    breslow, efron = (rp.cox(**case, ties=ties) for ties in ("breslow", "efron"))
    assert_allclose(breslow.loglik, np.log(3 / 8**2))
    assert_allclose(efron.loglik, np.log(3 / (8 * 6)))
    assert_allclose([breslow.cov[0, 0], efron.cov[0, 0]], 1 / (2 * 3 / 4 * 1 / 4))


def test_one_iteration_is_one_newton_step():
    case = simulate(1, 60, 3, times=15)
    start = evaluate(**case, beta=np.zeros(3))
    with pytest.warns(rp.ConvergenceWarning, match="max_iter"):
        fit = rp.cox(**case, max_iter=1)
    assert (fit.outcome, fit.success, fit.n_iter) == (rp.Outcome.MAX_ITERATIONS, False, 1)
    assert_allclose(fit.coef, np.linalg.solve(start.information, start.score), rtol=1e-12)


@pytest.mark.parametrize("ties", ["efron", "breslow"])
@pytest.mark.parametrize("shift", [0, 2000], ids=["sweep", "tree"])
def test_derivatives_match_differences(ties, shift):
    case, _ = shift_late_risks(simulate(2, 80, 3, times=20, entry=True, strata=2, weights=True), shift)
    case |= {"ties": ties, "robust": False, "max_iter": 0}
    beta, h = np.array([0.3, -0.2, 0.1]), 1e-4 * np.eye(3)

    def loglik(at):
        return rp.cox(**case, init=at).loglik

    def curvature(at):
        rises = [
            [loglik(at + a + b) - loglik(at + a - b) - loglik(at - a + b) + loglik(at - a - b) for a in h]
            for b in h
        ]
        return -np.array(rises) / 4e-8

    assert_allclose(np.linalg.inv(rp.cox(**case, init=beta).cov), curvature(beta), atol=1e-3)
    score = np.array([loglik(a) - loglik(-a) for a in h]) / 2e-4
    assert_allclose(
        rp.cox(**case).score_test.statistic, score @ np.linalg.solve(curvature(0), score), rtol=1e-4
    )


@pytest.mark.parametrize("p", [1, 2, 3, 7, 8, 9, 16, 17, 24, 25, 33, 49, 101])
def test_any_number_of_columns(p):
    case = simulate(p, 150 + 3 * p, p, times=12, weights=True)
    case["event"][p + 70 :] = False  # the definition costs events times rows
    assert_is_maximum(rp.cox(**case), **case)


@pytest.mark.parametrize(
    ("times", "entry", "strata"), list(itertools.product([2, 40], [False, True], [0, 3]))
)
def test_ties_and_strata_across_chunks(times, entry, strata):
    case = simulate(3, 9000, 2, times=times, entry=entry, strata=strata, weights=True, offset=True)
    case["event"][100:] &= np.arange(8900) % 40 == 0  # the definition costs events times rows
    assert_is_maximum(rp.cox(**case), **case)


@pytest.mark.parametrize("ties", ["efron", "breslow"])
@pytest.mark.parametrize(("times", "entry"), list(itertools.product([None, 25], [False, True])))
def test_offsets_far_apart_between_strata_change_nothing(ties, times, entry):
    case = simulate(4, 5000, 3, times=times, entry=entry, strata=3, weights=True) | {"ties": ties}
    near, far = rp.cox(**case), rp.cox(**case, offset=2000.0 * case["strata"])
    assert far.success
    assert_allclose(far.coef, near.coef, rtol=1e-9)
    assert_allclose(far.cov, near.cov, rtol=1e-8)
    assert_allclose(far.loglik, near.loglik, rtol=1e-11)


def test_no_covariates():
    fit = rp.cox(None, [1, 2, 3, 4], [1, 1, 0, 1])
    assert fit.success
    assert fit.coef.shape == fit.se.shape == (0,)
    assert_allclose([fit.loglik, fit.loglik_null], -np.log(4 * 3))
    assert "4 rows, 3 events" in fit.summary()


def test_ridge_for_each_column():
    case, ridge = simulate(5, 40, 3), np.array([0, 2.0, 50.0])
    fit = rp.cox(**case, ridge=ridge)
    exact = evaluate(**case, beta=fit.coef)
    assert_allclose(exact.score, ridge * fit.coef, atol=1e-10)
    assert_allclose(fit.cov, np.linalg.inv(exact.information + np.diag(ridge)), rtol=1e-8)
