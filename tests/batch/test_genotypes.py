"""Screens of PLINK files, with several outcomes, interactions and checkpoints."""

import gzip
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp
from raphson._data import genotypes as files
from raphson._regression.refits import screen_job, screening

pgenlib = pytest.importorskip("pgenlib", reason="pgenlib has no wheel for Windows")

SAMPLES, VARIANTS = 5403, 300
RANDOM = np.random.default_rng(3)
CALLS = RANDOM.binomial(2, np.geomspace(0.0005, 0.9, VARIANTS), (SAMPLES, VARIANTS)).astype(float)
TABLE = pd.DataFrame({"id": np.arange(SAMPLES) + 1001, "age": RANDOM.normal(size=SAMPLES)})
TABLE["arm"] = RANDOM.choice(["drug", "placebo"], SAMPLES)
TABLE["years"] = RANDOM.exponential(np.exp(-0.4 * TABLE.age - 0.5 * CALLS[:, 250]))
TABLE["died"], TABLE["ill"] = RANDOM.random((2, SAMPLES)) < 0.3
CALLS[RANDOM.random(CALLS.shape) < 0.01] = np.nan
COX = {"time": "years", "event": "died", "covariates": "age + arm"}
LOGISTIC = {"time": "died", "model": "binomial", "covariates": "age + arm"}


def write_bed(stem):
    codes = np.zeros((VARIANTS, -(-SAMPLES // 4) * 4), np.uint8)
    codes[:, :SAMPLES] = np.array([3, 2, 0, 1])[np.nan_to_num(CALLS.T, nan=3).astype(int)]
    packed = (codes.reshape(VARIANTS, -1, 4) << np.array([0, 2, 4, 6])).sum(axis=2).astype(np.uint8)
    stem.with_name(f"{stem.name}.bed").write_bytes(b"\x6c\x1b\x01" + packed.tobytes())
    variants = (f"{'12X'[j // 100]}\trs{j}\t0\t{1000 * j + 5}\tG\tA\n" for j in range(VARIANTS))
    stem.with_name(f"{stem.name}.bim").write_text("".join(variants))
    stem.with_name(f"{stem.name}.fam").write_text("".join(f"f {name} 0 0 1 -9\n" for name in TABLE.id))
    return stem


def write_pgen(stem, values=CALLS):
    hard = np.array_equal(values, values.round(), equal_nan=True)
    with pgenlib.PgenWriter(
        bytes(stem.with_suffix(".pgen")), SAMPLES, VARIANTS, dosage_present=not hard
    ) as writer:
        batch = np.ascontiguousarray(np.nan_to_num(values.T, nan=-9), np.int8 if hard else np.float32)
        (writer.append_biallelic_batch if hard else writer.append_dosages_batch)(batch)
    variants = (f"{'12X'[j // 100]}\t{1000 * j + 5}\trs{j}\tA\tG\n" for j in range(VARIANTS))
    stem.with_suffix(".pvar").write_text("##note\n#CHROM\tPOS\tID\tREF\tALT\n" + "".join(variants))
    stem.with_suffix(".psam").write_text("#IID\tSEX\n" + "".join(f"{name}\t1\n" for name in TABLE.id))
    return stem


@pytest.fixture(scope="module")
def bed(tmp_path_factory):
    return write_bed(tmp_path_factory.mktemp("plink") / "cohort.qc")


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(files, "_READ_BYTES", 1)


def assert_same(found, expected):
    for name in "coef", "se", "p":
        assert_allclose(getattr(found, name), getattr(expected, name), rtol=1e-7, atol=1e-9)
    for name in "n", "n_carriers", "n_carrier_events", "outcome":
        assert_array_equal(getattr(found, name), getattr(expected, name))


@pytest.mark.parametrize("write", [write_bed, write_pgen])
@pytest.mark.parametrize("model", [COX, LOGISTIC])
@pytest.mark.parametrize("test", ["score", None])
def test_a_file_gives_the_results_of_its_calls_in_memory(tmp_path, small_blocks, write, model, test):
    chosen = slice(None, None, 1 if test else 10)
    found = rp.screen(
        rp.genotypes(write(tmp_path / "a"), variants=chosen), **model, data=TABLE, test=test, threads=2
    )
    calls = CALLS[:, chosen]
    assert_same(found, rp.screen(calls, **model, data=TABLE, test=test, missing="mean"))
    assert_allclose(found.frequency, np.nanmean(calls, axis=0) / 2)
    assert_allclose(found.missing_rate, np.isnan(calls).mean(axis=0))
    row = found.to_pandas().loc["rs250"]
    assert list(row[:4]) == ["X", 250005, "G", "A"]


def test_the_mean_is_that_of_the_rows_analysed():
    table, calls = (
        TABLE[:300].assign(age=TABLE.age.where(TABLE.age < 1), w=TABLE.id % 3),
        CALLS[:300, 200::10],
    )
    found = rp.screen(calls, **COX, data=table, weights="w", missing="mean")
    weights = (table.w * table.age.notna()).to_numpy()
    means = np.ma.average(np.ma.masked_invalid(calls), axis=0, weights=weights).data
    expected = rp.screen(
        np.where(np.isnan(calls), means, calls), **COX, data=table, weights="w", missing="drop"
    )
    assert_allclose(found.p, expected.p, rtol=1e-9)


def test_dosages_are_read_where_a_file_has_them(tmp_path):
    dosages = np.abs(CALLS - RANDOM.integers(0, 16, CALLS.shape) / 64)
    opened = rp.genotypes(write_pgen(tmp_path / "a", dosages))
    assert_array_equal(opened.read(), dosages)
    expected = rp.screen(dosages, **COX, data=TABLE, test="score", missing="mean")
    assert_same(rp.screen(opened, **COX, data=TABLE, test="score"), expected)


@pytest.mark.parametrize("rows", ["shuffled", "fewer", "few", "repeated", "few repeated"])
@pytest.mark.parametrize("test", ["score", None])
def test_samples_are_matched_by_id(bed, rows, test):
    order = RANDOM.permutation(SAMPLES)
    order = {
        "shuffled": order,
        "fewer": order[:5200],
        "few": order[:600],
        "repeated": np.append(order, order[:50]),
        "few repeated": np.repeat(order[:600], 9),
    }[rows]
    table = TABLE.iloc[order].assign(age=lambda table: table.age.where(table.age < 2.5))
    settings = COX | {"data": table, "test": test, "missing": "mean"}
    expected = rp.screen(CALLS[order, ::20], **settings)
    for ids in "id", table.id.astype(float), table.id.astype(str).tolist():
        found = rp.screen(rp.genotypes(bed, ids=ids, variants=slice(None, None, 20)), **settings)
        assert_same(found, expected)
    assert_allclose(found.frequency, np.nanmean(CALLS[order[table.age.notna()], ::20], axis=0) / 2)


@pytest.mark.parametrize("model", [COX, LOGISTIC])
def test_far_tails_do_not_depend_on_the_order_of_the_file(tmp_path, model):
    random = np.random.default_rng(0)
    # At this frequency no call is clearly the usual one.
    calls = random.binomial(2, 0.28 + 0.02 * TABLE.died.to_numpy()[:, None], CALLS.shape).astype(float)
    calls[np.isnan(CALLS)] = np.nan
    order = random.permutation(SAMPLES)[:5200]
    settings = model | {"data": TABLE.iloc[order], "test": "score", "missing": "mean"}
    found = rp.screen(rp.genotypes(write_pgen(tmp_path / "a", calls), ids="id"), **settings)
    assert_same(found, rp.screen(calls[order], **settings))


@pytest.mark.parametrize("model", [COX, LOGISTIC])
def test_variants_that_a_file_lists_give_the_same_bits(bed, tmp_path, monkeypatch, model):
    listed, table = write_pgen(tmp_path / "a"), TABLE.sample(5200, random_state=0)
    with pgenlib.PgenReader(bytes(listed.with_suffix(".pgen"))) as reader:
        assert 100 < sum(map(reader.has_sparse, range(VARIANTS))) < 250
    monkeypatch.setattr(screening, "_ROWS_FOR_CARRIERS", 0)
    for rows in table, table[:600]:
        found, expected = (
            rp.screen(rp.genotypes(path, ids="id"), **model, data=rows, test="score")
            for path in (listed, bed)
        )
        for name in "p", "se", "frequency", "missing_rate", "n_carriers":
            assert_array_equal(getattr(found, name), getattr(expected, name))


def test_a_column_named_iid_is_the_default(bed):
    table, opened = TABLE[::-1].rename(columns={"id": "IID"}), rp.genotypes(bed, variants=["rs250", "rs7"])
    found = rp.screen(opened, **COX, data=table)
    assert found.names == ("rs250", "rs7")
    assert_same(found, rp.screen(opened, **COX, data=TABLE))


@pytest.mark.parametrize(
    ("table", "ids", "words"),
    [
        (TABLE[::-1], None, "ids in id, but not in the file's order"),
        (TABLE[::-1].set_index("id"), None, "ids in its index"),
        (TABLE.assign(id=TABLE.id.where(TABLE.id > 1002)), "id", "ids has 2 missing values"),
        (
            TABLE.assign(age=TABLE.age.where(TABLE.id > 1002)),
            "id",
            'missing="mean", .* to leave those rows out',
        ),
        (TABLE[:100], None, "5403 samples|5,403 samples"),
        (TABLE.assign(id=TABLE.id + 2), "id", "2 of the table's .* are not in cohort.qc.bed: '6404'"),
    ],
)
def test_rows_that_are_incomplete_or_may_be_other_peoples_are_refused(bed, table, ids, words):
    with pytest.raises(ValueError, match=words):
        rp.screen(rp.genotypes(bed, ids=ids), **COX, data=table)


@pytest.mark.parametrize(("write", "endings"), [(write_bed, ("bed", "fam")), (write_pgen, ("pgen", "psam"))])
def test_damaged_files_are_refused_on_opening(tmp_path, write, endings):
    main, samples = (write(tmp_path / "a").with_suffix(f".{ending}") for ending in endings)
    whole = main.read_bytes()
    main.write_bytes(whole[:-100])
    with pytest.raises(ValueError, match="truncated"):
        rp.genotypes(main)
    main.write_bytes(whole)
    samples.write_text("".join(samples.read_text().splitlines(keepends=True)[:-9]))
    with pytest.raises(ValueError, match="does not go with its companion"):
        rp.genotypes(main)
    samples.unlink()
    with pytest.raises(FileNotFoundError, match=f"needs {samples.name}"):
        rp.genotypes(main)
    with pytest.raises(FileNotFoundError, match="no PLINK"):
        rp.genotypes(tmp_path / "b")


def test_variants_are_chosen_in_any_usual_way(bed):
    opened = rp.genotypes(bed)
    assert_array_equal(opened.select(opened.variants.chromosome == "2").read(), CALLS[:, 100:200])
    assert_array_equal(opened.select([5, 2]).select("rs2").read(), CALLS[:, [2]])
    assert len(rp.screen(opened.select([]), **COX, data=TABLE, test="score")) == 0
    with pytest.raises(ValueError, match="no variant 'rs999'"):
        opened.select(["rs999"])


def test_outcomes_share_one_pass(bed, monkeypatch):
    opened, table, passes = rp.genotypes(bed), TABLE.assign(ill=TABLE.ill.where(TABLE.age < 2) * 1.0), []
    settings = {"model": "binomial", "covariates": "age", "data": table, "test": "score", "missing": "mean"}
    open_file = files.Calls._open
    monkeypatch.setattr(files.Calls, "_open", lambda calls: passes.append(len(calls)) or open_file(calls))
    found = rp.screen(opened, ["died", "ill"], **settings, threads=1)
    assert VARIANTS <= sum(passes) < 1.2 * VARIANTS
    for name in "died", "ill":
        assert_same(found[name], rp.screen(opened, name, **settings))
    assert found["ill"].n[0] < found["died"].n[0]


@pytest.mark.parametrize("test", [None, "score"])
def test_several_alleles_one_allele_and_no_calls(tmp_path, test):
    alleles = np.random.default_rng(0).integers(3, size=(3, 2 * SAMPLES), dtype=np.int32)
    alleles[1], alleles[2] = 0, -9
    with pgenlib.PgenWriter(bytes(tmp_path / "a.pgen"), SAMPLES, 3, allele_ct_limit=3) as writer:
        for own, count in zip(alleles, (3, 2, 2), strict=True):
            writer.append_alleles(own, False, count)
    lines = (f"1\t{j + 1}\trs{j}\tA\t{alt}\n" for j, alt in enumerate(["G,T", ".", "G"]))
    (tmp_path / "a.pvar").write_text("#CHROM\tPOS\tID\tREF\tALT\n" + "".join(lines))
    (tmp_path / "a.psam").write_text("#IID\n" + "".join(f"{name}\n" for name in TABLE.id))
    found = rp.screen(rp.genotypes(tmp_path / "a"), **COX, data=TABLE, test=test)
    first = (alleles[0] == 1).reshape(-1, 2).sum(axis=1)
    assert_allclose(found.p, [rp.screen(first, **COX, data=TABLE, test=test).p[0], np.nan, np.nan])
    assert_allclose(found.frequency, [first.mean() / 2, 0, np.nan])
    assert [outcome.name for outcome in found.outcome] == ["CONVERGED", "SINGULAR", "SINGULAR"]


def test_outcomes_may_be_arrays_and_share_a_time():
    events, calls = TABLE[["died", "ill"]].to_numpy(), CALLS[:, -3:]
    found = rp.screen(calls, TABLE.years.to_numpy(), events, missing="drop")
    assert_same(found[1], rp.screen(calls, TABLE.years, TABLE.ill, missing="drop"))
    with pytest.raises(ValueError, match="event has 2 columns, but time has 3"):
        rp.screen(calls, np.ones((SAMPLES, 3)), events)


@pytest.mark.parametrize("covariates", ["age", "age + arm"])
@pytest.mark.parametrize("model", ["cox", "weibull", "binomial"])
def test_an_interaction_is_that_of_the_single_fit(covariates, model):
    table, calls = TABLE[:400].assign(arm=TABLE.arm.where(TABLE.age < 2)), CALLS[:400, 240::20]
    outcome = ("died",) if model == "binomial" else ("years", "died")
    settings = {"data": table, "missing": "drop"}
    found = rp.screen(calls, *outcome, covariates=covariates, model=model, interaction="arm", **settings)
    single = {"cox": rp.cox, "weibull": rp.aft, "binomial": rp.glm}[model]
    for j, g in enumerate(calls.T):
        settings["data"] = table.assign(g=g)
        full, main = (single(f"age + g {sign} arm", *outcome, **settings) for sign in "*+")
        expected = full.coef[-1], full.se[-1], full.compare(main).statistic, full.n
        assert_allclose((found.coef[j], found.se[j], found.statistic[j], found.n[j]), expected, rtol=1e-6)


def test_main_effects_make_no_false_interactions():
    random = np.random.default_rng(5)
    G, arm = random.binomial(2, 0.3, (300, 1500)), random.integers(2, size=300)
    time = random.exponential(np.exp(-arm - G[:, :10].sum(axis=1) / 3))
    for test in None, "score":
        found = rp.screen(G, time, np.ones(300), interaction=arm, test=test)
        assert 0.035 < np.mean(found.p < 0.05) < 0.07


def test_an_interrupted_scan_goes_on(bed, tmp_path, small_blocks, monkeypatch):
    settings, tested, call = (
        COX | {"data": TABLE, "test": "score", "threads": 1},
        [],
        screen_job.ScreenJob.__call__,
    )
    expected = rp.screen(rp.genotypes(bed), **settings)

    def interrupted(job, block, *rest):
        tested.append(len(block))
        if len(tested) == 3:
            raise KeyboardInterrupt
        return call(job, block, *rest)

    monkeypatch.setattr(screen_job.ScreenJob, "__call__", interrupted)
    with pytest.raises(KeyboardInterrupt):
        rp.screen(rp.genotypes(bed), **settings, checkpoint=tmp_path)
    assert_array_equal(rp.screen(rp.genotypes(bed), **settings, checkpoint=tmp_path).p, expected.p)
    assert tested == [128, 128, VARIANTS - 256, VARIANTS - 256]
    other = rp.screen(rp.genotypes(bed), **settings | {"event": "ill"}, checkpoint=tmp_path)
    assert not np.allclose(other.p, expected.p)


def test_a_checkpoint_never_serves_other_features(tmp_path):
    settings = COX | {"data": TABLE, "missing": "mean", "checkpoint": tmp_path}
    first, second = (rp.screen(CALLS[:, j : j + 2], **settings) for j in (250, 251))
    assert first.p[1] == second.p[0] != first.p[0]


def test_a_checkpoint_knows_compressed_covariates(tmp_path):
    for levels, files_so_far in (50, 1), (50, 1), (60, 2):
        table = TABLE.assign(centre=TABLE.id % levels)
        rp.screen(
            CALLS[:, -1],
            "years",
            "died",
            covariates="C(centre)",
            data=table,
            missing="mean",
            checkpoint=tmp_path,
        )
        assert len(list(tmp_path.iterdir())) == files_so_far


def test_workers_read_their_own_variants(bed, small_blocks):
    from distributed import Client

    opened, settings = rp.genotypes(bed), COX | {"data": TABLE, "test": "score"}
    expected = rp.screen(opened, **settings)
    assert len(pickle.dumps(opened._calls[:128])) < 2000
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert_array_equal(rp.screen(opened, **settings, executor=pool).p, expected.p)
    with Client(processes=False, n_workers=1, dashboard_address=None) as client:
        assert_array_equal(rp.screen(opened, **settings, executor=client).p, expected.p)


def test_a_scan_is_written_stored_and_drawn(bed, tmp_path):
    import matplotlib.pyplot as plt

    scan = pickle.loads(pickle.dumps(rp.screen(rp.genotypes(bed), **COX, data=TABLE, test="score")))
    scan.log10_p[3] = -400 + np.log10(2.5)
    scan.write(tmp_path / "scan.tsv.gz")
    with gzip.open(tmp_path / "scan.tsv.gz", "rt") as file:
        assert file.readlines()[4].split("\t")[7] == "2.5000e-400"
    table = pd.read_csv(tmp_path / "scan.tsv.gz", sep="\t", na_values="#NA")
    assert list(table.iloc[250, :4]) == [23, 250005, "G", "A"]
    assert_allclose(
        table[["beta", "standard_error", "p_value"]][4:].T,
        [scan.coef[4:], scan.se[4:], scan.p[4:]],
        rtol=1e-5,
    )
    assert [label.get_text() for label in scan.plot_manhattan().get_xticklabels()] == ["1", "2", "X"]
    assert scan.plot_qq().collections[-1].get_offsets()[:, 1].max() == -scan.log10_p[3]
    assert 0.7 < scan.inflation < 1.3
    plt.close("all")
