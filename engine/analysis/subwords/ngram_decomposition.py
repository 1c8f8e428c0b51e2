"""The decomposition of a fastText vector into its n-grams.

The vector points along the sum s of its pieces z. A piece's *share* is z . s / s . s: how much of
the way along s it goes. The shares add up to 1, and a piece that pulls the other way has a negative
one.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.analysis.geometry.suggested_words import Suggestions
from engine.analysis_registry import analysis
from engine.errors import InputError
from engine.limits import MAX_TOKEN_CHARACTERS
from engine.models.subwords import NgramTable
from engine.models.vectors import Vectors

_EXAMPLES = 6
_SHORTEST_PART = 3


@dataclass(frozen=True, eq=False)
class Piece:
    text: str  # with its boundary marks
    start: int  # its first position in the marked word
    is_own_row: bool
    vector: np.ndarray | None  # times its repeats in the word; None if never seen
    other_words: int  # how many other words of the vocabulary have it
    examples: tuple[str, ...]  # the most frequent of them


@dataclass(frozen=True, eq=False)
class Pieces:
    word: str
    pieces: tuple[Piece, ...]  # the word's own row if it has one, then its distinct n-grams
    parts: tuple[str, ...] = ()  # other known words that it is spelt with, in order

    def of_part(self, part: str) -> list[str]:
        """The seen n-grams that lie within one of the `parts`."""
        marked = f"<{part}>"
        return [p.text for p in self.ngrams if p.vector is not None and p.text in marked]

    @property
    def ngrams(self) -> list[Piece]:
        return [piece for piece in self.pieces if not piece.is_own_row]

    @property
    def seen(self) -> dict[str, np.ndarray]:
        return {piece.text: piece.vector for piece in self.pieces if piece.vector is not None}

    @property
    def seen_ngrams(self) -> int:
        return sum(piece.vector is not None for piece in self.ngrams)

    def vector(self, off: Collection[str] = ()) -> np.ndarray:
        """The sum of the pieces that are not switched off."""
        if not self.seen:
            raise InputError(
                f"“{self.word}” has no vector: neither the word nor any of its n-grams was seen "
                "in training. Try a spelling closer to the words of this text."
            )
        kept = [vector for text, vector in self.seen.items() if text not in off]
        if not kept:
            raise InputError("Every piece is switched off, so there is no vector. Switch one on.")
        return np.sum(kept, axis=0)

    def shares(self, off: Collection[str] = ()) -> dict[str, float]:
        total = self.vector(off)
        scale = max(float(total @ total), 1e-24)
        return {text: float(z @ total) / scale for text, z in self.seen.items() if text not in off}


class Overlap(NamedTuple):
    only_a: list[str]
    shared: list[str]
    only_b: list[str]


@analysis("An n-gram's share of a vector is its projection on the sum of the word's pieces.")
def ngram_pieces(vectors: Vectors, word: str) -> Pieces:
    """The rows whose sum gives a word its fastText vector. The word may be an unseen one.

    >>> corpus = engine.sample("word-forms").corpus()
    >>> vectors = engine.train(corpus, engine.FastText(dim=16)).vectors
    >>> pieces = measures.ngram_pieces(vectors, "kittens")
    >>> "<kit" in pieces.seen, "tens>" in pieces.seen
    (True, False)
    """
    subwords = subwords_of(vectors)
    word = _one_word(subwords, word)
    marked, own_row = f"<{word}>", vectors.words.find(word)
    others = [f"<{other}>" for other in vectors.words if other != word]
    grams, pieces = subwords.pieces(word), []
    if own_row is not None:
        # A hashed model also has the whole of a short word as an n-gram. The two are one piece.
        rows = [own_row, *(row for gram, row in grams if gram == marked and row is not None)]
        pieces.append(Piece(marked, 0, True, subwords.table[rows].sum(axis=0), 0, ()))
        grams = [(gram, row) for gram, row in grams if gram != marked]
    for (gram, row), repeats in Counter(grams).items():
        vector = None if row is None else repeats * subwords.table[row]
        containing = [] if row is None else [other for other in others if gram in other]
        examples = tuple(other[1:-1] for other in containing[:_EXAMPLES])
        pieces.append(Piece(gram, marked.index(gram), False, vector, len(containing), examples))
    pieces.sort(key=lambda piece: (not piece.is_own_row, piece.start))
    return Pieces(word, tuple(pieces), _parts(word, vectors))


def _parts(word: str, vectors: Vectors) -> tuple[str, ...]:
    """From the left, the longest known word at each place."""
    parts, start = [], 0
    while start < len(word):
        runs = (word[start:end] for end in range(len(word), start + _SHORTEST_PART - 1, -1))
        part = next((run for run in runs if run != word and run in vectors), "")
        parts.append(part)
        start += len(part) or 1
    return tuple(dict.fromkeys(filter(None, parts)))


@analysis(lambda call: f"The character n-grams of “{call.a}” and “{call.b}” were compared.")
def shared_ngrams(vectors: Vectors, a: str, b: str) -> Overlap:
    """The two words' distinct n-grams, seen in training or not.

    >>> corpus = engine.sample("word-forms").corpus()
    >>> vectors = engine.train(corpus, engine.FastText(dim=16)).vectors
    >>> measures.shared_ngrams(vectors, "plant", "planet").shared
    ['<pl', 'pla', 'lan', '<pla', 'plan', '<plan']
    """
    subwords = subwords_of(vectors)
    of_a, of_b = (dict(subwords.pieces(_one_word(subwords, word))) for word in (a, b))
    return Overlap(
        [gram for gram in of_a if gram not in of_b],
        [gram for gram in of_a if gram in of_b],
        [gram for gram in of_b if gram not in of_a],
    )


def example_pairs(vectors: Vectors, suggested: Suggestions) -> dict[str, tuple[str, str]]:
    known = next(iter(vectors.words.near_spellings(suggested.unseen)), suggested.forms[0])
    word = suggested.forms[1]
    return {
        "An unseen form": (known, suggested.unseen),
        "Two known forms": suggested.forms,
        "A typo": (word, word[:-1] + word[-2:-1] + word[-1:]),
    }


def has_vector(vectors: Vectors, word: str) -> bool:
    """Whether the word has a row of its own or an n-gram that was seen in training."""
    pieces = vectors.subwords.pieces(word) if vectors.subwords else []
    return word in vectors or any(row is not None for _, row in pieces)


def subwords_of(vectors: Vectors) -> NgramTable:
    if vectors.subwords is None:
        raise InputError("These vectors have no n-grams. Train fastText to the end, and try again.")
    return vectors.subwords


def _one_word(subwords: NgramTable, typed: str) -> str:
    word = subwords.spelling(typed)
    if len(word) > MAX_TOKEN_CHARACTERS or len(word.split()) != 1:
        raise InputError(f"Type one word, of at most {MAX_TOKEN_CHARACTERS} characters.")
    return word
