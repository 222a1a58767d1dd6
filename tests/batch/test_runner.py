"""The runner on its own, with a job that only sums rows."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import dask
import dask.array as da
import numpy as np
import pytest
from dask.callbacks import Callback
from dask.diagnostics import ProgressBar

from raphson._batch import run_batch

ROWS = np.arange(700.0).reshape(100, 7)


def summing_job():
    def job(block, first, threads, watch):  # local, so that Dask sends it by value
        size = len(block)
        return {
            "outcome": np.zeros(size, dtype=np.int8),
            "sum": np.asarray(block).sum(axis=1),
            "position": first + np.arange(size),
            "threads": np.full(size, threads),
        }

    return job


def run(fits=ROWS, job=None, **options):
    defaults = {"cells": 7, "threads": None, "progress": False, "executor": None}
    return run_batch(job or summing_job(), fits, **defaults | options)


def check(results, threads=1):
    np.testing.assert_array_equal(results["sum"], ROWS.sum(axis=1))
    np.testing.assert_array_equal(results["position"], np.arange(100))
    assert set(results["threads"]) == {threads}


@pytest.mark.parametrize("block", [None, 1, 33, 1000])
def test_blocks(block):
    check(run(block=block, threads=3), threads=3)


@pytest.mark.parametrize("chunks", [(30, 7), (30, 2), ((50, 0, 50), 7)])
def test_dask_array(chunks, client):
    array = da.from_array(ROWS, chunks=chunks)
    check(run(array))
    check(run(array, executor=client))
    with ThreadPoolExecutor(2) as pool:
        check(run(array, executor=pool))
    with client.as_current():
        check(run(array))


@pytest.mark.parametrize(("setting", "threads", "workers"), [(3, None, 3), (1, None, 1), (1, 5, 5)])
def test_dask_s_number_of_workers(setting, threads, workers):
    together, seen = threading.Barrier(workers, timeout=30), set()

    def load(block):
        seen.add(threading.get_ident())
        together.wait()
        return block

    array = da.from_array(ROWS, chunks=((7,) * 10 + (6,) * 5, 7)).map_blocks(load, meta=ROWS[:0])
    with dask.config.set(num_workers=setting):
        check(run(array, threads=threads))
    assert len(seen) == workers


def test_dask_s_scheduler_setting():
    seen = set()
    array = da.from_array(ROWS, chunks=(30, 7))
    array = array.map_blocks(lambda block: seen.add(threading.current_thread().name) or block, meta=ROWS[:0])
    with ThreadPoolExecutor(1, "own") as pool:
        for setting, name in [
            ({"scheduler": "synchronous"}, "MainThread"),
            ({"scheduler": pool}, "own_0"),
            ({"pool": pool}, "own_0"),
            ({"scheduler": lambda graph, keys, **options: dask.get(graph, keys)}, "MainThread"),
        ]:
            seen.clear()
            with dask.config.set(setting):
                check(run(array))
            assert seen == {name}


def test_dask_s_diagnostics(capsys):
    keys = []
    with ProgressBar(), Callback(pretask=lambda key, *_: keys.append(key)):
        check(run(da.from_array(ROWS, chunks=(30, 7))))
    assert sum("fit_block" in str(key) for key in keys) == 4
    assert "100% Completed" in capsys.readouterr().out


def test_concurrent_calls_leave_dask_s_settings_alone(client):
    before = dask.config.serialize(dask.config.config)
    array = da.from_array(ROWS, chunks=(30, 7))
    calls = [{"executor": client}, {"fits": array}, {"fits": array, "executor": client}] * 6
    with Callback() as own, ThreadPoolExecutor(6) as pool:
        for results in pool.map(lambda options: run(**options), calls):
            check(results)
        assert Callback.active == {own._callback}
    assert dask.config.serialize(dask.config.config) == before


def test_workers_get_one_thread_unless_told(client):
    with ThreadPoolExecutor(3) as pool:
        for executor in pool, client, client.get_executor():
            check(run(executor=executor, cells=10**9))
        check(run(executor=pool, threads=2), threads=2)


def test_no_fits():
    with ThreadPoolExecutor(1) as pool:
        assert run(ROWS[:0], executor=pool)["sum"].shape == (0,)


def test_an_error_cancels_the_other_blocks():
    def job(block, first, threads, watch):
        if first == 0:
            raise ZeroDivisionError("first block")
        for _ in range(3000):
            watch(0)
            time.sleep(0.01)
        completed.append(first)

    completed = []
    with ThreadPoolExecutor(2) as pool, pytest.raises(ZeroDivisionError, match="first block"):
        run(job=job, executor=pool)
    assert not completed


@pytest.mark.parametrize("fits", [ROWS, da.from_array(ROWS, chunks=(30, 7))])
def test_progress(fits, capsys):
    run(fits)
    assert capsys.readouterr().err == ""
    run(fits, progress=True)
    assert "100/100" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "error"),
    [({"executor": 4}, TypeError), ({"progress": "yes"}, TypeError), ({"threads": 0}, ValueError)],
)
def test_bad_arguments(options, error):
    with pytest.raises(error, match=next(iter(options))):
        run(**options)
