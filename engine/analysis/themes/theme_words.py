"""What describes a theme: its words, its typical units, and whether it is only dialogue."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.themes.tf_idf import TfIdf
from engine.text.corpus import Corpus
from engine.text.direct_speech import speech_mask
from engine.text.nouns import noun_scores
from engine.text.proper_names import capitals_and_names

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_WORDS, _TYPICAL = 20, 10
_LEAST_FACTOR = 0.3  # "cancelled" does say what a short post is about
SPEECH_SHARE, NOUN_RATE = 0.6, 0.9


def distinctive_words(
    weighted: TfIdf, labels: np.ndarray, factors: np.ndarray | float = 1
) -> list[list[str]]:
    """For each theme, the words that weigh much in many of its units, and less outside it."""
    member = labels[:, None] == np.arange(labels.max() + 1)
    sums, sizes = weighted.weights.T @ member.astype(np.float32), member.sum(axis=0)
    spread = weighted.weights.sign().T @ member.astype(np.float32)
    here = sums / np.maximum(sizes, 1)
    elsewhere = (sums.sum(axis=1, keepdims=True) - sums) / np.maximum(sizes.sum() - sizes, 1)
    leads = (here * (here - elsewhere) / (here + elsewhere + 1e-12) * spread / (spread + 4)).T
    found = []
    for lead in leads * factors:
        best = np.argsort(-lead, kind="stable")[:_WORDS].tolist()
        found.append([weighted.words[row] for row in best if lead[row] > 0])
    return found


def noun_factors(corpus: Corpus, words: list[str]) -> np.ndarray:
    """Factors for `distinctive_words` that put nouns and names first."""
    rows = np.array([corpus.words.row(word) for word in words], int)
    capital, _ = capitals_and_names(corpus, rows)
    return np.clip(capital + noun_scores(corpus, rows), _LEAST_FACTOR, 1)


def only_dialogue(
    corpus: Corpus, bounds: np.ndarray, labels: np.ndarray, nouns: TfIdf
) -> list[bool]:
    """Whether each theme is mostly direct speech, and has fewer nouns than the other themes."""
    spoken = np.add.reduceat(speech_mask(corpus), bounds[:-1], dtype=np.int64)
    tokens, speech, things = (
        np.bincount(labels + 1, values)[1:]
        for values in (np.diff(bounds), spoken, nouns.weights.sign() @ nouns.factors)
    )
    elsewhere = (things.sum() - things) / np.maximum(tokens.sum() - tokens, 1)
    return ((speech >= SPEECH_SHARE * tokens) & (things < NOUN_RATE * elsewhere * tokens)).tolist()


def typical_rows(weights: csr_array) -> np.ndarray:
    """The rows nearest to their mean, with a penalty for those shorter than the median."""
    sizes = np.diff(weights.indptr)
    closeness = weights @ unit_rows(weights.sum(axis=0)) * np.minimum(1, sizes / np.median(sizes))
    return np.argsort(-closeness, kind="stable")[:_TYPICAL]
