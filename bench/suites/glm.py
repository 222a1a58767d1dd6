"""Generalized linear models."""

from functools import partial

import numpy as np
import threadpoolctl
from harness import Contender, Suite, Workload, ours
from suites._glm_peers import GLUM, R

import raphson as rp

TEXT = """
Each contender fits a logistic or Poisson regression and computes the covariance. raphson is timed through
`rp.glm`, with its input checks. Columns are independent and normal, unless the workload says otherwise.

| peer | call |
|---|---|
| scikit-learn | `LogisticRegression` or `PoissonRegressor`, unpenalised, then one information matrix |
| statsmodels | `Logit` or `Poisson`, by Newton's method |
| glum | `GeneralizedLinearRegressor`, unpenalised, with `store_covariance_matrix=True` |
| R | `glm.fit`, then `chol2inv` |

scikit-learn is timed with its L-BFGS and its Newton solver, and also on one thread, which can be quicker.
The screen's peer is a loop over statsmodels that starts from the fit without the feature.
"""


def simulate(n, p, family, *, unscaled=False):
    """Arguments for `rp.glm`."""
    random = np.random.default_rng([n, p])
    X = random.normal(size=(n, p))
    if unscaled:
        X = np.sqrt(0.2) * X + np.sqrt(0.8) * random.normal(size=(n, 1))
    eta = X @ (np.resize([1.0, -1.0], p) * random.uniform(0.3, 1.0, p) / np.sqrt(p)) - 0.5
    y = random.poisson(np.exp(eta)) if family == "poisson" else random.logistic(size=n) < eta
    return {"X": (X + 1) * np.geomspace(1, 10, p) if unscaled else X, "y": y.astype(float), "family": family}


def by_raphson(data, threads=None):
    def fit():
        found = rp.glm(**data, threads=threads)
        return {"coef": found.coef, "cov": found.cov}

    return fit


def by_sklearn(solver, data):
    from sklearn.linear_model import LogisticRegression, PoissonRegressor

    X, poisson, settings = data["X"], data["family"] == "poisson", {"tol": 1e-8, "max_iter": 1000}
    model = partial(PoissonRegressor, alpha=0) if poisson else partial(LogisticRegression, C=np.inf)

    def fit():
        found = model(solver=solver, **settings).fit(X, data["y"])
        weights = found.predict(X) if poisson else found.predict_proba(X).prod(axis=1)
        scaled, border = X * np.sqrt(weights)[:, None], weights @ X
        information = np.block([[weights.sum(), border], [border[:, None], scaled.T @ scaled]])
        return {"coef": np.append(found.intercept_, found.coef_), "cov": np.linalg.inv(information)}

    return fit


def by_statsmodels(data):
    from statsmodels.discrete.discrete_model import Logit, Poisson

    X = np.column_stack([np.ones(len(data["y"])), data["X"]])
    model = Poisson if data["family"] == "poisson" else Logit

    def fit():
        found = model(data["y"], X, check_rank=False).fit(disp=False)
        return {"coef": found.params, "cov": found.cov_params()}

    return fit


def on_one_thread(solver, data):
    fit = by_sklearn(solver, data)  # which loads the libraries that are to be limited
    return threadpoolctl.ThreadpoolController().wrap(limits=1)(fit)


FITS = [
    *ours(by_raphson, lambda result: result),
    Contender("scikit-learn, L-BFGS", partial(by_sklearn, "lbfgs"), tolerance=1e-4),
    Contender("scikit-learn, Newton", partial(by_sklearn, "newton-cholesky")),
    Contender("scikit-learn, L-BFGS, one thread", partial(on_one_thread, "lbfgs"), tolerance=1e-4),
    Contender("scikit-learn, Newton, one thread", partial(on_one_thread, "newton-cholesky")),
    Contender("statsmodels", by_statsmodels),
    GLUM,
    R,
]


def simulate_screen():
    return simulate(1000, 3, "binomial") | {"features": np.random.default_rng(0).normal(size=(1000, 2000))}


def screen(data, threads=None):
    return partial(
        rp.screen, data["features"], data["y"], covariates=data["X"], model="binomial", threads=threads
    )


def screen_by_statsmodels(data):
    from statsmodels.discrete.discrete_model import Logit

    y, X = data["y"], np.column_stack([np.ones(1000), data["X"], np.zeros(1000)])

    def loop():
        start, rows = np.append(Logit(y, X[:, :-1]).fit(disp=False).params, 0), []
        for X[:, -1] in data["features"].T:
            found = Logit(y, X, check_rank=False).fit(start, disp=False)
            rows.append((found.params[-1], found.bse[-1]))
        return dict(zip(("coef", "se"), np.transpose(rows), strict=True))

    return loop


def workload(name, n, p, family, target, **options):
    return Workload(name, partial(simulate, n, p, family, **options), FITS, target=target, quick=n <= 10_000)


def workloads():
    for size, n, target in ("1M", 1_000_000, 8), ("100k", 100_000, 5):
        for name, family in ("logistic", "binomial"), ("Poisson", "poisson"):
            yield workload(f"{name}, {size} x 20", n, 20, family, target)
    yield workload("logistic, 100k x 20, correlated and unscaled", 100_000, 20, "binomial", 5, unscaled=True)
    yield workload("logistic, 20k x 200", 20_000, 200, "binomial", 3)
    yield workload("logistic, 200 x 5", 200, 5, "binomial", 8)
    screens = ours(screen, lambda found: {"coef": found.coef, "se": found.se})
    contenders = [*screens, Contender("statsmodels", screen_by_statsmodels)]
    yield Workload("logistic screen, 1,000 rows, 2,000 features", simulate_screen, contenders, target=30)


SUITE = Suite(
    "Generalized linear model benchmarks",
    TEXT,
    list(workloads()),
    packages=["scikit-learn", "statsmodels", "glum"],
    r_packages=["stats"],
)
