"""Lets scipy's own code recognise results and warnings, without importing it."""

import sys
from functools import cache
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


def with_scipy_base(ours: Class, name: str) -> Class:
    """`ours`; or, once the program has imported scipy.optimize, a subclass of it and of scipy's `name`."""
    theirs = getattr(sys.modules.get("scipy.optimize"), name, None)
    both: Class = ours if theirs is None or issubclass(ours, theirs) else _join(ours, theirs)
    return both


@cache
def _join(ours: type, theirs: type) -> Any:
    def reduce(self: Any) -> tuple[Any, ...]:  # it pickles as ours, which opens without scipy
        return (ours, (), None, None, iter(self.items())) if isinstance(self, dict) else (ours, self.args)

    return type(ours.__name__, (ours, theirs), {"__module__": ours.__module__, "__reduce__": reduce})
