"""How a pickled fit keeps its model: a compiled one whole, and an importable function by its name."""

import sys
from functools import reduce
from importlib import import_module
from typing import Any

from raphson.optimize.fitting.parameters import is_compiled


def refer_to(function: Any) -> Any:
    """The compiled model itself, "module:name", or None for what has no such name, as a lambda has not."""
    if isinstance(function, str) or is_compiled(function):
        return function
    module, name = getattr(function, "__module__", ""), getattr(function, "__qualname__", "")
    found = reduce(lambda owner, part: getattr(owner, part, None), name.split("."), sys.modules.get(module))
    return f"{module}:{name}" if function is not None and found is function else None


def look_up(reference: str) -> Any:
    """The function that `refer_to` named."""
    module, _, name = reference.partition(":")
    try:
        return reduce(getattr, name.split("."), import_module(module))
    except (ImportError, AttributeError) as error:
        raise ValueError(
            f"this fit was read from a pickle, and {reference} cannot be imported; call fit.with_model(f)"
        ) from error
