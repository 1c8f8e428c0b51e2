"""Indexes that let thousands of wildcards and phrases be matched without a full scan for each."""

import fnmatch
import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from engine.compute.kernels import bare_kernel
from engine.errors import InputError
from engine.text.corpus import Corpus

_PIECE = re.compile(r"\\(.)|([*?])|(.)", re.DOTALL)
_LAST_CHARACTER = chr(0x10FFFF)
_MOST_TESTS, _MOST_SCANS = 3_000_000, 15  # words, or whole vocabularies if that is more


class WildcardIndex:
    """Narrows a pattern to the words with its start, its end or its longest run of letters."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._tests_left = max(_MOST_TESTS, _MOST_SCANS * len(words))

    def matching(self, pattern: str, among: Collection[int] | None = None) -> frozenset[int]:
        """The rows of the words that fit, of all or `among` some rows."""
        runs, glob = [""], ""
        for escaped, wildcard, plain in _PIECE.findall(pattern):
            if wildcard:
                runs.append("")
            runs[-1] += escaped or plain
            glob += wildcard or re.sub(r"([*?[])", r"[\1]", escaped or plain)
        rows = self._candidates(runs) if among is None else among
        self._tests_left -= len(rows)
        if self._tests_left < 0:
            raise InputError("The wildcards (* and ?) match too many words. Add more letters.")
        if not rows or (among is None and glob == f"{runs[0]}*"):
            return frozenset(rows)
        matches = re.compile(fnmatch.translate(glob)).match
        return frozenset(row for row in rows if matches(self._words[row]))

    def _candidates(self, runs: list[str]) -> Collection[int]:
        if runs[0]:
            return _starting_with(runs[0], *self._by_start)
        if runs[-1]:
            return _starting_with(runs[-1][::-1], *self._by_end)
        if not (longest := max(runs, key=len)):
            return range(len(self._words))
        text, ends = self._joined
        places = [found.start() for found in re.finditer(re.escape(longest), text)]
        return set(np.searchsorted(ends, places, side="right").tolist())

    @cached_property
    def _by_start(self) -> tuple[Sequence[str], list[int]]:
        return _sorted_rows(self._words)

    @cached_property
    def _by_end(self) -> tuple[Sequence[str], list[int]]:
        return _sorted_rows([word[::-1] for word in self._words])

    @cached_property
    def _joined(self) -> tuple[str, np.ndarray]:
        return "\n".join(self._words), np.cumsum([len(word) + 1 for word in self._words])


def _sorted_rows(words: Sequence[str]) -> tuple[Sequence[str], list[int]]:
    return words, sorted(range(len(words)), key=words.__getitem__)


def _starting_with(start: str, words: Sequence[str], order: list[int]) -> list[int]:
    first = bisect_left(order, start, key=words.__getitem__)
    return order[first : bisect_left(order, start + _LAST_CHARACTER, first, key=words.__getitem__)]


class PositionIndex:
    """An inverted index of some words, or of all, made in one pass over the text."""

    def __init__(self, corpus: Corpus, rows: Collection[int] | None = None) -> None:
        wanted = np.full(len(corpus.words), rows is None)
        wanted[list(rows or ())] = True
        self._bounds = np.r_[0, np.cumsum(corpus.frequencies * wanted)]
        self._positions = np.empty(self._bounds[-1], np.uint32)
        _sort_by_word(corpus.tokens, wanted, self._bounds.copy(), self._positions)

    def of(self, rows: Collection[int]) -> np.ndarray:
        """The positions of one word after another. There must be at least one word."""
        parts = [self._positions[self._bounds[row] : self._bounds[row + 1]] for row in rows]
        return np.concatenate(parts, dtype=np.int64)


@bare_kernel
def _sort_by_word(
    tokens: np.ndarray, wanted: np.ndarray, next_free: np.ndarray, positions: np.ndarray
) -> None:
    for position in range(len(tokens)):
        row = np.uint64(tokens[position])
        if wanted[row]:
            positions[next_free[row]] = position
            next_free[row] += 1
