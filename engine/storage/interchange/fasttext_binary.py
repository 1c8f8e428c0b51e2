"""Reading the `.bin` file of a fastText model.

It holds a header, a dictionary, an input matrix and an output matrix, which is not needed. The
input matrix has a row for each word, and then the buckets into which n-grams are hashed.
"""

import io
import struct
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.errors import InputError
from engine.limits import require_memory
from engine.models.subwords import HashedSubwords, add_ngrams
from engine.models.vectors import Vectors
from engine.storage.serialisation import LARGEST_COORDINATE, LONGEST_NGRAM
from engine.vocabulary import Vocabulary

MAGIC = (793712314).to_bytes(4, "little")

_HEADER = struct.Struct("<4x i i 24x i i i i 12x i i i 8x q")
_MATRIX_HEADER = struct.Struct("<?qq")
_ENTRY_TAIL = 10  # after a word: a zero byte, a count of 8 bytes, and a type
_BLOCK_BYTES = 1 << 20  # also the longest word
_WORD_BYTES = 200  # of memory, besides the word's rows
_SUPERVISED = 3
_CUT_OFF = "This fastText model is cut off in its {}. Use another copy."
_DAMAGED = "This fastText model is damaged: {}. Use another copy."
_QUANTISED = (
    "This fastText model is quantised (.ftz), so it holds no exact vectors. Use the .bin or .vec "
    "file of the same model."
)


class _Header(NamedTuple):
    version: int
    dim: int
    model: int
    buckets: int
    shortest: int
    longest: int
    entries: int
    words: int
    labels: int
    pruned: int  # -1, unless quantisation has dropped buckets

    @property
    def has_ngrams(self) -> bool:
        is_old_classifier = self.version == 11 and self.model == _SUPERVISED
        return self.buckets > 0 and self.longest >= max(self.shortest, 1) and not is_old_classifier


def read_fasttext(
    stream: io.BufferedReader, limit: int, most_dim: int, tick: Callable[[], None]
) -> Vectors:
    """Read the first `limit` words and all the buckets, straight into the table that keeps them."""
    header = _read_header(stream, most_dim)
    count, buckets = min(limit, header.words), header.buckets if header.has_ngrams else 0
    require_memory(
        4 * header.dim * (2 * count + buckets) + _WORD_BYTES * count,
        f"Reading the {count:,} words and {buckets:,} n-gram rows that its header announces",
        "Keep fewer words, or use the .vec file, which has no n-grams.",
    )
    spellings = _read_dictionary(stream, header.entries, count, tick)
    quantised, *shape = _MATRIX_HEADER.unpack(_exactly(stream, _MATRIX_HEADER.size, "vectors"))
    if quantised:
        raise InputError(_QUANTISED)
    if shape != [header.words + header.buckets, header.dim]:
        raise InputError(_DAMAGED.format("its header and its vectors differ in size"))

    first_rows: dict[str, int] = {}
    for row, spelling in enumerate(spellings):
        first_rows.setdefault(spelling.decode(errors="replace"), row)
    words, size = Vocabulary(first_rows), len(first_rows)
    table = np.empty((count + buckets, header.dim), "<f4")
    _fill(table[:count], stream, tick)
    if size < count:
        table[:size] = table[list(first_rows.values())]
    table = table[: size + buckets]
    notices = _notices(words, count, header.words)
    if not buckets:
        return Vectors(words, table, notices=notices)

    unwanted = 4 * header.dim * (header.words - count)
    for start in range(0, unwanted, _BLOCK_BYTES):  # a compressed stream cannot jump
        tick()
        _exactly(stream, min(_BLOCK_BYTES, unwanted - start), "vectors")
    _fill(table[size:], stream, tick)
    subwords = HashedSubwords(words, max(header.shortest, 1), header.longest, table)
    exact = [spellings[row].decode(errors="surrogateescape") for row in first_rows.values()]
    return Vectors(words, add_ngrams(subwords, exact, tick), subwords=subwords, notices=notices)


def _read_header(stream: io.BufferedReader, most_dim: int) -> _Header:
    header = _Header(*_HEADER.unpack(_exactly(stream, _HEADER.size, "header")))
    if header.version not in (11, 12):
        raise InputError(
            f"This fastText model has format {header.version}, and only 11 and 12 can be read. "
            "Use its .vec file."
        )
    if header.pruned >= 0:
        raise InputError(_QUANTISED)
    if not 1 <= header.dim <= most_dim:
        raise InputError(_DAMAGED.format(f"its header announces {header.dim:,} dimensions"))
    sizes = header.words - 1, header.labels, header.buckets
    if min(sizes) < 0 or header.entries != header.words + header.labels:
        raise InputError(_DAMAGED.format("the sizes in its header are impossible"))
    if header.has_ngrams and header.longest > LONGEST_NGRAM:
        raise InputError(
            f"This fastText model has n-grams of {header.longest:,} characters, and at most "
            f"{LONGEST_NGRAM} can be read. Use its .vec file."
        )
    return header


def _read_dictionary(
    stream: io.BufferedReader, entries: int, count: int, tick: Callable[[], None]
) -> list[bytes]:
    """Pass all the entries, and return the first `count` words."""
    words: list[bytes] = []
    data = b""
    while entries:
        tick()
        # Every entry has a tail, so this reads nothing that follows the dictionary.
        _, zero, tail = data.partition(b"\0")
        least = entries * _ENTRY_TAIL - len(zero + tail)
        data, start = data + _exactly(stream, min(least, _BLOCK_BYTES), "list of words"), 0
        while entries and 0 <= (end := data.find(b"\0", start)) <= len(data) - _ENTRY_TAIL:
            if end == start:
                raise InputError(_DAMAGED.format("one of its words is empty"))
            if len(words) < count:
                words.append(data[start:end])
            start, entries = end + _ENTRY_TAIL, entries - 1
        data = data[start:]
        if len(data) > _BLOCK_BYTES:
            raise InputError(_DAMAGED.format("one of its words has no end"))
    return words


def _fill(rows: np.ndarray, stream: io.BufferedReader, tick: Callable[[], None]) -> None:
    step = _BLOCK_BYTES // rows[0].nbytes
    for start in range(0, len(rows), step):
        tick()
        block = rows[start : start + step]
        if stream.readinto(block.data.cast("B")) < block.nbytes:
            raise InputError(_CUT_OFF.format("vectors"))
        if not (np.abs(block) <= LARGEST_COORDINATE).all():
            raise InputError(_DAMAGED.format("a value is not a finite number"))


def _exactly(stream: io.BufferedReader, size: int, part: str) -> bytes:
    data = stream.read(size)
    if len(data) < size:
        raise InputError(_CUT_OFF.format(part))
    return data


def _notices(words: Vocabulary, count: int, announced: int) -> tuple[str, ...]:
    notices = []
    if count < announced:
        notices.append(f"Only the first {count:,} of {announced:,} words were read.")
    if len(words) < count:
        notices.append(f"Rows that repeat an earlier word were left out: {count - len(words):,}.")
    if garbled := sum("\ufffd" in word for word in words):
        notices.append(f"Words that are not valid UTF-8, shown with \ufffd: {garbled:,}.")
    return tuple(notices)
