"""Unit vectors, and k-means clustering."""

from functools import cache
from typing import Any

import numpy as np

from engine.compute.scikit_learn import sklearn


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=-1, keepdims=True), 1e-12)


def group_sums(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return (np.arange(labels.max() + 1)[:, None] == labels).astype(points.dtype) @ points


def k_means(points: np.ndarray, k: int, starts: int = 1, seed: int = 0) -> np.ndarray:
    """A label from 0 for each point. There are fewer than k if fewer points are distinct."""
    on_a_line = np.sort(points @ np.random.default_rng(0).standard_normal(points.shape[1]))
    k = min(k, 1 + int(np.count_nonzero(np.diff(on_a_line) > 1e-5)))
    if k == 1:
        return np.zeros(len(points), int)
    # The default algorithm changes BLAS's threads for the whole process, and so for other jobs.
    model = sklearn().cluster.KMeans(k, n_init=starts, random_state=seed, algorithm="elkan")
    with _thread_pools().limit(limits=1):  # more threads only wait for cores that training holds
        return np.unique(model.fit_predict(points), return_inverse=True)[1]


def cluster_directions(points: np.ndarray, k: int, starts: int = 1, seed: int = 0) -> np.ndarray:
    """The k-means centres of unit vectors, scaled to length 1. Zero vectors are left out."""
    points = points[points.any(axis=1)] if points.any() else points
    return unit_rows(group_sums(points, k_means(points, k, starts, seed)))


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="openmp")
