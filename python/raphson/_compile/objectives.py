"""Compiled functions of one vector: objectives, constraints and systems of equations."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn, Self

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from raphson._compile.derivatives import differentiate
from raphson._compile.functions import LOGICAL, NUMERIC
from raphson._compile.graph import Graph, Node, Record, to_records
from raphson._compile.lowering import lower
from raphson._compile.tracer import Trace, Traced
from raphson._core import tape as core
from raphson._core.vector_function import as_native
from raphson._state import each, expect, whole
from raphson._stored import Stored
from raphson.optimize.callbacks import Floats, as_start


class CompiledFunction(Stored, kind="compiled_function"):
    """A function of a vector that runs as native code, from `compile`. It is called like the original.

    `minimize`, its constraints and `root` use its exact derivatives.
    """

    def __init__(self, name: str, size: int, scalar: bool, outputs: Sequence[Sequence[Record]]) -> None:
        self.__name__, self._size, self._scalar, self._records = name, size, scalar, tuple(outputs)
        graph = Graph()
        parameters = [graph.leaf("parameter", j) for j in range(size)]
        values = [graph.replay(records, (), parameters) for records in outputs]
        slopes = [slope for row in differentiate(values, size) for slope in row]
        self._tapes = lower(values, size, 0), lower(slopes, size, 0)
        self._capsules: dict[tuple[int, bool], object] = {}

    def __call__(self, x: Any) -> Any:
        """The value, or the vector of values."""
        values = self._evaluate(0, x)
        return values[0] if self._scalar else values

    def jacobian(self, x: Any) -> Floats:
        """The exact gradient, or a row of derivatives for each value."""
        slopes = self._evaluate(1, x)
        return slopes if self._scalar else slopes.reshape(-1, self._size)

    def __repr__(self) -> str:
        return f"<compiled {self.__name__} of {self._size} parameters>"

    def _evaluate(self, order: int, x: Any) -> Floats:
        point = as_start(x, "x")
        self._outputs(point.size)
        return core.tabulate(self._tapes[order], (), 1, point, 1).ravel()

    def _outputs(self, size: int) -> int:
        """The number of its values, given that of the parameters."""
        if size != self._size:
            raise ValueError(f"{self.__name__} was compiled for {self._size} parameters, not {size}")
        return len(self._records)

    def _native(self, order: int, scalar: bool) -> object:
        if (order, scalar) not in self._capsules:
            self._capsules[order, scalar] = as_native(self._tapes[order], scalar)
        return self._capsules[order, scalar]

    def _to_state(self) -> dict[str, Any]:
        return {"name": self.__name__, "size": self._size, "scalar": self._scalar, "outputs": self._records}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        expect(state, name=str, size=whole(2**20), scalar=bool, outputs=each(tuple, kind=tuple))
        return cls(**state)


def compile_vector(f: Callable[[Any], Any], size: int) -> CompiledFunction:
    """Trace `f` on a vector of `size` entries, and check the record on numbers."""
    run = Trace()
    entries = [_Entry(Traced(run, run.graph.leaf("parameter", j))) for j in range(size)]
    try:
        result = np.array(f(np.array(entries).view(_Entries)), dtype=object)
    except Exception:
        if run.refusal is None:
            raise
    if run.refusal is not None:  # even if the function, or NumPy, caught it and went on
        raise run.refusal
    nodes: list[Node] = [run.wrap(_opened(value)).node for value in result.ravel()]
    if not nodes:
        run.refuse("a function with no values", "return a number or a vector")
    name = getattr(f, "__name__", type(f).__name__)
    compiled = CompiledFunction(name, size, result.ndim == 0, [to_records(node) for node in nodes])
    point = 0.6 + np.sqrt(np.arange(2.0, size + 2) / 7.3) % 0.9
    with np.errstate(all="ignore"):
        ours, theirs = compiled(point), np.ravel(f(point.copy()))
        doubt = 1e-6 * np.abs(ours) + 1e-9 * np.abs(compiled.jacobian(point)).sum(axis=-1)
        if (np.abs(ours - theirs) > doubt).any():
            run.refuse(
                "a function that acts differently on real arrays", "draw no random numbers, keep no state"
            )
    return compiled


def _opened(value: Any) -> Any:
    return value.traced if type(value) is _Entry else value


def _elementwise(name: str, *arrays: Any) -> Any:
    def one(*values: Any) -> Any:
        run = next((value.traced.trace for value in values if type(value) is _Entry), None)
        return getattr(np, name)(*values) if run is None else _Entry(run.call(name, *map(_opened, values)))

    return _as_entries(
        np.frompyfunc(one, len(arrays), 1)(*(np.array(array, dtype=object) for array in arrays))
    )


def _as_entries(value: Any) -> Any:
    return value.view(_Entries) if type(value) is np.ndarray and value.dtype == object else value


def _apply(_: Any, ufunc: np.ufunc, method: str, *inputs: Any, out: Any = None, **options: Any) -> Any:
    """A ufunc. NumPy's own loops over objects serve for sums and matrix products."""
    if method == "__call__" and not ufunc.signature:
        result = _elementwise(ufunc.__name__, *inputs)
    else:
        pairwise = ufunc if ufunc.signature or ufunc in (np.add, np.multiply) else np.frompyfunc(ufunc, 2, 1)
        result = _as_entries(
            getattr(pairwise, method)(*(np.array(one, dtype=object) for one in inputs), **options)
        )
    if out is None or type(out[0]) is _Entry:
        return result
    out[0][...] = result
    return out[0]


class _Entry(NDArrayOperatorsMixin):
    """A traced number that NumPy can keep in an array of objects."""

    def __init__(self, traced: Traced) -> None:
        self.traced = traced

    __array_ufunc__ = _apply

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        return _call(function, args, options)

    def __getattr__(self, name: str) -> Any:
        """NumPy's loops over objects call a ufunc as a method."""
        if name == "conjugate":
            return lambda: self
        if name not in NUMERIC | LOGICAL:
            raise AttributeError(name)
        return lambda *others: _elementwise(name, self, *others)

    def __bool__(self) -> bool:
        return bool(self.traced)

    def __float__(self) -> NoReturn:
        advice = "use NumPy's functions and not math's, and collect values in a list and not in np.zeros"
        self.traced.trace.refuse("a conversion to a Python number", advice)


class _Entries(np.ndarray[Any, Any]):
    """An array of them."""

    __array_ufunc__ = _apply

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        return _call(function, args, options)


def _call(function: Any, args: Any, options: Any) -> Any:
    if function is np.where:
        return _elementwise("where", *args)
    if function is np.linalg.norm and len(args) == 1 and not options:
        return np.sqrt(np.sum(np.square(args[0])))
    return _as_entries(function._implementation(*args, **options))
