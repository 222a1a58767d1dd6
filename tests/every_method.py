"""Every public method of a survival result, as calls without arguments."""

import dis
import pickle
from functools import partial

from matplotlib.figure import Figure

import raphson as rp

RESIDUALS = (
    "martingale",
    "deviance",
    "cox_snell",
    "score",
    "dfbeta",
    "dfbetas",
    "schoenfeld",
    "scaled_schoenfeld",
    "standardized",
)


def calls(result, new, times, plots=False):
    """By name. `new` holds new rows, as the arguments X and any of strata and offset."""
    rows = {} if isinstance(result, rp.KaplanMeier | rp.CumulativeIncidence) else new
    cause = {"cause": 1} if hasattr(result, "causes") else {}
    arguments = {
        ("survival", "cumulative_hazard"): rows | {"times": times, "extend": True},
        ("hazard", "at_risk"): rows | {"times": times},
        ("quantile",): rows | {"p": [0, 0.2, 0.5, 1]},
        ("median", "mean", "plot_survival"): rows,
        ("restricted_mean",): rows | {"horizon": max(times), "extend": True},
        ("predict",): {key: value for key, value in rows.items() if key != "strata"},
        ("contrast",): {"combinations": list(getattr(result, "names", ()))[-1:]},
        ("compare",): {"other": result},
        ("bootstrap",): {"n": 2, "seed": 0},
        ("effect",): dict.fromkeys(("X", "reference"), new["X"]),
        ("hazard_ratio",): dict.fromkeys(("X", "reference"), new["X"])
        | {"times": times, "strata": new.get("strata")},
        ("predict_se", "design_matrix"): {"X": new["X"]},
        ("standardize",): cause | {"times": times, "extend": True},
        ("table",): {"univariable": True},
        ("survival_difference", "cumulative_hazard_difference"): {"times": times},
        ("restricted_mean_difference",): {"horizon": max(times)},
        ("incidence",): rows | cause | {"times": times, "extend": True},
        ("time_lost",): rows | cause | {"horizon": max(times), "extend": True},
        ("incidence_difference",): cause | {"times": times},
        ("time_lost_difference",): cause | {"horizon": max(times)},
        ("gray_test", "pairwise_gray_test"): cause,
        ("indices",): {"replicate": 0},
    }
    if hasattr(result, "plot_effect"):
        arguments["plot_effect",] = {"variable": next(iter(result._design.variables), "none")}
    by_stem = {stem: values for stems, values in arguments.items() for stem in stems}
    found = {"repr": partial(repr, result), "pickle": lambda: pickle.loads(pickle.dumps(result))}
    for name in dir(result):
        given = by_stem.get(name) or by_stem.get(name.removesuffix("_interval").removesuffix("_se"), {})
        if name.startswith("_") or (name.startswith("plot") and not plots):
            continue
        if not callable(getattr(type(result), name, None)):
            is_absent = name in ("mu", "sigma") and result.baseline == "cox"
            if not is_absent and not (name == "hazard_ratios" and isinstance(result, rp.AFTFit)):
                found[name] = partial(getattr, result, name)
        elif name.startswith("plot"):
            found[name] = partial(getattr(result, name), **given, ax=Figure().subplots())
        else:
            found[name] = partial(getattr(result, name), **given)
    if "residuals" in found:
        found |= {f"residuals {kind}": partial(result.residuals, kind) for kind in RESIDUALS}
        found["confint profile"] = partial(result.confint, method="profile")
        found["anova wald"] = partial(result.anova, "wald")
    return found


def is_clear(error):
    """Whether the error has raphson's own wording, and is not NumPy's or that of a guard in the core."""
    if "change its units" in str(error) or "frailties were not found" in str(error):
        return True
    trace = error.__traceback__
    while trace.tb_next:
        trace = trace.tb_next
    code = trace.tb_frame.f_code
    own = trace.tb_frame.f_globals["__name__"].startswith("raphson")
    return (
        own
        and isinstance(error, ValueError | TypeError)
        and code.co_code[trace.tb_lasti] == dis.opmap["RAISE_VARARGS"]
    )
