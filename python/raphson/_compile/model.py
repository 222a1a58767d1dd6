"""`compile`, and the models that it makes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import Parameter, Signature, signature
from numbers import Real
from typing import Any, Self, overload

import numpy as np

from raphson._compile.audit import audit
from raphson._compile.columns import Layout, broadcast, is_key
from raphson._compile.derivatives import differentiate
from raphson._compile.graph import Graph, Record, to_records
from raphson._compile.lowering import lower
from raphson._compile.objectives import CompiledFunction, compile_vector
from raphson._compile.tracer import NeedsLengthError, Trace, Traced, trace
from raphson._compile.vectors import TracedVector
from raphson._core import tape as core
from raphson._memory import require_memory
from raphson._state import each, expect, optional, whole
from raphson._stored import Stored
from raphson._threads import thread_count
from raphson.optimize.callbacks import Floats, as_floats
from raphson.optimize.fitting.settings import check_dense
from raphson.optimize.likelihood.vectors import Flattened, Shapes, regroup
from raphson.optimize.options import count

# The Hessian's code grows with the square of the number of parameters.
_MOST_FOR_HESSIAN = 200


class CompiledModel(Stored, kind="compiled_model"):
    """A model that runs as native code, from `compile`. It is called like the function that it was made of.

    Attributes
    ----------
    names : tuple of str
        The parameters' names.
    """

    def __init__(
        self, name: str, arguments: Mapping[str, float | None], records: Sequence[Record], layout: Layout
    ) -> None:
        """`arguments` names the data and then each parameter, with its default if it has one."""
        self.__name__, self._arguments, self._records, self.layout = name, dict(arguments), records, layout
        self.names = tuple(arguments)[1:]
        self._tapes: dict[tuple[int, bool, bool], core.Tape] = {}

    @property
    def __signature__(self) -> Signature:
        kind, empty = Parameter.POSITIONAL_OR_KEYWORD, Parameter.empty
        items = self._arguments.items()
        return Signature(
            [Parameter(_as_identifier(name), kind, default=empty if v is None else v) for name, v in items]
        )

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        """The model's values in float64. The data and the parameters broadcast together."""
        x, *params = self._bind(args, kwargs)
        if any(isinstance(value, Traced) for value in (x, *params)) or _holds_traced(x):
            return self._inline(x, params)
        return self._evaluate(0, x, params)[0]

    def jacobian(self, /, *args: Any, **kwargs: Any) -> Floats:
        """The exact derivatives of each value, along a last axis with an entry for each parameter.

        It takes the model's own arguments.
        """
        x, *params = self._bind(args, kwargs)
        return np.moveaxis(self._evaluate(1, x, params)[1:], 0, -1)

    def hessian(self, /, *args: Any, **kwargs: Any) -> Floats:
        """The exact second derivatives of each value, along two last axes.

        It takes the model's own arguments.
        """
        x, *params = self._bind(args, kwargs)
        size = len(self.names)
        later, earlier = np.tril_indices(size)
        places = np.empty((size, size), dtype=np.intp)
        places[later, earlier] = places[earlier, later] = 1 + size + np.arange(later.size)
        return np.moveaxis(self._evaluate(2, x, params)[places], (0, 1), (-2, -1))

    def __repr__(self) -> str:
        return f"<compiled {self.__name__}{self.__signature__}>"

    def _bind(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, ...]:
        if not kwargs and len(args) == len(self._arguments):
            return args
        bound = self.__signature__.bind(*args, **kwargs)
        bound.apply_defaults()
        return bound.args

    def _evaluate(self, order: int, x: Any, params: Sequence[Any]) -> Floats:
        """The outputs of a tape, along the first axis."""
        columns = self.layout.read(x, next(iter(self._arguments)))
        values = list(map(as_floats, params, self.names))
        per_row = any(value.ndim for value in values)
        if per_row:
            columns = broadcast(columns + values, "the data and the parameters")
        shape, rows = columns[0].shape, columns[0].size
        require_memory(rows * (len(columns) + len(values) ** order), "the result", "evaluate it in parts")
        inputs = tuple(column.reshape(-1) for column in columns)
        point = np.zeros(len(values)) if per_row else np.array(values)
        outputs = core.tabulate(self._tape(order, per_row), inputs, rows, point, thread_count(None, rows))
        return outputs if self.layout.flat else outputs.reshape(len(outputs), *shape)

    def _inline(self, x: Any, params: Sequence[Any]) -> Traced:
        """The model as a part of another that is being compiled."""
        values = [*self.layout.pick(x, "x"), *params]
        run = next(value.trace for value in values if isinstance(value, Traced))
        width = self.layout.width
        return run.combine(
            lambda *nodes: run.graph.replay(self._records, nodes[:width], nodes[width:]), values
        )

    def _tape(self, order: int, per_row: bool = False, in_data: bool = False) -> core.Tape:
        """The code for the value and its derivatives up to `order`.

        With `per_row`, each parameter is added to an input of its own, and so can differ between rows.
        With `in_data`, a further parameter is added to each input, which gives the derivatives by that.
        """
        if (order, per_row, in_data) not in self._tapes:
            size, width = len(self.names), self.layout.width
            if order == 2 and size > _MOST_FOR_HESSIAN:
                raise ValueError(
                    f"a compiled Hessian is limited to {_MOST_FOR_HESSIAN} parameters, not {size}"
                )
            graph = Graph()
            inputs = [graph.leaf("input", k) for k in range(width + size * per_row)]
            size += width * in_data
            parameters = [graph.leaf("parameter", j) for j in range(size)]
            if in_data:
                inputs = [value + shift for value, shift in zip(inputs, parameters[-width:], strict=True)]
            if per_row:
                parameters = [value + shift for value, shift in zip(parameters, inputs[width:], strict=True)]
            outputs = [graph.replay(self._records, inputs, parameters)]
            if order >= 1:
                outputs += differentiate(outputs, size)[0]
            if order == 2:
                outputs += [d for j, row in enumerate(differentiate(outputs[1:], size)) for d in row[: j + 1]]
            self._tapes[order, per_row, in_data] = lower(outputs, size, len(inputs))
        return self._tapes[order, per_row, in_data]

    def _reparametrised(self, mapping: Callable[[list[Any]], Sequence[Any]]) -> "CompiledModel":
        """The model at `mapping(parameters)`."""
        run = Trace()
        given = [Traced(run, run.graph.leaf("parameter", j)) for j in range(len(self.names))]
        parameters = [run.wrap(value).node for value in mapping(given)]
        inputs = [run.graph.leaf("input", k) for k in range(self.layout.width)]
        records = to_records(run.graph.replay(self._records, inputs, parameters))
        return CompiledModel(self.__name__, self._arguments, records, self.layout)

    def _check_size(self, size: int) -> None:
        if size != len(self.names):
            raise ValueError(
                f"the compiled model has {len(self.names)} parameters ({', '.join(self.names)}), but {size} "
                "were given; compile(f, parameters=n) leaves the later ones at their defaults"
            )

    def _residuals(self, xdata: Any, rows: int, size: int) -> object:
        """The model on these predictors, for one least-squares solve at a time."""
        self._check_size(size)
        columns = self.layout.read(xdata, "xdata")
        if columns[0].size != rows:
            what = f"{self.layout.names('xdata')[0]} has shape {columns[0].shape}"
            raise ValueError(f"{what}, but the model needs a value for each of ydata's {rows} points")
        return core.make_curve(self._tape(1), tuple(column.reshape(-1) for column in columns), rows)

    def _to_state(self) -> dict[str, Any]:
        layout = self.layout._asdict()
        return {"name": self.__name__, "arguments": self._arguments, "graph": self._records, "layout": layout}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        expect(state, name=str, arguments=dict, graph=each(tuple, kind=tuple), layout=dict)
        expect(state, arguments=lambda given: len(given) > 1 and all(map(_is_name, given)))
        expect(state["layout"], keys=each(is_key, kind=tuple), unpacked=optional(whole()), flat=bool)
        expect(state["layout"], keys=lambda keys: len(set(keys)) == len(keys))
        model = cls(state["name"], state["arguments"], state["graph"], Layout(**state["layout"]))
        # So that damage shows now. Only the graph is stored, and the core runs what is made of it here.
        model._tape(1), repr(model)
        return model


def _as_identifier(name: str) -> str:
    """A vector's entry b[0] is b_0_ in a signature."""
    return name.replace("[", "_").replace("]", "_")


def _is_name(name: str) -> bool:
    return _as_identifier(name).isidentifier()


class VectorModel:
    """A model with vector parameters. It is compiled for their lengths when it first meets them."""

    def __init__(self, f: Callable[..., Any]) -> None:
        self.__wrapped__, self.__name__ = f, getattr(f, "__name__", type(f).__name__)
        self._arguments = _arguments(f, None)
        self._models: dict[Shapes, CompiledModel] = {}

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        bound = signature(self.__wrapped__).bind(*args, **kwargs)
        bound.apply_defaults()
        x, *params = bound.args[: len(self._arguments)]
        model = self._sized(tuple(len(value) if np.ndim(value) else None for value in params))
        return model(x, *np.hstack(params))

    def __repr__(self) -> str:
        return f"<compiled {self.__name__}({', '.join(self._arguments)}), with vector parameters>"

    def _sized(self, shapes: Shapes) -> CompiledModel:
        if shapes not in self._models:
            f, (data, *names) = self.__wrapped__, self._arguments
            flat = Flattened(f, names, shapes)
            traced = trace(lambda x, *entries: f(x, *regroup(entries, shapes, TracedVector)), len(flat.names))
            defaults = {name: self._arguments.get(name) for name in (data, *flat.names)}
            model = CompiledModel(self.__name__, defaults, *traced)
            audit(flat, model, model.layout, len(flat.names))
            self._models[shapes] = model
        return self._models[shapes]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_models": {}}


def _holds_traced(x: Any) -> bool:
    parts = x.values() if type(x) is dict else x[:1] if type(x) in (tuple, list) else ()
    return any(isinstance(part, Traced) for part in parts)


@overload
def compile(f: Callable[..., Any], *, parameters: int | Sequence[str] | None = None) -> Any: ...
@overload
def compile(f: Callable[..., Any], *, size: int) -> CompiledFunction: ...
def compile(
    f: Callable[..., Any], *, parameters: int | Sequence[str] | None = None, size: int | None = None
) -> Any:
    """Turn a NumPy function into native code with exact derivatives, for curve fits, `mle` and `minimize`.

    `f` is run on stand-ins that record what it does, and then on a few numbers to check the record. Whatever
    else it reads, such as a global or a variable of an enclosing function, is frozen at its present value.

    Parameters
    ----------
    f
        `f(x, a, b, ...)`, which gives one number for each row of the data `x` from elementwise functions of
        NumPy and `scipy.special`. Several columns are `x[0]`, `x["name"]` or `x[:, 0]`, or are unpacked.
        For `mle` a parameter may be a vector, as in `X @ b`. Such a model is compiled at its first use.
    parameters
        Their number or their names, for a function of `*args`, or to leave later arguments at their
        defaults. By default the positional arguments after `x`, up to one whose default is no number.
    size
        For an objective, a constraint or a system of equations instead: `f(x)` takes one vector of this
        length, and gives a number or a vector.

    Returns
    -------
    CompiledModel, or with `size` CompiledFunction
        It is called like `f`, and pickles.

    Raises
    ------
    TypeError
        If `f` does what cannot be compiled, such as `if` on a value or a sum over the rows. The message names
        the operation and says what to write instead.
    """
    if size is not None:
        if parameters is not None:
            raise ValueError(
                "give parameters for a model f(x, a, b, ...), or size for a function of a vector"
            )
        return compile_vector(f, count(size, "size", 1))
    if isinstance(f, CompiledModel | VectorModel) and parameters is None:
        return f
    try:
        model = CompiledModel(*describe_function(f, parameters))
    except NeedsLengthError:
        if parameters is not None:
            raise
        return VectorModel(f)
    model._tape(1)
    audit(f, model, model.layout, len(model.names))
    return model


def describe_function(
    f: Callable[..., Any], parameters: int | Sequence[str] | None = None
) -> tuple[str, dict[str, float | None], Sequence[Record], Layout]:
    """What a `CompiledModel` is made of."""
    if not callable(f):
        raise TypeError(f"f must be a function, f(x, a, b, ...), not {type(f).__name__}")
    arguments = _arguments(f, parameters)
    return getattr(f, "__name__", type(f).__name__), arguments, *trace(f, len(arguments) - 1)


def _arguments(f: Callable[..., Any], parameters: int | Sequence[str] | None) -> dict[str, float | None]:
    try:
        declared = signature(f).parameters.values()
    except ValueError:
        raise TypeError(f"f has no signature: wrap {f!r} in a function, f(x, a, b, ...)") from None
    found: dict[str, float | None] = {}
    for one in declared:
        number = isinstance(one.default, Real) and not isinstance(one.default, bool)
        if one.kind > Parameter.POSITIONAL_OR_KEYWORD or not (number or one.default is one.empty):
            break
        found[one.name] = float(one.default) if number else None
    names = list(found) or ["x"]
    if parameters is None:
        if len(names) < 2 or any(one.kind is Parameter.VAR_POSITIONAL for one in declared):
            raise TypeError(
                "f must name its parameters, as in f(x, a, b), or compile needs parameters=n; "
                "for a function of one vector, size=n"
            )
        return found
    if hasattr(parameters, "__index__"):
        size = count(parameters, "parameters", 1)
        check_dense(1, size)
        names = names[: size + 1] + [f"p{j}" for j in range(len(names) - 1, size)]
    else:
        names = [names[0], *(parameters if isinstance(parameters, Iterable) else ())]
    valid = all(isinstance(name, str) and name.isidentifier() for name in names)
    if isinstance(parameters, str) or not valid or len(set(names)) < max(len(names), 2):
        raise ValueError(f"parameters must be a number or a list of distinct names, not {parameters!r}")
    complete = names == list(found)[: len(names)]
    return {name: found[name] if complete else None for name in names}
