"""What the model's own code is doing, read from its frame, since a special method is not told."""

import dis
import os
import sys
from types import FrameType

import numpy as np

_LIBRARIES = os.path.dirname(__file__) + os.sep, os.path.dirname(np.__file__) + os.sep
_NAMING = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF", "LOAD_FAST", "LOAD_ATTR", "LOAD_METHOD")


def _model_frame() -> FrameType:
    frame = sys._getframe()
    while frame.f_code.co_filename.startswith(_LIBRARIES) and frame.f_back:
        frame = frame.f_back
    return frame


def unpacked_count() -> int | None:
    """The number of names in `a, b = x`, and None for any other iteration."""
    frame = _model_frame()
    operation, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
    return count if operation == dis.opmap["UNPACK_SEQUENCE"] else None


def called_name() -> str:
    """The function that is being called, such as "math.exp"; empty if this is no call."""
    frame = _model_frame()
    *earlier, call = (each for each in dis.get_instructions(frame.f_code) if each.offset <= frame.f_lasti)
    if "CALL" not in call.opname:
        return ""

    # The function's name is made of the loads whose source starts where the call's does.
    def start(each: dis.Instruction) -> object:
        return each.positions and (each.positions.lineno, each.positions.col_offset)

    loads = (each for each in earlier if each.opname in _NAMING and start(each) == start(call))
    return ".".join(each.argval for each in loads)
