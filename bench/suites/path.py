"""Lasso paths."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from harness import Contender, RContender, Role, Suite, Table, Workload
from scipy import sparse, special

import raphson as rp

TEXT = """
Each contender fits the lasso at the same 100 values of lambda, from the least that gives all zeros down to
0.01 of it. Dense columns are normal, standardised and correlated at 0.2, and 20 of them matter. The sparse X
has 1% ones. raphson is timed through `rp.cox_path` and `rp.glm_path`, from X in C order or compressed rows,
with its input checks. Each peer gets the layout that it prefers, keeps its default tolerance, and is
timed once.

| peer | call |
|---|---|
| glmnet 5.0 | `glmnet(X, y, lambda=)`. A Cox path is ended after 3,000 passes, as a wide one takes minutes. |
| adelie 1.1.52 | `grpnet(X, glm, lmda_path=, early_exit=False)`, on one thread |
| scikit-survival | `CoxnetSurvivalAnalysis(alphas=, l1_ratio=1)`. It may end a path early. |
| skglm 0.5 | `ProxNewton`, started from the previous lambda, after its compilation. It is ended after 6 s. |

A contender's *difference* is raphson's largest optimality residual over its own, so it agrees if raphson's is
no worse. Ten folds are compared with eleven paths of each peer, which is less than their own cross-validation
takes. adelie needs NumPy 1: install it and skglm in another environment, and name its Python in `PATH_PEERS`.
"""

PEERS = Path(__file__).with_name("_path_peers.py")
SHAPES = {
    "200 x 500": (200, 500),
    "500 x 20,000": (500, 20_000),
    "10,000 x 1,000": (10_000, 1000),
    "100,000 x 200": (100_000, 200),
    "sparse 100,000 x 5,000": (100_000, 5000),
}
RESIDUALS: dict[tuple[str, str], dict[str, str]] = {}


@dataclass(frozen=True, eq=False)
class Problem:
    model: str
    shape: str
    X: Any
    outcome: dict[str, Any]
    scales: Any
    lambdas: Any = None

    def slopes(self, eta):
        """Those of the log-likelihood per row, for each column of predictors. No times tie."""
        if self.model == "logistic":
            return (self.outcome["y"][:, None] - special.expit(eta)) / len(eta)
        event, risks = self.outcome["event"][:, None], np.exp(eta - eta.max(axis=0))
        order, hazards = np.argsort(self.outcome["time"]), np.empty_like(eta)
        hazards[order] = np.cumsum(event[order] / np.cumsum(risks[order][::-1], axis=0)[::-1], axis=0)
        return (event - risks * hazards) / len(eta)

    def residual(self, coef, intercept):
        """The largest violation of the optimality conditions, over lambda."""
        lambdas, slopes = self.lambdas[: len(coef), None], self.slopes(self.X @ coef.T + intercept)
        means = np.ravel(self.X.mean(axis=0))
        pulls = ((self.X.T @ slopes).T - np.outer(slopes.sum(axis=0), means)) / self.scales / lambdas
        return float(np.where(coef == 0, np.abs(pulls) - 1, np.abs(pulls - np.sign(coef))).max())

    def arrays(self):
        if not sparse.issparse(self.X):
            return self.outcome | {"X": self.X, "lambdas": self.lambdas}
        rows, columns = self.X.nonzero()
        cells = {"rows": rows, "columns": columns, "shape": np.array(self.X.shape)}
        return self.outcome | cells | {"lambdas": self.lambdas}


def simulate(model, shape):
    n, p = SHAPES[shape]
    random, coef = np.random.default_rng([n, p]), np.zeros(p)
    coef[:20] = np.resize([0.4, -0.4], 20) * random.uniform(0.5, 1, 20)
    if shape.startswith("sparse"):
        X, coef = sparse.random(n, p, 0.01, "csr", rng=random, data_rvs=np.ones), 2.5 * coef
        scales = np.sqrt((means := np.ravel(X.mean(axis=0))) * (1 - means))
    else:
        X = np.sqrt(0.8) * random.normal(size=(n, p)) + np.sqrt(0.2) * random.normal(size=(n, 1))
        X, scales = (X - X.mean(axis=0)) / X.std(axis=0), np.ones(p)
    failure, censoring = random.exponential(np.exp(-X @ coef)), random.exponential(3, n)
    outcome = {"time": np.minimum(failure, censoring), "event": failure < censoring}
    if model == "logistic":
        outcome = {"y": (random.logistic(size=n) < X @ coef).astype(float)}
    fit = rp.glm_path if model == "logistic" else rp.cox_path
    return Problem(
        model, shape, X, outcome, scales, fit(X, **outcome, n_lambdas=1).lambdas * np.geomspace(1, 0.01, 100)
    )


def judged(problem, name, coef, intercept):
    residual = problem.residual(coef, intercept)
    early = f" ({len(coef)} lambdas)" * (len(coef) < len(problem.lambdas))
    RESIDUALS.setdefault((problem.model, problem.shape), {})[name] = f"{residual:.1e}{early}"
    return residual


@dataclass(frozen=True)
class Ours:
    name: str
    role: Role
    options: dict[str, Any]
    tolerance = None

    def measure(self, problem, budget):
        fit = rp.glm_path if problem.model == "logistic" else rp.cox_path
        call = partial(fit, problem.X, **problem.outcome, lambdas=problem.lambdas, **self.options)
        seconds, path = Contender(self.name, lambda _: call).measure(None, budget)
        assert path.success
        return seconds, judged(problem, "raphson", path.coef, getattr(path, "intercept", 0))


def by_glmnet(problem):
    seconds, found = RContender("glmnet", PEERS.with_suffix(".R")).measure(problem.arrays(), 0)
    cells = np.array(found["values"]), np.array(found["columns"], int), np.array(found["starts"], int)
    coef = sparse.csr_matrix(cells, (len(cells[2]) - 1, problem.X.shape[1])).toarray()
    return seconds, coef, np.array(found["intercept"]) if problem.model == "logistic" else 0


def by_sksurv(problem):
    from sksurv.linear_model import CoxnetSurvivalAnalysis
    from sksurv.util import Surv

    X, y = np.asfortranarray(problem.X), Surv.from_arrays(problem.outcome["event"], problem.outcome["time"])
    start = perf_counter()
    fit = CoxnetSurvivalAnalysis(alphas=problem.lambdas, l1_ratio=1.0, copy_X=False).fit(X, y)
    return perf_counter() - start, fit.coef_.T, 0


def elsewhere(name, problem):
    with tempfile.TemporaryDirectory() as folder:
        np.savez(file := Path(folder, "case.npz"), **problem.arrays(), scales=problem.scales)
        subprocess.run([os.environ["PATH_PEERS"], PEERS, name, file], check=True)
        with np.load(file) as found:
            return float(found["seconds"]), found["coef"], found["intercept"]


FITS = {
    "glmnet": by_glmnet,
    "adelie": partial(elsewhere, "adelie"),
    "scikit-survival": by_sksurv,
    "skglm": partial(elsewhere, "skglm"),
}
TIMED: dict[tuple[str, str, str], tuple[float, float]] = {}


@dataclass(frozen=True)
class Peer:
    name: str
    paths: int = 1
    role = Role.PEER
    tolerance = None

    def measure(self, problem, budget):
        if (key := (self.name, problem.model, problem.shape)) not in TIMED:
            seconds, coef, intercept = FITS[self.name](problem)
            TIMED[key] = seconds, judged(problem, self.name, coef, intercept)
        return self.paths * TIMED[key][0], TIMED[key][1]


def workload(model, shape, peers, target, folds=None):
    contenders = [Ours("raphson", Role.OURS, {"cv": folds})]
    if folds is None:
        contenders.append(Ours("raphson, one thread", Role.ONE_THREAD, {"threads": 1}))
    contenders += [Peer(name, 1 + (folds or 0)) for name in peers]
    name = f"{model}, {shape}" + (f", {folds} folds" if folds else "")
    judge = {"difference": lambda ours, theirs: ours / theirs, "tolerance": 1.001}
    return Workload(
        name, partial(simulate, model, shape), contenders, target=target, quick=target is None, **judge
    )


def workloads():
    small, wide, square, tall, ones = SHAPES
    cox, logistic = ["glmnet", "adelie", "scikit-survival"], ["glmnet", "adelie", "skglm"]
    yield workload("Cox", small, cox, None)
    for shape, target in (wide, 3), (square, 3), (tall, 4):
        yield workload("Cox", shape, cox, target)
    yield workload("Cox", ones, cox[:2], 4)
    for shape in wide, square:
        yield workload("Cox", shape, cox, 6, folds=10)
    for shape in wide, square, tall, ones:
        yield workload("logistic", shape, logistic, 2)


def residuals():
    names = ["raphson", *FITS]
    return [
        {"path": ", ".join(key)} | {name: own.get(name, "") for name in names}
        for key, own in RESIDUALS.items()
    ]


SUITE = Suite(
    "Lasso path benchmarks",
    TEXT,
    list(workloads()),
    [
        Table(
            "Optimality residuals",
            residuals,
            "The largest violation on any column at any lambda, over that lambda.",
            quick=True,
        )
    ],
    packages=["scikit-survival"],
    r_packages=["glmnet"],
)
