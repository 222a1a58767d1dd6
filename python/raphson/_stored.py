"""Results pickle as versioned plain data, so that they open in later releases and on other machines."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Self

FORMAT_VERSION = 2


class StaleError(ValueError):
    """A result is sound, but code that it depends on has changed."""


class Stored(ABC):
    """A result that pickles as its `kind`, the format's version, and a state of built-in types and arrays."""

    __slots__ = ()
    _kinds: ClassVar[dict[str, type["Stored"]]] = {}
    _kind: ClassVar[str]

    def __init_subclass__(cls, kind: str | None = None) -> None:
        super().__init_subclass__()
        if kind is not None:
            cls._kind = kind
            Stored._kinds[kind] = cls

    @abstractmethod
    def _to_state(self) -> dict[str, Any]: ...

    @classmethod
    @abstractmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self: ...

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        """A state of format version 1, as version 2 has it."""
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (self._kind, FORMAT_VERSION, self._to_state())


def load(kind: str, version: int, state: Mapping[str, Any]) -> Stored:
    """Rebuild a result. Every pickle names this function, so its module and name must never change."""
    if not (
        isinstance(kind, str) and isinstance(version, int) and version > 0 and isinstance(state, Mapping)
    ):
        raise ValueError("this stored result is damaged: its kind, its version or its state is malformed")
    if kind not in Stored._kinds:  # its area may not have been imported yet
        package = sys.modules["raphson"]
        for name in package.__all__:
            getattr(package, name)
    if version > FORMAT_VERSION or kind not in Stored._kinds:
        raise ValueError(
            f"this {kind!r} result was stored by a newer raphson, in format version {version}; this release "
            f"reads up to version {FORMAT_VERSION}. Upgrade raphson to open it"
        )
    try:
        cls = Stored._kinds[kind]
        return cls._from_state(cls._upgrade(state) if version == 1 else state)
    except StaleError:
        raise
    except (ArithmeticError, AttributeError, LookupError, SyntaxError, TypeError, ValueError) as error:
        raise ValueError(f"this stored {kind!r} result is damaged: {error!r}") from error
