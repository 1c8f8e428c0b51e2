"""Centroid clustering of unit vectors, with new clusters seeded from the worst-fitting points.

This finds a rare sense whose occurrences differ from the rest but are not like each other.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.analysis.geometry.k_means import cluster_directions, group_sums, unit_rows

_MISFIT_SHARES = (0.08, 0.25)
_FEWEST_MISFITS = 6
_SEEDS = 3  # k-means seeds for each share of worst-fitting points
_ROUNDS = 3  # with more, a small group drifts into a topic of the large one


@dataclass(frozen=True, eq=False)
class Grouping:
    labels: np.ndarray  # (points,) from 0, with no number left out
    centres: np.ndarray  # (groups, dim) of length 1

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.labels)

    @property
    def overlaps(self) -> np.ndarray:
        """The cosine of each group with each other; -1 with itself, and 1 if it is alone."""
        cosines = self.centres @ self.centres.T
        np.fill_diagonal(cosines, -1 if len(cosines) > 1 else 1)
        return cosines


def grouped(points: np.ndarray, labels: np.ndarray) -> Grouping:
    labels = np.unique(labels, return_inverse=True)[1]
    return Grouping(labels, unit_rows(group_sums(points, labels)))


def main_groups(
    points: np.ndarray, k: int, random: np.random.Generator, tries: int = 1
) -> Grouping:
    """Cluster by k-means. There are fewer than k groups if the points lack k directions."""
    centres = cluster_directions(points, k, tries, int(random.integers(2**31)))
    return grouped(points, (points @ centres.T).argmax(axis=1))


def fits(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each point's cosine with each group's mean, from which the point itself is left out."""
    sums = group_sums(points, labels)
    own = (labels[:, None] == np.arange(len(sums))) & points.any(axis=1, keepdims=True)
    dots = points @ sums.T
    squares = np.sum(sums * sums, axis=1) - own * (2 * dots - 1)
    return (dots - own) / np.sqrt(np.maximum(squares, 1e-4))


def with_one_more(
    points: np.ndarray, grouping: Grouping, random: np.random.Generator
) -> Iterator[Grouping]:
    fit = (points @ grouping.centres.T).max(axis=1)
    worst_first = np.argsort(np.where(points.any(axis=1), fit, np.inf), kind="stable")
    for share in _MISFIT_SHARES:
        misfits = points[worst_first[: max(_FEWEST_MISFITS, int(share * len(points)))]]
        for seed in cluster_directions(misfits, _SEEDS, seed=int(random.integers(2**31))):
            is_nearer = points @ seed > fit + 1e-4
            start = grouped(points, np.where(is_nearer, len(grouping.centres), grouping.labels))
            yield _refined(points, start)


def _refined(points: np.ndarray, grouping: Grouping) -> Grouping:
    labels = grouping.labels
    for _ in range(_ROUNDS):
        better = fits(points, labels).argmax(axis=1)
        if np.array_equal(better, labels) or len(np.unique(better)) <= labels.max():
            break
        labels = better
    return grouped(points, labels)
