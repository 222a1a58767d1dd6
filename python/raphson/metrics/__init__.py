"""How well predictions of events discriminate, and how close they come to what happened."""

from raphson.metrics._calibration import Calibration, calibration
from raphson.metrics._measures import auc, brier, compare, concordance, integrated_brier
from raphson.metrics._optimism import Optimism, optimism
from raphson.metrics._results import Brier, Comparison, Metric
from raphson.survival.concordance import Concordance

__all__ = [
    "Brier",
    "Calibration",
    "Comparison",
    "Concordance",
    "Metric",
    "Optimism",
    "auc",
    "brier",
    "calibration",
    "compare",
    "concordance",
    "integrated_brier",
    "optimism",
]
