"""Genome scans from PLINK files."""

import shutil
import tempfile
from functools import cache, partial
from pathlib import Path

import numpy as np
import pgenlib
from harness import Contender, Suite, Workload, ours

import raphson as rp

TEXT = """
raphson is timed through `rp.screen(rp.genotypes(path), ..., test="score")`, from a file in the page cache,
with its fit of the covariates and its saddlepoint tails. It is a bed file unless the workload says pgen.
There are 12 covariates, and a tenth of the rows have an event, at times in whole days. Allele frequencies
are log-uniform from 0.0003 to 0.4, and 1% of the calls are missing.

The peer is a part of that work only: NumPy's float32 product of the residuals and covariates with the same
genotypes, which are already in memory, decoded and filled in. As it makes no tests, only the variants'
means are compared. pgenlib's decoding of a bed file alone takes more than a quarter of the peer's time.
The peer holds four bytes for each call. "From bytes" holds one, and converts a block at a time.
"""
DISTINCT = 512  # variants, which the file repeats
FOLDER = tempfile.TemporaryDirectory()


@cache
def simulate_file(n, variants):
    random, stem = np.random.default_rng(n), Path(FOLDER.name) / str(n)
    frequencies = np.exp(np.log(0.0003) + random.permutation(np.linspace(0, np.log(0.4 / 0.0003), DISTINCT)))
    filled, packed = np.empty((DISTINCT, n), np.float32), []
    for row, q in zip(filled, frequencies, strict=True):
        row[:] = (random.random((2, n), np.float32) < q).sum(axis=0)
        codes, gaps = np.array([3, 2, 0], np.uint8)[row.astype(np.uint8)], random.integers(n, size=n // 100)
        codes[gaps], row[gaps] = 1, 2 * q
        packed.append(codes[::4] | codes[1::4] << 2 | codes[2::4] << 4 | codes[3::4] << 6)
    with stem.with_suffix(".bed").open("wb") as file:
        file.write(b"\x6c\x1b\x01")
        for turn in range(variants // DISTINCT):  # each turn gives the calls to other samples
            file.write(np.roll(packed, 7 * turn, axis=1).tobytes())
    stem.with_suffix(".bim").write_text("".join(f"1 rs{j} 0 {j + 1} G A\n" for j in range(variants)))
    stem.with_suffix(".fam").write_text("".join(f"0 s{i} 0 0 0 -9\n" for i in range(n)))
    return stem, filled


@cache
def convert(stem, n, variants):
    """The same calls as a pgen file, which keeps each rare variant as a list."""
    path, calls = stem.with_name(f"{stem.name}p.pgen"), np.empty(n, np.int8)
    with (
        pgenlib.PgenReader(bytes(stem.with_suffix(".bed")), n) as reader,
        pgenlib.PgenWriter(bytes(path), n, variants) as writer,
    ):
        for j in range(variants):
            reader.read(j, calls)
            writer.append_biallelic(calls)
    for old, new in (".bim", ".pvar"), (".fam", ".psam"):
        shutil.copy(stem.with_suffix(old), path.with_suffix(new))
    return path


def simulate(n, variants, model, form="bed"):
    random = np.random.default_rng([n, 1])
    X = random.normal(size=(n, 12))
    time, end = random.exponential(30_000 * np.exp(-X[:, :3].sum(axis=1) / 4)), random.uniform(1000, 5000, n)
    outcome = (
        {"time": np.ceil(np.minimum(time, end)), "event": time < end}
        if model == "cox"
        else {"time": time < end}
    )
    path, filled = simulate_file(n, variants)
    return {
        "path": path if form == "bed" else convert(path, n, variants),
        "filled": filled,
        "turns": variants // DISTINCT,
        "arguments": {"covariates": X, "model": model, **outcome},
    }


def scan(data, threads=None):
    return lambda: rp.screen(rp.genotypes(data["path"]), **data["arguments"], test="score", threads=threads)


def product(data, as_bytes=False):
    X = data["arguments"]["covariates"]
    columns = np.column_stack([X, data["arguments"]["time"]]).astype(np.float32)
    calls = np.rint(data["filled"]).astype(np.int8) if as_bytes else data["filled"]

    def multiply():
        for _ in range(data["turns"]):
            for block in np.split(calls, 8 if as_bytes else 1):
                block.astype(np.float32, copy=False) @ columns
        return calls

    return multiply


def means(calls):
    return {"mean": calls.mean(axis=1)}


def workloads():
    peer = Contender("NumPy's product", product, means, tolerance=1e-3)
    from_bytes = Contender(
        "NumPy's product, from bytes", partial(product, as_bytes=True), means, tolerance=1e-2
    )
    contenders = [*ours(scan, lambda found: {"mean": 2 * found.frequency[:DISTINCT]}), peer]
    for size, n, variants in ("400k rows, 16,384", 400_000, 16_384), ("20k rows, 32,768", 20_000, 32_768):
        for name, *settings in (
            ("Cox", "cox"),
            ("logistic", "binomial"),
            ("logistic from pgen", "binomial", "pgen"),
        ):
            data = partial(simulate, n, variants, *settings)
            yield Workload(
                f"{name}, {size} variants",
                data,
                contenders + [from_bytes] * (name == "logistic"),
                target=4 if n > 20_000 else None,
                quick=n < 100_000,
            )


SUITE = Suite("Genome scan benchmarks", TEXT, list(workloads()), packages=["pgenlib"])
