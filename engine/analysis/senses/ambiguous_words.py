"""Detection of ambiguous words, and groups of neighbours that suggest senses without a text."""

from typing import NamedTuple

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.senses.clustering.centroids import main_groups
from engine.analysis.senses.clustering.cluster_validation import FEWEST_OCCURRENCES
from engine.analysis.senses.clustering.partition import Partitioner
from engine.analysis.senses.context_vectors import Contexts, context_tables, windows_at
from engine.analysis.senses.sense_induction import typical_words
from engine.analysis.senses.sense_vectors import content_neighbours
from engine.analysis_registry import analysis
from engine.errors import InputError
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.language import function_words

CANDIDATES = 1500
SAMPLED_LINES = 300
_SMALLEST_SHARE = 0.1
_GROUP_WORDS = 40
_SAME_GROUP = 0.35  # two halves of the neighbours with a lower cosine are separate groups


class Ambiguous(NamedTuple):
    word: str
    occurrences: int
    gap: float  # how far the overlap of its two groups falls below its limit
    typical_words: tuple[tuple[str, ...], ...]


@analysis(
    lambda call: (
        f"For up to {CANDIDATES:,} frequent content words, up to {SAMPLED_LINES} occurrences were "
        "put in two groups. Words that passed the tests for separate senses were ranked by how "
        "far the groups' overlap is under its limit."
    )
)
def ambiguous_words(
    corpus: Corpus, vectors: Vectors, count: int = 20, *, progress: Progress = SILENT
) -> list[Ambiguous]:
    """The frequent content words whose occurrences split most clearly in two, best first.

    >>> corpus = engine.sample("bank").corpus()
    >>> [x.word for x in measures.ambiguous_words(corpus, engine.train(corpus).vectors)]
    ['bank']
    """
    tables, random = context_tables(corpus, vectors), np.random.default_rng(0)
    frequent = corpus.words[: np.count_nonzero(corpus.frequencies >= FEWEST_OCCURRENCES)]
    stop_words = function_words(corpus.language or "en")
    words = [w for w in frequent if w.isalpha() and w.lower() not in stop_words][:CANDIDATES]
    found = []
    for number, word in enumerate(words):
        progress.step("Grouping each word's contexts", number / len(words))
        windows = windows_at(corpus, random.permutation(corpus.positions(word))[:SAMPLED_LINES])
        clusterer = Partitioner(corpus, Contexts(tables, windows), random, tries=1)
        partition = clusterer.into(2)
        labels = partition.labels[clusterer.original_of]
        smallest = np.bincount(labels).min() / len(labels)
        if clusterer.standard.passes(partition) and smallest >= _SMALLEST_SHARE:
            found.append((clusterer.standard.margin(partition), word, windows, labels))
    found.sort(key=lambda entry: -entry[0])
    return [
        Ambiguous(word, corpus.frequency(word), gap, tuple(typical_words(corpus, windows, labels)))
        for gap, word, windows, labels in found[:count]
    ]


class NeighbourGroup(NamedTuple):
    words: list[str]  # the nearest first
    to_word: float  # the cosine of their centre with the word
    to_first: float  # the cosine with the centre of the first group


@analysis(
    "Each further group of neighbours was found after removing the main directions of the earlier "
    "groups from the word's vector."
)
def neighbour_worlds(vectors: Vectors, word: str, count: int) -> list[NeighbourGroup]:
    """Find groups of neighbours by repeatedly projecting the last group out of the word's vector.

    A rare sense is far down the list of neighbours, but comes first once the common one is removed.

    >>> worlds = measures.neighbour_worlds(engine.sample("wikipedia").vectors(), "apple", 2)
    >>> "microsoft" in worlds[0].words, "pear" in worlds[1].words
    (True, True)
    """
    own = rest = unit_rows(vectors[word])
    explained, seen = np.zeros((0, vectors.dim)), [word]
    groups: list[tuple[list[str], np.ndarray]] = []
    while len(groups) < count and np.linalg.norm(rest) > 1e-3:
        near = [w for w, c in content_neighbours(vectors, rest, _GROUP_WORDS, *seen) if c > 0]
        if not near:
            break
        points = vectors.unit([vectors.words.rows[w] for w in near])
        halves = main_groups(points, 2, np.random.default_rng(0), tries=4)
        kept = (halves.labels == halves.labels[0]) | (halves.overlaps.max() > _SAME_GROUP)
        words = [w for w, keep in zip(near, kept, strict=True) if keep]
        groups.append((words, unit_rows(points[kept].sum(axis=0))))
        seen += words
        axes = np.linalg.svd(points[kept], full_matrices=False)[2][: 1 + vectors.dim // 64]
        explained = np.vstack([explained, axes])
        rest = own - explained.T @ np.linalg.lstsq(explained.T, own)[0]
    if not groups:
        raise InputError(f"No content word is near “{word}”. Try another word.")
    return [NeighbourGroup(words, float(c @ own), float(c @ groups[0][1])) for words, c in groups]
