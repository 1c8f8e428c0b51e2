"""A parser of evaluation files, which drops headers, ids and other extra columns."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from engine.errors import InputError
from engine.text.readers.decoding import decode
from engine.text.readers.format_registry import format_of, reader_errors
from engine.text.readers.reader_types import File
from engine.text.readers.tables.delimited import split_rows
from engine.text.readers.tables.header_detection import Row
from engine.text.readers.tables.workbooks import read_workbook, visible_sheets

_TITLE_ROWS = 5
_ID = re.compile(r"#?[^\W\d]{0,10}[-_ ]?\d+\.?")
_ID_NAME = re.compile("id|no|nr|n|num|number|index|idx|row|item|qid")
_GROUP_NAME = re.compile("category|relation|type|section|group|class|kind|topic")
_COLUMN_NAME = re.compile(
    f".?|{_ID_NAME.pattern}|{_GROUP_NAME.pattern}|word|term|first|second|third|fourth|last|answer|"
    "expected|target|solution|correct|gold|source|query|input|output|question|example|result|base"
)


class Entry(NamedTuple):
    line: int
    group: str  # its heading, its sheet or its cell in a column of categories; "" if it has none
    cells: list[str]


def entries(file: File) -> list[Entry]:
    kind = format_of(file)
    if kind.read is not read_workbook:
        return _entries(_text_rows(file), "")
    with reader_errors(kind):
        sheets = {title: rows for title, rows in visible_sheets(file) if rows}
    # Beside a table, a narrower sheet holds remarks.
    tables = {title: rows for title, rows in sheets.items() if any(len(c) > 2 for _, c in rows)}
    tables = tables or {title: _split_single_column(rows) for title, rows in sheets.items()}
    named = len(tables) > 1
    return [e for title, rows in tables.items() for e in _entries(rows, title if named else "")]


def number(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _text_rows(file: File) -> list[Row]:
    try:
        text = decode(file.data, file.encoding).text
    except InputError as error:  # its advice to choose an encoding does not apply here
        raise InputError("It looks like binary data. Save it as CSV or as .xlsx.") from error
    lines = [line if not re.match(r"\s*#(?![,;\t])", line) else "" for line in text.splitlines()]
    table = [line if re.search("[\t,;|]", line) and line[0] != ":" else "" for line in lines]
    rows = dict(split_rows("\n".join(table))[0])
    found = []
    for place, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in rows.get(place, ())]
        if line.startswith(":"):
            found.append((place, [line.rstrip(" \t,;")]))
        elif sum(map(bool, cells)) > 2:
            found.append((place, cells))
        elif any(cells) or (line.strip() and not table[place - 1]):
            found.append((place, [word.strip('"') for word in line.strip(" \t,;").split()]))
    return found


def _split_single_column(rows: list[Row]) -> list[Row]:
    """Split the rows of a sheet that has whole lines in its first column."""
    if any(len(cells) > 1 for _, cells in rows):
        return rows
    return [(line, cells if _is_heading(cells) else cells[0].split()) for line, cells in rows]


def _is_heading(cells: list[str]) -> bool:
    return cells[0].startswith(":") and not any(cells[1:])


def _entries(rows: list[Row], group: str) -> list[Entry]:
    found = []
    rows = [row for row in rows if any(row[1])]
    for line, cells in rows:
        if _is_heading(cells):
            group = cells[0][1:].strip() or "no heading"
        else:
            found.append(Entry(line, group, cells))
    if rows and not found:
        raise InputError("It has headings, but no questions. Put four words on each line.")
    header, body = [], found
    for place, entry in enumerate(found[: min(_TITLE_ROWS, len(found) - 1)]):
        if _is_header(entry, below := found[place + 1 :]):
            header, body = entry.cells, [row for row in below if row.cells != entry.cells]
            break
        if sum(map(bool, entry.cells)) == sum(map(bool, below[-1].cells)):  # so it is no title
            break
    return list(_without_extras(header, body)) if body else []


def _is_header(entry: Entry, below: list[Entry]) -> bool:
    cells = [cell.lower() for cell in entry.cells if cell]
    if len(cells) < 3 or any(number(cell) is not None for cell in cells):
        return False
    if set(entry.cells) <= {c for row in below if row.cells != entry.cells for c in row.cells}:
        return False  # its words recur in the questions
    if all(any(number(cell) is not None for cell in row.cells) for row in below):
        return True  # it has words where every other row has a number
    stems = [_stem(cell) for cell in cells]
    known = sum(bool(_COLUMN_NAME.fullmatch(stem)) for stem in stems)
    numbered = sum(cell[-1] in "1234" for cell in cells)
    return (
        known >= 3
        or Counter(stems).most_common(1)[0][1] >= 3  # Wort A, Wort B, Wort C
        or cells[-4:-2] == cells[-2:]  # country, capital, country, capital
        or (numbered >= 2 and not any(cell[-1:].isdigit() for cell in below[0].cells[-4:]))
    )


def _stem(name: str) -> str:
    return re.split(r"[\W\d_]", name.lower())[0]


def _without_extras(header: list[str], body: list[Entry]) -> Iterator[Entry]:
    width = max(len(entry.cells) for entry in body)
    names = [_stem(name) for name in [""] * (len(body[0].cells) - len(header)) + header]
    columns = {
        place: [entry.cells[place] if place < len(entry.cells) else "" for entry in body]
        for place in range(width)
    }
    columns = {place: cells for place, cells in columns.items() if any(cells)}
    name_of = {place: names[place] if place < len(names) else "" for place in columns}
    groups = next((p for p in columns if _GROUP_NAME.fullmatch(name_of[p])), None)
    kept = [place for place in columns if place != groups]
    while len(kept) > 3 and (
        _ID_NAME.fullmatch(name_of[kept[0]]) or _starts_with_ids([columns[place] for place in kept])
    ):
        kept.pop(0)
    words = [place for place in kept if all(number(cell) is None for cell in columns[place])]
    if len(words) > 4 and words[:4] == kept[:4]:
        # The fifth column is a category. It is filled in every row and has the fewest values.
        full = [place for place in (words[4], words[0]) if all(columns[place])]
        if groups is None and full:
            groups = min(full, key=lambda place: len(set(columns[place])))
        if groups is not None or header:
            kept = [place for place in words if place != groups][:4]
    elif len(words) == 4 and words == kept[:4]:
        kept = words
    for row, entry in enumerate(body):
        group = columns[groups][row] if groups is not None else ""
        cells = [columns[place][row] for place in kept]
        yield Entry(entry.line, group or entry.group, list(filter(None, cells)))


def _starts_with_ids(columns: list[list[str]]) -> bool:
    """`q7` is an id only if the question is whole without it, since `mp3` has the same shape."""
    numbers = [any(number(cell) is not None for cell in cells) for cells in columns]
    return all(map(_ID.fullmatch, columns[0])) and (len(columns) > 4 or any(numbers))
