"""NumPy's and scipy.special's elementwise functions, by name, in terms of a graph's operations."""

import math
from collections.abc import Callable
from typing import Any

from raphson._compile.graph import Node


def _operation(op: str) -> Callable[..., Node]:
    return lambda first, *others: first.apply(op, *others)


def _true(a: Node) -> Node:
    return a.apply("not_equal", 0)


def _ignoring_nan(op: str) -> Callable[[Node, Node], Node]:
    return lambda a, b: a.apply("equal", a).apply(
        "where", b.apply("equal", b).apply("where", a.apply(op, b), a), b
    )


def _log_gamma(a: Node) -> Node:
    return a.apply("gammaln")


def _times_log(a: Node, log: Node) -> Node:
    """Zero where `a` is, and yet with its slope in `a`."""
    return a.apply("equal", 0).apply("where", a.apply("chain", log), a * log)


def _sinc(a: Node) -> Node:
    """Near zero it is the series, since the quotient's derivatives cancel there."""
    y = math.pi * a
    square = y * y
    series = 1 - square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72 * (1 - square / 110))))
    return square.apply("less", 0.01).apply("where", series, y.apply("sin") / y)


_SAME_NAME = """
    add subtract multiply divide negative absolute sign minimum maximum sqrt cbrt hypot
    exp exp2 expm1 log log2 log10 log1p logaddexp sin cos tan arcsin arccos arctan arctan2
    sinh cosh tanh arcsinh arccosh arctanh floor ceil trunc rint remainder floor_divide
    erf erfc gamma gammaln expit log_ndtr where
"""

NUMERIC: dict[str, Callable[..., Node]] = {name: _operation(name) for name in _SAME_NAME.split()} | {
    "positive": lambda a: a,
    "fabs": _operation("absolute"),
    "square": lambda a: a * a,
    "reciprocal": lambda a: 1 / a,
    "power": pow,
    "float_power": pow,
    "fmin": _ignoring_nan("minimum"),
    "fmax": _ignoring_nan("maximum"),
    "heaviside": lambda a, middle: a.apply("equal", 0).apply("where", middle, 0.5 * a.apply("sign") + 0.5),
    "logaddexp2": lambda a, b: (a * math.log(2)).apply("logaddexp", b * math.log(2)) / math.log(2),
    "deg2rad": lambda a: a * (math.pi / 180),
    "radians": lambda a: a * (math.pi / 180),
    "rad2deg": lambda a: a * (180 / math.pi),
    "degrees": lambda a: a * (180 / math.pi),
    "sinc": _sinc,
    "ndtr": lambda a: 0.5 * (a * -math.sqrt(0.5)).apply("erfc"),
    "logit": lambda a: (a / (1 - a)).apply("log"),
    "log_expit": lambda a: -(-a).apply("logaddexp", 0),
    "xlogy": lambda a, b: _times_log(a, b.apply("log")),
    "xlog1py": lambda a, b: _times_log(a, b.apply("log1p")),
    "voigt_profile": _operation("voigt_0_real"),
    "betaln": lambda a, b: _log_gamma(a) + _log_gamma(b) - _log_gamma(a + b),
}

# These give truth values, which a graph holds as 0 and 1.
LOGICAL: dict[str, Callable[..., Node]] = {
    **{name: _operation(name) for name in ("less", "less_equal", "equal", "not_equal")},
    "greater": lambda a, b: b.apply("less", a),
    "greater_equal": lambda a, b: b.apply("less_equal", a),
    "logical_and": lambda a, b: _true(a) * _true(b),
    "logical_or": lambda a, b: _true(a).apply("maximum", _true(b)),
    "logical_xor": lambda a, b: _true(a).apply("not_equal", _true(b)),
    "logical_not": lambda a: a.apply("equal", 0),
    "isnan": lambda a: a.apply("not_equal", a),
    "isinf": lambda a: a.apply("absolute").apply("equal", math.inf),
    "isfinite": lambda a: a.apply("absolute").apply("less", math.inf),
}

# What these mean in NumPy when all of the operands are truth values.
ON_TRUTHS = {
    **dict.fromkeys(("bitwise_and", "multiply", "minimum"), "logical_and"),
    **dict.fromkeys(("bitwise_or", "add", "maximum"), "logical_or"),
    "bitwise_xor": "logical_xor",
    "invert": "logical_not",
}


def composite_functions(call: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    """The functions that are not ufuncs. `call(name, *operands)` applies one of the above."""

    def clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
        for name, limit in ("maximum", a_min), ("maximum", min), ("minimum", a_max), ("minimum", max):
            a = a if limit is None else call(name, a, limit)
        return a

    def select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
        for condition, choice in reversed(list(zip(condlist, choicelist, strict=True))):
            default = call("where", condition, choice, default)
        return default

    def piecewise(x: Any, condlist: Any, funclist: Any, *args: Any) -> Any:
        conditions = condlist if isinstance(condlist, list | tuple) else [condlist]
        pieces = [piece(x, *args) if callable(piece) else piece for piece in funclist]
        otherwise = pieces.pop() if len(pieces) == len(conditions) + 1 else 0
        return select(conditions[::-1], pieces[::-1], otherwise)  # here the last true condition wins

    def polyval(p: Any, x: Any) -> Any:
        total = 0
        for coefficient in p:
            total = total * x + coefficient
        return total

    def full_like(a: Any, fill_value: Any, dtype: Any = None) -> Any:
        dtype = (bool if a.truth else float) if dtype is None else dtype
        return call("where", 1, fill_value, a).astype(dtype)

    return {
        "where": lambda condition, x, y: call("where", condition, x, y),
        "sinc": lambda x: call("sinc", x),
        "clip": clip,
        "select": select,
        "piecewise": piecewise,
        "polyval": polyval,
        "full_like": full_like,
        "zeros_like": lambda a, dtype=None: full_like(a, 0, dtype),
        "ones_like": lambda a, dtype=None: full_like(a, 1, dtype),
        "copy": lambda a: a.copy(),
        "ravel": lambda a: a.ravel(),
    }
