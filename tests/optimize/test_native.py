import ctypes
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cffi
import numba
import numpy as np
import pytest
import scipy
from numpy.testing import assert_allclose

import raphson as rp
from busy import CURVE, X, Y, native_decay
from optimize.symbolic import ARRAY, DOUBLES, VALUE, c_library

SOURCE = Path(__file__).parents[2] / "examples" / "rosenbrock.c"
START = [-1.2, 1]
DATA = np.array([2.0, 100.0])  # the minimum is (2, 4)
NAMES = ("value", "gradient", "hessian")
PROBES = """
#include <unistd.h>
#include <signal.h>
int (*gil_check)(void);
double holds_gil(int n, const double* x, int* held) { *held |= gil_check(); return *x * *x; }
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
    return c_library(PROBES, tmp_path_factory.mktemp("native"), "-I", rp.get_include(), SOURCE)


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
    check = ctypes.cast(ctypes.pythonapi.PyGILState_Check, ctypes.c_void_p)
    ctypes.c_void_p.in_dll(library, "gil_check").value = check.value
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


def divide_value(n, x, data):
    return (x[0] - 3) / int(x[0] < 1.5)


def divide_array(n, x, out, data):
    out[0] = (x[0] - 3) / int(x[0] < 1.5)


def divide_curve(m, x, n, p, out, data):
    for i in range(m):
        out[i] = p[0] * x[i] / int(p[0] < 1.5)


def dividers(kind):
    """Functions that divide by zero on the way from 1 to their solution, 3."""
    functions = divide_value, divide_array, divide_curve
    if kind == "ctypes":
        return [wrap(f) for wrap, f in zip((VALUE, ARRAY, CURVE), functions, strict=True)]
    signatures = ["double(int, *, data)", "void(int, *, *, data)", "void(int, *, int, *, *, data)"]
    if kind == "cffi":
        wrap, words = cffi.FFI().callback, {"*": "double *", "data": "void *"}
    else:
        wrap, words = numba.cfunc, {"int": "intc", "*": "CPointer(float64)", "data": "voidptr"}
    for word, replacement in words.items():
        signatures = [signature.replace(word, replacement) for signature in signatures]
    return [wrap(signature)(f) for signature, f in zip(signatures, functions, strict=True)]


@pytest.mark.parametrize("kind", ["numba", "ctypes", "cffi"])
def test_an_exception_reaches_the_caller(kind, capfd):
    value, array, curve = dividers(kind)
    hook, curves = sys.unraisablehook, np.tile(3 * X, (200, 1))
    for call in [
        lambda: rp.minimize(value, 2),
        lambda: rp.minimize(lambda x: (x[0] - 3) ** 2, 1, jac=array),
        lambda: rp.root_scalar(value, x0=1),
        lambda: rp.least_squares(array, [1], n_residuals=1),
        lambda: rp.curve_fit(curve, X, 3 * X, [1]),
        lambda: rp.curve_fit(lambda x, a: a * x, X, 3 * X, [2], jac=curve),
        lambda: rp.curve_fit_many(curve, X, curves, [1], threads=2),
        lambda: rp.curve_fit_many(curve, curves / 3, curves, [1], threads=2),
    ]:
        with pytest.raises(ZeroDivisionError) as raised:
            call()
        assert kind == "numba" or "divide_" in traceback.extract_tb(raised.tb)[-1].name
        assert sys.unraisablehook is hook
    assert capfd.readouterr().err == ""


def test_an_exception_reaches_only_its_own_thread():
    def fit(k):
        try:
            return rp.curve_fit(
                CURVE(divide_curve) if k % 2 else native_decay, X, Y if k % 2 == 0 else 3 * X, [1, 1]
            ).success
        except ZeroDivisionError:
            return "raised"

    hook = sys.unraisablehook
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fit, range(40))) == [True, "raised"] * 20
    assert sys.unraisablehook is hook


def test_a_failing_finaliser_is_not_the_function_s_exception(monkeypatch):
    class Fails:
        def __del__(self):
            raise KeyError

    reported = []
    monkeypatch.setattr(sys, "unraisablehook", lambda report: reported.append(report.exc_type))
    found = rp.root_scalar(VALUE(lambda n, x, data: Fails() and x[0] - 3), x0=1)
    assert found.root == pytest.approx(3)
    assert reported == [KeyError] * found.function_calls
