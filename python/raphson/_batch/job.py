"""What a batch call hands to the runner."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

# Results by name, each with one leading entry per fit. One is "outcome", as integers.
Arrays = dict[str, NDArray[Any]]
# Takes the number of a block's fits that are done, and raises to cancel the rest.
Watch = Callable[[int], None]


class Fits(Protocol):
    """What differs between the fits, one entry each: an array's rows, a `range`. Its slices must pickle."""

    def __len__(self) -> int: ...
    def __getitem__(self, fits: slice, /) -> Any: ...


class Job(Protocol):
    """What the fits share. It must pickle, and several threads may call it at once."""

    def __call__(self, block: Any, first: int, threads: int, watch: Watch | None, /) -> Arrays:
        """Fit a slice of the `Fits`, which starts at entry `first` and may be empty.

        No fit's result may depend on the slice that it comes in, or on `threads`.
        """


class Part(NamedTuple):
    """The results of the block that starts at entry `first`."""

    first: int
    results: Arrays


def is_dask_array(value: object) -> bool:
    """Whether `value` is a Dask array. It does not import Dask."""
    return isinstance(value, getattr(sys.modules.get("dask.array"), "Array", ()))


def is_dask_frame(value: object) -> bool:
    """Whether `value` is a Dask data frame. It does not import Dask."""
    return isinstance(value, getattr(sys.modules.get("dask.dataframe"), "DataFrame", ()))


def is_dask_client(value: object) -> bool:
    """Whether `value` is a Dask client. It does not import Dask."""
    return isinstance(value, getattr(sys.modules.get("distributed"), "Client", ()))
