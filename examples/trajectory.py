"""Swing a pendulum upright with little torque. The Hessian is banded, so an iteration's cost is linear in the
number of time steps."""

from time import perf_counter

import numpy as np
from scipy import sparse

import raphson as rp

STEP = 0.1
GRAVITY = 1.0
AIM = 0.1  # the weight of being upright, beside that of the torque


class SwingUp:
    """The unknowns are the angles at each step, after two at rest at the bottom."""

    def __init__(self, horizon):
        self.second_difference = (
            sparse.diags_array([1.0, -2.0, 1.0], offsets=[0, -1, -2], shape=(horizon, horizon)) / STEP**2
        )
        self.previous = sparse.eye_array(horizon, k=-1, format="csr")

    def guess(self):
        return np.pi * (1 - np.exp(-((np.arange(self.previous.shape[0]) * STEP / 3) ** 2)))

    def torque(self, angle):
        return self.second_difference @ angle + GRAVITY * (self.previous @ np.sin(angle))

    def torque_jacobian(self, angle):
        return self.second_difference + GRAVITY * self.previous @ sparse.diags_array(np.cos(angle))

    def cost(self, angle):
        return (np.sum(self.torque(angle) ** 2) + AIM * np.sum((angle - np.pi) ** 2)) / 2

    def gradient(self, angle):
        return self.torque_jacobian(angle).T @ self.torque(angle) + AIM * (angle - np.pi)

    def hessian(self, angle):
        jacobian = self.torque_jacobian(angle)
        bend = -GRAVITY * np.sin(angle) * (self.previous.T @ self.torque(angle))
        return jacobian.T @ jacobian + sparse.diags_array(bend + AIM)


if __name__ == "__main__":
    for horizon in (1_000, 10_000, 100_000):
        problem = SwingUp(horizon)

        began = perf_counter()
        found = rp.minimize(problem.cost, problem.guess(), jac=problem.gradient, hess=problem.hessian)
        each = (perf_counter() - began) / found.nit / horizon
        print(
            f"{horizon:>7} steps: {found.outcome.name}, cost {found.fun:.6f}, {found.nit} iterations, "
            f"{1e6 * each:.2f} µs for each step of each"
        )
