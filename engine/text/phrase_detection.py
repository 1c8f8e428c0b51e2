"""Phrase detection, which joins collocations into single tokens: new york -> new_york.

A pair is a phrase if its normalised pointwise mutual information is high:
log(P(a b) / (P(a) P(b))) / -log P(a b), which is 0 by chance and 1 if the two always co-occur.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.limits import require_memory
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.language import function_words
from engine.text.token_filters import is_number

MIN_PHRASE_COUNT = 5
MIN_PHRASE_SCORE = 0.5

_BLOCK = 1 << 21
_STAGE = "Joining phrases"


def join_phrases(corpus: Corpus, *, progress: Progress = SILENT) -> Corpus:
    """Join phrases in two passes, so that new_york can grow into new_york_city."""
    require_memory(
        36 * corpus.n_tokens, _STAGE, "Turn off “Join frequent phrases”, or use less text."
    )
    return _join_pairs(_join_pairs(corpus, progress.part(0, 0.5)), progress.part(0.5, 1))


def _join_pairs(corpus: Corpus, progress: Progress) -> Corpus:
    keys, scores = _phrases(corpus, progress.part(0, 0.5))
    if len(keys) == 0:
        return corpus
    found = []
    for positions, pairs in _adjacent_pairs(corpus, progress.part(0.5, 1)):
        nearest = np.minimum(np.searchsorted(keys, pairs), len(keys) - 1)
        found.append(np.stack([positions, nearest])[:, keys[nearest] == pairs])
    starts, phrases = np.concatenate(found, axis=1)
    starts, phrases = np.stack([starts, phrases])[:, _resolve_overlaps(starts, scores[phrases])]

    words = dict(corpus.words.rows)  # the text may already hold “new_york”
    names = (f"{corpus.words[a]}_{corpus.words[b]}" for a, b in np.c_[divmod(keys, len(words))])
    rows = np.array([words.setdefault(name, len(words)) for name in names])
    tokens, lengths = corpus.tokens.copy(), corpus.token_lengths.copy()
    tokens[starts] = rows[phrases]
    lengths[starts] += lengths[starts + 1] + 1
    keep = np.ones(corpus.n_tokens, bool)
    keep[starts + 1] = False
    return replace(corpus, token_lengths=lengths).relabelled(list(words), tokens).filtered(keep)


def _phrases(corpus: Corpus, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted keys of the pairs that are phrases, and their scores."""
    blocks = [
        np.unique(pairs, return_counts=True) for _, pairs in _adjacent_pairs(corpus, progress)
    ]
    keys, places = np.unique(np.concatenate([keys for keys, _ in blocks]), return_inverse=True)
    counts = np.bincount(places, np.concatenate([counts for _, counts in blocks]))
    keys, counts = keys[counts >= MIN_PHRASE_COUNT], counts[counts >= MIN_PHRASE_COUNT]
    p_a, p_b = (corpus.frequencies[w] / corpus.n_tokens for w in divmod(keys, len(corpus.words)))
    p_pair = counts / corpus.n_tokens
    scores = np.log(p_pair / (p_a * p_b)) / -np.log(p_pair)
    return keys[scores >= MIN_PHRASE_SCORE], scores[scores >= MIN_PHRASE_SCORE]


def _adjacent_pairs(corpus: Corpus, progress: Progress) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield blocks of positions and keys for content words joined by a space or hyphen."""
    listed = function_words(corpus.language or "en")
    content = np.array([w.lower() not in listed and not is_number(w) for w in corpus.words])
    content &= corpus.frequencies >= MIN_PHRASE_COUNT
    text = np.frombuffer(corpus.text, np.uint8)
    for first in range(0, corpus.n_tokens, _BLOCK):
        progress.step(_STAGE, first / corpus.n_tokens)
        block = slice(first, first + _BLOCK + 1)
        tokens, starts = corpus.tokens[block].astype(np.int64), corpus.token_starts[block]
        ends = (starts + corpus.token_lengths[block])[:-1]
        touching = (starts[1:] == ends + 1) & np.isin(text[ends], list(b" -"))
        left, right = tokens[:-1], tokens[1:]
        places = np.flatnonzero(touching & content[left] & content[right] & (left != right))
        yield first + places, left[places] * len(corpus.words) + right[places]


def _resolve_overlaps(starts: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Mark the pairs to join. Of two that overlap, the higher score wins, or the first in a tie."""
    overlap = np.diff(starts) == 1
    beaten = np.zeros(len(starts), bool)
    beaten[:-1] |= overlap & (scores[1:] > scores[:-1])
    beaten[1:] |= overlap & (scores[1:] <= scores[:-1])
    return ~beaten
