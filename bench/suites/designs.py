"""Categorical and sparse columns."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from harness import Suite, Table, Workload, ours
from harness.timing import best_time
from suites._glm_peers import GLUM

import raphson as rp

TEXT = """
Each contender takes a pandas frame with categorical columns, fits a Poisson regression and computes the
covariance. glum's call is `GeneralizedLinearRegressor`, unpenalised, with `store_covariance_matrix=True`.
"""


def simulate_table(n, numbers, levels):
    """A frame of normal columns and factors with so many levels, and its linear predictor."""
    random = np.random.default_rng([n, numbers, *levels])
    columns = {f"x{j}": random.normal(size=n) for j in range(numbers)}
    eta = sum(columns.values()) * 0.5 / np.sqrt(numbers)
    for j, count in enumerate(levels):
        codes = random.integers(0, count, n)
        columns[f"f{j}"] = pd.Categorical.from_codes(codes, [f"level {k}" for k in range(count)])
        eta += random.normal(0, 0.2, count)[codes]
    return pd.DataFrame(columns), eta


def follow_up(eta):
    random = np.random.default_rng(len(eta))
    time, censoring = random.exponential(np.exp(-eta)), random.exponential(2, len(eta))
    return np.minimum(time, censoring), time < censoring


def simulate_counts(n):
    X, eta = simulate_table(n, 5, [100, 80, 50, 30, 20, 10, 8, 5])
    y = np.random.default_rng(n).poisson(np.exp(eta - 1)).astype(float)
    return {"X": X, "y": y, "family": "poisson"}


def by_raphson(data, threads=None):
    def fit():
        found = rp.glm(**data, threads=threads)
        return {"coef": found.coef, "cov": found.cov}

    return fit


def categorical_cox(n):
    X, eta = simulate_table(n, 5, [200, 50])
    return partial(rp.cox, X, *follow_up(eta))


def dense_cox(n):
    X, eta = simulate_table(n, 20, [])
    return partial(rp.cox, np.ascontiguousarray(X), *follow_up(eta))


def seconds(call):
    found, fit = best_time(call, 2.0)
    assert fit.success, fit.message
    return found


def peak_megabytes(n):
    """Of a new process that makes the table and fits it."""
    code = (
        f"import sys; sys.path[:0] = {[str(Path(__file__).parent), *sys.path]!r}; import designs; "
        f"designs.categorical_cox({n})(); "
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    return int(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout) / 1000


def cox_rows(n):
    dense, categorical = seconds(dense_cox(n)), seconds(categorical_cox(n))
    return [
        {
            "rows": f"{n:,}",
            "20 numbers, ms": round(1000 * dense),
            "5 numbers and 250 levels, ms": round(1000 * categorical),
            "ratio": round(categorical / dense, 1),
            "peak of the process, MB": round(peak_megabytes(n)),
        }
    ]


def rare_indicators(n, p):
    random = np.random.default_rng([n, p])
    X = (random.random((n, p)) < np.geomspace(0.0005, 0.02, p)).astype(float)
    return X, *follow_up(X @ random.normal(0, 0.5, p) - 1)


def firth_rows(n, p):
    import scipy.sparse

    X, time, event = rare_indicators(n, p)
    forms = {
        "a dense array": X,
        "a sparse matrix": scipy.sparse.csr_array(X),
        "plus one, so without zeros": X + 1,
    }
    return [
        {"X": name, "ms": round(1000 * seconds(partial(rp.cox, x, time, event, firth=True)))}
        for name, x in forms.items()
    ]


def wide_ridge_rows(n, p):
    X = np.random.default_rng([n, p]).normal(size=(n, p))
    fit = partial(rp.cox, X, *follow_up(X[:, :20].sum(axis=1) / 5), ridge=100.0)
    columns, expected = best_time(partial(fit, init=0.0), 2.0)
    rows, found = best_time(fit, 2.0)
    assert found.success
    assert expected.success
    return [
        {
            "in the columns' space, ms": round(1000 * columns),
            "by default, ms": round(1000 * rows),
            "ratio": round(columns / rows, 1),
            "with `se`, ms": round(1000 * best_time(lambda: fit().se, 2.0)[0]),
            "largest difference in `coef`": f"{np.abs(found.coef - expected.coef).max():.0e}",
        }
    ]


FITS = [*ours(by_raphson, lambda result: result), GLUM]
COX = "Factors of 200 and 50 levels. The targets are 8 times the dense fit's time, and 400 MB."
FIRTH = "Each column marks between 0.05% and 2% of the rows."
WIDE = """
By default the fit is solved in the space of the rows, and its covariance is formed when it is read. With
`init=0.0` it is solved in that of the columns. The target is a ratio of 30.
"""

SUITE = Suite(
    "Categorical and sparse benchmarks",
    TEXT,
    [
        Workload("Poisson, 600k rows, 300 columns", partial(simulate_counts, 600_000), FITS, target=2),
        Workload("Poisson, 30k rows, 300 columns", partial(simulate_counts, 30_000), FITS, quick=True),
    ],
    [
        Table("Cox, 1M rows", partial(cox_rows, 1_000_000), COX),
        Table("Cox, 50k rows", partial(cox_rows, 50_000), quick=True),
        Table("Firth's Cox, 40k x 200 rare indicators", partial(firth_rows, 40_000, 200), FIRTH),
        Table("Firth's Cox, 4k x 50 rare indicators", partial(firth_rows, 4000, 50), quick=True),
        Table("Ridge Cox, 500 x 4,000", partial(wide_ridge_rows, 500, 4000), WIDE),
        Table("Ridge Cox, 100 x 800", partial(wide_ridge_rows, 100, 800), quick=True),
    ],
    packages=["glum"],
)
