"""Expression graphs, in which equal subexpressions are one node."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

# What a node's value depends on, as bits.
ROW, PARAMETER = 1, 2

# A node as plain data: a leaf's kind and value, or an operation and its operands' places in the list.
Record: TypeAlias = tuple[Any, ...]

_LEAVES = {"constant": 0, "input": ROW, "parameter": PARAMETER}
_FOLDED: dict[str, Any] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "negative": operator.neg,
}
_COMMUTATIVE = ("add", "multiply", "chain")
# The operand on the right that leaves the other as it is.
_NEUTRAL = {"add": 0, "subtract": 0, "multiply": 1, "divide": 1, "chain": 1}
_MOST_BY_SQUARING = 32


class Node:
    """One value for each row. `op` is a leaf's kind, or an operation of cpp/tape/operations.cpp."""

    __slots__ = ("args", "depends", "graph", "index", "op", "value")

    def __init__(self, graph: "Graph", op: str, args: tuple["Node", ...], value: Any, depends: int) -> None:
        self.graph, self.op, self.args, self.value, self.depends = graph, op, args, value, depends
        self.index = len(graph.nodes)

    def apply(self, op: str, *others: "Node | float") -> "Node":
        return self.graph.apply(op, self, *others)

    def __add__(self, other: "Node | float") -> "Node":
        return self.apply("add", other)

    def __sub__(self, other: "Node | float") -> "Node":
        return self.apply("subtract", other)

    def __mul__(self, other: "Node | float") -> "Node":
        return self.apply("multiply", other)

    def __truediv__(self, other: "Node | float") -> "Node":
        return self.apply("divide", other)

    def __neg__(self) -> "Node":
        return self.apply("negative")

    __radd__, __rmul__ = __add__, __mul__

    def __rsub__(self, other: float) -> "Node":
        return self.graph.apply("subtract", other, self)

    def __rtruediv__(self, other: float) -> "Node":
        return self.graph.apply("divide", other, self)

    def __pow__(self, exponent: "Node") -> "Node":
        if exponent.op == "constant" and abs(exponent.value) == 0.5:
            return self.apply("sqrt") if exponent.value > 0 else 1 / self.apply("sqrt")
        if exponent.op == "constant" and exponent.value % 1 == 0 and abs(exponent.value) <= _MOST_BY_SQUARING:
            return self._by_squaring(int(exponent.value))
        return self.apply("power", exponent, self.apply("log"))

    def _by_squaring(self, n: int) -> "Node":
        if n <= 0:
            return 1 / self._by_squaring(-n) if n else self.graph.leaf("constant", 1.0)
        half = self._by_squaring(n // 2)
        return half * half * self if n % 2 else half * half


class Graph:
    """Makes nodes. It simplifies only where the value stays the same, NaN and infinities included."""

    def __init__(self) -> None:
        self.nodes: dict[tuple[Any, ...], Node] = {}

    def leaf(self, kind: str, value: Any) -> Node:
        key = kind, repr(value)  # which tells -0.0 from 0.0, and matches NaN
        if key not in self.nodes:
            self.nodes[key] = Node(self, kind, (), value, _LEAVES[kind])
        return self.nodes[key]

    def apply(self, op: str, *operands: Node | float) -> Node:
        args = [each if isinstance(each, Node) else self.leaf("constant", float(each)) for each in operands]
        if op in _COMMUTATIVE:
            args.sort(key=lambda arg: (arg.op == "constant", arg.index))
        if op == "where" and args[0].op == "constant":
            return args[1 if args[0].value else 2]
        if args[-1].op == "constant":
            if op in _FOLDED and args[0].op == "constant":
                return self.leaf("constant", _FOLDED[op](*(arg.value for arg in args)))
            if args[-1].value == _NEUTRAL.get(op):
                return args[0]
        key = op, *args
        if key not in self.nodes:
            depends = 0
            for arg in args:
                depends |= arg.depends
            self.nodes[key] = Node(self, op, tuple(args), None, depends)
        return self.nodes[key]

    def replay(self, records: Sequence[Record], inputs: Sequence[Node], parameters: Sequence[Node]) -> Node:
        """The last of the `records`, with these nodes for its inputs and parameters."""
        made: list[Node] = []
        for op, *rest in records:
            if op == "constant":
                made.append(self.leaf(op, rest[0]))
            elif op in _LEAVES:
                made.append((inputs if op == "input" else parameters)[rest[0]])
            else:
                made.append(self.apply(op, *(made[k] for k in rest)))
        return made[-1]


def ancestry(outputs: Iterable[Node]) -> list[Node]:
    """The outputs and all that they are made of, with operands before their uses."""
    found = set(outputs)
    waiting = list(found)
    while waiting:
        for arg in waiting.pop().args:
            if arg not in found:
                found.add(arg)
                waiting.append(arg)
    return sorted(found, key=operator.attrgetter("index"))


def to_records(output: Node) -> tuple[Record, ...]:
    places = {node: place for place, node in enumerate(ancestry([output]))}
    return tuple(
        (node.op, *(places[arg] for arg in node.args)) if node.args else (node.op, node.value)
        for node in places
    )
