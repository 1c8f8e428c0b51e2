"""Agglomerative clustering of unit vectors, for groups that may be of very unequal size.

k-means tends to halve a large sense instead of finding a small one. So the points are cut into
many clusters, which are then merged. The topics of one sense have many links between neighbouring
points, whereas two senses have few.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.geometry.k_means import group_sums, unit_rows
from engine.analysis.senses.clustering.centroids import fits, main_groups

if TYPE_CHECKING:
    from scipy.sparse import csr_array

CENTRING = 0.35  # share of the mean to remove; 0 isolates outliers, and 1 halves large senses
_NEIGHBOURS, _POINTS_A_NEIGHBOUR, _FEWEST_NEIGHBOURS = 10, 8, 3
_CLUSTERS, _POINTS_A_CLUSTER, _FEWEST_CLUSTERS = 16, 6, 6
_SMOOTHING_ROUNDS = 4  # an odd number would make two lone points equal
_PER_COSINE, _PER_SMALLNESS = 9, 1.4  # weights in the merge score, relative to the log link share


class Dendrogram:
    def __init__(self, points: np.ndarray, random: np.random.Generator, tries: int) -> None:
        self._mean = points.mean(axis=0)
        self._centred = self._partly_centred(points)
        self._links = neighbour_links(self._centred)
        smooth, degrees = self._centred, self._links.sum(axis=1)[:, None]
        for _ in range(_SMOOTHING_ROUNDS):
            smooth = self._centred + self._links @ smooth / np.maximum(degrees, 0.5)
        count = np.clip(len(points) // _POINTS_A_CLUSTER, _FEWEST_CLUSTERS, _CLUSTERS)
        self._clusters = main_groups(unit_rows(smooth), count, random, tries).labels

    def labels(self, k: int) -> np.ndarray:
        """Labels for k groups, or for fewer if the points do not have k directions."""
        merged = self._merged(k) if k > 1 else np.zeros_like(self._clusters)
        nearest = fits(self._centred, merged).argmax(axis=1)
        return nearest if len(np.unique(nearest)) > merged.max() else merged

    def crossings(self, labels: np.ndarray) -> np.ndarray:
        """The share of links between each two groups."""
        return _crossings(self._links_between(labels))

    def nearest(self, points: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """The group of each further point."""
        centres = unit_rows(group_sums(self._centred, labels))
        return (self._partly_centred(points) @ centres.T).argmax(axis=1)

    def _partly_centred(self, points: np.ndarray) -> np.ndarray:
        return unit_rows(points - CENTRING * self._mean) * points.any(axis=1, keepdims=True)

    def _links_between(self, labels: np.ndarray) -> np.ndarray:
        members = np.eye(labels.max() + 1, dtype=np.float32)[labels]
        return members.T @ (self._links @ members)

    def _merged(self, k: int) -> np.ndarray:
        sums, links = group_sums(self._centred, self._clusters), self._links_between(self._clusters)
        sizes, joined = np.bincount(self._clusters), np.arange(len(sums))
        while len(names := np.unique(joined)) > k:
            parts = (joined == names[:, None]).astype(np.float32)
            centres, smallness = unit_rows(parts @ sums), 1 / (parts @ sizes)
            affinity = (
                np.log(_crossings(parts @ links @ parts.T))
                + _PER_COSINE * centres @ centres.T
                + _PER_SMALLNESS * np.log(smallness + smallness[:, None])
            )
            np.fill_diagonal(affinity, -np.inf)
            kept, gone = names[list(np.unravel_index(affinity.argmax(), affinity.shape))]
            joined[joined == gone] = kept
        return np.unique(joined, return_inverse=True)[1][self._clusters]


def neighbour_links(points: np.ndarray) -> csr_array:
    """1 for two points that are among each other's nearest, and 1/2 if only one is."""
    from scipy.sparse import csr_array

    size = len(points)
    count = min(np.clip(size // _POINTS_A_NEIGHBOUR, _FEWEST_NEIGHBOURS, _NEIGHBOURS), size - 1)
    gaps = -points @ points.T
    np.fill_diagonal(gaps, np.inf)
    nearest = np.argpartition(gaps, count, axis=1)[:, :count].ravel()
    halves = np.full(len(nearest), 0.5, np.float32)
    links = csr_array((halves, nearest, count * np.arange(size + 1)), shape=gaps.shape)
    return links + links.T


def _crossings(links: np.ndarray) -> np.ndarray:
    """The share of one group's links that lead to the other, summed both ways and smoothed."""
    per_link = 1 / np.maximum(links.sum(axis=1), 1)
    return (links + 1) * (per_link + per_link[:, None])
