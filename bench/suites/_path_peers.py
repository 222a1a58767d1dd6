"""Times a peer in an environment of its own: python _path_peers.py <peer> <file of data and then results>."""

import sys
from pathlib import Path
from time import perf_counter

import numpy as np
from scipy import sparse


def by_adelie(X, data):
    import adelie

    cox = "time" in data
    glm = (
        adelie.glm.binomial(data["y"])
        if not cox
        else adelie.glm.cox(
            np.zeros(X.shape[0]), data["time"], data["event"].astype(float), tie_method="breslow"
        )
    )
    # A sparse X is not centred, so its scales go into the penalty.
    penalty = data["scales"] if sparse.issparse(X) else None
    X = adelie.matrix.sparse(X) if sparse.issparse(X) else adelie.matrix.dense(X)
    settings = {
        "lmda_path": data["lambdas"],
        "intercept": not cox,
        "early_exit": False,
        "progress_bar": False,
    }
    state = adelie.grpnet(X, glm, penalty=penalty, **settings)
    return state.betas.toarray(), state.intercepts


def by_skglm(X, data):
    from skglm import GeneralizedLinearEstimator, datafits, penalties, solvers

    solver, points = solvers.ProxNewton(warm_start=True), []
    model = GeneralizedLinearEstimator(datafits.Logistic(), solver=solver)
    X = X.multiply(1 / data["scales"]).tocsc() if sparse.issparse(X) else X
    deadline = perf_counter() + 6
    for value in data["lambdas"]:
        if len(points) > 1 and perf_counter() > deadline:
            break
        model.penalty = penalties.L1(value)
        model.fit(X, data["y"])
        points.append((model.coef_.ravel() / data["scales"], float(np.ravel(model.intercept_)[0])))
    return tuple(map(np.array, zip(*points, strict=True)))


if __name__ == "__main__":
    fit, file = globals()[f"by_{sys.argv[1]}"], Path(sys.argv[2])
    data = {name: np.asarray(value) for name, value in np.load(file).items()}
    if "X" in data:
        X = np.asfortranarray(data["X"])
    else:
        X = sparse.csc_matrix((np.ones(len(data["rows"])), (data["rows"], data["columns"])), data["shape"])
    few = {name: data[name][:200] for name in ("time", "event", "y") if name in data}
    fit(
        X[:200].copy() if sparse.issparse(X) else np.asfortranarray(X[:200]),
        data | few | {"lambdas": data["lambdas"][:2]},
    )  # imports and compiles
    start = perf_counter()
    coef, intercept = fit(X, data)
    np.savez(file, seconds=perf_counter() - start, coef=coef, intercept=intercept)
