"""Words as points. Every map is made from vectors of length 1, so that it pictures cosines."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.analysis.geometry.k_means import cluster_directions, unit_rows
from engine.analysis.geometry.principal_components import Projection, pca
from engine.analysis.maps.region_labels import Region, find_regions, region_labeller
from engine.analysis.maps.tsne import tsne
from engine.analysis_registry import analysis
from engine.models.vectors import Vectors, top_rows
from engine.progress import SILENT, Progress

GROUPS = 6
NEAR = 10
MOST_MOVED = 5000  # by t-SNE, whose time grows faster than the words
_ANCHORS = 5
_BLOCK = 1000
_WORDS_A_GROUP = 5
_GROUPING_WORDS = 3000


@dataclass(frozen=True, eq=False)
class WordMap:
    vectors: Vectors
    rows: np.ndarray  # of the mapped words
    points: np.ndarray  # (rows, 2 or 3)
    groups: np.ndarray  # (rows,) found in the full space, not in the picture
    group_words: list[list[str]]  # a few typical words of each group
    projection: Projection | None  # None for t-SNE
    regions: list[Region]  # of a wide, flat picture

    @property
    def words(self) -> list[str]:
        return [self.vectors.words[row] for row in self.rows.tolist()]

    def locate(self, words: Sequence[str]) -> np.ndarray:
        """The points of any words. t-SNE puts one that it did not map among its nearest."""
        unit = unit_rows(np.array([self.vectors[word] for word in words]))
        if self.projection is not None:
            return self.projection.place(unit)
        own = np.array([self.vectors.words.find(word) == self.rows for word in words])
        moved = slice(MOST_MOVED)
        beside = _beside_nearest(unit, self.vectors.unit(self.rows[moved]), self.points[moved])
        return np.where(own.any(axis=1, keepdims=True), self.points[own.argmax(axis=1)], beside)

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
    """The rows of the words that are in the vocabulary, most frequent first."""
    return np.unique([vectors.words.row(word) for word in words if word in vectors]).astype(int)


@analysis(
    lambda call: (
        f"The unit vectors of {len(call.rows):,} words were projected on their first {call.dims} "
        "principal components. Colours are k-means clusters in the full space."
    )
)
def pca_map(vectors: Vectors, rows: np.ndarray, dims: int = 2) -> WordMap:
    """The words of these rows on their first principal components.

    >>> import numpy as np
    >>> vectors = engine.sample("wikipedia").vectors()
    >>> rows = np.array([vectors.words.row(word) for word in ["cat", "dog", "paris", "rome"]])
    >>> (measures.pca_map(vectors, rows).points[:, 0] > 0).tolist()
    [False, False, True, True]
    """
    projection = pca(vectors.unit(rows), dims)
    return _mapped(vectors, rows, projection.points, projection)


@analysis(
    lambda call: (
        f"The unit vectors of {len(call.rows):,} words were laid out by t-SNE [van der Maaten and "
        f"Hinton 2008]. Any after the first {MOST_MOVED:,} were placed by their {_ANCHORS} "
        "nearest. Colours are k-means clusters in the full space."
    )
)
def tsne_map(vectors: Vectors, rows: np.ndarray, *, progress: Progress = SILENT) -> WordMap:
    """t-SNE of the first 5,000 rows. Each later word is placed among its nearest of those.

    >>> import numpy as np
    >>> vectors = engine.sample("wikipedia").vectors()
    >>> picture = measures.tsne_map(vectors, np.arange(60))
    >>> picture.points.shape, picture.kept_neighbours("was")[0] > 1
    ((60, 2), True)
    """
    moved = vectors.unit(rows[:MOST_MOVED])
    points = tsne(moved, progress=progress)
    later = [
        _beside_nearest(vectors.unit(rows[start : start + _BLOCK]), moved, points)
        for start in range(MOST_MOVED, len(rows), _BLOCK)
    ]
    return _mapped(vectors, rows, np.vstack([points, *later]), None)


def _mapped(
    vectors: Vectors, rows: np.ndarray, points: np.ndarray, projection: Projection | None
) -> WordMap:
    regions = find_regions(vectors, rows, points)
    return WordMap(vectors, rows, points, *find_groups(vectors, rows), projection, regions)


def _beside_nearest(unit: np.ndarray, mapped: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Place each vector near the medoid of its neighbours, as their mean may be in a gap."""
    cosines = unit @ mapped.T
    nearest = np.argpartition(-cosines, _ANCHORS - 1, axis=1)[:, :_ANCHORS]
    anchors, likeness = points[nearest], np.take_along_axis(cosines, nearest, axis=1)
    weights = np.exp(10 * (likeness - 1))
    apart = np.linalg.norm(anchors[:, :, None] - anchors[:, None], axis=3)
    central = (apart * weights[:, None]).sum(axis=2).argmin(axis=1)
    weights /= 1 + apart[np.arange(len(unit)), central] / (0.05 * points.std() + 1e-9)
    return (weights[..., None] * anchors).sum(axis=1) / weights.sum(axis=1, keepdims=True)


def find_groups(vectors: Vectors, rows: np.ndarray) -> tuple[np.ndarray, list[list[str]]]:
    """Each word's group by k-means on the leading words, and each group's most typical words."""
    wanted = max(1, min(GROUPS, len(rows) // _WORDS_A_GROUP))
    starts = 20 if len(rows) < 200 else 1
    centres = cluster_directions(vectors.unit(rows[:_GROUPING_WORDS]), wanted, starts)
    cosines = vectors.unit(rows) @ centres.T
    used, groups = np.unique(cosines.argmax(axis=1), return_inverse=True)
    name = region_labeller(vectors, rows)
    return groups, [list(name(np.flatnonzero(groups == n))) for n in range(len(used))]
