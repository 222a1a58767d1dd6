"""NIST's Statistical Reference Datasets for nonlinear regression, from the folder that RAPHSON_NIST names."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy import arctan, cos, exp, pi, sin

FOLDER = Path(os.environ["RAPHSON_NIST"]) if os.environ.get("RAPHSON_NIST") else None


def saturation(x, b1, b2):
    return b1 * (1 - exp(-b2 * x))


def chwirut(x, b1, b2, b3):
    return exp(-b1 * x) / (b2 + b3 * x)


def lanczos(x, b1, b2, b3, b4, b5, b6):
    return b1 * exp(-b2 * x) + b3 * exp(-b4 * x) + b5 * exp(-b6 * x)


def gauss(x, b1, b2, b3, b4, b5, b6, b7, b8):
    return b1 * exp(-b2 * x) + b3 * exp(-((x - b4) ** 2) / b5**2) + b6 * exp(-((x - b7) ** 2) / b8**2)


def cubics(x, b1, b2, b3, b4, b5, b6, b7):
    return (b1 + b2 * x + b3 * x**2 + b4 * x**3) / (1 + b5 * x + b6 * x**2 + b7 * x**3)


def enso(x, b1, b2, b3, b4, b5, b6, b7, b8, b9):
    def cycle(period, a, b):
        return a * cos(2 * pi * x / period) + b * sin(2 * pi * x / period)

    return b1 + cycle(12, b2, b3) + cycle(b4, b5, b6) + cycle(b7, b8, b9)


MODELS = {
    "Bennett5": lambda x, b1, b2, b3: b1 * (b2 + x) ** (-1 / b3),
    "BoxBOD": saturation,
    "Chwirut1": chwirut,
    "Chwirut2": chwirut,
    "DanWood": lambda x, b1, b2: b1 * x**b2,
    "ENSO": enso,
    "Eckerle4": lambda x, b1, b2, b3: b1 / b2 * exp(-0.5 * ((x - b3) / b2) ** 2),
    "Gauss1": gauss,
    "Gauss2": gauss,
    "Gauss3": gauss,
    "Hahn1": cubics,
    "Kirby2": lambda x, b1, b2, b3, b4, b5: (b1 + b2 * x + b3 * x**2) / (1 + b4 * x + b5 * x**2),
    "Lanczos1": lanczos,
    "Lanczos2": lanczos,
    "Lanczos3": lanczos,
    "MGH09": lambda x, b1, b2, b3, b4: b1 * (x**2 + x * b2) / (x**2 + x * b3 + b4),
    "MGH10": lambda x, b1, b2, b3: b1 * exp(b2 / (x + b3)),
    "MGH17": lambda x, b1, b2, b3, b4, b5: b1 + b2 * exp(-x * b4) + b3 * exp(-x * b5),
    "Misra1a": saturation,
    "Misra1b": lambda x, b1, b2: b1 * (1 - (1 + b2 * x / 2) ** -2),
    "Misra1c": lambda x, b1, b2: b1 * (1 - (1 + 2 * b2 * x) ** -0.5),
    "Misra1d": lambda x, b1, b2: b1 * b2 * x / (1 + b2 * x),
    "Nelson": lambda x, b1, b2, b3: b1 - b2 * x[0] * exp(-b3 * x[1]),
    "Rat42": lambda x, b1, b2, b3: b1 / (1 + exp(b2 - b3 * x)),
    "Rat43": lambda x, b1, b2, b3, b4: b1 / (1 + exp(b2 - b3 * x)) ** (1 / b4),
    "Roszman1": lambda x, b1, b2, b3, b4: b1 - b2 * x - arctan(b3 / (x - b4)) / pi,
    "Thurber": cubics,
}


@dataclass
class Problem:
    model: Any
    x: np.ndarray
    y: np.ndarray
    starts: np.ndarray
    params: np.ndarray
    se: np.ndarray
    rss: float


def load(name):
    text = (FOLDER / f"{name}.dat").read_text()
    table = np.array([line.split() for line in re.findall(r"^\s*b\d+\s*=(.*)$", text, re.M)], dtype=float).T
    y, *x = np.loadtxt(text.rpartition("Data:")[2].splitlines()[1:]).T
    rss = float(re.search(r"Residual Sum of Squares:\s*(\S+)", text)[1])
    y = np.log(y) if name == "Nelson" else y
    return Problem(MODELS[name], np.squeeze(x), y, table[:2], table[2], table[3], rss)


def digits(found, certified):
    """The correct digits in the worst entry, up to the 11 that are certified."""
    return float(-np.log10(np.clip(np.max(np.abs(found / certified - 1)), 1e-11, 1)))


def complex_step(model):
    """The model's Jacobian, exact to rounding."""

    def jacobian(x, *params):
        steps = 1e-30 * np.diag(np.abs(params) + 1e-30)
        return np.column_stack([model(x, *(params + 1j * step)).imag / step.sum() for step in steps])

    return jacobian
