"""fastText's character n-grams (Bojanowski, Grave, Joulin and Mikolov 2017).

    ngrams("ice", 3, 4) == ["<ic", "ice", "ce>", "<ice", "ice>"]

A word's vector is the mean of its own row and its n-grams' rows. The original hashes n-grams into
2,000,000 rows. Here only n-grams that occur get a row, and those that occur in exactly the same
words share one: they would receive the same gradient at every step. A model that the original
trained keeps its hashed rows, which are called buckets.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.errors import InputError
from engine.vocabulary import Vocabulary, normalise

_MOST_GAIN = 2  # only repetitive words such as "aaaa" reach it; their steps would overshoot
_BLOCK_WORDS = 5000
_END_OF_LINE = "</s>"  # fastText gives this token no n-grams


def ngrams(word: str, shortest: int, longest: int) -> list[str]:
    """Repeats are kept. The whole marked word is left out: that is the word's own row."""
    marked = f"<{word}>"
    sizes = range(shortest, min(longest, len(marked) - 1) + 1)
    return [marked[i : i + n] for n in sizes for i in range(len(marked) - n + 1)]


class NgramTable(ABC):
    words: Vocabulary
    shortest: int
    longest: int
    table: np.ndarray  # (rows, dim) float32; the words' own rows come first

    @cached_property
    def _lowercase(self) -> bool:
        return all(word == word.lower() for word in self.words)

    def spelling(self, word: str) -> str:
        """The typed word as the corpus has it, or would have had it."""
        row = self.words.find(word)
        return normalise(word.strip(), self._lowercase) if row is None else self.words[row]

    @abstractmethod
    def pieces(self, word: str) -> list[tuple[str, int | None]]:
        """The word's n-grams, each with its row of `table`, or None if it was never seen."""

    def unseen_vector(self, word: str) -> np.ndarray:
        rows = [row for _, row in self.pieces(word) if row is not None]
        if not rows:
            raise InputError(
                f"“{word}” has no vector: neither the word nor any of its n-grams was seen in "
                "training."
            )
        return self.table[rows].mean(axis=0)


@dataclass(frozen=True, eq=False, repr=False)
class Subwords(NgramTable):
    """The n-grams that occurred in training."""

    words: Vocabulary
    shortest: int
    longest: int
    grams: np.ndarray  # (n-grams,) fixed-width strings, sorted
    gram_rows: np.ndarray  # (n-grams,) int32 rows of `table`
    table: np.ndarray

    def pieces(self, word: str) -> list[tuple[str, int | None]]:
        wanted = ngrams(self.spelling(word), self.shortest, self.longest)
        places = np.searchsorted(self.grams, np.array(wanted, self.grams.dtype))
        return [
            (gram, int(self.gram_rows[place]) if gram in self.grams[place : place + 1] else None)
            for gram, place in zip(wanted, places, strict=True)
        ]


@dataclass(frozen=True, eq=False, repr=False)
class HashedSubwords(NgramTable):
    """The original's buckets. Every n-gram has one, whether or not it was seen in training."""

    words: Vocabulary
    shortest: int
    longest: int
    table: np.ndarray

    @property
    def buckets(self) -> int:
        return len(self.table) - len(self.words)

    def pieces(self, word: str) -> list[tuple[str, int | None]]:
        grams = self.ngrams(self.spelling(word))
        return list(zip(grams, self.rows(grams).tolist(), strict=True))

    def ngrams(self, word: str) -> list[str]:
        """The original counts the whole marked word as an n-gram, but not a mark by itself."""
        if word == _END_OF_LINE:
            return []
        grams = list(word) if self.shortest == 1 else []
        grams += ngrams(word, max(self.shortest, 2), self.longest)
        return [*grams, f"<{word}>"] if self.shortest <= len(word) + 2 <= self.longest else grams

    def rows(self, grams: Sequence[str]) -> np.ndarray:
        """Each n-gram's row, by the 32-bit FNV-1a hash of its UTF-8 bytes, taken as signed."""
        encoded = np.array([gram.encode(errors="surrogateescape") for gram in grams], "S")
        hashes = np.full(len(grams), 2166136261, np.uint32)
        for column in encoded.view(np.int8).reshape(-1, encoded.itemsize).T:
            mixed = (hashes ^ column.astype(np.uint32)) * np.uint32(16777619)
            hashes = np.where(column != 0, mixed, hashes)  # zeros pad the shorter n-grams
        return len(self.words) + hashes.astype(np.int64) % self.buckets


def add_ngrams(
    subwords: HashedSubwords, spellings: Sequence[str], tick: Callable[[], None]
) -> np.ndarray:
    """The vectors of the known words: each is the mean of its own row and its n-grams' rows."""
    from scipy.sparse import csr_array

    table = subwords.table
    matrix = table[: len(spellings)].copy()
    for start in range(0, len(spellings), _BLOCK_WORDS):
        tick()
        grams = list(map(subwords.ngrams, spellings[start : start + _BLOCK_WORDS]))
        rows = subwords.rows([gram for of_word in grams for gram in of_word])
        bounds = np.cumsum([0, *map(len, grams)])
        uses = csr_array((np.ones(len(rows), np.float32), rows, bounds), (len(grams), len(table)))
        block = matrix[start : start + _BLOCK_WORDS]
        block += uses @ table
        block /= 1 + np.diff(bounds)[:, None]
    return matrix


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
