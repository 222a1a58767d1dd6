"""Many fits in one call."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import pairwise

import edi_kernels
import numpy as np
import survival.regression as rust
from harness import Contender, Suite, Table, Workload, best_time, ours

import raphson as rp

TEXT = """
raphson does each batch in one public call, with its checks, standard errors and p-values. A peer is a Python
loop over a bare fitting routine, on one thread. The data are simulated, with about 70% events. A screen of
"1k x 3" has 1,000 rows and 3 covariates, and its features are normal, float64 and in C order unless it says
otherwise.

| peer | call in the loop |
|---|---|
| survival (Rust) | `coxph_fit_raw` with `resid=False`, or `survreg_fit_raw` |
| edi-kernels | `fast_coxph_regression` or `fast_weibull_regression_general` |

A peer's loop writes each feature into one preallocated matrix, gets each group's rows ready cut, and takes
each replicate's rows by positions that were drawn before the clock started. It runs only the first fits, for
about half a second, and its time is scaled to the whole batch. Its answers to those fits are compared with
raphson's. Against the score test the peers still fit each model in full, and no answers are compared.
edi-kernels has no Efron ties, which a bootstrap needs.
"""


def simulate(n, p, random):
    X = random.normal(size=(n, p))
    failure = random.exponential(size=n) / np.exp(X @ (np.resize([1, -1], p) * 0.6 / np.sqrt(p)))
    censoring = random.exponential(2.5, size=n)
    return {"X": X, "time": np.minimum(failure, censoring), "event": failure <= censoring}


def screen_data(n, p, count, dtype="f8", order="C", gaps=0):
    random = np.random.default_rng([n, p, count])
    data = simulate(n, p, random)
    if dtype == "i1":
        frequency = random.uniform(0.05, 0.5, count)
        features = sum((random.random((n, count), "f4") < frequency).view("i1") for _ in range(2))
    else:
        features = random.normal(size=(n, count)).astype(dtype)
    if gaps:
        features[random.random(features.shape) < gaps] = np.nan
    return data | {"features": np.asarray(features, order=order), "count": count}


def group_data(count, n, p, shuffled=False):
    random = np.random.default_rng([count, n, p])
    by = np.arange(count * n) // n
    return simulate(count * n, p, random) | {"by": random.permutation(by) if shuffled else by, "count": count}


def outcome_data(count, n, p):
    random = np.random.default_rng([count, n, p])
    data = simulate(n, p, random)
    time = data["time"][:, None] * random.lognormal(0, 0.5, (n, count))
    return data | {"time": time, "event": random.random((n, count)) < 0.7, "count": count}


def bootstrap_data(count, n, p):
    return simulate(n, p, np.random.default_rng([count, n, p])) | {"count": count}


def our_screen(data, threads=None, **options):
    rows = data["features"], data["time"], data["event"]
    return partial(rp.screen, *rows, covariates=data["X"], threads=threads, **options)


def our_many(data, threads=None):
    return partial(rp.cox_many, data["X"], data["time"], data["event"], by=data.get("by"), threads=threads)


def our_bootstrap(data, threads=None):
    return partial(
        rp.cox(data["X"], data["time"], data["event"]).bootstrap, data["count"], seed=0, threads=threads
    )


# Each of these gives a function that yields the (X, time, event) of the first `count` fits.
def each_feature(data, count, order):
    X = np.asarray(np.column_stack([data["X"], data["time"]]), order=order)
    features, time, event = data["features"][:, :count].T.copy(), data["time"], data["event"]
    gaps = np.isnan(features).any()

    def samples():
        for feature in features:
            X[:, -1] = feature
            rows = ~np.isnan(feature) if gaps else slice(None)
            yield X[rows], time[rows], event[rows]

    return samples


def each_group(data, count, order):
    positions = np.argsort(data["by"], kind="stable")
    bounds = np.searchsorted(data["by"][positions], np.arange(count + 1))
    X, time, event = (data[name][positions[: bounds[-1]]] for name in ("X", "time", "event"))
    groups = [(np.asarray(X[a:b], order=order), time[a:b], event[a:b]) for a, b in pairwise(bounds)]
    return lambda: groups


def each_outcome(data, count, order):
    X, times, events = np.asarray(data["X"], order=order), data["time"].T.copy(), data["event"].T.copy()
    return lambda: ((X, times[k], events[k]) for k in range(count))


def each_replicate(data, count, order):
    boot = rp.cox(data["X"], data["time"], data["event"]).bootstrap(count, seed=0)
    drawn = [boot.indices(k) for k in range(count)]
    return lambda: ((data["X"].take(rows, axis=0), data["time"][rows], data["event"][rows]) for rows in drawn)


def rust_cox(X, time, event):
    fit = rust.coxph_fit_raw(time, event, X, resid=False)
    return fit.coefficients, fit.var


def rust_weibull(X, log_time, event):
    fit = rust.survreg_fit_raw(rust.SurvregData(log_time, event, X), rust.SurvregDistribution("extreme"))
    return fit.coefficients[:-1], fit.var


def edi_cox(X, time, event):
    fit = edi_kernels.fast_coxph_regression(X, time, event)
    return fit["coefficients"], fit["vcov"]


def edi_weibull(data):
    time, event = data["time"], data["event"] > 0
    ends = np.where(event, time, np.nan), np.where(event, np.nan, time), np.where(event, np.nan, np.inf)

    def fit(X, *_):
        found = edi_kernels.fast_weibull_regression_general(X, *ends)
        return found["params"][:-1], found["vcov"]

    return fit


class Loop(Contender):
    """A peer that does the first fits alone."""

    def measure(self, data, budget):
        seconds, answer = super().measure(data, budget)
        return seconds * data["count"] / len(answer["coef"]), answer


def loops(each, count, model="cox", peers=("survival (Rust)", "edi-kernels")):
    def prepare(is_rust, data):
        data = data | {"event": data["event"].astype(np.int32 if is_rust else float)}
        fit = rust_cox if is_rust else edi_cox
        if model == "weibull":
            fit = rust_weibull if is_rust else edi_weibull(data)
            data |= {"X": np.insert(data["X"], 0, 1, axis=1), "time": np.log(data["time"])}
        samples = each(data, count, "C" if is_rust else "F")
        return lambda: [fit(*sample) for sample in samples()]

    def answer(fits):
        coef = np.array([coef for coef, _ in fits])
        se = np.sqrt([np.diag(cov)[: coef.shape[1]] for _, cov in fits])
        return {"coef": coef[:, -1], "se": se[:, -1]} if each is each_feature else {"coef": coef, "se": se}

    rough = {"edi-kernels": 1e-3}  # it stops early
    return [
        Loop(name, partial(prepare, name not in rough), answer, tolerance=rough.get(name)) for name in peers
    ]


def estimates(result):
    if isinstance(result, rp.Bootstrap):
        return {"coef": result.coef}
    return {} if getattr(result, "test", None) == "score" else {"coef": result.coef, "se": result.se}


def difference(our, their):
    errors = [np.abs(our[key][: len(their[key])] - their[key]).max() / np.abs(our[key]).max() for key in our]
    return float(np.max(errors, initial=0))


def workload(name, data, prepare, peers, target=None, quick=False):
    return Workload(
        name, data, [*ours(prepare, estimates), *peers], target=target, difference=difference, quick=quick
    )


def screen(name, size, target=None, *, layout=(), quick=False, **options):
    n, p, _ = size
    peers = loops(each_feature, max(8_000_000 // (n * (p + 1)), 5), options.get("model", "cox"))
    return workload(
        name, partial(screen_data, *size, *layout), partial(our_screen, **options), peers, target, quick
    )


SMALL, LARGE = (1000, 3, 20_000), (100_000, 10, 400)
WORKLOADS = [
    screen("Cox screen, 1k x 3, 2,000 features", (1000, 3, 2000), 15, quick=True),
    screen("Cox screen, 1k x 3, 20,000 features", SMALL, 15),
    screen("Cox score, 1k x 3, 2,000 features", (1000, 3, 2000), 150, test="score", quick=True),
    screen("Cox score, 1k x 3, 20,000 features", SMALL, 150, test="score"),
    screen("Cox screen, 100k x 10, 400 int8 features", LARGE, 12, layout=["i1"]),
    screen("Weibull screen, 1k x 3, 20,000 features", SMALL, 10, model="weibull"),
    workload(
        "10,000 groups of 200 x 5", partial(group_data, 10_000, 200, 5), our_many, loops(each_group, 5000), 6
    ),
    workload(
        "1,000 bootstrap fits of 5k x 10",
        partial(bootstrap_data, 1000, 5000, 10),
        our_bootstrap,
        loops(each_replicate, 100, peers=["survival (Rust)"]),
        12,
    ),
    screen("Cox screen, 1k x 3, 20,000 int8 features", SMALL, layout=["i1"]),
    screen(
        "Cox screen, 1k x 3, 20,000 features, 1% missing", SMALL, layout=["f4", "C", 0.01], missing="drop"
    ),
    screen("Cox score, 1k x 3, 20,000 features, F order", SMALL, layout=["f8", "F"], test="score"),
    screen("Cox score, 100k x 10, 400 int8 features, F order", LARGE, layout=["i1", "F"], test="score"),
    workload(
        "10,000 groups of 200 x 5, shuffled rows",
        partial(group_data, 10_000, 200, 5, shuffled=True),
        our_many,
        loops(each_group, 5000),
    ),
    workload(
        "5,000 outcomes of 1k x 5", partial(outcome_data, 5000, 1000, 5), our_many, loops(each_outcome, 1000)
    ),
]


def scaling():
    rows = []
    for workload in WORKLOADS[1], *WORKLOADS[3:8]:
        data = workload.data()
        one, two = (workload.contenders[0].prepare(data, threads=threads) for threads in (1, 2))
        with ThreadPoolExecutor(2) as pool:
            calls = one, two, lambda one=one: wait([pool.submit(one), pool.submit(one)])
            # In turns, so that a change in the machine's load falls on all three.
            alone, shared, apart = np.min(
                [[best_time(call, 0.1)[0] for call in calls] for _ in range(3)], axis=0
            )
        gains = {"two threads": f"{alone / shared:.2f}x", "two separate calls": f"{2 * alone / apart:.2f}x"}
        rows.append({"workload": workload.name} | gains)
    return rows


SCALING = """
The gain in fits a second over one thread; the target for two threads is 1.8x. Two one-thread calls at once
share nothing, and so show what the machine's second core can give.
"""

MEMORY = """
import re, sys, numpy as np, raphson as rp
def status(field):
    return 1024 * int(re.search(field + r":\\s*(\\d+)", open("/proc/self/status").read())[1])
random = np.random.default_rng(0)
features = random.integers(3, size=(1000, int(sys.argv[1])), dtype="i1")
rows = random.exponential(size=1000), random.random(1000) < 0.7
before = status("VmRSS")
result = rp.screen(features, *rows, covariates=random.normal(size=(1000, 3)))
print(status("VmHWM") - before, sum(getattr(value, "nbytes", 0) for value in vars(result).values()))
"""


def memory():
    rows = []
    for count in 2000, 20_000, 200_000:
        peak, results = map(int, subprocess.check_output([sys.executable, "-c", MEMORY, str(count)]).split())
        rows.append(
            {"features": f"{count:,}", "rise": f"{peak / 1e6:.1f} MB", "results": f"{results / 1e6:.1f} MB"}
        )
    return rows


SUITE = Suite(
    "Batch benchmarks",
    TEXT,
    WORKLOADS,
    [
        Table("Threads", scaling, SCALING),
        Table("Peak memory", memory, "The rise in resident memory during a Cox screen of 1k x 3, on Linux."),
    ],
    packages=["survival", "edi-kernels"],
)
