"""The problems. Each draws a `Case` from a generator of random numbers."""

import zlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import integrate, signal, special

from grid.cases import Case, Curve, Hang, Likelihood


class Problem(NamedTuple):
    make: Callable[..., Case]
    everyday: bool  # whether its minimum, if it has one, must be found
    costly: bool  # whether its model is too slow for the methods that take thousands of calls


PROBLEMS: dict[str, Problem] = {}


def problem(name, *variants, everyday=True, costly=False):
    """Registers a function of the generator, once for each of any `variants` of a second argument."""

    def register(make):
        for each in variants or [None]:
            bound = make if each is None else partial(lambda value, random: make(random, value), each)
            PROBLEMS[name.format(each)] = Problem(bound, everyday, costly)

    return register


def draw(name, seed):
    """A case whose truth is beyond doubt."""
    random = np.random.default_rng([zlib.crc32(name.encode()), seed])
    with np.errstate(all="ignore"):
        while not (case := PROBLEMS[name].make(random)).clear:
            pass
    return case


def near(random, truth, spread=0.3):
    """A start such as one reads off a plot."""
    return np.array(truth) * np.exp(random.uniform(-spread, spread, len(truth)))


def curve(random, model, x, truth, sd, start="near", **facts):
    y = (facts.get("exact") or model)(x, *truth) + sd * random.standard_normal(np.shape(x)[-1])
    return Curve(model, x, truth, near(random, truth) if start == "near" else start, y=y, sd=sd, **facts)


# Smooth curves


def decay(t, a, k, c):
    return a * np.exp(-k * t) + c


def exponential(x, a, b, c):
    return a * np.exp(b * x) + c


def power(x, a, b, c):
    return a * x**b + c


def peak(x, height, centre, width, floor):
    return height * np.exp(-0.5 * ((x - centre) / width) ** 2) + floor


def two_decays(t, a, k, b, m):
    return a * np.exp(-k * t) + b * np.exp(-m * t)


def saturation(x, top, km):
    return top * x / (km + x)


def growth(t, top, rate, middle):
    return top / (1 + np.exp(-rate * (t - middle)))


def dose_response(x, bottom, top, ec50, hill):
    return bottom + (top - bottom) / (1 + (ec50 / x) ** hill)


def a_decay(random, sd=0.02, model=decay, **facts):
    truth = [random.uniform(1, 5), random.uniform(0.5, 2), random.uniform(0.3, 1)]
    return curve(random, model, np.linspace(0, 4, 30), truth, sd, **facts)


@problem("decay, scatter {:.0e}", 1e-12, 1e-6, 1e-1)
def _(random, sd):
    return a_decay(random, sd)


@problem("decay, model noise {:.0e}", 1e-12, 1e-9, 1e-6, 1e-4)
def _(random, jitter):
    return a_decay(random, jitter=jitter, compiles=False)


@problem("decay in float32")
def _(random):
    def single(t, a, k, c):
        return decay(t.astype(np.float32), *np.float32([a, k, c]))

    return a_decay(random, model=single, exact=decay, compiles=False)


@problem("decay in float32, widened")
def _(random):
    def widened(t, a, k, c):
        return decay(t.astype(np.float32), *np.float32([a, k, c])).astype(float)

    return a_decay(random, model=widened, exact=decay, compiles=False)


@problem("decay, floor on a bound")
def _(random):
    truth, bounds = [random.uniform(1, 5), random.uniform(0.5, 2), 0.0], (np.zeros(3), np.full(3, np.inf))
    return curve(random, decay, np.linspace(0, 4, 30), truth, 0.05, [2.0, 1.0, 0.5], bounds=bounds)


@problem("two decays")
def _(random):
    truth = [random.uniform(3, 8), random.uniform(2, 4), random.uniform(1, 3), random.uniform(0.1, 0.4)]
    return curve(random, two_decays, np.geomspace(0.05, 12, 30), truth, 0.03)


@problem("decay from a rising start")
def _(random):
    truth = [random.uniform(20, 60), -random.uniform(0.3, 0.7), random.uniform(1, 3)]
    return curve(random, exponential, np.arange(8.0), truth, 0.5, [1.0, 1.0, 1.0])


@problem("falling power law from a rising start")
def _(random):
    truth = [random.uniform(20, 60), -random.uniform(0.5, 1.2), random.uniform(1, 3)]
    return curve(random, power, np.arange(1.0, 11), truth, 0.5, [1.0, 1.0, 1.0])


@problem("narrow peak far from zero")
def _(random):
    truth = [random.uniform(2e3, 9e3), random.uniform(284, 286), random.uniform(0.3, 0.7), 400]
    start = near(random, truth)
    start[1] = truth[1] + random.uniform(-0.3, 0.3)
    return curve(random, peak, np.linspace(280, 290, 80), truth, 40, list(start))


@problem("peak fitted to a dome")
def _(random):
    """Its sides fall faster than a parabola's, which a peak reaches only at an infinite height and width."""
    x, truth = np.linspace(0, 10, 30), [random.uniform(2, 5), random.uniform(4, 6), random.uniform(6, 12), 1]
    u = ((x - truth[1]) / truth[2]) ** 2
    y = 1 + truth[0] * (1 - u / 2 - u**2 / 4) + 0.002 * random.standard_normal(30)
    return Curve(peak, x, truth, near(random, truth), y=y, sd=0.002)


@problem("Arrhenius in raw units")
def _(random):
    truth = [10 ** random.uniform(8.5, 10), random.uniform(5.5e4, 6.5e4)]
    kelvin = np.linspace(290, 350, 9)
    return curve(random, arrhenius, kelvin, truth, 0.01 * arrhenius(350, *truth), [1e8, 5e4])


def arrhenius(kelvin, factor, energy):
    return factor * np.exp(-energy / (8.314 * kelvin))


@problem("calibration in raw units")
def _(random):
    x = np.sort(random.uniform(2e4, 9e4, 25))
    return curve(random, quadratic, x, [3.0, 2e-4, -1e-9], 0.05, [1.0, 0.0, 0.0])


def quadratic(x, a, b, c):
    return a + b * x + c * x**2


@problem("dose response")
def _(random):
    truth = [random.uniform(2, 10), 100, 10 ** random.uniform(-7.5, -6), random.uniform(0.8, 1.5)]
    return curve(random, dose_response, np.logspace(-9, -4.5, 10), truth, 3)


@problem("weak dose response")
def _(random):
    """The top is beyond the last dose, and in about half of the draws at infinity."""
    truth = [random.uniform(1, 5), 100, 10 ** random.uniform(-4.7, -3.8), 1]
    return curve(random, dose_response, np.logspace(-9, -4.5, 10), truth, 4)


@problem("saturation that is nearly a line")
def _(random):
    return curve(random, saturation, np.linspace(0.5, 5, 10), [100, random.uniform(30, 100)], 0.3)


@problem("redundant sum")
def _(random):
    return curve(random, summed, np.linspace(0, 9, 20), [1.5, 0.5, 2], 0.2, redundant=(0, 1))


def summed(x, a, b, c):
    return (a + b) * x + c


@problem("redundant amplitude")
def _(random):
    return curve(random, shifted, np.linspace(0, 4, 30), [3, 1.2, 0.5, 1], 0.05, redundant=(0, 2))


def shifted(t, a, k, delay, c):
    return a * np.exp(-k * (t - delay)) + c


# Curves with no start


def units(random):
    return 10 ** random.uniform(-2, 3), 10 ** random.uniform(-2, 4)


@problem("no start: decay")
def _(random):
    across, up = units(random)
    truth = [up * random.choice([-1, 1, 1]), -random.uniform(2, 6) / across, up * random.uniform(0.05, 2)]
    return curve(random, exponential, np.linspace(0, across, random.integers(8, 40)), truth, 0.02 * up, None)


@problem("no start: growth")
def _(random):
    across, up = units(random)
    truth = [up, -random.uniform(1.5, 4) / across, up * random.uniform(0.05, 2)]
    return curve(random, decay, np.linspace(0, across, 20), truth, 0.05 * up, None)


@problem("no start: power law")
def _(random):
    across, up = units(random)
    exponent = random.choice([-1, 1]) * random.uniform(0.4, 1.8)
    truth = [up / across**exponent, exponent, up * random.uniform(0.1, 1)]
    return curve(random, power, across * np.geomspace(0.1, 3, 20), truth, 0.02 * up, None)


@problem("no start: saturation")
def _(random):
    across, up = units(random)
    truth = [up, across * random.uniform(0.05, 0.5)]
    return curve(random, saturation, across * np.geomspace(0.02, 1, 10), truth, 0.02 * up, None)


@problem("no start: logistic growth")
def _(random):
    (across, up), origin = units(random), random.choice([0, 0, 20])
    truth = [up, random.uniform(8, 20) / across, across * (origin + random.uniform(0.3, 0.7))]
    return curve(random, growth, across * (origin + np.linspace(0, 1, 25)), truth, 0.02 * up, None)


@problem("no start: peak")
def _(random):
    (across, up), origin = units(random), random.choice([0, -0.5, 30])
    truth = [up, across * (origin + random.uniform(0.2, 0.8)), across * random.uniform(0.04, 0.15), up / 3]
    return curve(random, peak, across * (origin + np.linspace(0, 1, 60)), truth, 0.03 * up, None)


@problem("no start: dose response")
def _(random):
    truth = [5, 100, 10 ** random.uniform(-7.5, -6), random.choice([-1, 1]) * random.uniform(0.8, 1.5)]
    return curve(random, dose_response, np.logspace(-9, -4.5, 12), truth, 3, None)


@problem("no start: hinge")
def _(random):
    truth = [5, 0.02, random.uniform(0.1, 0.3), random.uniform(40, 70)]
    return curve(random, hinge, np.linspace(20, 90, 15), truth, 0.15, None, kinked=True)


# Kinks


def plateau(x, a, b, c):
    return a + b * np.minimum(x, c)


def hinge(x, a, b, d, c):
    return a + b * x + d * np.maximum(x - c, 0)


@problem("linear plateau")
def _(random):
    truth = [0.5, 1, random.uniform(3.7, 4.3)]
    return curve(random, plateau, np.arange(1.0, 8), truth, 0.25, [0.0, 1.0, 3.5], kinked=True)


@problem("hinge")
def _(random):
    truth = [5, 0.05, random.uniform(0.1, 0.3), random.uniform(45, 65)]
    return curve(random, hinge, np.linspace(20, 90, 29), truth, 0.4, kinked=True)


@problem("interpolated template")
def _(random):
    knots = np.linspace(-6, 6, 25)
    template = np.exp(-(knots**2) / 2) + 0.4 * np.exp(-((knots - 2) ** 2))

    def model(x, height, shift, floor):
        return height * np.interp(x - shift, knots, template) + floor

    truth = [3, random.uniform(0.3, 0.7), 0.5]
    return curve(random, model, np.linspace(-4, 4, 17), truth, 0.15, kinked=True, compiles=False)


# Differential equations


def integrated(slope, first, t, **tolerances):
    calls = 0

    def counted(_, state):
        nonlocal calls
        if (calls := calls + 1) > 20_000:
            raise Hang
        return slope(state)

    found = integrate.solve_ivp(counted, (0, t[-1]), first, t_eval=t, **tolerances)
    return found.y[-1] if found.success else np.full(t.size, np.nan)


@problem("elimination by solve_ivp, rtol {:.0e}", 1e-3, 1e-6, costly=True)
def _(random, rtol):
    def model(t, first, vmax, km):
        return integrated(lambda c: -vmax * c / (km + c), [first], t, rtol=rtol, atol=rtol / 1e3)

    def exact(t, first, vmax, km):
        return km * special.wrightomega(np.log(first / km) + (first - vmax * t) / km)

    truth = [10, random.uniform(1.5, 2.5), random.uniform(2, 5)]
    return curve(random, model, np.linspace(0.5, 12, 12), truth, 0.1, exact=exact, compiles=False)


@problem("absorption by odeint", costly=True)
def _(random):
    def model(t, dose, ka, ke):
        def slope(state, _):
            return -ka * state[0], ka * state[0] - ke * state[1]

        return integrate.odeint(slope, [dose, 0], np.append(0, t))[1:, 1]

    def exact(t, dose, ka, ke):
        return dose * ka / (ka - ke) * (np.exp(-ke * t) - np.exp(-ka * t))

    truth = [10, random.uniform(1, 2), random.uniform(0.1, 0.3)]
    return curve(random, model, np.geomspace(0.25, 24, 11), truth, 0.2, exact=exact, compiles=False)


# Likelihoods


def weibull(data, scale, shape):
    time, event = data
    return event * (np.log(shape / scale) + (shape - 1) * np.log(time / scale)) - (time / scale) ** shape


def normal(x, mean, sd):
    return -np.log(sd) - ((x - mean) / sd) ** 2 / 2


def poisson(data, a, b, c):
    u, v, count = data
    return count * (a + b * u + c * v) - np.exp(a + b * u + c * v)


def logistic(data, a, b, c):
    u, v, y = data
    return y * (a + b * u + c * v) - np.logaddexp(0, a + b * u + c * v)


def mixture(x, share, first, first_sd, second, second_sd):
    one, other = normal(x, first, first_sd), normal(x, second, second_sd)
    return np.logaddexp(np.log(share) + one, np.log(1 - share) + other)


def negative_binomial(count, mean, size):
    ways = special.gammaln(count + size) - special.gammaln(size)
    return ways + size * np.log(size / (size + mean)) + count * np.log(mean / (size + mean))


def garch(returns, omega, alpha, beta):
    shocks = omega + alpha * np.append(returns.var(), returns[:-1] ** 2)
    variance = signal.lfilter([1], [1, -beta], shocks, zi=[beta * returns.var()])[0]
    return -(np.log(variance) + returns**2 / variance) / 2


@problem("censored Weibull")
def _(random):
    truth = [10 ** random.uniform(0, 3), random.uniform(0.7, 2.5)]
    time = truth[0] * random.weibull(truth[1], 100)
    data = np.minimum(time, 1.3 * truth[0]), 1.0 * (time < 1.3 * truth[0])
    return Likelihood(weibull, data, truth, [time.mean(), 1.0])


@problem("normal in small units")
def _(random):
    truth = [3e-6, 4e-7]
    return Likelihood(normal, random.normal(*truth, 100), truth, near(random, truth))


@problem("Poisson regression{}", "", ", a column near 5e4")
def _(random, raw):
    u, v = random.standard_normal((2, 200))
    v, truth = (5e4 + 1.5e4 * v, [-0.5, 0.4, 2e-5]) if raw else (v, [0.5, 0.4, 0.3])
    count = random.poisson(np.exp(truth[0] + truth[1] * u + truth[2] * v))
    return Likelihood(poisson, (u, v, 1.0 * count), truth, np.zeros(3))


@problem("logistic regression{}", "", ", redundant", ", separated", ", a group without events")
def _(random, kind):
    u, v = random.standard_normal((2, 80))
    y = random.random(80) < special.expit(0.3 + u - 0.5 * v)
    if kind == ", redundant":
        return Likelihood(logistic, (u, 2 * u, 1.0 * y), [0.3, 0.5, 0.2], np.zeros(3), redundant=(1, 2))
    if kind == ", separated":
        y = u - 0.5 * v > 0.3
    elif kind:
        v = 1.0 * (v > 0.8)
        y &= v == 0
    return Likelihood(logistic, (u, v, 1.0 * y), [0.3, 1, -0.5], np.zeros(3), endless=bool(kind))


@problem("normal mixture")
def _(random):
    truth = [random.uniform(0.3, 0.6), 55, 6, 80, 6]
    x = np.where(random.random(200) < truth[0], random.normal(55, 6, 200), random.normal(80, 6, 200))
    return Likelihood(mixture, x, truth, [0.5, np.quantile(x, 0.25), 10, np.quantile(x, 0.75), 10])


@problem("negative binomial{}", "", ", underdispersed")
def _(random, kind):
    count = 1.0 * (random.binomial(10, 0.5, 100) if kind else random.negative_binomial(2, 0.3, 100))
    bounds = np.full(2, 1e-8), np.full(2, np.inf)
    return Likelihood(negative_binomial, count, [4.7, 2], [3.0, 1.0], bounds=bounds, endless=bool(kind))


@problem("GARCH")
def _(random):
    truth, returns, variance = [0.1, 0.15, 0.75], random.standard_normal(1000), 1.0
    for t in range(returns.size):
        returns[t] *= variance**0.5
        variance = truth[0] + truth[1] * returns[t] ** 2 + truth[2] * variance
    bounds = np.array([1e-6, 0, 0]), np.array([np.inf, 1, 1])
    return Likelihood(garch, returns, truth, [0.05, 0.1, 0.8], bounds=bounds, compiles=False)


@problem("normal in float32")
def _(random):
    def single(x, mean, sd):
        return normal(x.astype(np.float32), np.float32(mean), np.float32(sd))

    return Likelihood(single, random.normal(5, 2, 100), [5, 2], [4.0, 3.0], exact=normal, compiles=False)


@problem("simulated likelihood", everyday=False)
def _(random):
    x = random.normal(5, 2, 100)
    return Likelihood(normal, x, [5, 2], [3.0, 3.0], jitter=0.01, repeatable=False, compiles=False)


@problem("Laplace", everyday=False)
def _(random):
    x = random.laplace(5, 2, 51)
    best = [np.median(x), np.abs(x - np.median(x)).mean()]
    return Likelihood(laplace, x, best, [4.0, 3.0], solved=True, kinked=True)


def laplace(x, centre, scale):
    return -np.log(scale) - np.abs(x - centre) / scale


# Plain objectives


def objective(model, best, start, **facts):
    return Likelihood(model, np.zeros(1), best, start, solved=True, slack=1e-9, **facts)


def bowl(zero, a, b, c):
    return zero - ((a - 1) ** 2 + (b - 2) ** 2 + (c - 3) ** 2 + 1)


def valley(zero, a, b):
    return zero - (100 * (b - a**2) ** 2 + (1 - a) ** 2)


def a_noisy_bowl(random, jitter):
    start = random.normal([3, 4, 1], 0.2)
    return objective(bowl, [1, 2, 3], start, jitter=jitter, repeatable=random.random() < 0.5, compiles=False)


problem("bowl, noise {:.0e}", 1e-12, 1e-9, 1e-6)(a_noisy_bowl)
problem("bowl, noise {:.0e}", 1e-3, 1e-1, everyday=False)(a_noisy_bowl)


@problem("Rosenbrock")
def _(random):
    return objective(valley, [1, 1], random.normal([-1.2, 1], 0.3))


@problem("Rosenbrock, noise {:.0e}", 1e-10, 1e-6, everyday=False)
def _(random, jitter):
    return objective(valley, [1, 1], random.normal([-1.2, 1], 0.3), jitter=jitter, compiles=False)


@problem("bowl rounded to 6 decimals", everyday=False)
def _(random):
    def printed(zero, a, b, c):
        return np.round(bowl(zero, a, b, c), 6)

    case = objective(printed, [1, 2, 3], random.normal([3, 4, 1], 0.2), exact=bowl, compiles=False)
    case.slack = 1e-5
    return case
