"""What was built, and what is in use."""

from typing import Any

from raphson import _core
from raphson._threads import available_threads


def build_info() -> dict[str, Any]:
    """Describe the compiled core in use.

    Returns
    -------
    dict
        `level` is the instruction level in use, and `levels` lists those that were built and that this
        processor runs. Set the environment variable `RAPHSON_LEVEL` before the import to choose another.
        `threads` is the default for large work. `version`, `compiler` and `eigen` identify the build.
    """
    return {
        "version": _core.version,
        "level": _core.level,
        "levels": _core.levels,
        "threads": available_threads(),
        "compiler": _core.compiler,
        "eigen": _core.eigen_version,
    }
