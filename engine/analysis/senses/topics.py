"""The main groups of some unit vectors: many small clusters, merged while little fit is lost."""

import numpy as np

from engine.analysis.geometry.clusters import group_sums, spherical_k_means, unit_rows

_CLUSTERS = 10
_TRIES = 4
_SHARPENING_ROUNDS = 4
_RIDGE = 3  # times the mean variance of an axis


class Topics:
    def __init__(self, points: np.ndarray, random: np.random.Generator) -> None:
        self.points = points
        found = [spherical_k_means(points, _CLUSTERS, random) for _ in range(_TRIES)]
        self.sums = max(found, key=lambda sums: np.linalg.norm(sums, axis=1).sum())
        gram = points.T @ points
        ridge = _RIDGE * np.trace(gram) / len(gram) + 1e-9
        self.inverse = np.linalg.inv(gram + ridge * np.eye(len(gram), dtype=gram.dtype))

    def judges(self, k: int) -> np.ndarray:
        """A row for each of at most k groups. A point's group has the highest dot product."""
        sums = self.sums.copy()
        while len(sums) > k:
            lengths = np.linalg.norm(sums, axis=1)
            lost = lengths[:, None] + lengths - np.linalg.norm(sums[:, None] + sums, axis=2)
            np.fill_diagonal(lost, np.inf)
            kept, joined = np.unravel_index(lost.argmin(), lost.shape)
            sums[kept] += sums[joined]
            sums = np.delete(sums, joined, axis=0)
        return self._sharpened(self._used(unit_rows(sums)))

    def labels(self, judges: np.ndarray) -> np.ndarray:
        return (self.points @ judges.T).argmax(axis=1)

    def _sharpened(self, judges: np.ndarray) -> np.ndarray:
        """Refit by ridge regression on the labels, which discounts what varies within a group."""
        for _ in range(_SHARPENING_ROUNDS):
            sharper = self._used(group_sums(self.points, self.labels(judges)) @ self.inverse)
            if len(sharper) < len(judges):
                break
            judges = sharper
        return judges

    def _used(self, judges: np.ndarray) -> np.ndarray:
        return judges[np.unique(self.labels(judges))]
