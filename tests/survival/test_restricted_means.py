"""Restricted means and their errors, and curves in many strata, against their definitions."""

import numpy as np
import pytest

import raphson as rp
from frailty_by_definition import slopes
from reference import assert_close
from reference.simulation import simulate


def breslow_area(case, coef, x, stratum, horizon):
    """The area, and its variance at these coefficients."""
    own = case["strata"] == stratum
    time, event, risks = case["time"][own], case["event"][own], np.exp((case["X"][own] - x) @ coef)
    times, counts = np.unique(time[event & (time < horizon)], return_counts=True)
    totals = (time >= times[:, None]) @ risks
    areas = np.exp(-np.cumsum(counts / totals)) * np.diff(times, append=horizon)
    return times[0] + areas.sum(), np.sum(np.cumsum(areas[::-1])[::-1] ** 2 * counts / totals**2)


@pytest.mark.parametrize("rows", [3, 200])
def test_cox(rows):
    case = simulate("areas", n=200, tied=True)
    case["strata"], horizon = np.arange(200) % 2, np.quantile(case["time"], 0.7)
    fit, new = rp.cox(**case, ties="breslow"), {"X": case["X"][:rows], "strata": case["strata"][:rows]}
    found = [method(**new, horizon=horizon) for method in (fit.restricted_mean, fit.restricted_mean_se)]
    for row in range(0, rows, 1 + rows // 9):

        def area(coef, row=row):
            return breslow_area(case, coef, case["X"][row], row % 2, horizon)

        gradient = slopes(lambda coef, area=area: area(coef)[0], fit.coef, np.full(len(fit.coef), 1e-5))
        mean, variance = area(fit.coef)
        assert_close(
            [found[0][row], found[1][row]], [mean, np.sqrt(variance + gradient @ fit.cov @ gradient)], 1e-7
        )
    assert_close(fit.restricted_mean_se(**new, horizon=0), np.zeros(rows))


@pytest.mark.parametrize("dist", ["exponential", "weibull", "loglogistic", "gengamma"])
def test_parametric(dist):
    case = simulate("areas", n=200)
    fit, X, horizon = rp.aft(**case, dist=dist), case["X"][:3], np.median(case["time"])

    def areas(params):
        return rp.aft(**case, dist=dist, init=params, max_iter=0).restricted_mean(X, horizon)

    gradient = slopes(areas, fit.params, np.full(len(fit.params), 2e-6))
    assert_close(fit.restricted_mean_se(X, horizon), np.sqrt(np.diag(gradient.T @ fit.cov @ gradient)), 1e-6)
    assert_close(fit.restricted_mean_se(X, 0), np.zeros(3))


@pytest.mark.parametrize("model", [rp.cox, rp.lin_ying, rp.frailty])
def test_rows_of_many_strata_are_each_as_if_alone(model):
    case = simulate("areas", n=300)
    case["strata"] = np.sqrt(np.arange(300)).astype(int)
    fit = model(**case, **{"cluster": np.arange(300) % 30} if model is rp.frailty else {})
    X, strata, horizon = case["X"][::7], case["strata"][::7], np.median(case["time"])
    for method, last in ("quantile", [0.1, 0.5]), ("quantile_interval", [0.2]), ("restricted_mean", horizon):
        call = getattr(fit, method)
        alone = [call(x, last, strata=stratum) for x, stratum in zip(X, strata, strict=True)]
        assert_close(call(X, last, strata=strata), np.concatenate(alone, axis=-2 if np.ndim(last) else 0))


def test_many_groups_are_each_as_if_alone():
    case = simulate("areas", n=300)
    km = rp.kaplan_meier(case["time"], case["event"], by=np.sqrt(np.arange(300)).astype(int))
    horizon = np.median(case["time"])

    def answers(km):
        return [
            km.median(),
            *km.median_interval(),
            km.restricted_mean(horizon),
            km.restricted_mean_se(horizon),
        ]

    assert_close(np.transpose(answers(km)), [answers(km[label]) for label in km.groups])


def test_intervals_are_symmetric_in_the_log_log_of_the_share_of_the_horizon():
    case = simulate("areas", n=200)
    results = [(model(**case), [case["X"][:3]]) for model in (rp.cox, rp.aft)]
    for result, new in [*results, (rp.kaplan_meier(case["time"], case["event"], by=case["X"][:, 1]), [])]:
        means, errors = result.restricted_mean(*new, 9), result.restricted_mean_se(*new, 9)
        factors = np.exp(1.6448536269514722 * errors / means / np.log(9 / means))
        wanted = [9 * (means / 9) ** factors, 9 * (means / 9) ** (1 / factors)]
        assert_close(result.restricted_mean_interval(*new, 9, 0.9), wanted)
        assert not np.any(result.restricted_mean_interval(*new, 0))
