"""The likelihood and its derivatives against the definition, with every option at once."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp
from aft_by_definition import by_definition
from reference import assert_cov_close
from reference.intervals import inspected
from reference.simulation import simulate

DISTS = ("exponential", "weibull", "loglogistic", "lognormal", "gengamma")


@pytest.mark.parametrize("dist", DISTS)
def test_every_option_together(dist):
    strata = 0 if dist == "exponential" else 2
    case = simulate(
        "together", n=90, p=2, strata=strata, weights="fractional", offset=True, entry=True, clusters=30
    )
    case = inspected("together", case)
    fit = rp.aft(**case, dist=dist, ridge=[2.0, 0.5])
    assert fit.success
    loglik, scores, information = by_definition(case, dist, fit.params)
    ridge = np.zeros(len(fit.params))
    ridge[1:3] = 2.0, 0.5
    cov = np.linalg.inv(information + np.diag(ridge))
    influence = np.array([scores[case["cluster"] == code].sum(axis=0) for code in range(30)]) @ cov
    assert fit.loglik == pytest.approx(loglik, rel=1e-12)
    assert_allclose(cov @ (scores.sum(axis=0) - ridge * fit.params), 0, atol=1e-11)
    assert_cov_close(fit.naive_cov, cov)
    assert_cov_close(fit.cov, influence.T @ influence)


@pytest.mark.parametrize("dist", DISTS[1:])
@pytest.mark.parametrize("z", [-40, -3, 0, 2, 40])
@pytest.mark.parametrize("width", [1e-14, 1e-7, 0.004, 0.03, 5])
def test_one_interval_anywhere(dist, z, width):
    """The row's weight makes its share of the information about one, whatever its size."""
    params = np.array([0, 0.0, 0.4][: 2 + (dist == "gengamma")])
    row = {"X": np.empty((1, 0)), "time": np.exp([z]), "upper": np.exp([z]) * (1 + width)}
    loglik, _, information = by_definition(row, dist, params)
    alone = rp.aft(**row, dist=dist, init=params, max_iter=0)
    assert alone.loglik == pytest.approx(loglik, rel=1e-13)

    times, weight = np.exp(np.linspace(-2, 1.5, 12)), 1 / np.abs(information).max()
    rest = rp.aft(None, times, dist=dist, init=params, max_iter=0)
    ends = {name: np.append(times, row[name]) for name in ("time", "upper")}
    weights = np.append(np.ones(12), weight)
    both = rp.aft(None, **ends, weights=weights, robust=False, dist=dist, init=params, max_iter=0)
    assert_allclose(np.linalg.inv(both.cov) - np.linalg.inv(rest.cov), weight * information, atol=1e-9)


@pytest.mark.parametrize("dist", DISTS)
@pytest.mark.parametrize("method", ["marquardt", "bfgs", "lbfgs"])
def test_other_methods_agree(method, dist):
    case = simulate("methods", n=400) | {"dist": dist}
    fit, newton = rp.aft(**case, method=method), rp.aft(**case)
    assert fit.success
    assert_allclose(fit.params, newton.params, rtol=1e-7)
    assert_cov_close(fit.cov, newton.cov, rtol=1e-7)


@pytest.mark.parametrize("dist", DISTS)
def test_threads_and_row_order(dist):
    case = inspected("large", simulate("large", n=20_000, weights="fractional", entry=True))
    fit = rp.aft(**case, dist=dist, threads=1)
    threaded = rp.aft(**case, dist=dist, threads=3)
    assert fit.success
    assert (fit.params.tobytes(), fit.cov.tobytes()) == (threaded.params.tobytes(), threaded.cov.tobytes())
    order = np.argsort(case["time"])
    assert_allclose(
        rp.aft(**{key: value[order] for key, value in case.items()}, dist=dist).params, fit.params
    )


@pytest.mark.parametrize("dist", DISTS)
def test_integer_weights_are_copies(dist):
    case = simulate("copies", n=300, entry=True)
    counts = np.arange(300) % 3
    copies = rp.aft(**{key: value.repeat(counts, axis=0) for key, value in case.items()}, dist=dist)
    fit = rp.aft(**case, weights=counts, dist=dist)
    assert_allclose(
        [*fit.params, fit.loglik, fit.loglik_null], [*copies.params, copies.loglik, copies.loglik_null]
    )
    assert_cov_close(fit.cov, copies.cov)


@pytest.mark.parametrize("shape", [-1.5, -0.2, 0.002, 0.6, 2.5])
def test_generalized_gamma_recovers_its_shape(shape):
    random = np.random.default_rng(5)
    x = random.normal(size=8000)
    failure = np.exp(1 + 0.5 * x + 0.6 * np.log(random.gamma(shape**-2, size=8000) * shape**2) / shape)
    censoring = random.exponential(10, size=8000)
    fit = rp.aft(x, np.minimum(failure, censoring), failure <= censoring, dist="gengamma")
    assert (np.abs(fit.params - [1, 0.5, np.log(0.6), shape]) < 4 * np.sqrt(np.diag(fit.cov))).all()
