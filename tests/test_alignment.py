"""Arrays at any address give the same results. UBSan sees to it that the core never reads them there."""

import numpy as np
import pytest

import raphson as rp
from raphson._core import alignment

random = np.random.default_rng(0)
X, TIME, WEIGHTS = random.normal(size=(600, 3)), random.exponential(size=600), random.uniform(1, 2, 600)
EVENT, DOSES = random.random(600) < 0.7, np.linspace(0, 4, 600)
DECAY = rp.compile(lambda x, a, k: a * np.exp(-k * x))

CALLS = {
    "cox": lambda at: rp.cox(at(X), at(TIME), EVENT, weights=at(WEIGHTS)).survival(at(X[:9]), at(TIME[:9])),
    "columns": lambda at: rp.cox(at(X.T).T, at(TIME), EVENT).predict(at(X.T).T),
    "aft": lambda at: rp.aft(at(X), at(TIME), EVENT, weights=at(WEIGHTS)).hazard(at(X), at(TIME[:9])),
    "glm": lambda at: rp.glm(at(X), at(TIME), family="gamma", link="log").mean(at(X)),
    "path": lambda at: rp.cox_path(at(X.T).T, at(TIME), EVENT, n_lambdas=3).predict(at(X)),
    "screen": lambda at: rp.screen(at(X.astype(np.float32)), at(TIME), EVENT, test="score").p,
    "auc": lambda at: rp.metrics.auc(at(TIME), EVENT, at(WEIGHTS), at(TIME[:2])).se,
    "curve_fit": lambda at: rp.curve_fit(DECAY, at(DOSES), at(np.exp(-DOSES) + TIME / 99), [1, 1]).params,
    "minimize": lambda at: rp.minimize(lambda p: p @ p, at(TIME[:3]), jac=lambda p: at(2 * p)).x,
}


def misaligned(values):
    moved = np.frombuffer(bytearray(values.nbytes + 1), values.dtype, offset=1).reshape(values.shape)
    moved[...] = values
    assert not moved.flags.aligned
    return moved


@pytest.mark.parametrize("name", CALLS)
def test_an_odd_address_changes_no_result(name):
    found, wanted = CALLS[name](misaligned), CALLS[name](np.ascontiguousarray)
    np.testing.assert_allclose(found, wanted, rtol=1e-10)


def test_a_copy_follows_its_array_and_ends_with_it():
    array = misaligned(TIME)
    key, copy = id(array), alignment.aligned(array)
    array *= 2
    assert alignment.aligned(array) is copy
    assert copy.flags.aligned
    np.testing.assert_array_equal(copy, 2 * TIME)
    del array
    assert key not in alignment._COPIES
