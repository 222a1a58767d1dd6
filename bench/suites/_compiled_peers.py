"""The peers of compiled models. A model is a function of the array library: `numpy` or `jax.numpy`."""

from functools import partial

import numpy as np
from harness import Contender
from scipy import optimize


def scipy_loop(data):
    model = data["model"](np)

    def run():
        params, cov = zip(
            *(optimize.curve_fit(model, data["x"], y, data["p0"]) for y in data["Y"]), strict=True
        )
        return {"params": params, "cov": cov}

    return run


def scipy_single(data):
    return partial(optimize.curve_fit, data["model"](np), data["x"], data["Y"][0], data["p0"], method="lm")


def jax_in_float64():
    import jax

    jax.config.update("jax_enable_x64", True)
    return jax


def optimistix_batch(data):
    """A function that fits every series, and compiles itself when it is first called."""
    jax = jax_in_float64()
    import optimistix

    jnp = jax.numpy
    model, x, p0 = data["model"](jnp), jnp.asarray(data["x"]), jnp.asarray(data["p0"])
    solver = optimistix.LevenbergMarquardt(rtol=1e-8, atol=1e-8)

    def residuals(params, y):
        return model(x, *params) - y

    def fit(y):
        params = optimistix.least_squares(residuals, solver, p0, args=y, throw=False).value
        slopes, left = jax.jacfwd(residuals)(params, y), residuals(params, y)
        return {
            "params": params,
            "cov": jnp.linalg.inv(slopes.T @ slopes) * (left @ left) / (x.size - p0.size),
        }

    batch, series = jax.jit(jax.vmap(fit)), jnp.asarray(data["Y"])
    return lambda: jax.block_until_ready(batch(series))


def optimistix_warm(data):
    run = optimistix_batch(data)
    run()
    return run


def negative_log_likelihood(data):
    def cost(params):
        with np.errstate(all="ignore"):
            return -data["logpdf"](data["data"], *params).sum()

    return cost


def scipy_bfgs(data):
    """On the parameters' logarithms: on the parameters themselves, its first step leaves the domain."""
    cost = negative_log_likelihood(data)
    return partial(optimize.minimize, lambda logs: cost(np.exp(logs)), np.log(data["p0"]), method="BFGS")


def iminuit_migrad(data):
    from iminuit import Minuit

    def run():
        fit = Minuit(negative_log_likelihood(data), data["p0"])
        fit.errordef = Minuit.LIKELIHOOD
        return fit.migrad()

    return run


# The peers stop at their default tolerances, which are looser than raphson's.
SCIPY_LOOP = Contender("scipy loop", scipy_loop, tolerance=1e-3)
SCIPY_SINGLE = Contender("scipy", scipy_single, lambda fit: {"params": fit[0], "cov": fit[1]}, tolerance=1e-3)
OPTIMISTIX = Contender("optimistix", optimistix_warm, tolerance=1e-4)
BFGS = Contender("scipy BFGS", scipy_bfgs, lambda fit: {"params": np.exp(fit.x)}, tolerance=1e-4)
IMINUIT = Contender(
    "iminuit", iminuit_migrad, lambda fit: {"params": fit.values, "cov": fit.covariance}, tolerance=2e-2
)
