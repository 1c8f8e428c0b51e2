"""Detection of a table's header, which may be absent, follow a title, or span several rows."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest
from statistics import median, mode
from typing import NamedTuple

from engine.errors import InputError
from engine.text.readers.reader_types import File
from engine.text.readers.tables.text_column import Table, describe_size, names_text

Row = tuple[int, list[str]]  # its number in the file, and its cells

_TITLE_ROWS = 20  # the most rows that may precede a header
_SAMPLE_ROWS = 1000
_MOST_HEADER_ROWS = 3
_QUALTRICS_MARK = re.compile(r"""\{["']ImportId["']:""")
_SURVEYMONKEY_MARK = "Open-Ended Response"
_FIGURES = re.compile(r"[\W_]*\d(?:[\W\d_]|[TZ]|[AaPp][Mm]\b)*")  # a number, a date or a time
_USUAL_NAME = re.compile(
    r"(?:\w+ )?(?:id|name|title|label|word|date|author|answer|response|feedback|note|remark"
    r"|description|question|comment|review|text|sentence|message|tweet)s?|[a-z]+(?:_[a-z\d]+)+",
    re.IGNORECASE,
)
_WORD = re.compile(r"[\u0e00-\u0e7f]{1,4}|[\u3040-\u9fff]{1,2}|[^\s\u3040-\u9fff]+")  # roughly


class Layout(NamedTuple):
    header: list[str]  # empty if there is none
    body: list[Row]
    note: str = ""
    doubt: str = ""
    header_row: int = 0  # its number in the file


def filled_rows(rows: Iterable[Row], file: File) -> list[Row]:
    """Remove empty rows, and the empty cells at the end of each row."""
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


def find_layout(rows: list[Row], file: File) -> Layout:
    if not rows:
        raise InputError("The table is empty.")
    if file.header is False:
        return Layout([], rows, "It has no header row, as you chose.")
    marked = _marked_header([cells for _, cells in rows[:_TITLE_ROWS]])
    start = marked.start if marked else _header_index(rows, file)
    title = [cell for _, cells in rows[:start] for cell in cells if cell]
    note = ""
    if title:
        note = (
            f"Text above row {rows[start][0]} was skipped as a title ({describe_size(title)}, "
            f"from “{title[0][:40]}”). "
        )
    first, below = rows[start][1], [cells for _, cells in rows[start + 1 : _SAMPLE_ROWS]]
    is_header, sure = (True, True) if marked or file.header else _is_header(first, below, file)
    doubt = ""
    if not sure:
        doubt = (
            f"Row {rows[start][0]} (“{', '.join(first)[:60]}”) was read as "
            f"{'the header' if is_header else 'text, not as a header'}. "
            "If that is wrong, say whether tables have a header."
        )
    if not is_header:
        return Layout([], rows[start:], f"{note}It has no header row.", doubt)
    height = len(marked) if marked else _header_height(first, below)
    headers = [cells for _, cells in rows[start : start + height]]
    if height > 1:
        note += f"The header has {height} rows. "
    body = [
        row for row in rows[start + height :] if row[1] not in headers
    ]  # joined files repeat it
    if repeats := len(rows) - start - height - len(body):
        note += f"Rows that repeat the header were skipped: {repeats:,}."
    return Layout(_joined(headers), body, note.strip(), doubt, rows[start][0])


def table_of(layout: Layout) -> Table:
    if not layout.body:
        raise InputError("The table has a header but no rows. If that row is text, say so.")
    width = max(len(cells) for _, cells in layout.body)
    names = distinct_names(layout.header + [""] * (width - len(layout.header)))
    records = [
        (number, {name: cell for name, cell in zip(names, cells, strict=False) if cell})
        for number, cells in layout.body
    ]
    # A stray cell far to the right does not make columns of the empty ones before it.
    filled = {name for _, cells in records for name in cells}
    used = [name for name, given in zip_longest(names, layout.header) if given or name in filled]
    return Table(records, used, layout.note, layout.doubt)


def _marked_header(top: list[list[str]]) -> range:
    """The rows of a header whose last row a survey tool has marked."""
    for last, cells in enumerate(top[1:], 1):
        if any(map(_QUALTRICS_MARK.match, cells)):
            has_three = last > 1 and len(top[last - 2]) == len(cells)
            return range(last - 1 - has_three, last + 1)
        if _SURVEYMONKEY_MARK in cells:
            return range(last - 1, last + 1)
    return range(0)


def _header_index(rows: list[Row], file: File) -> int:
    """The first row as wide as the table, unless another plainly names the text column."""
    top = [cells for _, cells in rows[:_TITLE_ROWS]]
    sample = [cells for _, cells in reversed(rows[:_SAMPLE_ROWS])]  # a tie goes against titles
    width = mode(map(len, sample))
    filled = mode(sum(map(bool, cells)) for cells in sample)
    # One name may be missing: pandas and R leave the cell above their row numbers empty.
    wide = (n for n, c in enumerate(top) if len(c) >= width and sum(map(bool, c)) >= filled - 1)
    first = next(wide, 0)
    first = _short_header(rows[:_TITLE_ROWS], first, file)
    named = next((n for n, cells in enumerate(top) if names_text(cells, file.column)), first)
    # A row of values may hold the word “comment” too. A title is set apart, or holds a date.
    set_apart = rows[named][0] - rows[first][0] > named - first
    after_title = set_apart or any(map(str.isdigit, "".join(top[first])))
    return named if all(map(_is_label, top[named])) and (named < first or after_title) else first


def _short_header(top: list[Row], full: int, file: File) -> int:
    """The row of names above the first full row, if that one holds values. Otherwise `full`.

    A header may lack the cell above the row names, or the names of the last columns.
    """
    row, *below = (cells for _, cells in top[full:])
    if not full or _is_header(row, below, file)[0]:
        return full
    _, like = _votes(row, below)
    for place, (number, cells) in enumerate(top[:full]):
        is_adjacent = top[full][0] - number == full - place
        are_names = all(cells[1:]) and not any(map(_FIGURES.fullmatch, cells))
        is_wide = len(cells) > 1 and 2 * len(cells) >= len(row)
        is_one_name = len(row) == 2 and like and _is_label(cells[0])  # a title has one cell too
        if is_adjacent and are_names and (is_wide or is_one_name):
            return place
    return full


def _is_label(cell: str) -> bool:
    return not cell or (len(cell.split()) == 1 and cell[0].isalpha())


def _columns(row: list[str], below: list[list[str]]) -> list[tuple[str, list[str]]]:
    """Each cell of the row that has values below it, with those values."""
    columns = zip(row, zip_longest(*(c for c in below if c != row), fillvalue=""), strict=False)
    return [(cell, [*filter(None, column)]) for cell, column in columns if cell and any(column)]


def _votes(row: list[str], below: list[list[str]]) -> tuple[int, int]:
    """Count the row's cells that differ in type from their column, and those that match it."""
    unlike = like = 0
    for cell, values in _columns(row, below):
        figures = sum(bool(_FIGURES.fullmatch(value)) for value in values) / len(values)
        is_figure = bool(_FIGURES.fullmatch(cell))
        if cell in values or (is_figure and figures > 0.5):
            like += 1
        elif figures == 0 if is_figure else figures > 0.9:
            unlike += 1
    return unlike, like


def _is_header(first: list[str], below: list[list[str]], file: File) -> tuple[bool, bool]:
    """Whether the first row holds names, and whether that is sure."""
    unlike, like = _votes(first, below)
    if names_text(first, file.column) and (unlike or not like):
        return True, True
    if _header_height(first, below) > 1 and _votes(below[0], below[1:])[0]:
        return True, True  # the second row is no data either, and blurs the first one's votes
    if unlike or like:
        return unlike >= like or (unlike > 0 and all(len(c) < 20 for c in first)), True
    if any(map(_USUAL_NAME.fullmatch, first)):
        return True, True
    columns = _columns(first, below) or [(max(first, key=len), ["a"])]
    cell, values = max(columns, key=lambda column: sum(map(len, column[1])))
    asking = sum(value.endswith(("?", ":")) for value in values) / len(values)
    if cell.endswith(("?", ":")):
        return asking < 0.2, asking == 0 or asking > 0.5
    words, usual = len(_WORD.findall(cell)), [len(_WORD.findall(value)) for value in values]
    if words > 6 or cell.endswith((".", "!", "。")):
        return False, True
    if words < min(usual) and (words == 1 or 2 * words < median(usual)):
        return True, 3 * words < median(usual)
    return words <= 4 and 3 * words < median(usual), False


def _header_height(first: list[str], below: list[list[str]]) -> int:
    """Count the header rows. Surveys put a question, and perhaps a code, below each name."""
    height = 1
    for place, row in enumerate(below[: _MOST_HEADER_ROWS - 1]):
        answers = below[_MOST_HEADER_ROWS - 1 :] or below[place + 1 :]
        unlike, like = _votes(row, answers)
        pairs = list(zip(map(_letters, first), map(_letters, row), strict=False))
        echoes = any(name and name == cell for name, cell in pairs)
        asks = any(cell.endswith("?") for cell in row)
        spans = bool(first[0]) and not row[0] and any(cell and not name for name, cell in pairs)
        if like or row == first or not (unlike + echoes + asks > 1 or spans):
            break
        height += 1
    return height


def _letters(cell: str) -> str:
    return "".join(filter(str.isalnum, cell)).casefold()


def _joined(headers: list[list[str]]) -> list[str]:
    """Merge header rows into names. The second row distinguishes columns that share a question."""
    if len(headers) == 1:
        return headers[0]
    columns = list(zip_longest(*headers[:2], fillvalue=""))
    names, question = [], ""
    for place, (name, part) in enumerate(columns):
        question = name or question
        spans = not name or (place + 1 < len(columns) and not columns[place + 1][0])
        names.append(": ".join(filter(None, [question, part])) if spans and part else name)
    return names


def distinct_names(header: list[str]) -> list[str]:
    names = [name or f"column {number}" for number, name in enumerate(header, 1)]
    counts = Counter(names)
    return [n if counts[n] == 1 else f"{n} (column {place})" for place, n in enumerate(names, 1)]
