"""Competing risks straight from their definitions, at a cost that grows with the square of the rows."""

import numpy as np


def simulate(seed, n=80, *, tied=False, entry=False, p=2):
    """X, time and event, with two causes whose hazards both depend on X."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    latent = rng.exponential(size=(n, 3)) / np.exp(np.c_[np.zeros(n) - 0.5, 0.6 * X[:, 0], -0.4 * X[:, -1]])
    time = np.ceil(8 * latent.min(axis=1)) if tied else latent.min(axis=1)
    data = {"X": X, "time": time, "event": latent.argmin(axis=1)}
    if entry:
        start = time * rng.random(n) * (rng.random(n) < 0.6)
        data["entry"] = np.floor(start) if tied else start
    return data


def observation(times, time, event, entry, weights):
    """Y(t) / S(t-) at each of `times`, with late entry; and without, the censoring curve just before."""
    found, start = [], -np.inf if entry is None else entry
    for t in times:
        value = 1.0 if entry is None else weights @ ((start < t) & (time >= t))
        for u in np.unique(time[time < t]):
            share = (
                weights
                @ ((time == u) & ((event == 0) == (entry is None)))
                / (weights @ ((start < u) & (time >= u)))
            )
            value *= 1 - share if entry is None else 1 / (1 - share)
        found.append(value)
    return np.array(found)


def risk_weights(time, event, entry, weights, strata, groups):
    """The weight of row i in the risk set at row j's time, at [j, i]."""
    table = ((time >= time[:, None]) & (True if entry is None else entry < time[:, None])).astype(float)
    for group in np.unique(groups):
        own = groups == group
        with np.errstate(all="ignore"):
            curve = observation(
                time, time[own], event[own], None if entry is None else entry[own], weights[own]
            )
            table += np.where(own & (event == 2) & (time < time[:, None]), curve[:, None] / curve, 0)
    table[~np.isfinite(table)] = 0  # after all of a group have had events
    return table * weights * (strata == strata[:, None])


def fine_gray(coef, X, time, event, entry=None, weights=None, strata=None, censoring_by=None, offset=0.0):
    """The log-likelihood of cause 1, its score and its information."""
    weights = np.ones(len(time)) if weights is None else weights
    strata = np.zeros(len(time)) if strata is None else strata
    eta, cases = X @ coef + offset, event == 1
    groups = strata if censoring_by is None else censoring_by
    risks = risk_weights(time, event, entry, weights, strata, groups)[cases] * np.exp(eta)
    totals, counts = risks.sum(axis=1), weights[cases]
    means = risks @ X / totals[:, None]
    information = X.T @ ((counts / totals) @ risks * X.T).T - means.T @ (counts * means.T).T
    return counts @ (eta[cases] - np.log(totals)), counts @ (X[cases] - means), information


def jackknife(find, weights, cluster=None):
    """The standard errors of ``find(weights)``, by differences in each row's or cluster's weights."""
    cluster = np.arange(len(weights)) if cluster is None else cluster
    steps = (1e-5 * weights * (cluster == label) for label in np.unique(cluster))
    return np.sqrt(sum(((find(weights + step) - find(weights - step)) / 2e-5) ** 2 for step in steps))


def errors_by_group(coef, X, time, event, groups, *, own_events=False):
    """Fine and Gray's sandwich, with a censoring curve for each group.

    With `own_events`, a group's curve is taken to bear only on the risk sets of that group's events.
    """
    ones, cases = np.ones(len(time)), event == 1
    shares = risk_weights(time, event, None, ones, ones, groups)[cases] * np.exp(X @ coef)
    shares /= shares.sum(axis=1, keepdims=True)
    means = shares @ X
    scores = shares.T @ means - shares.sum(axis=0)[:, None] * X
    scores[cases] += X[cases] - means
    for i in np.flatnonzero(event == 0):
        own = groups == groups[i]
        later = (time >= time[i]) & (own | (not own_events))
        pairs, at_risk = shares * later[cases, None] * (own & (time < time[i])), own & (time >= time[i])
        step = (pairs.sum(axis=0) @ X - pairs.sum(axis=1) @ means) / at_risk.sum()
        scores[i] += step
        scores[at_risk] -= step / at_risk.sum()
    information = X.T @ (shares.sum(axis=0)[:, None] * X) - means.T @ means
    return np.linalg.norm(scores @ np.linalg.inv(information), axis=0)


def risk_errors(coefs, X, time, event, new, times, *, continuous=False):
    """The jackknife's errors of absolute risks with Breslow's ties, as (causes, rows, times).

    With `continuous`, two steps that hold only without ties: the coefficients' influences take each time as
    one event, and the derivative of survival is that of exp(-H).
    """
    grid, hazards, influences = np.unique(time[event > 0]), [], []
    for cause, coef in enumerate(coefs, 1):
        events = (time[:, None] == grid) & (event == cause)[:, None]
        risks = (time[:, None] >= grid) * np.exp(X @ coef)[:, None]
        counts, totals = events.sum(axis=0), risks.sum(axis=0)
        steps, means = counts / totals, risks.T @ X / totals[:, None]
        information = X.T @ ((risks @ steps)[:, None] * X) - means.T @ (counts[:, None] * means)
        residuals = events - risks * ((counts > 0) / totals if continuous else steps)
        dfbetas = (residuals.sum(axis=1)[:, None] * X - residuals @ means) @ np.linalg.inv(information)
        own = (events - risks * steps) / totals + steps * (
            dfbetas @ (new[:, None] - means).transpose(0, 2, 1)
        )
        hazards.append(np.exp(new @ coef)[:, None, None] * steps)
        influences.append(np.exp(new @ coef)[:, None, None] * own)
    left = 1 - sum(hazards)
    falls = sum(influences) / (1 if continuous else left)
    moves = left.cumprod(axis=-1) / left * (influences - hazards * (falls.cumsum(axis=-1) - falls))
    return np.linalg.norm(moves.cumsum(axis=-1)[..., grid.searchsorted(times, "right") - 1], axis=2)
