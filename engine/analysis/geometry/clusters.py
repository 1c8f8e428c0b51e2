"""k-means by direction."""

import numpy as np

_ROUNDS = 15


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=-1, keepdims=True), 1e-12)


def group_sums(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return (np.arange(labels.max() + 1)[:, None] == labels).astype(points.dtype) @ points


def spherical_k_means(points: np.ndarray, k: int, random: np.random.Generator) -> np.ndarray:
    """The sum of each cluster's points. Starts are spread out as in k-means++."""
    starts: list[np.ndarray] = []
    gaps = np.ones(len(points))
    while len(starts) < k and gaps.max() > 1e-4:
        starts.append(points[random.choice(len(points), p=gaps / gaps.sum())])
        gaps = np.clip(1 - points @ starts[-1], 0, gaps)
    sums = np.array(starts)
    for _ in range(_ROUNDS):
        before, sums = sums, group_sums(points, (points @ unit_rows(sums).T).argmax(axis=1))
        if np.array_equal(before, sums):
            break
    return sums[sums.any(axis=1)] if sums.any() else sums
