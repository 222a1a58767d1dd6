"""Arrays that are cut from bytes, as Dask's messages are, may lie at addresses that C++ must not read."""

from typing import Any
from weakref import finalize

from numpy.typing import NDArray

_COPIES: dict[int, NDArray[Any]] = {}


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that lives as long as the array does, so that the core may hold a view of it."""
    fresh = array.copy("K")
    kept = _COPIES.setdefault(id(array), fresh)
    if kept is fresh:
        finalize(array, _COPIES.pop, id(array))
    else:
        kept[...] = fresh
    return kept
