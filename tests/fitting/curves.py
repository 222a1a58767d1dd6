"""Models and data that the fitting tests share."""

import numpy as np


def line(x, a, b):
    return a * x + b


LINE_X = np.arange(10.0)
LINE_Y = 2 * LINE_X + 1 + 0.1 * (-1) ** LINE_X


def decay(x, a, k, c):
    return a * np.exp(-k * x) + c


def decay_jacobian(x, a, k, c):
    e = np.exp(-k * x)
    return np.column_stack([e, -a * x * e, np.ones_like(x)])


X = np.linspace(0, 4, 53)
Y = decay(X, 2.5, 1.3, 0.5) + np.random.default_rng(1).normal(0, 0.05, X.size)
START = [1.0, 0.5, 0.0]


def linear_fit(design, y, covariance=None):
    """The estimates and their scaled covariance, by the algebra of generalised least squares."""
    if covariance is not None:
        root = np.linalg.cholesky(covariance)
        design, y = np.linalg.solve(root, design), np.linalg.solve(root, y)
    inverse = np.linalg.pinv(design)
    params = inverse @ y
    return params, inverse @ inverse.T * np.sum((y - design @ params) ** 2) / (len(y) - len(params))


LINE_DESIGN = np.column_stack([LINE_X, np.ones(10)])
LINE_PARAMS, LINE_COV = linear_fit(LINE_DESIGN, LINE_Y)
LINE_SE = np.sqrt(np.diag(LINE_COV))
