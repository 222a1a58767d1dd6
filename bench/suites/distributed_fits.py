"""One fit over the partitions of a Dask frame."""

import time
from concurrent.futures import ThreadPoolExecutor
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
only the outcome. The frame itself is read in two of them. The bytes moved are all that the workers send, to
each other and to the driver.

**Where it stops scaling.** Take n rows, p columns, P partitions and W workers.

- A pass gives each worker n p^2 / W operations, and the scheduler about P tasks, at roughly 1 ms each. A
  partition of 500,000 x 20 is about 30 ms of work a pass, so near 30 workers the scheduler becomes the limit.
  Partitions ten times as large move that to 300.
- Rows that do not fit in the workers' memory are read from their disks in each pass: 8 n p / W bytes each.
  At 20 columns a core gets through about 2.5 GB a second, so a slower disk sets the pace.
- In `glm` and `aft` no row moves but a sample of at most 34 MB, which gives the start. A partition returns
  p^2 numbers a pass, which matters only when it has fewer rows than columns.
- In `cox` a partition also returns a table of sums by time, of up to 4 MB, in one pass of each iteration.
- If the event times are too many for that table, the rows are sorted into ranges of time. That takes one
  round for up to 64 partitions, two for up to 4,096 and three beyond. A round moves (W - 1) / W of the rows,
  in at most 64 P tasks. The table then has 4 P rows or more, so with 500,000 rows in a partition it reaches a
  tenth of the partition's size near 6,000 partitions, or 3 billion rows.
- Robust errors move each cluster's scores to one worker, at most 4 p numbers a row; and with many times,
  as much again for the errors of the curves.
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


def parquet_rows(partitions, rows, memory_limit, name):
    import dask.dataframe as dd

    def write(k):
        partition(k, rows).to_parquet(f"{folder}/{k}.parquet", compression=None, use_dictionary=False)

    with TemporaryDirectory() as folder:
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(write, range(partitions)))
        with two_workers(memory_limit) as client:
            cells = measure(client, FITS[name], dd.read_parquet(folder))[2]
            peaks = client.run(lambda dask_worker: max(dask_worker.monitor.quantities["memory"]))
    return [cells | {"a worker's most MB": round(max(peaks.values()) / 1e6)}]


PERSISTED = "The target is within 4 times the fit in memory."
PARQUET = (
    "The 24M rows are in 240 files. The columns that the fit reads take 4 GB, and each worker may use 500 MB."
)

SUITE = Suite(
    "Distributed fit benchmarks",
    TEXT,
    tables=[
        Table("10M rows, persisted in 20 partitions", partial(persisted_rows, 20, 500_000), PERSISTED),
        Table("100k rows, persisted in 4 partitions", partial(persisted_rows, 4, 25_000), quick=True),
        *(
            Table(f"From Parquet: {name}", partial(parquet_rows, 240, 100_000, "500MB", name), PARQUET)
            for name in FITS
        ),
    ],
    packages=["dask", "distributed"],
)
