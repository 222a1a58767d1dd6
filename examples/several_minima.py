"""Two fits with more than one minimum, and what `multistart` finds in each."""

import numpy as np

import raphson as rp

random = np.random.default_rng(0)
x = np.linspace(-5, 5, 120)


def lorentzian(height, centre, width):
    return height / (1 + ((x - centre) / width) ** 2)


peak = lorentzian(3, 1, 0.7) + random.normal(0, 0.05, x.size)
print("A Lorentzian's width enters squared, so each fit has a mirror image.")
print(rp.multistart(lambda p: lorentzian(*p) - peak, [(0.5, 5), (-2, 4), (-3, 3)]))

wave = 2 * np.sin(4.3 * x) + random.normal(0, 0.3, x.size)
print("\nA sine's cost has a minimum at every side lobe, and a local solve ends in the nearest.")
print("From frequency 2:", rp.curve_fit(lambda x, a, w: a * np.sin(w * x), x, wave, [1, 2]).named)
print(rp.multistart(lambda p: p[0] * np.sin(p[1] * x) - wave, [(0.01, 5), (0.5, 8)]))
