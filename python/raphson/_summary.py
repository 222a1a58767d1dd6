"""The one summary table: text in a terminal, HTML in a notebook."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar

from raphson._extras import require

if TYPE_CHECKING:
    import pandas

# It keeps a notebook from typesetting a column name that holds dollar signs.
_LITERAL = 'class="tex2jax_ignore mathjax_ignore"'
_P_VALUES = ("p", "q")  # the first word in the name of a column of them
_LEAST_P = 1e-300
_LATEX = str.maketrans(
    {c: f"\\{c}" for c in "&%$#_{}"}
    | {c: f"{{{c}}}" for c in "[]*"}  # which the end of the line before would take for its own
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "\N{MULTIPLICATION SIGN}": r"$\times$",
    }
)
_MARKDOWN = str.maketrans({c: f"\\{c}" for c in "\\`*_[]|$~"} | {"<": "&lt;", ">": "&gt;", "&": "&amp;"})


@dataclass(frozen=True)
class Table:
    """Labelled rows of numbers. `formats` gives a column a format other than four significant digits.

    An interval, in columns named "lower ..." and "upper ...", and the estimate inside it get as many more
    digits as show its width. A column named "p" or "q", or "p ...", holds p-values, which never show as 0.
    The `indented` rows belong to the one above them.
    """

    labels: Sequence[str]
    columns: Mapping[str, Iterable[Any]]
    title: str = ""
    formats: Mapping[str, str] = field(default_factory=dict)
    indented: Collection[int] = ()

    def to_pandas(self) -> "pandas.DataFrame":
        """The unrounded values as a data frame."""
        return require("pandas", "pandas").DataFrame(dict(self.columns), index=list(self.labels))

    def to_html(self) -> str:
        """The table as HTML."""
        head, *body = self._cells(_html, "&emsp;")
        rows = "".join(
            f'<tr><th style="text-align:left">{label}</th>{"".join(f"<td>{c}</td>" for c in cells)}</tr>'
            for label, *cells in body
        )
        header = "".join(f"<th>{cell}</th>" for cell in head)
        return f"<table {_LITERAL}><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>"

    def to_markdown(self) -> str:
        """The table as Markdown."""
        head, *body = _aligned(self._cells(lambda text: text.translate(_MARKDOWN), "&emsp;"), 2)
        rule = [":".ljust(len(head[0]), "-"), *(":".rjust(len(cell), "-") for cell in head[1:])]
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))

    def to_latex(self) -> str:
        """The table as a LaTeX `tabular`, with the rules of the booktabs package."""
        cells = _aligned(self._cells(lambda text: text.translate(_LATEX), r"\quad "))
        head, *body = (" & ".join(row) + r" \\" for row in cells)
        start = rf"\begin{{tabular}}{{l{'r' * len(self.columns)}}}"
        return "\n".join([start, r"\toprule", head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"])

    def _cells(self, escape: Callable[[str], str], indent: str) -> list[list[str]]:
        ends = [values for name, values in self.columns.items() if name.startswith(("lower ", "upper "))]
        intervals = list(zip(*ends, strict=True)) if len(ends) == 2 else [None] * len(self.labels)
        columns = [
            [_one_line(name), *(self._cell(name, *pair) for pair in zip(values, intervals, strict=True))]
            for name, values in self.columns.items()
        ]
        labels = [indent * (i in self.indented) + escape(_one_line(v)) for i, v in enumerate(self.labels)]
        rows = zip([escape(_one_line(self.title)), *labels], *columns, strict=True)
        return [[label, *map(escape, cells)] for label, *cells in rows]

    def _cell(self, column: str, value: Any, interval: Any) -> str:
        if isinstance(value, float) and column.partition(" ")[0] in _P_VALUES:
            return format_p(value)
        return _cell(value, self.formats.get(column), interval)

    def __repr__(self) -> str:
        return "\n".join("  ".join(row).rstrip() for row in _aligned(self._cells(str, "  ")))

    _repr_html_ = to_html


class Summary:
    """A title, then paragraphs and tables. The first table is the main one."""

    def __init__(self, title: str, *parts: str | Table) -> None:
        self.title = title
        self.parts = tuple(part for part in parts if part != "")

    @property
    def tables(self) -> tuple[Table, ...]:
        """The tables, in order."""
        return tuple(part for part in self.parts if isinstance(part, Table))

    def to_pandas(self) -> "pandas.DataFrame":
        """The main table's unrounded values as a data frame."""
        return self.tables[0].to_pandas()

    def to_html(self) -> str:
        """The main table as HTML."""
        return self.tables[0].to_html()

    def to_markdown(self) -> str:
        """The main table as Markdown."""
        return self.tables[0].to_markdown()

    def to_latex(self) -> str:
        """The main table as a LaTeX `tabular`, with the rules of the booktabs package."""
        return self.tables[0].to_latex()

    def __contains__(self, text: str) -> bool:
        return text in repr(self)

    def __repr__(self) -> str:
        return "\n\n".join(map(str, (self.title, *self.parts)))

    def _repr_html_(self) -> str:
        parts = (p._repr_html_() if isinstance(p, Table) else f"<p>{_html(p)}</p>" for p in self.parts)
        return f"<div {_LITERAL}><h4>{_html(self.title)}</h4>{''.join(parts)}</div>"


class Tabular:
    """A result that prints as its `_table`, and converts to other forms. It suits a named tuple too."""

    __slots__ = ()
    _MOST_SHOWN: ClassVar[int] = 1000

    def _table(self) -> Table:
        raise NotImplementedError

    def _display(self) -> Table | Summary:
        """What it prints: by default the table, or the start of a long one."""
        if (count := len((table := self._table()).labels)) <= self._MOST_SHOWN:
            return table
        columns = {name: list(islice(values, self._MOST_SHOWN)) for name, values in table.columns.items()}
        start = replace(table, labels=table.labels[: self._MOST_SHOWN], columns=columns)
        return Summary(f"The first {self._MOST_SHOWN} of {count:,} rows", start)

    def to_pandas(self) -> "pandas.DataFrame":
        """The unrounded values as a data frame."""
        return self._table().to_pandas()

    def to_html(self) -> str:
        """The table as HTML."""
        return self._table().to_html()

    def to_markdown(self) -> str:
        """The table as Markdown."""
        return self._table().to_markdown()

    def to_latex(self) -> str:
        """The table as a LaTeX `tabular`, with the rules of the booktabs package."""
        return self._table().to_latex()

    def __repr__(self) -> str:
        return repr(self._display())

    def _repr_html_(self) -> str:
        return self._display()._repr_html_()


class Summarised:
    """A result that prints as its `summary`, and converts that summary's main table."""

    __slots__ = ()

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates and tests as tables, which print in a terminal and display in a notebook."""
        raise NotImplementedError

    def to_pandas(self, level: float = 0.95) -> "pandas.DataFrame":
        """The main table of `summary`, unrounded, as a data frame."""
        return self.summary(level).to_pandas()

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def format_p(p: float) -> str:
    """A p-value to three digits. One that has underflowed is shown as a bound."""
    return f"<{_LEAST_P:g}" if p < _LEAST_P else f"{p:.3g}"


def journal_p(p: float) -> str:
    """A p-value as journals print it: to three decimals, or two where the third cannot matter."""
    return "<0.001" if p < 0.001 else ">0.99" if p > 0.99 else f"{p:.{3 if p < 0.1 else 2}f}"


def interval_columns(lower: Any, upper: Any, level: float) -> dict[str, Any]:
    """The ends of an interval, as columns of a table."""
    return {f"lower {100 * level:g}%": lower, f"upper {100 * level:g}%": upper}


def _aligned(rows: list[list[str]], least: int = 0) -> list[list[str]]:
    widths = [max(least, *map(len, column)) for column in zip(*rows, strict=True)]
    return [[label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])] for label, *cells in rows]


def _cell(value: Any, spec: str | None, interval: Any) -> str:
    if isinstance(value, str):
        return _one_line(value)
    if not isinstance(value, float) or not (spec is None or spec.endswith("g")):
        return format(value, spec or "")
    style, _, least = (spec or "#.4g").partition(".")
    return format(value, f"{style}.{max(int(least[:-1]), _digits(value, interval))}g").rstrip(".")


def _digits(value: float, interval: Any) -> int:
    """The significant digits that show two of the interval's width, for a value within it."""
    lower, upper = map(float, interval or (0, 0))
    if not (lower <= value <= upper and 0 < upper - lower < abs(value)):
        return 0
    return min(math.floor(math.log10(abs(value))) - math.floor(math.log10(upper - lower)) + 2, 15)


def _one_line(text: str) -> str:
    return text if text.isprintable() else repr(text)[1:-1]


def _html(text: str) -> str:
    from html import escape  # its entity tables are slow to import

    return escape(text).replace("\n", "<br>")
