"""What a model must supply to have a path."""

from abc import ABC, abstractmethod
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from raphson._core.path import Loss
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._regression.model import CoreModel, R


class PathModel(ABC, Generic[R]):
    """A subclass is a frozen dataclass of its settings."""

    @property
    @abstractmethod
    def title(self) -> str:
        """As in "Cox regression"."""

    @property
    @abstractmethod
    def regression(self) -> CoreModel[Any]:
        """The same model without a penalty."""

    @abstractmethod
    def loss(self) -> Loss:
        """The core's likelihood."""

    def order(self, rows: R) -> NDArray[np.int32]:
        """The order in which the loss would best find the rows in memory."""
        return np.arange(len(rows), dtype=np.int32)

    def sample(self, rows: R) -> Sample:
        """The rows as the loss takes them."""
        return rows.sample()

    def ranking(self, rows: R) -> Sample:
        """The rows as times and events, in which a higher predictor should go with an earlier event."""
        return rows.sample()

    def balanced(self, rows: R) -> Floats:
        """What each fold should have a fair share of."""
        return rows.events().astype(float)

    def describe(self, rows: R) -> str:
        """The size of the sample."""
        return rows.counts().describe()
