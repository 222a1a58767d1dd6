"""What a batch asks of a survival model, beyond what it asks of any."""

from raphson._regression.model import LikelihoodModel
from raphson.survival.outcome import SurvivalRows


class SurvivalModel(LikelihoodModel[SurvivalRows]):
    """A likelihood of times to events."""

    @property
    def from_zero(self) -> bool:
        """Whether it needs times that start at zero."""
        return False

    @property
    def signed(self) -> bool:
        """Whether its times have no origin, and may be negative."""
        return False
