"""Repeat each kind of call, and print the bytes that it keeps each time. Needs glibc 2.33 or later.

PYTHONMALLOC=malloc GLIBC_TUNABLES=glibc.malloc.tcache_count=0 python tests/leaks.py 100000
"""

import contextlib
import ctypes
import gc
import json
import pickle
import sys
import warnings

import numpy as np

import raphson as rp

random = np.random.default_rng(0)
X = random.normal(size=(40, 2))
time, event, group = random.exponential(size=40), random.random(40) < 0.8, np.arange(40) % 2
x = np.linspace(0, 4, 20)
y = 2 * np.exp(-x) + 0.01 * random.normal(size=20)


def decay(x, a, k):
    return a * np.exp(-k * x)


def raises(_):
    raise ValueError("from the callback")


def refused(call, *arguments):
    with contextlib.suppress(ValueError):
        call(*arguments)


compiled = rp.compile(decay)
exponential = rp.compile(lambda t, rate: np.log(rate) - rate * t)
fit = rp.cox(X, time, event)

CALLS = {
    "cox": lambda: rp.cox(X, time, event, strata=group, robust=True),
    "cox, separated": lambda: rp.cox(-time, time, event),
    "cox, refused": lambda: refused(rp.cox, X * np.nan, time, event),
    "aft": lambda: rp.aft(X, time, event),
    "frailty": lambda: rp.frailty(X, time, event, cluster=group),
    "aalen": lambda: rp.aalen(X, time, event),
    "lin_ying": lambda: rp.lin_ying(X, time, event),
    "kaplan_meier": lambda: rp.kaplan_meier(time, event, by=group).log_rank(),
    "analysis": lambda: (fit.residuals("score"), fit.concordance(), fit.survival(X[:2], [1.0])),
    "pickle": lambda: pickle.loads(pickle.dumps(fit)),
    "screen": lambda: rp.screen(X, time, event, threads=2),
    "cox_many": lambda: rp.cox_many(X, time, event, by=group),
    "bootstrap": lambda: fit.bootstrap(2, seed=0),
    "minimize": lambda: rp.minimize(lambda p: (p - 1) @ (p - 1), [0.0, 3.0], callback=lambda p: None),
    "minimize, raising": lambda: refused(rp.minimize, raises, [1.0]),
    "root_scalar": lambda: rp.root_scalar(np.cos, bracket=(1, 2)),
    "least_squares": lambda: rp.least_squares(lambda p: p - y[:2], [0.0, 0.0]),
    "least_squares, raising": lambda: refused(rp.least_squares, raises, [1.0]),
    "curve_fit": lambda: rp.curve_fit(decay, x, y),
    "compile": lambda: rp.curve_fit(rp.compile(decay), x, y),
    "curve_fit_many": lambda: rp.curve_fit_many(compiled, x, np.stack([y, 2 * y]), [1, 1]),
    "mle": lambda: rp.mle(exponential, time, [1.0]),
}


class Heap(ctypes.Structure):
    """glibc's `struct mallinfo2`."""

    _fields_ = [
        (name, ctypes.c_size_t)
        for name in "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost".split()  # noqa: SIM905
    ]


mallinfo2 = ctypes.CDLL(None).mallinfo2
mallinfo2.restype = Heap


def in_use():
    gc.collect()
    # Python's cache of attribute look-ups keeps their names alive.
    (sys._clear_internal_caches if sys.version_info >= (3, 13) else sys._clear_type_cache)()
    heap = mallinfo2()
    return heap.uordblks + heap.hblkhd


def growth(call, repeats):
    before = in_use()
    for _ in range(repeats):
        call()
    return (in_use() - before) / repeats


if __name__ == "__main__":
    warnings.simplefilter("ignore", rp.ConvergenceWarning)
    # Caches fill in some of the rounds, and a leak shows in all.
    rounds, repeats = 4, int(sys.argv[1])
    kept = {name: min(growth(call, repeats // rounds) for _ in range(rounds)) for name, call in CALLS.items()}
    print(json.dumps(kept, indent=1))
