"""Batches on threads, processes and a Dask cluster, and under Ctrl-C."""

import _thread
import multiprocessing
import os
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import dask.array as da
import numpy as np
import pytest
from distributed import WorkerPlugin

import raphson as rp
from one_by_one import assert_identical, features_for, many, rows_of, screen, single

ROWS = rows_of("everything", 400)
FEATURES = features_for(ROWS, 90)
TIMES = ROWS["time"][:, None] + np.abs(FEATURES[:, :20])

CALLS = {
    "screen": partial(screen, FEATURES, "cox", ROWS),
    "score": partial(screen, FEATURES, "weibull", ROWS | {"cluster": None}, test="score"),
    "gaps": partial(
        screen, np.where(np.abs(FEATURES) < 0.02, np.nan, FEATURES), "weibull", ROWS, missing="drop"
    ),
    "groups": partial(many, "weibull", ROWS, by=np.arange(400) % 9),
    "outcomes": partial(many, "cox", ROWS | {"time": TIMES}),
    "bootstrap": lambda **options: single("cox", ROWS).bootstrap(50, seed=1, **options),
}


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.mark.parametrize("name", CALLS)
def test_the_same_bits_anywhere(name, processes, client):
    call = CALLS[name]
    local = call(threads=1)
    assert_identical(call(threads=3), local)
    with ThreadPoolExecutor(3) as pool:
        for executor in pool, processes, client:
            assert_identical(call(executor=executor), local)


@pytest.mark.parametrize("name", CALLS)
def test_progress(name, capsys):
    count = len(CALLS[name](progress=True))
    assert f"{count}/{count}" in capsys.readouterr().err


def test_an_error_on_a_worker_names_the_column(client):
    features = FEATURES.copy()
    features[5, 77] = np.nan
    with pytest.raises(ValueError, match=r"column 77 of features has 1 missing value \(row 5\)"):
        screen(features, "cox", ROWS, executor=client)


def test_a_dask_array_is_screened_where_it_lies(client):
    here = os.getpid()

    def load(block):
        assert os.getpid() != here
        return block

    features = da.from_array(FEATURES, chunks=(400, 20)).map_blocks(load, meta=FEATURES[:0, :0])
    assert_identical(screen(features, "cox", ROWS, executor=client), CALLS["screen"]())


@pytest.mark.parametrize("model", [rp.cox, rp.aft])
@pytest.mark.parametrize("columns", [slice(2), slice(1), 0])
def test_a_dask_array_as_covariates(model, columns):
    X, outcome = FEATURES[:, columns], (ROWS["time"], ROWS["event"])
    lazy = da.from_array(X, chunks=100)
    fit, expected = model(lazy, *outcome), model(X, *outcome)
    assert fit.names == expected.names
    np.testing.assert_array_equal(fit.survival(lazy[:3], [1.0]), expected.survival(X[:3], [1.0]))


def test_a_worker_dies_midway(client, replace_dead_worker, tmp_path):
    def load(block, block_id=None):
        if block_id[1] == 5 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)
        return block

    features = da.from_array(FEATURES, chunks=(400, 9)).map_blocks(load, meta=FEATURES[:0, :0])
    assert_identical(screen(features, "cox", ROWS, executor=client), CALLS["screen"]())
    assert (tmp_path / "died").exists()
    replace_dead_worker()


def test_the_worker_that_got_the_shared_data_dies(client, replace_dead_worker, tmp_path):
    class DieOnce(WorkerPlugin):
        def transition(self, key, start, finish, **details):
            if finish == "memory" and "_unseal" in str(key) and not (tmp_path / "died").exists():
                (tmp_path / "died").touch()
                threading.Timer(0.02, os._exit, [1]).start()

    fit = single("cox", rows_of("plain", 2000))
    client.register_plugin(DieOnce(), name="die once")
    boot = fit.bootstrap(1000, seed=1, executor=client)
    assert_identical(boot, fit.bootstrap(1000, seed=1))
    assert (tmp_path / "died").exists()
    replace_dead_worker()
    client.unregister_worker_plugin("die once")


@pytest.mark.parametrize("where", ["one thread", "threads", "executor"])
def test_ctrl_c_ends_a_batch_of_hours(where):
    fit = single("cox", rows_of("plain", 20_000))
    timer = threading.Timer(0.2, _thread.interrupt_main)
    with ThreadPoolExecutor(2) as pool:
        options = (
            {"executor": pool} if where == "executor" else {"threads": 1 if where == "one thread" else 2}
        )
        start = time.monotonic()
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            fit.bootstrap(3_000_000, **options)
    assert time.monotonic() - start < 20
