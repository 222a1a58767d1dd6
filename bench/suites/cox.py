"""Cox regression."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from harness import Contender, Role, Suite, Table, Workload, best_time, format_seconds, ours
from harness.results import format_ratio
from suites._cox_peers import COXDEV, EDI, LIFELINES, RUST, SCIPY, SKSURV, R

import raphson as rp

TEXT = """
Each contender fits a Cox model with Efron ties to unsorted rows and computes the covariance. raphson is timed
through `rp.cox`, with its input checks. The data are simulated, with about 70% events. Columns are
independent, normal and in C order, and times are distinct, unless the workload says otherwise.

| peer | call |
|---|---|
| R | `coxph.fit` or `agreg.fit` from `survival`: the bare fitters, with `resid = FALSE` |
| survival (Rust) | `survival.regression.coxph_fit_raw` from PyPI, with `resid=False` |
| coxdev | `CoxDeviance` and its information in a Newton loop |
| edi-kernels | `fast_coxph_regression` or its stratified form; no Efron ties, weights or entry times |
| scipy | `minimize` (L-BFGS-B) on a vectorised NumPy likelihood, then one information matrix; no ties |
| lifelines | `CoxPHFitter`, on the smaller workloads |
| scikit-survival | `CoxPHSurvivalAnalysis`, which gives no covariance, on the smaller workloads |

With fractional weights `rp.cox` adds a robust covariance by default, as R's `coxph` does. The bare peers do
not, so the ratio is for `robust=False` and the default's time stands beside it.
"""


def simulate(
    n,
    p,
    *,
    columns="normal",
    order="C",
    days=0,
    entry=False,
    pieces=1,
    strata=0,
    weights=False,
    follow_up=2.5,
):
    """Arguments for `rp.cox`. With `pieces`, each subject's follow-up is cut into that many rows."""
    random = np.random.default_rng([n, p])
    X = (random.random((n, p)) < 0.3).astype(float) if columns == "binary" else random.normal(size=(n, p))
    if columns == "correlated":
        X = np.sqrt(0.2) * X + np.sqrt(0.8) * random.normal(size=(n, 1))
    subjects = n // pieces
    log_risk = X[:subjects] @ (np.resize([1.0, -1.0], p) * random.uniform(0.3, 1.0, p) / np.sqrt(p))
    failure = random.exponential(size=subjects) / np.exp(log_risk - log_risk.mean())
    censoring = random.exponential(follow_up, size=subjects)
    time, event = np.minimum(failure, censoring), failure <= censoring
    if days:
        time = np.ceil((time.argsort().argsort() + 1) * days / n)
    data = {"X": np.asarray(X, order=order), "time": time, "event": event}
    if entry:
        data["entry"] = time * random.uniform(0, 0.9, n)
    if pieces > 1:
        cuts = np.vstack([np.zeros(subjects), np.sort(random.random((pieces - 1, subjects)), 0) * time, time])
        ends = np.concatenate([event, np.zeros(n - subjects, dtype=bool)])
        data |= {"entry": cuts[-2::-1].ravel(), "time": cuts[:0:-1].ravel(), "event": ends}
    if strata:
        data["strata"] = random.integers(strata, size=n, dtype=np.int32)
    if weights:
        data["weights"] = random.uniform(0.5, 2.0, n)
    return data


def fit(data, threads=None, robust=False):
    return partial(rp.cox, **data, robust=robust, threads=threads)


OURS = ours(fit, lambda fit: {"coef": fit.coef, "cov": fit.cov})
ROBUST = Contender(
    "raphson, robust", partial(fit, robust=None), lambda fit: {"coef": fit.coef}, role=Role.ASIDE
)
GENERAL = [R, RUST, COXDEV]
PLAIN = [*GENERAL, EDI, SCIPY]
EVERY = [*PLAIN, LIFELINES, SKSURV]


def workload(name, n, p, others, target, *, one_thread_target=None, **options):
    data = partial(simulate, n, p, **options)
    targets = {"target": target, "one_thread_target": one_thread_target}
    return Workload(name, data, [*OURS, *others], **targets, quick=n <= 10_000)


WORKLOADS = [
    workload("1M x 20", 1_000_000, 20, PLAIN, 12, one_thread_target=8),
    workload("100k x 20", 100_000, 20, EVERY, 10),
    workload("100k x 20, 365 distinct times", 100_000, 20, [*GENERAL, LIFELINES], 12, days=365),
    workload("10k x 10", 10_000, 10, EVERY, 8),
    workload("20k x 200", 20_000, 200, PLAIN, 4),
    workload("300k x 10, late entry", 300_000, 10, GENERAL, 4, entry=True),
    workload("300k x 10, three rows a subject", 300_000, 10, GENERAL, 4, pieces=3),
    workload("200 x 5", 200, 5, EVERY, 2),
    workload("100k x 20, F order", 100_000, 20, PLAIN, 10, order="F"),
    workload("100k x 20, correlation 0.8", 100_000, 20, PLAIN, 10, columns="correlated"),
    workload("100k x 20, binary", 100_000, 20, PLAIN, 10, columns="binary"),
    workload("100k x 7", 100_000, 7, PLAIN, 10),
    workload("100k x 33", 100_000, 33, PLAIN, 12),
    workload("100k x 20, weights", 100_000, 20, [ROBUST, *GENERAL], 10, weights=True),
    workload("100k x 20, 10,000 strata", 100_000, 20, [*GENERAL, EDI], 10, strata=10_000),
    workload("50k x 1", 50_000, 1, PLAIN, None),
    workload("50k x 10, 2% events", 50_000, 10, PLAIN, None, follow_up=0.017),
    workload("50k x 10, ties of three", 50_000, 10, GENERAL, None, days=50_000 // 3),
    workload("50k x 10, late entry, 500 strata", 50_000, 10, GENERAL, None, entry=True, strata=500),
    workload("200 x 5, late entry, 2 strata", 200, 5, GENERAL, None, entry=True, strata=2),
]

MEMORY = """
import re, sys, numpy as np, raphson as rp
def status(field):
    return 1024 * int(re.search(field + r":\\s*(\\d+)", open("/proc/self/status").read())[1])
data = dict(np.load(sys.argv[1]))
before = status("VmRSS")
fit = rp.cox(**data)
print(status("VmHWM") - before)
"""

IMPORT = """
import time, numpy
start = time.perf_counter()
from raphson import {}
print(time.perf_counter() - start)
"""


def in_new_process(code, *arguments):
    return float(subprocess.check_output([sys.executable, "-c", code, *arguments]))


def memory():
    data = simulate(1_000_000, 20)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "data.npz"
        np.savez(file, **data)
        extra = in_new_process(MEMORY, file)
    share = f"{extra / data['X'].nbytes:.2f}x"
    return [
        {"workload": "1M x 20", "extra": f"{extra / 1e6:.0f} MB", "to the size of X": share, "limit": "1.5x"}
    ]


def against_rust():
    data = simulate(1_000_000, 20)
    our, their = (contender.measure(data, 5)[0] for contender in (OURS[0], RUST))
    times = {"raphson": format_seconds(our), RUST.name: format_seconds(their)}
    return [{"workload": "1M x 20"} | times | {"ratio": format_ratio(their / our, 40)}]


def scaling():
    small, large = (best_time(fit(simulate(n, 20)), 2 + n / 1e6)[0] for n in (1_000_000, 10_000_000))
    times = {"1M x 20": format_seconds(small), "10M x 20": format_seconds(large)}
    return [times | {"ratio": f"{large / small:.1f}x", "limit": "13x"}]


def import_time():
    def row(names, limit):
        seconds = min(in_new_process(IMPORT.format(names)) for _ in range(7))
        return {"from raphson import": f"`{names}`", "time": format_seconds(seconds), "limit": limit}

    return [row("cox", "50 ms"), row("curve_fit", "50 ms"), row("*", "")]


SUITE = Suite(
    "Cox regression benchmarks",
    TEXT,
    WORKLOADS,
    [
        Table("Against a library", against_rust, "The fastest peer above is a fit written for this page."),
        Table("Peak memory", memory, "The rise in a new process's resident memory during a fit, on Linux."),
        Table("Scaling", scaling),
        Table("Import time", import_time, "In a new process that has already imported NumPy.", quick=True),
    ],
    packages=["survival", "coxdev", "edi-kernels", "scipy", "lifelines", "scikit-survival"],
    r_packages=["survival"],
)
