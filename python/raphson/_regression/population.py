"""The rows over which a prediction is averaged, with some of their variables set."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data import Design, Grouping
from raphson._data.arguments import Arguments
from raphson._data.columns import Column, is_pandas
from raphson._data.frames import to_new_frame
from raphson._data.groups import Codes
from raphson._data.messages import Positions, describe_cells
from raphson._data.numeric import Floats, require_present, to_floats
from raphson._data.sparse import Matrix, SparseMatrix, dense_blocks
from raphson._regression.observed import Observed, Setting, combinations, repeated, require_known

NewRows = tuple[NDArray[Any], Codes, Floats]  # a matrix, strata and offsets


class Population(NamedTuple):
    """Columns by name, and each row's share. `own` are the rows' positions in the fit, if they are its own.

    `strata` and `offsets` are None where a setting changes them. A `sparse` matrix stands for its columns.
    """

    design: Design
    grouping: Grouping
    columns: dict[str, Column]
    strata: Codes | None
    offsets: Floats | None
    shares: Floats
    own: Positions | None
    sparse: SparseMatrix | None = None

    def at(self, setting: Setting) -> NewRows:
        """The rows with these values."""
        n, names, grouping = len(self.shares), self.design.names, self.grouping
        table = self.columns | {name: repeated(value, n) for name, value in setting.items()}
        x: Any
        if self.sparse is None:
            x = self.design.compact(table) if names else np.empty((n, 0))
        else:
            given = (name for name in setting if name in names)
            x = self.sparse.with_columns(
                {names.index(name): to_floats(setting[name], repr(name)).item() for name in given}
            )
        strata = (
            grouping.codes(table, n)
            if not setting.keys().isdisjoint(grouping.strata_columns)
            else self.strata
        )
        offsets = grouping.offsets(table, n) if grouping.offset_column in setting else self.offsets
        return (
            x,
            np.zeros(n, np.int32) if strata is None else strata,
            np.zeros(n) if offsets is None else offsets,
        )


def read_settings(settings: Any, observed: Observed) -> list[Setting]:
    """See `standardize`."""
    design, grouping = observed.rows.design, observed.rows.grouping
    known = [*design.variables, *grouping.strata_columns, *filter(None, [grouping.offset_column])]
    if isinstance(settings, str):
        require_known("settings", [settings], known)
        if (levels := observed.levels(settings)) is None:
            raise ValueError(f"{settings!r} is not categorical, so give its values: {{{settings!r}: [...]}}")
        settings = {settings: list(levels)}
    if isinstance(settings, Mapping) and not design.by_name:
        places = dict(enumerate(design.names))
        settings = {places.get(key, key): values for key, values in settings.items()}
    tables = [settings or {}] if settings is None or isinstance(settings, Mapping) else settings
    if isinstance(tables, list | tuple) and all(isinstance(table, Mapping) for table in tables):
        found = [setting for table in tables for setting in combinations(table)]
    elif (frame := to_new_frame(settings, "settings")) is not None:
        columns = Arguments().columns(frame, frame.names)
        require_present({f"column {name!r} of settings": column for name, column in columns.items()})
        found = [{name: own[np.array([i])] for name, own in columns.items()} for i in range(frame.height())]
    else:
        raise TypeError(f"settings must be a dict such as {{'arm': [0, 1]}}, or a name, not {settings!r:.80}")
    if not found:
        raise ValueError("settings is empty")
    require_known("settings", dict.fromkeys(name for setting in found for name in setting), known)
    return found


def read_population(observed: Observed, weights: Floats, over: Any, settings: list[Setting]) -> Population:
    """The fit's own rows by their `weights`, or those of `over`. What all settings set, it need not have."""
    rows = observed.rows
    design, grouping = rows.design, rows.grouping
    names = [name for name in design.variables if not all(name in setting for setting in settings)]
    if getattr(over, "ndim", 1) == 2 and not is_pandas(over, "DataFrame") and design.encoding is None:
        over = dict(zip(design.names, design.matrix(over).T, strict=True))
    if (frame := to_new_frame(over, "over")) is not None:
        arguments, n = Arguments(), frame.height()
        if not n:
            raise ValueError("over has no rows")
        arguments.align("over", n)
        others = [*grouping.strata_columns, *filter(None, [grouping.offset_column])]
        names += [name for name in others if name in frame or not all(name in own for own in settings)]
        columns = arguments.columns(frame, list(dict.fromkeys(names)), broadcast=True)
        table = {name: repeated(value, n) for name, value in settings[0].items()} | columns
        return Population(design, grouping, columns, *grouping.read(table, n), np.full(n, 1 / n), None)

    if over is not None:
        weights = weights * _read_chosen(over, observed)
    if not len(own := np.flatnonzero(weights)):
        raise ValueError("over chooses none of the fit's rows")
    columns = (
        observed.strata() if any(name in grouping.strata_columns for s in settings for name in s) else {}
    )
    sparse = rows.x[own] if isinstance(rows.x, SparseMatrix) and design.encoding is None else None
    columns |= {name: observed.column(name) for name in names if sparse is None}
    if len(own) < len(weights):
        columns = {name: column[own] for name, column in columns.items()}
    strata, offsets = (
        None if rows.strata is None else rows.strata.codes[own],
        None if rows.offset is None else rows.offset[own],
    )
    shares = weights[own] / weights.max()
    return Population(design, grouping, columns, strata, offsets, shares / shares.sum(), own, sparse)


def _read_chosen(over: Any, observed: Observed) -> Floats:
    """A mark or a weight for each of the caller's rows, in those that the fit kept."""
    if isinstance(over, str):
        raise TypeError(f"over must be a data frame, or a mark for each row such as data[{over!r}] == 1")
    rows, arguments = observed.rows, Arguments()
    given = len(rows) + rows.n_dropped
    arguments.align("the fit's data", given, None)
    if is_pandas(over, "Series") and rows.index is not None and not over.index.equals(rows.index):
        raise ValueError("the pandas indexes of over and the fit's data differ, so their rows may not match")
    column = arguments.column("over", over)[1]
    column = rows.of_kept(column)
    require_present({"over": column})
    if ((chosen := to_floats(column, "over")) < 0).any():
        raise ValueError(describe_cells({"over": chosen < 0}, "negative value", rows.kept))
    return chosen


def centred_sums(x: Matrix, centre: Floats, weights: Floats) -> Floats:
    """``(x - centre).T @ weights``, without a copy of x."""
    total = np.zeros((x.shape[1], weights.shape[1]))
    for rows, block in dense_blocks(x):
        total += (block - centre).T @ weights[rows]
    return total
