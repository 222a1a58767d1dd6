"""Times and events: the rows of a survival model, from the arguments of its call."""

from raphson.survival.outcome.merge import merge_follow_up
from raphson.survival.outcome.paths import CovariatePath
from raphson.survival.outcome.rows import SurvivalRows, read_rows
from raphson.survival.outcome.split import Episodes, split_follow_up

__all__ = ["CovariatePath", "Episodes", "SurvivalRows", "merge_follow_up", "read_rows", "split_follow_up"]
