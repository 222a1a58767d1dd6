"""From a formula's text to its terms and factors. formulaic parses it."""

import ast
import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from keyword import kwlist
from typing import Any, NamedTuple

from raphson._data.expression import Expression, column_named, parse
from raphson._data.factor import Factor
from raphson._data.frames import Frame
from raphson._data.scope import Variables
from raphson._extras import require

_KEYWORD = re.compile(f"`({'|'.join(kwlist)})`")
_MASK = "\0"


class Formula(NamedTuple):
    """A design that has not yet seen any rows."""

    factors: list[Factor]
    terms: list[tuple[int, ...]]  # each is a product of factors
    options: dict[int, Mapping[str, Any]]  # the other arguments of each factor that is inside C()


def main_effects(names: Collection[str]) -> Formula:
    """The formula that adds up some columns."""
    return Formula([Factor(name, name) for name in names], [(j,) for j in range(len(names))], {})


def read_formula(text: str, data: Frame, used: Collection[str], variables: Variables = None) -> Formula:
    """A formula's right-hand side, in which a dot stands for the columns of `data` that are not `used`."""
    if text in data:
        return main_effects([text])
    formula = Formula([], [], {})
    position: dict[tuple[str, bool], int] = {}
    for term in _parse_terms(text, tuple(name for name in data.names if name not in used)):
        for key in term:
            if key not in position:
                position[key] = len(position)
                _add_factor(formula, *key, data, variables)
        formula.terms.append(tuple(position[key] for key in term))
    return formula


@lru_cache(maxsize=64)
def _parse_terms(text: str, others: tuple[str, ...]) -> tuple[tuple[tuple[str, bool], ...], ...]:
    """For each term, the text of each factor and whether that is code."""
    formulaic = require("formulaic", "formula")
    try:
        terms = formulaic.Formula(
            _mask_keywords(text), _context={"__formulaic_variables_available__": others}
        )
    except (formulaic.errors.FormulaicError, SyntaxError) as error:
        raise ValueError(
            f"cannot parse the formula {text!r}: {str(error).splitlines()[0].rstrip('.')}. A column's name "
            "that has spaces or symbols, or is a word of Python, goes in backticks, as in `blood pressure`"
        ) from error
    if not isinstance(terms, formulaic.SimpleFormula):
        raise ValueError(
            f"the formula must be one right-hand side, such as 'age + sex', not {text!r}; "
            "the outcome has arguments of its own"
        )
    _check_powers(text)
    factors = [term.factors for term in terms if str(term) != "1"]
    for term in factors:
        if any(factor.eval_method.value == "literal" for factor in term):
            raise ValueError(f"the formula {text!r} has a constant in a term; put arithmetic inside I(...)")
    return tuple(
        tuple((f.expr.replace(_MASK, ""), f.eval_method.value == "python") for f in term) for term in factors
    )


def _tokens(text: str) -> list[Any]:
    return list(require("formulaic.parser.algos", "formula").tokenize(text))


def _mask_keywords(text: str) -> str:
    """In code, formulaic drops the backticks of a name such as `class`, and then cannot parse it."""
    for code in (token.token for token in _tokens(text) if token.kind.value == "python"):
        text = text.replace(code, _KEYWORD.sub(rf"`\1{_MASK}`", code))
    return text


def _check_powers(text: str) -> None:
    """Refuse `a**2` and `a*a` outside I(), which the grammar would read as `a` alone."""
    tokens = _tokens(text)
    for left, operator, right in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_power = operator.token in ("**", "^") or (
            operator.token in ("*", ":") and left.token == right.token
        )
        if is_power and left.kind.value in ("name", "python") and left.token != ".":
            power = right.token if operator.token in ("**", "^") else 2
            raise ValueError(
                f"in a formula {left.token}{operator.token}{right.token} is just {left.token}; for its "
                f"power, write I({left.token}**{power})"
            )


def _add_factor(formula: Formula, text: str, is_code: bool, data: Frame, variables: Variables) -> None:
    if not is_code:
        formula.factors.append(Factor(text, text))
        return
    tree = parse(text)
    match tree:
        case ast.Call(func=ast.Name(id="C"), args=[inner, *others], keywords=keywords):
            formula.options[len(formula.factors)] = _categorical_options(
                text, others, keywords, data, variables
            )
            tree = inner
    column = column_named(tree, data)
    formula.factors.append(
        Factor(text, Expression.bind(text, tree, data, variables) if column is None else column)
    )


def _categorical_options(
    text: str, arguments: list[ast.expr], keywords: list[ast.keyword], data: Frame, variables: Variables
) -> dict[str, Any]:
    given = {str(keyword.arg): keyword.value for keyword in keywords}
    if len(arguments) > 1 or not given.keys() <= {"contrasts", "levels"}:
        raise ValueError(f"cannot read {text}: C() takes a column, its contrasts and levels=")
    if arguments:
        given["contrasts"] = arguments[0]
    options = {key: Expression.bind(text, node, data, variables) for key, node in given.items()}
    if any(option.columns for option in options.values()):
        raise ValueError(f"cannot read {text}: its contrasts and levels must not depend on columns")
    return {key: option.run({}, learn=True) for key, option in options.items()}
