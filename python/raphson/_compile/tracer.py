"""Stand-ins for a model's arguments, which record what NumPy is asked to do with them."""

from collections.abc import Callable, Iterator, Sequence
from inspect import signature
from numbers import Real
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from raphson._compile.caller import called_name, unpacked_count
from raphson._compile.columns import Key, Layout, as_key, is_in_matrix, part_of
from raphson._compile.functions import LOGICAL, NUMERIC, ON_TRUTHS, composite_functions
from raphson._compile.graph import Graph, Node, Record, to_records
from raphson._compile.vectors import TracedVector

_BRANCH = "write np.where(condition, a, b), np.minimum or np.maximum, and join conditions with & and |"
_COLUMNS = "a data column is x[0], x['name'] or x[:, 0], or comes from unpacking: `t, event = x`"
_ROWS = (
    "a model sees one row at a time. Work out a summary of the data beforehand and use it as a constant or "
    "as another column; add up terms with + or the built-in sum"
)
_LENGTH = f"{_ROWS}. For a column of zeros, write np.zeros_like(x)"
_UNKNOWN = "write it with NumPy's elementwise functions, or use the model without compiling it"

# These return an array even for scalars.
_MAKE_ARRAYS = ("where", "select", "piecewise", "full_like", "zeros_like", "ones_like", "copy")


class NeedsLengthError(TypeError):
    """The model uses a parameter as a vector."""


class Trace:
    """One run of a model."""

    def __init__(self) -> None:
        self.graph = Graph()
        self.data = _Data(self, self.graph.leaf("input", None))
        self.columns: dict[Key, Traced] = {}
        self.unpacked: int | None = None
        self.refusal: TypeError | None = None

    def refuse(self, what: str, advice: str) -> NoReturn:
        self.refusal = TypeError(f"cannot compile {what}: {advice}")
        raise self.refusal

    def need_length(self) -> NoReturn:
        self.refusal = NeedsLengthError(
            "the model uses a parameter as a vector, so its start must be one, as in p0={'b': np.zeros(3)}"
        )
        raise self.refusal

    def column(self, key: Key) -> "Traced":
        if key not in self.columns:
            self.columns[key] = _Rows(self, self.graph.leaf("input", len(self.columns)))
        return self.columns[key]

    def wrap(self, value: Any) -> "Traced":
        if isinstance(value, Traced):
            if value.trace is not self:
                self.refuse("a value that was kept from compiling another model", "keep no arguments")
            return value
        array = np.asarray(value)
        if array.size != 1:
            advice = (
                "give values for each row as another column of the data, and use the others one at a time"
            )
            self.refuse(f"a captured array of shape {array.shape}", advice)
        if not isinstance(array.item(), Real):
            self.refuse(f"the constant {value!r}", "a model works on real numbers")
        return Traced(self, self.graph.leaf("constant", float(array.item())), truth=array.dtype == bool)

    def call(self, name: str, *values: Any) -> "Traced":
        operands = [self.wrap(value) for value in values]
        truths = all(operand.truth for operand in operands[name == "where" :])
        name = ON_TRUTHS.get(name, name) if truths else name
        function = NUMERIC.get(name) or LOGICAL.get(name)
        if function is None and name in ON_TRUTHS:
            self.refuse(f"{name} (&, |, ^ or ~) on numbers", "compare first, as in (event == 1) & (t > 0)")
        if function is None:
            self.refuse(name, _UNKNOWN)
        return self.combine(function, operands, name in LOGICAL or (truths and name in ("where", "absolute")))

    def combine(self, function: Callable[..., Node], values: Sequence[Any], truth: bool = False) -> "Traced":
        operands = [self.wrap(value) for value in values]
        kind = _Rows if any(isinstance(operand, _Rows) for operand in operands) else Traced
        flat = any(operand.flat for operand in operands)
        return kind(self, function(*(operand.node for operand in operands)), truth, flat)


class Traced(NDArrayOperatorsMixin):
    """A number that is not known yet. `truth` marks a boolean, and `flat` an array that was raveled."""

    def __init__(self, trace: Trace, node: Node, truth: bool = False, flat: bool = False) -> None:
        self.trace, self.node, self.truth, self.flat = trace, node, truth, flat
        self.views = [self]  # those that would share this one's memory

    # A model that asks isinstance or np.isscalar must take the branch that it would take on real arguments.
    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return np.ndarray if issubclass(type(self), _Array) else np.float64

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        name = ufunc.__name__
        if any(type(value) is TracedVector for value in inputs):
            return NotImplemented
        if ufunc is np.matmul and any(map(_is_number, inputs)):
            self.trace.need_length()
        if method != "__call__" or ufunc.signature:
            self.trace.refuse(f"{called_name() or name}, which combines rows", _ROWS)
        (out,) = options.pop("out", (None,))
        if options:
            self.trace.refuse(f"{name} with {', '.join(options)}=", "leave it out; np.where chooses rows")
        result = self.trace.call(name, *inputs)
        if out is not None and not issubclass(type(out), Traced):
            self.trace.refuse(f"{name} into an existing array", "write y = y + term, or begin with y = 0")
        if not isinstance(out, _Array):
            return result
        if isinstance(result, _Rows) and not isinstance(out, _Rows):
            self.trace.refuse(f"{name} of rows into an array of one number", "write y = y + term")
        # As in NumPy, `y += 1` changes an array for all who hold it, and makes a new scalar.
        for view in out.views:
            view.node, view.truth = result.node, result.truth and view.truth
        return out

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        name = function.__name__
        if TracedVector in types:
            return NotImplemented
        if function in (np.dot, np.sum) and _is_number(args[-1]):
            self.trace.need_length()
        composite = composite_functions(self.trace.call).get(name)
        if composite is None or function.__module__ != "numpy":
            self.trace.refuse(f"np.{name}", f"{_ROWS}. If it works on each row alone, {_UNKNOWN}")
        try:
            signature(composite).bind(*args, **options)
        except TypeError:
            self.trace.refuse(f"np.{name} with these arguments", f"it takes {signature(composite)}")
        result = composite(*args, **options)
        return _as_array(result) if name in _MAKE_ARRAYS and _is_number(result) else result

    def astype(self, dtype: Any) -> "Traced":
        if np.dtype(dtype) == np.float64 or (self.truth and np.dtype(dtype).kind in "if"):
            return self._like(False, self.flat)
        if np.dtype(dtype) != bool:
            self.trace.refuse(
                f"astype({np.dtype(dtype)})", "a model works in float64; np.trunc rounds to zero"
            )
        truth = self.trace.call("not_equal", self, 0)
        return _as_array(truth) if type(self) is _Array else truth

    def dot(self, other: Any) -> Any:
        return self @ other

    def copy(self) -> "Traced":
        return self._like(self.truth, self.flat)

    def flatten(self) -> "Traced":
        flat = self._like(self.truth, True)
        return flat if isinstance(flat, _Array) else _as_array(flat)

    def ravel(self) -> "Traced":
        view = self.flatten()
        if isinstance(self, _Array):
            view.views = self.views
            self.views.append(view)
        return view

    __copy__ = copy

    def __deepcopy__(self, memo: Any) -> "Traced":
        return self.copy()

    def clip(self, min: Any = None, max: Any = None) -> Any:
        return np.clip(self, min, max)

    def _like(self, truth: bool, flat: bool) -> "Traced":
        return (_Rows if isinstance(self, _Rows) else type(self))(self.trace, self.node, truth, flat)

    def __bool__(self) -> NoReturn:
        what = called_name() or "`if`, `while`, `and`, `or` or `not`"
        self.trace.refuse(f"{what} on a value that is not known yet", _BRANCH)

    def __float__(self) -> NoReturn:
        what = called_name() or "a conversion to a Python number"
        name = what.rpartition(".")[2]
        name = {"lgamma": "gammaln", "pow": "power"}.get(name, name)
        name = f"arc{name[1:]}" if f"arc{name[1:]}" in NUMERIC else name
        instead = f"{'np' if hasattr(np, name) else 'scipy.special'}.{name}"
        self.trace.refuse(
            what, f"write {instead}" if name in NUMERIC | LOGICAL else f"leave it out, or {_UNKNOWN}"
        )

    __int__ = __index__ = __complex__ = __trunc__ = __float__

    def __round__(self, digits: int | None = None) -> NoReturn:
        self.trace.refuse("round", "write np.rint")

    def __hash__(self) -> NoReturn:
        self.trace.refuse("a look-up by a value that is not known yet", _BRANCH)

    def __array__(self, *args: Any, **options: Any) -> NoReturn:
        advice = f"the arguments are arrays already, so leave a conversion out; otherwise {_UNKNOWN}"
        self.trace.refuse(f"{called_name() or 'an operation'}, which needs an array of numbers", advice)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(f"a model's argument has no attribute {name!r}; {_COLUMNS}")
        if _is_number(self) and name == "sum":
            self.trace.need_length()
        self.trace.refuse(f".{name}", _LENGTH if name in ("shape", "size") else _ROWS)


class _Parameter(Traced):
    """An argument that is taken for a number, until the model shows that it is a vector."""

    def __getitem__(self, key: Any) -> NoReturn:
        self.trace.need_length()

    def __iter__(self) -> NoReturn:
        self.trace.need_length()


class _Array(Traced):
    """An array, if only of one number. Unlike a scalar, it can change in place."""


def _is_number(value: Any) -> bool:
    return type(value) in (Traced, _Parameter)


def _as_array(scalar: Traced) -> _Array:
    return _Array(scalar.trace, scalar.node, scalar.truth, scalar.flat)


class _Rows(_Array):
    """A number for each row."""

    def __len__(self) -> NoReturn:
        self.trace.refuse(called_name() or "len", _LENGTH)

    def __iter__(self) -> Iterator[Traced]:
        self.trace.refuse(f"{called_name() or 'a loop'} over the rows", f"{_ROWS}. And {_COLUMNS}")

    def __getitem__(self, key: Any) -> Traced:
        self.trace.refuse("indexing that picks rows", f"np.where chooses between values, and {_COLUMNS}")

    def __setitem__(self, key: Any, value: Any) -> NoReturn:
        self.trace.refuse("assignment to some rows", "write y = np.where(condition, value, y)")

    def as_columns(self, count: int) -> TracedVector:
        """A part of the data is a matrix if the model multiplies it by a vector."""
        if self.node.op != "input":
            self.trace.refuse("a product with a matrix that the model has changed", "change it beforehand")
        key = None if self.node.value is None else list(self.trace.columns)[self.node.value]
        if isinstance(key, tuple):
            self.trace.refuse("a product with one column", "write X @ b with X = x, x[0] or x['name']")
        return TracedVector([self.trace.column((key, j, count)) for j in range(count)], columns=True)


class _Data(_Rows):
    """The model's first argument, which is one column, or several if the model takes it apart."""

    def __iter__(self) -> Iterator[Traced]:
        count = unpacked_count()
        if count is None or self.trace.unpacked not in (None, count):
            return super().__iter__()
        self.trace.unpacked = count
        return iter([self[k] for k in range(count)])

    def __getitem__(self, key: Any) -> Any:
        if type(key) is list and key and all(type(name) is str for name in key):
            return TracedVector([self[name] for name in key], columns=True)
        known = as_key(key)
        whole = self.node.op == "input" and self.node.value is None
        return self.trace.column(known) if known is not None and whole else super().__getitem__(key)


def trace(model: Callable[..., Any], parameters: int) -> tuple[Sequence[Record], Layout]:
    """The graph of `model(x, *parameters)`, and how it reads `x`."""
    run = Trace()
    arguments = [_Parameter(run, run.graph.leaf("parameter", j)) for j in range(parameters)]
    try:
        result = model(run.data, *arguments)
    except Exception as error:
        if run.refusal is None or run.refusal is error:
            raise
    if run.refusal is not None:  # even if the model, or NumPy, caught it and went on
        raise run.refusal
    if result is None or isinstance(result, tuple | list):
        run.refuse(f"a model that returns {type(result).__name__}", "return one number for each row")
    output = run.wrap(result)
    records = to_records(output.node)
    if run.columns and ("input", None) in records:
        advice = "x[0] means the first of several columns, not the first row; capture that row as a constant"
        run.refuse("a model that uses its data both whole and indexed", advice)
    # A matrix is read by its columns, and not whole as well.
    matrices = {part_of(key) for key in run.columns if is_in_matrix(key)}
    keys = [key for key in run.columns if key not in matrices]
    places = {None: 0} | {run.columns[key].node.value: k for k, key in enumerate(keys)}
    if any(record[0] == "input" and record[1] not in places for record in records):
        run.refuse("a matrix that is also used as a column", "give that column as another part of the data")
    layout = Layout(tuple(keys), run.unpacked, output.flat)
    return tuple(
        ("input", places[record[1]]) if record[0] == "input" else record for record in records
    ), layout


def call_traced(name: str, *values: Any) -> Traced:
    """A function that compiles, by its name, for a formula that cannot import it."""
    return next(value for value in values if isinstance(value, Traced)).trace.call(name, *values)
