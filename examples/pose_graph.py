"""A robot's path from drifting odometry and loop closures: sparse least squares on (x, y, heading)."""

import numpy as np
from scipy import sparse

import raphson as rp

NOISE = np.array([0.02, 0.02, 0.002])


def relative(poses, first, second):
    """Each second pose as the first sees it."""
    dx, dy, turn = (poses[second] - poses[first]).T
    cos, sin = np.cos(poses[first, 2]), np.sin(poses[first, 2])
    return np.column_stack([cos * dx + sin * dy, cos * dy - sin * dx, turn])


class PoseGraph:
    """Laps of a widening circuit. Every fifth pose also sees the pose one lap before it."""

    def __init__(self, size, lap=100):
        steps = np.arange(size)
        angle, radius = 2 * np.pi * steps / lap, 15 + 0.2 * steps / lap
        self.truth = np.column_stack([radius * np.cos(angle), radius * np.sin(angle), angle + np.pi / 2])
        self.first = np.concatenate([steps[:-1], steps[:-lap:5]])
        self.second = np.concatenate([steps[1:], steps[lap::5]])
        self.seen = relative(self.truth, self.first, self.second)
        self.seen += np.random.default_rng(0).normal(0, NOISE, self.seen.shape)

        # An edge has three rows, each with six entries; the last three rows anchor the first pose.
        ends = np.hstack([3 * self.first[:, None] + [0, 1, 2], 3 * self.second[:, None] + [0, 1, 2]])
        self.columns = np.concatenate([np.repeat(ends, 3, axis=0).ravel(), [0, 1, 2]]).astype(np.intc)
        entries = 18 * len(ends)
        self.starts = np.concatenate([np.arange(0, entries, 6), entries + np.arange(4)]).astype(np.intc)

    def odometry(self):
        """The path by dead reckoning."""
        forward, sideways, turn = self.seen[: len(self.truth) - 1].T
        heading = self.truth[0, 2] + np.concatenate([[0], np.cumsum(turn)])
        moves = (forward + 1j * sideways) * np.exp(1j * heading[:-1])
        places = complex(*self.truth[0, :2]) + np.concatenate([[0], np.cumsum(moves)])
        return np.column_stack([places.real, places.imag, heading]).ravel()

    def residuals(self, x):
        poses = x.reshape(-1, 3)
        errors = np.vstack([relative(poses, self.first, self.second) - self.seen, poses[0] - self.truth[0]])
        return (errors / NOISE).ravel()

    def jacobian(self, x):
        poses = x.reshape(-1, 3)
        ahead, aside, _ = relative(poses, self.first, self.second).T
        cos, sin = np.cos(poses[self.first, 2]), np.sin(poses[self.first, 2])
        zero, one = np.zeros_like(cos), np.ones_like(cos)
        blocks = np.array(
            [
                [-cos, -sin, aside, cos, sin, zero],
                [sin, -cos, -ahead, -sin, cos, zero],
                [zero, zero, -one, zero, zero, one],
            ]
        )
        values = np.concatenate([(blocks.transpose(2, 0, 1) / NOISE[:, None]).ravel(), 1 / NOISE])
        return sparse.csr_array((values, self.columns, self.starts), shape=(len(self.starts) - 1, x.size))

    def error(self, x):
        """The root mean square distance from the true path."""
        return np.sqrt(np.mean(np.sum((x.reshape(-1, 3) - self.truth)[:, :2] ** 2, axis=1)))


if __name__ == "__main__":
    graph = PoseGraph(3000)
    start = graph.odometry()
    found = rp.least_squares(graph.residuals, start, graph.jacobian)
    print(f"{found.message} {found.nit} iterations for {start.size} unknowns.")
    print(f"Error in the path: {graph.error(start):.2f} by odometry, {graph.error(found.x):.2f} fitted")

    # With the pattern alone, differences move many poses at once.
    by_pattern = rp.least_squares(graph.residuals, start, jac_sparsity=graph.jacobian(start))
    print(f"Cost {found.cost:.6f} with the Jacobian, {by_pattern.cost:.6f} with its pattern")
