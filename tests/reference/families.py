"""The families from their textbook formulas, in mpmath."""

import mpmath as mp
import numpy as np


def log_function(dist, function, z, shape=None):
    """The logarithm of W's density, survival, cdf or hazard."""
    z = mp.mpf(z)
    if function == "hazard":
        return log_function(dist, "density", z, shape) - log_function(dist, "survival", z, shape)
    if function == "density":
        return _log_density(dist, z, shape)
    log_tail, is_upper = _log_small_tail(dist, z, shape)
    if is_upper == (function == "survival"):
        return log_tail
    return mp.log1p(-mp.exp(log_tail)) if log_tail > -1e4 else mp.mpf(0)


def _log_density(dist, z, shape):
    if dist == "gengamma":
        k = mp.mpf(shape) ** -2
        return mp.log(abs(shape)) + k * mp.log(k) - mp.loggamma(k) + k * (shape * z - mp.exp(shape * z))
    if dist == "lognormal":
        return mp.log(mp.npdf(z))
    return z - 2 * mp.log1p(mp.exp(z)) if dist == "loglogistic" else z - mp.exp(z)


def _log_small_tail(dist, z, shape):
    if dist == "gengamma":
        k = mp.mpf(shape) ** -2
        x = k * mp.exp(shape * z)
        above = x > max(k, 1)
        ends = (x, mp.inf) if above else (0, x)
        return mp.log(mp.gammainc(k, *ends, regularized=True)), above == (shape > 0)
    if dist == "lognormal":
        return mp.log(mp.ncdf(-abs(z))), z > 0
    if dist == "loglogistic":
        return -mp.log1p(mp.exp(abs(z))), z > 0
    return (-mp.exp(z), True) if z > 0 else (mp.log(-mp.expm1(-mp.exp(z))), False)


def derivatives(f, at, digits=60):
    """The value, gradient and Hessian of f(*at), by central differences in high precision."""
    with mp.workdps(digits):
        h, n = mp.mpf(10) ** -12, len(at)
        unit = np.eye(n, dtype=int)

        def moved(steps):
            return f(*(mp.mpf(x) + int(step) * h for x, step in zip(at, steps, strict=True)))

        value, up, down = moved([0] * n), [moved(e) for e in unit], [moved(-e) for e in unit]
        bend = [a + b - 2 * value for a, b in zip(up, down, strict=True)]
        hessian = np.diag([float(b / h**2) for b in bend])
        for i, j in zip(*np.triu_indices(n, 1), strict=True):
            both = moved(unit[i] + unit[j]) + moved(-unit[i] - unit[j]) - 2 * value
            hessian[i, j] = hessian[j, i] = (both - bend[i] - bend[j]) / (2 * h**2)
        return (
            float(value),
            np.array([float((a - b) / (2 * h)) for a, b in zip(up, down, strict=True)]),
            hessian,
        )


def jet(f, at, digits=60):
    """The same, in the order that the core keeps them."""
    value, gradient, hessian = derivatives(f, at, digits)
    return np.array([value, *(part for j in range(len(at)) for part in (gradient[j], *hessian[: j + 1, j]))])
