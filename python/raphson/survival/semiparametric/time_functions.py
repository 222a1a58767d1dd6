"""The argument `varying`: which columns' effects change with time, and by which functions of it."""

import ast
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from numbers import Integral
from typing import Any, NamedTuple, Self

import numpy as np

from raphson._data import Design
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._data.scope import find_import, import_path
from raphson._state import expect, optional
from raphson.survival.curves.timeline import Indices
from raphson.survival.outcome import read_rows

_BY_NAME = {"log": np.log, "sqrt": np.sqrt, "identity": np.positive}


class TimeFunction:
    """One or more functions of time: a callable, or a formula in `t`.

    A callable that no other process could import is not stored, and is then None.
    """

    def __init__(self, source: Callable[[Floats], Any] | Design | str | None) -> None:
        self._source = source  # text is an import path

    def __call__(self, times: Floats) -> Floats:
        """A row for each time."""
        source = find_import(self._source) if isinstance(self._source, str) else self._source
        if source is None:
            raise ValueError(
                "the fit was stored without its function in varying=, which another process could not "
                "import, "
                "so it knows the effect only at its event times. Give the function as a formula, such as "
                '"log(t + 1)"'
            )
        try:
            with np.errstate(all="ignore"):
                found = source.matrix({"t": times}) if isinstance(source, Design) else source(times.copy())
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"a function in varying= must take an array of times, as np.log does, but failed: {error}"
            ) from error
        values = np.asarray(found)
        if values.dtype.kind not in "biuf" or values.ndim not in (1, 2) or len(values) != len(times):
            raise ValueError(
                "a function in varying= must take an array of times, and return a number or a row of numbers "
                f"for each, but for {len(times):,} times it returned {values.dtype} of shape {values.shape}"
            )
        return np.column_stack([values]).astype(np.float64)

    def to_state(self) -> dict[str, Any]:
        """The function as plain data."""
        if isinstance(source := self._source, Design):
            return {"source": source.to_state()}
        if isinstance(source, np.ufunc) and vars(np).get(name := source.__name__) is source:
            return {"source": f"numpy:{name}"}
        return {"source": import_path(source) if callable(source) else source}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> Self:
        """The inverse of `to_state`."""
        expect(state, source=optional(str | dict))
        source = state["source"]
        return cls(Design.from_state(source) if isinstance(source, dict) else source)


class Basis(NamedTuple):
    """A function, and its first place among the columns of all."""

    function: TimeFunction
    first: int
    stop: int


class Varying(NamedTuple):
    """What `varying` asks for."""

    names: tuple[str, ...]
    terms: Indices  # a column and a function
    values: Floats  # of the functions, at the event times
    bases: tuple[Basis, ...]


def read_varying(varying: Any, design: Design, times: Floats) -> Varying:
    """`times` are the distinct event times."""
    if not isinstance(varying, Mapping):
        raise TypeError(
            f'varying must map columns to functions of time, as {{"age": np.log}} does, not {varying!r:.80}'
        )
    names, terms, blocks = [], [], [np.empty((len(times), 0))]
    seen: dict[Any, tuple[Basis, list[str]]] = {}
    for key, given in varying.items():
        own: list[tuple[int, str]] = []
        for label, source in _labelled(given):
            if (known := (source if isinstance(source, str) else id(source), label)) not in seen:
                function, labels, values = _learn(source, label, times)
                first = sum(block.shape[1] for block in blocks)
                seen[known] = Basis(function, first, first + len(labels)), labels
                blocks.append(values)
            own += enumerate(seen[known][1], seen[known][0].first)
        for column in columns_of(design, key, "varying"):
            terms += [(column, function) for function, _ in own]
            names += [f"{design.names[column]}:{label}" for _, label in own]
    if len(set(names) | set(design.names)) < len(names) + len(design.names):
        twice = [name for name in dict.fromkeys(names) if names.count(name) + design.names.count(name) > 1]
        raise ValueError(f"varying has {listing(twice)} twice. To name its functions, give them in a dict")
    bases = tuple(basis for basis, _ in seen.values())
    return Varying(tuple(names), np.array(terms, np.intp).reshape(-1, 2), np.hstack(blocks), bases)


def columns_of(design: Design, key: Any, argument: str) -> tuple[int, ...]:
    """The positions of a column or of a term, which may be named by the only variable in it."""
    terms, sources = design.terms, design.sources
    if isinstance(key, Integral) and not isinstance(key, bool):
        if not design.by_name and 0 <= int(key) < len(design.names):
            return (int(key),)
        key = str(key)
    if key in design.names or key in terms:
        return terms.get(key) or (design.names.index(key),)
    if len(own := [term for term in terms.values() if sources[term[0]] == {key}]) == 1:
        return own[0]
    raise ValueError(
        f"{argument} has {key!r}, which is not one term or column of X: those are "
        f"{listing(list(dict.fromkeys([*terms, *design.names])), 12) or 'none'}. An effect that varies needs "
        "its term in X too"
    )


def _labelled(given: Any) -> Iterator[tuple[str | None, Any]]:
    if isinstance(given, Mapping):
        return ((str(label), source) for label, source in given.items())
    if not isinstance(given, list | tuple):
        return iter([(None, given)])
    return ((f"f{k}(t)" if callable(one) and not _name(one) else None, one) for k, one in enumerate(given, 1))


def _name(function: Any) -> str | None:
    name = getattr(function, "__name__", "")
    return "t" if function is np.positive else f"{name}(t)" if name.isidentifier() else None


def _as_formula(text: str) -> str:
    """Arithmetic such as ``t > 90`` or ``t**2`` is taken as such, and not as a formula's operators."""
    with suppress(SyntaxError):
        node = ast.parse(text.strip(), mode="eval").body
        if isinstance(node, ast.Compare) or (
            isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Add)
        ):
            return f"I({text})"
    return text


def _learn(source: Any, label: str | None, times: Floats) -> tuple[TimeFunction, list[str], Floats]:
    """The function, the names of its columns, and their values."""
    if isinstance(source, str):
        source = np.positive if source == "t" else _BY_NAME.get(source, source)
    if isinstance(source, str):
        ones = np.ones(len(times))
        source = read_rows(_as_formula(source), ones, ones, data={"t": times}).design
    elif not callable(source):
        raise TypeError(
            f"varying must give a function of time, a formula in t, or a list of them, not {source!r:.80}"
        )
    function = TimeFunction(source)
    values = function(times)
    if isinstance(source, Design) and label is None:
        return function, list(source.names), values
    label, count = label or _name(source) or "f(t)", values.shape[1]
    if not (finite := np.isfinite(values).all(axis=1)).all():
        raise ValueError(
            f"{label} in varying= must be finite at every event time, but is not at {times[~finite][0]:g}. "
            "For the logarithm of times that may be zero, use np.log1p"
        )
    return function, [label] if count == 1 else [f"{label}[{k + 1}]" for k in range(count)], values
