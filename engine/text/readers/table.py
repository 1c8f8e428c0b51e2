"""From rows of cells to documents: find the header, propose the text column, keep the rest."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest
from statistics import mode

from engine.errors import InputError
from engine.limits import MAX_COLUMNS, TooLarge, require_memory
from engine.text.document import Document
from engine.text.readers.file import Content, File
from engine.text.readers.markup import visible_text

Row = tuple[int, list[str]]  # its number in the file, and its cells

_TEXT_NAMES = frozenset({"text", "body", "content", "sentence", "review", "comment", "abstract"})
_HTML = re.compile(r"<br ?/?>|</(?:a|b|i|p|em|strong|div|span|li)>", re.IGNORECASE)
_TITLE_ROWS = 20  # at most this many stand above a header
_SAMPLE_ROWS = 1000
_SHORTEST_PROSE = 20  # characters
_TOLERATED_RAGGED_SHARE = 0.02


def filled_rows(rows: Iterable[Row], file: File) -> list[Row]:
    """Without empty rows, and without the empty cells at the end of a row."""
    filled = []
    for count, (number, cells) in enumerate(rows):
        if count % 10_000 == 0:
            file.step(0)
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            filled.append((number, cells))
    return filled


def read_rows(rows: list[Row], file: File, how: str) -> Content:
    """A table as people lay it out: perhaps with a title above it, perhaps with no header."""
    if not rows:
        raise InputError("The table is empty.")
    start = _header_index(rows, file.column)
    (number, header), body = rows[start], rows[start + 1 :]
    if start:
        how += f" What stands above row {number} was skipped as a title."
    if _is_data(header, body, file.column):
        body = rows[start:]
        header = [""] * max(len(cells) for _, cells in body)
        how += " It has no header row."
    else:
        body = [row for row in body if row[1] != header]  # files joined end to end repeat it
    return read_columns(header, body, file, how)


def read_columns(header: list[str], body: list[Row], file: File, how: str) -> Content:
    if not body:
        raise InputError("The table has a header but no rows.")
    width = max(len(header), max(len(cells) for _, cells in body))
    if width > MAX_COLUMNS:
        raise TooLarge(f"{file.name} has over {MAX_COLUMNS:,} columns. Keep those that you need.")
    require_memory(len(body) * (400 + 60 * width), f"Reading {file.name}", "Use fewer rows.")
    names = _distinct_names(header + [""] * (width - len(header)))
    column = find_column(names, file.column) or _propose_column(names, body)
    documents, tagged = [], 0
    for count, (number, cells) in enumerate(body):
        if count % 10_000 == 0:
            file.step(count / len(body))
        metadata = dict(zip_longest(names, cells, fillvalue=""))
        text = metadata.pop(column)
        if _HTML.search(text):  # as in reviews and posts that were taken from the web
            text, tagged = visible_text(text), tagged + 1
        if text:
            documents.append(Document(f"{file.name}, row {number}", text, metadata))
    how += f" The text is in “{column}”."
    if len(documents) < len(body):
        how += f" It is empty in {len(body) - len(documents):,} of {len(body):,} rows."
    if tagged:
        how += f" HTML tags were removed from {tagged:,} of {len(body):,} rows."
    guessed = not _names_text([column], file.column)
    short = all(len(document.text) < _SHORTEST_PROSE for document in documents)
    problem = f"No column holds running text, so “{column}” was read." if guessed and short else ""
    return Content(documents, how, problem, tuple(names), column)


def skipped_rows(bad: list[int], total: int, cause: str) -> str:
    """A few bad rows are left out and named. More of them mean that the file is misunderstood."""
    if not bad:
        return ""
    message = f"Line {bad[0]:,} {cause}"
    if len(bad) > _TOLERATED_RAGGED_SHARE * total:
        raise InputError(message)
    return f"{message} Skipped for this reason: {len(bad):,} of {total:,} rows."


def find_column(names: Iterable[str], wanted: str | None) -> str | None:
    matches = [name for name in names if wanted and name.casefold() == wanted.strip().casefold()]
    return wanted if wanted in matches else next(iter(matches), None)


def header_width(rows: list[Row], wanted: str | None) -> int:
    return len(rows[_header_index(rows, wanted)][1])


def _header_index(rows: list[Row], wanted: str | None) -> int:
    """The first row as wide as the table, unless another plainly names the text column."""
    top = [cells for _, cells in rows[:_TITLE_ROWS]]
    sample = [cells for _, cells in reversed(rows[:_SAMPLE_ROWS])]  # a tie goes against titles
    width = mode(map(len, sample))
    filled = mode(sum(map(bool, cells)) for cells in sample)
    # One name may be missing: pandas and R leave the cell above their row numbers empty.
    wide = (n for n, c in enumerate(top) if len(c) >= width and sum(map(bool, c)) >= filled - 1)
    first = next(wide, 0)
    named = next((n for n, cells in enumerate(top) if _names_text(cells, wanted)), first)
    # A row of values may hold the word “comment” too. A title is set apart, or holds a date.
    set_apart = rows[named][0] - rows[first][0] > named - first
    after_title = set_apart or any(map(str.isdigit, "".join(top[first])))
    return named if all(map(_is_label, top[named])) and (named < first or after_title) else first


def _names_text(cells: list[str], wanted: str | None) -> bool:
    return any(cell.lower() in _TEXT_NAMES for cell in cells) or bool(find_column(cells, wanted))


def _is_label(cell: str) -> bool:
    return not cell or (len(cell.split()) == 1 and cell[0].isalpha())


def _is_data(first: list[str], body: list[Row], wanted: str | None) -> bool:
    """Whether the first row holds a sentence, and beside it values like those below."""
    if _names_text(first, wanted) or any(cell.endswith(("?", ":")) for cell in first):
        return False
    longest = max(first, key=len)
    below = {cell for _, cells in body[:_SAMPLE_ROWS] if cells != first for cell in cells}
    others = [cell for cell in first if cell and cell != longest]
    like_values = any(cell in below or not any(map(str.isalpha, cell)) for cell in others)
    if like_values:
        return len(longest.split()) > 1 or not longest.isascii()
    return len(longest.split()) > 6 or longest.endswith((".", "!", "。"))


def _distinct_names(header: list[str]) -> list[str]:
    names = [name or f"column {number}" for number, name in enumerate(header, 1)]
    counts = Counter(names)
    return [n if counts[n] == 1 else f"{n} (column {place})" for place, n in enumerate(names, 1)]


def _propose_column(names: list[str], body: list[Row]) -> str:
    """The column with the most prose. A usual name for text counts fourfold."""
    letters = [0] * len(names)
    for _, cells in body[:: len(body) // _SAMPLE_ROWS + 1]:
        for place, cell in enumerate(cells):
            start = cell[:2000]
            prose = " " in start or not start.isascii()  # unlike an address or an identifier
            letters[place] += sum(map(str.isalpha, start)) * (10 if prose else 1)
    scores = {
        name: (count + 1) * (4 if name.lower() in _TEXT_NAMES else 1)
        for name, count in zip(names, letters, strict=True)
    }
    return max(names, key=scores.__getitem__)
