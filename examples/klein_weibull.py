"""Example A.2 of Klein and Moeschberger: a Weibull likelihood, S(t) = exp(-lambda t^alpha), three ways."""

import numpy as np

import raphson as rp

t = np.array([2.57, 0.58, 0.82, 1.02, 0.78, 0.46, 1.04, 0.43, 0.69, 1.37])
n, log_t = len(t), np.log(t)


def loglik(p):
    rate, shape = p
    if rate <= 0 or shape <= 0:
        return -np.inf
    return n * np.log(rate * shape) + (shape - 1) * log_t.sum() - rate * np.sum(t**shape)


def score(p):
    rate, shape = p
    return [n / rate - np.sum(t**shape), n / shape + log_t.sum() - rate * t**shape @ log_t]


def hessian(p):
    rate, shape = p
    cross = -(t**shape) @ log_t
    return [[-n / rate**2, cross], [cross, -n / shape**2 - rate * t**shape @ log_t**2]]


# The book stops when no entry of the score exceeds 0.1.
for method, options in [("steepest", {}), ("newton", {}), ("marquardt", {"gamma": 0.5})]:
    options |= {"gtol": 0.1, "history": True}
    trace = rp.maximize(loglik, [1.024, 1], method=method, jac=score, hess=hessian, options=options)
    print(method, trace.history, sep="\n", end="\n\n")

best = rp.maximize(loglik, [1.024, 1], jac=score, hess=hessian)
print("maximum", best.x, "log-likelihood", best.fun)
print("standard errors", np.sqrt(np.diag(np.linalg.inv(-best.hess))))
