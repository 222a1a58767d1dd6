"""The bootstrap, for the fits whose models the core can refit in a batch."""

from typing import Any

from raphson._regression.likelihood import MaximumLikelihoodFit
from raphson._regression.refits import Bootstrap, Original, bootstrap


class ResampledFit(MaximumLikelihoodFit):
    """A model gives `_batch_model`."""

    __slots__ = ()

    def bootstrap(
        self,
        n: int = 1000,
        *,
        seed: Any = None,
        resample: str | None = None,
        cluster: Any = None,
        strata: Any = None,
        threads: int | None = None,
        progress: bool = False,
        executor: Any = None,
    ) -> Bootstrap:
        """Refit the model to `n` samples of its rows, drawn with replacement.

        Parameters
        ----------
        n : int
            The number of replicates.
        seed : int or numpy.random.Generator, optional
            The same seed gives the same replicates, whatever `threads` and `executor` are.
        resample : {"row", "cluster", "strata"}, optional
            Whether to draw rows, whole clusters, or rows within each stratum. The default is clusters if
            there are any, and otherwise within strata if there are any. Unless it is "row", the fit's small
            strata, such as matched sets, are drawn whole.
        cluster, strata : array, optional
            Labels for each of the caller's rows, to draw by in place of the fit's own. With `strata`,
            clusters too are drawn within strata.
        threads, progress, executor
            As for `screen`.
        """
        dist, ties = self._batch_model()
        fit = Original(
            dist, ties, self._options, self._estimate, self.names, self._data(), self._covariates()
        )
        return bootstrap(
            fit, n, seed, resample, cluster, strata, threads=threads, progress=progress, executor=executor
        )

    def _batch_model(self) -> tuple[str | None, int]:
        """The distribution, which is None for Cox's model, and the method for ties."""
        raise NotImplementedError
