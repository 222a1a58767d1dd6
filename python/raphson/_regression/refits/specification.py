"""What the fits of a batch share."""

from typing import Any, NamedTuple

import numpy as np

from raphson._data import Rows
from raphson._data.messages import Mask, counted
from raphson._data.numeric import Floats
from raphson._data.sample import Partition, Sample
from raphson._memory import require_memory
from raphson._regression.few_clusters import sandwich_df
from raphson._regression.model import CoreModel, R
from raphson._regression.options import Options

# When a fit gets the robust covariance.
NEVER, ALWAYS, IF_FRACTIONAL_WEIGHTS = range(3)
_MOST_COVARIANCES = 2**27


def check_results(fits: int, parameters: int, remedy: str) -> None:
    """Refuse a batch whose results would not fit in memory."""
    # A parameter has an estimate, a standard error, z and p. The rest of a fit counts as one more.
    what = f"the results of {fits:,} fits of {counted(parameters, 'parameter')}"
    require_memory(4 * fits * (parameters + 1), what, remedy)


def work_of(sample: Sample) -> int:
    """That of a pass over its rows, in cells."""
    return len(sample.y) * (sample.width + 8)


class Specification(NamedTuple):
    """What every fit is to do."""

    model: CoreModel[Any]
    robust: int
    options: Options

    @classmethod
    def read(
        cls, model: CoreModel[R], rows: R, columns: tuple[str, ...], robust: bool | None, **settings: Any
    ) -> "Specification":
        """Check the single fit's arguments, for a model of the rows whose columns have these names."""
        options, sandwich = model.read_settings(rows, columns, robust, **settings)
        # Each fit goes by the weights of its own rows, as it would alone.
        by_weights = robust is None and rows.cluster is None
        return cls(model, (IF_FRACTIONAL_WEIGHTS if by_weights else ALWAYS) if sandwich else NEVER, options)

    def plan_results(self, rows: Rows, fits: int) -> bool:
        """`check_results` of groups or outcomes, and say whether there is room for their covariances."""
        parameters = len(self.model.parameter_names(rows.design.names, rows.grouping.levels))
        check_results(fits, parameters, "split them over several calls")
        return fits * parameters**2 <= _MOST_COVARIANCES

    def wald_df(self, sample: Sample, groups: Partition, params: Floats) -> Floats:
        """That of the single fit of each group of a sample's rows, given their estimates."""
        estimated = ~np.isnan(params[:, : self.model.intercept + sample.width])
        df = sandwich_df(sample, groups, estimated, self.model.absorbs_strata)
        if self.robust == IF_FRACTIONAL_WEIGHTS and (weights := sample.weights) is not None:
            fractional = (np.rint(weights) != weights)[slice(None) if groups.order is None else groups.order]
            df[np.diff(np.append(0, fractional.cumsum())[groups.bounds]) == 0] = np.inf
        return df

    def outcomes_df(self, sample: Sample, absent: Mask, params: Floats) -> Floats:
        """The same for outcomes, which differ only in the rows and the columns that it leaves out."""
        keys = [rows.tobytes() + np.isnan(own).tobytes() for rows, own in zip(absent, params, strict=True)]
        found = {}
        for key, j in {key: j for j, key in enumerate(keys)}.items():
            rows = np.flatnonzero(~absent[j]).astype(np.int32)
            found[key] = self.wald_df(sample, Partition.one(len(rows), rows), params[j : j + 1])[0]
        return np.array([found[key] for key in keys])
