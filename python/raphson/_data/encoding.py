"""From the factors of a formula to the columns of its matrix."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, chain, combinations, compress, product
from math import prod
from typing import Any, TypeAlias

import numpy as np

from raphson._data.columns import Column
from raphson._data.factor import MOST_LEVELS, Factor, Values
from raphson._data.formula import Formula
from raphson._data.messages import Mask, Positions
from raphson._data.numeric import Floats
from raphson._data.sparse import FEWEST_COLUMNS, FEWEST_ROWS, Matrix, SparseMatrix
from raphson._memory import require_memory
from raphson._state import each, expect

# A product of factors: for each, its position and whether it has a column for every level.
Block: TypeAlias = list[tuple[int, bool]]

# A block is compressed if a row has a value in just one of this many of its columns.
_FEWEST_INDICATORS = 4
# Columns are copied this many rows at a time, so that those cut from one C-ordered array are read once.
_CHUNK = 4096


class Encoding:
    """Factors that have learnt their coding, and the blocks of columns of each term."""

    __slots__ = ("factors", "terms")

    def __init__(self, factors: list[Factor], terms: dict[str, list[Block]]) -> None:
        self.factors = factors
        self.terms = terms

    @classmethod
    def learn(
        cls, formula: Formula, columns: Mapping[str, Column], n: int, kept: Positions | None
    ) -> tuple["Encoding", list[Values]]:
        """The encoding that the fit's rows give a formula, and each factor's values in them."""
        factors = formula.factors
        values = [factor.learn(columns, n, kept, formula.options.get(j)) for j, factor in enumerate(factors)]
        spanned: set[frozenset[int]] = {frozenset()}  # as if there were an intercept
        terms = {
            ":".join(factors[j].name for j in term): _blocks(term, factors, spanned) for term in formula.terms
        }
        encoding = cls(factors, terms)
        for name, width in encoding.widths().items():
            if width > MOST_LEVELS:
                raise ValueError(
                    f"{name} would take {width} columns; the limit for a term is {MOST_LEVELS}. "
                    "Merge its levels, or pass it as strata="
                )
        return encoding, values

    @property
    def is_identity(self) -> bool:
        """Whether the matrix is just the table's own columns."""
        as_they_are = all(factor.source == factor.name and factor.levels is None for factor in self.factors)
        return as_they_are and list(self.terms) == [factor.name for factor in self.factors]

    def widths(self) -> dict[str, int]:
        """The number of columns of each term."""
        return {
            name: sum(prod(self._widths(block)) for block in blocks) for name, blocks in self.terms.items()
        }

    def powers(self) -> dict[str, Counter[str]]:
        """Each term as a product: the power of each of its variables.

        A function of a variable, such as a spline, stands for it if the variable is only in products.
        """
        terms = {name: {j for block in blocks for j, _ in block} for name, blocks in self.terms.items()}
        own = [factor.powers() for factor in self.factors]
        alone = [own[min(places)] for places in terms.values() if len(places) == 1]
        parts = {part for powers in own for part in powers}
        for j, factor in enumerate(self.factors):
            variable = Counter(factor.variables)
            if own[j].total() == len(variable) == 1 and parts.issuperset(variable) and variable not in alone:
                own[j] = variable
        return {name: sum((own[j] for j in places), Counter()) for name, places in terms.items()}

    def sources(self) -> list[set[str]]:
        """For each column, the variables that it is made from."""
        return [
            {name for block in self.terms[term] for j, _ in block for name in self.factors[j].variables}
            for term, width in self.widths().items()
            for _ in range(width)
        ]

    def references(self) -> dict[str, Any]:
        """The reference level of each factor that has one, unless it always has a column for every level."""
        blocks = chain.from_iterable(self.terms.values())
        contrasted = [self.factors[j] for block in blocks for j, full in block if not full]
        return {factor.name: level for factor in contrasted if (level := factor.reference) is not None}

    def names(self) -> tuple[str, ...]:
        """The name of each column."""
        return tuple(
            ":".join(parts)
            for blocks in self.terms.values()
            for block in blocks
            for parts in _products([self.factors[j].names(full) for j, full in block])
        )

    def matrix(self, columns: Mapping[str, Column], n: int) -> Matrix:
        """The matrix of new rows."""
        return self.assemble([factor.evaluate(columns, n) for factor in self.factors], n)

    def extend(self, values: Sequence[Values], counted: Mask, columns: Mapping[str, Column]) -> list[Values]:
        """The `values` of the `counted` rows, with the rows of zero weight put back.

        A factor that is undefined on those, at a level that only they have for instance, is 0 there.
        """
        idle = {name: column[~counted] for name, column in columns.items()}
        extended = []
        for factor, own in zip(self.factors, values, strict=True):
            wholes = np.zeros((len(own), len(counted)), np.int32 if factor.levels else np.float64)
            wholes[:, counted] = own
            with suppress(ValueError):
                wholes[:, ~counted] = factor.evaluate(idle, len(counted) - len(own[0]), unseen_as_first=True)
            extended.append(list(wholes))
        return extended

    def assemble(self, values: Sequence[Values], n: int) -> Matrix:
        """The matrix of `n` rows in which the factors have these values. Many indicators stay compressed."""
        blocks = list(chain.from_iterable(self.terms.values()))
        if n < FEWEST_ROWS:
            return self._dense(blocks, values, n)
        widths = [prod(self._widths(block)) for block in blocks]
        sparse = [self._count_indicators(block) >= _FEWEST_INDICATORS for block in blocks]
        if sum(compress(widths, sparse)) < FEWEST_COLUMNS:
            return self._dense(blocks, values, n)
        cells = [
            cell
            for block, first in compress(zip(blocks, accumulate(widths, initial=0), strict=False), sparse)
            for cell in self._cells(block, first, values)
        ]
        columns, numbers = np.empty((n, len(cells)), np.int32), np.empty((n, len(cells)))
        _multiply([parts for _, parts in cells], numbers)
        for column, (places, _) in zip(columns.T, cells, strict=True):
            column[:] = places
        dense = self._dense([block for block, own in zip(blocks, sparse, strict=True) if not own], values, n)
        places = np.flatnonzero(~np.repeat(sparse, widths)).astype(np.int32)
        starts = np.arange(0, columns.size + 1, len(cells))
        return SparseMatrix(sum(widths), dense, places, starts, columns.ravel(), numbers.ravel())

    def _widths(self, block: Block) -> list[int]:
        return [len(self.factors[j].names(full)) for j, full in block]

    def _count_indicators(self, block: Block) -> int:
        """The combinations of the levels in a block that have columns of their own."""
        widths = self._widths(block)
        return prod(compress(widths, (self.factors[j].has_indicators(full) for j, full in block))) * all(
            widths
        )

    def _cells(
        self, block: Block, first: int, values: Sequence[Values]
    ) -> Iterator[tuple[Any, tuple[Any, ...]]]:
        """Each cell that a block gives a row: its column, and the factors of its value."""
        choices, stride = [], 1
        places: Any = first
        for (j, full), width in zip(block, self._widths(block), strict=True):
            if (factor := self.factors[j]).has_indicators(full):
                own, present = factor.indicators(values[j], full)
                places = places + stride * own
                choices.append([(0, present)])
            else:
                choices.append([(stride * k, part) for k, part in enumerate(factor.basis(values[j], full))])
            stride *= width
        for pick in _products(choices):
            shifts, parts = zip(*pick, strict=True)
            yield places + sum(shifts), parts

    def _dense(self, blocks: Sequence[Block], values: Sequence[Values], n: int) -> Floats:
        if n > _CHUNK:
            width = sum(prod(self._widths(block)) for block in blocks)
            require_memory(n * width, f"{n:,} rows of {width:,} columns", "use fewer terms or levels")
        products = [
            parts
            for block in blocks
            for parts in _products([self.factors[j].basis(values[j], full) for j, full in block])
        ]
        return _multiply(products, np.empty((n, len(products)), order="F"))

    def to_state(self) -> dict[str, Any]:
        """The encoding as plain data."""
        terms = {
            name: [[list(pair) for pair in block] for block in blocks] for name, blocks in self.terms.items()
        }
        return {"factors": [factor.to_state() for factor in self.factors], "terms": terms}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Encoding":
        """The inverse of `to_state`."""
        expect(state, factors=list, terms=dict)
        factors, terms = [Factor.from_state(factor) for factor in state["factors"]], state["terms"]
        pairs = each(lambda pair: 0 <= pair[0] < len(factors) and isinstance(pair[1], bool))
        expect(terms, **dict.fromkeys(terms, each(pairs)))
        expect(terms, **dict.fromkeys(terms, each(len)))
        return cls(factors, terms)


def _multiply(products: Sequence[tuple[Any, ...]], matrix: Floats) -> Floats:
    """Fill each column of a matrix with the product of some columns."""
    with np.errstate(all="ignore"):  # values that are not finite are reported with their rows
        for start in range(0, len(matrix), _CHUNK):
            rows = slice(start, start + _CHUNK)
            for column, (first, *others) in zip(matrix[rows].T, products, strict=True):
                column[:] = first[rows]
                for other in others:
                    column *= other[rows]
    return matrix


def _products(choices: Sequence[Sequence[Any]]) -> Iterator[tuple[Any, ...]]:
    """Every pick of one item from each list. The first varies fastest, as in R."""
    return (pick[::-1] for pick in product(*reversed(choices)))


def _blocks(term: tuple[int, ...], factors: Sequence[Factor], spanned: set[frozenset[int]]) -> list[Block]:
    """The blocks that add to what earlier terms have `spanned` exactly what this term spans.

    A term spans one space for each subset of its categoricals, the product of their contrasts. Two such
    spaces that differ by one categorical join into a block in which it has a column for every level.
    """
    categorical = [j for j in term if factors[j].levels is not None]
    numeric = [j for j in term if factors[j].levels is None]
    blocks: list[dict[int, bool]] = []
    for size in range(len(categorical) + 1):
        for subset in combinations(categorical, size):
            block = dict.fromkeys([*numeric, *subset], False)
            if frozenset(block) in spanned:
                continue
            spanned.add(frozenset(block))
            while (smaller := next((b for b in blocks if _joins(b, block)), None)) is not None:
                blocks.remove(smaller)
                block |= dict.fromkeys(block.keys() - smaller.keys(), True)
            blocks.append(block)
    return [[(j, block[j]) for j in term if j in block] for block in blocks]


def _joins(smaller: dict[int, bool], block: dict[int, bool]) -> bool:
    extra = block.items() - smaller.items()
    return len(block) == len(smaller) + 1 and len(extra) == 1 and not extra.pop()[1]
