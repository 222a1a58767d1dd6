"""When one frailty model is a special case of another, and the test between them."""

from math import isclose

from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test
from raphson._regression.nesting import divides
from raphson.survival.frailties.analysis import FrailtyAnalysis


def at_boundary(test: ChiSquaredTest) -> ChiSquaredTest:
    """The same test, if one of its hypotheses is theta = 0: half the time, that one adds nothing."""
    if not test.statistic > 0:
        return test
    others = chi_squared_test(test.statistic, test.df - 1).p if test.df > 1 else 0.0
    return test._replace(p=(test.p + others) / 2)


def is_independent(fit: FrailtyAnalysis) -> bool:
    """Whether the model has no frailty, so that its clusters do not matter."""
    return fit._model.fixed_theta and fit.theta == 0


def why_not_nested(small: FrailtyAnalysis, large: FrailtyAnalysis) -> str | None:
    """For fits of the same rows, whose baselines' families are nested."""
    if large._model.fixed_theta and not (
        small._model.fixed_theta and isclose(small.theta, large.theta, rel_tol=1e-12)
    ):
        return f"the larger holds theta at {large.theta:g}, and the smaller does not"
    if not is_independent(small):
        if small._model.truncated != large._model.truncated:
            return "only one has truncated=True"
        if not (_divides(small, large, "cluster") and _divides(large, small, "cluster")):
            return "their clusters differ"
    # Cox's likelihood changes with the risk sets, while a parametric baseline just gains parameters.
    if not _divides(large, small, "strata") or (
        small._model.baseline == "cox" and not _divides(small, large, "strata")
    ):
        return "their strata differ"
    return None


def _divides(fine: FrailtyAnalysis, coarse: FrailtyAnalysis, name: str) -> bool:
    """Whether each group of `fine` lies within one of `coarse`. Without their rows, only counts can tell."""
    if fine._rows is None or coarse._rows is None:
        counts = [
            fit._sample().strata if name == "strata" else fit._sample().clusters for fit in (fine, coarse)
        ]
        return (counts[0] or 1) >= (counts[1] or 1)
    return divides(getattr(fine._rows, name), getattr(coarse._rows, name))
