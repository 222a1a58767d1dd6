"""The compiled core, at the fastest instruction level that was built and that this processor runs."""

import os
import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from raphson._core.cpu import supported_levels


def _module_name(level: str) -> str:
    return f"{__name__}.{level.replace('-', '_')}"


levels = tuple(level for level in supported_levels() if find_spec(_module_name(level)))
if not levels:
    raise ImportError("this build of raphson has no instruction level that this processor runs")
level = os.environ.get("RAPHSON_LEVEL") or levels[0]
if level not in levels:
    raise ImportError(f"RAPHSON_LEVEL is {level!r}, but the levels available here are {', '.join(levels)}")

for _name, _value in vars(import_module(_module_name(level))).items():
    if not _name.startswith("_"):
        globals()[_name] = _value
    if isinstance(_value, ModuleType):  # so that each area imports under the name of its stub
        sys.modules[f"{__name__}.{_name}"] = _value
