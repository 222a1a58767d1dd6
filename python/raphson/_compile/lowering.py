"""From a graph to the code that the core runs (cpp/tape/tape.hpp)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from raphson._compile.graph import PARAMETER, ROW, Node, ancestry
from raphson._core import tape as core

_CODES = {name: code for code, name in enumerate(core.operations)}
_BOTH = ROW | PARAMETER


class _Sizes(NamedTuple):
    """The counts of the core's Tape, and where the parts of its code begin."""

    parameters: int
    scalars: int
    inputs: int
    hoisted: int
    outputs: int
    temporaries: int
    per_data_start: int
    per_row_start: int
    first_only: int


class _Writer:
    """Writes instructions. A node without a slot of its own has a temporary one until its last use."""

    def __init__(self, slots: dict[Node, int], first_temporary: int) -> None:
        self.code: list[tuple[int, ...]] = []
        self.temporaries = 0
        self._slots, self._first = slots, first_temporary

    def copy(self, source: int, target: int) -> None:
        self.code.append((_CODES["copy"], target, source, source, source))

    def write(self, nodes: Sequence[Node]) -> None:
        slots = self._slots
        last_use = {arg: node for node in nodes for arg in node.args}
        free = list(range(self._first, self._first + self.temporaries))
        for node in nodes:
            operands = [slots[arg] for arg in node.args]
            free += {slots[arg] for arg in node.args if last_use[arg] is node and slots[arg] >= self._first}
            if node not in slots:
                if not free:
                    free.append(self._first + self.temporaries)
                    self.temporaries += 1
                slots[node] = free.pop()
            self.code.append((_CODES[node.op], slots[node], *(operands * 3)[:3]))


def lower(outputs: Sequence[Node], parameters: int, inputs: int) -> core.Tape:
    """A tape for the outputs, on which all that the first needs comes before the rest."""
    leading = dict.fromkeys(ancestry(outputs[:1]))
    nodes = list(leading | dict.fromkeys(ancestry(outputs)))
    constants = [node for node in nodes if node.op == "constant"]
    per_point = [node for node in nodes if node.args and not node.depends & ROW]
    per_data = [node for node in nodes if node.args and node.depends == ROW]
    per_row = [node for node in nodes if node.depends == _BOTH]
    used = [*outputs, *(arg for node in per_row for arg in node.args)]
    hoisted = list(dict.fromkeys(node for node in used if node.depends == ROW))

    first_input = parameters + len(constants) + len(per_point)
    first_output = first_input + inputs + len(hoisted)
    slots = {node: node.value for node in nodes if node.op == "parameter"}
    slots |= {node: parameters + k for k, node in enumerate(constants + per_point)}
    slots |= {node: first_input + node.value for node in nodes if node.op == "input"}
    slots |= {node: first_input + inputs + k for k, node in enumerate(hoisted)}
    for k, node in enumerate(outputs):
        slots.setdefault(node, first_output + k)

    writer = _Writer(slots, first_output + len(outputs))
    writer.write(per_point)
    for node in hoisted:
        if node.op == "input":
            writer.copy(first_input + node.value, slots[node])
    writer.write(per_data)
    first_per_row = len(writer.code)
    if outputs[0].depends != _BOTH:
        writer.copy(slots[outputs[0]], first_output)
    first_only = len(writer.code) - first_per_row + sum(node in leading for node in per_row)
    writer.write(per_row)
    for k, node in enumerate(outputs[1:], first_output + 1):
        if slots[node] != k:
            writer.copy(slots[node], k)

    sizes = _Sizes(
        parameters=parameters,
        scalars=first_input,
        inputs=inputs,
        hoisted=len(hoisted),
        outputs=len(outputs),
        temporaries=writer.temporaries,
        per_data_start=len(per_point),
        per_row_start=first_per_row,
        first_only=first_only,
    )
    values = np.array([node.value for node in constants], dtype=np.float64)
    return core.make_tape(sizes, values, np.array(writer.code, np.intc))
