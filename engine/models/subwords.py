"""fastText's character n-grams (Bojanowski, Grave, Joulin and Mikolov 2017).

    ngrams("ice", 3, 4) == ["<ic", "ice", "ce>", "<ice", "ice>"]

A word's vector is the mean of its own row and its n-grams' rows. The original hashes n-grams into
2,000,000 rows. Here only n-grams that occur get a row, and those that occur in exactly the same
words share one: they would receive the same gradient at every step.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.errors import InputError
from engine.vocabulary import Vocabulary, normalise

_MOST_GAIN = 2  # only repetitive words such as "aaaa" reach it; their steps would overshoot


def ngrams(word: str, shortest: int, longest: int) -> list[str]:
    """Repeats are kept. The whole marked word is left out: that is the word's own row."""
    marked = f"<{word}>"
    sizes = range(shortest, min(longest, len(marked) - 1) + 1)
    return [marked[i : i + n] for n in sizes for i in range(len(marked) - n + 1)]


@dataclass(frozen=True, eq=False, repr=False)
class Subwords:
    words: Vocabulary
    shortest: int
    longest: int
    grams: np.ndarray  # (n-grams,) fixed-width strings, sorted
    gram_rows: np.ndarray  # (n-grams,) int32 rows of `table`
    table: np.ndarray  # (rows, dim) float32; the words' own rows come first

    @cached_property
    def _lowercase(self) -> bool:
        return all(word == word.lower() for word in self.words)

    def spelling(self, word: str) -> str:
        """The typed word as the corpus has it, or would have had it."""
        row = self.words.find(word)
        return normalise(word.strip(), self._lowercase) if row is None else self.words[row]

    def pieces(self, word: str) -> list[tuple[str, int | None]]:
        """The word's n-grams, each with its row of `table`, or None if it was never seen."""
        wanted = ngrams(self.spelling(word), self.shortest, self.longest)
        places = np.searchsorted(self.grams, np.array(wanted, self.grams.dtype))
        return [
            (gram, int(self.gram_rows[place]) if gram in self.grams[place : place + 1] else None)
            for gram, place in zip(wanted, places, strict=True)
        ]

    def unseen_vector(self, word: str) -> np.ndarray:
        rows = [row for _, row in self.pieces(word) if row is not None]
        if not rows:
            raise InputError(
                f"“{word}” has no vector: neither the word nor any of its n-grams was seen in "
                "training."
            )
        return self.table[rows].mean(axis=0)


class Inputs(NamedTuple):
    """Word w is the sum of `shares[n] * table[rows[n]]` for n from bounds[w] to bounds[w + 1]."""

    bounds: np.ndarray
    rows: np.ndarray
    shares: np.ndarray
    repeats: np.ndarray  # how often the row's n-gram occurs in the word, which scales its step


def whole_words(size: int) -> Inputs:
    """Skip-gram's inputs: each word is its own row."""
    ones = np.ones(size, np.float32)
    return Inputs(np.arange(size + 1), np.arange(size, dtype=np.int32), ones, ones)


def index_ngrams(
    words: Sequence[str], shortest: int, longest: int
) -> tuple[np.ndarray, np.ndarray, Inputs]:
    """The distinct n-grams, the row of each, and every word's rows."""
    size = len(words)
    grams, owner, gram = _occurrences(words, shortest, longest)
    # Sums of random 64-bit tags tell sets of words apart.
    tags = np.random.default_rng(0).integers(2**64, size=size, dtype=np.uint64)
    signatures = np.zeros(len(grams), np.uint64)
    np.add.at(signatures, gram, tags[owner])
    _, shared, members = np.unique(signatures, return_inverse=True, return_counts=True)
    gram_rows = (size + shared).astype(np.int32)
    members = np.r_[np.ones(size, np.int64), members]

    owner, row = np.r_[np.arange(size), owner], np.r_[np.arange(size), gram_rows[gram]]
    pairs, uses = np.unique(owner * len(members) + row, return_counts=True)
    pair_owner, pair_row = np.divmod(pairs, len(members))
    shares, repeats = uses / np.bincount(owner)[pair_owner], uses / members[pair_row]
    # A step moves a word this many times as far as skip-gram's: about 1, but 25 for "aaa…".
    gains = np.bincount(pair_owner, shares * repeats)
    inputs = Inputs(
        bounds=np.searchsorted(pair_owner, np.arange(size + 1)),
        rows=pair_row.astype(np.int32),
        shares=shares.astype(np.float32),
        repeats=(repeats / np.maximum(gains / _MOST_GAIN, 1)[pair_owner]).astype(np.float32),
    )
    return grams, gram_rows, inputs


def _occurrences(
    words: Sequence[str], shortest: int, longest: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """`ngrams` of all words at once: the distinct ones, and each occurrence's word and n-gram."""
    letters = np.frombuffer("".join(f"<{w}>" for w in words).encode("utf-32-le"), np.uint32)
    lengths = np.array([len(word) + 2 for word in words])
    owner_of_letter = np.repeat(np.arange(len(words), dtype=np.int32), lengths)
    room = np.repeat(np.cumsum(lengths), lengths) - np.arange(len(letters))
    grams: list[np.ndarray] = []
    owners, numbers = [], []
    for n in range(shortest, longest + 1):
        starts = np.flatnonzero((room >= n) & (lengths[owner_of_letter] > n))
        found = letters[starts[:, None] + np.arange(n)].view(f"<U{n}").ravel()
        distinct, number = np.unique(found, return_inverse=True)
        numbers.append(number.astype(np.int32) + sum(map(len, grams)))
        grams.append(distinct)
        owners.append(owner_of_letter[starts])
    every = np.concatenate(grams)
    order = np.argsort(every, kind="stable")
    places = np.argsort(order).astype(np.int32)
    return every[order], np.concatenate(owners), places[np.concatenate(numbers)]
