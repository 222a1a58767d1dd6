"""The one summary table: text in a terminal, HTML in a notebook."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from raphson._extras import require

if TYPE_CHECKING:
    import pandas

# It keeps a notebook from typesetting a column name that holds dollar signs.
_LITERAL = 'class="tex2jax_ignore mathjax_ignore"'


@dataclass(frozen=True)
class Table:
    """Labelled rows of numbers. `formats` gives a column a format other than four significant digits.

    An interval, in columns named "lower ..." and "upper ...", and the estimate inside it get as many more
    digits as show its width.
    """

    labels: Sequence[str]
    columns: Mapping[str, Iterable[Any]]
    title: str = ""
    formats: Mapping[str, str] = field(default_factory=dict)

    def to_pandas(self) -> "pandas.DataFrame":
        """The unrounded values as a data frame."""
        return require("pandas", "pandas").DataFrame(dict(self.columns), index=list(self.labels))

    def _cells(self) -> list[list[str]]:
        ends = [values for name, values in self.columns.items() if name.startswith(("lower ", "upper "))]
        intervals = list(zip(*ends, strict=True)) if len(ends) == 2 else [None] * len(self.labels)
        columns = [
            [
                name,
                *(_cell(v, self.formats.get(name), near) for v, near in zip(values, intervals, strict=True)),
            ]
            for name, values in self.columns.items()
        ]
        return [list(row) for row in zip([self.title, *map(_one_line, self.labels)], *columns, strict=True)]

    def __repr__(self) -> str:
        rows = self._cells()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(
            "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
            for label, *cells in rows
        )

    def _repr_html_(self) -> str:
        head, *body = ([_html(cell) for cell in row] for row in self._cells())
        rows = "".join(
            f'<tr><th style="text-align:left">{label}</th>{"".join(f"<td>{c}</td>" for c in cells)}</tr>'
            for label, *cells in body
        )
        header = "".join(f"<th>{cell}</th>" for cell in head)
        return f"<table {_LITERAL}><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>"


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

    def __contains__(self, text: str) -> bool:
        return text in repr(self)

    def __repr__(self) -> str:
        return "\n\n".join(map(str, (self.title, *self.parts)))

    def _repr_html_(self) -> str:
        parts = (p._repr_html_() if isinstance(p, Table) else f"<p>{_html(p)}</p>" for p in self.parts)
        return f"<div {_LITERAL}><h4>{_html(self.title)}</h4>{''.join(parts)}</div>"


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
