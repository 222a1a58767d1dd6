"""Matches the rows of a table with the samples of a genotype file."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.screen import Departures
from raphson._data.arguments import Arguments
from raphson._data.columns import is_pandas, to_column
from raphson._data.genotypes import Calls, Genotypes
from raphson._data.messages import counted, describe_cells, listing
from raphson._data.numeric import find_missing

_USUAL_NAMES = "IID", "#IID"
_FEW = 1 / 8  # of the samples. pgenlib is slower to pick out more than to decode them all.


def match_samples(genotypes: Genotypes, arguments: Arguments) -> tuple[Calls, NDArray[np.int32] | None]:
    """The calls to read, and the place of each of the table's rows among them; or None if it is the same."""
    calls, samples, data = genotypes._calls, genotypes.samples.tolist(), arguments.data
    given = genotypes._ids
    if given is None and data is not None:
        given = next((name for name in _USUAL_NAMES if name in data), None)
    if given is None:
        _refuse_unmatched(samples, arguments)
        return calls, None
    places = dict(zip(samples, range(len(samples)), strict=True))
    if isinstance(given, str):
        arguments.used.add(given)
        given = arguments.require_data("ids", given)[given]
    arguments.align("ids", len(given), given)
    ids = _as_text(given)
    if absent := [name for name in ids if name not in places]:
        if gaps := find_missing({"ids": to_column(given, "ids")}):
            raise ValueError(f"{describe_cells(gaps, 'missing value')}. Keep only the rows that have an id")
        raise ValueError(
            f"{len(absent):,} of the table's {counted(len(ids), 'id')} are not in {calls.path.name}: "
            f"{listing(absent)}. The file's are {listing(samples[:4])} and so on. Keep the rows whose id, as "
            "text, is among the genotypes' `samples`, as in table[table.id.astype(str).isin(opened.samples)]"
        )
    if len(places) < len(samples):
        repeated = {name for name, count in Counter(samples).items() if count > 1}
        if doubtful := sorted(repeated.intersection(ids)):
            raise ValueError(f"several samples of {calls.path.name} have the id {listing(doubtful)}")
    rows = np.fromiter(map(places.__getitem__, ids), np.intp, len(ids))
    used = np.flatnonzero(np.bincount(rows))
    if 0 < len(used) < _FEW * len(samples):
        calls, rows = replace(calls, samples=used.astype(np.uint32)), np.searchsorted(used, rows)
    if len(used) < len(rows):
        return replace(calls, repeats=rows), None
    if len(rows) > 0:  # The tails depend a little on the usual call, so find it as a screen in memory would.
        calls = replace(calls, probes=rows[Departures.spaced_probes(len(rows))].astype(np.int32))
    return calls, None if np.array_equal(rows, np.arange(calls.rows)) else rows.astype(np.int32)


def _as_text(ids: Any) -> list[str]:
    values = np.asarray(ids).tolist()
    return [str(int(value) if isinstance(value, float) and value.is_integer() else value) for value in values]


def _refuse_unmatched(samples: list[str], arguments: Arguments) -> None:
    """Rows are taken by position only if nothing in the table says that they are in another order."""
    advice = "Say where each row's id is, as in rp.genotypes(path, ids={!r})"
    if arguments.n != len(samples):
        raise ValueError(
            f"the genotypes have {counted(len(samples), 'sample')}, but the table has "
            f"{counted(arguments.n or 0, 'row')}. {advice.format('id')}"
        )
    if (data := arguments.data) is None:
        return
    known = set(samples)
    columns = {name: data[name] for name in data.names if data.names.count(name) == 1}
    if is_pandas(data.native, "DataFrame"):
        columns["its index"] = data.native.index
    for name, column in columns.items():
        if np.shape(column) == (len(samples),) and _as_text(np.asarray(column[:1]))[0] in known:
            ids = _as_text(column)
            if ids != samples and set(ids) == known:
                raise ValueError(
                    f"the table has the samples' ids in {name}, but not in the file's order. "
                    + advice.format(name if name in data else "id")
                )
