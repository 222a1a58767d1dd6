"""One fit over a Dask frame equals the fit of the same rows in memory, without its data."""

import os
import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp
from raphson._batch import files, parts, workers
from raphson._distributed import search, shards
from raphson.survival.semiparametric.distributed import cuts, robust
from raphson.survival.semiparametric.distributed import search as cox_search

EXACT = {"rtol": 1e-8, "atol": 1e-10}
TIMES = [0.05, 0.3, 0.9, 1.7]


def cohort(n=1200, seed=0):
    rng = np.random.default_rng(seed)
    a, b, arm = rng.normal(size=n), rng.gamma(4, 12, n), rng.choice(["low", "high", "none"], n)
    eta = 0.5 * a + 0.01 * (b - 48) + 0.4 * (arm == "low")
    event, censored = rng.exponential(np.exp(-eta)), rng.exponential(2, n)
    t = np.minimum(event, censored) + 0.01
    columns = {
        "a": a,
        "b": b,
        "arm": arm,
        "t": t,
        "days": np.ceil(10 * t) / 10,
        "mixed": np.where(rng.random(n) < 0.4, np.ceil(t), t),
        "e": (event < censored).astype(int),
        "start": np.where(rng.random(n) < 0.5, 0, 0.9 * t * rng.random(n)),
        "site": rng.choice(list("pqrs"), n, p=[0.6, 0.3, 0.08, 0.02]),
        "set": rng.permutation(n) // 6,
        "id": rng.integers(0, n // 4, n),
        "ward": rng.choice([f"w{k}" for k in range(12)], n),
        "w": rng.uniform(0.2, 3, n) * (rng.random(n) > 0.05),
        "copies": rng.integers(0, 4, n),
        "o": rng.normal(0, 0.3, n),
        "count": rng.negative_binomial(2, 2 / (2 + np.exp(eta))),
        "even": rng.binomial(3, 0.5, n),
        "cost": rng.gamma(3, 1 / (3 * (2 + 0.3 * np.tanh(a)))),
        "trials": rng.integers(3, 9, n),
    }
    return pd.DataFrame(columns)


DATA = cohort()


def split(table, sizes=(0.3, 0, 0.002, 0.25, 0.2)):
    """Uneven partitions, of which one is empty and one has a few rows."""
    edges = [0, *(np.cumsum(sizes) * len(table)).astype(int), len(table)]
    pieces = [table.iloc[a:b] for a, b in pairwise(edges)]
    return dd.from_map(pd.DataFrame.copy, pieces, meta=table.iloc[:0])


@pytest.fixture(autouse=True)
def _one_thread():
    with dask.config.set(scheduler="sync"):
        yield


@pytest.fixture(params=["few times", "many times"])
def _either_timeline(request, monkeypatch):
    """Small data take the way of large data if the tables are small."""
    if request.param == "many times":
        monkeypatch.setattr(cuts, "TABLE_CELLS", 40)
        monkeypatch.setattr(cox_search, "FEWEST_BLOCK_ROWS", 100)


def both(call, *arguments, table=DATA, **options):
    """The two fits, after checking all that any kind has."""
    # A Cox fit moves rows between the partitions. The others only add them up, which fewer show as well.
    frame = split(table) if call is rp.cox else split(table, (0.3, 0, 0.002))
    fit = pickle.loads(pickle.dumps(call(*arguments, data=frame, **options)))
    expected = call(*arguments, data=table, **options).without_data()
    for name in "names", "outcome", "aliased", "infinite", "robust", "n", "n_events", "n_dropped", "_counts":
        assert getattr(fit, name) == getattr(expected, name), name
    if expected.success:
        for name in "coef", "se", "loglik", "loglik_null", "aic", "wald_df":
            assert_allclose(getattr(fit, name), getattr(expected, name), **EXACT, err_msg=name)
        assert_allclose(fit.cov, expected.cov, rtol=1e-7, atol=1e-12)
        assert_allclose(fit.lr_test.statistic, expected.lr_test.statistic, rtol=1e-7, atol=1e-8)
    assert str(fit).splitlines()[0] == str(expected).splitlines()[0]
    return fit, expected


def same_curves(fit, expected, rows, times=TIMES, rtol=1e-8):
    assert_allclose(fit.survival(rows, times), expected.survival(rows, times), **EXACT)
    for found, wanted in [
        (fit.survival_interval(rows, times), expected.survival_interval(rows, times)),
        (fit.restricted_mean_se(rows, times[-2]), expected.restricted_mean_se(rows, times[-2])),
    ]:
        assert_allclose(found, wanted, rtol=rtol)


COX = {
    "plain": {},
    "efron": {"time": "days"},
    "breslow": {"time": "days", "ties": "breslow", "weights": "copies"},
    "heaps among distinct times": {"time": "mixed", "offset": "o"},
    "strata": {"strata": "site", "offset": "o"},
    "crossed strata": {"time": "mixed", "strata": ["site", "e2"], "entry": "start"},
    "entry": {"entry": "start"},
    "ridge": {"ridge": 20.0, "weights": "w"},
    "bfgs": {"method": "bfgs", "init": [0.1, 0, 0, 0]},
    "robust": {"robust": True, "time": "mixed"},
    "robust entry": {"weights": "w", "entry": "start", "strata": "site"},
    "few clusters": {"cluster": "ward", "time": "days"},
    "strata that are clusters": {"cluster": "site", "strata": "site"},
    "everything": {"time": "mixed", "cluster": "id", "weights": "w", "entry": "start", "strata": "site"},
}


@pytest.mark.usefixtures("_either_timeline")
@pytest.mark.parametrize("case", COX)
def test_cox(case):
    table = DATA.assign(e2=DATA.a > 0)
    fit, expected = both(rp.cox, "a + b + arm", table=table, **{"time": "t", "event": "e"} | COX[case])
    assert_allclose(fit.score_test, expected.score_test, rtol=1e-7)
    for found, wanted in zip(fit.baseline_hazard()[:3], expected.baseline_hazard()[:3], strict=True):
        assert_allclose(found, wanted, **EXACT)
    same_curves(fit, expected, table[table.site < "s"].head(5))


@pytest.mark.usefixtures("_either_timeline")
def test_matched_sets_and_curves_without_covariates():
    both(rp.cox, "a + b", "t", "e", strata="set", cluster="id")
    for cluster in None, "id":
        fit, expected = both(rp.cox, None, "mixed", "e", strata="site", cluster=cluster)
        rows = {"strata": ["p", "q"], "times": TIMES}
        assert_allclose(
            fit.survival_interval(None, **rows), expected.survival_interval(None, **rows), **EXACT
        )


@pytest.mark.usefixtures("_either_timeline")
def test_times_that_differ_by_rounding_tie_across_partitions():
    table = DATA.assign(t=DATA.days * (1 + 2e-16 * (np.arange(len(DATA)) // 400)))
    assert table.t.nunique() > DATA.days.nunique()
    fit, _ = both(rp.cox, "a + b", "t", "e", table=table)
    assert_allclose(fit.coef, rp.cox("a + b", "days", "e", data=DATA).coef, **EXACT)


@pytest.mark.usefixtures("_either_timeline")
def test_risks_that_leave_do_not_cancel_and_strata_may_lie_far_apart():
    table = DATA.assign(
        o=40 * np.floor(DATA.t), start=np.floor(DATA.t), far=DATA.a + 1e7 * (DATA.site == "q")
    )
    both(rp.cox, "a + b", "t", "e", table=table, entry="start", offset="o")
    far = rp.cox("far + b", "t", "e", data=split(table), strata="site")
    near = rp.cox("a + b", "t", "e", data=table, strata="site")
    assert_allclose([far.coef, far.se], [near.coef, near.se], **EXACT)


@pytest.mark.parametrize(
    "options", [{"entry": "start", "cluster": "id", "strata": "site"}, {"weights": "w"}], ids=str
)
def test_robust_curves_are_exact_at_each_of_very_many_times(options, monkeypatch):
    table = cohort(3000)
    monkeypatch.setattr(cuts, "TABLE_CELLS", 200)
    monkeypatch.setattr(cox_search, "FEWEST_BLOCK_ROWS", 100)
    monkeypatch.setattr(robust, "_CHUNK_CELLS", 800)
    monkeypatch.setattr("raphson.survival.curves.baseline._THIN_CELLS", 0)
    fit, expected = both(rp.cox, "a + b", "t", "e", table=table, **options)
    rows = table[table.site == "p"].head(3)
    same_curves(fit, expected, rows)
    times = np.sort(table.t[table.site == "p"])
    assert_allclose(fit.survival_interval(rows, times), expected.survival_interval(rows, times), **EXACT)


@pytest.mark.parametrize("dist", ["weibull", "exponential", "loglogistic", "lognormal", "gamma", "gengamma"])
def test_each_distribution(dist):
    fit, expected = both(rp.aft, "a + b + arm", "t", "e", dist=dist, entry="start")
    same_curves(fit, expected, DATA.head(3))


@pytest.mark.parametrize(
    "options",
    [
        {"event": "e", "strata": "site", "offset": "o", "cluster": "id", "weights": "w"},
        {"event": "e", "ridge": 30.0, "cluster": "ward", "init": [0, 0, 0]},
        {"upper": "upper", "weights": "copies"},
        {"event": "e", "dist": "normal"},
    ],
)
def test_aft(options):
    table = DATA.assign(upper=np.where(DATA.e == 1, DATA.t + (DATA.a > 0), np.nan))
    fit, expected = both(rp.aft, "a + b", "t", table=table, **options)
    assert_allclose(fit.params, expected.params, **EXACT)
    same_curves(fit, expected, table.head(3))


@pytest.mark.parametrize(
    ("y", "options"),
    [
        ("e", {}),
        ("e", {"link": "probit", "cluster": "ward", "offset": "o"}),
        ("even", {"link": "cloglog", "trials": "trials", "weights": "copies"}),
        ("count", {"family": "poisson", "offset": "o", "weights": "w"}),
        ("count", {"family": "negative_binomial", "offset": "o"}),
        ("count", {"family": "negative_binomial", "cluster": "id", "ridge": 5.0}),
        ("even", {"family": "negative_binomial"}),
        ("cost", {"family": "gamma"}),
        ("cost", {"family": "gamma", "link": "log", "weights": "copies", "cluster": "id"}),
        ("cost", {"family": "gaussian", "weights": "copies", "ridge": 100.0}),
    ],
)
def test_glm(y, options):
    fit, expected = both(rp.glm, "a + b + arm", y, **options)
    for name in "deviance", "null_deviance", "dispersion", "z":
        assert_allclose(getattr(fit, name), getattr(expected, name), rtol=1e-7, err_msg=name)
    assert_allclose(np.log(fit.p), np.log(expected.p), rtol=1e-7)  # a far tail magnifies an error in z
    assert_allclose(fit.theta_se or 0, expected.theta_se or 0, rtol=1e-7)
    assert_allclose(fit.mean_interval(DATA.head()), expected.mean_interval(DATA.head()), **EXACT)


def test_a_start_from_some_rows_and_many_chunks_change_nothing(monkeypatch):
    table = cohort(6000)
    monkeypatch.setattr(search, "_FEWEST_IN_PILOT", 100)
    monkeypatch.setattr(shards, "_CHUNK_CELLS", 1)
    monkeypatch.setattr(shards, "_FEWEST_ROWS", 700)
    fit, expected = both(rp.cox, "a + b", "t", "e", table=table)
    assert fit.n_iter < expected.n_iter
    both(rp.glm, "a + C(id % 60)", "count", table=table, family="negative_binomial", cluster="set")
    both(rp.aft, "a + b", "t", "e", table=table, strata="site")


@pytest.mark.parametrize(
    "formula",
    [
        "bs(b, df=5) + ns(a, df=3)",
        "ns(np.round(b / 20), df=2) + bs(a, df=4, lower_bound=-1, upper_bound=1.5)",
        "ns(center(b), knots=[0]) + cr(np.round(a, 1), df=3, constraints='center')",
        "poly(b, 3) + scale(a) * C(arm, Treatment('none'))",
        "standardize(b) + scale(a, center=1) + scale(o, scale=2) + poly(cost, 2, raw=True)",
        "C(trials):a + C(b > 50) + I(site == 'p') + np.log(b)",
    ],
)
def test_a_formula_is_learnt_from_all_the_rows_that_count(formula, monkeypatch):
    monkeypatch.setattr(parts, "_FAN_OUT", 3)
    monkeypatch.setattr(parts, "_FAN_IN", 2)
    table = DATA.sort_values(["arm", "b"]).assign(t=lambda rows: rows.t.mask(rows.b > 100))
    fit, expected = both(rp.cox, formula, "t", "e", table=table, weights="copies", missing="drop")
    assert_allclose(fit.design_matrix(DATA), expected.design_matrix(DATA), rtol=1e-11, atol=1e-12)


@pytest.mark.usefixtures("_either_timeline")
def test_partitions_may_lack_a_level_a_stratum_an_event_or_any_complete_row():
    table = DATA.sort_values(["e", "site", "arm"]).reset_index(drop=True)
    table["arm"] = table.arm.astype(pd.CategoricalDtype(["none", "unused", "low", "high"]))
    table.loc[350:370, "a"] = np.nan
    table.loc[800:805, "site"] = None
    fit, expected = both(rp.cox, "a + arm", "t", "e", table=table, strata="site", missing="drop")
    assert fit.names == ("a", "arm[T.low]", "arm[T.high]")
    assert fit.n_dropped == 27
    same_curves(fit, expected, table.head(3))
    both(rp.glm, ["a", "arm", "site"], "e", table=table, missing="drop")
    both(rp.aft, ".", "t", "e", table=table[["a", "t", "e", "site"]], strata="site", missing="drop")


def test_a_cluster_is_one_whether_or_not_its_columns_have_gaps_in_a_partition():
    table = DATA.assign(high=(DATA.b > 50).astype("boolean"), id=DATA.id.astype("Int64"))
    table.loc[5, ["high", "id"]] = pd.NA
    both(rp.glm, "a", "e", table=table, cluster=["high", "id"], missing="drop")


@pytest.mark.usefixtures("_either_timeline")
def test_plain_columns_are_read_in_place_in_any_order_and_type():
    table = DATA[["a", "b", "o", "t", "e", "copies", "even"]].copy()
    both(rp.cox, ["o", "b", "a"], "t", "e", table=table)
    both(rp.cox, ["copies", "even"], "t", "e", table=table)
    both(rp.glm, ["b", "a"], "e", table=table.astype(np.float32))


def test_an_error_leaves_no_task_on_the_cluster(client):
    with pytest.raises(ValueError, match="infinite") as kept:
        rp.glm("a", "e", data=split(DATA.assign(a=DATA.a.mask(DATA.index == 900, np.inf))), executor=client)
    client.submit(int).result()
    tasks = client.run_on_scheduler(lambda dask_scheduler: list(map(str, dask_scheduler.tasks)))
    assert "partition 4" in str(kept.value)
    assert not [task for task in tasks if "raphson" in task]


def test_a_formula_sees_the_callers_names():
    def half(x):
        return x / 2

    limit = 50
    fit = rp.cox("half(b) + I(b > limit)", "t", "e", data=split(DATA))
    table = DATA.assign(half=half(DATA.b), high=DATA.b > limit)
    assert_allclose(fit.coef, rp.cox("half + high", "t", "e", data=table).coef, **EXACT)


def test_files_and_series_as_arguments(tmp_path):
    DATA.to_csv(tmp_path / "all.csv", index=False)
    dd.read_csv(tmp_path / "all.csv", blocksize=60_000).to_parquet(tmp_path / "parts")
    frame = dd.read_parquet(tmp_path / "parts")
    with dask.config.set({"temporary-directory": str(tmp_path)}):
        fit = rp.cox("a + arm", "t", frame.e == 1, data=frame, offset=np.log(frame.b), executor="threads")
    expected = rp.cox("a + arm", "t", "e", data=DATA, offset=np.log(DATA.b))
    assert_allclose(fit.coef, expected.coef, **EXACT)
    assert sorted(os.listdir(tmp_path)) == ["all.csv", "parts"]


@pytest.mark.parametrize("call", ["cox", "aft", "glm"])
def test_aliases_separation_and_no_events_end_as_in_memory(call):
    table = DATA.assign(twice=2 * DATA.a - 1, one=1.0, idle=(DATA.e == 0) & (DATA.a > 1), never=0)

    def fits(formula, event="e", **options):
        outcome = (event,) if call == "glm" else ("t", event)
        return both(getattr(rp, call), formula, *outcome, table=table, **options)

    with pytest.warns(rp.CollinearityWarning, match="twice"):
        fit, expected = fits("a + twice + one + b", cluster="id")
    rows = table.head(2).assign(twice=[table.twice[0], 9.0])
    assert_allclose(fit.effect(rows, table.tail(1)).estimate, expected.effect(rows, table.tail(1)).estimate)
    with pytest.warns(rp.ConvergenceWarning, match="idle"):
        fit, expected = fits("a + idle")
    assert_allclose([fit.coef[-2], fit.se[-2]], [expected.coef[-2], expected.se[-2]], rtol=1e-6)
    with pytest.warns(rp.ConvergenceWarning, match="nothing to fit"):
        fits("a", "never", cluster="id")


def test_a_column_that_is_constant_in_each_stratum_is_left_out():
    table = DATA.assign(size=DATA.site.map({"p": 0.1, "q": 7.3, "r": 2.9, "s": 1.7}))
    with pytest.warns(rp.CollinearityWarning, match="size"):
        both(rp.cox, "a + size", "t", "e", table=table, strata="site")


def test_an_outlier_does_not_pass_columns_off_as_collinear():
    table = DATA.copy()
    table.loc[5, ["a", "b"]] = 1e12
    with warnings.catch_warnings(action="ignore"):
        fits = rp.cox("a + b", "t", "e", data=split(table)), rp.glm("a + b", "e", data=split(table))
    assert [fit.outcome for fit in fits] == [rp.Outcome.EXTREME_VALUES] * 2


@pytest.mark.parametrize(
    ("call", "X", "options", "words"),
    [
        (rp.cox, "a", {"ties": "exact"}, 'ties="exact" cannot go with a Dask'),
        (rp.cox, "a", {"firth": True}, "firth cannot"),
        (rp.cox, "a", {"varying": {"a": np.log}}, "varying cannot"),
        (rp.aft, "a", {"cure": True}, "cure cannot"),
        (rp.aft, "a", {"scale": "b"}, "scale cannot"),
        (rp.aft, "a", {"dist": "exponential", "strata": "site"}, "own scale"),
        (rp.cox, "I(a - a.mean())", {}, r"a.mean\(\)\) depends on all the rows"),
        (rp.cox, "pd.cut(a, 3, labels=False)", {}, "pd.cut.* depends on all the rows"),
        (rp.cox, "ns(a, knots=[a[0]])", {}, "ns.* depends on all the rows"),
        (rp.cox, "a", {"weights": np.ones(len(DATA))}, "weights must be the name of a column"),
        (rp.cox, np.ones((len(DATA), 1)), {}, "X must be a formula or a list"),
        (rp.cox, "a", {"strata": "absent"}, "no column 'absent'"),
        (rp.cox, "gap", {}, "in partition 5 of data, .*'gap'.*missing"),
        (rp.cox, "a", {"cluster": "one"}, "only one level"),
        (rp.cox, "spelt", {}, "differ only in case"),
        (rp.cox, "a:np.log(t)", {}, "time"),
        (rp.cox, "a", {"weights": 0}, "no rows to fit"),
    ],
)
def test_refusals_name_their_cause(call, X, options, words):
    late = np.arange(len(DATA)) > 1100
    table = DATA.assign(gap=DATA.a.mask(late), one=1, spelt=np.where(late, "Yes", "yes"))
    with pytest.raises((ValueError, TypeError), match=words):
        call(X, "t", "e", data=split(table), **options)


def test_an_executor_needs_a_dask_frame_and_residuals_need_rows():
    with pytest.raises(ValueError, match="executor is for a Dask frame"):
        rp.glm("a", "e", data=DATA, executor="threads")
    with pytest.raises(ValueError, match="needs the rows"):
        rp.glm("a", "e", data=split(DATA)).residuals()


def test_other_calls_say_which_take_a_dask_frame():
    frame = split(DATA)
    for call in (
        lambda: rp.kaplan_meier("t", "e", data=frame),
        lambda: rp.kaplan_meier(frame.t, frame.e),
        lambda: rp.cox_path("a + b", "t", "e", data=frame),
        lambda: rp.cox(frame[["a", "b"]], frame.t, frame.e),
        lambda: rp.glm("a", "e", data=DATA).mean(frame),
    ):
        with pytest.raises(TypeError, match=r"is a Dask .*compute\(\).*Only cox, aft and glm"):
            call()


def test_a_cluster_gives_the_same_bits(client):
    options = {"cluster": "id", "entry": "start", "strata": "site"}
    local = rp.cox("ns(b, df=2) + arm", "t", "e", data=split(DATA), **options)
    fit = rp.cox("ns(b, df=2) + arm", "t", "e", data=client.persist(split(DATA)), executor=client, **options)
    assert_array_equal(fit.coef, local.coef)
    assert_array_equal(fit.cov, local.cov)


@pytest.fixture(params=["memory", "files"])
def held_in(request, client, replace_dead_worker):
    """Workers with no room keep everything in files."""

    def allow(usable, least):
        from raphson._batch import workers

        workers._USABLE, workers._LEAST_FILED = usable, least

    if request.param == "files":
        client.run(allow, 0, 0)
    yield request.param
    replace_dead_worker()
    client.run(allow, workers._USABLE, workers._LEAST_FILED)


def test_spilling_and_a_killed_worker_change_nothing(client, held_in, replace_dead_worker, monkeypatch):
    monkeypatch.setattr(cuts, "TABLE_CELLS", 40)
    monkeypatch.setattr(cox_search, "FEWEST_BLOCK_ROWS", 100)
    monkeypatch.setattr(parts, "_FAN_OUT", 3)
    expected = rp.cox("a + arm", "t", "e", data=split(DATA), cluster="id")
    information, written = cox_search.CoxSearch.information, []

    def spill(dask_worker):
        while dask_worker.data.fast:
            dask_worker.data.evict()
        return len(list(Path(dask_worker.local_directory).glob("raphson-*/*/*")))

    def after_a_mishap(self, x):
        if len(written) < 3:
            written.append(sum(client.run(spill, on_error="ignore").values()))
        if len(written) == 3:
            held = client.has_what()
            victim = max(held, key=lambda worker: len(held[worker]))
            os.kill(client.run(os.getpid, workers=[victim])[victim], 9)
            written.append(None)
        return information(self, x)

    monkeypatch.setattr(cox_search.CoxSearch, "information", after_a_mishap)
    fit = rp.cox("a + arm", "t", "e", data=split(DATA), cluster="id", executor=client)
    assert written[-1] is None
    # Five shards and six blocks, and perhaps some copies. The 36 pieces that passed between them are gone.
    assert 10 <= written[2] <= 22 if held_in == "files" else written[2] == 0
    assert_array_equal(fit.coef, expected.coef)
    assert_array_equal(fit.cov, expected.cov)
    assert_array_equal(fit.survival_interval(DATA[:2], TIMES), expected.survival_interval(DATA[:2], TIMES))
    replace_dead_worker()
    assert not any(client.run(spill).values())


def test_tasks_that_outlive_a_fit_leave_no_files(tmp_path):
    folder = files.Folder(str(tmp_path / "not yet made"))
    files.to_files(folder.path, range(300))
    with ThreadPoolExecutor() as pool:
        task = pool.submit(files.to_files, folder.path, range(10_000))
        folder.close()
    assert isinstance(task.exception(), FileNotFoundError | None)
    assert not os.listdir(tmp_path / "not yet made")


def test_mapped_files_give_the_same_bits(monkeypatch):
    expected = rp.cox("a + b", "t", "e", data=split(DATA), cluster="id")
    monkeypatch.setattr(files, "_LEAST_MAPPED", 0)
    assert_array_equal(rp.cox("a + b", "t", "e", data=split(DATA), cluster="id").cov, expected.cov)
