"""Near-duplicate documents, and lines that repeat an earlier one.

MinHash proposes for each document the earlier one that is most like it, in linear time. The pair
is then checked word by word, so a document is never called a near duplicate by chance.
"""

import numpy as np

from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.data_quality.spans import (
    hash_integers,
    mask_of,
    run_hashes,
    span_hashes,
    span_positions,
)

NEAR_SHARE = 0.8  # the share of both documents' words that must be in shared n-grams
_SHORTEST_DOCUMENT, _SHORTEST_LINE = 6, 8
_BANDS = 16  # of two hashes each
_LEAST_AGREEMENT = 0.3
_STAGE = "Looking for near duplicates"


def repeated_lines(corpus: Corpus) -> np.ndarray:
    """A mask of the positions in lines that have the words of an earlier line."""
    lengths = np.diff(corpus.segment_bounds)
    repeats = lengths >= _SHORTEST_LINE
    repeats[np.unique(span_hashes(corpus, corpus.segment_bounds), return_index=True)[1]] = False
    return np.repeat(repeats, lengths)


def nearly_copied_from(
    corpus: Corpus, ignored: np.ndarray, progress: Progress = SILENT
) -> np.ndarray:
    """For each document, an earlier one that it nearly repeats; else -1.

    The `ignored` positions do not count: a long footer does not make two short posts alike.
    """
    tokens = corpus.tokens[~ignored]
    bounds = corpus.document_bounds - np.flatnonzero(ignored).searchsorted(corpus.document_bounds)
    sources = np.full(len(bounds) - 1, -1)
    eligible = np.flatnonzero(np.diff(bounds) >= _SHORTEST_DOCUMENT)
    if len(eligible) > 1:
        nearest = _most_similar_earlier(_signatures(tokens, bounds, eligible, progress))
        later, earlier = eligible[nearest >= 0], eligible[nearest[nearest >= 0]]
        progress.step(_STAGE, 0.8)
        alike = _are_alike(tokens, bounds, later, earlier)
        sources[later[alike]] = earlier[alike]
    return sources


def _signatures(
    tokens: np.ndarray, bounds: np.ndarray, documents: np.ndarray, progress: Progress
) -> np.ndarray:
    """Return the MinHash signatures of the documents' bigrams, shaped (documents, hashes)."""
    pairs = (run_hashes(tokens, 2) >> np.uint64(32)).astype(np.uint32)
    edges = np.c_[bounds[documents], bounds[documents + 1] - 1].ravel()
    columns = []
    for number, factor in enumerate(hash_integers(np.arange(2 * _BANDS)) >> np.uint64(32)):
        progress.step(_STAGE, 0.3 * number / _BANDS)
        columns.append(np.minimum.reduceat(pairs * (np.uint32(factor) | 1), edges)[::2].copy())
    return np.stack(columns, axis=1)


def _most_similar_earlier(signatures: np.ndarray) -> np.ndarray:
    """Find each row's most similar earlier row, among its neighbours that share a band."""
    nearest = np.full(len(signatures), -1)
    best = np.full(len(signatures), _LEAST_AGREEMENT)
    for band in signatures.view(np.uint64).T:
        order = np.argsort(band, kind="stable")
        same = np.flatnonzero(np.diff(band[order]) == 0)
        later, earlier = order[same + 1], order[same]
        agreement = (signatures[later] == signatures[earlier]).mean(axis=1)
        better = agreement > best[later]
        nearest[later[better]], best[later[better]] = earlier[better], agreement[better]
    return nearest


def _are_alike(tokens: np.ndarray, bounds: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Compare pairs by n-grams of 3 to 6 words, as longer documents share more by chance."""
    sizes = np.diff(bounds)
    shorter, both = np.minimum(sizes[a], sizes[b]), sizes[a] + sizes[b]
    lengths = np.where(2 * shorter >= NEAR_SHARE * both, np.clip(shorter // 6, 3, 6), 0)
    alike = np.zeros(len(a), bool)
    for length in np.unique(lengths[lengths > 0]).tolist():
        pairs = np.flatnonzero(lengths == length)
        documents = a[pairs], b[pairs]
        sides = [_ngrams(tokens, bounds[side], sizes[side], length) for side in documents]
        covered = np.zeros(len(pairs))
        for (hashes, starts, owners), (others, _, _) in (sides, sides[::-1]):
            others = np.sort(others)
            shared = starts[others[others.searchsorted(hashes) % len(others)] == hashes]
            covered += np.bincount(owners, mask_of(len(owners), shared, shared + length))
        alike[pairs] = covered >= NEAR_SHARE * both[pairs]
    return alike


def _ngrams(
    tokens: np.ndarray, starts: np.ndarray, sizes: np.ndarray, length: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Concatenate documents; return their n-grams' hashes and starts, and each token's document.

    A hash includes the document's index, so that only the two documents of a pair can share one.
    """
    owners = np.repeat(np.arange(len(sizes)), sizes)
    whole = span_positions(np.cumsum(sizes) - sizes, sizes - length + 1)
    hashes = run_hashes(tokens[span_positions(starts, sizes)], length) + hash_integers(owners)
    return hashes[whole], whole, owners
