"""Frames, formulas and designs: whatever the caller has, as checked arrays."""

from raphson._data.design import Design
from raphson._data.grouping import Grouping
from raphson._data.groups import Groups
from raphson._data.numeric import read_times
from raphson._data.rows import Rows

__all__ = ["Design", "Grouping", "Groups", "Rows", "read_times"]
