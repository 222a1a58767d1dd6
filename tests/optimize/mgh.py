"""The 35 test problems of Moré, Garbow and Hillstrom (1981), as sums of squares."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from optimize.symbolic import SumOfSquares, atan, cos, exp, log, sign, sin, sqrt


@dataclass
class Problem:
    name: str
    residuals: Any
    start: np.ndarray
    minima: tuple[float, ...]  # the published values, at infinity too

    @cached_property
    def objective(self):
        return SumOfSquares(self.residuals, len(self.start))

    @cached_property
    def functions(self):
        """The value, the gradient and the Hessian."""
        return [self.objective.python(order) for order in range(3)]

    def starts(self):
        """1, 10 and 100 times the standard start, where the objective is finite. Zero is scaled as one."""
        scaled = [factor * (self.start if self.start.any() else self.start + 1) for factor in (10, 100)]
        with np.errstate(all="ignore"):
            return [x for x in (self.start, *scaled) if np.isfinite(self.functions[0](x))]

    def is_solved(self, x):
        value = self.functions[0](x)
        return any(abs(value - least) <= 1e-4 * least + 1e-8 * (least == 0) for least in self.minima)

    def is_stationary(self, x):
        """Whether the gradient is negligible, or Newton's step by the exact Hessian is."""
        value, gradient, hessian = (function(x) for function in self.functions)
        size = np.maximum(np.abs(x), 1)
        if np.abs(gradient * size).max() <= 1e-5 * max(value, 1):
            return True
        return bool(np.abs(np.linalg.lstsq(hessian, gradient, rcond=None)[0] / size).max() <= 1e-6)


PROBLEMS = []


def problem(start, *minima):
    def add(residuals):
        PROBLEMS.append(Problem(residuals.__name__, residuals, np.array(start, dtype=float), minima or (0,)))
        return residuals

    return add


def upto(count):
    return np.arange(1.0, count + 1)


def numbers(text):
    return np.array(text.split(), dtype=float)


@problem([-1.2, 1])
def rosenbrock(x):
    return [r for j in range(len(x) - 1) for r in (10 * (x[j + 1] - x[j] ** 2), 1 - x[j])]


@problem([0.5, -2], 0, 48.9842)
def freudenstein_roth(x):
    return [x[0] - 13 + ((5 - x[1]) * x[1] - 2) * x[1], x[0] - 29 + ((x[1] + 1) * x[1] - 14) * x[1]]


@problem([0, 1])
def powell_badly_scaled(x):
    return [1e4 * x[0] * x[1] - 1, exp(-x[0]) + exp(-x[1]) - 1.0001]


@problem([1, 1])
def brown_badly_scaled(x):
    return [x[0] - 1e6, x[1] - 2e-6, x[0] * x[1] - 2]


@problem([1, 1])
def beale(x):
    return [y - x[0] * (1 - x[1] ** i) for i, y in enumerate([1.5, 2.25, 2.625], 1)]


@problem([0.3, 0.4], 124.362)
def jennrich_sampson(x):
    i = upto(10)
    return [2 + 2 * i - exp(i * x[0]) - exp(i * x[1])]


@problem([-1, 0, 0])
def helical_valley(x):
    turns = atan(x[1] / x[0]) / (2 * np.pi) + (1 - sign(x[0])) / 4
    return [10 * (x[2] - 10 * turns), 10 * (sqrt(x[0] ** 2 + x[1] ** 2) - 1), x[2]]


@problem([1, 1, 1], 8.21487e-3, 17.4286)
def bard(x):
    y = numbers(".14 .18 .22 .25 .29 .32 .35 .39 .37 .58 .73 .96 1.34 2.10 4.39")
    u = upto(15)
    return [y - x[0] - u / ((16 - u) * x[1] + np.minimum(u, 16 - u) * x[2])]


@problem([0.4, 1, 0], 1.12793e-8)
def gaussian(x):
    t = (8 - upto(15)) / 2
    y = np.round(np.exp(-t * t / 2) / np.sqrt(2 * np.pi), 4)
    return [x[0] * exp(-x[1] * (t - x[2]) ** 2 / 2) - y]


@problem([0.02, 4000, 250], 87.9458)
def meyer(x):
    y = numbers("34780 28610 23650 19630 16370 13720 11540 9744 8261 7030 6005 5147 4427 3820 3307 2872")
    return [x[0] * exp(x[1] / (45 + 5 * upto(16) + x[2])) - y]


@problem([5, 2.5, 0.15])
def gulf(x):
    t = upto(10) / 100
    y = 25 + (-50 * np.log(t)) ** (2 / 3)
    return [exp(-exp(x[2] * log((y - x[1]) ** 2) / 2) / x[0]) - t]


@problem([0, 10, 20])
def box(x):
    t = upto(10) / 10
    return [exp(-t * x[0]) - exp(-t * x[1]) - x[2] * (np.exp(-t) - np.exp(-10 * t))]


@problem([3, -1, 0, 1])
def powell_singular(x):
    return [x[0] + 10 * x[1], 5**0.5 * (x[2] - x[3]), (x[1] - 2 * x[2]) ** 2, 10**0.5 * (x[0] - x[3]) ** 2]


@problem([-3, -1, -3, -1])
def wood(x):
    valleys = [10 * (x[1] - x[0] ** 2), 1 - x[0], 90**0.5 * (x[3] - x[2] ** 2), 1 - x[2]]
    return [*valleys, 10**0.5 * (x[1] + x[3] - 2), (x[1] - x[3]) / 10**0.5]


@problem([0.25, 0.39, 0.415, 0.39], 3.07505e-4, 1.02734e-3)
def kowalik_osborne(x):
    y = numbers(".1957 .1947 .1735 .16 .0844 .0627 .0456 .0342 .0323 .0235 .0246")
    u = numbers("4 2 1 .5 .25 .167 .125 .1 .0833 .0714 .0625")
    return [y - x[0] * (u * u + u * x[1]) / (u * u + u * x[2] + x[3])]


@problem([25, 5, -5, -1], 85822.2)
def brown_dennis(x):
    t = upto(20) / 5
    return [(x[0] + t * x[1] - np.exp(t)) ** 2 + (x[2] + x[3] * np.sin(t) - np.cos(t)) ** 2]


@problem([0.5, 1.5, -1, 0.01, 0.02], 5.46489e-5)
def osborne_1(x):
    y = numbers("""844 908 932 936 925 908 881 850 818 784 751 718 685 658 628 603 580 558 538 522 506 490 478
        467 457 448 438 431 424 420 414 411 406""")
    t = 10 * (upto(33) - 1)
    return [y / 1000 - x[0] - x[1] * exp(-t * x[3]) - x[2] * exp(-t * x[4])]


@problem([1, 2, 1, 1, 1, 1], 0, 5.65565e-3)
def biggs(x):
    t = upto(13) / 10
    y = np.exp(-t) - 5 * np.exp(-10 * t) + 3 * np.exp(-4 * t)
    return [x[2] * exp(-t * x[0]) - x[3] * exp(-t * x[1]) + x[5] * exp(-t * x[4]) - y]


@problem([1.3, 0.65, 0.65, 0.7, 0.6, 3, 5, 7, 2, 4.5, 5.5], 4.01377e-2)
def osborne_2(x):
    y = numbers("""1366 1191 1112 1013 991 885 831 847 786 725 746 679 608 655 616 606 602 626 651 724 649 649
        694 644 624 661 612 558 533 495 500 423 395 375 372 391 396 405 428 429 523 562 607 653 672 708 633
        668 645 632 591 559 597 625 739 710 729 720 636 581 428 292 162 98 54""")
    t = (upto(65) - 1) / 10
    peaks = sum(x[k] * exp(-x[k + 4] * (t - x[k + 7]) ** 2) for k in (1, 2, 3))
    return [y / 1000 - x[0] * exp(-t * x[4]) - peaks]


@problem([0] * 6, 2.28767e-3)
def watson(x):
    t = upto(29) / 29
    slope = sum(j * t ** (j - 1) * x[j] for j in range(1, len(x)))
    return [slope - sum(t**j * x[j] for j in range(len(x))) ** 2 - 1, x[0], x[1] - x[0] ** 2 - 1]


@problem([-1.2, 1] * 5)
def extended_rosenbrock(x):
    return [r for j in range(0, len(x), 2) for r in rosenbrock(x[j : j + 2])]


@problem([3, -1, 0, 1] * 3)
def extended_powell(x):
    return [r for j in range(0, len(x), 4) for r in powell_singular(x[j : j + 4])]


@problem(upto(10), 7.08765e-5)
def penalty_1(x):
    return [*(1e-5**0.5 * (v - 1) for v in x), sum(v * v for v in x) - 0.25]


@problem([0.5] * 10, 2.93660e-4)
def penalty_2(x):
    e = [exp(v / 10) for v in x]
    pairs = [e[j] + e[j - 1] - np.exp((j + 1) / 10) - np.exp(j / 10) for j in range(1, len(x))]
    small = [1e-5**0.5 * r for r in pairs + [v - np.exp(-0.1) for v in e[1:]]]
    return [x[0] - 0.2, *small, sum((len(x) - j) * v**2 for j, v in enumerate(x)) - 1]


@problem(1 - upto(10) / 10)
def variably_dimensioned(x):
    total = sum(j * (v - 1) for j, v in enumerate(x, 1))
    return [*(v - 1 for v in x), total, total**2]


@problem([0.1] * 10, 0, 2.79506e-5)
def trigonometric(x):
    return [len(x) - sum(map(cos, x)) + j * (1 - cos(v)) - sin(v) for j, v in enumerate(x, 1)]


@problem([0.5] * 10, 0, 1)
def brown_almost_linear(x):
    return [*(v + sum(x) - (len(x) + 1) for v in x[:-1]), np.prod(x) - 1]


GRID = upto(10) / 11


@problem(GRID * (GRID - 1))
def boundary_value(x):
    x = [0, *x, 0]
    return [2 * x[j] - x[j - 1] - x[j + 1] + (x[j] + t + 1) ** 3 / 242 for j, t in enumerate(GRID, 1)]


@problem(GRID * (GRID - 1))
def integral_equation(x):
    columns = [(v * (s == GRID), (v + s + 1) ** 3, s) for v, s in zip(x, GRID, strict=True)]
    return [sum(v + np.minimum(GRID, s) * (1 - np.maximum(GRID, s)) / 22 * cube for v, cube, s in columns)]


@problem([-1] * 10)
def broyden_tridiagonal(x):
    x = [0, *x, 0]
    return [(3 - 2 * x[j]) * x[j] - x[j - 1] - 2 * x[j + 1] + 1 for j in range(1, len(x) - 1)]


@problem([-1] * 10)
def broyden_banded(x):
    bands = [x[max(0, j - 5) : j] + x[j + 1 : j + 2] for j in range(len(x))]
    return [v * (2 + 5 * v**2) + 1 - sum(u * (1 + u) for u in band) for v, band in zip(x, bands, strict=True)]


@problem([1] * 10, 10)
def linear_full_rank(x):
    return [v - sum(x) / 10 - 1 for v in x + [0] * 10]


@problem([1] * 10, 380 / 82)
def linear_rank_1(x):
    return [upto(20) * sum(j * v for j, v in enumerate(x, 1)) - 1]


@problem([1] * 10, 454 / 74)
def linear_rank_1_with_zeros(x):
    return [np.append(np.arange(19), 0) * sum(j * v for j, v in enumerate(x[1:-1], 2)) - 1]


@problem(upto(8) / 9, 3.51687e-3)
def chebyquad(x):
    residuals, last, now = [], [1] * len(x), [2 * v - 1 for v in x]
    for degree in range(1, len(x) + 1):
        residuals.append(sum(now) / len(x) + (0 if degree % 2 else 1 / (degree**2 - 1)))
        last, now = now, [2 * (2 * v - 1) * a - b for v, a, b in zip(x, now, last, strict=True)]
    return residuals


def rosen(x):
    valley = x[1:] - x[:-1] ** 2
    return 100 * (valley @ valley) + (1 - x[:-1]) @ (1 - x[:-1])


def rosen_gradient(x):
    valley = 200 * (x[1:] - x[:-1] ** 2)
    gradient = np.zeros(len(x))
    gradient[:-1] = 2 * (x[:-1] * (1 - valley) - 1)
    gradient[1:] += valley
    return gradient


def rosen_hessian(x):
    n = len(x)
    hessian = np.zeros(n * n)
    hessian[: -1 : n + 1] = 1200 * x[:-1] ** 2 - 400 * x[1:] + 2
    hessian[n + 1 :: n + 1] += 200
    hessian[1 :: n + 1] = hessian[n :: n + 1] = -400 * x[:-1]
    return hessian.reshape(n, n)


def chained_rosenbrock(size):
    """Rosenbrock's function in any size, with vectorised Python functions."""
    chained = Problem(f"rosenbrock {size}", rosenbrock, np.resize([-1.2, 1], size), (0, 3.9866))
    chained.functions = [rosen, rosen_gradient, rosen_hessian]
    return chained
