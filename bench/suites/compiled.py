"""Compiled models: batches of curves, single curves and custom likelihoods."""

from functools import partial
from time import perf_counter

import numpy as np
from harness import Contender, Role, Suite, Table, Workload, best_time, format_seconds, ours
from harness.suite import relative_difference
from suites._compiled_peers import BFGS, IMINUIT, OPTIMISTIX, SCIPY_LOOP, SCIPY_SINGLE, optimistix_batch

import raphson as rp

TEXT = """
Each contender fits the same NumPy formula from the same start, and computes the covariance. raphson is timed
through its public calls, with the model already compiled. The noise has a standard deviation of 0.05, and
each series has its own true parameters, within 30% of the start.

| peer | call |
|---|---|
| scipy, scipy loop | `curve_fit(method="lm")`, once for each series |
| optimistix | `LevenbergMarquardt` under `jax.jit` and `jax.vmap`, in float64, after it has compiled |
| scipy BFGS | `minimize(method="BFGS")` on the NumPy log-likelihood, in the parameters' logarithms |
| iminuit | `Minuit.migrad` on the NumPy log-likelihood |

The two peers for batches have targets of their own, so they have separate rows.
"""

CURVES = {
    "decay": (lambda xp: lambda x, a, k, c: a * xp.exp(-k * x) + c, [2.5, 1.3, 0.5]),
    "Gaussian": (
        lambda xp: lambda x, a, m, s, c: a * xp.exp(-0.5 * ((x - m) / s) ** 2) + c,
        [2.5, 2, 0.6, 0.5],
    ),
}


def simulate(curve, fits, points):
    random = np.random.default_rng([fits, points])
    model, p0 = CURVES[curve]
    x, truth = np.linspace(0, 4, points), p0 * random.uniform(0.7, 1.3, (fits, len(p0)))
    Y = model(np)(x, *truth.T[..., None]) + random.normal(0, 0.05, (fits, points))
    return {"model": model, "x": x, "Y": Y, "p0": np.array(p0)}


def weibull(data, lam, alpha):
    t, event = data
    return event * (np.log(lam * alpha) + (alpha - 1) * np.log(t)) - lam * t**alpha


def lifetimes(rows):
    random = np.random.default_rng(rows)
    failure, censoring = 2 * random.weibull(1.5, rows), random.exponential(5, rows)
    data = np.minimum(failure, censoring), 1.0 * (failure <= censoring)
    return {"logpdf": weibull, "data": data, "p0": np.ones(2)}


def estimates(fit):
    return {"params": fit.params, "cov": fit.cov}


def many(data, threads=None):
    model = rp.compile(data["model"](np))
    return lambda: estimates(rp.curve_fit_many(model, data["x"], data["Y"], data["p0"], threads=threads))


def single(data):
    model, y = rp.compile(data["model"](np)), data["Y"][0]
    return lambda: estimates(rp.curve_fit(model, data["x"], y, data["p0"]))


def likelihood(data, threads=None):
    model = rp.compile(data["logpdf"])
    return lambda: estimates(rp.mle(model, data["data"], data["p0"], threads=threads))


def difference_in_size(our, their):
    """A Gaussian is the same curve for either sign of its width."""
    return relative_difference(
        *({key: np.abs(value) for key, value in side.items()} for side in (our, their))
    )


def workloads():
    for curve in CURVES:
        data = partial(simulate, curve, 10_000, 50)
        for peer, target in (SCIPY_LOOP, 60), (OPTIMISTIX, 5):
            name = f"10,000 fits of 50 points, {curve}, against {peer.name}"
            yield Workload(
                name, data, [*ours(many, dict), peer], target=target, difference=difference_in_size
            )
    for curve in CURVES:
        for points in 50, 1_000, 100_000:
            contenders = [Contender("raphson", single, role=Role.OURS), SCIPY_SINGLE]
            data = partial(simulate, curve, 1, points)
            yield Workload(
                f"one fit of {points:,} points, {curve}", data, contenders, target=6, quick=points < 1e5
            )
    for rows, target in (100_000, 10), (200, None):
        contenders = [*ours(likelihood, dict), BFGS, IMINUIT]
        yield Workload(
            f"mle, censored Weibull, {rows:,} rows", partial(lifetimes, rows), contenders, target=target
        )


def compiling():
    rows = []
    for curve, (model, _) in CURVES.items():
        seconds, _ = best_time(partial(rp.compile, model(np)), 0.2)
        run, start = optimistix_batch(simulate(curve, 2, 50)), perf_counter()
        run()
        times = {"raphson": format_seconds(seconds), "optimistix": format_seconds(perf_counter() - start)}
        rows.append({"model": curve, **times, "target": "under 5 ms"})
    return rows


SUITE = Suite(
    "Compiled model benchmarks",
    TEXT,
    list(workloads()),
    [
        Table(
            "Compiling",
            compiling,
            "`rp.compile`, beside the first call of JAX's compiled fit, on two series.",
        )
    ],
    packages=["scipy", "jax", "optimistix", "iminuit"],
)
