"""Splines, parametric proportional hazards, the gamma and cure models."""

import warnings
from functools import partial
from pathlib import Path

import numpy as np
from harness import Contender, RContender, Suite, Table, Workload, ours
from scipy import integrate, special, stats

import raphson as rp

TEXT = """
Each contender fits the model and computes the covariance, and the answers compared are the log-likelihoods.
raphson is timed through its public call, with its input checks, its choice of knots and its fit without
covariates. Columns are independent and normal, and about 70% of the rows that can have an event have one.

| peer | call |
|---|---|
| rstpm2 | `stpm2` in R |
| flexsurv | `flexsurvspline` and `flexsurvreg` in R; for cure, with the mixture as a custom distribution |
| lifelines | `MixtureCureFitter` over a `WeibullFitter`, which takes no covariates |
"""
SCRIPT = Path(__file__).with_name("_families_peers.R")
CALLS = {
    "spline": rp.royston_parmar,
    "gompertz": rp.parametric_ph,
    "gamma": partial(rp.aft, dist="gamma"),
    "cure": partial(rp.aft, cure=True),
}
REPLICATES = 500


def simulate(n, p, family):
    random = np.random.default_rng([n, p])
    X = random.normal(size=(n, p))
    risk = np.exp(X @ (np.resize([1.0, -1.0], p) * random.uniform(0.3, 1.0, p) / np.sqrt(p)))
    unit = random.exponential(size=n) / risk
    failure = {"gompertz": np.log1p(3 * unit), "gamma": random.gamma(2, size=n) / risk}.get(family, unit**0.7)
    censoring = random.exponential(3 * np.median(failure), size=n)
    if family == "cure":
        failure[random.random(n) < 0.3] = np.inf
    return {"X": X, "time": np.minimum(failure, censoring), "event": failure <= censoring, "family": family}


def fit(data, threads=None):
    return partial(CALLS[data["family"]], data["X"], data["time"], data["event"], threads=threads)


def lifelines_cure(data):
    import lifelines

    return lambda: lifelines.MixtureCureFitter(base_fitter=lifelines.WeibullFitter()).fit(
        data["time"], data["event"]
    )


OURS = ours(fit, lambda fit: {"loglik": fit.loglik})
RSTPM2, FLEXSURV = RContender("rstpm2", SCRIPT, "stpm2_fit"), RContender("flexsurv", SCRIPT, "flexsurv_fit")
LIFELINES = Contender("lifelines", lifelines_cure, lambda fit: {"loglik": fit.log_likelihood_})


def workload(name, n, p, family, peers, target, quick=False):
    return Workload(name, partial(simulate, n, p, family), [*OURS, *peers], target=target, quick=quick)


WORKLOADS = [
    workload("Royston-Parmar, df 4, 10k x 10", 10_000, 10, "spline", [RSTPM2, FLEXSURV], 100),
    workload("Royston-Parmar, df 4, 100k x 10", 100_000, 10, "spline", [RSTPM2], 100),
    workload("Gompertz, 10k x 10", 10_000, 10, "gompertz", [FLEXSURV], 100, quick=True),
    workload("gamma, 10k x 10", 10_000, 10, "gamma", [FLEXSURV], 50),
    workload(
        "Weibull mixture cure, 10k x 10", 10_000, 10, "cure", [RContender("flexsurv", SCRIPT, "cure_fit")], 50
    ),
    workload("Weibull mixture cure, 10k x 0", 10_000, 0, "cure", [LIFELINES], 50),
]


def _weibull(x):
    return stats.weibull_min(1.5, scale=np.exp(-0.5 * x / 1.5))


# The call, the distribution at x, and the share that is cured.
TRUTHS = {
    "Royston-Parmar, df 3": (partial(rp.royston_parmar, df=3), _weibull, 0),
    "the same, with a varying effect": (partial(rp.royston_parmar, df=3, varying={"x0": 1}), _weibull, 0),
    "Gompertz": (rp.parametric_ph, lambda x: stats.gompertz(0.5 * np.exp(0.5 * x)), 0),
    "piecewise": (
        partial(rp.parametric_ph, baseline="piecewise", pieces=3),
        lambda x: stats.expon(0, np.exp(-0.5 * x)),
        0,
    ),
    "gamma": (CALLS["gamma"], lambda x: stats.gamma(2, scale=np.exp(-0.5 * x) / 2), 0),
    "Weibull mixture cure": (CALLS["cure"], _weibull, 0.3),
}
DESIGNS = ("plain", "background", "clusters and weights", "visits")


def draw(random, truth, cured, design, n=400):
    """Clusters share their arm, and are alike through a normal copula, so that each row keeps its model."""
    x, noise, case = np.arange(n) // 5 % 2, random.normal(size=n), {}
    if design.startswith("clusters"):
        case = {"cluster": np.arange(n) // 5, "weights": random.uniform(0.5, 2, n)}
        noise = np.sqrt(0.7) * noise + np.sqrt(0.3) * random.normal(size=n // 5).repeat(5)
    share = special.ndtr(noise) / (1 - cured)
    failure, end = np.where(share < 1, truth(x).ppf(share), np.inf), random.uniform(1, 5, n)
    if design == "background":
        case["background"] = random.uniform(0.02, 0.1, n)
        failure = np.minimum(failure, random.exponential(1 / case["background"]))
    if design == "visits":
        first, end = np.ceil(failure * 4) / 4, np.ceil(end * 4) / 4
        return {
            "X": x,
            "time": np.where(first <= end, first - 0.25, end),
            "upper": np.where(first <= end, first, np.inf),
        }
    return case | {"X": x, "time": np.minimum(failure, end), "event": failure <= end}


def coverage(replicates=REPLICATES):
    table = []
    for k, (name, (call, truth, cured)) in enumerate(TRUTHS.items()):
        survival = lambda t, x=1: cured + (1 - cured) * truth(x).sf(t)  # noqa: B023, E731
        hazard = lambda x: (1 - cured) * truth(x).pdf(0.6) / survival(0.6, x)  # noqa: B023, E731
        checks = {
            "survival": (lambda fit: fit.survival_interval(1, 1), survival(1)),
            "hazard ratio": (lambda fit: fit.hazard_ratio_interval(1, 0, 0.6), hazard(1) / hazard(0)),
            "quartile": (lambda fit: fit.quantile_interval(1, 0.25), truth(1).ppf(0.25 / (1 - cured))),
            "restricted mean": (
                lambda fit: fit.restricted_mean_interval(1, 6),
                integrate.quad(survival, 0, 6)[0],
            ),
            "mean or cure fraction": (
                (lambda fit: fit.cure_fraction_interval(), cured)
                if cured
                else (lambda fit: fit.mean_interval(1), truth(1).mean())
            ),
        }
        for design in DESIGNS[0], DESIGNS[1 + k % 3]:
            random, hits = np.random.default_rng([k, len(design)]), []
            for _ in range(replicates):
                with warnings.catch_warnings(action="ignore"):
                    found = call(**draw(random, truth, cured, design))
                if found.success:
                    hits.append(
                        [np.prod(np.ravel(find(found)) - value) <= 0 for find, value in checks.values()]
                    )
            shares = dict(zip(checks, (f"{share:.1%}" for share in np.mean(hits, axis=0)), strict=True))
            table.append({"model": name, "rows": design, "fits": len(hits), **shares})
    return table


SUITE = Suite(
    "Benchmarks of parametric families",
    TEXT,
    WORKLOADS,
    [
        Table(
            "Coverage",
            coverage,
            f"How often 95% intervals hold the truth, in {REPLICATES:,} samples of 400 rows.",
        )
    ],
    packages=["lifelines"],
    r_packages=["rstpm2", "flexsurv"],
)
