"""Format version 1 pickled conditional curves by this module's name."""

from typing import Any

import numpy as np

from raphson.survival.frailties.fit import FrailtyFit


class ConditionalCurves(FrailtyFit):
    """They held two methods of their fit. They open as what its `conditional` returns."""

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        _, slots = state
        vars(self).update(vars(slots["_marginal"].__self__.conditional(np.exp(slots["_logs"]))))
        object.__setattr__(self, "__class__", FrailtyFit)
