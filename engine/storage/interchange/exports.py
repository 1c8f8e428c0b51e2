"""Vectors and counts in the formats of other tools. docs/exports.md shows how to load each."""

import gzip
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from engine.compute.kernels import team
from engine.counts.count_matrix import Counts
from engine.errors import require_choice
from engine.models.vectors import Vectors
from engine.storage.zip_container import replacing

VECTOR_FORMATS = ("glove", "word2vec", "word2vec-binary")

_BLOCK_VALUES = 1 << 19
_SEPARATOR = re.compile(r"[ \t\r\n\v\f]")
_BLANK = re.compile(r"[\s\ufeff]+")  # the Projector skips blank lines, which shifts the labels
_STANFORD_WORDS = {"<unk>": "<raw_unk>"}  # Stanford's tool reserves <unk> and aborts on it
_STANFORD_CELL = np.dtype([("word", "<i4"), ("context", "<i4"), ("count", "<f8")])


def write_vectors(vectors: Vectors, path: str | Path, format: str | None = None) -> None:
    """By default `.bin` is word2vec binary, and all else word2vec text. `.gz` compresses.

    >>> vectors = engine.train(engine.sample("royals").corpus()).vectors
    >>> engine.write_vectors(vectors, "royals.bin")
    >>> bool((engine.read_vectors("royals.bin").matrix == vectors.matrix).all())
    True
    """
    path = Path(path)
    binary = path.name.removesuffix(".gz").endswith(".bin")
    format = format or ("word2vec-binary" if binary else "word2vec")
    require_choice("format", format, VECTOR_FORMATS)
    with replacing(path) as file:
        packing: Any = (
            gzip.GzipFile("", "wb", 1, file) if path.suffix == ".gz" else nullcontext(file)
        )
        with packing as stream:
            _put_vectors(vectors, stream, format)


def _put_vectors(vectors: Vectors, file: IO[bytes], format: str) -> None:
    if format != "glove":
        file.write(b"%d %d\n" % vectors.matrix.shape)
    if format == "word2vec-binary":
        rows: Iterator[bytes] = (row.astype("<f4").tobytes() for row in vectors.matrix)
    else:
        rows = _text_rows(vectors.matrix, " ")
    for word, row in zip(_fields(vectors.words), rows, strict=True):
        file.write(b"%b %b\n" % (word, row))


def _put_projector(vectors: Vectors, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("vectors.tsv", "w", force_zip64=True) as member:
            for row in _text_rows(vectors.matrix, "\t"):
                member.write(row + b"\n")
        # With one column of metadata, the Projector expects no header.
        blank_words = filter(_BLANK.fullmatch, vectors.words)
        blanks = {word: "".join(f"U+{ord(c):04X}" for c in word) for word in blank_words}
        archive.writestr("metadata.tsv", _word_list(vectors.words, blanks))


def _put_scipy(counts: Counts, file: IO[bytes]) -> None:
    from scipy.sparse import save_npz

    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("counts.npz", "w", force_zip64=True) as member:
            save_npz(member, counts.matrix, compressed=False)
        archive.writestr("words.txt", _word_list(counts.words))


def _put_stanford(counts: Counts, file: IO[bytes]) -> None:
    matrix = counts.matrix
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("cooccurrence.bin", "w", force_zip64=True) as member:
            for start in range(0, matrix.nnz, _BLOCK_VALUES):
                places = np.arange(start, min(start + _BLOCK_VALUES, matrix.nnz))
                cells = np.empty(len(places), _STANFORD_CELL)  # its ids start at 1
                cells["word"] = np.searchsorted(matrix.indptr, places, side="right")
                cells["context"], cells["count"] = matrix.indices[places] + 1, matrix.data[places]
                member.write(cells.tobytes())
        entries = zip(
            _fields(counts.words, _STANFORD_WORDS), counts.frequencies.tolist(), strict=True
        )
        archive.writestr("vocab.txt", b"".join(b"%b %d\n" % entry for entry in entries))


def _text_rows(matrix: np.ndarray, separator: str) -> Iterator[bytes]:
    """Format each row with the fewest digits that preserve a float32 exactly."""
    step = max(1, _BLOCK_VALUES // matrix.shape[1])
    with team(None) as workers:
        for start in range(0, len(matrix), step):
            blocks = np.array_split(matrix[start : start + step], workers.size)
            for text in workers.run(partial(_block_as_text, blocks, separator)):
                yield from text.splitlines()


def _block_as_text(blocks: list[np.ndarray], separator: str, number: int) -> bytes:
    import pyarrow as pa
    from pyarrow import csv

    block, text = np.ascontiguousarray(blocks[number].T, np.float32), BytesIO()
    buffers = ([None, pa.py_buffer(column)] for column in block)  # `pa.array` would import pandas
    columns = [pa.Array.from_buffers(pa.float32(), block.shape[1], each) for each in buffers]
    options = csv.WriteOptions(include_header=False, delimiter=separator)
    csv.write_csv(pa.Table.from_arrays(columns, [""] * len(columns)), text, options)
    return text.getvalue()


def _fields(words: Sequence[str], replacements: Mapping[str, str] | None = None) -> Iterator[bytes]:
    """Yield the words with spaces replaced, since other tools split on them. They stay distinct."""
    taken = set(words)
    for word in words:
        field = (replacements or {}).get(word) or _SEPARATOR.sub("_", word)
        if field != word:
            while field in taken:
                field += "_"
            taken.add(field)
        yield field.encode()


def _word_list(words: Sequence[str], replacements: Mapping[str, str] | None = None) -> bytes:
    return b"".join(field + b"\n" for field in _fields(words, replacements))


class Export(NamedTuple):
    title: str
    file_name: str
    write: Callable[[Any, IO[bytes]], None]
    usage: str  # how the other tool opens the file
    language: str = "python"
    bytes_per_number: int = 14  # roughly, for each coordinate or non-zero cell


_GENSIM = "from gensim.models import KeyedVectors\nvectors = KeyedVectors.load_word2vec_format"

VECTOR_EXPORTS = {
    "word2vec": Export(
        "word2vec text, for gensim",
        "vectors.txt",
        partial(_put_vectors, format="word2vec"),
        f'{_GENSIM}("vectors.txt")',
    ),
    "word2vec-binary": Export(
        "word2vec binary, the smallest",
        "vectors.bin",
        partial(_put_vectors, format="word2vec-binary"),
        f'{_GENSIM}("vectors.bin", binary=True)',
        bytes_per_number=4,
    ),
    "glove": Export(
        "GloVe text",
        "glove.txt",
        partial(_put_vectors, format="glove"),
        f'{_GENSIM}("glove.txt", no_header=True)',
    ),
    "spacy": Export(
        "spaCy",
        "spacy-vectors.txt",
        partial(_put_vectors, format="word2vec"),
        "python -m spacy init vectors en spacy-vectors.txt my_pipeline",
        "bash",
    ),
    "projector": Export(
        "Embedding Projector",
        "projector.zip",
        _put_projector,
        "Unpack the zip. In the Projector, press Load and choose vectors.tsv and metadata.tsv.",
        "text",
        bytes_per_number=7,
    ),
}
COUNT_EXPORTS = {
    "scipy": Export(
        "SciPy sparse matrix",
        "counts.zip",
        _put_scipy,
        'import scipy.sparse\ncounts = scipy.sparse.load_npz("counts.npz")  # from the zip\n'
        'words = open("words.txt", encoding="utf-8").read().split("\\n")[:-1]',
        bytes_per_number=3,
    ),
    "stanford": Export(
        "Stanford GloVe",
        "cooccurrence.zip",
        _put_stanford,
        "shuffle < cooccurrence.bin > shuffled.bin  # from the zip\n"
        "glove -input-file shuffled.bin -vocab-file vocab.txt -save-file vectors",
        "bash",
        bytes_per_number=4,
    ),
}
