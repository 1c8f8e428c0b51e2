"""Group unit vectors by direction, when the groups may be of very unequal size.

k-means alone would sooner halve a large sense than give a small one a group. So the points are
first cut into many small clusters, and those are merged.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.analysis.geometry.clusters import group_sums, spherical_k_means, unit_rows

_CLUSTERS = 10
_SHARPENING_ROUNDS = 4
_RIDGE = 3  # times the mean variance of an axis

MergeCost = Callable[[np.ndarray], np.ndarray]  # the groups' sums -> a cost for each pair


@dataclass(frozen=True, eq=False)
class Grouping:
    """A point belongs to the group whose row of `judges` has the highest dot product with it."""

    judges: np.ndarray  # (groups, dim)
    labels: np.ndarray  # (points,)
    centres: np.ndarray  # (groups, dim) of length 1

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.labels)

    @property
    def overlap(self) -> float:
        return closest(self.centres)


def closest(centres: np.ndarray) -> float:
    """The cosine of the two closest rows; 1 if there is only one."""
    cosines = unit_rows(centres) @ unit_rows(centres).T
    return float(max(cosines[np.triu_indices(len(centres), 1)], default=1))


def lost_fit(sums: np.ndarray) -> np.ndarray:
    """How far the summed cosine of points with their centre falls. This keeps the main groups."""
    lengths = np.linalg.norm(sums, axis=1)
    return lengths[:, None] + lengths - np.linalg.norm(sums[:, None] + sums, axis=2)


def angle(sums: np.ndarray) -> np.ndarray:
    """Blind to size, so a small group survives if it is unlike the rest."""
    return 1 - unit_rows(sums) @ unit_rows(sums).T


class Clusters:
    """The small clusters of some points, ready to be merged into any number of groups."""

    def __init__(self, points: np.ndarray, random: np.random.Generator, tries: int = 1) -> None:
        self.points = points
        found = [spherical_k_means(points, _CLUSTERS, random) for _ in range(tries)]
        self.sums = max(found, key=lambda sums: np.linalg.norm(sums, axis=1).sum())
        gram = points.T @ points
        ridge = _RIDGE * np.trace(gram) / len(gram) + 1e-9
        self.inverse = np.linalg.inv(gram + ridge * np.eye(len(gram), dtype=gram.dtype))

    def merged(self, k: int, cost: MergeCost = lost_fit) -> Grouping:
        """At most k groups: fewer if the points do not have k directions."""
        sums = self.sums.copy()
        while len(sums) > k:
            costs = cost(sums)
            np.fill_diagonal(costs, np.inf)
            kept, joined = np.unravel_index(costs.argmin(), costs.shape)
            sums[kept] += sums[joined]
            sums = np.delete(sums, joined, axis=0)
        return self._sharpened(sums)

    def _sharpened(self, sums: np.ndarray) -> Grouping:
        """Refit by ridge regression on the labels, which discounts what varies within a group."""
        grouping = self._judged(unit_rows(sums))
        for _ in range(_SHARPENING_ROUNDS):
            sharper = self._judged(group_sums(self.points, grouping.labels) @ self.inverse)
            if len(sharper.centres) < len(grouping.centres):
                break
            grouping = sharper
        return grouping

    def _judged(self, judges: np.ndarray) -> Grouping:
        used, labels = np.unique((self.points @ judges.T).argmax(axis=1), return_inverse=True)
        return Grouping(judges[used], labels, unit_rows(group_sums(self.points, labels)))
