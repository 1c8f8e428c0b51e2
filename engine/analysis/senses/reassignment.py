"""Manual moves of occurrences between senses, alone or followed by similar occurrences."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from engine.analysis.geometry.k_means import group_sums, unit_rows
from engine.analysis.senses.clustering.centroids import fits, grouped
from engine.analysis.senses.context_vectors import Contexts, context_tables, windows_at
from engine.analysis.senses.sense_induction import MAX_SENSES, describe_senses, sample_of
from engine.analysis.senses.sense_splits import Split
from engine.analysis_registry import analysis
from engine.errors import InputError, require_range
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus

_MARGIN, _RIDGE, _ROUNDS = 0.2, 0.1, 3  # tuned on pseudowords


class Move(NamedTuple):
    line: int
    sense: int
    alone: bool = False


def _methods(call: Any) -> str:
    followed = (
        f"The user then moved occurrences to another sense ({len(call.moved):,} in all), and the "
        "rest were assigned again with those as examples (ridge regression)."
    )
    alone = f"The user moved occurrences singly ({len(call.alone):,} in all), changing no others."
    return " ".join(text for text, made in [(followed, call.moved), (alone, call.alone)] if made)


@analysis(_methods)
def move_occurrences(
    corpus: Corpus,
    vectors: Vectors,
    split: Split,
    moved: Mapping[int, int],
    *,
    alone: Mapping[int, int] = {},
    progress: Progress = SILENT,
) -> Split:
    """`moved` gives some occurrences a sense, both by number. The next free number is a new sense.

    Those stay where they are put, and similar ones follow. Then those of `alone` are moved with
    none following, unless they are the last of their sense. The senses keep their numbers.

    >>> bank = engine.sample("bank")
    >>> corpus = bank.corpus()
    >>> split = measures.split_by_record(corpus, "bank", bank.senses())
    >>> vectors = engine.train(corpus).vectors
    >>> moved = measures.move_occurrences(corpus, vectors, split, {0: 1})
    >>> int(split.labels[0]), int(moved.labels[0])
    (0, 1)
    """
    _check(split, moved, alone)
    positions = corpus.positions(split.word)
    # A sense that has only lines of `alone` is not there for others to follow into.
    senses, given = np.unique(_placed(split.labels, moved), return_inverse=True)
    lines = np.array(list(moved), np.int64)
    progress.step("Reading the contexts", 0)
    # The sample includes an occurrence of every sense, however rare.
    firsts = [np.unique(labels, return_index=True)[1] for labels in (split.labels, given)]
    drawn = sample_of(len(positions), np.random.default_rng(0))
    sample = np.unique(np.concatenate([drawn, lines, *firsts]))
    tables = context_tables(corpus, vectors)
    contexts = Contexts(tables, windows_at(corpus, positions[sample]))
    progress.step("Finding the lines that follow", 0.5)
    if moved:
        points, found = contexts.points, split.labels[sample]
        followed, weights = _follow(points, found, given[sample], np.searchsorted(sample, lines))
        every, centres = windows_at(corpus, positions), grouped(points, found).centres
        before, after = (contexts.scores(every, each).argmax(axis=1) for each in (centres, weights))
        given = np.where(senses[after] == before, given, after)
        given[sample] = followed
    labels = senses[given]
    if alone:
        labels = _placed_singly(labels, alone)
        firsts = [np.unique(labels, return_index=True)[1]]
        sample = np.unique(np.concatenate([sample, list(alone), *firsts]))
        contexts = Contexts(tables, windows_at(corpus, positions[sample]))
    typical, tags, examples = describe_senses(corpus, contexts, labels[sample])
    # A sense keeps its tag while the tag still fits it.
    kept = [old if old in typical[n] else tags[n] for n, old in enumerate(split.tags)]
    return Split(split.word, labels, (*kept, *tags[len(kept) :]), typical, examples)


def remap_moves(moves: Sequence[Move], before: np.ndarray, now: np.ndarray) -> list[Move]:
    """Moves that were made among the senses `before`, for the senses that there are `now`.

    Old and new senses are paired by the lines that they share. An old one without a partner becomes
    a new sense, if there is room. A move that would take a sense's last line is left out.
    """
    from scipy.optimize import linear_sum_assignment

    shared = np.zeros((before.max() + 1, now.max() + 1))
    np.add.at(shared, (before, now), 1)
    alike = shared / np.sqrt(np.maximum(np.outer(shared.sum(axis=1), shared.sum(axis=0)), 1))
    partners = dict(np.column_stack(linear_sum_assignment(-alike)).tolist())
    unpaired = sorted({move.sense for move in moves} - set(partners))
    partners |= zip(unpaired, range(shared.shape[1], MAX_SENSES), strict=False)
    found = [move._replace(sense=partners[move.sense]) for move in moves if move.sense in partners]
    while len(emptied := np.setdiff1d(now, _placed(now, {m.line: m.sense for m in found}))):
        found.remove(next(move for move in reversed(found) if now[move.line] == emptied[0]))
    return found


def _placed(labels: np.ndarray, moved: Mapping[int, int]) -> np.ndarray:
    labels = labels.copy()
    labels[list(moved)] = list(moved.values())
    return labels


def _placed_singly(labels: np.ndarray, alone: Mapping[int, int]) -> np.ndarray:
    placed = _placed(labels, alone)
    while len(emptied := np.setdiff1d(labels, placed)):
        placed[next(line for line in reversed([*alone]) if labels[line] == emptied[0])] = emptied[0]
    return np.unique(placed, return_inverse=True)[1]


def _check(split: Split, moved: Mapping[int, int], alone: Mapping[int, int]) -> None:
    for line, sense in (*moved.items(), *alone.items()):
        require_range("A line's number", line, 0, len(split.labels) - 1)
        require_range("A sense's number", sense, 0, MAX_SENSES - 1)
    used = np.r_[_placed(split.labels, moved), list(alone.values())].astype(np.int64)
    sizes = np.bincount(used, minlength=len(split.tags))
    if not sizes.all():
        raise InputError(f"These moves leave sense {sizes.argmin()} without a line.")


def _follow(
    points: np.ndarray, found: np.ndarray, given: np.ndarray, pinned: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """New labels, and a weight vector for each sense that classifies further points.

    Each sense's centre gets the least correction (by ridge regression) that lets it win its pinned
    points. So a line follows as far as it is like a moved one.
    """
    senses, before = given.max() + 1, fits(points, found).argmax(axis=1)
    wanted = _MARGIN * (np.eye(senses)[given[pinned]] - 1 / senses)
    examples = points[pinned]
    gram = examples @ examples.T + _RIDGE * np.eye(len(pinned))
    labels, weights = given, unit_rows(group_sums(points, given))
    for _ in range(_ROUNDS):
        scores = fits(points, labels)
        lacking = wanted - (scores - scores.mean(axis=1, keepdims=True))[pinned]
        correction = examples.T @ np.linalg.solve(gram, lacking)
        after = (scores + points @ correction).argmax(axis=1)
        better = np.where(after == before, given, after)
        better[pinned] = given[pinned]
        if len(np.unique(better)) < senses:
            break
        labels, weights = better, unit_rows(group_sums(points, labels)) + correction.T
    return labels, weights
