"""One fit over the partitions of a Dask frame."""

import time
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from harness import Suite, Table

import raphson as rp

TEXT = """
The rows have 20 normal columns and come in no order. The cluster is two local worker processes with one
thread each. Every fit is run once. A pass is one computation that the driver hands to Dask, and some read
only the outcome. The bytes moved are all that the workers send, to each other and to the driver.
The suite also has a fit of Parquet files of four times the workers' memory, which has no result here.

**Where it stops scaling.** Take n rows, p columns, P partitions and W workers.

- A pass gives each worker n p^2 / W operations, and the scheduler about P tasks, at roughly 1 ms each. A
  partition of 500,000 x 20 is about 30 ms of work a pass, so near 30 workers the scheduler becomes the limit.
  Partitions ten times as large move that to 300.
- In `glm` and `aft` no row moves. A partition returns p^2 numbers a pass, which matters only when it has
  fewer rows than columns.
- In `cox` a partition also returns tables of at most 4 MB a pass, so it should be much larger than that. If
  the event times are too many for those tables, the rows move between workers once for up to 64 partitions,
  twice for up to 4,096 and three times beyond, in at most 64 P tasks a round.
- Robust errors move each cluster's scores to one worker: at most 4 p numbers a row.
- The driver holds a few matrices of p^2 numbers, p numbers for each stratum, and for `cox` the baseline
  hazard. That takes 24 bytes for each distinct event time, and about four times as much while it is built. So
  16 GB ends near 150 million distinct event times. Times in days never come close.
"""
COLUMNS = [f"x{j}" for j in range(20)]
FITS = {
    "cox, distinct times": partial(rp.cox, COLUMNS, "time", "event"),
    "cox, 3,650 days": partial(rp.cox, COLUMNS, "day", "event"),
    "aft, Weibull": partial(rp.aft, COLUMNS, "time", "event"),
    "glm, logistic": partial(rp.glm, COLUMNS, "event"),
}


def partition(number, rows):
    random = np.random.default_rng(number)
    X = random.standard_normal((len(COLUMNS), rows))
    event = random.exponential(np.exp(-X.sum(axis=0) * 0.5 / np.sqrt(len(X))))
    censoring = random.uniform(0, 4, rows)
    follow_up = np.minimum(event, censoring)
    outcome = {"time": follow_up, "day": np.ceil(follow_up * 3650 / 4), "event": event < censoring}
    return pd.DataFrame(dict(zip(COLUMNS, X, strict=True)) | outcome)


def simulate(partitions, rows):
    import dask.dataframe as dd

    return dd.from_map(partition, range(partitions), rows=rows, meta=partition(0, 1))


@contextmanager
def two_workers(memory_limit):
    from distributed import Client, LocalCluster

    class Counting(Client):
        passes = 0

        def get(self, *arguments, **options):
            self.passes += 1
            return super().get(*arguments, **options)

    quiet = {"dashboard_address": None, "host": "127.0.0.1", "silence_logs": 40}
    quiet["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, memory_limit=memory_limit, **quiet) as cluster,
        Counting(cluster) as client,
    ):
        for fit in FITS.values():  # the workers import what they need
            fit(data=simulate(4, 500))
        yield client


def totals(client):
    found = client.run(lambda dask_worker: (time.process_time(), dask_worker.transfer_outgoing_bytes_total))
    return np.sum(list(found.values()), axis=0) + np.array([time.process_time(), 0])


def measure(client, fit, frame):
    workers, before, client.passes, start = set(client.nthreads()), totals(client), 0, time.perf_counter()
    result = fit(data=frame)
    seconds, (cpu, moved) = time.perf_counter() - start, totals(client) - before
    assert result.success, result.message
    assert workers == set(client.nthreads()), "a worker died"
    cells = {"seconds": round(seconds, 1), "CPU seconds": round(float(cpu), 1), "passes": client.passes}
    return result, seconds, cells | {"MB moved": round(moved / 1e6)}


def persisted_rows(partitions, rows):
    with two_workers("8GB") as client:
        frame = simulate(partitions, rows).persist()
        len(frame)
        found = {name: measure(client, fit, frame) for name, fit in FITS.items()}
    table, lines = pd.concat([partition(k, rows) for k in range(partitions)], ignore_index=True), []
    for name, (result, seconds, cells) in found.items():
        line = {"fit": name} | cells
        for threads in 1, 2:
            start, cpu = time.perf_counter(), time.process_time()
            coef = FITS[name](data=table, threads=threads).coef
            own, cpu = time.perf_counter() - start, time.process_time() - cpu
            line |= {"in memory, CPU seconds": round(cpu, 1)} if threads == 1 else {}
            line[f"over in memory, {threads} thread{'s' * (threads > 1)}"] = f"{seconds / own:.1f}x"
        lines.append(line | {"largest relative difference": f"{np.abs(result.coef / coef - 1).max():.0e}"})
    return lines


def parquet_rows(partitions, rows, memory_limit, names):
    import dask.dataframe as dd

    with TemporaryDirectory() as folder:
        for k in range(partitions):
            partition(k, rows).to_parquet(f"{folder}/{k}.parquet", compression=None, use_dictionary=False)
        with two_workers(memory_limit) as client:
            return [{"fit": name} | measure(client, FITS[name], dd.read_parquet(folder))[2] for name in names]


PERSISTED = "The target is within 4 times the fit in memory."
PARQUET = "The columns that a fit reads take 4 GB, and each worker may use 500 MB. No worker may die."
LARGE = ["glm, logistic", "cox, distinct times"]

SUITE = Suite(
    "Distributed fit benchmarks",
    TEXT,
    tables=[
        Table("10M rows, persisted in 20 partitions", partial(persisted_rows, 20, 500_000), PERSISTED),
        Table("100k rows, persisted in 4 partitions", partial(persisted_rows, 4, 25_000), quick=True),
        Table(
            "24M rows from 240 Parquet files", partial(parquet_rows, 240, 100_000, "500MB", LARGE), PARQUET
        ),
    ],
    packages=["dask", "distributed"],
)
