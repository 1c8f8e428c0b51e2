"""Reading the vector files of GloVe, word2vec and fastText, and tables; plain or compressed.

The format is detected from content. Rows are parsed in blocks and appended to one growing buffer,
so the peak memory stays near the size of the matrix.
"""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np

from engine.errors import InputError, SettingError, require_whole
from engine.limits import require_memory
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.storage.interchange import fasttext_binary
from engine.storage.interchange.vector_row_parser import (
    NUMBER,
    Block,
    Layout,
    find_layout,
    parse_header,
    parse_rows,
    trimmed,
)
from engine.storage.serialisation import LARGEST_COORDINATE
from engine.text.archives import is_system_file
from engine.vocabulary import Vocabulary

MAX_FILE_DIM = 10_000

_BLOCK_BYTES = 1 << 20  # also the longest row
_HEAD_BYTES = 1 << 18
_NO_LIMIT = 10**12
_COMPRESSIONS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_READ_ERRORS = (OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError, BadZipFile)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ufffd]")


def read_vectors(
    path: str | Path,
    *,
    limit: int | None = None,
    member: str = "",
    progress: Progress = SILENT,
    name: str = "",
) -> Vectors:
    """Read a vector file, or its first `limit` words. Any repairs are listed in `notices`.

    `member` names one of the files in a zip. Messages call the file `name`.

    >>> from pathlib import Path
    >>> _ = Path("glove.txt").write_text("boat 0.5 1.0\\nship 0.25 2.0\\n")
    >>> engine.read_vectors("glove.txt")["ship"].tolist()
    [0.25, 2.0]
    >>> engine.read_vectors("glove.txt", limit=1).words
    ('boat',)
    """
    path = Path(path)
    with errors_named(name or path.name), path.open("rb") as file:
        size = max(1, path.stat().st_size)
        return read_stream(
            file, limit, member, lambda: progress.step("Reading vectors", file.tell() / size)
        )


@contextmanager
def errors_named(name: str) -> Iterator[None]:
    """Turn whatever goes wrong in reading into an `InputError` that names the file."""
    try:
        yield
    except SettingError:
        raise  # the fault is in an argument, not in the file
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None
    except _READ_ERRORS as error:
        reason = getattr(error, "strerror", None) or f"It is damaged or cut off ({error})"
        raise InputError(f"{name}: {reason}. Use another copy.") from error


def read_stream(
    file: "io.BufferedReader[Any]", limit: int | None, member: str, tick: Callable[[], None]
) -> Vectors:
    """Read from an open file, calling `tick` after each block."""
    limit = _NO_LIMIT if limit is None else limit
    require_whole("limit", limit, 1, _NO_LIMIT)
    with ExitStack() as stack:
        stream = _unpacked(file, member, stack)
        if stream.peek(4).startswith(fasttext_binary.MAGIC):
            return fasttext_binary.read_fasttext(stream, limit, MAX_FILE_DIM, tick)
        return _read(stream, limit, tick)


def _unpacked(file: io.BufferedReader, member: str, stack: ExitStack) -> io.BufferedReader:
    start = file.peek(8)
    stream: Any = file
    if start.startswith(b"PK\x03\x04"):
        archive = stack.enter_context(ZipFile(file))
        names = [n for n in archive.namelist() if not (n.endswith("/") or is_system_file(n))]
        if member and member not in names:
            raise InputError(f"It has no file “{member}”, but {', '.join(names[:5]) or 'none'}.")
        if not member and len(names) != 1:
            raise InputError(f"It holds {len(names)} files. Unpack it, and choose one of them.")
        stream = stack.enter_context(archive.open(member or names[0]))
    elif member:
        raise InputError(f"It is not a zip, so it has no file “{member}”.")
    for magic, unpack in _COMPRESSIONS.items():
        if re.match(magic, start):
            stream = stack.enter_context(unpack(file))
    return stream


def _read(stream: io.BufferedReader, limit: int, tick: Callable[[], None]) -> Vectors:
    head = stream.read(_HEAD_BYTES)
    head = head.removeprefix(b"\xef\xbb\xbf")
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InputError("It is in UTF-16. Save it as UTF-8.")
    line_end = b"\n" if b"\n" in head else b"\r"
    head = head.replace(line_end, b"\n")
    announced, dim, body = parse_header(head) or (None, 0, head)
    if announced is not None and _is_binary(body, dim):
        _require_dimension(dim)
        return _collect(_binary_blocks(body, stream, dim, limit), dim, announced, limit, tick)
    layout, named = find_layout(body)
    if announced is not None and layout.dim == 1 and dim != 1:  # no header: a number is a word
        announced, body = None, head
    layout = layout if announced is None else layout._replace(dim=dim)
    _require_dimension(layout.dim)
    if named:
        body = body.lstrip().partition(b"\n")[2]
    first_line = 1 + head[: len(head) - len(body)].count(b"\n")
    blocks = _text_blocks(body, stream, layout, first_line, line_end, limit)
    return _collect(blocks, layout.dim, announced, limit, tick)


def _require_dimension(dim: int) -> None:
    if not 1 <= dim <= MAX_FILE_DIM:
        raise InputError(
            f"Each row must be a word and 1 to {MAX_FILE_DIM:,} numbers, separated by spaces, "
            "tabs or commas. Use a GloVe, word2vec or fastText .vec file, or a table."
        )


def _is_binary(body: bytes, dim: int) -> bool:
    fields = body.partition(b"\n")[0].split()
    is_text_row = len(fields) > dim and all(map(NUMBER.fullmatch, fields[-dim:]))
    return not is_text_row and bool(_CONTROL.search(body[: 4 * dim + 200].decode(errors="replace")))


def _text_blocks(
    rest: bytes,
    stream: io.BufferedReader,
    layout: Layout,
    first_line: int,
    line_end: bytes,
    wanted: int,
) -> Iterator[Block]:
    while True:
        more = stream.read(_BLOCK_BYTES)
        lines = (rest + more.replace(line_end, b"\n")).split(b"\n")
        rest = lines.pop() if more else b""
        if len(rest) > _BLOCK_BYTES:
            raise InputError(f"Line {first_line + len(lines):,} is too long for a vector.")
        rows = {n: row for n, line in enumerate(lines, first_line) if (row := trimmed(line))}
        rows = dict(islice(rows.items(), min(wanted, len(rows))))
        first_line, wanted = first_line + len(lines), wanted - len(rows)
        if rows:
            yield parse_rows(rows, layout)
        if not (more and wanted):
            return


def _binary_blocks(rest: bytes, stream: io.BufferedReader, dim: int, limit: int) -> Iterator[Block]:
    done = 0
    while True:
        more = stream.read(_BLOCK_BYTES)
        words: list[bytes] = []
        data, start, rows = rest + more, 0, []
        while (
            done + len(words) < limit
            and 0 <= (space := _word_end(data, start)) < len(data) - 4 * dim
        ):
            words.append(data[start:space].lstrip(b"\n"))
            start = space + 1 + 4 * dim
            rows.append(data[space + 1 : start])
        matrix = np.frombuffer(b"".join(rows), "<f4").reshape(-1, dim)
        valid = (np.abs(matrix) <= LARGEST_COORDINATE).all(axis=1) & np.array(
            [bool(word) for word in words], bool
        )
        if not valid.all():
            raise InputError(f"Vector {done + valid.argmin() + 1:,} is damaged. Use another copy.")
        rest, done = data[start:], done + len(words)
        if done < limit and (len(rest) > _BLOCK_BYTES or (rest.strip() and not more)):
            raise InputError(f"The file is cut off in vector {done + 1:,}. Use another copy.")
        yield words, matrix
        if not more or done == limit:
            return


def _word_end(data: bytes, start: int) -> int:
    """Find the space after the word. A newline may precede the word, which may be a space."""
    return data.find(b" ", start + 1 + data.startswith(b"\n", start))


def _collect(
    blocks: Iterator[Block], dim: int, announced: int | None, limit: int, tick: Callable[[], None]
) -> Vectors:
    words: dict[str, None] = {}
    buffer = bytearray()  # grows in place, where joining blocks would hold the matrix twice
    repeated: list[str] = []
    found = 0
    for spellings, rows in blocks:
        tick()
        require_memory(
            len(buffer) / 4 + 8 * rows.nbytes,
            f"Reading on from vector {found:,}",
            "Keep fewer words, or use a file with fewer dimensions.",
        )
        new = []
        for row, spelling in enumerate(spellings):
            word = spelling.decode(errors="replace")
            if word not in words:
                words[word] = None
                new.append(row)
            elif len(repeated) < 3:
                repeated.append(f"“{word}”")
        buffer += rows[new].tobytes()
        found += len(spellings)
    if not found:
        raise InputError("It contains no vectors. Use a GloVe, word2vec or fastText .vec file.")
    if announced is not None and found < min(announced - 1, limit):
        raise InputError(
            f"The file is cut off after vector {found:,} of {announced:,}. Use another copy."
        )
    notices = []
    if found == limit and announced is None:
        notices.append(f"Reading stopped after the first {found:,} words.")
    elif found == limit and found < (announced or 0):
        notices.append(f"Only the first {found:,} of {announced:,} words were read.")
    elif announced not in (None, found):
        notices.append(f"The header announces {announced:,} vectors, and the file has {found:,}.")
    if repeated:
        notices.append(
            f"Rows that repeat an earlier word were left out: {found - len(words):,}, such as "
            f"{', '.join(repeated)}."
        )
    if garbled := sum("\ufffd" in word for word in words):
        notices.append(f"Words that are not valid UTF-8, shown with \ufffd: {garbled:,}.")
    matrix = np.frombuffer(buffer, np.float32).reshape(-1, dim)
    return Vectors(Vocabulary(words), matrix, notices=tuple(notices))
