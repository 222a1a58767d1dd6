"""Properties of a fit that are found from its rows when they are first needed."""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Cached(Generic[T]):
    """As `functools.cached_property`, whose lock in Python 3.11 would make all fits wait for each other."""

    def __init__(self, find: Callable[[Any], T], kept_if: Callable[[Any], Any] | None = None) -> None:
        self.find, self.kept_if = find, kept_if

    def __get__(self, fit: Any, owner: type | None = None) -> T:
        if fit is None:
            return self  # type: ignore[return-value]
        value = vars(fit)[self.find.__name__] = self.find(fit)
        return value


def kept(when: Callable[[Any], Any] = lambda fit: True) -> Callable[[Callable[[Any], T]], Cached[T]]:
    """Marks a cached property that a fit without its rows keeps, `when` it applies.

    It is stored as a field is, and its return annotation is its check.
    """
    return lambda find: Cached(find, when)


@cache
def kept_properties(kind: type) -> dict[str, Cached[Any]]:
    """Those of a class, by name."""
    members = {name: getattr(kind, name) for name in dir(kind) if not name.startswith("__")}
    return {name: member for name, member in members.items() if isinstance(member, Cached) and member.kept_if}
