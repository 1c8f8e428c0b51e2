"""The tokeniser, which turns UTF-8 text into word ids with byte offsets.

A text repeats the same few chunks (strings between spaces) over and over. Only the distinct
ones go through the word rule; array operations then expand the result to every occurrence.
"""

import re
from array import array
from typing import NamedTuple

import numpy as np

from engine.compute.kernels import bare_kernel
from engine.progress import Progress
from engine.text.words.token_rule import Rule

_BLOCK_BYTES = 1 << 18
_SPACE = re.compile(rb"\s")


class Tokens(NamedTuple):
    words: list[str]  # in order of first appearance
    ids: np.ndarray  # int32, into `words`
    starts: np.ndarray  # uint32: the byte at which each token starts in the text
    lengths: np.ndarray  # uint16, in bytes


def tokenise(text: bytes, rule: Rule, progress: Progress) -> Tokens:
    chunks = _ChunkTable(rule)
    ids, starts, lengths = array("i"), array("I"), array("H")  # these grow without a copy
    start = 0
    while start < len(text):
        progress.step("Splitting into words", start / len(text))
        space = _SPACE.search(text, start + _BLOCK_BYTES)
        end = space.end() if space else len(text)
        found = chunks.expand(text[start:end] + b" ", start)
        for column, values in zip((ids, starts, lengths), found, strict=True):
            column.frombytes(values.astype(column.typecode).tobytes())
        start = end
    return Tokens(list(chunks.words), np.asarray(ids), np.asarray(starts), np.asarray(lengths))


class _ChunkTable:
    """Numbers each distinct chunk as it is met, and keeps its tokens.

    A Python dict takes five times as long as the hash table here, and Arrow's takes 50 MB to load.
    """

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.words: dict[str, int] = {}
        self.hashes = array("Q")  # of chunk 0, 1, ...
        self.slots = np.zeros((0, 2), np.uint64)
        self.bounds = array("i", [0])  # chunk n owns entries bounds[n] to bounds[n + 1]
        self.entries = array("i")  # word, offset and length of each

    def expand(self, block: bytes, base: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Ids, starts and lengths of the tokens of a block that starts at byte `base`."""
        codes = np.frombuffer(block, np.uint8)
        edges = np.flatnonzero(np.diff(codes > ord(" "), prepend=False)).reshape(-1, 2)
        numbers = self._numbers(block, edges)
        bounds = np.frombuffer(self.bounds, np.int32)
        first = bounds[numbers]
        sizes = bounds[numbers + 1] - first
        entry = np.repeat(first - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        ids, offsets, lengths = (
            np.frombuffer(self.entries, np.int32).reshape(-1, 3).take(entry, 0).T
        )
        return ids, base + np.repeat(edges[:, 0], sizes) + offsets, lengths

    def _numbers(self, block: bytes, edges: np.ndarray) -> np.ndarray:
        known = len(self.hashes)
        if len(self.slots) < 1.5 * (known + len(edges)):
            self.slots = np.zeros((4 << (known + len(edges)).bit_length() - 1, 2), np.uint64)
            _look_up(np.array(self.hashes, np.uint64), self.slots, 0, np.empty(known, np.int64))
        hashes, numbers = np.empty(len(edges), np.uint64), np.empty(len(edges), np.int64)
        _hash(np.frombuffer(block, np.uint8), edges, hashes)
        _look_up(hashes, self.slots, known, numbers)
        new = np.flatnonzero(numbers >= known)
        new = new[np.unique(numbers[new], return_index=True)[1]]
        self.hashes.extend(hashes[new].tolist())
        words, entries = self.words, self.entries
        for start, end in edges[new].tolist():
            chunk = block[start:end].decode()
            for word, offset, length in self.rule.split(chunk):
                entries.extend((words.setdefault(word, len(words)), offset, length))
            self.bounds.append(len(entries) // 3)
        return numbers


@bare_kernel
def _hash(codes: np.ndarray, edges: np.ndarray, hashes: np.ndarray) -> None:
    """64-bit FNV-1a. Among ten million distinct chunks, a collision has odds of 3 in a million."""
    for n in range(len(edges)):
        value = np.uint64(0xCBF29CE484222325)
        for place in range(np.uint64(edges[n, 0]), np.uint64(edges[n, 1])):
            value = (value ^ np.uint64(codes[place])) * np.uint64(0x100000001B3)
        hashes[n] = value


@bare_kernel
def _look_up(hashes: np.ndarray, slots: np.ndarray, known: int, numbers: np.ndarray) -> None:
    """Open addressing. A slot holds a hash and its number + 1; new hashes count on from `known`."""
    mask, one = np.uint64(len(slots) - 1), np.uint64(1)
    for n in range(len(hashes)):
        slot = (hashes[n] ^ (hashes[n] >> np.uint64(32))) & mask
        while slots[slot, 1] and slots[slot, 0] != hashes[n]:
            slot = (slot + one) & mask
        if not slots[slot, 1]:
            known += 1
            slots[slot, 0], slots[slot, 1] = hashes[n], known
        numbers[n] = slots[slot, 1] - one
