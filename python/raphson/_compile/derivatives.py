"""Forward differentiation of a graph, which gives more nodes of the same graph.

Every product of the chain rule is the operation "chain", for which zero times anything is zero. That gives
`x**b`, `sqrt(a * x)` and `exp(b * log(x))` their right derivatives at x = 0, and a logistic curve its own
where the exponential overflows.
"""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

from raphson._compile.graph import PARAMETER, ROW, Node, ancestry

# A node's derivatives that are not zero, by the parameter's number.
Gradient: TypeAlias = dict[int, Node]


def _times(a: Node, b: Node) -> Node:
    """The chain rule's product. Factors that do not depend on the row become one, the outermost."""
    scalar = rest = a.graph.leaf("constant", 1.0)
    for side in a, b:
        split = side.op == "chain" and not side.args[0].depends & side.args[1].depends & ROW
        for factor in side.args if split else (side,):
            if factor.depends & ROW:
                rest = rest.apply("chain", factor)
            else:
                scalar = scalar.apply("chain", factor)
    return scalar.apply("chain", rest)


def _larger(a: Node, b: Node) -> tuple[Node, Node]:
    """The slopes of the larger of two. At a tie each has half, so that a start on the kink can leave it."""
    share = a.apply("equal", b).apply("where", 0.5, b.apply("less", a))
    return share, 1 - share


def _power(f: Node, base: Node, exponent: Node, _helper: Node) -> tuple[Node, Node]:
    return _times(exponent, base.apply("lower_power", exponent - 1, f)), _times(f, base.apply("log"))


def _quotient(f: Node, _top: Node, bottom: Node) -> tuple[Node, Node]:
    return 1 / bottom, _times(f.graph.leaf("constant", -1.0), _times(f, 1 / bottom))


def _voigt(f: Node, x: Node, sigma: Node, gamma: Node) -> tuple[Node, Node, Node]:
    """The operation voigt_k_part is a part of the k-th derivative of an analytic function of x + i gamma."""
    _, order, part = f.op.split("_")

    def later(steps: int, part: str) -> Node:
        return x.apply(f"voigt_{int(order) + steps}_{part}", sigma, gamma)

    by_gamma = -later(1, "imag") if part == "real" else later(1, "real")
    return later(1, part), _times(sigma, later(2, part)), by_gamma


def _bell(u: Node, height: float) -> Node:
    return _times((-(u * u)).apply("exp"), u.graph.leaf("constant", height))


def _square(u: Node) -> Node:
    return u * u


# The slope of f(u), from f and u.
_SLOPES: dict[str, Callable[[Node, Node], Node | float]] = {
    "negative": lambda f, u: -1,
    "absolute": lambda f, u: u.apply("sign"),
    "sqrt": lambda f, u: 0.5 / f,
    "cbrt": lambda f, u: (1 / 3) / (f * f),
    "exp": lambda f, u: f,
    "exp2": lambda f, u: math.log(2) * f,
    "expm1": lambda f, u: u.apply("exp"),
    "log": lambda f, u: 1 / u,
    "log2": lambda f, u: (1 / math.log(2)) / u,
    "log10": lambda f, u: (1 / math.log(10)) / u,
    "log1p": lambda f, u: 1 / (1 + u),
    "sin": lambda f, u: u.apply("cos"),
    "cos": lambda f, u: -u.apply("sin"),
    "tan": lambda f, u: 1 + f * f,
    "arcsin": lambda f, u: 1 / ((1 - u) * (1 + u)).apply("sqrt"),
    "arccos": lambda f, u: -1 / ((1 - u) * (1 + u)).apply("sqrt"),
    "arctan": lambda f, u: 1 / (1 + u * u),
    "sinh": lambda f, u: u.apply("cosh"),
    "cosh": lambda f, u: u.apply("sinh"),
    "tanh": lambda f, u: _square(1 / u.apply("cosh")),
    "arcsinh": lambda f, u: 1 / u.apply("hypot", 1),
    "arccosh": lambda f, u: 1 / ((u - 1) * (u + 1)).apply("sqrt"),
    "arctanh": lambda f, u: 1 / ((1 - u) * (1 + u)),
    "erf": lambda f, u: _bell(u, 2 / math.sqrt(math.pi)),
    "erfc": lambda f, u: _bell(u, -2 / math.sqrt(math.pi)),
    "expit": lambda f, u: f * (-u).apply("expit"),
    "log_ndtr": lambda f, u: u.apply("log_ndtr_slope"),
    "log_ndtr_slope": lambda f, u: u.apply("log_ndtr_curvature"),
    "gamma": lambda f, u: f * u.apply("digamma"),
    "gammaln": lambda f, u: u.apply("digamma"),
    "digamma": lambda f, u: u.apply("trigamma"),
}

# The slopes of f(a, b) in a and in b, from f and its operands.
_PARTIALS: dict[str, Callable[..., tuple[Node | float, ...]]] = {
    "add": lambda f, a, b: (1, 1),
    "subtract": lambda f, a, b: (1, -1),
    "multiply": lambda f, a, b: (b, a),
    "chain": lambda f, a, b: (b, a),
    "divide": _quotient,
    "power": _power,
    "lower_power": _power,
    "maximum": lambda f, a, b: _larger(a, b),
    "minimum": lambda f, a, b: _larger(b, a),
    "logaddexp": lambda f, a, b: ((a - b).apply("expit"), (b - a).apply("expit")),
    "hypot": lambda f, a, b: (_times(a, 1 / f), _times(b, 1 / f)),
    "arctan2": lambda f, a, b: (b / (a * a + b * b), -a / (a * a + b * b)),
    "remainder": lambda f, a, b: (1, -a.apply("floor_divide", b)),
    **dict.fromkeys(("voigt_0_real", "voigt_1_real", "voigt_1_imag", "voigt_2_real"), _voigt),
}

_STEPS = {
    "sign",
    "floor",
    "ceil",
    "trunc",
    "rint",
    "floor_divide",
    "less",
    "less_equal",
    "equal",
    "not_equal",
}


def _gradient(node: Node, inner: Sequence[Gradient]) -> Gradient:
    """From the gradients of the node's operands."""
    graph = node.graph
    if node.op == "parameter":
        return {node.value: graph.leaf("constant", 1.0)}
    if node.op in _STEPS or not any(inner):
        return {}
    if node.op == "where":
        _, yes, no = inner
        return {j: node.args[0].apply("where", yes.get(j, 0), no.get(j, 0)) for j in yes | no}

    slopes: Sequence[Node | float]
    if node.op in _SLOPES:
        slopes = [_SLOPES[node.op](node, *node.args)]
    elif node.op == "multiply" and node.args[0] is node.args[1]:
        slopes = [_times(node.args[0], graph.leaf("constant", 2.0))]
    else:
        slopes = _PARTIALS[node.op](node, *node.args)
    total: Gradient = {}
    for slope, gradient in zip(slopes, inner, strict=False):
        factor = slope if isinstance(slope, Node) else graph.leaf("constant", float(slope))
        for j, derivative in gradient.items():
            term = derivative if slope == 1 else _times(factor, derivative)
            total[j] = total[j] + term if j in total else term
    return total


def _without_overflow(node: Node) -> Node:
    """log(1 + exp(u)) as `logaddexp`. By the chain rule its curvature is wrong long before it overflows."""
    inner = node.args[0] if node.op in ("log", "log1p") else node
    if node.op == "log":
        plus_one = inner.op == "add" and inner.args[1].op == "constant" and inner.args[1].value == 1
        inner = inner.args[0] if plus_one else node
    return inner.args[0].apply("logaddexp", 0) if inner is not node and inner.op == "exp" else node


def differentiate(outputs: Sequence[Node], parameters: int) -> list[list[Node]]:
    """The derivative of each output by each parameter."""
    gradients: dict[Node, Gradient] = {}
    for node in ancestry(outputs):
        varies = node.depends & PARAMETER
        stable = _without_overflow(node) if varies else node
        gradients[node] = _gradient(stable, [gradients.get(arg, {}) for arg in stable.args]) if varies else {}
    zero = outputs[0].graph.leaf("constant", 0.0)
    return [[gradients[output].get(j, zero) for j in range(parameters)] for output in outputs]
