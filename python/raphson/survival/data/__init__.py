"""The one input path of the survival models: whatever the caller has, into checked arrays."""

from raphson.survival.data.design import Design
from raphson.survival.data.grouping import Grouping
from raphson.survival.data.groups import Groups
from raphson.survival.data.numeric import read_times
from raphson.survival.data.rows import Rows, read_rows
from raphson.survival.data.split import Episodes, split_follow_up

__all__ = ["Design", "Episodes", "Grouping", "Groups", "Rows", "read_rows", "read_times", "split_follow_up"]
