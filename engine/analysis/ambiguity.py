"""Which words look ambiguous, and what vectors show of a word's senses when there is no text."""

from typing import NamedTuple

import numpy as np

from engine.analysis.sense_contexts import context_table, windows_at
from engine.analysis.sense_evidence import FEWEST_OCCURRENCES, standard_for
from engine.analysis.sense_groups import Clusters, unit_rows
from engine.analysis.sense_vectors import content_neighbours
from engine.analysis.senses import typical_words
from engine.errors import InputError
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.cleaning import english_stop_words
from engine.text.corpus import Corpus

CANDIDATES = 1500
_SAMPLE = 300
_SMALLEST_SHARE = 0.15
_NEIGHBOURHOOD = 150


class Ambiguous(NamedTuple):
    word: str
    occurrences: int
    gap: float  # how far the overlap of its two groups falls below that of shuffled contexts
    typical_words: tuple[tuple[str, ...], ...]


def ambiguous_words(
    corpus: Corpus, vectors: Vectors, count: int = 20, *, progress: Progress = SILENT
) -> list[Ambiguous]:
    """The frequent content words whose occurrences part most clearly in two, best first."""
    table, random = context_table(corpus, vectors), np.random.default_rng(0)
    frequent = corpus.words[: np.count_nonzero(corpus.frequencies >= FEWEST_OCCURRENCES)]
    stop_words = english_stop_words()
    words = [w for w in frequent if w.isalpha() and w.lower() not in stop_words][:CANDIDATES]
    found = []
    for number, word in enumerate(words):
        progress.step("Grouping each word's contexts", number / len(words))
        windows = windows_at(corpus, random.permutation(corpus.positions(word))[:_SAMPLE])
        grouping = Clusters(unit_rows(windows.sums(table)), random).merged(2)
        standard = standard_for(corpus, windows, table, random, shuffles=1)
        smallest = grouping.sizes.min() / len(grouping.labels)
        if standard.passes(grouping) and smallest >= _SMALLEST_SHARE:
            gap = standard.chance_overlap - grouping.overlap
            found.append((gap, word, windows, grouping.labels))
    found.sort(key=lambda entry: -entry[0])
    return [
        Ambiguous(word, corpus.frequency(word), gap, tuple(typical_words(corpus, windows, labels)))
        for gap, word, windows, labels in found[:count]
    ]


class Worlds(NamedTuple):
    members: list[list[tuple[str, float]]]  # each with its cosine to the word, the nearest first
    to_word: np.ndarray  # (worlds,) the cosine of each world's centre with the word
    between: np.ndarray  # (worlds, worlds) the cosines of the centres


def neighbour_worlds(vectors: Vectors, word: str, k: int) -> Worlds:
    """The word's neighbours, grouped by what is left of them once the word is taken away."""
    near = content_neighbours(vectors, vectors[word], _NEIGHBOURHOOD, word)
    if len(near) < k:
        raise InputError(f"There are too few words to make {k} groups. Use larger vectors.")
    own, points = unit_rows(vectors[word]), vectors.unit([vectors.words.rows[w] for w, _ in near])
    residuals = unit_rows(points - np.outer(points @ own, own))
    labels = Clusters(residuals, np.random.default_rng(0), tries=8).merged(k).labels
    groups = sorted((np.flatnonzero(labels == g) for g in range(labels.max() + 1)), key=min)
    centres = unit_rows(np.array([points[group].sum(axis=0) for group in groups]))
    return Worlds([[near[n] for n in g] for g in groups], centres @ own, centres @ centres.T)
