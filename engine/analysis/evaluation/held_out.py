"""A score that needs no test set: how well vectors predict co-occurrence in held-out text.

Only cosines are used, so every method is asked in the same way. The wrong answers are as frequent
as the right one, so knowing frequencies does not help.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.analysis.evaluation.scores import Score
from engine.analysis_registry import analysis
from engine.counts.count_matrix import Counting
from engine.models.default_settings import default_counting
from engine.models.method import Method
from engine.models.training import retrain
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.language import non_content_mask

CHOICES = 10
WINDOW = 5
FEWEST_QUESTIONS = 500
_MOST_QUESTIONS = 20_000
_BLOCK_TOKENS = 200
_FOLDS = 5
_COPIED_TOKENS = 8  # a run this long that recurs is taken for a copy
_BATCH = 1000


class HeldOutTest(NamedTuple):
    training: Corpus
    words: list[str]  # content words, most frequent first; each run of ten is a set of choices
    pairs: np.ndarray  # (questions, 2) into `words`: the word asked about, and the right answer


@analysis(
    f"Each model was trained again without every {_FOLDS}th block of {_BLOCK_TOKENS} tokens. "
    f"Distinct pairs of content words within {WINDOW} tokens were sampled from those blocks, "
    f"apart from runs of {_COPIED_TOKENS} tokens that the training text also has. The score is the "
    f"share of pairs whose second word has the highest cosine with the first, among {CHOICES} "
    "words of adjacent frequency ranks."
)
def held_out_score(
    corpus: Corpus, counting: Counting, settings: Method, *, progress: Progress = SILENT
) -> Score:
    """Train on four fifths of the text, and pick out words that occur together in the rest.

    Guessing scores 0.1. The value is None if the text gives too few questions.

    >>> corpus = engine.sample("sotu").corpus().where(year=(2010, 2020))
    >>> counting = engine.count(corpus, window=10, min_count=5).counting
    >>> measures.held_out_score(corpus, counting, engine.PpmiSvd(dim=32)).value > 0.15
    True
    """
    progress.step("Holding out text", 0)
    test = held_out_test(corpus)
    if test is None:
        return Score(None, 0, 0)
    return score_on(test, retrain(test.training, counting, settings, progress))


def held_out_test(corpus: Corpus) -> HeldOutTest | None:
    """The split and the questions, which depend on no model. None if they would be too few."""
    is_held = np.arange(corpus.n_tokens) // _BLOCK_TOKENS % _FOLDS == _FOLDS // 2
    if not is_held.any():
        return None
    cuts = np.flatnonzero(np.diff(is_held)) + 1  # no window may bridge a missing block
    corpus = replace(corpus, segment_bounds=np.union1d(corpus.segment_bounds, cuts))
    training = corpus.filtered(~is_held)

    size = np.count_nonzero(training.frequencies >= default_counting(corpus.n_tokens).min_count)
    frequent = training.words[:size]
    words = [frequent[n] for n in np.flatnonzero(~non_content_mask(frequent, corpus.language))]
    words = words[: len(words) // CHOICES * CHOICES]
    numbers = np.full(len(corpus.words), -1)
    numbers[[corpus.words.rows[word] for word in words]] = np.arange(len(words))

    positions = np.flatnonzero(is_held & ~_copied(corpus.tokens, is_held))
    positions = positions[numbers[corpus.tokens[positions]] >= 0]
    found, segments = numbers[corpus.tokens[positions]], corpus.segment_of(positions)
    codes = []
    for step in range(1, WINDOW + 1):
        near = positions[step:] - positions[:-step] <= WINDOW
        near &= segments[step:] == segments[:-step]
        near &= found[step:] // CHOICES != found[:-step] // CHOICES  # it cannot be its own choice
        first, second = found[:-step][near], found[step:][near]
        codes += [first * len(words) + second, second * len(words) + first]
    distinct = np.unique(np.concatenate(codes))
    if len(distinct) < FEWEST_QUESTIONS:
        return None
    asked = np.random.default_rng(0).permutation(distinct)[:_MOST_QUESTIONS]
    return HeldOutTest(training, words, np.stack(np.divmod(asked, len(words)), axis=1))


def score_on(test: HeldOutTest, vectors: Vectors) -> Score:
    """The share of all questions answered right. Tied choices share the point.

    A word that the model lacks has a zero vector, so dropping hard words gains nothing.
    """
    rows = np.array([vectors.words.rows.get(word, -1) for word in test.words])
    unit = vectors.unit(rows) * (rows >= 0)[:, None]
    choices = unit.reshape(-1, CHOICES, vectors.dim)
    right = 0.0
    for start in range(0, len(test.pairs), _BATCH):
        asked, answers = test.pairs[start : start + _BATCH].T
        cosines = np.vecdot(choices[answers // CHOICES], unit[asked, None])
        is_best = cosines == cosines.max(axis=1, keepdims=True)
        right += (is_best[np.arange(len(asked)), answers % CHOICES] / is_best.sum(axis=1)).sum()
    answerable = int((rows[test.pairs] >= 0).all(axis=1).sum())
    return Score(float(right) / len(test.pairs), answerable, len(test.pairs))


def _copied(tokens: np.ndarray, is_held: np.ndarray) -> np.ndarray:
    """Which tokens lie in a held-out run that also starts in the training text."""
    hashes = np.zeros(len(tokens) - _COPIED_TOKENS + 1, np.uint64)
    for offset in range(_COPIED_TOKENS):
        hashes *= np.uint64(0x9E3779B97F4A7C15)
        hashes += tokens[offset : offset + len(hashes)].astype(np.uint64)
    starts_held = is_held[: len(hashes)]
    starts = np.flatnonzero(starts_held)[np.isin(hashes[starts_held], hashes[~starts_held])]
    copied = np.zeros(len(tokens), bool)
    for offset in range(_COPIED_TOKENS):
        copied[starts + offset] = True
    return copied
