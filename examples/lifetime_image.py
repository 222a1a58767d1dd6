"""A fluorescence lifetime image: a decay is fitted to the photon counts of every pixel."""

import numpy as np

import raphson as rp

decay = rp.compile(lambda t, peak, lifetime, background: peak * np.exp(-t / lifetime) + background)

# A disc with a longer lifetime than its surroundings, in 64 time bins.
t = np.linspace(0, 12, 64)
rows, columns = np.indices((128, 128))
disc = np.hypot(rows - 64, columns - 64) < 40
expected = decay(t, 80, np.where(disc, 3.0, 1.5)[..., None], 3)
counts = np.random.default_rng(0).poisson(expected).astype(np.uint16)

fits = rp.curve_fit_many(decay, t, counts, [50, 2, 1], loss="poisson", bounds=(0, np.inf))
print(fits.message)
lifetime, error = fits["lifetime"], fits.se[..., 1]
for name, region in ("disc", disc), ("surroundings", ~disc):
    found = lifetime[region]
    print(
        f"{name}: {found.mean():.3f} ns, spread {found.std():.3f}, standard error {error[region].mean():.3f}"
    )
