"""Exact ties against R, and Firth's penalty against its definition."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import chi2

import raphson as rp
import reference
from cox_by_definition import evaluate, simulate

EXPECTED = reference.expected("inference")


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.startswith("exact-")])
def test_exact_ties_match_r(name):
    fit, wanted = rp.cox(**reference.cases("inference")[name]), EXPECTED[name]
    assert fit.success
    reference.assert_close(fit.coef, wanted["coef"])
    reference.assert_cov_close(fit.cov, wanted["cov"])
    reference.assert_close(
        [fit.loglik, fit.loglik_null, fit.score_test.statistic],
        [wanted["loglik"], wanted["loglik_null"], wanted["score"]],
    )


def test_matched_pairs_give_the_ratio_of_discordant_pairs():
    exposed = np.repeat([[1, 0], [0, 1], [1, 1]], [30, 12, 7], axis=0).ravel()
    fit = rp.cox(exposed, np.ones(98), np.tile([1, 0], 49), strata=np.arange(98) // 2, ties="exact")
    assert_allclose([fit.hazard_ratios[0], fit.cov[0, 0]], [30 / 12, 1 / 30 + 1 / 12], rtol=1e-8)


@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_a_column_that_varies_only_in_a_set_of_cases_is_left_out():
    X = np.column_stack([[1, 0, 1, 0, 0, 1, 0, 0], [0, 0, 0, 0, 0, 0, 0, 1]])
    fit = rp.cox(X, np.ones(8), [1, 0, 1, 0, 1, 0, 1, 1], strata=np.arange(8) // 2, ties="exact")
    assert fit.success
    assert_allclose(fit.hazard_ratios, [2, np.nan])


def test_a_large_tie_gives_the_conditional_odds_ratio():
    from scipy.stats.contingency import odds_ratio

    counts = np.array([[400, 300], [500, 800]])
    exposed, case = (np.repeat(flags, counts.ravel()) for flags in ([1, 1, 0, 0], [1, 0, 1, 0]))
    fit = rp.cox(exposed, np.ones(2000), case, ties="exact")
    assert_allclose(fit.hazard_ratios, odds_ratio(counts).statistic, rtol=1e-8)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"weights": np.full(200_000, 2)}, "weights"), ({"robust": True}, "robust"), ({}, "too long")],
)
def test_exact_ties_refuse(change, cause):
    with pytest.raises(ValueError, match=cause):
        rp.cox(**simulate(1, 200_000, 1, times=2) | change, ties="exact")


def penalised(case, beta):
    if case.get("ties") == "exact":
        plain = rp.cox(**case, init=beta, max_iter=0)
        return plain.loglik - np.linalg.slogdet(plain.cov)[1] / 2
    plain = evaluate(**case, beta=beta)
    return plain.loglik + np.linalg.slogdet(plain.information)[1] / 2


def assert_is_firth_maximum(case, **options):
    fit = rp.cox(**case, firth=True, **options)
    assert fit.success
    assert_allclose(fit.loglik, penalised(case, fit.coef), rtol=1e-9)
    slopes = [penalised(case, fit.coef + h) - penalised(case, fit.coef - h) for h in 1e-5 * np.diag(fit.se)]
    assert_allclose(np.array(slopes) / 2e-5, 0, atol=1e-7)
    assert_allclose(fit.naive_cov, rp.cox(**case, init=fit.coef, max_iter=0).naive_cov)
    return fit


@pytest.mark.parametrize(
    ("ties", "entry"), list(itertools.product(["efron", "breslow", "exact"], [False, True]))
)
def test_firth_on_separated_data(ties, entry):
    case = simulate(2, 60, 2, times=12, entry=entry, strata=2, weights=ties != "exact", offset=True)
    case["X"] = np.column_stack([case["X"], ~case["event"] & (np.arange(60) < 30)])
    assert_is_firth_maximum(case | {"ties": ties})


@pytest.mark.parametrize("seed", range(12))
def test_firth_with_few_events(seed):
    case = simulate(seed, 8 + seed, 1 + seed % 4)
    case["event"] = np.isin(np.argsort(np.argsort(case["time"])), range(0, 2 + seed // 2, 1 + seed % 2))
    assert_is_firth_maximum(case)


def test_firth_adds_a_half_to_each_count_of_discordant_pairs():
    pairs = {
        "X": np.tile([1, 0], 5),
        "time": np.ones(10),
        "event": np.tile([1, 0], 5),
        "strata": np.arange(10) // 2,
    }
    fit = rp.cox(**pairs, firth=True)
    assert_allclose(fit.hazard_ratios, 5.5 / 0.5, rtol=1e-8)
    for limit in fit.confint(method="profile")[0]:
        assert_allclose(2 * (fit.loglik - penalised(pairs, [limit])), chi2.ppf(0.95, 1), rtol=1e-8)


@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_firth_leaves_out_collinear_columns():
    case = simulate(3, 5000, 2, strata=40)
    fit = rp.cox(**case | {"X": case["X"][:, [0, 0, 1]]}, firth=True, threads=2)
    assert fit.aliased == ("x1",)
    assert_allclose(fit.coef[[0, 2]], rp.cox(**case, firth=True, threads=1).coef, rtol=1e-8)


def test_firth_on_too_many_columns_is_refused_at_once():
    random = np.random.default_rng(0)
    X = np.broadcast_to(random.integers(2, size=(8000, 1), dtype=np.int8), (8000, 3000))
    with pytest.raises(ValueError, match="firth=True would take too long with 8000 rows and 3000 columns"):
        rp.cox(X, random.exponential(size=8000), np.ones(8000), firth=True)


@pytest.mark.parametrize("seed", range(5))
def test_firth_does_not_depend_on_the_origin_of_a_polynomial(seed):
    rng = np.random.default_rng(seed)
    year, time, event = rng.integers(1990, 2021, 100), rng.exponential(size=100), rng.random(100) < 0.7
    raw, centred = (
        rp.cox((x[:, None] * 1.0) ** [1, 2, 3], time, event, firth=True) for x in (year, year - 2005)
    )
    assert raw.success
    # The change of columns has determinant 1, and leaves the cube's coefficient as it is.
    assert raw.coef[2] == pytest.approx(centred.coef[2], abs=1e-7 * centred.se[2])
    assert raw.loglik == pytest.approx(centred.loglik, abs=1e-7)
