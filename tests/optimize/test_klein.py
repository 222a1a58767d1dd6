"""Example A.2 of Klein and Moeschberger: a Weibull likelihood, maximised three ways."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp

T = np.array([2.57, 0.58, 0.82, 1.02, 0.78, 0.46, 1.04, 0.43, 0.69, 1.37])
LOG_T = np.log(T)


def loglik(p):
    return np.sum(np.log(p[0] * p[1]) + (p[1] - 1) * LOG_T - p[0] * T ** p[1]) if min(p) > 0 else -np.inf


def score(p):
    return [10 / p[0] - np.sum(T ** p[1]), 10 / p[1] + LOG_T.sum() - p[0] * T ** p[1] @ LOG_T]


def hessian(p):
    cross = -(T ** p[1]) @ LOG_T
    return [[-10 / p[0] ** 2, cross], [cross, -10 / p[1] ** 2 - p[0] * T ** p[1] @ LOG_T**2]]


TRACES = {
    "steepest": [(1.0246, 1.6934), (0.8648, 1.6936), (0.8649, 1.7768), (0.8385, 1.7768), (0.8385, 1.7923)],
    "newton": [(0.9540, 1.5300), (0.8385, 1.7691), (0.8325, 1.7959)],
    "marquardt": [(0.9933, 1.3509), (0.9302, 1.5852), (0.8834, 1.7010), (0.8578, 1.7533), (0.8448, 1.7766)],
}


def solve(method, **options):
    options |= {"gamma": 0.5} if method == "marquardt" else {}
    return rp.maximize(loglik, [1.024, 1], method=method, jac=score, hess=hessian, options=options)


@pytest.mark.parametrize("method", TRACES)
def test_trace(method):
    history = solve(method, gtol=0.1, history=True).history
    assert_allclose(history.x, [(1.024, 1), *TRACES[method]], rtol=0, atol=5e-5)
    assert_allclose(history.jac, [score(p) for p in history.x])


@pytest.mark.parametrize("method", TRACES)
def test_maximum(method):
    result = solve(method)
    assert result.success
    assert_allclose([*result.x, result.fun], [0.8322880373, 1.7960958188, -7.3054811600], rtol=1e-8)


def test_standard_errors():
    assert_allclose(np.sqrt(np.diag(np.linalg.inv(-solve("newton").hess))), [0.2936163, 0.4007554], rtol=1e-6)
