"""Calls that choose their own threads give the bits of one thread, on rows enough to start several.

ThreadSanitizer runs these too. The other tests of threads are with their areas.
"""

import numpy as np
import pytest

import raphson as rp

N, TIMES = 36_000, [0.3, 1.0]
random = np.random.default_rng(0)
X = random.normal(size=(N, 8))
RISK = 1 / (1 + np.exp(-X[:, 0]))
TIME = np.ceil(100 * random.exponential(size=N) / (2 * RISK)) / 100
CAUSE, ARM, CLUSTER = random.integers(3, size=N), random.integers(2, size=N), np.arange(N) // 4
ROWS, CAUSES = (TIME, CAUSE > 0), (TIME, CAUSE)


def incidence():
    curve = rp.cumulative_incidence(*CAUSES, by=ARM)
    robust = rp.cumulative_incidence(*CAUSES, by=ARM, cluster=CLUSTER)
    return curve.incidence_se(TIMES, cause=1), curve.gray_test(1).p, robust.incidence_se(TIMES, cause=2)


def absolute_risks():
    fit = rp.cause_specific(X, *CAUSES)
    return fit.incidence(X[:2000], TIMES, cause=1), fit.incidence_se(X[:200], TIMES, cause=1)


def fine_gray():
    fit = rp.fine_gray(X, *CAUSES, cause=1, censoring_by=ARM)
    return fit.cov, fit.incidence_se(X[:3], TIMES)


def varying():
    fit = rp.cox(X, *ROWS, varying={0: np.log}, cluster=CLUSTER)
    return fit.cov, fit.survival(X[:3], TIMES)


def spline():
    fit = rp.royston_parmar(X, *ROWS, df=2, cluster=CLUSTER)
    return fit.cov, fit.median(X), fit.survival_interval(X, TIMES)


def counts():
    fit = rp.glm(X, np.floor(TIME), family="negative_binomial", cluster=CLUSTER)
    return fit.cov, fit.residuals("dfbeta"), fit.mean(X)


def metrics():
    measures = rp.metrics.auc(*ROWS, RISK, TIMES), rp.metrics.concordance(*ROWS, RISK, method="uno", tau=1)
    return [(measure.value, measure.se) for measure in measures]


def paths():
    options = {"n_lambdas": 4, "lambda_min_ratio": 0.3, "cv": 2}
    direct = rp.fine_gray_path(X, *CAUSES, cause=1, **options)
    return direct.cv_mean, rp.glm_path(X, CAUSE > 0, **options, measure="concordance").cv_mean


def groups():
    return rp.glm_many(X, CAUSE > 0, by=CLUSTER % 4).se, rp.royston_parmar_many(X, *ROWS, by=ARM, df=2).se


@pytest.mark.parametrize(
    "call",
    [incidence, absolute_risks, fine_gray, varying, spline, counts, metrics, paths, groups],
)
def test_default_threads_change_no_bit(call, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    alone = call()
    monkeypatch.delenv("OMP_NUM_THREADS")
    for found, wanted in zip(call(), alone, strict=True):
        assert np.isfinite(wanted).all()
        np.testing.assert_array_equal(found, wanted)
