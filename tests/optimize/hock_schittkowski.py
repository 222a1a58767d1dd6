"""Problems of Hock and Schittkowski (1981), "Test Examples for Nonlinear Programming Codes".

`equal` gives values that must be zero, and `above` values that must not be negative. They take the vector x.
"""

from dataclasses import dataclass
from math import asin, pi

import numpy as np
from numpy import cos, exp, log, sin, sqrt
from scipy.optimize import nnls

R2, R3 = 2**0.5, 3**0.5


@dataclass
class Problem:
    start: np.ndarray
    optimum: float
    fun: object
    equal: object
    above: object
    bounds: object

    def constraints(self, wrap=lambda f: f):
        kinds = {"eq": self.equal, "ineq": self.above}
        return [{"type": kind, "fun": wrap(f)} for kind, f in kinds.items() if f]

    def violation(self, x):
        low, high = np.transpose(self.bounds or [(-np.inf, np.inf)])
        parts = [
            np.abs(self.equal(x)) if self.equal else [],
            np.negative(self.above(x)) if self.above else [],
        ]
        return max(0, *np.concatenate([*parts, low - x, x - high]))

    def solved(self, x):
        """Feasible, and no higher than the published optimum, to its digits."""
        return self.violation(x) <= 1e-6 and self.fun(x) <= self.optimum + 1e-5 * max(1, abs(self.optimum))


def stationarity(problem, x, near=1e-6):
    """The part of the gradient, by complex steps, that constraints `near` their limits cannot cancel."""

    def slopes(f):
        return np.transpose([np.imag(f(x + 1e-30j * unit)) * 1e30 for unit in np.eye(x.size)])

    sizes = np.maximum(np.abs(x), 0.1)
    normals = [np.zeros(x.size)]
    if problem.equal:
        normals += [*slopes(problem.equal), *-slopes(problem.equal)]
    if problem.above:
        pairs = zip(problem.above(x), slopes(problem.above), strict=True)
        normals += [normal for value, normal in pairs if value <= near * np.abs(normal) @ sizes]
    for unit, value, (low, high) in zip(np.eye(x.size), x, problem.bounds or [], strict=False):
        normals += [unit * (value <= low + near), -unit * (value >= high - near)]
    gradient = slopes(problem.fun) * sizes
    return nnls(np.transpose(normals * sizes), gradient)[1] / (
        1 + abs(problem.fun(x)) + np.abs(gradient).sum()
    )


PROBLEMS = {}


def add(number, start, optimum, fun, equal=None, above=None, low=None, high=None):
    def on_vector(f):
        return f and (lambda x: f(*x))

    sides = [np.broadcast_to(side, len(start)) for side in (-np.inf if low is None else low, high or np.inf)]
    bounds = None if low is None and high is None else list(zip(*map(np.ndarray.tolist, sides), strict=True))
    PROBLEMS[number] = Problem(np.array(start, float), optimum, *map(on_vector, (fun, equal, above)), bounds)


def rosen(a, b):
    return 100 * (b - a**2) ** 2 + (1 - a) ** 2


def between(values, low, high):
    return [side for v, p, q in zip(values, low, high, strict=True) for side in (v - p, q - v)]


inf = np.inf
add(6, [-1.2, 1], 0, lambda a, b: (1 - a) ** 2, lambda a, b: [10 * (b - a**2)])
add(7, [2, 2], -R3, lambda a, b: log(1 + a**2) - b, lambda a, b: [(1 + a**2) ** 2 + b**2 - 4])
add(8, [2, 1], -1, lambda a, b: -1.0, lambda a, b: [a**2 + b**2 - 25, a * b - 9])
add(9, [0, 0], -0.5, lambda a, b: sin(pi * a / 12) * cos(pi * b / 16), lambda a, b: [4 * a - 3 * b])
add(10, [-10, 10], -1, lambda a, b: a - b, None, lambda a, b: [-3 * a**2 + 2 * a * b - b**2 + 1])
add(11, [4.9, 0.1], -8.498464223, lambda a, b: (a - 5) ** 2 + b**2 - 25, None, lambda a, b: [b - a**2])
add(
    12,
    [0, 0],
    -30,
    lambda a, b: a**2 / 2 + b**2 - a * b - 7 * a - 7 * b,
    None,
    lambda a, b: [25 - 4 * a**2 - b**2],
)
add(13, [-2, -2], 1, lambda a, b: (a - 2) ** 2 + b**2, None, lambda a, b: [(1 - a) ** 3 - b], 0)
add(
    14,
    [2, 2],
    9 - 2.875 * 7**0.5,
    lambda a, b: (a - 2) ** 2 + (b - 1) ** 2,
    lambda a, b: [a - 2 * b + 1],
    lambda a, b: [1 - a**2 / 4 - b**2],
)
add(15, [-2, 1], 306.5, rosen, None, lambda a, b: [a * b - 1, a + b**2], None, [0.5, inf])
add(16, [-2, 1], 0.25, rosen, None, lambda a, b: [a + b**2, a**2 + b], [-0.5, -inf], [0.5, 1])
add(17, [-2, 1], 1, rosen, None, lambda a, b: [b**2 - a, a**2 - b], [-0.5, -inf], [0.5, 1])
add(
    18,
    [2, 2],
    5,
    lambda a, b: a**2 / 100 + b**2,
    None,
    lambda a, b: [a * b - 25, a**2 + b**2 - 25],
    [2, 0],
    50,
)
add(
    19,
    [20.1, 5.84],
    -6961.81381,
    lambda a, b: (a - 10) ** 3 + (b - 20) ** 3,
    None,
    lambda a, b: [(a - 5) ** 2 + (b - 5) ** 2 - 100, 82.81 - (b - 5) ** 2 - (a - 6) ** 2],
    [13, 0],
    100,
)
add(
    20,
    [-2, 1],
    81.5 - 25 * R3,
    rosen,
    None,
    lambda a, b: [a + b**2, a**2 + b, a**2 + b**2 - 1],
    [-0.5, -inf],
    [0.5, inf],
)
add(
    21,
    [-1, -1],
    -99.96,
    lambda a, b: a**2 / 100 + b**2 - 100,
    None,
    lambda a, b: [10 * a - b - 10],
    [2, -50],
    50,
)
add(22, [2, 2], 1, lambda a, b: (a - 2) ** 2 + (b - 1) ** 2, None, lambda a, b: [2 - a - b, b - a**2])
add(
    23,
    [3, 1],
    2,
    lambda a, b: a**2 + b**2,
    None,
    lambda a, b: [a + b - 1, a**2 + b**2 - 1, 9 * a**2 + b**2 - 9, a**2 - b, b**2 - a],
    -50,
    50,
)
add(
    24,
    [1, 0.5],
    -1,
    lambda a, b: ((a - 3) ** 2 - 9) * b**3 / (27 * R3),
    None,
    lambda a, b: [a / R3 - b, a + R3 * b, 6 - a - R3 * b],
    0,
)
add(
    26,
    [-2.6, 2, 2],
    0,
    lambda a, b, c: (a - b) ** 2 + (b - c) ** 4,
    lambda a, b, c: [(1 + b**2) * a + c**4 - 3],
)
add(27, [2, 2, 2], 0.04, lambda a, b, c: (a - 1) ** 2 / 100 + (b - a**2) ** 2, lambda a, b, c: [a + c**2 + 1])
add(28, [-4, 1, 1], 0, lambda a, b, c: (a + b) ** 2 + (b + c) ** 2, lambda a, b, c: [a + 2 * b + 3 * c - 1])
add(
    29,
    [1, 1, 1],
    -16 * R2,
    lambda a, b, c: -a * b * c,
    None,
    lambda a, b, c: [48 - a**2 - 2 * b**2 - 4 * c**2],
)
add(
    30,
    [1, 1, 1],
    1,
    lambda a, b, c: a**2 + b**2 + c**2,
    None,
    lambda a, b, c: [a**2 + b**2 - 1],
    [1, -10, -10],
    10,
)
add(
    31,
    [1, 1, 1],
    6,
    lambda a, b, c: 9 * a**2 + b**2 + 9 * c**2,
    None,
    lambda a, b, c: [a * b - 1],
    [-10, 1, -10],
    [10, 10, 1],
)
add(
    32,
    [0.1, 0.7, 0.2],
    1,
    lambda a, b, c: (a + 3 * b + c) ** 2 + 4 * (a - b) ** 2,
    lambda a, b, c: [1 - a - b - c],
    lambda a, b, c: [6 * b + 4 * c - a**3 - 3],
    0,
)
add(
    33,
    [0, 0, 3],
    R2 - 6,
    lambda a, b, c: (a - 1) * (a - 2) * (a - 3) + c,
    None,
    lambda a, b, c: [c**2 - a**2 - b**2, a**2 + b**2 + c**2 - 4],
    0,
    [inf, inf, 5],
)
add(
    34,
    [0, 1.05, 2.9],
    -log(log(10)),
    lambda a, b, c: -a,
    None,
    lambda a, b, c: [b - exp(a), c - exp(b)],
    0,
    [100, 100, 10],
)
add(
    35,
    [0.5] * 3,
    1 / 9,
    lambda a, b, c: 9 - 8 * a - 6 * b - 4 * c + 2 * a**2 + 2 * b**2 + c**2 + 2 * a * b + 2 * a * c,
    None,
    lambda a, b, c: [3 - a - b - 2 * c],
    0,
)
add(
    36,
    [10] * 3,
    -3300,
    lambda a, b, c: -a * b * c,
    None,
    lambda a, b, c: [72 - a - 2 * b - 2 * c],
    0,
    [20, 11, 42],
)
add(
    37,
    [10] * 3,
    -3456,
    lambda a, b, c: -a * b * c,
    None,
    lambda a, b, c: [72 - a - 2 * b - 2 * c, a + 2 * b + 2 * c],
    0,
    42,
)
add(39, [2] * 4, -1, lambda a, b, c, d: -a, lambda a, b, c, d: [b - a**3 - c**2, a**2 - b - d**2])
add(
    40,
    [0.8] * 4,
    -0.25,
    lambda a, b, c, d: -a * b * c * d,
    lambda a, b, c, d: [a**3 + b**2 - 1, a**2 * d - c, d**2 - b],
)
add(
    41,
    [2] * 4,
    52 / 27,
    lambda a, b, c, d: 2 - a * b * c,
    lambda a, b, c, d: [a + 2 * b + 2 * c - d],
    None,
    0,
    [1, 1, 1, 2],
)
add(
    42,
    [1] * 4,
    28 - 10 * R2,
    lambda a, b, c, d: (a - 1) ** 2 + (b - 2) ** 2 + (c - 3) ** 2 + (d - 4) ** 2,
    lambda a, b, c, d: [a - 2, c**2 + d**2 - 2],
)
add(
    43,
    [0] * 4,
    -44,
    lambda a, b, c, d: a**2 + b**2 + 2 * c**2 + d**2 - 5 * a - 5 * b - 21 * c + 7 * d,
    None,
    lambda a, b, c, d: [
        8 - a**2 - b**2 - c**2 - d**2 - a + b - c + d,
        10 - a**2 - 2 * b**2 - c**2 - 2 * d**2 + a + d,
        5 - 2 * a**2 - b**2 - c**2 - 2 * a + b + d,
    ],
)
add(
    44,
    [0] * 4,
    -15,
    lambda a, b, c, d: a - b - c - a * c + a * d + b * c - b * d,
    None,
    lambda a, b, c, d: [
        8 - a - 2 * b,
        12 - 4 * a - b,
        12 - 3 * a - 4 * b,
        8 - 2 * c - d,
        8 - c - 2 * d,
        5 - c - d,
    ],
    0,
)
add(
    46,
    [R2 / 2, 1.75, 0.5, 2, 2],
    0,
    lambda a, b, c, d, e: (a - b) ** 2 + (c - 1) ** 2 + (d - 1) ** 4 + (e - 1) ** 6,
    lambda a, b, c, d, e: [a**2 * d + sin(d - e) - 1, b + c**4 * d**2 - 2],
)
add(
    47,
    [2, R2, -1, 2 - R2, 0.5],
    0,
    lambda a, b, c, d, e: (a - b) ** 2 + (b - c) ** 3 + (c - d) ** 4 + (d - e) ** 4,
    lambda a, b, c, d, e: [a + b**2 + c**3 - 3, b - c**2 + d - 1, a * e - 1],
)
add(
    48,
    [3, 5, -3, 2, -2],
    0,
    lambda a, b, c, d, e: (a - 1) ** 2 + (b - c) ** 2 + (d - e) ** 2,
    lambda a, b, c, d, e: [a + b + c + d + e - 5, c - 2 * (d + e) + 3],
)
add(
    49,
    [10, 7, 2, -3, 0.8],
    0,
    lambda a, b, c, d, e: (a - b) ** 2 + (c - 1) ** 2 + (d - 1) ** 4 + (e - 1) ** 6,
    lambda a, b, c, d, e: [a + b + c + 4 * d - 7, c + 5 * e - 6],
)
add(
    50,
    [35, -31, 11, 5, -5],
    0,
    lambda a, b, c, d, e: (a - b) ** 2 + (b - c) ** 2 + (c - d) ** 4 + (d - e) ** 2,
    lambda a, b, c, d, e: [a + 2 * b + 3 * c - 6, b + 2 * c + 3 * d - 6, c + 2 * d + 3 * e - 6],
)
add(
    51,
    [2.5, 0.5, 2, -1, 0.5],
    0,
    lambda a, b, c, d, e: (a - b) ** 2 + (b + c - 2) ** 2 + (d - 1) ** 2 + (e - 1) ** 2,
    lambda a, b, c, d, e: [a + 3 * b - 4, c + d - 2 * e, b - e],
)
add(
    52,
    [2] * 5,
    1859 / 349,
    lambda a, b, c, d, e: (4 * a - b) ** 2 + (b + c - 2) ** 2 + (d - 1) ** 2 + (e - 1) ** 2,
    lambda a, b, c, d, e: [a + 3 * b, c + d - 2 * e, b - e],
)
add(
    53,
    [2] * 5,
    176 / 43,
    lambda a, b, c, d, e: (a - b) ** 2 + (b + c - 2) ** 2 + (d - 1) ** 2 + (e - 1) ** 2,
    lambda a, b, c, d, e: [a + 3 * b, c + d - 2 * e, b - e],
    None,
    -10,
    10,
)
add(
    55,
    [1, 2, 0, 0, 0, 2],
    19 / 3,
    lambda a, b, c, d, e, f: a + 2 * b + 4 * e + exp(a * d),
    lambda a, b, c, d, e, f: [
        a + 2 * b + 5 * e - 6,
        a + b + c - 3,
        d + e + f - 2,
        a + d - 1,
        b + e - 2,
        c + f - 2,
    ],
    None,
    0,
    [1, inf, inf, 1, inf, inf],
)
add(
    56,
    [1, 1, 1, *[asin((1 / 4.2) ** 0.5)] * 3, asin((5 / 7.2) ** 0.5)],
    -3.456,
    lambda a, b, c, *t: -a * b * c,
    lambda a, b, c, d, e, f, g: [
        a - 4.2 * sin(d) ** 2,
        b - 4.2 * sin(e) ** 2,
        c - 4.2 * sin(f) ** 2,
        a + 2 * b + 2 * c - 7.2 * sin(g) ** 2,
    ],
)
add(
    60,
    [2] * 3,
    0.03256820025,
    lambda a, b, c: (a - 1) ** 2 + (a - b) ** 2 + (b - c) ** 4,
    lambda a, b, c: [a * (1 + b**2) + c**4 - 4 - 3 * R2],
    None,
    -10,
    10,
)
add(
    61,
    [0] * 3,
    -143.6461422,
    lambda a, b, c: 4 * a**2 + 2 * b**2 + 2 * c**2 - 33 * a + 16 * b - 24 * c,
    lambda a, b, c: [3 * a - 2 * b**2 - 7, 4 * a - c**2 - 11],
)
add(
    62,
    [0.7, 0.2, 0.1],
    -26272.51448,
    lambda a, b, c: (
        -32.174
        * (
            255 * log((a + b + c + 0.03) / (0.09 * a + b + c + 0.03))
            + 280 * log((b + c + 0.03) / (0.07 * b + c + 0.03))
            + 290 * log((c + 0.03) / (0.13 * c + 0.03))
        )
    ),
    lambda a, b, c: [a + b + c - 1],
    None,
    0,
    1,
)
add(
    63,
    [2] * 3,
    961.7151721,
    lambda a, b, c: 1000 - a**2 - 2 * b**2 - c**2 - a * b - a * c,
    lambda a, b, c: [8 * a + 14 * b + 7 * c - 56, a**2 + b**2 + c**2 - 25],
    None,
    0,
)
add(
    64,
    [1] * 3,
    6299.842428,
    lambda a, b, c: 5 * a + 50000 / a + 20 * b + 72000 / b + 10 * c + 144000 / c,
    None,
    lambda a, b, c: [1 - 4 / a - 32 / b - 120 / c],
    1e-5,
)
add(
    65,
    [-5, 5, 0],
    0.9535288567,
    lambda a, b, c: (a - b) ** 2 + (a + b - 10) ** 2 / 9 + (c - 5) ** 2,
    None,
    lambda a, b, c: [48 - a**2 - b**2 - c**2],
    [-4.5, -4.5, -5],
    [4.5, 4.5, 5],
)
add(
    66,
    [0, 1.05, 2.9],
    0.5181632741,
    lambda a, b, c: 0.2 * c - 0.8 * a,
    None,
    lambda a, b, c: [b - exp(a), c - exp(b)],
    0,
    [100, 100, 10],
)
add(
    71,
    [1, 5, 5, 1],
    17.0140173,
    lambda a, b, c, d: a * d * (a + b + c) + c,
    lambda a, b, c, d: [a**2 + b**2 + c**2 + d**2 - 40],
    lambda a, b, c, d: [a * b * c * d - 25],
    1,
    5,
)
add(
    72,
    [1] * 4,
    727.67937,
    lambda a, b, c, d: 1 + a + b + c + d,
    None,
    lambda a, b, c, d: [
        0.0401 - 4 / a - 2.25 / b - 1 / c - 0.25 / d,
        0.010085 - 0.16 / a - 0.36 / b - 0.64 / c - 0.64 / d,
    ],
    0.001,
    [4e5, 3e5, 2e5, 1e5],
)
add(
    73,
    [1] * 4,
    29.894378,
    lambda a, b, c, d: 24.55 * a + 26.75 * b + 39 * c + 40.5 * d,
    lambda a, b, c, d: [a + b + c + d - 1],
    lambda a, b, c, d: [
        2.3 * a + 5.6 * b + 11.1 * c + 1.3 * d - 5,
        12 * a
        + 11.9 * b
        + 41.8 * c
        + 52.1 * d
        - 21
        - 1.645 * sqrt(0.28 * a**2 + 0.19 * b**2 + 20.5 * c**2 + 0.62 * d**2),
    ],
    0,
)
for number, angle, optimum in (74, 0.55, 5126.4981), (75, 0.48, 5174.4129):
    add(
        number,
        [0] * 4,
        optimum,
        lambda a, b, c, d: 3 * a + 1e-6 * a**3 + 2 * b + 2e-6 / 3 * b**3,
        lambda a, b, c, d: [
            1000 * sin(-c - 0.25) + 1000 * sin(-d - 0.25) + 894.8 - a,
            1000 * sin(c - 0.25) + 1000 * sin(c - d - 0.25) + 894.8 - b,
            1000 * sin(d - 0.25) + 1000 * sin(d - c - 0.25) + 1294.8,
        ],
        lambda a, b, c, d, angle=angle: [d - c + angle, c - d + angle],
        [0, 0, -angle, -angle],
        [1200, 1200, angle, angle],
    )
add(
    76,
    [0.5] * 4,
    -4.681818181,
    lambda a, b, c, d: a**2 + b**2 / 2 + c**2 + d**2 / 2 - a * c + c * d - a - 3 * b + c - d,
    None,
    lambda a, b, c, d: [5 - a - 2 * b - c - d, 4 - 3 * a - b - 2 * c + d, b + 4 * c - 1.5],
    0,
)
add(
    77,
    [2] * 5,
    0.24150513,
    lambda a, b, c, d, e: (a - 1) ** 2 + (a - b) ** 2 + (c - 1) ** 2 + (d - 1) ** 4 + (e - 1) ** 6,
    lambda a, b, c, d, e: [a**2 * d + sin(d - e) - 2 * R2, b + c**4 * d**2 - 8 - R2],
)
add(
    79,
    [2] * 5,
    0.0787768209,
    lambda a, b, c, d, e: (a - 1) ** 2 + (a - b) ** 2 + (b - c) ** 2 + (c - d) ** 4 + (d - e) ** 4,
    lambda a, b, c, d, e: [a + b**2 + c**3 - 2 - 3 * R2, b - c**2 + d + 2 - 2 * R2, a * e - 2],
)


def powell(a, b, c, d, e):
    return [a**2 + b**2 + c**2 + d**2 + e**2 - 10, b * c - 5 * d * e, a**3 + b**3 + 1]


add(78, [-2, 1.5, 2, -1, -1], -2.91970041, lambda a, b, c, d, e: a * b * c * d * e, powell)
BOX = [-2.3, -2.3, -3.2, -3.2, -3.2], [2.3, 2.3, 3.2, 3.2, 3.2]
add(80, [-2, 2, 2, -1, -1], 0.0539498478, lambda a, b, c, d, e: exp(a * b * c * d * e), powell, None, *BOX)
add(
    81,
    [-2, 2, 2, -1, -1],
    0.0539498478,
    lambda a, b, c, d, e: exp(a * b * c * d * e) - (a**3 + b**3 + 1) ** 2 / 2,
    powell,
    None,
    *BOX,
)
add(
    83,
    [78, 33, 27, 27, 27],
    -30665.53867,
    lambda a, b, c, d, e: 5.3578547 * c**2 + 0.8356891 * a * e + 37.293239 * a - 40792.141,
    None,
    lambda a, b, c, d, e: between(
        [
            85.334407 + 0.0056858 * b * e + 0.0006262 * a * d - 0.0022053 * c * e,
            80.51249 + 0.0071317 * b * e + 0.0029955 * a * b + 0.0021813 * c**2,
            9.300961 + 0.0047026 * c * e + 0.0012547 * a * c + 0.0019085 * c * d,
        ],
        [0, 90, 20],
        [92, 110, 25],
    ),
    [78, 33, 27, 27, 27],
    [102, 45, 45, 45, 45],
)
add(
    93,
    [5.54, 4.4, 12.02, 11.82, 0.702, 0.852],
    135.075961,
    lambda a, b, c, d, e, f: (
        (0.0204 + 0.0607 * e**2) * a * d * (a + b + c) + (0.0187 + 0.0437 * f**2) * b * c * (a + 1.57 * b + d)
    ),
    None,
    lambda a, b, c, d, e, f: [
        0.001 * a * b * c * d * e * f - 2.07,
        1 - 0.00062 * a * d * e**2 * (a + b + c) - 0.00058 * b * c * f**2 * (a + 1.57 * b + d),
    ],
    0,
)
add(
    100,
    [1, 2, 0, 4, 0, 1, 1],
    680.6300573,
    lambda a, b, c, d, e, f, g: (
        (a - 10) ** 2
        + 5 * (b - 12) ** 2
        + c**4
        + 3 * (d - 11) ** 2
        + 10 * e**6
        + 7 * f**2
        + g**4
        - 4 * f * g
        - 10 * f
        - 8 * g
    ),
    None,
    lambda a, b, c, d, e, f, g: [
        127 - 2 * a**2 - 3 * b**4 - c - 4 * d**2 - 5 * e,
        282 - 7 * a - 3 * b - 10 * c**2 - d + e,
        196 - 23 * a - b**2 - 6 * f**2 + 8 * g,
        -4 * a**2 - b**2 + 3 * a * b - 2 * c**2 - 5 * f + 11 * g,
    ],
)


def reactor(a, b, c, d, e, f, g, h):
    return 0.4 * (a / g) ** 0.67 + 0.4 * (b / h) ** 0.67 + 10 - a - b


add(
    104,
    [6, 3, 0.4, 0.2, 6, 6, 1, 0.5],
    3.9511634396,
    reactor,
    None,
    lambda a, b, c, d, e, f, g, h: [
        1 - 0.0588 * e * g - 0.1 * a,
        1 - 0.0588 * f * h - 0.1 * a - 0.1 * b,
        1 - 4 * c / e - 2 / (c**0.71 * e) - 0.0588 * g / c**1.3,
        1 - 4 * d / f - 2 / (d**0.71 * f) - 0.0588 * h / d**1.3,
        *between([reactor(a, b, c, d, e, f, g, h)], [1], [4.2]),
    ],
    0.1,
    10,
)
add(
    106,
    [5000, 5000, 5000, 200, 350, 150, 225, 425],
    7049.330923,
    lambda a, b, c, *t: a + b + c,
    None,
    lambda a, b, c, d, e, f, g, h: [
        1 - 0.0025 * (d + f),
        1 - 0.0025 * (e + g - d),
        1 - 0.01 * (h - e),
        a * f - 833.33252 * d - 100 * a + 83333.333,
        b * g - 1250 * e - b * d + 1250 * d,
        c * h - 1250000 - c * e + 2500 * e,
    ],
    [100, 1000, 1000, *[10] * 5],
    [*[10000] * 3, *[1000] * 5],
)
add(
    108,
    [1] * 9,
    -R3 / 2,
    lambda a, b, c, d, e, f, g, h, i: -(a * d - b * c + c * i - e * i + e * h - f * g) / 2,
    None,
    lambda a, b, c, d, e, f, g, h, i: [
        1 - c**2 - d**2,
        1 - i**2,
        1 - e**2 - f**2,
        1 - a**2 - (b - i) ** 2,
        1 - (a - e) ** 2 - (b - f) ** 2,
        1 - (a - g) ** 2 - (b - h) ** 2,
        1 - (c - e) ** 2 - (d - f) ** 2,
        1 - (c - g) ** 2 - (d - h) ** 2,
        1 - g**2 - (h - i) ** 2,
        a * d - b * c,
        c * i,
        -e * i,
        e * h - f * g,
    ],
    [*[-inf] * 8, 0],
)

ENERGIES = [-6.089, -17.164, -34.054, -5.914, -24.721, -14.986, -24.1, -10.708, -26.662, -22.179]


def free_energy(*x):
    total = sum(x)
    return sum(v * (energy + log(v / total)) for v, energy in zip(x, ENERGIES, strict=True))


def balances(a, b, c, d, e, f, g, h, i, j):
    return [a + 2 * b + 2 * c + f + j - 2, d + 2 * e + f + g - 1, c + g + h + 2 * i + j - 1]


add(
    111,
    [-2.3] * 10,
    -47.76109026,
    lambda *x: free_energy(*map(exp, x)),
    lambda *x: balances(*map(exp, x)),
    None,
    -100,
    100,
)
add(112, [0.1] * 10, -47.76109026, free_energy, balances, None, 1e-6)
add(
    113,
    [2, 3, 5, 5, 1, 2, 7, 3, 6, 10],
    24.3062091,
    lambda a, b, c, d, e, f, g, h, i, j: (
        a**2
        + b**2
        + a * b
        - 14 * a
        - 16 * b
        + (c - 10) ** 2
        + 4 * (d - 5) ** 2
        + (e - 3) ** 2
        + 2 * (f - 1) ** 2
        + 5 * g**2
        + 7 * (h - 11) ** 2
        + 2 * (i - 10) ** 2
        + (j - 7) ** 2
        + 45
    ),
    None,
    lambda a, b, c, d, e, f, g, h, i, j: [
        105 - 4 * a - 5 * b + 3 * g - 9 * h,
        -10 * a + 8 * b + 17 * g - 2 * h,
        8 * a - 2 * b - 5 * i + 2 * j + 12,
        -3 * (a - 2) ** 2 - 4 * (b - 3) ** 2 - 2 * c**2 + 7 * d + 120,
        -5 * a**2 - 8 * b - (c - 6) ** 2 + 2 * d + 40,
        -((a - 8) ** 2) / 2 - 2 * (b - 4) ** 2 - 3 * e**2 + f + 30,
        -(a**2) - 2 * (b - 2) ** 2 + 2 * a * b - 14 * e + 6 * f,
        3 * a - 6 * b - 12 * (i - 8) ** 2 + 7 * j,
    ],
)


def alkylation(a, b, c, d, e, f, g, h, i, j):
    sides = [
        (35.82 - 0.222 * j, i, 0.9),
        (3 * g - 133, j, 0.99),
        (1.12 * a + 0.13167 * a * h - 0.00667 * a * h**2, d, 0.99),
        (57.425 + 1.098 * h - 0.038 * h**2 + 0.325 * f, g, 0.99),
    ]
    return [side for model, v, share in sides for side in (model - share * v, v / share - model)]


add(
    114,
    [1745, 12000, 110, 3048, 1974, 89.2, 92.8, 8, 3.6, 145],
    -1768.80696,
    lambda a, b, c, d, e, f, g, h, i, j: 5.04 * a + 0.035 * b + 10 * c + 3.36 * e - 0.063 * d * g,
    lambda a, b, c, d, e, f, g, h, i, j: [
        1.22 * d - a - e,
        98000 * c / (d * i + 1000 * c) - f,
        (b + e) / a - h,
    ],
    alkylation,
    [*[1e-5] * 5, 85, 90, 3, 1.2, 145],
    [2000, 16000, 120, 5000, 2000, 93, 95, 12, 4, 162],
)
add(
    118,
    [20, 55, 15, *[20, 60, 20] * 4],
    664.82045,
    lambda *x: sum(
        p * v + q * v**2 for v, p, q in zip(x, [2.3, 1.7, 2.2] * 5, [1e-4, 1e-4, 1.5e-4] * 5, strict=True)
    ),
    None,
    lambda *x: [
        *between([x[k + 3] - x[k] + 7 for k in range(12)], [0] * 12, [13, 14, 13] * 4),
        *(sum(x[3 * k : 3 * k + 3]) - demand for k, demand in enumerate([60, 50, 70, 85, 100])),
    ],
    [8, 43, 3, *[0] * 12],
    [21, 57, 16, *[90, 120, 60] * 4],
)
