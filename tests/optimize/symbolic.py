"""Exact derivatives of a sum of squares, written out as Python and as C."""

import ctypes
import math
import os
import shutil
import subprocess
from functools import cache

import numpy as np
import pytest

DOUBLES = ctypes.POINTER(ctypes.c_double)
VALUE = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_int, DOUBLES, ctypes.c_void_p)
ARRAY = ctypes.CFUNCTYPE(None, ctypes.c_int, DOUBLES, DOUBLES, ctypes.c_void_p)


class Node:
    """An operation on nodes and floats. A "data" node is a column, over which squares are summed."""

    __array_ufunc__ = None

    def __init__(self, operation, *operands):
        self.operation, self.operands = operation, operands
        self.is_column = operation == "data" or any(getattr(each, "is_column", False) for each in operands)

    def __neg__(self):
        return -1.0 * self

    def __pow__(self, power):
        return self if power == 1 else self * self ** (power - 1)


@cache
def node(operation, *operands):
    return Node(operation, *operands)


def operand(value):
    if isinstance(value, Node):
        return value
    return node("data", *map(float, value)) if np.ndim(value) else float(value)


def combine(operation, a, b):
    a, b = operand(a), operand(b)
    if (operation in "+-" and b == 0) or (operation in "*/" and b == 1) or (operation in "*/" and a == 0):
        return a
    if (operation == "+" and a == 0) or (operation == "*" and (a == 1 or b == 0)):
        return b
    return node(operation, a, b)


for _name, _sign in {"add": "+", "sub": "-", "mul": "*", "truediv": "/"}.items():
    setattr(Node, f"__{_name}__", lambda a, b, sign=_sign: combine(sign, a, b))
    setattr(Node, f"__r{_name}__", lambda a, b, sign=_sign: combine(sign, b, a))

exp, log, sqrt, sin, cos, atan, sign = (
    lambda a, name=name: node(name, a) for name in ("exp", "log", "sqrt", "sin", "cos", "atan", "sign")
)


@cache
def derivative(f, j):
    if not isinstance(f, Node) or f.operation in ("data", "sign"):
        return 0.0
    if f.operation == "x":
        return float(f.operands[0] == j)
    a, b = f.operands[0], f.operands[-1]
    da, db = derivative(a, j), derivative(b, j)
    return {
        "+": lambda: da + db,
        "-": lambda: da - db,
        "*": lambda: 2 * (a * da) if a is b else da * b + a * db,
        "/": lambda: (da - f * db) / b,
        "exp": lambda: f * da,
        "log": lambda: da / a,
        "sqrt": lambda: da / (2 * f),
        "sin": lambda: cos(a) * da,
        "cos": lambda: -sin(a) * da,
        "atan": lambda: da / (1 + a * a),
    }[f.operation]()


def statements(outputs):
    """The data columns and the assignments, each as {name: value}, and the outputs' names."""
    names, columns, steps = {}, {}, {}

    def visit(f):
        if not isinstance(f, Node):
            return f"({f!r})"
        if f not in names:
            if f.operation == "data":
                text = None
            elif f.operation == "x":
                text = f"x[{f.operands[0]}]"
            elif len(f.operands) == 2:
                text = f" {f.operation} ".join(map(visit, f.operands))
            else:
                text = f"{f.operation}({visit(f.operands[0])})"
            names[f] = f"v{len(names)}"
            (steps if text else columns)[names[f]] = text or f.operands
        return names[f]

    return columns, steps, [visit(f) for f in outputs]


class SumOfSquares:
    """The value (order 0), gradient (1) and Hessian (2) of the sum of the squares of `residuals(x)`."""

    def __init__(self, residuals, size):
        self.size = size
        terms = residuals([node("x", j) for j in range(size)])
        self.rows = max(map(len, statements(terms)[0].values()), default=1)
        self.value = sum(r * r if r.is_column else r * r / self.rows for r in terms)

    def outputs(self, order):
        if order == 0:
            return [self.value]
        gradient = [derivative(self.value, j) for j in range(self.size)]
        pairs = (sorted(pair) for pair in np.ndindex(self.size, self.size))
        return gradient if order == 1 else [derivative(gradient[i], j) for i, j in pairs]

    def python(self, order):
        """A function as one would write it for speed: on floats, and on arrays only for data columns."""
        outputs = self.outputs(order)
        columns, steps, names = statements(outputs)
        if columns:
            summed = [getattr(f, "is_column", False) for f in outputs]
            names = [
                f"{n}.dot(ones)" if s else f"{n} * {self.rows}" for n, s in zip(names, summed, strict=True)
            ]
        array = f"array([{', '.join(names)}])"
        result = [names[0], array, f"{array}.reshape({self.size}, -1)"][order]
        lines = ["x = x.tolist()", *(f"{name} = {text}" for name, text in steps.items()), f"return {result}"]
        scope = vars(np) | vars(math) | {"ones": np.ones(self.rows)}
        if columns:
            scope |= {name: getattr(np, name) for name in ("exp", "log", "sqrt", "sin", "cos")}
        scope |= {name: np.array(values) for name, values in columns.items()}
        failure = f"return full({(self.size,) * order}, nan)[()]"
        exec(f"def f(x):\n try: {'; '.join(lines)}\n except (ArithmeticError, ValueError): {failure}", scope)
        return scope["f"]

    def c(self, order, name):
        columns, steps, names = statements(self.outputs(order))
        lines = [f"static const double {n}_[] = {{{str(values)[1:-1]}}};" for n, values in columns.items()]
        lines.append(f"for (int i = 0; i < {self.rows}; ++i) {{")
        lines += [f"double {n} = {n}_[i];" for n in columns] + [
            f"double {n} = {t};" for n, t in steps.items()
        ]
        lines += [f"out[{k}] += {n};" for k, n in enumerate(names) if n != "(0.0)"] + ["}"]
        body = "\n".join(lines)
        if order == 0:
            body = f"double out[1] = {{0}}; {body} return *out;"
            return f"double {name}(int n, const double* x, void* data) {{ {body} }}"
        return f"void {name}(int n, const double* restrict x, double* restrict out, void* data) {{ {body} }}"


COMPILER = os.environ.get("CC", "cc").split()
HAS_COMPILER = shutil.which(COMPILER[0]) is not None


def c_library(source, directory, *options):
    if not HAS_COMPILER:
        pytest.skip("needs GCC or Clang, as cc or in CC")
    (directory / "library.c").write_text(source)
    command = [*COMPILER, "-shared", "-fPIC", *options, "library.c", "-lm"]
    subprocess.run([*command, "-o", "library.so"], cwd=directory, check=True)
    return ctypes.CDLL(str(directory / "library.so"))


def compile_all(objectives, directory, optimisation="-O2"):
    """For each objective, its value, gradient and Hessian as ctypes functions."""
    functions = [each.c(order, f"f{k}_{order}") for k, each in enumerate(objectives) for order in range(3)]
    source = "\n".join(["#include <math.h>", "#define sign(a) (((a) > 0) - ((a) < 0))", *functions])
    library = c_library(source, directory, optimisation, "-fno-math-errno")
    return [
        [kind((f"f{k}_{order}", library)) for order, kind in enumerate((VALUE, ARRAY, ARRAY))]
        for k in range(len(objectives))
    ]
