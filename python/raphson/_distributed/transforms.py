"""The states of a formula's transforms, such as a spline's knots, from rows that no one process holds.

A spline is shown a few values that have the quantiles of all the rows. The others' states are sums.
"""

import ast
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._batch.parts import Parts, Table, concatenate
from raphson._data.columns import Column
from raphson._data.expression import Expression
from raphson._data.numeric import Floats

Columns = Mapping[str, Column]
_SAMPLED = 64  # values of each partition, from which ranges of equal size are cut


class Transform(NamedTuple):
    """A call such as ``bs(x, df=4)``, apart from its first argument."""

    name: str
    keywords: Mapping[str | None, str]  # their code
    call: Expression  # of the column "x"
    position: int  # among the states

    def state_from(self, x: Any, **known: Any) -> dict[str, Any]:
        """What it learns from some values."""
        states = [dict(known) for _ in self.call.states]
        self._with(states).run({"x": np.asarray(x, np.float64)}, learn=True)
        return states[self.position]

    def column_sums(self, state: Mapping[str, Any], x: Floats) -> Floats:
        """Those of its basis."""
        columns = self._with([state] * len(self.call.states)).evaluate({"x": x}, len(x))
        return np.array([np.sum(np.asarray(column)) for column in columns.values()])

    def says(self, keyword: str, value: str) -> bool:
        """Whether a keyword has this text as its value."""
        code = self.keywords.get(keyword, "")
        return code == repr(value) or str(self.call.scope.constants.get(code)) == value

    def _with(self, states: list[Any]) -> Expression:
        return Expression(self.call.text, self.call.code, ["x"], states, self.call.scope)


def learn_states(expression: Expression, columns: Parts[Columns]) -> None:
    """Fill them in, from the innermost transform outwards."""
    calls = {
        ast.literal_eval(keyword.value.slice): node
        for node in ast.walk(ast.parse(expression.code))
        if isinstance(node, ast.Call)
        for keyword in node.keywords
        if keyword.arg == "_state" and isinstance(keyword.value, ast.Subscript)
    }
    for position, call in sorted(calls.items()):
        others = ast.Call(call.func, [ast.Name("_x"), *call.args[1:]], call.keywords)
        name, code = ast.unparse(call.func), ast.unparse(others)
        if name not in _LEARNERS or not call.args or "_columns[" in code:
            raise refusal(expression.text)
        rest = expression.columns, expression.states, expression.scope
        operand = Expression(expression.text, ast.unparse(call.args[0]), *rest)
        own = Expression(expression.text, code.replace("(_x", "(_columns[0]", 1), *rest)
        keywords = {keyword.arg: ast.unparse(keyword.value) for keyword in call.keywords}
        values = columns.map(partial(_finite_values, operand)).keep()
        state = _LEARNERS[name](Transform(name, keywords, own, position), values)
        expression.states[position].update(state)


def refusal(term: str) -> ValueError:
    """For a term that would need all the rows in one place."""
    return ValueError(
        f"{term} depends on all the rows at once, in a way that cannot be learnt from the partitions of a "
        f"Dask frame. Make it a column of data, or use one of {', '.join(_LEARNERS)} on a single column"
    )


def _finite_values(operand: Expression, columns: Columns) -> Floats | None:
    values = np.asarray(operand.run(columns, learn=False), np.float64)
    if values.ndim != 1:
        raise refusal(operand.text)
    values = values[np.isfinite(values)]  # the others are refused when the rows are encoded
    return values if len(values) else None


def _sample(values: Floats) -> Floats:
    return np.append(values[:: -(-len(values) // _SAMPLED)], [values.min(), values.max()])


def _probe(transform: Transform, values: Parts[Floats]) -> tuple[Floats, dict[str, Any]]:
    """A sample with the extremes; and a state of the right form, from distinct values with that range."""
    if not (samples := values.map(_sample).collect()):
        raise ValueError(f"{transform.call.text} in the formula is undefined in every row")
    sample = np.concatenate(samples)
    return sample, transform.state_from(np.union1d(sample, np.linspace(sample.min(), sample.max(), 1000)))


def _power_sums(centre: float, values: Floats) -> Floats:
    deviations = values - centre
    return np.array([len(values), deviations.sum(), np.sum(deviations**2)])


def _learn_scale(transform: Transform, values: Parts[Floats]) -> dict[str, Any]:
    near = float(np.median(_probe(transform, values)[0]))
    n, excess, _ = values.total(partial(_power_sums, near))
    state = transform.state_from(np.full(4, near + excess / n))
    narrow, wide = (transform.state_from([0, 1, 2, last], center=None)["scale"] for last in (3, 9))
    if narrow != wide:  # it was not given
        squares = values.total(partial(_power_sums, float(state["center"] or 0)))[2]
        state["scale"] = np.sqrt(squares / (n - state["ddof"]))
    return state


def _polynomial_sums(alpha: Mapping[int, float], norms: Mapping[int, float], x: Floats) -> Floats:
    last, current = np.zeros_like(x), np.ones_like(x)
    for k, shift in alpha.items():
        last, current = current, (x - shift) * current - (norms[k] / norms[k - 1] if k else 0) * last
    return np.array([np.sum(current**2), np.sum(x * current**2)])


def _learn_polynomial(transform: Transform, values: Parts[Floats]) -> dict[str, Any]:
    """Stieltjes' recurrence, with a pass for each degree."""
    if not (form := _probe(transform, values)[1]):
        return {}  # raw powers
    alpha: dict[int, float] = {}
    norms: dict[int, float] = {}
    for k in range(len(form["norms2"])):
        norms[k], moment = values.total(partial(_polynomial_sums, dict(alpha), dict(norms)))
        if k in form["alpha"]:
            alpha[k] = moment / norms[k]
    return {"alpha": alpha, "norms2": norms}


def _learn_spline(transform: Transform, values: Parts[Floats]) -> dict[str, Any]:
    sample, state = _probe(transform, values)
    distinct = transform.name in ("cr", "cs", "cc")  # these take the quantiles of the distinct values
    if transform.keywords.get("knots", "None") == "None":
        knots = np.unique(state["knots"])
        unbounded = transform.name == "bs" and transform.says("extrapolation", "extend")
        bounds = (-np.inf, np.inf) if unbounded else (state["knots"][0], state["knots"][-1])
        found = quantiles(values, np.linspace(0, 1, max(len(knots), 2)), sample, bounds, distinct)
        # Between equal neighbours, no rounding in a quantile's position can move it.
        state = transform.state_from(found if distinct else np.repeat(found, 3)[1:-1])
    if transform.says("constraints", "center"):
        sums = values.total(partial(transform.column_sums, state | {"constraints": None}))
        state["constraints"] = sums[None] / values.total(len)
    return state


def quantiles(
    values: Parts[Floats], shares: Floats, sample: Floats, bounds: tuple[float, float], distinct: bool
) -> Floats:
    """NumPy's quantiles of the values within the bounds. They are sorted into ranges, cut from the sample."""
    cuts = np.quantile(sample, np.linspace(0, 1, len(values) + 1)[1:-1])
    tallies = values.map(partial(_tally, bounds, cuts))
    ranges = tallies.regroup(len(values), partial(_merge_tallies, distinct)).keep()
    sizes = dict(ranges.map_numbered(_size).collect())
    firsts = dict(zip(sizes, np.cumsum([0, *sizes.values()]).tolist(), strict=False))
    places = shares * (sum(sizes.values()) - 1)
    ranks = np.stack([np.floor(places), np.ceil(places)]).astype(np.int64)
    low, high = ranges.map_numbered(partial(_at_ranks, firsts, ranks)).total(np.positive)
    return np.asarray(low + (high - low) * (places - ranks[0]))


def _tally(bounds: tuple[float, float], cuts: Floats, values: Floats) -> Table | None:
    found, counts = np.unique(values[(bounds[0] <= values) & (values <= bounds[1])], return_counts=True)
    return {"part": cuts.searchsorted(found), "value": found, "count": counts} if len(found) else None


def _merge_tallies(distinct: bool, tables: list[Table]) -> Table:
    table = concatenate(tables)
    found, codes = np.unique(table["value"], return_inverse=True)
    counts = np.ones(len(found)) if distinct else np.bincount(codes, table["count"])
    return {"value": found, "passed": counts.astype(np.int64).cumsum()}


def _size(number: int, table: Table) -> tuple[int, int]:
    return number, int(table["passed"][-1])


def _at_ranks(firsts: Mapping[int, int], ranks: NDArray[np.int64], number: int, table: Table) -> Floats:
    """The values at the ranks that this range holds, and zeros at the others."""
    own, passed = ranks - firsts[number], table["passed"]
    found = table["value"].take(passed.searchsorted(own, "right"), mode="clip")
    return np.where((own >= 0) & (own < passed[-1]), found, 0.0)


_LEARNERS: dict[str, Callable[[Transform, Parts[Floats]], dict[str, Any]]] = {
    **dict.fromkeys(("ns", "bs", "cr", "cs", "cc"), _learn_spline),
    "poly": _learn_polynomial,
    **dict.fromkeys(("center", "scale", "standardize"), _learn_scale),
}
