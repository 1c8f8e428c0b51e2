"""Partitioning of a word's occurrences into k senses."""

import numpy as np

from engine.analysis.senses.clustering.agglomerative import Dendrogram
from engine.analysis.senses.clustering.centroids import Grouping, grouped, with_one_more
from engine.analysis.senses.clustering.cluster_validation import (
    CLOSE_CALL,
    Partition,
    criteria_for,
)
from engine.analysis.senses.context_vectors import Contexts, Windows, is_toy
from engine.analysis.senses.lsa import with_topic_vectors
from engine.text.corpus import Corpus

_TRIES = 3
_COPIES, _FEWEST_ORIGINALS = (0.75, 0.9, 0.9999), 30  # the lowest cosine that leaves 30 is used
_KEPT_COPIES = 4 ** np.arange(1, 7) - 1  # the 4th, 16th, 64th...: a large family may be a sense


class Partitioner:
    """Clusters a word's occurrences, keeping only a few of each set of near-duplicates.

    Near-duplicates are each other's only neighbours, so they would look like a sense.
    Without `explains`, the same groups pass or fail, but a failure may be given another cause.
    """

    def __init__(
        self, corpus: Corpus, contexts: Contexts, random: np.random.Generator, explains: bool = True
    ) -> None:
        self._corpus, self._contexts, self._random = corpus, contexts, random
        points = with_topic_vectors(corpus, contexts.windows, contexts.points)
        firsts, self.original_of = unique_points(points)
        shuffles = _TRIES if explains or is_toy(corpus) else 0
        self.standard = criteria_for(corpus, contexts, len(firsts), random.spawn(1)[0], shuffles)
        self._points = contexts.points[firsts]
        self._dendrogram = Dendrogram(points[firsts], random, _TRIES)

    def into(self, k: int) -> Partition:
        """The agglomerative clusters, or if they are not distinct, groups seeded by outliers."""
        merged = self._partition(self._merged(k), is_grown=False)
        if self.standard.is_distinct(merged):
            return merged
        found = with_one_more(self._points, self._merged(k - 1), self._random)
        grown = (self._partition(each, is_grown=True) for each in found if len(each.centres) == k)
        distinct = (each for each in grown if self.standard.is_distinct(each, by=CLOSE_CALL))
        return max(distinct, key=self.standard.margin, default=merged)

    def labels_of(self, windows: Windows, partition: Partition) -> np.ndarray:
        """Label further occurrences of the word in the same way as the partitioned ones."""
        if partition.is_grown:
            return self._contexts.scores(windows, partition.centres).argmax(axis=1)
        points = with_topic_vectors(self._corpus, windows, self._contexts.of(windows))
        return self._dendrogram.nearest(points, partition.labels)

    def _merged(self, k: int) -> Grouping:
        return grouped(self._points, self._dendrogram.labels(k))

    def _partition(self, grouping: Grouping, is_grown: bool) -> Partition:
        crossings = self._dendrogram.crossings(grouping.labels)
        return Partition(grouping.labels, grouping.centres, crossings, is_grown)


def unique_points(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The indices of the kept points, and for each point the kept one that represents it."""
    cosines = points @ points.T
    np.fill_diagonal(cosines, 1)
    for least in _COPIES:
        is_copy = cosines >= least
        source = np.where(is_copy.sum(axis=1) > 1, -1, np.arange(len(points)))
        for n in np.flatnonzero(source < 0):
            if source[n] < 0:
                family = np.flatnonzero((source < 0) & is_copy[n])
                source[family] = n
                kept = family[_KEPT_COPIES[len(family) > _KEPT_COPIES]]
                source[kept] = kept
        if len(np.unique(source)) >= _FEWEST_ORIGINALS:
            break
    return np.unique(source, return_inverse=True)
