"""A parser for the rows of text vector files, in the layouts that common programs write."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from engine.errors import InputError
from engine.storage.serialisation import LARGEST_COORDINATE

NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")

_SAMPLE_ROWS = 100
_VALUE = re.compile(NUMBER.pattern + rb"|[-+]?(?i:nan?|inf)")
_COUNTS = re.compile(rb" *(\d{1,12})[ \t]+(\d{1,9})[ \t\r]*\n")  # word2vec's header
_QUOTED = re.compile(rb'"((?:[^"]|""|(?<=\\)")+)"[\t,; ]')  # R writes \" and CSV ""
_IN_ONE_CELL = rb'|^[^,;\d]+%s"?[-+.\deE]+( [-+.\deE]+)+"?$'  # boat,0.1 0.2
_LAST_FIELDS = {  # how a row ends, by its separator; 0,5 is a number unless commas separate
    b"\t": re.compile(rb"\t[-+.,\deE \t\"]+$"),
    b";": re.compile(rb"; ?\"?[-+]?\d*[.,]?\d+([eE][-+]?\d+)?\"?$" + _IN_ONE_CELL % b";"),
    b",": re.compile(rb"(, ?\"?[-+.\deE]+\"?){2}$|,[-+]?\d*\.\d+$" + _IN_ONE_CELL % b","),
}

Block = tuple[list[bytes], np.ndarray]  # words and their rows


class Layout(NamedTuple):
    dim: int = 0
    separator: bytes = b" "  # after the word
    quoted: bool = False  # whether quotation marks around a word must be removed
    numbered: bool = False  # whether a row number precedes the word


def parse_header(head: bytes) -> tuple[int, int, bytes] | None:
    """Return the word count, the dimension and the rest, if the first line could be a header."""
    header = _COUNTS.match(head)
    return (int(header[1]), int(header[2]), head[header.end() :]) if header else None


def find_layout(head: bytes) -> tuple[Layout, bool]:
    """The layout of most rows, and whether the first line names the columns."""
    rows = [trimmed(line) for line in head.split(b"\n")[:_SAMPLE_ROWS]]
    rows = [row for row in rows if row]
    if not rows:
        return Layout(), False
    body = rows[1:] or rows
    fitting = (s for s, end in _LAST_FIELDS.items() if _most([end.search(r) for r in body]))
    separator = next(fitting, b" ")
    layout = Layout(0, separator, separator != b" " or all(map(_QUOTED.match, body)))
    split = [_split(row, layout) for row in body]
    if all(word.isdigit() for word, _ in split) and layout.quoted:
        seconds = [values.split(b" ")[0] for _, values in split]
        layout = layout._replace(numbered=_most([not NUMBER.fullmatch(s) for s in seconds]))
        split = [_split(row, layout) for row in body]
    dim = Counter(len(values.split()) for _, values in split).most_common(1)[0][0]
    layout = layout._replace(dim=dim)
    named = len(rows) > 1 and _is_names(rows[0], layout)
    words = [word for word, _ in split]
    fractions = [NUMBER.fullmatch(w.replace(b",", b".")) and not w.isdigit() for w in words]
    counted = words in (_counting(0, len(words)), _counting(1, len(words)))
    if (named and counted) or _most(fractions, 0.7):
        raise InputError(
            "Its rows hold only numbers, and no words. Put each word at the start of its row, as "
            "in “boat 0.1 0.2”."
        )
    return layout, named


def trimmed(line: bytes) -> bytes:
    return line.rstrip(b" \t\r,;")  # a spreadsheet pads rows with empty cells


def parse_rows(rows: dict[int, bytes], layout: Layout) -> Block:
    """Parse rows, keyed by line number, into their words and a matrix."""
    words, numbers = [], []
    for line, row in rows.items():
        word, values = _split(row, layout)
        if not word or values.count(b" ") != layout.dim - 1:
            fields = len(values.split()) + bool(word)
            raise InputError(
                f"Line {line:,} has {fields} fields, but the other rows have a word and "
                f"{layout.dim} numbers. The file is cut off or damaged there: fix or remove that "
                "line."
            )
        words.append(word)
        numbers.append(values)
    matrix = _numbers(numbers)
    if matrix is None:
        line = next(n for n, row in zip(rows, numbers, strict=True) if _numbers([row]) is None)
        raise InputError(
            f"Line {line:,} has a value that is not a finite number. If this is a file of "
            "vectors, fix or remove that line."
        )
    return words, matrix.reshape(-1, layout.dim)


def _split(row: bytes, layout: Layout) -> tuple[bytes, bytes]:
    """Split a row into the word and its numbers, which are separated by single spaces."""
    separator = layout.separator
    if layout.numbered:
        row = row.partition(separator)[2]
    if layout.quoted and (quoted := _QUOTED.match(row)):
        word, values = quoted[1].replace(b'""', b'"').replace(b'\\"', b'"'), row[quoted.end() :]
    elif separator == b" ":
        return _split_at_spaces(row, layout.dim)
    else:  # the word may be the separator itself
        end = row.find(separator, row.startswith(separator * 2))
        word, values = (row[:end], row[end + 1 :]) if end >= 0 else (row, b"")
    values = values.replace(separator, b" ").replace(b'"', b"").strip()
    has_empty_cell = separator != b" " and separator * 2 in row[len(word) :]
    if b"  " in values and not has_empty_cell:
        values = b" ".join(values.split())
    return word, values.replace(b",", b".")


def _split_at_spaces(row: bytes, dim: int) -> tuple[bytes, bytes]:
    """Split off the last `dim` values, or all trailing numbers if `dim` is 0."""
    word, _, values = row.partition(b" ")
    if word and b"  " not in row and values.count(b" ") < dim:
        return word, values
    fields = row.split()
    dim = dim or len(list(takewhile(_VALUE.fullmatch, reversed(fields[bool(word) :]))))
    if row.startswith(b" ") and len(fields) == dim:  # the word is blank
        return b" ", b" ".join(fields)
    # A word may contain spaces ("route 66"), but a last part like the values is an extra value.
    start = max(1, len(fields) - dim)
    last, values = b"".join(fields[start - 1 : start]), b"".join(fields[start:])
    if NUMBER.fullmatch(last) and (b"." in last) >= (b"." in values):
        start = 1
    return b" ".join(fields[:start]), b" ".join(fields[start:])


def _is_names(row: bytes, layout: Layout) -> bool:
    """Whether the row holds column names, as written by R ("V1" "V2") or pandas (,0,1)."""
    cells = row.split() if layout.separator == b" " else row.split(layout.separator)
    names = [cell.strip(b'" ') for cell in cells[-layout.dim :]]
    values = (piece for name in names for piece in name.replace(b",", b".").split()[:1])
    if len(names) == layout.dim and not any(map(_VALUE.fullmatch, values)):
        return True
    counts = names in (_counting(0, layout.dim), _counting(1, layout.dim))
    return layout.quoted and counts and (layout.dim > 2 or cells[0] in (b"", b'""', b"word"))


def _counting(start: int, length: int) -> list[bytes]:
    return [b"%d" % number for number in range(start, start + length)]


def _most(tests: Sequence[object], share: float = 0.5) -> bool:
    return sum(map(bool, tests)) > share * len(tests)


def _numbers(rows: list[bytes]) -> np.ndarray | None:
    import pyarrow as pa
    import pyarrow.compute as pc

    try:
        fields = pc.split_pattern(pa.array(rows, pa.string()), " ").flatten()
        values = fields.cast(pa.float32()).to_numpy()
    except pa.ArrowInvalid:
        return None
    return values if (np.abs(values) <= LARGEST_COORDINATE).all() else None
