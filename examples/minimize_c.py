"""Minimise a function written in C. No Python runs between the start and the result."""

import ctypes
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np

import raphson as rp

compiler = os.environ.get("CC", "cc").split()  # GCC or Clang
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:  # Windows keeps a loaded library
    source, path = Path(__file__).with_name("rosenbrock.c"), f"{directory}/rosenbrock.so"
    subprocess.run(
        [*compiler, "-O2", "-shared", "-fPIC", "-I", rp.get_include(), source, "-o", path], check=True
    )
    library = ctypes.CDLL(path)

constants = np.array([2.0, 100.0])
result = rp.minimize(library.value, [-1.2, 1], args=(constants,), jac=library.gradient, hess=library.hessian)
print(result)
assert result.success
