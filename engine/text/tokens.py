"""From UTF-8 text to word numbers, each with its place in the text.

A text repeats the same few chunks (what stands between spaces) over and over. Only the distinct
ones go through ICU's word rules; array operations then expand the result to every occurrence.
"""

import re
from array import array
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from icu4py.breakers import WordBreaker

from engine.limits import MAX_TOKEN_CHARACTERS
from engine.progress import Progress
from engine.vocabulary import normalise

TOKEN_RULES = ("words", "whitespace")

_BLOCK_BYTES = 1 << 18
_SPACE = re.compile(rb"\s")


class Tokens(NamedTuple):
    words: list[str]  # in order of first appearance
    ids: np.ndarray  # int32, into `words`
    starts: np.ndarray  # uint32: the byte at which each token starts in the text
    lengths: np.ndarray  # uint16, in bytes


def split_chunk(chunk: str, rule: str, lowercase: bool) -> Iterator[tuple[str, int, int]]:
    """Each word of the chunk, normalised, with the offset and length of its bytes as written."""
    if chunk.isascii() and chunk.isalpha():
        pieces = [chunk]
    elif rule == "words":
        pieces = list(WordBreaker(chunk, "en"))
    else:
        pieces = re.split(r"(\s+)", chunk)
    offset = 0
    for piece in pieces:
        length = len(piece.encode())
        if len(piece) <= MAX_TOKEN_CHARACTERS:
            word = normalise(piece, lowercase)
            if any(map(str.isalnum, word)) if rule == "words" else word.strip():
                yield word, offset, length
        offset += length


def tokenise(text: bytes, rule: str, lowercase: bool, progress: Progress) -> Tokens:
    chunks = _ChunkTable(rule, lowercase)
    ids, starts, lengths = array("i"), array("I"), array("H")  # these grow without a copy
    start = 0
    while start < len(text):
        progress.step("Splitting into words", start / len(text))
        space = _SPACE.search(text, start + _BLOCK_BYTES)
        end = space.end() if space else len(text)
        found = chunks.expand(text[start:end], start)
        for column, values in zip((ids, starts, lengths), found, strict=True):
            column.frombytes(values.astype(column.typecode).tobytes())
        start = end
    return Tokens(list(chunks.words), np.asarray(ids), np.asarray(starts), np.asarray(lengths))


class _ChunkTable(dict[bytes, int]):
    """Numbers each distinct chunk as it is met, and keeps its tokens."""

    def __init__(self, rule: str, lowercase: bool) -> None:
        self.rule, self.lowercase = rule, lowercase
        self.words: dict[str, int] = {}
        self.bounds = array("i", [0])  # chunk n owns entries bounds[n] to bounds[n + 1]
        self.entries = array("i")  # word, offset and length of each

    def __missing__(self, chunk: bytes) -> int:
        for word, offset, length in split_chunk(chunk.decode(), self.rule, self.lowercase):
            self.entries.extend((self.words.setdefault(word, len(self.words)), offset, length))
        self.bounds.append(len(self.entries) // 3)
        return self.setdefault(chunk, len(self))

    def expand(self, block: bytes, base: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Ids, starts and lengths of the tokens of a block that starts at byte `base`."""
        codes = np.frombuffer(b" " + block, np.uint8)
        space = (codes == 32) | ((codes >= 9) & (codes <= 13))  # where `bytes.split` cuts
        places = base + np.flatnonzero(space[:-1] & ~space[1:])
        numbers = np.fromiter(map(self.__getitem__, block.split()), np.int64, len(places))
        bounds = np.frombuffer(self.bounds, np.int32)
        first = bounds[numbers]
        sizes = bounds[numbers + 1] - first
        entry = np.repeat(first - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        ids, offsets, lengths = np.frombuffer(self.entries, np.int32).reshape(-1, 3).take(entry, 0).T
        return ids, np.repeat(places, sizes) + offsets, lengths
