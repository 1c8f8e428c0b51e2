"""Topic vectors for words, by latent semantic analysis of chunks (Deerwester et al. 1990).

On a small text, whole chunks give a rare word more contexts than a model's narrow window does.
"""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.senses.context_vectors import Windows, context_weights, is_toy
from engine.compute.scikit_learn import sklearn
from engine.text.corpus import Corpus

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_CHUNK = 60  # tokens at most; a chunk also ends with its segment
_MOST_TOKENS, _RUN = 1_000_000, 600  # a longer text is read in runs, spread evenly through it
_DIM = 200  # with 64, the text's main subjects leave no axes for the rest
_PRIOR_CHUNKS = 5  # added to a word's own, so that a word seen twice does not set an axis
_known: WeakKeyDictionary[Corpus, np.ndarray] = WeakKeyDictionary()


def with_topic_vectors(corpus: Corpus, windows: Windows, points: np.ndarray) -> np.ndarray:
    """Concatenate each window's point with its topic vector, at equal length."""
    table = topic_vectors(corpus)
    if table is None:
        return points
    return unit_rows(np.hstack([points, unit_rows(windows.sums(table))]))


def topic_vectors(corpus: Corpus) -> np.ndarray | None:
    """Computed once for a corpus. A toy has none, as its points are made from whole sentences."""
    if corpus not in _known and not is_toy(corpus):
        _known[corpus] = _topic_table(corpus)
    return _known.get(corpus)


def chunk_numbers(bounds: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """The chunk of each position, in a text with these bounds of segments."""
    pieces = -(-np.diff(bounds) // _CHUNK)
    segments = np.searchsorted(bounds, positions, side="right") - 1
    return (np.cumsum(pieces) - pieces)[segments] + (positions - bounds[segments]) // _CHUNK


def _topic_table(corpus: Corpus) -> np.ndarray:
    """Each frequent word's topic vector, scaled by its weight. A word in one chunk gets zero."""
    from scipy.sparse import diags_array

    weights = context_weights(corpus)
    incidence = _words_by_chunks(corpus, len(weights))
    spread = incidence.sum(axis=1)
    words = np.flatnonzero(spread >= min(2, spread.max()))
    table = diags_array(weights[words] / np.sqrt(spread[words] + _PRIOR_CHUNKS)) @ incidence[words]
    table = table @ diags_array(1 / np.sqrt((table * table).sum(axis=0) + 1e-3))
    axes = sklearn().utils.extmath.randomized_svd(table, _DIM, n_iter=4, random_state=0)[0]
    unit = unit_rows(axes)
    use = corpus.frequencies[words] * weights[words]
    directions = np.zeros((len(weights), unit.shape[1]), np.float32)
    directions[words] = unit_rows(unit - use @ unit / use.sum())
    return directions * weights[:, None]


def _words_by_chunks(corpus: Corpus, words: int) -> csr_array:
    """The binary incidence matrix of frequent words and chunks."""
    from scipy.sparse import csr_array

    step = _RUN * -(-corpus.n_tokens // _MOST_TOKENS)
    positions = (np.arange(0, corpus.n_tokens, step)[:, None] + np.arange(_RUN)).ravel()
    positions = positions[positions < corpus.n_tokens]
    positions = positions[corpus.tokens[positions] < words]
    chunks = np.unique(chunk_numbers(corpus.segment_bounds, positions), return_inverse=True)[1]
    cells = np.ones(len(positions), bool), (corpus.tokens[positions], chunks)
    return csr_array(cells, shape=(words, chunks.max() + 1)).astype(np.float32)
