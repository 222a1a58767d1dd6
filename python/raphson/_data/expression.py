"""The Python code inside a formula, such as `bs(age, df=4)`, with what it learnt from the fit's rows."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from types import CodeType, MappingProxyType
from typing import Any

import numpy as np

from raphson._data.columns import Column, is_pandas, to_column
from raphson._data.dtypes import fits_floats
from raphson._data.frames import Frame, is_scalar
from raphson._data.groups import Groups, object_array
from raphson._data.labels import check_marks, check_spellings, unlisted_text
from raphson._data.plain import plain_copy
from raphson._data.scope import ELEMENTWISE, Scope, Variables
from raphson._extras import require
from raphson._state import each, expect

# A string literal, which stays as it is, or a name in backticks.
_QUOTED = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|`([^`]*)`""")
_COLUMN = re.compile(r"_columns\[(\d+)\]")
_HANDLES_MISSING = re.compile(r"\b(fillna|isna|isnan|isnull|notna|notnull|nan_to_num)$")
_CLEANS_TEXT = re.compile(r"\.(str\.|replace\(|map\(|apply\()")
_OVER_ROWS = re.compile(
    r"(nan)?(mean|average|median|mode|std|var|min|max|sum|quantile|percentile|rank|cum\w+|shift|diff|ffill"
    r"|bfill|interpolate|rolling|expanding|groupby|duplicated|value_counts|qcut)"
)


def parse(text: str) -> ast.expr:
    """The syntax tree of a factor, with each `name in backticks` as Q("name")."""
    source = _QUOTED.sub(lambda match: match[1] or f"Q({match[2]!r})", text)
    return ast.parse(source.strip(), mode="eval").body


def column_named(node: ast.AST, data: Frame) -> str | None:
    """The column that a node names: as `age`, as `ph.ecog` or as `Q("any name")`."""
    match node:
        case ast.Call(func=ast.Name(id="Q"), args=[ast.Constant(value=str(name))]):
            data.require([name])
            return name
        case ast.Name() | ast.Attribute() if (name := ast.unparse(node)) in data:
            return name
    return None


class _Binder(ast.NodeTransformer):
    """Rewrites columns as `_columns[i]`, gives each stateful call its `_states[i]`, and captures the rest."""

    def __init__(self, tree: ast.expr, data: Frame, variables: Variables) -> None:
        self.variables = variables
        self.data = data
        self.columns: list[str] = []
        self.scope = Scope({}, {})
        self.states: list[dict[str, Any]] = []
        nodes = list(ast.walk(tree))
        self.local = {node.arg for node in nodes if isinstance(node, ast.arg)}
        self.local |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Name) and node.id in self.local:
            return node
        if (name := column_named(node, self.data)) is not None:
            self.columns.append(name)
            return parse(f"_columns[{len(self.columns) - 1}]")
        if isinstance(node, ast.Name):
            self.scope.capture(node.id, self.data, self.variables, called=False)
        elif (
            isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id not in self.local
        ):
            function = self.scope.capture(node.func.id, self.data, self.variables, called=True)
            node.args = [self.visit(argument) for argument in node.args]
            node.keywords = [self.visit(keyword) for keyword in node.keywords]
            if getattr(function, "__is_stateful_transform__", False):
                node.keywords.append(ast.keyword("_state", parse(f"_states[{len(self.states)}]")))
                self.states.append({})
            return node
        node = self.generic_visit(node)
        match node:  # NumPy's sum of two flags is their "or", and pandas' negative of one is its "not"
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Div(), right) if not isinstance(
                right, ast.Constant
            ):
                node.left = ast.Call(ast.Name("_number"), [left], [])
            case ast.UnaryOp(ast.USub(), operand) if not isinstance(operand, ast.Constant):
                node.operand = ast.Call(ast.Name("_number"), [operand], [])
        return node


def _number(value: Any) -> Any:
    """Flags as 0 and 1, for arithmetic. Anything else stays."""
    return value.astype(np.float64) if getattr(getattr(value, "dtype", None), "kind", "") == "b" else value


@lru_cache(maxsize=256)
def _tree(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body


def _calls(tree: ast.expr) -> list[ast.Call]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call)]


@lru_cache(maxsize=256)
def _compile(code: str) -> tuple[CodeType, bool]:
    """The code, and whether it is plain arithmetic on each row's own values."""

    def is_arithmetic(node: ast.expr) -> bool:
        match node:
            case ast.Constant(value=int() | float()) | ast.Subscript(value=ast.Name(id="_columns")):
                return True
            case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Div() | ast.Pow()):
                return is_arithmetic(node.left) and is_arithmetic(node.right)
            case ast.Compare(
                left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() | ast.Eq() | ast.NotEq()], [right]
            ):
                return is_arithmetic(left) and is_arithmetic(right)
            case ast.UnaryOp(op=ast.USub(), operand=inner):
                return is_arithmetic(inner)
            case ast.Call(func=function, args=[inner], keywords=[]):
                name = ast.unparse(function).removeprefix("np.")
                return name in (*ELEMENTWISE, "_number") and is_arithmetic(inner)
        return False

    return compile(code, "<formula>", "eval"), is_arithmetic(_tree(code))


def reads_as_floats(column: Column) -> bool:
    """Numbers do, as powers and products overflow narrow types; unless they would lose digits."""
    if isinstance(column, Groups):
        return False
    return column.dtype.kind == "f" or (column.dtype.kind in "iu" and fits_floats(column))


def _to_series(column: Column) -> Any:
    """A column as expressions see it, whichever library it came from."""
    pandas = require("pandas", "formula")
    if isinstance(column, Groups):
        categorical = pandas.Categorical.from_codes(column.codes, object_array(column.levels))
        return pandas.Series(categorical, dtype=None if column.declared else object)
    if reads_as_floats(column):
        return pandas.Series(column.astype(np.float64), copy=False)
    return pandas.Series(column, copy=True)


class Expression:
    """Code that computes one or more columns from the columns of a table."""

    __slots__ = ("code", "columns", "scope", "states", "text")

    def __init__(self, text: str, code: str, columns: list[str], states: list[Any], scope: Scope) -> None:
        self.text = text
        self.code = code
        self.columns = columns
        self.states = states
        self.scope = scope

    @classmethod
    def bind(cls, text: str, tree: ast.expr, data: Frame, variables: Variables) -> "Expression":
        """The expression of a syntax tree, whose names are columns of `data` or the caller's variables."""
        binder = _Binder(tree, data, variables)
        code = ast.unparse(binder.visit(tree))
        return cls(text, code, binder.columns, binder.states, binder.scope)

    @property
    def required(self) -> list[str]:
        """The columns whose missing values make the row missing, as the code does not deal with them."""
        tree = _tree(self.code)
        if not (
            handlers := [call for call in _calls(tree) if _HANDLES_MISSING.search(ast.unparse(call.func))]
        ):
            return self.columns
        # Elsewhere a missing value may be passed over, or else it shows as an undefined result.
        hidden = [node for node in ast.walk(tree) if isinstance(node, ast.Compare | ast.Attribute)]
        handled, tested = (self._columns_in(nodes) for nodes in (handlers, hidden))
        return [name for name in self.columns if name in tested and name not in handled]

    @property
    def summarises_rows(self) -> bool:
        """Whether the code calls one of NumPy's or pandas' functions of a whole column."""
        for call in _calls(_tree(self.code)):
            match call:
                case ast.Call(ast.Attribute(ast.Name("np" | "pd"), name), [operand, *_]) | ast.Call(
                    ast.Attribute(operand, name)
                ) if _OVER_ROWS.fullmatch(name) and self._columns_in([operand]):
                    side_by_side = any(isinstance(node, ast.List | ast.Tuple) for node in ast.walk(operand))
                    if not (side_by_side or any(keyword.arg == "axis" for keyword in call.keywords)):
                        return True
        return False

    def check_text(self, columns: Mapping[str, Column]) -> None:
        """Refuse marks of missing values that the code does not name, and spellings that it leaves."""
        for name in self.columns:
            if isinstance(column := columns[name], Groups) and (text := unlisted_text(column.compact())):
                check_marks(name, text, named=self.code + repr(self.scope.constants))
                if not _CLEANS_TEXT.search(self.code):
                    check_spellings(name, text)

    def _columns_in(self, nodes: Iterable[ast.AST]) -> set[str]:
        return {self.columns[int(place)] for node in nodes for place in _COLUMN.findall(ast.unparse(node))}

    def powers(self) -> Counter[str]:
        """The code as a product: the power of each column in it, and of each part that is no product."""

        def parts(node: ast.expr) -> Counter[str]:
            match node:
                case ast.Subscript(value=ast.Name(id="_columns"), slice=ast.Constant(value=int(place))):
                    return Counter([self.columns[place]])
                case ast.Call(func=ast.Name(id="I"), args=[inner]):
                    return parts(inner)
                case ast.BinOp(left, ast.Mult(), right):
                    return parts(left) + parts(right)
                case ast.BinOp(left, ast.Div(), ast.Constant()):
                    return parts(left)
                case ast.BinOp(left, ast.Pow(), ast.Constant(value=int(power))) if power > 0:
                    return Counter({name: power * own for name, own in parts(left).items()})
                case ast.Constant():
                    return Counter()
            return Counter([_COLUMN.sub(lambda match: self.columns[int(match[1])], ast.unparse(node))])

        return parts(_tree(self.code))

    def is_arithmetic(self, columns: Mapping[str, Column]) -> bool:
        """Whether it just does arithmetic on floats, which needs no pandas and is the same on any rows."""
        return _compile(self.code)[1] and all(reads_as_floats(columns[name]) for name in self.columns)

    def run(self, columns: Mapping[str, Column], *, learn: bool) -> Any:
        """The code's value. Its transforms fill their states if `learn`, and otherwise cannot change them."""
        convert = partial(np.array, dtype=np.float64) if self.is_arithmetic(columns) else _to_series
        names: dict[str, Any] = {
            "_columns": [convert(columns[name]) for name in self.columns],
            "_number": _number,
        }
        names["_states"] = self.states if learn else [MappingProxyType(state) for state in self.states]
        try:
            with np.errstate(all="ignore"):  # values that are not finite are reported with their rows
                return eval(_compile(self.code)[0], self.scope.namespace() | names)
        except Exception as error:
            hint = " (a power is written **, not ^)" if "^" in self.code else ""
            if "Unordered Categoricals" in str(error):
                hint = " (a formula does not know the order of categories: use .isin([...]))"
            raise ValueError(f"cannot evaluate {self.text} in the formula{hint}: {error}") from error

    def evaluate(self, columns: Mapping[str, Column], n: int, *, learn: bool = False) -> dict[str, Column]:
        """The columns that the code gives for `n` rows, by the suffixes of their names."""
        value = self.run(columns, learn=learn)
        names = getattr(getattr(value, "__formulaic_metadata__", None), "column_names", None)
        value = getattr(value, "__wrapped__", value)
        if isinstance(value, Mapping) or is_pandas(value, "DataFrame"):
            parts = {f"[{key}]": part for key, part in value.items()}
        elif isinstance(value, np.ndarray) and value.ndim == 2:
            parts = {
                f"[{key}]": part for key, part in zip(names or range(value.shape[1]), value.T, strict=True)
            }
        else:
            parts = {"": value}
        if any(is_scalar(part) or len(part) != n for part in parts.values()):
            raise ValueError(f"{self.text} in the formula does not give one value for each row")
        return {suffix: to_column(part, self.text) for suffix, part in parts.items()}

    def to_state(self) -> dict[str, Any]:
        """The expression as plain data."""
        state = {"text": self.text, "code": self.code, "columns": self.columns, "states": self.states}
        return {**plain_copy(state), "scope": self.scope.to_state()}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Expression":
        """The inverse of `to_state`."""
        expect(state, text=str, code=str, columns=each(str), states=each(dict))
        _compile(state["code"])
        scope = Scope.from_state(state["scope"])
        return cls(state["text"], state["code"], state["columns"], state["states"], scope)
