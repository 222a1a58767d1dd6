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


def constrained(constraints):
    rp.minimize(squares, [1.0, 1.0], constraints=constraints)


def refused(call, *arguments):
    with contextlib.suppress(ValueError):
        call(*arguments)


compiled = rp.compile(decay)
exponential = rp.compile(lambda t, rate: np.log(rate) - rate * t)
fit = rp.cox(X, time, event)
cause = event * (1 + group)
risk = 1 / (1 + np.exp(X[:, 0]))
indicators = (random.random((512, 32)) < 0.1, random.exponential(size=512), np.ones(512))
path = {"n_lambdas": 3, "lambda_min_ratio": 0.3}
line = rp.LinearConstraint([1, 2], 1)
squares = rp.compile(lambda p: p @ p, size=2)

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
    "cox, varying": lambda: rp.cox(X, time, event, varying={0: np.log}).survival(X[:2], [1.0]),
    "cox, compressed": lambda: rp.cox(*indicators),
    "glm": lambda: rp.glm(X, event, robust=True),
    "glm, counts": lambda: rp.glm(X, np.floor(3 * time), family="negative_binomial"),
    "cox_path": lambda: rp.cox_path(X, time, event, **path, cv=2).at("min"),
    "glm_path": lambda: rp.glm_path(X, event, **path),
    "cumulative_incidence": lambda: rp.cumulative_incidence(time, cause, by=event ^ (risk > 0.5)).gray_test(
        1
    ),
    "fine_gray": lambda: rp.fine_gray(X, time, cause, cause=1).incidence_se(X[:2], [1.0]),
    "cause_specific": lambda: rp.cause_specific(X, time, cause).incidence_se(X[:2], [1.0], cause=1),
    "royston_parmar": lambda: rp.royston_parmar(X, time, event, df=2).median(X[:2]),
    "parametric_ph": lambda: rp.parametric_ph(X, time, event, background=0.01),
    "turnbull": lambda: rp.turnbull(time, time + group),
    "metrics": lambda: (rp.metrics.auc(time, event, risk, 1.0), fit.concordance(method="uno")),
    "standardize": lambda: fit.standardize({"x0": [0, 1]}, [1.0]),
    "glm_many": lambda: rp.glm_many(X, event, by=group),
    "pickle": lambda: pickle.loads(pickle.dumps(fit)),
    "screen": lambda: rp.screen(X, time, event, threads=2),
    "cox_many": lambda: rp.cox_many(X, time, event, by=group),
    "bootstrap": lambda: fit.bootstrap(2, seed=0),
    "minimize": lambda: rp.minimize(lambda p: (p - 1) @ (p - 1), [0.0, 3.0], callback=lambda p: None),
    "minimize, raising": lambda: refused(rp.minimize, raises, [1.0]),
    "minimize, constrained": lambda: rp.minimize(squares, [1.0, 1.0], constraints=line),
    "minimize, raising constraint": lambda: refused(constrained, {"type": "eq", "fun": raises}),
    "differential_evolution": lambda: rp.differential_evolution(squares, [(-1, 2)] * 2, maxiter=3, rng=1),
    "root": lambda: rp.root(np.cos, 1.0),
    "minimize_scalar": lambda: rp.minimize_scalar(np.cos, bounds=(2, 4)),
    "root_scalar": lambda: rp.root_scalar(np.cos, bracket=(1, 2)),
    "least_squares": lambda: rp.least_squares(lambda p: p - y[:2], [0.0, 0.0]),
    "least_squares, raising": lambda: refused(rp.least_squares, raises, [1.0]),
    "curve_fit": lambda: rp.curve_fit(decay, x, y),
    "compile": lambda: rp.curve_fit(rp.compile(decay), x, y),
    "curve_fit_many": lambda: rp.curve_fit_many(compiled, x, np.stack([y, 2 * y]), [1, 1]),
    "global fit": lambda: rp.curve_fit_many(compiled, x, np.stack([y, 2 * y]), [1, 1], shared=1),
    "errors in x": lambda: rp.curve_fit(compiled, x, y, [2, 1], sigma=0.01, xsigma=0.01),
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
    gc.freeze()  # so that each collection is quick
    # Caches fill in some of the rounds, and a leak shows in all.
    rounds, repeats = 4, int(sys.argv[1])
    kept = {name: min(growth(call, repeats // rounds) for _ in range(rounds)) for name, call in CALLS.items()}
    print(json.dumps(kept, indent=1))
