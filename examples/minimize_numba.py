"""Fit the location and scale of a Cauchy sample, with a likelihood that numba compiles."""

import numba
import numpy as np

import raphson as rp

SIZE = 500


@numba.cfunc("float64(intc, CPointer(float64), voidptr)")
def loglik(n, x, data):
    location, scale = x[0], x[1]
    total = 0.0
    for value in numba.carray(data, SIZE, np.float64):
        total -= np.log(np.pi * scale * (1 + ((value - location) / scale) ** 2))
    return total


sample = 3 + 0.5 * np.random.default_rng(0).standard_cauchy(SIZE)
result = rp.maximize(loglik, [0, 1], args=(sample,), bounds=[(None, None), (1e-6, None)])
print(result)
assert result.success
