"""Score tests of robust Cox fits. A case holds the arguments of `rp.cox`."""

import itertools

from reference.simulation import simulate


def cases():
    found = {}
    for ties, clusters, entry in itertools.product(("untied", "efron", "breslow"), (0, 40), (False, True)):
        name = "-".join([ties, *["cluster"] * bool(clusters), *["entry"] * entry])
        options = {"weights": "fractional", "clusters": clusters, "entry": entry, "strata": 2 * entry}
        found[name] = simulate(f"robust-{name}", tied=ties != "untied", **options) | {
            "ties": ties.replace("untied", "efron")
        }
    return found
