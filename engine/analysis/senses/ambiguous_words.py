"""Detection of ambiguous words, and groups of neighbours that suggest senses without a text."""

from typing import NamedTuple

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.senses.clustering.centroids import main_groups
from engine.analysis.senses.clustering.cluster_validation import FEWEST_OCCURRENCES
from engine.analysis.senses.clustering.partition import Partitioner
from engine.analysis.senses.context_vectors import Contexts, Tables, context_tables, windows_at
from engine.analysis.senses.lsa import topic_vectors
from engine.analysis.senses.screening import SCREENED_LINES, estimated_gaps, spread_positions
from engine.analysis.senses.sense_induction import sample_of, typical_words
from engine.analysis.senses.sense_vectors import content_neighbours
from engine.analysis_registry import analysis
from engine.compute.kernels import ThreadTeam, team
from engine.errors import InputError
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.language import function_words

CANDIDATES = 1500
_BATCH = 50
_SPARE_WORDS = 20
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
        f"Up to {CANDIDATES:,} frequent content words were screened by k-means on up to "
        f"{SCREENED_LINES} occurrences each. The occurrences of the best "
        f"{shortlist_size(call.count)} were put in two groups as when a word's senses are found. "
        "Words that passed the tests for separate senses were ranked by how far the groups' "
        "overlap is under its limit."
    )
)
def ambiguous_words(
    corpus: Corpus, vectors: Vectors, count: int = 20, *, progress: Progress = SILENT
) -> list[Ambiguous]:
    """The frequent content words whose occurrences split most clearly in two, best first.

    `find_senses` gives each of them a clear verdict.

    >>> corpus = engine.sample("bank").corpus()
    >>> [x.word for x in measures.ambiguous_words(corpus, engine.train(corpus).vectors)]
    ['bank']
    """
    progress.step("Reading the contexts", 0)
    tables, found = context_tables(corpus, vectors), {}
    with team(None) as workers:
        rows = _shortlist(corpus, tables, shortlist_size(count), workers, progress.part(0.1, 0.5))

        def test(number: int) -> None:
            progress.step("Grouping the best words' contexts", 0.5 + 0.5 * number / len(rows))
            found[number] = _if_ambiguous(corpus, tables, corpus.words[rows[number]])

        workers.share(test, range(len(rows)))
    passed = filter(None, (found[number] for number in range(len(rows))))
    return sorted(passed, key=lambda entry: -entry.gap)[:count]


def shortlist_size(count: int) -> int:
    return count + max(count, _SPARE_WORDS)


def _shortlist(
    corpus: Corpus, tables: Tables, size: int, workers: ThreadTeam, progress: Progress
) -> np.ndarray:
    """The rows of the most promising words, with the most frequent, and so slowest, first."""
    frequent = corpus.words[: np.count_nonzero(corpus.frequencies >= FEWEST_OCCURRENCES)]
    stop_words = function_words(corpus.language or "en")
    rows = [n for n, w in enumerate(frequent) if w.isalpha() and w.lower() not in stop_words]
    rows = rows[:CANDIDATES]
    positions, gaps = spread_positions(corpus, rows), np.zeros(len(rows))

    def screen(start: int) -> None:
        if start < 0:  # the next stage needs these, and they take as long as all the screening
            topic_vectors(corpus)
            return
        progress.step("Screening the frequent words", start / len(rows))
        batch = slice(start, start + _BATCH)
        gaps[batch] = estimated_gaps(corpus, tables, positions[batch])

    workers.share(screen, range(-_BATCH, len(rows), _BATCH))
    return np.sort(np.array(rows, int)[np.argsort(-gaps, kind="stable")[:size]])


def _if_ambiguous(corpus: Corpus, tables: Tables, word: str) -> Ambiguous | None:
    """Cluster the word exactly as `find_senses` does with its default seed."""
    positions, random = corpus.positions(word), np.random.default_rng(0)
    windows = windows_at(corpus, positions[sample_of(len(positions), random)])
    clusterer = Partitioner(corpus, Contexts(tables, windows), random, explains=False)
    partition = clusterer.into(2)
    labels = partition.labels[clusterer.original_of]
    smallest = np.bincount(labels).min() / len(labels)
    if not clusterer.standard.passes(partition) or smallest < _SMALLEST_SHARE:
        return None
    typical = tuple(typical_words(corpus, windows, labels))
    return Ambiguous(word, len(positions), clusterer.standard.gap(partition), typical)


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
