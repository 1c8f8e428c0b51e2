"""Words as points. Every map is made from vectors of length 1, so that it pictures cosines."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from engine.analysis.geometry.clusters import spherical_k_means, unit_rows
from engine.analysis.geometry.neighbours import top_rows
from engine.analysis.geometry.projection import Projection, pca
from engine.analysis.maps.tsne import tsne
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress

GROUPS = 6
NEAR = 10
_WORDS_A_GROUP = 5
_GROUPING_WORDS = 3000
_NAMING_WORDS = 300  # a group is named by its frequent words, which are the familiar ones


@dataclass(frozen=True, eq=False)
class WordMap:
    vectors: Vectors
    rows: np.ndarray  # of the mapped words
    points: np.ndarray  # (rows, 2 or 3)
    groups: np.ndarray  # (rows,) found in the full space, not in the picture
    group_words: list[list[str]]  # a few typical words of each group
    projection: Projection | None  # None for t-SNE

    def locate(self, words: list[str]) -> np.ndarray:
        """The points of any words. t-SNE puts one that it did not map among its nearest."""
        unit = unit_rows(np.array([self.vectors[word] for word in words]))
        if self.projection is not None:
            return self.projection.place(unit)
        cosines = unit @ self.vectors.unit(self.rows).T
        weights = np.exp(30 * (cosines - cosines.max(axis=1, keepdims=True)))
        own = np.array([self.vectors.words.find(word) == self.rows for word in words])
        weights = np.where(own.any(axis=1, keepdims=True), own, weights)
        return weights @ self.points / weights.sum(axis=1, keepdims=True)

    def kept_neighbours(self, word: str) -> tuple[int, int]:
        """Of the word's nearest mapped words, how many are also nearest in the picture."""
        others = self.rows != self.vectors.words.find(word)
        if not others.any():
            return 0, 0
        distances = np.linalg.norm(self.points[others] - self.locate([word]), axis=1)
        truly = top_rows(self.vectors.cosines(self.vectors[word])[self.rows[others]], NEAR)
        return len(set(truly) & set(top_rows(-distances, NEAR))), len(truly)


def nearest_rows(vectors: Vectors, word: str, count: int) -> np.ndarray:
    return np.sort(top_rows(vectors.cosines(vectors[word]), count))


def rows_of(vectors: Vectors, words: Iterable[str]) -> np.ndarray:
    """Of those that have a row, most frequent first."""
    return np.unique([vectors.words.row(word) for word in words if word in vectors]).astype(int)


def pca_map(vectors: Vectors, rows: np.ndarray, dims: int = 2) -> WordMap:
    projection = pca(vectors.unit(rows), dims)
    return WordMap(vectors, rows, projection.points, *find_groups(vectors, rows), projection)


def tsne_map(vectors: Vectors, rows: np.ndarray, *, progress: Progress = SILENT) -> WordMap:
    points = tsne(vectors.unit(rows), progress=progress)
    return WordMap(vectors, rows, points, *find_groups(vectors, rows), None)


def find_groups(vectors: Vectors, rows: np.ndarray) -> tuple[np.ndarray, list[list[str]]]:
    """Each word's group by k-means on the leading words, and each group's most central words."""
    leading, random = vectors.unit(rows[:_GROUPING_WORDS]), np.random.default_rng(0)
    wanted = max(1, min(GROUPS, len(rows) // _WORDS_A_GROUP))
    tries = [
        spherical_k_means(leading, wanted, random) for _ in range(20 if len(rows) < 200 else 1)
    ]
    tightest = max(tries, key=lambda sums: np.linalg.norm(sums, axis=1).sum())
    cosines = vectors.unit(rows) @ unit_rows(tightest).T
    used, groups = np.unique(cosines.argmax(axis=1), return_inverse=True)
    names = []
    for number, centre in enumerate(used):
        members = np.flatnonzero(groups == number)[:_NAMING_WORDS]
        central = members[top_rows(cosines[members, centre], 2)]
        names.append([vectors.words[row] for row in rows[central]])
    return groups, names
