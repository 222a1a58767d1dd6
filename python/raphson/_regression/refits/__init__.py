"""The bootstrap, and what it shares with the other batches. Fits offer it, so it knows no class of fit."""

from raphson._regression.refits.bootstrap import Bootstrap, Original, bootstrap

__all__ = ["Bootstrap", "Original", "bootstrap"]
