"""Many curves in one call."""

import ctypes
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import dask.array as da
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special

import raphson as rp


def decay(x, a, k, c):
    return a * np.exp(-k * x) + c


DECAY = rp.compile(decay)
RANDOM = np.random.default_rng(0)
X = np.linspace(0, 5, 21)
TRUTH = RANDOM.uniform([50, 0.5, 5], [200, 2, 20], (24, 3))
Y = RANDOM.poisson(decay(X, *TRUTH.T[..., None])).astype(float)
P0 = [100, 1, 10]
POINTER = ctypes.POINTER(ctypes.c_double)


@ctypes.CFUNCTYPE(None, ctypes.c_int, POINTER, ctypes.c_int, POINTER, POINTER, ctypes.c_void_p)
def native(points, x, size, params, out, data):
    np.ctypeslib.as_array(out, [points])[:] = decay(np.ctypeslib.as_array(x, [points]), *params[:size])


MODELS = pytest.mark.parametrize("model", [DECAY, decay, native], ids=["compiled", "python", "native"])


def assert_same(fits, expected):
    for name in "params", "cov", "chi2", "dof", "outcome":
        assert_array_equal(getattr(fits, name).ravel(), getattr(expected, name).ravel())


@MODELS
def test_each_fit_agrees_with_scipy(model):
    fits = rp.curve_fit_many(model, X, Y, P0, threads=2)
    assert fits.success.all()
    assert fits.message == "24 of 24 fits converged."
    for k, y in enumerate(Y):
        params, cov = optimize.curve_fit(decay, X, y, P0, xtol=1e-15, ftol=1e-15)
        assert_allclose(fits.params[k], params, 1e-6)
        assert_allclose(fits.cov[k], cov, 1e-4)
        assert_allclose(fits.se[k], np.sqrt(cov.diagonal()), 1e-4)
        assert fits.chi2[k] == pytest.approx(((decay(X, *params) - y) ** 2).sum())


@MODELS
@pytest.mark.parametrize("own", [False, True], ids=["shared", "per fit"])
def test_x_p0_sigma_bounds_and_masks(model, own):
    random = np.random.default_rng(1)
    shape = (24,) if own else ()
    x = X + random.uniform(0, 0.1, (*shape, 21))
    sigma, p0 = random.uniform(1, 3, (*shape, 21)), random.uniform(0.7, 1, (*shape, 3)) * P0
    upper = random.uniform(1, 1.3, (*shape, 3)) * [300, 1, 100]
    y = Y.copy()
    for array in x, sigma, y:
        array[random.random(array.shape) < 0.08] = np.nan
    fits = rp.curve_fit_many(model, x, y, p0, sigma, True, bounds=(0, upper))
    assert (fits.params[:, 1] == upper[..., 1]).any()
    for k in range(24):
        at = k if own else ...
        single = rp.curve_fit(
            decay, x[at], y[k], p0[at], sigma[at], True, bounds=(0, upper[at]), nan_policy="omit"
        )
        assert_allclose(fits.params[k], single.params, 1e-6)
        assert_allclose(fits.cov[k], single.cov, 1e-4)
        assert fits.dof[k] == single.dof


def test_the_poisson_likelihood():
    counts = np.random.default_rng(2).poisson(decay(X, 20, 1, 1), (5, 21))
    assert (counts == 0).any()
    fits = rp.curve_fit_many(DECAY, X, counts, [10, 1, 1], loss="poisson")
    for k, y in enumerate(counts):
        mean, slopes = DECAY(X, *fits.params[k]), DECAY.jacobian(X, *fits.params[k])
        assert_allclose(slopes.T @ (y / mean - 1), 0, atol=1e-7)
        assert_allclose(fits.cov[k], np.linalg.inv(slopes.T / mean @ slopes), 1e-5)
        assert fits.chi2[k] == pytest.approx(2 * special.kl_div(y, mean).sum())


@pytest.mark.parametrize(
    "model", [lambda x, a, b: a * x[0] + b * x[1], rp.compile(lambda x, a, b: a * x[0] + b * x[1])]
)
def test_several_predictors(model):
    second = np.random.default_rng(3).normal(size=Y.shape)
    own = rp.curve_fit_many(model, (X, second), Y, [1, 1])
    shared = rp.curve_fit_many(model, np.array([X, second[5]]), Y, [1, 1])
    for fits in own, shared:
        assert_allclose(fits.params[5], np.linalg.lstsq(np.c_[X, second[5]], Y[5], rcond=None)[0], 1e-7)


def test_any_leading_shape_layout_and_dtype(tmp_path):
    expected = rp.curve_fit_many(DECAY, X, Y, P0)
    image = Y.reshape(4, 6, 21)
    cropped = np.pad(image, 1)[1:-1, 1:-1, 1:-1]
    np.save(tmp_path / "stack.npy", image.astype(np.uint16))
    forms = [image.astype(dtype) for dtype in ("f4", "f2", ">f8", "i2", "u4", "i8")]
    forms += [
        np.asfortranarray(image),
        cropped,
        image.tolist(),
        np.load(tmp_path / "stack.npy", mmap_mode="r"),
    ]
    for form in forms:
        fits = rp.curve_fit_many(DECAY, X, form, np.broadcast_to(P0, (6, 3)))
        assert_same(fits, expected)
    assert fits.cov.shape == (4, 6, 3, 3)
    assert fits.se.shape == (4, 6, 3)
    assert fits["k"].shape == fits.success.shape == fits.outcome.shape == (4, 6)
    assert fits.to_pandas().loc[(1, 2), "params[k]"] == expected["k"][8]
    assert_same(pickle.loads(pickle.dumps(fits)), expected)
    movie = np.ascontiguousarray(np.moveaxis(image, -1, 0))
    assert_same(rp.curve_fit_many(DECAY, X, movie, P0, np.ones_like(movie), axis=0), expected)
    masked = rp.curve_fit_many(DECAY, X, np.ma.masked_equal(Y.astype(int), 9), P0)
    assert_same(masked, rp.curve_fit_many(DECAY, X, np.where(Y == 9, np.nan, Y), P0))
    assert_same(masked, rp.curve_fit_many(DECAY, X, pd.DataFrame(Y).astype("Int64").mask(Y == 9), P0))
    for model in DECAY, decay, rp.models.exponential_decay:
        assert rp.curve_fit_many(model, X, Y[:0]).cov.shape == (0, 3, 3)


@pytest.mark.parametrize("dtype", ["f4", "u2"])
def test_a_large_stack_is_not_copied(dtype):
    x = np.linspace(0, 5, 2000)
    stack = np.tile(decay(x, *P0).astype(dtype), (50, 60, 1))
    tracemalloc.start()
    fits = rp.curve_fit_many(DECAY, x, stack, P0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert fits.success.all()
    assert peak < stack.nbytes / 3


@MODELS
def test_failures_are_recorded_and_leave_the_others_alone(model):
    y, p0 = Y.copy(), np.tile(np.array(P0, dtype=float), (24, 1))
    y[0], y[1, 2:], y[2, 3], p0[3, 0], y[4] = np.nan, np.nan, np.inf, np.nan, X
    fits = rp.curve_fit_many(model, X, y, p0)
    assert [each.name for each in fits.outcome[:4]] == ["NO_DATA", "SINGULAR", "NON_FINITE", "NON_FINITE"]
    assert np.isnan(fits.params[:4]).all()
    assert np.isnan(fits.se[:4]).all()
    assert_array_equal(fits.params[5:], rp.curve_fit_many(model, X, Y[5:], P0).params)


def test_fixed_and_unidentified_parameters():
    fits = rp.curve_fit_many(DECAY, X, Y, P0, bounds=([0, 0, 12], [np.inf, np.inf, 12]))
    assert (fits["c"] == 12).all()
    assert (fits.se[:, 2] == 0).all()
    assert_same(rp.curve_fit_many(DECAY, X, Y, {"a": 100, "k": 1}, fixed={"c": 12}, bounds=(0, np.inf)), fits)
    loose = rp.curve_fit_many(rp.compile(lambda x, a, b, c: (a + b) * x + c), X, Y)
    assert_array_equal(np.isinf(loose.se), np.tile([True, True, False], (24, 1)))


def test_ready_made_curves_guess_for_each_series():
    scales = np.geomspace(1e-6, 1e6, 24)[:, None]
    fits = rp.curve_fit_many(rp.models.exponential_decay, X * scales, Y / scales)
    assert_allclose(fits.params * scales, rp.curve_fit_many(DECAY, X, Y, P0).params, 1e-7)


@pytest.mark.parametrize("p0", [TRUTH, None], ids=["given", "guessed"])
def test_threads_executors_and_dask_do_not_change_a_bit(client, p0):
    def fit(y=Y, **options):
        return rp.curve_fit_many(rp.models.exponential_decay, X, y, p0, np.sqrt(Y + 1), **options)

    expected = fit(threads=1)
    assert_same(fit(threads=3), expected)
    with ThreadPoolExecutor(2) as pool:
        assert_same(fit(executor=pool), expected)
    assert_same(fit(executor=client), expected)
    assert_same(fit(da.from_array(Y, chunks=(5, 10)), executor=client), expected)


def test_progress(capsys):
    rp.curve_fit_many(DECAY, X, Y, P0, progress=True)
    assert "24/24" in capsys.readouterr().err


def test_a_python_model_may_edit_its_predictors():
    fits = rp.curve_fit_many(lambda x, a: np.multiply(x, a, out=x), X, Y, [1])
    assert_allclose(fits["a"], Y @ X / (X @ X), 1e-7)


@pytest.mark.parametrize("name", ["exponential_decay", "gaussian", "lorentzian", "logistic4"])
def test_a_guess_for_counts_is_a_positive_curve(name):
    model, counts = (
        getattr(rp.models, name),
        np.random.default_rng(4).poisson(decay(X, 50, 2, 0.1), (200, 21)),
    )
    assert (model(X, *model.guess(X, counts).T[..., None]) > 0).all()


def test_a_python_models_exception_passes_through():
    with pytest.raises(ZeroDivisionError):
        rp.curve_fit_many(lambda x, a: 1 / 0, X, Y, [1])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"Y": Y[0]}, "axis of fits"),
        ({"Y": Y.T}, r"x has shape \(21,\)"),
        ({"axis": 2}, "axis"),
        ({"p0": [1, 1]}, "3 parameters"),
        ({"p0": TRUTH[1:]}, r"p0 has shape \(23, 3\)"),
        ({"p0": [1, np.nan, 1]}, "p0 must be finite"),
        ({"sigma": np.ones(24)}, r"sigma has shape \(24,\)"),
        ({"sigma": X}, r"sigma must be positive.*\[\[0\]\]"),
        ({"bounds": (0, 50)}, "outside its bounds"),
        ({"bounds": (1, 0)}, "leave no value"),
        ({"Y": Y - 10, "loss": "poisson"}, "needs counts"),
        ({"sigma": 1, "loss": "poisson"}, "no sigma"),
        ({"x": (X, X)}, "uses it as one"),
    ],
)
def test_bad_input(changes, message):
    with pytest.raises(ValueError, match=message):
        rp.curve_fit_many(**{"model": DECAY, "x": X, "Y": Y, "p0": P0} | changes)


def spot(grids, height, across, down, width):
    return height * np.exp(-((grids[0] - across) ** 2 + (grids[1] - down) ** 2) / (2 * width**2))


@pytest.mark.parametrize("model", [spot, rp.compile(spot), lambda x, *p: spot(x, *p).ravel()])
@pytest.mark.parametrize("form", [tuple, list, np.array, lambda xy: (xy[0][:1], xy[1][:, :1])])
def test_a_stack_of_images_is_fitted_image_by_image(model, form):
    random, grids = np.random.default_rng(0), np.meshgrid(np.arange(11.0), np.arange(11.0))
    truth = random.uniform([50, 4, 4, 1], [90, 6, 6, 2], (6, 4))
    images = np.array([spot(grids, *each) for each in truth]) + random.standard_normal((6, 11, 11))
    sigma, start = 1 + grids[0] / 10, [70, 5, 5, 1.5]
    alone = np.array([rp.curve_fit(spot, grids, image, start, sigma).params for image in images])
    assert_allclose(rp.curve_fit_many(model, form(grids), images, start, sigma).params, alone, 1e-7)
    assert_allclose(rp.curve_fit_many(model, form(grids), images[:2], start, sigma).params, alone[:2], 1e-7)
    movie = np.moveaxis(images, 0, -1)
    assert_allclose(
        rp.curve_fit_many(model, form(grids), movie, start, sigma, axis=(0, 1)).params, alone, 1e-7
    )


@pytest.mark.parametrize("model", [spot, rp.compile(spot)])
def test_images_may_have_their_own_grids_and_need_no_start(model):
    corners = np.array([[0.0, 0], [100, 40], [-30, 700]])
    grids = tuple(
        grid + corner[:, None, None] for grid, corner in zip(np.indices((9, 7)), corners.T, strict=True)
    )
    truth = np.column_stack([[50, 60, 70], corners + np.array([4.2, 3.1]), [1.3, 1.4, 1.5]])
    images = spot(grids, *truth.T[..., None, None])
    assert_allclose(np.abs(rp.curve_fit_many(model, grids, images, axis=(1, 2)).params), np.abs(truth), 1e-6)
    rows = rp.curve_fit_many(
        model, tuple(grid[0] for grid in grids), images, truth[0], axis=-1, second_start=False
    )
    assert rows.success.shape == (3, 9)
