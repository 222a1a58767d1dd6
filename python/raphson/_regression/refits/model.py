"""The model and the rows of a batch, in the core's terms."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data.messages import counted
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._memory import require_memory
from raphson._regression.few_clusters import sandwich_df
from raphson._regression.options import Options

# When a fit gets the robust covariance.
NEVER, ALWAYS, IF_FRACTIONAL_WEIGHTS = range(3)


def check_results(fits: int, parameters: int, remedy: str) -> None:
    """Refuse a batch whose results would not fit in memory."""
    # A parameter has an estimate, a standard error, z and p. The rest of a fit counts as one more.
    what = f"the results of {fits:,} fits of {counted(parameters, 'parameter')}"
    require_memory(4 * fits * (parameters + 1), what, remedy)


class Model(NamedTuple):
    """What every fit is to do. `dist` is None for Cox's model."""

    dist: str | None
    ties: int
    robust: int
    options: Options

    def wald_df(self, sample: Sample, groups: tuple[Any, NDArray[np.int32]], params: Floats) -> Floats:
        """That of the single fit of each group of a sample's rows, given their estimates."""
        estimated = ~np.isnan(params[:, : sample.x.shape[1] + (self.dist is not None)])
        df = sandwich_df(sample, groups, estimated, self.dist is None)
        if self.robust == IF_FRACTIONAL_WEIGHTS:
            (order, bounds), weights = groups, sample.columns[3]
            fractional = (np.rint(weights) != weights)[slice(None) if order is None else order]
            df[np.diff(np.append(0, fractional.cumsum())[bounds]) == 0] = np.inf
        return df
