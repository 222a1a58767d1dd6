"""Labels that would silently put rows in the wrong groups."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from raphson._data.columns import Column
from raphson._data.dtypes import fits_floats, is_whole
from raphson._data.groups import Groups
from raphson._data.messages import listing

# How R, SAS, Stata, spreadsheets, databases and Python write a missing value. "None" is too often a level.
_MARKS = frozenset(
    "NA na N/A n/a N.A. n.a. <NA> #N/A #NA nan NaN NAN -nan NaT NULL null Null \\N . ?".split()  # noqa: SIM905
)
_AS_LEVELS = "list the levels, with a pandas Categorical, a Polars Enum or C(x, levels=[...])"


def check_labels(name: str, column: Column) -> None:
    """Refuse text that stands for a missing value, a label with two spellings, and rounded identifiers."""
    if not isinstance(column, Groups):
        if column.dtype.kind == "f" and not fits_floats(column) and is_whole(column[np.isfinite(column)]):
            raise ValueError(
                f"{name} holds floating-point numbers so long that different identifiers may have been "
                'rounded to one. Read it as text or as integers (in pandas, dtype="Int64")'
            )
    elif text := unlisted_text(column):
        check_marks(name, text)
        check_spellings(name, text)
        if len(text) < column.count:
            _check_numbers_as_text(name, text, set(column.levels))


def unlisted_text(groups: Groups) -> Sequence[str]:
    """The text in the rows, unless their type lists it as levels."""
    if groups.listed:
        return ()
    return (groups.compact() if groups.declared else groups).text()  # a dictionary may have unused levels


def advice_on_marks(labels: Iterable[Any]) -> str:
    """A sentence to end an error with, if any of the labels is how a file writes a missing value."""
    marks = [label for label in labels if isinstance(label, str) and label.strip() in _MARKS]
    return (
        f". To read {listing(marks)} as missing, pass null_values={marks} to Polars' read_csv, "
        f"na_values={marks} to pandas', or ConvertOptions(null_values={marks}, strings_can_be_null=True) "
        "to Arrow's"
    ) * bool(marks)


def check_marks(name: str, text: Sequence[str], named: str = "") -> None:
    """Refuse text that stands for a missing value, unless it is quoted in the code `named`."""
    if _MARKS.isdisjoint(map(str.strip, text)):
        return
    if advice := advice_on_marks(label for label in text if repr(label) not in named):
        raise ValueError(
            f"{name} has text that usually stands for a missing value{advice}. If it is a real level, rename "
            f"it or {_AS_LEVELS}"
        )


def _check_numbers_as_text(name: str, text: Sequence[str], levels: set[Any]) -> None:
    """A reader that types a file piece by piece gives one identifier now as text and now as a number."""
    for label in text:
        if label.isdecimal() and int(label) in levels:
            raise ValueError(f"{name} has both {label!r} and the number {int(label)}. Read it all as text")


def check_spellings(name: str, text: Sequence[str]) -> None:
    """Refuse distinct labels that differ only in case, spaces or the encoding of accents."""
    whole = "\0".join(text)  # one pass over all of them is many times faster than one for each
    squeezed = _squeeze(whole)
    if squeezed == whole and whole in (whole.lower(), whole.upper()):
        return
    keys = squeezed.casefold().split("\0")
    if len(set(keys)) < len(keys):  # a space between digits parts two numbers, as in "1 11" and "11 1"
        parted = re.sub(r"(?<=\d)\s+(?=\d)", "\1", whole)
        keys = _squeeze(parted).casefold().split("\0")
    if len(keys) == len(text) > len(set(keys)):
        repeated = Counter(keys).most_common(1)[0][0]
        alike = [label for label, key in zip(text, keys, strict=True) if key == repeated]
        raise ValueError(
            f"{name} has the levels {listing(alike)}, which differ only in case or spaces. Spell them alike, "
            f"as with .str.strip().str.lower() in pandas. If they are really different, {_AS_LEVELS}"
        )


def _squeeze(text: str) -> str:
    return unicodedata.normalize("NFC", "".join(text.replace(" ", "").split()))
