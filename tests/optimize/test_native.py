import ctypes
import subprocess
from pathlib import Path

import cffi
import numba
import numpy as np
import pytest
import scipy
from numpy.testing import assert_allclose

import raphson as rp
from optimize.symbolic import ARRAY, DOUBLES, VALUE

SOURCE = Path(__file__).parents[2] / "examples" / "rosenbrock.c"
START = [-1.2, 1]
DATA = np.array([2.0, 100.0])  # the minimum is (2, 4)
NAMES = ("value", "gradient", "hessian")
PROBES = """
#include <unistd.h>
#include <signal.h>
int PyGILState_Check(void);
double holds_gil(int n, const double* x, int* held) { *held |= PyGILState_Check(); return *x * *x; }
double interrupts(int n, const double* x, void* data) { raise(SIGINT); usleep(20000); return -*x; }
void hessian(int, const double*, double*, void*);
void product(int n, const double* x, const double* p, double* out, void* data) {
  double h[4] = {0};
  hessian(n, x, h, data);
  for (int k = 0; k < 4; ++k) out[k / 2] += h[k] * p[k % 2];
}
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("native") / "library.so"
    command = ["cc", "-shared", "-fPIC", "-I", rp.get_include(), SOURCE, "-xc", "-", "-o", path]
    subprocess.run(command, input=PROBES, text=True, check=True)
    return ctypes.CDLL(str(path))


def solve(functions, args=()):
    for order in range(3):
        result = rp.minimize(functions[0], START, args, None, *functions[1 : order + 1])
        assert result.success
        assert_allclose(result.x, [2, 4], rtol=1e-6)


def typed(library):
    return [kind((name, library)) for kind, name in zip((VALUE, ARRAY, ARRAY), NAMES, strict=True)]


def capsule(function, name):
    new = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
    return new(("PyCapsule_New", ctypes.pythonapi))(ctypes.cast(function, ctypes.c_void_p), name, None)


@pytest.mark.parametrize(
    "data",
    [DATA, DATA.ctypes.data_as(ctypes.c_void_p), DATA.ctypes.data_as(DOUBLES), (ctypes.c_double * 2)(2, 100)],
)
def test_ctypes(library, data):
    solve(typed(library), (data,))
    solve([library[name] for name in NAMES], (data,))


def test_cffi(library):
    ffi = cffi.FFI()
    ffi.cdef("double value(int, const double*, void*); void gradient(int, const double*, double*, void*);")
    opened = ffi.dlopen(library._name)
    solve([opened.value, opened.gradient], (ffi.new("double[]", [2, 100]),))
    with pytest.raises(TypeError, match="C signature"):
        rp.minimize(opened.gradient, START)


def test_low_level_callable(library):
    solve([scipy.LowLevelCallable(f, DATA.ctypes.data_as(ctypes.c_void_p)) for f in typed(library)])
    with pytest.raises(TypeError, match="C signature"):
        rp.minimize(scipy.LowLevelCallable(typed(library)[1]), START)


def test_capsule(library):
    solve(
        [
            capsule(library.value, b"double (int n, const double *x, void *data)"),
            capsule(library.gradient, None),
        ],
        DATA,
    )
    with pytest.raises(TypeError, match=r"fun has the C signature 'double \(double\)'"):
        rp.minimize(capsule(library.value, b"double (double)"), START)


def test_numba():
    value = numba.cfunc("float64(intc, CPointer(float64), voidptr)")(lambda n, x, data: (x[0] - 3) ** 2 - 4)
    assert_allclose(rp.minimize(value, 0).x, 3)
    assert_allclose(rp.root_scalar(value, bracket=(3, 9)).root, 5)
    with pytest.raises(TypeError, match="C signature"):
        rp.minimize(numba.cfunc("float64(intc, CPointer(float32), voidptr)")(lambda n, x, data: x[0]), 0)


def test_native_and_python_functions_mix(library):
    seen = []
    gradient = lambda x, _: [2 * (x[0] - 2) - 400 * x[0] * (x[1] - x[0] ** 2), 200 * (x[1] - x[0] ** 2)]  # noqa: E731
    result = rp.minimize(library.value, START, (DATA,), jac=gradient, callback=seen.append)
    assert_allclose([result.x, seen[-1]], [[2, 4]] * 2)


def test_the_gil_is_released(library):
    held = ctypes.c_int(0)
    assert rp.minimize(library.holds_gil, 1, (held,)).success
    assert held.value == 0


def test_ctrl_c(library):
    with pytest.raises(KeyboardInterrupt):
        rp.minimize(library.interrupts, 1, method="nelder-mead")


def test_mistakes_are_refused(library):
    value, gradient, _ = typed(library)
    for given, error, message in [
        ({"fun": gradient}, TypeError, "fun has the C signature"),
        ({"jac": value}, TypeError, "jac has the C signature"),
        ({"fun": ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_double)(abs)}, TypeError, "signature"),
        ({"fun": VALUE()}, ValueError, "null"),
        ({"jac": True}, ValueError, "jac=True"),
        ({"hessp": gradient}, TypeError, "hessp has the C signature"),
        ({"args": (2.0,)}, TypeError, "user data"),
        ({"args": (DATA, DATA)}, ValueError, "one pointer"),
        ({"args": (np.ones(4)[::2],)}, ValueError, "contiguous"),
    ]:
        with pytest.raises(error, match=message):
            rp.minimize(**{"fun": value, "x0": START, "args": (DATA,)} | given)


def test_hessian_products(library):
    value, gradient, _ = typed(library)
    result = rp.minimize(value, START, (DATA,), jac=gradient, hessp=library["product"])
    assert (result.success, result.method) == (True, "newton-cg")
    assert result.nhev > result.nit
    assert_allclose(result.x, [2, 4], rtol=1e-6)
