"""A demonstration that a static vector is the same in any two sentences."""

from typing import NamedTuple

import numpy as np

from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.analysis.subwords.unknown_words import look_up_words
from engine.analysis_registry import analysis
from engine.errors import InputError
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus

_MARGIN = 4  # words on each side
_CANDIDATES = 30


class SentenceLookup(NamedTuple):
    row: int
    vector: np.ndarray


@analysis(lambda call: f"“{call.word}” was looked up in “{call.sentence}”.")
def vector_in_sentence(
    sentence: str, word: str, vectors: Vectors, corpus: Corpus | None = None
) -> SentenceLookup:
    """The row and vector that a word gets in a sentence. They are the same in any sentence.

    >>> vectors = engine.sample("wikipedia").vectors()
    >>> a = measures.vector_in_sentence("The bank lent it", "bank", vectors)
    >>> b = measures.vector_in_sentence("A muddy river bank", "bank", vectors)
    >>> a.row == b.row, bool((a.vector == b.vector).all())
    (True, True)
    """
    wanted = vectors.words.row(word)
    for entry in look_up_words(sentence, vectors, corpus):
        if entry.row == wanted:
            return SentenceLookup(entry.row, vectors[entry.word])
    raise InputError(f"“{sentence}” does not contain “{word}”. Put the word into both sentences.")


def two_uses(word: str, vectors: Vectors, corpus: Corpus | None = None) -> tuple[str, str]:
    """Two example phrases: the word's first and last lines, or else two dissimilar neighbours."""
    word = vectors.words[vectors.words.row(word)]
    if corpus is not None:
        first, last = corpus.positions(word)[[0, -1]].tolist()
        return _around(corpus, first), _around(corpus, last)
    near = [other for other, _ in neighbours(vectors, word, _CANDIDATES)] or [word]
    units = vectors.unit([vectors.words.row(other) for other in near])
    i, j = divmod(int(np.argmin(units @ units.T)), len(near))
    return f"{near[i]} {word}", f"{near[j]} {word}"


def _around(corpus: Corpus, position: int) -> str:
    segment = int(corpus.segment_of(np.array(position)))
    start, end = corpus.segment_bounds[segment : segment + 2]
    if end - start > 3 * _MARGIN:
        start, end = max(start, position - _MARGIN), min(end, position + _MARGIN + 1)
    return " ".join(corpus.words[row] for row in corpus.tokens[start:end])
