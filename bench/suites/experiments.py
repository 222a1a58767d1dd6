"""Global search, shared parameters and errors in x."""

from functools import partial

import lmfit
import numpy as np
import odrpack
from harness import Contender, Role, Suite, Table, Workload
from scipy import optimize, sparse

import raphson as rp

TEXT = """
Every call uses one thread and its default settings. raphson's include input checks, verification and standard
errors. lmfit's time grows with the cube of the curves, so it is run on 20 alone.

| job | peer |
|---|---|
| shared parameters | scipy's `least_squares` with `jac_sparsity` and one vectorised residual; lmfit |
| errors in x | odrpack's `odr_fit` |
| global search | scipy's `differential_evolution` on the Python function, from the same three seeds |
"""

SEEDS, TIMED_SEEDS, REPLICATES = 20, 3, 1000


def decay(t, a, k, c):
    return a * np.exp(-k * t) + c


def two_decays(t, a, b, fast, slow):
    return a * np.exp(-t / fast) + b * np.exp(-t / slow)


def hill(dose, bottom, top, ec50, slope):
    return bottom + (top - bottom) / (1 + (ec50 / dose) ** slope)


# The model, x, each parameter's true value or range, the noise, the start, and the shared parameters.
CURVES = {
    "decay": (decay, np.linspace(0, 4, 50), [(1, 5), 1.3, (0, 1)], 0.05, [2, 1, 0.5], ["k"]),
    "two lifetimes": (
        two_decays,
        np.linspace(0, 15, 100),
        [(0, 1), (0, 1), 1.2, 3.5],
        0.02,
        [0.5, 0.5, 1, 5],
        ["fast", "slow"],
    ),
    "dose response": (
        hill,
        np.geomspace(0.01, 100, 12),
        [(0, 10), (80, 120), (0.3, 3), 1.2],
        3,
        [0, 100, 1, 1],
        ["slope"],
    ),
}


def simulate_curves(name, count, seed=0):
    model, x, truth, noise, start, shared = CURVES[name]
    random = np.random.default_rng(seed)
    params = [random.uniform(*each, (count, 1)) if isinstance(each, tuple) else each for each in truth]
    y = model(x, *params) + random.normal(0, noise, (count, x.size))
    places = np.arange(count * len(start)).reshape(count, -1)
    common = [model.__code__.co_varnames.index(each) - 1 for each in shared]
    places[:, common] = places[0, common]
    places = np.unique(places, return_inverse=True)[1].reshape(count, -1)
    packed = np.empty(places.max() + 1)
    packed[places] = start
    return {
        "model": model,
        "x": x,
        "y": y,
        "start": start,
        "shared": shared,
        "places": places,
        "packed": packed,
        "true": params,
    }


def misses(data, packed):
    return (data["model"](data["x"], *packed[data["places"]].T[..., None]) - data["y"]).ravel()


def shared_by_scipy(data):
    columns = np.repeat(data["places"], data["x"].size, axis=0)
    rows = np.indices(columns.shape)[0]
    pattern = sparse.csr_array((np.ones(rows.size), (rows.ravel(), columns.ravel())))
    return partial(optimize.least_squares, partial(misses, data), data["packed"], jac_sparsity=pattern)


def shared_by_lmfit(data):
    start = lmfit.create_params(**{f"p{j}": value for j, value in enumerate(data["packed"])})
    return partial(lmfit.minimize, lambda p: misses(data, np.array(p)), start)


def shared_by_us(prepare, data):
    arguments = prepare(data["model"]), data["x"], data["y"], data["start"]
    return partial(rp.curve_fit_many, *arguments, shared=data["shared"], threads=1)


def both_ways(call, answer):
    for kind, prepare in ("compiled", rp.compile), ("Python", lambda f: f):
        yield kind, Contender("raphson", partial(call, prepare), answer, role=Role.OURS)


def shared_workloads():
    by_scipy = Contender("scipy", shared_by_scipy, lambda found: {"chi2": 2 * found.cost})
    by_lmfit = Contender("lmfit", shared_by_lmfit, lambda found: {"chi2": found.chisqr})
    for name, count in [("decay", 20), *((name, 200) for name in CURVES), ("decay", 2000)]:
        for kind, ours in both_ways(shared_by_us, lambda fit: {"chi2": fit.total_chi2}):
            yield Workload(
                f"shared, {name}, {count} curves, {kind}",
                partial(simulate_curves, name, count),
                [ours, by_scipy, *[by_lmfit] * (count == 20)],
                target=50 if count == 200 else None,
                tolerance=1e-4,
                quick=count == 20,
            )


def simulate_points(count, seed=0):
    random, true = np.random.default_rng(seed), np.linspace(0, 4, count)
    return true + random.normal(0, 0.03, count), decay(true, 3, 1.3, 0.5) + random.normal(0, 0.05, count)


def errors_workloads():
    def by_us(prepare, data):
        return partial(rp.curve_fit, prepare(decay), *data, [2, 1, 0.3], 0.05, xsigma=0.03)

    def by_odrpack(data):
        weights = {"weight_x": 0.03**-2, "weight_y": 0.05**-2}
        return partial(odrpack.odr_fit, lambda x, b: decay(x, *b), *data, [2, 1, 0.3], **weights)

    peer = Contender("odrpack", by_odrpack, lambda found: {"params": found.beta, "se": found.sd_beta})
    for count in 100, 10_000:
        for kind, ours in both_ways(by_us, lambda fit: {"params": fit.params, "se": fit.se}):
            data, name = partial(simulate_points, count), f"errors in x, {count:,} points, {kind}"
            yield Workload(name, data, [ours, peer], target=2, tolerance=1e-4, quick=count == 100)


def rastrigin(x):
    return np.sum(x**2 + 10 * (1 - np.cos(2 * np.pi * x)))


def ackley(x):
    return 20 + np.e - 20 * np.exp(-0.2 * np.sqrt(np.mean(x**2))) - np.exp(np.mean(np.cos(2 * np.pi * x)))


def schwefel(x):
    return -np.sum(x * np.sin(np.sqrt(np.abs(x))))


def griewank(x):
    return 1 + np.sum(x**2) / 4000 - np.prod(np.cos(x / np.sqrt(np.arange(1, len(x) + 1))))


def eggholder(x):
    a, b = x[0], x[1] + 47
    return -b * np.sin(np.sqrt(np.abs(a / 2 + b))) - a * np.sin(np.sqrt(np.abs(a - b)))


def wave(t, amplitude, frequency, phase, offset):
    return amplitude * np.sin(frequency * t + phase) + offset


def peaks(t, a, at_a, b, at_b, c, at_c, width):
    return sum(h * np.exp(-(((t - at) / width) ** 2) / 2) for h, at in ((a, at_a), (b, at_b), (c, at_c)))


# The function, its box, and its least value.
FUNCTIONS = {
    "Rastrigin, 5": (rastrigin, [(-5.12, 5.12)] * 5, 0),
    "Ackley, 5": (ackley, [(-32, 32)] * 5, 0),
    "Schwefel, 5": (schwefel, [(-500, 500)] * 5, -2094.914436),
    "Griewank, 2": (griewank, [(-600, 600)] * 2, 0),
    "egg holder, 2": (eggholder, [(-512, 512)] * 2, -959.6406627),
}
# The model, its box, and the true parameters.
FITS = {
    "sinusoid": (wave, [(0, 5), (0.5, 50), (-np.pi, np.pi), (-2, 2)], [2, 23, 1, 0.3]),
    "three peaks": (peaks, [(0, 5), (0, 10)] * 3 + [(0.03, 2)], [3, 2, 1, 5.5, 2, 6.3, 0.15]),
}


def searches(name):
    """The least value, and for each contender a function from a seed to the value that it reaches."""
    if name in FUNCTIONS:
        function, box, least = FUNCTIONS[name]
        compiled = rp.compile(function, size=len(box))
        calls = {
            "Python": lambda seed: rp.differential_evolution(function, box, rng=seed).fun,
            "compiled": lambda seed: rp.differential_evolution(compiled, box, rng=seed).fun,
        }
    else:
        model, box, truth = FITS[name]
        t, compiled = np.linspace(0, 10, 200), rp.compile(model)
        y = model(t, *truth) + np.random.default_rng(0).normal(0, 0.2, t.size)
        least = rp.curve_fit(model, t, y, truth).chi2

        def function(p):
            return np.sum((model(t, *p) - y) ** 2)

        calls = {
            "Python": lambda seed: rp.differential_evolution(function, box, rng=seed).fun,
            "compiled": lambda seed: rp.differential_evolution(compiled, box, (t, y), rng=seed).fun,
        }
    return least, calls | {"scipy": lambda seed: optimize.differential_evolution(function, box, rng=seed).fun}


def search_workloads():
    def repeat(kind, data):
        return lambda: [data[1][kind](seed) for seed in range(TIMED_SEEDS)]

    def no_higher(ours, theirs):
        return max(min(ours) - min(theirs), 0)

    for name in FUNCTIONS | FITS:
        for kind, target in ("compiled", 30), ("Python", 3):
            contenders = [
                Contender("raphson", partial(repeat, kind), role=Role.OURS),
                Contender("scipy", partial(repeat, "scipy")),
            ]
            yield Workload(
                f"global search, {name}, {kind}",
                partial(searches, name),
                contenders,
                target=target,
                difference=no_higher,
                tolerance=1e-3,
                quick=name == "egg holder, 2",
            )


def successes():
    rows = []
    for name in FUNCTIONS | FITS:
        least, calls = searches(name)
        found = {
            kind: sum(bool(calls[kind](seed) < least + 1e-3) for seed in range(SEEDS))
            for kind in ("compiled", "scipy")
        }
        rows.append({"problem": name, "raphson": found["compiled"], "scipy": found["scipy"]})
    return rows


def intervals(seed, compiled, normal):
    """Each quantity's interval and its true value."""
    data = simulate_curves("decay", 10, seed)
    fit = rp.curve_fit_many(compiled, data["x"], data["y"], data["start"], shared="k")
    yield "a shared rate", fit.derive(lambda k: k).confint()[0], 1.3
    yield (
        "one curve's a / k, with k shared",
        fit.derive(lambda a, k: a / k).confint()[0],
        data["true"][0][0, 0] / 1.3,
    )
    fit = rp.curve_fit(compiled, *simulate_points(40, seed), [2, 1, 0.3], 0.05, xsigma=0.03)
    yield "a rate, with errors in x", fit.confint()[1], 1.3
    random = np.random.default_rng(seed)
    for count in 10, 60:
        cluster = np.arange(10 * count) // 10
        x, noise = random.normal(size=(2, count))[:, cluster] + random.normal(size=(2, cluster.size))
        options = {"cluster": cluster, "weights": random.uniform(0.5, 2, cluster.size)}
        fit = rp.mle(normal, (np.column_stack([x**0, x]), x + noise), {"b": np.zeros(2)}, **options)
        yield f"a slope by mle, weighted, in {count} clusters", fit.confint()[1], 1


def coverage():
    models = rp.compile(decay), rp.compile(lambda d, b: -((d[1] - d[0] @ b) ** 2) / 2)
    covered = {}
    for seed in range(REPLICATES):
        for name, (lower, upper), true in intervals(seed, *models):
            covered.setdefault(name, []).append(lower <= true <= upper)
    return [{"interval": name, "coverage": f"{np.mean(hits):.1%}"} for name, hits in covered.items()]


SUITE = Suite(
    "Benchmarks of global search and global fits",
    TEXT,
    [*shared_workloads(), *errors_workloads(), *search_workloads()],
    [
        Table("Finding the global minimum", successes, f"The successes among {SEEDS} seeds."),
        Table(
            "Coverage of 95% intervals",
            coverage,
            f"{REPLICATES:,} data sets. Each figure is good to about 1.5%.",
        ),
    ],
    packages=["scipy", "lmfit", "odrpack"],
)
