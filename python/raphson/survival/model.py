"""What a batch asks of a survival model, beyond what it asks of any."""

from typing import ClassVar

from raphson._regression.model import LikelihoodModel
from raphson.survival.outcome import SurvivalRows


class SurvivalModel(LikelihoodModel[SurvivalRows]):
    """A likelihood of times to events."""

    from_zero: ClassVar[bool] = False  # whether it needs times that start at zero
