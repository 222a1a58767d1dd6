"""Calls that keep a thread inside the core, for the tests of exit and of Ctrl-C."""

import ctypes
import time
from functools import partial

import numpy as np

import raphson as rp
from cox_by_definition import simulate
from optimize.symbolic import VALUE

X = np.linspace(0, 4, 20)
Y = 2 * np.exp(-X) + 0.01 * np.cos(9 * X)
CURVE = ctypes.CFUNCTYPE(
    None,
    ctypes.c_int,
    *[ctypes.POINTER(ctypes.c_double), ctypes.c_int],
    *[ctypes.POINTER(ctypes.c_double)] * 2,
    ctypes.c_void_p,
)


def decay(x, a, k):
    return a * np.exp(-k * x)


def slowly(function):
    """It gives up the GIL, as any Python code may."""

    def slow(*arguments):
        time.sleep(0.001)
        return function(*arguments)

    return slow


@CURVE
def native_decay(m, x, n, p, out, data):
    for i in range(m):
        out[i] = decay(x[i], p[0], p[1])


def every_kind_of_fit():
    small, large = simulate(1, 500, 2), simulate(1, 200_000, 2, times=20, strata=2)
    fit, curves = rp.cox(**small), np.tile(Y, (500, 1))
    bowl = slowly(lambda p: (p - 1) @ (p - 1))
    return [
        partial(rp.cox, **small),
        partial(rp.cox, **large, ties="exact", threads=2),
        partial(rp.aft, small["X"], small["time"], small["event"]),
        partial(rp.lin_ying, small["X"], small["time"], small["event"]),
        partial(fit.bootstrap, 100_000, threads=2),
        partial(rp.minimize, bowl, [0.0, 3.0]),
        partial(rp.minimize, VALUE(slowly(lambda n, x, data: (x[0] - 1) ** 2)), [0.0]),
        partial(rp.minimize, lambda p: p @ p, [1.0, 3.0], callback=slowly(lambda p: None)),
        partial(rp.root_scalar, slowly(np.cos), bracket=(1, 2)),
        partial(rp.least_squares, slowly(lambda p: decay(X, *p) - Y), [1.0, 2.0]),
        partial(rp.curve_fit, rp.compile(decay), X, Y),
        partial(rp.curve_fit_many, slowly(decay), X, curves, [1, 2]),
        partial(rp.curve_fit_many, native_decay, np.tile(X, (500, 1)), curves, [1, 2], threads=2),
    ]


def laplacian(side):
    """Of a cube of points. Its factor fills in."""
    from scipy import sparse

    line = sparse.diags_array([-1.0, 2.0, -1.0], offsets=[-1, 0, 1], shape=(side, side))
    return sparse.csr_array(sparse.kronsum(sparse.kronsum(line, line), line))


def linear_fit(matrix, called, **options):
    """Least squares, which is all factorisation. `called()` runs with each call of the residuals."""
    start = np.zeros(matrix.shape[1])
    return rp.least_squares(lambda p: called() or matrix @ p - 1, start, lambda p: matrix, **options)


def quadratic(matrix, called, **options):
    """The same for Newton's method."""
    return rp.minimize(
        lambda p: called() or p @ (matrix @ p) / 2 - p.sum(),
        np.zeros(matrix.shape[0]),
        jac=lambda p: matrix @ p - 1,
        hess=lambda p: matrix,
        method="newton",
        options=options,
    )


def indefinite(size):
    matrix = np.random.default_rng(0).normal(size=(size, size))
    return matrix + matrix.T
