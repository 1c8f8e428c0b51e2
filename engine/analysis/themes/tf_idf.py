"""The units of text that are clustered into themes, and their TF-IDF weights."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus
from engine.text.language import non_content_mask
from engine.text.structure import passages

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_MANY_DOCUMENTS = 20
_ONE_SUBJECT = 1500  # tokens: among many documents, one of this length is taken whole
_LONG_AMONG_SHORT = 5000  # its passages would be alike enough to take a theme for themselves
_MOST_WORDS = 30_000


@dataclass(frozen=True, eq=False)
class TfIdf:
    words: list[str]  # content words that occur in two units or more
    weights: csr_array  # (units, words), rows of length 1, or 0 without any such word
    directions: np.ndarray  # (words, dim) unit vectors; 0 for a word without one


def theme_units(corpus: Corpus) -> np.ndarray:
    """The units' bounds. Short documents stay whole if they are many; the rest is in passages."""
    cuts, documents = passages(corpus), np.unique(corpus.document_bounds)
    if len(documents) <= _MANY_DOCUMENTS:
        return cuts
    sizes = np.diff(documents)
    longest_whole = _LONG_AMONG_SHORT if np.median(sizes) <= _ONE_SUBJECT else _ONE_SUBJECT
    lengths = sizes[np.searchsorted(documents, cuts[:-1], side="right") - 1]
    return np.union1d(documents, cuts[:-1][lengths > longest_whole])


def tf_idf_weights(corpus: Corpus, bounds: np.ndarray, vectors: Vectors) -> TfIdf:
    """A word that a unit has n times weighs (1 + log n) · log(units / units that have it)."""
    from scipy.sparse import csr_array

    size = min(int((corpus.frequencies > 1).sum()), _MOST_WORDS)
    units = len(bounds) - 1
    is_content = np.zeros(len(corpus.words), bool)
    is_content[:size] = ~non_content_mask(corpus.words[:size], corpus.language)
    places = np.flatnonzero(is_content[corpus.tokens])
    cells = np.ones(len(places), np.float32), corpus.tokens[places], places.searchsorted(bounds)
    table = csr_array(cells, (units, max(size, 1)))
    table.sum_duplicates()

    spread = np.bincount(table.indices, minlength=size)
    rows = np.flatnonzero(spread > 1)
    table = table[:, rows]
    rarity = np.log((1 + units) / spread[rows]).astype(np.float32)
    table.data = (1 + np.log(table.data)) * rarity[table.indices]
    table.data /= np.repeat(np.sqrt(table.power(2).sum(axis=1)), np.diff(table.indptr))
    words = [corpus.words[row] for row in rows.tolist()]
    return TfIdf(words, table, _directions(words, vectors))


def _directions(words: list[str], vectors: Vectors) -> np.ndarray:
    rows = np.array([-1 if (row := vectors.words.find(w)) is None else row for w in words], int)
    return np.where(rows[:, None] >= 0, unit_rows(vectors.matrix[rows]), np.float32(0))
